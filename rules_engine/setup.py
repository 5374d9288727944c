"""A new game from the players' decks."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammar.abilities.card import Card
from grammar.abilities.terms import Zone
from rules_engine.editions import EDITIONS
from rules_engine.modes import DUEL, Mode
from rules_engine.state.game import Game


@dataclass(frozen=True, slots=True)
class Deck:
    legend: Card
    champion: Card
    main: tuple[Card, ...]  # without the Chosen Champion
    runes: tuple[Card, ...]
    battlefields: tuple[Card, ...]


def new_game(
    decks: Sequence[Deck], edition: str = EDITIONS[-1], mode: Mode = DUEL, seed: int = 0
) -> Game:
    """The first deck's player goes first. Each battlefield is drawn from those that a deck has."""
    game = Game(edition, mode, seed)
    for seat, deck in enumerate(decks):
        game.create(deck.legend, Zone.LEGEND, seat)
        game.create(deck.champion, Zone.CHAMPION, seat)
        game.players[seat].champion = deck.champion.name
        for zone, cards in ((Zone.DECK, deck.main), (Zone.RUNE_DECK, deck.runes)):
            game.stock(game.random.sample(cards, len(cards)), zone, seat)
        # With more players than battlefields, the first player brings none.
        if seat >= mode.players - mode.battlefields:
            game.create(game.random.choice(deck.battlefields), Zone.BATTLEFIELDS, seat)
    return game
