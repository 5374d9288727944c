"""Conditions: statements about the game that are true or false."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from grammar.abilities.node import Node, node
from grammar.abilities.terms import Op, Verb

if TYPE_CHECKING:
    from grammar.abilities.amounts import Amount
    from grammar.abilities.filters import Filter
    from grammar.abilities.references import Ref


class Fact(StrEnum):
    LEGION = auto()
    PAID = auto()  # the source's own optional `ExtraCost` was paid
    SHOWED_OFF = auto()
    SHOWDOWN = auto()  # one is going on, combat or not
    AWAKEN_PHASE = auto()
    WAS_UNCONTROLLED = auto()  # the battlefield of this conquer event


@node
class Is(Node):
    """At least one of the things passes the filter."""

    things: Ref
    filter: Filter


@node
class Compare(Node):
    """False if either side has no value. "There is" compares a `Count` with 1."""

    left: Amount
    op: Op
    right: Amount


@node
class Did(Node):
    """The instruction under this `Record` was carried out in full."""

    slot: str


@node
class InPhase(Node):
    """The phase, named by the verb that starts it. Whose it is is a test of the turn player."""

    phase: Verb


@node
class Unless(Node):
    condition: Condition


@node
class Either(Node):
    conditions: tuple[Condition, ...]


@node
class Both(Node):
    conditions: tuple[Condition, ...]


Condition = Fact | Is | Compare | Did | InPhase | Unless | Either | Both
