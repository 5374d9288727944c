"""Conversions that the readers share. Each raises ValueError or TypeError for a bad value."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any, TypeVar

from grammar.abilities.facts import CardType, Domain, Facts, Supertype
from grammar.errors import InputError
from grammar.limits import MAX_CARD_NAME_LENGTH
from rules_db.cards.records import name_key, parse_code

T = TypeVar("T")


def each(items: Any, what: str, read: Callable[[Any], T]) -> list[T]:
    """Read every item of a list, or say which one is malformed."""
    if not isinstance(items, list):
        raise InputError(f"expected a list with one {what} in each place")
    results = []
    for position, item in enumerate(items, 1):
        try:
            results.append(read(item))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            name = item.get("name") or item.get("official_name") if isinstance(item, dict) else ""
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
            named = f" ({name!s:.60})" if name and f"{name!s:.60}".isprintable() else ""
            raise InputError(f"{what} {position}{named} cannot be read: {cause}") from None
    return results


def string(value: Any) -> str:
    if not isinstance(value, str | None):
        raise TypeError(f"{value!r:.60} is not text")
    return (value or "").strip()


def name(value: Any) -> str:
    if len(string(value)) > MAX_CARD_NAME_LENGTH:
        raise ValueError(f"a name in it is longer than {MAX_CARD_NAME_LENGTH} characters")
    if not name_key(string(value)):
        raise ValueError("its name is empty")
    spelt = " ".join(value.replace("’", "'").replace("\u200b", "").split())
    if re.search(r"[\x00-\x1f\x7f]", spelt):
        raise ValueError(f"{spelt!r} has a control character")
    return spelt


def number(value: Any) -> int | None:
    if value is None or value == "":
        return None
    # A spreadsheet writes 5 as 5.0 in a column that has gaps.
    digits = str(value).strip().removesuffix(".0")
    if not re.fullmatch(r"[+-]?\d{1,4}", digits):
        raise ValueError(f"{value!r:.60} is not a whole number of up to four digits")
    return int(digits)


def day(value: Any) -> str:
    try:
        return date.fromisoformat(string(value)[:10]).isoformat()
    except ValueError:
        raise ValueError(f"{value!r:.60} is not a date written like 2026-03-31") from None


def code(value: Any) -> str:
    if not string(value):
        raise ValueError("its card code is empty")
    return parse_code(value) or string(value).partition("/")[0].upper()


def facts(
    card_name: Any,
    *,
    kinds: Iterable[Any],
    domains: Iterable[Any],
    tags: Any,
    numbers: tuple[Any, Any, Any, Any],
    described: str,
) -> Facts:
    """Facts from a source's words. `numbers` is Energy, Power, Might and Might bonus."""
    if not isinstance(tags, list):
        raise TypeError(f"its tags, {tags!r:.60}, are not a list")
    words = [string(kind).lower() for kind in kinds]
    colours = [string(domain).title() for domain in domains]
    energy, power, might, might_bonus = map(number, numbers)
    return Facts(
        name=name(card_name),
        types=_types(words, described),
        supertypes=tuple(kind for kind in Supertype if kind in words),
        domains=tuple(Domain(colour) for colour in colours if colour not in ("", "Colorless")),
        tags=tuple(name(tag) for tag in tags if string(tag)),
        energy=energy or 0,
        power=power or 0,
        might=might,
        might_bonus=might_bonus,
    )


def _types(words: list[str], described: str) -> tuple[CardType, ...]:
    """The types that a record and the description of its image agree on.

    The description alone has a card's second type, or the type of a record that lacks one.
    If the two contradict each other, the card has no known type.
    """
    label = re.match(r"Riftbound ([\w, ]+):", described)
    pictured = {kind for kind in CardType if label and kind in label[1].lower().split(", ")}
    listed = {kind for kind in CardType if kind in words}
    if listed and pictured and not listed & pictured:
        return ()
    return tuple(kind for kind in CardType if kind in listed | pictured)
