"""Whether an object passes a filter."""

from collections.abc import Iterable
from typing import assert_never

from grammar.abilities.facts import CardType, Supertype
from grammar.abilities.filters import (
    AbilityOf,
    AllOf,
    Among,
    AnyOf,
    At,
    Chooses,
    ControlledBy,
    Filter,
    FriendlyTo,
    HasKeyword,
    Holding,
    Measures,
    Not,
    OwnedBy,
    PlayedFrom,
    Provided,
    SameName,
    Tagged,
)
from grammar.abilities.terms import State, Verb, Word, Zone
from rules_engine.editions import Switch
from rules_engine.queries import ambush, amounts, conditions, layers, references
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, ItemKind, Obj, Traits

MIGHTY = 5
_BOARD, _FACEDOWN, _UNIT = Zone.BOARD, Zone.FACEDOWN, CardType.UNIT
_NOT_CARDS = (Zone.PLAYERS, Zone.BASES)
_NOT_MAIN_DECK = frozenset({CardType.RUNE, CardType.LEGEND, CardType.BATTLEFIELD})


def select(game: Game, frame: Frame, objects: list[Obj], tests: Iterable[Filter]) -> list[int]:
    return [obj.id for obj in passing(game, frame, objects, tests)]


def passing(game: Game, frame: Frame, objects: list[Obj], tests: Iterable[Filter]) -> list[Obj]:
    """As `passes` for each object, but the commonest filters are worked out once for them all."""
    for test in tests:
        if not objects:
            break
        if type(test) is CardType:
            objects = of_type(game, objects, test)
        elif type(test) is ControlledBy and not frame.past:
            players = references.find(game, frame, test.players)
            objects = [obj for obj in objects if obj.controller in players]
        elif type(test) is At and not frame.past:
            fitting = _places(game, frame, objects, test.place)
            objects = [obj for obj in objects if obj.location in fitting]
        elif type(test) is Among:
            things = references.find(game, frame, test.things)
            objects = [obj for obj in objects if obj.id in things]
        elif type(test) is Not:
            excluded = passing(game, frame, objects, (test.filter,))
            objects = [obj for obj in objects if obj not in excluded] if excluded else objects
        elif type(test) is Tagged:
            objects = [obj for obj in objects if _has_tag(layers.traits(game, obj), test.tag)]
        elif type(test) is AllOf:
            objects = passing(game, frame, objects, test.filters)
        else:
            objects = [obj for obj in objects if passes(game, frame, obj, test)]
    return objects


def _places(game: Game, frame: Frame, objects: list[Obj], test: Filter) -> list[int]:
    """Places that pass: at least all such at which one of the objects is."""
    if type(test) is Among:
        return references.find(game, frame, test.things)
    places = {obj.location for obj in objects}
    return [id for id in places if id is not None and passes(game, frame, game.objects[id], test)]


def any_passes(game: Game, frame: Frame, ids: Iterable[int | None], test: Filter) -> bool:
    for id in ids:  # noqa: SIM110 (twice as fast as `any`)
        if id is not None and passes(game, frame, game.objects[id], test):
            return True
    return False


