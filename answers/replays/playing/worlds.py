"""What a question leaves open. Each way of filling it in is a world, and all are played."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from math import prod

from answers.replays import texts
from answers.replays.playing.doubts import FATES, MIGHTS
from answers.replays.playing.live import Live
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
    Thing,
    Unsure,
)
from grammar.abilities import amounts, conditions, effects, filters, passives, references
from grammar.abilities.abilities import Activated
from grammar.abilities.facts import CardType
from grammar.abilities.patterns import On
from grammar.abilities.references import Relation, Role
from grammar.abilities.terms import Stat, State, Verb, Word, Zone
from grammar.limits import MAX_QUESTION_REPLAYS
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note

Key = tuple[str, object]  # what is open, and of which thing, deed or player
World = dict[Key, object]
Open = tuple[Key, Sequence[object]]  # the plainest value first

NEARBY: tuple[object, ...] = (Role.HERE, Relation.LOCATION, effects.Group.SAME_LOCATION)
OF_PLACE = (*NEARBY, filters.At, filters.Holding, Relation.BATTLEFIELD)
MARKS = {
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
_MANY_MIGHTS, _FEW_MIGHTS = (2, 1, 3, 4, 5, 6, 12), (2, 1, 4, 12)
_OF_MIGHT = (effects.Deal, effects.Fight, Stat.MIGHT, State.MIGHTY, Verb.MIGHT_REACHES)
_OF_MOVES = (effects.Move, effects.SwapPlaces, Verb.RECALL)
_OF_COMPANY = (State.ALONE, State.ONE_ON_ONE, filters.Holding, amounts.Count, amounts.Fold.TOTAL)
_OF_COSTS = (Stat.ENERGY_COST, Stat.POWER_COST, Stat.ENERGY_SPENT)
_OF_FIGHTS = (State.IN_COMBAT, State.IN_SHOWDOWN, State.ATTACKING, State.DEFENDING)
_THREATS = {Verb.BANISH, Verb.DAMAGE, Verb.KILL, Verb.PUT}
_AFIELD = (Place.HERE, Place.BATTLEFIELD)


def worlds(story: Story, live: Live) -> list[World]:
    """The plainest first."""
    left_open = dict(_left_open(story, live))
    crowds = _crowds(story, [unit for what, unit in left_open if what == "might"])
    for unit in crowds:
        del left_open["might", unit]
    return [
        world | {("might", unit): world["might", first] for unit, first in crowds.items()}
        for world in _some(left_open)
    ]


def _crowds(story: Story, unknown: list[object]) -> dict[Thing, Thing]:
    """Among many units, one that plays the same part as an earlier one has that one's Might."""
    firsts: dict[object, Thing] = {}
    crowds = {}
    for unit in [unit for unit in story.units if unit in unknown] if unknown[2:] else ():
        chosen = tuple(unit in (*deed.targets, *deed.reaches) for deed in story.deeds)
        told = frozenset(
            h.what for h in (*story.premises, *story.claims) if unit in (h.thing, h.by)
        )
        if (first := firsts.setdefault((unit.side, unit.place, chosen, told), unit)) is not unit:
            crowds[unit] = first
    return crowds


def _some(left_open: dict[Key, Sequence[object]]) -> list[World]:
    """Of very many, those that depart from the plainest in one or two respects."""
    if prod(map(len, left_open.values())) <= MAX_QUESTION_REPLAYS // 2:
        return _every(left_open)
    plainest = {key: values[0] for key, values in left_open.items()}
    changes = [(key, value) for key, values in left_open.items() for value in values[1:]]
    for paired in (changes, [(key, values[-1]) for key, values in left_open.items() if values[1:]]):
        pairs = [pair for pair in combinations(paired, 2) if pair[0][0] != pair[1][0]]
        if len(changes) + len(pairs) < MAX_QUESTION_REPLAYS:
            return [plainest | dict(each) for each in ((), *zip(changes), *pairs)]
    raise Unsure("too much is left open")


