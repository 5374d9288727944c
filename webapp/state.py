"""What requests share: a read-only connection for each thread, and what was worked out from it."""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from flask import current_app, g

from grammar.limits import MAX_PAGE_CACHE_BYTES
from rules_db.cards.catalog import Catalog
from rules_db.database import Database, database_path, open_database
from rulings.checker import Checker

P = ParamSpec("P")
T = TypeVar("T")

_ENTRY_OVERHEAD = 2_000


class Page(NamedTuple):
    body: bytes
    headers: list[tuple[str, str]]


class Pages:
    """Finished responses. The least recently used go when they take too much memory."""

    def __init__(self) -> None:
        self._pages: OrderedDict[str, Page] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: str) -> Page | None:
        with self._lock:
            if page := self._pages.get(key):
                self._pages.move_to_end(key)
            return page

    def add(self, key: str, page: Page) -> None:
        with self._lock:
            if key not in self._pages:
                self._pages[key] = page
                self._size += _size(key, page)
            while self._size > MAX_PAGE_CACHE_BYTES:
                self._size -= _size(*self._pages.popitem(last=False))


def _size(key: str, page: Page) -> int:
    return len(key) + len(page.body) + _ENTRY_OVERHEAD


class Snapshot:
    """All that was derived from one state of the database, on one day."""

    def __init__(self, stamp: Hashable) -> None:
        self.stamp = stamp
        self.pages = Pages()
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = make()
        value: T = self._values[key]
        return value

    def is_making(self, key: Hashable) -> bool:
        """Whether `once` would have to wait for another thread."""
        return key not in self._values and key in self._locks and self._locks[key].locked()


class _Reader:
    """One thread's connection. It is closed when the thread ends or the site is discarded."""

    snapshot: Snapshot | None = None
    db: Database
    checker: Checker

    def __init__(self) -> None:
        self.open = ExitStack()
        # Not at exit, when a daemon thread may be in the middle of a query.
        weakref.finalize(self, self.open.close).atexit = False


class Site:
    def __init__(self, db_path: str | Path | None) -> None:
        self.file = database_path(db_path).absolute()
        # A database that cannot be used should stop the start, not the first request.
        with open_database(self.file):
            pass
        self._snapshot = Snapshot(None)
        self._thread = threading.local()
        self._lock = threading.Lock()

    @property
    def _reader(self) -> _Reader:
        if not hasattr(self._thread, "reader"):
            self._thread.reader = _Reader()
        reader: _Reader = self._thread.reader
        return reader

    def snapshot(self) -> Snapshot:
        """An import or a sync changes the file, and midnight can change what is in force."""
        try:
            status = self.file.stat()
            stamp: Hashable = (status.st_ino, status.st_mtime_ns, status.st_size, date.today())
        except OSError:
            stamp = object()
        with self._lock:
            if stamp != self._snapshot.stamp:
                self._snapshot = Snapshot(stamp)
            return self._snapshot

    def reader(self, snapshot: Snapshot) -> _Reader:
        reader = self._reader
        if reader.snapshot is not snapshot:
            self.close()
            reader.db = reader.open.enter_context(open_database(self.file, read_only=True))
            reader.checker = Checker(reader.db)
            reader.snapshot = snapshot
        return reader

    def explain(self, error: Exception) -> None:
        """Close the thread's connection, and raise DatabaseError if the file caused `error`."""
        self._reader.snapshot = None
        self._reader.open.__exit__(type(error), error, error.__traceback__)

    def close(self) -> None:
        """Close the calling thread's connection."""
        self._reader.snapshot = None
        self._reader.open.close()


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def snapshot() -> Snapshot:
    """The state that the current request began in."""
    if "snapshot" not in g:
        g.snapshot = site().snapshot()
    found: Snapshot = g.snapshot
    return found


def db() -> Database:
    return site().reader(snapshot()).db


def checker() -> Checker:
    return site().reader(snapshot()).checker


def catalog() -> Catalog:
    return checker().pool.catalog


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Work a value out once for each snapshot. Threads share it, so it may hold no connection."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, tuple(kwargs.items()))
        return snapshot().once(key, lambda: function(*args, **kwargs))

    return recall
