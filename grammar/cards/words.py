"""Card text as people print or type it, cut into sentences of plain lower-case words."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from grammar.abilities.facts import DOMAIN_SYMBOLS
from grammar.cards.refusal import require
from grammar.cards.vocabulary import NAMES

OWN_NAME = "<name>"

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("·●▪◦", "•")
    | dict.fromkeys("\ufeff\u200b\u00ad", "")
)
_SYMBOLS = {
    **dict.fromkeys(("m", "s", "might"), "might"),
    **dict.fromkeys(("e", "t", "tap", "exhaust"), "[e]"),
    **dict.fromkeys(("a", "rainbow"), "[a]"),
    **dict.fromkeys((">", ">>"), "—"),
    **{letter.lower(): f"[{letter.lower()}]" for letter in (*DOMAIN_SYMBOLS, "C")},
    **{domain.lower(): f"[{letter.lower()}]" for letter, domain in DOMAIN_SYMBOLS.items()},
    "or": "•",
}
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_SAME = {
    **{word: str(value) for value, word in enumerate(_NUMBERS.split(), start=2)},
    **dict.fromkeys(("am", "are", "'m", "'re"), "is"),
    **dict.fromkeys(("has", "'ve"), "have"),
    "an": "a",
    "destroy": "kill",
    "i": "me",
    "were": "was",
    "does": "do",
    "doesn't": "don't",
    "cannot": "can't",
    "'": "'s",
}
_TWO_WORDS = {
    "another": ("an", "other"),
    "isn't": ("is", "not"),
    "aren't": ("are", "not"),
    "wasn't": ("was", "not"),
}
_WITH_S = """
add attach attack banish become begin buff burn choose conquer control cost counter deal defend
detach die disempower discard draw empower end enter exhaust gain get give heal hide hold ignore
kill leave look move pay pick place play predict put recall recycle return reveal score spend start
stun take trigger use win channel
base battlefield card choice controller deck effect gear hand keyword legend location might name
opponent owner permanent player point rune showdown spell tag time token turn unit
"""
_STEMS = {
    **{f"{stem}{'es' if stem.endswith('h') else 's'}": stem for stem in _WITH_S.split()},
    **{f"{stem[:-1]}ies": stem for stem in ("ability", "ally", "copy", "ready")},
    "trashes": "trash",
    "goes": "go",
    **_SAME,
}
_NAMES = {form: name for name in NAMES for form in (name.lower(), f"{name.lower()}s")}
_WORD = re.compile(
    r'"[^"]*"|\[\w+\]|(?:'
    + "|".join(re.escape(name) for name in sorted(_NAMES, key=len, reverse=True))
    + r")\b|quick-draw|and/or|non-|\w+n't|'(?:s|m|ve|re)\b|\w+|\S"
)
# A quotation that ends in a full stop ends its sentence too, unless one of these follows.
_GOING_ON = (("and",), ("this", "turn"), ("this", "combat"))
_REMINDER = re.compile(r"\([^()]*\)")


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]
    opens_paragraph: bool


def stem(word: str) -> str:
    return _STEMS.get(word, word)


def proper_name(word: str) -> str | None:
    """The tag or token that a word names, spelt as the game spells it."""
    return _NAMES.get(word)


def is_plural(word: str) -> bool:
    name = proper_name(word)
    return word != (name.lower() if name else stem(word))


def plain(text: str) -> str:
    """The text in lower case, with one form of each quote, dash and space."""
    text = html.unescape(text).translate(_PUNCTUATION)
    return unicodedata.normalize("NFKC", text).lower()


def sentences(text: str, own_name: str | None = None) -> list[Sentence]:
    """The sentences of a text, without its reminder text."""
    text = _REMINDER.sub(" ", plain(text))
    found: list[Sentence] = []
    for line in text.splitlines():
        line = " ".join(line.split())
        if own_name:
            line = re.sub(rf"(?<!\w){re.escape(plain(own_name))}(?!\w)", "\0", line)
        line = re.sub(r"(?<= )'([\[a-z].*?)'(?=$|[.,]| and\b| this\b)", r'"\1"', line)
        require(line.count('"') % 2 == 0, "a quotation is not closed")
        for index, words in enumerate(_split(tuple(_words(line)))):
            found.append(Sentence(words, opens_paragraph=index == 0))
    return found


def _symbol(match: re.Match[str]) -> str:
    """Keywords lose their brackets; symbols keep them, each in one spelling."""
    inside = match[1].strip()
    return f" [{inside}] " if inside.isdecimal() else f" {_SYMBOLS.get(inside, inside)} "


def _words(line: str) -> Iterator[str]:
    line = re.sub(r":rb_(?:energy_|rune_)?([a-z0-9]+):", r"[\1]", line)
    line = re.sub(r"(?:^|(?<=[.:-] ))[-*] (?=\S)", "• ", line)
    line = re.sub(r"(?<!quick)(?<!non)-+(?!\d|\[(?:m|s|might)\])|(?<![\[>])>", " — ", line)
    line = re.sub(r"\[([^\[\]]+)\]", _symbol, line)
    line = re.sub(r"\b(\d+)\+", r"\1 or more", line)
    line = re.sub(r"\b(it|that|there)'s\b", r"\1 is", line)
    line = re.sub(r"—(?: *—)+", "—", line)
    for word in _WORD.findall(line):
        if word.startswith('"'):
            yield word.replace("\0", "this")
        else:
            yield from _TWO_WORDS.get(word, [OWN_NAME if word == "\0" else word])


def _split(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    sentence: list[str] = []
    for index, word in enumerate(words):
        goes_on = any(words[index : index + len(more)] == more for more in _GOING_ON)
        closed = sentence and sentence[-1].replace(" ", "").endswith('."') and not goes_on
        if sentence and (closed or word in (".", "•")):
            yield tuple(sentence)
            sentence = []
        if word != ".":
            sentence.append(word)
    if sentence:
        yield tuple(sentence)
