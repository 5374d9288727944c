"""Read the merged cards, fetching only the rows that are asked for."""

import json
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, Literal

from sqlite_utils import Database

from grammar.abilities.facts import Facts
from rules_db.cards.entry import Entry, from_json
from rules_db.cards.records import Ban, CardSet, facts_from_json

JSON_COLUMNS = ("types", "supertypes", "domains", "tags", "printings", "aliases", "errata")

Kind = Literal["name", "code", "word"]
"""What a card is filed under: the key of a name or alias, a printing's code, a word of a name."""


class CardIndex:
    """Cards come in order of slug, and the same card is always the same object."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._read: dict[str, Entry] = {}
        self._named: dict[str, Entry] = {}

    @cached_property
    def entries(self) -> list[Entry]:
        return self._select("1", [])

    def named(self, key: str) -> Entry | None:
        if key not in self._named and (found := self.filed_under("name", [key])):
            self._named[key] = found[0]
        return self._named.get(key)

    def filed_under(self, kind: Kind, keys: Collection[str]) -> list[Entry]:
        filed = """slug IN (SELECT slug FROM card_names
            WHERE kind = ? AND key IN (SELECT value FROM json_each(?)))"""
        return self._select(filed, [kind, json.dumps(list(keys))])

    def keys(self, kind: Kind, prefix: str = "") -> list[str]:
        query = "SELECT DISTINCT key FROM card_names WHERE kind = ? AND key BETWEEN ? AND ?"
        return [key for (key,) in self._db.execute(query, [kind, prefix, prefix + "\U0010ffff"])]

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM cards").fetchone()[0])

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        return {row["name"]: tuple(row["aliases"]) for row in self._rows("name", "aliases")}

    @cached_property
    def facts(self) -> tuple[Facts, ...]:
        return tuple(map(facts_from_json, self._rows(*Facts.__slots__)))

    @cached_property
    def sets(self) -> dict[CardSet, bool]:
        """Each set in order of release, and whether any of its official cards is held."""
        query = "SELECT code, name, released, legal_from, held FROM card_sets ORDER BY rowid"
        return {CardSet(*fields): bool(held) for *fields, held in self._db.execute(query)}

    @cached_property
    def bans(self) -> list[Ban]:
        """The most trusted first, each under its card's own name if the card is held."""
        query = "SELECT card, format, effective, lifted, dated, url FROM card_bans ORDER BY rowid"
        return [
            Ban(card, format, effective, bool(lifted), bool(dated), url)
            for card, format, effective, lifted, dated, url in self._db.execute(query)
        ]

    def _select(self, condition: str, values: list[str]) -> list[Entry]:
        found = []
        for row in self._db.query(f"SELECT * FROM cards WHERE {condition} ORDER BY slug", values):
            if row["slug"] not in self._read:
                row |= {column: json.loads(row[column]) for column in JSON_COLUMNS}
                self._read[row["slug"]] = from_json(row)
            found.append(self._read[row["slug"]])
        return found

    def _rows(self, *columns: str) -> Iterator[dict[str, Any]]:
        """SQLite joins each row's columns, since one call of `json.loads` is quicker than five."""
        pairs = (f"'{c}', json({c})" if c in JSON_COLUMNS else f"'{c}', {c}" for c in columns)
        query = f"SELECT json_object({', '.join(pairs)}) FROM cards ORDER BY slug"
        return (json.loads(row) for (row,) in self._db.execute(query))
