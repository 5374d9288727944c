"""The `judgecall` command. Each subcommand is imported only when it is run."""

from importlib import import_module

import click

from judgecall.cli.failing import explained, prepare_output

# Command name to the module of this package that defines it as `<name>_command`.
COMMANDS = {
    "ask": "ask",
    "card": "cards",
    "cards": "cards",
    "check": "check",
    "coverage": "readings",
    "deck": "deck",
    "diff": "editions",
    "editions": "editions",
    "export": "export",
    "faq": "faq",
    "glossary": "rules",
    "impact": "impact",
    "import": "importing",
    "new": "new",
    "odds": "odds",
    "parse": "readings",
    "penalty": "penalty",
    "rule": "rules",
    "search": "rules",
    "serve": "serve",
    "sync": "sync",
    "trace": "editions",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}. {_advice(args)}")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_output()
        with explained():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with explained():
            return super().invoke(ctx)


def _advice(args: list[str]) -> str:
    from difflib import get_close_matches

    word = args[0].lower()
    if word == "help":
        return f"Try `judgecall {''.join(f'{n} ' for n in args[1:2] if n in COMMANDS)}--help`."
    if word[:3].isdigit() or word in ("cr", "tr"):
        return "To look a rule up, write `judgecall rule 346.1`."
    if near := get_close_matches(word, COMMANDS, n=1, cutoff=0.75):
        return f"Did you mean {near[0]!r}?"
    return 'To ask a question, write `judgecall ask "..."`.'


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="judgecall")
@click.option("--db", metavar="FILE", help="The database file. Default: $JUDGECALL_DB.")
@click.pass_context
def main(ctx: click.Context, db: str | None) -> None:
    """Look up Riftbound rules and cards, and play rulings out.

    It starts with summaries in our own words and a few cards. `judgecall sync` downloads the
    official rules and every card. `judgecall COMMAND --help` has examples.

    \b
    Examples:
      judgecall ask "can i gust a 4 might unit"
      judgecall rule 346.1
      judgecall card Zhonyas
      judgecall serve
    """
    ctx.obj = db
