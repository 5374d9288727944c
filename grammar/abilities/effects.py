"""Effects: the instructions of spells and abilities."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from grammar.abilities.node import Node, node
from grammar.abilities.references import Ref, Role
from grammar.abilities.terms import Duration, Token, Verb, Zone

if TYPE_CHECKING:
    from grammar.abilities.abilities import Ability
    from grammar.abilities.amounts import Amount
    from grammar.abilities.changes import Change
    from grammar.abilities.conditions import Condition
    from grammar.abilities.costs import Power, Price
    from grammar.abilities.filters import Filter


class Timing(StrEnum):
    """When a choice is made, and whether it targets."""

    TARGET = auto()  # as the item is finalized; checked again when its instruction is reached
    DESTINATION = auto()  # as the item is finalized, but no target
    RESOLUTION = auto()  # when its instruction is reached, or its cost is paid


class Group(StrEnum):
    """What must be true of the chosen things as a whole."""

    SAME_LOCATION = auto()
    SAME_CONTROLLER = auto()
    DIFFERENT_LOCATIONS = auto()
    DIFFERENT_NAMES = auto()


class Fresh(StrEnum):
    """The span in which a mode cannot be chosen twice."""

    THIS_TURN = auto()
    THIS_ITEM = auto()


class Ignoring(StrEnum):
    COST = auto()
    ENERGY = auto()
    POWER = auto()
    EVERYTHING = auto()  # "any and all costs"


@node
class Sequence(Node):
    steps: tuple[Effect, ...]


@node
class Choose(Node):
    """Fill a slot. It stands just before the first instruction that uses the slot.

    Targets inside `If` and `May` are still chosen as the item is finalized. On resolution
    a player chooses as many as there are, if that is fewer than `least`.
    """

    slot: str
    among: Ref
    timing: Timing = Timing.TARGET
    least: Amount = 1
    most: Amount | None = 1  # None: any number
    who: Ref = Role.YOU
    group: tuple[Group, ...] = ()
    total_might: Amount | None = None  # at most
    moving: Ref | None = None  # for a place: it must be somewhere these can be moved to
    per_buff: bool = False  # a unit may be chosen once for each of its buffs


@node
class Record(Node):
    """Put what an instruction really acted on or made in a slot, and note it for `Did`."""

    slot: str
    effect: Effect


@node
class Bind(Node):
    """Fix a reference now, for a delayed ability or for "the rest"."""

    slot: str
    things: Ref


@node
class If(Node):
    condition: Condition
    then: Effect
    otherwise: Effect | None = None


@node
class May(Node):
    """Decided on resolution. A trigger's leading "may" is `Triggered.optional` instead."""

    effect: Effect
    who: Ref = Role.YOU


@node
class Pay(Node):
    """A cost within instructions, paid on resolution. The player may always refuse."""

    price: Price
    then: Effect | None = None
    who: Ref = Role.YOU


@node
class PayAny(Node):
    """Pay any amount of Energy or of Power, which becomes `Quantity.PAID`."""

    power: bool


@node
class ForEach(Node):
    """Once for each thing, which is in the slot meanwhile. Players go in turn order.

    Afterwards a slot filled inside holds every pass's things; while a pass's `Choose` is
    being made, its own slot holds those of the earlier passes.
    """

    slot: str
    things: Ref
    effect: Effect
    from_next_player: bool = False


@node
class Times(Node):
    """The same instruction again. It may hold no target outside a `Reflexive`."""

    count: Amount
    effect: Effect


@node
class Modes(Node):
    """One of several. Bulleted modes are chosen with the targets, a plain "or" on resolution."""

    options: tuple[Effect, ...]
    timing: Timing = Timing.TARGET
    who: Ref = Role.YOU
    fresh: Fresh | None = None
    labels: tuple[str, ...] = ()  # the words that players call them by: "top", "Runes"
    count: int = 1  # different bulleted modes, carried out in their printed order


@node
class Reflexive(Node):
    """ "Do this:". A new chain item that keeps the slots and makes its own choices."""

    effect: Effect
    optional: bool = False
    price: Price | None = None


@node
class Lasting(Node):
    """A delayed trigger, replacement or passive ability, which keeps the slots."""

    ability: Ability
    duration: Duration
    once: bool = False  # "the next time"


@node
class NextPlay(Node):
    """The next such card that you play this turn has these abilities as its own."""

    card: Filter
    abilities: tuple[Ability, ...]


@node
class Give(Node):
    """Change the objects that are there now, by amounts that are fixed now."""

    to: Ref
    changes: tuple[Change, ...]
    duration: Duration


