"""Which resource pays for what."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

S = TypeVar("S")
Wants = Sequence[frozenset[object]]


def match(wants: Wants, suppliers: Mapping[S, Collection[object]]) -> dict[int, S]:
    """The earliest suppliers that between them meet as many wants as can be met, by want.

    A supplier can meet a want with which it has something in common.
    """
    chosen: dict[int, S] = {}
    for supplier in suppliers:
        if len(chosen) == len(wants):
            break
        _seat(supplier, wants, suppliers, chosen, set())
    return chosen


def _seat(
    supplier: S,
    wants: Wants,
    suppliers: Mapping[S, Collection[object]],
    chosen: dict[int, S],
    tried: set[int],
) -> bool:
    """Find it a want to meet, if need be by moving an earlier supplier to another."""
    for index, want in enumerate(wants):
        if index not in tried and not want.isdisjoint(suppliers[supplier]):
            tried.add(index)
            if index not in chosen or _seat(chosen[index], wants, suppliers, chosen, tried):
                chosen[index] = supplier
                return True
    return False
