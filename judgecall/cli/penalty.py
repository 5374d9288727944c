"""`judgecall penalty`."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

import click

from judgecall.cli.options import (
    db_option,
    edition_option,
    json_option,
    on_option,
    print_json,
    print_notes,
    print_wrapped,
    warn,
)

if TYPE_CHECKING:
    from answers.penalties import Penalties
    from answers.penalties.assessment import Assessment
    from answers.penalties.policy import Clause


@click.command()
@click.argument("words", nargs=-1)
@click.option("--level", metavar="LEVEL", help="The event's: casual, competitive or professional.")
@click.option(
    "--earlier",
    metavar="PENALTY",
    multiple=True,
    help='One that the player already has in this event: "slow play", "2x 702.16", '
    '"missed trigger: warning", or a count of Warnings for the same infraction. Repeatable.',
)
@edition_option
@on_option
@json_option
@db_option
def penalty_command(
    words: tuple[str, ...],
    level: str | None,
    earlier: tuple[str, ...],
    edition: str | None,
    on: date | None,
    as_json: bool,
    db_path: str | None,
) -> None:
    """Find the infraction, penalty and remedy for an incident.

    WORDS are a description, a name or a rule number. With none, list every infraction.

    \b
    Examples:
      judgecall penalty "mulliganed three cards"
      judgecall penalty "5 minutes late" --level competitive
      judgecall penalty "drew an extra card" --earlier 2
      judgecall penalty "time is called"
    """
    from answers.penalties import find_penalties
    from rules_db.database import open_database

    text = " ".join(words)
    with open_database(db_path, read_only=True) as db:
        result = find_penalties(db, text, level=level, earlier=earlier, edition=edition, on=on)
    if as_json:
        print_json(result.as_json())
    elif result.found:
        _print_result(result, in_full=bool(text.strip()))
    if not result.found:
        warn("No infraction fits those words. `judgecall penalty` lists them all.")
        for note in result.notes:
            warn(note)
        raise SystemExit(1)


def _print_result(result: Penalties, *, in_full: bool) -> None:
    click.echo(f"{result.edition}{f', {result.level} level' if result.level else ''}")
    if result.earlier:
        print_wrapped("; ".join(map(str, result.earlier)), lead="Earlier: ")
    for procedure in (each for each in result.procedures if each.asked):
        click.secho(f"\nTR {procedure.number}  {procedure.name}", bold=True)
        for rule in procedure.rules:
            if rule.text != procedure.name:
                print_wrapped(rule.text, lead=f"{rule.number}  ", indent=2)
    listed = result.infractions
    if in_full and listed:
        if not result.sure:
            click.echo("Not sure which infraction this is. The nearest:")
        _print_assessment(listed[0])
        click.echo("\nLeft to the judge")
        for rule in (*(clause.rule for clause in listed[0].guidance), *result.principles):
            print_wrapped(rule.text, lead=f"{rule.number}  ", indent=2)
        listed = listed[1:]
    if listed:
        click.echo("\nIt could also be:" if in_full else "")
    for other in listed:
        click.echo(f"  {other.infraction.number:<7} {other.infraction.name}: {other.penalty}")
    click.echo()
    for procedure in (each for each in result.procedures if not each.asked):
        click.echo(f"{procedure.name}: judgecall penalty {procedure.number}")
    print_notes(result.notes)


def _print_assessment(assessment: Assessment) -> None:
    infraction = assessment.infraction
    click.secho(f"\nTR {infraction.number}  {infraction.name}: {assessment.penalty}", bold=True)
    if infraction.definition:
        print_wrapped(infraction.definition, indent=2)
    _print_clauses("Remedy", infraction.of_kind("remedy"))
    _print_clauses("The penalty depends on the case", infraction.of_kind("case"))
    if assessment.reasons:
        click.echo("\nUpgrades, and what applies here")
    for reason in assessment.reasons:
        print_wrapped(reason.text, lead=f"{reason.rule.number}  ", indent=2)
    _print_clauses("Examples", infraction.of_kind("example"))
    _print_clauses("Also", infraction.of_kind("note"))


def _print_clauses(title: str, clauses: Sequence[Clause]) -> None:
    if clauses:
        click.echo(f"\n{title}")
    for clause in clauses:
        mark = "(Judge's call) " if clause.judges_call else ""
        print_wrapped(mark + clause.rule.text, lead=f"{clause.rule.number}  ", indent=2)