@node
class Act(Node):
    """A game action on objects, all at once: one of the first group of `Verb`."""

    verb: Verb
    things: Ref
    who: Ref = Role.YOU


@node
class Perform(Node):
    """Each of these players draws, channels, burns, predicts, gains or spends so many."""

    verb: Verb
    amount: Amount
    who: Ref = Role.YOU
    exhausted: bool = False  # of channeled runes


@node
class Put(Node):
    """Into its owner's hand, trash or Champion Zone, or on their deck."""

    things: Ref
    zone: Zone
    bottom: bool = False


@node
class Arrange(Node):
    """Put cards that are on top of a deck back in any order."""

    cards: Ref


@node
class Deal(Node):
    """Each object takes the amount, unless it is `split` among them."""

    amount: Amount
    to: Ref
    dealer: Ref | None = None  # a unit that deals it instead of this item
    split: bool = False
    also: tuple[Deal, ...] = ()  # dealt at the same moment: "and 1 to each other unit"


@node
class Fight(Node):
    """Two units deal their Might to each other."""

    units: Ref


@node
class Move(Node):
    things: Ref
    to: Ref
    who: Ref = Role.YOU


@node
class SwapPlaces(Node):
    units: Ref


@node
class SwapMight(Node):
    units: Ref
    duration: Duration


@node
class Attach(Node):
    gear: Ref
    to: Ref


@node
class PayToEquip(Node):
    """Weaponmaster's instruction: pay the gear's Equip cost less [A] to attach it to me."""

    gear: Ref


@node
class Counter(Node):
    items: Ref
    to: Zone = Zone.TRASH


@node
class TakeControl(Node):
    things: Ref
    duration: Duration = Duration.FOREVER
    who: Ref = Role.YOU


@node
class LoseControl(Node):
    """End the control that this same item gave."""

    things: Ref


@node
class NewChoices(Node):
    item: Ref


@node
class Play(Node):
    """Put cards on the chain. They are finalized after this item has resolved.

    An instruction that needs the played permanent on the board goes in a `Reflexive`.
    """

    cards: Ref
    who: Ref = Role.YOU
    to: Filter | None = None  # a unit must be played to such a place
    may_go_to: Filter | None = None  # or may, besides the usual ones
    ignoring: Ignoring | None = None
    price: Price | None = None  # instead of its own cost
    energy_discount: Amount = 0
    then: Verb | None = None  # RECYCLE or BANISH a spell as it leaves the chain


@node
class PlayToken(Node):
    token: Token
    count: Amount = 1
    to: Filter | None = None
    ready: bool | None = None  # None: as usual for its type
    who: Ref = Role.YOU
    abilities: tuple[Ability, ...] = ()  # beyond those that the rules give this token


@node
class PlayAnother(Node):
    """Play one more of a token that is being played, in the same way."""

    token: Ref


@node
class EnterAt(Node):
    """The permanent being played enters here instead."""

    place: Ref


@node
class AddBattlefield(Node):
    """Add the token unless it is already on the board."""

    token: Token


@node
class ReplaceBattlefield(Node):
    battlefield: Ref
    token: Token | None  # None: the battlefield that it replaced


@node
class Add(Node):
    energy: Amount = 0
    power: tuple[Power, ...] = ()
    power_times: Amount = 1
    who: Ref = Role.YOU
    only_for: Filter | None = None  # of the card or ability being paid for
    only_if: Condition | None = None


@node
class Name(Node):
    """Name a card that passes the filter or, with no filter, a tag. The source keeps it."""

    card: Filter | None = None
    tags: tuple[str, ...] = ()  # the only tags allowed, if any are listed


@node
class Retrigger(Node):
    """Activate these objects' effects that trigger on the verb, with no such event."""

    verb: Verb
    of: Ref


@node
class ExtraTurn(Node):
    who: Ref = Role.YOU


@node
class Win(Node):
    who: Ref = Role.YOU


Effect = (
    Sequence
    | Choose
    | Record
    | Bind
    | If
    | May
    | Pay
    | PayAny
    | ForEach
    | Times
    | Modes
    | Reflexive
    | Lasting
    | NextPlay
    | Give
    | Act
    | Perform
    | Put
    | Arrange
    | Deal
    | Fight
    | Move
    | SwapPlaces
    | SwapMight
    | Attach
    | PayToEquip
    | Counter
    | TakeControl
    | LoseControl
    | NewChoices
    | Play
    | PlayToken
    | PlayAnother
    | EnterAt
    | AddBattlefield
    | ReplaceBattlefield
    | Add
    | Name
    | Retrigger
    | ExtraTurn
    | Win
)
