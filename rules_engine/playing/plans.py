"""Plans: the choices of a play, made before anything changes.

A plan asks its questions and reports its dead ends, and touches nothing. Searching it is
therefore the one test of legality: it decides what is offered, and says why the rest is not.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from functools import partial
from typing import Generic, Protocol, TypeVar

from grammar.limits import MAX_PLAN_BRANCHES, MAX_PLANS_COMPARED
from rules_engine.citations import Rule
from rules_engine.errors import IllegalAnswer, Reason, Unsupported
from rules_engine.state.decisions import Decision, Kind, Option, Plan, Procedure, Refusal

T = TypeVar("T")
Answers = tuple[Option, ...]
# After a refused answer to one of these, the rest of the plan still makes sense.
_CAN_GO_ON = (Kind.THING, Kind.LOCATION, Kind.MOVERS)
_SETS = (Kind.THING, Kind.MOVERS)


class Wishes(Protocol):
    """A way of making a play that someone asks about. It is a value: it never changes."""

    def answers(self, decision: Decision) -> Sequence[tuple[Option, "Wishes"]]:
        """Each answer to try, offered or not, with the wishes that remain after it."""

    @property
    def unmet(self) -> list[Reason]:
        """Why the play is not the one wished for, if it ends with these wishes left."""


class _Anyhow:
    """Tries everything, but each set of things in one order only."""

    unmet: list[Reason] = []  # noqa: RUF012

    def __init__(self, last: int = -1) -> None:
        self.last = last

    def answers(self, decision: Decision) -> Sequence[tuple[Option, Wishes]]:
        if decision.harmless and decision.options:
            return [(decision.options[0], ANYHOW)]
        if decision.kind not in _SETS:
            return [(option, ANYHOW) for option in decision.options]
        last = self.last if decision.picked else -1
        return [
            (option, _Anyhow(option) if isinstance(option, int) else ANYHOW)
            for option in decision.options
            if not isinstance(option, int) or option >= last
        ]


ANYHOW: Wishes = _Anyhow()


def _altered(steps: Plan[T], alter: Callable[[Decision], object]) -> Plan[T]:
    """The same steps, with a change to each decision before it is put."""
    reply = None
    with closing(steps):
        while True:
            try:
                step = steps.send(reply)
            except StopIteration as finished:
                result: T = finished.value
                return result
            if isinstance(step, Decision):
                alter(step)
            reply = yield step


def harmlessly(plan: Plan[T]) -> Plan[T]:
    """A part of a plan whose answers can make no difference to whether the play is legal."""
    return _altered(plan, lambda decision: setattr(decision, "harmless", True))


def avoiding(plan: Plan[T], kept: Collection[int]) -> Plan[T]:
    """A plan whose costs may not choose these objects."""

    def narrow(decision: Decision) -> None:
        if decision.rule is Rule.PAY_COSTS:
            decision.options = tuple(one for one in decision.options if one not in kept)

    return _altered(plan, narrow) if kept else plan


class Search(Generic[T]):
    """One play, in one position. What each series of answers leads to is worked out once."""

    def __init__(self, planner: Callable[[], Plan[T]]) -> None:
        self._planner = planner
        self._decisions: dict[Answers, Decision] = {}
        self._results: dict[Answers, T] = {}
        self._viable: set[Answers] = set()

    def possible(self, answers: Answers = (), wishes: Wishes = ANYHOW) -> bool:
        if wishes is ANYHOW and answers in self._viable:
            return True
        stack = [(answers, wishes)]
        for _ in range(MAX_PLAN_BRANCHES):
            if not self._attempt(stack, thorough=False):
                return True
            if not stack:
                return False
        raise Unsupported("there are too many ways to make this play to tell whether one is legal")

    def first(self) -> T | None:
        """What one way of making the play comes to, if there is any."""
        return next(iter(self._results.values())) if self.possible() else None

    def refusals(self, answers: Answers = (), wishes: Wishes = ANYHOW) -> list[Reason]:
        """Nothing if the play can be made; otherwise all that stands against its best attempt."""
        if self.possible(answers, wishes):
            return []
        stack = [(answers, wishes)]
        attempts: list[list[Reason]] = []
        while stack and len(attempts) < MAX_PLANS_COMPARED:
            attempts.append(list(dict.fromkeys(self._attempt(stack, thorough=True))))
        return min(attempts, key=len)

    def guided(self) -> Procedure[T]:
        """Put the plan's questions, offering only answers that lead to a legal play."""
        answers: Answers = ()
        if not self.possible():
            raise IllegalAnswer(self.refusals())
        while answers not in self._results:
            step = self._decisions.pop(answers)
            if not step.harmless:
                step.options = tuple([o for o in step.options if self.possible((*answers, o))])
            step.why_not = partial(self._why_not, answers)
            answers += ((yield step),)
            if not self.possible(answers):
                raise IllegalAnswer(self.refusals(answers))
        return self._results[answers]

    def _why_not(self, answers: Answers, option: Option) -> list[Reason]:
        return self.refusals((*answers, option))

    def _attempt(self, stack: list[tuple[Answers, Wishes]], *, thorough: bool) -> list[Reason]:
        answers, wishes = stack.pop()
        plan = self._planner()
        try:
            return self._follow(plan, answers, wishes, stack, thorough)
        finally:
            plan.close()

    def _follow(
        self,
        plan: Plan[T],
        answers: Answers,
        wishes: Wishes,
        stack: list[tuple[Answers, Wishes]],
        thorough: bool,
    ) -> list[Reason]:
        """Go down one path, leaving the turnings not taken on the stack.

        A `thorough` walk goes on past a dead end, to gather the other reasons too.
        """
        reasons: list[Reason] = []
        depth, reply = 0, None
        while thorough or not reasons:
            try:
                step = plan.send(reply)
            except StopIteration as finished:
                if not reasons:
                    self._results[answers] = finished.value
                    for end in range(depth + 1):
                        self._viable.add(answers[:end])
                return reasons + wishes.unmet
            if isinstance(step, Refusal):
                reasons, reply = reasons + step.reasons, None
                continue
            self._decisions[answers[:depth]] = step
            if not step.options and step.lacking:
                reasons.append(step.lacking)
            if depth == len(answers):
                branches = wishes.answers(step)
                if not branches:
                    return reasons or [step.lacking or Reason(Rule.CHECK_CHOICES, "no choice fits")]
                stack += [((*answers, other), rest) for other, rest in reversed(branches[1:])]
                answers, wishes = (*answers, branches[0][0]), branches[0][1]
            reply, depth = answers[depth], depth + 1
            if reply not in step.options:
                reasons += step.refusals(reply)
                if step.kind not in _CAN_GO_ON or reply is None:
                    break
        return reasons
