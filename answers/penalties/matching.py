"""Rank infractions against a plain description, by their own text and by table talk."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from answers.data_files import data_lines
from answers.penalties.policy import Infraction
from answers.penalties.words import comparison, stems

NAMED = 20.0
"""The score for giving an infraction's name. A cue scores at most 12."""
_NEAR = 5
_MOST_FOR_WORDS, _HALFWAY = 7.0, 7.0
Phrase = tuple[str, ...]
_FILLER = (
    "a an the of to in on at for and or but is are was were be been it its i me my we our you he "
    "she his her him they their them that this with from by as if when what how who do does did "
    "has have had can not than then there so up out about player penalty"
)


@dataclass(frozen=True)
class _Cue:
    strength: int
    terms: tuple[str, ...]


@dataclass(frozen=True)
class _TableTalk:
    groups: dict[str, list[str]]
    cues: dict[str, list[_Cue]]
    hints: dict[str, list[str]]


class Description:
    def __init__(self, text: str, names: Iterable[str]) -> None:
        """Slips of the keyboard are mended towards the words of `names`."""
        known = {word for name in names for word in _phrase(name)}
        words = [_mended(word, known) for word in stems(text)]
        self._stems = (*words, *stems(comparison(text) or ""))

    def phrases(self) -> list[Phrase]:
        """Each word and each pair of words, once."""
        return list(dict.fromkeys([*zip(self._stems, strict=True), *pairwise(self._stems)]))

    def names(self, name: str) -> bool:
        return bool(self._ends(_phrase(name)))

    def cue_score(self, name: str) -> float:
        """Its strongest cue for the name, and a little for each other one."""
        cues = _table_talk().cues.get(name, [])
        met = sorted(cue.strength for cue in cues if all(map(self._meets, cue.terms)))
        return met[-1] + 0.04 * sum(met[:-1]) if met else 0.0

    def _meets(self, term: str) -> bool:
        return not self._places(term[1:]) if term[0] == "!" else bool(self._places(term))

    def _places(self, term: str) -> set[int]:
        """Where the term ends, each time that it occurs."""
        if "," in term:
            return {at for option in term.split(",") for at in self._places(option)}
        first, near, then = term.partition(">")
        if near:
            starts = self._places(first)
            return {at for at in self._places(then) if any(0 < at - s <= _NEAR for s in starts)}
        if "|" in term or term.isupper():
            options = term.split("|") if "|" in term else _table_talk().groups[term]
            return {at for option in options for at in self._places(option)}
        return self._ends(_phrase(term))

    def _ends(self, phrase: Phrase) -> set[int]:
        ends = range(len(phrase), len(self._stems) + 1) if phrase[0] in self._stems else ()
        return {end for end in ends if self._stems[end - len(phrase) : end] == phrase}


def rank(
    description: Description, infractions: Sequence[Infraction]
) -> list[tuple[float, Infraction]]:
    """Each infraction with its score, best first. Shared words alone score less than a good cue."""
    profiles = [_profile(infraction) for infraction in infractions]
    scored = []
    shared = [0.0] * len(profiles)
    for phrase in description.phrases():
        weights = [profile.get(phrase, 0.0) for profile in profiles]
        rarity = math.log(1 + len(profiles) / (1 + sum(weights)))
        shared = [total + weight * rarity for total, weight in zip(shared, weights, strict=True)]
    for infraction, overlap in zip(infractions, shared, strict=True):
        score = _MOST_FOR_WORDS * overlap / (overlap + _HALFWAY)
        score += description.cue_score(infraction.name) + NAMED * description.names(infraction.name)
        scored.append((score, infraction))
    return sorted(scored, key=lambda pair: -pair[0])


def _profile(infraction: Infraction) -> dict[Phrase, float]:
    """The words that point to an infraction, and how strongly."""
    examples = [clause.rule.text for clause in infraction.of_kind("example")]
    parts = (
        (0.15, [clause.rule.text for clause in infraction.clauses]),
        (0.5, [infraction.definition, *examples]),
        (1.0, [infraction.name]),
    )
    filler = set(_phrase(_FILLER))
    profile: dict[Phrase, float] = {
        (word,): weight
        for weight, texts in parts
        for text in texts
        for word in _phrase(text)
        if word not in filler
    }
    return profile | dict.fromkeys(map(_phrase, _table_talk().hints.get(infraction.name, [])), 1.0)


def _mended(word: str, known: set[str]) -> str:
    from rapidfuzz.distance import OSA

    if len(word) < 6 or word in known:
        return word
    near = (k for k in sorted(known) if k[0] == word[0] and OSA.distance(word, k) == 1)
    return next(near, word)


@lru_cache(maxsize=5_000)
def _phrase(text: str) -> Phrase:
    return tuple(stems(text))


@cache
def _table_talk() -> _TableTalk:
    talk, name = _TableTalk({}, {}, {}), ""
    for line in data_lines("table_talk.txt", __package__):
        first, *rest = line.split()
        if rest[:1] == ["="]:
            talk.groups.setdefault(first, []).extend(rest[1:])
        elif first == "~":
            talk.hints[name] = rest
        elif line.startswith(" "):
            talk.cues.setdefault(name, []).append(_Cue(int(first), tuple(rest)))
        else:
            name = line
    return talk
