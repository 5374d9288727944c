"""Import files and folders, all or nothing."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from grammar.errors import InputError
from rules_db import caches, rulings
from rules_db.cards import store as cards
from rules_db.cards.records import Batch
from rules_db.database import transaction
from rules_db.documents import store as documents
from rules_db.documents.editions import get_edition
from rules_db.documents.references import stale_references
from rules_db.documents.store import Copy
from rules_db.faq import store as faq
from rules_db.faq.entry import FaqBatch
from rules_db.folders import files_under
from rules_db.reading import Content, Naming, UnknownKind, read_file

Status = Literal["imported", "unchanged", "skipped"]


@dataclass(frozen=True)
class FileReport:
    file: str
    kind: Literal["rules", "cards", "faq", "rulings"] | None
    status: Status
    description: str
    """What the file holds, or why it was skipped."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ImportReport:
    files: list[FileReport]

    @property
    def changed(self) -> bool:
        return any(report.status == "imported" for report in self.files)

    def as_json(self) -> dict[str, object]:
        return {"changed": self.changed, "files": [asdict(report) for report in self.files]}


def import_paths(
    db: Database,
    paths: Iterable[str | Path],
    progress: Callable[[str], None] = lambda message: None,
    *,
    edition: str | None = None,
    effective: date | None = None,
) -> ImportReport:
    """Read everything first, then store it in one transaction. Any bad file stops it all.

    `edition` and `effective` name and date a single rules document that the package does not know.
    """
    contents, skipped = _read(paths, Naming(edition, effective))
    copies = {file: content for file, content in contents.items() if isinstance(content, Copy)}
    if not contents:
        reasons = "".join(f"\n  {report.file}: {report.description}" for report in skipped)
        raise InputError(f"There is nothing here to import.{reasons}")
    if (edition or effective) and len(copies) != 1:
        raise InputError("--edition and --effective describe one rules document. Import it alone.")
    if edition is None and effective is None:
        copies = {file: documents.as_named_before(db, copy) for file, copy in copies.items()}
        contents |= copies
    for file, winner in _outranked(copies).items():
        del contents[file]
        reason = f"{copies[file]} is taken from {winner.name} instead."
        skipped.append(FileReport(str(file), "rules", "skipped", reason))

    with transaction(db):
        reports = {file: _save(db, str(file), content) for file, content in contents.items()}
        changed = {r.kind for r in reports.values() if r.kind and r.status == "imported"}
        if changed:
            progress("Matching editions and indexing" if "rules" in changed else "Indexing")
        caches.refresh(db, changed)
        cards.parse_missing(db, progress)
    files = [_with_stale_references(db, reports[file], contents[file]) for file in contents]
    return ImportReport(files + skipped)


def _read(
    paths: Iterable[str | Path], naming: Naming
) -> tuple[dict[Path, Content], list[FileReport]]:
    contents, skipped = {}, []
    for path in map(Path, paths):
        if not path.is_dir():
            contents[path] = read_file(path, naming)
            continue
        for file in files_under(path):
            try:
                contents[file] = read_file(file, naming)
            except UnknownKind as error:
                reason = error.message.partition(". ")[0].rstrip(".")
                skipped.append(FileReport(str(file), None, "skipped", f"{reason}."))
    return contents, skipped


def _outranked(copies: dict[Path, Copy]) -> dict[Path, Path]:
    """For each copy of an edition that is not the best one here, the file of the best."""
    best: dict[str, Path] = {}
    for file, copy in copies.items():
        if str(copy) not in best or not copy.yields_to(copies[best[str(copy)]].origin):
            best[str(copy)] = file
    return {file: best[str(copy)] for file, copy in copies.items() if best[str(copy)] != file}


def _save(db: Database, file: str, content: Content) -> FileReport:
    match content:
        case Copy():
            outcome = documents.save(db, content)
            if outcome == "outranked":
                return FileReport(file, "rules", "skipped", f"A better copy of {content} is held.")
            holds = f"{content}, {_count(len(content.rules), 'rule')}"
            return FileReport(file, "rules", outcome, holds, content.warnings)
        case Batch():
            holds = f"{content.source}, {_count(len(content.records), 'record')}"
            return FileReport(file, "cards", _status(cards.save(db, content)), holds)
        case FaqBatch():
            holds = f"{content.source}, {_count(len(content.entries), 'answer')}"
            return FileReport(file, "faq", _status(faq.save(db, content)), holds)
        case _:
            holds = _count(len(content), "ruling")
            return FileReport(file, "rulings", _status(rulings.save(db, content)), holds)


def _with_stale_references(db: Database, report: FileReport, content: Content) -> FileReport:
    if not isinstance(content, Copy) or report.status != "imported":
        return report
    edition = get_edition(db, content.document, content.name)
    stale = tuple(each.describe_problem() for each in stale_references(db, edition))
    return replace(report, warnings=report.warnings + stale)


def _status(changed: bool) -> Status:
    return "imported" if changed else "unchanged"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