def ways_to_play(story: Story, live: Live) -> list[World]:
    """What is left open that a player chooses as they play a card."""
    left_open: dict[Key, Sequence[object]] = {}
    for deed in story.deeds:
        thing = deed.thing
        if thing and deed.act is Act.ACTIVATE and not deed.using:
            left_open["ability", deed] = _abilities(thing)
        if deed.act is not Act.PLAY or thing is None:
            continue
        extra = live.on(thing, conditions.Fact.PAID) and live.on(thing, passives.ExtraCost)
        if extra and not deed.using:
            left_open["paid", thing] = (False, True)
        if thing.is_unit and deed.to is None and thing.place is not Place.HIDDEN:
            left_open["to", deed] = _destinations(story, live, thing)
    return _every(left_open)


def _every(left_open: dict[Key, Sequence[object]]) -> list[World]:
    return [dict(zip(left_open, each, strict=True)) for each in product(*left_open.values())]


def _abilities(thing: Thing) -> Sequence[int | None]:
    """By their numbers, if it has several. Equip and Empower would have been named."""
    printed = [a for a in (thing.card.abilities if thing.card else ()) if isinstance(a, Activated)]
    plain = [at for at, ability in enumerate(printed, 1) if ability.word is None]
    return plain if plain and printed[1:] else (None,)


def _destinations(story: Story, live: Live, unit: Thing) -> Sequence[Place | None]:
    """None is its base, and BATTLEFIELD one that its player holds or is fighting at."""
    told = [each.place for each in story.premises if each.thing is unit]
    if afield := [place for place in told if place in _AFIELD]:
        return afield[:1]
    asked = any(claim.thing is unit and claim.place in _AFIELD for claim in story.claims)
    raids = texts.has_keyword(unit, Word.AMBUSH) or live.on(unit, passives.MayPlayTo)
    if asked or (raids and (story.attack or story.holder is not None)):
        return (None, Place.BATTLEFIELD, Place.HERE)
    minds = raids or live.on(unit, *OF_PLACE, Verb.ATTACK, Verb.DEFEND)
    choosers = (deed.thing for deed in story.deeds if deed.thing and unit in deed.targets)
    minds = minds or any(live.on(card, *OF_PLACE) for card in choosers)
    return (None, Place.BATTLEFIELD) if minds or _has_arena(story) else (None,)


def _has_arena(story: Story) -> bool:
    return any(thing.kind is CardType.BATTLEFIELD for thing in story.things)


def _left_open(story: Story, live: Live) -> Iterator[Open]:
    attack = story.attack
    if attack and attack.reversible and story.turn is None:
        yield ("swap", None), (False, True)
    for before, deed in pairwise(story.deeds):
        if deed.link is Link.UNSAID and _may_answer(deed, before):
            links = (Link.AFTER, Link.RESPONSE)
            yield ("link", deed), links[::-1] if is_threatened(deed, before) else links
    for thing in story.things:
        if not (thing.maker or thing.kind is CardType.BATTLEFIELD):
            yield from _of_a_thing(story, live, thing)
    for side in (ME, THEM):
        yield from _of_a_player(story, live, side)
    if story.holder is None and _minds_the_holder(story):
        yield ("holder", None), (NOBODY, ME, THEM)
    if live.has(Role.TURN_PLAYER) and story.turn is None and not attack:
        yield ("turn", None), (ME, THEM)
    if not (story.showdown or attack or story.calm) and _minds_a_combat(story, live):
        yield ("combat", None), (None, ME, THEM)
    elif story.showdown and not attack and story.attacker is None and story.turn is None:
        yield ("combat", None), (THEM, ME)


def _minds_the_holder(story: Story) -> bool:
    places = {thing.place for thing in story.things}
    if places & {Place.HERE, Place.HIDDEN}:
        return False
    named = {each.place for each in (*story.premises, *story.claims)}
    if Place.BATTLEFIELD in places:  # "that battlefield" is then the one where it stands
        named.discard(Place.HERE)
    return not {*named, *(deed.to for deed in story.deeds)}.isdisjoint(_AFIELD)


def _minds_a_combat(story: Story, live: Live) -> bool:
    """Only in a combat does a unit stand at the same battlefield as its enemies."""
    bans = (
        mentions(ability)
        for unit in story.units
        for ability in live.abilities[unit]
        if isinstance(ability, passives.Forbid) and unit.place in (None, Place.BATTLEFIELD)
    )
    near = any(Role.OPPONENTS in ban and not ban.isdisjoint(NEARBY) for ban in bans)
    return near or live.has(*_OF_FIGHTS, conditions.Fact.SHOWDOWN)


