"""The actions that are worth planning.

Nothing here decides what is legal. It leaves out, cheaply, what the plans are sure to refuse.
"""

from collections.abc import Collection

from grammar.abilities.abilities import Activated
from grammar.abilities.card import Card
from grammar.abilities.changes import CopyOf, KeywordsOf
from grammar.abilities.costs import Cost
from grammar.abilities.effects import NextPlay
from grammar.abilities.facts import Domain
from grammar.abilities.passives import CostChange, IgnoreCost, MayPlay, MayPlayTo
from grammar.abilities.terms import Word, Zone
from rules_engine.playing import actions, resources, timing
from rules_engine.queries import filters, layers
from rules_engine.queries.mentions import exhausts_its_source, mentions, nodes_in, once_per_node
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
_HAND, _CHAMPION = Zone.HAND, Zone.CHAMPION
_ACTION, _REACTION, _HIDDEN = Word.ACTION, Word.REACTION, Word.HIDDEN
_FREER = frozenset((IgnoreCost, MayPlay))
_CHEAPER = _FREER | {CostChange}
_FAST = frozenset((Word.REACTION, Word.QUICK_DRAW, Word.AMBUSH, MayPlayTo))
_FASTER = _FAST | {_ACTION}
_ELSEWHERE = frozenset((Word.FLOW, MayPlay))
_BORROWING = frozenset((KeywordsOf, CopyOf))
_ANYTHING = frozenset((*_CHEAPER, *_FASTER, *_ELSEWHERE, _HIDDEN))


def conceivable(game: Game, player: int) -> list[Action]:
    """No fewer than the legal actions of the player with priority."""
    view, own_turn = layers.view(game), player == game.turn.player
    free = own_turn and not game.chain and not game.showdown
    found: list[Action] = [_END_TURN if free else _PASS]
    if game.mode.teams:
        found += map(Invite, game.team(player)[1:])
    speeds = timing.SPEEDS if free else timing.speeds(game, player)
    held = [game.objects[id] for id in game.piles[_HAND, player] + game.piles[_CHAMPION, player]]
    granted = _granted(game, view)
    found += map(PlayCard, _cards(game, player, held, speeds, granted))
    found += _abilities(game, view, player, speeds)
    if own_turn and not game.chain:
        found += _hidings(game, player, held, granted)
    if free:
        found += _moves(game, player)
    return found


def _cards(
    game: Game, player: int, held: list[Obj], speeds: Speeds, granted: frozenset[object]
) -> list[int]:
    view = layers.view(game)
    slow = None not in speeds and granted.isdisjoint(_FASTER) and MayPlayTo not in view.live
    if slow:
        held = [card for card in held if _top_speed(card.card) in speeds]
    freer = IgnoreCost in view.live or MayPlay in view.live
    if held and not freer and granted.isdisjoint(_CHEAPER):
        held = _affordable(game, view, player, held)
    others = game.restless
    if MayPlay in view.live or not granted.isdisjoint(_ELSEWHERE):
        others = game.pile(Zone.TRASH, player) + game.pile(Zone.BANISHMENT, player)
    if slow and others:
        others = [id for id in others if _top_speed(game[id].card) in speeds]
    found = [card.id for card in held]
    for card in game.look_up(game.facedown + others):
        if card.controller == player and actions.ways_to_play(game, player, card):
            found.append(card.id)
    return found


def _granted(game: Game, view: View) -> frozenset[object]:
    """All that is mentioned by what other text may give to a card that is off the board."""
    granted = view.granted
    for ongoing in game.ongoing:
        if type(ongoing.effect) is NextPlay:
            granted |= mentions(ongoing.effect.abilities)
        elif ongoing.subject is not None and ongoing.subject not in view.traits:
            return _ANYTHING
    return granted if granted.isdisjoint(_BORROWING) else _ANYTHING


@once_per_node
def _top_speed(card: Card) -> Word | None:
    if not _FAST.isdisjoint(mentions(card)):
        return _REACTION
    return _ACTION if _ACTION in mentions(card) else None


def _affordable(game: Game, view: View, player: int, cards: list[Obj]) -> list[Obj]:
    means = resources.means(game, player)
    changes = view.live.get(CostChange)
    spared = _most_spared([live.ability for live in changes]) if changes else (0, 0)
    if means is None or spared is None:
        return cards
    energy, suppliers, found = means[0] + spared[0], means[1], []
    for obj in cards:
        least_energy, least_power, domain = _least_cost(obj.card)
        if least_energy > energy:
            continue
        if least_power > spared[1]:
            fitting = [each for each in suppliers if domain is None or domain in each]
            if least_power - spared[1] > len(fitting):
                continue
        found.append(obj)
    return found


@once_per_node
def _least_cost(card: Card) -> tuple[int, int, Domain | None]:
    """Its Energy and Power after all of its own discounts, and the one domain that can pay."""
    facts, marks = card.facts, mentions(card)
    parts = nodes_in(card) if CostChange in marks else ()
    spared = _most_spared([part for part in parts if isinstance(part, CostChange)])
    if spared is None or not marks.isdisjoint(_FREER):
        return 0, 0, None
    domain = facts.domains[0] if len(facts.domains) == 1 else None
    return facts.energy - spared[0], facts.power - spared[1], domain


def _most_spared(changes: list[CostChange]) -> tuple[int, int] | None:
    """The Energy and Power that they take off a cost together, if the text bounds that."""
    energy = power = 0
    for change in changes:
        if change.more:
            continue
        if not isinstance(change.by, Cost) or not isinstance(change.times, int):
            return None
        energy += change.by.energy * change.times
        power += len(change.by.power) * change.times
    return energy, power


def _abilities(game: Game, view: View, player: int, speeds: Speeds) -> list[Action]:
    found: list[Action] = []
    source, index = None, 0
    for ability, frame, ongoing in view.live.get(Activated, ()):
        source, index = frame.me, index + 1 if frame.me == source else 0
        if frame.you == player and ability.speed in speeds and ongoing is None:
            spent = game.objects[frame.me].exhausted and exhausts_its_source(ability)
            if not spent:
                found.append(Activate(frame.me, index))
    return found


def _hidings(game: Game, player: int, held: list[Obj], granted: frozenset[object]) -> list[Action]:
    theirs = [id for id in game.battlefields if game.objects[id].controller == player]
    return [
        Hide(card.id, place)
        for card in (held if theirs else ())
        if _HIDDEN in granted or _HIDDEN in mentions(card.card)
        for place in theirs
    ]


def _moves(game: Game, player: int) -> list[Action]:
    board = game.look_up(game.board)
    ready = [obj for obj in board if not obj.exhausted and obj.controller == player]
    if not ready:
        return []
    origins = {unit.location for unit in filters.units_among(game, ready)}
    places = [game.players[player].base, *game.battlefields]
    return [StandardMove(place) for place in places if origins - {place}]
