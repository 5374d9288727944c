from collections import defaultdict
from pathlib import Path

import pytest

from answers.questions.settled.clauses import clauses
from answers.questions.settled.patterns import named
from answers.questions.settled.principles import fitting, principles
from answers.questions.settled.thesaurus import entries, thesaurus

HERE = Path(__file__).parent


def cases(name):
    lines = (HERE / name).read_text(encoding="utf-8").splitlines()
    return [line.split(" ", 1) for line in lines if line and not line.startswith("#")]


@pytest.fixture
def verdict(known):
    def verdict(text):
        asked = clauses(known.reader.read(text))
        found = {verdict for _, verdict in fitting(asked)} if asked else set()
        return found.pop() if len(found) == 1 else None

    return verdict


def test_general_questions_get_their_verdicts(verdict):
    assert [text for label, text in cases("general.txt") if verdict(text) != label] == []


@pytest.mark.parametrize("file", sorted(HERE.glob("near-misses/*")), ids=lambda file: file.stem)
def test_near_misses_get_no_wrong_verdict(verdict, file):
    wrong = [text for label, text in cases(file) if verdict(text) not in (label, None)]
    assert wrong == []


def test_principles_name_only_concepts_of_the_thesaurus():
    concepts = set().union(*thesaurus().classes.values(), ",")
    for principle in principles():
        assert principle.shapes
        assert principle.text or all(shape.verdict is None for shape in principle.shapes)
        for shape in principle.shapes:
            texts = (shape.asks, *shape.conditions, shape.anywhere, shape.in_scene, shape.barred)
            assert named(" ".join(texts)) <= concepts, shape
            assert all(shape.conditions), shape


def test_no_phrase_has_two_meanings():
    meanings = defaultdict(set)
    for _, meant, phrases in entries():
        for phrase in phrases:
            meanings[phrase].add(meant)
    assert {phrase: meant for phrase, meant in meanings.items() if len(meant) > 1} == {}
