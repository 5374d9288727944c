"""Where a permanent may be played."""

from collections.abc import Collection

from grammar.abilities.facts import CardType
from grammar.abilities.terms import Word, Zone
from rules_engine.actions import movement
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.playing import drafts
from rules_engine.queries import ambush, filters, layers
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj

_UNIT_PLACES = Reason(
    Rule.PLAY_LOCATION, "a unit goes to its base or to a battlefield that its player controls"
)
_GEAR_PLACES = Reason(Rule.GEAR_TO_BASE, "gear is played to base", (Rule.PLAY_LOCATION,))


def refusals(game: Game, draft: Obj, place: Obj, leaving: Collection[int] = ()) -> list[Reason]:
    """`leaving` are the objects that its costs will take off the board."""
    is_unit = CardType.UNIT in draft.card.facts.types
    reasons = []
    if is_unit or place.zone is Zone.BASES:
        reasons += movement.barred_from(game, draft.player, place)
    if (source := drafts.forbidder(game, draft, place.id)) is not None:
        text = f"{filters.name_of(game, game[source])} forbids playing it there"
        reasons.append(Reason(Rule.CANT_BEATS_CAN, text, (Rule.PLAY_LOCATION,)))
    required, hidden_at = draft.play.terms.places, draft.play.frame.hidden_at
    if hidden_at is not None:
        if place.id != hidden_at:
            reasons.append(Reason(Rule.HIDDEN_LOCATION, "it must go where it was hidden"))
    elif required is not None:
        blocked = is_unit and all(
            movement.barred_from(game, draft.player, game[i]) for i in required
        )
        if place.id not in ((game.players[draft.player].base,) if blocked else required):
            reasons.append(Reason(Rule.INSTRUCTED_PLAY, "the effect sends it elsewhere"))
    elif not _is_valid(game, draft, place, leaving):
        reasons.append(_UNIT_PLACES if is_unit else _GEAR_PLACES)
    if place.zone is Zone.BASES and Word.DEPLOY in layers.traits(game, draft).keywords:
        reasons.append(Reason(Rule.DEPLOY, "gear with Deploy goes only to a battlefield"))
    return reasons


def _is_valid(game: Game, draft: Obj, place: Obj, leaving: Collection[int]) -> bool:
    if place.zone is Zone.BASES or Word.DEPLOY in layers.traits(game, draft).keywords:
        return True
    open_to_units = place.controller == draft.player or place.id in draft.play.terms.extra_places
    if open_to_units and CardType.UNIT in draft.card.facts.types:
        return True
    return ambush.ambushes(game, draft, place, leaving) or ambush.has_permission(game, draft, place)
