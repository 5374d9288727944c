"""`judgecall rule`, `search` and `glossary`."""

from datetime import date
from itertools import groupby

import click

from grammar.errors import InputError
from grammar.limits import MAX_REFERENCE_CHARACTERS
from judgecall.cli.options import (
    db_option,
    edition_option,
    json_option,
    on_option,
    print_json,
    print_notes,
    print_wrapped,
)
from rules_db.database import Database, open_database
from rules_db.documents.editions import Edition, choose_editions, edition_notes
from rules_db.documents.lookup import look_up
from rules_db.documents.references import references_to
from rules_db.documents.rules import Rule, ancestors, section_rules


@click.command("rule")
@click.argument("reference", metavar="REF", nargs=-1, required=True)
@edition_option
@on_option
@db_option
@json_option
def rule_command(
    reference: tuple[str, ...],
    edition: str | None,
    on: date | None,
    db_path: str | None,
    as_json: bool,
) -> None:
    """Show a rule and its sub-rules.

    Without CR (Core Rules) or TR (Tournament Rules), the number is looked up in both documents.
    To find a rule by its words, use `judgecall search` or `judgecall glossary`.

    \b
    Examples:
      judgecall rule 346.1
      judgecall rule TR 702.14
      judgecall rule 346-348 --edition 1.4
    """
    typed = " ".join(reference)
    if not any(map(str.isdigit, typed)):
        raise InputError(
            f"{typed[:MAX_REFERENCE_CHARACTERS]!r} is not a rule number, such as 346.1. "
            "To find a rule by its words, use `judgecall search` or `judgecall glossary`."
        )
    with open_database(db_path, read_only=True) as db:
        lookup = look_up(db, typed, choose_editions(db, edition, on))
        if as_json:
            print_json(lookup.as_json())
        else:
            for _, rules in groupby(lookup.rules, key=lambda rule: rule.edition):
                _print_rules(db, list(rules))
            print_notes(lookup.notes)
    if not lookup.rules:
        raise SystemExit(1)


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(["rule", "glossary", "card", "faq", "ruling"], case_sensitive=False),
    help="Only results of this kind. May be repeated.",
)
@click.option("--limit", type=click.IntRange(1, 1000), default=10, help="How many. Default: 10.")
@edition_option
@on_option
@db_option
@json_option
def search_command(
    words: tuple[str, ...],
    kinds: tuple[str, ...],
    limit: int,
    edition: str | None,
    on: date | None,
    db_path: str | None,
    as_json: bool,
) -> None:
    """Search the rules, glossary, cards, FAQs and rulings.

    \b
    Examples:
      judgecall search focus passes
      judgecall search '"lethal damage"' --kind rule
      judgecall search 'death*'
    """
    from rules_db.search import KINDS, search

    with open_database(db_path, read_only=True) as db:
        found = search(db, " ".join(words), choose_editions(db, edition, on), kinds or KINDS, limit)
    if as_json:
        print_json(found.as_json())
    else:
        for result in found.results:
            source = _label(result.edition) if result.edition else result.kind
            click.echo(f"{click.style(result.title, bold=True)} · {source}")
            print_wrapped(result.snippet, indent=2)
            for caution in result.cautions:
                print_wrapped(caution, lead="Caution: ", indent=2)
        click.echo("" if found.results else "Nothing was found.")
        print_notes(found.notes)
    if not found.results:
        raise SystemExit(1)


@click.command("glossary")
@click.argument("words", metavar="[TERM]", nargs=-1)
@edition_option
@on_option
@db_option
@json_option
def glossary_command(
    words: tuple[str, ...], edition: str | None, on: date | None, db_path: str | None, as_json: bool
) -> None:
    """Define a keyword or game term, or list them all.

    \b
    Examples:
      judgecall glossary deathknell
      judgecall glossary
    """
    from rules_db.documents.glossary import glossary

    with open_database(db_path, read_only=True) as db:
        selection = choose_editions(db, edition, on)
        terms = glossary(db, selection, " ".join(words) if words else None)
        used = [e for e in selection.values() if not terms or any(t.edition == e for t in terms)]
        notes = [note for each in used for note in edition_notes(db, each)]
    if as_json:
        print_json({"terms": [term.as_json() for term in terms], "notes": notes})
    else:
        editions = " and ".join(map(_label, used))
        click.echo(editions if terms else f"There is no such term in {editions}.")
        for term in terms:
            click.echo(f"{click.style(term.term, bold=True)} · {term.kind} · {term.citation}")
            if words:
                print_wrapped(term.definition, indent=2)
        print_notes(notes)
    if not terms:
        raise SystemExit(1)


def _label(edition: Edition) -> str:
    return f"{edition} (summary)" if edition.summary else str(edition)


def _print_rules(db: Database, rules: list[Rule]) -> None:
    first = rules[0]
    trail = [f"{above.number} {above.title}" for above in ancestors(db, first) if above.title]
    click.secho(" › ".join([_label(first.edition), *trail]), bold=True)
    top = min(rule.depth for rule in rules)
    for rule in rules:
        print_wrapped(rule.text, lead=f"{rule.number}. ", indent=2 * (rule.depth - top))
    if first.number == first.section:
        last = section_rules(db, first.edition, first.number)[-1].number.partition(".")[0]
        if last > rules[-1].number:
            click.echo(f"The section goes on: judgecall rule {first.citation}-{last}")
    if citing := dict.fromkeys(each.source.citation for each in references_to(db, first)):
        print_wrapped(", ".join(citing), lead="Cited by ")
    click.echo()
