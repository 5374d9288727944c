"""The card tables, as the migrations create them."""

from sqlite_utils import Database

_TABLES = (
    # Data: what each source said, one record a row, as JSON.
    """CREATE TABLE card_records (
        source TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (source, kind, key, record)
    ) WITHOUT ROWID""",
    # Cache: the records merged. The columns that hold lists are JSON.
    """CREATE TABLE cards (
        slug TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        types TEXT NOT NULL,
        supertypes TEXT NOT NULL,
        domains TEXT NOT NULL,
        tags TEXT NOT NULL,
        energy INTEGER NOT NULL,
        power INTEGER NOT NULL,
        might INTEGER,
        might_bonus INTEGER,
        text TEXT NOT NULL,
        effect_text TEXT NOT NULL,
        printed_text TEXT NOT NULL,
        printings TEXT NOT NULL,
        aliases TEXT NOT NULL,
        errata TEXT NOT NULL,
        gap TEXT
    )""",
    # Cache: each card's ability model, with a digest of the text and the grammar that made it.
    """CREATE TABLE card_models (
        slug TEXT PRIMARY KEY,
        digest TEXT NOT NULL,
        model TEXT NOT NULL
    )""",
)

_INDEXES = (
    # The cache of merged cards also holds those that only the starter has.
    "ALTER TABLE cards ADD COLUMN starter INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE card_names (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        slug TEXT NOT NULL,
        PRIMARY KEY (kind, key, slug)
    ) WITHOUT ROWID""",
    """CREATE TABLE card_sets (
        code TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        released TEXT,
        legal_from TEXT,
        held INTEGER NOT NULL
    )""",
    """CREATE TABLE card_bans (
        card TEXT NOT NULL,
        format TEXT NOT NULL,
        effective TEXT NOT NULL,
        lifted INTEGER NOT NULL,
        dated INTEGER NOT NULL,
        url TEXT NOT NULL
    )""",
    """CREATE TABLE card_readings (
        slug TEXT PRIMARY KEY,
        digest TEXT NOT NULL,
        lines TEXT NOT NULL,
        unsupported TEXT
    )""",
)


def create_tables(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)


def create_indexes(db: Database) -> None:
    for statement in _INDEXES:
        db.execute(statement)
