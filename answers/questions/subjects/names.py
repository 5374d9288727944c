"""Find the name of a card that the database lacks."""

import re

from answers.questions.finding.topics import topics
from answers.questions.knowledge import Knowledge
from answers.questions.language.reading import CARD, Question
from answers.questions.language.words import small_words, split, stem, terms
from answers.questions.subjects.wording import is_in_a_rules_question

_CAPITALISED = re.compile(r"(?<=\w )[A-Z][a-z'’]+(?:(?:,| of| the)* [A-Z][a-z'’]+)*")
_TITLED = re.compile(r"[A-Z][\w'’]+(?: [A-Z]\w+)?,(?: [A-Z][a-z'’]+)+")
# Where only a card's name would stand. `_` is the name.
_AS_A_NAME = re.compile(
    r"\b(?:what|whats|how) (?:does )?(?:the card )?_(?: ability)? (?:do|work|interact)\b"
    r"|\b(?:does|can|will) (?:my |their )?_ (?:have|trigger|work|count|target|hit|kill|stack|be"
    r"|get|stop|enter|attack|move|deal|die|cost|stun|copy|draw)\b"
    r"|\bis _ (?:an? (?:unit|spell|gear|action|reaction)|banned|legal)\b"
    r"|\b(?:play|plays|played|cast|casts|counter|defy|gust|equip|hide) _(?! \w{3,}s\b)"
    r"|\b(?:work|works|interact|interacts|attack|attacks|attacked) with _|\b(?:works?|ruling) on _$"
    r"|\b(?:my|their|if|when) _ (?:dies|attacks|conquers|defends|holds)\b"
    r"|^_ (?:deathknell|ruling|text|effect)(?: ,|$)|\bcard (?:called|named) _"
)
_LONGEST_NAME = 5


def unknown_name(known: Knowledge, question: Question) -> str | None:
    if not known.has_official_cards:
        return None
    return _unknown_title(known, question) or _where_a_name_stands(known, question)


def _unknown_title(known: Knowledge, question: Question) -> str | None:
    """A champion with a title that none of its cards has."""
    for found in _TITLED.finditer(question.text):
        for name in (found[0], found[0].partition(" ")[2]):  # the first word may be "Does"
            read = known.reader.read(name)
            if read.words[:2] != (CARD, ",") or read.mentions[0].exact:
                continue
            champion = any("," in card.name for card in read.mentions[0].candidates)
            title = terms(split(name.partition(",")[2]))
            other_card = len(read.words) == 3 and read.words[2] == CARD
            if champion and not other_card and not known.vocabulary.issuperset(title):
                return name
    return None


def _where_a_name_stands(known: Knowledge, question: Question) -> str | None:
    """Words that stand where a card's name would, and are too strange to be anything else."""
    words = split(question.text)
    left = set(question.words)  # not read as a card, slang or a slip
    odd = [word in left and word.isalpha() and _is_odd(known, word) for word in words]
    if not any(odd):
        return None
    capitalised = {" ".join(split(m[0])): m[0] for m in _CAPITALISED.finditer(question.text)}
    for start in range(len(words)):
        for stop in range(min(len(words), start + _LONGEST_NAME), start, -1):
            run = words[start:stop]
            if not any(odd[start:stop]):
                continue
            if not _AS_A_NAME.search(" ".join((*words[:start], "_", *words[stop:]))):
                continue
            strange = not set(run).isdisjoint(question.unknown)
            if (name := capitalised.get(" ".join(run))) and (strange or len(run) > 1):
                return name
            if any(word in small_words() or stem(word) in topics().stems for word in run):
                continue
            if len(run) > 1 and all(map(str.isalpha, run)) and (strange or all(odd[start:stop])):
                return " ".join(run)
            if len(run) == 1 and strange and words[0] in ("what", "whats"):
                return run[0]
    return None


def _is_odd(known: Knowledge, word: str) -> bool:
    """A word that neither the rules nor the example questions about them use."""
    term = stem(word)
    return not (word in small_words() or term in known.vocabulary or is_in_a_rules_question(term))
