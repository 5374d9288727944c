"""Tell which of a champion's cards is meant, from what the question says that it does."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from answers.questions.language.cards import Mention
from answers.questions.language.reading import Question
from answers.questions.language.words import stem
from grammar.abilities import abilities, effects
from grammar.abilities.card import Card
from grammar.abilities.node import walk
from grammar.abilities.terms import Verb, Word
from rules_db.cards.entry import Entry

_EVENTS = {
    stem(verb): Verb[verb.upper()] for verb in ("attack", "defend", "conquer", "hold", "move")
} | {"die": Verb.KILL}
# Not damage or a point, which any attack or conquest may bring.
_OUTCOMES = {
    stem(verb): Verb[verb.upper()] for verb in ("draw", "discard", "stun", "buff", "channel")
}
_KEYWORDS = {stem(word.lower()): word for word in Word}
_ANY_OUTCOME = {stem(word) for word in ("trigger", "ability", "effect")}
_DOES = re.compile(r"_ (?:when (?:i|he|she|it) |on )?(\w+)|(\w+) with (?:my |their )?_")
_HAS = re.compile(r"\b(accelerate|ambush) (?:my |their |in )?_")


def told_apart(question: Question, models: Callable[[Iterable[Entry]], list[Card]]) -> Question:
    """A name stays open unless all that is said of it fits just one card."""
    others = models(question.cards)

    def settled(mention: Mention) -> Mention:
        if mention.entry:
            return mention
        cards = models(mention.candidates)
        if not all(card.playable for card in cards):
            return mention
        clues = [
            fitting
            for each in question.mentions
            if each.typed.removesuffix("s") == mention.typed.removesuffix("s")
            for fitting in _clues(question, each, cards, others)
            if fitting
        ]
        left = tuple(e for e in mention.candidates if all(e.name in clue for clue in clues))
        return replace(mention, candidates=left) if len(left) == 1 else mention

    return replace(question, mentions=tuple(map(settled, question.mentions)))


def _clues(
    question: Question, mention: Mention, cards: list[Card], others: list[Card]
) -> Iterator[set[str]]:
    """For each thing said of the mention, the names of the cards that it fits."""
    line = " ".join((*question.words[: mention.start], "_", *question.words[mention.stop :]))
    said = set(question.terms)
    beside = {stem(found[1] or found[2]) for found in _DOES.finditer(line)}
    owned = beside if mention.typed.endswith("s") else set()
    for term in (owned | set(map(stem, _HAS.findall(line)))) & _KEYWORDS.keys():
        if not any(_KEYWORDS[term] in walk(card.abilities) for card in others):
            yield {card.name for card in cards if _KEYWORDS[term] in walk(card.abilities)}
    outcomes = {_OUTCOMES[term] for term in said & _OUTCOMES.keys()}
    for term in beside & _EVENTS.keys() if outcomes or said & _ANY_OUTCOME else ():
        event = _EVENTS[term]
        named = re.search(r"_ \w+ (?:trigger|ability|effect)", line)
        # Otherwise the trigger asked about may be the other card's.
        if named or not any(_triggers(card, event) for card in others):
            fitting = [card for card in cards if _triggers(card, event)]
            doing = [card for card in fitting if outcomes & _deeds(_triggers(card, event))]
            yield {card.name for card in doing or (fitting if said & _ANY_OUTCOME else ())}


def _triggers(card: Card, event: Verb) -> list[abilities.Triggered]:
    triggered = (part for part in walk(card.abilities) if isinstance(part, abilities.Triggered))
    return [each for each in triggered if any(on.verb is event for on in each.events)]


def _deeds(triggers: list[abilities.Triggered]) -> set[Verb]:
    parts = walk(tuple(triggers))
    return {part.verb for part in parts if isinstance(part, effects.Act | effects.Perform)}
