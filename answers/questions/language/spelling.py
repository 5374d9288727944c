"""Mend a slip of the finger, without turning one real word into another."""

from collections import defaultdict
from collections.abc import Iterable

from answers.questions.language.words import stem

_SHORTEST, _LONG = 5, 10
# Letters that stand side by side here are typed for each other: neighbouring keys, and like sounds.
_CONFUSED = "qwertyuiop asdfghjkl zxcvbnm aeiyeoaiueauo kcsz"


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        self._by_initial: dict[str, set[str]] = defaultdict(set)
        for word in words:
            self._by_initial[word[0]].add(word)

    def __contains__(self, word: str) -> bool:
        return word in self._by_initial.get(word[0], ())

    def nearest(self, typed: str) -> str | None:
        """The one word that is a slip away, or two if long. The likeliest slip drops a letter."""
        if len(typed) < _SHORTEST:
            return None
        from rapidfuzz.distance import OSA

        allowed = 1 if len(typed) < _LONG else 2
        near = {
            word: distance
            for word in self._by_initial.get(typed[0], ())
            if (distance := OSA.distance(typed, word, score_cutoff=allowed)) <= allowed
            if distance > 1 or _is_likely(typed, word)
        }
        ranks = {word: (distance, -len(word)) for word, distance in near.items()}
        best = sorted(word for word, rank in ranks.items() if rank == min(ranks.values()))
        return best[0] if len(set(map(stem, best))) == 1 else None


def _is_likely(typed: str, meant: str) -> bool:
    """In a short word, a letter from far across the keyboard makes another word: train, trait."""
    if len(typed) != len(meant) or len(typed) > 7 or sorted(typed) == sorted(meant):
        return True
    slip = next(one + other for one, other in zip(typed, meant, strict=True) if one != other)
    return slip in _CONFUSED or slip[::-1] in _CONFUSED
