"""Rule pages, contents and the glossary."""

from dataclasses import dataclass
from itertools import groupby

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from grammar.errors import InputError
from grammar.rules.numbers import PREFIXES, Document, parent, parse_reference
from rules_db.documents.editions import (
    Edition,
    Selection,
    edition_notes,
    get_edition,
    list_editions,
)
from rules_db.documents.glossary import glossary
from rules_db.documents.lookup import Lookup, look_up
from rules_db.documents.references import references_to
from rules_db.documents.rules import Rule, ancestors, get_rule, headings, section_rules
from rules_db.lineage.diff import Piece, word_changes
from rules_db.lineage.history import Step, has_number
from rules_db.lineage.links import SAME_WORDS
from rules_db.lineage.trace import Trace, trace
from webapp import arguments, library
from webapp.markup import RuleText
from webapp.pages.faq import faqs_citing
from webapp.state import db, remembered
from webapp.templating import copying

blueprint = Blueprint("rules", __name__)

_DOCUMENT = "<any(core, tournament):document>"
_NEIGHBOURS = 6


@dataclass(frozen=True)
class _Version:
    step: Step
    pieces: list[Piece]
    """The words that changed, or nothing if none did."""


@blueprint.get("/rules")
def index() -> str:
    return _contents(list(arguments.selection().values()))


@blueprint.get(f"/rules/{_DOCUMENT}/<name>")
def contents(document: Document, name: str) -> str:
    return _contents([_edition(document, name)])


@blueprint.get("/rules/<reference>")
def current_rule(reference: str) -> ResponseReturnValue:
    return _rule_page(reference, arguments.selection())


@blueprint.get(f"/rules/{_DOCUMENT}/<name>/<reference>")
def rule(document: Document, name: str, reference: str) -> ResponseReturnValue:
    return _rule_page(f"{PREFIXES[document]} {reference}", {document: _edition(document, name)})


@blueprint.get("/glossary")
def glossary_page() -> str:
    selection = arguments.selection()
    terms = glossary(db(), selection)
    return render_template(
        "rules/glossary.html",
        letters=[(key, list(some)) for key, some in groupby(terms, lambda t: t.term[0].upper())],
        editions=selection.values(),
        notes=[note for edition in selection.values() for note in edition_notes(db(), edition)],
    )


def _edition(document: Document, name: str) -> Edition:
    try:
        return get_edition(db(), document, name)
    except InputError as error:
        abort(404, error.message)


@remembered
def _headings(edition: Edition) -> list[Rule]:
    return headings(db(), edition)


def _contents(editions: list[Edition]) -> str:
    def parts(edition: Edition) -> list[list[Rule]]:
        return [list(some) for _, some in groupby(_headings(edition), lambda h: h.number[0])]

    return render_template(
        "rules/contents.html",
        documents=[
            (each, parts(each), list_editions(db(), each.document), edition_notes(db(), each))
            for each in editions
        ],
    )


def _rule_page(typed: str, selection: Selection) -> ResponseReturnValue:
    reference = parse_reference(typed)
    number = reference.number
    wanted = [each for each in selection.values() if reference.document in (None, each.document)]
    having = [each for each in wanted if has_number(db(), each, number)]
    if having:
        edition = having[0]
    elif (anywhere := look_up(db(), typed, selection)).rules:
        edition = anywhere.rules[0].edition
    else:
        return _missing(anywhere, wanted), 404
    lookup = look_up(db(), typed, {edition.document: edition})
    own = None if reference.last else get_rule(db(), edition, number)
    near = next(iter(lookup.rules), None) or _nearest_above(edition, number)
    section = section_rules(db(), edition, near.section) if near and near.section else []
    shown = lookup.rules
    if own and own.number == own.section:
        shown = section
    numbers = {number, *(each.number for each in shown)}
    above = ancestors(db(), near) if near else []
    return render_template(
        "rules/rule.html",
        edition=edition,
        number=f"{number}-{reference.last}" if reference.last else number,
        own=own,
        shown=shown,
        above=above if lookup.rules or near is None else [*above, near],
        around=[] if shown is section else _around(section, shown or [near] if near else []),
        turns=_turns(edition, near),
        text=RuleText(),
        notes=lookup.notes,
        twins=[] if reference.last else having[1:],
        cited_by=_cited_by(shown, numbers),
        rulings=library.exercising(edition, numbers),
        faqs=faqs_citing(edition, numbers),
        **({} if copying() else _in_other_editions(edition, number)),
    )


def _in_other_editions(edition: Edition, number: str) -> dict[str, object]:
    traced = trace(db(), number, {edition.document: edition})
    return {
        "editions": list_editions(db(), edition.document),
        "numbers": {version.step.edition: version.step.number for version in traced.history},
        "history": _versions(traced),
        "removed_in": traced.removed_in,
    }


def _missing(lookup: Lookup, editions: list[Edition]) -> str:
    number = lookup.reference.number
    return render_template(
        "rules/missing.html",
        reference=lookup.reference,
        notes=lookup.notes,
        nearest=[above for each in editions if (above := _nearest_above(each, number))],
        elsewhere=[
            each
            for each in list_editions(db(), lookup.reference.document)
            if has_number(db(), each, number)
        ],
    )


def _nearest_above(edition: Edition, number: str) -> Rule | None:
    above = parent(number)
    if above is None:
        return None
    return get_rule(db(), edition, above) or _nearest_above(edition, above)


def _around(section: list[Rule], shown: list[Rule]) -> list[Rule]:
    """The rules on either side, with the first shown rule to mark the place."""
    if not shown or shown[0] not in section:
        return []
    at = section.index(shown[0])
    after = [each for each in section[at:] if each not in shown]
    around = [*section[max(at - _NEIGHBOURS, 0) : at + 1], *after[:_NEIGHBOURS]]
    return around if len(around) > 1 else []


def _turns(edition: Edition, rule: Rule | None) -> tuple[Rule | None, Rule | None]:
    """The sections before and after a rule's."""
    sections: list[Rule | None] = [None, *_headings(edition), None]
    for at, heading in enumerate(sections):
        if heading and rule and heading.number == rule.section:
            return sections[at - 1], sections[at + 1]
    return None, None


def _versions(history: Trace) -> list[_Version]:
    """Newest first."""
    versions = []
    before: str | None = None
    for version in history.history:
        reworded = version.step.change not in SAME_WORDS
        pieces = word_changes(before, version.text) if before and version.text and reworded else []
        versions.append(_Version(version.step, pieces))
        before = version.text
    return versions[::-1]


def _cited_by(shown: list[Rule], numbers: set[str]) -> list[Rule]:
    sources = dict.fromkeys(each.source for rule in shown for each in references_to(db(), rule))
    return [s for s in sources if s.edition != shown[0].edition or s.number not in numbers]
