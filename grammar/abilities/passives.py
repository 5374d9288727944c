"""Passive abilities: statements that change objects or the rules while they are active.

They are active on the board. One whose subject is exactly `IS_ME` (its `cards` or `what`,
or its pattern's `what` or `by`) also applies to its own card as that is played and while it
is on the chain.
"""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from grammar.abilities.node import Node, node
from grammar.abilities.terms import Verb, Word, Zone

if TYPE_CHECKING:
    from grammar.abilities.amounts import Amount
    from grammar.abilities.changes import Change
    from grammar.abilities.costs import Cost, EitherCost, Price
    from grammar.abilities.effects import Ignoring
    from grammar.abilities.filters import Filter
    from grammar.abilities.patterns import On
    from grammar.abilities.references import Ref


class Part(StrEnum):
    """Which part of a cost a change applies to."""

    TOTAL = auto()
    OPTIONAL = auto()  # each optional additional cost
    REPEAT = auto()


@node
class Modify(Node):
    """Whatever fits now has these changes. It reaches off the board only through `Every`."""

    things: Ref
    changes: tuple[Change, ...]


@node
class Forbid(Node):
    """Such events cannot happen.

    The verbs are those of `Act`, and PLAY, CHOOSE, COUNTER, MOVE, DAMAGE, CONQUER, HOLD and
    GAIN_POINTS; a phase's verb skips that phase. "Doesn't deal combat damage" forbids DAMAGE
    `by` the unit with the cause COMBAT.
    """

    events: On


@node
class Bonus(Node):
    """Bonus Damage for DAMAGE; a deeper reduction for SHRINK."""

    events: On
    amount: Amount


@node
class Prevent(Node):
    events: On
    amount: int | None = None  # None: all. A number, in `Lasting`, is used up as it prevents


@node
class DoubleDamage(Node):
    events: On


@node
class AnyDamageKills(Node):
    """Any of your damage is lethal to these units."""

    units: Filter


@node
class Enters(Node):
    what: Filter
    ready: bool


@node
class CostChange(Node):
    """Cards or abilities being played cost less, or more. `Role.AFFECTED` is that item.

    The filter sees tokens and triggered and activated abilities too.
    """

    cards: Filter
    by: Cost | EitherCost
    times: Amount = 1
    more: bool = False
    minimum: int | None = None  # Energy
    part: Part = Part.TOTAL


@node
class IgnoreCost(Node):
    cards: Filter
    ignoring: Ignoring


@node
class ExtraCost(Node):
    """An additional cost. Its slots are those of the item being played."""

    cards: Filter
    price: Price
    optional: bool
    then_to: Filter | None = None  # if it is paid, the unit must be played there


@node
class MayPlay(Node):
    """You may play such cards from these zones of yours, perhaps for another cost."""

    cards: Filter
    zones: tuple[Zone, ...]
    price: Price | None = None
    ignoring: Ignoring | None = None


@node
class MayPlayTo(Node):
    cards: Filter
    place: Filter
    as_ambush: bool = False  # it has Reaction when it is played there


@node
class MayMoveTo(Node):
    """These units' Standard Move reaches such a place from anywhere."""

    units: Filter
    place: Filter


@node
class MoveToll(Node):
    """These players pay for each unit beyond the first that they move there at once."""

    who: Filter
    place: Filter
    cost: Cost


@node
class HideFor(Node):
    """You may hide cards for this cost instead."""

    cost: Cost


@node
class ExtraFacedown(Node):
    place: Filter


@node
class MayLook(Node):
    cards: Ref


@node
class IgnoreKeyword(Node):
    """These players treat the keyword of these objects as absent: Deflect, Tank or Backline."""

    word: Word
    who: Filter
    on: Filter | None = None
    cards: Filter | None = None  # for Deflect: only while paying for these


@node
class StatusLimit(Node):
    """How many times it can be given a BUFF or an EMPOWER. None is any number."""

    what: Filter
    verb: Verb
    limit: int | None


@node
class ExtraTrigger(Node):
    """Your abilities of this keyword, or that such an event sets off, trigger once more."""

    kind: Word | On
    of: Filter | None = None  # the abilities of these objects, in place of yours


@node
class NoTrigger(Node):
    word: Word
    of: Filter


@node
class SharedTriggers(Node):
    """Its effects that trigger on one of the verbs trigger on all of them."""

    of: Filter
    verbs: tuple[Verb, ...]


@node
class VictoryScore(Node):
    increase: int


@node
class ChannelLimit(Node):
    """Players channel only this many runes in their Channel Phase."""

    runes: int


@node
class AnyNumberInDeck(Node):
    """Lifts the limit on copies. It matters only to deck building."""


Passive = (
    Modify
    | Forbid
    | Bonus
    | Prevent
    | DoubleDamage
    | AnyDamageKills
    | Enters
    | CostChange
    | IgnoreCost
    | ExtraCost
    | MayPlay
    | MayPlayTo
    | MayMoveTo
    | MoveToll
    | HideFor
    | ExtraFacedown
    | MayLook
    | IgnoreKeyword
    | StatusLimit
    | ExtraTrigger
    | NoTrigger
    | SharedTriggers
    | VictoryScore
    | ChannelLimit
    | AnyNumberInDeck
)
