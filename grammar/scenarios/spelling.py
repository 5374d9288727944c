"""How typed words are compared, and what a misspelt one may have meant."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache


@lru_cache(maxsize=20_000)
def key_of(text: str) -> str:
    """Words without their letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’.\u0300-\u036f]", "", letters)))


@lru_cache(maxsize=4_000)
def stems_of(text: str) -> tuple[str, ...]:
    """The words of its key, in the singular."""
    return tuple(word.removesuffix("s") or word for word in key_of(text).split())


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_key = {key_of(each): each for each in known}
    key = key_of(typed)
    shuffled = [other for other in by_key if sorted(other) == sorted(key)]
    close = shuffled or get_close_matches(key, by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing."""
    match = nearest(typed, known)
    return f' Did you mean "{match}"?' if match else ""
