"""One game, played move by move, with a record from which a ruling can be written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from answers.replays.story import Unsure
from grammar.abilities.effects import Choose
from grammar.abilities.node import walk
from grammar.abilities.references import Role
from grammar.abilities.terms import Zone
from grammar.scenarios import model as m
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.state.decisions import Decision, Kind, Option, Pass
from rules_engine.state.objects import Obj
from rulings.building import answers
from rulings.building.walk import Answered
from rulings.explaining.names import is_ability
from rulings.replaying import deeds, passing
from rulings.replaying.driver import Driver


@dataclass
class Written:
    """One step, and the decisions that it raised."""

    steps: list[str]
    destination: str = ""
    answered: list[Answered] = field(default_factory=list)


@dataclass
class Wish:
    """What a card is to choose. `wanted` are its targets, and `liked` are taken if offered."""

    wanted: list[int]
    liked: list[int]
    refusals: list[Reason] = field(default_factory=list)  # against one that is wanted
    slots: int = 1  # how many different choices of one sort its text has


class Stage:
    """`path` gives the option to take at each open decision; past its end, the first."""

    def __init__(
        self, driver: Driver, path: tuple[int, ...], *, writes: bool, may_decline: bool
    ) -> None:
        self.driver, self.game, self.table = driver, driver.game, driver.table
        self.script: list[Written] = []
        self.widths: list[int] = []
        self.wishes: dict[int, Wish] = {}  # by the card that chooses
        self.cast: set[int] = set()  # the cards that the question speaks of
        self._path, self._writes, self._may_decline = path, writes, may_decline
        self._acting: int | None = None

    def find(self, name: str) -> Obj:
        return self.driver.names.one(m.Name(name))

    def refusals(self, side: int, deed: deeds.Deed) -> list[Reason]:
        return deeds.refusals(self.table, self.driver.names, side, deed)

    def say(self, line: str) -> None:
        self.script.append(Written([line]))

    def hand_over(self, side: int) -> None:
        for player in passing.until_priority_of(self.game, side):
            self.say(f"{'AB'[player]} passes")
            self._pass(player)

    def run_on(self, until: m.RunOn) -> None:
        if self.game.chain or (until is m.RunOn.EVERYTHING and self.game.showdown):
            if self.game.priority is not None:
                self.say(f"{until.name.lower()} resolves")
            for player in passing.passers(self.game, until):
                self._pass(player)

    def has_triggered(self, card: Obj) -> bool:
        items = filter(is_ability, self.game.within(Zone.CHAIN))
        return any(self.driver.names.is_source(card, item) for item in items)

    def do(self, side: int, deed: deeds.Deed, written: Written, card: int | None) -> bool:
        attempt = deeds.legal_attempt(self.table, self.driver.names, side, deed)
        if isinstance(attempt, list):
            return False
        self.script.append(written)
        self.driver.act(side, attempt.action)
        way, self._acting = attempt.way, card
        while (decision := self.table.decision) and self.game.priority is not None:
            if settled := way.settles(decision):
                option, way = settled
                if option not in decision.options:
                    return False
                self._answer(decision, option, tapped=True)
            else:
                self._decide(decision)
        self._acting = None
        self._settle()
        return True

    def _pass(self, player: int) -> None:
        self.driver.act(player, Pass())
        self._settle()

    def _settle(self) -> None:
        while decision := self.table.decision:
            self._decide(decision)

    def _decide(self, decision: Decision) -> None:
        wish = self._wish(decision)
        options = self._sensible(decision, wish)
        if not options:
            raise Unsure("a decision has no answer")
        option = options[0]
        if len(options) > 1:
            at = len(self.widths)
            self.widths.append(len(options))
            option = options[self._path[at] if at < len(self._path) else 0]
        for cards in (wish.wanted, wish.liked) if wish and isinstance(option, int) else ():
            if decision.kind is Kind.THING and (card := self._card_of(option)) in cards:
                cards.remove(card)
                break
        free = len(decision.options) > 1 and not decision.indifferent
        self._answer(decision, option, tapped=free or bool(wish and decision.kind is Kind.THING))

    def _wish(self, decision: Decision) -> Wish | None:
        if self._acting is not None:
            return self.wishes.get(self._acting)
        known = decision.source in self.game.objects and decision.source is not None
        return self.wishes.get(self._card_of(decision.source)) if known else None

    def _card_of(self, id: Option) -> int:
        """An ability on the chain counts as the card that it is on."""
        assert isinstance(id, int)
        obj = self.game[id]
        return self.game[obj.play.frame.source].card_id if is_ability(obj) else obj.card_id

    def _sensible(self, decision: Decision, wish: Wish | None) -> tuple[Option, ...]:
        options = decision.options
        if decision.kind is Kind.THING:
            return self._things(decision, wish)
        if decision.indifferent or decision.kind in (Kind.EXTRA_COST, Kind.WHICH_COST):
            return options[:1]
        offered = decision.kind is Kind.YES_NO and True in options and not self._may_decline
        if offered and not self._is_a_toll(decision):
            return (True,)
        return options

    def _is_a_toll(self, decision: Decision) -> bool:
        """Whether it is put to a player by somebody else's card."""
        source = self.game.objects.get(decision.source or -1)
        return source is not None and source.controller not in (None, decision.player)

    def _things(self, decision: Decision, wish: Wish | None) -> tuple[Option, ...]:
        objects = [option for option in decision.options if option is not None]
        if wish and wish.wanted and not wish.refusals:
            wish.refusals = [*self._against(decision, wish.wanted[0])]
        meant = [*wish.wanted, *wish.liked] if wish else []
        anyone = isinstance(decision.detail, Choose) and decision.detail.who is not Role.YOU
        if wish and anyone:
            meant = wish.wanted
        wished = [id for card in meant for id in objects if self._card_of(id) == card]
        if wish and wished and (wish.slots == 1 or decision.picked):
            return (wished[0],)
        if decision.indifferent or not objects:
            return decision.options[:1]
        if None in decision.options and (decision.picked or decision.rule is Rule.PREDICT):
            return (None,)
        spoken_of = [id for id in objects if self._card_of(id) in self.cast]
        if not spoken_of and decision.rule is Rule.TARGETING:  # a battlefield where they stand
            stood = {self.driver.names.now(self.game[card]).location for card in self.cast}
            spoken_of = [id for id in objects if id in stood]
        forced = decision.rule is Rule.CHOICE_ON_RESOLUTION and None not in decision.options
        chosen = self._distinct(objects if forced or not spoken_of else spoken_of)
        if wish and wished and wish.slots > 1:
            chosen = [*dict.fromkeys((*wished, *self._distinct(objects)))]
        declines = None in decision.options and (self._may_decline or anyone)
        return (*chosen, *[None] * declines)

    def _distinct(self, ids: Sequence[Option]) -> list[Option]:
        def likeness(id: Option) -> object:
            assert isinstance(id, int)
            obj = self.game[id]
            spoken_of = self._card_of(id) in self.cast
            return id if spoken_of else (obj.card.name, obj.controller, obj.location, obj.zone)

        return [*{likeness(id): id for id in reversed(ids)}.values()][::-1]

    def _against(self, decision: Decision, card: int) -> Iterator[Reason]:
        """Why a card cannot be chosen here, if this is a choice among such cards."""
        obj, choice = self.driver.names.now(self.game[card]), decision.detail
        if (
            obj.id not in decision.options
            and isinstance(choice, Choose)
            and not obj.gone
            and not set(obj.card.facts.types).isdisjoint(walk(choice.among))
        ):
            yield from decision.refusals(obj.id)

    def _answer(self, decision: Decision, option: Option, *, tapped: bool) -> None:
        if self._writes:
            if decision.kind is Kind.SPLIT:
                raise Unsure("split damage is not written")
            words = answers.words_for(self.driver, decision, option)
            announcing = self.game.priority is not None and self._acting is not None
            self.script[-1].answered.append(Answered(decision, option, words, tapped, announcing))
        self.driver.answer(option)
