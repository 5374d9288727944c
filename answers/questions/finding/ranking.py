"""Rank the rules for a question, by adding up several kinds of evidence."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from answers.questions.finding.examples import examples
from answers.questions.finding.precedents import Precedent
from answers.questions.finding.topics import RuleKey, topics
from answers.questions.knowledge import Knowledge, is_bare_heading
from answers.questions.language.reading import Question
from answers.questions.language.words import split, terms
from rules_db.cards.text import REMINDER
from rules_db.database import Database


class _Weights(NamedTuple):
    """Beside the topics' weight of 1."""

    examples: float
    precedents: float
    text: float
    text_in_section: float


# Tuned on the odd lines of the benchmark, and on each batch of examples with that batch left out.
_WITH_CARDS, _WITHOUT_CARDS = _Weights(1.2, 0.45, 0.05, 0.35), _Weights(0.8, 0.3, 0.25, 0.5)
_FLATTENING = 0.7  # so that agreement beats one loud voice
_CARD_TEXT_WEIGHT = 0.2
_NEXT_IN_TOPIC, _NEXT_CITATION, _FURTHER_TOPICS = 0.78, 0.93, 0.5
_MOST_SIMILAR, _MOST_VOTERS, _MOST_BY_TEXT = 24, 8, 100
# So many cards have these that they say little about a question.
_COMMON_FEATURES = frozenset(
    {"@unit", "@spell", "@gear", "@trigger", "@target", "@this-turn", "@here", "@pump", "@passive"}
    | {"@play-effect", "@activated", "@may", "@action", "@reaction", "@deal", "@kill", "@move"}
)

Scores = dict[RuleKey, float]


@dataclass(frozen=True)
class Similar:
    precedent: Precedent
    asked: Question
    likeness: float
    """From 0 to about 1, which is a precedent that has every telling word of the question."""


def similar(
    known: Knowledge, question: Question, usable: Callable[[Precedent], bool]
) -> list[Similar]:
    """The precedents most like a question, best first."""
    index = known.precedent_index
    query = dict.fromkeys(question.terms, 1.0)
    for mention in question.mentions:
        share = len(mention.candidates) ** -0.5
        query |= dict.fromkeys((entry.slug for entry in mention.candidates), share)
    whole = 1.6 * sum(min(index.rarity(term), 5.0) * weight for term, weight in query.items())
    scores = index.scores(_card_text(question) | query)
    found = []
    for place in sorted(scores, key=lambda place: -scores[place]):
        if usable(precedent := known.precedents[place]):
            found.append(Similar(precedent, known.asked[place], scores[place] / whole))
        if len(found) == _MOST_SIMILAR:
            break
    return found


def rank_rules(
    db: Database, known: Knowledge, question: Question, alike: Sequence[Similar]
) -> list[RuleKey]:
    """The rules that have any evidence, best first."""
    features = _features(db, known, question)
    weights = _WITH_CARDS if question.mentions else _WITHOUT_CARDS
    total: Scores = defaultdict(float)
    for weight, scores in (
        (1.0, _by_topic(db, known, question, features)),
        (weights.examples, _by_example(db, known, question, features)),
        (weights.precedents, _by_precedent(db, known, alike)),
    ):
        for rule, score in scores.items():
            total[rule] += weight * score**_FLATTENING
    # The other evidence often has the right section, and the wording then picks the rule in it.
    sections = {_section(rule): total[rule] for rule in sorted(total, key=total.__getitem__)}
    best = max(sections.values(), default=1.0)
    for rule, score in _by_text(known, question).items():
        backing = sections.get(_section(rule), 0) / best
        total[rule] += score * (weights.text + weights.text_in_section * backing)
    return sorted(total, key=lambda rule: -total[rule])


def _section(rule: RuleKey) -> RuleKey:
    return rule[0], rule[1].partition(".")[0]


def _by_example(
    db: Database, known: Knowledge, question: Question, features: frozenset[str]
) -> Scores:
    votes = examples().votes(question, features)
    here = {known.renumbered(db, rule, topics().editions[rule[0]]): votes[rule] for rule in votes}
    return _scaled({rule: score for rule, score in here.items() if rule}, least=0.3)


def _by_topic(
    db: Database, known: Knowledge, question: Question, features: frozenset[str]
) -> Scores:
    def weight(said: str) -> float:
        if said.startswith("@"):
            return 0.35 if said in _COMMON_FEATURES else 0.8
        if said not in question.terms:
            return 1.25 if " " in said else 0.5
        return min(1.2, 0.15 + known.precedent_index.rarity(said) / 4.2)

    votes: dict[RuleKey, list[float]] = defaultdict(list)
    for topic, evidence in topics().touched(question.words, features, weight):
        # Several weak words that merely co-occur should not outweigh one telling word.
        strength = max(0.05, evidence - 0.15 * (len(topic.wanted) - 1)) ** 1.3
        for place, rule in enumerate(topic.rules):
            if here := known.renumbered(db, rule, topics().editions[rule[0]]):
                votes[here].append(strength * _NEXT_IN_TOPIC**place)
    scores = {rule: max(v) + _FURTHER_TOPICS * (sum(v) - max(v)) for rule, v in votes.items()}
    return _scaled(scores, least=1.5)


def _features(db: Database, known: Knowledge, question: Question) -> frozenset[str]:
    if not question.mentions:
        return frozenset()
    from answers.questions.finding.involvement import together

    each_card = {
        mention.candidates[0].slug: frozenset().union(
            *(known.features(db, entry) for entry in mention.candidates)
        )
        for mention in question.mentions
    }
    return together(list(each_card.values()))


def _by_text(known: Knowledge, question: Question) -> Scores:
    scores = known.rule_index.scores(_card_text(question) | dict.fromkeys(question.terms, 1.0))
    found = {}
    for place in heapq.nlargest(_MOST_BY_TEXT, scores, key=scores.__getitem__):
        key = known.keys[place]
        found[key] = scores[place] * (0.5 if is_bare_heading(known.rules[key]) else 1)
    return _scaled(found, least=8)


def _by_precedent(db: Database, known: Knowledge, alike: Sequence[Similar]) -> Scores:
    scores: Scores = defaultdict(float)
    for each in [each for each in alike if each.precedent.cites][:_MOST_VOTERS]:
        for place, rule in enumerate(known.cited(db, each.precedent)):
            scores[rule] += each.likeness**2 * _NEXT_CITATION**place
    return _scaled(scores, least=0.3)


def _card_text(question: Question) -> dict[str, float]:
    texts = (REMINDER.sub("", f"{card.text} {card.effect_text}") for card in question.cards)
    return {term: _CARD_TEXT_WEIGHT for text in texts for term in terms(split(text)) if term[2:]}


def _scaled(scores: Scores, least: float) -> Scores:
    """The best becomes 1, unless it is below `least`: weak evidence stays weak."""
    top = max([least, *scores.values()])
    return {rule: score / top for rule, score in scores.items()}
