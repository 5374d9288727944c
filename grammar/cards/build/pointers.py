"""Pronouns, and other phrases that point at something already known."""

from dataclasses import replace

from lark import Token

from grammar.abilities.effects import Act
from grammar.abilities.facts import CardType
from grammar.abilities.filters import FRIENDLY, YOURS
from grammar.abilities.node import walk
from grammar.abilities.references import Related, Relation, Role, Those
from grammar.abilities.terms import State, Verb, Zone
from grammar.cards.build import places, verbs
from grammar.cards.build.phrase import Kind, Phrase, as_set, fixed, together
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import phrase, said
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse


def _source(scene: Scene, role: Role) -> Phrase:
    kind = scene.sheet.kind if role is Role.ME else Kind.GEAR
    zones = {Kind.SPELL: Zone.CHAIN, Kind.BATTLEFIELD: Zone.BATTLEFIELDS}
    return replace(fixed(kind, role, zone=zones.get(kind, Zone.BOARD)).also(YOURS), silent=True)


@phrase.rule
def me(scene: Scene) -> Phrase:
    return scene.mention(_source(scene, Role.ME))


@phrase.rule
def my(scene: Scene) -> Phrase:
    return _source(scene, Role.ME)


@phrase.rule
def this(scene: Scene) -> Phrase:
    scene.this = scene.mention(_source(scene, scene.sheet.this))
    return scene.this


@phrase.rule
def own_name(scene: Scene, _name: Token) -> Phrase:
    return this(scene)


@phrase.rule
def self_in_zone(scene: Scene, source: Parse, zone: Parse) -> Phrase:
    where, _ = places.zone(scene, zone)
    return replace(phrase(scene, source), zones=(where,), zone_stated=True)


@phrase.rule
def the_wearer(scene: Scene) -> Phrase:
    if scene.sheet.this is Role.THIS_GEAR:
        return me(scene)
    this(scene).of_kind(Kind.GEAR)
    return scene.mention(fixed(Kind.UNIT, Related(Relation.WEARER, Role.ME), zone=Zone.BOARD))


def is_pronoun(tree: Parse) -> bool:
    return tree.data in ("it", "them", "that")


def _wanted(scene: Scene, found: Phrase) -> bool:
    return bool(found.kind & scene.want) and (found.on_board or not scene.want_on_board)


def again(scene: Scene, found: Phrase | None, words: str) -> Phrase:
    if found is None:
        raise Refusal(f"nothing that “{words}” could mean comes before it")
    scene.mention(found)
    if found.per_player and scene.in_loop and found.ref:
        return replace(found, ref=Those(found.ref, places.owned_by(scene.actor)))
    return found


@phrase.rule
def it(scene: Scene) -> Phrase:
    found = scene.recall(
        lambda it: not (it.silent or it.plural) and it.kind & Kind.OBJECT and _wanted(scene, it)
    )
    if found is None and scene.each and _wanted(scene, scene.each):
        found = scene.each
    if found is None and scene.this and _wanted(scene, scene.this):
        return scene.this
    return again(scene, found, "it")


@phrase.rule
def its(scene: Scene) -> Phrase:
    return it(scene)


@phrase.rule
def them(scene: Scene) -> Phrase:
    if scene.each and _wanted(scene, scene.each):
        return scene.mention(scene.each)
    fitting = [
        found
        for found in reversed(scene.mentions)
        if not found.silent and found.kind & Kind.OBJECT and _wanted(scene, found)
    ]
    if fitting and fitting[0].plural:
        return again(scene, fitting[0], "them")
    singles = list({found.ref: found for found in fitting if not found.plural}.values())[:2]
    require(len(singles) == 2, "nothing that “they” could mean comes before it")
    last, first = singles
    both = together(as_set(first), as_set(last))
    return scene.mention(
        replace(last, kind=first.kind | last.kind, ref=both, filters=(), plural=True)
    )


@phrase.rule
def we(scene: Scene) -> Phrase:
    require(scene.sheet.kind & Kind.UNIT, "this card is no unit")
    with scene.using(want=Kind.UNIT, want_on_board=True):
        other = it(scene)
    require(not other.pending, "it is not on the board yet")
    return fixed(Kind.UNIT, together(Role.ME, as_set(other)), plural=True, zone=Zone.BOARD)


@phrase.rule
def their(scene: Scene) -> Phrase:
    return places.that_player(scene) if scene.want == Kind.PLAYER else them(scene)


@phrase.rule
def that(scene: Scene, adjectives: Parse, head: Parse) -> Phrase:
    described = phrase(scene, Parse("nominal", [adjectives, head]))
    nouns = {*CardType, State.CARD}
    needed = {FRIENDLY if test == YOURS else test for test in described.filters} - nouns

    def fits(found: Phrase) -> bool:
        known = {FRIENDLY if test == YOURS else test for test in found.filters}
        same_number = found.plural == described.plural or described.kind == Kind.GEAR
        alike = found.kind & described.kind and same_number and needed <= known
        return bool(alike) and not found.silent

    return again(scene, scene.recall(fits), f"that {described.noun}")


@phrase.rule
def the_done(scene: Scene, participle: Parse, head: Parse) -> Phrase:
    kind = phrase(scene, head).kind
    if participle.data == "chosen":
        found = scene.recall(lambda it: it.chosen and it.kind & kind)
        return again(scene, found, "the chosen one")
    verb = verbs.verb(participle)
    known = (*scene.sheet.paid, *scene.mentions)
    found = next((it for it in reversed(known) if it.done is verb and it.kind & kind), None)
    if found is None and verb is Verb.BANISH:
        found = _banished_by_another_ability(scene, phrase(scene, head))
    return again(scene, found and replace(found, silent=False), f"the {said(participle)} one")


def _banished_by_another_ability(scene: Scene, described: Phrase) -> Phrase | None:
    """The two abilities are linked (rule 398)."""
    earlier = walk(tuple(scene.sheet.abilities))
    if not any(isinstance(step, Act) and step.verb is Verb.BANISH for step in earlier):
        return None
    cards = as_set(replace(described, ref=Role.BANISHED_WITH_THIS))
    return fixed(described.kind, cards, plural=described.plural, zone=Zone.BANISHMENT)


@phrase.rule
def the_one_chosen(scene: Scene, head: Parse) -> Phrase:
    return the_done(scene, Parse("chosen", []), head)


@phrase.rule
def the_one_you(scene: Scene, head: Parse, participle: Parse) -> Phrase:
    return the_done(scene, participle, head)
