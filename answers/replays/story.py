"""What a question tells and what it asks. The asker is player A."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from grammar.abilities.card import Card
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb, Word
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note

ME, THEM = 0, 1
DEARER = -100  # the `amount` of a cost that is asked to be higher, by whatever amount
NOBODY = 2  # only ever the holder of a battlefield


class Unsure(Exception):
    """Something that could change the outcome is not understood, or cannot be varied."""


class Place(StrEnum):
    BASE = auto()
    BATTLEFIELD = auto()  # either one
    HERE = auto()  # the battlefield that the question is about
    ELSEWHERE = auto()  # the other one
    HIDDEN = auto()
    HAND = auto()
    TRASH = auto()
    DECK = auto()
    CHAMPION = auto()


ON_BOARD = (Place.BASE, Place.BATTLEFIELD, Place.HERE, Place.ELSEWHERE)


@dataclass(eq=False)
class Thing:
    """A card that was named or, with no `card`, one that was only described."""

    kind: CardType
    card: Card | None = None
    side: int | None = None
    place: Place | None = None
    might: int | None = None
    cost: int | None = None
    marks: list[str] = field(default_factory=list)  # as a .ruling file writes them
    lacks: list[str] = field(default_factory=list)  # marks that it is said not to have
    token: str | None = None  # "" for a token of any kind
    speed: str | None = None  # of a described card: "Action", "Reaction" or "" for neither
    text: str | None = None  # of a described card: a key of `stand_ins.TEXTS`
    amount: int | None = None  # the number in that text
    wearer: "Thing | None" = None
    maker: "Thing | None" = None  # of a token that is made as the story goes
    vague: bool = False  # its damage or Might stands for an amount that was not given
    lone: bool = False  # no other unit of its side is with it
    bystander: bool = False  # it was only said to be on the board
    implied: bool = False  # nobody spoke of it, but the story needs it
    side_guessed: bool = False
    either_side: bool = False  # who has it could be the very point of the question

    def has(self, *parts: object) -> bool:
        """Whether its text has a node of one of these classes, or one of these terms."""
        card = self.card
        if card is None:
            return False
        return not mentions((card.abilities, card.effect_abilities)).isdisjoint(parts)

    @property
    def is_unit(self) -> bool:
        return self.kind is CardType.UNIT

    @property
    def is_equipment(self) -> bool:
        return self.text == "equipment" or self.has(Word.EQUIP)


class Act(StrEnum):
    PLAY = auto()
    ACTIVATE = auto()
    HIDE = auto()
    MOVE = auto()
    LOOK = auto()  # nothing is done: the board itself answers
    END_TURN = auto()
    AWAIT_TURN = auto()  # turns are ended until that of the deed's side begins


class Link(StrEnum):
    """How a deed stands to the one before it."""

    UNSAID = auto()
    RESPONSE = auto()
    AFTER = auto()  # once the chain is empty
    LATER = auto()  # once any showdown is over too


@dataclass(eq=False)
class Deed:
    act: Act
    thing: Thing | None  # whoever has it does the deed
    targets: list[Thing] = field(default_factory=list)
    reaches: list[Thing] = field(default_factory=list)  # chosen if it chooses such things
    to: Place | None = None
    along: list[Thing] = field(default_factory=list)  # units that move with it
    reversible: bool = False  # of an attack: the defenders may be the ones who attack
    using: list[str] = field(default_factory=list)
    link: Link = Link.UNSAID
    answers: Thing | None = None  # it is done once this card's ability is on the chain
    paid_by: Thing | None = None  # asked: whether what this card adds can pay for it
    asked: bool = False  # that it can be done is not taken for granted
    side: int | None = None  # of a deed with no thing

    @property
    def uses(self) -> bool:
        return self.act in (Act.PLAY, Act.ACTIVATE)


class Test(StrEnum):
    """What may be told or asked that is no single kind of event, state or keyword."""

    LEGAL = auto()
    SURVIVES = auto()
    LOST = auto()  # it is killed, or banished in its place
    SAVED = auto()
    AFFECTED = auto()
    TRIGGERS = auto()
    WORKS = auto()
    ENTERS_READY = auto()
    IS_IN = auto()
    CONTROLS = auto()
    MIGHT = auto()
    MIGHT_BECOMES = auto()
    GAINS = auto()  # Might; the amount's sign says which way, if `exact` is false
    DEALS = auto()
    BONUS = auto()  # `by` adds to the damage of what is played, or of the combat
    COUNTED = auto()  # it is among the things that `by` counts
    DEFLECT = auto()
    COSTS = auto()
    PAYS = auto()  # for a card that another plays; `kind` says whether Power is meant
    LEGION = auto()
    MAY_PAY = auto()  # the optional `cost` of a card that another plays
    UNREAD = auto()  # a purpose that was not understood, so only a refusal settles the question
    # These have no yes or no.
    WHAT_MIGHT = auto()
    OUTCOME = auto()


@dataclass(eq=False)
class Happening:
    what: Verb | Note | State | Word | Test
    thing: Thing | None = None
    side: int | None = None
    by: Thing | None = None
    amount: int | None = None
    exact: bool = True
    place: Place | None = None
    kind: Verb | None = None  # the event of the trigger that is meant; COMBAT for damage
    negated: bool = False
    guessed: bool = False  # `by` is the only card that could do it, but was not named
    loose: bool = False  # the game's own term was not typed, so a sister verb may be meant
    total: bool = False  # whatever it comes from
    prompted: bool = False  # what would trigger `by` is named, so nothing else may
    timed: bool = False  # it is asked of the turn that the story waits for
    again: bool = False  # only what follows the last deed counts
    stopper: Thing | None = None  # asked: whether this keeps it from happening
    cost: Word | None = None
    before: "Happening | None" = None  # asked: whether it comes ahead of this one
    after: Deed | None = None  # told: the last deed that was told before it


class Mood(StrEnum):
    DOES = auto()
    CAN = auto()
    MUST = auto()


@dataclass
class Story:
    things: list[Thing] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    premises: list[Happening] = field(default_factory=list)
    claims: list[Happening] = field(default_factory=list)  # a yes needs them all
    mood: Mood = Mood.DOES
    turn: int | None = None
    has_a_scene: bool = False  # something is told besides what is asked
    showdown: bool = False
    credited: Thing | None = None  # it is asked whether this card is the cause
    fought: bool = False  # what is asked is asked of the time after the combat
    calm: bool = False  # it is said that no combat is going on
    attacker: int | None = None  # of a combat that has already begun
    holder: int | None = None  # of the battlefield that the question is about
    tallies: dict[tuple[int, str], int] = field(default_factory=dict)  # points, xp, played
    bare: set[tuple[int, str]] = field(default_factory=set)  # no units, gear, hand or trash

    @property
    def units(self) -> list[Thing]:
        return [thing for thing in self.things if thing.is_unit]

    @property
    def attack(self) -> Deed | None:
        """The Standard Move to the battlefield that the question is about."""
        return next((d for d in self.deeds if d.act is Act.MOVE and d.to is Place.HERE), None)

    def deed_of(self, thing: Thing | None, *acts: Act) -> Deed | None:
        fitting = (d for d in self.deeds if thing and (d.thing is thing or thing in d.along))
        return next((deed for deed in fitting if deed.act in acts or not acts), None)

    def has(self, *parts: object) -> bool:
        return any(thing.has(*parts) for thing in self.things)

    def without(self, gone: Thing) -> "Story":
        """The same story with one card left out, to see what difference it makes."""
        deeds = [deed for deed in self.deeds if deed.thing is not gone]
        things = [thing for thing in self.things if gone not in (thing, thing.wearer)]
        return replace(self, things=things, deeds=deeds, premises=[])


def only(things: Sequence[Thing]) -> Thing:
    if len(things) != 1:
        raise Unsure("it is not clear which is meant")
    return things[0]
