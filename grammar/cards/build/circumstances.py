"""Where, how and when an event happens."""

from dataclasses import replace

from grammar.abilities.amounts import Measure
from grammar.abilities.conditions import Compare, Condition, Either, Fact, Is
from grammar.abilities.facts import CardType
from grammar.abilities.filters import Among, Not, PlayedFrom
from grammar.abilities.patterns import On
from grammar.abilities.references import Role
from grammar.abilities.terms import Op, Stat, State, Verb, Zone
from grammar.cards.build import places
from grammar.cards.build.conditions import all_hold, is_now
from grammar.cards.build.events import (
    AT_BATTLEFIELDS,
    FROM_ZONES,
    KEEP_LOCATION,
    done_to,
    note_chooser,
    place_test,
)
from grammar.cards.build.modifiers import narrowing
from grammar.cards.build.phrase import Kind, Phrase, all_of, as_filter
from grammar.cards.build.rewrite import contains
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import circumstance, condition, noun_phrase, ordinal, subtrees
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse

_CARD_ZONES = (
    *(Zone.BOARD, Zone.FACEDOWN, Zone.CHAIN, Zone.HAND),
    *(Zone.DECK, Zone.TRASH, Zone.CHAMPION, Zone.BANISHMENT),
)


@circumstance.rule
def happens_at(scene: Scene, on: On, place: Parse) -> On:
    if on.verb is Verb.MOVE and place.data in ("here", "there"):
        return to_place(scene, on, place)
    require(not contains(on.what, CardType.SPELL), "a spell is played at no place")
    require(on.when is not Fact.SHOWDOWN, "whether it or the showdown is there is unclear")
    located = on.verb in AT_BATTLEFIELDS | KEEP_LOCATION
    require(located and on.where is None, "this does not happen at a place")
    return replace(on, where=place_test(scene, place))


@circumstance.rule
def to_place(scene: Scene, on: On, place: Parse) -> On:
    require(on.verb in (Verb.MOVE, Verb.PLAY) and on.where is None, "this does not go to a place")
    return replace(on, where=place_test(scene, place))


@circumstance.rule
def from_place(scene: Scene, on: On, place: Parse) -> On:
    require(on.verb is Verb.MOVE and on.origin is None, "this does not come from a place")
    return replace(on, origin=place_test(scene, place))


@circumstance.rule
def from_zone(scene: Scene, on: On, origin: Parse) -> On:
    require(on.verb in FROM_ZONES and not on.from_zones, "this does not come from a zone")
    test = places.played_from(scene, origin)
    if isinstance(test, Not):
        assert isinstance(test.filter, PlayedFrom)
        left_out = test.filter.zone
        return replace(on, from_zones=tuple(zone for zone in _CARD_ZONES if zone is not left_out))
    assert isinstance(test, PlayedFrom)
    if origin.data == "from_one_zone" and not isinstance(on.what, Among):
        _, whose = places.zone(scene, subtrees(origin)[0])
        if on.who or whose is not Role.EVENT_PLAYER:
            on = replace(on, what=all_of(on.what, *places.owned_by(whose)))
    return replace(on, from_zones=(test.zone,))


@circumstance.rule
def to_zone(scene: Scene, on: On, zone: Parse) -> On:
    require(on.verb is Verb.RECYCLE, "this does not go to a zone")
    named, whose = places.zone(scene, zone)
    sort = {Zone.DECK: State.CARD, Zone.RUNE_DECK: CardType.RUNE}.get(named)
    require(sort, "a recycled card goes to a deck")
    return replace(on, what=all_of(on.what, sort, *places.owned_by(whose)))  # type: ignore[arg-type]


@circumstance.rule
def with_or_by(scene: Scene, on: On, things: Parse) -> On:
    with scene.aside():
        found = noun_phrase(scene, things)
    if on.verb in (Verb.CONQUER, Verb.HOLD) and on.what is None:
        units = done_to(scene, on.verb, found)
        return replace(on, what=units.what, one_or_more=units.one_or_more, at_least=units.at_least)
    require(on.by is None and on.verb not in AT_BATTLEFIELDS, "nothing else does this")
    require(on.verb is not Verb.PLAY, "only a player can do that")
    note_chooser(scene, on.verb, found)
    return replace(on, by=as_filter(found))


@circumstance.rule
def in_state(scene: Scene, on: On, how: Parse) -> On:
    require(on.what and on.who is None, "only a unit can be alone")
    return replace(on, what=all_of(on.what, narrowing(scene, how, Phrase(Kind.UNIT))))


@circumstance.rule
def in_a_combat(scene: Scene, on: On) -> On:
    require(on.what and on.who is None, "only a unit can be in combat")
    return replace(on, what=all_of(on.what, State.IN_COMBAT))


def _while(on: On, test: Condition) -> On:
    return replace(on, when=all_hold(on.when, test))


@circumstance.rule
def after_attack(scene: Scene, on: On) -> On:
    require(on.verb is Verb.CONQUER, "only a conquest follows an attack")
    return _while(on, Is(Role.ATTACKER, Among(Role.EVENT_PLAYER)))


@circumstance.rule
def at_once(scene: Scene, on: On) -> On:
    require(on.one_or_more, "one event has nothing to be at the same time as")
    return on


@circumstance.rule
def in_period(scene: Scene, on: On, period: Parse) -> On:
    return _while(on, condition(scene, period))


@circumstance.rule
def while_so(scene: Scene, on: On, test: Parse) -> On:
    with scene.aside():
        return _while(on, condition(scene, test))


@condition.rule
def during_part(scene: Scene, owner: Parse, part: Parse) -> Condition:
    return is_now(scene, owner, part)


@condition.rule
def during_showdown(scene: Scene) -> Condition:
    return Fact.SHOWDOWN


@condition.rule
def during_turns(scene: Scene, owner: Parse, ordinals: Parse) -> Condition:
    whose = Is(Role.TURN_PLAYER, as_filter(noun_phrase(scene, owner, Kind.PLAYER)))
    turns = Measure(Stat.TURNS, Role.TURN_PLAYER)
    listed = [ordinal(tree) for tree in subtrees(ordinals)]
    if listed == list(range(1, len(listed) + 1)):
        return all_hold(whose, Compare(turns, Op.AT_MOST, len(listed)))
    return all_hold(whose, Either(tuple(Compare(turns, Op.EXACTLY, nth) for nth in listed)))


@condition.rule
def until_turn(scene: Scene, owner: Parse, nth: Parse) -> Condition:
    require(owner.data in ("their", "you"), "whose turn is not said")
    player = Role.EVENT_PLAYER if owner.data == "their" else Role.YOU
    return Compare(Measure(Stat.TURNS, player), Op.LESS, ordinal(nth))
