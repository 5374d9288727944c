"""Replacement effects, and the one path that every game action takes through them."""

from collections.abc import Callable
from dataclasses import dataclass

from grammar.abilities.abilities import Order, Replacement
from grammar.abilities.effects import Lasting
from grammar.abilities.references import Role
from grammar.abilities.terms import Zone
from rules_engine.actions import triggers
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.effects import interpreter
from rules_engine.playing import settling
from rules_engine.queries import layers, passives, patterns, references, staleness
from rules_engine.queries.mentions import mentions
from rules_engine.state.decisions import Decision, Kind, Procedure, confirm
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import ON_BOARD, Frame, Key, Live, Obj


@dataclass(frozen=True, slots=True, eq=False)
class _Candidate:
    live: Live[Replacement]
    event: Event
    frame: Frame
    key: Key


def happen(
    game: Game,
    frame: Frame | None,
    events: list[Event],
    apply: Callable[[Event], None],
) -> Procedure[list[Event]]:
    """Carry out simultaneous events, less any that are forbidden or replaced."""
    if events:
        events = yield from unreplaced(game, frame, events)
    for event in events:
        apply(event)
        game.record(event)
        staleness.take_account_of(game, event)
    # What is done "as" an event happens is part of it, and so is there when triggers are checked.
    yield from afterwards(game, frame, events)
    triggers.add_triggered_by(game, events)
    return events


def unreplaced(game: Game, frame: Frame | None, events: list[Event]) -> Procedure[list[Event]]:
    events = [event for event in events if permitted(game, event, frame)]
    settled: set[tuple[Key, int]] = set()
    finished: set[Key] = set()
    current: Key | None = None
    while fitting := _candidates(game, frame, events, Order.INSTEAD):
        candidates = [
            candidate
            for candidate in fitting
            if candidate.key not in finished and (candidate.key, id(candidate.event)) not in settled
        ]
        if not candidates:
            break
        # Each replacement gets one unbroken run at a set of simultaneous events.
        if current is not None and all(candidate.key != current for candidate in candidates):
            finished.add(current)
        chosen = yield from _next(game, candidates)
        settled.add((chosen.key, id(chosen.event)))
        if (yield from _apply(game, chosen)):
            current = chosen.key
            events = [e for e in events if e is not chosen.event and not _any_gone(game, e)]
    return events


def beforehand(game: Game, frame: Frame, events: list[Event]) -> Procedure[bool]:
    """Run each "do this first" once for the whole action. True if there was one."""
    first = {each.key: each for each in reversed(_candidates(game, frame, events, Order.BEFORE))}
    for candidate in first.values():
        yield from _apply(game, candidate)
    return bool(first)


def afterwards(game: Game, frame: Frame | None, events: list[Event]) -> Procedure[None]:
    for event in events if _candidates(game, frame, events, Order.AFTER) else ():
        for candidate in _candidates(game, frame, [event], Order.AFTER):
            yield from _apply(game, candidate)


def permitted(game: Game, event: Event, frame: Frame | None = None) -> bool:
    source = passives.forbidder(game, event)
    if source is not None:
        game.note(
            Note.NEGATE,
            Rule.CANT_BEATS_CAN,
            what=event.what,
            who=event.who,
            where=event.where,
            by=(source,),
            detail=event.verb,
        )
        if frame is not None and Switch.NEGATED_INSTRUCTION_KEEPS_LINKS not in game.switches:
            for slot, ids in frame.slots.items():
                frame.slots[slot] = tuple(id for id in ids if id not in event.what)
    return source is None


def _any_gone(game: Game, event: Event) -> bool:
    return any(game[id].gone for id in event.what)


def _candidates(
    game: Game, acting: Frame | None, events: list[Event], order: Order
) -> list[_Candidate]:
    if not events:
        return []
    index, awaited = (game.view or layers.view(game)).live, False
    lives: list[Live[Replacement]] = []
    for event in events:
        awaited = awaited or (Replacement, event.verb) in index
        for id in event.what:
            obj = game.objects[id]
            is_listed = obj.zone in ON_BOARD and obj.attached_to is None
            if not is_listed and Replacement in mentions(obj.card):
                lives += _own(game, obj)
    if awaited:
        lives[:0] = [live for live in index[Replacement] if live.ability.zone is None]
    if not lives:
        return []
    earlier = acting.replaced_by if acting else frozenset()
    found = []
    for live in lives:
        ability, key = live.ability, live.frame.key(live.ability)
        if ability.order is not order or key in earlier:
            continue
        if ability.per_turn and game.turn.uses[key] >= ability.per_turn:
            continue
        for event in events:
            if patterns.any_fits(game, live.frame, ability.events, event):
                frame = live.frame.fork(event=event, item=None, replaced_by=earlier | {key})
                if ability.controller is not None:
                    frame.you = references.one(game, frame, ability.controller)
                if ability.price is None or settling.can_settle(game, frame, ability.price):
                    found.append(_Candidate(live, event, frame, key))
    return found


