"""That a thing did not happen is a no only if the game shows why. All else raises `Unsure`.

A question that has been misread is played without a hitch, and what it asks just does not
happen. So there must be a hindrance, a choice that was refused, or a near miss.
"""

from dataclasses import replace

from answers.replays import texts
from answers.replays.playing.choosing import Lacking
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing.view import View
from answers.replays.story import Happening, Mood, Place, Thing, Unsure
from grammar.abilities.abilities import Triggered
from grammar.abilities.effects import Choose, Fight, If, Modes, Timing
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Zone
from rules_engine.citations import Rule
from rules_engine.state.events import Event, Note

Kinds = set[Verb | Note]
_ARRIVALS: Kinds = {Verb.MOVE, Note.ENTER, Note.TAKE_CONTROL}
_ON_FOOT: Kinds = {*_ARRIVALS, Verb.RECALL, Verb.HOLD, Verb.ATTACK, Verb.DEFEND, Note.NEGATE}
_OF_BATTLES: Kinds = {Verb.ATTACK, Verb.DEFEND, Verb.CONQUER, Verb.WIN_COMBAT}
_OF_BATTLES |= {Verb.COMBAT, Verb.SHOWDOWN}
# What may be mistaken for the event of a trigger.
_AKIN: dict[Verb, Kinds] = {
    **dict.fromkeys((Verb.ATTACK, Verb.DEFEND, Verb.MOVE, Verb.CONQUER, Verb.HOLD), _ON_FOOT),
    Verb.WIN_COMBAT: _ON_FOOT,
    Verb.KILL: {Verb.LEAVE, Note.REPLACE, Verb.RECALL},
    Verb.PLAY: {Note.FINALIZE, Verb.HIDE, Verb.CREATE, Verb.MOVE, Note.TAKE_CONTROL},
    Verb.END_OF_TURN: {Verb.END_OF_TURN},
    Verb.BEGINNING_PHASE: {Verb.BEGINNING_PHASE},
}
_DEPARTURES: Kinds = {Verb.KILL, Verb.MOVE, Verb.PUT, Verb.RECALL, Verb.BANISH, Verb.RECYCLE}


def explain(view: View, h: Happening, what: Verb | Note) -> str:
    """Why an event did not take place, if there is more to say than that it did not."""
    if h.by is None and (doer := _doer(view, what)) and doer.card:
        h = replace(h, by=doer)
    source, thing = h.by, h.thing
    if thing and what in _DEPARTURES:
        _check_the_verb(view, h, thing)
    if source and thing and (refused := cannot_choose(view, source, thing)):
        return refused
    if source and source.kind is not CardType.SPELL:
        check_silence(view, source, None)
    if view.hindrances(thing, source) or _has_had_its_occasion(view, h, what):
        return ""
    if what in _OF_BATTLES or not (_is_a_near_miss(view, h, what) or _is_not_done(view, h, what)):
        raise Unsure("nothing shows why it does not happen")
    return ""


def cannot_choose(view: View, source: Thing, target: Thing) -> str:
    """The words for it, if a card that does nothing but to what it chooses cannot choose this."""
    if sweeps(source) or not (
        view.refusals(source, target) or _had_no_target(view, source, target)
    ):
        return ""
    return f" {view.name(source)} cannot choose {'itself' if target is source else 'it'}."


def _had_no_target(view: View, source: Thing, target: Thing) -> bool:
    undone = (reason for e in view.events(Note.NOT_FINALIZED, source) for reason in e.detail or ())
    lacked = any(reason.rule is Rule.TARGETS_REQUIRED for reason in undone)
    if not (lacked and texts.chooses(source, target)):
        return False
    if not view.board.extras:
        raise Lacking
    return has_one_target(source) and (target is source or not view.story.deed_of(target))


def check_for_targets(view: View, card: Thing) -> None:
    """A spell that another card was to play may only have lacked a target on our board."""
    if card.kind is CardType.SPELL and card.has(Choose):
        if not view.board.extras:
            raise Lacking
        if view.events(Note.NOT_FINALIZED, card):
            raise Unsure("it finds no target on our board")


def has_one_target(card: Thing) -> bool:
    """If such a card finds no target, then whatever is there is none."""
    choices = [part for part in texts.parts(card) if isinstance(part, Choose)]
    return [(each.timing, each.least) for each in choices] == [(Timing.TARGET, 1)]


def _check_the_verb(view: View, h: Happening, thing: Thing) -> None:
    """A player who did not use the game's own term may mean any way of leaving."""
    if h.place and view.obj(thing).on_board and view.is_at(view.obj(thing).location, h.place):
        raise Unsure("it is at that place all the same")
    left = any(e.verb in _DEPARTURES - {h.what} for e in view.events(None, thing, h.by))
    if left and h.loose:
        raise Unsure("it leaves in another way, which may be what is meant")


