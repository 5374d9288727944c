"""Conditions: what follows "if", "while" and "unless"."""

from grammar.abilities.amounts import Amount, Count, Fold, Measure, TagsAmong
from grammar.abilities.conditions import Both, Compare, Condition, Either, InPhase, Is, Unless
from grammar.abilities.effects import (
    Act,
    Attach,
    Bind,
    Choose,
    Deal,
    Effect,
    Fight,
    Give,
    Move,
    Put,
    Sequence,
    SwapMight,
    SwapPlaces,
    TakeControl,
)
from grammar.abilities.filters import (
    Among,
    At,
    ControlledBy,
    Filter,
    Measures,
    Not,
    OwnedBy,
    Provided,
)
from grammar.abilities.node import walk
from grammar.abilities.references import Every, Ref, Role, Slot, Those
from grammar.abilities.terms import Op, Stat, State, Verb
from grammar.cards.build import amounts, places, verbs
from grammar.cards.build.choosing import owned_by_one
from grammar.cards.build.modifiers import narrowing
from grammar.cards.build.nouns import how_many
from grammar.cards.build.phrase import PILES, How, Kind, Phrase, all_of, as_filter, as_set, fixed
from grammar.cards.build.rewrite import contains
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import amount, condition, noun_phrase, number, phrase, said
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse

_CHANGING = (Act, Deal, Fight, Give, Move, SwapMight, SwapPlaces, Attach, TakeControl)
_IN_PLACE = verbs.ON_THE_BOARD.keys() - {Verb.KILL}


def negated(test: Condition, negation: object = True) -> Condition:
    if not negation:
        return test
    return test.condition if isinstance(test, Unless) else Unless(test)


def all_hold(*tests: Condition | None) -> Condition:
    given = tuple(test for test in tests if test is not None)
    return given[0] if len(given) == 1 else Both(given)


def _exists(scene: Scene, found: Phrase, *more: Filter) -> Condition:
    if found.parts:
        tests = tuple(_exists(scene, part, *more) for part in found.parts)
        return Both(tests) if found.how is How.AND else Either(tests)
    if found.how is How.FIXED:
        require(more and not found.plural, "this says nothing of one thing")
        return Is(as_set(found), all_of(*more))
    require(not found.one_place or found.count == 1, "where they must be is not said")
    if found.one_owner and (found.count != 1 or found.op):  # they are all in one player's pile
        with scene.aside():
            theirs = _exists(scene, owned_by_one(found, Role.CANDIDATE), *more)
        return _of_players(found.one_owner, theirs)
    things = as_set(found.also(*more))
    # "Them" stays with what an instruction has acted on.
    taken = scene.recall(lambda it: it.plural and it.kind & found.kind and not it.silent)
    if found.count > 1 and not taken:
        scene.mention(Phrase(found.kind, How.FIXED, things, found.zones, plural=True))
    return Compare(Count(things), found.op or Op.AT_LEAST, found.count)


def _of_players(players: Phrase, test: Condition) -> Condition:
    """A test about `Role.CANDIDATE`, which any one of the players may pass."""
    return Is(as_set(players), Provided(test))


@condition.rule
def both(scene: Scene, *facts: Parse) -> Condition:
    return Both(tuple(condition(scene, fact) for fact in facts))


@condition.rule
def either(scene: Scene, *facts: Parse) -> Condition:
    return Either(tuple(condition(scene, fact) for fact in facts))


@condition.rule
def is_so(scene: Scene, subject: Parse, negation: Parse | None, quality: Parse) -> Condition:
    found = noun_phrase(scene, subject, Kind.OBJECT | Kind.BATTLEFIELD)
    test = narrowing(scene, quality, found)
    if found.how is How.ALL:
        everyone = subject.data in ("every", "all_owned") and not (negation or found.one_place)
        require(everyone, "whether all or any of them is not said")
        return negated(_exists(scene, found, Not(test)))
    if negation and found.how is not How.FIXED:
        test, negation = Not(test), None
    return negated(_exists(scene, found, test), negation)


@condition.rule
def none_is(scene: Scene, nominal: Parse, quality: Parse) -> Condition:
    return negated(is_so(scene, Parse("one_of", [nominal]), None, quality))


@condition.rule
def has_trait(scene: Scene, subject: Parse, trait: Parse) -> Condition:
    return is_so(scene, subject, None, trait)


