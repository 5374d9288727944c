"""Read `principles/`, and find those that account for a question. `lists.txt` has the notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from answers.data_files import data_lines
from answers.questions.finding.topics import RuleKey, Verdict, rule_keys
from answers.questions.language.words import BREAK
from answers.questions.settled.asides import plainer
from answers.questions.settled.clauses import Clauses
from answers.questions.settled.pairs import pairs
from answers.questions.settled.patterns import Line, may_match, named, onwards, pattern

_VERDICTS: dict[str, Verdict | None] = {"yes": "yes", "no": "no", "quote": None}
_OPPOSITE: dict[Verdict | None, Verdict] = {"yes": "no", "no": "yes"}
# What does happen can happen, and what cannot happen does not.
_IMPLIED = {("yes", "do"): "can", ("no", "can"): "do"}


@dataclass(frozen=True)
class Shape:
    """One way of asking."""

    verdict: Verdict | None
    openers: tuple[str, ...]
    asks: str
    conditions: tuple[str, ...]
    anywhere: str
    in_scene: str
    barred: str
    vetoes: tuple[str, ...]

    def verdicts(self, question: Clauses) -> set[Verdict | None]:
        """Empty unless each of the question's concepts is accounted for."""
        as_written = question.opener in self.openers
        if not (as_written or question.opener == self._implied):
            return set()
        if not question.dropped.isdisjoint(named(self.barred)):
            return set()
        turns = self._turns(question)
        if turns and any(map(question.has, self.vetoes)):
            return set()
        if True in turns and not (as_written and question.opener == "do"):
            return set()  # "can it survive" is not the opposite of "can it die"
        return {_OPPOSITE[self.verdict] if turned else self.verdict for turned in turns}

    def _turns(self, question: Clauses) -> set[bool]:
        """For each way in which it fits, whether the verdict is turned round."""
        concepts, end = question.concepts, question.scene
        scene = set(range(end, len(concepts)))
        passable = question.places(self._idle) | (question.places(self._idle_in_scene) & scene)
        slight = question.places(named("@slight")) & passable
        gaps = passable - question.places({BREAK, *named("@operator")})
        if (told := self._told(question, Line(concepts, gaps, slight))) is None:
            return set()
        passable -= question.reversing(told)
        if not named(self.asks).isdisjoint(("action", "reaction")):
            passable -= question.units_played()
        # "Banished or bounced" asks one thing, if the principle covers both.
        passable |= told | {at for at in question.places({"or"}) if {at - 1, at + 1} <= told}
        if not passable >= scene:
            return set()
        line = Line(concepts[:end], passable - scene, slight)
        starts = onwards({(0, False)}, passable - scene - (question.heads() - told))
        stops = {stop for at, _ in starts for stop in line.follow(pattern(self.asks), at)}
        return {turned for at, turned in onwards(stops, line.between_steps) if at == end}

    def _told(self, question: Clauses, line: Line) -> set[int] | None:
        """The places that meet the conditions, or None if one is not met."""
        found = [list(line.spans(pattern(condition))) for condition in self.conditions]
        told = {at for spans in found for span in spans for at in span}
        astray = question.other_times(told)
        met = all(any(len(span) > 1 or not astray & {*span} for span in spans) for spans in found)
        return told if met else None

    @cached_property
    def steps(self) -> list[str]:
        return " ".join((*self.conditions, self.asks)).split()

    @cached_property
    def _implied(self) -> str | None:
        return _IMPLIED.get((self.verdict or "", self.openers[0]))

    @cached_property
    def _idle(self) -> frozenset[str]:
        return (named("@soft $usual") | named(self.anywhere)) - named(self.barred)

    @cached_property
    def _idle_in_scene(self) -> frozenset[str]:
        """A scene may also repeat what every question of this shape says."""
        steps = (step for step in pattern(self.asks) if len(step.options) == 1)
        repeated = {word for step in steps for each in step.options[0].run for word in each}
        idle = (
            (repeated - named("@operator"))
            | named(f"@plain $usual-in-scene {self.in_scene}")
            | {BREAK}
        )
        return (self._idle | idle) - named(self.barred)


@dataclass(frozen=True)
class Principle:
    rules: tuple[RuleKey, ...]
    shapes: tuple[Shape, ...]
    text: str


def fitting(question: Clauses) -> list[tuple[Principle, Verdict | None]]:
    """Those that fit the whole of it, or else those that fit its two halves, if both have one."""
    if (found := _fitting_plainer(question)) or question.opener not in ("can", "do"):
        return found
    for pair in pairs(question):
        if all(fits := [_fitting_plainer(half) for half in pair]):
            return [fit for each in fits for fit in each]
    return []


def _fitting_plainer(question: Clauses) -> list[tuple[Principle, Verdict | None]]:
    """Those that fit it as asked, or else those that fit its least changed readings."""
    if (found := _fitting(question)) or question.opener not in ("can", "do"):
        return found
    for readings in plainer(question):
        found = [
            (principle, verdict)
            for reading in readings
            for principle, verdict in _fitting(reading.question)
            if verdict in reading.kept
        ]
        if found:
            return found
    return []


def _fitting(question: Clauses) -> list[tuple[Principle, Verdict | None]]:
    shapes, needing = _index()
    places = set().union(*(needing.get(concept, ()) for concept in question.said))
    return [
        (principle, verdict)
        for principle, shape in (shapes[at] for at in sorted(places))
        if may_match(shape.steps, question.said)
        for verdict in shape.verdicts(question)
    ]


@cache
def _index() -> tuple[list[tuple[Principle, Shape]], dict[str, list[int]]]:
    """Every shape, and for each concept the places of those whose first step it can begin."""
    shapes = [(principle, shape) for principle in principles() for shape in principle.shapes]
    needing: dict[str, list[int]] = {}
    for at, (_, shape) in enumerate(shapes):
        needed = next(step for step in shape.steps if not step.endswith("?"))
        for concept in pattern(needed)[0].heads:
            needing.setdefault(concept, []).append(at)
    return shapes, needing


@cache
def principles() -> tuple[Principle, ...]:
    blocks: list[list[str]] = []
    for line in data_lines("principles", __package__):
        if not line.startswith(" "):
            blocks.append([])
        blocks[-1].append(line.strip())
    return tuple(_principle(*block) for block in blocks)


def _principle(heading: str, *lines: str) -> Principle:
    numbers, _, idle = heading.partition(":")
    shapes = [line for line in lines if line.split()[0] in _VERDICTS]
    text = " ".join(line for line in lines if line not in shapes)
    return Principle(rule_keys(numbers.split()), tuple(_shapes(shapes, idle)), text)


def _shapes(lines: list[str], shared: str) -> Iterator[Shape]:
    for line in lines:
        written, _, own = line.partition(":")
        asks, *conditions = written.split(";")
        verdict, openers, *steps = asks.split()
        halves = [idle.partition(";") for idle in (shared, own)]
        anywhere = " ".join(half[0] for half in halves).split()
        in_scene = " ".join(half[2] for half in halves).split()
        yield Shape(
            _VERDICTS[verdict],
            tuple(openers.split("|")),
            " ".join(steps),
            tuple(map(str.strip, conditions)),
            " ".join(word for word in anywhere if word[0] not in "!~"),
            " ".join(word for word in in_scene if word[0] not in "!~"),
            " ".join(word[1:] for word in (*anywhere, *in_scene) if word[0] == "!"),
            tuple(word[1:] for word in (*anywhere, *in_scene) if word[0] == "~"),
        )
