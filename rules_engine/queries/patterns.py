"""Whether an event fits a pattern."""

from collections.abc import Iterable, Iterator

from grammar.abilities.filters import IS_ME, IS_YOU
from grammar.abilities.patterns import On
from grammar.abilities.terms import Verb
from rules_engine.queries import conditions, filters
from rules_engine.queries.mentions import once_per_node
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame


def fits(game: Game, frame: Frame, pattern: On, event: Event) -> bool:
    return pattern.verb is event.verb and _fields_fit(game, frame, pattern, event, past=False)


def any_fits(game: Game, frame: Frame, several: tuple[On, ...], event: Event) -> bool:
    for pattern in several:
        if pattern.verb is event.verb and _fields_fit(game, frame, pattern, event, past=False):
            return True
    return False


def might_fit(frame: Frame, several: tuple[On, ...], events: Iterable[Event]) -> bool:
    """A quick test that passes whatever fits, and little else."""
    for pattern in several:
        for event in events:
            if pattern.verb is event.verb and not _plainly_fails(frame, pattern, event):
                return True
    return False


def matching_objects(game: Game, frame: Frame, pattern: On, event: Event) -> tuple[int, ...]:
    """Those of a fitting event's objects that the pattern is about."""
    if pattern.what is None or len(event.what) < 2:
        return event.what
    objects = [game[id] for id in event.what]
    return tuple(filters.select(game, frame.but(event=event), objects, (pattern.what,)))


def so_far(game: Game, frame: Frame, pattern: On, *, finalized: bool) -> Iterator[Event]:
    """This turn's events that fit. A card is played once `finalized`, or else once resolved."""
    verb = Note.FINALIZE if finalized and pattern.verb is Verb.PLAY else pattern.verb
    for event in game.this_turn:
        if event.verb is verb and _fields_fit(game, frame, pattern, event, past=True):
            yield event


def _plainly_fails(frame: Frame, pattern: On, event: Event) -> bool:
    """Most patterns fail on "I" or on "you", which can be told without a frame for the event."""
    about_me, by_you = _names_me_and_you(pattern)
    return (about_me and frame.me not in event.what) or (by_you and event.who != frame.you)


@once_per_node
def _names_me_and_you(pattern: On) -> tuple[bool, bool]:
    return pattern.what == IS_ME, pattern.who == IS_YOU


def _fields_fit(game: Game, frame: Frame, pattern: On, event: Event, *, past: bool) -> bool:
    if _plainly_fails(frame, pattern, event):
        return False
    if pattern.from_zones and event.from_zone not in pattern.from_zones:
        return False
    if pattern.to_zone is not None and event.to_zone is not pattern.to_zone:
        return False
    if pattern.causes and event.cause not in pattern.causes:
        return False
    if pattern.threshold is not None and not event.detail < pattern.threshold <= event.amount:
        return False
    frame = frame.but()
    frame.event, frame.past, frame.remembers = event, past, frame.remembers.union(event.what)
    # Damage that a unit deals is not the spell's, except to that spell's own "this kills".
    by = event.by + event.ordered_by if frame.lineage in event.ordered_by else event.by
    for test, ids in (
        (pattern.what, event.what),
        (pattern.who, (event.who,)),
        (pattern.where, (event.where,)),
        (pattern.origin, (event.origin,)),
        (pattern.by, by),
    ):
        if test is not None and not filters.any_passes(game, frame, ids, test):
            return False
    return pattern.when is None or conditions.holds(game, frame, pattern.when)
