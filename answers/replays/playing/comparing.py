"""What difference a card makes: the story is played with it and without it."""

from dataclasses import replace

from answers.replays.playing.games import Games, Run
from answers.replays.playing.observing import amounts
from answers.replays.playing.observing.view import rules_of
from answers.replays.playing.worlds import World
from answers.replays.story import Story, Unsure
from grammar.abilities.terms import Verb


def as_a_defence(games: Games, story: Story, world: World) -> list[Run]:
    """It is asked whether a card keeps a thing from happening, so without it the thing must."""
    claim = story.claims[-1]
    assert claim.stopper is not None
    without = story.without(claim.stopper)
    attack = story.attack
    if attack and attack.thing is claim.stopper and attack.along:
        led = replace(attack, thing=attack.along[0], along=attack.along[1:])
        without.deeds.insert(story.deeds.index(attack), led)
    without.claims = [replace(claim, stopper=None, negated=False)]
    if not (without.deeds and any(run.seen.value for run in games.play(without, world))):
        return []
    return [
        run._replace(seen=run.seen._replace(value=not run.seen.value))
        if not (run.seen.refused or run.seen.doubt)
        else run
        for run in games.play(story, world)
    ]


def as_a_bonus(games: Games, story: Story, world: World) -> list[Run]:
    """It is asked whether a card adds to the damage that another deals."""
    claim = story.claims[-1]
    assert claim.by is not None
    runs, plain = games.play(story, world), games.play(story.without(claim.by), world)
    if len(runs) != len(plain):
        raise Unsure("the card changes more than the damage")
    return [_with_the_bonus(story, run, other) for run, other in zip(runs, plain, strict=True)]


def _with_the_bonus(story: Story, run: Run, plain: Run) -> Run:
    claim = story.claims[-1]
    assert claim.by is not None
    if run.seen.doubt or run.seen.refused:
        return run
    hits, others = (amounts.hits(each.stage.game.log, claim) for each in (run, plain))
    more = {one.amount - other.amount for one, other in zip(hits, others, strict=False)}
    if len(hits) != len(others) or len(more) != 1 or more - {0, claim.amount or max(more)}:
        raise Unsure("it adds to some of the damage, or another amount")
    kind = "combat damage" if claim.kind is Verb.COMBAT else "damage"
    says = f"{run.board.names[claim.by]} adds {max(more) or 'nothing'} to the {kind}."
    seen = run.seen._replace(value=max(more) > 0, says=says, rules=rules_of(hits), absent=True)
    return run._replace(seen=seen)
