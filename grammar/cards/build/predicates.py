"""Passive abilities with a subject: "your units have ...", "I can't ..."."""

from dataclasses import replace

from lark import Token

from grammar.abilities.abilities import Ability, Keyword, Order, Replacement, While
from grammar.abilities.amounts import Fold, Measure
from grammar.abilities.changes import Change, GainTag, Grant, Might
from grammar.abilities.conditions import Is
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Add
from grammar.abilities.filters import IS_ME, AllOf, At, Filter, Holding, Not, Provided
from grammar.abilities.node import walk
from grammar.abilities.passives import (
    Bonus,
    Enters,
    Forbid,
    HideFor,
    IgnoreKeyword,
    MayLook,
    MayMoveTo,
    MayPlayTo,
    Modify,
    StatusLimit,
)
from grammar.abilities.patterns import On
from grammar.abilities.references import Related, Relation, Role
from grammar.abilities.terms import Stat, State, Verb, Word, Zone
from grammar.cards.build import amounts, costs, events, gifts, modifiers, verbs
from grammar.cards.build.conditions import negated
from grammar.cards.build.phrase import How, Kind, Phrase, all_of, as_filter, as_set, fixed
from grammar.cards.build.rewrite import contains, swap
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import (
    ability,
    condition,
    modifier,
    name,
    noun_phrase,
    number,
    phrase,
    predicate,
    said,
    subtrees,
    uses,
)
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse

_FORBIDDABLE = verbs.ACTS | {
    *(Verb.PLAY, Verb.CHOOSE, Verb.COUNTER, Verb.MOVE, Verb.DAMAGE),
    *(Verb.CONQUER, Verb.HOLD, Verb.GAIN_POINTS),
}
_FOR_PLAYING = {Word.ACCELERATE, Word.ACTION, Word.AMBUSH, Word.QUICK_DRAW, Word.REACTION}


_LIMITED = ("predicate_if", "predicate_while")


def said_of(scene: Scene, subject: Phrase, predicates: Parse) -> list[Ability]:
    trees = subtrees(predicates)
    require(len(trees) == 1 or trees[-1].data not in _LIMITED, "how far “if” reaches is unclear")
    if subject.kind == Kind.PLAYER and subject.how is How.ALL:
        scene.mention(fixed(Kind.PLAYER, Role.EVENT_PLAYER))
    return [found for tree in trees for found in predicate(scene, tree, subject)]


@ability.rule
def always(scene: Scene, statement: Parse) -> list[Ability]:
    subject, predicates, lasts = subtrees(statement)
    require(lasts is None, "an ability that is always there has no duration")
    only_costs = all(uses(tree, "cost_changes") for tree in subtrees(predicates))
    require(
        only_costs or subject.data != "first_each_turn", "it is the first only until it is played"
    )
    found = noun_phrase(scene, subject, Kind.OBJECT | Kind.PLAYER)
    parts = found.parts or (found,)
    require(all(part.how in (How.FIXED, How.ALL) for part in parts), "which ones is not said")
    scene.sheet.subject = found if found.plural and found.kind != Kind.PLAYER else None
    return said_of(scene, found, predicates)


@ability.rule
def both_statements(scene: Scene, *statements: Parse) -> list[Ability]:
    return [found for statement in statements for found in always(scene, statement)]


@ability.rule
def while_each(scene: Scene, nominal: Parse, quality: Parse, predicates: Parse) -> list[Ability]:
    found = phrase(scene, nominal)
    if quality.data == "fighting":
        verb, quality = subtrees(quality)
        found = found.of_kind(Kind.UNIT).also(State(f"{said(verb)}ing"))
    return said_of(scene, modifier(scene, quality, found), predicates)


@predicate.rule
def predicate_if(
    scene: Scene, subject: Phrase, tree: Parse, test: Parse, negation: bool = False
) -> list[Ability]:
    require(not (uses(tree, "may_be_played_to") and uses(test, "there")), "“there” is that place")
    of_the_event = tree.data == "cannot" and test.data.startswith(("during", "until"))
    require(not of_the_event and test.data != "until_turn", "the period is that of the event")
    mentions = list(scene.mentions)
    found = predicate(scene, tree, subject)
    with scene.for_each_of(subject, counting=False):
        holding = negated(condition(scene, test), negation)
    if not (subject.plural and contains(holding, Role.AFFECTED)):
        return [While(holding, tuple(found))]
    nested = (part for part in walk(holding) if isinstance(part, Provided))
    require(not contains(tuple(nested), Role.AFFECTED), "this is too deep a test of each")
    scene.mentions = mentions
    return _of_those(scene, subject, Provided(swap(holding, Role.AFFECTED, Role.CANDIDATE)), tree)


