"""Worlds that no asker would mean. They do not stop a verdict, but the answer names them."""

from dataclasses import replace
from itertools import pairwise

from answers.replays import texts
from answers.replays.playing.boards.seating import LEFT
from answers.replays.playing.doubts import FATES, MIGHTS
from answers.replays.playing.games import Games, Run
from answers.replays.playing.live import Live
from answers.replays.playing.observing.view import Gone
from answers.replays.playing.worlds import OF_PLACE, is_a_rescue
from answers.replays.story import THEM, Act, Deed, Happening, Link, Mood, Place, Story, Test, Thing
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb
from rules_engine.state.events import Note

_OF_AN_EFFECT = (Test.GAINS, Test.AFFECTED, Test.DEALS, Verb.DAMAGE)


def is_excused(games: Games, story: Story, live: Live, run: Run) -> bool:
    if _is_far_fetched(story, run):
        return True
    if run.seen.value is not False:
        return False
    idle = any(_has_no_chance(story, live, run, claim) for claim in story.claims)
    return idle or _is_a_poor_target(games, story, run)


def _is_far_fetched(story: Story, run: Run) -> bool:
    """Whatever its outcome."""
    world = run.world
    for before, deed in pairwise(story.deeds):
        if world.get(("link", deed)) is Link.AFTER and is_a_rescue(deed, before):
            return True
    if run.seen.doubt:
        return any(_comes_of_our_choice(run, claim) for claim in story.claims)
    # Units that are only named fight as they are printed.
    fights = all(claim.what in (*FATES, *MIGHTS) and not claim.stopper for claim in story.claims)
    return fights and any(world.get(("empowered", unit)) for unit in story.units)


def _comes_of_our_choice(run: Run, claim: Happening) -> bool:
    """Whether a doubt arises from the Might that we gave a unit, or from who we made attack."""
    shrinks = claim.what is Test.GAINS and (claim.amount or 0) < 0
    too_small = shrinks or (isinstance(run.seen.doubt, Gone) and claim.what not in MIGHTS)
    if too_small and ("might", claim.thing) in run.world:
        return True
    return claim.guessed and bool(run.world.get(("swap", None)))


def _has_no_chance(story: Story, live: Live, run: Run, claim: Happening) -> bool:
    """Whether we put the card that is asked about where it could not do that."""
    world, thing, log = run.world, claim.thing, run.stage.game.log
    if claim.negated:
        return False
    aimed = (target for deed in story.deeds if deed.asked for target in deed.targets)
    if story.showdown and any(world.get(("place", target)) is Place.BASE for target in aimed):
        return True
    source = claim.stopper or claim.by
    if source and world.get(("side", source)) == THEM:
        return True
    if source and source.is_unit and source is not thing and live.on(source, *OF_PLACE):
        deed = story.deed_of(source, Act.PLAY)
        if world.get(("place", source)) is Place.BASE or world.get(("to", deed), "") is None:
            return True
    battles = source and {Verb.ATTACK, Verb.CONQUER} & texts.set_off_by(source, itself=True)
    presumed = thing or claim.amount or story.mood is Mood.CAN  # it asks what the trigger does
    if (
        battles
        and presumed
        and ("holder", None) in world
        and all(e.verb is not Note.TRIGGER for e in log)
    ):
        return True
    if claim.what in _OF_AN_EFFECT and not claim.stopper:
        if any(world.get(("might", unit)) == 1 for unit in story.units):
            return True
        swept = source and source is not thing and live.on(source, *OF_PLACE)
        return bool(swept) and world.get(("place", thing)) is Place.BASE
    # It is where it was to be moved to.
    moves = claim.what is Verb.MOVE and claim.place is None and story.attack is not None
    return bool(moves and thing and run.board.zones.get(thing) == LEFT and not thing.place)


def _is_a_poor_target(games: Games, story: Story, run: Run) -> bool:
    """Whether a no comes only of how we filled in the target, and not of what was told."""
    seen, stopper = run.seen, story.claims[-1].stopper
    asked = [deed for deed in story.deeds if deed.asked and deed.thing]
    if not asked or not (seen.misfit or (story.mood is Mood.CAN and not (seen.refused or stopper))):
        return False
    deed = asked[-1]
    involved = [thing for thing in story.things if thing in _involved(deed)]
    if any(thing.vague and thing.might is None for thing in involved):
        return False  # "a big unit" tells something of its Might
    if involved == story.things and not any(thing.marks for thing in involved):
        return not any(t.kind is CardType.SPELL and t is not deed.thing for t in involved)
    if deed.answers or any(c.thing and c.thing not in involved for c in story.claims):
        return False
    if any(story.deed_of(thing, Act.PLAY) not in (None, deed) for thing in involved):
        return False
    claims = [Happening(Test.LEGAL, deed.thing)] if seen.refused else story.claims
    if any(claim.by and claim.by not in involved for claim in claims):
        return False
    alone = replace(story, things=involved, deeds=[deed], premises=[], claims=claims)
    bare = {("bare", thing): True for thing in involved}
    runs = games.play(alone, run.world | bare | {("link", deed): Link.AFTER})
    return bool(runs) and not any(each.seen.value for each in runs)


def _involved(deed: Deed) -> list[Thing | None]:
    aimed = [*deed.targets, *deed.reaches]
    return [deed.thing, *aimed, *(thing.wearer for thing in aimed)]
