"""Instructions that play cards and tokens."""

from dataclasses import replace

from lark import Token as Word

from grammar.abilities.abilities import Keyword
from grammar.abilities.amounts import Amount
from grammar.abilities.changes import Grant
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Act, Ignoring, Lasting, Play, PlayToken, Record
from grammar.abilities.facts import CardType
from grammar.abilities.filters import IS_ME, Among, Filter, OwnedBy, Tagged
from grammar.abilities.passives import MayPlay
from grammar.abilities.references import Related, Relation, Role, Slot, Top
from grammar.abilities.terms import State, Verb, Zone
from grammar.cards.build import amounts, costs, gifts
from grammar.cards.build.actions import do, duration
from grammar.cards.build.board import token_named
from grammar.cards.build.choosing import pick
from grammar.cards.build.phrase import OWN_BASE, How, Kind, Phrase, as_filter, as_set, fixed
from grammar.cards.build.piles import from_hand
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import name, noun_phrase, number, order, said, subtrees
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse
from grammar.cards.vocabulary import TOKENS

# After these, a card's own ability knows where the card is without saying so.
_OFF_THE_BOARD = frozenset({Verb.DISCARD, Verb.BURN, Verb.LOOK, Verb.REVEAL, Verb.KILL})


def ignoring(tree: Parse) -> Ignoring:
    words = said(tree).split()
    if "all" in words:
        return Ignoring.EVERYTHING
    if "energy" in words:
        return Ignoring.ENERGY
    return Ignoring.POWER if "power" in words else Ignoring.COST


def _destination(scene: Scene, tree: Parse) -> Filter:
    place = noun_phrase(scene, tree, Kind.PLACE)
    if place.ref == OWN_BASE:
        return Among(Related(Relation.BASE, scene.actor))
    require(not place.plural, "which place is not said")
    return as_filter(place)


def _one_place(scene: Scene, tree: Parse) -> Filter:
    """Several things played to "a battlefield" all go to the same one."""
    if tree.data != "one_of":
        return _destination(scene, tree)
    with scene.using(targeting=False):
        return as_filter(pick(scene, noun_phrase(scene, tree, Kind.PLACE)))


def _discount(scene: Scene, reduction: Parse) -> Amount:
    change = costs.cost_change(scene, IS_ME, reduction)
    if (
        not isinstance(change.by, Cost)
        or change.by.power
        or change.minimum
        or change.cards != IS_ME
    ):
        raise Refusal("only a plain Energy discount can be given here")
    return amounts.product(change.by.energy, change.times)


def _in_manner(scene: Scene, play: Play, manners: tuple[Parse, ...], cards: Phrase) -> Play:
    require(len({manner.data for manner in manners}) == len(manners), "this is said twice")
    for manner in manners:
        require(manner.data != "any_time_this_turn", "“this turn” needs “you may”")
        if manner.data == "again":
            continue
        (detail,) = subtrees(manner)
        if manner.data == "played_to":
            play = replace(play, to=(_one_place if cards.plural else _destination)(scene, detail))
        elif manner.data == "ignoring":
            require(cards.is_me or "my" not in said(detail).split(), "another card is played")
            play = replace(play, ignoring=ignoring(detail))
        elif manner.data == "reducing":
            play = replace(play, energy_discount=_discount(scene, detail))
        else:
            play = replace(play, price=amounts.resources(detail))
    return play


def _pending(scene: Scene, found: Phrase, to: Filter | None) -> None:
    if to is not None and not isinstance(to, Among):  # "there" is wherever it turns out to go
        scene.mention(fixed(Kind.PLACE, Related(Relation.LOCATION, as_set(found))))
    scene.mention(replace(found, zones=(Zone.BOARD,), gone=False, pending=True, chosen=False))


def _banished_me(scene: Scene) -> Slot | None:
    """The card that "banish me" has just put in banishment."""
    last = scene.steps[-1] if scene.steps else None
    if isinstance(last, Record) and last.effect == Act(Verb.BANISH, Role.ME):
        return Slot(last.slot)
    return None


@order.rule
def play(scene: Scene, tree: Parse, *manners: Parse) -> None:
    found = pick(scene, from_hand(scene, noun_phrase(scene, tree, Kind.CARD)))
    cards = as_set(found)
    if found.is_me and (banished := _banished_me(scene)):
        cards = banished
    elif found.is_me:
        again = found.kind == Kind.SPELL and any(manner.data == "again" for manner in manners)
        knows_where = again or found.zone_stated or _OFF_THE_BOARD & set(scene.events)
        require(knows_where, "where it is played from is not said")
    else:
        in_play = found.on_board and Verb.KILL not in scene.events
        require(not (in_play or found.pending), "it has been played already")
    effect = _in_manner(scene, Play(cards, scene.actor), manners, found)
    scene.replayed |= found.is_me
    played = do(scene, effect, "played", found)
    _pending(scene, replace(found, ref=played, zone_stated=False), effect.to)


