"""`judgecall card` and `judgecall cards`."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import click

from grammar.wording import counted
from judgecall.cli.options import (
    db_option,
    json_option,
    on_option,
    print_json,
    print_notes,
    print_wrapped,
    warn,
)

if TYPE_CHECKING:
    from rules_db.cards.details import Details
    from rules_db.cards.entry import Entry
    from rules_db.cards.names import Resolution

_FAQS_SHOWN = 5


@click.command()
@click.argument("name", nargs=-1, required=True)
@on_option
@json_option
@db_option
def card_command(
    name: tuple[str, ...], on: date | None, as_json: bool, db_path: str | None
) -> None:
    """Show a card's text, reading, errata and legality.

    A name that could mean several cards lists them and exits with 1.

    \b
    Examples:
      judgecall card yasuo remorseful
      judgecall card OGN-213
      judgecall card red Darius
      judgecall card Zhonyas --on 2026-08-01
    """
    from rules_db.cards.catalog import Catalog
    from rules_db.cards.details import details
    from rules_db.database import open_database
    from rules_db.faq.store import about_card

    with open_database(db_path) as db:
        catalog = Catalog(db)
        resolution = catalog.resolve(" ".join(name))
        if resolution.entry is None:
            _print_unresolved(resolution, catalog.holdings(), as_json)
            raise SystemExit(1)
        shown = details(catalog, resolution.entry, on)
        faqs = about_card(db, shown.entry.name)
    if not resolution.exact:
        warn(f'Taking "{resolution.typed}" to mean {shown.entry.name}.')
    if as_json:
        print_json(shown.as_json() | {"faqs": [faq.id for faq in faqs]})
        return
    _print_card(shown)
    for faq in faqs[:_FAQS_SHOWN]:
        print_wrapped(faq.question, lead="Official FAQ: " if faq.official else "Community FAQ: ")
    if faqs:
        click.echo(f'Read all {len(faqs)} with `judgecall faq --card "{shown.entry.name}"`.')
    print_notes(shown.notes)


@click.command()
@click.option("--type", "kind", help="unit, spell, gear, legend, battlefield, rune, champion, ...")
@click.option("--domain", help="A domain or its colour: Fury, red, ...")
@click.option("--cost", help="Energy cost: 3, 2-4 or 6+.")
@click.option("--set", "card_set", help="A set's code or name: OGN, Spiritforged, ...")
@click.option("--keyword", help="A keyword that the text has, grants or mentions: Hidden, ...")
@click.option("--tag", help="A tag: Poro, Equipment, Jinx, ...")
@click.option("--banned", is_flag=True, help="Only cards that are banned today, or --on a day.")
@click.option(
    "--format", "format_", default="standard", help="For --banned or --on: standard or 2v2."
)
@on_option
@json_option
@db_option
def cards_command(
    kind: str | None,
    domain: str | None,
    cost: str | None,
    card_set: str | None,
    keyword: str | None,
    tag: str | None,
    banned: bool,
    format_: str,
    on: date | None,
    as_json: bool,
    db_path: str | None,
) -> None:
    """List the cards that pass every filter given.

    With --on, only cards that were legal (or, with --banned, banned) on that day. To find a card
    by its name or text, use `judgecall card` or `judgecall search`.

    \b
    Examples:
      judgecall cards --type spell --domain blue --cost 1-2
      judgecall cards --set OGN --keyword Hidden
      judgecall cards --banned --on 2026-08-01
    """
    from rules_db.cards.catalog import Catalog
    from rules_db.database import open_database

    with open_database(db_path, read_only=True) as db:
        catalog = Catalog(db)
        found = catalog.select(
            type=kind, domain=domain, cost=cost, set=card_set, keyword=keyword, tag=tag
        )
        bans = [ban.card for ban in catalog.bans(on or date.today(), format_.lower())]
        notes = [catalog.holdings()]
        if banned:
            found = [entry for entry in found if entry.name in bans]
            if absent := [name for name in bans if catalog.get(name) is None]:
                notes.insert(0, f"Banned too, but not in this database: {'; '.join(absent)}.")
        elif on:
            found = [e for e in found if catalog.legality(e.name, on, format_.lower()).legal]
    if as_json:
        print_json({"cards": [entry.as_json() for entry in found], "notes": notes})
    else:
        _print_list(found)
        warn(" ".join([f"{counted(len(found), 'card')}.", *notes]))
    if not found:
        raise SystemExit(1)


def _print_unresolved(resolution: Resolution, holdings: str, as_json: bool) -> None:
    if as_json:
        print_json(resolution.as_json() | {"notes": [holdings]})
    elif resolution.candidates:
        click.echo(f'"{resolution.typed}" could be any of these:')
        _print_list(list(resolution.candidates))
    else:
        warn(f"{resolution.problem} {holdings}")


def _print_list(entries: list[Entry]) -> None:
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        click.echo(f"{entry.printings[0].code:<9} {entry.name:<{width}}  {entry.summary}")


def _print_card(shown: Details) -> None:
    entry = shown.entry
    click.secho(entry.name, bold=True)
    click.echo(" · ".join([entry.summary, *filter(None, [", ".join(entry.facts.tags)])]))
    if entry.text:
        click.echo()
        print_wrapped(entry.text, indent=2)
    if entry.effect_text:
        print_wrapped(entry.effect_text, lead="Effect text: ", indent=2)
    click.echo()
    print_wrapped("\n".join(shown.reading), lead="Reading: ")
    for erratum in entry.errata:
        print_wrapped(f"{erratum.date}, {erratum.title}", lead="Errata: ")
    if entry.printed_text != entry.text:
        print_wrapped(entry.printed_text, lead="As printed: ")
    print_wrapped(", ".join(printing.code for printing in entry.printings), lead="Printings: ")
    formats = "; ".join(f"{each.format}: {each.reason}" for each in shown.legality)
    print_wrapped(formats, lead=f"On {shown.legality[0].on}: ")
