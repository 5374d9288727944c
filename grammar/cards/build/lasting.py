"""Instructions that set a passive ability up for a while, or for one play."""

from dataclasses import replace

from grammar.abilities.effects import Lasting
from grammar.abilities.references import Role
from grammar.abilities.terms import Duration, Word, Zone
from grammar.cards.build import gifts
from grammar.cards.build.actions import duration
from grammar.cards.build.choosing import pick
from grammar.cards.build.delayed import afterwards
from grammar.cards.build.phrase import How, Kind, Phrase, fixed
from grammar.cards.build.pointers import is_pronoun
from grammar.cards.build.predicates import costing, said_of
from grammar.cards.build.rewrite import contains
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import ability, noun_phrase, order, subtrees, uses
from grammar.cards.refusal import Misreading, require
from grammar.cards.syntax import Parse

_OF_A_PLAY = ("enter", "cost_changes", "bonus_damage")


def _being_played(scene: Scene, subject: Parse, predicates: Parse) -> Phrase | None:
    """The card in "play it. It enters ready", where no duration is needed."""
    if not all(tree.data in _OF_A_PLAY for tree in subtrees(predicates)):
        return None
    found = None
    if is_pronoun(subject):
        found = noun_phrase(scene, subject)
    elif subject.data in ("me", "this") and scene.replayed:
        found = scene.recall(lambda it: it.pending)
    if found is None or not found.pending:
        return None
    return found if found.kind == Kind.SPELL or not uses(predicates, "bonus_damage") else None


@order.rule
def lasting(scene: Scene, statement: Parse) -> None:
    """The same words with a duration are an instruction, which sets the ability up."""
    tree, predicates, lasts = subtrees(statement)
    span = duration(scene, lasts)
    changes = any(part.data == "have" for part in predicates.iter_subtrees())
    require(not changes, "a change for a while is given to what is there now", Misreading)
    if tree.data == "one_of":
        pick(scene, noun_phrase(scene, tree))
        tree = Parse("it", [])
    played = _being_played(scene, tree, predicates) if span is None else None
    span = Duration.THIS_TURN if played else span  # its play is over before the turn is
    with afterwards(scene, delayed=True), scene.using(steps=None, duration=None):
        subject = played or noun_phrase(scene, tree, Kind.OBJECT | Kind.PLAYER)
        if subject.how is How.NEXT:
            require(span is None, "two durations are stated")
            found = said_of(scene, fixed(subject.kind, Role.ME, zone=Zone.CHAIN), predicates)
        else:
            span = span or subject.duration
            require(span and subject.how is not How.SOME, "for how long is not said")
            found = said_of(scene, replace(subject, duration=None), predicates)
            require(not contains(tuple(found), Word.BACKLINE), "this cannot last a while")
    if span is None:
        scene.emit(gifts.next_play(subject, found))
    else:
        scene.emit(*(Lasting(passive, span) for passive in found))


@order.rule
def lasting_passive(scene: Scene, tree: Parse, lasts: Parse | None) -> None:
    span = duration(scene, lasts)
    require(span, "for how long is not said")
    assert span is not None
    sort = subtrees(tree)[-1]
    if sort.data == "damage_to" and (victim := subtrees(sort)[1]) and victim.data == "one_of":
        pick(scene, noun_phrase(scene, victim, Kind.UNIT))  # it is chosen now, and then is "it"
        sort = Parse(sort.data, [subtrees(sort)[0], Parse("it", [])])
        tree = Parse(tree.data, [*tree.children[:-1], sort])
    with afterwards(scene, delayed=True), scene.using(steps=None):
        found = ability(scene, tree)
    scene.emit(*(Lasting(passive, span) for passive in found))


@order.rule
def discount_the_next(scene: Scene, cards: Parse, reduction: Parse) -> None:
    found = noun_phrase(scene, cards, Kind.CARD)
    require(found.how is How.NEXT, "which card is not said", Misreading)
    with afterwards(scene, delayed=True), scene.using(steps=None):
        discount = costing(scene, fixed(found.kind, Role.ME, zone=Zone.CHAIN), reduction)
    scene.emit(gifts.next_play(found, [discount]))