def _has_had_its_occasion(view: View, h: Happening, what: Verb | Note) -> bool:
    """Of what the rules bring about, with no card to do it."""
    verbs = {event.verb for event in view.log}
    if what in _OF_BATTLES:
        arrivals = (e for e in view.log if e.verb in _ARRIVALS)
        came = any(view.is_at(e.where, Place.BATTLEFIELD) for e in arrivals)
        fights = view.story.has(Fight) and Verb.DAMAGE in verbs
        stirred = came or fights or view.board.seating.attacker is not None
        return (stirred or Verb.HOLD in verbs) and (h.thing is None or _took_part(view, h.thing))
    if what is Verb.HOLD:
        return Verb.BEGINNING_PHASE in verbs or Verb.CONQUER in verbs
    if what is Note.WIN:
        return not verbs.isdisjoint((Verb.GAIN_POINTS, Verb.CONQUER, Verb.HOLD, Verb.SHOWDOWN))
    return what is Verb.CHOOSE and Note.FINALIZE in verbs


def _took_part(view: View, unit: Thing) -> bool:
    afield = view.board.zones.get(unit, "").startswith("at ") or unit.place is Place.BASE
    events = view.events(None, unit)
    return afield or any(_is_afield(view, e) or e.verb is Verb.DAMAGE for e in events)


def _is_afield(view: View, event: Event) -> bool:
    return event.verb in _ARRIVALS and view.is_at(event.where, Place.BATTLEFIELD)


def _is_a_near_miss(view: View, h: Happening, what: Verb | Note) -> bool:
    """It happens elsewhere, or only to things of another type, or a token is gone first."""
    thing, source = h.thing, h.by
    if thing is None:
        return False
    if h.place and view.events(what, thing):
        # Whether a unit may be played to the other battlefield turns on who holds that.
        return h.place is not Place.ELSEWHERE or what is Verb.MOVE
    if what is Verb.HEAL:
        sides = view.board.seating.sides
        friendly = source and sweeps(source) and sides[source] == sides[thing]
        return view.obj(thing).damage > 0 and bool(friendly or view.events(Verb.COMBAT, None))
    if what in (Note.ENTER, Note.FINALIZE) and view.events(Note.CEASE, thing):
        return True
    if source is None or thing is source or texts.chooses(source, thing):
        return False
    befallen = [view.game[id] for e in view.events(what, None, source) for id in e.what]
    befallen += [view.game[id] for e in view.events(Verb.CHOOSE, None, source) for id in e.what]
    return bool(befallen) and all(thing.kind not in obj.card.facts.types for obj in befallen)


def _doer(view: View, what: Verb | Note) -> Thing | None:
    doers = [thing for thing in view.story.things if what in texts.does(thing)]
    return doers[0] if len(doers) == 1 else None


def _is_not_done(view: View, h: Happening, what: Verb | Note) -> bool:
    """Something else is done to the thing, or the card that would do this passes it over."""
    source, thing = h.by, h.thing
    if what is Verb.HEAL:
        return False
    if source is None or source.card is None:
        able = any(what in texts.does(each) for each in view.story.things)
        if able or what in (Note.ENTER, Verb.DAMAGE) or view.story.mood is Mood.CAN:
            return False
        return thing is None or bool(view.events(None, thing.wearer or thing))
    optional = source.has(If) or (source.has(Modes) and view.story.mood is Mood.CAN)
    if optional and thing and view.events(Verb.CHOOSE, thing, source):
        return True
    if what not in texts.does(source):
        if view.story.mood is Mood.CAN and what is Verb.MOVE:
            return False  # it may only make the Standard Move possible
        return thing is not None and bool(view.events(None, thing, source))
    silent = source.kind is not CardType.SPELL and not view.fired(source, None)
    return (silent and bool(texts.set_off_by(source))) or sweeps(source)


def check_silence(view: View, source: Thing, kind: Verb | None) -> None:
    """A card that did nothing must have had an occasion to."""
    events = {kind} if kind else texts.set_off_by(source)
    if source.kind is CardType.SPELL or view.fired(source, None):
        return
    if not events:
        if texts.has_ability(source) and not view.story.deed_of(source):
            raise Unsure("it does not say that the ability is used")
        return
    _check_its_zone(view, source)
    own = (source.wearer or source) if texts.set_off_by(source, itself=True) else None
    verbs = {event.verb for event in view.events(None, own)}
    others = {event.verb for event in view.log}
    akin = any(_AKIN.get(verb, verbs) & verbs for verb in events)
    # It is said to be elsewhere as the very event befalls another, or it fights with no combat.
    akin |= source.place is Place.BASE and not events.isdisjoint(others)
    akin |= Verb.WIN_COMBAT in events and Verb.KILL in others
    akin |= kind in _OF_BATTLES and Verb.DAMAGE in verbs and view.story.has(Fight)
    if not akin:
        raise Unsure("it does not say what would trigger that card")


def _check_its_zone(view: View, source: Thing) -> None:
    def works_on_the_board(trigger: Triggered) -> bool:
        discarded = all(on.verb is Verb.DISCARD for on in trigger.events)
        own = discarded and Verb.DISCARD in texts.set_off_by(source, itself=True)
        return trigger.zone in (None, Zone.BOARD) and not own

    chosen = any(source in (*deed.targets, *deed.reaches) for deed in view.story.deeds)
    laid = view.board.zones.get(source) not in ("hand", "trash")
    discards = view.events(Verb.DISCARD, None)
    if (
        laid
        and (discards or not chosen)
        and not all(map(works_on_the_board, texts.triggers(source)))
    ):
        raise Unsure("it does not say where that card is")
