"""The tables, as migrations. A released migration is never edited: add another."""

from sqlite_utils import Database, Migrations

from rules_db.cards import schema as cards
from rules_db.faq import schema as faq

APPLICATION_ID = int.from_bytes(b"JdgC")
SCHEMA_VERSION = 2
"""The number of migrations below, kept in the file as SQLite's `user_version`."""

migrations = Migrations("judgecall")

_FIRST_TABLES = """
create table editions (
    id integer primary key,
    document text not null check (document in ('core', 'tournament')),
    name text not null collate nocase,
    release text,
    printed text not null,
    effective text not null,
    origin text not null check (origin in ('starter', 'html', 'pdf', 'text')),
    unique (document, name)
);
create table rules (
    id integer primary key,
    edition_id integer not null references editions (id),
    position integer not null,
    number text not null,
    body text not null,
    examples text not null,
    title text,
    section text,
    summarises text,
    unique (edition_id, number)
);
create table rulings (
    id integer primary key,
    file text not null,
    title text not null,
    question text not null,
    answer text not null,
    text text not null
);
create table caches (name text primary key, fingerprint text not null);
create table lineage (
    id integer primary key,
    old_edition_id integer not null references editions (id),
    old_number text,
    new_edition_id integer not null references editions (id),
    new_number text,
    change text not null,
    main integer not null
);
create index lineage_old on lineage (old_edition_id, old_number);
create index lineage_new on lineage (new_edition_id, new_number);
create table cross_references (
    id integer primary key,
    rule_id integer not null references rules (id) on delete cascade,
    start integer not null,
    stop integer not null,
    document text not null,
    number text not null,
    target_id integer references rules (id) on delete cascade,
    problem text,
    meant_id integer references rules (id) on delete cascade
);
create index cross_references_rule on cross_references (rule_id);
create index cross_references_target on cross_references (target_id);
create index cross_references_meant on cross_references (meant_id);
create table glossary (
    id integer primary key,
    term text not null collate nocase,
    kind text not null,
    rule_id integer not null references rules (id) on delete cascade,
    definition text not null
);
create index glossary_rule on glossary (rule_id);
create virtual table search_index using fts5 (
    name, text, context, kind unindexed, key unindexed, title unindexed, edition_id unindexed,
    weight unindexed, tokenize = 'porter unicode61 remove_diacritics 2'
);
create table search_words (word text primary key, uses integer not null) without rowid
"""


@migrations()
def create_tables(db: Database) -> None:
    for statement in _FIRST_TABLES.split(";"):
        db.execute(statement)
    cards.create_tables(db)
    faq.create_tables(db)
    db.execute(f"pragma application_id = {APPLICATION_ID}")
    db.execute("pragma user_version = 1")


@migrations()
def index_cards(db: Database) -> None:
    cards.create_indexes(db)
    faq.create_indexes(db)
    db.execute("delete from caches where name = 'merged cards'")
    db.execute("pragma user_version = 2")
