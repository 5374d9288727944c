"""One ruling's script, run against the engine."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from grammar.errors import InputError
from grammar.scenarios import model as m
from rules_engine.errors import Unsupported
from rules_engine.state.decisions import Action, Decision, Kind, Option, Pass
from rulings.explaining import explain
from rulings.replaying import asking, deeds, mismatches, observing, passing
from rulings.replaying.driver import Driver
from rulings.replaying.naming import Names
from rulings.replaying.problems import IllegalStep, OutOfStep
from rulings.replaying.queue import Entry, Queue
from rulings.replaying.wishes import Way
from rulings.results import Check, Step
from rulings.snapshots import snapshot

Running = Iterator[None]  # yields wherever the game waits at a decision
_LONGEST_TOLD_LOOP = 500  # events; an endless loop is slow to tell, and nobody would read it


class Settings(NamedTuple):
    number: asking.Numbering
    verbose: bool = False
    boards: bool = False
    explained: bool = True
    choices: Mapping[int, int] | None = None  # when exploring: the option to take at each move
    stops: frozenset[int] = frozenset()  # moves at which to wait although they answer themselves


class Rewind(Exception):
    """The decision that the ruling asks about has answered itself. Run again, and stop there."""

    def __init__(self, move: int) -> None:
        self.move = move


class Replay:
    """After `run`, however it ends, `lines` and `driver` show how far the game got."""

    def __init__(self, ruling: m.Ruling, set_up: Callable[[], Names], settings: Settings) -> None:
        self.script, self.settings = ruling.script, settings
        self.driver = Driver(set_up)
        self.game, self.table = self.driver.game, self.driver.table
        self.queues = [Queue(self.driver.names) for _ in self.game.players]
        self.lines: list[Step | Check] = []
        self.statement: m.Statement[object] = m.Statement(ruling.line, "", None)
        self._next = 0
        self._told = self.driver.first_event
        self._running: Running = self._settle()
        self._way: Way | None = None
        self._passed_over: int | None = None
        self._assumed: OutOfStep | None = None

    def run(self) -> None:
        try:
            self._go_on()
            while self._next < len(self.script):
                statement = self.script[self._next]
                body = statement.body
                if isinstance(body, m.Decides):
                    self._go_on()
                    continue
                if isinstance(body, m.Expect):
                    self._expect(statement, body)
                    continue
                self._finish_waiting(body)
                self.statement, self._next = statement, self._next + 1
                self._running = self._step(statement, body)
                self._go_on()
            if self.settings.choices is not None:
                self._finish_waiting(None)
            self._check_leftovers()
        except Unsupported:
            if len(self.game.log) - self._told > _LONGEST_TOLD_LOOP:
                self._told = len(self.game.log)
            raise
        finally:
            self._tell()

    def _go_on(self) -> None:
        """Queue the decision lines that come next, and run until priority or a wait."""
        while self._next < len(self.script):
            statement = self.script[self._next]
            if not isinstance(statement.body, m.Decides):
                break
            self.queues[statement.body.player].entries.append(
                Entry(statement, statement.body.answer)
            )
            self._next += 1
        self._passed_over = None
        next(self._running, None)
        if self._passed_over is not None and not self._is_asked_about(self.table.decision):
            raise Rewind(self._passed_over)
        if self.table.decision is None:
            for queue in self.queues:
                queue.end_step()
        self._tell()

    def _finish_waiting(self, step: m.Does | m.RunOn | None) -> None:
        """Before a step, a decision that was only asked about must answer itself."""
        mulligan = (
            step.player if isinstance(step, m.Does) and isinstance(step.deed, m.Mulligans) else None
        )
        while decision := self.table.decision:
            for_mulligan = decision.kind is Kind.MULLIGAN and mulligan is not None
            if for_mulligan and (decision.player == mulligan or not self._only_blanks(decision)):
                return
            self.driver.answer(self._by_itself(decision))
            self._go_on()

    def _expect(self, statement: m.Statement[object], expect: m.Expect) -> None:
        claim, decision = expect.claim, self.table.decision
        if decision and not asking.is_about_a_decision(claim) and self._is_over(decision):
            self.driver.answer(self._by_itself(decision))
            self._go_on()
            return
        self.statement, self._next = statement, self._next + 1
        if isinstance(claim, m.Can):
            finding = asking.ask(self.driver, statement, claim, self.settings.number)
        else:
            finding = observing.observe(self.table, self.driver.names, claim)
        text, holds = statement.text.partition(" ")[2], finding.true is not expect.negated
        self.lines.append(
            Check(text, holds, finding.actual, statement.line, finding.rules, finding.might)
        )

    def _is_over(self, decision: Decision) -> bool:
        """Whether a wait has served its purpose, with no line to come that answers it."""
        if decision.kind is Kind.MULLIGAN:
            deeds_made = [s.body for s in self.script if isinstance(s.body, m.Does)]
            mulligans = {each.player for each in deeds_made if isinstance(each.deed, m.Mulligans)}
            begun = any(isinstance(s.body, m.Does) for s in self.script[: self._next])
            return begun and decision.player not in mulligans and self._only_blanks(decision)
        return _answers_itself(decision) and self._next_decider() is None

    def _next_decider(self) -> int | None:
        """Whose decision line follows the expectations that come next."""
        bodies = (statement.body for statement in self.script[self._next :])
        after = next((body for body in bodies if not isinstance(body, m.Expect)), None)
        return after.player if isinstance(after, m.Decides) else None

    # Steps

    def _step(self, statement: m.Statement[object], step: m.Does | m.RunOn) -> Running:
        if isinstance(step, m.RunOn):
            for player in passing.passers(self.game, step):
                yield from self._act(player, Pass())
            return
        deed, queue = step.deed, self.queues[step.player]
        if isinstance(deed, m.Mulligans):
            if reasons := asking.mulligan_refusals(self.driver, step.player, deed, statement):
                raise IllegalStep(reasons)
            queue.entries.insert(0, Entry(statement, m.Chooses(deed.picks), own=True))
            yield from self._settle()
            return
        if isinstance(deed, m.Concedes):
            self.driver.concede(step.player)
            yield from self._settle()
            return
        for player in passing.until_priority_of(self.game, step.player) if step.responding else ():
            yield from self._act(player, Pass())
        attempt = deeds.legal_attempt(self.table, self.driver.names, step.player, deed)
        if isinstance(attempt, list):
            raise IllegalStep(attempt)
        own = Entry(statement, m.Chooses(attempt.way.picks), own=True)
        queue.entries[:0] = [own] * bool(own.picks)
        yield from self._act(step.player, attempt.action, attempt.way)
        if own.refused and not deeds.chooses_later(attempt.card):
            # The only legal choice was made in its place, which is not what the ruling says.
            self._told = len(self.game.log)
            raise IllegalStep(own.refused)
        if own.picks == (m.Sign.NOTHING,) and not own.refused:
            own.spent = not deeds.chooses_later(attempt.card)

    def _act(self, player: int, action: Action, way: Way | None = None) -> Running:
        self._way = way
        self.driver.act(player, action)
        yield from self._settle()

    # Decisions

    def _settle(self) -> Running:
        while decision := self.table.decision:
            queue = self.queues[decision.player]
            assumed, self._assumed = self._assumed, None
            found = self._by_the_step(decision) or queue.take(decision)
            if assumed and (not found or found[0] is None):
                raise assumed
            if found:
                self.driver.answer(found[0])
            elif self._waits_at(decision):
                yield
            else:
                self.driver.answer(self._by_itself(decision))
        if self._assumed:
            raise self._assumed

    def _by_the_step(self, decision: Decision) -> list[Option]:
        # A player keeps priority only while they are announcing their own action.
        if self._way is None or self.game.priority is None:
            return []
        settled = self._way.settles(decision)
        if settled is None:
            return []
        if reasons := decision.refusals(settled[0]):
            raise IllegalStep(reasons)
        self._way = settled[1]
        return [settled[0]]

    def _waits_at(self, decision: Decision) -> bool:
        if decision.kind is Kind.MULLIGAN or self.driver.moves in self.settings.stops:
            return self._next < len(self.script) or decision.kind is Kind.MULLIGAN
        if self._coming_question() is None:
            return False
        if not _answers_itself(decision):
            return not self._refused_choice(decision)
        if self._is_asked_about(decision) and not decision.picked:
            self._passed_over = self.driver.moves
        return False

    def _coming_question(self) -> m.Claim | None:
        """The next line's claim, if it is about a decision."""
        coming = self.script[self._next].body if self._next < len(self.script) else None
        asks = isinstance(coming, m.Expect) and asking.is_about_a_decision(coming.claim)
        return coming.claim if isinstance(coming, m.Expect) and asks else None

    def _is_asked_about(self, decision: Decision | None) -> bool:
        claim = self._coming_question()
        if decision is None or claim is None:
            return False
        if isinstance(claim, m.Can):
            return asking.suits(claim, decision)
        return decision.player == self._next_decider()

    def _refused_choice(self, decision: Decision) -> Entry | None:
        """A step's `choosing` that is next in the queue, and that the rules have refused."""
        for entry in self.queues[decision.player].entries[:1]:
            in_a_step = isinstance(entry.statement.body, m.Does)
            if entry.refused and in_a_step and (entry.own or decision.kind is Kind.THING):
                return entry
        return None

    def _by_itself(self, decision: Decision) -> Option:
        if _answers_itself(decision) or (
            decision.kind is Kind.MULLIGAN and self._only_blanks(decision)
        ):
            return decision.options[0]
        if entry := self._refused_choice(decision):
            self.statement = entry.statement
            raise IllegalStep(entry.refused)
        if self.settings.choices and self.driver.moves in self.settings.choices:
            return decision.options[self.settings.choices[self.driver.moves]]
        entries = self.queues[decision.player].entries
        if decision.kind is Kind.YES_NO and entries and isinstance(entries[0].answer, m.Chooses):
            # To choose for a "you may" is to accept it, if the choice is the very next decision.
            self._assumed = self._unanswered(decision)
            return True
        raise self._misspelling() or self._unanswered(decision)

    def _only_blanks(self, decision: Decision) -> bool:
        cards = (self.game[id] for id in decision.options if isinstance(id, int))
        return not any(card.card.facts.types for card in cards)

    def _unanswered(self, decision: Decision) -> OutOfStep:
        entries, line = self.queues[decision.player].entries, self.statement.line
        return mismatches.unanswered(self.game, decision, entries, line, self.driver.moves)

    def _misspelling(self) -> InputError | None:
        """A waiting answer that names nothing, and so may be why the game went astray."""
        for entry in (entry for queue in self.queues for entry in queue.entries):
            try:
                asking.check_names(self.driver, entry.answer)
            except InputError as error:
                return error
        return None

    def _check_leftovers(self) -> None:
        if error := self._misspelling():
            raise error
        for entry in (entry for queue in self.queues for entry in queue.entries):
            if entry.finished:
                continue
            self.statement = entry.statement
            if entry.refused and isinstance(entry.statement.body, m.Does):
                raise IllegalStep(entry.refused)
            raise mismatches.left_over(self.game, entry)

    def _tell(self) -> None:
        events, self._told = self.game.log[self._told :], len(self.game.log)
        if not (events and self.settings.explained):
            return
        lines = explain(self.game, events, verbose=self.settings.verbose)
        steps = [Step(line.text, line.rules, self.statement.line) for line in lines]
        if steps and self.settings.boards:
            steps[-1] = replace(steps[-1], board=snapshot(self.game))
        self.lines += steps


def _answers_itself(decision: Decision) -> bool:
    return decision.indifferent or len(decision.options) == 1 or decision.kind is Kind.EXTRA_COST
