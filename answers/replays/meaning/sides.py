"""Settle whose each card is. What the question gives no hint of stays open, to be varied."""

from collections.abc import Iterator
from itertools import pairwise

from answers.replays import texts
from answers.replays.meaning.telling import Telling, other
from answers.replays.story import (
    ME,
    NOBODY,
    THEM,
    Act,
    Deed,
    Link,
    Mood,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.references import Role
from grammar.abilities.terms import Verb

Tie = tuple[Thing, Thing, bool]  # two cards, and whether they are on the same side
_OF_ONES_OWN = (Verb.DRAW, Verb.CHANNEL, Verb.CREATE, Verb.GAIN_XP)


def settle(t: Telling) -> None:
    story = t.story
    firm, likely = [*_firm_ties(t)], [*_likely_ties(story)]
    attack = story.attack
    if attack and attack.thing and story.holder in (ME, THEM) and t.things.roles:
        attack.thing.side = _first(attack.thing.side, other(story.holder))
    if attack and attack.thing and story.attacker is not None:
        attack.thing.side = _first(attack.thing.side, story.attacker)
    _spread(firm)
    for thing in story.things:
        thing.side_guessed = thing.side is None
    _doubt_helpers(story, likely)
    _spread(firm + likely)
    for thing in _leading(story):
        if thing.side is None and not thing.either_side:
            thing.side = _own_side(story, thing)
            _spread(firm + likely)
    for thing in story.things:
        thing.side_guessed &= thing.side is not None
    _take_positions(t)
    _count_cards(story)
    _hasten_latecomers(story)


def _doubt_helpers(story: Story, ties: list[Tie]) -> None:
    """ "Can X buff an enemy unit" is not answered by giving X to that unit's player."""
    asked = {deed.thing for deed in story.deeds if deed.asked} | {c.by for c in story.claims}
    for card, target, same in ties:
        if same and card in asked and card.side is None and target.side == THEM:
            if story.mood is Mood.CAN and not any(claim.stopper for claim in story.claims):
                card.side = ME
                continue
            raise Unsure("it does not say whose that card is")


def _first(*sides: int | None) -> int | None:
    return next((side for side in sides if side is not None), None)


def _spread(ties: list[Tie]) -> None:
    for _ in ties:
        for one, another, same in ties:
            for known, unknown in ((one, another), (another, one)):
                if known.side is not None and unknown.side is None and not unknown.either_side:
                    unknown.side = known.side if same else other(known.side)


def _firm_ties(t: Telling) -> Iterator[Tie]:
    story, attack = t.story, t.story.attack
    for thing in story.things:
        for owner in filter(None, (thing.wearer, thing.maker)):
            yield thing, owner, True
    for unit, role in t.things.roles.items() if attack and attack.thing else ():
        if attack and attack.thing and role != "either":
            yield unit, attack.thing, role == "attack-ing"
    for before, deed in zip([None, *story.deeds], story.deeds, strict=False):
        answered = deed.answers or (before and before.thing)
        if deed.thing and answered and deed.link is Link.RESPONSE and answered is not deed.thing:
            yield deed.thing, answered, False
        yield from ((deed.thing, unit, True) for unit in deed.along if deed.thing)


def _likely_ties(story: Story) -> Iterator[Tie]:
    """A harmful spell is for the other side, and a helpful one for its own."""
    attack = story.attack
    for deed in story.deeds:
        if deed.thing and deed.thing.implied and deed.link is Link.RESPONSE:
            continue  # it may as well be a rescue
        for target in (*deed.targets, *deed.reaches) if deed.thing else ():
            assert deed.thing is not None
            if target.place in (Place.DECK, Place.TRASH):
                yield deed.thing, target, True
            elif target.kind is not CardType.SPELL and target is not deed.thing:
                friendly = texts.is_for_friends(deed.thing, target)
                if friendly is not None:
                    yield deed.thing, target, friendly
    for claim in story.claims:
        agent, unit = claim.by, claim.thing
        if agent and unit and unit.is_unit and agent is not unit and texts.chooses(agent, unit):
            friendly = texts.is_for_friends(agent, unit)
            yield from [(agent, unit, friendly)] if friendly is not None else ()
        elif (
            agent
            and unit
            and agent is not unit
            and not (attack and agent.is_unit)
            and texts.watches_opponents(agent)
        ):
            yield agent, unit, False
    for deed in story.deeds:
        both = [*deed.targets, *deed.reaches]
        if (
            deed.thing
            and len(both) == 2
            and both[0] is not both[1]
            and deed.thing.card
            and texts.is_for_friends(deed.thing, both[0]) is None
        ):
            yield both[0], both[1], False


def _leading(story: Story) -> Iterator[Thing]:
    """The asker has whatever is asked about, and then whatever is played."""
    yield from (deed.thing for deed in story.deeds if deed.asked and deed.thing)
    for claim in story.claims:
        if (claim.by and claim.by.kind is not CardType.SPELL) or (
            claim.by and claim.what in _OF_ONES_OWN and claim.side is not None
        ):
            yield claim.by
    yield from (deed.thing for deed in story.deeds if deed.thing and not deed.thing.implied)
    yield from (thing for thing in story.things if thing.kind is not CardType.BATTLEFIELD)


def _own_side(story: Story, thing: Thing) -> int | None:
    for claim in story.claims:
        if claim.by is thing and claim.what in _OF_ONES_OWN and claim.side is not None:
            return claim.side
        if claim.what is Test.DEFLECT and thing.is_unit and not story.deed_of(thing):
            return other(claim.side or ME)
    sides = {unit.side for unit in story.units if unit is not thing}
    asked = [deed.thing for deed in story.deeds if deed.asked and deed.thing]
    if any(claim.by is thing for claim in story.claims):
        if THEM in sides and texts.watches_opponents(thing):
            return ME
    elif thing.bystander and sides == {THEM} and texts.minds_friends(thing):
        thing.either_side = True
        return None
    elif texts.binds_opponents(thing) and asked and thing not in asked:
        thing.either_side = thing.has(Verb.CHOOSE)
        return None if thing.either_side else other(asked[0].side)
    if story.deed_of(thing) or not thing.has(Role.OPPONENTS):
        return ME
    # A card that watches opponents is opposite whoever acts.
    actors = {deed.thing.side for deed in story.deeds if deed.thing} - {None}
    if texts.watches_opponents(thing) and actors == {THEM}:
        return ME
    stops = any(claim.stopper is thing for claim in story.claims)
    if texts.watches_opponents(thing) and (stops or not any(c.by is thing for c in story.claims)):
        return THEM if actors == {ME} else None
    return None if texts.watches_opponents(thing) and actors else ME


def _take_positions(t: Telling) -> None:
    """Those who fight with the attacker move with it, and the others wait at the battlefield."""
    story, attack, roles = t.story, t.story.attack, t.things.roles
    if attack is None or attack.thing is None:
        return
    side = attack.thing.side
    if side is None:
        raise Unsure("it is not clear who attacks")
    _let_the_told_unit_attack(t, attack)
    fights = bool(roles) or story.holder == other(side) or story.showdown
    for unit in story.units:
        joins = unit in roles or (fights and unit.side != side and not unit.bystander)
        waiting = unit.place in (None, Place.BATTLEFIELD, Place.HERE) and not unit.maker
        if not (joins and waiting) or unit is attack.thing or story.deed_of(unit, Act.PLAY):
            continue
        if unit.side != side:
            unit.place = Place.HERE
        elif unit not in attack.along:
            attack.along.append(unit)
            unit.place = None
    if attack.thing.place in (Place.HERE, Place.BATTLEFIELD):
        attack.thing.place = None
    if fights and story.holder != NOBODY:
        story.holder = other(side)
        if not any(unit.side != side and unit.place is Place.HERE for unit in story.units):
            t.things.add(Thing(CardType.UNIT, side=other(side), place=Place.HERE, implied=True))


def _let_the_told_unit_attack(t: Telling, attack: Deed) -> None:
    """In "can I stun their unit while I defend", that unit is the attacker."""
    story, raider = t.story, attack.thing
    assert raider is not None
    free = (u for u in story.units if not (u.place or u.bystander or u.maker or story.deed_of(u)))
    told = [unit for unit in free if unit.side == raider.side and unit not in t.things.roles]
    spoken_of = raider in t.things.qualified or any(gear.wearer is raider for gear in story.things)
    involved = any(raider in (each.thing, each.by) for each in (*story.claims, *story.premises))
    if raider.implied and told and not (spoken_of or involved):
        story.things.remove(raider)
        attack.thing, attack.along = told[0], [*attack.along, *told[1:]]


def _hasten_latecomers(story: Story) -> None:
    """A nameless unit that is played in the other player's turn must be a Reaction."""
    for before, deed in pairwise(story.deeds):
        first, unit = before.thing, deed.thing
        if not (first and unit and before.uses and deed.act is Act.PLAY and not deed.asked):
            continue
        nameless = unit.is_unit and unit.card is None and unit.place is None
        if nameless and texts.is_slow(first) and first.side == other(unit.side):
            unit.speed = "Reaction"


def _count_cards(story: Story) -> None:
    """ "As my third card" means that two were played before it."""
    for at, deed in enumerate(story.deeds):
        for count in [each for each in deed.using if each.startswith("card ")]:
            deed.using.remove(count)
            side = deed.thing.side if deed.thing else None
            earlier = [d for d in story.deeds[:at] if _is_play_by(d, side)]
            if side is None or len(earlier) > int(count[5:]):
                raise Unsure("the cards do not add up")
            story.tallies[side, "played"] = int(count[5:]) - len(earlier)


def _is_play_by(deed: Deed, side: int | None) -> bool:
    return deed.act is Act.PLAY and deed.thing is not None and deed.thing.side == side
