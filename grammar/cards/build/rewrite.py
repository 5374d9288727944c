"""Changing and searching the frozen model."""

from collections.abc import Callable
from typing import Any, TypeVar

from grammar.abilities.conditions import Did
from grammar.abilities.node import Node, parts, walk
from grammar.abilities.references import Slot

T = TypeVar("T")


def rewrite(value: T, change: Callable[[Any], Any]) -> T:
    """A copy in which `change` has seen every value, children first."""
    rebuilt: Any = value
    if isinstance(value, tuple):
        rebuilt = tuple(rewrite(part, change) for part in value)
    elif isinstance(value, Node):
        rebuilt = type(value)(**{k: rewrite(part, change) for k, part in parts(value).items()})
    changed: T = change(rebuilt)
    return changed


def swap(value: T, old: object, new: object) -> T:
    return rewrite(value, lambda part: new if type(part) is type(old) and part == old else part)


def contains(value: object, wanted: object) -> bool:
    return any(type(part) is type(wanted) and part == wanted for part in walk(value))


def slots_in(value: object) -> set[str]:
    return {part.name for part in walk(value) if isinstance(part, Slot)}


def slots_read(value: object) -> set[str]:
    """Also those that "if you do" asks about."""
    return slots_in(value) | {part.slot for part in walk(value) if isinstance(part, Did)}
