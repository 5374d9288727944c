"""The plainest words that a replay will take to mean one object."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

from grammar.abilities.terms import Zone
from grammar.errors import InputError
from grammar.scenarios.model import PLAYERS, Name
from rules_engine.state.decisions import Decision
from rules_engine.state.objects import Obj
from rulings.explaining.names import is_ability
from rulings.replaying.naming import ORDINALS, Names

_INTERCHANGEABLE = (Zone.HAND, Zone.TRASH, Zone.DECK, Zone.BANISHMENT, Zone.RUNES, Zone.RUNE_DECK)


def anywhere(names: Names, obj: Obj) -> str | None:
    return _first(names, obj, lambda name: names.one(name) is obj)


def among_copies(names: Names, obj: Obj) -> str | None:
    """For a step that looks only at its player's cards in one zone."""

    def fits(name: Name) -> bool:
        found = (o for o in names.matches(name) if not o.gone and o.zone is obj.zone)
        return next((o for o in found if o.controller == obj.controller), None) is obj

    return _first(names, obj, fits)


def at_decision(names: Names, obj: Obj, decision: Decision) -> str | None:
    if obj.zone is Zone.BASES:
        return place(obj, decision.player)
    return _first(names, obj, lambda name: names.at(name, decision, decision.picked) == obj.id)


def place(obj: Obj, player: int) -> str:
    if obj.zone is not Zone.BASES or obj.owner is None:
        return obj.label or obj.card.name
    return "base" if obj.owner == player else f"{PLAYERS[obj.owner]}'s base"


def likeness(obj: Obj) -> Hashable:
    """Equal for copies between which no player would care to choose."""
    if obj.zone not in _INTERCHANGEABLE:
        return obj.id
    return id(obj.card), obj.label, obj.zone, obj.owner, obj.controller, obj.exhausted


def _first(names: Names, obj: Obj, fits: Callable[[Name], bool]) -> str | None:
    for text in _spellings(names, obj):
        with suppress(InputError):
            if fits(Name(text)):
                return text
    return None


def _spellings(names: Names, obj: Obj) -> Iterator[str]:
    game = names.game
    card = game[obj.play.frame.source] if is_ability(obj) else obj
    name = game[card.card_id].label or card.label or names.now(card).card.name
    seats = dict.fromkeys(seat for seat in (card.controller, card.owner) if seat is not None)
    whose = [f"{PLAYERS[seat]}'s " for seat in seats]
    shared = any(other.owner != card.owner for other in names.matches(Name(name)))
    fronts = [*whose, ""] if shared else ["", *whose]
    yield from (f"{front}{name}" for front in fronts)
    yield from (f"{front}{ordinal} {name}" for front in fronts for ordinal in ORDINALS)
