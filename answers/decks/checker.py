"""Check lists for one format, level and day."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from answers.citing import Citer
from answers.decks.construction import check_construction, check_team
from answers.decks.deck import Deck, build_deck
from answers.decks.identifying import Identifier
from answers.decks.legality import check_legality, check_names
from answers.decks.listing import DeckList
from answers.decks.reading import read_deck_file
from answers.decks.report import DeckReport, EventReport, Remark
from answers.decks.setting import Finding, Format, Setting, Weight
from answers.levels import Level, read_level
from grammar.errors import InputError
from grammar.limits import MAX_EVENT_LISTS
from rules_db.cards.catalog import Catalog
from rules_db.database import Database
from rules_db.documents.editions import choose_editions, editions_named, list_editions
from rules_db.documents.rules import get_rule
from rules_db.folders import files_under

_LIST_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".deck", ".dek")
_FORMAT_NAMES = {"constructed": Format.STANDARD} | {format.value: format for format in Format}
# For a database without the rule's text: the sideboard grew in the edition of this date.
_LARGER_SIDEBOARD_FROM, _SIDEBOARD_BEFORE, _SIDEBOARD_SINCE = "2026-07-16", 8, 10


class DeckChecker:
    """`preconstructed` says that a deck is an unchanged product, for one that is not known here."""

    def __init__(
        self,
        db: Database,
        *,
        format: str = Format.STANDARD,
        level: str | None = None,
        preconstructed: bool = False,
        edition: str | None = None,
        on: date | None = None,
    ) -> None:
        chosen = _FORMAT_NAMES.get(format.strip().lower())
        if chosen is None:
            raise InputError(f"No format is called {format!r}; choose from {', '.join(Format)}.")
        day = on or _last_day_of(db, edition)
        # Limits follow the day even if only an older edition's text has been imported.
        self._citer = Citer(db, choose_editions(db, edition, on if edition else day))
        self._setting = Setting(
            chosen,
            read_level(level) or (Level.CASUAL if preconstructed else None),
            day,
            Identifier(Catalog(db)),
            _sideboard_limit(db, self._citer),
            exempts_preconstructed=bool(self._citer.cite("TR 601.2.d.2")),
            vouched_preconstructed=preconstructed,
        )

    def check(self, listed: DeckList, teammate: DeckList | None = None) -> DeckReport:
        """Every violation at once. With a teammate's list, those of the whole team."""
        setting = self._setting
        if teammate and setting.format is Format.STANDARD:
            setting = replace(setting, format=Format.TEAMS)
        deck = self._build(listed)
        findings = list(_findings(deck, setting))
        if teammate:
            other = self._build(teammate)
            findings += [replace(f, text=f"Teammate: {f.text}") for f in _findings(other, setting)]
            findings += check_team(deck, other)
        elif setting.format is Format.TEAMS:
            text = (
                "The teammate's list was not given. It must not share the Legend or a battlefield."
            )
            findings.append(Finding(text, ("CR 491.8.h", "CR 491.8.i"), Weight.NOTE))
        if any(finding.weight is Weight.UNKNOWN_CARD for finding in findings):
            findings.append(Finding(setting.identifier.catalog.holdings(), weight=Weight.NOTE))
        for edition in self._citer.stand_ins if setting.format is not Format.CASUAL else ():
            text = f"No edition is known for that day, so {edition} was used."
            findings.append(Finding(text, weight=Weight.NOTE))
        remarks = [
            Remark(f.text, f.weight, self._citer.cite(*f.rules), f.line, f.suggestions)
            for f in dict.fromkeys(findings)
        ]
        return DeckReport(
            deck,
            setting.format,
            setting.level,
            setting.on,
            tuple(self._citer.editions.values()),
            tuple(remark for remark in remarks if remark.weight is not Weight.NOTE),
            tuple(remark for remark in remarks if remark.weight is Weight.NOTE),
        )

    def check_event(self, paths: Iterable[str | Path]) -> EventReport:
        """Check files, and the lists in folders. One bad file does not stop the others."""
        lists: list[Path] = []
        skipped: list[Path] = []
        for path in map(Path, paths):
            for file in files_under(path) if path.is_dir() else [path]:
                is_list = file == path or file.suffix.lower() in _LIST_SUFFIXES
                (lists if is_list else skipped).append(file)
                if len(lists) > MAX_EVENT_LISTS:
                    raise InputError(f"At most {MAX_EVENT_LISTS:,} lists can be checked at once.")
        if not lists:
            raise InputError("There are no deck lists there (.txt, .csv, .tsv, .deck or .dek).")
        reports, errors = [], []
        for file in lists:
            try:
                reports.append(self.check(read_deck_file(file)))
            except InputError as error:
                errors.append(str(error))
        return EventReport(tuple(reports), tuple(errors), tuple(map(str, skipped)))

    def _build(self, listed: DeckList) -> Deck:
        if self._setting.format.limited:
            blank = re.compile(r"blank(?: battlefields?)?", re.I)
            lines = tuple(line for line in listed.lines if not blank.fullmatch(line.name))
            listed = replace(listed, lines=lines)
        return build_deck(listed, self._setting.identifier)


def _findings(deck: Deck, setting: Setting) -> Iterator[Finding]:
    yield from (Finding(note, weight=Weight.NOTE) for note in deck.notes)
    yield from check_names(deck, setting)
    yield from check_construction(deck, setting)
    yield from check_legality(deck, setting)


def _last_day_of(db: Database, name: str | None) -> date:
    """Today, or the last day on which the named edition was in force."""
    if name is None:
        return date.today()
    named = editions_named(db, name)[0]
    later = [e for e in list_editions(db, named.document) if e.effective > named.effective]
    ends = [date.fromisoformat(edition.effective) - timedelta(days=1) for edition in later]
    return max(min([date.today(), *ends]), date.fromisoformat(named.effective))


def _sideboard_limit(db: Database, citer: Citer) -> int:
    edition = citer.editions["tournament"]
    for cited in () if edition.summary else citer.cite("TR 601.1.c.1"):
        rule = get_rule(db, edition, cited.number)
        if rule and (size := re.search(r"(\d+) or fewer", rule.text)):
            return int(size[1])
    return _SIDEBOARD_SINCE if edition.printed >= _LARGER_SIDEBOARD_FROM else _SIDEBOARD_BEFORE
