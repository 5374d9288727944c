"""Which option of a decision one entry of a list, or one word after "with", stands for."""

import re
from collections.abc import Collection

from grammar.abilities.effects import Modes
from grammar.abilities.node import walk
from grammar.scenarios.model import ModeNumber, Name, Pick, Sign, Term
from grammar.scenarios.spelling import key_of, stems_of
from rules_engine.state.decisions import Decision, Kind, Option
from rules_engine.state.game import Game
from rulings.replaying.naming import Names

AMONG_OBJECTS = frozenset(
    {Kind.THING, Kind.LOCATION, Kind.MULLIGAN, Kind.TRIGGER_ORDER, Kind.REPLACEMENT_ORDER}
)
LABELLED = frozenset({Kind.MODE, Kind.WHICH_COST, Kind.WAY})
ALTERNATIVE_COST = "alternative cost"
_SYMBOLS = {"energy": re.compile(r"\[\d+\]"), "power": re.compile(r"\[[A-Z]\]")}


def meant(names: Names, pick: Pick, decision: Decision, used: Collection[int]) -> list[Option]:
    """The one option that is meant, offered or not; none if the decision is of another sort."""
    kind = decision.kind
    match pick:
        case Sign.NOTHING if kind in (Kind.THING, Kind.MULLIGAN):
            return [None]
        case Sign.NOTHING if kind is Kind.YES_NO:
            return [False]
        case ModeNumber(number) if kind in LABELLED:
            return [number - 1]
        case int() if kind is Kind.NUMBER:
            return [pick]
        case Name() if kind in AMONG_OBJECTS:
            id = names.at(pick, decision, used)
            return [] if id is None else [id]
        case Name() if kind in LABELLED:
            return by_label(pick, decision)
        case Name() if kind is Kind.NAME:
            return _by_name(names, pick, decision)
    return []


def continues(decision: Decision) -> bool:
    """Whether this is a further choice of an "up to" or "any number", which may end here."""
    return bool(decision.picked) and None in decision.options


def by_label(name: Name, decision: Decision) -> list[Option]:
    def fits(index: int, label: str) -> bool:
        if name.key == ALTERNATIVE_COST:
            return decision.kind is not Kind.MODE and index > 0
        if decision.kind is Kind.WHICH_COST and name.key in _SYMBOLS:
            return bool(_SYMBOLS[name.key].search(label))
        return _stems(name.text) <= _stems(label)

    exact = [i for i, label in enumerate(decision.labels) if _stems(label) == _stems(name.text)]
    found = exact or [index for index, label in enumerate(decision.labels) if fits(index, label)]
    return [found[0]] if len(found) == 1 else []


def is_a_label(game: Game, name: Name) -> bool:
    """Whether it could name a mode or a cost of some card in this game."""
    cards = {obj.card.name: obj.card for obj in game.objects.values()}.values()
    modes = (part for card in cards for part in walk(card) if isinstance(part, Modes))
    labels = (*_SYMBOLS, ALTERNATIVE_COST, *(label for mode in modes for label in mode.labels))
    return any(_stems(name.text) <= _stems(label) for label in labels)


def cost_named(terms: tuple[Term, ...], decision: Decision) -> tuple[Term, ...] | None:
    """The terms that are left once this optional cost is paid; None if they do not name it."""
    for index, term in enumerate(terms):
        if f"{key_of(decision.labels[0])} ".startswith(f"{term.name.key.removesuffix('s')} "):
            return terms[:index] + terms[index + 1 :]
    return None


def _by_name(names: Names, name: Name, decision: Decision) -> list[Option]:
    options = [option for option in decision.options if isinstance(option, str)]
    for spellings in (lambda option: (option,), names.aliases_of):
        for option in options:
            if any(_stems(text) == _stems(name.text) for text in spellings(option)):
                return [option]
    return [name.text]


def _stems(text: str) -> set[str]:
    return set(stems_of(text))
