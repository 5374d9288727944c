"""Random legal decks."""

from collections.abc import Sequence
from itertools import starmap
from random import Random
from typing import NamedTuple

from grammar.abilities.abilities import Keyword
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType, Supertype
from grammar.abilities.terms import Word
from rules_engine.setup import Deck
from rules_engine.tokens import RUNES

MAIN_DECK, RUNE_DECK, BATTLEFIELDS, COPIES = 40, 12, 3, 3
_IN_MAIN_DECK = frozenset({CardType.UNIT, CardType.GEAR, CardType.SPELL})


class _Pool(NamedTuple):
    """What a legend's deck may hold, with as many copies of each card as it may."""

    legend: Card
    champions: list[Card]
    signature: list[Card]
    ordinary: list[Card]


class DeckMaker:
    def __init__(self, cards: Sequence[Card]) -> None:
        real = [c for c in cards if c.playable and Supertype.TOKEN not in c.facts.supertypes]
        self.battlefields = [c for c in real if CardType.BATTLEFIELD in c.facts.types]
        main = [c for c in real if _IN_MAIN_DECK.intersection(c.facts.types)]
        legends = (c for c in real if CardType.LEGEND in c.facts.types)
        pools = ((legend, [card for card in main if _fits(card, legend)]) for legend in legends)
        self.pools = [pool for pool in starmap(_sorted_out, pools) if pool.champions]

    def deck(self, random: Random) -> Deck:
        legend, champions, signature, ordinary = random.choice(self.pools)
        champion = random.choice(champions)
        others = [card for card in ordinary if card is not champion]
        main = random.sample(signature, min(COPIES, len(signature)))
        main += random.sample(others, MAIN_DECK - 1 - len(main))
        domains = legend.facts.domains
        runes = tuple(RUNES[domains[index % len(domains)]] for index in range(RUNE_DECK))
        battlefields = tuple(random.sample(self.battlefields, BATTLEFIELDS))
        return Deck(legend, champion, tuple(main), runes, battlefields)


def _shares_a_tag(card: Card, legend: Card) -> bool:
    return not set(card.facts.tags).isdisjoint(legend.facts.tags)


def _fits(card: Card, legend: Card) -> bool:
    if Supertype.SIGNATURE in card.facts.supertypes and not _shares_a_tag(card, legend):
        return False
    return set(card.facts.domains) <= set(legend.facts.domains)


def _sorted_out(legend: Card, cards: list[Card]) -> _Pool:
    champions = [card for card in cards if Supertype.CHAMPION in card.facts.supertypes]
    signature = [card for card in cards if Supertype.SIGNATURE in card.facts.supertypes]
    ordinary = [card for card in cards if Supertype.SIGNATURE not in card.facts.supertypes]
    own = [card for card in champions if _shares_a_tag(card, legend)]
    return _Pool(legend, own, _copies(signature), _copies(ordinary))


def _copies(cards: list[Card]) -> list[Card]:
    unique = Keyword(Word.UNIQUE)
    return [card for card in cards for _ in range(1 if unique in card.abilities else COPIES)]