def _of_those(scene: Scene, subject: Phrase, test: Filter, tree: Parse) -> list[Ability]:
    require(subject.how is How.ALL and subject.kind & Kind.OBJECT, "which ones is not said")
    return predicate(scene, tree, subject.also(test))


@predicate.rule
def predicate_while(scene: Scene, subject: Phrase, tree: Parse, quality: Parse) -> list[Ability]:
    test = modifiers.narrowing(scene, quality, subject)
    if subject.plural:
        return _of_those(scene, subject, test, tree)
    return [While(Is(as_set(subject), test), tuple(predicate(scene, tree, subject)))]


@predicate.rule
def predicate_unless(scene: Scene, subject: Phrase, tree: Parse, test: Parse) -> list[Ability]:
    return predicate_if(scene, subject, tree, test, negation=True)


# Traits


@predicate.rule
def have(scene: Scene, subject: Phrase, grant: Parse, spot: Parse | None) -> list[Ability]:
    require(subject.kind & Kind.OBJECT, "a player has no traits")
    if spot:
        require(subject.how is How.ALL, "where it has this is unclear")
        require(not uses(grant, "times_over", "number_of"), "“here” belongs to the nearest noun")
        subject = modifiers.at_place(scene, subject, spot)
    given, lasts = gifts.granted(scene, subject, *subtrees(grant))
    require(lasts is None, "an ability that is always there has no duration")
    return [Modify(as_set(_as_played(subject, given)), given)]


def _as_played(subject: Phrase, given: tuple[Change, ...]) -> Phrase:
    """A keyword about playing a card has to reach that card before it is on the board."""
    abilities = (change.ability for change in given if isinstance(change, Grant))
    words = {ability.word for ability in abilities if isinstance(ability, Keyword)}
    if subject.parts:
        return replace(subject, parts=tuple(_as_played(part, given) for part in subject.parts))
    if subject.how is How.FIXED or subject.zone_stated:
        return subject
    require(not words & {Word.HIDDEN, Word.FLOW}, "where the cards have this keyword is not said")
    if not words & _FOR_PLAYING:
        return subject
    placed = subject.ref or any(isinstance(test, At) for test in subject.filters)
    require(not placed, "a card on the board has been played already")
    if Zone.CHAIN in subject.zones:
        return subject
    require(len(words & _FOR_PLAYING) == len(given), "these apply at different times")
    return replace(subject, zones=(Zone.CHAIN, *subject.zones))


@predicate.rule
def give_wearer(scene: Scene, subject: Phrase, listed: Parse) -> list[Ability]:
    wearers = Related(Relation.WEARER, as_set(subject.of_kind(Kind.GEAR)))
    return [Modify(wearers, tuple(gifts.changes(scene, Phrase(Kind.UNIT), listed)))]


@predicate.rule
def double_bonus(scene: Scene, subject: Phrase) -> list[Ability]:
    require(subject.ref == Related(Relation.ATTACHMENTS, Role.ME), "whose gear it is is not said")
    return [Modify(Role.ME, (Might(Measure(Stat.MIGHT_BONUS, as_set(subject), Fold.TOTAL)),))]


@predicate.rule
def is_tagged(scene: Scene, subject: Phrase, tag: Token) -> list[Ability]:
    return [Modify(as_set(subject.of_kind(Kind.OBJECT)), (GainTag(name(tag)),))]


@predicate.rule
def gain_named_tag(scene: Scene, subject: Phrase) -> list[Ability]:
    return [Modify(as_set(subject.of_kind(Kind.OBJECT)), (GainTag(None),))]


@predicate.rule
def assigned_damage(scene: Scene, subject: Phrase, when: Parse) -> list[Ability]:
    require(subject.of_kind(Kind.UNIT).is_me, "only a card's own text can say so")
    return [Keyword(Word.TANK if said(when) == "first" else Word.BACKLINE)]


@predicate.rule
def any_number_of_buffs(scene: Scene, subject: Phrase) -> list[Ability]:
    return [StatusLimit(as_filter(subject.of_kind(Kind.UNIT)), Verb.BUFF, None)]


@predicate.rule
def empower_limit(scene: Scene, subject: Phrase, times: Parse) -> list[Ability]:
    return [StatusLimit(as_filter(subject.of_kind(Kind.IN_PLAY)), Verb.EMPOWER, number(times))]


# Playing


@predicate.rule
def enter(scene: Scene, subject: Phrase, state: Parse) -> list[Ability]:
    require(said(state) in ("ready", "exhausted"), "it can only enter ready or exhausted")
    return [Enters(as_filter(subject.of_kind(Kind.PERMANENT)), said(state) == "ready")]


