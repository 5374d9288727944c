"""When a player may act."""

from grammar.abilities.terms import Word
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.state.game import Game, Step

_REACTION = Word.REACTION
SPEEDS = (None, Word.ACTION, _REACTION)
_CLOSED = Reason(
    Rule.CLOSED_STATE,
    "there is a chain, and it is not a Reaction",
    (Rule.CLOSED_STATE_DEFAULT, Rule.LEGALLY_TIMED, Rule.CHECK_TIMING),
)
_SHOWDOWN = Reason(
    Rule.SHOWDOWN_STATE,
    "there is a showdown, and it is neither an Action nor a Reaction",
    (Rule.SHOWDOWN_STATE_DEFAULT, Rule.CHECK_TIMING),
)
_NOT_THEIR_TURN = Reason(
    Rule.OWN_TURN_ONLY, "it is not that player's turn", (Rule.TURN_PLAYER_ACTS, Rule.CHECK_TIMING)
)


def without_priority(game: Game, player: int) -> list[Reason]:
    if game.winners:
        return [Reason(Rule.GAME_OVER, "the game is over")]
    if game.priority == player:
        return []
    reasons = [Reason(Rule.NEEDS_PRIORITY, "that player does not have priority")]
    if not game.chain and game.focus not in (None, player):
        reasons.append(Reason(Rule.NEEDS_FOCUS, "another player has focus", (Rule.FOCUS_ACTS,)))
    return reasons


def is_their_turn(game: Game, player: int) -> bool:
    """A teammate who has priority in the Main Phase was invited to act."""
    invited = game.priority == player and game.turn.player in game.team(player)
    return player == game.turn.player or invited


def too_slow(game: Game, player: int, speed: Word | None) -> list[Reason]:
    """Why something of this speed cannot be played now, priority aside."""
    reasons = []
    if game.chain and speed is not _REACTION:
        reasons.append(_CLOSED)
    if game.showdown and speed is None:
        reasons.append(_SHOWDOWN)
    neutral_open = not game.chain and not game.showdown
    if (speed is None or neutral_open) and not is_their_turn(game, player):
        reasons.append(_NOT_THEIR_TURN)
    return reasons


def speeds(game: Game, player: int) -> tuple[Word | None, ...]:
    """Those that are not too slow. What is in time at one speed is at any faster."""
    for slowest, speed in enumerate(SPEEDS):
        if not too_slow(game, player, speed):
            return SPEEDS[slowest:]
    return ()


def not_in_main_phase(game: Game, player: int) -> list[Reason]:
    """What stands against a Standard Move at this moment."""
    reasons = []
    if player != game.turn.player or game.turn.step is not Step.MAIN:
        reasons.append(Reason(Rule.MOVE_IN_MAIN_PHASE, "it is not that player's Main Phase"))
    if game.chain:
        reasons.append(Reason(Rule.NO_MOVE_WHILE_CLOSED, "there is a chain"))
    if game.showdown:
        reasons.append(Reason(Rule.NO_MOVE_IN_SHOWDOWN, "there is a showdown"))
    return reasons
