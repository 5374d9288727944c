"""A ruling as it was written. Players are seats from 0; names are looked up only in a replay."""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Generic, TypeVar

from grammar.abilities.facts import Facts
from grammar.abilities.node import Node, node
from grammar.abilities.terms import Word, Zone
from grammar.errors import InputError
from grammar.rules.numbers import Reference
from grammar.scenarios.spelling import key_of

PLAYERS = "ABCD"
T = TypeVar("T", covariant=True)


@dataclass(frozen=True, slots=True)
class Name:
    """Words that name a card, an object, a place or an option."""

    text: str
    line: int = field(default=0, compare=False)
    column: int = field(default=0, compare=False)

    @property
    def key(self) -> str:
        return key_of(self.text)

    def error(self, message: str) -> InputError:
        return InputError(message, line=self.line, column=self.column)


@node
class Term(Node):
    """A keyword or a cost, perhaps with a number: "Shield 2", "ability 2"."""

    name: Name
    number: int | None = None


# The board


@node
class Mark(Node):
    """One entry in an item's parentheses. `number` is an amount or a player."""

    kind: str
    number: int = 1
    name: Name | None = None
    keyword: Word | None = None
    this_turn: bool = False


@node
class Item(Node):
    name: Name
    might: int | None = None  # set for a plain unit
    count: int = 1
    label: Name | None = None
    marks: tuple[Mark, ...] = ()


@node
class Stock(Node):
    """What a player has in one zone."""

    player: int
    zone: Zone | None  # None: the rune pool
    items: tuple[Item, ...]
    battlefield: Name | None = None
    exactly: bool = False


@node
class Battlefield(Node):
    side: str
    item: Item


@node
class Tally(Node):
    player: int
    what: str  # points, xp or turns
    number: int


@node
class Already(Node):
    player: int
    what: str  # played or discarded
    number: int
    sort: str  # cards, spells, units or gear


@node
class Scored(Node):
    player: int
    how: str  # scored, conquered or held
    battlefields: tuple[Name, ...]


@node
class TurnOf(Node):
    player: int


@node
class FromSetup(Node):
    pass


@node
class InShowdown(Node):
    battlefield: Name
    player: int
    focus: int
    combat: bool


@node
class OwnCard(Node):
    facts: Facts
    text: str
    effect_text: str


BoardLine = (
    Stock | Battlefield | Tally | Already | Scored | TurnOf | FromSetup | InShowdown | OwnCard
)

# Decisions


class Sign(Enum):
    NOTHING = auto()
    THEN = auto()


@node
class ModeNumber(Node):
    number: int


Pick = Name | Sign | ModeNumber | int


@node
class Chooses(Node):
    picks: tuple[Pick, ...]


@node
class Orders(Node):
    picks: tuple[Pick, ...]


@node
class NamesCard(Node):
    name: Name


@node
class Consents(Node):
    yes: bool


@node
class Pays(Node):
    costs: tuple[Term, ...]


@node
class Shares(Node):
    shares: tuple[tuple[int, Name], ...]
    combat: bool  # "assigns", not "splits"


Answer = Chooses | Orders | NamesCard | Consents | Pays | Shares


@node
class Decides(Node):
    player: int
    answer: Answer


# Steps


@node
class Plays(Node):
    card: Name
    zone: Zone = Zone.HAND
    to: Name | None = None
    using: tuple[Term, ...] = ()
    picks: tuple[Pick, ...] = ()


@node
class Activates(Node):
    source: Name
    using: tuple[Term, ...] = ()
    picks: tuple[Pick, ...] = ()


@node
class Hides(Node):
    card: Name
    battlefield: Name


@node
class Moves(Node):
    units: tuple[Name, ...]
    to: Name


@node
class Passes(Node):
    pass


@node
class EndsTurn(Node):
    pass


@node
class Invites(Node):
    teammate: int


@node
class Concedes(Node):
    pass


@node
class Mulligans(Node):
    picks: tuple[Pick, ...]


Deed = Plays | Activates | Hides | Moves | Passes | EndsTurn | Invites | Concedes | Mulligans


@node
class Does(Node):
    player: int
    deed: Deed
    responding: bool = False


class RunOn(StrEnum):
    NEXT = auto()
    CHAIN = auto()
    SHOWDOWN = auto()
    EVERYTHING = auto()


# Expectations


@node
class GameIs(Node):
    """Who has focus, priority or the turn, attacks, defends, is choosing, or wins."""

    what: str
    player: int | None  # None: nobody


@node
class ShowdownAt(Node):
    battlefield: Name | None  # None: there is no showdown
    combat: bool = False


@node
class ChainSize(Node):
    number: int


@node
class PlayerHas(Node):
    player: int
    number: int
    what: str | Zone  # a zone: the cards in it
    place: Name | None = None


@node
class Relation(Node):
    player: int
    what: str  # controls, can see or cannot see
    thing: Name


@node
class ThingIs(Node):
    """A state or a place. `other` completes "at", "hidden at", "attached to" and "card"."""

    thing: Name
    what: str | Zone
    other: Name | None = None


@node
class ThingHas(Node):
    thing: Name
    what: str | Word | Name  # a quantity, a keyword or a tag
    number: int | None = None


@node
class Can(Node):
    player: int
    allowed: bool
    attempt: Deed | Answer
    because: str | None = None


Claim = GameIs | ShowdownAt | ChainSize | PlayerHas | Relation | ThingIs | ThingHas | Can


@node
class Expect(Node):
    claim: Claim
    negated: bool = False


ScriptLine = Does | RunOn | Decides | Expect

# The whole


@node
class Header(Node):
    key: str
    text: Name


@node
class Statement(Node, Generic[T]):
    line: int
    text: str
    body: T


def negated(statement: Statement[ScriptLine]) -> Statement[ScriptLine]:
    """An expectation's opposite."""
    assert isinstance(statement.body, Expect)
    return replace(statement, body=Expect(statement.body.claim, not statement.body.negated))


@node
class Ruling(Node):
    """One that could not be read has an `error`, and as much as was read before it."""

    title: str
    file: str
    line: int
    text: str = ""
    question: str = ""
    answer: str = ""
    source: str = ""
    tags: tuple[str, ...] = ()
    rules: Name | None = None
    cites: tuple[Reference, ...] = ()
    holds: tuple[Name, Name | None] | None = None  # the first edition and the last, if any
    mode: Name | None = None
    replayed: bool = True
    board: tuple[Statement[BoardLine], ...] = ()
    script: tuple[Statement[ScriptLine], ...] = ()
    error: InputError | None = None

    @property
    def is_question(self) -> bool:
        """Whether it expects nothing, and only asks what happens."""
        return self.replayed and not any(isinstance(each.body, Expect) for each in self.script)