def permit(scene: Scene, tree: Parse, *manners: Parse) -> None:
    """ "You may play a gear from hand this turn": a permission, not a play."""
    rest = tuple(manner for manner in manners if manner.data != "any_time_this_turn")
    span = duration(scene, None if rest == manners else Parse("this_turn", []))
    assert span is not None
    require(scene.actor is Role.YOU, "only you can be given this")
    found = from_hand(scene, noun_phrase(scene, tree, Kind.CARD))
    terms = _in_manner(scene, Play(Role.ME), rest, replace(found, plural=False))
    require(not (terms.to or terms.energy_discount), "a permission cannot carry that")
    if found.how is How.FIXED:
        permission = MayPlay(_just_banished(scene, found), (Zone.BANISHMENT,))
    else:
        require(found.how in (How.SOME, How.ALL) and not found.ref, "which cards is not said")
        permission = MayPlay(as_filter(replace(found, zone_stated=False)), found.zones)
    permission = replace(permission, price=terms.price, ignoring=terms.ignoring)
    scene.emit(Lasting(permission, span, once=found.how is How.SOME))


def _just_banished(scene: Scene, found: Phrase) -> Filter:
    act = scene.latest(Act)
    banished = act.verb is Verb.BANISH and (found.done is Verb.BANISH or found.ref == act.things)
    require(banished and isinstance(found.ref, Slot), "only a card just banished can wait so")
    own_deck = isinstance(act.things, Top) and act.things.whose is Role.YOU
    require(own_deck or OwnedBy(Role.YOU) in found.filters, "it may be another player's card")
    return Among(Related(Relation.SUCCESSOR, as_set(found)))


@order.rule
def discount_the_play(scene: Scene, reduction: Parse) -> None:
    played = scene.latest(Play)
    scene.amend(played, replace(played, energy_discount=_discount(scene, reduction)))


@order.rule
def unit_goes_to(scene: Scene, card: Parse, may: Parse | None, place: Parse) -> None:
    require(noun_phrase(scene, card, Kind.UNIT).pending, "it is not being played")
    played, to = scene.latest(Play), _destination(scene, place)
    scene.amend(played, replace(played, may_go_to=to) if may else replace(played, to=to))


@order.rule
def play_token(
    scene: Scene,
    count: Parse,
    ready: Parse | None,
    might: Parse | None,
    word: Word,
    noun: Parse | None,
    *details: Parse,
) -> None:
    token = token_named(word, CardType.UNIT, CardType.GEAR)
    facts = TOKENS[token]
    require(noun is None or said(noun) == facts.type, f"a {token} token is a {facts.type}")
    require(might is None or number(might) == facts.might, f"that is not a {token} token's Might")
    require(len({detail.data for detail in details}) == len(details), "this is said twice")
    kind = Kind.UNIT if facts.type is CardType.UNIT else Kind.GEAR
    made = Phrase(kind, How.FIXED, filters=(State.TOKEN, Tagged(token.value)))
    many = amounts.that_much(scene) if count.data == "that_many" else number(count)
    several = many != 1 or any(detail.data == "token_per" for detail in details)
    effect = PlayToken(token, many, ready=True if ready else None, who=scene.actor)
    for detail in details:
        if detail.data == "token_place":
            place = (_one_place if several else _destination)(scene, subtrees(detail)[0])
            effect = replace(effect, to=place)
        elif detail.data == "token_exhausted":
            require(not ready, "it cannot be both ready and exhausted")
            effect = replace(effect, ready=False)
        elif detail.data == "token_per":
            effect = replace(effect, count=amounts.times(effect.count, scene, subtrees(detail)[0]))
        elif detail.data == "token_from":
            (region,) = (name(tag) for tag in detail.children if isinstance(tag, Word))
            require(region == facts.tag, f"a {token} token is not from {region}")
        else:
            changes = gifts.changes(scene, made, subtrees(detail)[0])
            granted = [change.ability for change in changes if isinstance(change, Grant)]
            require(len(granted) == len(changes), "a token is made with abilities only")
            own = Keyword(facts.keyword) if facts.keyword else None
            counts_twice = any(
                isinstance(it, Keyword) and it.word is facts.keyword and it != own for it in granted
            )
            require(not counts_twice, f"a {token} token has that keyword already")
            effect = replace(effect, abilities=tuple(it for it in granted if it != own))
    _pending(
        scene, replace(made, ref=do(scene, effect, "token"), plural=effect.count != 1), effect.to
    )


@order.rule
def play_so_many(scene: Scene, count: Parse, place: Parse | None) -> None:
    """ "Play four instead": the same tokens as before."""
    require(scene.instead, "what is played is not said", Misreading)
    earlier = scene.latest(PlayToken)
    to = _one_place(scene, place) if place else earlier.to
    require(to is None or isinstance(to, Among), "whether they go to one place is not said")
    do(scene, replace(earlier, count=number(count), to=to), "token")
