"""The actions open to the player with priority, and why any other is not."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, assert_never

from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.playing import actions, candidates, hiding, standard_move, timing
from rules_engine.playing.plans import Search
from rules_engine.state.decisions import (
    Action,
    Activate,
    EndTurn,
    Hide,
    Invite,
    Pass,
    Plan,
    PlayCard,
    Refusal,
    StandardMove,
)
from rules_engine.state.game import Game


def legal_actions(
    game: Game, key: Callable[[Action], float] | None = None
) -> Iterator[tuple[Action, Search[Any]]]:
    """Each is tested as it is reached, in the order of `key` if there is one.

    Runes' own abilities may be used too, but are not listed: payment uses them by itself.
    """
    player = game.priority
    if player is not None:
        conceivable = candidates.conceivable(game, player)
        for action in conceivable if key is None else sorted(conceivable, key=key):
            ways = search(game, player, action)
            if ways.possible():
                yield action, ways


def search(game: Game, player: int, action: Action) -> Search[Any]:
    return Search(partial(_plan, game, player, action))


def _plan(game: Game, player: int, action: Action) -> Plan[Any]:
    match action:
        case Pass() | EndTurn() | Invite():
            return _plan_giving_way(game, player, action)
        case PlayCard():
            return actions.plan_card(game, player, game[action.card])
        case Activate():
            return actions.plan_ability(game, player, game[action.source], action.ability)
        case Hide():
            return hiding.plan(game, player, game[action.card], game[action.battlefield])
        case StandardMove():
            return standard_move.plan(game, player, game[action.to])
        case _:
            assert_never(action)


def _plan_giving_way(game: Game, player: int, action: Pass | EndTurn | Invite) -> Plan[None]:
    reasons = timing.without_priority(game, player)
    free = not game.chain and not game.showdown and player == game.turn.player
    if free and isinstance(action, Pass):
        reasons.append(Reason(Rule.END_TURN, "there is no chain or showdown: end the turn instead"))
    if not free and isinstance(action, EndTurn):
        text = "a turn is ended by its player, with no chain and no showdown"
        reasons.append(Reason(Rule.END_TURN, text))
    if isinstance(action, Invite) and not (free and action.teammate in game.team(player)[1:]):
        reasons.append(Reason(Rule.INVITE, "only the turn player can invite a teammate to act"))
    if reasons:
        yield Refusal(reasons)
