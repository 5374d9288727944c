"""What is derived from stored text, and rebuilt when that text or the code behind it changes."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from sqlite_utils import Database

_ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Cache:
    name: str
    module: str
    """The module whose `rebuild(db)` makes it; imported only when that is needed."""
    sources: tuple[str, ...]
    """The code and bundled files that decide what it holds."""
    inputs: tuple[str, ...]
    """The stored data and earlier caches that it is made from."""


CACHES = (
    Cache("outline", "rules_db.documents.store", ("rules_db/documents/outline.py",), ()),
    Cache(
        "starter",
        "rules_db.starter.loading",
        (
            "rules_db/starter/*/*.txt",
            "rules_db/starter/loading.py",
            "rules_db/starter/numbering.py",
            "rules_db/documents/known.py",
        ),
        ("outline",),
    ),
    Cache(
        "lineage",
        "rules_db.lineage.building",
        (
            "rules_db/lineage/building.py",
            "rules_db/lineage/matching.py",
            "rules_db/lineage/wording.py",
            "rules_db/documents/known.py",
            "rules_db/documents/outline.py",
            "rules_db/starter/numbers/*",
        ),
        ("rules",),
    ),
    Cache(
        "cross-references",
        "rules_db.documents.resolving",
        ("grammar/rules/*", "rules_db/documents/resolving.py"),
        ("rules", "starter", "lineage"),
    ),
    Cache(
        "glossary",
        "rules_db.documents.terms",
        ("rules_db/documents/terms.py",),
        ("rules", "starter"),
    ),
    Cache(
        "merged cards",
        "rules_db.cards.store",
        ("rules_db/cards/*.py", "rules_db/starter/cards.*"),
        ("cards",),
    ),
    Cache(
        "faq cards",
        "rules_db.faq.mentions",
        ("rules_db/faq/mentions.py",),
        ("faq", "merged cards"),
    ),
    Cache(
        "search",
        "rules_db.search.indexing",
        (
            "rules_db/search/indexing.py",
            "rules_db/faq/store.py",
            "rules_db/rulings.py",
            "rulings/library/**/*.ruling",
        ),
        ("rules", "starter", "glossary", "merged cards", "faq cards", "rulings"),
    ),
)


def stale(db: Database) -> set[str]:
    """The caches that other code made, or that have not been made."""
    made_by = _made_by(db)
    return {each.name for each in CACHES if made_by.get(each.name) != fingerprint(each.sources)}


def refresh(db: Database, changed: Collection[str] = ()) -> None:
    """Rebuild what is stale or made from `changed` data. Call it inside a transaction."""
    outdated = stale(db) | set(changed)
    for each in CACHES:
        if each.name in outdated or outdated.intersection(each.inputs):
            _rebuild(db, each)
            outdated.add(each.name)


def build_missing(db: Database) -> None:
    """Build only the caches that a migration has added or emptied."""
    made_by = _made_by(db)
    for each in CACHES:
        if each.name not in made_by:
            _rebuild(db, each)


def save_if_possible(db: Database, statement: str, rows: Iterable[Sequence[object]]) -> None:
    """Keep what a look-up had to work out, unless the database is read-only or in use."""
    (timeout,) = db.execute("pragma busy_timeout").fetchone()
    db.execute("pragma busy_timeout = 0")
    try:
        with db.atomic():
            db.conn.executemany(statement, rows)
    except sqlite3.OperationalError:
        pass  # it is worked out again next time
    finally:
        db.execute(f"pragma busy_timeout = {int(timeout)}")


def _made_by(db: Database) -> dict[str, str]:
    return dict(db.execute("select name, fingerprint from caches").fetchall())


def _rebuild(db: Database, each: Cache) -> None:
    import_module(each.module).rebuild(db)
    db.execute(
        "insert or replace into caches values (?, ?)", [each.name, fingerprint(each.sources)]
    )


@cache
def fingerprint(sources: tuple[str, ...]) -> str:
    """A checksum of the package's files that match some patterns."""
    checksum = 0
    for pattern in sources:
        for file in sorted(_ROOT.glob(pattern)):
            if file.suffix in (".py", ".lark", ".txt", ".json", ".ruling"):
                checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"
