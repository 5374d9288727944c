"""What a play costs, once that is worked out."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from grammar.abilities.costs import Cost
from grammar.abilities.facts import Domain
from grammar.abilities.terms import Verb
from rules_engine.state.objects import Frame, Obj

_DOMAINS = tuple(Domain)
ANY = frozenset(_DOMAINS)


@dataclass(slots=True)
class Bill:
    """Each Power to pay is the set of domains that can pay it."""

    energy: int = 0
    power: list[frozenset[Domain]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.energy or self.power)

    def __str__(self) -> str:
        parts = [f"{self.energy} Energy"] * bool(self.energy)
        for pip in dict.fromkeys(self.power):
            kind = "" if pip == ANY else " or ".join([d for d in _DOMAINS if d in pip]) + " "
            parts.append(f"{self.power.count(pip)} {kind}Power")
        return " and ".join(parts) or "nothing"

    def add(self, other: "Bill", times: int = 1) -> None:
        self.energy += other.energy * times
        self.power += other.power * times

    def reduce(self, by: "Bill", times: int = 1, minimum: int | None = None) -> None:
        self.energy = max(self.energy - by.energy * times, min(minimum or 0, self.energy))
        for discount in by.power * min(times, len(self.power)):
            fitting = [pip for pip in self.power if pip & discount]
            if fitting:
                self.power.remove(min(fitting, key=len))


class Debt(NamedTuple):
    player: int
    bill: Bill
    item: Obj | None = None  # what is being played, if anything
    reserved: Collection[int] = ()  # objects that other costs need
    xp: int = 0  # that other costs need


@dataclass(slots=True)
class Planned:
    draft: Obj
    debt: Debt | None = None  # None: a trigger that was declined
    costs: list[Cost] = field(default_factory=list)  # those that call for actions
    shown: list[str] = field(default_factory=list)  # the slots of what was shown off


@dataclass(slots=True)
class Committed:
    """The objects that a play's costs will use."""

    uses: set[tuple[Verb, int]] = field(default_factory=set)
    leaving: set[int] = field(default_factory=set)
    xp: int = 0

    @property
    def objects(self) -> set[int]:
        return {id for _, id in self.uses}


Settlement = tuple[Frame, Cost, Debt]
