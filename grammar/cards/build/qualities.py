"""Modifiers that hold a whole phrase: what a spell chooses, what can follow "is", and places."""

from dataclasses import replace

from grammar.abilities.amounts import Count, Tally
from grammar.abilities.conditions import Compare
from grammar.abilities.filters import (
    IS_YOU,
    YOURS,
    AbilityOf,
    Among,
    At,
    Chooses,
    ControlledBy,
    Holding,
    Measures,
    Not,
    Provided,
)
from grammar.abilities.patterns import On
from grammar.abilities.references import Every, Related, Relation, Role, Together
from grammar.abilities.terms import Op, Stat, State, Verb, Zone
from grammar.cards.build.modifiers import (
    alone,
    attacking,
    in_combat,
    inner_test,
    narrowing,
    pointed_at,
)
from grammar.cards.build.phrase import How, Kind, Phrase, all_of, any_of, as_filter, as_set
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import modifier, noun_phrase, number, phrase, uses
from grammar.cards.build.traits import with_traits
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse


@modifier.rule
def choosing(scene: Scene, found: Phrase, target: Parse) -> Phrase:
    return found.of_kind(Kind.ITEM).also(Chooses(inner_test(scene, target)))


@modifier.rule
def choosing_only(scene: Scene, found: Phrase, target: Parse, others: Parse) -> Phrase:
    chosen = noun_phrase(scene, target)
    return found.of_kind(Kind.ITEM).also(
        Chooses(as_filter(chosen)), Not(Chooses(inner_test(scene, others)))
    )


@modifier.rule
def ability_of(scene: Scene, found: Phrase, source: Parse) -> Phrase:
    test = AbilityOf(inner_test(scene, source))
    only_abilities = found.of_kind(Kind.ABILITY).kind == Kind.ABILITY
    return found.also(test if only_abilities else any_of(Not(State.ABILITY), test))


# What can follow "is"


@modifier.rule
def that_is(scene: Scene, found: Phrase, *qualities: Parse) -> Phrase:
    return found.also(any_of(*(narrowing(scene, tree, found) for tree in qualities)))


@modifier.rule
def that_is_not(scene: Scene, found: Phrase, quality: Parse) -> Phrase:
    return found.also(Not(narrowing(scene, quality, found)))


@modifier.rule
def any_state(scene: Scene, found: Phrase, *states: Parse) -> Phrase:
    return that_is(scene, found, *states)


@modifier.rule
def state_and(scene: Scene, found: Phrase, *qualities: Parse) -> Phrase:
    return with_traits(scene, found, *qualities)


@modifier.rule
def alone_at(scene: Scene, found: Phrase, whereabouts: Parse | None) -> Phrase:
    found = alone(scene, found)
    return modifier(scene, whereabouts, found) if whereabouts else found


@modifier.rule
def one_on_one(scene: Scene, found: Phrase) -> Phrase:
    return found.of_kind(Kind.UNIT).also(State.ONE_ON_ONE)


@modifier.rule
def is_a(scene: Scene, found: Phrase, nominal: Parse) -> Phrase:
    return found.also(inner_test(scene, nominal))


@modifier.rule
def the_only(scene: Scene, found: Phrase, nominal: Parse) -> Phrase:
    with scene.aside():
        peers = phrase(scene, nominal)
    return found.also(as_filter(peers), Provided(Compare(Count(as_set(peers)), Op.EXACTLY, 1)))


@modifier.rule
def attacking_with(scene: Scene, found: Phrase, allies: Parse) -> Phrase:
    fellows = all_of(inner_test(scene, allies, Kind.UNIT), State.ATTACKING)
    return attacking(scene, found).also(At(Holding(fellows)))


@modifier.rule
def in_combat_with(scene: Scene, found: Phrase, foes: Parse) -> Phrase:
    fighters = all_of(inner_test(scene, foes, Kind.UNIT), State.IN_COMBAT)
    sided = uses(foes, "friendly", "enemy", "controlled_by", "owned", "me", "it")
    require(sided, "on which side it fights is not said")
    return in_combat(scene, found).also(At(Holding(fighters)))


@modifier.rule
def chosen_by(scene: Scene, found: Phrase, items: Parse) -> Phrase:
    choosers = Every((Zone.CHAIN,), (inner_test(scene, items, Kind.ITEM),))
    return found.also(Among(Related(Relation.TARGETS, choosers)))


@modifier.rule
def empowered_times(scene: Scene, found: Phrase, times: Parse) -> Phrase:
    return found.also(Measures(Stat.EMPOWERED, Op.AT_LEAST, number(times)))


# Places


@modifier.rule
def other_than_mine(scene: Scene, found: Phrase) -> Phrase:
    return found.also(Not(as_filter(pointed_at(scene, Parse("here", []), Kind.PLACE))))


@modifier.rule
def you_are_attacking(scene: Scene, found: Phrase) -> Phrase:
    return found.also(Holding(all_of(YOURS, State.ATTACKING)))


@modifier.rule
def you_conquered(scene: Scene, found: Phrase) -> Phrase:
    conquests = Tally(On(Verb.CONQUER, who=IS_YOU, where=Among(Role.CANDIDATE)))
    return found.also(Provided(Compare(conquests, Op.AT_LEAST, 1)))


@modifier.rule
def moved_to_or_from(scene: Scene, found: Phrase) -> Phrase:
    require(Verb.MOVE in scene.events, "this follows no move")
    return found.also(Among(Together((Role.EVENT_PLACE, Role.EVENT_ORIGIN))))


def _holding(found: Phrase, things: Phrase) -> Phrase:
    require(not things.parts and things.how is not How.FIXED, "this needs one plain noun")
    test = as_filter(replace(things, op=None))
    return found.also(Holding(test, things.op or Op.AT_LEAST, things.count))


@modifier.rule
def where_there_are(scene: Scene, found: Phrase, things: Parse) -> Phrase:
    there = any(tree.data == "there" for tree in things.iter_subtrees())
    require(not there, "“there” is the place being described")
    return _holding(found, pointed_at(scene, things, Kind.PERMANENT))


@modifier.rule
def where_player_has(scene: Scene, found: Phrase, player: Parse, things: Parse) -> Phrase:
    whose = ControlledBy(as_set(noun_phrase(scene, player, Kind.PLAYER)))
    return _holding(found, pointed_at(scene, things, Kind.PERMANENT).also(whose))
