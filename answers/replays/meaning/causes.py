"""Supply what a question leaves unsaid: "my unit dies" needs something to kill it."""

from answers.replays import texts
from answers.replays.meaning.telling import Telling, other
from answers.replays.meaning.things import only
from answers.replays.meaning.verbs.parts import some_unit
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
from grammar.abilities.effects import Fight, Play
from grammar.abilities.facts import CardType
from grammar.abilities.passives import MayPlay
from grammar.abilities.terms import State, Verb, Word
from rules_engine.state.events import Note

_OF_MIGHT = (Test.MIGHT, Test.WHAT_MIGHT, State.MIGHTY)
_DEATHS = (Verb.KILL, Test.SAVED, Test.LOST)
_OF_PLAYERS = (Verb.DRAW, Verb.CHANNEL, Verb.DISCARD, Verb.GAIN_XP, Verb.CREATE)


def supply(t: Telling) -> None:
    story = t.story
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
    _set_up_fight(t)
    _mend_responses(t)
    if not story.deeds and all(claim.what in _OF_MIGHT for claim in story.claims):
        story.deeds.append(Deed(Act.LOOK, None))
    if not story.deeds:
        raise Unsure("nothing is done in it")
    for deed in [*story.deeds]:
        deed.using += ["Repeat"] * (deed.thing in t.things.repeated and "Repeat" not in deed.using)
        _aim(story, deed)


def _insert(story: Story, happening: Happening, deed: Deed) -> Deed:
    after = happening.after
    story.deeds.insert(story.deeds.index(after) + 1 if after in story.deeds else 0, deed)
    for later in (
        story.premises[story.premises.index(happening) :] if happening in story.premises else ()
    ):
        later.after = deed if later.after is after else later.after
    return deed


def _doers(story: Story, what: Verb, thing: Thing | None) -> list[Deed]:
    """The deeds whose cards could bring it about."""
    wanted = {what, Verb.DAMAGE, Verb.SHRINK} if what is Verb.KILL else {what}
    return [
        deed
        for deed in story.deeds
        if deed.thing
        and wanted & texts.does(deed.thing)
        and not (what is Verb.KILL and texts.replaces_death(deed.thing))
        and (deed.uses or texts.set_off_by(deed.thing, itself=True))
        and (thing in deed.targets or not deed.targets or deed.thing.has(Fight))
    ]


def _explain(t: Telling, happening: Happening) -> None:
    story, what, thing = t.story, happening.what, happening.thing
    at = story.deeds.index(happening.after) + 1 if happening.after in story.deeds else 0
    if what in (Verb.CONQUER, Verb.WIN_COMBAT, Verb.HOLD):
        _score(t, happening)
    elif what is Test.TRIGGERS and happening.by:
        _provoke(t, happening.by, happening.kind, at)
    elif happening.kind is Verb.COMBAT:
        _fight(t, happening, thing or happening.by)
    elif happening.by and what not in (Test.SAVED,):
        _set_going(t, happening, at)
    elif what in _DEATHS and thing:
        _endanger(t, happening, thing)
    elif what is Verb.MOVE and thing and not _doers(story, Verb.MOVE, thing):
        _by_a_spell(t, happening, "move")
    elif what is Verb.DAMAGE and thing and happening.amount and not story.deeds[:at]:
        thing.marks.append(f"{happening.amount} damage")
        story.premises.remove(happening)
    elif what is Test.GAINS and not t.things.known(texts.changes_might):
        spell = _by_a_spell(t, happening, "pump" if (happening.amount or 0) > 0 else "shrink")
        spell.amount = abs(happening.amount or 0) if happening.exact else None
    elif (
        what is Verb.READY and any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    ) or what is Note.MISTARGET:
        return
    elif isinstance(what, Verb) and what in texts.STAND_IN_FOR and what is not Verb.COUNTER:
        doers = _doers(story, what, thing)
        if thing and len(doers) == 1:
            doers[0].reaches.append(thing)
        elif not (doers or t.things.known(lambda each: what in texts.does(each))) and not (
            what is Verb.RECALL and story.attack
        ):
            _by_a_spell(t, happening, texts.STAND_IN_FOR[what]).amount = happening.amount


def _by_a_spell(t: Telling, happening: Happening, text: str) -> Thing:
    spell = t.things.add(Thing(CardType.SPELL, side=happening.side, text=text, implied=True))
    deed = Deed(Act.PLAY, spell, [happening.thing] if happening.thing else [])
    deed.link = Link.RESPONSE if happening in t.responses else Link.UNSAID
    _insert(t.story, happening, deed)
    if happening in t.answering:
        deed.answers = t.answering[happening]
    return spell


def _endanger(t: Telling, happening: Happening, thing: Thing) -> None:
    story = t.story
    doers = _doers(story, Verb.KILL, thing)
    for deed in doers:
        deed.reaches.append(thing)
    fights = thing in t.things.roles or (story.attack and story.deed_of(thing, Act.MOVE))
    fades = texts.has_keyword(thing, Word.TEMPORARY) or thing.token == "Sprite"
    waits = any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    if doers or fights or (fades and waits):
        return
    if not thing.is_unit:
        raise Unsure("it does not say what kills it")
    if story.attack:
        _fight(t, happening, thing)
    else:
        _by_a_spell(t, happening, "kill")


