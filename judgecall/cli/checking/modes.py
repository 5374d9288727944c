"""The ways of checking a ruling that a flag asks for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import click

from grammar.scenarios.model import Ruling
from grammar.wording import counted, listed
from judgecall.cli.checking.replays import (
    coloured,
    laid_out,
    position_lines,
    result_lines,
    step_lines,
)
from judgecall.cli.checking.reports import Report, Run
from rules_engine.editions import EDITIONS
from rulings.regression.changes import Change
from rulings.regression.exploring import Exploration, explore
from rulings.regression.grid import Row, across_editions
from rulings.regression.mutating import Mutation, mutate
from rulings.regression.options import Options, options_after
from rulings.results import Status, exit_code

_CELL = 13
_MOST_BRANCHES = 8
GRID_HEADING = "".join(edition.ljust(_CELL) for edition in EDITIONS) + "Ruling"


def all_editions(run: Run, ruling: Ruling) -> Report:
    row = across_editions(run.checker, ruling, explained=run.as_json)
    worst = max(reversed(row.results), key=lambda result: exit_code([result]))
    return Report(worst, row.as_json, _row_lines(row), bool(row.changes or row.unclaimed))


def explored(run: Run, ruling: Ruling) -> Report:
    found = explore(run.checker, ruling, run.edition, verbose=run.verbose)
    lines = chain(result_lines(found.result), _outcome_lines(found))
    return Report(found.result, found.as_json, lines)


def with_options(run: Run, ruling: Ruling) -> Report:
    result = run.check(ruling, shown=True)
    options = options_after(result)
    return Report(
        result,
        lambda: result.as_json() | {"options": [each.as_json() for each in options]},
        chain(result_lines(result), *map(_option_lines, options)),
    )


def mutated(run: Run, ruling: Ruling) -> Report:
    found = mutate(run.checker, run.check(ruling, shown=False))
    return Report(found.result, found.as_json, _mutation_lines(found), found.weak, found.weak)


BY_FLAG = {
    "all_editions": all_editions,
    "explore": explored,
    "options": with_options,
    "mutate": mutated,
}


def change_lines(change: Change) -> Iterator[str]:
    old, new = change.old.result.edition, change.new.result.edition
    for side in (change.old, change.new):
        yield laid_out(f"    In {side.result.edition}: ", side.step.text, side.step.rules)
    for cause in change.causes:
        numbers = f"{cause.old_rule or 'no rule'} in {old}, {cause.new_rule or 'no rule'} in {new}"
        yield laid_out(f"    Since {cause.since}: ", f"{cause.text} ({numbers})")
    if not change.causes:
        yield "    No single change of rule accounts for it."


def _row_lines(row: Row) -> Iterator[str]:
    ruling, cells = row.results[0].ruling, ""
    for result in row.results:
        cited = not ruling.replayed and result.status is Status.HOLDS
        text = "no replay" if cited else result.status + "*" * (result.edition in row.unclaimed)
        cells += coloured(result.status, text.ljust(_CELL))
    yield cells + (ruling.title or ruling.file)
    if row.unclaimed and ruling.holds:
        yield f"    It also holds in {listed(row.unclaimed)}, outside its stated range."
    for change in row.changes:
        yield from change_lines(change)
    wrong = (result.message for result in row.results if exit_code([result]))
    yield from (laid_out("    ", message) for message in dict.fromkeys(wrong))


def _outcome_lines(found: Exploration) -> Iterator[str]:
    for number, outcome in enumerate(found.outcomes, 1):
        result, count = outcome.result, len(outcome.branches)
        verdict = "" if result.ruling.is_question else f"   {coloured(result.status)}"
        yield click.style(f"Outcome {number}", bold=True) + verdict
        for index, branch in enumerate(outcome.branches[:_MOST_BRANCHES]):
            choices = " ".join(f"{choice.question} {choice.answer}." for choice in branch)
            yield laid_out("Or: " if index else "If: ", choices)
        if count > _MOST_BRANCHES:
            yield f"Or in {counted(count - _MOST_BRANCHES, 'more way')}."
        yield ""
        shared = 0
        while result.lines[shared : shared + 1] == found.result.lines[shared : shared + 1] != ():
            shared += 1
        told = len(replace(result, lines=result.lines[:shared]).steps)
        yield from step_lines(result.lines[shared:], told)
        yield from position_lines(result)
        yield f"\n{result.message}\n" if result.message else ""


def _option_lines(options: Options) -> Iterator[str]:
    passes = f"{listed(options.after)} {'pass' if len(options.after) > 1 else 'passes'}"
    when = f"once {passes}" if options.after else "now"
    yield click.style(options.question or f"{options.player}, {when}:", bold=True)
    yield from (laid_out(" ✓  ", action, colour="green") for action in options.may)
    for each in options.forbidden:
        yield laid_out(" ✗  ", f"{each.action}: {each.reason}", colour="red")
    for each in options.unsure:
        yield laid_out(" ?  ", f"{each.action}: not sure, as {each.reason}", colour="yellow")
    if not (options.may or options.forbidden or options.unsure):
        yield "    Nothing: another player has priority."
    yield ""


def _mutation_lines(found: Mutation) -> Iterator[str]:
    ruling = found.result.ruling
    if found.result.status is not Status.HOLDS:
        yield from result_lines(found.result)
    elif not ruling.replayed:
        yield f"{ruling.title}: no replay"
    elif ruling.is_question:
        yield f"{ruling.title}: it expects nothing, so it holds whatever happens"
    else:
        caught = found.tried - len(found.survivors)
        yield f"{ruling.title}: {caught} of {counted(found.tried, 'change')} caught"
        for each in found.survivors:
            yield f'    {ruling.file}:{each.line}: it still holds with "{each.text}" {each.change}'
