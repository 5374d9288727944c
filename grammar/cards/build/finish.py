"""The last pass over a card's abilities: drop what is unused, name the slots, check the whole."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from grammar.abilities.abilities import (
    Ability,
    Activated,
    AsPlayed,
    Instructions,
    Keyword,
    Replacement,
    ShowOff,
    Triggered,
    While,
)
from grammar.abilities.changes import GainTag
from grammar.abilities.conditions import Did, Fact
from grammar.abilities.costs import Cost
from grammar.abilities.effects import (
    Bind,
    Choose,
    ForEach,
    Give,
    Lasting,
    Modes,
    Name,
    NextPlay,
    PlayToken,
    Record,
    Reflexive,
    Sequence,
    Times,
    Timing,
)
from grammar.abilities.filters import IS_ME
from grammar.abilities.node import Node, parts, walk
from grammar.abilities.passives import AnyNumberInDeck, CostChange, ExtraCost, MayPlayTo, Modify
from grammar.abilities.patterns import On
from grammar.abilities.references import Kept, Related, Role, Slot
from grammar.abilities.terms import State
from grammar.cards.build.rewrite import contains, rewrite, slots_in, slots_read
from grammar.cards.refusal import require

T = TypeVar("T")
_FILLS = (Choose, Record, Bind, ForEach)
_WHILE_PLAYED = (Instructions, AsPlayed, ShowOff, ExtraCost, CostChange, MayPlayTo)
_OWN_ITEM = (Reflexive, Lasting, NextPlay, Give, PlayToken, Modify, Cost)


def tidied(value: T) -> T:
    """The builders record and bind whatever later words might ask about. Keep what they did."""
    while (smaller := _pruned(value)) != value:
        value = smaller
    return _renamed(value)


def _pruned(value: T) -> T:
    used = slots_read(value)

    def prune(part: Any) -> Any:
        if isinstance(part, Record) and part.slot not in used:
            return part.effect
        if not isinstance(part, Sequence):
            return part
        steps = [
            step
            for nested in part.steps
            for step in (
                nested.steps if isinstance(nested, Sequence) and nested.steps else [nested]
            )
            if not (isinstance(step, Bind) and step.slot not in used)
        ]
        return steps[0] if len(steps) == 1 else Sequence(tuple(steps))

    return rewrite(value, prune)


def _renamed(value: T) -> T:
    names: dict[str, str] = {}
    taken: Counter[str] = Counter()
    for part in walk(value):
        if isinstance(part, _FILLS) and part.slot not in names:
            base = part.slot.partition("#")[0]
            taken[base] += 1
            names[part.slot] = base if taken[base] == 1 else f"{base}{taken[base]}"
    require(slots_read(value) <= set(names), "the text speaks of something that cannot be kept")

    def rename(part: Any) -> Any:
        if isinstance(part, Slot):
            return Slot(names[part.name])
        return replace(part, slot=names[part.slot]) if isinstance(part, (*_FILLS, Did)) else part

    return rewrite(value, rename)


def with_kept_slots(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """What was chosen as the card was played is no part of its later abilities' own slots."""
    plays = tuple(part for part in walk(abilities) if isinstance(part, ExtraCost | ShowOff))
    names = {part.slot for part in walk(plays) if isinstance(part, Choose)}

    def keep(part: Any) -> Any:
        return Kept(part.name) if isinstance(part, Slot) and part.name in names else part

    def kept(found: Ability) -> Ability:
        if isinstance(found, While):
            inner = tuple(map(kept, found.abilities))
            return While(rewrite(found.condition, keep), inner, found.word)
        return found if isinstance(found, _WHILE_PLAYED) else rewrite(found, keep)

    return tuple(map(kept, abilities)) if names else abilities


def check_spell(abilities: tuple[Ability, ...]) -> None:
    """A spell is never on the board, so its other abilities must be about the spell itself."""
    for found in abilities:
        if isinstance(found, While):
            check_spell(found.abilities)
        elif isinstance(found, Triggered | Replacement):
            require(found.zone, "a spell's trigger needs “this turn”")
        elif not isinstance(found, Keyword | Instructions | ShowOff | AsPlayed | AnyNumberInDeck):
            own = contains(found, IS_ME) or (isinstance(found, Modify) and found.things is Role.ME)
            require(own and not isinstance(found, Activated), "a spell's ability needs “this turn”")


def _same_item(value: object) -> Iterator[object]:
    """What is inside, short of costs and of other chain items."""
    for part in value if isinstance(value, tuple) else parts(value).values():  # type: ignore[arg-type]
        yield part
        if isinstance(part, tuple | Node) and not isinstance(part, _OWN_ITEM):
            yield from _same_item(part)


def _targets(value: object) -> list[Choose]:
    choices = (part for part in _same_item(value) if isinstance(part, Choose))
    return [choice for choice in choices if choice.timing is not Timing.RESOLUTION]


def _is_place(bind: Bind, later: set[str]) -> bool:
    """Where a target is can be told as soon as it is chosen."""
    return isinstance(bind.things, Related) and not slots_in(bind) & later


def check_card(abilities: tuple[Ability, ...]) -> None:
    """What only the complete text can show to be wrong."""
    everything = list(walk(abilities))
    for part in everything:
        require(part != Sequence(()), "a list of cases is empty")
        if isinstance(part, Modes):
            require(len(part.options) > 1, "“choose one” needs at least two modes")
            require(0 < part.count < len(part.options), "these modes leave nothing to choose")
        elif isinstance(part, ForEach | Times):
            require(not _targets(part), "targets cannot be chosen once for each of several things")
        elif isinstance(part, Instructions | Activated | Triggered | Reflexive):
            targets = _targets(part)
            later = {it.slot for it in _same_item(part) if isinstance(it, _FILLS)}
            later -= {target.slot for target in targets}
            later -= {
                it.slot for it in _same_item(part) if isinstance(it, Bind) and _is_place(it, later)
            }
            require(not slots_in(tuple(targets)) & later, "a target depends on what happens later")
    if contains(abilities, Fact.PAID):
        extras = [part for part in everything if isinstance(part, ExtraCost) and part.optional]
        require(extras, "there is no additional cost that could be paid")
        require(sum(it.cards == IS_ME for it in extras) < 2, "which cost was paid is not said")
    triggers = [on for part in everything if isinstance(part, Triggered) for on in part.events]
    for part in everything:
        if isinstance(part, On) and part.at_least > 1:
            require(part in triggers, "only a trigger can wait for several things at once")
    if contains(abilities, State.NAMED) or GainTag(None) in everything:
        require(any(isinstance(part, Name) for part in everything), "nothing is named")
