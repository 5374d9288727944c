"""What a piece of the model contains, worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from grammar.abilities.abilities import Activated
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Act
from grammar.abilities.node import Node
from grammar.abilities.references import Role, Slot
from grammar.abilities.terms import Verb

N = TypeVar("N", bound=Node)
T = TypeVar("T")
_NOTHING: frozenset[Any] = frozenset()


def once_per_node(function: Callable[[N], T]) -> Callable[[N], T]:
    """As `functools.cache`, but the node keeps the result: hashing a node walks all of it."""
    key = f"_{function.__module__}.{function.__name__}"

    @wraps(function)
    def kept(node: N) -> T:
        try:
            found: T = node.__dict__[key]
        except KeyError:
            found = node.__dict__[key] = function(node)
        return found

    return kept


def mentions(value: object) -> frozenset[object]:
    """The classes of the nodes inside a value, and its enum members."""
    found: frozenset[object] | None = getattr(value, "_mentions", None)
    if found is not None:
        return found
    if isinstance(value, Node):
        found = value.__dict__["_mentions"] = _marks(value)
        return found
    if isinstance(value, tuple):
        return _NOTHING.union(*map(mentions, value))
    return _NOTHING if value is None else frozenset((value,))


@once_per_node
def exhausts_its_source(ability: Activated) -> bool:
    """Whether it has [E] in its cost."""
    return isinstance(ability.price, Cost) and Act(Verb.EXHAUST, Role.ME) in ability.price.steps


def slots_in(value: object) -> frozenset[str]:
    return _slots(value) if isinstance(value, Node) else _NOTHING


@once_per_node
def nodes_in(value: Node) -> list[Node]:
    """It and the nodes inside it, in the order of the text."""
    found: list[Node] = []
    left: list[Any] = [value]
    while left:
        part = left.pop()
        if type(part) is tuple:
            left += part[::-1]
        elif part is not None and isinstance(part, Node):
            found.append(part)
            left += map(part.__dict__.get, part.__match_args__[::-1])
    return found


@once_per_node
def _slots(value: Node) -> frozenset[str]:
    parts = nodes_in(value) if Slot in mentions(value) else ()
    return frozenset([part.name for part in parts if isinstance(part, Slot)])


def _marks(value: Node) -> frozenset[object]:
    marks: set[object] = set()
    parts: list[Any] = [value]
    for part in parts:
        if isinstance(part, str):
            marks.add(part)
        elif type(part) is tuple:
            parts += part
        elif isinstance(part, Node):
            marks.add(type(part))
            parts += filter(None, map(part.__dict__.get, part.__match_args__))
    return frozenset(marks)
