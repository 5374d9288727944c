"""The cards that a database holds: the one way in for the checker, the commands and the site."""

import re
from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from sqlite_utils import Database

from grammar.abilities.facts import CardType, Domain, Facts, Supertype
from grammar.errors import InputError
from rules_db.caches import save_if_possible
from rules_db.cards import legality, readings
from rules_db.cards.entry import CardErratum, Entry
from rules_db.cards.index import CardIndex
from rules_db.cards.legality import FORMATS, Legality
from rules_db.cards.names import COLOURS, Names, Resolution
from rules_db.cards.records import Ban, CardSet, name_key

if TYPE_CHECKING:
    from grammar.abilities.card import Card


class Catalog:
    """Official cards where they have been imported, and the starter's elsewhere.

    It reads only what it is asked for and keeps that, so make a new one after an import.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._index = CardIndex(db)
        self._names = Names(self._index)
        self._cards: dict[str, Card] = {}

    def entries(self) -> list[Entry]:
        """Every card, in order of name. `facts`, `aliases` and `names` are much quicker."""
        return list(self._index.entries)

    def facts(self) -> tuple[Facts, ...]:
        """Every card's facts, in order of name."""
        return self._index.facts

    def aliases(self) -> dict[str, tuple[str, ...]]:
        """Each card's name, and its other names."""
        return dict(self._index.aliases)

    def names(self) -> dict[str, str]:
        """Each name and alias, and the name of the card that it means."""
        cards = self._index.aliases
        aliases = {alias: name for name, others in cards.items() for alias in others}
        return aliases | {name: name for name in cards}

    def get(self, name: str) -> Entry | None:
        """The one card with this name, alias, slug or code; case and punctuation aside."""
        found = self._names.exactly(name)
        return found[0] if len(found) == 1 else None

    def resolve(self, typed: str) -> Resolution:
        """The cards that a partial, misspelt or described name ("red Darius") could mean."""
        return self._names.resolve(typed)

    def mentioned(self, text: str) -> list[Entry]:
        """The cards that a piece of prose names in full."""
        return self._names.mentioned(text)

    def card(self, name: str) -> "Card":
        """A card's ability model. Raises InputError unless `get` finds the card."""
        return self.cards([self._require(name)])[0]

    def cards(self, entries: Iterable[Entry] | None = None) -> "list[Card]":
        """The ability models of some cards, by default all. Those not cached are parsed now."""
        from rules_db.cards import models

        wanted = self._index.entries if entries is None else list(entries)
        parsed = []
        for entry in (entry for entry in wanted if entry.slug not in self._cards):
            card = models.ready_made(entry) or models.cached(self._db, entry)
            if card is None:
                card = models.parse(entry)
                parsed.append(models.row(entry, card))
            self._cards[entry.slug] = card
        if parsed:
            save_if_possible(self._db, models.SAVE, parsed)
        return [self._cards[entry.slug] for entry in wanted]

    def reading(self, entry: Entry) -> readings.Reading:
        """A card's ability model in plain words. Only a reading not yet cached loads the model."""
        reading = readings.cached(self._db, entry)
        if reading is None:
            reading = readings.made_from(self.cards([entry])[0])
            save_if_possible(self._db, readings.SAVE, [readings.row(entry, reading)])
        return reading

    def errata_after(self, name: str, day: date | str) -> list[CardErratum]:
        """A card's errata that were announced after a day."""
        return [erratum for erratum in self._require(name).errata if erratum.date > str(day)]

    def sets(self) -> list[CardSet]:
        """Every set that is known, in order of release, whether or not its cards are held."""
        return list(self._index.sets)

    def held_sets(self) -> list[CardSet]:
        """The sets whose official cards have been imported, promotional ones aside."""
        return [s for s, held in self._index.sets.items() if held and "Promotional" not in s.name]

    def holdings(self) -> str:
        """One or two sentences on which sets are held, and how to get the others."""
        held, today = self.held_sets(), date.today().isoformat()
        if not held:
            return (
                f"This database holds only {self._index.count()} cards. "
                "`judgecall sync` or `judgecall import` adds the official sets."
            )
        missing = [s.name for s in self.sets() if s not in held and (s.released or "9") <= today]
        lacks = f" It lacks {', '.join(missing)}; try `judgecall sync`." if missing else ""
        return f"This database holds {', '.join(s.name for s in held)}.{lacks}"

    def bans(self, on: date, format: str = "standard") -> list[Ban]:
        """The bans in force on a day, including those of cards that are not held."""
        if format not in FORMATS:
            raise InputError(f"No format is called {format!r}. Choose from {', '.join(FORMATS)}.")
        return legality.in_force(self._index.bans, on, format)

    def legality(self, name: str, on: date, format: str = "standard") -> Legality:
        entry = self._require(name)
        sets = [each for code in entry.sets for each in self._index.sets if each.code == code]
        return legality.judge(entry, self.bans(on, format), sets, on, format)

    def select(
        self,
        *,
        type: str | None = None,
        domain: str | None = None,
        cost: str | int | None = None,
        set: str | None = None,
        keyword: str | None = None,
        tag: str | None = None,
    ) -> list[Entry]:
        """The cards that pass every filter given. `cost` is Energy: `3`, `2-4` or `6+`."""
        found = self.entries()
        if type:
            kind = _choice("type", type, {kind: kind for kind in (*CardType, *Supertype)})
            found = [e for e in found if kind in (*e.facts.types, *e.facts.supertypes)]
        if domain:
            colour = _choice("domain", domain, {**{d: d for d in Domain}, **COLOURS})
            found = [e for e in found if colour in e.facts.domains]
        if cost is not None:
            costs = _costs(str(cost))
            found = [e for e in found if e.has_cost and e.facts.energy in costs]
        if set:
            codes = {word: s.code for s in self.sets() for word in (s.code, s.name) if word}
            code = _choice("set", set, codes)
            found = [e for e in found if code in e.sets]
        if keyword:
            found = [e for e in found if name_key(keyword) in map(name_key, e.keywords)]
        if tag:
            found = [e for e in found if name_key(tag) in map(name_key, e.facts.tags)]
        return found

    def _require(self, name: str) -> Entry:
        if entry := self.get(name):
            return entry
        resolution = self.resolve(name)
        raise InputError(resolution.problem or f"Did you mean {resolution.candidates[0].name}?")


def _choice(what: str, typed: str, choices: dict[str, str]) -> str:
    by_key = {name_key(word): value for word, value in choices.items()}
    key = name_key(typed)
    if chosen := by_key.get(key) or by_key.get(key.removesuffix("s")):
        return chosen
    raise InputError(f"No {what} is called {typed!r}. Choose from {', '.join(choices)}.")


def _costs(typed: str) -> range:
    match = re.fullmatch(r"(\d{1,3})(?:[-–](\d{1,3})|(\+))?", typed.replace(" ", ""))
    if match is None:
        raise InputError(f"{typed!r} is not a cost. Write it like 3, 2-4 or 6+.")
    return range(int(match[1]), 10_000 if match[3] else int(match[2] or match[1]) + 1)
