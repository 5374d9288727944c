"""Game actions that change an object where it is."""

from grammar.abilities.facts import CardType
from grammar.abilities.passives import StatusLimit
from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import control, replacements
from rules_engine.citations import Rule
from rules_engine.queries import filters, passives, references
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Event
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Obj

RULES = {
    Verb.READY: Rule.READY,
    Verb.EXHAUST: Rule.EXHAUST,
    Verb.STUN: Rule.STUN,
    Verb.BUFF: Rule.BUFF,
    Verb.SPEND_BUFF: Rule.SPEND_BUFF,
    Verb.HEAL: Rule.HEAL,
    Verb.RECALL: Rule.RECALL,
    Verb.EMPOWER: Rule.EMPOWER,
    Verb.DISEMPOWER: Rule.DISEMPOWER,
    Verb.DETACH: Rule.DETACH,
    Verb.REVEAL: Rule.REVEAL,
    Verb.LOOK: Rule.LOOK,
}
_LOOK, _READY = Verb.LOOK, Verb.READY
_SEEING, _TURNING = (Verb.REVEAL, Verb.LOOK), (Verb.READY, Verb.EXHAUST)


def proposal(verb: Verb, obj: Obj, who: int | None, frame: Frame | None) -> Event:
    event = Event(verb, RULES[verb], (obj.id,), who, obj.location)
    event.from_zone, event.by = obj.zone, frame.by if frame else ()
    if verb is _LOOK:
        event.private_to = who
    return event


def can_change(game: Game, verb: Verb, obj: Obj, who: int | None) -> bool:
    """Whether the action would do anything."""
    if verb in _SEEING:
        return True
    if not obj.on_board:
        return False
    if verb in _TURNING:
        return obj.exhausted is (verb is _READY)
    if verb is Verb.STUN:
        return filters.is_a(game, obj, CardType.UNIT) and not obj.stunned
    if verb is Verb.BUFF:
        return filters.is_a(game, obj, CardType.UNIT) and _below_limit(game, obj, verb, obj.buffs)
    if verb is Verb.SPEND_BUFF:
        return obj.buffs > 0 and obj.controller == who
    if verb is Verb.EMPOWER:
        return _below_limit(game, obj, verb, obj.empowered)
    if verb is Verb.DISEMPOWER:
        return obj.empowered > 0
    if verb is Verb.HEAL:
        return obj.damage > 0
    if verb is Verb.DETACH:
        return obj.attached_to is not None
    return obj.zone is Zone.BOARD and obj.attached_to is None


def change(game: Game, frame: Frame | None, events: list[Event]) -> Procedure[list[Event]]:
    return (yield from replacements.happen(game, frame, events, lambda e: _apply(game, e)))


def by_rule(
    game: Game, verb: Verb, objects: list[Obj], rule: Rule, who: int | None = None
) -> Procedure[list[Event]]:
    """An action that a rule, and no card, calls for."""
    events = [proposal(verb, obj, who, None) for obj in objects if can_change(game, verb, obj, who)]
    for event in events:
        event.rule = rule
    return (yield from change(game, None, events))


def attach(game: Game, frame: Frame, gear: Obj, wearer: Obj) -> Procedure[list[Event]]:
    if not gear.zone is wearer.zone is Zone.BOARD or gear.attached_to == wearer.id:
        return []
    if gear.gone or wearer.gone or filters.is_a(game, gear, CardType.UNIT):
        return []

    def apply(event: Event) -> None:
        gear.attached_to, gear.location = wearer.id, wearer.location
        control.end_linked_effects(game)

    event = Event(Verb.ATTACH, Rule.ATTACH, (gear.id,), frame.you, wearer.id, by=frame.by)
    return (yield from replacements.happen(game, frame, [event], apply))


def place(game: Game, obj: Obj, location: int | None) -> None:
    """Set where a permanent is, along with all that is attached to it."""
    for part in (obj, *references.attachments(game, obj.id)):
        part.location = location


def _below_limit(game: Game, obj: Obj, verb: Verb, has: int) -> bool:
    return has == 0 or any(
        ability.verb is verb
        and (ability.limit is None or has < ability.limit)
        and filters.passes(game, frame, obj, ability.what)
        for ability, frame, _ in passives.active(game, StatusLimit)
    )


def _apply(game: Game, event: Event) -> None:
    obj = game.objects[event.what[0]]
    match event.verb:
        case verb if verb in _TURNING:
            obj.exhausted = verb is not _READY
        case Verb.STUN:
            obj.stunned = True
        case Verb.BUFF | Verb.SPEND_BUFF:
            obj.buffs += 1 if event.verb is Verb.BUFF else -1
        case Verb.EMPOWER | Verb.DISEMPOWER:
            obj.empowered += 1 if event.verb is Verb.EMPOWER else -1
        case Verb.HEAL:
            obj.damage, obj.damaged_by = 0, frozenset()
        case Verb.RECALL:
            place(game, obj, game.players[obj.player].base)
        case Verb.DETACH:
            obj.attached_to = None
            control.end_linked_effects(game)
