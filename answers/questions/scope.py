"""Decline what is not a question about the rules."""

import re

from answers.questions.finding.topics import topics
from answers.questions.knowledge import Knowledge
from answers.questions.language.reading import Question
from answers.questions.language.words import everyday_stems, small_words, split, stem, terms
from answers.questions.result import Finding
from answers.questions.subjects.wording import is_in_a_rules_question, sounds_off_topic

# Log odds against a rules question, fitted by logistic regression to model-labelled questions.
_AT_FIRST, _ANOTHER_GAME, _EACH_TOPIC_WORD = 0.8, 12.0, -1.8
_TELLING_TERM, _GLOSSARY_TERM, _TOPIC_TERM, _RULES_TERM = -5.5, -2.0, -0.6, 1.9
_EVERYDAY_TERM, _STRANGE_TERM = 4.2, 6.5
_PHRASES = {
    re.compile(r"^(?:what is )?<card>$"): -8.0,
    re.compile(r"<card>.*<card>"): -1.5,
    re.compile(r"\ballowed\b"): -5.4,
    re.compile(r"\b(?:should i|best(?! of)|good|worth)\b"): 3.7,
    re.compile(r"\b(?:can|do|must) (?:i|they|my|<card>)|\bdoes (?:it|my|<card>)"): -1.0,
}
_BEYOND_DOUBT = 4.0
# Terms that little other talk has. The keywords count with them.
_TELLING = frozenset(
    terms(
        split(
            """trigger chain showdown resolve exhaust conquer priority mulligan recycle facedown
            stun buff might combat legal penalty errata respond token judge count xp banish"""
        )
    )
)
_OTHER_GAMES = re.compile(
    r"\b(?:pokemon|yugioh|yu gi oh|hearthstone|lorcana|one piece|digimon|flesh and blood|mtg|magic"
    r"|commander|edh|gwent|uno|chess|poker|dnd|warhammer|league|runeterra|tft|valorant)\b"
)
_COMPARED = re.compile(r"\b(?:like|unlike|same|similar|from|here|this game|riftbound)\b")
_CAPITALISED = re.compile(r"(?<=\w )[A-Z][a-z'’]+(?:(?:,| of| the)* [A-Z][a-z'’]+)*")
# Where only a card's name would stand. `_` is the name.
_AS_A_NAME = re.compile(
    r"\b(?:what|how) does _ (?:do|work)\b"
    r"|\b(?:does|can|will) _ (?:have|trigger|work|count|target|hit|kill|stack|be|get|stop)\b"
    r"|\bis _ (?:an? (?:unit|spell|gear|action|reaction)|banned|legal)\b"
    r"|\b(?:play|plays|played|cast|casts|counter|defy|gust|equip|hide) _(?! \w{3,}s\b)"
    r"|\b(?:work|works|interact|interacts) with _|\b(?:my|their) _ (?:dies|attacks|conquers)\b"
)
_LONGEST_NAME = 4


def other_subject(known: Knowledge, question: Question) -> Finding | None:
    """What is so plainly about something else that no look-up should be tried."""
    return _declined(known, question) if _against(known, question) > _BEYOND_DOUBT else None


def unknown_subject(known: Knowledge, question: Question) -> Finding | None:
    """A question about a card that is not held, or more likely than not about something else."""
    if _unknown_name(known, question) or _against(known, question) > 0:
        return _declined(known, question)
    return None


def _declined(known: Knowledge, question: Question) -> Finding:
    if name := _unknown_name(known, question):
        return Finding("declined", f'No card here is named "{name}".', notes=(known.holdings,))
    lacks_cards = question.unknown and not known.has_official_cards
    text = "This answers questions about Riftbound's rules, and that does not seem to be one."
    return Finding("declined", text, notes=(known.holdings,) if lacks_cards else ())


def _against(known: Knowledge, question: Question) -> float:
    """The log odds that it is not a rules question."""
    odds = _AT_FIRST + sounds_off_topic(question)
    odds += sum(_term_odds(known, term) for term in set(question.terms) if term.isalpha())
    odds += sum(weight for phrase, weight in _PHRASES.items() if phrase.search(question.plain))
    if _OTHER_GAMES.search(question.plain) and not _COMPARED.search(question.plain):
        odds += _ANOTHER_GAME
    touched = topics().touched(question.words, (), lambda each: 2 if " " in each else 1)
    return odds + _EACH_TOPIC_WORD * min(4, max((words for _, words in touched), default=0))


def _term_odds(known: Knowledge, term: str) -> float:
    defined = known.defined.get(term)
    if term in _TELLING or defined == "keyword":
        return _TELLING_TERM
    if defined:
        return _GLOSSARY_TERM
    if term in topics().stems:
        return _TOPIC_TERM
    if term in known.vocabulary or is_in_a_rules_question(term):
        return _RULES_TERM
    if term in everyday_stems():
        return _EVERYDAY_TERM
    return _STRANGE_TERM if known.has_official_cards else _RULES_TERM  # it may be a card's name


def _unknown_name(known: Knowledge, question: Question) -> str | None:
    """Words that stand where a card's name would, and are too strange to be anything else."""
    if not (question.unknown and known.has_official_cards):
        return None
    words, unknown = split(question.text), set(question.unknown)
    capitalised = {" ".join(split(m[0])): m[0] for m in _CAPITALISED.finditer(question.text)}
    for start in range(len(words)):
        for stop in range(min(len(words), start + _LONGEST_NAME), start, -1):
            run = words[start:stop]
            strange = [word for word in run if word in unknown]
            if not strange or not _AS_A_NAME.search(" ".join((*words[:start], "_", *words[stop:]))):
                continue
            if name := capitalised.get(" ".join(run)):
                return name
            plain = any(word in small_words() or stem(word) in topics().stems for word in run)
            if not plain and all(map(str.isalpha, run)) and (len(run) > 1 or "what" in words[:1]):
                return " ".join(run)
    return None
