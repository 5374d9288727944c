"""Plainer readings of a question that no principle accounts for as it stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from answers.questions.finding.topics import Verdict
from answers.questions.language.words import data_lines
from answers.questions.settled.clauses import Clauses, scene_start
from answers.questions.settled.patterns import named

_KEPT: dict[str, frozenset[Verdict]] = {
    "same": frozenset(("yes", "no")),
    "yes": frozenset(("yes",)),
    "no": frozenset(("no",)),
}
_MOST_STEPS = 3
_MOST_READINGS = 24


@dataclass(frozen=True)
class Reading:
    question: Clauses
    kept: frozenset[Verdict]
    """The verdicts on it that are also verdicts on what was asked."""


def plainer(question: Clauses) -> Iterator[Reading]:
    """What `asides.txt` makes of it, the least changed first."""
    asked = " ".join((question.opener, *question.concepts, ""))
    seen, lines = {asked}, [(asked, _KEPT["same"])]
    for _ in range(_MOST_STEPS):
        lines = [
            (typed.sub(meant, line, count=1), kept & keeps)
            for line, kept in lines
            for keeps, typed, meant in _asides()
            if typed.search(line)
        ][:_MOST_READINGS]
        for line, kept in lines:
            opener, *concepts = line.split()
            if line not in seen and kept:
                seen.add(line)
                dropped = question.said.difference(concepts)
                yield Reading(
                    Clauses(opener, tuple(concepts), scene_start(concepts), dropped), kept
                )


@cache
def _asides() -> list[tuple[frozenset[Verdict], re.Pattern[str], str]]:
    found = []
    for line in data_lines("asides.txt", __package__):
        kept, _, rest = line.partition(": ")
        typed, _, meant = rest.partition("=>")
        typed = re.sub(r"\[(.+?)\]", lambda names: _one_of(names[1]), typed)
        typed = typed.replace("...", r"(?:(?!, |if )\S+ )").replace("END ", "(?=, |if )")
        found.append((_KEPT[kept], re.compile(rf"(?<!\S){typed}"), f"{meant} ".lstrip()))
    return found


def _one_of(names: str) -> str:
    return f"(?:{'|'.join(sorted(named(names)))})"
