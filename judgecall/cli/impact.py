"""`judgecall impact`: the rulings that a newer edition touches."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grammar.rules.numbers import PREFIXES
from grammar.wording import counted
from judgecall.cli.options import db_option, json_option, print_json, print_notes

if TYPE_CHECKING:
    from rulings.regression.impact import Impact


@click.command()
@click.argument("old")
@click.argument("new")
@click.argument("paths", metavar="[FILE or FOLDER]...", nargs=-1, type=click.Path(path_type=Path))
@json_option
@db_option
def impact_command(
    old: str, new: str, paths: tuple[Path, ...], as_json: bool, db_path: str | None
) -> None:
    """List the rulings that a newer edition touches.

    These are the ones whose outcome, cited rules or cards changed. With no file, it reads the
    bundled library. Outcomes are compared only between editions that judgecall plays. The exit
    status is 2 if a ruling could not be checked.

    \b
    Examples:
      judgecall impact 1.4 1.5
      judgecall impact 1.2 1.5 rulings/ --json
    """
    from rules_db.database import open_database
    from rulings.checker import Checker
    from rulings.regression.impact import impact

    with open_database(db_path) as db:
        checker = Checker(db)
        report = impact(db, checker, old, new, checker.read(paths))
    if as_json:
        print_json(report.as_json())
    else:
        click.echo("\n".join(_lines(report)))
        print_notes(report.notes)
    if report.unchecked:
        raise SystemExit(2)


def _lines(report: Impact) -> Iterator[str]:
    from judgecall.cli.checking.modes import change_lines

    yield f"From {report.old} to {report.new}, over {counted(report.count, 'ruling')}"
    yield _heading("Outcome changed", len(report.changed) if report.replayed else "not known")
    for ruling, change in report.changed:
        yield f"  {ruling.title}   {change.old.result.status} → {change.new.result.status}"
        yield from change_lines(change)
    yield _heading("Cited rules changed", len(report.reworded))
    for ruling, cited in report.reworded:
        yield f"  {ruling.title}"
        for each in cited:
            numbers = " → ".join(dict.fromkeys(filter(None, (each.old_rule, each.new_rule))))
            yield f"    {PREFIXES[each.document]} {numbers}: {each.change}"
    yield _heading("Cards with errata", len(report.errata))
    for ruling, errata in report.errata:
        yield f"  {ruling.title}"
        yield from (f"    {each.card}: {each.title}, {each.date}" for each in errata)
    if report.unchecked:
        yield _heading("Not checked", len(report.unchecked))
        yield from (f"  {result.message}" for result in report.unchecked)


def _heading(text: str, count: int | str) -> str:
    return click.style(f"\n{text}: {count}", bold=True)
