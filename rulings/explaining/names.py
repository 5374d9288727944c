"""What the players at the table would call each object."""

from collections import Counter
from collections.abc import Iterable

from grammar.abilities.terms import Verb, Word, Zone
from grammar.wording import possessive
from rules_engine.state.game import Game
from rules_engine.state.objects import ItemKind, Obj

_TRIGGER_KINDS = {
    Verb.ATTACK: "attack",
    Verb.DEFEND: "defend",
    Verb.CONQUER: "conquer",
    Verb.HOLD: "hold",
    Verb.MOVE: "move",
    Verb.BEGINNING_PHASE: "start-of-turn",
    Verb.END_OF_TURN: "end-of-turn",
}
_UNSEEN = frozenset((Zone.DECK, Zone.RUNE_DECK))


def name_of(game: Game, id: int | None, *, short: bool = False) -> str:
    """An object's label or name, with its owner if another player has one of the same name.

    `short` drops a champion's subtitle where that confuses nobody.
    """
    if id is None:
        return "nobody"
    obj = game[id]
    if is_ability(obj):
        source = name_of(game, obj.play.frame.source, short=True)
        return f"{possessive(source)} {_ability_kind(obj)}"
    name = _called(obj)
    first = name.partition(", ")[0]
    owned = obj.owner not in (None, obj.id) and obj.zone is not Zone.BATTLEFIELDS
    if first == name and not owned:
        return name
    others = [
        other
        for other in game.objects.values()
        if other.zone not in _UNSEEN
        and _called(other).startswith(first)
        and other.card_id != obj.card_id
        and not is_ability(other)
    ]
    shared = any(_called(other) == name and other.owner != obj.owner for other in others)
    if short and all(_called(o) == name for o in others if _called(o).partition(", ")[0] == first):
        name = first
    return f"{possessive(name_of(game, obj.owner))} {name}" if shared and owned else name


def names_of(game: Game, ids: Iterable[int], *, short: bool = True) -> list[str]:
    """Names for a list, in which subtitles always go, because their commas would garble it."""
    ids = list(ids)
    if len(ids) < 2:
        return [name_of(game, id, short=short) for id in ids]
    distinct = Counter(ids)
    names = Counter(
        name_of(game, id, short=short or len(distinct) > 1)
        + (f" ({times(count)})" if count > 1 else "")
        for id, count in distinct.items()
    )
    return [name + (f" (×{count})" if count > 1 else "") for name, count in names.items()]


def place_of(game: Game, id: int | None, player: int | None) -> str:
    """A location as this player would say it: their own base is just "base"."""
    own = id is not None and game[id].zone is Zone.BASES and game[id].owner == player
    return "base" if own else name_of(game, id)


def is_ability(obj: Obj) -> bool:
    return obj.item is not None and obj.item.kind is not ItemKind.CARD


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _called(obj: Obj) -> str:
    return obj.label or (obj.replaced or obj.card).facts.name


def _ability_kind(obj: Obj) -> str:
    item, event = obj.play, obj.play.frame.event
    word = item.ability.word if item.ability else None
    if item.kind is ItemKind.ACTIVATED:
        return f"{word} ability" if word else "ability"
    if word:
        return word.value if word is Word.DEATHKNELL else f"{word} trigger"
    if not getattr(item.ability, "events", ()):
        return "follow-up trigger"
    if event and event.verb is Verb.PLAY and event.what == (item.frame.me,):
        return "play trigger"
    kind = _TRIGGER_KINDS.get(event.verb) if event and isinstance(event.verb, Verb) else None
    return f"{kind} trigger" if kind else "trigger"
