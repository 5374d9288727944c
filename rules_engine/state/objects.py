"""Game objects, and the context in which their text is read."""

from __future__ import annotations

from collections.abc import Container, Set
from dataclasses import dataclass, field
from enum import StrEnum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from grammar.abilities.terms import Duration, State, Verb, Word, Zone

if TYPE_CHECKING:
    from grammar.abilities.abilities import Ability, Activated, Triggered
    from grammar.abilities.card import Card
    from grammar.abilities.costs import Price
    from grammar.abilities.effects import Effect, Ignoring, Lasting, NextPlay, TakeControl
    from rules_engine.state.changes import Fixed
    from rules_engine.state.events import Event

A = TypeVar("A")
WITH_TEXT = (Zone.BOARD, Zone.LEGEND, Zone.BATTLEFIELDS)
ON_BOARD = frozenset({*WITH_TEXT, Zone.RUNES})


@dataclass(slots=True, eq=False)
class Frame:
    """What "I", "you", "it" and "here" mean for one ability."""

    you: int | None
    me: int
    gear: int | None = None  # the Equipment whose effect text this is
    item: int | None = None  # the chain item being played or resolved
    lineage: int | None = None  # the item that began it; what it moves it can find again
    slots: dict[str, tuple[int, ...]] = field(default_factory=dict)
    modes: dict[int, tuple[int, ...]] = field(default_factory=dict)  # by id() of the `Modes` node
    done: frozenset[str] = frozenset()
    lost: frozenset[str] = frozenset()  # slots all of whose targets became illegal
    remembers: frozenset[int] = frozenset()  # objects that left in the triggering event
    event: Event | None = None
    past: bool = False  # the event is being read from the turn's history
    affected: int | None = None
    candidate: int | None = None
    paid: int = 0
    hidden_at: int | None = None
    replaced_by: frozenset[Key] = frozenset()

    def but(self, **changes: Any) -> Frame:
        """A variant that shares the slots."""
        other = Frame(*_FRAME_FIELDS(self))
        for name, value in changes.items():
            setattr(other, name, value)
        return other

    def fork(self, **changes: Any) -> Frame:
        """A variant with slots of its own."""
        return self.but(slots=dict(self.slots), modes=dict(self.modes), **changes)

    @property
    def source(self) -> int:
        """The card on which the text is printed."""
        return self.me if self.gear is None else self.gear

    @property
    def by(self) -> tuple[int, ...]:
        """What its actions are attributed to."""
        own = (self.me,) if self.gear is None else (self.me, self.gear)
        return own if self.item is None or self.item == self.me else (self.item, *own)

    def key(self, ability: object) -> Key:
        """Tells one instance of an ability from another with the same text."""
        return (self.me, self.gear, id(ability))


_FRAME_FIELDS = attrgetter(*Frame.__match_args__)
Key = tuple[int, int | None, int]


class Held(NamedTuple):
    ability: Ability
    gear: int | None = None


class MightTerm(NamedTuple):
    amount: int
    label: str  # "printed", "base", "buff", "Assault", "Shield", "Equipment", "effect", "passive"
    source: int | None = None


class Traits(NamedTuple):
    """An object as the layers leave it."""

    card: Card  # its copyable traits
    tags: tuple[str, ...]
    abilities: tuple[Held, ...]  # the active ones
    effect_abilities: tuple[Ability, ...]
    keywords: dict[Word, int]
    might: int | None  # may be below zero
    terms: tuple[MightTerm, ...]
    texts: tuple[Held, ...]  # the active abilities that are more than a keyword
    varies: bool = False  # as printed: its own text can make its traits differ from these


@dataclass(frozen=True, slots=True)
class Terms:
    """How a card comes to be played."""

    label: str = "its cost"
    instructed: bool = False  # by an effect, so timing does not matter
    price: Price | None = None
    ignoring: Ignoring | None = None
    energy_discount: int = 0
    places: tuple[int, ...] | None = None  # it must go to one of these
    extra_places: tuple[int, ...] = ()
    then: Verb | None = None
    ready: bool | None = None
    uses: int | None = None  # the stamp of a one-time permission


class ItemKind(StrEnum):
    CARD = auto()
    ACTIVATED = auto()
    TRIGGERED = auto()


