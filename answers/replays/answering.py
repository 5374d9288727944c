"""Turn a question into a story, play it, and give a verdict only if every way of playing agrees."""

from dataclasses import dataclass, replace
from typing import Literal

from answers.questions.language.reading import Question
from answers.replays.meaning.reading import read_story
from answers.replays.playing.judging import Judge, Run
from answers.replays.playing.pool import Pool
from answers.replays.playing.stage import Stage
from answers.replays.story import Link, Thing, Unsure
from rules_db.cards.catalog import Catalog
from rules_db.database import Database
from rules_engine.editions import EDITIONS
from rules_engine.errors import IllegalAnswer, Unsupported
from rulings.building.writing import versions
from rulings.checker import Checker
from rulings.results import Result, Status, Step

_CHANGES = {
    "might": "has {} Might",
    "buffed": "is buffed",
    "stunned": "is stunned",
    "empowered": "is empowered",
    "company": "has another unit with it",
}


@dataclass(frozen=True)
class Replayed:
    verdict: Literal["yes", "no"] | None  # None: it depends, or no yes or no was asked for
    reason: str
    assumptions: tuple[str, ...]
    scenario: str  # a ruling that holds
    steps: tuple[Step, ...]
    rules: tuple[str, ...]  # the deciding ones; the rest stand beside their steps


def replay_question(db: Database, question: Question, edition: str) -> Replayed | None:
    """None unless every word is understood and the engine can play what they tell."""
    try:
        return play_out(db, question, edition)
    except (Unsure, Unsupported, IllegalAnswer):
        return None


def play_out(db: Database, question: Question, edition: str) -> Replayed:
    """As `replay_question`, but it raises `Unsure` with the reason."""
    entries = [mention.entry for mention in question.mentions if mention.entry]
    if len(entries) < len(question.mentions) or edition not in EDITIONS:
        raise Unsure("a card or the edition is not known")
    catalog = Catalog(db)
    story = read_story(question.words, catalog.cards(entries))
    judge = Judge(catalog, edition)
    runs, excused = judge.runs(story)
    first, last = runs[0], runs[-1]
    title = "ruling: " + " ".join(question.text.replace("#", "").split())[:200]
    result, script = _written(db, title, first, judge.stage(story, first), edition)
    steps = tuple(result.steps)
    deciding = [rule.number(edition) for rule in first.seen.rules]
    rules = dict.fromkeys(filter(None, deciding))
    scenario = "\n".join([title, "", *first.board.own_cards.values(), *script, ""])
    assumptions = tuple(first.board.assumptions)
    answer = Replayed(None, first.seen.says, assumptions, scenario, steps, tuple(rules))
    if last.seen.value != first.seen.value:
        return replace(answer, reason=_it_depends(first, last))
    if excused and first.seen.value is True:
        reason = f"{first.seen.says} It would be otherwise if {_exceptions(first, excused)}."
        return replace(answer, verdict="yes", reason=reason)
    if isinstance(first.seen.value, bool):
        return replace(answer, verdict="yes" if first.seen.value else "no")
    return answer


def _written(
    db: Database, title: str, run: Run, stage: Stage, edition: str
) -> tuple[Result, list[str]]:
    """The most readable script that the checker replays to the very same game."""
    checker = Checker(db)
    checker.pool = Pool(checker.pool.catalog, run.board.cards)
    for lines in dict.fromkeys(zip(*map(versions, stage.script), strict=True)):
        script = [*run.board.lines, "", *(line for step in lines for line in step)]
        (result,) = checker.check_text("\n".join([title, *script]), edition)
        if result.status is Status.HOLDS and result.driver:
            ours, theirs = ([(e.verb, e.what) for e in d.game.log] for d in (stage, result.driver))
            if ours == theirs:
                return result, script
    raise Unsure(f"it cannot be written as a ruling: {result.message}")


def _it_depends(first: Run, other: Run) -> str:
    return (
        f"It depends. As assumed here: {first.seen.says} "
        f"But if {_difference(first, other)}: {other.seen.says}"
    )


def _exceptions(first: Run, excused: list[Run]) -> str:
    """One example for each thing that alone turns the outcome."""
    examples: dict[object, Run] = {}
    for run in excused:
        changed = [key for key, value in run.world.items() if value != first.world[key]]
        if len(changed) == 1:
            examples.setdefault(changed[0], run)
    runs = examples.values() or excused[:1]
    return ", or if ".join(dict.fromkeys(_difference(first, run) for run in runs))


def _difference(first: Run, other: Run) -> str:
    """The first thing in which the other run's world departs from the first's."""
    for (what, thing), value in other.world.items():
        if value == first.world[what, thing]:
            continue
        if what == "link":
            return "it is done in response" if value is Link.RESPONSE else "it is done afterwards"
        name = other.board.names.get(thing) if isinstance(thing, Thing) else None
        if name and what in _CHANGES:
            return f"{name} {_CHANGES[what].format(value)}"
    changed = [line for line in other.board.assumptions if line not in first.board.assumptions]
    return (
        changed[0].removeprefix("You are A. ").rstrip(".") if changed else "other choices are made"
    )
