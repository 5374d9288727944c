"""Put a question into the few words that the parser knows, keeping each word's inflection."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from answers.data_files import data_lines
from answers.questions.language.reading import CARD
from answers.replays.language.vocabulary import KNOWN


class Token(NamedTuple):
    word: str
    form: str = ""  # "s", "ed" or "ing"
    loose: bool = False  # some other word was typed


END = Token("")
_ENDINGS = (
    *(("s", "", "s"), ("es", "", "s"), ("ies", "y", "s"), ("ed", "e", "ed"), ("ed", "", "ed")),
    *(("ied", "y", "ed"), ("ing", "e", "ing"), ("ing", "", "ing"), ("ying", "ie", "ing")),
)
_THING = (
    r"(?:(?:it|him|her)(?:self)?|them"
    r"|(?:(?:my|their|an?|the|that) )?(?:\S+ ){0,3}?(?:unit|C\d+|token|recruit|sprite|mech)s?)"
)


def numbered(words: Sequence[str]) -> str:
    """The words as a line, in which each card is `C` and its number."""
    numbers = iter(range(len(words)))
    return " ".join(f"C{next(numbers)}" if word == CARD else word for word in words)


def plain_tokens(line: str) -> list[Token]:
    """A word that the table lacks is left as it is."""
    for typed, meant in _rewordings():
        line = " ".join(typed.sub(meant, line).split())
    said = line.split()
    lemmas = [_lemma(word) for word in said]
    tokens: list[Token] = []
    at = 0
    while at < len(said):
        length, meant_words = _meaning(said, lemmas, at)
        form = lemmas[at].form or lemmas[at + length - 1].form * bool(length)
        lemmas_typed = {lemma.word for lemma in lemmas[at : at + length]}
        tokens += [Token(word, form, word not in lemmas_typed) for word in meant_words]
        tokens += [Token(said[at], form)] * (not length)
        at += length or 1
    return tokens


def _meaning(said: Sequence[str], lemmas: Sequence[Token], at: int) -> tuple[int, Sequence[str]]:
    table = _table()
    fitting = (
        (len(phrase), meant)
        for first in dict.fromkeys((said[at], lemmas[at].word))
        for phrase, meant in table.get(first, {}).items()
        if at + len(phrase) <= len(said)
        and all(word in (said[i], lemmas[i].word) for i, word in enumerate(phrase, at))
    )
    return max(fitting, key=lambda found: found[0], default=(0, ()))


@lru_cache(maxsize=5_000)
def _lemma(word: str) -> Token:
    if word in _past():
        return Token(_past()[word], "ed")
    for ending, restored, form in _ENDINGS if word not in KNOWN else ():
        bare = word.removesuffix(ending)
        undoubled = bare[:-1] if len(bare) > 3 and bare[-1] == bare[-2] and form != "s" else ""
        for lemma in (bare + restored, undoubled) if bare != word and len(bare) > 0 else ():
            if lemma in _words() and len(lemma) > 1:
                return Token(lemma, form)
    return Token(word)


@cache
def _words() -> frozenset[str]:
    return frozenset(word for each in _table().values() for phrase in each for word in phrase)


@cache
def _table() -> dict[str, dict[tuple[str, ...], list[str]]]:
    """Phrases by their first word."""
    table: dict[str, dict[tuple[str, ...], list[str]]] = {word: {(word,): [word]} for word in KNOWN}
    for phrases, meant in _rows("wording.txt", "="):
        for phrase in map(str.split, phrases.split(",")):
            table.setdefault(phrase[0], {})[tuple(phrase)] = meant.split()
    return table


@cache
def _past() -> dict[str, str]:
    return dict(_rows("past.txt", "="))


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(rf"(?<!\S)(?:{typed.replace('$thing', _THING)})(?!\S)"), meant)
        for typed, meant in _rows("rewordings", " =>")
    ]


def _rows(name: str, sign: str) -> Iterator[tuple[str, str]]:
    for line in data_lines(name, __package__):
        left, _, right = line.partition(sign)
        yield left.strip(), right.strip()
