"""What is paid for a card, Deflect included."""

from answers.replays import texts
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing.view import Seen, View, amounts_to
from answers.replays.story import DEARER, Happening, Thing, Unsure
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Timing
from grammar.abilities.terms import Verb, Word
from rules_engine.citations import Rule
from rules_engine.state.events import Note
from rulings.explaining.names import is_ability


def deflect(view: View, h: Happening) -> Seen:
    side = h.side or 0
    plays = [e for e in view.events(Note.FINALIZE, None) if e.who == side]
    paid = [event for event in plays if event.detail]
    if not (paid or any(_reaches_deflect(view, thing, side) for thing in view.story.things)):
        raise Unsure("nothing is played against Deflect")
    sides = view.board.seating.sides
    own = (u for u in view.story.units if _is_marked(u) and sides[u] == side and u.side_guessed)
    if not paid and any(own):
        raise Unsure("it does not say whose the unit with Deflect is")
    power = sum(event.detail for event in paid)
    says = f"{'AB'[side]} pays {f'{power} Power' if power else 'nothing'} for Deflect."
    times = power if h.kind else sum(len(event.by) for event in paid)
    return Seen(amounts_to(times, h.amount), says, (Rule.DEFLECT, Rule.TARGETING))


def _reaches_deflect(view: View, card: Thing, side: int) -> bool:
    """Whether this card of that player's does something to a unit that might have Deflect."""
    story = view.story
    if view.board.seating.sides[card] != side or card.maker:
        return False
    granted = any(
        t.has(Word.DEFLECT) and not texts.has_keyword(t, Word.DEFLECT) for t in story.things
    )
    guarded = (u for u in story.units if granted or u.has(Word.DEFLECT) or _is_marked(u))
    passing = sweeps(card) and bool(view.events(Note.RESOLVE, card))
    return any(passing or view.events(None, u, card) or _may_pick(card, u) for u in guarded)


def _may_pick(card: Thing, unit: Thing) -> bool:
    return any(choice.timing is Timing.RESOLUTION for choice in texts.choices(card, unit))


def _is_marked(unit: Thing) -> bool:
    return unit.token == "Bird" or texts.has_keyword(unit, Word.DEFLECT)


def costs(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    plays = [e for e in view.events(Note.FINALIZE, h.thing) if not is_ability(view.game[e.what[0]])]
    if len(plays) != 1:
        raise Unsure("it is not played")
    obj = view.game[plays[0].what[0]]
    spent = obj.play.energy_spent
    saved = obj.card.facts.energy - spent
    so = saved > 0 if h.amount is None else h.amount == (spent if h.exact else saved)
    so = saved < 0 if h.amount == DEARER and not h.exact else so
    rules = (Rule.LEGION,) * h.thing.has(Fact.LEGION)
    return Seen(so, f"{view.name(h.thing)} costs {spent} Energy.", (*rules, Rule.DISCOUNTS))


def may_pay(view: View, h: Happening) -> Seen:
    """The optional cost is paid whenever it is offered."""
    assert h.thing is not None and h.cost is not None
    if not (view.events(Note.FINALIZE, h.thing) and texts.has_keyword(h.thing, h.cost)):
        raise Unsure("it is not played, or has no such cost")
    answers = (each for step in view.stage.script for each in step.answered)
    paid = any(each.option is True and h.cost in each.decision.labels for each in answers)
    says = f"{h.cost} {'can' if paid else 'cannot'} be paid as {view.name(h.thing)} is played."
    return Seen(paid, says, (Rule.BASE_COST,))


def pays(view: View, h: Happening) -> Seen:
    plays = view.events(Note.FINALIZE, h.thing)
    if not plays:
        raise Unsure("it is not played")
    later = view.log[view.log.index(plays[0]) :]
    until = next(at for at, e in enumerate(later) if e.verb in (Note.ENTER, Note.PRIORITY))
    power = any(event.verb is Verb.PAY_POWER for event in later[:until])
    paid = power if h.kind else view.game[plays[0].what[0]].play.energy_spent > 0
    cost = "Power" if h.kind else "Energy"
    says = f"The {cost} cost of {view.name(h.thing)} is {'paid' if paid else 'not paid'}."
    return Seen(paid, says, (Rule.BASE_COST,))
