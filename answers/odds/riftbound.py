"""Riftbound's mulligan: up to two cards are set aside, replaced, then put on the bottom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from answers.citing import Citation, Citer, citations_json
from answers.decks.construction import MAIN_DECK_SIZE
from answers.decks.listing import DeckList
from answers.odds import counting
from answers.odds.counting import require_between
from answers.odds.hands import Payable, StartingDeck, chance_to_pay
from answers.odds.seats import FIRST_TURN_RULES, Seat, choose_seats
from grammar.errors import InputError
from grammar.limits import MAX_ODDS_DECK_SIZE, MAX_ODDS_TURNS
from rules_db.cards.catalog import Catalog
from rules_db.cards.entry import Entry
from rules_db.database import Database
from rules_db.documents.editions import choose_editions
from rules_engine.flow.turn import MULLIGAN_LIMIT, OPENING_HAND

_DRAWING_RULES = ("CR 112", "CR 116", "CR 117", "CR 315.3.b", "CR 315.4.b")
_PAYING_RULES = ("CR 108.3.d", "CR 164.2.a", "CR 164.2.b")


@dataclass(frozen=True)
class Search:
    """Looking for `wanted` of `copies` cards. `held` is how many a known opening hand has."""

    deck: int
    copies: int
    wanted: int = 1
    held: int | None = None

    def chance(self, draws: int, set_aside: int = 0) -> Fraction:
        """A player who is short sets other cards aside. Those go under all the unseen ones."""
        total = Fraction(0)
        for held in range(min(self.copies, OPENING_HAND) + 1):
            if weight := self._chance_of_holding(held):
                total += weight * counting.at_least(
                    self.wanted - held,
                    deck=self.deck - OPENING_HAND,
                    copies=self.copies - held,
                    drawn=min(set_aside, OPENING_HAND - held) + draws,
                )
        return total

    def _chance_of_holding(self, held: int) -> Fraction:
        if self.held is not None:
            return Fraction(held == self.held)
        return counting.exactly(held, deck=self.deck, copies=self.copies, drawn=OPENING_HAND)


@dataclass(frozen=True)
class Turn:
    turn: int
    runes: int
    keep: Fraction
    mulligan: Fraction

    def as_json(self) -> dict[str, object]:
        chances = {"keep": float(self.keep), "mulligan": float(self.mulligan)}
        return {"turn": self.turn, "runes": self.runes, **chances}


@dataclass(frozen=True)
class SeatOdds:
    seat: Seat
    turns: tuple[Turn, ...]
    payable: tuple[Payable, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "mode": self.seat.mode.name,
            "seat": self.seat.number,
            "turns": [turn.as_json() for turn in self.turns],
            "payable": [card.as_json() for card in self.payable],
        }


@dataclass(frozen=True)
class RiftboundOdds:
    """`search` is None when only costs were asked about."""

    search: Search | None
    cards: tuple[str, ...]
    set_aside: int
    seats: tuple[SeatOdds, ...]
    citations: tuple[Citation, ...]
    notes: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        search = self.search
        return {
            "game": "riftbound",
            "deck_size": search and search.deck,
            "copies": search and search.copies,
            "at_least": search and search.wanted,
            "cards": list(self.cards),
            "set_aside": self.set_aside,
            "seats": [seat.as_json() for seat in self.seats],
            **citations_json(self.citations),
            "notes": list(self.notes),
        }


def riftbound_odds(
    db: Database,
    copies: int | None = None,
    *,
    deck_size: int | None = None,
    deck: DeckList | None = None,
    cards: Sequence[str] = (),
    hand: Sequence[str] = (),
    champion: str | None = None,
    at_least: int = 1,
    set_aside: int = MULLIGAN_LIMIT,
    turns: int = 6,
    mode: str | None = None,
    seat: int | None = None,
    edition: str | None = None,
    on: date | None = None,
) -> RiftboundOdds:
    """The chance of seeing some cards by each turn, and for a `deck` when each can be paid for.

    Give the number of `copies` among the shuffled cards, or a `deck` and a group of its `cards`.
    """
    require_between("The number of turns", turns, 1, MAX_ODDS_TURNS)
    require_between("The cards set aside", set_aside, 0, MULLIGAN_LIMIT)
    require_between("The number wanted", at_least, 1, MAX_ODDS_DECK_SIZE)
    if deck is None and (cards or hand or champion):
        raise InputError("Cards can be named only together with a deck list.")
    if (cards and copies is not None) or (deck and deck_size is not None):
        raise InputError("A deck list gives its own size and copies; leave those numbers out.")
    if deck is None and copies is None:
        raise InputError("Give a number of copies, or a deck list.")
    starting = StartingDeck(Catalog(db), deck, champion) if deck else None
    size = MAIN_DECK_SIZE - 1 if deck_size is None else deck_size
    group: list[Entry] = []
    opening: list[Entry] = []
    if starting:
        size, opening = starting.shuffled.total(), _opening_hand(starting, hand)
        group = list(dict.fromkeys(starting.find(cards)))
        copies = sum(starting.shuffled[entry] for entry in group) if group else copies
    require_between("The shuffled deck's size", size, OPENING_HAND + set_aside, MAX_ODDS_DECK_SIZE)
    search = None
    if copies is not None:
        require_between("Copies", copies, 0, size)
        held = sum(entry in group for entry in opening) if opening and group else None
        search = Search(size, copies, at_least, held)
    seats = choose_seats(mode, seat)
    rules = [*_DRAWING_RULES, *(FIRST_TURN_RULES[each.mode.name] for each in seats)]
    citer = Citer(db, choose_editions(db, edition, on))
    return RiftboundOdds(
        search,
        tuple(entry.name for entry in group),
        set_aside,
        tuple(
            SeatOdds(
                each,
                _seeing(search, each, turns, set_aside) if search else (),
                _paying(starting, opening or group, each, turns) if starting else (),
            )
            for each in seats
        ),
        citer.cite(*rules, *(_PAYING_RULES if starting else ())),
        tuple(_notes(search, starting, group, set_aside)),
    )


def _opening_hand(starting: StartingDeck, names: Sequence[str]) -> list[Entry]:
    hand = starting.find(names)
    if hand and len(hand) != OPENING_HAND:
        raise InputError(f"An opening hand has {OPENING_HAND} cards, not {len(hand)}.")
    for entry in Counter(hand) - starting.shuffled:
        copies = starting.shuffled[entry]
        raise InputError(f"The hand has more of {entry.name} than the {copies} shuffled in.")
    return hand


def _seeing(search: Search, seat: Seat, turns: int, set_aside: int) -> tuple[Turn, ...]:
    return tuple(
        Turn(
            turn,
            seat.runes(turn),
            search.chance(seat.draws(turn)),
            search.chance(seat.draws(turn), set_aside),
        )
        for turn in range(turns + 1)
    )


def _paying(
    starting: StartingDeck, cards: list[Entry], seat: Seat, turns: int
) -> tuple[Payable, ...]:
    entries = {*(cards or starting.cards), *filter(None, [starting.champion])}
    runes = [seat.runes(turn + 1) for turn in range(turns)]
    return tuple(
        Payable(
            e, e == starting.champion, tuple(chance_to_pay(e, starting.runes, n) for n in runes)
        )
        for e in sorted(entries, key=lambda e: (e.facts.energy, e.facts.power, e.name))
    )


def _notes(
    search: Search | None, starting: StartingDeck | None, group: list[Entry], set_aside: int
) -> list[str]:
    notes = []
    if search:
        notes.append(
            f"The mulligan sets aside up to {set_aside} other cards whenever the opening hand "
            "falls short. No card's effect draws or searches."
        )
    if starting and starting.champion and starting.champion in group:
        notes.append(f"The chosen {starting.champion.name} is always at hand, and is not counted.")
    if starting:
        notes.append(
            "Each card is costed alone, as printed, with no rune recycled earlier. "
            "A chance below 100% is that of having channeled runes of its domain."
        )
    return notes
