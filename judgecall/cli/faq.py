"""`judgecall faq`."""

from __future__ import annotations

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
    from rules_db.faq.review import Review


@click.command()
@click.argument("faq_id", metavar="[ID]", required=False)
@click.option("--card", metavar="NAME", help="Entries that name this card.")
@click.option("--rule", metavar="NUMBER", help="Entries that cite this Core rule or one under it.")
@click.option("--flagged", is_flag=True, help="Entries that cite a rule that has since changed.")
@edition_option
@on_option
@json_option
@db_option
def faq_command(
    faq_id: str | None,
    card: str | None,
    rule: str | None,
    flagged: bool,
    edition: str | None,
    on: date | None,
    as_json: bool,
    db_path: str | None,
) -> None:
    """Read FAQ entries, with what has changed since.

    Official ones come first. With no ID or option, list the questions and their IDs.
    `judgecall search` finds them by word.

    \b
    Examples:
      judgecall faq --card "Hidden Blade"
      judgecall faq --rule 359.3.e
      judgecall faq riftboundfaq-ambush/ambush-base
    """
    from rules_db.database import open_database
    from rules_db.faq import store
    from rules_db.faq.review import find

    with open_database(db_path, read_only=True) as db:
        found = find(db, faq_id, card=card, rule=rule, flagged=flagged, edition=edition, on=on)
        held = bool(found or store.as_imported(db))
    if as_json:
        print_json({"faqs": [each.as_json() for each in found]})
    elif faq_id or card or rule or flagged:
        for each in found:
            _print_entry(each)
    else:
        for each in found:
            click.echo(f"{each.faq.id}  {each.faq.question}")
    if not found:
        if not held:
            warn("This database holds no FAQs. `judgecall sync` or `judgecall import` adds them.")
        elif faq_id:
            warn(f"No FAQ entry matches the ID {faq_id!r}. Try --card, or `judgecall search`.")
        else:
            warn("No FAQ entry matches.")
        raise SystemExit(1)


def _print_entry(review: Review) -> None:
    faq = review.faq
    click.secho(faq.question, bold=True)
    print_wrapped(faq.answer, indent=2)
    standing = "Official" if faq.official else "Not official"
    edition = f", for Core Rules {faq.edition}" if faq.edition else ""
    print_wrapped(
        f"{faq.source}, {faq.published}{edition}. Licence: {faq.licence}. {faq.url}",
        lead=f"{standing}: ",
    )
    if moved := [c for c in review.citations if c.number not in (c.cited, None)]:
        print_wrapped(", ".join(f"{c.cited} is {c.number}" for c in moved), lead="Renumbered: ")
    print_notes(review.cautions)
    click.echo()
