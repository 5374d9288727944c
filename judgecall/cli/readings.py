"""`judgecall parse` and `judgecall coverage`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from grammar.abilities.facts import CardType, Domain, Facts
from grammar.errors import InputError
from grammar.limits import MAX_CARD_NAME_LENGTH
from judgecall.cli.options import db_option, json_option, print_json, print_wrapped, warn

if TYPE_CHECKING:
    from grammar.cards.reading.coverage import Coverage


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--type",
    "kind",
    type=click.Choice([kind.value for kind in CardType], case_sensitive=False),
    help="The card's type. Default: guessed from the text.",
)
@click.option("--name", default="", help="The card's name, if its text uses it.")
@click.option("--might", type=click.IntRange(min=0), help="Its Might, which makes it a unit.")
@click.option(
    "--domain",
    "domains",
    multiple=True,
    type=click.Choice([domain.value for domain in Domain], case_sensitive=False),
    help="A domain of the card. May be repeated.",
)
@click.option("--effect-text", default="", help="What an Equipment gives the unit that wears it.")
@json_option
def parse_command(
    text: tuple[str, ...],
    kind: str | None,
    name: str,
    might: int | None,
    domains: tuple[str, ...],
    effect_text: str,
    as_json: bool,
) -> None:
    """Show how judgecall reads any card text, such as a preview's.

    Write symbols as the rules do: [2] for Energy, [R] or [A] for Power, [M] for Might and [E]
    for exhausting. Separate paragraphs with a line break or \\n. Text that cannot be run exactly
    is refused, with the words that stopped it and exit status 2.

    \b
    Examples:
      judgecall parse "Deal 2 to an enemy unit. Draw 1."
      judgecall parse "[Tank]\\nWhen I hold, buff me." --might 3
      judgecall parse "[E]: Stun a unit." --type legend --json
    """
    from grammar.cards import parse_card
    from grammar.cards.reading import describe
    from grammar.cards.reading.guessing import parse_untyped
    from rules_db.cards.text import canonical

    if len(name) > MAX_CARD_NAME_LENGTH:
        raise InputError(f"The name is longer than {MAX_CARD_NAME_LENGTH} characters.")
    try:
        rules, given = (canonical(t.replace("\\n", "\n")) for t in (" ".join(text), effect_text))
    except ValueError as error:
        raise InputError(f"This card cannot be read: {error}.") from None
    if not rules and not given:
        raise InputError("There is no text to read.")
    types = (CardType(kind),) if kind else ()
    facts = Facts(name, types, domains=tuple(map(Domain, domains)), might=might)
    card = (parse_card if kind else parse_untyped)(facts, rules, given)
    read_as, reading = card.facts.types[0], describe(card)
    if not kind:
        warn(f"Taking this as the text of a {read_as} card. If it is not, give --type.")
    if as_json:
        result = {"text": rules, "type": read_as, "playable": card.playable, "reading": reading}
        print_json(result | {"reason": card.unsupported})
    elif card.playable:
        click.echo("\n".join(reading))
    if not card.playable:
        raise InputError(f"Unsupported: {card.unsupported}")


@click.command()
@click.option(
    "--rules",
    "with_rules",
    is_flag=True,
    help="Also list the whole-sentence grammar rules that only one card uses. This is slow.",
)
@json_option
@db_option
def coverage_command(with_rules: bool, as_json: bool, db_path: str | None) -> None:
    """Count the cards that replays can use, and list the others.

    Cards are counted by name, however many printings they have, and grouped by what stops them.

    \b
    Examples:
      judgecall coverage
      judgecall coverage --rules --json
    """
    from grammar.cards.reading.coverage import Coverage
    from rules_db.cards.catalog import Catalog
    from rules_db.database import open_database

    with open_database(db_path) as db:
        catalog = Catalog(db)
        entries, cards, holdings = catalog.entries(), catalog.cards(), catalog.holdings()
        sets = {s.name: [e.name for e in entries if s.code in e.sets] for s in catalog.held_sets()}
    single_use = None
    if with_rules:
        from grammar.cards.usage import single_use_rules

        warn("Parsing every card again to see which grammar rules it uses...")
        texts = [(e.facts, e.text, e.effect_text) for e in entries if not e.starter]
        single_use = single_use_rules(texts)
    coverage = Coverage(cards, sets, single_use)
    if as_json:
        print_json(coverage.as_json())
    else:
        _print_coverage(coverage)
    warn(holdings)
    if not with_rules:
        warn("--rules also lists the grammar rules that only one card uses.")


def _print_coverage(coverage: Coverage) -> None:
    click.secho(f"{_share(len(coverage.playable), len(coverage.cards))} are playable.", bold=True)
    width = max(map(len, coverage.sets), default=0)
    for name, (playable, total) in coverage.by_set().items():
        click.echo(f"  {name:{width}}  {_share(playable, total)}")
    for cause, cards in coverage.by_cause().items():
        click.secho(f"\nUnsupported, {cause} ({len(cards)})", bold=True)
        for card in cards:
            words = (card.unsupported or "").removeprefix(cause).lstrip(" :")
            print_wrapped(words, lead=f"{card.name}: " if words else card.name, indent=2)
    if coverage.single_use_rules is not None:
        share = _share(len(coverage.single_use_rules), len(coverage.cards))
        click.secho(f"\n{share} need a whole-sentence rule that no other card uses.", bold=True)
        for name, rules in coverage.single_use_rules.items():
            print_wrapped(", ".join(rules), lead=f"{name}: ", indent=2)


def _share(part: int, whole: int) -> str:
    # Rounded down, so that "100%" means all.
    percent = part * 1000 // whole / 10 if whole else 0
    return f"{part} of {whole} cards ({percent:g}%)"
