"""Compare what two rules say, whatever their numbers, punctuation and spacing."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel

from grammar.rules.model import ParsedRule

# A rule number, or a bare one that follows a word such as "rule".
_REFERENCE = re.compile(
    r"(?=\d{3})(?:\b\d{3}(?=\.\w)|(?:(?<=rule )|(?<=rules )|(?<=see )|(?<=section )|(?<=[ct]r )"
    r"|(?<=under )|(?<=in )|(?<=\d{3} or )|(?<=\d{3} and ))\d{3}\b)"
    r"(?:\.(?:\d+|[a-z]\d?)\b)*(?:-[a-z]\b)?"
)
_POINTER = re.compile(r"\bsee (?:rule |section |cr )?§.{0,80}? for more \w+[^.]*")
_APOSTROPHE = re.compile("['’‘]")
_WORD = re.compile(r"[^\W_]+|[§+<>=]|-(?=\d|\[)")


def words(text: str) -> list[str]:
    """Lower-case words and signs, with `§` for each cross-reference's number."""
    return _WORD.findall(_masked(text))


class Wording:
    """A rule as the matcher sees it."""

    def __init__(self, rule: ParsedRule) -> None:
        masked = _masked(rule.text)
        self.key = "".join(_WORD.findall(masked))
        self.whole = _stems(masked)
        self.body = _stems(_masked(rule.body)) if rule.examples else self.whole
        self.pairs = set(pairwise(self.whole))
        self.body_pairs = set(pairwise(self.body))


class Likeness:
    """Scores two wordings from 0 to 1, by their order of words and by the rare words they share."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        uses = Counter(word for wording in wordings for word in set(wording.whole))
        self._weight = {word: math.log(1 + len(wordings) / count) for word, count in uses.items()}

    def __call__(self, old: Wording, new: Wording) -> float:
        if old.key == new.key:
            return 1.0
        score = self._score(old.body, new.body)
        if len(old.whole) > len(old.body) and len(new.whole) > len(new.body):
            score = max(score, (score + self._score(old.whole, new.whole)) / 2)
        return 0.98 * score

    def share(self, part: Wording, found: Iterable[str]) -> float:
        """How much of a rule's body these stems make up, with rare ones counting more."""
        own = set(part.body)
        return self._total(own.intersection(found)) / self._total(own) if own else 0.0

    def _score(self, old: list[str], new: list[str]) -> float:
        if not old or not new:
            return 0.0
        first, second = set(old), set(new)
        shared = self._total(first & second) / math.sqrt(self._total(first) * self._total(second))
        return (shared + Indel.normalized_similarity(old, new)) / 2

    def _total(self, stems: Iterable[str]) -> float:
        return math.fsum(map(self._weight.__getitem__, stems))


def _masked(text: str) -> str:
    return _REFERENCE.sub("§", _APOSTROPHE.sub("", " ".join(text.lower().split())))


def _stems(masked: str) -> list[str]:
    """Words without their endings. "See rule ... for more information" says nothing of a rule."""
    found = _WORD.findall(_POINTER.sub("", masked)) or _WORD.findall(masked)
    return list(map(_stem, found))


@lru_cache(maxsize=2**13)
def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|ing|ed|es|s|e|y)$", "", word)
