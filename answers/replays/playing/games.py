"""Play one world of a story in every way that its players might."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from answers.replays import texts
from answers.replays.playing.acting import act_out
from answers.replays.playing.boards.board import Board
from answers.replays.playing.boards.building import build
from answers.replays.playing.boards.pool import Pool, as_a_ruling
from answers.replays.playing.boards.seating import Impossible, Setting
from answers.replays.playing.choosing import Lacking
from answers.replays.playing.observing.view import Seen
from answers.replays.playing.refusing import Unplayable
from answers.replays.playing.stage import Stage
from answers.replays.playing.worlds import NEARBY, World
from answers.replays.story import Mood, Place, Story, Test, Unsure
from grammar.abilities.amounts import Tally
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Choose
from grammar.abilities.terms import Stat, Verb
from grammar.errors import InputError
from grammar.limits import MAX_QUESTION_REPLAYS
from rules_db.cards.catalog import Catalog
from rulings.replaying.board import set_up
from rulings.replaying.driver import Driver

_MOST_BRANCHES = 24


class Run(NamedTuple):
    seen: Seen
    world: World
    board: Board
    stage: Stage


class Games:
    def __init__(self, catalog: Catalog, edition: str) -> None:
        self._catalog, self._edition = catalog, edition
        self._left = 2 * MAX_QUESTION_REPLAYS

    def play(self, story: Story, world: World) -> list[Run]:
        """On the plainest board that lets the story happen; none if no board does."""
        misaimed = False  # only a combat could then make its target fit
        for setting in _settings(story, world):
            try:
                if setting in (Setting.ATTACK, Setting.DEFENCE) or not misaimed:
                    return self._in_setting(story, world, setting)
            except Unplayable as problem:
                misaimed |= problem.misaimed
            except (Impossible, InputError, Lacking):
                continue
        return []

    def _in_setting(self, story: Story, world: World, setting: Setting) -> list[Run]:
        chooses = any(thing.text or thing.has(Choose) for thing in story.things)
        runs = []
        try:
            runs = self._on(story, world, build(story, world, setting, extras=False))
            if not (chooses and runs and all(_lacked_a_choice(run) for run in runs)):
                return runs
        except (Lacking, Unplayable) as problem:
            if not chooses or (isinstance(problem, Unplayable) and problem.mistimed):
                raise
        try:
            return self._on(story, world, build(story, world, setting, extras=True)) or runs
        except (Lacking, Unplayable):
            if not runs:
                raise
            return runs

    def _on(self, story: Story, world: World, board: Board) -> list[Run]:
        runs: list[Run] = []
        problem: Exception | None = None
        for stage in self._stages(story, board):
            try:
                seen = act_out(story, world, board, stage)
            except (Lacking, Unplayable) as found:
                seen, problem = None, found
            if seen:
                runs.append(Run(seen, world, board, stage))
                if story.mood is Mood.CAN and seen.value is True and not story.claims[-1].stopper:
                    break
        if problem and not runs:
            raise problem
        return runs

    def _stages(self, story: Story, board: Board) -> Iterator[Stage]:
        """One for each way through the open decisions. Each is played before the next is made."""
        start = partial(set_up, as_a_ruling(board), Pool(self._catalog, board.cards), self._edition)
        declines = story.mood is Mood.MUST
        declines |= any(claim.negated and claim.what is Test.SAVED for claim in story.claims)
        paths: list[tuple[int, ...]] = [()]
        for path in paths:
            self._left -= 1
            if self._left < 0:
                raise Unsure("it takes too many games")
            stage = Stage(Driver(start), path, may_decline=declines)
            yield stage
            for at, width in list(enumerate(stage.widths))[len(path) :]:
                paths += [(*path, *[0] * (at - len(path)), other) for other in range(1, width)]
            if len(paths) > _MOST_BRANCHES:
                raise Unsure("it can be played in too many ways")


def _lacked_a_choice(run: Run) -> bool:
    return run.seen.doubt is not None and not run.stage.widths


def _settings(story: Story, world: World) -> list[Setting]:
    if story.showdown or story.attack or world.get(("combat", None)) is not None:
        return [Setting.MAIN]
    sides = [world.get(("side", d.thing), d.thing.side) for d in story.deeds if d.thing]
    turn = world.get(("turn", None), story.turn)
    if story.deeds[0].thing and turn not in (None, sides[0]):
        settings = [Setting.SHOWDOWN]
    elif len(set(sides)) > 1:
        settings = [Setting.MAIN, Setting.SHOWDOWN, *[Setting.PRETEXT] * (not _minds_spells(story))]
    else:
        settings = [Setting.MAIN]
    if story.has(*NEARBY):
        settings += [Setting.ATTACK, Setting.DEFENCE]
    elif any(thing.place is Place.HIDDEN for thing in story.things):
        settings.append(Setting.DEFENCE)
    return settings


def _minds_spells(story: Story) -> bool:
    """Whether one more spell being played could change anything."""
    watchers = (texts.set_off_by(t) - texts.set_off_by(t, itself=True) for t in story.things)
    return any(Verb.PLAY in each for each in watchers) or story.has(Fact.LEGION, Stat.XP, Tally)
