"""Find the cards that a question names: in full, in part, misspelt, by nickname or as a verb."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, starmap

from answers.questions.language.homonyms import is_a_card
from answers.questions.language.mentions import Mention, as_named_elsewhere, name_words, narrowed
from answers.questions.language.spelling import Speller
from answers.questions.language.words import BREAK, everyday_stems, pairs, small_words, stem
from grammar.abilities.facts import CardType, Supertype
from rules_db.cards.entry import Entry

_MOST_SHARING_A_WORD = 4
_BEFORE_A_NOUN = frozenset(
    {"does", "did", "can", "will", "would", "if", "when", "the", "my", "their"}
)


class CardFinder:
    def __init__(self, entries: Sequence[Entry], rule_stems: Collection[str]) -> None:
        self._rule_stems = rule_stems
        self._ordinary = everyday_stems().union(rule_stems)  # no sign of a card by themselves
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
            if (found := self._whole.get(key := _key(name_words(name))) or self._champions.get(key))
        }
        self._short_in = {
            word: (found, pattern)
            for word, meaning in pairs("short-names.txt")
            for name, _, pattern in [meaning.partition(" : ")]
            if (found := self._whole.get(_key(name_words(name))))
        }
        first = {name_words(name)[0] for entry in entries for name in _spellings(entry)}
        self._never_first = small_words() - first | {BREAK}
        self._creatures = _creatures(entries, rule_stems)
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
            if not (mention and mention.stop > at + 1) and (short := self._shortened(words, at)):
                found.append(self._named_again(words, at, found) or short)
            elif (
                mention
                and _is_meant(mention, words, text)
                and not self._is_another(mention, mended)
            ):
                found.append(narrowed(mention, words, found[-1].stop if found else 0))
            elif again := self._named_again(words, at, found):
                found.append(again)
            at = max(at + 1, found[-1].stop if found else 0)
        return [as_named_elsewhere(mention, found) for mention in found]

    def _shortened(self, words: Sequence[str], at: int) -> Mention | None:
        """A word that is a card in this company: "flip my blade"."""
        if words[at] not in self._short_in:
            return None
        cards, company = self._short_in[words[at]]
        meant = re.search(company, " ".join((*words[:at], "_", *words[at + 1 :])))
        return Mention(at, at + 1, words[at], tuple(cards), exact=False) if meant else None

    def _named_again(self, words: Sequence[str], at: int, found: list[Mention]) -> Mention | None:
        """One everyday word of a name that came earlier: "Falling Star ... can star hit it"."""
        word = words[at]
        if not found or words[at - 1] not in _BEFORE_A_NOUN:
            return None
        if word in small_words() or stem(word) in self._rule_stems:
            return None
        earlier = {m.entry.name: m.entry for m in found if m.entry}
        having = tuple(entry for name, entry in earlier.items() if word in name_words(name))
        return Mention(at, at + 1, word, having, exact=False) if len(having) == 1 else None

    def _add(self, entry: Entry) -> None:
        for name in _spellings(entry):
            words = name_words(name)
            self._words.update(words)
            _file(self._whole, _key(words), entry)
            champion, comma, _ = name.partition(",")
            if len(words) > 2 and not comma and small_words().isdisjoint(words[1:]):
                _file(self._tails, _key(words[1:]), entry)
            if comma:
                _file(self._champions, _key(name_words(champion)), entry)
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
                    exact = reading is words and bare in map(name_words, _spellings(found[0]))
                    said = " ".join(word for word in typed if word != BREAK)
                    return Mention(start, stop, said, tuple(found), exact)
        return None

    def _is_another(self, mention: Mention, words: Sequence[str]) -> bool:
        """The "lightning" of "lightning bolt" is part of a name that is not known here."""
        key = _key(words[mention.start : mention.stop])
        around = words[max(0, mention.start - 1) : mention.stop + 1]
        if mention.stop - mention.start == 1 and any(starmap(self._is_coined, pairwise(around))):
            return True
        if key in self._whole or key in self._champions or key in self._short:
            return False
        beside = (*words[: mention.start][-1:], *words[mention.stop :][:1])
        return any(
            len(word) > 3 and word not in self._words and stem(word) not in self._ordinary
            for word in beside
        )

    def _is_coined(self, first: str, second: str) -> bool:
        """Parts of two names, as in "ember drake". A spell's name may be a verb on a unit's."""
        key = _key([first])
        if second not in self._creatures or key in self._champions or key in self._short:
            return False
        cards = self._named([first])
        may_be_a_verb = not all(CardType.UNIT in entry.facts.types for entry in cards)
        return bool(cards) and not (may_be_a_verb and (key in self._whole or self._named([second])))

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
        if word.endswith("s") and word[:-1] in self._champions and stem(word) != word[:-1]:
            return word[:-1]  # "Sett's" has the stem of "set"
        if len(word) < 5 or word in self._words or stem(word) in self._ordinary:
            return word
        if word.removesuffix("s") in self._words:  # "Ahri, Alluring's"
            return word.removesuffix("s")
        if word.removesuffix("able") in self._whole:  # "defyable"
            return word.removesuffix("able")
        without_ending = re.sub("(?:s|ed|ing)$", "", word)
        if without_ending in self._words:
            return word
        if nearest := self._speller.nearest(word):
            return nearest
        nearest = self._speller.nearest(without_ending) or word
        # "Stupifying" is a verb, and "emberwing" is not.
        return word if word.endswith("ing") and stem(nearest) not in self._whole else nearest


def _spellings(entry: Entry) -> list[str]:
    """Without a printing's "(Starter)", or a tag that stands before the champion's."""
    names = (name.partition(" (")[0] for name in (entry.name, *entry.aliases))
    return list(dict.fromkeys(", ".join(name.split(", ")[-2:]) for name in names))


def _creatures(entries: Sequence[Entry], rule_stems: Collection[str]) -> set[str]:
    """The nouns that end units' names, less those that follow a name in ordinary talk."""
    units = [e for e in entries if CardType.UNIT in e.facts.types and "," not in e.name]
    tags = {tag.lower() for unit in units for tag in unit.facts.tags}
    tokens = {name_words(e.name)[-1] for e in units if Supertype.TOKEN in e.facts.supertypes}
    last = {words[-1] for unit in units if len(words := name_words(unit.name)) > 1}
    return {word for word in last - tokens if word in tags or stem(word) not in rule_stems}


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
