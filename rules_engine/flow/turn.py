"""Setup, and the steps of the turn."""

from typing import assert_never

from grammar.abilities.passives import ChannelLimit
from grammar.abilities.terms import Duration, Verb, Zone
from rules_engine.actions import control, decks, replacements, statuses, triggers, zones
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.flow import cleanup, scoring
from rules_engine.playing import resources
from rules_engine.queries import filters, passives, staleness
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game, Step, Turn
from rules_engine.state.objects import ON_BOARD

OPENING_HAND = 4
MULLIGAN_LIMIT = 2
RUNES_PER_TURN = 2
_BOARD_ZONES = tuple(zone for zone in Zone if zone in ON_BOARD)


def next_step(game: Game) -> Procedure[None]:
    """Leave the step that the turn is in, and perform the next."""
    turn, player = game.turn, game.turn.player
    game.brush(staleness.NEW_PHASE)
    match turn.step:
        case Step.SETUP:
            yield from _deal_opening_hands(game)
            yield from begin_turn(game, player)
        case Step.AWAKEN:
            turn.step = Step.BEGINNING
            control.reach_own_turn(game, Duration.UNTIL_NEXT_BEGINNING)
            _starts(game, Verb.BEGINNING_PHASE, Rule.BEGINNING_STEP)
        case Step.BEGINNING:
            turn.step = Step.SCORING
            yield from scoring.hold(game)
        case Step.SCORING:
            turn.step = Step.CHANNEL
            if _starts(game, Verb.CHANNEL_PHASE, Rule.CHANNEL_PHASE):
                _channel(game)
        case Step.CHANNEL:
            turn.step = Step.DRAW
            yield from _draw(game)
        case Step.DRAW:
            at_main = Switch.POOLS_EMPTY_AT_MAIN_PHASE in game.switches
            turn.step = Step.MAIN
            resources.empty_pools(game, Rule.MAIN_PHASE_POOLS if at_main else Rule.POOLS_EMPTY)
            _starts(game, Verb.MAIN_PHASE, Rule.MAIN_PHASE)
        case Step.MAIN:
            turn.step = Step.ENDING
            control.reach_own_turn(game, Duration.UNTIL_NEXT_ENDING)
            if Switch.STUN_ENDS_IN_CLEANUP not in game.switches:
                _end_stuns(game)
            _starts(game, Verb.END_OF_TURN, Rule.ENDING_STEP)
        case Step.ENDING:
            yield from _expiration_step(game)
        case Step.EXPIRATION:
            if any(event.verb is Note.FINALIZE for event in game.log[turn.expired_at :]):
                yield from _expiration_step(game)
            else:
                yield from begin_turn(game, next_player(game))
        case _:
            assert_never(turn.step)


def next_player(game: Game) -> int:
    while game.extra_turns:
        player = game.extra_turns.pop(0)
        if player in game.seats:
            return player
    game.seat = game.after(game.seat)
    return game.seat


def begin_turn(game: Game, player: int) -> Procedure[None]:
    game.turn = Turn(player, game.turn.number + 1, Step.AWAKEN, first_event=len(game.log))
    game.players[player].turns += 1
    game.brush(staleness.NEW_TURN)
    game.note(Note.TURN, Rule.NEXT_TURN, who=player)
    control.reach_own_turn(game, Duration.UNTIL_NEXT_TURN)
    control.reach_own_turn(game, Duration.THROUGH_NEXT_TURN)
    exhausted = [obj for zone in _BOARD_ZONES for obj in game.within(zone) if obj.exhausted]
    theirs = [obj for obj in exhausted if obj.controller == player]
    yield from statuses.by_rule(game, Verb.READY, theirs, Rule.AWAKEN, player)


def _starts(game: Game, phase: Verb, rule: Rule) -> bool:
    """False if the phase is skipped."""
    event = Event(phase, rule, who=game.turn.player)
    if not replacements.permitted(game, event):
        return False
    triggers.announce(game, event)
    return True


def _is_first_turn_of(game: Game, seat: int) -> bool:
    return game.turn.player == seat and game.players[seat].turns == 1


def _channel(game: Game) -> None:
    extra = _is_first_turn_of(game, game.mode.players - 1)
    limits = [live.ability.runes for live in passives.active(game, ChannelLimit)]
    rule = Rule.EXTRA_RUNE if extra else Rule.CHANNEL_PHASE
    decks.channel(game, None, game.turn.player, min([RUNES_PER_TURN + extra, *limits]), rule)


def _draw(game: Game) -> Procedure[None]:
    skipped = _is_first_turn_of(game, 0) and not game.mode.first_player_draws
    if _starts(game, Verb.DRAW_PHASE, Rule.DRAW_PHASE) and not skipped:
        yield from decks.take(game, None, Verb.DRAW, game.turn.player, 1, Rule.DRAW_PHASE)


def _expiration_step(game: Game) -> Procedure[None]:
    game.turn.step, game.turn.expired_at = Step.EXPIRATION, len(game.log)
    yield from cleanup.clean_up(game, _heal_and_expire)


def _heal_and_expire(game: Game) -> Procedure[None]:
    damaged = [unit for unit in filters.units(game) if unit.damage]
    yield from statuses.by_rule(game, Verb.HEAL, damaged, Rule.END_OF_TURN_HEAL)
    control.expire(game, Duration.THIS_TURN, Rule.THIS_TURN_ENDS)
    if Switch.STUN_ENDS_IN_CLEANUP in game.switches:
        _end_stuns(game)
    resources.empty_pools(game, Rule.POOLS_EMPTY)
    triggers.fire(game)


def _end_stuns(game: Game) -> None:
    stunned = [unit for unit in game.within(Zone.BOARD) if unit.stunned]
    for unit in stunned:
        unit.stunned = False
    if stunned:
        game.touch()
        game.note(Note.EXPIRE, Rule.STUN_ENDS, what=tuple(unit.id for unit in stunned))


def _deal_opening_hands(game: Game) -> Procedure[None]:
    for player in game.in_turn_order():
        yield from decks.take(game, None, Verb.DRAW, player, OPENING_HAND, Rule.OPENING_HAND)
    for player in game.in_turn_order():
        aside: tuple[int, ...] = ()
        while len(aside) < MULLIGAN_LIMIT:
            options = (None, *(id for id in game.pile(Zone.HAND, player) if id not in aside))
            card = yield Decision(player, Kind.MULLIGAN, options, Rule.MULLIGAN, picked=aside)
            if card is None:
                break
            aside += (card,)
        game.note(Note.MULLIGAN, Rule.MULLIGAN, what=aside, who=player, private_to=player)
        yield from decks.take(game, None, Verb.DRAW, player, len(aside), Rule.MULLIGAN)
        recycled = [zones.departure(Verb.RECYCLE, game[id], player, None) for id in aside]
        yield from zones.send(game, None, recycled)