def costing(scene: Scene, subject: Phrase, delta: Parse) -> Ability:
    cards = as_filter(subject.of_kind(Kind.CARD | Kind.ABILITY))
    change = costs.cost_change(scene, cards, delta)
    if cards == IS_ME and isinstance(change.cards, AllOf):  # only exactly IS_ME works from hand
        return While(
            Is(Role.ME, all_of(*change.cards.filters[1:])), (replace(change, cards=IS_ME),)
        )
    return change


@predicate.rule
def cost_changes(scene: Scene, subject: Phrase, *deltas: Parse) -> list[Ability]:
    return [costing(scene, subject, delta) for delta in deltas]


def welcome(scene: Scene, tree: Parse) -> Filter:
    """The places that a permission speaks of."""
    if tree.data != "where_alone":
        return as_filter(noun_phrase(scene, tree, Kind.PLACE))
    place, unit = subtrees(tree)
    lone = all_of(as_filter(noun_phrase(scene, unit, Kind.UNIT)), State.ALONE)
    return all_of(welcome(scene, place), Holding(lone))


@predicate.rule
def may_be_played_to(scene: Scene, subject: Phrase, place: Parse) -> list[Ability]:
    return [MayPlayTo(as_filter(subject.of_kind(Kind.PERMANENT)), welcome(scene, place))]


@predicate.rule
def may_ambush_to(scene: Scene, subject: Phrase, place: Parse) -> list[Ability]:
    return [MayPlayTo(as_filter(subject.of_kind(Kind.UNIT)), welcome(scene, place), as_ambush=True)]


@predicate.rule
def only_play_to(scene: Scene, subject: Phrase, cards: Parse, place: Parse) -> list[Ability]:
    what = as_filter(noun_phrase(scene, cards, Kind.PERMANENT))
    who = as_filter(subject.of_kind(Kind.PLAYER))
    return [Forbid(On(Verb.PLAY, what, who, where=Not(welcome(scene, place))))]


@predicate.rule
def hide_free(scene: Scene, subject: Phrase) -> list[Ability]:
    require(subject.ref is Role.YOU, "only you can be given this")
    return [HideFor(Cost())]


# The rules of play


@predicate.rule
def cannot(scene: Scene, subject: Phrase, happenings: Parse) -> list[Ability]:
    require(not uses(happenings, "while_so"), "“while” limits the whole ability")
    with scene.aside():
        found = events.happens(scene, subject, happenings)
    for on in found:
        require(on.verb in _FORBIDDABLE and not on.nth, f"this ({on.verb}) cannot be forbidden")
    return [Forbid(replace(on, one_or_more=False)) for on in found]


@predicate.rule
def bonus_damage(
    scene: Scene, subject: Phrase, size: Parse, targets: Parse | None, per: Parse | None
) -> list[Ability]:
    what = as_filter(noun_phrase(scene, targets, Kind.UNIT)) if targets else None
    on = On(Verb.DAMAGE, what, by=as_filter(subject.of_kind(Kind.OBJECT)))
    return [Bonus(on, amounts.times(number(size), scene, per))]


@predicate.rule
def may_move_to(scene: Scene, subject: Phrase, place: Parse) -> list[Ability]:
    return [MayMoveTo(as_filter(subject.of_kind(Kind.UNIT)), welcome(scene, place))]


@predicate.rule
def adds_more(scene: Scene, subject: Phrase, resources: Parse) -> list[Ability]:
    extra, on = (
        amounts.resources(resources),
        On(Verb.ADD, by=as_filter(subject.of_kind(Kind.IN_PLAY))),
    )
    return [Replacement((on,), Add(extra.energy, extra.power), Order.AFTER)]


@predicate.rule
def may_look(scene: Scene, subject: Phrase, cards: Parse) -> list[Ability]:
    found = amounts.group(scene, cards, Kind.CARD)
    require(subject.ref is Role.YOU, "only you can be given this")
    require(set(found.zones) <= {Zone.FACEDOWN, Zone.HAND}, "those cards are not secret")
    return [MayLook(as_set(found))]


@predicate.rule
def ignore_paying(scene: Scene, subject: Phrase, word: Parse, cards: Parse) -> list[Ability]:
    require(verbs.word(word) is Word.DEFLECT, "only Deflect is paid for")
    who, what = as_filter(subject.of_kind(Kind.PLAYER)), as_filter(noun_phrase(scene, cards))
    return [IgnoreKeyword(Word.DEFLECT, who, cards=what)]


@predicate.rule
def ignore_assigning(
    scene: Scene, subject: Phrase, word: Parse, spot: Parse | None
) -> list[Ability]:
    require(verbs.word(word) in (Word.TANK, Word.BACKLINE), "that has no bearing on assigning")
    where = At(welcome(scene, spot)) if spot else None
    return [IgnoreKeyword(verbs.word(word), as_filter(subject.of_kind(Kind.PLAYER)), where)]
