"""The actions that are worth planning.

Nothing here decides what is legal. It leaves out, cheaply, what the plans are sure to refuse.
"""

from collections.abc import Collection

from grammar.abilities.abilities import Activated
from grammar.abilities.card import Card
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Act, NextPlay
from grammar.abilities.passives import CostChange, IgnoreCost, MayPlay, MayPlayTo
from grammar.abilities.references import Role
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.playing import actions, resources, timing
from rules_engine.queries import filters, layers
from rules_engine.queries.mentions import mentions, once_per_node
from rules_engine.state.decisions import (
    Action,
    Activate,
    EndTurn,
    Hide,
    Invite,
    Pass,
    PlayCard,
    StandardMove,
)
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj, View

Speeds = Collection[Word | None]
_PASS, _END_TURN = Pass(), EndTurn()
_HAND, _CHAMPION, _FACEDOWN = Zone.HAND, Zone.CHAMPION, Zone.FACEDOWN
_ACTION, _REACTION, _HIDDEN = Word.ACTION, Word.REACTION, Word.HIDDEN
_CHEAPER = frozenset((CostChange, IgnoreCost, MayPlay))
_FAST = frozenset((Word.REACTION, Word.QUICK_DRAW, Word.AMBUSH, MayPlayTo))


def conceivable(game: Game, player: int) -> list[Action]:
    """No fewer than the legal actions of the player with priority."""
    view, own_turn = layers.view(game), player == game.turn.player
    free = own_turn and not game.chain and not game.showdown
    found: list[Action] = [_END_TURN if free else _PASS]
    if game.mode.teams:
        found += map(Invite, game.team(player)[1:])
    speeds = timing.speeds(game, player)
    held = [game.objects[id] for id in game.piles[_HAND, player] + game.piles[_CHAMPION, player]]
    found += map(PlayCard, _cards(game, view, player, held, speeds))
    found += _abilities(game, view, player, speeds)
    if own_turn and not game.chain:
        found += _hidings(game, view, player, held)
    if free:
        found += _moves(game, player)
    return found


def _cards(game: Game, view: View, player: int, held: list[Obj], speeds: Speeds) -> list[int]:
    altered = bool(view.reaching) or MayPlay in view.live
    given = False
    for ongoing in game.ongoing:
        altered = altered or type(ongoing.effect) is NextPlay
        given = given or (ongoing.subject is not None and ongoing.subject not in view.traits)
    others = game.piles[_FACEDOWN, None]
    if altered or given:
        others = others + game.pile(Zone.TRASH, player) + game.pile(Zone.BANISHMENT, player)
    else:
        held = _affordable(game, view, player, _fast_enough(view, held, speeds))
        others = others + game.restless
    found = [card.id for card in held]
    for id in others:
        if actions.ways_to_play(game, player, game.objects[id]):
            found.append(id)
    return found


def _fast_enough(view: View, cards: list[Obj], speeds: Speeds) -> list[Obj]:
    if None in speeds or MayPlayTo in view.live:
        return cards
    return [card for card in cards if _top_speed(card.card) in speeds]


@once_per_node
def _top_speed(card: Card) -> Word | None:
    if not _FAST.isdisjoint(mentions(card)):
        return _REACTION
    return _ACTION if _ACTION in mentions(card) else None


def _affordable(game: Game, view: View, player: int, cards: list[Obj]) -> list[Obj]:
    if not cards or IgnoreCost in view.live or not (means := resources.means(game, player)):
        return cards
    energy, suppliers = means
    spared = 0
    for change, _, _ in view.live.get(CostChange, ()):
        if change.more:
            continue
        if not isinstance(change.by, Cost) or not isinstance(change.times, int):
            return cards
        energy += change.by.energy * change.times
        spared += len(change.by.power) * change.times
    found = []
    for obj in cards:
        facts = obj.card.facts
        enough = facts.energy <= energy
        if enough and facts.power > spared:
            domain = facts.domains[0] if len(facts.domains) == 1 else None
            fitting = [each for each in suppliers if domain is None or domain in each]
            enough = facts.power - spared <= len(fitting)
        if enough or not _CHEAPER.isdisjoint(mentions(obj.card)):
            found.append(obj)
    return found


def _abilities(game: Game, view: View, player: int, speeds: Speeds) -> list[Action]:
    found: list[Action] = []
    source, index = None, 0
    for ability, frame, ongoing in view.live.get(Activated, ()):
        source, index = frame.me, index + 1 if frame.me == source else 0
        if frame.you == player and ability.speed in speeds and ongoing is None:
            spent = game.objects[frame.me].exhausted and _exhausts_its_source(ability)
            if not spent:
                found.append(Activate(frame.me, index))
    return found


@once_per_node
def _exhausts_its_source(ability: Activated) -> bool:
    return isinstance(ability.price, Cost) and Act(Verb.EXHAUST, Role.ME) in ability.price.steps


def _hidings(game: Game, view: View, player: int, held: list[Obj]) -> list[Action]:
    theirs = [id for id in game.battlefields if game.objects[id].controller == player]
    return [
        Hide(card.id, place)
        for card in (held if theirs else ())
        if view.reaching or card.id in view.gifted or _HIDDEN in mentions(card.card)
        for place in theirs
    ]


def _moves(game: Game, player: int) -> list[Action]:
    board = game.look_up(game.board)
    ready = [obj for obj in board if obj.controller == player and not obj.exhausted]
    if not ready:
        return []
    origins = {unit.location for unit in filters.units_among(game, ready)}
    places = [game.players[player].base, *game.battlefields]
    return [StandardMove(place) for place in places if origins - {place}]
