"""A board as the lines of a ruling, and as the assumptions that an answer lists."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from answers.replays.playing.boards.seating import Seating
from answers.replays.stand_ins import StandIn
from answers.replays.story import ME, THEM, Thing, Unsure
from grammar.abilities.card import Card

_LABELS = {
    ME: ("Ally", "Friend", "Comrade", "Partner", "Mate", "Helper", "Fellow"),
    THEM: ("Foe", "Rival", "Raider", "Villain", "Bandit", "Outlaw", "Brute"),
}
_WHERE = {"legend": "as legend", "deck": "on top of the deck"}


@dataclass
class Board:
    seating: Seating
    extras: bool  # each player has been given things to choose
    lines: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)  # of the scenario's own cards
    cards: dict[str, Card] = field(default_factory=dict)
    names: dict[Thing, str] = field(default_factory=dict)
    zones: dict[Thing, str] = field(default_factory=dict)
    pretext: str | None = None  # a spell to play, so that the other player gets priority
    _labels: set[str] = field(default_factory=set)

    def add(self, line: str, assumption: str) -> None:
        self.lines.append(line)
        self.assumptions.append(assumption)

    def stock(
        self, side: int, zone: str, name: str, label: str | None = None, marks: Sequence[str] = ()
    ) -> None:
        who, states = "AB"[side], f" ({', '.join(marks)})" if marks else ""
        what = f"{label}, a {name}{states}," if label else f"{name}{states}"
        where = _WHERE.get(zone, zone if " " in zone else f"in {zone}")
        line = f"{who} {zone}: {name}{f' as {label}' if label else ''}{states}"
        self.add(line, f"{who} has {what} {where}.")

    def has(self, side: int, zone: str) -> bool:
        return any(line.startswith(f"{'AB'[side]} {zone}:") for line in self.lines)

    def new_label(self, side: int) -> str:
        label = next((label for label in _LABELS[side] if label not in self._labels), None)
        if label is None:
            raise Unsure("it has too many units")
        self._labels.add(label)
        return label

    def define(self, own: StandIn) -> str:
        name = own.card.name
        if self.definitions.setdefault(name, own.line) != own.line:
            raise Unsure("it describes two cards that are too alike")
        self.cards[name] = own.card
        return name
