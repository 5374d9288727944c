"""A question as plain words, with each card that it names as one word."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from answers.questions.language.cards import CardFinder
from answers.questions.language.framing import unframed
from answers.questions.language.mentions import Mention
from answers.questions.language.spelling import Speller
from answers.questions.language.words import BREAK, everyday_stems, split, stem, terms, translate
from rules_db.cards.entry import Entry

CARD = "<card>"
"""The word that stands where a card was named."""

_BRACKETED = re.compile(r"(?<!\S)(\S+) ?\(([^(),]{1,30})\)")


@dataclass(frozen=True)
class Question:
    text: str
    words: tuple[str, ...]
    """Lower case, spelt right and in the game's terms, with `BREAK` between clauses."""
    mentions: tuple[Mention, ...]
    """One for each `CARD` among the words; `start` is its place there."""
    unknown: tuple[str, ...]
    """Words that are neither everyday English, the rules' nor a card's."""

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return tuple(terms(word for word in self.words if word != CARD))

    @cached_property
    def plain(self) -> str:
        return " ".join(self.words)

    @cached_property
    def cards(self) -> tuple[Entry, ...]:
        """The cards named beyond doubt, each once."""
        return tuple({m.entry.name: m.entry for m in self.mentions if m.entry}.values())


class Reader:
    def __init__(self, entries: Sequence[Entry], rule_words: Iterable[str]) -> None:
        spellings = {word for word in rule_words if word.isalpha()}
        self._speller = Speller(spellings)
        rule_stems = set(map(stem, spellings))
        self._ordinary = everyday_stems() | rule_stems
        self._finder = CardFinder(entries, rule_stems)

    def read(self, text: str) -> Question:
        typed = split(_BRACKETED.sub(self._unbracketed, text))
        words: list[str] = []
        found = self._finder.find(typed, text)
        at = 0
        for mention in found:
            words += self._plain(typed[at : mention.start])
            words.append(CARD)
            at = mention.stop
        words += self._plain(typed[at:])
        while words and words[-1] == BREAK:
            words.pop()
        words = unframed(words)
        places = (at for at, word in enumerate(words) if word == CARD)
        mentions = (replace(m, start=at, stop=at + 1) for m, at in zip(found, places, strict=True))
        unknown = tuple(word for word in words if self._is_unknown(word))
        return Question(text, tuple(words), tuple(mentions), unknown)

    def _unbracketed(self, found: re.Match[str]) -> str:
        """The brackets of "Darius (red)" part no clauses."""
        joined = f"{found[1]} {found[2]}"
        words = split(joined)
        whole = any((m.start, m.stop) == (0, len(words)) for m in self._finder.find(words))
        return joined if whole else found[0]

    def _plain(self, typed: Sequence[str]) -> list[str]:
        return [
            (self._speller.nearest(word) or word) if self._is_unknown(word) else word
            for word in translate(typed)
        ]

    def _is_unknown(self, word: str) -> bool:
        return word.isalpha() and stem(word) not in self._ordinary
