"""The Standard Move."""

from grammar.abilities.costs import Cost
from grammar.abilities.facts import CardType
from grammar.abilities.passives import Forbid, MayMoveTo, MoveToll
from grammar.abilities.terms import Verb, Word
from rules_engine.actions import movement, statuses
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.playing import settling, timing
from rules_engine.queries import filters, layers, passives
from rules_engine.state.decisions import Decision, Kind, Plan, Procedure, Refusal
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Obj
from rules_engine.state.payments import Settlement

PlannedMove = tuple[tuple[int, ...], Settlement | None]
_NO_MOVER = Reason(Rule.STANDARD_MOVE, "no unit can move there")


def plan(game: Game, player: int, to: Obj) -> Plan[PlannedMove]:
    reasons = timing.without_priority(game, player) + timing.not_in_main_phase(game, player)
    if reasons := reasons + movement.barred_from(game, player, to):
        yield Refusal(reasons)
    elsewhere = [
        obj
        for obj in game.look_up(game.board)
        if obj.controller == player and not obj.exhausted and obj.location != to.id
    ]
    tolls = passives.active(game, MoveToll)
    movers = filters.units_among(game, elsewhere)
    able = [unit.id for unit in movers if not _refusals(game, player, unit, to)]
    units: tuple[int, ...] = ()
    while True:
        left = tuple([id for id in able if id not in units])
        unit = yield Decision(
            player,
            Kind.MOVERS,
            (None, *left) if units else left,
            Rule.STANDARD_MOVE,
            picked=units,
            why_not=lambda id: [] if id is None else _refusals(game, player, game[id], to),
            lacking=None if units else _NO_MOVER,
            harmless=not tolls,
        )
        if unit is None:
            return units, (yield from _toll(game, player, units, to)) if tolls else None
        units += (unit,)


def carry_out(game: Game, player: int, to: Obj, planned: PlannedMove) -> Procedure[None]:
    units, toll = [game[id] for id in planned[0]], planned[1]
    if toll is not None:
        yield from settling.carry_out(game, toll[0], toll)
    yield from statuses.by_rule(game, Verb.EXHAUST, units, Rule.MOVE_EXHAUSTS, player)
    moves = [movement.proposal(unit, to.id, player, None) for unit in units if not unit.gone]
    yield from movement.move(game, None, moves)


def _refusals(game: Game, player: int, unit: Obj, to: Obj) -> list[Reason]:
    name = filters.name_of(game, unit)
    is_unit = unit.on_board and filters.is_a(game, unit, CardType.UNIT)
    if not is_unit or unit.controller != player or unit.location is None:
        return [Reason(Rule.STANDARD_MOVE, f"{name} is not that player's unit on the board")]
    reasons = []
    if unit.exhausted:
        reasons.append(Reason(Rule.MOVE_EXHAUSTS, f"{name} is exhausted", (Rule.EXHAUST_AS_COST,)))
    if unit.location == to.id:
        reasons.append(Reason(Rule.MOVE_DESTINATIONS, f"{name} is there already"))
    elif (
        unit.location in game.battlefields
        and to.id in game.battlefields
        and not _roams(game, unit, to)
    ):
        text = f"{name} needs Ganking to move between battlefields"
        reasons.append(Reason(Rule.MOVE_DESTINATIONS, text, (Rule.GANKING_MOVE, Rule.GANKING)))
    forbidding = passives.active(game, Forbid)
    move = movement.proposal(unit, to.id, player, None) if forbidding else None
    if move and (source := passives.forbidder(game, move)) is not None:
        text = f"{filters.name_of(game, game[source])} forbids that move"
        reasons.append(Reason(Rule.CANT_BEATS_CAN, text))
    return reasons


def _roams(game: Game, unit: Obj, to: Obj) -> bool:
    return Word.GANKING in layers.traits(game, unit).keywords or any(
        filters.passes(game, frame, unit, ability.units)
        and filters.passes(game, frame, to, ability.place)
        for ability, frame, _ in passives.active(game, MayMoveTo)
    )


def _toll(game: Game, player: int, units: tuple[int, ...], to: Obj) -> Plan[Settlement | None]:
    tolls = [
        ability.cost
        for ability, frame, _ in passives.active(game, MoveToll)
        if filters.passes(game, frame, game[player], ability.who)
        and filters.passes(game, frame, to, ability.place)
    ] * (len(units) - 1)
    if not tolls:
        return None
    cost = Cost(
        sum(toll.energy for toll in tolls), tuple(pip for toll in tolls for pip in toll.power)
    )
    return (yield from settling.plan(game, Frame(player, units[0]), cost))
