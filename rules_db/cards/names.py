"""Find cards by their names as people type them."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from grammar.abilities.facts import Domain
from grammar.errors import InputError
from grammar.limits import MAX_CARD_NAME_LENGTH
from rules_db.cards.entry import Entry
from rules_db.cards.index import CardIndex, Kind
from rules_db.cards.records import name_key, name_words, parse_code

COLOURS = dict(zip(("red", "green", "blue", "orange", "purple", "yellow"), Domain, strict=True))
_SUGGESTIONS = 5
_Matcher = Callable[[str, str], bool]


@dataclass(frozen=True, slots=True)
class Resolution:
    """Every card that a typed name could mean, or else the nearest names.

    `exact` is false when the name was partial or misspelt: say which card it was taken for.
    """

    typed: str
    candidates: tuple[Entry, ...] = ()
    exact: bool = False
    suggestions: tuple[str, ...] = ()

    @property
    def entry(self) -> Entry | None:
        """The card, if the name can mean only one."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def problem(self) -> str | None:
        if len(self.candidates) > 1:
            names = "; ".join(candidate.name for candidate in self.candidates)
            return f'"{self.typed}" could be {len(self.candidates)} cards: {names}.'
        if self.candidates:
            return None
        nearest = f" Did you mean {' or '.join(self.suggestions)}?" if self.suggestions else ""
        return f'No card is named "{self.typed}".{nearest}'

    def as_json(self) -> dict[str, object]:
        return {
            "problem": self.problem,
            "candidates": [candidate.name for candidate in self.candidates],
            "suggestions": list(self.suggestions),
        }


def filing(entries: Sequence[Entry]) -> set[tuple[Kind, str, str]]:
    """Everything that the cards are filed under in the index, each with its card's slug."""
    # A card's own name outranks another's alias.
    by_key = {name_key(alias): entry for entry in entries for alias in entry.aliases}
    by_key |= {name_key(entry.name): entry for entry in entries}
    rows: set[tuple[Kind, str, str]] = {("name", key, e.slug) for key, e in by_key.items()}
    for entry in entries:
        rows.update(("code", printing.code, entry.slug) for printing in entry.printings)
        rows.update(("word", word, entry.slug) for word in _name_words(entry))
    return rows


