"""A real deck's cards: how many copies can be drawn, and when runes can pay for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from answers.decks.construction import RUNES, champion_candidates
from answers.decks.deck import MAIN_DECK, build_deck
from answers.decks.identifying import Identifier
from answers.decks.listing import DeckList, Section
from answers.decks.typed import read_line
from answers.odds.counting import at_least
from grammar.errors import InputError
from rules_db.cards.catalog import Catalog
from rules_db.cards.entry import Entry


@dataclass(frozen=True)
class Payable:
    """The chance that a card, taken alone, can be paid for on each turn from the first."""

    entry: Entry
    champion: bool
    chances: tuple[Fraction, ...]

    def as_json(self) -> dict[str, object]:
        turns = list(enumerate(self.chances, 1))
        return {
            "name": self.entry.name,
            "energy": self.entry.facts.energy,
            "power": self.entry.facts.power,
            "champion": self.champion,
            "earliest_turn": next((turn for turn, chance in turns if chance), None),
            "certain_turn": next((turn for turn, chance in turns if chance == 1), None),
            "turns": [{"turn": turn, "chance": float(chance)} for turn, chance in turns],
        }


def chance_to_pay(entry: Entry, rune_deck: Counter[Entry], runes: int) -> Fraction:
    """One rune can be exhausted for Energy and then recycled for Power."""
    facts = entry.facts
    if facts.energy > runes:
        return Fraction(0)
    domains = set(facts.domains)
    suited = sum(
        n for rune, n in rune_deck.items() if not domains or domains & {*rune.facts.domains}
    )
    return at_least(facts.power, deck=rune_deck.total(), copies=suited, drawn=runes)


class StartingDeck:
    """A deck as a game starts: the Chosen Champion apart, and the rest shuffled."""

    def __init__(self, catalog: Catalog, listed: DeckList, champion: str | None) -> None:
        self._catalog = catalog
        identifier = Identifier(catalog)
        deck = build_deck(listed, identifier)
        if unknown := [slot.line for slot in deck.unknown if slot.section is not Section.SIDEBOARD]:
            problem = f'"{unknown[0]}" is not a card in this database. {catalog.holdings()}'
            raise InputError(problem, file=listed.file, line=unknown[0].number)
        self.cards, self.runes = deck.cards(*MAIN_DECK), deck.cards(Section.RUNES)
        if self.runes.total() != RUNES:
            problem = f"The list has {self.runes.total()} runes; it must have {RUNES}."
            raise InputError(problem, file=listed.file)
        candidates = self.find([champion]) if champion else champion_candidates(deck, identifier)
        if len(candidates) > 1:
            names = " or ".join(entry.name for entry in candidates)
            raise InputError(f"Name the Chosen Champion (--champion): {names}.", file=listed.file)
        self.champion = candidates[0] if candidates else None
        self.shuffled = self.cards - Counter(candidates)

    def find(self, names: Sequence[str]) -> list[Entry]:
        """The deck's cards that these names mean. One string may list several."""
        return [e for name in names for part in name.split(";") for e in self._split(part)]

    def _split(self, text: str) -> Iterator[Entry]:
        """Names have commas too, so take the longest run of pieces that is one card."""
        pieces = [piece for piece in text.split(",") if piece.strip()]
        while pieces:
            repeated = len({piece.strip().lower() for piece in pieces[:2]}) == 1
            for length in (1,) if repeated else (2, 1):
                line = read_line(",".join(pieces[:length]))
                resolution = self._catalog.resolve(line.code or line.name)
                if len(found := [e for e in resolution.candidates if e in self.cards]) == 1:
                    break
            else:
                names = " or ".join(entry.name for entry in found)
                problem = f"could be {names}" if found else "is not in the Main Deck"
                raise InputError(f'"{line}" {problem}.')
            yield from found * (line.count or 1)
            pieces = pieces[length:]
