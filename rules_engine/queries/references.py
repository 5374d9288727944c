"""What a reference means at this moment."""

from typing import assert_never

from grammar.abilities.references import (
    Every,
    Kept,
    Ref,
    Related,
    Relation,
    Role,
    Slot,
    Those,
    Together,
    Top,
    TopUntil,
)
from grammar.abilities.terms import Zone
from rules_engine.queries import amounts, filters
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Obj

_ME, _YOU = Role.ME, Role.YOU  # by far the commonest references


def find(game: Game, frame: Frame, ref: Ref) -> list[int]:
    """The ids meant. Some may be of objects that have since changed zones."""
    if isinstance(ref, Role):
        if ref is _YOU and frame.you is not None:
            return [frame.you]
        return [frame.me] if ref is _ME else _role(game, frame, ref)
    match ref:
        case Every():
            return [obj.id for obj in _every(game, frame, ref)]
        case Slot():
            return list(frame.slots.get(ref.name, ()))
        case Related():
            objects = known(game, frame, ref.of)
            return [id for obj in objects for id in _related(game, ref.relation, obj)]
        case Those():
            return filters.select(game, frame, known(game, frame, ref.among), ref.filters)
        case Together():
            return list(dict.fromkeys(id for part in ref.parts for id in find(game, frame, part)))
        case Top():
            count = amounts.value(game, frame, ref.count) or 0
            players = find(game, frame, ref.whose)
            return [id for player in players for id in game.pile(ref.deck, player)[:count]]
        case Kept():
            play = game[frame.me].item
            return list(play.frame.slots.get(ref.name, ())) if play else []
        case TopUntil():
            deck = [] if frame.you is None else game.pile(Zone.DECK, frame.you)
            for depth, id in enumerate(deck, start=1):
                if filters.passes(game, frame, game[id], ref.found):
                    return deck[:depth]
            return list(deck)
        case _:
            assert_never(ref)


def one(game: Game, frame: Frame, ref: Ref) -> int | None:
    found = find(game, frame, ref)
    return found[0] if found else None


def knows(frame: Frame, obj: Obj) -> bool:
    """Whether this ability may still read the object: it is there, or can be looked back at."""
    if obj.last is None or obj.id in frame.remembers:
        return True
    return obj.moved_by is not None and obj.moved_by in (frame.lineage, frame.me)


def known(game: Game, frame: Frame, ref: Ref) -> list[Obj]:
    """The objects to read, those that have left as they last were."""
    if ref is _ME and (me := game.objects[frame.me]).last is None:
        return [me]
    objects = game.objects
    if ref is _YOU and frame.you is not None:
        return [objects[frame.you]]
    return [obj for id in find(game, frame, ref) if knows(frame, obj := objects[id])]


def present(game: Game, frame: Frame, ref: Ref) -> list[Obj]:
    """The objects to act on, followed to wherever this ability itself has sent them."""
    if type(ref) is Every and len(ref.zones) == 1:
        return _every(game, frame, ref)
    found: dict[int, Obj] = {}
    for id in find(game, frame, ref):
        obj = game.objects[id]
        while obj.successor is not None and obj.gone and knows(frame, obj):
            obj = game[obj.successor]
        if obj.last is None:
            found[obj.id] = obj
    return list(found.values())


def has_left_the_chain(game: Game, item: Obj) -> bool:
    """A spell that is played again as it resolves is still there."""
    return item.gone and (item.successor is None or game[item.successor].zone is not Zone.CHAIN)


def attachments(game: Game, id: int) -> list[Obj]:
    return [obj for obj in game.look_up(game.board) if obj.attached_to == id]


def _every(game: Game, frame: Frame, ref: Every) -> list[Obj]:
    objects = []
    for zone in ref.zones:
        objects += game.within(zone)
    return filters.passing(game, frame, objects, ref.filters)


def _some(id: int | None) -> list[int]:
    return [] if id is None else [id]


def _role(game: Game, frame: Frame, role: Role) -> list[int]:
    you, event = frame.you, frame.event
    match role:
        case Role.HERE:
            me = game.objects[frame.me]
            if me.location is None:
                return _some(frame.hidden_at)
            return [me.location] if knows(frame, me) else []
        case Role.TEAM:
            return [] if you is None else list(game.team(you))
        case Role.OPPONENTS:
            return [] if you is None else game.opponents(you)
        case Role.ME:
            return [frame.me]
        case Role.YOU:
            return _some(you)
        case Role.AFFECTED:
            return _some(frame.affected)
        case Role.EVENT_OBJECT:
            return list(event.what) if event else []
        case Role.EVENT_PLAYER:
            return _some(event.who if event else None)
        case Role.EVENT_PLACE:
            return _some(event.where if event else None)
        case Role.EVENT_ORIGIN:
            return _some(event.origin if event else None)
        case Role.EVENT_SOURCE:
            return list(event.by[:1]) if event else []
        case Role.CANDIDATE:
            return _some(frame.candidate)
        case Role.THIS_GEAR:
            return [frame.source]
        case Role.OTHER_PLAYERS:
            return [player for player in game.in_turn_order() if player != you]
        case Role.EVERYONE:
            return game.in_turn_order()
        case Role.TURN_PLAYER:
            return [game.turn.player]
        case Role.ATTACKER:
            return [game.combat.attacker] if game.combat else []
        case Role.DEFENDER:
            return [game.combat.defender] if game.combat else []
        case Role.THIS_SPELL:
            plays = [frame.me]
            for obj in reversed(game.objects.values()):
                if obj.successor == plays[-1] and obj.zone is Zone.CHAIN:
                    plays.append(obj.id)
            return plays
        case Role.BANISHED_WITH_THIS:
            banished = game.within(Zone.BANISHMENT)
            return [obj.id for obj in banished if obj.banished_by == frame.source]
        case _:
            assert_never(role)


def _related(game: Game, relation: Relation, obj: Obj) -> list[int]:
    match relation:
        case Relation.CONTROLLER:
            return _some(obj.controller)
        case Relation.OWNER:
            return _some(obj.owner)
        case Relation.LOCATION:
            return _some(obj.location)
        case Relation.BATTLEFIELD:
            return [id for id in _some(obj.location) if game[id].zone is Zone.BATTLEFIELDS]
        case Relation.BASE:
            return [game.players[player].base for player in _some(obj.controller)]
        case Relation.ATTACHMENTS:
            return [gear.id for gear in attachments(game, obj.id)]
        case Relation.WEARER:
            return _some(obj.attached_to)
        case Relation.SUCCESSOR:
            return _some(obj.successor)
        case Relation.TARGETS:
            return [id for id in obj.item.targets if not game[id].gone] if obj.item else []
        case _:
            assert_never(relation)
