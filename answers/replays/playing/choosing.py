"""Which answers to a decision a player in the story might give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from answers.replays.story import Place
from grammar.abilities.effects import Choose
from grammar.abilities.facts import CardType
from grammar.abilities.references import Role
from grammar.abilities.terms import Zone
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.queries.mentions import mentions
from rules_engine.state.decisions import Decision, Kind, Option
from rules_engine.state.objects import Obj
from rulings.explaining.names import is_ability
from rulings.replaying.naming import Names

_PLACES = {Place.BASE: ("base",), Place.HERE: ("Left",), Place.ELSEWHERE: ("Right",)}


class Lacking(Exception):
    """A card had nothing fit to work on, which says more of the board than of the card."""


@dataclass
class Wish:
    """What a card is to choose. Cards leave `wanted` and `liked` as they are chosen."""

    wanted: list[int] = field(default_factory=list)  # its targets
    liked: list[int] = field(default_factory=list)  # taken if they are offered
    slots: int = 1  # how many of its choices could fall on the same card
    place: Place | None = None  # taken if it is offered
    cost: str | None = None  # an optional one, paid if it is offered
    spared: set[int] = field(default_factory=set)  # never chosen
    careless: bool = False  # what it chooses is of no account
    offered: set[int] = field(default_factory=set)
    refusals: dict[int, list[Reason]] = field(default_factory=dict)

    def against(self, card: int) -> list[Reason]:
        """Why it could not choose that card, if it never could."""
        return [] if card in self.offered else self.refusals.get(card, [])


def place_name(place: Obj) -> str:
    return place.label or "base"


def is_at(place: Obj, meant: Place) -> bool:
    return place_name(place) in _PLACES.get(meant, ("Left", "Right"))


class Chooser:
    def __init__(self, names: Names, *, may_decline: bool) -> None:
        self.wishes: dict[int, Wish] = {}  # by the card that chooses
        self.cast: set[int] = set()  # the cards that the question speaks of
        self._names, self._game, self._may_decline = names, names.game, may_decline

    def card_of(self, id: Option) -> int:
        """An ability on the chain counts as the card that it is on."""
        assert isinstance(id, int)
        obj = self._game[id]
        return self._game[obj.play.frame.source].card_id if is_ability(obj) else obj.card_id

    def wish_at(self, decision: Decision, acting: int | None) -> Wish | None:
        if acting is None and decision.source in self._game.objects:
            acting = self.card_of(decision.source)
        return None if acting is None else self.wishes.get(acting)

    def sensible(self, decision: Decision, wish: Wish | None) -> Sequence[Option]:
        options = decision.options
        if wish and (places := self._wished_places(decision, wish)):
            return places
        if decision.kind is Kind.THING:
            return self._things(decision, wish or Wish())
        if decision.kind is Kind.NUMBER and options[3:]:
            return (options[1], options[-1])
        if wish and decision.kind is Kind.EXTRA_COST and wish.cost in decision.labels:
            return options[-1:]
        if decision.indifferent or decision.kind in (Kind.EXTRA_COST, Kind.WHICH_COST):
            return options[:1]
        offered = decision.kind is Kind.YES_NO and True in options and not self._may_decline
        return (True,) if offered and not self._is_a_toll(decision) else options

    def note(self, decision: Decision, wish: Wish, option: Option) -> None:
        """Remember what was offered and chosen, and why the rest was not offered."""
        offered = {self.card_of(id) for id in decision.options if id is not None}
        wish.offered |= offered
        for card in {*wish.wanted, *wish.liked} - offered:
            wish.refusals[card] = wish.refusals.get(card) or [*self._against(decision, card)]
        for cards in (wish.wanted, wish.liked) if option is not None else ():
            if (card := self.card_of(option)) in cards:
                cards.remove(card)
                return

    def _is_a_toll(self, decision: Decision) -> bool:
        """Whether it is put to a player by somebody else's card."""
        source = self._game.objects.get(decision.source or -1)
        return source is not None and source.controller not in (None, decision.player)

    def _wished_places(self, decision: Decision, wish: Wish) -> list[Option]:
        if wish.place is None or decision.kind not in (Kind.THING, Kind.LOCATION):
            return []
        offered = (self._game[id] for id in decision.options if isinstance(id, int))
        places = (obj for obj in offered if obj.zone in (Zone.BASES, Zone.BATTLEFIELDS))
        return [place.id for place in places if is_at(place, wish.place)]

    def _things(self, decision: Decision, wish: Wish) -> Sequence[Option]:
        offered = [option for option in decision.options if option is not None]
        objects = [id for id in offered if self.card_of(id) not in wish.spared]
        if offered and not objects and not decision.picked:
            raise Lacking
        anyone = isinstance(decision.detail, Choose) and decision.detail.who is not Role.YOU
        meant = wish.wanted if anyone else [*wish.wanted, *wish.liked]
        wished = [id for card in meant for id in objects if self.card_of(id) == card]
        if wished and (wish.slots == 1 or decision.picked):
            return wished[:1]
        if None in decision.options and (decision.picked or decision.rule is Rule.PREDICT):
            return (None,)
        if decision.indifferent or wish.careless or not objects:
            return objects[:1] if wish.spared and objects else decision.options[:1]
        if wished:
            chosen = [*dict.fromkeys((*wished, *self._distinct(objects)))]
        else:
            chosen = self._distinct(self._spoken_of(decision, objects) or objects)
        declines = None in decision.options and (self._may_decline or anyone)
        return (*chosen, *[None] * declines)

    def _spoken_of(self, decision: Decision, objects: Sequence[Option]) -> list[Option]:
        """The story's own cards or, among battlefields, those where they stand."""
        if decision.rule is Rule.CHOICE_ON_RESOLUTION and None not in decision.options:
            return []
        cards = [id for id in objects if self.card_of(id) in self.cast]
        if cards or decision.rule is not Rule.TARGETING:
            return cards
        stood = {self._names.now(self._game[card]).location for card in self.cast}
        return [id for id in objects if id in stood]

    def _distinct(self, ids: Sequence[Option]) -> list[Option]:
        found: dict[object, Option] = {}
        for id in ids:
            assert isinstance(id, int)
            obj = self._game[id]
            likeness = (obj.card.name, obj.controller, obj.location, obj.zone)
            found.setdefault(id if self.card_of(id) in self.cast else likeness, id)
        return [*found.values()]

    def _against(self, decision: Decision, card: int) -> Iterator[Reason]:
        """Why a card cannot be chosen here, if this is a choice among such cards."""
        obj, choice = self._names.now(self._game[card]), decision.detail
        if not isinstance(choice, Choose) or obj.gone:
            return
        among = mentions(choice.among)
        anything = among.isdisjoint(CardType) and Zone.BOARD in among and obj.on_board
        if anything or not among.isdisjoint(obj.card.facts.types):
            yield from decision.refusals(obj.id)
