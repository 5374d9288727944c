"""Read the topics in `situations/`, and find the topics that a question touches."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from answers.data_files import data_lines
from answers.questions.language.words import BREAK, stem
from grammar.rules.numbers import DOCUMENTS, Document

RuleKey = tuple[Document, str]
Verdict = Literal["yes", "no"]

_LEFT_OUT = {"a", "an", "the", "my", "their", "your", "his", "her", "its", "our", "theirs"}
_LONGEST_PHRASE = 4
_FILES = ("words", "objects", "playing", "abilities", "battlefields", "keywords", "tournaments")


@dataclass(frozen=True)
class Topic:
    rules: tuple[RuleKey, ...]
    wanted: tuple[frozenset[str], ...]
    unwanted: frozenset[str]

    def is_met(self, said: set[str]) -> bool:
        return not any(map(said.isdisjoint, self.wanted)) and said.isdisjoint(self.unwanted)


@dataclass(frozen=True)
class Topics:
    editions: dict[Document, str]
    """The editions whose numbers the topics use."""
    topics: tuple[Topic, ...]
    words: frozenset[str]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.words))

    @cached_property
    def _by_phrase(self) -> dict[str, list[int]]:
        """The places of the topics, under each phrase of their narrowest condition."""
        places = defaultdict(list)
        for place, topic in enumerate(self.topics):
            for each in min(topic.wanted, key=len):
                places[each].append(place)
        return places

    def touched(
        self, words: Sequence[str], features: Collection[str], weight: Callable[[str], float]
    ) -> Iterator[tuple[Topic, float]]:
        """Each topic whose conditions are met, with how much of the question speaks for it."""
        present = {each: weight(each) for each in phrases(words)}
        present |= {feature: weight(feature) for feature in features}
        keys = set(present)
        for place in sorted({place for each in keys for place in self._by_phrase.get(each, ())}):
            topic = self.topics[place]
            if not topic.is_met(keys):
                continue
            # One word may meet several conditions, but it is evidence only once.
            best = {max(sorted(keys & each), key=present.__getitem__) for each in topic.wanted}
            yield topic, sum(present[each] for each in best)


def phrases(words: Sequence[str]) -> set[str]:
    """Every run of a few words, as `phrase` would spell it."""
    stems = phrase(" ".join(words)).split()
    return {
        " ".join(stems[start : start + length])
        for length in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(stems) - length + 1)
    } - {BREAK}


def phrase(text: str) -> str:
    if text.startswith("@"):
        return text
    return " ".join(stem(word) for word in text.split() if word not in _LEFT_OUT)


@cache
def topics() -> Topics:
    editions: dict[Document, str] = {}
    lists: dict[str, frozenset[str]] = {}
    found = []
    lines = (line for name in _FILES for line in data_lines(f"situations/{name}.txt", __package__))
    text = "\n".join(lines)
    for left, right in re.findall(r"(?m)^(.+?) ?[:=] (.*)", text):
        if left in DOCUMENTS:
            editions[left] = right
        elif left.startswith("$"):
            lists[left] = options(right, lists)
        else:
            conditions = right.split(" & ")
            wanted = tuple(options(c, lists) for c in conditions if c[0] != "!")
            unwanted = options("|".join(c[1:] for c in conditions if c[0] == "!"), lists)
            found.append(Topic(rule_keys(left.split()), wanted, unwanted))
    return Topics(editions, tuple(found), frozenset(re.findall(r"(?<![@$\w-])[a-z]+", text)))


def options(condition: str, lists: dict[str, frozenset[str]]) -> frozenset[str]:
    """The phrases of `a|b c|$list|d $list`."""
    found: set[str] = set()
    for option in filter(None, map(str.strip, condition.split("|"))):
        before, dollar, name = option.partition("$")
        endings = lists[dollar + name] if dollar else [""]
        found.update(f"{phrase(before)} {ending}".strip() for ending in endings)
    return frozenset(found)


def rule_keys(numbers: Sequence[str]) -> tuple[RuleKey, ...]:
    return tuple(("tournament", n[2:]) if n.startswith("TR") else ("core", n) for n in numbers)