class Names:
    def __init__(self, index: CardIndex) -> None:
        self._index = index

    def exactly(self, typed: str) -> list[Entry]:
        """The card with this name, alias or slug, or those with this printing's code."""
        key = name_key(typed)
        if entry := self._index.named(key) or self._index.named(f"the{key}"):
            return [entry]
        if (code := parse_code(typed)) is None:
            return []
        # A source may lack an alternate art, which is the same card as the plain number.
        plain = re.sub(r"[a-z*]$", "", code)
        return self._index.filed_under("code", [code]) or self._index.filed_under("code", [plain])

    def resolve(self, typed: str) -> Resolution:
        if len(typed) > MAX_CARD_NAME_LENGTH:
            raise InputError(f"A card name has at most {MAX_CARD_NAME_LENGTH} characters.")
        typed = " ".join(typed.split())
        if found := self.exactly(typed):
            return Resolution(typed, tuple(found), exact=True)
        words = name_words(typed)
        if not words or parse_code(typed):
            return Resolution(typed)
        for matches in (str.__eq__, _starts, _misspells):
            likely = self._index.filed_under("word", self._known_words(words, matches))
            if found := [entry for entry in likely if _described(entry, words, matches)]:
                return Resolution(typed, tuple(_of_one_domain(found, words) or found))
        key = name_key(typed)
        if close := _misspelt(key, self._keys):
            return Resolution(typed, tuple(self._index.filed_under("name", close)))
        return Resolution(typed, suggestions=self._nearest(" ".join(words)))

    def mentioned(self, text: str) -> list[Entry]:
        """The cards that prose names in full. A one-word name counts only inside a sentence."""
        found: dict[str, Entry] = {}
        for sentence in re.split(r"[.?!:]\s+(?=[A-Z\"(])|\n", text):
            words = re.findall(r"[^\W_][\w'’ʼ.]*", sentence)
            start = 0
            while start < len(words):
                length, entry = self._name_at(words, start)
                if entry and (length > 1 or start > 0):
                    found.setdefault(entry.slug, entry)
                start += length
        return list(found.values())

    def _name_at(self, words: list[str], start: int) -> tuple[int, Entry | None]:
        if words[start][0].isupper():
            for length in range(min(8, len(words) - start), 0, -1):
                phrase = " ".join(words[start : start + length])
                for spelling in (phrase, re.sub(r"['’ʼ]s?\.?$", "", phrase)):
                    key = name_key(spelling)
                    if key in self._keys and words[start + length - 1][0].isupper():
                        return length, self._index.named(key)
        return 1, None

    def _known_words(self, typed: list[str], matches: _Matcher) -> list[str]:
        """The words of cards' names that some typed word matches."""
        if matches is _misspells:
            return [known for word in typed for known in _misspelt(word, self._words)]
        return [k for word in typed for k in self._index.keys("word", word) if matches(word, k)]

    def _nearest(self, typed: str) -> tuple[str, ...]:
        from rapidfuzz import fuzz, process

        nearest = process.extract(
            typed, self._plain_names, scorer=fuzz.WRatio, score_cutoff=72, limit=_SUGGESTIONS
        )
        return tuple(name for _, _, name in nearest)

    @cached_property
    def _keys(self) -> set[str]:
        return set(self._index.keys("name"))

    @cached_property
    def _words(self) -> list[str]:
        return self._index.keys("word")

    @cached_property
    def _plain_names(self) -> dict[str, str]:
        return {name: " ".join(name_words(name)) for name in self._index.aliases}


def _described(entry: Entry, typed: list[str], matches: _Matcher) -> bool:
    """Whether some typed words are of the card's name and the rest say what it is."""
    own, traits = set(_name_words(entry)), _traits(entry)
    named = [any(matches(word, known) for known in own) for word in typed]
    if matches is _misspells and sum(named) == 1:
        # One misspelt word is too little to go on, unless the name starts with it.
        first = name_words(entry.name.removeprefix("The "))[0]
        starts = {first, *(name_key(alias.partition(",")[0]) for alias in entry.aliases)}
        named = [any(matches(word, known) for known in starts) for word in typed]
    return any(named) and all(n or w in traits for n, w in zip(named, typed, strict=True))


def _name_words(entry: Entry) -> Iterator[str]:
    for spelling in (entry.name, *entry.aliases):
        name = spelling.partition(" (")[0]
        yield from name_words(name)
        yield from name_words(name.replace("'", " "))  # "kai sa"
        yield name_key(name.partition(",")[0])  # "leesin"


def _traits(entry: Entry) -> set[str]:
    facts = entry.facts
    colours = [colour for colour, domain in COLOURS.items() if domain in facts.domains]
    words = [*colours, *facts.domains, *facts.types, *facts.supertypes, *entry.sets, "the", "card"]
    return {word.lower() for word in words}


def _of_one_domain(found: list[Entry], words: list[str]) -> list[Entry]:
    """In "red Darius" the colour means the red unit, though his legend is partly red too."""
    named = tuple(d for colour, d in COLOURS.items() if colour in words or d.lower() in words)
    return [entry for entry in found if named and set(entry.facts.domains) == set(named)]


def _starts(typed: str, known: str) -> bool:
    return typed == known or (len(typed) > 2 and known.startswith(typed))


def _misspells(typed: str, known: str) -> bool:
    return bool(_misspelt(typed, [known]))


def _misspelt(typed: str, known: Collection[str]) -> list[str]:
    """The known words that start with what was typed, or are a slip or two away from it."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 9 else 2
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    return [word for word, _, _ in near] + [word for word in known if _starts(typed, word)]
