"""Play every world of a story, and see whether those that bear on its question agree."""

from collections.abc import Iterator
from typing import NamedTuple

from answers.replays import texts
from answers.replays.playing.comparing import as_a_bonus, as_a_defence
from answers.replays.playing.doubts import doubt_of_a_no
from answers.replays.playing.excuses import is_excused
from answers.replays.playing.games import Games, Run
from answers.replays.playing.live import Live, sweeps
from answers.replays.playing.noes import check_a_no
from answers.replays.playing.paying import one_short
from answers.replays.playing.worlds import World, ways_to_play, worlds
from answers.replays.story import ME, Mood, Story, Test, Thing, Unsure


class Judgement(NamedTuple):
    run: Run  # the plainest
    contrary: Run | None  # if it depends
    exceptions: list[Run]  # those that go the other way, but are excused


def judge(games: Games, story: Story) -> Judgement:
    if any(claim.stopper or claim.what is Test.BONUS for claim in story.claims[:-1]):
        raise Unsure("only the last thing asked can be played without its card")
    live = Live(story)
    doubt, ways = doubt_of_a_no(story, live), ways_to_play(story, live)
    telling: list[Run] = []
    excused: list[Run] = []
    for world in worlds(story, live):
        for run in _in_world(games, story, [world | way for way in ways]):
            if is_excused(games, story, live, run):
                excused.append(run)
            elif _disagrees(run, telling, doubt):
                return Judgement(telling[0], run, [])
    if not telling:
        for run in excused:
            if _disagrees(run, telling, doubt):
                return Judgement(telling[0], run, [])
    if not telling:
        raise Unsure("the story cannot happen as it is told")
    first = telling[0]
    if first.seen.value is False:
        check_a_no(story, live, first)
    elif story.credited and _is_the_same_without(games, story, first, story.credited):
        raise Unsure("it is so without that card too")
    _check_the_sides(games, story, first)
    return Judgement(first, None, [run for run in excused if run.seen.value != first.seen.value])


def _disagrees(run: Run, telling: list[Run], doubt: str) -> bool:
    """Add a run to those that tell, and say whether it differs from them."""
    if run.seen.doubt:
        raise run.seen.doubt
    if doubt and run.seen.value is not True:
        raise Unsure(doubt)
    telling.append(run)
    return run.seen.value != telling[0].seen.value


def _in_world(games: Games, story: Story, ways: list[World]) -> list[Run]:
    """One way of playing is enough to show that a thing can be done, or need not be."""
    runs: list[Run] = []
    untried = False
    for world in ways:
        played = _played(games, story, world)
        untried |= not played and any(what == "paid" and so for (what, _), so in world.items())
        for run in played:
            enough = story.mood is not Mood.DOES and run.seen.value is (story.mood is Mood.CAN)
            if enough and not run.seen.doubt:
                return [run]
            runs.append(run)
    if story.mood is Mood.DOES:
        return runs
    if untried and not all(run.seen.refused for run in runs):
        raise Unsure("an additional cost cannot be paid on our board")
    return sorted(runs, key=lambda run: not run.seen.doubt)[:1]


def _played(games: Games, story: Story, world: World) -> list[Run]:
    if story.claims[-1].stopper:
        return as_a_defence(games, story, world)
    if story.claims[-1].what is Test.BONUS:
        return as_a_bonus(games, story, world)
    if deed := next((deed for deed in story.deeds if deed.paid_by), None):
        return one_short(games, story, world, deed)
    return games.play(story, world)


def _check_the_sides(games: Games, story: Story, run: Run) -> None:
    """A verdict must not turn on whose we took a card to be."""
    doubtful = _of_doubtful_side(story, run)
    alone = ([thing] for thing in dict.fromkeys((*doubtful, *_idlers(games, story, run))))
    together = [doubtful] if doubtful[1:] and story.holder is not None else []
    for things in (*alone, *together):
        flipped = run.world | {("side", t): 1 - run.board.seating.sides[t] for t in things}
        others = (other.seen for other in _played(games, story, flipped))
        if any(seen.value != run.seen.value and not seen.doubt for seen in others):
            raise Unsure("it turns on whose a card is")


def _idlers(games: Games, story: Story, run: Run) -> Iterator[Thing]:
    """Cards that make no difference on the side that we gave them. Nobody names one for that."""
    asked_of = {each for claim in story.claims for each in (claim.by, claim.thing, claim.stopper)}
    for thing in story.things:
        aimed = any(thing in (d.thing, *d.targets, *d.reaches, *d.along) for d in story.deeds)
        if thing.card and thing.side_guessed and not (aimed or thing.wearer or thing in asked_of):
            told = any(thing in (each.by, each.thing) for each in story.premises)
            if not told and _is_the_same_without(games, story, run, thing):
                yield thing


def _is_the_same_without(games: Games, story: Story, run: Run, thing: Thing) -> bool:
    others = _played(games, story.without(thing), run.world)
    return bool(others) and all(other.seen.value == run.seen.value for other in others)


def _of_doubtful_side(story: Story, run: Run) -> list[Thing]:
    guessed = [t for t in story.things if t.side_guessed and not (t.wearer or t.maker)]
    if run.seen.value is True:  # it may have been given the one side on which it is reached
        pairs = ((claim.by, claim.thing) for claim in story.claims if claim.what is Test.AFFECTED)
        return [
            unit
            for card, unit in pairs
            if card and unit in guessed and unit and texts.is_for_friends(card, unit) is None
        ]
    # A player who asks what a card does about another player's cards has that card.
    sources = {claim.by for claim in story.claims}
    if all(thing in sources and thing.side == ME for thing in guessed):
        return []
    aimed = any(c.by and sweeps(c.by) and c.thing in guessed for c in story.claims)
    return guessed if run.seen.absent or run.seen.misfit or aimed else []