def _may_answer(deed: Deed, before: Deed) -> bool:
    """A player is not taken to answer their own spell unless they say so."""
    if not (deed.thing and deed.uses and before.thing):
        return False
    if before.thing.is_unit and before.thing.has(passives.Forbid):
        return False  # it is named for what it forbids once it is there
    chained = before.uses or bool(texts.triggers(before.thing))
    return chained and (deed.thing.side != before.thing.side or before.act is Act.MOVE)


def is_threatened(deed: Deed, before: Deed) -> bool:
    """Whether a deed is for a unit of its player's that the deed before it threatens."""
    if not (deed.thing and before.thing and _THREATS & texts.does(before.thing)):
        return False
    shared = {*deed.targets, *deed.reaches} & {*before.targets, *before.reaches}
    return any(unit.side == deed.thing.side != before.thing.side for unit in shared)


def is_a_rescue(deed: Deed, before: Deed) -> bool:
    card = deed.thing
    quick = card and (card.place is Place.HIDDEN or texts.has_keyword(card, Word.REACTION))
    return bool(quick) and is_threatened(deed, before)


def _of_a_thing(story: Story, live: Live, thing: Thing) -> Iterator[Open]:
    deed = story.deed_of(thing, Act.PLAY)
    if thing.side is None:
        yield ("side", thing), (ME, THEM)
    if thing.text in WITH_AN_AMOUNT and thing.amount is None:
        yield ("amount", thing), (1, 3, 20)
    unpriced = thing.card is None and thing.token is None and thing.cost is None
    if unpriced and live.has(*_OF_COSTS) and (deed or thing.place in (Place.TRASH, Place.DECK)):
        yield ("dear", thing), (False, True)
    timed = story.showdown or story.turn is not None or story.deeds[0] is not deed
    hideable = thing.card and texts.has_keyword(thing, Word.HIDDEN)
    if deed and deed.asked and thing.place is None and hideable and timed:
        yield ("place", thing), (None, Place.HIDDEN)
    if thing.kind is CardType.SPELL and deed and not thing.card:
        yield from _of_a_described_spell(live, thing, deed)
    if thing.is_unit:
        yield from _of_a_unit(story, live, thing)
    if not deed and thing.place not in (Place.HIDDEN, Place.HAND, Place.TRASH, Place.DECK):
        yield from _states(story, live, thing)


def _of_a_described_spell(live: Live, spell: Thing, deed: Deed) -> Iterator[Open]:
    if spell.speed is None:
        open_ = deed.asked and spell.text is None
        yield ("speed", spell), ("", "Action", "Reaction") if open_ else ("Reaction",)
    if spell.text is None and deed.targets:
        yield ("text", spell), ("choose",)
    elif spell.text is None and live.has(filters.Chooses, Verb.CHOOSE):
        yield ("text", spell), ("plain", "choose")


def _of_a_unit(story: Story, live: Live, unit: Thing) -> Iterator[Open]:
    unknown = [u for u in story.units if not (u.card or u.token or u.might is not None)]
    if unit.token == "":
        yield ("token", unit), ("Recruit", "Sprite", "Mech")
    elif unit in unknown and _might_matters(story, live):
        yield ("might", unit), _MANY_MIGHTS if unit is unknown[0] else _FEW_MIGHTS
    if story.deed_of(unit, Act.PLAY):
        return
    placed = (
        unit.place or story.deed_of(unit, Act.MOVE) or (_has_arena(story) and not unit.bystander)
    )
    if not placed and _works_from_the_trash(story, unit):
        yield ("place", unit), (Place.TRASH,)
    elif not placed and _place_matters(story, live):
        yield ("place", unit), (Place.BATTLEFIELD, Place.BASE)
    if _company_matters(story, live, unit):
        yield ("company", unit), (False, True)


def _works_from_the_trash(story: Story, unit: Thing) -> bool:
    chosen = any(unit in (*deed.targets, *deed.reaches) for deed in story.deeds)
    return not chosen and {trigger.zone for trigger in texts.triggers(unit)} == {Zone.TRASH}