@condition.rule
def was_so(scene: Scene, subject: Parse, negation: Parse | None, quality: Parse) -> Condition:
    scene.mentions.sort(key=lambda it: not it.pending)  # what is yet to be played has no past
    test = is_so(scene, subject, None, quality)
    if isinstance(test, Is):
        return negated(_beforehand(scene, test), negation)
    return is_so(scene, subject, negation, quality) if negation else test


def _beforehand(scene: Scene, test: Is) -> Is:
    """The test as it came out before this ability first changed the thing where it is."""
    for block in (*scene.outer, scene.steps or []):
        for index, step in enumerate(block):
            if _changes(step, test.things) and not any(step is it for it in scene.governed):
                own = (part for part in walk(step) if isinstance(part, Choose))
                chosen_inside = any(Slot(choice.slot) == test.things for choice in own)
                require(not chosen_inside, "how it was before is not known")
                slot = scene.slot("before")
                block[index] = Sequence((Bind(slot, Those(test.things, (test.filter,))), step))
                return Is(test.things, Among(Slot(slot)))
    return test


def _changes(step: Effect, things: Ref) -> bool:
    """What leaves the board needs no such care: it is read as it last was."""
    return any(
        isinstance(part, _CHANGING)
        and contains(part, things)
        and not (isinstance(part, Act) and part.verb not in _IN_PLACE)
        for part in walk(step)
    )


@condition.rule
def lacks_trait(scene: Scene, subject: Parse, trait: Parse) -> Condition:
    return is_so(scene, subject, Parse("negation", []), trait)


@condition.rule
def is_in_zone(scene: Scene, source: Parse, tree: Parse) -> Condition:
    """This also says where the ability works."""
    zone, _ = places.zone(scene, tree)
    about_me = any(found.is_me for found in scene.mentions)
    require(scene.events and not about_me and not scene.delayed, "only a trigger can wait there")
    require(noun_phrase(scene, source, Kind.CARD).is_me, "effect text works only on the board")
    scene.source_zone = zone
    return Is(Role.ME, Among(Every((zone,))))


@condition.rule
def had_trait(scene: Scene, subject: Parse, trait: Parse) -> Condition:
    return was_so(scene, subject, None, trait)


@condition.rule
def fights(scene: Scene, subject: Parse, verb: Parse, how: Parse) -> Condition:
    found = noun_phrase(scene, subject, Kind.UNIT)
    return _exists(scene, found, State(f"{said(verb)}ing"), narrowing(scene, how, found))


def _held(scene: Scene, found: Phrase, player: Ref) -> Condition:
    if found.parts:
        tests = tuple(_held(scene, part, player) for part in found.parts)
        return Both(tests) if found.how is How.AND else Either(tests)
    if found.zones and PILES.issuperset(found.zones):
        return _exists(scene, owned_by_one(found, player))
    return _exists(scene, found, ControlledBy(player))


@condition.rule
def controls(
    scene: Scene, player: Parse, do_not: Parse | None, no: Parse | None, things: Parse
) -> Condition:
    who = noun_phrase(scene, player, Kind.PLAYER)
    theirs = [] if who.how is How.FIXED else [fixed(Kind.PLAYER, as_set(who))]
    scene.mentions += theirs  # only for "in their hand"
    found = noun_phrase(scene, things, Kind.OBJECT | Kind.PLACE)
    scene.mentions[:] = [it for it in scene.mentions if not any(it is own for own in theirs)]
    require(not (do_not and no), "two negatives")
    if who.how is How.FIXED:
        return negated(_held(scene, found, as_set(who)), do_not or no)
    require(who.how is How.SOME, "whether all or any of them is not said")
    simple = not (do_not or no or found.parts) and found.op is None
    if simple or who.ref is Role.TEAM:
        return negated(_held(scene, found, as_set(who)), do_not or no)
    with scene.aside():
        return _of_players(who, negated(_held(scene, found, Role.CANDIDATE), do_not or no))


@condition.rule
def players_compared(
    scene: Scene, player: Parse, comparative: Parse, counted: Parse, rival: Parse
) -> Condition:
    sides = [noun_phrase(scene, tree, Kind.PLAYER) for tree in (player, rival)]
    unknown = [side for side in sides if side.how is not How.FIXED]
    require(len(unknown) < 2 and all(side.how is How.SOME for side in unknown), "who is not said")
    who, other = (Role.CANDIDATE if side in unknown else as_set(side) for side in sides)
    with scene.aside():
        scene.mention(fixed(Kind.PLAYER, who))
        left, right = (_how_many_has(scene, side, counted) for side in (who, other))
    test = Compare(left, _comparison(comparative), right)
    return _of_players(unknown[0], test) if unknown else test


