"""Model-labelled questions, each with the rules that decide it. Those like a new one vote.

A line in `labelled/` is `rules : the question : @features of its cards`, with each card as
`<its-slug>`. Rules are numbered as the topics' are.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise

from answers.data_files import data_lines
from answers.questions.finding.index import Index
from answers.questions.finding.topics import RuleKey, phrase, rule_keys
from answers.questions.language.reading import CARD, Question
from answers.questions.language.words import BREAK, terms, translate

_MOST_VOTERS = 20
_LESSER_WEIGHT = 0.4  # of a pair of words, or a feature
_LEAST_RARITY, _MOST_RARITY = 1.2, 6.0  # a commoner term is slow to look up, and says little


class Examples:
    def __init__(self, lines: Iterable[str]) -> None:
        rows = [line.split(" :") for line in lines]
        self.rules = [rule_keys(row[0].split()) for row in rows]
        self._index = Index(_example_terms(text, features) for _, text, features in rows)

    def votes(self, question: Question, features: Collection[str]) -> dict[RuleKey, float]:
        """An example that has all that the question has gives each of its rules about 1."""
        query = dict.fromkeys((*_pairs(question.words), *sorted(features)), _LESSER_WEIGHT)
        query |= dict.fromkeys(question.terms, 1.0)
        for mention in question.mentions:
            share = len(mention.candidates) ** -0.5
            query |= {f"<{card.slug}>": share for card in mention.candidates}
        rarity = {term: min(self._index.rarity(term), _MOST_RARITY) for term in query}
        whole = sum(rarity[term] * weight for term, weight in query.items())
        scores = self._index.scores({t: w for t, w in query.items() if rarity[t] > _LEAST_RARITY})
        votes: dict[RuleKey, float] = defaultdict(float)
        for place in heapq.nlargest(_MOST_VOTERS, scores, key=scores.__getitem__):
            for rule in self.rules[place]:
                votes[rule] += (scores[place] / whole) ** 2
        return votes


@cache
def examples() -> Examples:
    return Examples(data_lines("labelled", __package__))


def _example_terms(text: str, features: str) -> set[str]:
    words = translate(text.split())
    pairs = _pairs([CARD if word[0] == "<" else word for word in words])
    return {*terms(words), *pairs, *features.split()}


def _pairs(words: Sequence[str]) -> list[str]:
    stems = phrase(" ".join(words)).split()
    return [" ".join(pair) for pair in pairwise(stems) if BREAK not in pair]
