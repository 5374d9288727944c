"""Look a rule up as a person asks for it, and say when its number can mislead."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlite_utils import Database

from grammar.rules.numbers import PREFIXES, TITLES, Reference, is_within, parse_reference
from rules_db.documents.editions import (
    HOW_TO_GET_TEXT,
    Edition,
    Selection,
    edition_notes,
    list_editions,
)
from rules_db.documents.references import stale_references
from rules_db.documents.rules import Rule, get_rule, with_subrules
from rules_db.lineage.history import has_number, lineage_of


@dataclass(frozen=True)
class Elsewhere:
    """What the number that was asked for means in other editions."""

    editions: tuple[Edition, ...]
    gist: str | None
    now: str | None
    """That rule's number in the edition being read, if it has one."""


@dataclass(frozen=True)
class Lookup:
    reference: Reference
    rules: list[Rule]
    """In each document the rule, then its sub-rules. Core comes first."""
    notes: list[str]

    def as_json(self) -> dict[str, object]:
        return {"rules": [rule.as_json() for rule in self.rules], "notes": self.notes}


def look_up(db: Database, typed: str, selection: Selection) -> Lookup:
    """The rules that `typed` names. If there are none, the notes say why."""
    reference = parse_reference(typed)
    editions = [e for e in selection.values() if reference.document in (None, e.document)]
    rules: list[Rule] = []
    notes: list[str] = []
    for edition in editions:
        found = with_subrules(db, edition, reference.number, reference.last)
        rules += found
        about_number = [] if reference.last else list(_number_notes(db, edition, reference, found))
        notes += about_number
        if found:
            notes += _text_notes(db, edition, found)
            notes += edition_notes(db, edition)
    if not editions and reference.document:
        notes.append(f"No known edition of the {TITLES[reference.document]} was in force then.")
    elif not rules and not notes:
        notes.append(f"There is no rule {reference} in {' or '.join(map(str, editions))}.")
    return Lookup(reference, rules, notes)


def other_meanings(db: Database, edition: Edition, number: str) -> list[Elsewhere]:
    """The different rules that have this number in other editions, latest first.

    Later editions count only if this edition has no such number.
    """
    editions = list_editions(db, edition.document)
    same = lineage_of(db, edition, number)
    meanings: dict[object, Elsewhere] = {}
    for other in reversed(editions[: editions.index(edition)] if same else editions):
        if other in same and same[other].number == number:
            continue
        if not (steps := lineage_of(db, other, number)):
            continue
        now = steps[edition].number if edition in steps else None
        if now == number or not any(step.change for step in steps.values()):
            continue
        last = list(steps.values())[-1]
        gist = rule.gist if (rule := get_rule(db, other, number)) else None
        known = meanings.get((last.edition, last.number), Elsewhere((), gist, now))
        meanings[last.edition, last.number] = Elsewhere((other, *known.editions), known.gist, now)
    return list(meanings.values())


def _number_notes(
    db: Database, edition: Edition, reference: Reference, found: list[Rule]
) -> Iterator[str]:
    number = reference.number
    citation = f"{PREFIXES[edition.document]} {number}"
    exists = has_number(db, edition, number)
    meanings = other_meanings(db, edition, number)
    if exists and not any(rule.number == number for rule in found):
        yield f"{edition} has a rule {number}, but there is no summary of it. {HOW_TO_GET_TEXT}"
    elif not exists and (meanings or (found and not is_within(number, found[0].number))):
        yield f"There is no rule {number} in {edition}."
    for meaning in meanings:
        names = ", ".join(each.name for each in meaning.editions)
        what = f"“{meaning.gist}”" if meaning.gist else "another rule"
        fate = f"is {meaning.now} in {edition.name}" if meaning.now else f"is not in {edition.name}"
        yield f"In {TITLES[edition.document]} {names}, {citation} means {what}, which {fate}."


def _text_notes(db: Database, edition: Edition, found: list[Rule]) -> Iterator[str]:
    if differing := [rule for rule in found if rule.summarises]:
        yield (
            f"The summary of {', '.join(rule.number for rule in differing)} follows edition "
            f"{differing[0].summarises}; {edition} words it differently."
        )
    for reference in stale_references(db, edition, [rule.number for rule in found]):
        yield reference.describe_problem()
