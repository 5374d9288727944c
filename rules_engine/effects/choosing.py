"""Choosing things and modes: as an item is finalized, and as it resolves."""

from __future__ import annotations

from collections.abc import Callable

from grammar.abilities import effects as e
from grammar.abilities.node import walk
from grammar.abilities.references import Slot
from grammar.abilities.terms import Verb, Zone
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.errors import Reason
from rules_engine.playing import targets
from rules_engine.queries import amounts, layers, references
from rules_engine.queries.mentions import mentions
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame

_UP_FRONT = frozenset((e.Timing.TARGET, e.Timing.DESTINATION))
_UNORDERED = (Zone.HAND, Zone.DECK, Zone.TRASH)


def chooser(game: Game, frame: Frame, choice: e.Choose | e.Modes) -> int | None:
    """An uncontrolled battlefield's choices fall to whoever controls its ability."""
    player = references.one(game, frame, choice.who)
    if player is None and frame.you is None and frame.item is not None:
        return game[frame.item].controller
    return player


def at_resolution(game: Game, frame: Frame, choice: e.Choose) -> Procedure[tuple[int, ...]]:
    if choice.timing is e.Timing.RESOLUTION:
        pool = targets.candidates(game, frame, choice)
        least, most = limits(game, frame, choice)
        chosen = yield from pick(game, frame, choice, pool, least, most, Rule.CHOICE_ON_RESOLUTION)
    else:
        chosen = yield from _still_legal(game, frame, choice)
    frame.slots[choice.slot] = chosen
    return chosen


def limits(game: Game, frame: Frame, choice: e.Choose) -> tuple[int, int | None]:
    least = amounts.value(game, frame, choice.least) or 0
    return least, None if choice.most is None else amounts.value(game, frame, choice.most) or 0


def pick(
    game: Game,
    frame: Frame,
    choice: e.Choose,
    pool: list[int],
    least: int,
    most: int | None,
    rule: Rule,
    why_not: Callable[[int], list[Reason]] | None = None,
    lacking: Reason | None = None,
) -> Procedure[tuple[int, ...]]:
    """One thing at a time. With no `lacking`, the player chooses as many as can be chosen."""
    player = chooser(game, frame, choice)
    picked: tuple[int, ...] = ()

    def refusals(id: int | None) -> list[Reason]:
        if id is None:
            return [Reason(rule, f"at least {least} must be chosen")]
        if id in pool:
            return [Reason(Rule.TARGET_GROUP, "it does not go with those already chosen")]
        return why_not(id) if why_not else []

    while player is not None and (most is None or len(picked) < most):
        unused = [
            id for id in pool if picked.count(id) < (game[id].buffs if choice.per_buff else 1)
        ]
        if choice.group or choice.total_might is not None:
            unused = [id for id in unused if group_is_legal(game, frame, choice, (*picked, id))]
        open_ones = tuple(unused)
        may_stop = len(picked) >= least
        # A target that only the group rules out is still asked about, so that it can be refused.
        left_out = lacking is not None and not set(pool).issubset(picked)
        if not open_ones and (may_stop or lacking is None) and not left_out:
            break
        forced = not may_stop and (len(open_ones) <= least - len(picked) or _alike(game, open_ones))
        answer = yield Decision(
            player,
            Kind.THING,
            (None, *open_ones) if may_stop else open_ones,
            rule,
            source=frame.item or frame.me,
            picked=picked,
            indifferent=forced,
            detail=choice,
            why_not=refusals,
            lacking=lacking,
        )
        if answer is None:
            break
        picked += (answer,)
    return picked


def group_is_legal(game: Game, frame: Frame, choice: e.Choose, ids: tuple[int, ...]) -> bool:
    objects = [game[id] for id in ids]
    if choice.total_might is not None:
        limit = amounts.value(game, frame, choice.total_might)
        if limit is None or sum(layers.might(game, obj) for obj in objects) > limit:
            return False
    for group in choice.group:
        if group is e.Group.DIFFERENT_NAMES:
            kinds = len({layers.copied_card(game, obj).name for obj in objects})
        elif group is e.Group.SAME_CONTROLLER:
            kinds = len({obj.controller for obj in objects})
        else:
            kinds = len({obj.location for obj in objects})
        same = group in (e.Group.SAME_CONTROLLER, e.Group.SAME_LOCATION)
        if kinds > 1 if same else kinds < len(objects):
            return False
    return True


