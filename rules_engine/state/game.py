"""The whole position."""

from __future__ import annotations

import copy
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from grammar.abilities.card import Card
from grammar.abilities.facts import Facts
from grammar.abilities.passives import MayPlay
from grammar.abilities.terms import Verb, Word, Zone
from grammar.limits import MAX_EVENTS_WITHOUT_A_DECISION
from rules_engine.citations import Rule
from rules_engine.editions import EDITIONS, switches_of
from rules_engine.errors import Unsupported
from rules_engine.modes import DUEL, Mode
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import (
    WITH_TEXT,
    Entry,
    Frame,
    Held,
    Key,
    Obj,
    Ongoing,
    Traits,
    View,
)

if TYPE_CHECKING:
    from grammar.abilities.conditions import Condition
    from grammar.abilities.costs import Power
    from grammar.abilities.filters import Filter

PERSONAL = frozenset(
    {Zone.HAND, Zone.DECK, Zone.RUNE_DECK, Zone.TRASH, Zone.CHAMPION, Zone.BANISHMENT}
)
_PLACES, _AT_BASE = (Zone.BASES, Zone.BATTLEFIELDS), (Zone.BOARD, Zone.RUNES)
_AT_REST = (Zone.TRASH, Zone.BANISHMENT)
_RESTLESS = frozenset((Zone.TRASH, Word.FLOW, MayPlay))


class Step(StrEnum):
    SETUP = auto()
    AWAKEN = auto()
    BEGINNING = auto()
    SCORING = auto()
    CHANNEL = auto()
    DRAW = auto()
    MAIN = auto()
    ENDING = auto()
    EXPIRATION = auto()


PHASES = {
    Step.BEGINNING: Verb.BEGINNING_PHASE,
    Step.SCORING: Verb.BEGINNING_PHASE,
    Step.CHANNEL: Verb.CHANNEL_PHASE,
    Step.DRAW: Verb.DRAW_PHASE,
    Step.MAIN: Verb.MAIN_PHASE,
    Step.ENDING: Verb.END_OF_TURN,
    Step.EXPIRATION: Verb.END_OF_TURN,
}


class CombatStep(StrEnum):
    """The step that comes next."""

    DAMAGE = auto()
    RESULT = auto()
    CONTROL = auto()
    END = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Resource:
    """One Energy, or one Power, in a rune pool."""

    power: Power | None = None  # None: Energy
    only_for: Filter | None = None
    only_if: Condition | None = None
    frame: Frame | None = None


@dataclass(slots=True)
class Player:
    base: int
    points: int = 0
    xp: int = 0
    turns: int = 0
    pool: list[Resource] = field(default_factory=list)
    pays: bool = True  # False waives Energy and Power costs
    champion: str | None = None


@dataclass(slots=True)
class Combat:
    attacker: int
    defender: int
    step: CombatStep = CombatStep.DAMAGE
    units: list[tuple[int, Verb]] = field(default_factory=list)  # every designation so far
    excess: int = 0
    tied: bool = False


@dataclass(slots=True)
class Showdown:
    """A showdown, or a combat until its last step."""

    battlefield: int
    focus: int | None  # None once the showdown has closed
    passes: int = 0
    combat: Combat | None = None
    first_item: int | None = None  # of the chain that opened with it


@dataclass(slots=True)
class Turn:
    player: int
    number: int
    step: Step
    first_event: int = 0
    scored: set[tuple[int, int]] = field(default_factory=set)  # player and battlefield
    held_by_allies: frozenset[tuple[int, int]] = frozenset()  # likewise, in the Scoring Step
    uses: Counter[Key] = field(default_factory=Counter)
    modes_used: set[tuple[Key, int]] = field(default_factory=set)
    expired_at: int = 0  # the length of the log when the Expiration Step last ran


