"""Sentences laid out as the numbered lines of an explanation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grammar.wording import capitalized
from rules_engine.citations import Rule
from rules_engine.state.events import Event
from rules_engine.state.game import Game
from rulings.explaining.moments import moments_of
from rulings.explaining.sentences import tell

# A line that has reached this many characters takes no further sentence.
_FULL = 110


class Line(NamedTuple):
    text: str
    rules: tuple[str, ...]  # numbered as in the game's edition


@dataclass(slots=True)
class _Draft:
    text: str
    rules: list[Rule] = field(default_factory=list)


def explain(game: Game, events: Sequence[Event], *, verbose: bool = False) -> list[Line]:
    """Tell a slice of `game.log`. With `verbose`, routine events are told too, one to a line."""
    drafts: list[_Draft] = []
    moments = moments_of(game, events, verbose=verbose)
    for moment in moments:
        if verbose:
            moment.before = moment.after = None
        said = tell(moment)
        if said.continues:
            drafts[-1].text += said.text
        elif verbose or said.opens or not drafts or len(drafts[-1].text) >= _FULL:
            drafts.append(_Draft(capitalized(said.text)))
        else:
            drafts[-1].text += f". {capitalized(said.text)}"
        drafts[-1].rules += said.rules
    for moment in moments:
        moment.after = None  # a cycle would keep the whole game until the collector ran
    return [Line(f"{draft.text}.", _numbers(game, draft.rules)) for draft in drafts]


def _numbers(game: Game, rules: list[Rule]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (rule.number(game.edition) for rule in rules))))
