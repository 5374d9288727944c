"""Events sorted for telling: the routine left out, and like events gathered into moments."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grammar.abilities.terms import Verb, Zone
from grammar.wording import listed
from rules_engine.citations import Rule
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rulings.explaining.names import is_ability, name_of, names_of

PHASES = (Verb.BEGINNING_PHASE, Verb.CHANNEL_PHASE, Verb.DRAW_PHASE, Verb.MAIN_PHASE)
_ROUTINE = {
    *(Verb.CHOOSE, Verb.PLAY, Verb.PAY_POWER, Verb.SHRINK, Verb.MIGHT_REACHES, Verb.PREDICT),
    *(Verb.END_COMBAT, Verb.TIE, Note.PRIORITY, *PHASES),
}
# Each of these is told by itself, even straight after another of its kind.
_SINGLE = {Note.FINALIZE, Note.RESOLVE, Note.REPLACE, Note.NOT_FINALIZED, Verb.GAIN_POINTS}
_SINGLE |= {Verb.CONQUER, Verb.HOLD, Verb.ADD, Note.PAY, Verb.GAIN_XP, Verb.SPEND_XP}
_SINGLE |= {Note.PREVENT, Note.DOUBLE, Note.EXTRA_TURN, Note.BURN_OUT, Verb.PREDICT}
_AFTER_FOCUS = {Note.PRIORITY, Note.FINALIZE, Note.NOT_FINALIZED, Verb.COMBAT, Note.WIN}
_PASSES = (Note.PASS_PRIORITY, Note.PASS_FOCUS)


@dataclass(slots=True, eq=False)
class Moment:
    """Like events that happen together, with the moments told before and after them."""

    game: Game
    event: Event  # the first of its events
    events: list[Event]
    start: int  # where its first event is in the game's log
    end: int  # and its last
    before: "Moment | None" = None
    after: "Moment | None" = None

    @property
    def ids(self) -> list[int]:
        return [id for event in self.events for id in event.what]

    @property
    def who(self) -> str:
        return self.name(self.event.who)

    @property
    def what(self) -> str:
        return self.names(dict.fromkeys(self.ids).keys())

    @property
    def in_full(self) -> str:
        """As `what`, for the first mention of a card as its player brings it into the story."""
        return listed(self.own_names(self.ids))

    @property
    def where(self) -> str:
        return self.name(self.event.where)

    @property
    def source(self) -> str:
        return self.name(self.event.by[0]) if self.event.by else "a rule"

    def name(self, id: int | None) -> str:
        return name_of(self.game, id, short=True)

    def names(self, ids: Iterable[int]) -> str:
        return listed(names_of(self.game, ids))

    def own_names(self, ids: list[int]) -> list[str]:
        """Whose they are goes without saying if they all belong to the player who acts."""
        names = names_of(self.game, dict.fromkeys(ids).keys(), short=False)
        theirs = all(self.game[id].owner == self.event.who for id in ids)
        return [name.removeprefix(f"{self.who}'s ") for name in names] if theirs else names

    @property
    def is_first_effect(self) -> bool:
        resolving = self.follows(Note.RESOLVE)
        if resolving is None or resolving.rule is not Rule.RESOLVE:
            return False
        return resolving.what == self.event.by[:1]

    def agree(self, one: str, several: str) -> str:
        return one if len(set(self.ids)) == 1 else several

    def follows(self, *verbs: Verb | Note) -> Event | None:
        """The event told just before, if it has one of these verbs."""
        return self.before.event if self.before and self.before.event.verb in verbs else None

    def precedes(self, *verbs: Verb | Note) -> Event | None:
        return self.after.event if self.after and self.after.event.verb in verbs else None

    def latest(self, *verbs: Verb | Note) -> Event | None:
        """The last earlier event with one of these verbs, whether or not it was told."""
        earlier = (self.game.log[index] for index in reversed(range(self.start)))
        return next((event for event in earlier if event.verb in verbs), None)


def moments_of(game: Game, events: Sequence[Event], *, verbose: bool) -> list[Moment]:
    places = {id(event): index for index, event in enumerate(game.log)}
    told = list(_causes_first(game, events))
    if not verbose:
        told = _without_routine(game, list(_focus_last(told)))
    moments: list[Moment] = []
    for event in told:
        last = moments[-1] if moments else None
        if last and _together(last.event, event, verbose):
            last.events.append(event)
            last.end = places[id(event)]
            continue
        moments.append(Moment(game, event, [event], places[id(event)], places[id(event)], last))
        if last:
            last.after = moments[-1]
    return moments


def _causes_first(game: Game, events: Sequence[Event]) -> Iterator[Event]:
    """A Deathknell is logged before its unit leaves, but makes sense only after the death."""
    waiting: list[Event] = []
    leaving = False
    for event in events:
        if waiting and leaving and event.to_zone is None:
            yield from waiting
            waiting = []
        leaving = event.to_zone is not None
        if event.verb is Note.TRIGGER and _is_about_own_leaving(game, event):
            waiting.append(event)
        else:
            yield event
    yield from waiting


def _focus_last(events: list[Event]) -> Iterator[Event]:
    """Who has focus after a chain is said once the deaths that its last item caused have been."""
    waiting: list[Event] = []
    for event in events:
        if event.verb in _AFTER_FOCUS:
            yield from waiting
            waiting = []
        if event.rule in (Rule.FOCUS_STAYS_AFTER_TRIGGER, Rule.FOCUS_PASSES_AFTER_CHAIN):
            waiting.append(event)
        else:
            yield event
    yield from waiting


def _is_about_own_leaving(game: Game, trigger: Event) -> bool:
    frame = game[trigger.what[0]].play.frame
    cause = frame.event
    return cause is not None and cause.to_zone is not None and cause.what == (frame.me,)


def _without_routine(game: Game, events: list[Event]) -> list[Event]:
    departures = {e.what for e in events if e.to_zone is not None and e.verb is not Verb.LEAVE}
    watched = [game[e.what[0]].play.frame.event for e in events if e.verb is Note.TRIGGER]
    kept = [
        event
        for event in events
        if (event.verb in PHASES and event in watched)
        or not (_is_routine(game, event) or (event.verb is Verb.LEAVE and event.what in departures))
    ]
    kept = [event for index, event in enumerate(kept) if not _is_overtaken(event, kept, index)]
    return [event for index, event in enumerate(kept) if not _is_told_next(event, kept, index)]


def _is_routine(game: Game, event: Event) -> bool:
    if event.verb in _ROUTINE or event.rule in (Rule.RUNE_ABILITIES, Rule.MOVE_EXHAUSTS):
        return True
    if event.verb is Verb.LEAVE:
        return event.from_zone is Zone.CHAIN and event.to_zone is Zone.TRASH
    item = game[event.what[0]] if event.verb in (Note.FINALIZE, Note.RESOLVE) else None
    item = game[event.by[0]] if event.verb in (Verb.EXHAUST, Verb.RECYCLE) and event.by else item
    return item is not None and is_ability(item) and game[item.play.frame.me].zone is Zone.RUNES


def _is_overtaken(event: Event, events: list[Event], index: int) -> bool:
    """Whether what comes straight after says all that this would."""
    following = events[index + 1 : index + 2]
    next_verb = following[0].verb if following else None
    if event.verb is Note.CONTEST:
        return next_verb is Verb.SHOWDOWN
    if event.verb is Verb.SHOWDOWN:
        return next_verb is Verb.COMBAT
    if event.verb is Note.PASS_PRIORITY:
        return next_verb is Note.FINALIZE
    return event.rule is Rule.FOCUS_TO_NEXT


def _is_told_next(event: Event, events: list[Event], index: int) -> bool:
    """A trigger that is seen to go on the chain, or not to, needs no sentence before that."""
    if event.verb is not Note.TRIGGER:
        return False
    return any(later.what == event.what for later in events[index + 1 :])


def _together(first: Event, event: Event, verbose: bool) -> bool:
    if (first.verb, first.rule) != (event.verb, event.rule) or event.verb in _SINGLE:
        return False
    if event.verb in _PASSES:
        return not verbose
    if event.verb is Note.TRIGGER or event.rule in (Rule.LETHAL_DAMAGE_KILLS, Rule.COMBAT_DAMAGE):
        return True
    if event.verb is Note.GIVE:
        return (first.by, first.detail) == (event.by, event.detail) and first.what != event.what
    if event.verb is Verb.DAMAGE:
        return first.by == event.by and first.what != event.what
    if event.verb is Note.ASSIGN:
        return first.who == event.who
    # Only for these is the place part of what is said.
    same_place = first.where == event.where or event.from_zone is not None
    alike = (first.who, first.by, first.to_zone, first.detail)
    return same_place and alike == (event.who, event.by, event.to_zone, event.detail)
