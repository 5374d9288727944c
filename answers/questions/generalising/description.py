"""General words for a card, and the question that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from answers.questions.language.reading import CARD, Question
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType

TARGETS = frozenset({"chooses-unit", "chooses-gear", "chooses-spell"})
_AS_A_THING = {"he": "it", "she": "it", "him": "it", "her": "it", "his": "its"}


@dataclass(frozen=True)
class Edit:
    start: int
    stop: int
    words: str


@dataclass(frozen=True)
class Description:
    card: Card
    traits: frozenset[str]
    name: Edit
    """What stands for its name, and for any words that go with that."""
    label: str
    """How the card was taken, for the asker."""
    carries: frozenset[str] = frozenset()
    """The traits that these words tell a principle of."""
    acts: bool = False
    """Whether it stands for what the card does, as against for the object."""
    credited: bool = False
    """Whether the question gives it as the source of something: "the buff from Pit Rookie"."""
    keyword: str = ""
    """One that the words add, which is worth saying only if it bears on the question."""
    only_no: bool = False
    also: Edit | None = None
    outcome: frozenset[str] = frozenset()
    """The concepts that `also` takes out of the asked clause, on which another card may bear."""
    unless: re.Pattern[str] | None = None
    """Concepts that would make it misleading."""

    def saying(self, words: str, label: str | None = None, *carries: str) -> "Description":
        name = replace(self.name, words=words)
        return replace(
            self, name=name, label=label or self.label, carries=self.carries | {*carries}
        )

    def having(self, keyword: str, words: str, label: str) -> "Description":
        return replace(self.saying(words, label, keyword), keyword=keyword)

    def acting(self) -> "Description":
        return replace(self, acts=True, credited=True, carries=self.carries | TARGETS)

    def taking(self, before: int, after: int) -> "Description":
        """In place of so many of the words beside it, too."""
        name = replace(self.name, start=self.name.start - before, stop=self.name.stop + after)
        return replace(self, name=name)


def described(question: Question, chosen: Sequence[Description]) -> Question:
    words = list(question.words)
    people = (each.name.start for each in chosen if _is_a_person(each.card))
    for at in range(min(people, default=len(words)), len(words)):
        if "opponent" not in words[:at]:
            words[at] = _AS_A_THING.get(words[at], words[at])
    for edit in (edit for each in chosen for edit in (each.name, each.also) if edit):
        words[edit.start : edit.stop] = [edit.words] + [""] * (edit.stop - edit.start - 1)
    plain = " ".join(words).replace(CARD, "").strip(" ,")
    return replace(question, words=tuple(plain.split()), mentions=())


def _is_a_person(card: Card) -> bool:
    return card.facts.types[0] in (CardType.UNIT, CardType.LEGEND)
