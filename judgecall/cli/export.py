"""`judgecall export`."""

from pathlib import Path

import click

from judgecall.cli.options import db_option, warn
from judgecall.cli.serve import read_cards


@click.command("export")
@click.argument("target", metavar="FOLDER or FILE.html", type=click.Path(path_type=Path))
@db_option
def export_command(target: Path, db_path: str | None) -> None:
    """Write the rules, cards, rulings and FAQs as web pages.

    A name that ends in .html gives one file to keep on a phone. Any other gives a static site
    for any host. Both have the rules in force and search, and neither needs a connection.

    \b
    Examples:
      judgecall export judgecall.html
      judgecall export site/
    """
    from webapp.offline.exporting import export

    read_cards(db_path)
    warn("Replaying the rulings and writing the pages ...")
    click.echo(f"Wrote {export(target, db_path):,} pages to {target}")
