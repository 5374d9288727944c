"""Looks up what a change to traits refers to."""

from dataclasses import replace
from typing import assert_never

from grammar.abilities.abilities import Activated, Keyword
from grammar.abilities.changes import (
    BaseMight,
    Change,
    CopyOf,
    CopyText,
    ExhaustAbilitiesOf,
    GainTag,
    Grant,
    KeywordsOf,
    Might,
    RaiseMightTo,
)
from rules_engine.queries import amounts, layers, references
from rules_engine.queries.mentions import exhausts_its_source
from rules_engine.state.changes import Arithmetic, Copied, CopiedText, Fixed, NewBase, NewTag
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame


def is_constant(change: Change) -> bool:
    """Whether it refers to nothing, and so is always fixed in the same way."""
    if isinstance(change, Grant):
        return not isinstance(change.ability, Keyword) or isinstance(change.ability.value, int)
    return isinstance(change, Might) and isinstance(change.amount, int)


def fix(game: Game, frame: Frame, change: Change) -> list[Fixed]:
    """Nothing, if the change needs information that is not available."""
    match change:
        case Might():
            amount = amounts.value(game, frame, change.amount)
            return [] if amount is None else [Arithmetic(amount, change.minimum, change.maximum)]
        case Grant():
            ability = change.ability
            if not isinstance(ability, Keyword) or isinstance(ability.value, int):
                return [change]
            value = amounts.value(game, frame, ability.value)
            return [replace(change, ability=replace(ability, value=value))] if value else []
        case RaiseMightTo():
            amount = amounts.value(game, frame, change.amount)
            return [] if amount is None else [Arithmetic(floor=amount)]
        case BaseMight():
            amount = amounts.value(game, frame, change.amount)
            return [] if amount is None else [NewBase(amount)]
        case GainTag():
            tag = change.tag or game[frame.me].named
            return [NewTag(tag)] if tag else []
        case CopyOf():
            originals = references.known(game, frame, change.original)
            return [Copied(layers.copied_card(game, obj)) for obj in originals]
        case CopyText():
            originals = references.known(game, frame, change.original)
            return [CopiedText(layers.copied_card(game, obj).abilities) for obj in originals]
        case KeywordsOf():
            return [
                Grant(keyword)
                for obj in references.known(game, frame, change.other)
                for keyword in layers.keyword_abilities(game, obj)
            ]
        case ExhaustAbilitiesOf():
            # Dropping repeats keeps two such units from feeding each other without end.
            abilities = {
                id(ability): ability
                for obj in references.known(game, frame, change.others)
                if obj.id != frame.affected
                for ability, _ in layers.traits(game, obj).abilities
                if isinstance(ability, Activated) and exhausts_its_source(ability)
            }
            return [Grant(ability) for ability in abilities.values()]
        case _:
            assert_never(change)
