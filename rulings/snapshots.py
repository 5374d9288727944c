"""The position as plain data, for drawing a board."""

from typing import Any

from grammar.abilities.terms import Zone
from grammar.scenarios.model import PLAYERS
from rules_engine.queries import layers
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj
from rules_engine.tokens import BLANK_BATTLEFIELD
from rulings.explaining import name_of
from rulings.explaining.position import keywords_of, pool_of

Snapshot = dict[str, Any]
_LISTED = (Zone.LEGEND, Zone.CHAMPION, Zone.HAND, Zone.TRASH, Zone.BANISHMENT, Zone.RUNES)


def snapshot(game: Game) -> Snapshot:
    """Everything, hidden or not. Players are letters, and the chain is listed newest first."""
    return {
        "turn": _letter(game.turn.player),
        "step": str(game.turn.step),
        "priority": _letter(game.priority),
        "focus": _letter(game.focus),
        "winners": [_letter(seat) for seat in game.winners],
        "chain": [
            {"name": name_of(game, id), "controller": _letter(game[id].controller)}
            for id in reversed(game.chain)
        ],
        "battlefields": [_battlefield(game, place) for place in game.within(Zone.BATTLEFIELDS)],
        "players": [_player(game, seat) for seat in range(game.mode.players)],
    }


def _battlefield(game: Game, place: Obj) -> Snapshot:
    fought = game.showdown is not None and game.showdown.battlefield == place.id
    return {
        "name": place.label or place.card.name,
        "card": None if place.card is BLANK_BATTLEFIELD else place.card.name,
        "controller": _letter(place.controller),
        "contested_by": _letter(place.contested_by),
        "showdown": ("combat" if game.combat else "showdown") if fought else None,
        "permanents": _at(game, Zone.BOARD, place.id),
        "hidden": _at(game, Zone.FACEDOWN, place.id),
    }


def _player(game: Game, seat: int) -> Snapshot:
    player = game.players[seat]
    energy, power = pool_of(player)
    return {
        "name": _letter(seat),
        "points": player.points,
        "xp": player.xp,
        "energy": energy,
        "power": power,
        "deck": len(game.pile(Zone.DECK, seat)),
        "base": _at(game, Zone.BOARD, player.base),
        **{
            str(zone): [_card(game, obj) for obj in game.within(zone) if obj.controller == seat]
            for zone in _LISTED
        },
    }


def _at(game: Game, zone: Zone, place: int) -> list[Snapshot]:
    return [_card(game, obj) for obj in game.within(zone) if obj.location == place]


def _card(game: Game, obj: Obj) -> Snapshot:
    traits = layers.traits(game, obj)
    return {
        "name": obj.label or traits.card.name,
        "card": traits.card.name,
        "types": [str(kind) for kind in traits.card.facts.types],
        "controller": _letter(obj.controller),
        "token": obj.token,
        "might": traits.might,
        "damage": obj.damage,
        "exhausted": obj.exhausted,
        "stunned": obj.stunned,
        "buffs": obj.buffs,
        "empowered": obj.empowered,
        "role": obj.role and str(obj.role),
        "keywords": keywords_of(traits),
        "attached_to": None if obj.attached_to is None else name_of(game, obj.attached_to),
    }


def _letter(seat: int | None) -> str | None:
    return None if seat is None else PLAYERS[seat]
