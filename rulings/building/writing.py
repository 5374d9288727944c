"""A walk as lines of the scenario language."""

from collections.abc import Iterator
from typing import Protocol

from grammar.scenarios.model import PLAYERS
from rules_engine.state.decisions import Kind
from rulings.building.position import pause
from rulings.building.walk import Answered

_LISTS = (Kind.THING, Kind.MULLIGAN, Kind.ASSIGN, Kind.SPLIT, Kind.TRIGGER_ORDER)
_PICKS = (Kind.THING, Kind.MODE, Kind.NUMBER, Kind.WHICH_COST)
_CLAUSES = (Kind.MOVERS, Kind.LOCATION, Kind.EXTRA_COST, Kind.WAY)
Choice = list[Answered]  # the answers that one line gives, such as each of "up to two"


class Walked(Protocol):
    """What is written from: a `Walk`, or any other record of steps and their answers."""

    steps: list[str]
    destination: str
    answered: list[Answered]


def versions(walk: Walked) -> Iterator[tuple[str, ...]]:
    """Ways to write it, the most readable first.

    An answer goes to the first decision that it fits, which may not be the one that was meant.
    So later versions also answer what would answer itself, or wait for each decision.
    """
    choices = _choices(walk.answered)
    tapped = [choice for choice in choices if any(each.tapped for each in choice)]
    for told, inline, waits in (
        (tapped, True, False),
        (choices, True, False),
        (choices, False, False),
        (tapped, True, True),
        (tapped, False, True),
    ):
        kinds = (*_CLAUSES, *_PICKS) if inline else _CLAUSES
        own = [c for c in told if c[0].announcing and c[0].decision.kind in kinds]
        lines = [*walk.steps[:-1], *(_step(step, walk, own) for step in walk.steps[-1:])]
        for choice in (choice for choice in told if choice not in own):
            if line := _decision(choice):
                lines += [pause(choice[0].decision), line] if waits else [line]
        yield tuple(lines)


def _choices(answered: list[Answered]) -> list[Choice]:
    choices: list[Choice] = []
    for each in answered:
        kind = each.decision.kind
        goes_on = choices and choices[-1][0].decision.kind is kind and each.decision.picked
        if goes_on and kind in _LISTS:
            choices[-1].append(each)
        else:
            choices.append([each])
    return choices


def _step(step: str, walk: Walked, own: list[Choice]) -> str:
    def said(*kinds: Kind) -> list[str]:
        fitting = (each for choice in own for each in choice if each.decision.kind in kinds)
        return [each.words for each in fitting if each.words and each.option not in (None, False)]

    if walk.destination:
        step = f"{' and '.join([step, *said(Kind.MOVERS)])} to {walk.destination}"
    # Without "to", even a permanent that cannot go to base would be sent there.
    places = [e for e in walk.answered if e.announcing and e.decision.kind is Kind.LOCATION]
    if places and places[0].words != "base":
        step += f" to {places[0].words}"
    if costs := said(Kind.WAY, Kind.EXTRA_COST):
        step += f" {'and' if ' with ability ' in step else 'with'} {' and '.join(costs)}"
    picks = ""
    for choice in (choice for choice in own if choice[0].decision.kind in _PICKS):
        ended_early = choice[-1].option is None and len(choice) > 1
        picks += f"{_listed(choice)} {'then' if ended_early else 'and'} "
    return f"{step} choosing {picks.rsplit(' ', 2)[0]}" if picks else step


def _listed(choice: Choice, word: str = "and") -> str:
    named = (str(each.words) for each in choice if each.option is not None)
    return f" {word} ".join(named) or "nothing"


def _decision(choice: Choice) -> str | None:
    first = choice[0]
    who = PLAYERS[first.decision.player]
    match first.decision.kind:
        case Kind.MULLIGAN:
            return f"{who} mulligans {_listed(choice)}"
        case Kind.YES_NO:
            answer = "accepts" if first.option else "declines"
        case Kind.EXTRA_COST if not first.option:
            return None
        case Kind.EXTRA_COST:
            answer = f"pays {first.words}"
        case Kind.NAME:
            answer = f"names {first.words}"
        case Kind.TRIGGER_ORDER | Kind.REPLACEMENT_ORDER:
            answer = f"orders {_listed(choice, 'then')}"
        case Kind.SPLIT:
            answer = "splits " + " and ".join(f"{e.option} to {e.subject}" for e in choice)
        case Kind.ASSIGN:
            amounts = first.decision.detail.amounts(tuple(each.option for each in choice))
            shares = (f"{amounts[each.option]} to {each.words}" for each in choice)
            answer = f"assigns {' and '.join(shares)}"
        case _:
            answer = f"chooses {_listed(choice)}"
    return f"  {who} {answer}"
