"""A replay cut into frames: each is one true position, and the sentences that led to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rulings.results import Check, Result, Step
from rulings.snapshots import Snapshot

_PILES = ("base", "legend", "champion", "hand", "trash", "banishment")


@dataclass
class Frame:
    board: Snapshot
    lines: list[tuple[int | None, Step | Check]] = field(default_factory=list)
    """Steps with their numbers, as `judgecall check` counts them, and expectations."""
    changed: list[Snapshot] = field(default_factory=list)
    """The cards of `board` that are new where they are, or altered."""

    @property
    def steps(self) -> str:
        """The numbers of its steps, such as "3–4"."""
        numbers = [str(number) for number, _ in self.lines if number]
        return "–".join(dict.fromkeys(numbers[:1] + numbers[-1:]))


def frames(result: Result) -> list[Frame]:
    """Empty unless the result was checked with boards. The first is the position as it was set."""
    if result.board is None:
        return []
    found = [Frame(result.board)]
    waiting: list[tuple[int | None, Step | Check]] = []
    count = 0
    for line in result.lines:
        if isinstance(line, Check) or line.illegal:
            (waiting or found[-1].lines).append((None, line))
            continue
        count += 1
        waiting.append((count, line))
        if line.board is not None:
            found.append(Frame(line.board, waiting, _changed(found[-1].board, line.board)))
            waiting = []
    found[-1].lines += waiting
    return found


def _changed(before: Snapshot, after: Snapshot) -> list[Snapshot]:
    unmatched = list(_placed(before))
    changed = []
    for placed in _placed(after):
        if placed in unmatched:
            unmatched.remove(placed)
        else:
            changed.append(placed[-1])
    return changed


def _placed(board: Snapshot) -> Iterator[tuple[str, str, Snapshot]]:
    for place in board["battlefields"]:
        for pile in ("permanents", "hidden"):
            yield from ((place["name"], pile, card) for card in place[pile])
    for player in board["players"]:
        for pile in _PILES:
            yield from ((player["name"], pile, card) for card in player[pile])
