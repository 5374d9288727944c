"""Cross-references, read in either direction and across both documents."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from grammar.rules.numbers import PREFIXES, Document
from rules_db.documents.editions import Edition, list_editions
from rules_db.documents.rules import Rule, get_rule


@dataclass(frozen=True)
class CrossReference:
    source: Rule
    start: int
    stop: int
    """`source.text[start:stop]` is the number as printed."""
    document: Document
    number: str
    target: Rule | None
    """The rule that has this number, if the database has its text."""
    problem: Literal["missing", "stale"] | None
    meant: Rule | None
    """For a missing or stale number, the rule that seems to be meant."""

    def describe_problem(self) -> str:
        cited = f"{PREFIXES[self.document]} {self.number}"
        fault = "does not exist" if self.problem == "missing" else "is about something else"
        sentence = f"{self.source.citation} cites {cited}, which {fault}."
        if self.meant is None:
            return sentence
        return f"{sentence} It seems to mean {self.meant.citation} ({self.meant.gist})."

    def as_json(self) -> dict[str, object]:
        return {
            "from": {"document": self.source.edition.document, "number": self.source.number},
            "document": self.document,
            "number": self.number,
            "problem": self.problem,
            "meant": self.meant.number if self.meant else None,
        }


def references_from(db: Database, rule: Rule) -> list[CrossReference]:
    """What a rule cites, in the order of its text."""
    where = "source.edition_id = ? and source.number = ?"
    return _select(db, where, [rule.edition.id, rule.number])


def references_to(db: Database, rule: Rule) -> list[CrossReference]:
    """What cites a rule. A stale reference counts for the rule that it means."""
    rule_id = "(select id from rules where edition_id = ?1 and number = ?2)"
    where = f"meant_id = {rule_id} or (target_id = {rule_id} and problem is null)"
    found = _select(db, where, [rule.edition.id, rule.number])
    # Several editions of the other document can overlap with this one: keep the last of them.
    latest = {each.source.edition.document: each.source.edition for each in found}
    return [each for each in found if each.source.edition in latest.values()]


def stale_references(
    db: Database, edition: Edition, among: Collection[str] | None = None
) -> list[CrossReference]:
    """References to numbers that are gone or now mean something else, in some rules or in all."""
    where = "source.edition_id = ? and problem is not null"
    if among is None:
        return _select(db, where, [edition.id])
    where += " and source.number in (select value from json_each(?))"
    return _select(db, where, [edition.id, json.dumps(list(among))])


def _select(db: Database, where: str, values: list[int | str]) -> list[CrossReference]:
    rows = db.execute(
        f"""select source.edition_id, source.number, target.edition_id, target.number,
            meant.edition_id, meant.number, start, stop, document, cited.number, problem
        from cross_references as cited
        join rules as source on source.id = rule_id
        left join rules as target on target.id = target_id
        left join rules as meant on meant.id = meant_id
        where {where} order by cited.id""",
        values,
    ).fetchall()
    editions = {edition.id: edition for edition in list_editions(db)} if rows else {}
    found = []
    for *ends, start, stop, document, number, problem in rows:
        source, target, meant = (
            get_rule(db, editions[edition_id], end) if end else None
            for edition_id, end in zip(ends[::2], ends[1::2], strict=True)
        )
        assert source is not None
        found.append(CrossReference(source, start, stop, document, number, target, problem, meant))
    return found
