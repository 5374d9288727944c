"""The cards that the items of a board stand for."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from grammar.abilities.abilities import Keyword
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType, Facts, Supertype
from grammar.abilities.terms import Zone
from grammar.cards import parse_card
from grammar.scenarios.model import Item, Name, OwnCard
from grammar.scenarios.spelling import did_you_mean, key_of
from grammar.scenarios.words import KnownNames
from grammar.wording import listed
from rules_db.cards.catalog import Catalog
from rules_engine.tokens import BLANK_BATTLEFIELD, BLANK_CARD, BLANK_RUNE, RUNES, TOKENS

TOKEN_CARDS = {key_of(token): card for token, card in TOKENS.items()}
_RUNES = {key_of(domain): card for domain, card in RUNES.items()}
_BLANKS = {Zone.RUNES: BLANK_RUNE, Zone.RUNE_DECK: BLANK_RUNE, Zone.BATTLEFIELDS: BLANK_BATTLEFIELD}
_BLANK_NAMES = ("blank", "card", "rune", "blank card", "blank rune", "blank battlefield")


class CardPool:
    """A catalog, with what every replay wants of it worked out once."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    @cached_property
    def known_names(self) -> KnownNames:
        return KnownNames(self.catalog.names())

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        return self.catalog.aliases()

    def card_for(self, item: Item, zone: Zone, own: dict[str, Card]) -> Card:
        if item.might is not None:
            marks = (mark for mark in item.marks if not mark.this_turn)
            keywords = tuple(Keyword(mark.keyword, mark.number) for mark in marks if mark.keyword)
            return _plain_unit(item.name.text, item.might, keywords)
        for key in dict.fromkeys((item.name.key, item.name.key.removesuffix("s"))):
            if key in own:
                return own[key]
            if key in _BLANK_NAMES:
                return _BLANKS.get(zone, BLANK_CARD)
            if card := TOKEN_CARDS.get(key.removesuffix(" token")):
                return card
            if card := _RUNES.get(key.removesuffix(" rune")):
                return card
            if entry := self.catalog.get(key):
                return self.catalog.cards([entry])[0]
        raise item.name.error(self.unknown(item.name, own))

    def unknown(self, name: Name, own: dict[str, Card]) -> str:
        others = [
            *(card.name for card in own.values()),
            *(f"{token} token" for token in TOKENS),
            *RUNES,
            "3-Might unit",
        ]
        resolution = self.catalog.resolve(name.text[:100])
        near = [entry.name for entry in resolution.candidates[:6]]
        hint = "" if near else did_you_mean(name.text, others)
        if not hint and (near := near or list(resolution.suggestions)):
            hint = " Did you mean " + listed([f'"{each}"' for each in near], "or") + "?"
        if len(self.catalog.mentioned(f"See {name.text}")) > 1:
            hint = ' Put ";" between cards.'
        if not self.catalog.held_sets():
            hint += f" {self.catalog.holdings()}"
        return f'No card is named "{name.text}".{hint}'


class Nameable:
    """The facts of every card that exists. Few replays ask, so the catalog is not read before."""

    def __init__(self, catalog: Catalog, own: Iterable[Card]) -> None:
        self._catalog, self._own = catalog, [card.facts for card in own]

    def __iter__(self) -> Iterator[Facts]:
        return iter((*self._catalog.facts(), *self._own))


@lru_cache(maxsize=512)
def own_card(definition: OwnCard) -> Card:
    return parse_card(definition.facts, definition.text, definition.effect_text)


@lru_cache(maxsize=512)
def _plain_unit(name: str, might: int, keywords: tuple[Keyword, ...]) -> Card:
    """Shared, because the engine keeps what it works out about a card on that card."""
    return Card(Facts(name, (CardType.UNIT,), might=might), keywords)


def is_token(card: Card) -> bool:
    return Supertype.TOKEN in card.facts.supertypes
