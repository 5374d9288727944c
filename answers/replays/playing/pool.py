"""The cards of one board, in place of the whole catalog."""

from functools import cached_property

from grammar.abilities.card import Card
from grammar.abilities.facts import Facts
from grammar.abilities.terms import Zone
from grammar.scenarios.model import Item
from grammar.scenarios.words import KnownNames
from rules_db.cards.catalog import Catalog
from rulings.replaying.cards import CardPool


class Pool(CardPool):
    """Only the cards of one board, so that the catalog is never loaded."""

    def __init__(self, catalog: Catalog, cards: dict[str, Card]) -> None:
        super().__init__(catalog)
        self._cards = cards

    @cached_property
    def known_names(self) -> KnownNames:
        return KnownNames({name: name for name in self._cards})

    @cached_property
    def facts(self) -> tuple[Facts, ...]:
        return tuple(card.facts for card in self._cards.values())

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        return {}

    def card_for(self, item: Item, zone: Zone, own: dict[str, Card]) -> Card:
        return self._cards.get(item.name.text) or super().card_for(item, zone, own)
