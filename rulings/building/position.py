"""Where a scenario's text leaves the game."""

import re
from dataclasses import dataclass, replace

from grammar.abilities.terms import Zone
from grammar.errors import InputError
from grammar.limits import MAX_BUILDER_CHARACTERS, MAX_BUILDER_OBJECTS, MAX_CARD_TEXT_PER_REQUEST
from grammar.scenarios import model as m
from grammar.scenarios.parser import lines_of, starts_a_ruling
from rules_engine.state.decisions import Decision
from rulings.checker import Checker
from rulings.replaying.driver import Driver
from rulings.results import Result, Status

BLANK = "ruling: My scenario\n"
UNFINISHED = "# unfinished: "
"""Starts a last line that lists the taps of a step that cannot be written yet."""
THEN = " > "

_PLACED = re.compile(r"(\d+)(?::\d+)?: (.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    line: int
    column: int = 1


@dataclass(frozen=True, slots=True)
class Position:
    lines: tuple[str, ...]  # without the unfinished taps
    unfinished: tuple[str, ...]
    result: Result
    problem: Problem | None  # what kept the replay from reaching the end of the text

    @property
    def ruling(self) -> m.Ruling:
        return self.result.ruling

    @property
    def driver(self) -> Driver | None:
        """None if the board itself is wrong."""
        return self.result.driver

    @property
    def text(self) -> str:
        return written(self.lines, self.unfinished)

    def before(self, line: int) -> str:
        """The text without the steps, decisions and expectations from a line on."""
        cut = {statement.line for statement in self.ruling.script if statement.line >= line}
        return written(tuple(text for at, text in enumerate(self.lines, 1) if at not in cut))

    @property
    def last_step_undone(self) -> str | None:
        if self.unfinished:
            return written(self.lines, self.unfinished[:-1])
        made = [each for each in self.ruling.script if not isinstance(each.body, m.Expect)]
        return self.before(made[-1].line) if made else None

    @property
    def playable_part(self) -> str | None:
        """The text up to the step that went wrong, if a step did."""
        if self.problem is None or self.driver is None:
            return None
        later = [each.line for each in self.ruling.script if each.line > self.problem.line]
        # At a decision with no answer the step is good, and what follows it is in the way.
        waiting = later and self.driver.table.decision and self.result.status is Status.ERROR
        return self.before(later[0] if waiting else self.problem.line)


def written(lines: tuple[str, ...], unfinished: tuple[str, ...] = ()) -> str:
    text = "\n".join(lines).rstrip() + "\n"
    return f"{text}{UNFINISHED}{THEN.join(unfinished)}\n" if unfinished else text


def pause(decision: Decision) -> str:
    """The line at which a replay waits for a decision, where it would otherwise be an error."""
    return f"expect {m.PLAYERS[decision.player]} is choosing"


def read(checker: Checker, text: str) -> Position:
    """Raises InputError only for a text that is too long."""
    if len(text) > MAX_BUILDER_CHARACTERS:
        raise InputError(f"The builder takes at most {MAX_BUILDER_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff").rstrip()
    titled = any(map(starts_a_ruling, lines_of(text)))
    lines = tuple(lines_of(text if titled else f"{BLANK}{text}".rstrip()))
    unfinished: tuple[str, ...] = ()
    if lines[-1].startswith(UNFINISHED):
        lines, unfinished = lines[:-1], tuple(lines[-1].removeprefix(UNFINISHED).split(THEN))
    position = _replayed(checker, lines, unfinished)
    if position.problem and position.driver and (decision := position.driver.table.decision):
        paused = _replayed(checker, (*lines, pause(decision)), unfinished)
        return position if paused.problem else paused
    return position


def _replayed(checker: Checker, lines: tuple[str, ...], unfinished: tuple[str, ...]) -> Position:
    ruling, *others = checker.read_text("\n".join(lines))
    # Whatever editions it was written for, it is played in today's.
    ruling = replace(ruling, holds=None, error=ruling.error or _excess(ruling))
    result = checker.check(ruling)
    if others:
        problem: Problem | None = Problem("The builder holds one ruling.", others[0].line)
    elif not ruling.replayed:
        problem = Problem('A ruling with "replay: none" has no game to play.', ruling.line)
    elif false := {check.line for check in result.checks if not check.holds}:
        # A false expectation stops no game, but its verdict would hide whatever does.
        script = tuple(m.negated(each) if each.line in false else each for each in ruling.script)
        problem = _problem(checker.check(replace(ruling, script=script)))
    else:
        problem = _problem(result)
    return Position(lines, unfinished, result, problem)


def _excess(ruling: m.Ruling) -> InputError | None:
    """Each page weighs every card against every target. Copies off the board count once."""
    count = characters = 0
    for statement in ruling.board:
        if isinstance(card := statement.body, m.OwnCard):
            characters += len(card.text + card.effect_text)
        if characters > MAX_CARD_TEXT_PER_REQUEST:
            message = f"Your own cards take at most {MAX_CARD_TEXT_PER_REQUEST:,} characters here."
            return InputError(message, line=statement.line)
        if isinstance(stock := statement.body, m.Stock):
            count += sum(item.count if stock.zone is Zone.BOARD else 1 for item in stock.items)
        if count > MAX_BUILDER_OBJECTS:
            message = f"The builder takes at most {MAX_BUILDER_OBJECTS} cards."
            return InputError(message, line=statement.line)
    return None


def _problem(result: Result) -> Problem | None:
    if result.status is Status.HOLDS:
        return None
    column = result.error.column if result.error else None
    placed = _PLACED.fullmatch(result.message)
    line, message = (int(placed[1]), placed[2]) if placed else (result.ruling.line, result.message)
    return Problem(message, line, column or 1)
