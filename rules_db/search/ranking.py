"""Run a search and order what it finds."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from textwrap import shorten

from sqlite_utils import Database

from grammar.errors import InputError
from grammar.limits import MAX_SEARCH_CANDIDATES, MAX_SEARCH_CHARACTERS
from grammar.rules.numbers import read_reference
from rules_db.documents.editions import Edition, Selection, edition_notes
from rules_db.documents.lookup import look_up
from rules_db.faq import store as faq
from rules_db.faq.review import review
from rules_db.search.query import Term, mended, read_terms

KINDS = ("rule", "glossary", "card", "faq", "ruling")

_MARK = "\x01"


@dataclass(frozen=True)
class Result:
    kind: str
    key: str
    """`CR 346.1` for a rule or a term, a card's slug, a FAQ's id, or a ruling's file."""
    title: str
    pieces: tuple[str, ...]
    """The snippet in parts: those at odd positions matched."""
    edition: Edition | None = None
    cautions: tuple[str, ...] = ()
    """For a FAQ, what has changed since in the rules that it cites."""

    @property
    def snippet(self) -> str:
        return "".join(self.pieces)

    def as_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "title": self.title,
            "snippet": self.snippet,
            "key": self.key,
            "edition": self.edition.name if self.edition else None,
            "cautions": list(self.cautions),
        }


@dataclass(frozen=True)
class Results:
    results: list[Result]
    notes: list[str]

    def as_json(self) -> dict[str, object]:
        return {"results": [result.as_json() for result in self.results], "notes": self.notes}


def search(
    db: Database, words: str, selection: Selection, kinds: Collection[str] = KINDS, limit: int = 10
) -> Results:
    """The best matches. A rule number gives that rule first, and then what mentions it."""
    if len(words) > MAX_SEARCH_CHARACTERS:
        raise InputError(f"A search may have at most {MAX_SEARCH_CHARACTERS} characters.")
    found: list[Result] = []
    notes: list[str] = []
    if (reference := read_reference(words)) and re.search(r"\d{3}", words):
        lookup = look_up(db, words, selection)
        notes += lookup.notes
        for rule in lookup.rules if "rule" in kinds else ():
            snippet = (shorten(rule.text, 200, placeholder="…"),)
            title = f"{rule.citation} {rule.title or ''}".strip()
            found.append(Result("rule", rule.citation, title, snippet, rule.edition))
        found += _matches(db, read_terms(reference.number), "AND", selection, kinds, limit)
    elif typed := read_terms(words):
        terms = [mended(db, term) for term in typed]
        notes += [
            f"Searched for “{term}” in place of “{before}”."
            for before, term in zip(typed, terms, strict=True)
            if before.words != term.words
        ]
        found = _matches(db, terms, "AND", selection, kinds, limit)
        # A question rarely has all its words in one place, so partial matches follow.
        wants_more = not found or (len(terms) > 3 and len(found) < limit)
        if wants_more and len(terms) > 1 and not any(term.quoted for term in terms):
            partial = _matches(db, terms, "OR", selection, kinds, limit)
            if len(partial) > len(found):
                notes.append("Some results have only some of these words.")
            found += partial

    distinct: dict[tuple[str, str, str], Result] = {}
    for result in found:
        distinct.setdefault(_identity(result), result)
    results = [_cautioned(db, r, selection) for r in list(distinct.values())[:limit]]
    for edition in selection.values():
        if not results or any(result.edition == edition for result in results):
            notes += edition_notes(db, edition)
    return Results(results, list(dict.fromkeys(notes)))


def _cautioned(db: Database, result: Result, selection: Selection) -> Result:
    if result.kind != "faq" or "core" not in selection:
        return result
    if (entry := faq.get(db, result.key)) is None:
        return result
    return replace(result, cautions=review(db, entry, selection["core"].name).cautions)


def _identity(result: Result) -> tuple[str, str, str]:
    return result.kind, result.key, "" if result.kind == "rule" else result.title


def _matches(
    db: Database,
    terms: list[Term],
    operator: str,
    selection: Selection,
    kinds: Collection[str],
    limit: int,
) -> list[Result]:
    editions = {edition.id: edition for edition in selection.values()}
    rows = db.execute(
        """select bm25(search_index, 4, 1, 0.5) * weight as score, name, text, kind, key, title,
            edition_id, snippet(search_index, 1, :mark, :mark, '…', 30)
        from search_index where search_index match :query
            and kind in (select value from json_each(:kinds))
            and (edition_id is null or edition_id in (select value from json_each(:editions)))
        order by score limit :limit""",
        {
            "query": f" {operator} ".join(term.fts for term in terms),
            "kinds": json.dumps(list(kinds)),
            "editions": json.dumps(list(editions)),
            "mark": _MARK,
            "limit": max(limit, MAX_SEARCH_CANDIDATES),
        },
    )
    typed = " ".join(map(str, terms))
    ranked = []
    for score, name, text, kind, key, title, edition_id, snippet in rows:
        pieces = tuple(snippet.replace("\n", " ").split(_MARK))
        result = Result(kind, key, title, pieces, editions.get(edition_id))
        # bm25 is negative and lowest first. What is called by the very words comes before all.
        is_named = " ".join(map(str, read_terms(name))) == typed
        in_a_row = len(terms) > 1 and typed in f"{name} {text}".lower()
        ranked.append(((not is_named, score * (1.3 if in_a_row else 1)), result))
    return [result for _, result in sorted(ranked, key=lambda pair: pair[0])]