def _how_many_has(scene: Scene, player: Ref, counted: Parse) -> Amount:
    if counted.data == "counter":
        return Measure(verbs.stat(counted), player)
    found = phrase(scene, counted)
    if found.zones and PILES.issuperset(found.zones):
        return Count(as_set(owned_by_one(found, player)))
    return Count(as_set(found.also(ControlledBy(player))))


def _comparison(comparative: Parse) -> Op:
    return Op.MORE if said(comparative) == "more" else Op.LESS


@condition.rule
def things_compared(scene: Scene, comparative: Parse, first: Parse, second: Parse) -> Condition:
    left, right = phrase(scene, first), phrase(scene, second)
    unknown = any(side.one_place or side.one_owner for side in (left, right))
    require(not unknown, "where they must be is not said")
    if not any(isinstance(test, At) for test in left.filters):  # a last "here" is said of both
        left = left.also(*(test for test in right.filters if isinstance(test, At)))
    return Compare(Count(as_set(left)), _comparison(comparative), Count(as_set(right)))


@condition.rule
def there_are(scene: Scene, no: Parse | None, things: Parse) -> Condition:
    return negated(_exists(scene, noun_phrase(scene, things, Kind.OBJECT | Kind.PLACE)), no)


@condition.rule
def amount_is(scene: Scene, left: Parse, bound: Parse) -> Condition:
    with scene.using(steps=None):
        return Compare(amount(scene, left), *amounts.bound(scene, bound))


def _player_is(scene: Scene, player: Parse, test: Filter) -> Condition:
    who = noun_phrase(scene, player, Kind.PLAYER)
    require(who.how is not How.ALL, "whether all or any of them is not said")
    return Is(as_set(who), test)


@condition.rule
def has_counters(scene: Scene, player: Parse, quantity: Parse, counter: Parse) -> Condition:
    op, count = how_many(quantity)
    stat = verbs.stat(counter)
    return _player_is(scene, player, Measures(stat, op or Op.AT_LEAST, count))


@condition.rule
def near_victory(scene: Scene, player: Parse, negation: Parse | None, margin: Parse) -> Condition:
    op = Op.MORE if negation else Op.AT_MOST
    return _player_is(scene, player, Measures(Stat.POINTS_TO_WIN, op, number(margin)))


@condition.rule
def have_total_might(scene: Scene, units: Parse, bound: Parse) -> Condition:
    might = Measure(Stat.MIGHT, as_set(amounts.group(scene, units, Kind.UNIT)), Fold.TOTAL)
    return Compare(might, *amounts.bound(scene, bound))


def _all_tags(scene: Scene, things: Parse, tags: tuple[str, ...]) -> Condition:
    with scene.aside():
        found = TagsAmong(as_set(amounts.group(scene, things)), tags)
    return Compare(found, Op.AT_LEAST, len(tags))


@condition.rule
def have_all_tags(scene: Scene, things: Parse, count: Parse) -> Condition:
    require(len(scene.sheet.tags) == number(count), "so many tags were not listed before")
    return _all_tags(scene, things, scene.sheet.tags)


@condition.rule
def have_these_tags(scene: Scene, things: Parse, listed: Parse) -> Condition:
    return _all_tags(scene, things, amounts.tags(listed))


def is_now(scene: Scene, player: Parse, part: Parse) -> Condition:
    whose = Is(Role.TURN_PLAYER, as_filter(noun_phrase(scene, player, Kind.PLAYER)))
    phase = verbs.phase(part)
    return Both((whose, InPhase(phase))) if phase else whose


@condition.rule
def it_is_now(scene: Scene, negation: Parse | None, player: Parse, part: Parse) -> Condition:
    return negated(is_now(scene, player, part), negation)


@condition.rule
def named_zone_is_empty(scene: Scene, tree: Parse, negation: Parse | None) -> Condition:
    zone, whose = places.zone(scene, tree)
    several = whose in (None, Role.OPPONENTS, Role.OTHER_PLAYERS) or places.is_anyones(tree)
    require(not several, "whose it is is not said")
    cards = Count(Every((zone,), places.owned_by(whose)))
    return negated(Compare(cards, Op.EXACTLY, 0), negation)


@condition.rule
def zone_is_empty(scene: Scene) -> Condition:
    zone = scene.latest(Put).zone
    return Compare(Count(Every((zone,), (OwnedBy(scene.actor),))), Op.EXACTLY, 0)