def _fight(t: Telling, happening: Happening, unit: Thing | None) -> None:
    """Put a unit in the combat, and begin one if none is told."""
    story, roles = t.story, t.things.roles
    if unit is None or unit in roles or story.deed_of(unit, Act.MOVE):
        return
    if story.attack:
        roles[unit] = "either"
    else:
        deed = Deed(Act.MOVE, unit, to=Place.HERE, reversible=True)
        roles[unit] = "attack-ing"
        _insert(story, happening, deed)


def _score(t: Telling, happening: Happening) -> None:
    story, unit = t.story, happening.thing
    side = happening.side if unit is None or unit.side is None else unit.side
    side = ME if side is None else side
    if happening.what is Verb.HOLD:
        ours = t.things.known(lambda x: x.is_unit and x.side in (side, None) and x.place != "base")
        for holder in [unit] if unit else [x for x in ours if not story.deed_of(x)]:
            holder.side, holder.place = side, holder.place or Place.HERE
        story.holder = side
        if not any(deed.act is Act.AWAIT_TURN for deed in story.deeds):
            _insert(story, happening, Deed(Act.AWAIT_TURN, None, side=side, link=Link.LATER))
    elif story.attack or _doers(story, Verb.MOVE, unit) or story.deed_of(unit, Act.PLAY):
        if story.attack:
            _fight(t, happening, unit)
    else:
        unit = unit or some_unit(t, side)
        fights = happening.what is Verb.WIN_COMBAT
        _insert(story, happening, Deed(Act.MOVE, unit, to=Place.HERE, reversible=fights))
        if happening.what is Verb.WIN_COMBAT:
            t.things.roles[unit] = "attack-ing"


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
        _score(t, Happening(events.pop(), source, after=after))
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
        _duel(t, agent, thing, len(story.deeds))
        happening.by = None
        return
    able = not isinstance(what, Verb) or bool(texts.does(agent) & {what, Verb.DAMAGE, Verb.SHRINK})
    chosen = any(agent in (*deed.targets, *deed.reaches) for deed in story.deeds)
    own_events = texts.set_off_by(agent, itself=True)
    if texts.set_off_by(agent) == {Verb.END_OF_TURN}:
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
            _duel(t, agent, thing, len(story.deeds))
        happening.by = None
    elif texts.has_ability(agent) and not texts.triggers(agent) and not chosen:
        story.deeds.insert(at, Deed(Act.ACTIVATE, agent, asked=happening in story.claims))
    elif own_events == {Verb.PLAY} and not (chosen or agent.bystander or agent.place == "trash"):
        story.deeds.insert(0, Deed(Act.PLAY, agent, asked=happening in story.claims))
        for later in story.deeds[1:2]:
            later.link = Link.AFTER if later.link is Link.UNSAID else later.link
    elif own_events and (happening in story.premises or not story.deeds):
        _provoke(t, agent, happening.kind if what is Test.TRIGGERS else None, at)
    elif texts.set_off_by(agent) == {Verb.PLAY} and not own_events and thing and not story.deeds:
        _bring_on(t, thing, other(agent.side or ME) if texts.watches_opponents(agent) else ME)
    if thing and (deed := story.deed_of(agent)) and thing not in (*deed.targets, *deed.reaches):
        deed.reaches.append(thing)


def _bring_on(t: Telling, unit: Thing, side: int | None) -> None:
    unit.side = side if unit.side is None else unit.side
    if unit.token is not None:
        unit.maker = t.things.add(Thing(CardType.GEAR, side=unit.side, text="token", implied=True))
        t.story.deeds.append(Deed(Act.ACTIVATE, unit.maker))
    else:
        t.story.deeds.append(Deed(Act.PLAY, unit))


def _duel(t: Telling, unit: Thing, foe: Thing, at: int) -> None:
    roles = t.things.roles
    if t.story.attack is None:
        defends = roles.get(unit) == "defend-ing" or roles.get(foe) == "attack-ing"
        either = not (unit in roles or foe in roles)
        unit, foe = (foe, unit) if defends else (unit, foe)
        t.story.deeds.insert(at, Deed(Act.MOVE, unit, to=Place.HERE, reversible=either))
        roles |= {unit: "attack-ing", foe: "defend-ing"}
    for each in (unit, foe):
        roles.setdefault(each, "attack-ing" if t.story.deed_of(each, Act.MOVE) else "either")


