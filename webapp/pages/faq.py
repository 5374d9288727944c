"""FAQ entries, each with what has changed since it was written."""

from collections.abc import Collection
from itertools import groupby

from flask import Blueprint, abort, render_template

from rules_db.documents.editions import Edition, choose_editions, list_editions
from rules_db.faq import store
from rules_db.faq.entry import Faq
from rules_db.faq.review import Review, review
from webapp.state import catalog, db, remembered

blueprint = Blueprint("faq", __name__)


@remembered
def _entries() -> list[Faq]:
    return store.entries(db())


@remembered
def reviews(edition: Edition) -> dict[str, Review]:
    """Every entry by its id, as read under a Core edition."""
    return {faq.id: review(db(), faq, edition.name, catalog()) for faq in _entries()}


def faqs_citing(edition: Edition, numbers: Collection[str]) -> list[Faq]:
    if edition.document != "core":
        return []
    return [
        each.faq
        for each in reviews(edition).values()
        if any(citation.number in numbers for citation in each.citations)
    ]


def faqs_about(card: str) -> list[Faq]:
    return [faq for faq in _entries() if card in faq.cards]


@blueprint.get("/faq")
def index() -> str:
    ordered = sorted(_entries(), key=lambda faq: (not faq.official, faq.source))
    sources = [list(some) for _, some in groupby(ordered, lambda faq: faq.source)]
    return render_template("cards/faqs.html", sources=sources)


@blueprint.get("/faq/<path:faq_id>")
def entry(faq_id: str) -> str:
    core = choose_editions(db())["core"]
    found = reviews(core).get(faq_id) or abort(404, "No FAQ entry has this address.")
    editions = {edition.name: edition for edition in list_editions(db(), "core")}
    return render_template(
        "cards/faq.html",
        review=found,
        core=core,
        written_for=editions.get(found.faq.edition or ""),
        cards=[card for name in found.faq.cards if (card := catalog().get(name))],
    )
