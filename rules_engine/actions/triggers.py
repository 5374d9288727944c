"""Triggered abilities: from an event to pending items on the chain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grammar.abilities.abilities import Triggered
from grammar.abilities.effects import Lasting
from grammar.abilities.filters import IS_ME, AllOf, AnyOf
from grammar.abilities.passives import ExtraTrigger, NoTrigger, SharedTriggers
from grammar.abilities.patterns import On
from grammar.abilities.references import Role
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.citations import Rule
from rules_engine.errors import Unsupported
from rules_engine.queries import (
    conditions,
    filters,
    layers,
    passives,
    patterns,
    references,
    staleness,
)
from rules_engine.queries.mentions import mentions, once_per_node
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game, blank_card
from rules_engine.state.objects import Frame, Item, ItemKind, Live, Obj

_MIGHT_REACHES = (Triggered, Verb.MIGHT_REACHES)
_RULES = {
    Word.DEATHKNELL: Rule.DEATHKNELL,
    Word.TEMPORARY: Rule.TEMPORARY,
    Word.VISION: Rule.VISION,
    Word.QUICK_DRAW: Rule.QUICK_DRAW,
    Word.WEAPONMASTER: Rule.WEAPONMASTER,
    Word.HUNT: Rule.HUNT,
    Word.DISARM: Rule.DISARM,
    Word.DEPLOY: Rule.DEPLOY,
    Verb.CHOOSE: Rule.CHOSEN_TRIGGER,
    Verb.CONQUER: Rule.CONQUER_TRIGGER,
    Verb.HOLD: Rule.HOLD_TRIGGER,
    Verb.ATTACK: Rule.ATTACK_TRIGGER,
    Verb.DEFEND: Rule.DEFEND_TRIGGER,
    Verb.PLAY: Rule.PLAYED_TRIGGER,
}


def announce(game: Game, *events: Event) -> None:
    """Log simultaneous events that have just happened, and add what they trigger."""
    for event in events:
        game.record(event)
    fire(game, *events)


def fire(game: Game, *events: Event) -> None:
    """Take account of these logged events, and add what they trigger."""
    for event in events:
        staleness.take_account_of(game, event)
    add_triggered_by(game, events)


def add_triggered_by(game: Game, events: Sequence[Event]) -> None:
    """What these events trigger, and what any change of Might does. Traits must be up to date."""
    live = (game.view or layers.view(game)).live
    if _MIGHT_REACHES in live:
        events = [*events, *_might_rises(game)]
    elif game.mights:
        game.mights = {}
    if events and (watchers := _watchers(game, live, events)):
        batch = game.tick()
        for watcher in watchers:
            _check(game, watcher, events, batch)


def before_leaving(game: Game, events: list[Event]) -> None:
    """An object's triggers on its own change of zone, checked while it is still there."""
    batch = game.tick()
    for id in dict.fromkeys([event.what[0] for event in events]):
        obj = game[id]
        for ability, gear in layers.traits(game, obj).texts:
            if isinstance(ability, Triggered) and (
                obj.on_board or Verb.DISCARD in mentions(ability)
            ):
                frame = Frame(obj.controller, id, gear)
                about_it = [e for e in events if e.what == (id,) and _works_in(obj, e)]
                _check(game, Live(ability, frame), about_it, batch, _own_patterns(ability))


def retrigger(game: Game, verb: Verb, objects: list[Obj]) -> None:
    """Activate effects as though the named part of their condition had been met."""
    batch = game.tick()
    for obj in objects:
        event = Event(verb, Rule.ACTIVATE_EFFECTS, (obj.id,), obj.controller, obj.location)
        event.detail = obj.controller
        for ability, gear in layers.traits(game, obj).texts:
            if isinstance(ability, Triggered) and ability.zone is None:
                live = Live(ability, Frame(obj.controller, obj.id, gear))
                _check(game, live, [event], batch, real=False)


