"""The ways in which the engine says no."""

from dataclasses import dataclass

from rules_engine.citations import Rule


@dataclass(frozen=True, slots=True)
class Reason:
    """A rule that forbids something, and a clause that says how."""

    rule: Rule
    text: str
    also: tuple[Rule, ...] = ()  # other rules that say the same
    doubt: str | None = None  # why the engine cannot be sure of it


class IllegalAnswer(Exception):
    def __init__(self, reasons: list[Reason]) -> None:
        super().__init__("; ".join(reason.text for reason in reasons))
        self.reasons = reasons


class Unsupported(Exception):
    """The engine cannot be sure what happens next, so it stops rather than guess."""


def if_sure(reasons: list[Reason]) -> list[Reason]:
    """The reasons, unless every one of them is in doubt."""
    if reasons and all(reason.doubt for reason in reasons):
        raise Unsupported(reasons[0].doubt)
    return reasons
