"""Turn players' words into the concepts of `words/`, which fall into classes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from answers.data_files import data_lines
from answers.questions.language.words import BREAK, stem

_ARTICLES = {"a", "an", "the"}
_BE = {"is", "are", "am", "was", "were", "been", "being"}
_GET = {"get", "got"}
_OBJECT = re.compile(r"(?:an?|the|my|your|their|his|her|it|me|one|all)\b(?! turn| same)")
_PARTICIPLES = {"dealt", "paid", "held", "chosen", "spent", "taken", "stolen", "drawn"}
# Words that a stem would confuse with another: "rune" with "run", "ruling" with "rule".
_APART = """rune using ruling choice doing going done note here mine following remaining floating
activation including warning timing coaching alters mins attacking defending"""
_SPELT_APART = {word + ending: word for word in _APART.split() for ending in ("", "s")}
_SPELT_APART["got"] = "get"
_DOERS = {"i", "you", "we", "they", "he", "she"}
_LONGEST_PHRASE = 6

_Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Thesaurus:
    meanings: dict[_Phrase, tuple[str, ...]]
    classes: dict[str, frozenset[str]]

    def concepts(self, words: Sequence[str]) -> list[str]:
        """The longest phrase wins, and one spelt with a participle wins over its verb."""
        forms = _forms(words)
        stems = tuple(form.removesuffix("+") for form in forms)
        words = [word for word in words if word not in _ARTICLES]
        found: list[str] = []
        at = 0
        while at < len(words):
            stops = range(min(at + _LONGEST_PHRASE, len(words)), at, -1)
            runs = (spelling[at:stop] for stop in stops for spelling in (forms, stems))
            run = next((run for run in runs if run in self.meanings), ())
            found += self.meanings[run] if run else _unlisted(words[at])
            at += len(run) or 1
        return found


@cache
def thesaurus() -> Thesaurus:
    meanings: dict[_Phrase, tuple[str, ...]] = {(BREAK,): (BREAK,)}
    classes: dict[str, set[str]] = {}
    for names, meant, phrases in entries():
        meanings |= dict.fromkeys(phrases, meant)
        for name in names:
            classes.setdefault(name, set()).update(meant if len(meant) == 1 else ())
    return Thesaurus(meanings, {name: frozenset(each) for name, each in classes.items()})


def entries() -> Iterator[tuple[list[str], tuple[str, ...], list[_Phrase]]]:
    """Each line's classes, its concepts, and the phrases that mean them."""
    classes: list[str] = []
    for line in data_lines("words", __package__):
        if line.startswith("@"):
            classes = line.split()
        else:
            meant, _, phrases = line.partition("=")
            yield classes, tuple(meant.split()), list(map(_forms, _phrases(phrases)))


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word.endswith("ed") and not word.endswith("eed"))


def _phrases(text: str) -> Iterator[list[str]]:
    """Each phrase of `go/come back, return`."""
    for written in filter(str.strip, text.split(",")):
        phrases: list[list[str]] = [[]]
        for word in written.split():
            phrases = [[*start, each] for start in phrases for each in word.split("/")]
        yield from phrases


def _forms(words: Sequence[str]) -> _Phrase:
    """Stems that keep the voice: "an exhausted rune" is not "I exhausted a rune"."""
    forms: list[str] = []
    done = False
    for at, word in enumerate(words):
        following = " ".join(words[at + 1 : at + 3])
        if word in _BE or (stem(word) in _GET and _is_done_to(following.partition(" ")[0])):
            forms.append("be")
        elif word not in _ARTICLES:
            active = done or (forms[-1:] != ["be"] and _OBJECT.match(following))
            form = _SPELT_APART.get(word) or stem(word)
            forms.append(form + "+" * (is_participle(word) and not active))
        done = word in _DOERS or (done and word in ("already", "just", "have", "then"))
    return tuple(forms)


def _is_done_to(word: str) -> bool:
    return is_participle(word) or word in ("hit", "hurt", "sent", "put")


def _unlisted(word: str) -> list[str]:
    if re.fullmatch(r"[+-]\d+", word):
        return ["pump" if word[0] == "+" else "shrink"]
    return ["number" if word.isdigit() else "unknown"]
