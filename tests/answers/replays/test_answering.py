import random
from pathlib import Path

import pytest

from answers.questions.knowledge import knowledge
from answers.replays import replay_question
from answers.replays.stand_ins import TEXTS, stand_in
from grammar.abilities.facts import CardType
from grammar.cards import parse_card
from rules_db.database import open_database
from rules_db.documents.editions import choose_editions
from rulings.checker import Checker


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@pytest.fixture(scope="module")
def db(official_db):
    with open_database(official_db, read_only=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def replay(db):
    known = knowledge(db, choose_editions(db, "1.5", None))
    return lambda text: replay_question(db, known.read(db, text), "1.5")


@pytest.fixture(scope="module")
def checker(db):
    return Checker(db)


@pytest.mark.parametrize("row", [*rows("verdicts.txt"), *rows("played.txt")])
def test_verdicts(replay, checker, row):
    expected, text = row.split(" ", 1)
    answer = replay(text)
    assert ((answer.verdict or "open") if answer else "-") == expected
    if answer:
        assert checker.check_text(answer.scenario, "1.5")[0].status == "holds"


def test_what_is_easily_misread_gets_the_right_verdict_or_none(replay):
    cases = (row.split(" ", 1) for row in rows("traps.txt"))
    answers = ((expected, text, replay(text)) for expected, text in cases)
    given = ((expected, text, each.verdict) for expected, text, each in answers if each)
    assert [text for expected, text, verdict in given if verdict not in (None, expected)] == []


def test_a_dependence_is_named(replay):
    answer = replay("can i gust a unit after they discipline it")
    assert answer.verdict is None
    assert "But if Foe has 1 Might: A can play Gust" in answer.reason


def test_a_yes_says_what_it_takes_for_granted(replay):
    answer = replay("can i gust a 3 might unit")
    assert answer.verdict == "yes"
    assert answer.reason.endswith("otherwise if Foe is in base.")
    assert replay("can i gust a unit").reason.endswith("in base, or if Foe has 4 Might.")


def test_a_world_that_is_set_aside_is_named(replay):
    answer = replay("does vex apathetic stun units they play to base")
    assert answer.reason.endswith("It would be otherwise if Vex, Apathetic is in base.")


def test_a_token_never_reaches_the_hand(replay):
    answer = replay("they gust my recruit token, does it get bounced")
    assert answer.verdict is None
    assert answer.reason.startswith("Ally leaves the board and, being a token, ceases to exist.")


@pytest.mark.parametrize("text", TEXTS)
def test_stand_ins_are_what_their_text_says(text):
    units = ("none", "deathknell", "play effect", "legion", "activated", "token")
    kind = CardType.UNIT if text in units else CardType.SPELL
    card, line = stand_in(CardType.GEAR if text == "equipment" else kind, text, amount=2)
    assert parse_card(card.facts, line.partition(" | ")[2]) == card


def test_spliced_questions_are_played_or_left_alone(replay, checker):
    questions = [row.split()[1:] for row in rows("verdicts.txt")]
    chance = random.Random(7)
    played = 0
    for _ in range(300):
        one, other = chance.sample(questions, 2)
        words = one[: chance.randrange(1, len(one))] + other[chance.randrange(len(other)) :]
        if answer := replay(" ".join(words)):
            played += 1
            assert checker.check_text(answer.scenario, "1.5")[0].status == "holds"
    assert played > 10
