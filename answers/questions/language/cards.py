"""Find the cards that a question names: in full, in part, misspelt, by nickname or as a verb."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from answers.questions.language.homonyms import is_a_card
from answers.questions.language.spelling import Speller
from answers.questions.language.words import BREAK, pairs, small_words, split, stem
from grammar.abilities.facts import CardType, Supertype
from rules_db.cards.entry import Entry
from rules_db.cards.names import COLOURS

_MOST_SHARING_A_WORD = 4
_AS_A_LEGEND = re.compile(r"_ (?:as|is) (?:my|their|the) legend|\blegend is _")
# What only a unit does or has done to it. `_` stands for the champion's name.
_AS_A_UNIT = re.compile(
    r"_ (?:(?:is|gets?|got|was|just|still|then) )?(?:attack(?:s|ed|ing)?|defend(?:s|ing)?|die[sd]?"
    r"|dying|moves|moving|survives?|conquers|holds|killed|stunned|buffed|equipped|might|deathknell"
    r"|(?:at|on) (?:a|the|my|their) (?:bf|battlefield)|in (?:my |their )?base)\b"
    r"|\b(?:kill|kills|killed|stun|stuns|stunned|buff|buffed|move|moves|moved|bounce|equip|hide"
    r"|attached to|equipped to|(?:attack|attacks|defend|conquer) with) (?:my |their |the )?_"
)


@dataclass(frozen=True, slots=True)
class Mention:
    """`words[start:stop]` names one of the candidates. `exact`: in full, spelt as printed."""

    start: int
    stop: int
    typed: str
    candidates: tuple[Entry, ...]
    exact: bool

    @property
    def entry(self) -> Entry | None:
        """The card, if the words can mean only one."""
        return self.candidates[0] if len(self.candidates) == 1 else None


class CardFinder:
    def __init__(self, entries: Sequence[Entry], ordinary: Collection[str]) -> None:
        """`ordinary` holds the stems of words that are no sign of a card by themselves."""
        self._ordinary = ordinary
        self._whole: dict[str, list[Entry]] = defaultdict(list)
        self._parts: dict[str, list[Entry]] = defaultdict(list)
        self._tails: dict[str, list[Entry]] = defaultdict(list)  # "war camp"
        self._champions: dict[str, list[Entry]] = defaultdict(list)
        self._initials: dict[str, list[Entry]] = defaultdict(list)
        self._words: set[str] = set()
        for entry in entries:
            # "Gold" and "Fury rune" are the rules' own words.
            token = Supertype.TOKEN in entry.facts.supertypes and " " not in entry.name
            if not token and CardType.RUNE not in entry.facts.types:
                self._add(entry)
        self._short = {
            _key(nickname.split()): found
            for nickname, name in pairs("nicknames.txt")
            if (found := self._whole.get(key := _key(_words(name))) or self._champions.get(key))
        }
        first = {_words(name)[0] for entry in entries for name in _spellings(entry)}
        self._never_first = small_words() - first | {BREAK}
        self._speller = Speller(self._words)
        self._keys = sorted(
            {*self._whole, *self._parts, *self._tails, *self._champions, *self._short}
        )

    def find(self, words: Sequence[str], text: str = "") -> list[Mention]:
        """The mentions among `split` words, in order. `text` is the question, for its capitals."""
        mended = [self._mended(word) for word in words]
        found: list[Mention] = []
        at = 0
        while at < len(words):
            mention = self._at(words, mended, at)
            if (
                mention
                and _is_meant(mention, words, text)
                and not self._is_another(mention, mended)
            ):
                found.append(_narrowed(mention, words, found[-1].stop if found else 0))
                at = found[-1].stop
            else:
                at += 1
        return [_as_named_elsewhere(mention, found) for mention in found]

    def _add(self, entry: Entry) -> None:
        for name in _spellings(entry):
            words = _words(name)
            self._words.update(words)
            _file(self._whole, _key(words), entry)
            champion, comma, _ = name.partition(",")
            if len(words) > 2 and not comma and small_words().isdisjoint(words[1:]):
                _file(self._tails, _key(words[1:]), entry)
            if comma:
                _file(self._champions, _key(_words(champion)), entry)
            if len(words) > 2 and not comma:
                initials = "".join(word[0] for word in words)
                if stem(initials) not in self._ordinary:
                    _file(self._initials, initials, entry)
            for part in _runs(words):
                if any(stem(word) not in self._ordinary and len(word) > 3 for word in part):
                    _file(self._parts, _key(part), entry)

    def _at(self, words: Sequence[str], mended: Sequence[str], start: int) -> Mention | None:
        if words[start] in self._never_first:
            return None
        readings = (words,) if mended == words else (words, mended)
        reach = max(self._reach(reading, start) for reading in readings)
        for stop in range(reach, start, -1):
            typed = words[start:stop]
            if typed[-1] == BREAK or (BREAK in typed and not self._has_title(typed)):
                continue
            for reading in readings:
                bare = [word for word in reading[start:stop] if word != BREAK]
                if found := self._named(bare):
                    exact = reading is words and bare in map(_words, _spellings(found[0]))
                    said = " ".join(word for word in typed if word != BREAK)
                    return Mention(start, stop, said, tuple(found), exact)
        return None

    def _is_another(self, mention: Mention, words: Sequence[str]) -> bool:
        """The "lightning" of "lightning bolt" is part of a name that is not known here."""
        key = _key(words[mention.start : mention.stop])
        if key in self._whole or key in self._champions or key in self._short:
            return False
        beside = (*words[: mention.start][-1:], *words[mention.stop :][:1])
        return any(
            len(word) > 3 and word not in self._words and stem(word) not in self._ordinary
            for word in beside
        )

    def _reach(self, words: Sequence[str], start: int) -> int:
        """How far a name that starts here could go: one word past the start of some name."""
        begun = ""
        for at in range(start, len(words)):
            begun += words[at].removesuffix("s") if words[at] != BREAK else ""
            place = bisect_left(self._keys, begun)
            if not any(key.startswith(begun) for key in self._keys[place : place + 1]):
                return at + 1
        return len(words)

    def _has_title(self, typed: Sequence[str]) -> bool:
        """Whether the comma is the one in "Darius, Trifarian"."""
        return _key(typed[: typed.index(BREAK)]) in self._champions

    def _named(self, words: Sequence[str]) -> Sequence[Entry]:
        if small_words().issuperset(words):
            return ()
        key = _key(words)
        if found := self._whole.get(key) or self._short.get(key) or self._champions.get(key):
            return found
        if all(stem(word) in self._ordinary for word in words):
            return self._tails.get(key, ()) if len(words) > 1 else ()
        # "Witnessed" and "con" have the stems of Mournful Witness and Blast Cone.
        as_printed = len(words) > 1 or not self._words.isdisjoint(_singular_and_plural(words[0]))
        found = (as_printed and self._parts.get(key)) or self._initials.get(" ".join(words), [])
        return found if len(found) <= _MOST_SHARING_A_WORD else ()

    def _mended(self, word: str) -> str:
        """The word of a card's name that an unknown word is a slip for."""
        if len(word) < 5 or word in self._words or stem(word) in self._ordinary:
            return word
        if word.removesuffix("s") in self._words:  # "Ahri, Alluring's"
            return word.removesuffix("s")
        if word.removesuffix("able") in self._whole:  # "defyable"
            return word.removesuffix("able")
        without_ending = re.sub("(?:s|ed|ing)$", "", word)
        if without_ending in self._words:
            return word
        return self._speller.nearest(word) or self._speller.nearest(without_ending) or word


