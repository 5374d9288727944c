"""`judgecall editions`, `trace` and `diff`."""

from datetime import date

import click

from judgecall.cli.options import (
    db_option,
    edition_option,
    json_option,
    on_option,
    print_json,
    print_notes,
    print_wrapped,
)
from rules_db.database import open_database
from rules_db.documents.editions import HOW_TO_GET_TEXT, choose_editions, list_editions
from rules_db.documents.references import stale_references
from rules_db.lineage.links import SAME_WORDS

_MARKS = {"same": ("{}", None), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}


@click.command("editions")
@click.option("--stale", is_flag=True, help="Also list each edition's stale cross-references.")
@db_option
@json_option
def editions_command(stale: bool, db_path: str | None, as_json: bool) -> None:
    """List the editions, their dates, and which are imported.

    \b
    Examples:
      judgecall editions
      judgecall editions --stale
    """
    with open_database(db_path, read_only=True) as db:
        default = choose_editions(db).values()
        editions = {edition: stale_references(db, edition) for edition in list_editions(db)}
    if as_json:
        rows = [
            edition.as_json()
            | {"default": edition in default, "stale_references": [r.as_json() for r in faults]}
            for edition, faults in editions.items()
        ]
        print_json({"editions": rows})
        return
    click.secho(f"  {'Edition':<30}{'Printed':<12}{'In force':<12}Text", bold=True)
    for edition, faults in editions.items():
        name = f"{'*' if edition in default else ' '} {edition} {edition.release or ''}"
        text = "summary" if edition.summary else "official"
        click.echo(f"{name:<32}{edition.printed:<12}{edition.effective:<12}{text}")
        for fault in faults if stale else ():
            print_wrapped(fault.describe_problem(), indent=4)
    click.echo("* is read by default.")
    if any(edition.summary for edition in editions):
        print_notes([f"A summary is in our own words. {HOW_TO_GET_TEXT}"])


@click.command("trace")
@click.argument("reference", metavar="REF", nargs=-1, required=True)
@edition_option
@on_option
@db_option
@json_option
def trace_command(
    reference: tuple[str, ...],
    edition: str | None,
    on: date | None,
    db_path: str | None,
    as_json: bool,
) -> None:
    """Follow a rule through every edition. --edition says whose number REF is.

    \b
    Examples:
      judgecall trace 346.1
      judgecall trace TR 702.15 --edition 2026-04-29
    """
    from rules_db.lineage.diff import word_changes
    from rules_db.lineage.trace import trace

    with open_database(db_path, read_only=True) as db:
        found = trace(db, " ".join(reference), choose_editions(db, edition, on))
    if as_json:
        print_json(found.as_json())
    else:
        shown = None
        for version in found.history:
            step = version.step
            numbers = " + ".join([step.number or "", *step.others])
            click.secho(f"{step.edition}  {numbers}  {step.change or ''}".rstrip(), bold=True)
            if version.text and (shown is None or step.change not in SAME_WORDS):
                changes = word_changes(shown or version.text, version.text)
                print_wrapped(" ".join(_marked(*piece) for piece in changes), indent=2)
                shown = version.text
        if found.removed_in:
            click.secho(f"{found.removed_in}  removed", bold=True)
        print_notes(found.notes)
    if not found.history:
        raise SystemExit(1)


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.option("--section", metavar="WHICH", help="A rule number, a range, or words of a heading.")
@click.option("--renumbered", is_flag=True, help="Also list rules that only changed their number.")
@db_option
@json_option
def diff_command(
    old: str, new: str, section: str | None, renumbered: bool, db_path: str | None, as_json: bool
) -> None:
    """Show what changed between two editions.

    It marks [-words taken out-] and {+words put in+}. `judgecall editions` lists the names.

    \b
    Examples:
      judgecall diff 1.3 1.4
      judgecall diff 1.4 1.5 --section showdowns
      judgecall diff 2026-07-16 2026-10-09
    """
    from rules_db.lineage.diff import diff

    with open_database(db_path, read_only=True) as db:
        found = diff(db, old, new, section, renumbered=renumbered)
    if as_json:
        print_json(found.as_json())
        return
    click.secho(f"{found.old} to {found.new.name}", bold=True)
    click.echo(", ".join(f"{count:,} {change}" for change, count in sorted(found.counts.items())))
    for part in found.sections:
        click.secho(f"\n{part.number} {part.title}", bold=True)
        for rule in part.changes:
            numbers = " → ".join(dict.fromkeys(filter(None, (rule.old, rule.new))))
            click.echo(f"  {numbers}  {rule.change}")
            if rule.change not in SAME_WORDS:
                print_wrapped(" ".join(_marked(*piece) for piece in rule.pieces), indent=4)


def _marked(kind: str, text: str) -> str:
    layout, colour = _MARKS[kind]
    return click.style(layout.format(text), fg=colour)
