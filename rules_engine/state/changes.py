"""Changes to traits, with everything that they refer to looked up."""

from dataclasses import dataclass
from typing import NamedTuple

from grammar.abilities.abilities import Ability
from grammar.abilities.card import Card
from grammar.abilities.changes import Grant


@dataclass(frozen=True, slots=True)
class Copied:
    card: Card


@dataclass(frozen=True, slots=True)
class CopiedText:
    abilities: tuple[Ability, ...]


@dataclass(frozen=True, slots=True)
class NewTag:
    tag: str


@dataclass(frozen=True, slots=True)
class NewBase:
    might: int


class Arithmetic(NamedTuple):
    """Add an amount within limits or, with only a `floor`, raise Might to that."""

    amount: int = 0
    minimum: int | None = None
    maximum: int | None = None
    floor: int | None = None

    def on(self, might: int) -> int:
        """What it adds to this Might once its limits are applied."""
        if self.floor is not None:
            return max(self.floor - might, 0)
        if self.amount < 0 and self.minimum is not None:
            return min(max(self.amount, self.minimum - might), 0)
        if self.amount > 0 and self.maximum is not None:
            return max(min(self.amount, self.maximum - might), 0)
        return self.amount


Fixed = Copied | CopiedText | NewTag | NewBase | Grant | Arithmetic


class Applied(NamedTuple):
    stamp: int
    change: Fixed
    source: int
    passive: bool