def add_item(
    game: Game, ability: Triggered, frame: Frame, rule: Rule, batch: int | None = None
) -> None:
    controller = game.turn.player if frame.you is None else frame.you
    name = filters.name_of(game, game[frame.source])
    obj = game.create(blank_card(name), Zone.CHAIN, controller)
    frame = frame.fork(item=obj.id, lineage=frame.lineage or obj.id, past=False)
    obj.item = Item(ItemKind.TRIGGERED, frame, ability, ability.effect, batch=batch)
    obj.item.player = controller
    if game.opened_by is None:
        game.opened_by = obj.id
    game.note(Note.TRIGGER, rule, what=(obj.id,), who=controller, by=(frame.source,))


@once_per_node
def _own_patterns(ability: Triggered) -> tuple[On, ...]:
    return tuple(filter(_names_me, ability.events))


def _names_me(on: On) -> bool:
    """Not just something that it also is: "I" and "I, in combat", but not "a friendly unit"."""
    tests = [on.what]
    while tests:
        test = tests.pop()
        if test == IS_ME:
            return True
        tests += test.filters if isinstance(test, AllOf | AnyOf) else ()
    return False


def _works_in(obj: Obj, event: Event) -> bool:
    """Off the board, only text about that very action works: "when you discard me"."""
    return obj.on_board or event.verb is Verb.DISCARD


def _watchers(
    game: Game, live: dict[Any, list[Live[Triggered]]], events: Sequence[Event]
) -> list[Live[Triggered]]:
    """The triggered abilities that might fit these events, in a fixed order."""
    verbs = {events[0].verb} if len(events) == 1 else {event.verb for event in events}
    lists, found = [], []
    for verb in verbs:
        if listed := live.get((Triggered, verb)):
            lists.append(listed)
    if SharedTriggers in live:
        found = [each for each in live.get(Triggered, ()) if each.ability.zone is None]
    elif lists:
        found = [
            each
            for each in (lists[0] if len(lists) == 1 else live[Triggered])
            if each.ability.zone is None
            and patterns.might_fit(each.frame, each.ability.events, events)
        ]
    for id in game.restless:
        obj = game.objects[id]
        if not verbs.isdisjoint(mentions(obj.card)) and obj.zone is Zone.TRASH:
            found += [
                Live(ability, Frame(obj.owner, obj.id))
                for ability, _ in layers.traits(game, obj).texts
                if isinstance(ability, Triggered) and ability.zone is Zone.TRASH
            ]
    return found


def _might_rises(game: Game) -> list[Event]:
    before, game.mights = game.mights, {u.id: layers.might(game, u) for u in filters.units(game)}
    events = [
        Event(Verb.MIGHT_REACHES, Rule.BECOMES_MIGHTY, (id,), amount=might, detail=before[id])
        for id, might in game.mights.items()
        if might > before.get(id, might)
    ]
    for event in events:
        game.record(event)
    return events


def _shared(game: Game, live: Live[Triggered]) -> list[On]:
    """The further patterns of an ability whose hold effects are conquer effects, and so on."""
    return [
        replace(on, verb=verb)
        for sharing, frame, _ in passives.active(game, SharedTriggers)
        if filters.passes(game, frame, game[live.frame.me], sharing.of)
        for on in live.ability.events
        for verb in sharing.verbs
        if on.verb in sharing.verbs and verb is not on.verb
    ]


