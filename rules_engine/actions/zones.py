"""Changes of zone: killing, discarding, drawing, recycling, banishing and returning."""

from grammar.abilities.abilities import Replacement
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import control, replacements, triggers
from rules_engine.citations import Rule
from rules_engine.queries import filters, layers, passives, references
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import PERSONAL, Game
from rules_engine.state.objects import Frame, Obj

DESTINATIONS = {
    Verb.KILL: (Zone.TRASH, Rule.KILL),
    Verb.DISCARD: (Zone.TRASH, Rule.DISCARD),
    Verb.BURN: (Zone.TRASH, Rule.BURN),
    Verb.BANISH: (Zone.BANISHMENT, Rule.BANISH),
    Verb.RECYCLE: (Zone.DECK, Rule.RECYCLE),
    Verb.DRAW: (Zone.HAND, Rule.DRAW),
}
ON_TOP = "top"
_BOARD = Zone.BOARD
_UNSEEN = (Zone.DECK, Zone.HAND)


def departure(
    verb: Verb, obj: Obj, who: int | None, frame: Frame | None, to: Zone | None = None
) -> Event:
    """The proposal that an object change zones."""
    zone, rule = DESTINATIONS.get(verb, (to, Rule.NEW_OBJECT))
    if zone is Zone.DECK and CardType.RUNE in obj.card.facts.types:
        zone = Zone.RUNE_DECK
    event = Event(verb, rule, (obj.id,), who, obj.location, from_zone=obj.zone, to_zone=zone)
    event.by = frame.by if frame else ()
    if obj.zone in _UNSEEN and zone in _UNSEEN:
        event.private_to = obj.owner
    return event


def can_send(game: Game, verb: Verb, obj: Obj, to: Zone | None = None) -> bool:
    if obj.zone in (Zone.LEGEND, Zone.BATTLEFIELDS, Zone.BASES, Zone.PLAYERS):
        return False
    if verb is Verb.KILL:
        return obj.zone is Zone.BOARD
    if verb is Verb.DISCARD:
        return obj.zone is Zone.HAND
    if verb is Verb.BANISH:
        return obj.zone is not Zone.BANISHMENT
    return not (to is Zone.CHAMPION and game.pile(Zone.CHAMPION, obj.owner))


def send(game: Game, frame: Frame | None, events: list[Event]) -> Procedure[list[Event]]:
    """Move objects to other zones all at once. Returns the events that did happen."""
    if not events:
        return []
    events = yield from replacements.unreplaced(game, frame, events)
    leavings = {e.what: e if e.verb is Verb.LEAVE else e.told_as(Verb.LEAVE) for e in events}
    if passives.active(game, Replacement):
        others = [leavings[event.what] for event in events if event.verb is not Verb.LEAVE]
        yield from replacements.unreplaced(game, frame, others)
        events = [event for event in events if not game[event.what[0]].gone]
    if not events:
        return []
    everything = list(dict.fromkeys([*events, *(leavings[event.what] for event in events)]))
    triggers.before_leaving(game, everything)
    # Noted for all that leave together before any of them does.
    from_board = [game[event.what[0]] for event in events if event.from_zone is _BOARD]
    for obj in from_board:
        obj.last_states = filters.surroundings(game, obj)
    in_order = list(events)
    if Zone.DECK in [event.to_zone for event in events]:
        game.random.shuffle(in_order)
    for event in in_order:
        assert event.to_zone is not None
        relocate(game, game[event.what[0]], event.to_zone, frame, on_top=event.detail == ON_TOP)
    if from_board:
        game.touch()
    control.end_linked_effects(game)
    triggers.announce(game, *everything)
    for event in events:
        if game[event.what[0]].token:
            game.note(Note.CEASE, Rule.TOKEN_CEASES, what=event.what)
    yield from replacements.afterwards(game, frame, events)
    return events


def retire(game: Game, obj: Obj, frame: Frame | None) -> None:
    """Take an object out of its zone, leaving only its last known information."""
    obj.last = layers.traits(game, obj)
    obj.moved_by = frame.lineage if frame else None
    game.pile(obj.zone, obj.owner).remove(obj.id)
    if obj.id in game.restless:
        game.restless.remove(obj.id)
    for gear in references.attachments(game, obj.id) if obj.zone is _BOARD else ():
        gear.attached_to = None


def relocate(
    game: Game, obj: Obj, zone: Zone, frame: Frame | None, *, on_top: bool = False
) -> Obj | None:
    """Replace the object with a new one in the zone. Tokens and abilities just cease to be."""
    view = layers.view(game)
    retire(game, obj, frame)
    if not filters.is_card(obj) and CardType.RUNE not in obj.card.facts.types:
        return None
    new = game.create(obj.card, zone, obj.owner)
    new.card_id, new.label, obj.successor = obj.card_id, obj.label, new.id
    if zone is Zone.BANISHMENT and frame is not None:
        new.banished_by = frame.source
    if on_top and zone in PERSONAL:
        pile = game.pile(zone, obj.owner)
        pile.insert(0, pile.pop())
    # Others that leave at the same moment must be seen as they were. The caller touches.
    game.view = view
    return new
