"""The one interface that every driver of the engine uses."""

from collections.abc import Callable
from typing import Any

from rules_engine.errors import IllegalAnswer, Reason, if_sure
from rules_engine.flow import conceding, priority
from rules_engine.playing import legality
from rules_engine.playing.plans import ANYHOW, Search, Wishes
from rules_engine.state.decisions import Action, Decision, Option, Procedure
from rules_engine.state.game import Game


class Table:
    """Runs a game until a player must act or decide.

    While `decision` is None, either `game.priority` names the player who may `act`, or the
    game is over. Only then is the game plain data, and only then can the table be copied.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.decision: Decision | None = None
        self._procedure: Procedure[None] | None = None
        # What `actions` last found, and at which revision, so that `act` need not search again.
        self._listed: dict[Action, Search[Any]] = {}
        self._listed_at = -1
        if game.priority is None:
            self._start(priority.run_on(game))

    def actions(self) -> list[Action]:
        """What the player with priority may do. Each can be completed."""
        self._listed = {} if self.decision else dict(legality.legal_actions(self.game))
        self._listed_at = self.game.revision
        return list(self._listed)

    def act_first(self, key: Callable[[Action], float]) -> None:
        """Take the legal action with the lowest key, without testing those after it."""
        self._expect_no_decision()
        self._start(priority.take(self.game, *next(legality.legal_actions(self.game, key))))

    def refusals(self, player: int, action: Action, wishes: Wishes = ANYHOW) -> list[Reason]:
        """The rules that forbid an action at this moment; none if it is legal."""
        return if_sure(legality.search(self.game, player, action).refusals(wishes=wishes))

    def act(self, player: int, action: Action) -> None:
        self._expect_no_decision()
        current = (player, self._listed_at) == (self.game.priority, self.game.revision)
        listed = self._listed.get(action) if current else None
        search = listed or legality.search(self.game, player, action)
        if reasons := if_sure(search.refusals()):
            raise IllegalAnswer(reasons)
        self._start(priority.take(self.game, action, search))

    def answer(self, option: Option) -> None:
        if self.decision is None:
            raise RuntimeError("no decision is waiting")
        if reasons := self.decision.refusals(option):
            raise IllegalAnswer(reasons)
        self._send(option)

    def concede(self, player: int) -> None:
        self._expect_no_decision()
        self._start(conceding.concede(self.game, player))

    def copy(self) -> "Table":
        self._expect_no_decision()
        return Table(self.game.copy())

    def _expect_no_decision(self) -> None:
        if self.decision is not None:
            raise RuntimeError("a decision is waiting")

    def _start(self, procedure: Procedure[None]) -> None:
        self._procedure, self._listed = procedure, {}
        self._send(None)

    def _send(self, option: Option) -> None:
        assert self._procedure is not None
        self.game.last_decision_at = len(self.game.log)
        try:
            self.decision = self._procedure.send(option)
        except StopIteration:
            self.decision = self._procedure = None
        if self.game.winners:
            self.decision = self._procedure = self.game.priority = None
