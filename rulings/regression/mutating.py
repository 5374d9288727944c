"""The parts of a scenario that its verdict does not depend on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from grammar.scenarios import model as m
from rulings.checker import Checker
from rulings.results import Result, Status

Script = tuple[m.Statement[m.ScriptLine], ...]


@dataclass(frozen=True, slots=True)
class Survivor:
    change: str  # dropped or negated
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Mutation:
    result: Result
    tried: int = 0
    survivors: tuple[Survivor, ...] = ()

    @property
    def weak(self) -> bool:
        """A scenario that expects nothing holds whatever happens."""
        holds = self.result.status is Status.HOLDS
        return holds and (bool(self.survivors) or self.result.ruling.is_question)

    def as_json(self) -> dict[str, Any]:
        survivors = [{"change": s.change, "text": s.text, "line": s.line} for s in self.survivors]
        found = {"mutants": self.tried, "survivors": survivors, "weak": self.weak}
        return self.result.as_json() | found


def mutate(checker: Checker, result: Result) -> Mutation:
    """Only a ruling that holds, and that expects something, is changed."""
    ruling = result.ruling
    if result.status is not Status.HOLDS or ruling.is_question:
        return Mutation(result)

    def holds(script: Script) -> bool:
        mutant = checker.check(replace(ruling, script=script), result.edition, explained=False)
        return mutant.status is Status.HOLDS

    mutants = list(_mutants(ruling.script))
    survivors = tuple(survivor for survivor, scripts in mutants if any(map(holds, scripts)))
    return Mutation(result, len(mutants), survivors)


def _mutants(script: Script) -> Iterator[tuple[Survivor, list[Script]]]:
    for index, statement in enumerate(script):
        body, before, after = statement.body, script[:index], script[index + 1 :]
        if isinstance(body, m.Expect):
            scripts = [(*before, m.negated(statement), *after)]
            yield Survivor("negated", statement.text, statement.line), scripts
        elif not isinstance(body, m.Decides):
            # The answers under a step may be its own, which would be left over, or a later one's.
            answers = len(list(takewhile(lambda each: isinstance(each.body, m.Decides), after)))
            scripts = [before + after[skipped:] for skipped in range(answers + 1)]
            yield Survivor("dropped", statement.text, statement.line), scripts
