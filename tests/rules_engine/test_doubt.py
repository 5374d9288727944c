"""Where the engine stops rather than guess."""

import pytest

from judgecall import Judge

PYRE = "card Pyre: gear | Discard 1, [E]: [Reaction] — [Add] [1]."
OX = "card Ox: unit, 3 Might, 2 energy"


@pytest.fixture(scope="module")
def check(shared_starter_db):
    with Judge(shared_starter_db) as judge:
        yield lambda *lines: judge.check_text("\n".join(("ruling: Sample", *lines)))["rulings"][0]


@pytest.mark.parametrize(("state", "status"), [("", "unsupported"), ("(exhausted)", "holds")])
def test_a_cost_that_two_sources_with_choices_might_pay_is_not_called_unpayable(
    check, state, status
):
    board = (f"A base: Pyre; Pyre {state}", "A runes: 0 Calm", "A hand: Ox; 2 blank cards")
    assert check(PYRE, OX, *board, "expect A cannot play Ox")["status"] == status


def test_a_cost_within_an_instruction_is_not_called_unpayable_either(check):
    card = "card Study: spell | You may pay [2] to draw 1."
    board = ("A base: 2 Pyre", "A runes: 0 Calm", "A hand: Study; 2 blank cards")
    result = check(PYRE, card, *board, "A plays Study", "chain resolves")
    assert result["status"] == "unsupported"
    assert "might help to pay" in result["message"]


def test_sources_that_feed_each_other_without_end_are_unsupported(check):
    card = "card Fount: gear | [1]: [Reaction] — [Add] [1][A]."
    imp = "card Imp: unit, 1 Might, 1 Fury"
    board = ("A base: Fount", "A runes: 0 Calm", "A hand: Imp")
    assert check(card, imp, *board, "expect A cannot play Imp")["status"] == "unsupported"


def test_a_loop_of_triggers_ends_as_unsupported(check):
    card = "card Spring: unit, 1 Might | When I become ready, exhaust me, then ready me."
    board = ("A base: Spring (exhausted)", "turn: B")
    result = check(card, *board, "B ends turn", "everything resolves")
    assert result["status"] == "unsupported", result["message"]
