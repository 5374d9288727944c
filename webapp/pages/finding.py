"""The home page and the one box: a rule number, a card, a keyword or a question."""

import re
from dataclasses import asdict
from urllib.parse import urlencode

from flask import Blueprint, jsonify, redirect, render_template
from flask.typing import ResponseReturnValue

from grammar.errors import InputError
from grammar.rules.numbers import read_reference
from rules_db.documents.editions import HOW_TO_GET_TEXT, Selection, choose_editions
from rules_db.documents.glossary import glossary
from rules_db.search import KINDS, Result, search
from webapp import arguments, library, links
from webapp.state import catalog, db
from webapp.suggesting import suggestions

blueprint = Blueprint("finding", __name__)

_RESULTS = 25
_QUESTION = re.compile(
    r"^(?:can|could|do|does|did|is|are|am|may|must|will|would|should|if|what|when|where|which|who"
    r"|why|how)(?:n?['’]?[st])? \S+ \S|\w\s*\?|^(?:\S+\s+){5}\S",
    re.IGNORECASE,
)


@blueprint.get("/")
def home() -> str:
    selection = choose_editions(db())
    return render_template(
        "home.html",
        editions=list(selection.values()),
        keywords=[term for term in glossary(db(), selection) if term.kind == "keyword"],
        card_count=len(catalog().entries()),
        how=HOW_TO_GET_TEXT,
    )


@blueprint.get("/suggest")
def suggest() -> ResponseReturnValue:
    return jsonify([asdict(each) for each in suggestions(arguments.text("q") or "")])


@blueprint.get("/search")
def results() -> ResponseReturnValue:
    words, kind = arguments.text("q"), arguments.text("kind")
    if words is None:
        return redirect("/")
    if kind not in (None, "all", *KINDS):
        raise InputError(f"kind must be one of {', '.join(KINDS)}.")
    selection = arguments.selection()
    if kind is None and (address := _shortcut(words, selection)):
        return redirect(address)
    found = search(db(), words, selection, [kind] if kind in KINDS else KINDS, _RESULTS)
    hits = [result for result in _distinct(found.results) if result.kind != "ruling"]
    # A term's definition says more than a heading that is only the term.
    hits.sort(key=lambda hit: not hit.title.lower().startswith(f"{words.lower()} ("))
    return render_template(
        "search.html",
        words=words,
        kind=kind,
        results=[(result, _address(result)) for result in hits],
        rulings=library.matching(words) if kind in ("all", None, "ruling") else [],
        notes=found.notes,
    )


def _shortcut(words: str, selection: Selection) -> str | None:
    """The page that the words mean, if they mean one rather than a list of results."""
    when = arguments.when()
    if (reference := read_reference(words)) and re.search(r"\d{3}", words):
        return f"/rules/{str(reference).replace(' ', '')}?{urlencode(when)}".rstrip("?")
    # A card can share its name with a game term, and then both are offered.
    if any(term.term.lower() == words.lower() for term in glossary(db(), selection)):
        return None
    if card := catalog().get(words):
        return links.card(card.name)
    if _QUESTION.search(words) and '"' not in words:
        return f"/ask?{urlencode({'q': words} | when)}"
    return None


def _distinct(results: list[Result]) -> list[Result]:
    """A term and the rule that defines it lead to one page, and the term says more."""
    defined = {result.key for result in results if result.kind == "glossary"}
    return [result for result in results if result.kind != "rule" or result.key not in defined]


def _address(result: Result) -> str:
    if result.edition:
        return links.rule(result.edition, result.key.split()[-1])
    if result.kind == "card":
        return links.card(result.key)
    return links.faq(result.key)
