"""Whether what a card adds can go toward a cost."""

from answers.replays import texts
from answers.replays.playing.games import Games, Run
from answers.replays.playing.worlds import World
from answers.replays.story import ME, Deed, Story, Unsure
from grammar.abilities.effects import Add
from grammar.abilities.terms import Verb

_PLENTY = 20


def one_short(games: Games, story: Story, world: World, deed: Deed) -> list[Run]:
    """Play with plenty to learn the cost, and then with one too few of what the card adds."""
    assert deed.paid_by is not None and deed.thing is not None
    adds = [part for part in texts.parts(deed.paid_by) if isinstance(part, Add)]
    if any(each.thing is None for each in story.deeds) or not (adds or deed.paid_by.token):
        raise Unsure("it is not clear what is paid, or when")
    power, side = not adds or bool(adds[0].power), deed.thing.side or ME
    runs = games.play(story, world | {("pool", side): (_PLENTY, _PLENTY)})[:1]
    if not runs or runs[0].seen.value is not True:
        return runs
    pool = runs[0].stage.game.players[side].pool
    spent = _PLENTY - sum((resource.power is not None) is power for resource in pool)
    name = runs[0].board.names[deed.paid_by]
    kind = "Power" if power else "Energy"
    if spent <= 0:
        if deed.thing.card is None:
            raise Unsure("it does not say what that costs")
        return [_with(runs[0], f"{name} adds {kind}, and none is asked for.", value=False)]
    short = (_PLENTY, spent - 1) if power else (spent - 1, _PLENTY)
    runs = games.play(story, world | {("pool", side): short})[:1]
    for run in runs:
        added = any(event.verb is Verb.ADD for event in run.stage.game.log)
        if added is run.seen.refused:
            raise Unsure("it is paid for in some other way")
        verb = "goes" if added else "cannot go"
        says = f"{run.seen.says} The {kind} from {name} {verb} toward the cost."
        return [_with(run, says, value=added)]
    return []


def _with(run: Run, says: str, *, value: bool) -> Run:
    return run._replace(seen=run.seen._replace(value=value, says=says))
