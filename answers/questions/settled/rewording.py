"""Put a general question in one order and voice: its opening word, what it asks, its scene."""

import re
from functools import cache

from answers.data_files import data_lines
from answers.questions.language.framing import unframed
from answers.questions.language.reading import Question
from answers.questions.language.sense import OPEN_WORDS, asking_starts
from answers.questions.language.words import BREAK, stem
from answers.questions.settled.thesaurus import is_participle

_OPENERS = dict.fromkeys(("can", "could", "may"), "can")
_OPENERS |= dict.fromkeys(("do", "does", "did", "will", "would", "is", "are", "am"), "do")
_PLURALS = re.compile(
    r"(?:unit|token|rune|buff|card|spell|trigger|gear|equipment|recruit|sprite|attacker|defender"
    r"|legend|champion|tank|effect|reaction|action|sleeve|keyword|deathknell|battlefield)s|abilities"
)
_CHARACTERS = {"champion", "champions", "legend", "legends", "unit"}
_PLAYERS = {"opponent", "friend", "they", "he", "she", "player", "someone"}
_PLAYERS_DO = re.compile(
    r"respond|react|counter|pl?ay|pass|target|cho+se|kill|stun|use|hid|flip|draw|concede|bounce"
    r"|banish|control|say|turn|hand|steal|drag|pu(?:ll|sh)|have to|must|get to"
)
_DONE_TO = {
    "play": "play",
    "put": "put",
    "hit": "hit",
    "hidden": "hide",
}  # "cast" has become "play"
_GROUPS_DO = ("stack", "add", "all ")
_UNITS_HAVE = re.compile(r"might|abilit|buff|damage|effect|keyword|equip|bonus|cost|stat|passive")


def reworded(question: Question) -> tuple[str, list[str]] | None:
    line = question.plain
    for typed, meant in _rewordings():
        line = typed.sub(meant, line)
    words = line.split()
    starts = asking_starts(words)
    if not starts and question.text.rstrip().endswith("?"):
        words = unframed([*words, "right"])
        starts = asking_starts(words)
    if len(starts) != 1:
        return None
    words = _with_things_as_it(words)
    first, *asked = words[starts[0] :]
    opener = first if first in OPEN_WORDS else _OPENERS.get(first)
    if opener is None or "not" in asked[:2]:  # "can't I" is answered either way round
        return None
    if first in ("is", "are", "am", "how"):  # "how many" is one phrase
        asked.insert(0, first)
    return opener, [*(_active(asked) if opener == "can" else asked), BREAK, *words[: starts[0]]]


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    parts: dict[str, str] = {}
    found = []
    for line in data_lines("rewordings.txt", __package__):
        typed, _, meant = line.partition(" =>")
        if typed.startswith("$"):
            parts[typed] = meant[1:]
            continue
        for name, part in parts.items():
            typed = typed.replace(name, part)
        found.append((re.compile(typed), meant[1:]))
    return found


def _with_things_as_it(words: list[str]) -> list[str]:
    """ "They" and "she" are the opponent, unless they follow units or a champion."""
    meant = list(words)
    for at, word in enumerate(words):
        following = " ".join(words[at + 1 : at + 3])
        if word in ("they", "them", "their"):
            things = any(map(_PLURALS.fullmatch, words[:at])) or words[at - 1] == "of"
        else:
            things = word in ("he", "she", "his", "her", "him") and bool(
                _CHARACTERS & {*words[:at]}
            )
        things = things or (word == "they" and following.startswith(_GROUPS_DO))
        fits = _UNITS_HAVE.match(following) if word == "their" else not _PLAYERS_DO.match(following)
        if things and fits and (word == "them" or _PLAYERS.isdisjoint(meant[:at])):
            meant[at] = "it"
    return meant


def _active(asked: list[str]) -> list[str]:
    """ "Can a token be buffed" is "can I buff a token". To be moved is not to move, though."""
    for at, word in enumerate(asked[:-1]):
        if word in (BREAK, "if", "when", "to", "and", "while") or (at and word == "that"):
            break
        verb = asked[at + 1]
        done_to = verb in _DONE_TO or (is_participle(verb) and verb != "moved")
        if word in ("be", "get") and done_to and asked[0] != "i":
            rest = asked[at + 2 :]
            particle = rest[:1] if rest[:1] == ["to"] and stem(verb) in ("respond", "react") else []
            return ["i", _DONE_TO.get(verb, verb), *particle, *asked[:at], *rest[len(particle) :]]
    return asked
