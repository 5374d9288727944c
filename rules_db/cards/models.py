"""The cache of ability models, keyed by a card's facts and text and by the grammar that read it."""

import hashlib
import json
from collections.abc import Iterable

from sqlite_utils import Database

from grammar.abilities.card import Card
from grammar.abilities.codec import decode, encode
from grammar.cards.version import fingerprint
from rules_db.cards.entry import Entry
from rules_db.starter import cards as starter

SAVE = "INSERT OR REPLACE INTO card_models VALUES (?, ?, ?)"


def digest(entry: Entry) -> str:
    content = repr((fingerprint(), entry.facts, entry.text, entry.effect_text))
    return hashlib.sha256(content.encode()).hexdigest()[:24]


def cached(db: Database, entry: Entry) -> Card | None:
    query = "SELECT model FROM card_models WHERE slug = ? AND digest = ?"
    found = db.execute(query, [entry.slug, digest(entry)]).fetchone()
    return decoded(json.loads(found[0])) if found else None


def decoded(data: object) -> Card:
    card = decode(data)
    assert isinstance(card, Card)
    return card


def stale(db: Database, entries: Iterable[Entry]) -> list[Entry]:
    held = dict(db.execute("SELECT slug, digest FROM card_models").fetchall())
    return [entry for entry in entries if held.get(entry.slug) != digest(entry)]


def parse(entry: Entry) -> Card:
    from grammar.cards import parse_card

    return parse_card(entry.facts, entry.text, entry.effect_text)


def row(entry: Entry, card: Card) -> list[str | None]:
    """The values for `SAVE`."""
    return [entry.slug, digest(entry), json.dumps(encode(card), separators=(",", ":"))]


def ready_made(entry: Entry) -> Card | None:
    """The model of a card that has no complete text to parse. None for any other."""
    if not entry.starter and entry.gap is None:
        return None
    # The starter's model was made from complete sources, so it fills a gap in these.
    if bundled := starter.model(entry.slug):
        return decoded(bundled)
    return Card(entry.facts, (), (), unsupported=entry.gap or "its text has not been imported")
