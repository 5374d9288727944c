"""The way in which a step asks for a play to be made: its "to", "with" and "choosing"."""

from collections.abc import Sequence
from typing import NamedTuple

from grammar.abilities.terms import Word
from grammar.scenarios.model import Name, Pick, Sign, Term
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.playing.plans import ANYHOW, Wishes
from rules_engine.state.decisions import Decision, Kind, Option
from rulings.replaying import picks
from rulings.replaying.naming import Names

NOT_ASKED = Reason(Rule.CHECK_CHOICES, "the play has no choice for all that is named")
Branches = Sequence[tuple[Option, "Way"]]


class Way(NamedTuple):
    names: Names
    player: int
    to: int | None = None
    using: tuple[Term, ...] = ()
    picks: tuple[Pick, ...] = ()
    movers: tuple[int, ...] = ()
    plainly: bool = True  # what is left out is not done; otherwise it is done "in some way"
    may_skip: bool = False  # a name that does not fit may wait for a later choice
    used: frozenset[int] = frozenset()
    others: Wishes = ANYHOW

    def settles(self, decision: Decision) -> tuple[Option, "Way"] | None:
        """The answer that "to", "with" or the list of movers gives, if it is theirs to give."""
        kind = decision.kind
        if kind is Kind.MOVERS:
            return (*self.movers, None)[0], self._replace(movers=self.movers[1:])
        if kind is Kind.LOCATION and self.to is not None:
            return self.to, self._replace(to=None)
        if kind is Kind.EXTRA_COST:
            if (left := picks.cost_named(self.using, decision)) is not None:
                return True, self._replace(using=left)
            # Repeat never makes a play legal, and would take names that are one too many.
            return (False, self) if self.plainly or Word.REPEAT in decision.labels else None
        for term in self.using if kind in (Kind.WAY, Kind.WHICH_COST) else ():
            for option in picks.by_label(term.name, decision):
                return option, self._replace(using=tuple(t for t in self.using if t is not term))
        if kind is Kind.WAY and self.plainly:
            flows = picks.by_label(Name(Word.FLOW), decision)
            return (*flows, 0)[0], self
        return None

    def answers(self, decision: Decision) -> Branches:
        if settled := self.settles(decision):
            return [settled]
        left = self.picks
        if left[:1] == (Sign.THEN,):
            if picks.continues(decision):
                return [(None, self._replace(picks=left[1:]))]
            left = left[1:]
        theirs = bool(left) and decision.player == self.player
        for option in picks.meant(self.names, left[0], decision, self.used) if theirs else ():
            used = self.used | {option} if isinstance(option, int) else self.used
            branches = [(option, self._replace(picks=left[1:], used=used))]
            skippable = None in decision.options or len(decision.options) == 1
            if self.may_skip and skippable and option not in decision.options:
                branches.append((decision.options[0], self))
            return branches
        return [(o, self._replace(others=rest)) for o, rest in self.others.answers(decision)]

    @property
    def unmet(self) -> list[Reason]:
        reasons = [
            Reason(Rule.OPTIONAL_COST, f"it has no {term.name.text} to pay") for term in self.using
        ]
        if self.to is not None:
            reasons.append(Reason(Rule.PLAY_LOCATION, "only a permanent is played to a place"))
        if any(not isinstance(pick, Sign) for pick in self.picks):
            reasons.append(NOT_ASKED)
        return reasons
