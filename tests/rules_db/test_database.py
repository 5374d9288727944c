import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from rules_db import database
from rules_db.cards import sources
from rules_db.cards import store as cards
from rules_db.cards.catalog import Catalog
from rules_db.cards.details import details
from rules_db.cards.records import Ban, Batch
from rules_db.database import Database, DatabaseError, database_path, open_database, transaction
from rules_db.faq import store as faqs
from rules_db.faq.entry import Faq, FaqBatch
from rules_db.schema import SCHEMA_VERSION, migrations


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def assert_refused_untouched(path, message):
    before = path.read_bytes()
    with pytest.raises(DatabaseError, match=message), open_database(path):
        pass
    assert path.read_bytes() == before


def test_where_the_database_is(monkeypatch, tmp_path):
    monkeypatch.setenv("JUDGECALL_DB", str(tmp_path / "named.db"))
    assert database_path(tmp_path / "given.db").name == "given.db"
    assert database_path().name == "named.db"
    monkeypatch.delenv("JUDGECALL_DB")
    assert database_path().parts[-2:] == ("judgecall", "judgecall.db")


def test_a_missing_database_is_built_once_by_racing_openers(tmp_path):
    path = tmp_path / "new folder?" / "rules #1.db"

    def count(_):
        with open_database(path, read_only=True) as db:
            return db["rules"].count

    with ThreadPoolExecutor(3) as pool:
        (rules,) = set(pool.map(count, range(3)))
    assert rules > 0
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_build_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("rules_db.starter.loading.read_digest", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError), open_database(tmp_path / "new.db"):
        pass
    assert list(tmp_path.iterdir()) == []


def test_version_and_foreign_keys(starter_db):
    with open_database(starter_db) as db:
        assert db.execute("pragma user_version").fetchone() == (SCHEMA_VERSION,)
        assert len(migrations.applied(db)) == SCHEMA_VERSION
        with pytest.raises(sqlite3.IntegrityError):
            db.execute("delete from editions")


def test_a_newer_database_is_refused(starter_db):
    run(starter_db, f"pragma user_version = {SCHEMA_VERSION + 1}")
    assert_refused_untouched(starter_db, "newer judgecall")


def test_other_files_are_refused(tmp_path, starter_db):
    run(tmp_path / "other.db", "create table recipes (name)")
    assert_refused_untouched(tmp_path / "other.db", "another program")
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    assert_refused_untouched(tmp_path / "notes.txt", "damaged")
    starter_db.write_bytes(starter_db.read_bytes()[:20_000])
    assert_refused_untouched(starter_db, "damaged")


@pytest.mark.parametrize(("name", "message"), [(".", "be opened"), ("starter.db/x", "be created")])
def test_an_impossible_path_is_explained(starter_db, name, message):
    with pytest.raises(DatabaseError, match=message), open_database(starter_db.parent / name):
        pass


def test_a_writer_blocks_other_writers_but_not_readers(starter_db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    with open_database(starter_db) as writer, transaction(writer):
        writer.execute("delete from rules")
        with open_database(starter_db, read_only=True) as reader:
            assert reader["rules"].count > 0
        with (
            pytest.raises(DatabaseError, match="locked"),
            open_database(starter_db) as second,
            transaction(second),
        ):
            pass


def test_read_only_refuses_a_write(starter_db):
    with (
        pytest.raises(DatabaseError, match="read-only"),
        open_database(starter_db, read_only=True) as db,
    ):
        db.execute("delete from rules")


def write_protect(monkeypatch):
    """Permissions do not bind root, so have SQLite protect every file."""
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda file, **_: connect(file and f"{file.as_uri()}?mode=ro", uri=True)
    )


def test_a_write_protected_file_answers_from_its_old_caches(starter_db, monkeypatch):
    run(starter_db, "update caches set fingerprint = 'old'")
    write_protect(monkeypatch)
    with open_database(starter_db) as db:
        assert db["rules"].count > 0


@pytest.fixture
def first_version(starter_db, tmp_path):
    """A file with only the first migration's tables, holding a card, a ban and a FAQ."""
    path = tmp_path / "first.db"
    card = {
        "publicCode": "TST-001",
        "name": "Hop",
        "cardTypes": ["Spell"],
        "abilityText": "Draw 1.",
    }
    faq = Faq("page/1", "", "Is Hop quick?", "No.", "Us", "", False, "", "2026-08-01")
    with closing(Database(path)) as db, db.atomic():
        migrations.apply(db, stop_before="index_cards")
        cards.save(db, sources.read([card]))
        cards.save(db, Batch("bans", (Ban("hop", "standard", "2026-01-01"),)))
        faqs.save(db, FaqBatch("Us", (faq,)))
        with closing(Database(starter_db)) as current:
            for table in ("editions", "rules", "caches"):
                db[table].insert_all(r for r in current[table].rows if r.get("name") != "faq cards")
    assert run(path, "pragma user_version") == [(1,)]
    return path


def assert_whole(db):
    catalog = Catalog(db)
    shown = details(catalog, catalog.resolve("TST-001").entry).as_json()
    assert (shown["name"], shown["text"], shown["playable"]) == ("Hop", "Draw 1.", True)
    assert shown["legality"][0]["reason"] == "banned since 2026-01-01"
    assert [faq.id for faq in faqs.about_card(db, "Hop")] == ["page/1"]
    assert catalog.get("Hidden Blade").starter
    assert db["rules"].count > 0


def test_the_first_version_is_migrated_whole(first_version):
    with open_database(first_version, read_only=True) as db:
        assert_whole(db)
    assert run(first_version, "pragma user_version") == [(SCHEMA_VERSION,)]


def test_a_write_protected_first_version_answers_and_takes_no_import(first_version, monkeypatch):
    before = first_version.read_bytes()
    write_protect(monkeypatch)
    with pytest.raises(DatabaseError, match="read-only"), open_database(first_version) as db:
        assert_whole(db)
        db.execute("delete from faqs")
    assert first_version.read_bytes() == before


def test_a_full_disk_is_explained(starter_db):
    with pytest.raises(DatabaseError, match="disk is full"), open_database(starter_db) as db:
        db.execute("pragma max_page_count = 1")
        with transaction(db):
            db.execute("insert into caches values ('large', zeroblob(5000000))")


def test_caches_of_other_code_are_rebuilt_and_current_ones_left_alone(starter_db):
    before = starter_db.read_bytes()
    with open_database(starter_db):
        assert starter_db.read_bytes() == before
    links = run(starter_db, "select count(*) from lineage")
    run(starter_db, "delete from lineage")
    run(starter_db, "update caches set fingerprint = 'old' where name = 'lineage'")
    with open_database(starter_db, read_only=True):
        assert run(starter_db, "select count(*) from lineage") == links


def test_every_table_is_documented(starter_db):
    page = (Path(__file__).parents[2] / "docs" / "database.md").read_text()
    tables = run(starter_db, "select name from pragma_table_list where type != 'shadow'")
    assert [t for (t,) in tables if f"`{t}`" not in page and not t.startswith("sqlite_")] == []
