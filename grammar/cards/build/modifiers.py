"""Adjectives and the words after a noun. Each one narrows the phrase that it is given."""

from dataclasses import replace

from lark import Token

from grammar.abilities.effects import Group
from grammar.abilities.facts import Domain
from grammar.abilities.filters import (
    ENEMY,
    FRIENDLY,
    YOURS,
    Among,
    At,
    ControlledBy,
    Filter,
    FriendlyTo,
    Measures,
    Not,
    OwnedBy,
)
from grammar.abilities.references import Related, Relation, Role
from grammar.abilities.terms import Duration, Op, Stat, State, Verb, Zone
from grammar.cards.build import places, verbs
from grammar.cards.build.phrase import ON_BOARD, How, Kind, Phrase, as_filter, as_set
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import modifier, noun_phrase, number, said, subtrees
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse

_STATES = {
    "ready": Kind.IN_PLAY,
    "exhausted": Kind.IN_PLAY,
    "empowered": Kind.IN_PLAY,
    "attached": Kind.GEAR,
}


def narrowing(scene: Scene, tree: Parse, subject: Phrase) -> Filter:
    """What a modifier says of such things, as a filter of its own."""
    blank = Phrase(subject.kind, How.SOME, zones=(Zone.BOARD,))
    return as_filter(modifier(scene, tree, blank))


def inner_test(scene: Scene, tree: Parse, want: Kind = Kind.OBJECT) -> Filter:
    """A phrase inside a modifier. It only describes, so later pronouns skip it."""
    with scene.aside():
        found = noun_phrase(scene, tree, want)
    one_or_more = found.op is Op.AT_LEAST and found.count == 1
    return as_filter(replace(found, op=None) if one_or_more else found)


def pointed_at(scene: Scene, tree: Parse, want: Kind = Kind.OBJECT) -> Phrase:
    with scene.aside():
        return noun_phrase(scene, tree, want)


# Adjectives


@modifier.rule
def friendly(scene: Scene, found: Phrase) -> Phrase:
    return found.also(scene.friendly)


@modifier.rule
def enemy(scene: Scene, found: Phrase) -> Phrase:
    return found.also(ENEMY if scene.friendly == FRIENDLY else Not(scene.friendly))


@modifier.rule
def other(scene: Scene, found: Phrase) -> Phrase:
    return replace(found, other=True)


@modifier.rule
def elsewhere(scene: Scene, found: Phrase) -> Phrase:
    return other(scene, found)


@modifier.rule
def state(scene: Scene, found: Phrase, word: Token) -> Phrase:
    if word in ("detached", "unattached"):
        return found.of_kind(Kind.GEAR).also(Not(State.ATTACHED))
    return found.of_kind(_STATES.get(word, Kind.UNIT)).also(State(word))


@modifier.rule
def place_state(scene: Scene, found: Phrase, word: Token) -> Phrase:
    return found.of_kind(Kind.BATTLEFIELD).also(State(word))


@modifier.rule
def of_domain(scene: Scene, found: Phrase, domain: Parse) -> Phrase:
    return found.also(Domain(said(domain).title()))


@modifier.rule
def non(scene: Scene, found: Phrase, head: Parse) -> Phrase:
    return found.also(Not(State.CHAMPION if head.data == "champion" else inner_test(scene, head)))


@modifier.rule
def token(scene: Scene, found: Phrase) -> Phrase:
    return found.of_kind(Kind.PERMANENT).also(State.TOKEN)


@modifier.rule
def champion(scene: Scene, found: Phrase) -> Phrase:
    return found.of_kind(Kind.UNIT).also(State.CHAMPION)


@modifier.rule
def of_might(scene: Scene, found: Phrase, might: Parse) -> Phrase:
    return found.of_kind(Kind.UNIT).also(Measures(Stat.MIGHT, Op.EXACTLY, number(might)))


# Whose it is


def _controlled(scene: Scene, found: Phrase, player: Parse) -> Filter:
    last = found.filters[-1] if found.filters else None
    of_the_place = isinstance(last, At) and not isinstance(last.place, Among)
    require(not of_the_place, "“you control” belongs to the nearest noun", Misreading)
    return ControlledBy(as_set(noun_phrase(scene, player, Kind.PLAYER)))


@modifier.rule
def controlled_by(scene: Scene, found: Phrase, player: Parse) -> Phrase:
    return found.also(_controlled(scene, found, player))


@modifier.rule
def not_controlled_by(scene: Scene, found: Phrase, player: Parse) -> Phrase:
    return found.also(Not(_controlled(scene, found, player)))


@modifier.rule
def owned_by(scene: Scene, found: Phrase, player: Parse) -> Phrase:
    return found.also(OwnedBy(as_set(noun_phrase(scene, player, Kind.PLAYER))))


@modifier.rule
def same_controller(scene: Scene, found: Phrase) -> Phrase:
    earlier = scene.recall(lambda it: it.kind & Kind.OBJECT and not (it.plural or it.is_outcome))
    if earlier is None or (found.plural and found.kind != Kind.GEAR):
        return replace(found, group=(*found.group, Group.SAME_CONTROLLER))
    return found.also(ControlledBy(Related(Relation.CONTROLLER, as_set(earlier))))


@modifier.rule
def friendly_to_it(scene: Scene, found: Phrase) -> Phrase:
    require(scene.steps is None, "nothing that “it” could mean comes before it")
    return found.also(FriendlyTo(Role.AFFECTED))


# Where it is


def _located(found: Phrase) -> Phrase:
    on_board = ON_BOARD & set(found.zones) and not found.zone_stated
    require(on_board, "only something on the board has a location")
    return found.of_kind(Kind.PERMANENT)


