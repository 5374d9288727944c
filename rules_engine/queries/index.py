"""The abilities in force, listed so that each question finds its own at once."""

from typing import Any

from grammar.abilities.abilities import Ability, Replacement, Triggered, While
from grammar.abilities.effects import Lasting
from grammar.abilities.filters import IS_ME
from grammar.abilities.passives import (
    CostChange,
    Enters,
    ExtraCost,
    IgnoreCost,
    MayPlay,
    MayPlayTo,
)
from rules_engine.queries import conditions
from rules_engine.queries.mentions import once_per_node
from rules_engine.state.game import Game
from rules_engine.state.objects import Entry, Frame, Live, Obj, View

_ABOUT_PLAYING = (CostChange, Enters, ExtraCost, IgnoreCost, MayPlay, MayPlayTo)


def fill(game: Game, view: View, objects: list[Obj], before: View | None) -> None:
    """List the abilities of the view's traits: as they were `before`, if they are the same."""
    entries, traits, kept_entries = view.entries, view.traits, game.kept_entries
    for obj in objects:
        if texts := traits[obj.id].texts:
            kept = kept_entries.get(obj.id)
            if kept is None or kept[0] != texts or kept[1] != obj.controller:
                lives = [Live(each, Frame(obj.controller, obj.id, gear)) for each, gear in texts]
                listed = [entry for live in lives for entry in _entries(live)]
                kept = kept_entries[obj.id] = (texts, obj.controller, listed)
            entries += kept[2]
    for ongoing in game.ongoing:
        if type(ongoing.effect) is Lasting:
            for ability in _in_force(game, ongoing.frame, ongoing.effect.ability):
                live = Live(ability, ongoing.frame, ongoing)
                entries += [(key, live) for key in _keys(ability)]
    if before is not None and before.entries == entries:
        view.live = before.live
        return
    lists: dict[object, list[Live[Any]]] = {}
    view.live = lists
    for key, live in entries:
        if key in lists:
            lists[key].append(live)
        else:
            lists[key] = [live]


@once_per_node
def is_about_itself(ability: Ability) -> bool:
    holder = getattr(ability, "events", ability)
    return any(getattr(holder, name, None) == IS_ME for name in ("cards", "what", "by"))


def _entries(live: Live[Any]) -> list[Entry]:
    """Text about how its own card is played has nothing left to do on the board."""
    spent = isinstance(live.ability, _ABOUT_PLAYING) and is_about_itself(live.ability)
    return [] if spent else [(key, live) for key in _keys(live.ability)]


@once_per_node
def _keys(ability: Ability) -> tuple[object, ...]:
    """Its class and, for a trigger or a replacement, its class with each verb that it awaits."""
    kind = type(ability)
    events = ability.events if isinstance(ability, Triggered | Replacement) else ()
    return (kind, *dict.fromkeys((kind, on.verb) for on in events))


def _in_force(game: Game, frame: Frame, ability: Ability) -> list[Ability]:
    if not isinstance(ability, While):
        return [ability]
    inner = ability.abilities if conditions.holds(game, frame, ability.condition) else ()
    return [found for part in inner for found in _in_force(game, frame, part)]
