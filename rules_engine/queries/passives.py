"""The passive abilities in force, and what they forbid."""

from typing import TypeVar

from grammar.abilities.passives import Forbid, IgnoreKeyword
from grammar.abilities.terms import Word, Zone
from rules_engine.queries import filters, index, layers, patterns, traits
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Event
from rules_engine.state.game import Game
from rules_engine.state.objects import Live, Obj

A = TypeVar("A")
_BOARD, _CHAIN = Zone.BOARD, Zone.CHAIN


def active(game: Game, kind: type[A], card: Obj | None = None) -> list[Live[A]]:
    """Those on the board, and those that this card off the board has about itself."""
    view = game.view or layers.view(game)
    found = view.live.get(kind, [])
    if card is None or card.zone is _BOARD:
        return found
    given = kind in view.granted or card.id in view.gifted or (card.item and card.item.granted)
    if not given and kind not in mentions(card.card):
        return found
    return found + [
        Live(ability, traits.own_frame(card))
        for ability, _ in layers.traits(game, card).texts
        if isinstance(ability, kind) and index.is_about_itself(ability)
    ]


def watching(game: Game, kind: type[A], event: Event) -> list[Live[A]]:
    """The abilities of a kind, with an `events` pattern, that fit this event."""
    lives = on_board = (game.view or layers.view(game)).live.get(kind, [])
    for id in event.what + event.by:
        if (obj := game.objects[id]).zone is _CHAIN:
            lives = lives + active(game, kind, obj)[len(on_board) :]
    return lives and [
        live for live in lives if patterns.fits(game, live.frame, live.ability.events, event)
    ]


def forbidder(game: Game, event: Event) -> int | None:
    """The source of an ability that says that this cannot happen."""
    found = watching(game, Forbid, event)
    return found[0].frame.source if found else None


def ignores(game: Game, player: int, word: Word, on: Obj, item: Obj | None = None) -> bool:
    """Whether the player treats this object's keyword as absent."""
    for ability, frame, _ in active(game, IgnoreKeyword, item):
        tests = ((game[player], ability.who), (on, ability.on), (item, ability.cards))
        if ability.word is word and all(
            test is None or (obj is not None and filters.passes(game, frame, obj, test))
            for obj, test in tests
        ):
            return True
    return False
