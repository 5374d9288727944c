"""The quick tests before planning leave out nothing that other text makes legal."""

import pytest

from rules_db.database import open_database
from rules_engine.state.decisions import Hide, PlayCard
from rulings.checker import Checker

CARDS = (
    "card Study: spell, 1 energy | Draw 1.",
    "card Promise: spell | The next spell you play this turn has [Reaction].",
    "card Opener: gear | [E]: Draw 1.",
    "card Cat: unit, 1 Might",
)
ON_A_CHAIN = ("A base: Opener", "A hand: Study", "A activates Opener")
IN_A_SHOWDOWN = ("A at Left: Cat", "A hand: Study", "showdown at Left: A contesting, A has focus")
AMBUSH = ("A base: Opener", "A at Left: 1-Might unit", "A hand: Cat", "A activates Opener")


@pytest.fixture(scope="module")
def offered(shared_starter_db):
    with open_database(shared_starter_db) as db:
        checker = Checker(db)

        def kinds(*lines):
            (result,) = checker.check_text("\n".join(("ruling: Sample", *CARDS, *lines)))
            assert result.status == "holds", result.message
            return {type(action) for action in result.driver.table.actions()}

        yield kinds


@pytest.mark.parametrize(
    ("text", "position", "kind"),
    [
        ("Your spells have [Reaction].", ON_A_CHAIN, PlayCard),
        ("Your spells have [Action].", IN_A_SHOWDOWN, PlayCard),
        ("Friendly units have [Ambush].", AMBUSH, PlayCard),
        ("Your spells cost [1] less.", ("A runes: 0 Calm", "A hand: Study"), PlayCard),
        ("You may play spells from your trash.", ("A trash: Study",), PlayCard),
        ("Spells in your hand have [Hidden].", ("A at Left: Cat", "A hand: Study"), Hide),
    ],
)
def test_what_a_passive_ability_allows_is_offered(offered, text, position, kind):
    assert kind not in offered(*position)
    assert kind in offered(f"card Charm: gear | {text}", "A base: Charm", *position)


def test_action_is_not_fast_enough_for_a_chain(offered):
    charm = ("card Charm: gear | Your spells have [Action].", "A base: Charm")
    assert PlayCard not in offered(*charm, *ON_A_CHAIN)


def test_reaction_promised_to_the_next_spell_is_offered(offered):
    *board, opening = ON_A_CHAIN
    steps = ("A plays Promise", "chain resolves", opening)
    assert PlayCard in offered(*board, "A hand: Promise", *steps)
