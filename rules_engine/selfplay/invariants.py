"""What must be true of every position in which a player has priority."""

from collections import Counter
from collections.abc import Iterator

from grammar.abilities.facts import CardType
from grammar.abilities.terms import Zone
from rules_engine.actions import damage
from rules_engine.queries import filters, layers
from rules_engine.state.game import Game, Step
from rules_engine.state.objects import View


def cards_in(game: Game) -> Counter[int]:
    """How often each card is in some zone."""
    objects = (game[id] for pile in game.piles.values() for id in pile)
    return Counter(
        obj.card_id
        for obj in objects
        if filters.is_card(obj) or CardType.RUNE in obj.card.facts.types
    )


def broken(game: Game, cards: Counter[int]) -> Iterator[str]:
    """`cards` are those that the game began with."""
    if cards_in(game) != cards:
        yield "a card was lost or duplicated"
    for (zone, owner), pile in game.piles.items():
        for obj in game.look_up(pile):
            if obj.gone or obj.zone is not zone or owner not in (None, obj.owner):
                yield f"{obj.card.name} is listed in the wrong zone"
            if obj.token and not (obj.on_board or zone is Zone.CHAIN):
                yield f"a {obj.card.name} token is off the board"
    if not game.winners:
        yield from _timing(game)
        yield from _board(game)
        yield from _caches(game)


def _timing(game: Game) -> Iterator[str]:
    if game.priority not in game.in_turn_order():
        yield "nobody has priority"
    if any(game[id].play.pending for id in game.chain):
        yield "a player has priority while an item is pending"
    if not game.chain and game.showdown is not None and game.priority != game.focus:
        yield "priority is not with focus in an open showdown"
    if not game.chain and game.showdown is None and game.turn.step is not Step.MAIN:
        yield "a player has priority outside the Main Phase with nothing going on"


def _board(game: Game) -> Iterator[str]:
    for obj in game.within(Zone.BOARD):
        name = obj.card.name
        if obj.damage and not damage.still_needed(game, obj):
            yield f"{name} has lethal damage after a cleanup"
        if obj.role is not None and (
            game.showdown is None or obj.location != game.showdown.battlefield
        ):
            yield f"{name} has a designation outside the combat"
        wearer = None if obj.attached_to is None else game[obj.attached_to]
        if wearer is not None and (not wearer.on_board or wearer.location != obj.location):
            yield f"{name} is apart from what it is attached to"
    for battlefield in game.within(Zone.BATTLEFIELDS):
        present = filters.players_at(game, battlefield.id)
        if len(present) > 2:
            yield "three players have units at one battlefield"
        settled = not game.chain and game.showdown is None
        if settled and present != [p for p in (battlefield.controller,) if p is not None]:
            yield "a battlefield's controller is not the player with units there"


def _caches(game: Game) -> Iterator[str]:
    kept, traits, entries = layers.view(game), game.kept_traits, game.kept_entries
    game.view, game.last_view, game.kept_traits, game.kept_entries = None, None, {}, {}
    fresh = layers.view(game)
    if fresh.traits != kept.traits or _in_force(fresh) != _in_force(kept):
        yield "traits were not worked out afresh after a change"
    game.view, game.last_view, game.kept_traits, game.kept_entries = kept, kept, traits, entries


def _in_force(view: View) -> dict[object, list[object]]:
    return {
        key: [(ability, frame.me, frame.gear, frame.you) for ability, frame, _ in lives]
        for key, lives in view.live.items()
    }
