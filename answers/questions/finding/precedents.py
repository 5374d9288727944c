"""Questions that already have an answer: the library's rulings, users' own, and FAQs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from answers.questions.finding.topics import RuleKey, Verdict
from grammar.rules.numbers import read_reference
from rules_db.database import Database
from rules_db.documents.known import known_editions
from rules_db.faq import store
from rules_db.faq.entry import Faq
from rules_db.rulings import StoredRuling, read_rulings, stored_rulings

_OPENING = re.compile(
    r"(?i)(yes|no)(?:[.!:;]|,(?= (?:because|since|as (?!long)|the|it|you|a|an|they)\b)(?![^.]*"
    r"\b(?:but|if|unless|only|provided|except)\b))"
)


@dataclass(frozen=True, eq=False)
class Precedent:
    """`cites` are numbered as in the Core `edition`, and the Tournament Rules of its day."""

    title: str
    question: str
    answer: str
    source: str
    edition: str | None
    cites: tuple[RuleKey, ...]
    origin: Faq | StoredRuling

    @property
    def verdict(self) -> Verdict | None:
        """The answer's first word, if no condition hangs on it, as in "Yes, unless"."""
        opening = _OPENING.match(self.answer)
        if opening is None:
            return None
        return "yes" if opening[1].lower() == "yes" else "no"

    def as_json(self) -> dict[str, object]:
        faq = self.origin if isinstance(self.origin, Faq) else None
        return {
            "title": self.title,
            "question": self.question,
            "answer": self.answer,
            "source": self.source,
            "kind": "faq" if faq else "ruling",
            "id": faq.id if faq else None,
            "url": faq.url if faq else None,
            "licence": faq.licence if faq else None,
        }


def precedents(db: Database) -> list[Precedent]:
    rulings = {ruling.title: ruling for ruling in (*stored_rulings(db), *_library())}
    return [*map(_from_ruling, rulings.values()), *map(_from_faq, store.entries(db))]


def _library() -> Iterator[StoredRuling]:
    for file in sorted(Path(str(files("rulings"))).glob("library/**/*.ruling")):
        yield from read_rulings(str(file), file.read_text(encoding="utf-8"))


def _from_faq(faq: Faq) -> Precedent:
    cites: tuple[RuleKey, ...] = tuple(("core", number) for number in faq.rules)
    return Precedent(faq.question, faq.question, faq.answer, faq.source, faq.edition, cites, faq)


def _from_ruling(ruling: StoredRuling) -> Precedent:
    found = re.findall(r"(?im)^[ \t]*(rules|cites|source)[ \t]*:(.*?)(?:\s#.*)?$", ruling.text)
    headers = {key.lower(): value.strip() for key, value in found}
    references = map(read_reference, re.split("[,;]", headers.get("cites", "")))
    return Precedent(
        ruling.title,
        ruling.question or ruling.title,
        ruling.answer,
        headers.get("source") or Path(ruling.file).name,
        headers.get("rules") or known_editions("core")[-1].name,
        tuple((each.document or "core", each.number) for each in references if each),
        ruling,
    )
