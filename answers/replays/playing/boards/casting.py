"""Which card plays the part of a thing, and in what state it begins."""

from answers.replays import texts
from answers.replays.playing.boards.board import Board
from answers.replays.playing.worlds import MARKS, World
from answers.replays.stand_ins import stand_in
from answers.replays.story import Place, Story, Test, Thing
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb

_PRINTED_FIRST = ("Hidden", "Accelerate", "Ambush")
_DEAR = (9, 3)


def card_name(story: Story, world: World, board: Board, thing: Thing) -> str:
    """The board is told of any card that the name needs."""
    if thing.card:
        board.cards[thing.card.name] = thing.card
        return thing.card.name
    if token := world.get(("token", thing), thing.token):
        return f"{token} token"
    might = world.get(("might", thing), 2 if thing.might is None else thing.might)
    dear, text = world.get(("dear", thing)), thing.text or world.get(("text", thing))
    words = [mark for mark in thing.marks if mark in _PRINTED_FIRST]
    words += ["Hidden"] * (thing.place is Place.HIDDEN and "Hidden" not in words)
    paid = any(deed.thing is thing and deed.paid_by for deed in story.deeds)
    if thing.is_unit and not (
        text or dear or paid or thing.cost or thing.speed or "Hidden" in words
    ):
        return f"{might}-Might unit"
    cost = _DEAR if dear else (1 if thing.cost is None else thing.cost, 0)
    if paid or any(claim.what is Test.PAYS and claim.thing is thing for claim in story.claims):
        cost = (cost[0], 1)
    blank = {CardType.UNIT: "none", CardType.SPELL: "plain"}.get(thing.kind, "activated")
    keywords = (*words, *filter(None, [world.get(("speed", thing), thing.speed)]))
    amount = world.get(("amount", thing), thing.amount or 1)
    text = "kill several" if text == "kill" and amount != 1 else text
    might = might if thing.is_unit else None
    return board.define(stand_in(thing.kind, text or blank, keywords, might, cost, amount))


def marks_of(story: Story, world: World, board: Board, thing: Thing, name: str) -> list[str]:
    told = [] if world.get(("bare", thing)) else thing.marks
    marks = [mark for mark in told if not (name in board.definitions and mark in _PRINTED_FIRST)]
    marks += [mark for mark in dict.fromkeys(MARKS.values()) if world.get((mark, thing))]
    # Only what is exhausted can be readied, and only what is damaged can be healed.
    happenings = {each.what for each in (*story.claims, *story.premises) if each.thing is thing}
    idle = not story.deed_of(thing)
    if (
        idle
        and happenings & {Verb.READY, State.READY}
        and "exhausted" not in (*marks, *thing.lacks)
    ):
        marks.append("exhausted")
    if idle and Verb.HEAL in happenings and not _gets_hurt(story, marks):
        marks.append("1 damage")
    return marks + ([f"attached to {board.names[thing.wearer]}"] if thing.wearer else [])


def _gets_hurt(story: Story, marks: list[str]) -> bool:
    dealt = any(Verb.DAMAGE in texts.does(thing) for thing in story.things)
    return bool(dealt or story.attack) or any("damage" in mark for mark in marks)
