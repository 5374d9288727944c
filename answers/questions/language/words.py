"""Split text into words, put players' slang into the game's terms, and stem."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from answers.data_files import data_lines

BREAK = ","
"""The one word that stands for any punctuation between clauses."""

_WORD = re.compile(r"\dv\d|(?<![^\s(])[+-]\d+|\d+|[^\W\d_]+|[,;:?!()—–\n]|\.(?=\s|$)")
_UNSEEN = re.compile(r"['’‘ʼ`\u0300-\u036f\u200b\ufeff]|(?<=\b[a-z])\.(?=[a-z]\b)|(?<=\.[a-z])\.")
_ENDING = re.compile(r"(?<=\w\w)i(?:es|ed)$|(?<=\w{3})(?:ing|(?<!e)ed)$|(?<=\w[^sui])s$")


def split(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes; numbers keep their sign."""
    bare = _UNSEEN.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return [word if word[-1].isalnum() else BREAK for word in _WORD.findall(bare)]


def translate(words: Sequence[str]) -> list[str]:
    """Slang, shorthand, contractions and Magic's words, as Riftbound says them."""
    slang, plain, at = _slang(), [], 0
    while at < len(words):
        for typed, meant in slang.get(words[at], ()):
            if tuple(words[at : at + len(typed)]) == typed:
                plain += meant
                at += len(typed)
                break
        else:
            plain.append(words[at])
            at += 1
    return plain


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The same for every form of a word: `dies`, `died` and `dying`."""
    word = _irregular().get(word, word)
    if ending := _ENDING.search(word):
        word = word[: ending.start()] + "y" * (ending[0] in ("ies", "ied"))
        word = re.sub(r"([bgmnprt])\1$", r"\1", word)
    return word.removesuffix("e") if len(word) > 3 else word


def terms(words: Iterable[str]) -> list[str]:
    """The stems of the words that say what a text is about."""
    small = small_words()
    return [stem(word) for word in words if word not in small and word != BREAK]


@cache
def small_words() -> frozenset[str]:
    return frozenset(" ".join(data_lines("small.txt", __package__)).split())


@cache
def everyday_stems() -> frozenset[str]:
    """Words that are never taken for a misspelt or shortened card name."""
    listed = " ".join(data_lines("everyday.txt", __package__)).split()
    return frozenset(map(stem, (*listed, *small_words(), *_slang(), *_irregular())))


def pairs(name: str) -> Iterator[tuple[str, str]]:
    """Each left side of a file of `one, another = meaning` lines, with its meaning."""
    for line in data_lines(name, __package__):
        spellings, _, meaning = line.partition("=")
        for spelling in spellings.split(","):
            yield spelling.strip(), meaning.strip()


@cache
def _slang() -> dict[str, list[tuple[tuple[str, ...], list[str]]]]:
    """Phrases by their first word, longest first."""
    slang: dict[str, list[tuple[tuple[str, ...], list[str]]]] = {}
    for typed, meant in sorted(pairs("slang.txt"), key=lambda pair: -len(pair[0])):
        phrase = tuple(typed.split())
        slang.setdefault(phrase[0], []).append((phrase, meant.split()))
    return slang


@cache
def _irregular() -> dict[str, str]:
    return dict(pairs("forms.txt"))
