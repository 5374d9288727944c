"""Put "do I still get the draw" as what it asks of a card that draws: "does its trigger work"."""

import re
from dataclasses import replace

from answers.questions.generalising.description import Description, Edit
from answers.questions.generalising.traits import abilities, event
from answers.questions.language.words import stem
from grammar.abilities.abilities import Triggered
from grammar.abilities.node import walk
from grammar.abilities.terms import Verb

# An effect's trait, the concept for it, and the words in which players ask for it.
_OUTCOMES = {
    "draw": ("draw", "draw card"),
    "channel": ("channel", "channel rune"),
    "pump": ("pump", "might bonus pump grow"),
    "buff": ("buff", "buff"),
    "ready": ("ready", "ready"),
    "play-token": ("token", "token recruit gold sprite mech make"),
    "gain-xp": ("xp", "xp gain"),
}
_FILLERS = "get give let me a an the my its his her their ability effect"
_ITSELF = ("trigger", "deathknell")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_WATCHED = {
    Verb.KILL: "dying",
    Verb.STUN: "stunning",
    Verb.BUFF: "buffing",
    Verb.READY: "readying",
    Verb.CHOOSE: "choosing",
    Verb.DISCARD: "discarding",
}

# `_` stands for the card's name.
_ASKED = re.compile(
    r"\b(?:do|does|will|would) (?P<who>i|they|he|she|it|(?:my |their |the )?_|(?:its|his|her) \w+) "
    r"(?:(?:still|also|even|at least) )?(?P<outcome>(?:[\w+]+ ){1,5}?)"
    r"(?:(?:off|from|for|off of) (?:it|him|her|that|_) )?"
    r"(?=$|, |(?:if|when|off|from|on(?! (?:my |the )?(?:turn|draw))) )"
)
_STANDING_BY = re.compile(
    r"(?:(?:with|i have|and) )?_ (?:is )?(?:out|in play|on (?:the |my )?board)\b(?: and\b)?"
)


def asked_as_a_trigger(plain: Description, line: str) -> list[Description] | None:
    """None unless what is asked for is just what the card's one ability does.

    A principle can show that it does not trigger, but not that all its conditions are met.
    """
    found = abilities(plain.card)
    trigger = found[0] if len(found) == 1 else None
    asked = _ASKED.search(f"{line} ")
    if not (asked and isinstance(trigger, Triggered)):
        return None
    outcome = _outcome(asked["outcome"].split(), plain, trigger)
    subject = asked["who"].split()[-1]
    if not outcome or (" " in asked["who"] and subject not in ("_", "ability", "effect", *_ITSELF)):
        return None
    if event(trigger) == "play spell" and (subject == "they" or "their _" in line):
        return []
    if outcome == {"trigger"} and subject != "_" and line.count("<card>"):
        return []  # "it" may be the other card
    if standing := _STANDING_BY.search(line):
        before, _, after = standing[0].partition("_")
        plain = plain.taking(len(before.split()), len(after.split())).saying("")
    taken = replace(
        plain,
        label=f"{plain.label} with a triggered ability",
        carries=plain.traits & {*_ITSELF, "conditional", *_OUTCOMES},
        only_no=True,
        outcome=outcome - {"trigger"},
    )
    start = len(line[: asked.start()].split())
    stop = start + len(asked[0].split())
    wordings = []
    # With "another unit" about, the general question would not say which of them has the trigger.
    if (name := event(trigger)) and not re.search(r"\b(?:an)?other\b", line):
        wordings.append(f"does my {name} trigger trigger")
    if len(trigger.events) == 1 and (watched := _WATCHED.get(trigger.events[0].verb)):
        wordings.append(f"does it count as {watched}")
    return [replace(taken, also=Edit(start, stop, words)) for words in wordings]


def _outcome(words: list[str], plain: Description, trigger: Triggered) -> frozenset[str]:
    """Its concepts, or none if a word or a number is not this ability's."""
    done = (_OUTCOMES[trait] for trait in plain.traits & _OUTCOMES.keys())
    meanings = {stem(word): concept for concept, said in done for word in said.split()}
    meanings |= dict.fromkeys(plain.traits.intersection(_ITSELF) | {"trigger"}, "trigger")
    amounts = {str(part) for part in walk(trigger.effect) if type(part) is int}
    meanings |= {f"+{amount}": "pump" for amount in amounts if "pump" in plain.traits}
    idle = {*_FILLERS.split(), *amounts}
    found = {meanings.get(stem(word), "") for word in words if _NUMBERS.get(word, word) not in idle}
    return frozenset(() if "" in found else found)
