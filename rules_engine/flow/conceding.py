"""Conceding, and the removal of a player from a game that goes on."""

from grammar.abilities.terms import Duration, Zone
from rules_engine.actions import control, points, zones
from rules_engine.citations import Rule
from rules_engine.flow import chain, priority, showdown
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Note
from rules_engine.state.game import Game
from rules_engine.tokens import BLANK_BATTLEFIELD

_IN_PLAY = (Zone.CHAIN, Zone.BOARD, Zone.RUNES, Zone.FACEDOWN, Zone.LEGEND)


def concede(game: Game, player: int) -> Procedure[None]:
    had_priority = game.priority == player
    game.seats = [seat for seat in game.seats if seat not in game.team(player)]
    game.note(Note.CONCEDE, Rule.CONCEDE, who=player)
    left = game.in_turn_order()
    if set(left) <= set(game.team(left[0])):
        points.win(game, left[0], Rule.LAST_PLAYER_WINS)
        return
    _remove_belongings(game, player)
    keeps = game.after(player) if had_priority else game.priority
    game.priority = None
    chain.close_if_empty(game)
    ongoing = game.showdown
    if ongoing is not None and ongoing.focus is not None:
        if ongoing.focus == player:
            ongoing.focus = game.after(player)
        if not game.chain and ongoing.passes >= len(left):
            yield from showdown.close(game, ongoing)
    yield from priority.run_on(game, keeps)


def _remove_belongings(game: Game, player: int) -> None:
    theirs = [
        obj
        for zone in _IN_PLAY
        for obj in game.within(zone)
        if player in (obj.owner, obj.controller)
    ]
    for obj in theirs:
        zones.relocate(game, obj, Zone.BANISHMENT, None)
    for battlefield in game.within(Zone.BATTLEFIELDS):
        if battlefield.owner == player:
            battlefield.card, battlefield.token, battlefield.replaced = (
                BLANK_BATTLEFIELD,
                True,
                None,
            )
        if battlefield.controller == player:
            battlefield.controller = None
    game.touch()
    control.end_linked_effects(game)
    waiting = [o for o in game.ongoing if o.frame.you == player and o.duration is Duration.FOREVER]
    control.end(game, [ongoing for ongoing in waiting if ongoing.subject is None], Rule.CONCEDE)
