"""Whether a card is played, triggers or takes effect."""

from answers.replays import texts
from answers.replays.playing.choosing import Lacking
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing import absences, amounts
from answers.replays.playing.observing.events import COUNTED, PHRASES, of_event
from answers.replays.playing.observing.view import Seen, View, amounts_to, rules_of
from answers.replays.story import Happening, Test, Thing, Unsure
from grammar.abilities.abilities import Keyword, Triggered
from grammar.abilities.changes import Might
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Pay, Play
from grammar.abilities.facts import CardType
from grammar.abilities.passives import Enters, Modify, Prevent
from grammar.abilities.terms import Verb
from rules_engine.citations import Rule
from rules_engine.queries import conditions
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import Frame

_EFFECTS = {*PHRASES, *COUNTED} - {Verb.CHOOSE, Note.FINALIZE, Note.MISTARGET, Verb.LEAVE}
_EFFECTS |= {Verb.ADD, Verb.BURN, Verb.DAMAGE, Verb.LOOK, Verb.PREDICT, Verb.REVEAL}
_EFFECTS |= {Verb.SPEND_BUFF, Note.DELAY, Note.PREVENT, Note.REPLACE}


def legal(view: View, h: Happening) -> Seen:
    """It has been done. If it then came to nothing, a yes would mislead."""
    asked = [deed for deed in view.story.deeds if deed in view.allowed]
    for deed in asked if view.story.claims == [h] else ():
        assert deed.thing is not None
        counters = texts.counters(deed.thing) and not deed.thing.has(Pay)
        for target in deed.targets:
            if counters and not view.events(Verb.COUNTER, target):
                return of_event(view, Happening(Verb.COUNTER, target), Verb.COUNTER)
            foiled = (e for e in view.events(None, target) if e.verb in (Note.NEGATE, Note.PREVENT))
            if any(event.detail is not Verb.COMBAT for event in foiled):
                raise Unsure("it can be done, but to no effect")
    says = " ".join(f"{view.allowed[deed]}." for deed in asked)
    timing = (Rule.CLOSED_STATE,) * ("in response" in says)
    aimed = any(deed.targets for deed in asked)
    return Seen(True, says, (*timing, *(Rule.TARGETING,) * aimed))


def _effects(view: View, thing: Thing | None, source: Thing) -> list[Event]:
    return [event for event in view.events(None, thing, source) if event.verb in _EFFECTS]


def affected(view: View, h: Happening) -> Seen:
    thing, source = h.thing, h.by
    assert thing is not None and source is not None
    events = _effects(view, thing, source)
    if events:
        _check_that_it_is_all(view, thing, source, events)
    if not events and source.kind is not CardType.SPELL and source.has(Modify):
        return _modified(view, thing, source)
    why = "" if events else _why_unaffected(view, thing, source)
    verb = "affects" if events else "does nothing to"
    says = f"{view.name(source)} {verb} {view.name(thing)}.{why}"
    return Seen(bool(events), says, rules_of(events))


def _check_that_it_is_all(view: View, thing: Thing, source: Thing, events: list[Event]) -> None:
    """To do a part of what it says, or something else, may not be to work."""
    texts_of = [
        a for a in (source.card.abilities if source.card else ()) if not isinstance(a, Keyword)
    ]
    fought = all(event.cause is Verb.COMBAT for event in events)
    cut_short = source.has(Play) and view.obj(thing).gone
    idle = all(event.verb is Note.GIVE for event in events) and source.has(Might)
    idle = idle and view.obj(thing).on_board and not amounts.gain_from(view, thing, source)
    several = source.kind is CardType.GEAR and bool(texts_of[1:]) and source.has(Modify)
    if fought or cut_short or idle or several:
        raise Unsure("it is not clear what would count as working")


def _modified(view: View, thing: Thing, source: Thing) -> Seen:
    if not (gain := amounts.gain_from(view, thing, source)):
        raise Unsure("its text is no event")
    return amounts.gains(view, Happening(Test.GAINS, thing, by=source, amount=gain))


def _why_unaffected(view: View, thing: Thing, source: Thing) -> str:
    if refused := absences.cannot_choose(view, source, thing):
        return refused
    if source.kind is not CardType.SPELL:
        if not texts.set_off_by(source) and not texts.replaces_death(source):
            raise Unsure("its text is no event")
        if texts.replaces_death(source) and not view.events(Verb.LEAVE, thing):
            raise Unsure("there is no death to replace")
        absences.check_silence(view, source, None)
        if not view.fired(source, None):
            return ""
    lasts = source.kind is CardType.SPELL and not texts.chooses(source, thing)
    if lasts and source.has(Triggered, Enters, Prevent) and not view.story.has_a_scene:
        raise Unsure("it works on what happens later")
    chooses = texts.chooses(source, thing) and not sweeps(source)
    if chooses and not view.hindrances(thing, source):
        raise Unsure("nothing shows why it is not reached")
    return ""


def triggers(view: View, h: Happening) -> Seen:
    source = h.by
    assert source is not None
    fired, name = view.fired(source, h.kind), view.name(source)
    if len(texts.triggers(source)) > 1 and h.kind is None and view.story.deed_of(source):
        raise Unsure("it has several triggers")
    if not fired:
        absences.check_silence(view, source, h.kind)
    elif not _effects(view, None, source):
        raise Lacking
    if not source.maker and len(fired) == len(view.events(Note.TRIGGER, source)):
        view.expect(f"{name} triggered {len(fired)} times")
    times = {0: "does not trigger", 1: "triggers once", 2: "triggers twice"}
    says = f"{name} {times.get(len(fired), f'triggers {len(fired)} times')}."
    return Seen(amounts_to(len(fired), h.amount), says, rules_of(fired))


def works(view: View, h: Happening) -> Seen:
    source = h.by
    assert source is not None
    name = view.name(source)
    if not h.exact:  # it asks whether the spell resolves, which one that mistargets does
        if view.events(Note.MISTARGET, None, source):
            raise Unsure('a spell that mistargets still "resolves"')
        resolved = bool(view.events(Note.RESOLVE, source))
        return Seen(resolved, f"{name} {'resolves' if resolved else 'does not resolve'}.")
    effects = _effects(view, None, source)
    hindered = any(event not in effects for event in view.hindrances())
    passive = source.kind is not CardType.SPELL and not texts.replaces_death(source)
    if (effects and hindered) or (passive and not view.story.deed_of(source)):
        raise Unsure("it is not clear what would count as working")
    if not effects and not hindered:
        raise Unsure("nothing stands in its way, and yet it does nothing")
    return Seen(bool(effects), f"{name} {'takes effect' if effects else 'does nothing'}.")


def legion(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    plays = view.events(Note.FINALIZE, h.thing)
    if view.story.deeds[-1].thing is not h.thing or len(view.story.deeds) < 2 or not plays:
        raise Unsure("it does not say what comes before")
    obj = view.game[plays[0].what[0]]
    so = conditions.holds(view.game, Frame(obj.controller, obj.id), Fact.LEGION)
    says = f"Legion is {'on' if so else 'off'} for {view.name(h.thing)}."
    return Seen(so, says, (Rule.LEGION,))
