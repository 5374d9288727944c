"""`judgecall deck`."""

from __future__ import annotations

import re
from collections import Counter
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grammar.errors import InputError
from grammar.limits import MAX_DECK_LIST_CHARACTERS
from judgecall.cli.options import (
    db_option,
    edition_option,
    json_option,
    on_option,
    print_json,
    print_wrapped,
    warn,
)

if TYPE_CHECKING:
    from answers.decks import DeckReport, EventReport
    from answers.decks.listing import DeckList
    from answers.decks.report import Remark

_EXIT_STATUS = {True: 0, False: 1, None: 2}
_LONGEST_BAR = 40
_MOST_UNKNOWN_LINES = 8


@click.command()
@click.argument("lists", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--format",
    "format_name",
    metavar="NAME",
    default="standard",
    help="standard (the default), 2v2, sealed, draft, or casual: no event, Core Rules alone.",
)
@click.option("--level", metavar="LEVEL", help="The event's: casual, competitive or professional.")
@click.option("--teammate", metavar="FILE", help="Check the two lists as a 2v2 team.")
@click.option(
    "--preconstructed",
    is_flag=True,
    help="It is an unchanged product at a casual event. Known products need only --level casual.",
)
@edition_option
@on_option
@json_option
@db_option
def deck_command(
    lists: tuple[str, ...],
    format_name: str,
    level: str | None,
    teammate: str | None,
    preconstructed: bool,
    edition: str | None,
    on: date | None,
    as_json: bool,
    db_path: str | None,
) -> None:
    """Check a deck list, and give every violation with its rule.

    FILE is a list, a CSV file, a deck code, or - for standard input. A folder or several files
    are checked as an event. Exit status: 0 legal, 1 illegal, 2 cannot tell.

    \b
    Examples:
      judgecall deck my-deck.txt
      judgecall deck registrations/ --on 2026-08-01
      judgecall deck mine.txt --teammate theirs.txt
      judgecall deck prerelease.csv --format sealed
    """
    from answers.decks import DeckChecker
    from rules_db.database import open_database

    is_event = len(lists) > 1 or (not _is_code(lists[0]) and Path(lists[0]).is_dir())
    if is_event and teammate:
        raise InputError("--teammate goes with one list, not with a folder or several.")
    # Not read-only, so that cards which have to be parsed after an upgrade are kept.
    with open_database(db_path) as db:
        checker = DeckChecker(
            db,
            format=format_name,
            level=level,
            preconstructed=preconstructed,
            edition=edition,
            on=on,
        )
        result: DeckReport | EventReport
        if is_event:
            result = event = checker.check_event(lists)
        else:
            other = read_argument(teammate) if teammate else None
            result = report = checker.check(read_argument(lists[0]), other)
    if as_json:
        print_json(result.as_json())
    elif is_event:
        _print_event(event)
    else:
        _print_report(report)
    raise SystemExit(_EXIT_STATUS[result.legal])


def read_argument(argument: str) -> DeckList:
    """The list in a file, on standard input, or given as a deck code."""
    from answers.decks import read_deck_file, read_deck_list

    if argument == "-":
        with click.open_file("-", encoding="utf-8-sig", errors="replace") as stream:
            return read_deck_list(stream.read(MAX_DECK_LIST_CHARACTERS + 1))
    return read_deck_list(argument) if _is_code(argument) else read_deck_file(argument)


def _is_code(argument: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9]{32,}=*", argument) is not None


def _print_report(report: DeckReport) -> None:
    from answers.decks.deck import MAIN_DECK
    from answers.decks.listing import Section
    from answers.decks.report import VERDICTS

    deck = report.deck
    click.secho(f"{VERDICTS[report.legal].capitalize()}: {_occasion(report)}", bold=True)
    click.echo(
        f"{deck.legend.name + ': ' if deck.legend else ''}{deck.size(*MAIN_DECK)} cards, "
        f"{deck.size(Section.RUNES)} runes, {deck.size(Section.BATTLEFIELDS)} battlefields, "
        f"{deck.size(Section.SIDEBOARD)} in the sideboard"
        + (f", {deck.size(None)} not placed" if deck.size(None) else "")
    )
    if report.problems or report.notes:
        click.echo()
    _print_remarks(report)
    if deck.curve:
        click.echo("\nEnergy curve" + (" of the known cards" if deck.unknown else ""))
    for cost, count in deck.curve.items():
        click.echo(f"  {cost:>2}  {'#' * min(count, _LONGEST_BAR)} {count or ''}".rstrip())


def _print_event(event: EventReport) -> None:
    from answers.decks.report import VERDICTS

    for file in event.skipped:
        warn(f"Skipped {file}: not a deck list.")
    for report in event.reports:
        click.secho(f"{VERDICTS[report.legal]:<12} {report.deck.file}", bold=not report.legal)
        _print_remarks(report, indent=4)
    for error in event.errors:
        click.secho(f"{'unreadable':<12} {error}", bold=True)
    tally = Counter(VERDICTS[report.legal] for report in event.reports)
    tally["unreadable"] = len(event.errors)
    occasion = f": {_occasion(event.reports[0])}" if event.reports else ""
    click.echo("\n" + ", ".join(f"{n} {verdict}" for verdict, n in tally.items() if n) + occasion)


def _occasion(report: DeckReport) -> str:
    level = f", {report.level} level" if report.level else ""
    editions = ", ".join(map(str, report.editions))
    return f"{report.format.label}{level}, on {report.on} ({editions})"


def _print_remarks(report: DeckReport, indent: int = 0) -> None:
    remarks = [*report.problems, *report.notes]
    names = list(dict.fromkeys(str(slot.line) for slot in report.deck.unknown))
    if len(names) > _MOST_UNKNOWN_LINES:  # a missing set, not slips of the keyboard
        print_wrapped(f"Not in this database: {'; '.join(names)}.", lead="? ", indent=indent)
        told = tuple(f'"{name}" is not' for name in names)
        remarks = [remark for remark in remarks if not remark.text.startswith(told)]
    for remark in remarks:
        _print_remark(remark, indent)


def _print_remark(remark: Remark, indent: int) -> None:
    lead = {"violation": "✗ ", "note": "Note: "}.get(remark.weight, "? ")
    place = f"Line {remark.line}: " if remark.line else ""
    rules = f"  [{', '.join(map(str, remark.citations))}]" if remark.citations else ""
    print_wrapped(f"{place}{remark.text}{rules}", lead=lead, indent=indent)
