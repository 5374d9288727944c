"""Options and output that the commands share."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable
from datetime import date, datetime

import click


def _own_or_group_value(ctx: click.Context, _: click.Parameter, value: str | None) -> str | None:
    group_value: str | None = ctx.find_root().obj
    return value or group_value


def read_day(_: click.Context, __: click.Parameter, typed: str | None) -> date | None:
    try:
        return None if typed is None else datetime.strptime(typed, "%Y-%m-%d").date()
    except ValueError:
        raise click.BadParameter(f"{typed!r} is not a date written like 2026-08-01.") from None


db_option = click.option(
    "--db",
    "db_path",
    metavar="FILE",
    callback=_own_or_group_value,
    help="The database file. Default: $JUDGECALL_DB, else one in your data directory.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
edition_option = click.option(
    "--edition",
    metavar="NAME",
    help="A Core edition (1.4) or a Tournament one (2026-07-16). Default: the newest in force.",
)
on_option = click.option(
    "--on",
    metavar="DATE",
    callback=read_day,
    help="Use what was in force on this day, written like 2026-08-01.",
)


def print_json(value: object) -> None:
    """JSON is UTF-8, whatever the terminal's encoding."""
    click.echo(json.dumps(value, indent=2, ensure_ascii=False).encode(errors="backslashreplace"))


def print_wrapped(text: str, *, lead: str = "", indent: int = 0) -> None:
    """Print paragraphs under a bold `lead`. Only a terminal gets wrapped lines, so grep works."""
    hanging = " " * (indent + len(lead))
    width = max(min(shutil.get_terminal_size().columns, 100) - len(hanging), 30)
    lines = text.split("\n")
    if sys.stdout.isatty():
        lines = [piece for line in lines for piece in textwrap.wrap(line, width) or [""]]
    click.echo(" " * indent + click.style(lead, bold=True) + f"\n{hanging}".join(lines))


def warn(message: str) -> None:
    """Progress, warnings and notes go to standard error."""
    click.echo(message, err=True)


def print_notes(notes: Iterable[str]) -> None:
    """Notes that are part of a result, such as that a newer edition is known."""
    for note in notes:
        print_wrapped(note, lead="Note: ")
