"""Other readings of a question that no principle accounts for as it stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from answers.data_files import data_lines
from answers.questions.finding.topics import Verdict
from answers.questions.settled.clauses import Clauses, scene_start
from answers.questions.settled.patterns import named

_KEPT: dict[str, frozenset[Verdict]] = {
    "same": frozenset(("yes", "no")),
    "yes": frozenset(("yes",)),
    "no": frozenset(("no",)),
}
_PARTS = {
    "THING ": r"(?:[$describes] )*(?:[$noun] )+",
    "END ": r"(?=, |if )",
    "...": r"(?:(?!, |if )\S+ )",
}
_MOST_STEPS = 3
_MOST_READINGS = 24


@dataclass(frozen=True)
class Reading:
    question: Clauses
    kept: frozenset[Verdict]
    """The verdicts on it that are also verdicts on what was asked."""


def plainer(question: Clauses) -> Iterator[list[Reading]]:
    """What `asides.txt` makes of it in one change, then in two, and so on."""
    asked = " ".join((question.opener, *question.concepts, ""))
    seen, lines = {asked}, {asked: _KEPT["same"]}
    for _ in range(_MOST_STEPS):
        changed = (
            (" ".join((*typed.sub(meant, line, count=1).split(), "")), kept & keeps)
            for line, kept in lines.items()
            for keeps, typed, meant in _asides()
            if typed.search(line)
        )
        fresh = [(line, kept) for line, kept in changed if kept and line not in seen]
        lines = dict(fresh[:_MOST_READINGS])
        seen.update(lines)
        yield [Reading(_read(line, question), kept) for line, kept in lines.items()]


def _read(line: str, original: Clauses) -> Clauses:
    opener, *concepts = line.split()
    return Clauses(opener, tuple(concepts), scene_start(concepts), original)


@cache
def _asides() -> list[tuple[frozenset[Verdict], re.Pattern[str], str]]:
    found = []
    for line in data_lines("asides.txt", __package__):
        kind, _, rest = line.partition(": ")
        typed, _, meant = rest.partition("=>")
        for name, part in _PARTS.items():
            typed = typed.replace(name, part)
        typed = re.sub(r"\[(.+?)\]", lambda names: _one_of(names[1]), typed)
        found.append((_KEPT[kind], re.compile(rf"(?<!\S){typed}"), f"{meant} "))
    return found


def _one_of(names: str) -> str:
    return f"(?:{'|'.join(sorted(named(names)))})"
