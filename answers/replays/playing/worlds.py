"""What a question leaves open. Each way of filling it in is a world, and all are played."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod

from answers.replays import texts
from answers.replays.playing.doubts import check_variable
from answers.replays.stand_ins import WITH_AN_AMOUNT
from answers.replays.story import (
    ME,
    NOBODY,
    THEM,
    Act,
    Deed,
    Link,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities import amounts, conditions, effects, filters, references
from grammar.abilities.facts import CardType
from grammar.abilities.patterns import On
from grammar.abilities.references import Relation, Role
from grammar.abilities.terms import Stat, State, Verb, Word, Zone
from grammar.limits import MAX_QUESTION_REPLAYS
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note

Key = tuple[str, object]
World = dict[Key, object]
Open = tuple[Key, Sequence[object]]

_MIGHTS, _FEW_MIGHTS = (2, 1, 3, 4, 5, 6, 12), (2, 1, 4, 12)
_OF_MIGHT = (effects.Deal, effects.Fight, Stat.MIGHT, State.MIGHTY, Verb.MIGHT_REACHES)
_OF_PLACE: tuple[object, ...] = (
    filters.At,
    filters.Holding,
    Role.HERE,
    Relation.LOCATION,
    Relation.BATTLEFIELD,
)
_OF_PLACE += (effects.Move, effects.SwapPlaces, effects.Group.SAME_LOCATION, Verb.RECALL)
_OF_COMPANY = (State.ALONE, State.ONE_ON_ONE, filters.Holding, amounts.Count, amounts.Fold.TOTAL)
_MARKS = {
    State.BUFFED: "buffed",
    Verb.SPEND_BUFF: "buffed",
    State.STUNNED: "stunned",
    State.DAMAGED: "1 damage",
    Stat.DAMAGE: "1 damage",
    State.EMPOWERED: "empowered",
    Stat.EMPOWERED: "empowered",
    Verb.DISEMPOWER: "empowered",
    State.READY: "exhausted",
    State.EXHAUSTED: "exhausted",
}
_DONE = {"stunned": Verb.STUN, "buffed": Verb.BUFF, "empowered": Verb.EMPOWER}


def worlds(story: Story) -> list[World]:
    """The plainest first. Of very many, those that depart from it in one or two respects."""
    check_variable(story)
    left_open = dict(_left_open(story))
    if prod(map(len, left_open.values())) <= MAX_QUESTION_REPLAYS // 2:
        return [dict(zip(left_open, each, strict=True)) for each in product(*left_open.values())]
    plainest = {key: values[0] for key, values in left_open.items()}
    changes = [(key, value) for key, values in left_open.items() for value in values[1:]]
    pairs = [pair for pair in combinations(changes, 2) if pair[0][0] != pair[1][0]]
    if len(changes) + len(pairs) >= MAX_QUESTION_REPLAYS:
        raise Unsure("too much is left open")
    return [plainest | dict(each) for each in ((), *((each,) for each in changes), *pairs)]


def _left_open(story: Story) -> Iterator[Open]:
    attack = story.attack
    if attack and attack.reversible and story.turn is None:
        yield ("swap", None), (False, True)
    for deed in story.deeds[1:]:
        before = story.deeds[story.deeds.index(deed) - 1]
        if deed.link is Link.UNSAID and _may_answer(deed, before):
            yield ("link", deed), (Link.AFTER, Link.RESPONSE)
    for thing in story.things:
        yield from _of_a_thing(story, thing)
    yield from _of_the_players(story)
    goes = any(deed.to in (Place.HERE, Place.BATTLEFIELD) for deed in story.deeds)
    goes |= any(
        h.place in (Place.HERE, Place.BATTLEFIELD) for h in (*story.premises, *story.claims)
    )
    settled = any(thing.place in (Place.HERE, Place.HIDDEN) for thing in story.things)
    if goes and story.holder is None and not settled:
        yield ("holder", None), (NOBODY, ME, THEM)
    if story.has(Role.TURN_PLAYER) and story.turn is None and not attack:
        yield ("turn", None), (ME, THEM)
    fought = (State.IN_COMBAT, State.IN_SHOWDOWN, State.ATTACKING, State.DEFENDING)
    if story.has(*fought, conditions.Fact.SHOWDOWN) and not (story.showdown or attack):
        yield ("combat", None), (None, ME, THEM)
    elif story.showdown and not attack and story.attacker is None and story.turn is None:
        yield ("combat", None), (THEM, ME)


def _may_answer(deed: Deed, before: Deed) -> bool:
    """A player is not taken to answer their own spell unless they say so."""
    if not (deed.thing and deed.uses and before.thing):
        return False
    chained = before.uses or bool(texts.triggers(before.thing))
    return chained and (deed.thing.side != before.thing.side or before.act is Act.MOVE)


def _of_a_thing(story: Story, thing: Thing) -> Iterator[Open]:
    deed = story.deed_of(thing, Act.PLAY)
    if thing.maker or thing.kind is CardType.BATTLEFIELD:
        return
    if thing.side is None:
        yield ("side", thing), (ME, THEM)
    if thing.text in WITH_AN_AMOUNT and thing.amount is None:
        yield ("amount", thing), (1, 3, 20)
    if (
        thing.card is None
        and thing.token is None
        and thing.cost is None
        and _costs_matter(story)
        and (deed or thing.place in (Place.TRASH, Place.DECK))
    ):
        yield ("dear", thing), (False, True)
    timed = story.showdown or story.turn is not None or story.deeds[0] is not deed
    hideable = thing.card and texts.has_keyword(thing, Word.HIDDEN)
    if deed and deed.asked and thing.place is None and hideable and timed:
        yield ("place", thing), (None, Place.HIDDEN)
    if deed and not deed.using and thing.has(conditions.Fact.PAID):
        yield ("paid", thing), (False, True)
    if thing.kind is CardType.SPELL and deed and not thing.card:
        if thing.speed is None:
            open_ = deed.asked and thing.text is None
            yield ("speed", thing), ("", "Action", "Reaction") if open_ else ("Reaction",)
        if thing.text is None and deed.targets:
            yield ("text", thing), ("choose",)
        elif thing.text is None and story.has(filters.Chooses, Verb.CHOOSE):
            yield ("text", thing), ("plain", "choose")
    if thing.is_unit:
        yield from _of_a_unit(story, thing)
    if not deed and thing.place not in (Place.HIDDEN, Place.HAND, Place.TRASH, Place.DECK):
        yield from _states(story, thing)


def _costs_matter(story: Story) -> bool:
    return story.has(Stat.ENERGY_COST, Stat.POWER_COST, Stat.ENERGY_SPENT)


def _of_a_unit(story: Story, unit: Thing) -> Iterator[Open]:
    played, attack = story.deed_of(unit, Act.PLAY), story.attack
    if unit.token == "":
        yield ("token", unit), ("Recruit", "Sprite", "Mech")
    elif not (unit.card or unit.token or unit.might is not None) and _might_matters(story):
        unknown = [u for u in story.units if not (u.card or u.token or u.might is not None)]
        yield ("might", unit), _MIGHTS if unit is unknown[0] else _FEW_MIGHTS
    marching = story.deed_of(unit, Act.MOVE)
    if unit.place is None and not (played or marching):
        arena = any(thing.kind is CardType.BATTLEFIELD for thing in story.things)
        placed = any(h.place or h.what in (Verb.MOVE, Verb.HOLD) for h in story.claims)
        hidden = any(thing.place is Place.HIDDEN for thing in story.things)
        if not (arena and not unit.bystander) and (
            story.has(*_OF_PLACE) or placed or hidden or attack
        ):
            yield ("place", unit), (Place.BATTLEFIELD, Place.BASE)
    crowded = sum(other.side == unit.side and not other.bystander for other in story.units) > 1
    left_to_choose = any(_chooses_freely(thing) for thing in story.things)
    if (
        not (unit.lone or crowded or unit.bystander or unit.implied)
        and not played
        and (story.has(*_OF_COMPANY) or left_to_choose)
        and (unit.side, "units") not in story.bare
    ):
        yield ("company", unit), (False, True)


def _chooses_freely(thing: Thing) -> bool:
    """Whether a player picks among units as it resolves, so that who else is there matters."""
    choices = texts.choices(thing, Thing(CardType.UNIT))
    return any(c.timing is effects.Timing.RESOLUTION and c.who is not Role.YOU for c in choices)


def _might_matters(story: Story) -> bool:
    asked = (Test.MIGHT, Test.WHAT_MIGHT, Test.MIGHT_BECOMES, State.MIGHTY)
    told = any(each.what in asked for each in (*story.claims, *story.premises))
    changed = any(texts.changes_might(each) or each.text == "damage" for each in story.things)
    wounded = any("damage" in mark for thing in story.things for mark in thing.marks)
    fights = story.attack and (story.holder != NOBODY or len(story.units) > 1)
    return bool(told or changed or wounded or fights or story.has(*_OF_MIGHT))


def _states(story: Story, thing: Thing) -> Iterator[Open]:
    """A state that some card asks about is tried both ways, unless the story could explain it."""
    own = {mark for part, mark in _MARKS.items() if thing.has(part)}
    marks = {mark for part, mark in _MARKS.items() if story.has(part)} - {"empowered"}
    marks = (marks if thing.is_unit and not thing.bystander else set()) | (own & {"empowered"})
    marks |= {"buffed"} & own if thing.is_unit else set()
    readied = any(claim.what in (Verb.READY, State.READY) for claim in story.claims)
    for mark in sorted(marks - {*thing.marks, *thing.lacks}):
        if mark == "exhausted" and (readied or story.deed_of(thing, Act.MOVE, Act.ACTIVATE)):
            continue
        if any(_DONE.get(mark) is each.what for each in (*story.claims, *story.premises)):
            continue
        if mark == "1 damage" and any("damage" in each for each in thing.marks):
            continue
        needed = any(
            c.thing is thing and c.stopper and c.stopper.has(State.BUFFED) for c in story.claims
        )
        yield (mark, thing), (True,) if needed and mark == "buffed" else (False, True)


def _of_the_players(story: Story) -> Iterator[Open]:
    for side in (ME, THEM):
        ours = [thing for thing in story.things if thing.side in (side, None)]

        def has(*parts: object, things: Sequence[Thing] = ours) -> bool:
            return any(thing.has(*parts) for thing in things)

        deeds = [deed for deed in story.deeds if deed.thing in ours]
        nth = max(
            (
                p.nth or 0
                for t in ours
                for p in texts.parts(t)
                if isinstance(p, On) and p.verb is Verb.PLAY
            ),
            default=0,
        )
        counted = max(nth, 2 * has(conditions.Fact.LEGION))
        if len(deeds) < counted and (side, "played") not in story.tallies:
            yield ("played", side), (0, 1)
        if has(Stat.XP, Verb.SPEND_XP) and (side, "xp") not in story.tallies:
            yield ("xp", side), (0, 20)
        winning = any(claim.what is Note.WIN for claim in story.claims) and side == ME
        if (story.has(Stat.POINTS, Stat.POINTS_TO_WIN) or winning) and (
            side,
            "points",
        ) not in story.tallies:
            yield ("points", side), (0, 7 if winning else 6)
        counts = tuple(p for t in ours for p in texts.parts(t) if isinstance(p, amounts.Count))
        for zone in (Zone.RUNES, Zone.HAND, Zone.TRASH, Zone.FACEDOWN):
            if zone in mentions(counts) and (side, zone) not in story.bare:
                if zone is Zone.FACEDOWN:
                    raise Unsure("a card depends on what is hidden")
                yield (zone, side), (False, True)
        told = any(thing.place is Place.DECK for thing in ours)
        if has(references.Top) and has(effects.If) and not told:
            yield ("top", side), (CardType.UNIT, CardType.SPELL, CardType.GEAR)