def _check(
    game: Game,
    live: Live[Triggered],
    events: Sequence[Event],
    batch: int,
    only: tuple[On, ...] | None = None,
    *,
    real: bool = True,
) -> None:
    ability, base, ongoing = live
    watched = (*ability.events, *_shared(game, live)) if only is None else only
    for event in _occurrences(game, live, watched, events):
        left = (id for id in event.what if event.to_zone is not None or game[id].gone)
        frame = base.but(event=event, remembers=base.remembers.union(left))
        if not conditions.holds(game, frame, ability.condition) or _suppressed(game, live):
            continue
        if ability.per_turn and game.turn.uses[frame.key(ability)] >= ability.per_turn:
            return
        if ability.controller is not None:
            frame.you = references.one(game, frame, ability.controller)
        if event.verb is Verb.PLAY and event.what == (frame.me,) and event.origin is not None:
            frame.hidden_at = event.where
        rule = Rule.DELAYED_TRIGGER if ongoing else _rule(ability, event, frame)
        add_item(game, ability, frame, rule, batch)
        for _ in _extra_times(game, frame, ability, event if real else None):
            add_item(game, ability, frame, Rule.CARD_TEXT_WINS, batch)
        if ongoing and isinstance(ongoing.effect, Lasting) and ongoing.effect.once:
            game.ongoing.remove(ongoing)
            game.touch()
            return


def _occurrences(
    game: Game, live: Live[Triggered], watched: tuple[On, ...], events: Sequence[Event]
) -> Iterator[Event]:
    """One event for each time that the ability triggers, narrowed to the object concerned."""
    frame = live.frame
    seen: set[tuple[int, tuple[int, ...]]] = set()
    for on in watched:
        fitting = [event for event in events if patterns.fits(game, frame, on, event)]
        if on.nth is not None:
            if len(fitting) > 1 and Role.EVENT_OBJECT in mentions(live.ability.effect):
                raise Unsupported("choosing which simultaneous event is the first is not played")
            fitting = [event for event in fitting if _ordinal(game, frame, on, event) == on.nth]
        if on.one_or_more and fitting:
            fitting = _as_one(game, live, on, fitting)
        for event in fitting:
            objects = patterns.matching_objects(game, frame, on, event)
            each = on.what is not None and not on.one_or_more and on.nth is None
            for what in [(id,) for id in objects] if each else [objects]:
                if (id(event), what) not in seen:
                    seen.add((id(event), what))
                    yield event if what == event.what else replace(event, what=what)


def _as_one(game: Game, live: Live[Triggered], on: On, events: list[Event]) -> list[Event]:
    """Simultaneous events as a single one about all their objects, if those are enough."""
    if on.at_least == 1 and Role.EVENT_OBJECT not in mentions(live.ability):
        return events[:1]
    each = (patterns.matching_objects(game, live.frame, on, event) for event in events)
    everything = tuple(dict.fromkeys(id for objects in each for id in objects))
    return [replace(events[0], what=everything)] if len(everything) >= on.at_least else []


def _ordinal(game: Game, frame: Frame, on: On, event: Event) -> int:
    earlier = list(patterns.so_far(game, frame, on, finalized=False))
    if on.who is not None:
        earlier = [other for other in earlier if other.who == event.who]
    return earlier.index(event) + 1 if event in earlier else len(earlier) + 1


def _suppressed(game: Game, live: Live[Triggered]) -> bool:
    return any(
        stop.word is live.ability.word and filters.passes(game, frame, game[live.frame.me], stop.of)
        for stop, frame, _ in passives.active(game, NoTrigger)
    )


def _extra_times(game: Game, frame: Frame, ability: Triggered, event: Event | None) -> list[int]:
    """The sources that make this ability trigger once more."""
    return [
        theirs.source
        for extra, theirs, _ in passives.active(game, ExtraTrigger)
        if (
            theirs.you == frame.you
            if extra.of is None
            else filters.passes(game, theirs, game[frame.me], extra.of)
        )
        and (
            extra.kind is ability.word
            if isinstance(extra.kind, Word)
            else event is not None and patterns.fits(game, theirs, extra.kind, event)
        )
    ]


def _rule(ability: Triggered, event: Event, frame: Frame) -> Rule:
    if event.rule is Rule.ACTIVATE_EFFECTS:
        return Rule.ACTIVATE_EFFECTS
    if event.verb is Verb.PLAY and event.what == (frame.me,) and ability.word is None:
        return Rule.PLAY_EFFECT
    return _RULES.get(ability.word or event.verb, Rule.TRIGGERED)
