"""Targets, modes and destinations: the choices that an item's instructions need up front."""

from collections.abc import Callable
from dataclasses import replace

from grammar.abilities import effects as e
from grammar.abilities.facts import CardType
from grammar.abilities.filters import AllOf, At, Filter, Not
from grammar.abilities.passives import Forbid
from grammar.abilities.references import Every, Ref, Slot, Those
from grammar.abilities.terms import State, Verb, Word, Zone
from grammar.abilities.timing import known_up_front
from rules_engine.actions import movement
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.effects import choosing, dealing
from rules_engine.errors import Reason, Unsupported
from rules_engine.playing import plans
from rules_engine.queries import conditions, filters, layers, passives, references
from rules_engine.queries.mentions import mentions, nodes_in, once_per_node, slots_in
from rules_engine.state.decisions import Plan
from rules_engine.state.events import Event
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, ItemKind, Obj

_CHAIN, _DEFLECT = Zone.CHAIN, Word.DEFLECT
_NO_TARGET = Reason(
    Rule.TARGETS_REQUIRED, "there is no valid target", (Rule.ABILITY_NEEDS_TARGETS,)
)
_NO_DESTINATION = Reason(Rule.MOVE_DESTINATION, "there is nowhere to move it")
_known_up_front = once_per_node(known_up_front)


def choose(
    game: Game,
    frame: Frame,
    effect: e.Effect | None,
    modes: set[int],
    chosen: Callable[[Frame, e.Choose], Plan[None]],
    *,
    settled: bool,
) -> Plan[None]:
    """Fill the frame's slots and modes. `modes` has those taken by earlier executions.

    If its cost is `settled`, the rest of the play does not depend on them, Deflect aside.
    """
    if effect is None or mentions(effect).isdisjoint((e.Choose, e.Modes)):
        return
    pending: list[e.Effect | None] = [effect]
    while pending:
        match step := pending.pop():
            case e.Sequence():
                pending += reversed(step.steps)
            case e.Choose() if step.timing is not e.Timing.RESOLUTION:
                free = settled and step.slot not in _consulted(effect)
                frame.slots[step.slot] = yield from _choose(game, frame, step, effect, free=free)
                yield from chosen(frame, step)
            case e.Record() | e.May():
                pending.append(step.effect)
            case e.Pay():
                pending.append(step.then)
            case e.If() if _known_up_front(step) and _is_known(frame, step.condition):
                holds = conditions.holds(game, frame, step.condition)
                pending.append(step.then if holds else step.otherwise)
            case e.If():
                pending += (step.otherwise, step.then)
            case e.Bind() if slots_in(step.things) <= frame.slots.keys():
                frame.slots[step.slot] = tuple(references.find(game, frame, step.things))
            case e.Modes() if step.timing is not e.Timing.RESOLUTION:
                picked = yield from choosing.modes_up_front(game, frame, step, modes)
                pending += (step.options[mode] for mode in reversed(picked))
            case e.Modes():
                pending += reversed(step.options)
            case e.ForEach() | e.Times() if _has_own_targets(step.effect):
                raise Unsupported("a target inside a repeated instruction is not played")
            case _:
                pass


def candidates(game: Game, frame: Frame, choice: e.Choose) -> list[int]:
    objects = references.present(game, frame, _with_known_slots(frame, choice.among))
    if choice.moving is None and frame.hidden_at is None and not _might_forbid(game, frame):
        # Then all that the rules can hold against a choice is about the chain.
        own = None if frame.item is None else game[frame.item].card_id
        return [
            obj.id
            for obj in objects
            if (obj.card_id != own and obj.zone is not _CHAIN)
            or not _beyond_text(game, frame, choice, obj)
        ]
    return [obj.id for obj in objects if not _beyond_text(game, frame, choice, obj)]


def refusals(game: Game, frame: Frame, choice: e.Choose, id: int) -> list[Reason]:
    reasons = _beyond_text(game, frame, choice, game[id])
    if id not in references.find(game, frame, _with_known_slots(frame, choice.among)):
        rule = Rule.TARGET_RESTRICTIONS if choice.timing is e.Timing.TARGET else Rule.CHECK_CHOICES
        reasons.append(
            Reason(rule, f"{filters.name_of(game, game[id])} is not what the text asks for")
        )
    return reasons


def _might_forbid(game: Game, frame: Frame) -> bool:
    lives = passives.active(game, Forbid, None if frame.item is None else game[frame.item])
    return bool(lives) and any(live.ability.events.verb is Verb.CHOOSE for live in lives)


@once_per_node
def _has_own_targets(effect: e.Effect) -> bool:
    separate = [
        part for part in nodes_in(effect) if isinstance(part, e.Reflexive | e.Lasting | e.Give)
    ]
    elsewhere = {id(inner) for part in separate for inner in nodes_in(part)}
    return any(
        isinstance(part, e.Choose) and part.timing is not e.Timing.RESOLUTION
        for part in nodes_in(effect)
        if id(part) not in elsewhere
    )


