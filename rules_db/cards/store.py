"""Keep each source's records, and the merged cards that derive from them."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, astuple, replace
from typing import get_args

from sqlite_utils import Database

from rules_db.cards import readings
from rules_db.cards.catalog import Catalog
from rules_db.cards.entry import Entry
from rules_db.cards.index import JSON_COLUMNS, CardIndex
from rules_db.cards.merge import in_order_of_trust, merge
from rules_db.cards.names import filing
from rules_db.cards.records import (
    Ban,
    Batch,
    CardSet,
    Equipment,
    Printing,
    Record,
    facts_from_json,
    name_key,
)
from rules_db.starter import cards as starter

_KINDS = {kind.__name__: kind for kind in get_args(Record)}
_PROGRESS_EVERY = 100


def save(db: Database, batch: Batch) -> bool:
    """Store a batch over what its source said of the same things. Returns whether that changed."""
    said: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for record in batch.records:
        said[batch.source, type(record).__name__, _key(record)].add(_dumps(asdict(record)))
    changed = False
    where = "FROM card_records WHERE source = ? AND kind = ? AND key = ?"
    for place, records in said.items():
        if records != {held for (held,) in db.execute(f"SELECT record {where}", place)}:
            changed = True
            db.execute(f"DELETE {where}", place)
            for record_json in records:
                db.execute("INSERT INTO card_records VALUES (?, ?, ?, ?)", [*place, record_json])
    return changed


def _key(record: Record) -> str:
    match record:
        case Printing():
            return f"{record.code} {name_key(record.facts.name)}"
        case Equipment():
            return name_key(record.card)
        case CardSet():
            return record.code
        case Ban():
            return f"{name_key(record.card)} {record.format} {record.effective}"
        case _:
            return f"{name_key(record.card)} {record.date}"


def batches(db: Database, *kinds: type[Record]) -> list[Batch]:
    """The stored records of some kinds (by default all), and what the package itself knows."""
    names = [kind.__name__ for kind in kinds] or list(_KINDS)
    query = "SELECT source, kind, record FROM card_records WHERE kind IN (VALUES {})"
    by_source: dict[str, list[Record]] = defaultdict(list)
    for source, kind, record in db.execute(query.format(",".join(["(?)"] * len(names))), names):
        fields = json.loads(record)
        if "facts" in fields:
            fields["facts"] = facts_from_json(fields["facts"])
        by_source[source].append(_KINDS[kind](**fields))
    by_source["starter"] = [r for r in starter.records() if type(r).__name__ in names]
    return [Batch(source, tuple(records)) for source, records in by_source.items()]


def rebuild(db: Database) -> None:
    """Merge the stored records into one row a card, with the starter's cards in the gaps."""
    by_slug = {entry.slug: entry for entry in (*starter.entries(), *merge(batches(db)))}
    entries = [by_slug[slug] for slug in sorted(by_slug)]
    for table in ("cards", "card_names", "card_sets", "card_bans"):
        db.execute(f"DELETE FROM {table}")
    for entry in entries:
        fields = asdict(entry)
        row = {"slug": entry.slug, **fields.pop("facts"), **fields}
        row |= {column: _dumps(row[column]) for column in JSON_COLUMNS}
        db.execute(f"INSERT INTO cards ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    db.conn.executemany("INSERT INTO card_names VALUES (?, ?, ?)", sorted(filing(entries)))
    held = {code for entry in entries if not entry.starter for code in entry.sets}
    sets = [(*astuple(card_set), card_set.code in held) for card_set in _sets(db)]
    db.conn.executemany("INSERT INTO card_sets VALUES (?, ?, ?, ?, ?)", sets)
    db.conn.executemany("INSERT INTO card_bans VALUES (?, ?, ?, ?, ?, ?)", map(astuple, _bans(db)))
    for table in ("card_models", "card_readings"):
        db.execute(f"DELETE FROM {table} WHERE slug NOT IN (SELECT slug FROM cards)")


def _sets(db: Database) -> list[CardSet]:
    """Those that have dates or a stored printing, in order of release."""
    query = """
        SELECT DISTINCT substr(key, 1, instr(key, '-') - 1), json_extract(record, '$.set_name')
        FROM card_records WHERE kind = 'Printing'
    """
    printed = {code: CardSet(code, name or code) for code, name in db.execute(query) if code}
    records = in_order_of_trust(batches(db, CardSet))
    dated = {r.code: r for r in reversed(records) if isinstance(r, CardSet)}
    return sorted((printed | dated).values(), key=lambda s: (s.released or "9", s.code))


def _bans(db: Database) -> list[Ban]:
    catalog = Catalog(db)
    bans = [r for r in in_order_of_trust(batches(db, Ban)) if isinstance(r, Ban)]
    return [replace(ban, card=e.name) if (e := catalog.get(ban.card)) else ban for ban in bans]


def parse_missing(db: Database, progress: Callable[[str], None] = lambda message: None) -> None:
    """Parse each official card whose model is not cached, and word each missing reading."""
    from rules_db.cards import models

    official = official_entries(db)
    unparsed = models.stale(db, (entry for entry in official if entry.gap is None))
    for done, entry in enumerate(unparsed):
        if done % _PROGRESS_EVERY == 0:
            progress(f"Reading card text: {done} of {len(unparsed)}")
        db.execute(models.SAVE, models.row(entry, models.parse(entry)))
    unread = readings.stale(db, official)
    for entry, card in zip(unread, Catalog(db).cards(unread), strict=True):
        db.execute(readings.SAVE, readings.row(entry, readings.made_from(card)))


def official_entries(db: Database) -> list[Entry]:
    return [entry for entry in CardIndex(db).entries if not entry.starter]


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
