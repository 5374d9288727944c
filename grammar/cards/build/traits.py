"""Modifiers about what a thing has: keywords, Might, costs, damage and names."""

from dataclasses import replace

from lark import Token

from grammar.abilities.amounts import Amount, Measure, Sum
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Group
from grammar.abilities.filters import HasKeyword, Measures, Not, SameName
from grammar.abilities.references import Role
from grammar.abilities.terms import Op, Stat, State
from grammar.cards.build import amounts, verbs
from grammar.cards.build.modifiers import narrowing, pointed_at
from grammar.cards.build.nouns import how_many
from grammar.cards.build.phrase import How, Kind, Phrase, as_set
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import modifier, number, said, subtrees
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse

_COMPARATIVES = {
    "less": Op.LESS,
    "more": Op.MORE,
    "greater": Op.MORE,
    "no more": Op.AT_MOST,
    "no less": Op.AT_LEAST,
    "the same": Op.EXACTLY,
}


@modifier.rule
def with_traits(scene: Scene, found: Phrase, *traits: Parse) -> Phrase:
    for trait in traits:
        found = modifier(scene, trait, found)
    return found


@modifier.rule
def has_keyword(scene: Scene, found: Phrase, word: Parse) -> Phrase:
    return found.also(HasKeyword(verbs.word(word)))


@modifier.rule
def without_trait(scene: Scene, found: Phrase, trait: Parse) -> Phrase:
    return found.also(Not(narrowing(scene, trait, found)))


@modifier.rule
def has_buff(scene: Scene, found: Phrase) -> Phrase:
    return found.of_kind(Kind.UNIT).also(State.BUFFED)


@modifier.rule
def has_damage(scene: Scene, found: Phrase, quantity: Parse) -> Phrase:
    op, count = how_many(quantity)
    return found.of_kind(Kind.UNIT).also(Measures(Stat.DAMAGE, op or Op.AT_LEAST, count))


@modifier.rule
def same_name(scene: Scene, found: Phrase, other: Parse) -> Phrase:
    rival = pointed_at(scene, other)
    require(rival.how is How.FIXED or rival.zone_stated, "which one is not said")
    return found.also(SameName(as_set(rival)))


def _might(found: Phrase, op: Op, might: Amount) -> Phrase:
    return found.of_kind(Kind.UNIT).also(Measures(Stat.MIGHT, op, might))


@modifier.rule
def has_might(scene: Scene, found: Phrase, bound: Parse) -> Phrase:
    return _might(found, *amounts.bound(scene, bound))


@modifier.rule
def might_compared(scene: Scene, found: Phrase, comparative: Parse, unit: Parse) -> Phrase:
    theirs = Measure(Stat.MIGHT, as_set(pointed_at(scene, unit, Kind.UNIT)))
    return _might(found, _COMPARATIVES[said(comparative)], theirs)


@modifier.rule
def might_up_to_more(scene: Scene, found: Phrase, margin: Parse, unit: Parse) -> Phrase:
    theirs = Measure(Stat.MIGHT, as_set(pointed_at(scene, unit, Kind.UNIT)))
    return _might(found, Op.AT_MOST, Sum((theirs, number(margin))))


@modifier.rule
def total_might(scene: Scene, found: Phrase, bound: Parse) -> Phrase:
    op, most = amounts.bound(scene, bound)
    require(op is Op.AT_MOST, "a total Might can only be an upper limit")
    return replace(found.of_kind(Kind.UNIT), total_might=most)


@modifier.rule
def has_cost(scene: Scene, found: Phrase, stat: Parse, bound: Parse) -> Phrase:
    which = verbs.stat(stat)
    return found.also(Measures(which, *amounts.bound(scene, bound, which)))


@modifier.rule
def costing(scene: Scene, found: Phrase, bounds: Parse) -> Phrase:
    for bound in filter(None, subtrees(bounds)):
        _, limit = amounts.raw_bound(scene, bound)
        if not isinstance(limit, Cost):
            raise Refusal("a cost is compared with Energy or Power symbols")
        which = Stat.POWER_COST if limit.power else Stat.ENERGY_COST
        found = found.also(Measures(which, *amounts.bound(scene, bound, which)))
    return found


@modifier.rule
def costing_no_more_than(scene: Scene, found: Phrase, card: Parse) -> Phrase:
    ref = as_set(pointed_at(scene, card))
    stats = (Stat.ENERGY_COST, Stat.POWER_COST)
    return found.also(*(Measures(stat, Op.AT_MOST, Measure(stat, ref)) for stat in stats))


@modifier.rule
def with_my_name(scene: Scene, found: Phrase, _name: Token | None = None) -> Phrase:
    return found.also(SameName(Role.ME))


@modifier.rule
def as_named(scene: Scene, found: Phrase) -> Phrase:
    return found.also(State.NAMED)


@modifier.rule
def different_names(scene: Scene, found: Phrase) -> Phrase:
    return replace(found, group=(*found.group, Group.DIFFERENT_NAMES))
