"""The cards of one board, in place of the whole catalog."""

from functools import cached_property, lru_cache

from answers.replays.playing.boards.board import Board
from answers.replays.story import Unsure
from grammar.abilities.card import Card
from grammar.abilities.facts import Facts
from grammar.abilities.terms import Zone
from grammar.scenarios.model import BoardLine, Item, Ruling, Statement
from grammar.scenarios.parser import parse_rulings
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
        return KnownNames(self._cards)

    @cached_property
    def facts(self) -> tuple[Facts, ...]:
        return tuple(card.facts for card in self._cards.values())

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        return {}

    def card_for(self, item: Item, zone: Zone, own: dict[str, Card]) -> Card:
        return self._cards.get(item.name.text) or super().card_for(item, zone, own)


def as_a_ruling(board: Board) -> Ruling:
    """Read a line at a time, since the boards of one story have most of their lines in common."""
    names = (*board.cards, *board.names.values())
    lines = (_read(line, tuple(name for name in names if name in line)) for line in board.lines)
    return Ruling("Board", "", 1, board=tuple(lines))


@lru_cache(maxsize=2_000)
def _read(line: str, names: tuple[str, ...]) -> Statement[BoardLine]:
    (ruling,) = parse_rulings(f"ruling: Board\n{line}", KnownNames(names))
    if ruling.error:
        raise Unsure(str(ruling.error))
    return ruling.board[0]
