"""The game between one moment of priority and the next."""

from typing import Any, assert_never

from rules_engine.citations import Rule
from rules_engine.flow import chain, cleanup, combat, showdown, turn
from rules_engine.playing import actions, finalizing, hiding, standard_move
from rules_engine.playing.plans import Search
from rules_engine.state.decisions import (
    Action,
    Activate,
    EndTurn,
    Hide,
    Invite,
    Pass,
    PlayCard,
    Procedure,
    StandardMove,
)
from rules_engine.state.events import Note
from rules_engine.state.game import Game, Step


def take(game: Game, action: Action, search: Search[Any]) -> Procedure[None]:
    """Carry out a legal action of the player with priority, and run on."""
    player = game.priority
    assert player is not None
    planned = yield from search.guided()
    game.priority = keeps = None
    match action:
        case Pass() if game.chain:
            game.note(Note.PASS_PRIORITY, Rule.PASS_PRIORITY, who=player)
            game.passes += 1
            if game.passes < len(game.seats):
                _grant(game, game.after(player), Rule.PRIORITY_TO_NEXT)
                return
            yield from chain.resolve(game, game[game.chain[-1]])
        case Pass():
            if game.showdown is not None:
                yield from showdown.pass_focus(game)
        case PlayCard():
            yield from actions.carry_out(game, planned, game[action.card])
        case Activate():
            yield from actions.carry_out(game, planned)
            keeps = player if finalizing.adds_resources(planned.draft) else None
        case Hide():
            yield from hiding.carry_out(game, game[action.card], game[action.battlefield], planned)
        case StandardMove():
            yield from standard_move.carry_out(game, player, game[action.to], planned)
        case EndTurn():
            yield from turn.next_step(game)
        case Invite():
            _grant(game, action.teammate, Rule.INVITE)
            return
        case _:
            assert_never(action)
    yield from run_on(game, keeps)


def run_on(game: Game, keeps: int | None = None) -> Procedure[None]:
    """Handle outstanding tasks and finalize pending items until a player has priority.

    `keeps` is a player who has only added resources, and so does not lose it.
    """
    game.passes = 0
    while game.priority is None and not game.winners:
        yield from cleanup.clean_up(game)
        if game.winners:
            return
        if game.chain and chain.pending(game):
            yield from chain.finalize_next(game)
            keeps = None
        elif game.chain and keeps is not None:
            _grant(game, keeps, Rule.ADD_RESOLVES_AT_ONCE)
        elif game.chain:
            _grant(game, game[game.chain[-1]].player, Rule.PRIORITY_TO_NEWEST)
        elif game.focus is not None:
            _grant(game, game.focus, Rule.PRIORITY_WITH_FOCUS)
        elif game.showdown is not None:
            yield from combat.next_step(game)
        elif game.turn.step is Step.MAIN and game.turn.player in game.seats:
            _grant(game, game.turn.player, Rule.PRIORITY_IN_MAIN_PHASE)
        else:
            yield from turn.next_step(game)


def _grant(game: Game, player: int, rule: Rule) -> None:
    game.priority = player
    game.note(Note.PRIORITY, rule, who=player)
