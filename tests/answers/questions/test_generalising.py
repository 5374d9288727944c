from pathlib import Path

import pytest

from answers.questions.generalising import general_answer
from answers.questions.generalising.bearings import bearings, known_concepts, waivers
from answers.questions.generalising.traits import traits
from answers.questions.settled.thesaurus import thesaurus
from rules_db.cards.catalog import Catalog


def cases(name):
    lines = (Path(__file__).parent / "cards" / name).read_text(encoding="utf-8").splitlines()
    return [line.split(" ", 1) for line in lines if line and not line.startswith("#")]


@pytest.fixture
def verdict(db, known):
    def verdict(text):
        question = known.read(db, text)
        assert question.mentions, text
        found = general_answer(db, known, question)
        return found and found.verdict

    return verdict


def test_general_questions_dressed_in_cards_get_their_verdicts(verdict):
    assert [text for label, text in cases("dressed.txt") if verdict(text) != label] == []


def test_a_card_that_is_the_exception_gets_no_wrong_verdict(verdict):
    wrong = [text for label, text in cases("exceptions.txt") if verdict(text) not in (label, None)]
    assert wrong == []


def test_the_answer_says_how_each_card_was_taken(asked):
    answer = asked("can i pay repeat three times on Bellows Breath")
    assert (answer.finding.basis, answer.finding.verdict) == ("fact", "no")
    assert answer.rules[0].number == "820.1.c.3"
    assert answer.notes[0].startswith("This is the general rule")
    assert answer.notes[1] == "Taken as a spell with Repeat: Bellows Breath."


def test_bearings_name_only_real_concepts_and_traits(db):
    assert known_concepts() <= {"timed", "lacking"}.union(*thesaurus().classes.values())
    real = set().union(*map(traits, Catalog(db).cards()))
    assert set(bearings()).union(*(waiver.traits for waiver in waivers())) <= real
