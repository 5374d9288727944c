"""Supply the occasion for what is asked: "does it hold" needs a turn to begin."""

from answers.replays import texts
from answers.replays.meaning.combats import (
    bring_to_score,
    join_fight,
)
from answers.replays.meaning.deaths import endanger
from answers.replays.meaning.prompting import bring_on, set_going
from answers.replays.meaning.telling import Telling, other
from answers.replays.story import (
    ME,
    NOBODY,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Play, PlayToken
from grammar.abilities.facts import CardType
from grammar.abilities.passives import MayPlay
from grammar.abilities.terms import Verb, Word
from rules_engine.state.events import Note

_OF_PLAYERS = (Verb.DRAW, Verb.CHANNEL, Verb.DISCARD, Verb.GAIN_XP, Verb.CREATE)


def make_possible(t: Telling, claim: Happening) -> None:
    story, what, thing = t.story, claim.what, claim.thing
    if claim.total or what in (Test.BONUS, Test.COUNTED):
        return
    if claim.by is None and what in _OF_PLAYERS:
        assert isinstance(what, Verb)
        claim.by = only(t.things.known(lambda each: what in texts.does(each)))
        claim.guessed = True
    if claim.by is None and what is Verb.GAIN_POINTS and not (claim.kind or claim.amount):
        givers = t.things.known(lambda each: what in texts.does(each))
        claim.by, claim.guessed = only(givers) if givers else None, True
    if what is Test.DEFLECT and not story.has(Word.DEFLECT):
        _give_deflect(t, other(claim.side or ME))
    if claim.by is None and what is Test.GAINS and claim.amount:
        claim.by = _giver(t, claim)
    watches = thing and texts.set_off_by(thing) - texts.set_off_by(thing, itself=True)
    if watches and claim.by is None and t.things.known(lambda x: what in texts.does(x)) == [thing]:
        claim.by = thing
    greets = thing and texts.set_off_by(thing, itself=True) == {Verb.PLAY}
    if thing and greets and claim.by is None and what in texts.does(thing):
        chosen = any(thing in (d.thing, *d.targets) for d in story.deeds) or thing.bystander
        story.deeds += [Deed(Act.PLAY, thing, link=Link.LATER)] * (not chosen)
    if thing and thing.maker and not story.deed_of(thing.maker):
        set_going(t, Happening(Verb.CREATE, by=thing.maker), 0)
    if claim.kind is Verb.COMBAT and what is not Test.TRIGGERS:
        claim.after = story.deeds[-1] if story.deeds else None
        join_fight(t, claim, thing or claim.by)
    elif what is Test.LOST and thing:
        first = story.deed_of(claim.stopper)
        claim.after = (
            story.deeds[story.deeds.index(first) - 1] if first and story.deeds[1:] else None
        )
        endanger(t, claim, thing)
    elif what is Verb.HOLD or (claim.kind is Verb.HOLD and what is Verb.GAIN_POINTS):
        if not any(deed.act is Act.AWAIT_TURN for deed in story.deeds):
            story.deeds.append(Deed(Act.AWAIT_TURN, None, side=claim.side or ME, link=Link.LATER))
        for unit in story.units:
            if unit.side in (claim.side or ME, None) and unit.place in (None, Place.BATTLEFIELD):
                unit.place = Place.HERE
        if not any(unit.side in (claim.side or ME, None) for unit in story.units):
            story.holder = claim.side or ME
    elif what is Verb.GAIN_POINTS and claim.stopper and not (story.deeds or claim.kind):
        claim.by, claim.guessed = None, False
        raider = t.things.add(Thing(CardType.UNIT, side=claim.side, implied=True))
        story.deeds.append(Deed(Act.MOVE, raider, to=Place.ELSEWHERE))
    elif what is Verb.CONQUER and thing and not story.deeds and story.holder == NOBODY:
        bring_to_score(t, claim)
    elif what is Test.SAVED and thing is None:
        claim.thing = only([p.thing for p in (*story.premises, *t.threats) if p.thing][:1])
    elif what in (Test.COSTS, Note.ENTER, Test.ENTERS_READY) and thing and not thing.maker:
        played = story.deed_of(thing, Act.PLAY) or story.has(Play, MayPlay)
        replayed = any(d.thing and d.thing.has(Play) and thing in d.targets for d in story.deeds)
        if thing.token is not None and not replayed:
            if thing.token not in ("", "Recruit") or story.has(PlayToken) or story.deeds:
                raise Unsure("it does not say what makes the token")
            bring_on(t, thing, ME)
        elif not played:
            story.deeds.append(Deed(Act.PLAY, thing, side=ME, link=Link.LATER))
    elif claim.prompted and any(deed.uses for deed in story.deeds):
        return
    elif claim.by:
        set_going(t, claim, len(story.deeds))
    elif story.mood is Mood.CAN and isinstance(what, Verb) and thing and claim.side is not None:
        # "Can I kill it" asks of the card that has been spoken of.
        claim.by = only(t.things.known(lambda each: what in texts.does(each)))
        if texts.has_ability(claim.by) and not story.deed_of(claim.by, Act.ACTIVATE):
            story.deeds.append(Deed(Act.ACTIVATE, claim.by, asked=True, link=Link.AFTER))
        set_going(t, claim, len(story.deeds))


def _give_deflect(t: Telling, side: int | None) -> None:
    """To the unit that is spoken of, since that is why the question is asked."""
    if not t.things.known(lambda unit: texts.has_keyword(unit, Word.DEFLECT)):
        units = [unit for unit in t.story.units if not t.story.deed_of(unit) and not unit.implied]
        unit = only(units) if units else t.things.add(Thing(CardType.UNIT, side=side))
        if unit.card:
            raise Unsure("it is not clear whose Deflect is meant")
        unit.marks.append("Deflect")
        for deed in t.story.deeds:
            if deed.thing and not deed.targets and texts.chooses(deed.thing, unit):
                deed.reaches.append(unit)


def _giver(t: Telling, claim: Happening) -> Thing | None:
    """The one card that gives this much Might. None if the unit's keywords do."""
    cards = t.things.known(texts.changes_might)
    if cards[1:] and all(each.card is cards[0].card for each in cards) and claim.exact:
        return None
    unit = claim.thing
    pumped = any(
        unit in deed.targets and not (deed.thing and Verb.SHRINK in texts.does(deed.thing))
        for deed in t.story.deeds
    )
    if (
        unit in cards
        and unit
        and texts.triggers(unit)
        and not (claim.exact or pumped)
        and claim.amount == 1
    ):
        return unit  # "does he grow"
    exact = [card for card in cards if claim.amount in texts.might_amounts(card)]
    return only(exact if claim.exact and len(cards) > 1 else cards)
