"""Whatever happens in a game can be told, and whatever is asked can be put as a question."""

from random import Random

import pytest

from grammar.abilities.card import Card
from grammar.abilities.facts import CardType, Facts
from grammar.abilities.terms import Zone
from rules_db.cards.catalog import Catalog
from rules_db.database import open_database
from rules_engine.selfplay.decks import DeckMaker
from rules_engine.setup import new_game
from rules_engine.state.decisions import StandardMove
from rules_engine.state.events import Note
from rules_engine.state.game import Game, Step, Turn
from rules_engine.table import Table
from rulings.explaining import Question, describe_action, describe_decision, explain, explain_might


def test_a_move_is_offered_and_asked_about_by_name():
    game = Game()
    game.turn = Turn(0, 3, Step.MAIN)
    field = game.create(Card(Facts("Bridge", (CardType.BATTLEFIELD,))), Zone.BATTLEFIELDS, None)
    scout = game.create(Card(Facts("Scout", (CardType.UNIT,), might=2)), Zone.BOARD, 0)
    field.label, scout.buffs = "Left", 1
    table = Table(game)
    assert sorted(describe_action(game, a) for a in table.actions()) == [
        "End the turn",
        "Move to Left",
    ]
    table.act(0, StandardMove(field.id))
    assert describe_decision(game, table.decision) == Question(
        "Which unit does A move?", ("Scout",)
    )
    assert explain_might(game, scout) == "2 printed, +1 buff"
    assert explain(game, []) == []


@pytest.fixture(scope="module")
def maker(official_db):
    with open_database(official_db, read_only=True) as db:
        return DeckMaker([card for card in Catalog(db).cards() if card.playable])


@pytest.mark.parametrize("seed", range(3))
def test_random_games_on_official_cards_are_told_in_whole_sentences(maker, seed):
    random = Random(seed)
    game = new_game([maker.deck(random), maker.deck(random)], seed=seed)
    table = Table(game)
    for _ in range(400):
        if table.decision:
            question = describe_decision(game, table.decision)
            assert len(question.labels) == len(table.decision.options)
            assert all(question.labels)
            table.answer(random.choice(table.decision.options))
        elif game.priority is not None:
            actions = {describe_action(game, action): action for action in table.actions()}
            plays = [a for text, a in actions.items() if "Rune's" not in text]
            table.act(game.priority, random.choice(plays))
    cut = random.randrange(len(game.log))
    for events in (game.log, game.log[cut:]):
        for line in explain(game, events) + explain(game, events[:300], verbose=True):
            assert not line.text[0].islower() and line.text.endswith(".")
            assert not any(junk in line.text for junk in ("None", "nobody", "  ", "..", " ."))
    lines = explain(game, game.log)
    turns = sum(event.verb is Note.TURN for event in game.log)
    assert sum("turn begins" in line.text for line in lines) == turns > 2
