"""The Python API: a method for each command, returning what that command prints as JSON."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import date
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self

from answers.decks import DeckChecker, read_deck_list
from answers.odds import keyforge_odds, riftbound_odds
from answers.penalties import find_penalties
from answers.questions import ask
from grammar.errors import InputError
from rules_db.cards.catalog import Catalog
from rules_db.cards.details import details
from rules_db.database import database_path, explained, open_database
from rules_db.documents.editions import choose_editions
from rules_db.documents.lookup import look_up
from rules_db.faq.store import about_card
from rules_db.importing import import_paths
from rules_db.lineage.diff import diff
from rules_db.lineage.trace import trace
from rules_db.search import search
from rulings.checker import Checker

__all__ = ["InputError", "Judge"]
Json = dict[str, Any]
P = ParamSpec("P")


def _command(
    method: Callable[Concatenate["Judge", P], Json],
) -> Callable[Concatenate["Judge", P], Json]:
    """A database that is locked, full or damaged is an `InputError` at once, not on closing."""

    @wraps(method)
    def run(judge: "Judge", /, *args: P.args, **kwargs: P.kwargs) -> Json:
        with explained(judge._file):
            return method(judge, *args, **kwargs)

    return run


class Judge:
    """One open database, for use in one thread. Bad input raises `InputError`.

    `db` is a file; by default `$JUDGECALL_DB`, or the one in the user's data directory.
    """

    def __init__(self, db: str | Path | None = None) -> None:
        self._closing = ExitStack()
        self._file = database_path(db)
        self._db = self._closing.enter_context(open_database(self._file))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: Any) -> None:
        self._closing.__exit__(*problem)

    def close(self) -> None:
        self._closing.close()

    @_command
    def import_files(self, *paths: str | Path) -> Json:
        """Import rules, cards, FAQs and rulings from files or folders: all of them, or none."""
        report = import_paths(self._db, paths)
        self.__dict__.pop("_checker", None)
        return report.as_json()

    @_command
    def rule(self, reference: str, *, edition: str | None = None, on: date | None = None) -> Json:
        """A rule and its sub-rules, by a reference such as "346.1" or "TR 702.14"."""
        return look_up(self._db, reference, choose_editions(self._db, edition, on)).as_json()

    @_command
    def search(
        self, words: str, *, limit: int = 10, edition: str | None = None, on: date | None = None
    ) -> Json:
        editions = choose_editions(self._db, edition, on)
        return search(self._db, words, editions, limit=limit).as_json()

    @_command
    def trace(self, reference: str, *, edition: str | None = None) -> Json:
        """A rule's number in each edition, oldest first."""
        return trace(self._db, reference, choose_editions(self._db, edition)).as_json()

    @_command
    def diff(self, old: str, new: str) -> Json:
        return diff(self._db, old, new).as_json()

    @_command
    def card(self, name: str, *, on: date | None = None) -> Json:
        """A name that fits no card, or several, raises `InputError` with the candidates."""
        catalog = Catalog(self._db)
        found = catalog.resolve(name)
        if found.entry is None:
            raise InputError(str(found.problem))
        faqs = [faq.id for faq in about_card(self._db, found.entry.name)]
        return details(catalog, found.entry, on).as_json() | {"faqs": faqs}

    @_command
    def check(self, *paths: str | Path, edition: str | None = None) -> Json:
        """Replay the rulings in files or folders; with none, the bundled library."""
        rulings = self._checker.read(map(Path, paths))
        edition = self._checker.edition(edition)
        return {"rulings": [self._checker.check(each, edition).as_json() for each in rulings]}

    @_command
    def check_text(self, text: str, *, edition: str | None = None) -> Json:
        """Replay rulings written in a string."""
        results = self._checker.check_text(text, self._checker.edition(edition))
        return {"rulings": [result.as_json() for result in results]}

    @_command
    def ask(self, question: str, *, edition: str | None = None, on: date | None = None) -> Json:
        return ask(self._db, question, edition=edition, on=on).as_json()

    @_command
    def penalty(
        self,
        words: str,
        *,
        level: str | None = None,
        earlier: Sequence[str] = (),
        on: date | None = None,
    ) -> Json:
        """`earlier` are the player's earlier penalties, such as "2x slow play"."""
        return find_penalties(self._db, words, level=level, earlier=earlier, on=on).as_json()

    @_command
    def deck(
        self,
        text: str,
        *,
        format: str = "standard",
        level: str | None = None,
        on: date | None = None,
    ) -> Json:
        """Check a deck list or a deck code."""
        checker = DeckChecker(self._db, format=format, level=level, on=on)
        return checker.check(read_deck_list(text)).as_json()

    @_command
    def odds(self, copies: int, *, game: str = "riftbound") -> Json:
        """The chance of seeing one of so many copies, with and without a mulligan."""
        if game == "riftbound":
            return riftbound_odds(self._db, copies).as_json()
        if game == "keyforge":
            return keyforge_odds(copies).as_json()
        raise InputError(f'The games are "riftbound" and "keyforge", not "{game}".')

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._db)
