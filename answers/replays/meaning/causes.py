"""Supply what a question leaves unsaid: "my unit dies" needs something to kill it."""

from functools import partial

from answers.replays import texts
from answers.replays.meaning.combats import (
    able_causes,
    bring_to_score,
    join_fight,
    set_up_fight,
)
from answers.replays.meaning.deaths import endanger
from answers.replays.meaning.occasions import make_possible
from answers.replays.meaning.ordering import fill_in_targets, mend_responses
from answers.replays.meaning.prompting import by_a_spell, provoke, set_going
from answers.replays.meaning.telling import Telling
from answers.replays.story import (
    ME,
    Act,
    Deed,
    Happening,
    Link,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb, Word
from rules_engine.state.events import Note

_OF_MIGHT = (Test.MIGHT, Test.WHAT_MIGHT, State.MIGHTY)
_DEATHS = (Verb.KILL, Test.SAVED, Test.LOST)


def supply(t: Telling) -> None:
    story = t.story
    _attach_what_is_asked_of(t)
    _leave_to_other_cards(story)
    for happening in [*story.premises]:
        if not happening.negated:
            _explain(t, happening)
    story.premises = [premise for premise in story.premises if premise not in t.threats]
    for deed, before in zip(story.deeds[1:], story.deeds, strict=False):
        if before.thing and before.thing.implied and t.threats and deed.uses:
            deed.link = Link.RESPONSE
    for deed in [deed for deed in story.deeds if deed.answers]:
        assert deed.answers is not None
        provoke(t, deed.answers, None, story.deeds.index(deed))
    for claim in story.claims:
        make_possible(t, claim)
        if claim.before:
            make_possible(t, claim.before)
    set_up_fight(t)
    mend_responses(t)
    if not story.deeds and all(map(_can_be_seen, story.claims)):
        story.deeds.append(Deed(Act.LOOK, None))
    if not story.deeds:
        raise Unsure("nothing is done in it")
    for deed in [*story.deeds]:
        deed.using += ["Repeat"] * (deed.thing in t.things.repeated and "Repeat" not in deed.using)
        fill_in_targets(story, deed)


def _attach_what_is_asked_of(t: Telling) -> None:
    """An Equipment's effect is its wearer's, so "does it trigger" takes it to be worn."""
    story = t.story
    for gear in story.things:
        loose = not (gear.wearer or gear.place or story.deed_of(gear) or gear.bystander)
        asked_of = any(claim.by is gear for claim in story.claims)
        if loose and asked_of and gear.card and gear.card.effect_abilities:
            ours = [unit for unit in story.units if unit.side in (ME, None)]
            gear.wearer = only(ours) if ours else t.things.add(Thing(CardType.UNIT, side=ME))


def _leave_to_other_cards(story: Story) -> None:
    """A card that is told of as played by another is not played from hand as well."""
    for premise in story.premises:
        thing = premise.thing if premise.what is Note.FINALIZE and premise.by else None
        deed = story.deed_of(thing, Act.PLAY)
        if thing is None or deed is None or thing.place not in (Place.DECK, Place.TRASH):
            continue
        story.deeds.remove(deed)
        if deed.asked and deed.using in (["Accelerate"], ["Repeat"]) and len(story.claims) == 1:
            story.claims = [Happening(Test.MAY_PAY, thing, cost=Word(deed.using[0]))]
        elif deed.asked or deed.using or deed.to or deed.targets:
            raise Unsure("it is played by another card")


def _can_be_seen(claim: Happening) -> bool:
    """Whether the board answers it, with nothing done."""
    granted = claim.what is Test.GAINS or isinstance(claim.what, Word)
    own = isinstance(claim.what, Word) and claim.thing and claim.thing.has(claim.what)
    if own and claim.thing and claim.thing.marks and not texts.set_off_by(claim.thing):
        return True
    return claim.what in (*_OF_MIGHT, Test.COUNTED) or bool(
        granted and claim.by and texts.is_static(claim.by)
    )


def _explain(t: Telling, happening: Happening) -> None:
    story, what, thing = t.story, happening.what, happening.thing
    at = story.deeds.index(happening.after) + 1 if happening.after in story.deeds else 0
    if what in (Verb.CONQUER, Verb.WIN_COMBAT, Verb.HOLD):
        bring_to_score(t, happening)
    elif what is Test.TRIGGERS and happening.by:
        provoke(t, happening.by, happening.kind, at)
    elif happening.kind is Verb.COMBAT:
        join_fight(t, happening, thing or happening.by)
    elif happening.by and what not in (Test.SAVED,):
        set_going(t, happening, at)
    elif what in _DEATHS and thing:
        endanger(t, happening, thing)
    elif what is Verb.MOVE and thing and not able_causes(t, happening, Verb.MOVE):
        by_a_spell(t, happening, "move")
    elif what is Verb.DAMAGE and thing and happening.amount and not story.deeds[:at]:
        thing.marks.append(f"{happening.amount} damage")
        story.premises.remove(happening)
    elif what is Test.MIGHT_BECOMES and thing and not t.things.known(_gives_might):
        printed = thing.card.facts.might if thing.card else thing.might
        if change := (happening.amount or 0) - (printed or 0) if printed else 0:
            by_a_spell(t, happening, "pump" if change > 0 else "shrink").amount = abs(change)
    elif what is Test.GAINS and not t.things.known(partial(_could_give, happening)):
        spell = by_a_spell(t, happening, "pump" if (happening.amount or 0) > 0 else "shrink")
        spell.amount = abs(happening.amount or 0) if happening.exact else None
    elif (
        what is Verb.READY and any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    ) or what is Note.MISTARGET:
        return
    elif isinstance(what, Verb) and what in texts.STAND_IN_FOR and what is not Verb.COUNTER:
        doers = able_causes(t, happening, what)
        if thing and len(doers) == 1:
            doers[0].reaches.append(thing)
        elif not (doers or t.things.known(lambda each: what in texts.does(each))) and not (
            what is Verb.RECALL and (story.attack or thing in t.things.roles)
        ):
            by_a_spell(t, happening, texts.STAND_IN_FOR[what]).amount = happening.amount


def _could_give(gain: Happening, card: Thing) -> bool:
    amounts = texts.might_amounts(card)
    if not amounts or not all(isinstance(amount, int) for amount in amounts):
        return texts.changes_might(card)
    signs = {isinstance(amount, int) and amount > 0 for amount in amounts}
    return ((gain.amount or 0) > 0) in signs and (not gain.exact or gain.amount in amounts)


def _gives_might(thing: Thing) -> bool:
    return texts.changes_might(thing) or thing.is_equipment or Verb.BUFF in texts.does(thing)
