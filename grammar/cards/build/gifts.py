"""What objects are given or have: Might, keywords, abilities and copied traits."""

from dataclasses import replace

from lark import Token

from grammar.abilities.abilities import Ability, Keyword
from grammar.abilities.amounts import Measure
from grammar.abilities.changes import (
    BaseMight,
    Change,
    CopyOf,
    CopyText,
    ExhaustAbilitiesOf,
    Grant,
    KeywordsOf,
    Might,
    RaiseMightTo,
)
from grammar.abilities.costs import PrintedCost
from grammar.abilities.effects import Give, NextPlay, SwapMight
from grammar.abilities.filters import YOURS, At
from grammar.abilities.passives import Modify
from grammar.abilities.references import Role
from grammar.abilities.terms import Duration, Stat, Zone
from grammar.cards.build import amounts, costs, verbs
from grammar.cards.build.actions import do, duration
from grammar.cards.build.board import two_units
from grammar.cards.build.choosing import things
from grammar.cards.build.phrase import How, Kind, Phrase, as_filter, as_set, fixed
from grammar.cards.build.pointers import is_pronoun
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import (
    amount,
    gift,
    noun_phrase,
    number,
    order,
    refers_back,
    said,
    subtrees,
    uses,
)
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse


def keyword(scene: Scene, tree: Parse) -> Keyword:
    word = verbs.word(subtrees(tree)[0])
    detail = tree.children[-1]
    if tree.data == "keyword_at_cost":
        return Keyword(word, price=PrintedCost())
    if tree.data == "plain_keyword" or detail is None:
        return Keyword(word)
    if isinstance(detail, Token):
        return Keyword(word, number(detail))
    with scene.aside():
        if tree.data == "keyword_equal_to":
            return Keyword(word, amount(scene, detail))
        return Keyword(word, price=costs.price(scene, detail))


@gift.rule
def might_change(scene: Scene, to: Phrase, sign: Parse, size: Parse) -> list[Change]:
    to.of_kind(Kind.UNIT)
    with scene.aside():
        change = number(size) if size.data == "number" else amount(scene, size)
    return [Might(amounts.product(-1 if said(sign) == "-" else 1, change))]


@gift.rule
def unsized_might(scene: Scene, to: Phrase, _sign: Parse) -> list[Change]:
    raise Refusal("how much Might is not said")


@gift.rule
def keyword_gift(scene: Scene, to: Phrase, tree: Parse) -> list[Change]:
    return [Grant(keyword(scene, tree))]


@gift.rule
def quoted_gift(scene: Scene, to: Phrase, text: Token) -> list[Change]:
    abilities = scene.sheet.read_quoted(text.strip('"'), to.kind)
    require(abilities, "the quotation is empty")
    return [Grant(ability) for ability in abilities]


@gift.rule
def keywords_of(scene: Scene, to: Phrase, owner: Parse) -> list[Change]:
    return [KeywordsOf(as_set(amounts.group(scene, owner)))]


@gift.rule
def exhaust_abilities_of(scene: Scene, to: Phrase, others: Parse) -> list[Change]:
    return [ExhaustAbilitiesOf(as_set(amounts.group(scene, others)))]


def changes(scene: Scene, to: Phrase, tree: Parse) -> list[Change]:
    listed = subtrees(tree) if tree.data == "gifts" else [tree]
    return [change for part in listed for change in gift(scene, part, to)]


def _qualified(scene: Scene, found: list[Change], term: Parse) -> list[Change]:
    if term.data == "if_missing":
        keywords = [it for it in found if isinstance(it, Grant) and isinstance(it.ability, Keyword)]
        require(len(keywords) == len(found), "only a keyword can be missing")
        return [replace(change, if_missing=True) for change in keywords]
    mights = [change for change in found if isinstance(change, Might)]
    require(len(mights) == 1, "these words need one change of Might")
    (might,), (detail,) = mights, subtrees(term)
    if term.data == "times_over":
        require(len(found) == 1, "what “for each” multiplies is not said")
        return [replace(might, amount=amounts.times(might.amount, scene, detail))]
    limit = {"minimum" if term.data == "down_to" else "maximum": number(detail)}
    return [replace(might, **limit) if change is might else change for change in found]


def _sized(gifts: Parse, size: Parse) -> Parse:
    """ "+[M] this turn equal to X" as "+[M] equal to X"."""
    only, *others = subtrees(gifts) if gifts.data == "gifts" else [gifts]
    part = subtrees(only)[0] if subtrees(only) else only
    valueless = part.data == "valued_keyword" and part.children[-1] is None
    require(not others and (valueless or only.data == "unsized_might"), "what is equal is not said")
    if valueless:
        return Parse("keyword_gift", [Parse("keyword_equal_to", [part.children[0], size])])
    return Parse("might_change", [part, size])


def granted(
    scene: Scene, to: Phrase, gifts: Parse, terms: Parse
) -> tuple[tuple[Change, ...], Duration | None]:
    with scene.for_each_of(to):
        return _granted(scene, to, gifts, terms)


def _granted(
    scene: Scene, to: Phrase, gifts: Parse, terms: Parse
) -> tuple[tuple[Change, ...], Duration | None]:
    for index, term in enumerate(subtrees(terms)):
        if term.data == "sized":
            require(index, "the amount is part of the gift", Misreading)
            gifts = _sized(gifts, subtrees(term)[0])
    found, lasts = changes(scene, to, gifts), None
    require(len({term.data for term in subtrees(terms)}) == len(terms.children), "said twice")
    for term in subtrees(terms):
        if term.data == "lasts":
            lasts = subtrees(term)[0]
        elif term.data != "sized":
            found = _qualified(scene, found, term)
    return tuple(found), duration(scene, lasts)


