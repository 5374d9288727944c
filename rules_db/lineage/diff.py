"""What changed between two editions, word by word and by section."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from sqlite_utils import Database

from grammar.errors import InputError
from grammar.rules.numbers import DOCUMENTS, Document, is_within, read_reference, sort_key
from rules_db.documents.editions import HOW_TO_GET_TEXT, Edition, editions_named
from rules_db.documents.rules import Rule, all_rules
from rules_db.lineage.building import links_between
from rules_db.lineage.links import SAME_WORDS, Change, Link
from rules_db.lineage.wording import words


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class RuleChange:
    change: Change
    old: str | None
    new: str | None
    pieces: list[Piece]

    def as_json(self) -> dict[str, object]:
        pieces = [piece._asdict() for piece in self.pieces]
        return {"change": self.change, "old": self.old, "new": self.new, "words": pieces}


@dataclass(frozen=True)
class SectionChanges:
    number: str
    title: str
    changes: list[RuleChange]


@dataclass(frozen=True)
class Diff:
    old: Edition
    new: Edition
    counts: dict[Change, int]
    sections: list[SectionChanges]

    def as_json(self) -> dict[str, object]:
        return {
            "document": self.new.document,
            "old": self.old.name,
            "new": self.new.name,
            "counts": self.counts,
            "sections": [
                {"number": s.number, "title": s.title, "changes": [c.as_json() for c in s.changes]}
                for s in self.sections
            ],
        }


def diff(
    db: Database,
    old_name: str,
    new_name: str,
    section: str | None = None,
    *,
    renumbered: bool = False,
) -> Diff:
    """Changes under the new edition's headings. `section` is a number or a word of a heading."""
    old, new = _editions(db, old_name, new_name)
    old_rules, new_rules = ({r.number: r for r in all_rules(db, each)} for each in (old, new))
    links = links_between(db, old, new)
    moved_to = {link.old: link.new for link in links if link.main and link.old and link.new}
    counts: Counter[Change] = Counter()
    sections: dict[tuple[str, str], list[RuleChange]] = {}
    for link in sorted(links, key=lambda link: sort_key(link.new or link.old or "")):
        before, after = old_rules.get(link.old or ""), new_rules.get(link.new or "")
        heading = new_rules.get(after.section or "") if after else None
        if before and not after:
            gone_from = before.section or ""
            heading = new_rules.get(moved_to.get(gone_from, "")) or old_rules.get(gone_from)
        place = (heading.number, heading.gist) if heading else ("", "")
        if section is None or _is_in(section, place, link):
            counts[link.change] += 1
            if link.change not in SAME_WORDS or (renumbered and link.change == "renumbered"):
                sections.setdefault(place, []).append(_change(link, before, after))
    if section is not None and not counts:
        raise InputError(f"{new} has no section {section!r}.")
    ordered = [SectionChanges(*place, sections[place]) for place in sorted(sections)]
    return Diff(old, new, dict(counts), ordered)


def word_changes(old: str, new: str) -> list[Piece]:
    """The new text with what was taken out and put in. Case and cited numbers do not count."""
    before, after = old.split(), new.split()
    old_keys, new_keys = _keys(before), _keys(after)
    pieces = []
    for tag, i, j, k, m in SequenceMatcher(None, old_keys, new_keys, autojunk=False).get_opcodes():
        removed, added = " ".join(before[i:j]), " ".join(after[k:m])
        if tag == "equal" or "".join(old_keys[i:j]) == "".join(new_keys[k:m]):
            pieces.append(Piece("same", added))
        else:
            pieces += [Piece("removed", removed), Piece("added", added)]
    return [piece for piece in pieces if piece.text]


def _keys(text: list[str]) -> list[str]:
    """Each word as it is compared. The word before tells a reference from another number."""
    return [_key("" if word.isalpha() else before, word) for before, word in pairwise(["", *text])]


@lru_cache(maxsize=2**15)
def _key(before: str, word: str) -> str:
    return "".join(words(f"{before} {word}")[len(words(before)) :])


def _editions(db: Database, old_name: str, new_name: str) -> tuple[Edition, Edition]:
    def named(name: str) -> dict[Document, Edition]:
        return {edition.document: edition for edition in editions_named(db, name)}

    olds, news = named(old_name), named(new_name)
    document = next((each for each in DOCUMENTS if each in olds and each in news), None)
    if document is None:
        raise InputError(f"{old_name} and {new_name} are editions of different documents.")
    if lacking := [str(e) for e in dict.fromkeys((olds[document], news[document])) if e.summary]:
        raise InputError(f"A diff needs the text of {' and '.join(lacking)}. {HOW_TO_GET_TEXT}")
    return olds[document], news[document]


def _is_in(section: str, place: tuple[str, str], link: Link) -> bool:
    if reference := read_reference(section):
        number = link.new or link.old or ""
        first, last = reference.number, reference.last or reference.number
        in_range = sort_key(first) <= sort_key(number) <= sort_key(last)
        return place[0] == first or in_range or is_within(number, last)
    return section.strip().lower() in place[1].lower()


def _change(link: Link, before: Rule | None, after: Rule | None) -> RuleChange:
    old_text, new_text = before.text if before else "", after.text if after else ""
    if link.main:
        pieces = word_changes(old_text, new_text)
    else:
        # The lesser part of a split or merge is shown whole; the main link shows the rest.
        part = new_text if link.change == "split" else old_text
        pieces = [Piece("same", " ".join(part.split()))]
    return RuleChange(link.change, link.old, link.new, pieces)
