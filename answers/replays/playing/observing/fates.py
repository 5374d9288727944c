"""What becomes of a card: whether it lives, where it is, and in what state."""

from answers.replays import texts
from answers.replays.playing.boards.seating import LEFT
from answers.replays.playing.observing import absences
from answers.replays.playing.observing.events import matching
from answers.replays.playing.observing.view import Gone, Seen, View, rules_of
from answers.replays.story import Happening, Place, Test, Thing, Unsure
from grammar.abilities.terms import State, Verb, Word, Zone
from rules_engine.queries import filters, layers
from rules_engine.state.events import Note
from rules_engine.state.objects import Frame

_PILES = (Place.HAND, Place.TRASH, Place.DECK, Place.CHAMPION)


def dies(view: View, h: Happening) -> Seen:
    thing, source = h.thing, h.by
    assert thing is not None
    events = matching(view, h, Verb.KILL)
    by_text = source and source.card and {Verb.KILL, Verb.DAMAGE} & texts.does(source)
    if by_text and any(event.cause is Verb.COMBAT for event in events):
        raise Unsure("it dies in the combat, which may not be what is asked")
    if events or (not h.exact and view.events(Note.REPLACE, thing)):
        return Seen(True, view.fate(thing), rules_of(events))
    if view.obj(thing).zone is Zone.BANISHMENT:
        raise Unsure("to be banished may be meant as dying")
    if view.obj(thing).gone or (h.loose and view.events(Verb.LEAVE, thing)):
        raise Unsure("it leaves in another way, which may be what is meant")
    _check_for_temporary(view, thing)
    why = absences.cannot_choose(view, source, thing) if source else ""
    return Seen(False, view.fate(thing) + why)


def survives(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    died = view.events(Verb.KILL, h.thing)
    if not died and view.events(Verb.LEAVE, h.thing) and not view.obj(h.thing).on_board:
        raise Unsure("to leave the board may not count as surviving")
    if not died:
        _check_for_temporary(view, h.thing)
    return Seen(not died, view.fate(h.thing), rules_of(died))


def _check_for_temporary(view: View, thing: Thing) -> None:
    """A card that gives Temporary kills only later, which may be what is asked."""
    obj, waits = view.obj(thing), any(deed.thing is None for deed in view.story.deeds)
    waits |= any(claim.what is Test.UNREAD for claim in view.story.claims)  # "right away"
    given = obj.on_board and view.events(Note.GIVE, thing) and not texts.is_temporary(thing)
    if given and not waits and layers.has_keyword(view.game, obj, Word.TEMPORARY):
        raise Unsure("it dies, but only in a later turn")


def is_lost(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    obj = view.obj(h.thing)
    lost = view.events(Verb.KILL, h.thing) or obj.zone is Zone.BANISHMENT or obj.gone
    return Seen(bool(lost), view.fate(h.thing))


def is_saved(view: View, h: Happening) -> Seen:
    events = view.events(Note.REPLACE, h.thing, h.by)
    verb = "replaces" if events else "does not replace"
    return Seen(bool(events), f"{view.name(h.by)} {verb} the death.", rules_of(events))


def enters_ready(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    entered = matching(view, h, Note.ENTER)
    if not entered or entered[-1].detail is view.obj(h.thing).exhausted:
        raise Unsure("it does not enter, or is readied afterwards")
    ready = bool(entered[-1].detail)
    says = f"{view.name(h.thing)} enters {'ready' if ready else 'exhausted'}."
    return Seen(ready, says, rules_of(entered))


def is_in(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    obj = view.obj(h.thing)
    if h.place is None or obj.gone:
        so = obj.gone is (h.place is None)
    elif h.place in _PILES:
        so = obj.zone is Zone(h.place) and h.side in (None, obj.owner)
    else:
        so = obj.zone in (Zone.BOARD, Zone.FACEDOWN) and view.is_at(obj.location, h.place)
    whose = (
        f" Its owner is {'AB'[obj.owner]}." if h.side is not None and obj.owner is not None else ""
    )
    return Seen(so, view.fate(h.thing) + whose)


def controls(view: View, h: Happening) -> Seen:
    if h.thing is None and LEFT not in view.board.zones.values() and not view.story.attack:
        raise Unsure("it is not clear which battlefield is meant")
    obj = view.on_board(h.thing) if h.thing else view.stage.find("Left")
    so, who, name = obj.controller == h.side, "AB"[h.side or 0], obj.label or obj.card.name
    view.expect(f"{'not ' * (not so)}{who} controls {name}")
    return Seen(so, f"{who} {'controls' if so else 'does not control'} {name}.")


def of_state(view: View, h: Happening, what: State | Word) -> Seen:
    assert h.thing is not None
    obj, name = view.obj(h.thing), view.name(h.thing)
    if not obj.on_board:
        if obj.zone is not Zone.HAND or obj.gone or isinstance(what, Word) or not h.negated:
            raise Gone("it has left the board")
        return Seen(False, f"{view.fate(h.thing)} It is a new object there, and is not {what}.")
    if isinstance(what, Word):
        has = layers.has_keyword(view.game, obj, what)
        if not h.thing.maker:
            view.expect(f"{'not ' * (not has)}{name} has {what}")
        return Seen(has, f"{name} {'has' if has else 'does not have'} {what}.")
    so = filters.in_state(view.game, Frame(obj.controller, obj.id), obj, what)
    if what not in (State.DAMAGED, State.EQUIPPED) and not h.thing.maker:
        view.expect(f"{'not ' * (not so)}{name} is {what}")
    return Seen(so, f"{name} is {'not ' * (not so)}{what}.")


def outcome(view: View, _: Happening) -> Seen:
    units = [unit for unit in view.story.units if not unit.bystander]
    if not units:
        raise Unsure("there is no unit to tell of")
    says = " ".join(map(view.fate, units))
    return Seen(says, says)
