"""Tell which of a champion's cards is meant, from what the question says that it does."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from answers.questions.language.mentions import Mention
from answers.questions.language.reading import Question
from answers.questions.language.words import stem
from grammar.abilities import abilities, changes, effects, passives
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType
from grammar.abilities.node import walk
from grammar.abilities.terms import State, Verb, Word
from rules_db.cards.entry import Entry

Test = Callable[[Card], bool]

_EVENTS = {
    stem(verb): Verb[verb.upper()] for verb in ("attack", "defend", "conquer", "hold", "move")
} | {"die": Verb.KILL, "win": Verb.WIN_COMBAT, "discard": Verb.DISCARD, "stun": Verb.STUN}
# Not damage or a point, which any attack or conquest may bring.
_OUTCOMES = {
    stem(verb): Verb[verb.upper()] for verb in ("draw", "discard", "stun", "buff", "channel")
}
_KEYWORDS = {stem(word.lower()): word for word in Word}
_ANY_OUTCOME = {stem(word) for word in ("trigger", "ability", "effect")}

# In these patterns `_` stands for the champion's name.
_SUBJECT = r"_ (?:(?:still|also|even|then) )?"
_DOES = re.compile(
    r"_ (?:when (?:i|he|she|it) |on |with (?:his|her) )?(\w+)|(\w+) with (?:my |their )?_"
)
_DOES_LATER = re.compile(
    r"_ [^,<]*?\b(?:(?:when|whenever|if|after) (?:he|she|i) (\w+)|on (attack|conquer|hold)\b"
    r"|(?:when|after) (\w+ing)\b|when (?:a|an|my|another) \w+ (dies)\b)"
)
# What a card with no abilities never does of itself.
_OWN_OUTCOMES = {
    re.compile(rf"{_SUBJECT}(?:ready|readies)\b(?! (?:in|at|during|next|on)\b)"): Verb.READY,
    re.compile(r"\b(?:extra|additional|bonus|second) point|\b(?:2|two) points"): Verb.GAIN_POINTS,
    re.compile(
        rf"{_SUBJECT}(?:make|leave|create|spawn|summon|give)s? (?:me )?(?:a|an|the) "
        r"(?:token|recruit|sprite|gold|mech)\b"
    ): Verb.CREATE,
}
_HAS = {
    re.compile(r"\baccelerate (?:my |their |in )?_"): (Word.ACCELERATE,),
    re.compile(r"\bambush (?:my |their |in )?_"): (Word.AMBUSH,),
    re.compile(r"\b(?:hide|hid|flip|flips|flipped|facedown) (?:my |their )?_"): (Word.HIDDEN,),
    re.compile(r"\bpay (?:the )?deflect (?:for|on) (?:their )?_"): (Word.DEFLECT,),
    re.compile(
        r"\bplay (?:my )?_ (?:as a reaction|at reaction speed|in response)"
        r"|\b(?:respond|react) (?:with|by playing) (?:my )?_(?! (?:ability|legend|trigger))"
        r"|\bflash in (?:my )?_"
    ): (Word.REACTION, Word.AMBUSH),
}
_AMOUNT = re.compile(
    rf"{_SUBJECT}(?:gives? (?:[a-z]+ ){{0,4}}([+-]\d+)|gets? ([+-]\d+) (?:might )?(?:when|if)\b)"
    r"|\bgets? _ ([+-]\d+)"
)
_ALONE = re.compile(r"\b(?:alone|lone|solo|single|(?:just|only) one|one left|by itself)\b")
_SHARED_BONUSES = {stem(word) for word in ("buff", "assault", "shield", "equip")}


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
            for fitting in _Said(question, each, cards, others).clues()
            if fitting
        ]
        left = tuple(e for e in mention.candidates if all(e.name in clue for clue in clues))
        return replace(mention, candidates=left) if len(left) == 1 else mention

    return replace(question, mentions=tuple(map(settled, question.mentions)))


@dataclass(frozen=True)
class _Said:
    """What is said of one mention, which may be any of `cards`."""

    question: Question
    mention: Mention
    cards: list[Card]
    others: list[Card]

    def clues(self) -> Iterator[set[str]]:
        """For each thing said, the names of the cards that it fits."""
        words, start = self.question.words, self.mention.start
        line = " ".join((*words[:start], "_", *words[start + 1 :]))
        yield from self._by_trigger(line)
        for test in (*self._keywords(line), *self._abilities(line)):
            if not any(map(test, self.others)):  # or it may be said of the other card
                yield {card.name for card in self.cards if test(card)}

    def _keywords(self, line: str) -> Iterator[Test]:
        for pattern, words in _HAS.items():
            if pattern.search(line):
                yield _has(*words)
        if self.mention.typed.endswith("s"):
            for term in _found(_DOES, line) & _KEYWORDS.keys():
                yield _has(_KEYWORDS[term])

    def _abilities(self, line: str) -> Iterator[Test]:
        said = set(self.question.terms)
        if re.search(r"_ bonus damage", line):
            yield _has_a(passives.Bonus)
        if re.search(r"\bspend _ buff", line):
            yield _has(Verb.SPEND_BUFF)
        if (amount := _AMOUNT.search(line)) and not (amount[2] and said & _SHARED_BONUSES):
            yield _changes_might_by(int(amount[1] or amount[2] or amount[3]))
        # A legend is named only for its abilities, so all of the question is about them.
        if all(CardType.LEGEND in card.facts.types for card in self.cards):
            if said & {"level", "xp"}:
                yield _has(Word.LEVEL)
            for signed in re.findall(r"[+-]\d+", line):
                yield _changes_might_by(int(signed))
            if _ALONE.search(line):
                yield _has(State.ALONE)

    def _by_trigger(self, line: str) -> Iterator[set[str]]:
        said = set(self.question.terms)
        events = _found(_DOES, line) - _OUTCOMES.keys()  # "Leona stuns" is what she does
        if not any(CardType.UNIT in card.facts.types for card in self.others):
            events |= _found(_DOES_LATER, line)
        outcomes = {_OUTCOMES[term] for term in said & _OUTCOMES.keys() - events}
        outcomes |= {verb for pattern, verb in _OWN_OUTCOMES.items() if pattern.search(line)}
        named = re.search(r"_ (?:with (?:his|her) )?\w+ (?:trigger|ability|effect)", line)
        for term in events & _EVENTS.keys() if outcomes or said & _ANY_OUTCOME else ():
            event = _EVENTS[term]
            # Otherwise the trigger asked about may be the other card's.
            if named or not any(_triggers(card, event) for card in self.others):
                fitting = [card for card in self.cards if _triggers(card, event)]
                doing = [card for card in fitting if outcomes & _deeds(_triggers(card, event))]
                yield {card.name for card in doing or (fitting if said & _ANY_OUTCOME else ())}


def _found(pattern: re.Pattern[str], line: str) -> set[str]:
    return {stem(word) for found in pattern.finditer(line) for word in found.groups() if word}


def _has(*wanted: object) -> Test:
    return lambda card: any(part in wanted for part in walk(card.abilities))


def _has_a(kind: type) -> Test:
    return lambda card: any(isinstance(part, kind) for part in walk(card.abilities))


def _changes_might_by(amount: int) -> Test:
    return lambda card: any(
        isinstance(part, changes.Might) and part.amount == amount for part in walk(card.abilities)
    )


def _triggers(card: Card, event: Verb) -> list[abilities.Triggered]:
    triggered = (part for part in walk(card.abilities) if isinstance(part, abilities.Triggered))
    return [each for each in triggered if any(on.verb is event for on in each.events)]


def _deeds(triggers: list[abilities.Triggered]) -> set[Verb]:
    parts = list(walk(tuple(triggers)))
    done = {part.verb for part in parts if isinstance(part, effects.Act | effects.Perform)}
    return done | {Verb.CREATE for part in parts if isinstance(part, effects.PlayToken)}
