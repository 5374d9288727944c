"""A no that nothing forced may only mean that our board lacked what the asker had in mind."""

from answers.replays import texts
from answers.replays.playing.doubts import FATES, MIGHTS
from answers.replays.playing.games import Run
from answers.replays.playing.live import Live
from answers.replays.playing.worlds import NEARBY
from answers.replays.story import Act, Happening, Mood, Place, Story, Test, Thing, Unsure
from grammar.abilities.abilities import Activated, While
from grammar.abilities.amounts import Count, Measure
from grammar.abilities.changes import Grant, Might
from grammar.abilities.effects import Deal, Modes
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ENEMY
from grammar.abilities.passives import Enters
from grammar.abilities.terms import Verb, Word

_OF_STRENGTH = (*FATES, *MIGHTS, Test.GAINS)
_WAYS_TO_GROW = (Activated, While, Might, Grant, Deal, Measure, Modes, Word.SHIELD, Word.ASSAULT)
# The events that each deed of a spell's may lead to.
_LEADS_TO = {
    Verb.MOVE: {Verb.ATTACK, Verb.DEFEND, Verb.CONQUER},
    Verb.DAMAGE: {Verb.KILL},
    Verb.BUFF: {Verb.MIGHT_REACHES},
}


def check_a_no(story: Story, live: Live, run: Run) -> None:
    """Raises `Unsure`."""
    claim = story.claims[-1]
    if not (run.seen.refused or claim.stopper) and _may_be_out_of_its_reach(live, story, claim):
        raise Unsure("it does not say where the unit stands")
    if _may_be_an_enemy(claim):
        raise Unsure("it does not say whose the unit is")
    if run.seen.refused:
        _check_the_refusal(story, run)
    elif claim.stopper:
        _check_the_defence(story, claim.stopper)
    elif not run.seen.forced:
        if any(_may_stand_nearer(story, live, unit) for unit in story.units):
            raise Unsure("it does not say where a card stands that works only there")
        if story.mood is Mood.CAN and any(_may_have_a_way(story, each) for each in story.claims):
            raise Unsure("there may be ways to do it that are not tried")
        if claim.what is Test.GAINS and _may_gain_otherwise(story, claim):
            raise Unsure("it may gain through that card, and not from it")
        if not story.has_a_scene and claim.by and _may_be_set_off(story, claim.by):
            raise Unsure("it does not say how that card is used")


def _may_be_out_of_its_reach(live: Live, story: Story, claim: Happening) -> bool:
    """Of a card that works only where it is, and a unit that we put elsewhere."""
    card, unit = claim.by, claim.thing
    if card is None or unit is None or card is unit or not unit.is_unit or unit.place:
        return False
    placed_by_us = not (
        story.deed_of(unit)
        or card.place
        or _is_sent_to_base(story, card)
        or (story.attack and story.has_a_scene and unit.side != card.side)
    )
    return placed_by_us and card.kind is not CardType.BATTLEFIELD and live.on(card, *NEARBY)


def _may_be_an_enemy(claim: Happening) -> bool:
    """Of a card for enemies, and a unit that we took to be its friend."""
    card, unit = claim.by, claim.thing
    if card is None or unit is None or card is unit:
        return False
    return unit.side_guessed and unit.side == card.side and ENEMY in texts.parts(card)


def _is_sent_to_base(story: Story, card: Thing) -> bool:
    return any(deed.thing is card and deed.to is Place.BASE for deed in story.deeds)


def _check_the_refusal(story: Story, run: Run) -> None:
    for deed in story.deeds:
        nameless = [
            each for each in (*deed.targets, *deed.reaches) if not (each.card or each.place)
        ]
        if deed.asked and run.seen.misfit and len(set(nameless)) > 1 and not story.has_a_scene:
            raise Unsure("not every place is tried for each of several units")
        unit = deed.thing if deed.asked and deed.act is Act.MOVE else None
        played = story.deed_of(unit, Act.PLAY)
        if unit and played and not played.using and _may_be_ready(unit):
            raise Unsure("it may enter ready, or be readied")
        if unit and unit.has(Word.GANKING) and not (story.has_a_scene or unit.marks):
            raise Unsure("it may have Ganking")


def _may_be_ready(unit: Thing) -> bool:
    return unit.has(Word.ACCELERATE, Enters) or Verb.READY in texts.does(unit)


def _check_the_defence(story: Story, stopper: Thing) -> None:
    made_up = any(thing.implied and thing.text == "kill" for thing in story.things)
    unfit = story.showdown or stopper.kind is not CardType.SPELL
    if made_up and unfit and not texts.replaces_death(stopper):
        raise Unsure("it does not say what it is to be saved from")


def _may_stand_nearer(story: Story, live: Live, unit: Thing) -> bool:
    unplaced = unit.card is not None and unit.place is None and not story.deed_of(unit)
    aimed = any(unit in (*deed.targets, *deed.reaches) for deed in story.deeds)
    helps = all(claim.thing is not unit for claim in story.claims) and not aimed
    return unplaced and helps and story.attack is not None and live.on(unit, *NEARBY)


def _may_have_a_way(story: Story, claim: Happening) -> bool:
    if claim.what is Test.ENTERS_READY:
        return bool(claim.thing and _may_be_ready(claim.thing)) and not story.has_a_scene
    if claim.what is Test.GAINS and not story.has_a_scene:
        return True
    if claim.what in _OF_STRENGTH:
        idle = (t for t in story.things if not any(d.uses and d.thing is t for d in story.deeds))
        variable = claim.by is not None and claim.by.has(Measure, Modes) and not story.has_a_scene
        return variable or any(thing.has(*_WAYS_TO_GROW) and thing.is_unit for thing in idle)
    return claim.what is not Test.LEGAL and not story.has_a_scene and not story.bare


def _may_gain_otherwise(story: Story, claim: Happening) -> bool:
    unit, card = claim.thing, claim.by
    if story.has_a_scene or unit is None or card is None:
        return False
    if card is unit:
        return bool(texts.triggers(unit)) and all(deed.thing is None for deed in story.deeds)
    grows = texts.changes_might(unit) and bool(texts.triggers(unit))
    return (grows and card.kind is CardType.SPELL) or card.has(Word.ASSAULT, Word.SHIELD, Count)


def _may_be_set_off(story: Story, watcher: Thing) -> bool:
    """Whether a spell that is named does the sort of thing that it watches for."""
    spells = (d.thing for d in story.deeds if d.uses and d.thing and d.thing is not watcher)
    return any(texts.set_off_by(watcher) & _leads_to(spell) for spell in spells)


def _leads_to(spell: Thing) -> set[Verb]:
    verbs = texts.does(spell)
    verbs = verbs.union(*(_LEADS_TO.get(verb, ()) for verb in verbs))
    verbs |= {Verb.MIGHT_REACHES} if texts.changes_might(spell) else set()
    verbs |= {Verb.RECYCLE} if spell.card and spell.card.facts.power else set()
    hideable = spell.place is None and texts.has_keyword(spell, Word.HIDDEN)
    return verbs | ({Verb.PLAY} if hideable else set())
