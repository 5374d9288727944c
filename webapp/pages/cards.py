"""Card pages and the list of cards."""

from datetime import date

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from grammar.abilities.facts import CardType, Domain
from rules_db.cards.details import details
from rules_db.cards.entry import Entry
from rules_db.lineage.diff import word_changes
from webapp import arguments, library, links
from webapp.pages.faq import faqs_about
from webapp.state import catalog
from webapp.templating import copying

blueprint = Blueprint("cards", __name__)

FILTERS = ("type", "domain", "cost", "set", "keyword", "tag")


def selected_cards() -> tuple[list[Entry], list[str]]:
    """The cards that the request's filters ask for, and notes on what the database lacks."""
    found = catalog().select(**{name: arguments.text(name) for name in FILTERS})
    day, format = arguments.day(), (arguments.text("format") or "standard").lower()
    banned = [ban.card for ban in catalog().bans(day or date.today(), format)]
    notes = [catalog().holdings()]
    if arguments.flag("banned"):
        found = [entry for entry in found if entry.name in banned]
        if absent := [name for name in banned if catalog().get(name) is None]:
            notes.insert(0, f"Banned too, but not in this database: {'; '.join(absent)}.")
    elif day:
        found = [entry for entry in found if catalog().legality(entry.name, day, format).legal]
    return found, notes


@blueprint.get("/cards")
def index() -> str:
    found, notes = selected_cards()
    return render_template(
        "cards/index.html",
        page=arguments.paged(found, len(found) if copying() else 60),
        types=list(CardType),
        domains=list(Domain),
        sets=catalog().held_sets(),
        notes=notes,
    )


@blueprint.get("/cards/<path:name>")
def card(name: str) -> ResponseReturnValue:
    resolution = catalog().resolve(name)
    entry = resolution.entry
    if entry is None or not resolution.exact:
        near = [catalog().get(each) for each in resolution.suggestions]
        page = render_template(
            "cards/missing.html",
            name=name,
            cards=resolution.candidates or [each for each in near if each],
            holdings=catalog().holdings(),
        )
        return page, 404
    if name != entry.slug:
        return redirect(links.card(entry.name))
    reworded = entry.printed_text and entry.printed_text != entry.text
    return render_template(
        "cards/card.html",
        shown=details(catalog(), entry, arguments.day()),
        errata=word_changes(entry.printed_text, entry.text) if reworded else [],
        rulings=library.using(entry),
        faqs=faqs_about(entry.name),
    )
