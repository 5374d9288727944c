"""The list of rulings, and each one played out on a board."""

from itertools import groupby

from flask import Blueprint, Response, abort, render_template

from rules_db.documents.editions import Edition, list_editions
from rules_db.documents.rules import get_rule
from rules_db.lineage.history import map_number
from rules_engine.editions import EDITIONS
from rulings.results import Result, Status
from webapp import arguments, library
from webapp.frames import frames
from webapp.library import Shelved
from webapp.state import catalog, checker, db, remembered
from webapp.templating import copying

blueprint = Blueprint("rulings", __name__)


def shelved(address: str) -> Shelved:
    return library.find(address) or abort(404, "No ruling has this address.")


def replay_context(result: Result) -> dict[str, object]:
    """What the `replay` macro of parts/board.html takes, for a result checked with boards."""
    edition = library.core_edition(result)
    numbers = {number for line in result.lines for number in line.rules}
    rules = {number: rule for number in numbers if (rule := get_rule(db(), edition, number))}
    return {"frames": frames(result), "edition": edition, "rules": rules}


@blueprint.get("/rulings")
def index() -> str:
    topics = [list(some) for _, some in groupby(library.shelf(), lambda each: each.topic)]
    return render_template("rulings/index.html", topics=topics)


@blueprint.get("/rulings/<address>")
def ruling(address: str) -> str:
    found = shelved(address)
    result = checker().check(found.ruling, arguments.text("edition"), boards=True)
    core = library.core_edition(result)
    cites = [_in_edition(core, edition, number) for edition, number in found.cites]
    return render_template(
        "rulings/ruling.html",
        shelved=found,
        result=result,
        played=replay_context(result),
        cites=[(edition, number, get_rule(db(), edition, number)) for edition, number in cites],
        cards=[catalog().get(name) for name in found.cards],
        statuses={} if copying() or not found.ruling.replayed else _statuses(found),
    )


@blueprint.get("/rulings/<address>.ruling")
def download(address: str) -> Response:
    response = Response(shelved(address).ruling.text.strip() + "\n", mimetype="text/plain")
    response.headers["Content-Disposition"] = "attachment"
    return response


def _in_edition(core: Edition, edition: Edition, number: str) -> tuple[Edition, str]:
    """A Core rule as the replay numbers it, unless that edition lacks it."""
    if edition.document != "core" or edition == core:
        return edition, number
    mapped = map_number(db(), "core", number, edition.name, core.name)
    return (core, mapped) if mapped else (edition, number)


@remembered
def _statuses(found: Shelved) -> dict[str, Status]:
    played = (each.name for each in list_editions(db(), "core") if each.name in EDITIONS)
    return {name: checker().check(found.ruling, name, explained=False).status for name in played}
