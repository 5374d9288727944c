"""Play every world of a story, and keep the runs that bear on what it asks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from answers.replays import texts
from answers.replays.playing.acting import act_out
from answers.replays.playing.boards import Board, Impossible, build
from answers.replays.playing.pool import Pool
from answers.replays.playing.stage import Stage
from answers.replays.playing.view import Idle, Seen
from answers.replays.playing.worlds import World, worlds
from answers.replays.story import Act, Link, Mood, Story, Test, Unsure
from grammar.abilities.amounts import Tally
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Group
from grammar.abilities.facts import CardType
from grammar.abilities.references import Relation, Role
from grammar.abilities.terms import Stat, Verb
from grammar.errors import InputError
from grammar.limits import MAX_QUESTION_REPLAYS
from grammar.scenarios.model import Ruling
from grammar.scenarios.parser import parse_rulings
from rules_db.cards.catalog import Catalog
from rulings.replaying.board import set_up
from rulings.replaying.driver import Driver

_MOST_BRANCHES = 24


class Run(NamedTuple):
    seen: Seen
    world: World
    board: Board
    path: tuple[int, ...]


class Judge:
    def __init__(self, catalog: Catalog, edition: str) -> None:
        self._catalog, self._edition = catalog, edition
        self._games = 0

    def runs(self, story: Story) -> tuple[list[Run], list[Run]]:
        """Those that tell, of which only the last may differ, and those excused."""
        telling: list[Run] = []
        excused: list[Run] = []
        for world in worlds(story):
            for run in self._in_world(story, world):
                (excused if self._is_excused(story, run) else telling).append(run)
                if telling and telling[-1].seen.value != telling[0].seen.value:
                    return telling, excused
        if not (telling or excused):
            raise Unsure("the story cannot happen as it is told")
        return (telling, excused) if telling else (excused, [])

    def stage(self, story: Story, run: Run) -> Stage:
        """A run played again, with its steps written down."""
        stage = self._stage(story, run.board, self._ruling(run.board), run.path, writes=True)
        act_out(story, run.world, run.board, stage)
        return stage

    def _in_world(self, story: Story, world: World) -> list[Run]:
        stopper = story.claims[-1].stopper
        if stopper and not self._would_happen(story.without(stopper), world):
            return []
        runs = self._played(story, world)
        if stopper:
            runs = [_as_a_defence(run) for run in runs]
        if story.mood is Mood.DOES or not runs:
            return runs
        # One way of playing is enough to show that it can be done, or need not be.
        wanted = story.mood is Mood.CAN
        return [next((run for run in runs if run.seen.value is wanted), runs[0])]

    def _would_happen(self, story: Story, world: World) -> bool:
        claims = [replace(claim, stopper=None, negated=False) for claim in story.claims[-1:]]
        runs = self._played(replace(story, claims=claims), world) if story.deeds else []
        return any(run.seen.value for run in runs)

    def _is_excused(self, story: Story, run: Run) -> bool:
        """Whether a no comes only of how we filled in the target, and not of what was told."""
        seen = run.seen
        asked = [deed for deed in story.deeds if deed.asked and deed.thing]
        if seen.value is not False or not asked or story.claims[-1].stopper:
            return False
        if not (seen.misfit or (story.mood is Mood.CAN and not seen.refused)):
            return False
        deed = asked[-1]
        involved = [deed.thing, *deed.targets, *deed.reaches]
        if any(thing and thing.vague and thing.might is None for thing in involved):
            return False  # "a big unit" tells something of its Might
        marked = any(thing and thing.marks for thing in involved)
        if all(thing in involved for thing in story.things) and not marked:
            return not any(t and t.kind is CardType.SPELL and t is not deed.thing for t in involved)
        if any(claim.thing not in involved for claim in story.claims) or deed.answers:
            return False
        if any(thing and story.deed_of(thing, Act.PLAY) not in (None, deed) for thing in involved):
            return False
        bare = {("bare", thing): True for thing in involved}
        things = [thing for thing in story.things if thing in involved]
        alone = replace(story, things=things, deeds=[deed], premises=[])
        runs = self._played(alone, run.world | bare | {("link", deed): Link.AFTER})
        return bool(runs) and not any(each.seen.value for each in runs)

    def _played(self, story: Story, world: World) -> list[Run]:
        """On the plainest board that lets the story happen."""
        first = story.deeds[0].thing
        theirs = first and world.get(("turn", None), story.turn) not in (
            None,
            world.get(("side", first), first.side),
        )
        sides = {world.get(("side", d.thing), d.thing.side) for d in story.deeds if d.thing}
        settings = ["showdown"] if theirs else ["main"]
        if not theirs and len(sides) > 1:
            settings += ["showdown", *["pretext"] * (not _minds_spells(story))]
        settings += ["combat"] * story.has(Group.SAME_LOCATION, Role.HERE, Relation.LOCATION)
        if story.showdown or story.attack:
            settings = ["main"]
        for setting, extras in product(settings, (False, True)):
            try:
                board = build(story, world, setting, extras=extras)
                if runs := [*self._branches(story, world, board)]:
                    return runs
            except (Impossible, InputError):
                continue
        return []

    def _ruling(self, board: Board) -> Ruling:
        text = "\n".join(["ruling: Board", *board.lines])
        (ruling,) = parse_rulings(text, Pool(self._catalog, board.cards).known_names)
        if ruling.error:
            raise Unsure(str(ruling.error))
        return ruling

    def _stage(
        self, story: Story, board: Board, ruling: Ruling, path: tuple[int, ...], *, writes: bool
    ) -> Stage:
        self._games += 1
        if self._games > 2 * MAX_QUESTION_REPLAYS:
            raise Unsure("it takes too many games")
        driver = Driver(partial(set_up, ruling, Pool(self._catalog, board.cards), self._edition))
        declines = story.mood is Mood.MUST or any(
            c.negated and c.what is Test.SAVED for c in story.claims
        )
        return Stage(driver, path, writes=writes, may_decline=declines)

    def _branches(self, story: Story, world: World, board: Board) -> Iterator[Run]:
        ruling = self._ruling(board)
        paths: list[tuple[int, ...]] = [()]
        for path in paths:
            stage = self._stage(story, board, ruling, path, writes=False)
            try:
                seen = act_out(story, world, board, stage)
            except Idle:
                seen = None
            if seen:
                yield Run(seen, world, board, path)
                if story.mood is Mood.CAN and seen.value is True and not story.claims[-1].stopper:
                    return
            for at, width in list(enumerate(stage.widths))[len(path) :]:
                paths += [(*path, *[0] * (at - len(path)), other) for other in range(1, width)]
            if len(paths) > _MOST_BRANCHES:
                raise Unsure("it can be played in too many ways")


def _minds_spells(story: Story) -> bool:
    """Whether one more spell being played could change anything."""
    watchers = (texts.set_off_by(t) - texts.set_off_by(t, itself=True) for t in story.things)
    return any(Verb.PLAY in each for each in watchers) or story.has(Fact.LEGION, Stat.XP, Tally)


def _as_a_defence(run: Run) -> Run:
    """What was asked is whether the thing is kept from happening."""
    seen = run.seen
    return run if seen.refused else run._replace(seen=seen._replace(value=not seen.value))
