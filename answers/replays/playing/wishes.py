"""What each card of a story is meant to choose."""

from answers.replays import texts
from answers.replays.playing.choosing import Wish
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing.view import View
from answers.replays.story import Act, Deed, Happening, Mood, Place, Story, Test, Thing
from grammar.abilities.effects import Timing
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ENEMY, FRIENDLY, YOURS
from grammar.abilities.terms import Verb
from rules_engine.state.events import Note


def make_wishes(story: Story, view: View) -> None:
    chooser = view.stage.chooser

    def cards(things: list[Thing]) -> list[int]:
        return [view.card(thing) for thing in things if not thing.maker]

    def wish_of(thing: Thing) -> Wish:
        return chooser.wishes.setdefault(view.card(thing), Wish())

    anyone = any(claim.what is Test.DEFLECT for claim in story.claims)
    chooser.cast = {*cards([thing for thing in story.things if anyone or not thing.bystander])}
    chooser.cast |= {*cards([claim.thing for claim in story.claims if claim.thing])}
    for deed in story.deeds:
        if deed.thing is None or deed.thing.maker:
            continue
        if deed.targets or deed.reaches:
            aimed = [*deed.targets, *(t for t in deed.reaches if _must_choose(story, deed, t))]
            wish = wish_of(deed.thing)
            wish.wanted = cards(aimed)
            wish.liked = cards([thing for thing in deed.reaches if thing not in aimed])
            wish.slots = max((1, *(_slots(view, deed.thing, thing) for thing in aimed)))
        elif deed.uses and (watchers := _watchers(story, deed.thing)):
            wish = wish_of(deed.thing)
            wish.spared = {*cards(watchers)}
            wish.careless = all(texts.set_off_by(each) == {Verb.PLAY} for each in watchers)
    for each in (*story.premises, *story.claims):
        if each.cost and each.thing and not each.thing.maker:
            wish_of(each.thing).cost = each.cost
        source = each.by or (each.thing and each.thing.maker)
        if each.negated or each.stopper or not (source and each.thing) or source.maker:
            continue
        if not (story.deed_of(source) or each.thing.maker) and texts.chooses(source, each.thing):
            wish_of(source).liked += cards([each.thing])
        if each.place and _is_meant(story, each, source):
            goes = each.thing if each.what in (Note.ENTER, Note.FINALIZE) else source
            wish_of(source if goes.maker else goes).place = each.place


def _slots(view: View, card: Thing, target: Thing) -> int:
    """How many different choices of a card's could fall on it, going by whose it is."""
    sides = view.board.seating.sides
    barred = (ENEMY,) if sides[card] == sides[target] else (FRIENDLY, YOURS)
    pools = {getattr(choice.among, "filters", ()) for choice in texts.choices(card, target)}
    return sum(not any(test in barred for test in pool) for pool in pools)


def _must_choose(story: Story, deed: Deed, thing: Thing) -> bool:
    """Whether the card can reach it only by choosing it."""
    assert deed.thing is not None
    if deed.thing.card is None:
        return texts.chooses(deed.thing, thing)
    if thing.place is Place.DECK:
        return False
    enters = deed.act is Act.PLAY and deed.thing.kind is not CardType.SPELL
    if enters and any(claim.by is deed.thing and claim.thing is thing for claim in story.claims):
        return False  # whether its trigger can choose it is the question
    targets = [c for c in texts.choices(deed.thing, thing) if c.timing is Timing.TARGET]
    return bool(targets) and deed.uses and not sweeps(deed.thing)


def _watchers(story: Story, card: Thing) -> list[Thing]:
    """The units that are asked to trigger on it. Nobody means it to be used against them."""
    sources = [claim.by for claim in story.claims if claim.by and claim.by is not card]
    return [
        unit
        for unit in sources
        if unit.is_unit and texts.triggers(unit) and not texts.set_off_by(unit, itself=True)
        if texts.chooses(card, unit) and not texts.is_for_friends(card, unit)
    ]


def _is_meant(story: Story, happening: Happening, source: Thing) -> bool:
    """Whether a place is where the player wants it to go, as against one that it may go to."""
    deed = story.deed_of(source)
    asked = story.mood is Mood.CAN or (story.mood is Mood.DOES and deed and deed.asked)
    return happening in story.premises or bool(asked)
