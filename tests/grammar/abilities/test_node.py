"""Nodes behave as frozen dataclasses do, although their methods are written by hand."""

import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from grammar.abilities.abilities import Keyword
from grammar.abilities.terms import Word


def test_fields_come_by_position_by_name_or_by_default():
    tank = Keyword(Word.TANK)
    assert (tank.word, tank.value) == (Word.TANK, 1)
    assert replace(tank, value=2) == Keyword(Word.TANK, 2) == Keyword(value=2, word=Word.TANK)
    assert {tank, Keyword(Word.TANK, 1), pickle.loads(pickle.dumps(tank))} == {tank}


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ((), {}),
        ((), {"wrod": Word.TANK}),
        ((Word.TANK,), {"word": Word.TANK}),
        ((Word.TANK,) * 20, {}),
    ],
)
def test_a_missing_unknown_doubled_or_extra_field_is_refused(values, named):
    with pytest.raises(TypeError, match="Keyword takes word, value"):
        Keyword(*values, **named)


def test_a_node_cannot_be_changed():
    tank = Keyword(Word.TANK)
    with pytest.raises(FrozenInstanceError):
        tank.value = 2
    with pytest.raises(FrozenInstanceError):
        del tank.value
