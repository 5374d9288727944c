"""Make a card act, or trigger, if a question takes it to."""

from answers.replays import texts
from answers.replays.meaning.combats import (
    bring_to_score,
    duel,
    insert_cause,
)
from answers.replays.meaning.telling import Telling, other
from answers.replays.story import (
    ME,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.effects import Fight
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb
from rules_engine.queries.mentions import mentions


def by_a_spell(t: Telling, happening: Happening, text: str) -> Thing:
    spell = t.things.add(Thing(CardType.SPELL, side=happening.side, text=text, implied=True))
    deed = Deed(Act.PLAY, spell, [happening.thing] if happening.thing else [])
    deed.link = Link.RESPONSE if happening in t.responses else Link.UNSAID
    if chooser := t.things.chosen_by.get(happening.thing):  # "if its target is bounced"
        happening.after, deed.link = chooser, Link.RESPONSE
    insert_cause(t.story, happening, deed)
    if happening in t.answering:
        deed.answers = t.answering[happening]
    return spell


def provoke(t: Telling, source: Thing, kind: Verb | None, at: int) -> None:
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
        by_a_spell(t, Happening(Verb.KILL, source, after=after), "kill")
    elif events <= {Verb.CONQUER, Verb.HOLD} and len(events) == 1:
        bring_to_score(t, Happening(events.pop(), source, after=after))
    elif texts.set_off_by(source) == {Verb.END_OF_TURN}:
        story.deeds.insert(at, Deed(Act.END_TURN, None, side=source.side))
    elif events == {Verb.BEGINNING_PHASE}:
        source.side = source.side or ME
        story.deeds.insert(at, Deed(Act.AWAIT_TURN, None, side=source.side))
    else:
        raise Unsure("it does not say what triggers that card")


def set_going(t: Telling, happening: Happening, at: int) -> None:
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
    elif texts.only_activates(agent) and not chosen:
        story.deeds.insert(at, Deed(Act.ACTIVATE, agent, asked=happening in story.claims))
    elif (
        own_events == {Verb.PLAY} != texts.set_off_by(agent)
        and story.deeds
        and Verb.PLAY not in _triggers_for(agent, what)
    ):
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
        provoke(t, agent, happening.kind if what is Test.TRIGGERS else None, at)
    elif (
        texts.set_off_by(agent) == {Verb.PLAY}
        and not (own_events or story.deeds)
        and thing
        and thing is not agent
    ):
        bring_on(t, thing, other(agent.side or ME) if texts.watches_opponents(agent) else ME)
    if thing and (deed := story.deed_of(agent)) and thing not in (*deed.targets, *deed.reaches):
        deed.reaches.append(thing)


def _triggers_for(card: Thing, what: object) -> set[Verb]:
    """The events of those of its triggers that do this."""
    doing = (each for each in texts.triggers(card) if what in mentions(each.effect))
    return {on.verb for each in doing for on in each.events}


def bring_on(t: Telling, unit: Thing, side: int | None) -> None:
    unit.side = side if unit.side is None else unit.side
    if unit.token is not None:
        unit.maker = t.things.add(Thing(CardType.GEAR, side=unit.side, text="token", implied=True))
        t.story.deeds.append(Deed(Act.ACTIVATE, unit.maker))
    else:
        t.story.deeds.append(Deed(Act.PLAY, unit))
