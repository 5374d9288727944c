"""The part of each card's text that can come into play in a story."""

from collections.abc import Iterator

from answers.replays.story import ON_BOARD, Act, Story, Test, Thing
from grammar.abilities import effects, passives
from grammar.abilities.abilities import Ability, Activated, AsPlayed, Triggered, While
from grammar.abilities.amounts import Count, Measure, TagsAmong
from grammar.abilities.card import Card
from grammar.abilities.changes import ExhaustAbilitiesOf
from grammar.abilities.conditions import Is
from grammar.abilities.filters import IS_ME
from grammar.abilities.node import Node
from grammar.abilities.references import Every
from grammar.abilities.terms import Verb, Zone
from rules_engine.queries.mentions import mentions, nodes_in, once_per_node

_LOOKS = (effects.Choose, Count, Measure, TagsAmong, Is)
_OF_TURNS = {Verb.HOLD, Verb.BEGINNING_PHASE, Verb.MAIN_PHASE, Verb.END_OF_TURN}


class Live:
    """What a unit costs, say, is of no account if the story finds it on the board."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._replays = story.has(effects.Play)
        self._borrows = story.has(ExhaustAbilitiesOf, effects.PayToEquip)
        self._turns = any(deed.act in (Act.END_TURN, Act.AWAIT_TURN) for deed in story.deeds)
        self._turns |= story.has(passives.SharedTriggers)
        self.abilities = {thing: tuple(self._of(thing)) for thing in story.things}
        self._marks = {thing: mentions(each) for thing, each in self.abilities.items()}
        self._all = frozenset[object]().union(*self._marks.values())

    def has(self, *parts: object) -> bool:
        return not self._all.isdisjoint(parts)

    def on(self, thing: Thing, *parts: object) -> bool:
        return not self._marks[thing].isdisjoint(parts)

    def nodes(self, thing: Thing) -> list[Node]:
        return [part for ability in self.abilities[thing] for part in nodes_in(ability)]

    def _of(self, thing: Thing) -> Iterator[Ability]:
        card = thing.card
        printed = (*card.abilities, *card.effect_abilities) if card else ()
        return (ability for ability in printed if self._is_live(thing, ability))

    def _is_live(self, thing: Thing, ability: Ability) -> bool:
        story = self._story
        if isinstance(ability, While):
            return any(self._is_live(thing, each) for each in ability.abilities)
        if isinstance(ability, Activated):
            pays = any(deed.paid_by is thing for deed in story.deeds)
            return pays or self._borrows or story.deed_of(thing, Act.ACTIVATE) is not None
        if isinstance(ability, Triggered) and {on.verb for on in ability.events} <= _OF_TURNS:
            return self._turns
        if not _is_of_its_own_play(ability):
            return True
        deed = story.deed_of(thing, Act.PLAY)
        if isinstance(ability, passives.CostChange) or Verb.SPEND_BUFF in _price_of(ability):
            priced = any(claim.what in (Test.COSTS, Test.PAYS) for claim in story.claims)
            return priced or bool(deed and (deed.using or deed.paid_by))
        return bool(deed) or self._replays or thing.place not in (None, *ON_BOARD)


def sweeps(thing: Thing) -> bool:
    """Whether it acts on permanents that it does not choose, as against counting them."""
    return thing.card is not None and _sweeps(thing.card)


@once_per_node
def _sweeps(card: Card) -> bool:
    parts = nodes_in(card)
    looked_at = {id(each) for part in parts if isinstance(part, _LOOKS) for each in nodes_in(part)}
    pools = (part for part in parts if isinstance(part, Every) and id(part) not in looked_at)
    return any(Zone.BOARD in pool.zones for pool in pools)


def _price_of(ability: Ability) -> frozenset[object]:
    return mentions(ability.price if isinstance(ability, passives.ExtraCost) else None)


def _is_of_its_own_play(ability: Ability) -> bool:
    match ability:
        case Triggered():
            return all(on.verb is Verb.PLAY and on.what == IS_ME for on in ability.events)
        case passives.Forbid():
            return ability.events.verb is Verb.PLAY and ability.events.what == IS_ME
        case passives.Enters():
            return ability.what == IS_ME
        case passives.CostChange() | passives.ExtraCost() | passives.MayPlayTo():
            return ability.cards == IS_ME
        case _:
            return isinstance(ability, AsPlayed)
