"""Follow a rule from one edition through the others."""

from dataclasses import dataclass, replace

from sqlite_utils import Database

from grammar.rules.numbers import Document, sort_key
from rules_db.documents.editions import Edition, get_edition, list_editions
from rules_db.documents.known import known_editions
from rules_db.lineage.links import SAME_WORDS, Change


@dataclass(frozen=True)
class Step:
    """Where a rule stands in one edition. `number` is None if that edition does not have it."""

    edition: Edition
    number: str | None
    reworded: bool = False
    """Whether its words differ from those in the edition that it was followed from."""
    change: Change | None = None
    """What happened to it since the edition before."""
    others: tuple[str, ...] = ()
    """Other rules of this edition that hold a part of it."""


def map_number(
    db: Database, document: Document, number: str, source: str, target: str
) -> str | None:
    """The number in edition `target` of the rule that is `number` in edition `source`."""
    return follow(db, document, number, source, target).number


def follow(db: Database, document: Document, number: str, source: str, target: str) -> Step:
    """Like `map_number`, and also says whether the rule was reworded on the way."""
    start, end = get_edition(db, document, source), get_edition(db, document, target)
    return lineage_of(db, start, number).get(end) or Step(end, None)


def numbers_within(db: Database, edition: Edition, section: str) -> list[str]:
    """The numbers of a top-level rule and its sub-rules, with or without stored text."""
    rows = db.execute(
        """select number from rules where edition_id = :id and number between :low and :high
        union select old_number from lineage
            where :summary and old_edition_id = :id and old_number between :low and :high
        union select new_number from lineage
            where :summary and new_edition_id = :id and new_number between :low and :high""",
        {"id": edition.id, "summary": edition.summary, "low": section, "high": f"{section}/"},
    )
    return sorted((number for (number,) in rows), key=sort_key)


def has_number(db: Database, edition: Edition, number: str) -> bool:
    """Whether the edition has this rule. The starter knows that even where it has no summary."""
    query = """select 1 from rules where edition_id = :id and number = :number
        union all select 1 from lineage
            where :summary and old_edition_id = :id and old_number = :number
        union all select 1 from lineage
            where :summary and new_edition_id = :id and new_number = :number"""
    values = {"id": edition.id, "summary": edition.summary, "number": number}
    return bool(db.execute(query, values).fetchall())


def lineage_of(db: Database, start: Edition, number: str) -> dict[Edition, Step]:
    """The rule in each edition that has it, oldest first; empty if `start` has no such rule."""
    if not has_number(db, start, number):
        return {}
    editions = list_editions(db, start.document)
    by_id = {edition.id: edition for edition in editions}
    place = {edition.id: at for at, edition in enumerate(editions)}
    steps = {start.id: Step(start, number)}
    changes: dict[int, Change] = {}
    pending = [steps[start.id]]
    while pending:
        step = pending.pop(0)
        linked: dict[int, list[tuple[str, Change]]] = {}
        for other, found, change in _links(db, step):
            if found:
                linked.setdefault(other, []).append((found, change))
            elif change == "added":
                changes.setdefault(step.edition.id, change)
        for other in sorted(linked.keys() - steps.keys(), key=place.__getitem__):
            (found, change), *parts = linked[other]
            reworded = step.reworded or change not in SAME_WORDS
            steps[other] = Step(by_id[other], found, reworded, others=tuple(n for n, _ in parts))
            changes[max(other, step.edition.id, key=place.__getitem__)] = change
            pending.append(steps[other])
    found_steps = (steps[edition.id] for edition in editions if edition.id in steps)
    return {s.edition: replace(s, change=changes.get(s.edition.id)) for s in found_steps}


def are_matched(db: Database, first: Edition, second: Edition) -> bool:
    """Whether lineage joins two editions. One new to this release needs another's text for that."""
    if {first.name, second.name} <= {known.name for known in known_editions(first.document)}:
        return True
    pairs = db.execute("select distinct old_edition_id, new_edition_id from lineage").fetchall()
    reached = {first.id}
    for _ in pairs:
        reached |= {end for pair in pairs if reached.intersection(pair) for end in pair}
    return second.id in reached


def _links(db: Database, step: Step) -> list[tuple[int, str | None, Change]]:
    """The edition and number at the far end of each of the rule's links, main ones first."""
    rows = db.execute(
        """select new_edition_id, new_number, change, main from lineage
            where old_edition_id = :id and old_number = :number
        union all select old_edition_id, old_number, change, main from lineage
            where new_edition_id = :id and new_number = :number""",
        {"id": step.edition.id, "number": step.number},
    )
    ordered = sorted(rows, key=lambda row: (not row[3], sort_key(row[1] or "")))
    return [(edition, number, change) for edition, number, change, _ in ordered]
