"""`judgecall new`: a ruling to start from."""

from importlib.resources import files
from pathlib import Path
from shlex import quote

import click

from grammar.errors import InputError
from judgecall.cli.options import json_option, print_json
from judgecall.cli.saving import write_new


@click.command()
@click.argument("file", default="new.ruling", type=click.Path(path_type=Path))
@json_option
def new_command(file: Path, as_json: bool) -> None:
    """Write a commented ruling to edit. It never overwrites a file.

    The name gains ".ruling" if it lacks it. With "-", the ruling is printed instead.

    \b
    Examples:
      judgecall new
      judgecall new rulings/focus
    """
    text = files("rulings").joinpath("template.ruling").read_text(encoding="utf-8")
    if str(file) == "-":
        print_json({"file": None, "text": text}) if as_json else click.echo(text, nl=False)
        return
    try:
        if file.is_dir():
            file /= "new.ruling"
        elif file.suffix.lower() != ".ruling":
            file = file.with_name(f"{file.name}.ruling")
        if file.exists():
            raise InputError("This file exists already. Give another name.", file=str(file))
        file.parent.mkdir(parents=True, exist_ok=True)
        write_new(file, text)
    except OSError as error:
        raise InputError(f"It cannot be written: {error.strerror}.", file=str(file)) from None
    if as_json:
        print_json({"file": str(file), "text": text})
    else:
        click.echo(
            f"Wrote {file}. Edit it, and replay it with `judgecall check {quote(str(file))}`."
        )
