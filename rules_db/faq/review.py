"""Whether an answer still stands: what has changed in the rules and cards that it rests on."""

import re
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from sqlite_utils import Database

from grammar.errors import InputError
from rules_db.cards.catalog import Catalog
from rules_db.documents.editions import choose_editions, list_editions
from rules_db.faq import store
from rules_db.faq.entry import Faq
from rules_db.lineage.history import are_matched, follow, has_number


@dataclass(frozen=True, slots=True)
class Citation:
    """A cited rule, and its number in the edition being read: None if it is not found there."""

    cited: str
    number: str | None
    changed: bool


@dataclass(frozen=True, slots=True)
class Review:
    faq: Faq
    citations: tuple[Citation, ...]
    cautions: tuple[str, ...]

    @property
    def flagged(self) -> bool:
        """Whether a rule that it cites has been reworded or removed. Renumbering is no change."""
        return any(citation.changed for citation in self.citations)

    def as_json(self) -> dict[str, Any]:
        return self.faq.as_json() | {
            "citations": [asdict(citation) for citation in self.citations],
            "flagged": self.flagged,
            "cautions": list(self.cautions),
        }


def review(db: Database, faq: Faq, edition: str, catalog: Catalog | None = None) -> Review:
    """An entry as read under a Core edition."""
    editions = {each.name: each for each in list_editions(db, "core")}
    if faq.edition is None or faq.edition not in editions:
        unknown = f"It dates from {faq.published}, and its edition of the rules is not held here."
        return Review(faq, (), (unknown,))
    if not are_matched(db, editions[faq.edition], editions[edition]):
        unmatched = f"It is for Core Rules {faq.edition}. Import those to check it in {edition}."
        return Review(faq, (), (unmatched,))
    citations = []
    for cited in faq.rules:
        # A number that its own edition lacks is the author's slip, not a change in the rules.
        if has_number(db, editions[faq.edition], cited):
            step = follow(db, "core", cited, faq.edition, edition)
            citations.append(Citation(cited, step.number, step.reworded or step.number is None))
    cautions = [
        _change(citation, faq.edition, edition) for citation in citations if citation.changed
    ]
    if not citations and faq.edition != edition:
        cautions.append(f"It was written for Core Rules {faq.edition} and cites no rule to check.")
    catalog = catalog or Catalog(db)
    reviewed = max(faq.published, editions[faq.edition].effective)
    for name in faq.cards:
        if catalog.get(name) and (later := catalog.errata_after(name, reviewed)):
            cautions.append(f"{name} has had errata since, on {later[-1].date}.")
    return Review(faq, tuple(citations), tuple(cautions))


def find(
    db: Database,
    faq_id: str | None = None,
    *,
    card: str | None = None,
    rule: str | None = None,
    flagged: bool = False,
    edition: str | None = None,
    on: date | None = None,
) -> list[Review]:
    """The entries that pass every filter. `rule` is numbered as in the edition being read."""
    core = choose_editions(db, edition, on).get("core")
    if core is None:
        raise InputError("No edition of the Core Rules was in force then.")
    catalog = Catalog(db)
    faqs = [faq for faq in store.entries(db) if faq_id in (None, faq.id, faq.page)]
    if card is not None:
        resolution = catalog.resolve(card)
        if resolution.entry is None:
            raise InputError(f"{resolution.problem}")
        faqs = [faq for faq in faqs if resolution.entry.name in faq.cards]
    reviews = [review(db, faq, core.name, catalog) for faq in faqs]
    if rule is not None:
        number = re.fullmatch(r"(?:cr|rule)? ?(\d{3}(?:\.\w+)*)\.?", rule.strip().lower())
        if number is None:
            raise InputError(f"{rule!r} is not a Core rule's number, such as 346.1.")
        reviews = [r for r in reviews if any(_under(c.number, number[1]) for c in r.citations)]
    return [each for each in reviews if each.flagged or not flagged]


def _under(number: str | None, parent: str) -> bool:
    return f"{number}.".startswith(f"{parent}.")


def _change(citation: Citation, written_for: str, edition: str) -> str:
    rule = f"Rule {citation.cited} of Core Rules {written_for}, which it cites,"
    if citation.number is None:
        return f"{rule} is not in {edition}."
    number = "" if citation.number == citation.cited else f", as {citation.number}"
    return f"{rule} is worded differently in {edition}{number}."
