"""Instructions that deal damage, move units or change the battlefields."""

from dataclasses import replace

from lark import Token as Word

from grammar.abilities.amounts import Amount
from grammar.abilities.conditions import Is
from grammar.abilities.effects import (
    AddBattlefield,
    Deal,
    EnterAt,
    Fight,
    Move,
    ReplaceBattlefield,
    SwapPlaces,
)
from grammar.abilities.facts import CardType
from grammar.abilities.filters import At, Provided
from grammar.abilities.references import Ref, Role, Together
from grammar.abilities.terms import Op, State, Token, Verb, Zone
from grammar.cards.build import amounts, modifiers, places
from grammar.cards.build.actions import do, note_outcome
from grammar.cards.build.choosing import choose, pick, things
from grammar.cards.build.phrase import How, Kind, Phrase, any_of, as_set, fixed
from grammar.cards.build.pointers import is_pronoun
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import amount, name, noun_phrase, number, order, subtrees
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse
from grammar.cards.vocabulary import TOKENS

_ANYWHERE = Phrase(Kind.PLACE, How.SOME, zones=(Zone.BATTLEFIELDS, Zone.BASES))


def _units(scene: Scene, tree: Parse) -> Phrase:
    return things(scene, tree, Kind.UNIT, on_board=True)


def two_units(scene: Scene, tree: Parse) -> Ref:
    found = _units(scene, tree)
    pair = isinstance(found.ref, Together) and len(found.ref.parts) == 2
    require(pair or (found.chosen and found.count == 2), "this needs two units")
    return as_set(found)


# Damage


def _dealer(scene: Scene, tree: Parse | None) -> Phrase | None:
    if tree is None or (tree.data in ("this", "me") and not scene.sheet.kind & Kind.UNIT):
        return None
    found = _units(scene, tree)
    require(not found.plural, "whether each of them deals it is not said")
    return found


def _deal(scene: Scene, dealer: Phrase | None, damage: Deal) -> None:
    record = do(scene, replace(damage, dealer=as_set(dealer) if dealer else None), "damaged")
    note_outcome(scene, Verb.DAMAGE, fixed(Kind.UNIT, record, plural=True, zone=Zone.BOARD))
    if dealer:  # the subject of a sentence stays its topic
        scene.mention(dealer)


@order.rule
def deal(
    scene: Scene,
    source: Parse | None,
    damage: Parse,
    target: Parse,
    also: Parse | None,
    per: Parse | None,
) -> None:
    dealer, size = _dealer(scene, source), amount(scene, damage)
    to = _units(scene, target)
    require(not (also and per), "which damage “for each” multiplies is not said")
    more: tuple[Deal, ...] = ()
    if also:
        other_size, others = subtrees(also)
        by = as_set(dealer) if dealer else None
        more = (Deal(number(other_size), as_set(_units(scene, others)), by),)
    with scene.for_each_of(to):
        size = amounts.times(size, scene, per)
    _deal(scene, dealer, Deal(size, as_set(to), also=more))


@order.rule
def deal_equal(scene: Scene, source: Parse | None, target: Parse, damage: Parse) -> None:
    dealer, to = _dealer(scene, source), _units(scene, target)
    require(dealer is None or dealer.is_me, "whose amount it is is not said")
    with scene.for_each_of(to), scene.using(recipient=None if is_pronoun(target) else to.ref):
        size = amount(scene, damage)
    _deal(scene, dealer, Deal(size, as_set(to)))


@order.rule
def deal_split(scene: Scene, source: Parse | None, damage: Parse, targets: Parse) -> None:
    dealer, size = _dealer(scene, source), amount(scene, damage)
    found = noun_phrase(scene, targets, Kind.UNIT)
    require(found.plural and found.how in (How.SOME, How.ALL), "this needs units to choose")
    require(targets.data != "every" and not found.just, "damage is split among any number")
    most: Amount = size  # rule 355.14.c
    if found.op is Op.AT_MOST:
        if not isinstance(size, int):
            raise Refusal("two limits on the number of targets")
        most = min(size, found.count)
    chosen = choose(scene, replace(found, how=How.SOME, op=Op.AT_LEAST, count=0), at_most=most)
    _deal(scene, dealer, Deal(size, as_set(chosen), split=True))


