"""Whether a condition holds."""

import operator
from typing import assert_never

from grammar.abilities.abilities import Triggered
from grammar.abilities.conditions import (
    Both,
    Compare,
    Condition,
    Did,
    Either,
    Fact,
    InPhase,
    Is,
    Unless,
)
from grammar.abilities.terms import Op, Verb
from rules_engine.editions import Switch
from rules_engine.queries import amounts, filters, references
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note
from rules_engine.state.game import PHASES, Game, Step
from rules_engine.state.objects import Frame

ADDITIONAL_COST = "additional cost"
_OPERATORS = {
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.EXACTLY: operator.eq,
    Op.AT_LEAST: operator.ge,
    Op.MORE: operator.gt,
}


def compare(left: int | None, op: Op, right: int | None) -> bool:
    return left is not None and right is not None and _OPERATORS[op](left, right)


def holds(game: Game, frame: Frame, condition: Condition | None) -> bool:
    match condition:
        case None:
            return True
        case Is():
            for obj in references.known(game, frame, condition.things):
                if filters.passes(game, frame, obj, condition.filter):
                    return True
            return False
        case Compare():
            left = amounts.value(game, frame, condition.left)
            return compare(left, condition.op, amounts.value(game, frame, condition.right))
        case Fact.LEGION:
            return _legion(game, frame)
        case Unless():
            return not holds(game, frame, condition.condition)
        case Both():
            return all(holds(game, frame, part) for part in condition.conditions)
        case Either():
            return any(holds(game, frame, part) for part in condition.conditions)
        case Did():
            return condition.slot in frame.done
        case InPhase():
            past = frame.event if frame.past else None
            return condition.phase is (past.phase if past else PHASES.get(game.turn.step))
        case Fact.PAID:
            item = game[frame.me].item
            return item is not None and ADDITIONAL_COST in item.paid
        case Fact.SHOWED_OFF:
            item = game[frame.me].item
            return item is not None and item.showed_off
        case Fact.SHOWDOWN:
            return game.focus is not None
        case Fact.AWAKEN_PHASE:
            return game.turn.step is Step.AWAKEN
        case Fact.WAS_UNCONTROLLED:
            event = frame.event
            return event is not None and event.verb is Verb.CONQUER and event.detail is None
        case _:
            assert_never(condition)


def _legion(game: Game, frame: Frame) -> bool:
    """Whether you have played another card this turn."""
    counts_itself = False
    if Switch.LEGION_NEEDS_ANOTHER_CARD not in game.switches:
        source = game[frame.me]
        counts_itself = source.on_board and Triggered not in mentions(source.card)
    verb = Note.FINALIZE if Switch.COUNTERED_CARD_COUNTS_FOR_LEGION in game.switches else Verb.PLAY
    for event in game.this_turn:
        if event.verb is verb and event.who == frame.you:
            (id,) = event.what
            if (counts_itself or id != frame.me) and filters.is_card(game[id]):
                return True
    return False
