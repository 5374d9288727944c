"""Opening the database, and changing it all or nothing."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from grammar.errors import InputError
from rules_db import caches
from rules_db.schema import APPLICATION_ID, SCHEMA_VERSION, migrations

__all__ = [
    "Database",
    "DatabaseError",
    "database_path",
    "explained",
    "open_database",
    "transaction",
]

LOCK_WAIT_SECONDS = 10.0

_TEMPORARY = ""  # SQLite's name for a private database that goes when it is closed
_ELSEWHERE = "or name another file with --db or JUDGECALL_DB"
_DAMAGED = f"is damaged, or is not a database. Move it away to start afresh, {_ELSEWHERE}."
_ADVICE = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again when that has finished.",
    sqlite3.SQLITE_CANTOPEN: f"cannot be opened. Check its path and permissions, {_ELSEWHERE}.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "could not grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space.",
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: f"is read-only. Make it and its folder writable, {_ELSEWHERE}.",
}


class DatabaseError(InputError):
    """The database file cannot be used. The message says what to do."""


def database_path(path: str | Path | None = None) -> Path:
    """`path`, else `$JUDGECALL_DB`, else a file in the user's data directory."""
    if named := path or os.environ.get("JUDGECALL_DB"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("judgecall", appauthor=False) / "judgecall.db"


@contextmanager
def open_database(path: str | Path | None = None, *, read_only: bool = False) -> Iterator[Database]:
    """Open the database, first building it from the starter or bringing it up to date.

    The connection belongs to the calling thread. With `read_only`, the caller cannot write to it.
    """
    file = database_path(path)
    with explained(file):
        _build_if_missing(file)
        with _connect(file) as stored, _up_to_date(stored, file) as db:
            if read_only or db is not stored:
                # Unlike opening with mode=ro, this still lets SQLite undo a killed import.
                db.execute("pragma query_only = on")
            yield db


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Take the write lock, and keep every change of the block or none."""
    db.execute("begin immediate")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """Turn SQLite's complaints about the file into a `DatabaseError`."""
    try:
        yield
    except (sqlite3.Error, json.JSONDecodeError) as error:
        # SQLite notices damage to its own structure, but not to a stored value.
        garbled = isinstance(error, json.JSONDecodeError) or "decode to UTF-8" in str(error)
        advice = _DAMAGED if garbled else _ADVICE.get(_code(error))
        if advice is None:
            raise
        raise DatabaseError(f"The database {file} {advice}") from error


def _code(error: Exception) -> int:
    """The primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _connect(file: Path | str) -> Iterator[Database]:
    # One thread uses it, but another may be the one that finds it abandoned and closes it.
    connection = sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS, check_same_thread=False)
    with closing(connection):
        db = Database(connection, execute_plugins=False)
        db.execute("pragma foreign_keys = on")
        # Changes stay in memory until they are committed, so readers can go on during an import.
        db.execute("pragma cache_spill = off")
        yield db


def _build_if_missing(file: Path) -> None:
    """Build beside the final place and move in, so that nobody sees half a database."""
    try:
        if file.exists():
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent, prefix=".judgecall-") as folder:
            draft = Path(folder) / file.name
            with _connect(draft) as db:
                _upgrade(db)
            if not file.exists():
                draft.replace(file)
    except OSError as error:
        raise DatabaseError(
            f"The database {file} cannot be created: {error.strerror}. Fix that, {_ELSEWHERE}."
        ) from error


@contextmanager
def _up_to_date(db: Database, file: Path) -> Iterator[Database]:
    """A file that cannot be written still answers, from the caches that it has.

    If its tables are an older release's, a temporary copy is migrated in its place.
    """
    if _version(db, file) < SCHEMA_VERSION or caches.stale(db):
        with _unless_read_only():
            _upgrade(db)
        if _version(db, file) < SCHEMA_VERSION:
            with _connect(_TEMPORARY) as copy:
                db.conn.backup(copy.conn)
                with transaction(copy):
                    migrations.apply(copy)
                    caches.build_missing(copy)
                yield copy
            return
    yield db


def _upgrade(db: Database) -> None:
    with transaction(db):
        migrations.apply(db)
        caches.refresh(db)


def _version(db: Database, file: Path) -> int:
    """The file's schema version, if this release can use it."""
    owner, version, tables = db.execute(
        """select application_id, user_version, (select count(*) from sqlite_master)
        from pragma_application_id, pragma_user_version"""
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise DatabaseError(
            f"The database {file} belongs to another program. Move it away, {_ELSEWHERE}."
        )
    if version > SCHEMA_VERSION:
        raise DatabaseError(
            f"The database {file} was made by a newer judgecall (schema {version}; this release "
            f"reads up to {SCHEMA_VERSION}). Upgrade judgecall, {_ELSEWHERE}."
        )
    return int(version)


@contextmanager
def _unless_read_only() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if _code(error) != sqlite3.SQLITE_READONLY:
            raise
