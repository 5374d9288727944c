"""Whether the question is only how to order triggers that the cards named have all at once."""

import re
from collections.abc import Sequence

from answers.questions.generalising.traits import abilities
from answers.questions.language.reading import Question
from grammar.abilities.abilities import Triggered
from grammar.abilities.card import Card
from grammar.abilities.filters import IS_ME
from grammar.abilities.terms import Verb

_SCENE = (
    r"(?:(?:i|my|have|with|and|is|are|both|out|in|on|the|board|from|hidden|,|<card>|trigger\w*"
    r"|(?:play|flip|attack|defend|conquer|hold)\w*) )*"
)
_ASKED = re.compile(
    rf"{_SCENE}(?:can|do) i (?:get to )?(?:order|(?:pick|choose|decide) (?:how|the order(?: of)?))"
    r"(?: the| my)?(?: two| 2| both)? triggers(?: go on the chain| resolve)?"
)
_ALL_AT_ONCE = {Verb.PLAY, Verb.ATTACK, Verb.DEFEND, Verb.CONQUER, Verb.HOLD}


def asks_to_order(question: Question, cards: Sequence[Card]) -> bool:
    if len(cards) < 2 or not _ASKED.fullmatch(question.plain):
        return False
    events = []
    for card in cards:
        match abilities(card):
            case [Triggered(events=(on,))]:
                events.append(on)
            case _:
                return False
    verbs = {on.verb for on in events}
    played = sum(on.verb is Verb.PLAY and on.what == IS_ME for on in events)
    return len(verbs) == 1 and verbs <= _ALL_AT_ONCE and played <= 1