def passes(game: Game, frame: Frame, obj: Obj, test: Filter) -> bool:
    if isinstance(test, str):  # testing for each enum's class would slow every other filter
        if isinstance(test, State):
            return in_state(game, frame, obj, test)
        if isinstance(test, CardType):
            return is_a(game, obj, test)
        return test in layers.traits(game, obj).card.facts.domains
    match test:
        case Among():
            return obj.id in references.find(game, frame, test.things)
        case ControlledBy():
            return _standing(frame, obj)[0] in references.find(game, frame, test.players)
        case AllOf():
            for part in test.filters:  # noqa: SIM110
                if not passes(game, frame, obj, part):
                    return False
            return True
        case At():
            place = _standing(frame, obj)[1]
            return place is not None and passes(game, frame, game[place], test.place)
        case Not():
            return not passes(game, frame, obj, test.filter)
        case AnyOf():
            for part in test.filters:  # noqa: SIM110
                if passes(game, frame, obj, part):
                    return True
            return False
        case Tagged():
            return _has_tag(layers.traits(game, obj), test.tag)
        case HasKeyword():
            if obj.item and obj.item.ability:
                return test.word in (obj.item.ability.word, getattr(obj.item.ability, "speed", 0))
            if obj.zone is Zone.FACEDOWN and Switch.FACEDOWN_CARD_HAS_NO_KEYWORDS in game.switches:
                return False
            if test.word is Word.REACTION and _gains_reaction(game, obj):
                return True
            return layers.has_keyword(game, obj, test.word)
        case OwnedBy():
            return obj.owner in references.find(game, frame, test.players)
        case FriendlyTo():
            others = (other.controller for other in references.known(game, frame, test.other))
            side = _standing(frame, obj)[0]
            return any(other is not None and side in game.team(other) for other in others)
        case Holding():
            there = [other for other in game.within(Zone.BOARD) if other.location == obj.id]
            count = len(passing(game, frame, there, (test.what,)))
            return conditions.compare(count, test.op, test.count)
        case Measures():
            wanted = amounts.value(game, frame, test.amount)
            return conditions.compare(amounts.stat(game, obj, test.stat), test.op, wanted)
        case SameName():
            names = (name_of(game, other) for other in references.known(game, frame, test.other))
            return name_of(game, obj) in names
        case Chooses():
            targets = (game[id] for id in obj.item.targets) if obj.item else ()
            return any(
                (frame.past or not target.gone) and passes(game, frame, target, test.target)
                for target in targets
            )
        case AbilityOf():
            if obj.item is None or obj.item.kind is ItemKind.CARD:
                return False
            return passes(game, frame, game[obj.item.frame.me], test.source)
        case PlayedFrom():
            if obj.item is None or obj.item.from_zone is not test.zone:
                return False
            survives = Switch.PLAYED_FROM_SURVIVES_CONTROL_CHANGE in game.switches
            return survives or obj.item.player == obj.controller
        case Provided():
            return conditions.holds(game, frame.but(candidate=obj.id), test.condition)
        case _:
            assert_never(test)


def is_a(game: Game, obj: Obj, kind: CardType) -> bool:
    card = layers.copied_card(game, obj) if game.ongoing or obj.last is not None else obj.card
    return kind in card.facts.types and obj.zone is not _FACEDOWN


def of_type(game: Game, objects: list[Obj], kind: CardType) -> list[Obj]:
    if game.ongoing and layers.has_copies(game):
        return [obj for obj in objects if is_a(game, obj, kind)]
    return [
        obj
        for obj in objects
        if kind in (obj.card if obj.last is None else obj.last.card).facts.types
        and obj.zone is not _FACEDOWN
    ]


def name_of(game: Game, obj: Obj) -> str:
    return layers.copied_card(game, obj).name


def units(game: Game) -> list[Obj]:
    return of_type(game, game.within(_BOARD), _UNIT)


def units_among(game: Game, objects: list[Obj]) -> list[Obj]:
    return of_type(game, objects, _UNIT)


def units_at(game: Game, place: int | None, player: int | None = None) -> list[Obj]:
    there = []
    for obj in game.look_up(game.board):
        if obj.location == place and (player is None or obj.controller == player):
            there.append(obj)
    return there and of_type(game, there, _UNIT)


def players_at(game: Game, place: int) -> list[int]:
    return list(dict.fromkeys(unit.player for unit in units_at(game, place)))


def places(game: Game) -> list[Obj]:
    return game.within(Zone.BASES) + game.within(Zone.BATTLEFIELDS)


def is_card(obj: Obj) -> bool:
    if obj.token or obj.zone in _NOT_CARDS:
        return False
    is_ability = obj.item is not None and obj.item.kind is not ItemKind.CARD
    return not is_ability and _NOT_MAIN_DECK.isdisjoint(obj.card.facts.types)


