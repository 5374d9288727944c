"""`judgecall check`: play rulings out, and print each with its steps."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from grammar.limits import MAX_EXPLORED_REPLAYS
from judgecall.cli.options import db_option, edition_option, json_option, print_json, warn


@click.command()
@click.argument("paths", metavar="[FILE or FOLDER]...", nargs=-1, type=click.Path(path_type=Path))
@edition_option
@click.option("-k", "--match", metavar="WORDS", help="Only rulings with these words in the title.")
@click.option("-v", "--verbose", is_flag=True, help="Show routine steps too, such as each pass.")
@click.option("-q", "--quiet", is_flag=True, help="Show only the rulings that need attention.")
@click.option(
    "--all-editions", is_flag=True, help="Print a grid by edition, and why each outcome changed."
)
@click.option(
    "--explore",
    is_flag=True,
    help=f"Follow every branch of unanswered decisions, for up to {MAX_EXPLORED_REPLAYS} replays.",
)
@click.option("--options", is_flag=True, help="List what each player may and may not do next.")
@click.option("--mutate", is_flag=True, help="Find steps and expectations that do not matter.")
@json_option
@db_option
@click.pass_context
def check_command(
    ctx: click.Context,
    /,
    paths: tuple[Path, ...],
    edition: str | None,
    match: str | None,
    verbose: bool,
    quiet: bool,
    as_json: bool,
    db_path: str | None,
    **flags: bool,
) -> None:
    """Replay rulings, and show each step with its rules.

    With no file, it replays the bundled library. The exit status is 1 if a ruling fails,
    and 2 if one is wrongly written or needs something that judgecall cannot play.

    \b
    Examples:
      judgecall check -k "focus stays"
      judgecall check my.ruling --edition 1.4
      judgecall check my.ruling --options
      judgecall check --all-editions --quiet rulings/
    """
    mode, *others = [name for name, given in flags.items() if given] or [""]
    if others:
        raise click.UsageError("Give only one of --all-editions, --explore, --options, --mutate.")
    if edition and mode == "all_editions":
        raise click.UsageError("Give --edition or --all-editions, not both.")
    with _loading():
        from judgecall.cli.checking.reports import Run, plain, summed_up
        from rules_db.database import open_database
        from rulings.checker import Checker
        from rulings.results import exit_code

        if mode:
            from judgecall.cli.checking.modes import BY_FLAG, GRID_HEADING

    words = (match or "").casefold().split()
    with open_database(db_path) as db:
        checker = Checker(db)
        run = Run(checker, checker.edition(edition), verbose, quiet, as_json)
        reports = [
            (BY_FLAG[mode] if mode else plain)(run, ruling)
            for ruling in checker.read(paths)
            if ruling.error or all(word in ruling.title.casefold() for word in words)
        ]
    if as_json:
        print_json({"rulings": [report.as_json() for report in reports]})
    elif reports:
        if mode == "all_editions":
            click.echo(GRID_HEADING)
        for text in summed_up(reports, quiet=quiet):
            click.echo(text)
        if mode == "all_editions":
            click.echo("A star marks an edition that the ruling holds in but does not claim.")
    results = [report.result for report in reports]
    for note in dict.fromkeys(note for result in results for note in result.notes):
        warn(f"Note: {note}")
    if not reports:
        warn(f'No ruling has "{match}" in its title.')
    ctx.exit(exit_code(results) or int(not reports or any(report.weak for report in reports)))


@contextmanager
def _loading() -> Iterator[None]:
    """Modules last as long as the command, so the collector is kept from searching them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