def _own(game: Game, obj: Obj) -> list[Live[Replacement]]:
    """A card's own text works in the deck if it says so, and as the card is attached."""
    if obj.gone:
        return []
    held = (h.ability for h in layers.traits(game, obj).abilities)
    return [
        Live(ability, Frame(obj.controller, obj.id))
        for ability in (obj.card.abilities if obj.attached_to is not None else held)
        if isinstance(ability, Replacement)
        and (ability.zone is obj.zone is not Zone.BOARD or obj.attached_to is not None)
    ]


def _decider(game: Game, event: Event) -> int:
    player = event.who
    if event.what:
        obj = game[event.what[0]]
        by_controller = Switch.AFFECTED_CONTROLLER_ORDERS_REPLACEMENTS in game.switches
        player = obj.controller if by_controller else obj.owner
    return game.turn.player if player is None else player


def _next(game: Game, candidates: list[_Candidate]) -> Procedure[_Candidate]:
    """Which event is dealt with next, and then which replacement applies to it."""
    deciders = [_decider(game, candidate.event) for candidate in candidates]
    player = min(deciders, key=lambda seat: (seat - game.turn.player) % game.mode.players)
    mine = [each for each, who in zip(candidates, deciders, strict=True) if who == player]
    objects = tuple(dict.fromkeys(id for each in mine for id in each.event.what))
    if len(objects) > 1:
        subject = yield Decision(
            player,
            Kind.THING,
            objects,
            Rule.SIMULTANEOUS_REPLACEMENTS,
            source=mine[0].frame.source,
            indifferent=not _order_of_events_matters(mine),
        )
        mine = [each for each in mine if subject in each.event.what]
    by_source = {each.frame.source: each for each in reversed(mine) if each.event is mine[0].event}
    if len(by_source) == 1:
        return mine[0]
    source = yield Decision(
        player,
        Kind.REPLACEMENT_ORDER,
        tuple(reversed(by_source)),
        Rule.ORDER_REPLACEMENTS,
        subject=next(iter(mine[0].event.what), None),
        indifferent=len({each.live.ability for each in by_source.values()}) == 1,
    )
    return by_source[source]


def _order_of_events_matters(candidates: list[_Candidate]) -> bool:
    """It does if one replacement fits several events but may not last for them all."""
    keys = [candidate.key for candidate in candidates]
    several = [candidate for candidate in candidates if keys.count(candidate.key) > 1]
    endangered = {id for candidate in candidates for id in candidate.event.what}
    return any(
        _is_once(each.live)
        or each.live.ability.price is not None
        or each.live.ability.per_turn is not None
        or each.frame.me in endangered
        or not mentions(each.live.ability.effect).isdisjoint((Role.ME, Role.THIS_GEAR))
        for each in several
    )


def _is_once(live: Live[Replacement]) -> bool:
    lasting = live.ongoing.effect if live.ongoing else None
    return isinstance(lasting, Lasting) and lasting.once


def _apply(game: Game, candidate: _Candidate) -> Procedure[bool]:
    (ability, _, ongoing), event, frame = candidate.live, candidate.event, candidate.frame
    player = game.turn.player if frame.you is None else frame.you
    frame.lineage = frame.lineage or -game.tick()
    if ongoing is not None and _is_once(candidate.live):
        game.ongoing.remove(ongoing)
        game.touch()
    subject = next(iter(event.what), None)
    if ability.optional and not (
        yield from confirm(player, Rule.REPLACEMENT, frame.source, subject)
    ):
        return False
    game.turn.uses[candidate.key] += 1
    rule = Rule.REPLACEMENT if ability.order is Order.INSTEAD else Rule.REPLACEMENT_AS
    game.note(
        Note.REPLACE, rule, what=event.what, who=player, by=(frame.source,), detail=event.verb
    )
    if ability.price is not None:
        yield from settling.settle(game, frame, ability.price)
    yield from interpreter.execute(game, frame, ability.effect)
    return True
