"""Decisions: where the engine stops until a player answers."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, TypeVar

from rules_engine.citations import Rule
from rules_engine.errors import Reason


@dataclass(frozen=True, slots=True)
class PlayCard:
    card: int


@dataclass(frozen=True, slots=True)
class Activate:
    source: int
    ability: int  # its place among the source's active activated abilities, from 0


@dataclass(frozen=True, slots=True)
class Hide:
    card: int
    battlefield: int


@dataclass(frozen=True, slots=True)
class StandardMove:
    """The units are chosen next."""

    to: int


@dataclass(frozen=True, slots=True)
class Pass:
    """Priority if there is a chain, otherwise focus."""


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Invite:
    """Lend priority to a teammate for one action."""

    teammate: int


Action = PlayCard | Activate | Hide | StandardMove | Pass | EndTurn | Invite
Option = Action | int | bool | str | None


class Kind(StrEnum):
    """What is being asked. Comments say what the options are."""

    ACTION = auto()  # actions: the player has priority
    THING = auto()  # ids of objects, players or places; None if the choice may end here
    MOVERS = auto()  # as THING, for a Standard Move
    MULLIGAN = auto()  # as THING
    LOCATION = auto()  # ids of places to play a permanent to
    WAY = auto()  # indexes of ways to play a card, with labels; the first is the plainest
    EXTRA_COST = auto()  # False, True; labels: ("Accelerate" | "Repeat" | "additional cost",)
    WHICH_COST = auto()  # indexes of alternative costs or discounts, with labels
    YES_NO = auto()  # True, False
    MODE = auto()  # indexes from 0, perhaps with labels
    NUMBER = auto()  # numbers
    SPLIT = auto()  # how much damage `subject` takes
    NAME = auto()  # card names or tags
    TRIGGER_ORDER = auto()  # ids of pending items: which goes on the chain next
    REPLACEMENT_ORDER = auto()  # ids of sources: whose replacement applies next
    ASSIGN = auto()  # ids of units: which takes lethal damage next. detail: the `Assignment`


@dataclass(slots=True)
class Decision:
    player: int
    kind: Kind
    options: tuple[Option, ...]
    rule: Rule
    source: int | None = None  # the card or chain item that asks
    subject: int | None = None  # the object that the question is about
    picked: tuple[int, ...] = ()  # so far, when several things are chosen one at a time
    labels: tuple[str, ...] = ()  # by index, where options are indexes
    indifferent: bool = False  # the first option is as good as any, or is the plain course
    detail: Any = None
    why_not: Callable[[Any], list[Reason]] | None = None
    lacking: Reason | None = None  # why play cannot go on when there is no option
    harmless: bool = False  # in a plan: if one option leads to a legal play, all do

    def refusals(self, option: Option) -> list[Reason]:
        """The rules that forbid an answer; none if it is offered."""
        if option in self.options:
            return []
        reasons = self.why_not(option) if self.why_not else []
        return reasons or [Reason(self.rule, "that is not among the choices")]


@dataclass(frozen=True, slots=True)
class Refusal:
    """A plan's dead end."""

    reasons: list[Reason]


T = TypeVar("T")
Procedure = Generator[Decision, Any, T]
Plan = Generator[Decision | Refusal, Any, T]


def ask(decision: Decision) -> Procedure[Any]:
    return (yield decision)


def confirm(player: int, rule: Rule, source: int, subject: int | None = None) -> Procedure[bool]:
    return bool((yield Decision(player, Kind.YES_NO, (True, False), rule, source, subject)))
