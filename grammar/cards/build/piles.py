"""Instructions about cards in hands, decks and trashes."""

from dataclasses import replace

from lark import Token

from grammar.abilities.effects import Arrange, Bind, Modes, Put, Timing
from grammar.abilities.filters import At
from grammar.abilities.references import Role, Slot, Those, TopUntil
from grammar.abilities.terms import State, Verb, Zone
from grammar.cards.build import modifiers, nouns, places
from grammar.cards.build.actions import act, do, note_outcome
from grammar.cards.build.choosing import pick, things
from grammar.cards.build.phrase import How, Kind, Phrase, as_filter, as_set, fixed
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import modifier, noun_phrase, number, order, phrase, said
from grammar.cards.refusal import Misreading, require
from grammar.cards.syntax import Parse


def from_hand(scene: Scene, found: Phrase) -> Phrase:
    """A card to discard or play is in the hand, unless the text says otherwise."""
    if found.how is How.FIXED or found.zone_stated or found.ref or found.zones == (Zone.HAND,):
        return found
    on_board = any(isinstance(test, At) or test is State.TOKEN for test in found.filters)
    require(not (on_board or found.parts), "that is no card in a hand", Misreading)
    return replace(found, zones=(Zone.HAND,)).also(*places.owned_by(scene.actor))


def _cards(count: int) -> Phrase:
    return nouns.counted(Phrase(Kind.CARD), None, count)


@order.rule
def discard(scene: Scene, tree: Parse) -> None:
    found = pick(scene, from_hand(scene, noun_phrase(scene, tree, Kind.CARD)))
    require(found.zones == (Zone.HAND,), "only a card in a hand can be discarded")
    act(scene, Verb.DISCARD, found)


@order.rule
def discard_some(scene: Scene, count: Token) -> None:
    act(scene, Verb.DISCARD, pick(scene, from_hand(scene, _cards(number(count)))))


@order.rule
def recycle_some(scene: Scene, count: Token, zone: Parse) -> None:
    found = modifiers.in_zone(scene, replace(_cards(number(count)), targets=False), zone)
    act(scene, Verb.RECYCLE, pick(scene, found))


@order.rule
def draw_these(scene: Scene, tree: Parse) -> None:
    found = things(scene, tree, Kind.CARD)
    require(found.zones == (Zone.DECK,) and not found.pending, "only a card in a deck is drawn")
    act(scene, Verb.DRAW, found)


def draw_shown(scene: Scene, draw: Parse) -> None:
    count, per = draw.children
    require(per is None, "how many of them are drawn is not said")
    act(scene, Verb.DRAW, pick(scene, modifiers.among_shown(scene, _cards(number(count)))))


def _show(scene: Scene, verb: Verb, found: Phrase) -> None:
    require(not found.on_board or Zone.FACEDOWN in found.zones, "that is public already")
    shown = act(scene, verb, found)
    if not found.chosen:
        scene.shown = scene.mention(replace(shown, silent=False, filters=()))
        scene.picks = []


@order.rule
def reveal(scene: Scene, tree: Parse) -> None:
    _show(scene, Verb.REVEAL, things(scene, tree, Kind.CARD | Kind.RUNE))


@order.rule
def reveal_among(scene: Scene, quantity: Parse, nominal: Parse) -> None:
    found = modifiers.among_shown(scene, noun_phrase(scene, nominal, Kind.CARD | Kind.RUNE))
    op, count = (None, 1) if quantity.data == "a" else nouns.how_many(quantity)
    _show(scene, Verb.REVEAL, pick(scene, nouns.counted(found, op, count)))


@order.rule
def look_at(scene: Scene, tree: Parse) -> None:
    _show(scene, Verb.LOOK, things(scene, tree, Kind.CARD | Kind.RUNE))


@order.rule
def reveal_until(scene: Scene, nominal: Parse) -> None:
    require(scene.actor is Role.YOU, "only your own deck can be gone through")
    sought = phrase(scene, nominal)
    test = as_filter(sought)
    _show(scene, Verb.REVEAL, fixed(Kind.CARD, TopUntil(test), plural=True, zone=Zone.DECK))
    assert scene.shown is not None
    slot = scene.slot(sought.noun)
    scene.emit(Bind(slot, Those(as_set(scene.shown), (test,))))
    scene.picks.append(Slot(slot))
    scene.mention(fixed(sought.kind, Slot(slot), zone=Zone.DECK))


def _put(scene: Scene, found: Phrase, zone: Parse) -> None:
    where = places.owners_zone(zone)
    require(where in (Zone.HAND, Zone.TRASH, Zone.CHAMPION), "where in the deck is not said")
    require(found.zones != (where,) or found.gone, "it is there already")
    require(
        found.is_me or not (found.pending or found.zones == (Zone.CHAIN,)), "it is on the chain"
    )
    record = do(scene, Put(as_set(found), where), "put", found)
    scene.note(as_set(found), gone=True)
    if where is Zone.HAND:
        ref = found.ref if scene.paying else record
        note_outcome(scene, Verb.PUT, replace(found, ref=ref, zones=(where,), gone=True))


@order.rule
def put(scene: Scene, tree: Parse, zone: Parse, source: Parse | None) -> None:
    if source is None:
        found = things(scene, tree, Kind.CARD)
    else:
        found = pick(scene, modifier(scene, source, noun_phrase(scene, tree, Kind.CARD)))
    _put(scene, found, zone)


@order.rule
def put_some(scene: Scene, count: Token, zone: Parse) -> None:
    _put(scene, pick(scene, modifiers.among_shown(scene, _cards(number(count)))), zone)


@order.rule
def put_each(scene: Scene, zone: Parse) -> None:
    _put(scene, noun_phrase(scene, Parse("them", []), Kind.CARD), zone)


@order.rule
def put_on_deck(scene: Scene, tree: Parse, end: Parse, zone: Parse) -> None:
    found = things(scene, tree, Kind.CARD)
    require(places.owners_zone(zone) is Zone.DECK, "only the Main Deck has such an end")
    ends = tuple(said(end).split(" or "))
    puts = tuple(Put(as_set(found), Zone.DECK, bottom=side == "bottom") for side in ends)
    either = Modes(puts, Timing.RESOLUTION, scene.actor, labels=ends)
    do(scene, puts[0] if len(puts) == 1 else either, "put", found)
    scene.note(as_set(found), gone=True)


@order.rule
def arrange(scene: Scene, tree: Parse) -> None:
    found = things(scene, tree, Kind.CARD)
    require(found.zones == (Zone.DECK,), "only cards on a deck can be put back")
    scene.emit(Arrange(as_set(found)))


def _put_first(scene: Scene, clause: Parse) -> Parse:
    """The first half of "put one into your hand and the rest ...". Returns the other's noun."""
    require(clause.data in ("put", "put_some", "put_on_deck"), "nothing is put", Misreading)
    order(scene, clause)
    return Parse("the_rest", [])


@order.rule
def put_the_rest(scene: Scene, clause: Parse, zone: Parse) -> None:
    put(scene, _put_first(scene, clause), zone, None)


@order.rule
def put_the_rest_on_deck(scene: Scene, clause: Parse, end: Parse, zone: Parse) -> None:
    put_on_deck(scene, _put_first(scene, clause), end, zone)
