"""Turn a question into a story, play it, and give a verdict only if every way of playing agrees."""

from dataclasses import dataclass
from typing import Literal

from answers.questions.language.reading import Question
from answers.replays.meaning.reading import read_story
from answers.replays.playing.boards.pool import Pool
from answers.replays.playing.games import Games, Run
from answers.replays.playing.judging import judge
from answers.replays.playing.reasons import reason
from answers.replays.story import Unsure
from rules_db.cards.catalog import Catalog
from rules_db.database import Database
from rules_engine.editions import EDITIONS
from rules_engine.errors import IllegalAnswer, Unsupported
from rulings.building.writing import versions
from rulings.checker import Checker
from rulings.results import Result, Status, Step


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
    run, contrary, exceptions = judge(Games(catalog, edition), story)
    title = "ruling: " + " ".join(question.text.replace("#", "").split())[:200]
    result, script = _written(db, title, run, edition)
    rules = dict.fromkeys(filter(None, (rule.number(edition) for rule in run.seen.rules)))
    verdict: Literal["yes", "no"] | None = None
    if contrary is None and isinstance(run.seen.value, bool):
        verdict = "yes" if run.seen.value else "no"
    return Replayed(
        verdict,
        reason(run, contrary, exceptions),
        tuple(run.board.assumptions),
        "\n".join([title, "", *run.board.definitions.values(), *script, ""]),
        tuple(result.steps),
        tuple(rules),
    )


def _written(db: Database, title: str, run: Run, edition: str) -> tuple[Result, list[str]]:
    """The most readable script that the checker replays to the very same game."""
    checker = Checker(db)
    checker.pool = Pool(checker.pool.catalog, run.board.cards)
    ours = [(event.verb, event.what) for event in run.stage.game.log]
    for lines in dict.fromkeys(zip(*map(versions, run.stage.script), strict=True)):
        script = [*run.board.lines, "", *(line for step in lines for line in step)]
        (result,) = checker.check_text("\n".join([title, *script]), edition)
        theirs = result.driver.game.log if result.driver else ()
        if result.status is Status.HOLDS and ours == [(e.verb, e.what) for e in theirs]:
            return result, script
    raise Unsure(f"it cannot be written as a ruling: {result.message}")
