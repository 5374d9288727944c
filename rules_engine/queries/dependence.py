"""What the layers read: the marks by which an event is known to leave a view as it is."""

from collections.abc import Iterable, Set

from grammar.abilities.abilities import Ability, Keyword, While
from grammar.abilities.amounts import TagsAmong
from grammar.abilities.card import Card
from grammar.abilities.changes import (
    CopyOf,
    CopyText,
    ExhaustAbilitiesOf,
    GainTag,
    Grant,
    KeywordsOf,
)
from grammar.abilities.effects import Lasting
from grammar.abilities.facts import CardType
from grammar.abilities.filters import HasKeyword, Tagged
from grammar.abilities.passives import Modify
from grammar.abilities.references import Every, Ref, Role
from grammar.abilities.terms import Stat, State, Zone
from rules_engine.queries.mentions import mentions, once_per_node
from rules_engine.state.changes import Copied, CopiedText, NewTag
from rules_engine.state.game import Game
from rules_engine.state.objects import WITH_TEXT, Gift, View

_MARKS_OF_GIFTS = {Copied: CopyOf, CopiedText: CopyText, NewTag: GainTag}
_NOTHING: frozenset[object] = frozenset()
_READS_TAGS = frozenset((Tagged, TagsAmong, State.NAMED, State.EQUIPPED))
_CIRCULAR = frozenset(
    (
        *(Stat.MIGHT, Stat.ASSAULT, Stat.SHIELD, State.MIGHTY, HasKeyword),
        *(KeywordsOf, ExhaustAbilitiesOf, CopyOf, CopyText),
    )
)


def marks_of(game: Game, view: View) -> set[object]:
    """All that is mentioned by the text that the layers have to evaluate."""
    marks: set[object] = set()
    for live in view.live.get(Modify, ()):
        marks |= _of_modifier(live.ability)
    for obj in view.changed:
        found = view.traits[obj.id]
        marks |= _of_card(found.card)
        for ability in found.effect_abilities if obj.attached_to is not None else ():
            marks |= _of_ability(ability)
    for ongoing in game.ongoing:
        effect = ongoing.effect
        if type(effect) is Lasting:
            marks |= _of_ability(effect.ability)
        for change in effect.changes if type(effect) is Gift else ():
            if type(change) is Grant:
                marks |= _of_ability(change.ability)
            elif type(change) in _MARKS_OF_GIFTS:
                marks.add(_MARKS_OF_GIFTS[type(change)])
    return marks


def is_circular(marks: Set[object]) -> bool:
    """Whether such text may read what another pass through the layers could alter."""
    if GainTag in marks and not _READS_TAGS.isdisjoint(marks):
        return True
    return not _CIRCULAR.isdisjoint(marks)


@once_per_node
def zones_off_board(modify: Modify) -> frozenset[Zone]:
    """Cards there are no part of a view: their traits are worked out when they are asked for."""
    zones = modify.things.zones if isinstance(modify.things, Every) else ()
    return frozenset(zones).difference(WITH_TEXT)


@once_per_node
def on_board(modify: Modify) -> Ref:
    """What it changes within a view."""
    things = modify.things
    if isinstance(things, Every) and zones_off_board(modify):
        return Every(tuple(zone for zone in things.zones if zone in WITH_TEXT), things.filters)
    return things


@once_per_node
def _of_modifier(modify: Modify) -> frozenset[object]:
    parts = (
        _of_ability(c.ability) if isinstance(c, Grant) else mentions(c) for c in modify.changes
    )
    things = on_board(modify)
    if isinstance(things, Every) and not things.zones:
        return frozenset()
    return mentions(things).union(*parts)


@once_per_node
def _of_card(card: Card) -> frozenset[object]:
    marks = _of_all(card.abilities)
    # A battlefield's "here" is the same wherever anything moves.
    return marks - {Role.HERE} if CardType.BATTLEFIELD in card.facts.types else marks


@once_per_node
def _of_ability(ability: Ability) -> frozenset[object]:
    """What decides whether it is active, and with what value."""
    if isinstance(ability, While):
        return mentions(ability.condition) | _of_all(ability.abilities)
    return mentions(ability.value if isinstance(ability, Keyword) else None)


def _of_all(abilities: Iterable[Ability]) -> frozenset[object]:
    return _NOTHING.union(*map(_of_ability, abilities))
