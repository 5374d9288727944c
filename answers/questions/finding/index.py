"""BM25 over a few thousand short texts, in memory."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

_K1 = 1.2


class Index:
    def __init__(self, texts: Iterable[Iterable[str]], length_matters: float = 0.75) -> None:
        """Each text is its terms, and is known by its place in `texts`."""
        self._texts = [Counter(text) for text in texts]
        self._having = Counter(chain.from_iterable(self._texts))
        lengths = [text.total() for text in self._texts]
        mean = sum(lengths) / len(lengths) if any(lengths) else 1
        self._norms = [_K1 * (1 - length_matters + length_matters * n / mean) for n in lengths]
        self._postings: dict[str, list[tuple[int, float]]] = {}

    def rarity(self, term: str) -> float:
        """Inverse document frequency."""
        having = self._having[term]
        return math.log(1 + (len(self._texts) - having + 0.5) / (having + 0.5))

    def scores(self, query: Mapping[str, float]) -> dict[int, float]:
        """The score of each text that has one of the weighted terms."""
        scores: dict[int, float] = defaultdict(float)
        for term, weight in query.items():
            if term in self._having:
                gain = weight * self.rarity(term) * (_K1 + 1)
                for place, share in self._shares(term):
                    scores[place] += gain * share
        return scores

    def _shares(self, term: str) -> list[tuple[int, float]]:
        """Listed when first asked for, since a process that answers once needs few terms."""
        if term not in self._postings:
            self._postings[term] = [
                (place, text[term] / (text[term] + self._norms[place]))
                for place, text in enumerate(self._texts)
                if term in text
            ]
        return self._postings[term]
