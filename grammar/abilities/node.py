"""What every node of the ability model, and of a ruling, shares."""

from collections.abc import Iterator
from dataclasses import FrozenInstanceError, dataclass
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

T = TypeVar("T", bound="Node")


class Node:
    """A frozen value. Subclasses are made with `@node`.

    The methods that `dataclass` would generate are written once here: compiling them for each
    of some 150 classes would be most of the models' import time.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, Any]]

    def __init__(self, *values: Any, **named: Any) -> None:
        names, own = self.__match_args__, self.__dict__
        own.update(self._defaults)
        own.update(zip(names, values))  # noqa: B905
        if named:
            own.update(named)
        misnamed = named and named.keys() - names[len(values) :]
        if misnamed or not len(values) <= len(own) == len(names):
            raise TypeError(f"{type(self).__name__} takes {', '.join(names) or 'nothing'}")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    @cached_property
    def _values(self) -> tuple[Any, ...]:
        return tuple(map(self.__dict__.__getitem__, self.__match_args__))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values == other._values

    def __hash__(self) -> int:
        return hash((type(self).__name__, self._values))

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in parts(self).items())
        return f"{type(self).__name__}({given})"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


@dataclass_transform(frozen_default=True)
def node(cls: type[T]) -> type[T]:
    """Make it a dataclass, for `replace` and `match`. Defaults are plain values."""
    # Without a docstring, `dataclass` spends its time making one from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(init=False, eq=False, repr=False)(cls)
    cls._defaults = {name: getattr(cls, name) for name in cls.__match_args__ if hasattr(cls, name)}
    return cls


def parts(value: Node) -> dict[str, Any]:
    """A node's fields by name."""
    return dict(zip(value.__match_args__, value._values, strict=True))


def walk(value: object) -> Iterator[object]:
    """The value and everything inside it, parents first."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting += part[::-1]
            continue
        yield part
        if isinstance(part, Node):
            waiting += part._values[::-1]