def _make_possible(t: Telling, claim: Happening) -> None:
    story, what, thing = t.story, claim.what, claim.thing
    if claim.by is None and what in _OF_PLAYERS:
        assert isinstance(what, Verb)
        claim.by = only(t.things.known(lambda each: what in texts.does(each)))
        claim.guessed = True
    if claim.by is None and what is Verb.GAIN_POINTS and not (claim.kind or claim.amount):
        givers = t.things.known(lambda each: what in texts.does(each))
        claim.by, claim.guessed = only(givers) if givers else None, True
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
        _fight(t, claim, thing or claim.by)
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
    elif what is Test.SAVED and thing is None:
        claim.thing = only([p.thing for p in (*story.premises, *t.threats) if p.thing][:1])
    elif what in (Test.COSTS, Note.ENTER, Test.ENTERS_READY) and thing and not thing.maker:
        played = story.deed_of(thing, Act.PLAY) or story.has(Play, MayPlay)
        if thing.token is not None:
            raise Unsure("it does not say what makes the token")
        if not played:
            story.deeds.append(Deed(Act.PLAY, thing, side=ME, link=Link.LATER))
    elif claim.by:
        _set_going(t, claim, len(story.deeds))
    elif story.mood is Mood.CAN and isinstance(what, Verb) and thing and claim.side is not None:
        # "Can I kill it" asks of the card that has been spoken of.
        claim.by = only(t.things.known(lambda each: what in texts.does(each)))
        if texts.has_ability(claim.by) and not story.deed_of(claim.by, Act.ACTIVATE):
            story.deeds.append(Deed(Act.ACTIVATE, claim.by, asked=True, link=Link.AFTER))
        _set_going(t, claim, len(story.deeds))


def _giver(t: Telling, claim: Happening) -> Thing | None:
    """The one card that gives this much Might. None if the unit's keywords do."""
    cards = t.things.known(texts.changes_might)
    exact = [card for card in cards if claim.amount in texts.might_amounts(card)]
    return only(exact if claim.exact and len(cards) > 1 else cards)


def _set_up_fight(t: Telling) -> None:
    """Give the attack its defenders, or the defenders their attack."""
    story, roles = t.story, t.things.roles
    if not roles:
        return
    attackers = [unit for unit, role in roles.items() if role == "attack-ing"]
    if story.attack is None:
        raider = attackers[0] if attackers else t.things.add(Thing(CardType.UNIT, implied=True))
        roles[raider] = "attack-ing"
        story.deeds.insert(0, Deed(Act.MOVE, raider, to=Place.HERE))
    if story.holder == NOBODY:
        raise Unsure("an empty battlefield is not attacked")


def _mend_responses(t: Telling) -> None:
    deeds = t.story.deeds
    if not deeds or deeds[0].link is not Link.RESPONSE or deeds[0].answers:
        return
    first = deeds[0]
    if first.asked:
        side = other(first.thing.side) if first.thing else None
        deeds.insert(0, Deed(Act.PLAY, t.things.add(Thing(CardType.SPELL, side=side))))
    elif len(deeds) == 2:
        deeds.reverse()
    else:
        raise Unsure("it does not say what is answered")


def _aim(story: Story, deed: Deed) -> None:
    """A counter is for the spell before it, and a spell for the only unit that there is."""
    thing, at = deed.thing, story.deeds.index(deed)
    if thing and not (deed.targets or deed.reaches) and texts.set_off_by(thing, itself=True):
        harmed = [c.thing for c in story.claims if c.thing and c.thing is not thing and not c.by]
        deed.reaches += [unit for unit in harmed if texts.chooses(thing, unit)]
    if thing is None or not deed.uses:
        return
    if texts.counters(thing) and not deed.targets:
        if at == 0 and any(thing in each.targets for each in story.deeds):
            story.things.append(Thing(CardType.SPELL, side=other(thing.side), cost=1, implied=True))
            story.deeds.insert(0, Deed(Act.PLAY, story.things[-1]))
            at, deed.link = 1, Link.RESPONSE
        before = story.deeds[at - 1].thing if at else None
        if before is None or deed.link in (Link.AFTER, Link.LATER):
            raise Unsure("it does not say what is countered")
        deed.targets, deed.link = [before], Link.RESPONSE
    told = [*deed.targets, *deed.reaches]
    slow = deed.link is Link.RESPONSE and not thing.has(Word.REACTION) and not deed.asked
    if slow and thing.place is None and thing.card and texts.has_keyword(thing, Word.HIDDEN):
        thing.place = Place.HIDDEN  # nothing else would let it be played then
    others = [u for u in story.units if u is not thing and not u.bystander and not u.implied]
    others = [unit for unit in others if not story.deed_of(unit, Act.PLAY)]
    watcher = any(
        claim.by in others
        and claim.by
        and texts.triggers(claim.by)
        and not texts.set_off_by(claim.by, itself=True)
        for claim in story.claims
    )
    open_ = deed.asked and any(claim.what is Test.LEGAL for claim in story.claims)
    if not (told or open_ or watcher) and len(others) == 1 and thing.kind is CardType.SPELL:
        deed.reaches.append(others[0])
    later = [d.thing for d in story.deeds[at + 1 :] if d.act is Act.PLAY]
    unreached = (*deed.targets, *later)
    deed.reaches = [each for each in dict.fromkeys(deed.reaches) if each not in unreached]
    if (
        deed.targets
        and len(deed.targets) > texts.most_targets(thing, deed.targets[0]) * (1 + len(deed.using))
        and thing.kind is CardType.SPELL
    ):
        raise Unsure("the card does not choose so many")
