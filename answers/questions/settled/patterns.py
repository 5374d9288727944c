"""The notation in which compounds and principles describe a run of concepts.

a b       a, and later b          a_b     a, and next b
a|b_c     a, or else b_c          a/b_c   a_c or b_c
a?        a, if it is there       -a      a, which turns the verdict round
$name     a list in `lists.txt`   @name   any concept of that class
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from answers.data_files import data_lines
from answers.questions.settled.thesaurus import thesaurus

Reached = set[tuple[int, bool]]
"""Places among the concepts, each with whether the verdict was turned round on the way there."""


@dataclass(frozen=True)
class Option:
    run: tuple[frozenset[str], ...]
    turns: bool


@dataclass(frozen=True)
class Step:
    options: tuple[Option, ...]
    optional: bool
    heads: frozenset[str]


Pattern = tuple[Step, ...]


@dataclass(frozen=True)
class Line:
    """Concepts, with the places that a pattern may pass over."""

    concepts: Sequence[str]
    between_steps: Collection[int]
    within_steps: Collection[int]

    def follow(self, pattern: Pattern, start: int) -> Reached:
        """Where the pattern can stop, if it begins at `start`."""
        reached = {(start, False)}
        for index, step in enumerate(pattern):
            starts = onwards(reached, self.between_steps) if index else reached
            reached = {
                (stop, turned != option.turns)
                for at, turned in starts
                if at < len(self.concepts) and self.concepts[at] in step.heads
                for option in step.options
                for stop in self._stops(option.run, at)
            } | (reached if step.optional else set())
        return reached

    def spans(self, pattern: Pattern) -> Iterator[range]:
        """The longest match from each place where there is one."""
        for start, concept in enumerate(self.concepts):
            if not (pattern[0].optional or concept in pattern[0].heads):
                continue
            if stop := max((stop for stop, _ in self.follow(pattern, start)), default=0):
                yield range(start, stop)

    def _stops(self, run: Sequence[frozenset[str]], at: int) -> Iterator[int]:
        if at >= len(self.concepts) or self.concepts[at] not in run[0]:
            return
        if len(run) == 1:
            yield at + 1
            return
        for following, _ in onwards({(at + 1, False)}, self.within_steps):
            yield from self._stops(run[1:], following)


def onwards(reached: Reached, passable: Collection[int]) -> Reached:
    further = set(reached)
    for at, turned in reached:
        while at in passable:
            at += 1
            further.add((at, turned))
    return further


def may_match(steps: Iterable[str], said: Iterable[str]) -> bool:
    """A quick test, which reads no more of a pattern than it must."""
    for written in steps:
        step = _step(written)
        if step.heads.isdisjoint(said) and not step.optional:
            return False
    return True


@cache
def pattern(text: str) -> Pattern:
    return tuple(map(_step, text.split()))


@cache
def named(text: str) -> frozenset[str]:
    """Every concept that a pattern names."""
    runs = (option.run for step in pattern(text) for option in step.options)
    return frozenset().union(*(each for run in runs for each in run))


@cache
def _step(text: str) -> Step:
    options = _options(text.removesuffix("?"))
    heads = frozenset().union(*(option.run[0] for option in options))
    return Step(options, text.endswith("?"), heads)


@cache
def _options(text: str) -> tuple[Option, ...]:
    found = []
    for written in text.split("|"):
        for parts in product(*map(_atom, written.removeprefix("-").split("_"))):
            turns = (written.startswith("-") + sum(part.turns for part in parts)) % 2 == 1
            found.append(Option(tuple(each for part in parts for each in part.run), turns))
    return tuple(found)


def _atom(text: str) -> tuple[Option, ...]:
    if text.startswith("$"):
        return _options(_lists()[text])
    classes = thesaurus().classes
    each = (classes[word] if word.startswith("@") else {word} for word in text.split("/"))
    return (Option((frozenset().union(*each),), turns=False),)


@cache
def _lists() -> dict[str, str]:
    return dict(line.split(" = ") for line in data_lines("lists.txt", __package__))
