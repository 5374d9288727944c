"""Naive Bayes over the words, and pairs of words, of the example questions in this folder."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from answers.data_files import data_lines
from answers.questions.language.reading import CARD, Question
from answers.questions.language.words import BREAK, stem, translate

_CHAMPION = "<champion>"  # also the name of a character, and of a deck
_SMOOTHING = 0.3


def sounds_off_topic(question: Question) -> float:
    """The log odds, from its wording alone, that a question is not about the rules."""
    words = list(question.words)
    for mention in question.mentions:
        champion = any("," in card.name for card in mention.candidates)
        words[mention.start] = _CHAMPION if champion else CARD
    ours, others, sizes = _examples()
    return sum(
        math.log((others[each] + _SMOOTHING) / (ours[each] + _SMOOTHING) * sizes)
        for each in _features(words)
        if each in ours or each in others
    )


def has_a_cue(question: Question) -> bool:
    """Whether it has a turn of phrase that belongs to another subject."""
    return bool(_cues().search(question.plain.replace(CARD, "_")))


def is_in_a_rules_question(term: str) -> bool:
    return term in _examples()[0]


@cache
def _cues() -> re.Pattern[str]:
    return re.compile("|".join(data_lines("cues.txt", __package__)))


@cache
def _examples() -> tuple[Counter[str], Counter[str], float]:
    """How many examples of each side have each feature, and the ratio of the sides' sizes."""
    ours = _counted("rules.txt", "tournaments.txt")
    others = _counted("hobby.txt", "elsewhere.txt")
    smoothed = _SMOOTHING * len(ours.keys() | others.keys())
    return ours, others, (ours.total() + smoothed) / (others.total() + smoothed)


def _counted(*names: str) -> Counter[str]:
    lines = (line for name in names for line in data_lines(name, __package__))
    return Counter(each for line in lines for each in _features(translate(line.split())))


def _features(words: Iterable[str]) -> list[str]:
    stems = [stem(word) for word in words if word != BREAK]
    return list(dict.fromkeys((*stems, *map(" ".join, pairwise(("^", *stems))))))
