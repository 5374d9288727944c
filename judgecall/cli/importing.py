"""`judgecall import`."""

from datetime import date

import click

from judgecall.cli.options import db_option, json_option, print_json, read_day, warn
from judgecall.cli.progress import progress


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--edition", metavar="NAME", help="A name for an edition that judgecall does not know."
)
@click.option(
    "--effective",
    metavar="DATE",
    callback=read_day,
    help="The day that such an edition takes effect. Default: the date that it prints.",
)
@db_option
@json_option
def import_command(
    paths: tuple[str, ...],
    edition: str | None,
    effective: date | None,
    db_path: str | None,
    as_json: bool,
) -> None:
    """Import rules, cards, FAQs and rulings from files or folders.

    Each file's kind is told from its content. Rules may be text, Markdown or PDF. If any file is
    refused, nothing is imported.

    \b
    Examples:
      judgecall import core-rules.pdf
      judgecall import downloads/
      judgecall import new-rules.pdf --edition 2.0 --effective 2027-02-01
    """
    from rules_db.database import open_database
    from rules_db.importing import import_paths

    with open_database(db_path) as db, progress() as show:
        report = import_paths(db, paths, show, edition=edition, effective=effective)
    for file in report.files:
        if file.status == "skipped":
            warn(f"Skipped {file.file}: {file.description}")
        elif not as_json:
            click.echo(f"{file.status.capitalize()} {file.file}: {file.description}")
        for warning in file.warnings:
            warn(f"  Warning: {warning}")
    if as_json:
        print_json(report.as_json())