def _fresh_modes(game: Game, frame: Frame, modes: e.Modes, earlier: set[int]) -> tuple[int, ...]:
    taken = set(earlier) if modes.fresh else set()
    if modes.fresh is e.Fresh.THIS_TURN:
        taken |= {mode for key, mode in game.turn.modes_used if key == frame.key(modes)}
    return tuple(mode for mode in range(len(modes.options)) if mode not in taken)


def modes_up_front(
    game: Game, frame: Frame, modes: e.Modes, earlier: set[int]
) -> Procedure[tuple[int, ...]]:
    """In their printed order. `earlier` has those taken by this item's earlier executions."""
    picked: list[int] = []
    for _ in range(modes.count):
        fresh = _fresh_modes(game, frame, modes, earlier)
        mode = yield Decision(
            game[frame.item or frame.me].player,
            Kind.MODE,
            tuple(mode for mode in fresh if mode not in picked),
            Rule.MODES,
            source=frame.item,
            labels=modes.labels,
            lacking=Reason(Rule.MODES, "every mode has been chosen already"),
        )
        picked.append(mode)
    earlier.update(picked)
    frame.modes[id(modes)] = tuple(sorted(picked))
    return frame.modes[id(modes)]


def mode_now(game: Game, frame: Frame, modes: e.Modes) -> Procedure[tuple[int, ...]]:
    player, options = chooser(game, frame, modes), _fresh_modes(game, frame, modes, set())
    if player is None or not options:
        return ()
    source = frame.item or frame.me
    rule = Rule.CHOICE_ON_RESOLUTION
    mode: int = yield Decision(player, Kind.MODE, options, rule, source, labels=modes.labels)
    game.turn.modes_used.add((frame.key(modes), mode))
    return (mode,)


def is_pointless(game: Game, frame: Frame, effect: e.Effect) -> bool:
    """Whether an optional instruction starts with a choice that has nothing to choose."""
    if isinstance(effect, e.NewChoices):
        items = (obj.item for obj in references.present(game, frame, effect.item))
        return not any(item and not _UP_FRONT.isdisjoint(mentions(item.effect)) for item in items)
    first = next((part for part in walk(effect) if isinstance(part, e.Choose | Slot)), None)
    if isinstance(first, Slot):
        return first.name in frame.lost
    if not isinstance(first, e.Choose) or not isinstance(effect, e.Sequence):
        return False
    if first.timing is e.Timing.RESOLUTION:
        return first is effect.steps[0] and not targets.candidates(game, frame, first)
    return first is effect.steps[0] and not frame.slots.get(first.slot)


def _alike(game: Game, ids: tuple[int, ...]) -> bool:
    if game[ids[0]].zone not in (*_UNORDERED, Zone.RUNES):
        return False
    objects = [game[id] for id in ids]
    return len({(o.card.name, o.label, o.zone, o.owner, o.exhausted) for o in objects}) == 1


def _still_legal(game: Game, frame: Frame, choice: e.Choose) -> Procedure[tuple[int, ...]]:
    chosen = frame.slots.get(choice.slot, ())
    if choice.timing is e.Timing.DESTINATION:
        places = references.find(game, frame, choice.among)
        return tuple(id for id in chosen if id in places)
    pool = targets.candidates(game, frame, choice)
    legal = tuple(
        id for id in chosen if id in pool and not _left_its_place(game, frame, choice, id)
    )
    if not group_is_legal(game, frame, choice, legal):
        least = len(legal) if Switch.SUBSET_MUST_BE_FILLED in game.switches else 0
        legal = yield from pick(game, frame, choice, list(legal), least, None, Rule.TARGET_SUBSET)
    if missed := tuple(id for id in chosen if id not in legal):
        game.note(Note.MISTARGET, Rule.ILLEGAL_TARGET, what=missed, by=frame.by)
        if not legal:
            frame.lost |= {choice.slot}
    return legal


def _left_its_place(game: Game, frame: Frame, choice: e.Choose, id: int) -> bool:
    """Each of "one at each location" is a target at the place where it was chosen."""
    if choice.most is not None or e.Group.DIFFERENT_LOCATIONS not in choice.group:
        return False
    chosen = (ev for ev in reversed(game.log) if ev.verb is Verb.CHOOSE and frame.item in ev.by)
    return next(event.where for event in chosen if id in event.what) != game[id].location
