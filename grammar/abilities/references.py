"""References: which objects, players or places a piece of text means.

A reference never asks anyone to choose. Choices are `Choose` instructions, which fill a slot
that later references name. Objects, players and places are all things of one kind here.
"""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from grammar.abilities.node import Node, node
from grammar.abilities.terms import Zone

if TYPE_CHECKING:
    from grammar.abilities.amounts import Amount
    from grammar.abilities.filters import Filter


class Role(StrEnum):
    ME = auto()  # "I", "this": the source. In effect text, the equipped unit
    THIS_GEAR = auto()  # in effect text, the Equipment itself
    THIS_SPELL = auto()  # with what it was each time before it was played "again"
    HERE = auto()  # the source's location, base or battlefield
    YOU = auto()
    TEAM = auto()  # "you or allies"
    OPPONENTS = auto()
    OTHER_PLAYERS = auto()
    EVERYONE = auto()
    TURN_PLAYER = auto()
    ATTACKER = auto()
    DEFENDER = auto()
    # From the event that a trigger, replacement or prohibition is looking at.
    EVENT_OBJECT = auto()
    EVENT_PLAYER = auto()
    EVENT_PLACE = auto()
    EVENT_ORIGIN = auto()
    EVENT_SOURCE = auto()  # the spell or ability that chose
    # The one object now being changed, moved, damaged or paid for, among several.
    AFFECTED = auto()
    # The thing that the innermost filter is testing.
    CANDIDATE = auto()
    BANISHED_WITH_THIS = auto()


class Relation(StrEnum):
    CONTROLLER = auto()
    OWNER = auto()
    LOCATION = auto()
    BATTLEFIELD = auto()  # its location, if that is a battlefield
    BASE = auto()  # a player's base, or that of an object's controller
    ATTACHMENTS = auto()
    WEARER = auto()  # the unit that it is attached to
    TARGETS = auto()  # of a chain item
    SUCCESSOR = auto()  # the new object that it became in its next zone


@node
class Slot(Node):
    """What an earlier `Choose`, `Record`, `Bind` or `ForEach` on this card put under a name.

    An object that this same item has since moved to another zone is read as it last was,
    and is followed there by instructions that act on it.
    """

    name: str


@node
class Kept(Node):
    """A slot of this card's additional cost or Show Off, read after the card was played."""

    name: str


@node
class Every(Node):
    """All things in these zones, whoever's they are, that pass all the filters."""

    zones: tuple[Zone, ...]
    filters: tuple[Filter, ...] = ()


@node
class Those(Node):
    """Those of some things that pass all the filters."""

    among: Ref
    filters: tuple[Filter, ...]


@node
class Related(Node):
    """One answer for each thing, so two Equipment on one unit give that wearer twice."""

    relation: Relation
    of: Ref


@node
class Together(Node):
    parts: tuple[Ref, ...]


@node
class Top(Node):
    """The top cards of each of these players' decks."""

    count: Amount
    whose: Ref = Role.YOU
    deck: Zone = Zone.DECK


@node
class TopUntil(Node):
    """The top cards of your Main Deck, down to the first that passes the filter."""

    found: Filter


Ref = Role | Slot | Kept | Every | Those | Related | Together | Top | TopUntil