@once_per_node
def _consulted(effect: e.Effect) -> frozenset[str]:
    """The slots on which the effect's other choices may depend."""
    readers: list[object] = []
    for part in nodes_in(effect):
        if isinstance(part, e.Choose | e.Bind) or (isinstance(part, e.Deal) and part.split):
            readers.append(part)
        elif isinstance(part, e.If) and _known_up_front(part):
            readers.append(part.condition)
    return frozenset[str]().union(*map(slots_in, readers))


def _choose(
    game: Game, frame: Frame, choice: e.Choose, whole: e.Effect, *, free: bool
) -> Plan[tuple[int, ...]]:
    moving = choice.moving
    if moving is not None and _is_known(frame, moving) and not references.find(game, frame, moving):
        return ()
    pool = candidates(game, frame, choice)
    least, most = choosing.limits(game, frame, choice)
    for part in nodes_in(whole) if choice.most != 1 and e.Deal in mentions(whole) else ():
        if isinstance(part, e.Deal) and part.split and part.to == Slot(choice.slot):
            most = dealing.total_to_split(game, frame, part, [game[id] for id in pool])
    is_target = choice.timing is e.Timing.TARGET
    picking = choosing.pick(
        *(game, frame, choice, pool, least, most),
        rule=Rule.TARGETING if is_target else Rule.MOVE_DESTINATION,
        why_not=lambda id: refusals(game, frame, choice, id),
        lacking=_NO_TARGET if is_target else _NO_DESTINATION,
    )
    harmless = free and len(pool) > 1 and not choice.group and choice.total_might is None
    if harmless and not any(
        _DEFLECT in layers.traits(game, o).keywords for o in game.look_up(pool)
    ):
        return (yield from plans.harmlessly(picking))
    return (yield from picking)


def _is_known(frame: Frame, value: object) -> bool:
    return slots_in(value) <= frame.slots.keys()


def _with_known_slots(frame: Frame, ref: Ref) -> Ref:
    """Leave out filters about a cost that is yet to be chosen; the legality check has them."""
    if not _is_known(frame, ref) and isinstance(ref, Every | Those):
        return replace(ref, filters=tuple(test for test in ref.filters if _is_known(frame, test)))
    return ref


def _beyond_text(game: Game, frame: Frame, choice: e.Choose, obj: Obj) -> list[Reason]:
    """What the rules and other cards hold against a choice."""
    if choice.moving is not None:
        return _bad_destination(game, frame, choice.moving, obj)
    if choice.timing is not e.Timing.TARGET:
        return []
    reasons = []
    if frame.item is not None and obj.card_id == game[frame.item].card_id:
        reasons.append(Reason(Rule.CANNOT_TARGET_ITSELF, "it cannot choose itself"))
    elif obj.zone is Zone.CHAIN and obj.play.pending:
        reasons.append(Reason(Rule.TARGET_ZONES, "a pending item cannot be chosen"))
    event = Event(Verb.CHOOSE, Rule.TARGETING, (obj.id,), frame.you, obj.location, by=frame.by)
    if (source := passives.forbidder(game, event)) is not None:
        text = f"{filters.name_of(game, game[source])} says that it cannot be chosen"
        reasons.append(Reason(Rule.UNTARGETABLE, text, (Rule.TARGET_RESTRICTIONS,)))
    if frame.hidden_at is not None and _outside_hidden_battlefield(game, frame, choice, obj):
        text = "a card played from hidden chooses at its own battlefield"
        reasons.append(Reason(Rule.HIDDEN_TARGETS, text))
    return reasons


def _outside_hidden_battlefield(game: Game, frame: Frame, choice: e.Choose, obj: Obj) -> bool:
    tests = choice.among.filters if isinstance(choice.among, Every | Those) else ()
    if obj.location is None or any(map(_says_elsewhere, tests)):
        return False
    is_play_effect = frame.item is not None and game[frame.item].play.kind is ItemKind.TRIGGERED
    source = game[frame.me]
    if is_play_effect and source.gone and source.zone is Zone.BOARD:
        return (
            Switch.HIDDEN_PLAY_EFFECT_NEEDS_SOURCE in game.switches
            or obj.location != frame.hidden_at
        )
    return obj.location != frame.hidden_at


def _says_elsewhere(test: Filter) -> bool:
    match test:
        case Not(At()) | At(Not()) | At(State.BASE):
            return True
        case At(AllOf(parts)):
            return any(_says_elsewhere(At(part)) for part in parts)
        case AllOf(parts):
            return any(map(_says_elsewhere, parts))
        case _:
            return False


def _bad_destination(game: Game, frame: Frame, moving: Ref, place: Obj) -> list[Reason]:
    movers = references.present(game, frame, moving)
    if movers and all(mover.location == place.id for mover in movers):
        return [Reason(Rule.MOVE_DESTINATION, "it is there already")]
    units = [mover for mover in movers if filters.is_a(game, mover, CardType.UNIT)]
    return [reason for unit in units for reason in movement.barred_from(game, unit.player, place)]
