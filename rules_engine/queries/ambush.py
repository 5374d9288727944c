"""Permissions to play a permanent somewhere unusual, and the Reaction that some of them give."""

from collections.abc import Collection

from grammar.abilities.passives import MayPlayTo
from grammar.abilities.terms import Word, Zone
from rules_engine.queries import filters, layers, passives
from rules_engine.queries.mentions import mentions, slots_in
from rules_engine.state.game import Game
from rules_engine.state.objects import Live, Obj


def ambushes(game: Game, item: Obj, place: Obj, leaving: Collection[int] = ()) -> bool:
    """Whether it has Reaction when it is played there. Its costs take away those `leaving`."""
    if place.zone is not Zone.BATTLEFIELDS:
        return False
    if Word.AMBUSH in layers.traits(game, item).keywords and any(
        unit.id not in leaving for unit in filters.units_at(game, place.id, item.player)
    ):
        return True
    return any(_allows(game, live, place) for live in _like_ambush(game, item))


def might_ambush(game: Game, item: Obj) -> bool:
    """Whether it has any way to ambush, wherever that would take it."""
    return Word.AMBUSH in layers.traits(game, item).keywords or bool(_like_ambush(game, item))


def has_permission(game: Game, item: Obj, place: Obj) -> bool:
    return any(
        filters.passes(game, live.frame, item, live.ability.cards) and _allows(game, live, place)
        for live in passives.active(game, MayPlayTo, item)
    )


def _like_ambush(game: Game, item: Obj) -> list[Live[MayPlayTo]]:
    """One for cards that have Reaction gives them nothing, and asking would never end."""
    return [
        live
        for live in passives.active(game, MayPlayTo, item)
        if live.ability.as_ambush
        and Word.REACTION not in mentions(live.ability)
        and filters.passes(game, live.frame, item, live.ability.cards)
    ]


def _allows(game: Game, live: Live[MayPlayTo], place: Obj) -> bool:
    """One that depends on a cost yet to be chosen counts for now, and is checked again."""
    known = slots_in(live.ability.place) <= live.frame.slots.keys()
    return not known or filters.passes(game, live.frame, place, live.ability.place)
