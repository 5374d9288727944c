"""The whole position in a few lines, hidden cards included."""

from collections import Counter
from collections.abc import Iterable, Iterator

from grammar.abilities.terms import Verb, Zone
from grammar.wording import counted, listed
from rules_engine.queries import layers
from rules_engine.state.game import Game, Player
from rules_engine.state.objects import Obj, Traits
from rules_engine.tokens import BLANK_BATTLEFIELD
from rulings.explaining.might import sum_of
from rulings.explaining.names import name_of

_PILES = (Zone.LEGEND, Zone.CHAMPION, Zone.RUNES, Zone.HAND, Zone.TRASH, Zone.BANISHMENT)


def describe_position(game: Game) -> tuple[str, ...]:
    lines = [_timing(game)]
    if game.chain:
        items = (name_of(game, id) for id in reversed(game.chain))
        lines.append(f"Chain, from the top: {'; '.join(items)}")
    for place in game.within(Zone.BATTLEFIELDS):
        lines += _battlefield(game, place)
    for seat in range(game.mode.players):
        lines += _player(game, seat)
    return tuple(lines)


def pool_of(player: Player) -> tuple[int, int]:
    """The Energy and the Power in a rune pool."""
    energy = sum(resource.power is None for resource in player.pool)
    return energy, len(player.pool) - energy


def keywords_of(traits: Traits) -> list[str]:
    return [f"{word} {n}" if n > 1 else str(word) for word, n in traits.keywords.items()]


def _timing(game: Game) -> str:
    if game.winners:
        return f"The game is won by {listed([name_of(game, seat) for seat in game.winners])}"
    parts = [f"{name_of(game, game.turn.player)}'s turn, {game.turn.step} step"]
    if game.showdown:
        kind = "combat" if game.combat else "showdown"
        parts.append(f"{kind} at {name_of(game, game.showdown.battlefield)}")
    for what, seat in (("focus", game.focus), ("priority", game.priority)):
        if seat is not None:
            parts.append(f"{name_of(game, seat)} has {what}")
    return "; ".join(parts).replace("main step", "Main Phase")


def _battlefield(game: Game, place: Obj) -> Iterator[str]:
    name = name_of(game, place.id)
    card = "" if place.card is BLANK_BATTLEFIELD else f" ({place.card.name})"
    held = place.controller is not None
    control = f"controlled by {name_of(game, place.controller)}" if held else "uncontrolled"
    yield f"{name}{card}: {control}{', contested' * (place.contested_by is not None)}"
    for seat in range(game.mode.players):
        for zone, where in ((Zone.BOARD, "at"), (Zone.FACEDOWN, "hidden at")):
            there = [o for o in game.within(zone) if (o.location, o.controller) == (place.id, seat)]
            yield from (f"  {name_of(game, seat)} {where} {name}: {x}" for x in _items(game, there))


def _player(game: Game, seat: int) -> Iterator[str]:
    player, deck = game.players[seat], game.pile(Zone.DECK, seat)
    energy, power = pool_of(player)
    amounts = {"XP": player.xp, "Energy": energy, "Power": power}
    parts = [counted(player.points, "point"), *(f"{n} {what}" for what, n in amounts.items() if n)]
    top = f" ({name_of(game, deck[0])} on top)" if deck and game[deck[0]].card.facts.types else ""
    yield f"{name_of(game, seat)}: {', '.join(parts)}, {counted(len(deck), 'card')} in deck{top}"
    base = [obj for obj in game.within(Zone.BOARD) if obj.location == player.base]
    yield from (f"  base: {item}" for item in _items(game, base))
    for zone in _PILES:
        if items := _items(game, (obj for obj in game.within(zone) if obj.controller == seat)):
            yield f"  {zone}: {'; '.join(items)}"


def _items(game: Game, objects: Iterable[Obj]) -> list[str]:
    """Sorted, so that the order in which things arrived makes no difference."""
    counts = Counter(_item(game, obj) for obj in objects)
    return [f"{count} × {text}" if count > 1 else text for text, count in sorted(counts.items())]


def _item(game: Game, obj: Obj) -> str:
    name = obj.label or obj.card.name
    if not obj.on_board:
        return name
    traits = layers.traits(game, obj)
    if traits.might is not None:
        name += f", {traits.might} Might ({sum_of(game, traits)})"
    states = {
        "exhausted": obj.exhausted,
        "stunned": obj.stunned,
        "empowered": obj.empowered,
        counted(obj.buffs, "buff"): obj.buffs,
        f"{obj.damage} damage": obj.damage,
        "attacking" if obj.role is Verb.ATTACK else "defending": obj.role,
        f"attached to {name_of(game, obj.attached_to)}": obj.attached_to is not None,
    }
    return ", ".join([name, *keywords_of(traits), *(state for state, so in states.items() if so)])