@modifier.rule
def at_place(scene: Scene, found: Phrase, tree: Parse) -> Phrase:
    _located(found)
    if tree.data == "same_place" and not tree.children[1] and found.plural:
        anywhere = places.place_head(scene, subtrees(tree)[0]).filters
        found = found.also(*map(At, anywhere))
        return replace(found, group=(*found.group, Group.SAME_LOCATION))
    place = noun_phrase(scene, tree, Kind.PLACE)
    if place.other and place.plural and found.plural:  # "at different locations"
        found = found.also(*map(At, place.filters[:-1]))
        return replace(found, group=(*found.group, Group.DIFFERENT_LOCATIONS))
    one_place = place if place.how is How.SOME else None
    return replace(found.also(At(as_filter(place))), one_place=one_place)


@modifier.rule
def at_each_location(scene: Scene, found: Phrase, noun: Parse) -> Phrase:
    found = found.also(*map(At, places.place_head(scene, noun).filters))
    require(not found.plural, "how many at each location is not said")
    return replace(_located(found), each_location=True, group=(Group.DIFFERENT_LOCATIONS,))


@modifier.rule
def where_i_was(scene: Scene, found: Phrase) -> Phrase:
    require({Verb.KILL, Verb.LEAVE} & set(scene.events), "this card has not left the board")
    return at_place(scene, found, Parse("here", []))


@modifier.rule
def in_combat(scene: Scene, found: Phrase) -> Phrase:
    return _located(found).of_kind(Kind.UNIT).also(State.IN_COMBAT)


@modifier.rule
def in_showdown(scene: Scene, found: Phrase) -> Phrase:
    return _located(found).of_kind(Kind.UNIT).also(State.IN_SHOWDOWN)


@modifier.rule
def alone(scene: Scene, found: Phrase) -> Phrase:
    return _located(found).of_kind(Kind.UNIT).also(State.ALONE)


@modifier.rule
def attacking(scene: Scene, found: Phrase) -> Phrase:
    return _located(found).of_kind(Kind.UNIT).also(State.ATTACKING)


@modifier.rule
def anywhere(scene: Scene, found: Phrase) -> Phrase:
    return _located(found)


@modifier.rule
def everywhere(scene: Scene, found: Phrase) -> Phrase:
    zones = (Zone.BOARD, Zone.CHAIN, Zone.HAND, Zone.TRASH, Zone.DECK, Zone.CHAMPION)
    return replace(found, zones=(*zones, Zone.FACEDOWN, Zone.BANISHMENT), zone_stated=True)


def _moved(found: Phrase, zones: tuple[Zone, ...]) -> Phrase:
    require(not found.zone_stated and found.how is not How.FIXED, "two zones are named")
    require(not any(isinstance(test, At) for test in found.filters), "two places are named")
    return replace(found.of_kind(Kind.CARD | Kind.RUNE), zones=zones, zone_stated=True)


@modifier.rule
def in_zone(scene: Scene, found: Phrase, tree: Parse) -> Phrase:
    zone, whose = places.zone(scene, tree)
    found = replace(found, one_owner=places.one_owner(scene, tree))
    return _moved(found, (zone,)).also(*places.owned_by(whose))


@modifier.rule
def in_zone_or_board(scene: Scene, found: Phrase, tree: Parse) -> Phrase:
    zone, whose = places.zone(scene, tree)
    require(set(places.owned_by(whose)) <= set(found.filters), "whose it is is not said")
    return _moved(found, (zone, Zone.BOARD))


@modifier.rule
def among_shown(scene: Scene, found: Phrase) -> Phrase:
    if scene.shown is None:
        raise Refusal("no cards were revealed or looked at")
    return replace(_moved(found, scene.shown.zones), ref=scene.shown.ref)


@modifier.rule
def banished_with(scene: Scene, found: Phrase, _source: Parse) -> Phrase:
    return replace(_moved(found, (Zone.BANISHMENT,)), ref=Role.BANISHED_WITH_THIS)


@modifier.rule
def done_this_way(scene: Scene, found: Phrase, participle: Parse) -> Phrase:
    done = scene.all_done(verbs.verb(participle))
    if done is None:
        raise Refusal(f"nothing was {said(participle)}")
    return replace(found, ref=done.ref, zones=done.zones, targets=False)


@modifier.rule
def attached_to(scene: Scene, found: Phrase, unit: Parse) -> Phrase:
    wearer = as_set(pointed_at(scene, unit, Kind.UNIT))
    return replace(found.of_kind(Kind.GEAR), ref=Related(Relation.ATTACHMENTS, wearer))


@modifier.rule
def you_play(scene: Scene, found: Phrase, origin: Parse | None, this_turn: Parse | None) -> Phrase:
    found = played_from(scene, found.also(YOURS), origin)
    return replace(found, duration=Duration.THIS_TURN if this_turn else None)


@modifier.rule
def you_play_to(scene: Scene, found: Phrase, place: Parse) -> Phrase:
    return at_place(scene, you_play(scene, found, None, None), place)


@modifier.rule
def played_from(scene: Scene, found: Phrase, origin: Parse | None) -> Phrase:
    zones = tuple(dict.fromkeys((Zone.CHAIN, *found.zones)))
    found = replace(found.of_kind(Kind.CARD | Kind.ABILITY), zones=zones)
    return found.also(places.played_from(scene, origin)) if origin else found


# What it is not


@modifier.rule
def other_than(scene: Scene, found: Phrase, thing: Parse) -> Phrase:
    excepted = pointed_at(scene, thing)
    require(excepted.how is not How.SOME, "which one is left out is not said")
    return found.also(Not(as_filter(excepted)))


@modifier.rule
def not_yet_chosen(scene: Scene, found: Phrase) -> Phrase:
    return replace(found, not_yet_chosen=True)
