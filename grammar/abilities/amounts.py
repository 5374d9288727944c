"""Amounts: numbers that text states or works out."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from grammar.abilities.node import Node, node
from grammar.abilities.terms import Stat

if TYPE_CHECKING:
    from grammar.abilities.patterns import On
    from grammar.abilities.references import Ref


class Quantity(StrEnum):
    EVENT_AMOUNT = auto()
    PAID = auto()  # by the last `PayAny`
    EXCESS_DAMAGE = auto()  # that you assigned as the attacker of the current combat


class Fold(StrEnum):
    ONE = auto()  # "its Might": no value at all if the thing is gone
    TOTAL = auto()  # 0 for none
    HIGHEST = auto()  # 0 for none
    LOWEST = auto()  # 0 for none


@node
class Count(Node):
    things: Ref
    repeats: bool = False  # a unit counts once for each of its buffs that was spent


@node
class Measure(Node):
    stat: Stat
    of: Ref
    fold: Fold = Fold.ONE


@node
class Tally(Node):
    """How many such events there have been this turn, or the total of their amounts.

    PLAY counts what has been finalized, whether or not it resolved.
    """

    events: On
    total: bool = False


@node
class TagsAmong(Node):
    """How many of the tags are found among the things."""

    things: Ref
    tags: tuple[str, ...]


@node
class Sum(Node):
    terms: tuple[Amount, ...]


@node
class Product(Node):
    """ "2 for each ...", or a negative amount as -1 times it."""

    factor: int
    amount: Amount


Amount = int | Quantity | Count | Measure | Tally | TagsAmong | Sum | Product
