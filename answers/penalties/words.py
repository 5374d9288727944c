"""Reduce a sentence to stems, so that a judge's words and the rulebook's can be compared."""

import re
from functools import lru_cache

import snowballstemmer  # type: ignore[import-untyped]

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS.split())} | {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
}
_IRREGULAR = {
    form: verb
    for verb, forms in {
        "draw": "drew drawn",
        "forget": "forgot forgotten",
        "pay": "paid payed",
        "overpay": "overpaid overpayed overpayment",
        "underpay": "underpaid underpayed underpayment",
        "mispay": "mispaid mispayment",
        "see": "saw seen",
        "hide": "hid",
        "take": "took taken",
        "steal": "stole stolen",
        "tell": "told",
        "say": "said",
        "give": "gave given",
        "throw": "threw thrown",
        "hold": "held",
        "send": "sent",
        "spend": "spent",
        "come": "came",
        "go": "went",
        "break": "broke broken",
        "swear": "swore sworn",
        "fall": "fell fallen",
        "catch": "caught",
        "win": "won",
        "keep": "kept",
        "make": "made",
        "get": "got gotten",
        "sit": "sat",
        "show": "shown",
        "choose": "chose",
        "write": "wrote written",
        "buy": "bought",
        "color": "colour colours coloured",
        "random": "randomise randomised randomising randomisation",
        "not": "never cannot dont didnt doesnt wasnt isnt hasnt hadnt havent wont couldnt cant "
        "shouldnt wouldnt werent arent",
    }.items()
    for form in forms.split()
}
# What was done and what was due, in the two orders in which people say them.
_DONE_THEN_DUE = re.compile(
    r"\b(\d+) (?:\w+ ){0,6}?(?:instead|rather|not|for an?|on an?|should|supposed|costs?|says?)"
    r" (?:\w+ ){0,4}?(\d+)\b"
)
_DUE_THEN_DONE = re.compile(
    r"\b(?:(?:supposed|should|meant|says?|costs?|needed|allowed) (?:\w+ ){0,6}?(\d+)"
    r"|(\d+) (?:cost|drop|energy (?:unit|spell|card|gear))) (?:\w+ ){0,3}?"
    r"(?:but|and|with|for|using) (?:\w+ ){0,4}?(\d+)\b"
)


def _plain_words(text: str) -> list[str]:
    """Lower-case words, with numbers as digits and irregular forms made regular."""
    text = re.sub(r"['’‘`]s\b|['’‘`]", "", text.lower()).replace("$", " dollar ")
    words = re.findall(r"[^\W\d_]+|\d{1,6}", text)
    return [_NUMBERS.get(word) or _IRREGULAR.get(word, word) for word in words]


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _plain_words(text)]


def comparison(text: str) -> str | None:
    """The word "excess" for "four instead of three", and "shortfall" for the reverse."""
    sentence = " ".join(_plain_words(text))
    if match := _DUE_THEN_DONE.search(sentence):
        due, done = int(match[1] or match[2]), int(match[3])
    elif match := _DONE_THEN_DUE.search(sentence):
        done, due = int(match[1]), int(match[2])
    else:
        return None
    return None if done == due else "excess" if done > due else "shortfall"


def minutes_late(text: str) -> float | None:
    """The delay, if the words give one exactly."""
    spelt = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text.lower())
    number, minutes = r"(?<![\d.,:-])(?<!\d )(\d{1,3}(?:\.\d)?)", r" ?min(?:ute)?s?"
    vague = re.search(r"\b(?:than|over|under|almost|nearly|least|within|hour|seconds?)\b", spelt)
    match = re.search(
        rf"{number}{minutes} (?:late|after|into|past)|late by {number}{minutes}", spelt
    )
    return float(match[1] or match[2]) if match and not vague else None
