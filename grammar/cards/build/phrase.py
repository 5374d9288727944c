"""What a noun phrase says, before a verb decides whether it is a choice, a set or a test."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, Flag, auto

from grammar.abilities.amounts import Amount
from grammar.abilities.effects import Group
from grammar.abilities.filters import AllOf, Among, AnyOf, Filter
from grammar.abilities.references import Every, Ref, Related, Relation, Role, Those, Together
from grammar.abilities.terms import Duration, Op, State, Verb, Zone
from grammar.cards.refusal import require


class Kind(Flag):
    """What a phrase could be about. It keeps a verb or a pronoun from the wrong thing."""

    UNIT = auto()
    GEAR = auto()
    SPELL = auto()
    RUNE = auto()
    LEGEND = auto()
    ABILITY = auto()
    BATTLEFIELD = auto()
    BASE = auto()
    PLAYER = auto()
    PERMANENT = UNIT | GEAR
    CARD = UNIT | GEAR | SPELL
    ITEM = SPELL | ABILITY
    IN_PLAY = UNIT | GEAR | RUNE | LEGEND
    OBJECT = UNIT | GEAR | SPELL | RUNE | LEGEND | ABILITY
    PLACE = BATTLEFIELD | BASE
    ANY = OBJECT | PLACE | PLAYER


class How(Enum):
    """How a phrase picks its things out."""

    FIXED = auto()  # "me", "it": `ref` is the things themselves
    SOME = auto()  # "a unit", "up to two units"
    ALL = auto()  # "all units", "your units"
    NEXT = auto()  # "the next unit you play"
    AND = auto()
    OR = auto()


ON_BOARD = frozenset({Zone.BOARD, Zone.RUNES, Zone.LEGEND, Zone.FACEDOWN})
PILES = frozenset({Zone.HAND, Zone.DECK, Zone.RUNE_DECK, Zone.TRASH, Zone.CHAMPION})
OWN_BASE = Related(Relation.BASE, Role.AFFECTED)


@dataclass(frozen=True)
class Phrase:
    kind: Kind
    how: How = How.ALL
    ref: Ref | None = None  # unless FIXED: the set that the things are among
    zones: tuple[Zone, ...] = ()
    filters: tuple[Filter, ...] = ()  # if FIXED: what is already known of them
    plural: bool = False
    op: Op | None = None
    count: int = 1
    just: bool = False  # "two units": exactly two to choose, at least two to have
    parts: tuple[Phrase, ...] = ()
    # What only some verbs can honour. The others refuse the phrase.
    zone_stated: bool = False
    group: tuple[Group, ...] = ()
    total_might: Amount | None = None
    not_yet_chosen: bool = False
    duration: Duration | None = None
    nth: int | None = None
    # Notes for the builders.
    other: bool = False
    one_place: Phrase | None = None  # "at a battlefield"
    one_owner: Phrase | None = None  # "in an opponent's trash"
    targets: bool = True
    each_location: bool = False
    # Of a phrase that later words may point back at.
    done: Verb | None = None  # "the killed unit"
    chosen: bool = False
    described_as: Ref | None = None  # the "all units" that its slot was filled from
    silent: bool = False  # "it" and "them" pass over it
    gone: bool = False  # it has left the board
    pending: bool = False  # it is on the chain, not yet played
    per_player: bool = False

    def also(self, *filters: Filter) -> Phrase:
        return replace(self, filters=(*self.filters, *filters))

    def of_kind(self, kind: Kind) -> Phrase:
        require(self.kind & kind, f"these words do not apply to {self.noun}")
        return self

    @property
    def noun(self) -> str:
        names = [(kind.name or "").lower() for kind in self.kind]
        if len(names) == 1:
            return names[0]
        if self.kind in Kind.PLACE:
            return "location"
        return "card" if self.kind == Kind.CARD else "object"

    @property
    def on_board(self) -> bool:
        return bool(ON_BOARD & set(self.zones)) and not self.gone

    @property
    def is_outcome(self) -> bool:
        """It stands only for what an instruction really did, for "this way" to ask about."""
        return self.silent and self.done is not None

    @property
    def is_me(self) -> bool:
        return self.how is How.FIXED and self.ref is Role.ME


def fixed(kind: Kind, ref: Ref, *, plural: bool = False, zone: Zone | None = None) -> Phrase:
    return Phrase(kind, How.FIXED, ref, (zone,) if zone else (), plural=plural)


def all_of(*filters: Filter | None) -> Filter:
    flat: list[Filter] = []
    for test in filters:
        if test is not None:
            flat.extend(test.filters if isinstance(test, AllOf) else (test,))
    unique = tuple(dict.fromkeys(flat))
    return unique[0] if len(unique) == 1 else AllOf(unique)


def any_of(*filters: Filter) -> Filter:
    unique = tuple(dict.fromkeys(filters))
    return unique[0] if len(unique) == 1 else AnyOf(unique)


def together(*refs: Ref) -> Ref:
    unique = tuple(dict.fromkeys(refs))
    return unique[0] if len(unique) == 1 else Together(unique)


def _require_plain(phrase: Phrase) -> None:
    special = phrase.group or phrase.total_might or phrase.not_yet_chosen
    require(not special, "a condition on a group needs a choice of several things")
    require(not (phrase.duration or phrase.nth), "these words need a card being played")
    require(phrase.how is not How.NEXT, "“the next” needs a card being played")


def as_set(phrase: Phrase) -> Ref:
    """Everything that fits the phrase."""
    _require_plain(phrase)
    if phrase.parts:
        return together(*map(as_set, phrase.parts))
    if phrase.how is How.FIXED:
        assert phrase.ref is not None
        return phrase.ref
    filters = tuple(dict.fromkeys(phrase.filters))
    if phrase.ref is not None or PILES.issuperset(phrase.zones):
        filters = tuple(test for test in filters if test is not State.CARD)
    if phrase.ref is not None:
        return Those(phrase.ref, filters) if filters else phrase.ref
    require(phrase.zones, "the text does not say where the card is")
    return Every(phrase.zones, filters)


def as_filter(phrase: Phrase) -> Filter:
    """The test that one thing fits the phrase."""
    _require_plain(phrase)
    require(phrase.op is None, "a number of things cannot be tested one at a time")
    require(not phrase.zone_stated, "a zone makes no sense here")
    if phrase.parts:
        several = any(part.how is How.SOME for part in phrase.parts)
        require(not (several and phrase.how is How.AND), "two things cannot be one thing")
        return any_of(*map(as_filter, phrase.parts))
    if phrase.ref == OWN_BASE:
        return State.BASE
    among = None if phrase.ref is None else Among(phrase.ref)
    if phrase.how is How.FIXED:
        return all_of(among)
    return all_of(among, *phrase.filters)
