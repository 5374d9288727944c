"""The cache of plain-words readings, which shows a card without loading the ability model."""

import hashlib
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from sqlite_utils import Database

from rules_db.caches import fingerprint
from rules_db.cards.entry import Entry

if TYPE_CHECKING:
    from grammar.abilities.card import Card

SAVE = "INSERT OR REPLACE INTO card_readings VALUES (?, ?, ?, ?)"
_SOURCES = (
    *("grammar/*.py", "grammar/abilities/**/*.py", "grammar/cards/**/*.py"),
    *("grammar/cards/**/*.lark", "rules_db/cards/*.py", "rules_db/starter/cards.json"),
)


class Reading(NamedTuple):
    lines: tuple[str, ...]
    unsupported: str | None
    """Why a replay cannot use the card, which then has no lines."""


def made_from(card: "Card") -> Reading:
    from grammar.cards.reading import describe

    return Reading(tuple(describe(card)), card.unsupported)


def cached(db: Database, entry: Entry) -> Reading | None:
    query = "SELECT lines, unsupported FROM card_readings WHERE slug = ? AND digest = ?"
    found = db.execute(query, [entry.slug, _digest(entry)]).fetchone()
    return Reading(tuple(json.loads(found[0])), found[1]) if found else None


def stale(db: Database, entries: Iterable[Entry]) -> list[Entry]:
    held = dict(db.execute("SELECT slug, digest FROM card_readings").fetchall())
    return [entry for entry in entries if held.get(entry.slug) != _digest(entry)]


def row(entry: Entry, reading: Reading) -> list[str | None]:
    """The values for `SAVE`."""
    return [entry.slug, _digest(entry), json.dumps(reading.lines), reading.unsupported]


def _digest(entry: Entry) -> str:
    said = entry.facts, entry.text, entry.effect_text, entry.gap, entry.starter
    return hashlib.sha256(repr((fingerprint(_SOURCES), said)).encode()).hexdigest()[:24]
