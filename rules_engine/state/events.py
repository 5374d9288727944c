"""Events: the one account of what has happened, each with the rule that caused it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from operator import attrgetter
from typing import Any, Self

from grammar.abilities.terms import Verb, Zone
from rules_engine.citations import Rule


class Note(StrEnum):
    """Events that no card watches for. Comments give their fields."""

    TURN = auto()  # who
    MULLIGAN = auto()  # who, what
    TRIGGER = auto()  # what: the item. who. by: its source
    FINALIZE = auto()  # what: the item. who, where, from_zone. by: its targets. detail: Deflect
    NOT_FINALIZED = auto()  # what, who. detail: the reasons, or none if it was declined
    PAY = auto()  # who, what: the item, if any. detail: the bill, in words
    RESOLVE = auto()  # what, who
    ENTER = auto()  # what, who, where. detail: whether it is ready
    PRIORITY = auto()  # who
    PASS_PRIORITY = auto()  # who
    PASS_FOCUS = auto()  # who
    FOCUS = auto()  # who gains it
    KEEP_FOCUS = auto()  # who
    CONTEST = auto()  # who, where
    END_SHOWDOWN = auto()  # where
    ASSIGN = auto()  # who, what, amount. detail: the traits of each unit that deals it
    NO_RESULT = auto()  # where
    GAIN_BATTLEFIELD = auto()  # who, where
    KEEP_BATTLEFIELD = auto()  # who, where: though it has no units there. what: hidden cards
    LOSE_BATTLEFIELD = auto()  # who, where
    NO_FINAL_POINT = auto()  # who, where
    NO_SCORE = auto()  # who, where: already scored this turn
    GIVE = auto()  # what. detail: the fixed changes. amount: its Might afterwards
    DELAY = auto()  # by: the source of a delayed ability that has been set up
    EXPIRE = auto()  # what: objects whose changes or stun have ended
    MISTARGET = auto()  # what, by
    NEGATE = auto()  # what, who. detail: the verb. by: the source that forbids it, if any
    REPLACE = auto()  # what, who. detail: the verb. by: the source of the replacement
    PREVENT = auto()  # what, amount, by
    DOUBLE = auto()  # what, amount afterwards, by
    TAKE_CONTROL = auto()  # what, who
    NEW_CHOICES = auto()  # what, who. by: the targets
    NAME = auto()  # what: the source. who. detail: the name
    SHOW_OFF = auto()  # what, who
    CEASE = auto()  # what: a token
    BATTLEFIELD = auto()  # what: a battlefield that is added or replaced
    EXTRA_TURN = auto()  # who
    BURN_OUT = auto()  # who
    EMPTY_POOL = auto()  # who, amount
    CONCEDE = auto()  # who
    WIN = auto()  # who


@dataclass(slots=True, eq=False)
class Event:
    """Before it is logged, an event is a proposal. Once logged it never changes.

    Objects that changed zones are named as they were before the change.
    """

    verb: Verb | Note
    rule: Rule
    what: tuple[int, ...] = ()
    who: int | None = None
    where: int | None = None
    origin: int | None = None
    by: tuple[int, ...] = ()
    amount: int = 0
    from_zone: Zone | None = None
    to_zone: Zone | None = None
    cause: Verb | None = None
    ordered_by: tuple[int, ...] = ()  # the item that made a unit deal this damage
    detail: Any = None
    private_to: int | None = None  # the only player who may know which cards `what` are
    # Filled in as it is logged, so that later questions about it get that moment's answer.
    phase: Verb | None = None
    stood: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def told_as(self, verb: Verb) -> "Event":
        """The same happening under another verb."""
        other = Event(*_FIELDS(self))
        other.verb = verb
        return other


_FIELDS = attrgetter(*Event.__match_args__)