@order.rule
def deal_again(scene: Scene, size: Parse) -> None:
    require(scene.instead, "what is dealt damage is not said")
    do(scene, replace(scene.latest(Deal), amount=number(size)), "damaged")


@order.rule
def fight(scene: Scene, tree: Parse) -> None:
    do(scene, Fight(two_units(scene, tree)))


# Movement


def _move(scene: Scene, found: Phrase, place: Phrase, origins: list[Phrase]) -> None:
    movers = as_set(found)
    require(place.how in (How.FIXED, How.SOME) and not place.plural, "which place is not said")
    to = pick(scene, place, moving=movers)
    if to.kind == Kind.BASE:
        scene.mentions += origins
    places.remember_where(scene, movers)
    record = do(scene, Move(movers, as_set(to), scene.actor), "moved", found)
    note_outcome(scene, Verb.MOVE, replace(found, ref=record))


@order.rule
def move(scene: Scene, tree: Parse, origin: Parse | None, destination: Parse | None) -> None:
    start = len(scene.mentions)
    if origin:
        found = noun_phrase(scene, tree, Kind.PERMANENT)
        require(found.how is not How.FIXED, "it moves from wherever it is")
        found = pick(scene, modifiers.at_place(scene, found, origin))
    else:
        found = things(scene, tree, Kind.PERMANENT, on_board=True)
    origins = [it for it in scene.mentions[start:] if it.kind & Kind.PLACE]
    scene.mentions[start:] = [it for it in scene.mentions[start:] if it not in origins]
    require(destination or not found.plural, "whether they go to one place is not said")
    with scene.using(moving=found.ref):
        place = noun_phrase(scene, destination, Kind.PLACE) if destination else _ANYWHERE
    _move(scene, found, place, origins)


@order.rule
def move_to_or_from_base(scene: Scene, tree: Parse) -> None:
    found = _units(scene, tree)
    require(not found.plural, "whether they go to one place is not said")
    leaving = Provided(Is(as_set(found), At(State.BASE)))
    _move(scene, found, _ANYWHERE.also(any_of(State.BASE, leaving)), [])


@order.rule
def move_along(scene: Scene) -> None:
    require(scene.events == (Verb.MOVE,) and scene.sheet.kind & Kind.UNIT, "this follows no move")
    do(scene, Move(Role.ME, Role.EVENT_PLACE), "moved")


@order.rule
def swap_with_me(scene: Scene) -> None:
    swap_places(scene, Parse("we", []))


@order.rule
def swap_them(scene: Scene) -> None:
    swap_places(scene, Parse("them", []))


@order.rule
def swap_places(scene: Scene, tree: Parse) -> None:
    do(scene, SwapPlaces(two_units(scene, tree)))


# Battlefields


def token_named(word: Word, *types: CardType) -> Token:
    require(name(word) in tuple(Token), f"the rules define no {name(word)} token")
    token = Token(name(word))
    require(TOKENS[token].type in types, f"a {token} token is a {TOKENS[token].type}")
    return token


@order.rule
def add_battlefield(scene: Scene, token: Word) -> None:
    added = do(scene, AddBattlefield(token_named(token, CardType.BATTLEFIELD)), "battlefield")
    scene.mention(fixed(Kind.BATTLEFIELD, added))


@order.rule
def enter_at(scene: Scene, spot: Parse) -> None:
    require(scene.as_played and spot.data == "there", "only a card being played enters")
    scene.emit(EnterAt(as_set(noun_phrase(scene, spot, Kind.PLACE))))


@order.rule
def replace_battlefield(scene: Scene, tree: Parse, token: Word | None = None) -> None:
    found = things(scene, tree, Kind.BATTLEFIELD)
    made = token_named(token, CardType.BATTLEFIELD) if token else None
    do(scene, ReplaceBattlefield(as_set(found), made))
