"""What a question asks, as against what it is about: the part that a yes or a no depends on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from answers.questions.language.reading import CARD, Question
from answers.questions.language.words import BREAK

_MUST = re.compile(r"\b(?:have|has|needs?) to\b")
_ASKER = re.compile(r"\b(?:i|my|me|you|your|they|opponent)\b")
_AUXILIARIES = {
    "can",
    "could",
    "may",
    "do",
    "does",
    "did",
    "is",
    "are",
    "am",
    "will",
    "would",
    "must",
}
OPEN_WORDS = {"what", "which", "who", "whose", "how", "why", "where", "when", "should"}
_SUBJECTS = {"i", "you", "we", "they", "it", "he", "she", "that", "this", "my", "the", "a", "an"}
_SUBJECTS |= {"your", "their", "his", "her", "its", "opponent", CARD}
_PRONOUNS = {"i", "you", "we", "they", "it", "he", "she", "that"}
_CONDITIONS = {"if", "when", "after", "once", "during", "in", "on", "at"}
_DONE = {"not", "nothing", "damage"}
_LEADS = {BREAK, "so", "and", "but", "then"}


@dataclass(frozen=True)
class Sense:
    words: tuple[str, ...]
    """The question's words, with "have to" as `must` and "their" as `opponent`."""
    form: str | None
    """`yes/no`, an open word such as `who`, or None if it asks several things or none."""
    start: int
    """Where the asking begins. What comes before sets the scene."""

    @property
    def asked_first(self) -> tuple[str, ...]:
        return (*self.words[self.start :], *self.words[: self.start])


def sense(question: Question) -> Sense:
    text = re.sub(r"\bis it (?:possible|legal|allowed|ok|okay) to\b", "can i", question.plain)
    text = re.sub(r"\b(?:am i|are you|are we) (?:able|allowed) to\b", "can i", text)
    text = _MUST.sub(
        lambda m: "do i must" if m[0].startswith(("am", "are", "is")) else "must", text
    )
    # In "can a player equip on their turn", the turn is that player's own.
    theirs = "opponent" if _ASKER.search(text) else "whichever"
    text = re.sub(r"\b(?:their|his|her)(?= (?:own )?turn)", theirs, text)
    words = tuple(re.sub(r"\b(?:their|theirs)\b", "opponent", text).split())
    starts = asking_starts(words)
    if len(starts) != 1:
        return Sense(words, None, 0)
    rest = words[starts[0] :]
    asked = rest[: rest.index(BREAK)] if BREAK in rest else rest
    if asked[0] in OPEN_WORDS:
        return Sense(words, asked[0], starts[0])
    # "Before or after" wants neither yes nor no, and "can't I" is answered either way round.
    unclear = (
        "or" in words or "not" in asked[:3] or not OPEN_WORDS.isdisjoint(set(asked) - {"when"})
    )
    return Sense(words, None if unclear else "yes/no", starts[0])


def asking_starts(words: Sequence[str]) -> list[int]:
    """Where each of the things asked begins."""
    places = range(len(words))
    plainly = [at for at in places if _asks_at(words, at)]
    return plainly or [at for at in places[1:-1] if _asks_without_a_comma(words, at)]


def _asks_without_a_comma(words: Sequence[str], at: int) -> bool:
    """As the "does" of "if I banish a unit does Deathknell trigger"."""
    before, word, following = words[at - 1 : at + 2]
    if word not in _AUXILIARIES or before in _PRONOUNS - {"it"}:
        return False
    if words[0] not in _CONDITIONS:
        return following in _PRONOUNS - {"that"}
    return following in _SUBJECTS or (word in ("do", "does") and following not in _DONE)


def _asks_at(words: Sequence[str], at: int) -> bool:
    word, following = words[at], tuple(words[at + 1 : at + 2])
    opens_clause = at == 0 or words[at - 1] in _LEADS
    if word in OPEN_WORDS:
        # "When I attack, ..." only sets the scene.
        inverted = not _AUXILIARIES.isdisjoint(words[at + 1 : at + 2 + ("exactly" in following)])
        return inverted or (opens_clause and word != "when")
    if word not in _AUXILIARIES or _follows_open_word(words, at):
        return False
    if opens_clause:
        return at == 0 or words[at - 1] != "and" or not _SUBJECTS.isdisjoint(following)
    # Without a comma, only "can i" or "does it" shows that the asking has begun.
    pronoun = following in (("i",), ("we",), ("they",), ("you",), ("he",), ("she",))
    return pronoun or (word == "does" and not _SUBJECTS.isdisjoint(following))


def _follows_open_word(words: Sequence[str], at: int) -> bool:
    """The "do" of "how many runes do I channel" belongs to the "how"."""
    for before in reversed(range(max(0, at - 4), at)):
        if words[before] == BREAK:
            break
        if words[before] in OPEN_WORDS and _asks_at(words, before):
            return True
    return False