def _spellings(entry: Entry) -> list[str]:
    return list(dict.fromkeys(name.partition(" (")[0] for name in (entry.name, *entry.aliases)))


@cache
def _words(name: str) -> list[str]:
    return [word for word in split(name) if word != BREAK]


def _singular_and_plural(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word + "s"


def _key(words: Sequence[str]) -> str:
    """The same with or without spaces, and for a plural, a possessive or a verb's ending."""
    key = stem("".join([*(word.removesuffix("s") for word in words[:-1]), *words[-1:]]))
    return key[:-1] if key.endswith("is") else key  # "Vi's", which `stem` takes for a singular


def _file(index: dict[str, list[Entry]], key: str, entry: Entry) -> None:
    if not index[key] or index[key][-1] is not entry:
        index[key].append(entry)


def _runs(words: Sequence[str]) -> Iterator[Sequence[str]]:
    small = small_words()
    for start in range(len(words)):
        for stop in range(start + 1, len(words) + 1):
            if words[start] not in small and words[stop - 1] not in small:
                yield words[start:stop]


def _is_meant(mention: Mention, words: Sequence[str], text: str) -> bool:
    """Capitals inside a sentence settle it."""
    name = mention.candidates[0].name
    before, after = words[: mention.start], words[mention.stop :]
    return name in text[1:] or is_a_card(name, before, mention.typed, after)


def _narrowed(mention: Mention, words: Sequence[str], free_from: int) -> Mention:
    """Take in the words beside a name that say which card it is: "red Darius", "Sett legend"."""
    for step in (-1, 1, -1, 1):
        at = mention.start - 1 if step < 0 else mention.stop
        if not free_from <= at < len(words):
            continue
        if fitting := _described(mention.candidates, words[at]):
            start, stop = min(at, mention.start), max(at + 1, mention.stop)
            mention = Mention(start, stop, " ".join(words[start:stop]), fitting, mention.exact)
    line = " ".join((*words[: mention.start], "_", *words[mention.stop :]))
    for kind, said in (("legend", _AS_A_LEGEND), ("unit", _AS_A_UNIT)):
        if said.search(line) and (fitting := _described(mention.candidates, kind)):
            return replace(mention, candidates=fitting)
    return mention


def _described(candidates: tuple[Entry, ...], word: str) -> tuple[Entry, ...]:
    if word in ("legend", "legends"):
        return tuple(e for e in candidates if CardType.LEGEND in e.facts.types)
    if word in ("starter", "starters"):
        return tuple(e for e in candidates if any("(Starter)" in alias for alias in e.aliases))
    if len(candidates) == 1 and word not in COLOURS:
        return ()
    if word in ("unit", "champion", "champ"):
        return tuple(e for e in candidates if CardType.UNIT in e.facts.types)
    if domain := COLOURS.get(word) or next(
        (d for d in COLOURS.values() if d.lower() == word), None
    ):
        having = tuple(e for e in candidates if domain in e.facts.domains)
        return tuple(e for e in having if len(e.facts.domains) == 1) or having
    if word in small_words():
        return ()
    return tuple(e for e in candidates if word in _words(e.name.partition(",")[2]))


def _as_named_elsewhere(mention: Mention, found: Sequence[Mention]) -> Mention:
    """A bare "Irelia" is the Irelia that the question has also named in full."""
    named = {m.entry.name for m in found if m.entry}
    same = tuple(entry for entry in mention.candidates if entry.name in named)
    return replace(mention, candidates=same) if len(same) == 1 else mention
