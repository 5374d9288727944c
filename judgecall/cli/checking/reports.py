"""What every way of checking a ruling is given, and what it gives the command to print."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from grammar.scenarios.model import Ruling
from grammar.wording import counted
from judgecall.cli.checking.replays import result_lines
from rulings.checker import Checker
from rulings.results import Result, Status


class Run(NamedTuple):
    checker: Checker
    edition: str
    verbose: bool
    quiet: bool
    as_json: bool

    def check(self, ruling: Ruling, *, shown: bool) -> Result:
        """Steps that will not be shown are not put into words."""
        if not (shown or self.as_json):
            result = self.checker.check(ruling, self.edition, explained=False)
            if result.status is Status.HOLDS:
                return replace(result, driver=None)
        return self.checker.check(ruling, self.edition, verbose=self.verbose)


class Report(NamedTuple):
    result: Result  # the one that is counted
    as_json: Callable[[], dict[str, Any]]
    lines: Iterable[str]
    notable: bool = False  # worth printing under --quiet, whatever its status
    weak: bool = False


def plain(run: Run, ruling: Ruling) -> Report:
    # Every report is kept until the end, and has no use for its game.
    result = replace(run.check(ruling, shown=not run.quiet), driver=None)
    return Report(result, result.as_json, result_lines(result))


def summed_up(reports: list[Report], *, quiet: bool) -> Iterator[str]:
    """The text of each report, and then their count by status."""
    for report in reports:
        if not quiet or report.notable or report.result.status is not Status.HOLDS:
            yield "\n".join(report.lines)
    counts = Counter("weak" if report.weak else report.result.status for report in reports)
    summary = ", ".join(f"{status} {count}" for status, count in counts.items())
    yield f"{counted(len(reports), 'ruling')}: {summary}"