@dataclass(slots=True, eq=False)
class Item:
    """An object's life on the chain. A permanent keeps it, as the record of how it was played."""

    kind: ItemKind
    frame: Frame
    ability: Activated | Triggered | None = None
    effect: Effect | None = None
    pending: bool = True
    batch: int | None = None  # shared by simultaneous triggers until they are put in order
    player: int | None = None  # who played it
    from_zone: Zone | None = None
    terms: Terms = Terms()
    granted: tuple[Ability, ...] = ()
    paid: tuple[str, ...] = ()  # labels of the optional costs
    showed_off: bool = False
    energy_spent: int = 0
    runs: tuple[Frame, ...] = ()  # one for each time that its instructions are executed
    targets: tuple[int, ...] = ()

    def copy(self) -> Item:
        return Item(*_ITEM_FIELDS(self))


_ITEM_FIELDS = attrgetter(*Item.__match_args__)


@dataclass(slots=True, eq=False)
class Obj:
    """A card, token or ability. Players and bases are objects too, so that text can name them.

    An object that changes zones stays behind with `last` set, as last known information,
    and a new object takes its card.
    """

    id: int
    card_id: int  # the same in every zone
    card: Card
    zone: Zone
    owner: int | None
    controller: int | None
    location: int | None = None
    label: str | None = None  # what the players call it: "Left", "Bob"
    token: bool = False
    stamp: int = 0
    first_controller: int | None = None  # before any change of control
    exhausted: bool = False
    stunned: bool = False
    buffs: int = 0
    empowered: int = 0
    damage: int = 0
    damaged_by: frozenset[int] = frozenset()
    fresh_hit: Event | None = None  # damage since the last cleanup, for attributing a kill
    role: Verb | None = None  # ATTACK or DEFEND
    attached_to: int | None = None
    contested_by: int | None = None
    replaced: Card | None = None
    hidden_on_turn: int | None = None
    named: str | None = None
    banished_by: int | None = None
    item: Item | None = None
    last: Traits | None = None
    last_states: frozenset[State] = frozenset()
    successor: int | None = None
    moved_by: int | None = None
    frame: Frame | None = None  # kept by `traits.own_frame`

    @property
    def gone(self) -> bool:
        return self.last is not None

    @property
    def on_board(self) -> bool:
        return self.last is None and self.zone in ON_BOARD

    @property
    def play(self) -> Item:
        assert self.item is not None
        return self.item

    @property
    def player(self) -> int:
        """Its controller, for objects that always have one."""
        assert self.controller is not None
        return self.controller

    def copy(self) -> Obj:
        return Obj(*_OBJ_FIELDS(self))


_OBJ_FIELDS = attrgetter(*Obj.__match_args__)


@dataclass(frozen=True, slots=True)
class Gift:
    """Changes given to one object, with their amounts fixed."""

    changes: tuple[Fixed, ...]


@dataclass(slots=True, eq=False)
class Ongoing:
    """Something that a resolved instruction left in force."""

    effect: Gift | Lasting | NextPlay | TakeControl
    frame: Frame
    duration: Duration
    subject: int | None = None
    controller: int | None = None  # whom a change of control benefits
    stamp: int = 0
    wearer: int | None = None
    used: int = 0  # damage prevented so far


class Live(NamedTuple, Generic[A]):
    """An ability that is in force."""

    ability: A
    frame: Frame
    ongoing: Ongoing | None = None


Entry = tuple[object, Live[Any]]  # an ability, and a key to list it under


@dataclass(slots=True)
class View:
    """The position as the layers leave it."""

    traits: dict[int, Traits]
    changed: list[Obj]  # those that may not be as printed
    live: dict[Any, list[Live[Any]]] = field(default_factory=dict)  # see `queries/index.py`
    entries: list[Entry] = field(default_factory=list)  # what `live` was made from
    gifted: Container[int] = ()  # objects that other text changes
    reaching: tuple[Live[Any], ...] = ()  # changes that apply off the board
    reached: frozenset[Zone] = frozenset()  # where they do
    granted: frozenset[object] = frozenset()  # what they mention
    marks: Set[object] = frozenset()  # what the text that shaped it mentions
    copies: bool = False  # whether any object is a copy of another card
    circular: bool = False  # whether that text reads what it may also change
    settled: bool = False
