"""Supply what a question leaves unsaid: "my unit dies" needs something to kill it."""

from functools import partial

from answers.replays import texts
from answers.replays.meaning.combats import (
    able_deeds,
    bring_to_score,
    duel,
    insert_cause,
    join_fight,
    set_up_fight,
)
from answers.replays.meaning.ordering import fill_in_targets, mend_responses
from answers.replays.meaning.telling import Telling, other
from answers.replays.meaning.things import only
from answers.replays.story import (
    ME,
    NOBODY,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.effects import Fight, Play, PlayToken
from grammar.abilities.facts import CardType
from grammar.abilities.passives import MayPlay
from grammar.abilities.terms import State, Verb, Word
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note

_OF_MIGHT = (Test.MIGHT, Test.WHAT_MIGHT, State.MIGHTY)
_DEATHS = (Verb.KILL, Test.SAVED, Test.LOST)
_OF_PLAYERS = (Verb.DRAW, Verb.CHANNEL, Verb.DISCARD, Verb.GAIN_XP, Verb.CREATE)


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
        _provoke(t, deed.answers, None, story.deeds.index(deed))
    for claim in story.claims:
        _make_possible(t, claim)
        if claim.before:
            _make_possible(t, claim.before)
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
    return claim.what in (*_OF_MIGHT, Test.COUNTED) or bool(granted and claim.by and texts.is_static(claim.by))


def _explain(t: Telling, happening: Happening) -> None:
    story, what, thing = t.story, happening.what, happening.thing
    at = story.deeds.index(happening.after) + 1 if happening.after in story.deeds else 0
    if what in (Verb.CONQUER, Verb.WIN_COMBAT, Verb.HOLD):
        bring_to_score(t, happening)
    elif what is Test.TRIGGERS and happening.by:
        _provoke(t, happening.by, happening.kind, at)
    elif happening.kind is Verb.COMBAT:
        join_fight(t, happening, thing or happening.by)
    elif happening.by and what not in (Test.SAVED,):
        _set_going(t, happening, at)
    elif what in _DEATHS and thing:
        _endanger(t, happening, thing)
    elif what is Verb.MOVE and thing and not able_deeds(story, Verb.MOVE, thing):
        _by_a_spell(t, happening, "move")
    elif what is Verb.DAMAGE and thing and happening.amount and not story.deeds[:at]:
        thing.marks.append(f"{happening.amount} damage")
        story.premises.remove(happening)
    elif what is Test.MIGHT_BECOMES and thing and not t.things.known(_gives_might):
        printed = thing.card.facts.might if thing.card else thing.might
        if change := (happening.amount or 0) - (printed or 0) if printed else 0:
            _by_a_spell(t, happening, "pump" if change > 0 else "shrink").amount = abs(change)
    elif what is Test.GAINS and not t.things.known(partial(_could_give, happening)):
        spell = _by_a_spell(t, happening, "pump" if (happening.amount or 0) > 0 else "shrink")
        spell.amount = abs(happening.amount or 0) if happening.exact else None
    elif (
        what is Verb.READY and any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    ) or what is Note.MISTARGET:
        return
    elif isinstance(what, Verb) and what in texts.STAND_IN_FOR and what is not Verb.COUNTER:
        doers = able_deeds(story, what, thing)
        if thing and len(doers) == 1:
            doers[0].reaches.append(thing)
        elif not (doers or t.things.known(lambda each: what in texts.does(each))) and not (
            what is Verb.RECALL and (story.attack or thing in t.things.roles)
        ):
            _by_a_spell(t, happening, texts.STAND_IN_FOR[what]).amount = happening.amount


def _could_give(gain: Happening, card: Thing) -> bool:
    amounts = texts.might_amounts(card)
    if not amounts or not all(isinstance(amount, int) for amount in amounts):
        return texts.changes_might(card)
    signs = {isinstance(amount, int) and amount > 0 for amount in amounts}
    return ((gain.amount or 0) > 0) in signs and (not gain.exact or gain.amount in amounts)


def _gives_might(thing: Thing) -> bool:
    return texts.changes_might(thing) or thing.is_equipment or Verb.BUFF in texts.does(thing)


def _by_a_spell(t: Telling, happening: Happening, text: str) -> Thing:
    spell = t.things.add(Thing(CardType.SPELL, side=happening.side, text=text, implied=True))
    deed = Deed(Act.PLAY, spell, [happening.thing] if happening.thing else [])
    deed.link = Link.RESPONSE if happening in t.responses else Link.UNSAID
    if chooser := t.things.chosen_by.get(happening.thing):  # "if its target is bounced"
        happening.after, deed.link = chooser, Link.RESPONSE
    insert_cause(t.story, happening, deed)
    if happening in t.answering:
        deed.answers = t.answering[happening]
    return spell


def _endanger(t: Telling, happening: Happening, thing: Thing) -> None:
    story = t.story
    for spell in (claim.by for claim in story.claims):
        if spell and spell.kind is CardType.SPELL and Verb.KILL in texts.does(spell):
            _set_going(t, Happening(Verb.KILL, by=spell), len(story.deeds))
    doers = able_deeds(story, Verb.KILL, thing)
    if happening in t.past and any(deed.asked for deed in doers):
        raise Unsure("it does not say what it was in danger from")
    for deed in doers:
        deed.reaches.append(thing)
    fights = thing in t.things.roles or (story.attack and story.deed_of(thing, Act.MOVE))
    if fights and not doers and happening in t.before_damage:
        _by_a_spell(t, happening, "kill")
        return
    waits = any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    if doers or fights or (texts.is_temporary(thing) and waits):
        return
    if thing.kind is CardType.GEAR and not waits and not texts.has_ability(thing):
        _by_a_spell(t, happening, "kill gear")
        return
    if waits or not thing.is_unit:
        raise Unsure("it does not say what kills it")
    if story.attack:
        join_fight(t, happening, thing)
    elif massacre := _massacre(t, happening):
        assert massacre.thing is not None
        massacre.targets.append(thing)
        massacre.thing.text, massacre.thing.amount = "kill several", len(massacre.targets)
    else:
        _by_a_spell(t, happening, "kill")


def _massacre(t: Telling, happening: Happening) -> Deed | None:
    """The spell that has been supplied for a death which was told as simultaneous with this."""
    others = [each.thing for each in t.together] if happening in t.together else []
    supplied = (deed for deed in t.story.deeds if deed.thing and deed.thing.implied)
    return next((deed for deed in supplied if set(deed.targets) & set(others)), None)


def _provoke(t: Telling, source: Thing, kind: Verb | None, at: int) -> None:
    """Bring about the event that triggers a card, unless the story does."""
    story = t.story
    events = {kind} if kind else texts.set_off_by(source, itself=True)
    if source.token == "Sprite" or "Temporary" in source.marks:
        events = {Verb.BEGINNING_PHASE}
    involved = any(source in (d.thing, *d.along, *d.targets, *d.reaches) for d in story.deeds[:at])
    if involved or (not events and story.deeds[:at]) or source in t.things.roles:
        return
    after = story.deeds[at - 1] if at else None
    if events == {Verb.PLAY}:
        story.deeds.insert(at, Deed(Act.PLAY, source))
    elif Verb.ATTACK in events and Verb.PLAY not in events and not story.attack:
        story.deeds.insert(at, Deed(Act.MOVE, source, to=Place.HERE))
        t.things.roles[source] = "attack-ing"
    elif events == {Verb.DEFEND}:
        t.things.roles[source] = "defend-ing"
    elif events == {Verb.MOVE} and not story.attack:
        story.deeds.insert(at, Deed(Act.MOVE, source, to=Place.HERE))
    elif events == {Verb.KILL}:
        _by_a_spell(t, Happening(Verb.KILL, source, after=after), "kill")
    elif events <= {Verb.CONQUER, Verb.HOLD} and len(events) == 1:
        bring_to_score(t, Happening(events.pop(), source, after=after))
    elif texts.set_off_by(source) == {Verb.END_OF_TURN}:
        story.deeds.insert(at, Deed(Act.END_TURN, None, side=source.side))
    elif events == {Verb.BEGINNING_PHASE}:
        source.side = source.side or ME
        story.deeds.insert(at, Deed(Act.AWAIT_TURN, None, side=source.side))
    else:
        raise Unsure("it does not say what triggers that card")


def _set_going(t: Telling, happening: Happening, at: int) -> None:
    """Make a card act that is said, or asked, to do something."""
    story, agent, thing = t.story, happening.by, happening.thing
    assert agent is not None
    what = happening.what
    if happening.kind is Verb.WIN_COMBAT and thing:  # "does it beat that unit"
        duel(t, agent, thing, len(story.deeds))
        happening.by = None
        return
    able = not isinstance(what, Verb) or bool(texts.does(agent) & {what, Verb.DAMAGE, Verb.SHRINK})
    chosen = any(agent in (*deed.targets, *deed.reaches) for deed in story.deeds)
    own_events = texts.set_off_by(agent, itself=True)
    if texts.set_off_by(agent) == {Verb.END_OF_TURN} and agent.kind is not CardType.SPELL:
        if not any(deed.thing is None for deed in story.deeds):
            story.deeds.insert(at, Deed(Act.END_TURN, None, side=agent.side, link=Link.LATER))
    elif story.deed_of(agent) or agent.kind is CardType.BATTLEFIELD:
        pass
    elif agent.kind is CardType.SPELL:
        story.deeds.insert(at, Deed(Act.PLAY, agent, asked=happening in story.claims))
    elif agent.is_unit and what in (Verb.KILL, Verb.DAMAGE) and thing and not (able and agent.card):
        if sum(claim.by is agent for claim in story.claims) > 1:
            raise Unsure("it asks of several units in one fight")
        if not any(deed.thing and deed.thing.has(Fight) for deed in story.deeds):
            duel(t, agent, thing, len(story.deeds))
        happening.by = None
    elif texts.has_ability(agent) and not texts.triggers(agent) and not chosen:
        story.deeds.insert(at, Deed(Act.ACTIVATE, agent, asked=happening in story.claims))
    elif own_events == {Verb.PLAY} != texts.set_off_by(agent) and story.deeds and Verb.PLAY not in _triggers_for(agent, what):
        pass
    elif own_events == {Verb.PLAY} and not (
        chosen or agent.bystander or agent.place in (Place.TRASH, Place.DECK)
    ):
        first = max(
            (story.deeds.index(deed) + 1 for deed in t.earlier if deed in story.deeds), default=0
        )
        if story.mood is Mood.CAN and happening in story.claims and t.first_asked is None:
            first = max(first, len(story.deeds) * t.tells_first)
        story.deeds.insert(first, Deed(Act.PLAY, agent, asked=happening in story.claims))
        for later in story.deeds[max(first, 1) : first + 2]:
            later.link = Link.AFTER if later.link is Link.UNSAID else later.link
    elif agent.place is Place.DECK:
        pass
    elif own_events and (happening in story.premises or not story.deeds):
        _provoke(t, agent, happening.kind if what is Test.TRIGGERS else None, at)
    elif texts.set_off_by(agent) == {Verb.PLAY} and not own_events and thing and not story.deeds:
        _bring_on(t, thing, other(agent.side or ME) if texts.watches_opponents(agent) else ME)
    if thing and (deed := story.deed_of(agent)) and thing not in (*deed.targets, *deed.reaches):
        deed.reaches.append(thing)


def _triggers_for(card: Thing, what: object) -> set[Verb]:
    """The events of those of its triggers that do this."""
    doing = (each for each in texts.triggers(card) if what in mentions(each.effect))
    return {on.verb for each in doing for on in each.events}


def _bring_on(t: Telling, unit: Thing, side: int | None) -> None:
    unit.side = side if unit.side is None else unit.side
    if unit.token is not None:
        unit.maker = t.things.add(Thing(CardType.GEAR, side=unit.side, text="token", implied=True))
        t.story.deeds.append(Deed(Act.ACTIVATE, unit.maker))
    else:
        t.story.deeds.append(Deed(Act.PLAY, unit))


def _make_possible(t: Telling, claim: Happening) -> None:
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
        _set_going(t, Happening(Verb.CREATE, by=thing.maker), 0)
    if claim.kind is Verb.COMBAT and what is not Test.TRIGGERS:
        claim.after = story.deeds[-1] if story.deeds else None
        join_fight(t, claim, thing or claim.by)
    elif what is Test.LOST and thing:
        first = story.deed_of(claim.stopper)
        claim.after = (
            story.deeds[story.deeds.index(first) - 1] if first and story.deeds[1:] else None
        )
        _endanger(t, claim, thing)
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
            _bring_on(t, thing, ME)
        elif not played:
            story.deeds.append(Deed(Act.PLAY, thing, side=ME, link=Link.LATER))
    elif claim.by:
        _set_going(t, claim, len(story.deeds))
    elif story.mood is Mood.CAN and isinstance(what, Verb) and thing and claim.side is not None:
        # "Can I kill it" asks of the card that has been spoken of.
        claim.by = only(t.things.known(lambda each: what in texts.does(each)))
        if texts.has_ability(claim.by) and not story.deed_of(claim.by, Act.ACTIVATE):
            story.deeds.append(Deed(Act.ACTIVATE, claim.by, asked=True, link=Link.AFTER))
        _set_going(t, claim, len(story.deeds))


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
    pumped = any(unit in deed.targets and not (deed.thing and Verb.SHRINK in texts.does(deed.thing)) for deed in t.story.deeds)
    if unit in cards and unit and texts.triggers(unit) and not (claim.exact or pumped) and claim.amount == 1:
        return unit  # "does he grow"
    exact = [card for card in cards if claim.amount in texts.might_amounts(card)]
    return only(exact if claim.exact and len(cards) > 1 else cards)