def next_play(found: Phrase, abilities: list[Ability]) -> NextPlay:
    require(found.duration is Duration.THIS_TURN, "“the next” needs “you play this turn”")
    placed = any(isinstance(test, At) for test in found.filters)
    require(not placed, "where the next card goes is not known in time")
    filters = tuple(test for test in found.filters if test != YOURS)
    card = as_filter(replace(found, how=How.SOME, duration=None, filters=filters))
    return NextPlay(card, tuple(abilities))


def _give(scene: Scene, tree: Parse, gifts: Parse, terms: Parse, *, timed: bool = False) -> None:
    if tree.data in ("the_next", "your_next"):
        found = noun_phrase(scene, tree, Kind.CARD)
        given, lasts = granted(scene, fixed(found.kind, Role.ME), gifts, terms)
        require(lasts is None, "the next card keeps what it is given")
        own: list[Ability] = [
            it.ability if isinstance(it, Grant) else Modify(Role.ME, (it,)) for it in given
        ]
        scene.emit(next_play(found, own))
        return
    want = Kind.UNIT if uses(gifts, "might_change", "unsized_might") else Kind.OBJECT
    to = things(scene, tree, want, on_board=not uses(gifts, "priced_word"), early=True)
    with scene.using(recipient=None if is_pronoun(tree) else to.ref):
        given, lasts = granted(scene, to, gifts, terms)
    require(lasts or not timed, "a change that an instruction makes needs “this turn”")
    do(scene, Give(as_set(to), given, lasts or Duration.FOREVER), "given")


@order.rule
def give(scene: Scene, *pairs: Parse) -> None:
    grants = [subtrees(grant) for grant in pairs[1::2]]
    timed = any(uses(terms, "lasts") for _, terms in grants)
    for tree, (gifts, terms) in zip(pairs[::2], grants, strict=True):
        last_terms = grants[-1][1]
        shared = timed and not terms.children and len(last_terms.children) == 1
        _give(scene, tree, gifts, last_terms if shared else terms, timed=timed)


@order.rule
def give_to(scene: Scene, gifts: Parse, tree: Parse, terms: Parse) -> None:
    given, lasts = granted(scene, Phrase(Kind.UNIT), gifts, terms)
    require(not uses(terms, "times_over"), "what “for each” speaks of is not said")
    require(not (uses(terms, "sized") and refers_back(terms)), "what “its” means is not said")
    to = things(scene, tree, Kind.UNIT, on_board=True)
    do(scene, Give(as_set(to), given, lasts or Duration.FOREVER), "given")


@order.rule
def give_more(scene: Scene, might: Parse, terms: Parse) -> None:
    given, lasts = granted(scene, Phrase(Kind.UNIT), might, terms)
    earlier = scene.latest(Give)
    do(scene, Give(earlier.to, given, lasts or earlier.duration), "given")


@order.rule
def gets_for_now(scene: Scene, tree: Parse, verb: Parse, grant: Parse) -> None:
    # With no duration, "has" and "gets" state a passive ability.
    lasting = said(verb) == "gain" and is_pronoun(tree)
    _give(scene, tree, *subtrees(grant), timed=not lasting)


def _change(scene: Scene, to: Phrase, change: Change, lasts: Parse | None) -> None:
    do(scene, Give(as_set(to), (change,), duration(scene, lasts) or Duration.FOREVER), "given")


@order.rule
def double(scene: Scene, owner: Parse, stat: Parse, lasts: Parse | None) -> None:
    which = verbs.stat(stat)
    require(which in (Stat.MIGHT, Stat.ASSAULT, Stat.SHIELD), "that cannot be doubled")
    to, as_much = things(scene, owner, Kind.UNIT, on_board=True), Measure(which, Role.AFFECTED)
    more = Might(as_much) if which is Stat.MIGHT else Grant(Keyword(verbs.word(stat), as_much))
    _change(scene, to, more, lasts)


@order.rule
def double_of(scene: Scene, stat: Parse, units: Parse, lasts: Parse | None) -> None:
    double(scene, units, stat, lasts)


@order.rule
def raise_might(scene: Scene, owner: Parse, size: Parse, lasts: Parse | None) -> None:
    to = things(scene, owner, Kind.UNIT, on_board=True)
    _change(scene, to, RaiseMightTo(amount(scene, size)), lasts)


@order.rule
def base_might(scene: Scene, owner: Parse, size: Parse, lasts: Parse | None) -> None:
    to = things(scene, owner, Kind.UNIT, on_board=True)
    _change(scene, to, BaseMight(amount(scene, size)), lasts)


@order.rule
def swap_might(scene: Scene, units: Parse, lasts: Parse | None) -> None:
    do(scene, SwapMight(two_units(scene, units), duration(scene, lasts) or Duration.FOREVER))


@order.rule
def become_copy(scene: Scene, tree: Parse, original: Parse, lasts: Parse | None) -> None:
    to = things(scene, tree, Kind.PERMANENT, on_board=True)
    if original.data in ("that", "it"):  # never a copy of itself
        with scene.using(mentions=[it for it in scene.mentions if it.ref != to.ref]):
            model = things(scene, original, Kind.PERMANENT)
    else:
        model = things(scene, original, Kind.PERMANENT)
    require(not model.plural, "a copy has one original")
    _change(scene, to, CopyOf(as_set(model)), lasts)
    scene.mention(to)


@order.rule
def copy_text(scene: Scene, owner: Parse, _tag: Token, lasts: Parse) -> None:
    if scene.sheet.kind != Kind.GEAR:
        raise Refusal("only a gear has effect text")
    original = as_set(things(scene, owner, Kind.UNIT))
    _change(scene, fixed(Kind.GEAR, Role.ME, zone=Zone.BOARD), CopyText(original), lasts)