def in_state(game: Game, frame: Frame, obj: Obj, state: State) -> bool:
    match state:
        case State.EMPOWERED:
            return obj.empowered > 0
        case State.CARD:
            return is_card(obj)
        case State.IN_COMBAT:
            return obj.role is not None
        case State.TOKEN:
            return obj.token
        case State.ATTACKING | State.DEFENDING:
            return _designated(game, obj, attacking=state is State.ATTACKING)
        case State.ALONE | State.ONE_ON_ONE | State.IN_SHOWDOWN | State.EQUIPPED:
            return state in surroundings(game, obj)
        case State.BASE:
            return obj.zone is Zone.BASES
        case State.READY:
            return not obj.exhausted
        case State.EXHAUSTED:
            return obj.exhausted
        case State.BUFFED:
            return obj.buffs > 0
        case State.STUNNED:
            return obj.stunned
        case State.DAMAGED:
            return obj.damage > 0
        case State.MIGHTY:
            return layers.might(game, obj) >= MIGHTY
        case State.ATTACHED:
            return obj.attached_to is not None
        case State.CHAMPION:
            return Supertype.CHAMPION in layers.copied_card(game, obj).facts.supertypes
        case State.CHOSEN_CHAMPION:
            return obj.owner is not None and name_of(game, obj) == game.players[obj.owner].champion
        case State.ABILITY:
            return obj.item is not None and obj.item.kind is not ItemKind.CARD
        case State.ACTIVATED:
            return obj.item is not None and obj.item.kind is ItemKind.ACTIVATED
        case State.OCCUPIED:
            return bool(units_at(game, obj.id))
        case State.UNCONTROLLED:
            return obj.controller is None
        case State.OPEN:
            return obj.controller is None and not units_at(game, obj.id)
        case State.NAMED:
            return game[frame.me].named in (name_of(game, obj), *layers.traits(game, obj).tags)
        case _:
            assert_never(state)


def surroundings(game: Game, obj: Obj) -> frozenset[State]:
    """The states that depend on what is around an object: once it has left, as they last were."""
    if obj.last is not None:
        return obj.last_states
    team = () if obj.controller is None else game.team(obj.controller)
    friends = [u.controller in team for u in units_at(game, obj.location) if u.id != obj.id]
    worn = references.attachments(game, obj.id)
    states = {
        State.ALONE: True not in friends,
        State.ONE_ON_ONE: friends == [False],
        State.IN_SHOWDOWN: game.showdown is not None and obj.location == game.showdown.battlefield,
        State.EQUIPPED: any("Equipment" in layers.traits(game, gear).tags for gear in worn),
    }
    return frozenset(filter(states.get, states))


def _gains_reaction(game: Game, obj: Obj) -> bool:
    """Hidden and Ambush give it to a card being played. Quick-Draw's is among the traits."""
    if obj.zone is not Zone.CHAIN or obj.item is None:
        return False
    if obj.item.from_zone is Zone.FACEDOWN:
        return True
    return obj.location is not None and ambush.ambushes(game, obj, game[obj.location])


def _has_tag(traits: Traits, tag: str) -> bool:
    """Cards also call a kind of token by its name: "your Sand Soldiers"."""
    facts = traits.card.facts
    return tag in traits.tags or (facts.name == tag and Supertype.TOKEN in facts.supertypes)


def _designated(game: Game, obj: Obj, *, attacking: bool) -> bool:
    if obj.zone is Zone.PLAYERS:
        combat = game.combat
        return combat is not None and obj.id == (combat.attacker if attacking else combat.defender)
    return obj.role is (Verb.ATTACK if attacking else Verb.DEFEND)


def _standing(frame: Frame, obj: Obj) -> tuple[int | None, int | None]:
    """An object's controller and location: in an earlier event, as they were then."""
    if frame.past and frame.event is not None and obj.id in frame.event.stood:
        return frame.event.stood[obj.id]
    return obj.controller, obj.location