def _might_matters(story: Story, live: Live) -> bool:
    told = any(each.what in MIGHTS for each in (*story.claims, *story.premises))
    changed = any(texts.changes_might(each) or each.text == "damage" for each in story.things)
    wounded = any("damage" in mark for thing in story.things for mark in thing.marks)
    fights = story.attack and (story.holder != NOBODY or len(story.units) > 1)
    return bool(told or changed or wounded or fights or live.has(*_OF_MIGHT))


def _place_matters(story: Story, live: Live) -> bool:
    asked = any(h.place or h.what in (Verb.MOVE, Verb.HOLD) for h in story.claims)
    hidden = any(thing.place is Place.HIDDEN for thing in story.things)
    return bool(asked or hidden or story.attack or live.has(*OF_PLACE, *_OF_MOVES))


def _company_matters(story: Story, live: Live, unit: Thing) -> bool:
    crowded = sum(other.side == unit.side and not other.bystander for other in story.units) > 1
    if crowded or unit.lone or unit.bystander or unit.implied or (unit.side, "units") in story.bare:
        return False
    matched = story.attack and len({u.side for u in story.units if not u.implied}) > 1
    if matched and all(claim.what in FATES for claim in story.claims):
        return False  # those who fight have been named
    return live.has(*_OF_COMPANY) or any(map(_lets_another_choose, story.things))


def _lets_another_choose(thing: Thing) -> bool:
    """Whether a player picks among units as it resolves, so that who else is there matters."""
    choices = texts.choices(thing, Thing(CardType.UNIT)) if thing.has(effects.Choose) else ()
    return any(c.timing is effects.Timing.RESOLUTION and c.who is not Role.YOU for c in choices)


def _states(story: Story, live: Live, thing: Thing) -> Iterator[Open]:
    """A state that some card asks about is tried both ways, unless the story could explain it."""
    own = {mark for part, mark in MARKS.items() if live.on(thing, part)}
    marks = own & ({"empowered", "buffed"} if thing.is_unit else {"empowered"})
    if thing.is_unit and not thing.bystander:
        marks |= {mark for part, mark in MARKS.items() if live.has(part)} - {"empowered"}
    happenings = {each.what for each in (*story.claims, *story.premises)}
    marks -= {*thing.marks, *thing.lacks, *(mark for mark in _DONE if _DONE[mark] in happenings)}
    readied = any(claim.what in (Verb.READY, State.READY) for claim in story.claims)
    if readied or story.deed_of(thing, Act.MOVE, Act.ACTIVATE):
        marks.discard("exhausted")
    if any("damage" in mark for mark in thing.marks):
        marks.discard("1 damage")
    savers = (claim.stopper for claim in story.claims if claim.thing is thing and claim.stopper)
    needs_a_buff = any(saver.has(State.BUFFED) for saver in savers)
    for mark in sorted(marks):
        yield (mark, thing), (True,) if needs_a_buff and mark == "buffed" else (False, True)


def _of_a_player(story: Story, live: Live, side: int) -> Iterator[Open]:
    ours = [thing for thing in story.things if thing.side in (side, None)]
    nodes = [part for thing in ours for part in live.nodes(thing)]

    def has(*parts: object) -> bool:
        return any(live.on(thing, *parts) for thing in ours)

    def untold(what: str) -> bool:
        return (side, what) not in story.tallies

    nths = (on.nth or 0 for on in nodes if isinstance(on, On) and on.verb is Verb.PLAY)
    counted = max((*nths, 2 * has(conditions.Fact.LEGION)))
    if sum(deed.thing in ours for deed in story.deeds) < counted and untold("played"):
        yield ("played", side), (0, 1)
    if has(Stat.XP, Verb.SPEND_XP) and untold("xp"):
        yield ("xp", side), (0, 20)
    winning = side == ME and any(claim.what is Note.WIN for claim in story.claims)
    if (winning or live.has(Stat.POINTS, Stat.POINTS_TO_WIN)) and untold("points"):
        yield ("points", side), (0, 7 if winning else 6)
    counts = mentions(tuple(part for part in nodes if isinstance(part, amounts.Count)))
    for zone in (Zone.RUNES, Zone.HAND, Zone.TRASH):
        if zone in counts and (side, zone) not in story.bare and untold(zone):
            yield (zone, side), (False, True)
    if has(references.Top) and has(effects.If) and all(t.place is not Place.DECK for t in ours):
        yield ("top", side), (CardType.UNIT, CardType.SPELL, CardType.GEAR)
