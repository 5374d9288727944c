"""Decline what is not a question about the rules."""

import re

from answers.questions.finding.topics import topics
from answers.questions.knowledge import Knowledge
from answers.questions.language.reading import Question
from answers.questions.language.words import everyday_stems, split, terms
from answers.questions.result import Finding
from answers.questions.subjects.names import unknown_name
from answers.questions.subjects.wording import has_a_cue, is_in_a_rules_question, sounds_off_topic

# Log odds against a rules question, fitted by logistic regression to model-labelled questions.
_AT_FIRST, _ANOTHER_GAME, _A_CUE = 0.8, 12.0, 14.0
_EACH_TOPIC_WORD, _EACH_CARD, _A_BARE_NAME = -1.8, -1.2, 1.9
_TELLING_TERM, _GLOSSARY_TERM, _TOPIC_TERM, _RULES_TERM = -6.0, -1.6, -0.9, 1.8
_EVERYDAY_TERM, _STRANGE_TERM = 4.9, 7.6
_PHRASES = {
    re.compile(r"^(?:what is )?<card>$"): -8.0,
    re.compile(r"<card>.*<card>"): -1.2,
    re.compile(r"\ballowed\b"): -5.4,
    re.compile(r"\b(?:should i|best(?! of)|good|worth)\b"): 1.5,
    re.compile(r"\b(?:can|do|must) (?:i|they|my|<card>)|\bdoes (?:it|my|<card>)"): -2.3,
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


def other_subject(known: Knowledge, question: Question) -> Finding | None:
    """What is so plainly about something else that no look-up should be tried."""
    return _declined(known, question) if _against(known, question) > _BEYOND_DOUBT else None


def unknown_subject(known: Knowledge, question: Question) -> Finding | None:
    """A question about a card that is not held, or more likely than not about something else."""
    if unknown_name(known, question) or _against(known, question) > 0:
        return _declined(known, question)
    return None


def _declined(known: Knowledge, question: Question) -> Finding:
    if name := unknown_name(known, question):
        return Finding("declined", f'No card here is named "{name}".', notes=(known.holdings,))
    lacks_cards = question.unknown and not known.has_official_cards
    text = "This answers questions about Riftbound's rules, and that does not seem to be one."
    return Finding("declined", text, notes=(known.holdings,) if lacks_cards else ())


def _against(known: Knowledge, question: Question) -> float:
    """The log odds that it is not a rules question."""
    odds = _AT_FIRST + sounds_off_topic(question) + _EACH_CARD * min(2, len(question.cards))
    odds += sum(_term_odds(known, term) for term in set(question.terms) if term.isalpha())
    odds += sum(weight for phrase, weight in _PHRASES.items() if phrase.search(question.plain))
    in_league = re.search(
        r"(?i)\bin lol\b", question.text
    )  # the plain words have lost a last "lol"
    if (in_league or _OTHER_GAMES.search(question.plain)) and not _COMPARED.search(question.plain):
        odds += _ANOTHER_GAME
    if not all(mention.entry for mention in question.mentions):
        odds += _A_BARE_NAME
    if has_a_cue(question):
        odds += _A_CUE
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
