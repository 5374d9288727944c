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
    return found + _own(game, kind, card) if given or kind in mentions(card.card) else found


def watching(game: Game, kind: type[A], event: Event) -> list[Live[A]]:
    """The abilities of a kind, with an `events` pattern, that fit this event."""
    lives = (game.view or layers.view(game)).live.get(kind, [])
    on_board = len(lives)
    for id in event.what + event.by:
        if (obj := game.objects[id]).zone is _CHAIN:
            lives = lives + active(game, kind, obj)[on_board:]
    return lives and [
        live
        for live in lives
        if live.ability.events.verb is event.verb
        and patterns.fits(game, live.frame, live.ability.events, event)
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


def _own(game: Game, kind: type[A], card: Obj) -> list[Live[A]]:
    found: list[Live[A]] = []
    for ability, _ in layers.traits(game, card).texts:
        if isinstance(ability, kind) and index.is_about_itself(ability):
            found.append(Live(ability, traits.own_frame(card)))
    return found