class Game:
    """Plain data. Whenever a player has priority, `copy` gives an independent game."""

    def __init__(self, edition: str = EDITIONS[-1], mode: Mode = DUEL, seed: int = 0) -> None:
        self.edition = edition
        self.switches = switches_of(edition)
        self.mode = mode
        self.random = random.Random(seed)
        self.objects: dict[int, Obj] = {}
        self.piles: dict[tuple[Zone, int | None], list[int]] = {
            (zone, owner): []
            for zone in Zone
            for owner in (range(mode.players) if zone in PERSONAL else (None,))
        }
        self.chain = self.piles[Zone.CHAIN, None]
        self.board = self.piles[Zone.BOARD, None]
        self.battlefields = self.piles[Zone.BATTLEFIELDS, None]
        self.legends = self.piles[Zone.LEGEND, None]
        self.runes = self.piles[Zone.RUNES, None]
        self.facedown = self.piles[Zone.FACEDOWN, None]
        self.next_id = 0
        self.clock = 0
        self.log: list[Event] = []
        self.restless: list[int] = []  # cards in a trash or banished whose text may work there
        self.ongoing: list[Ongoing] = []
        self.turn = Turn(player=0, number=0, step=Step.SETUP)
        self.seat = 0  # whose ordinary turn came last
        self.extra_turns: list[int] = []
        self.priority: int | None = None
        self.passes = 0
        self.opened_by: int | None = None  # the first item of the chain
        self.showdown: Showdown | None = None
        self.winners: tuple[int, ...] = ()
        self.mights: dict[int, int] = {}
        self.nameable: Iterable[Facts] = ()  # the cards that exist, for "name a spell"
        self.revision = 0
        self.cleaned_at = -1  # the revision at which a cleanup last found nothing to do
        self.view: View | None = None
        self.last_view: View | None = None
        self.kept_traits: dict[int, tuple[Any, Traits]] = {}
        self.kept_entries: dict[int, tuple[tuple[Held, ...], int | None, list[Entry]]] = {}
        self.lifted: int | None = None  # a card being played, while its play is only a plan
        self.last_decision_at = 0
        self.seats = list(range(mode.players))  # of those who have not conceded
        for seat in self.seats:
            self.create(blank_card("ABCD"[seat]), Zone.PLAYERS, seat)
        self.players = [
            Player(self.create(blank_card(f"{'ABCD'[seat]}'s base"), Zone.BASES, seat).id)
            for seat in self.seats
        ]

    def __getitem__(self, id: int) -> Obj:
        return self.objects[id]

    def copy(self) -> Game:
        memo: dict[int, Any] = {id(self.view): None, id(self.last_view): None}
        memo |= {id(self.kept_entries): {}, id(self.kept_traits): {}}
        memo[id(self.nameable)] = self.nameable
        return copy.deepcopy(self, memo)

    def create(self, card: Card, zone: Zone, owner: int | None, location: int | None = None) -> Obj:
        """Put a new object last in a zone, with no event."""
        obj = Obj(self.next_id, self.next_id, card, zone, owner, owner, location)
        if zone in _PLACES:
            obj.location = obj.id
            obj.controller = None if zone is Zone.BATTLEFIELDS else owner
        elif zone in _AT_BASE and location is None and owner is not None:
            obj.location = self.players[owner].base
        self.admit(obj)
        return obj

    def stock(self, cards: Iterable[Card], zone: Zone, owner: int) -> None:
        """As `create` for each card, at the bottom of a deck."""
        pile = self.piles[zone, owner]
        for id, card in enumerate(cards, self.next_id):
            obj = self.objects[id] = Obj(id, id, card, zone, owner, owner)
            obj.stamp, obj.first_controller, self.next_id = self.tick(), owner, id + 1
            pile.append(id)
        self.brush((zone,))

    def admit(self, obj: Obj) -> None:
        obj.stamp, obj.first_controller = self.tick(), obj.controller
        self.objects[obj.id] = obj
        self.next_id = obj.id + 1
        self.pile(obj.zone, obj.owner).append(obj.id)
        if obj.zone in _AT_REST and not _RESTLESS.isdisjoint(mentions(obj.card)):
            self.restless.append(obj.id)
        if obj.zone in WITH_TEXT:
            self.touch()
        else:
            self.brush((obj.zone,))

    def pile(self, zone: Zone, owner: int | None = None) -> list[int]:
        """The ids in a zone: top of a deck first, oldest chain item first."""
        return self.piles[zone, owner if zone in PERSONAL else None]

    def look_up(self, ids: Iterable[int]) -> Iterator[Obj]:
        return map(self.objects.__getitem__, ids)

    def within(self, zone: Zone) -> list[Obj]:
        """Everyone's objects in a zone."""
        if zone in PERSONAL:
            ids = [id for seat in range(self.mode.players) for id in self.piles[zone, seat]]
        else:
            ids = self.piles[zone, None]
        if self.lifted is not None and self.lifted in ids:
            ids = [id for id in ids if id != self.lifted]
        objects = self.objects
        return [objects[id] for id in ids]

    @property
    def combat(self) -> Combat | None:
        return self.showdown.combat if self.showdown else None

    @property
    def focus(self) -> int | None:
        return self.showdown.focus if self.showdown else None

    @property
    def this_turn(self) -> list[Event]:
        return self.log[self.turn.first_event :]

    def in_turn_order(self, first: int | None = None) -> list[int]:
        start, seats = self.turn.player if first is None else first, self.seats
        later = bisect_left(seats, start)
        return seats[later:] + seats[:later]

    def after(self, player: int) -> int:
        return self.in_turn_order(player + 1)[0]

    def team(self, player: int) -> tuple[int, ...]:
        return (player, (player + 2) % 4) if self.mode.teams else (player,)

    def opponents(self, player: int) -> list[int]:
        team = self.team(player)
        return [seat for seat in self.in_turn_order() if seat not in team]

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def touch(self) -> None:
        """Say that the position has changed, so that traits are worked out afresh."""
        self.revision += 1
        self.view = None

    def brush(self, marks: Iterable[object]) -> None:
        """As `touch`, for a change that matters only to text that mentions one of the marks."""
        if self.view is None or not self.view.marks.isdisjoint(marks):
            self.touch()

    def stir(self) -> None:
        """Call for a cleanup, though no object's traits have changed."""
        self.revision += 1

    def record(self, event: Event) -> None:
        if len(self.log) - self.last_decision_at > MAX_EVENTS_WITHOUT_A_DECISION:
            raise Unsupported("the cards loop without end, and the rules do not say how to stop")
        event.phase = PHASES.get(self.turn.step)
        for id in event.what:
            obj = self.objects[id]
            event.stood[id] = (obj.controller, obj.location)
        self.log.append(event)

    def note(
        self,
        note: Note,
        rule: Rule,
        *,
        what: tuple[int, ...] = (),
        who: int | None = None,
        where: int | None = None,
        by: tuple[int, ...] = (),
        amount: int = 0,
        detail: object = None,
        private_to: int | None = None,
    ) -> None:
        event = Event(note, rule, what, who, where, None, by, amount)
        event.detail, event.private_to = detail, private_to
        self.record(event)


@lru_cache(maxsize=2048)
def blank_card(name: str) -> Card:
    """For a player, a base or an ability. Shared, so that its traits are worked out once."""
    return Card(Facts(name, ()))
