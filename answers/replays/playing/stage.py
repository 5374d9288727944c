"""One game, played move by move, with a record from which a ruling can be written."""

from dataclasses import dataclass, field, replace

from answers.replays.playing.choosing import Chooser
from answers.replays.story import Unsure
from grammar.abilities.terms import Zone
from grammar.scenarios import model as m
from rules_engine.errors import Reason
from rules_engine.state.decisions import Decision, Kind, Option, Pass
from rules_engine.state.objects import Obj
from rulings.building import answers, names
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


class Stage:
    """`path` gives the option to take at each open decision; past its end, the first."""

    def __init__(self, driver: Driver, path: tuple[int, ...], *, may_decline: bool) -> None:
        self.driver, self.game, self.table = driver, driver.game, driver.table
        self.chooser = Chooser(driver.names, may_decline=may_decline)
        self.script: list[Written] = []
        self.widths: list[int] = []  # how many options each open decision had
        self._path = path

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

    def empty_the_chain(self) -> None:
        """And the next one, if a showdown begins with triggers."""
        showdown = self.game.showdown
        self.run_on(m.RunOn.CHAIN)
        if showdown is None and self.game.showdown:
            self.run_on(m.RunOn.CHAIN)

    def has_triggered(self, card: Obj) -> bool:
        items = filter(is_ability, self.game.within(Zone.CHAIN))
        return any(self.driver.names.is_source(card, item) for item in items)

    def do(self, side: int, deed: deeds.Deed, line: str, card: int | None = None) -> list[Reason]:
        """The rules against it; none if it has been done. `card` is the one that acts."""
        attempt = deeds.legal_attempt(self.table, self.driver.names, side, deed)
        if isinstance(attempt, list):
            return attempt
        self.say(line)
        self.driver.act(side, attempt.action)
        way = attempt.way
        while (decision := self.table.decision) and self.game.priority is not None:
            if settled := way.settles(decision):
                option, way = settled
                if option not in decision.options:
                    return decision.refusals(option)
                self._answer(decision, option, tapped=True, announcing=card is not None)
            else:
                self._decide(decision, card)
        self._settle()
        return []

    def _pass(self, player: int) -> None:
        self.driver.act(player, Pass())
        self._settle()

    def _settle(self) -> None:
        while decision := self.table.decision:
            self._decide(decision, None)

    def _decide(self, decision: Decision, acting: int | None) -> None:
        wish = self.chooser.wish_at(decision, acting)
        options = self.chooser.sensible(decision, wish)
        if not options:
            raise Unsure("a decision has no answer")
        option = options[0]
        if len(options) > 1:
            at = len(self.widths)
            self.widths.append(len(options))
            option = options[self._path[at] if at < len(self._path) else 0]
        tapped = len(decision.options) > 1 and not decision.indifferent
        if wish and decision.kind is Kind.THING:
            self.chooser.note(decision, wish, option)
            tapped = True
        self._answer(decision, option, tapped=tapped, announcing=acting is not None)

    def _answer(
        self, decision: Decision, option: Option, *, tapped: bool, announcing: bool
    ) -> None:
        words, subject = answers.words_for(self.driver, decision, option), None
        if decision.kind is Kind.SPLIT and decision.subject is not None:
            among = replace(decision, options=decision.detail[1], picked=())
            subject = names.at_decision(self.driver.names, self.game[decision.subject], among)
        answered = Answered(decision, option, words, tapped, announcing, subject)
        self.script[-1].answered.append(answered)
        self.driver.answer(option)
