"""Whether one happening comes ahead of another."""

from answers.replays.playing.observing import events
from answers.replays.playing.observing.view import Seen, View, rules_of
from answers.replays.story import Happening, Test, Unsure
from grammar.abilities.terms import Verb
from rules_engine.state.events import Event, Note
from rulings.explaining.names import is_ability

_TRIGGER = "'s trigger"
_DEPARTURES = (Verb.KILL, Verb.PUT, Verb.BANISH)


def comes_first(view: View, one: Happening, other: Happening) -> Seen:
    """If one of them never happens, it must be because the other has taken a card away."""
    ours, theirs = _first(view, one), _first(view, other)
    if ours and theirs:
        start, end = sorted(map(view.log.index, (ours, theirs)))
        parted = any(e.verb in (Note.PRIORITY, Note.RESOLVE) for e in view.log[start : end + 1])
        if ours.verb is theirs.verb and not parted:
            raise Unsure("they may happen at once")
        so = view.log[start] is ours
    elif (only := ours or theirs) and _takes_a_card_away(view, only):
        so = ours is not None
    else:
        raise Unsure("nothing shows why one of them does not happen")
    earlier, later = (one, other) if so else (other, one)
    rest = "and only then" if ours and theirs else "so it never comes about that"
    says = f"First {_words(view, earlier)}, {rest} {_words(view, later)}."
    return Seen(so, says, rules_of([event for event in (ours if so else theirs,) if event]))


def _takes_a_card_away(view: View, event: Event) -> bool:
    later = view.log[view.log.index(event) :]
    return any(e.verb in _DEPARTURES and set(e.what) & set(event.what) for e in later)


def _first(view: View, h: Happening) -> Event | None:
    what = h.what
    if what in (Verb.DAMAGE, Test.DEALS):
        found = events.damage(view, h)
    elif what is Test.GAINS:
        found = view.events(Note.GIVE, h.thing, h.by)
    elif what in (Test.TRIGGERS, Test.WORKS) and h.by:
        found = view.events(Note.RESOLVE, h.by)
        found = [e for e in found if what is Test.WORKS or is_ability(view.game[e.what[0]])]
    elif isinstance(what, Verb | Note):
        found = events.matching(view, h, what)
        found = [e for e in found if what is not Verb.GAIN_POINTS or h.kind in (None, e.cause)]
    else:
        raise Unsure("that has no moment")
    return found[0] if found else None


def _words(view: View, h: Happening) -> str:
    what = h.what
    if what in (Test.TRIGGERS, Test.WORKS):
        return f"{view.name(h.by)}{_TRIGGER * (what is Test.TRIGGERS)} resolves"
    if what in (Verb.DAMAGE, Test.DEALS):
        kind = "combat damage" if h.kind is Verb.COMBAT else "damage"
        return f"{view.name(h.by)} deals {kind}" if h.by else f"{kind} is dealt"
    subject = view.name(h.thing) if h.thing else "AB"[h.side or 0]
    if what is Test.GAINS:
        return f"the Might of {subject} changes"
    if isinstance(what, Verb) and what in events.COUNTED:
        return f"{subject} {events.COUNTED[what].format('').replace('  ', ' ').strip()}"
    return f"{subject} {events.PHRASES.get(what, what) if isinstance(what, Verb | Note) else what}"
