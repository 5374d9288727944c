"""Refuse what is asked, if a game of ours could not show it."""

from answers.replays import texts
from answers.replays.story import (
    DEARER,
    ME,
    THEM,
    Happening,
    Mood,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.amounts import Measure
from grammar.abilities.changes import Might
from grammar.abilities.effects import Deal, Fight, SwapMight
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ENEMY
from grammar.abilities.terms import Stat, State, Verb, Word
from rules_engine.state.events import Note

OF_A_FIGHT = (Verb.KILL, Test.SURVIVES, Test.OUTCOME, Test.MIGHT, Test.WHAT_MIGHT)
_OF_SPELLS = {Test.LEGAL, Test.COSTS, Test.PAYS, Test.MAY_PAY, Test.IS_IN, Note.FINALIZE}
_OF_SPELLS |= {Verb.COUNTER, Verb.PUT, Verb.BANISH}
_STATES: dict[object, tuple[str, Verb]] = {
    State.EXHAUSTED: ("exhausted", Verb.EXHAUST),
    State.STUNNED: ("stunned", Verb.STUN),
    State.BUFFED: ("buffed", Verb.BUFF),
    State.DAMAGED: ("damage", Verb.DAMAGE),
    State.EMPOWERED: ("empowered", Verb.EMPOWER),
}
_BY_MIGHT = (Deal, Fight, Stat.MIGHT, State.MIGHTY, Might, SwapMight)


def check_the_claim(story: Story, claim: Happening) -> None:
    thing = claim.thing
    if thing and thing.kind is CardType.SPELL and claim.what not in _OF_SPELLS:
        raise Unsure("that is not asked of a spell")
    lacking = {
        (side, "gear" if what == "gear" else "unit")
        for side, what in story.bare
        if what in ("units", "gear")
    }
    if thing and thing.card is None and not thing.lone:
        sides = (ME, THEM) if thing.side_guessed else (thing.side,)
        if any((side, thing.kind) in lacking for side in sides) and not story.deed_of(thing):
            raise Unsure("it asks of something that is said not to be there")
    _check_the_mood(story, claim)
    if claim.by and thing and claim.by is not thing:
        _check_the_agent(claim, claim.by, thing)
    if thing and claim.what is Verb.MOVE and claim.place is thing.place is Place.HERE:
        raise Unsure("it is there already")
    if thing and claim.what in _STATES:
        mark, cause = _STATES[claim.what]
        caused = any(cause in texts.does(each) for each in story.things) or story.deed_of(thing)
        if not (caused or any(mark in each for each in thing.marks)):
            raise Unsure("it does not say how it would come to be so")
    if (
        claim.what is Test.COSTS
        and claim.amount in (None, DEARER)
        and any(map(texts.cuts_power, story.things))
    ):
        raise Unsure("it may be cheaper in Power alone")
    if claim.what is Test.DEFLECT:
        if story.mood is Mood.CAN:
            raise Unsure("it asks how Deflect may be paid")
        guarded = [unit for unit in story.units if texts.has_keyword(unit, Word.DEFLECT)]
        if len({unit.card is None for unit in guarded}) > 1:
            raise Unsure("it is not clear whose Deflect is meant")


def _check_the_mood(story: Story, claim: Happening) -> None:
    thing = claim.thing
    if story.mood is Mood.MUST and claim.what not in (Test.DEFLECT, Test.PAYS, Test.SAVED):
        cards = [claim.by] if claim.by else story.things
        if story.claims[1:] or any(map(texts.leaves_a_choice, cards)):
            raise Unsure("a player may choose not to")
    if story.mood is Mood.CAN and claim.what in (*OF_A_FIGHT, Test.LOST):
        vague = thing and not (thing.card or thing.token or thing.might or claim.stopper)
        shrinks = claim.by and not {Verb.KILL, Verb.DAMAGE} & texts.does(claim.by)
        if story.has(Word.REPEAT) or (vague and shrinks):
            raise Unsure("there may be ways to do it that are not tried")


def _check_the_agent(claim: Happening, card: Thing, thing: Thing) -> None:
    if texts.triggers(thing) and claim.what in texts.does(thing) - texts.does(card):
        raise Unsure("that card may only set off the other's own text")
    theirs = card.side is None or (card.side_guessed and card.side == THEM)
    ours = thing.side == ME and not thing.side_guessed
    if theirs and ours and ENEMY in texts.parts(card) and not claim.stopper:
        raise Unsure("it may ask whether the card harms its own side")


def check_the_fates(story: Story) -> None:
    """Whether a unit dies must not turn on a number that we made up."""
    if sum(thing.implied and Verb.KILL in texts.does(thing) for thing in story.things) > 1:
        raise Unsure("it does not say whether they die together")
    mourns = any(c.by and texts.set_off_by(c.by) == {Verb.KILL} for c in story.claims)
    mourns &= all(premise.what not in (Verb.KILL, Test.SAVED) for premise in story.premises)
    if not mourns and all(
        c.what not in (*OF_A_FIGHT, Verb.DAMAGE, Test.LOST) for c in story.claims
    ):
        return
    vague = any(unit.vague for unit in story.units) and not story.has(State.DAMAGED)
    if vague and (
        story.attack
        or story.has(*_BY_MIGHT)
        or not all(t.card or t.is_unit or t.wearer for t in story.things)
    ):
        raise Unsure("it does not say how much damage")
    told = any(each.kind is Verb.COMBAT for each in (*story.premises, *story.claims))
    told |= all(claim.what in (Test.MIGHT, Test.WHAT_MIGHT) for claim in story.claims)
    told |= all(c.what is Verb.DAMAGE and c.by and c.what in texts.does(c.by) for c in story.claims)
    if story.attack and any(unit.implied for unit in story.units) and not told:
        raise Unsure("it does not say who else fights")
    fighters = [unit for unit in story.units if not unit.bystander]
    for thing in story.things:
        needed = min(texts.most_targets(thing, Thing(CardType.UNIT)), 2)
        if thing.has(Fight, Measure) and needed > max(len(fighters), 1):
            raise Unsure("it does not say which other unit takes part")
