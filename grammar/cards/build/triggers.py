"""A card's own triggered abilities and replacement effects."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from grammar.abilities.abilities import Ability, AsPlayed, Order, Replacement, Triggered
from grammar.abilities.costs import Cost, Price
from grammar.abilities.effects import Act, Effect, Ignoring, Play, PlayAnother, Record
from grammar.abilities.filters import IS_ME
from grammar.abilities.passives import Prevent
from grammar.abilities.patterns import On
from grammar.abilities.references import Ref, Related, Relation, Role, Slot, Top
from grammar.abilities.terms import State, Verb, Word, Zone
from grammar.cards.build import costs, flow, places, verbs
from grammar.cards.build.conditions import all_hold
from grammar.cards.build.events import DEPARTURES, watched
from grammar.cards.build.phrase import Kind, as_set, fixed
from grammar.cards.build.rewrite import contains, swap
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import (
    ability,
    condition,
    noun_phrase,
    number,
    refers_back,
    subtrees,
    uses,
)
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse

_REPLACEABLE = verbs.ACTS | {Verb.PUT, Verb.LEAVE, Verb.SHRINK, Verb.GAIN_POINTS, Verb.TIE}
_ONLY_AFTER = frozenset({Verb.CREATE, Verb.ATTACH, Verb.ADD})


_MAKES = {Verb.DAMAGE: State.DAMAGED, Verb.BUFF: State.BUFFED, Verb.EMPOWER: State.EMPOWERED}


@dataclass(frozen=True)
class Body:
    """An effect, with what its first words mean for the ability as a whole (rule 383.3)."""

    effect: Effect
    optional: bool
    price: Price | None
    controller: Ref | None


def body_of(scene: Scene, tree: Parse, takes: Callable[[Parse], bool] = bool) -> Body:
    optional, price, controller = tree.data == "move_along", None, None
    following = scene.sheet.peek()
    declining_matters = following is not None and uses(following, "did_not", "otherwise")
    if tree.data == "may" and not declining_matters and not uses(tree, "any_time_this_turn"):
        who, rest = subtrees(tree)
        if who.data in ("that_player", "controller") and scene.sheet.kind == Kind.BATTLEFIELD:
            controller = as_set(noun_phrase(scene, who, Kind.PLAYER))
            scene.note(controller, ref=Role.YOU)
        if who.data == "you" or controller:
            optional, tree = True, rest
    if tree.data == "pay_to":
        payments, tree = subtrees(tree)
        price = costs.cost(scene, payments)
    with scene.block() as steps:
        flow.paragraph(scene, tree, takes)
    require(steps, "the ability does nothing")
    effect = sequence(steps)
    if isinstance(price, Cost) and not price.steps:
        # "Pay [R] to play me" names the whole price.
        effect = swap(effect, Play(Role.ME), Play(Role.ME, ignoring=Ignoring.COST))
    return Body(effect, optional, price, controller)


def trigger_of(
    scene: Scene, events: tuple[On, ...], tree: Parse, takes: Callable[[Parse], bool] = bool
) -> Triggered:
    test, following = None, scene.sheet.peek()
    spoilt = any(on.verb in _MAKES and contains(on.what, _MAKES[on.verb]) for on in events)
    require(not spoilt, "whether it is so before or after the event is not said")
    if all(on.verb in DEPARTURES for on in events):
        scene.note(Role.EVENT_OBJECT, gone=True)
    if tree.data == "if_then" and not (following and following.data == "otherwise"):
        with scene.using(steps=None):  # rule 383.2.a.1
            test, tree = condition(scene, subtrees(tree)[0]), subtrees(tree)[1]
    body = body_of(scene, tree, takes)
    return Triggered(
        events, body.effect, test, body.optional, body.price, controller=body.controller
    )


def replacement_of(
    scene: Scene,
    events: tuple[On, ...],
    tree: Parse,
    sort: Order = Order.INSTEAD,
    takes: Callable[[Parse], bool] = bool,
) -> Replacement:
    for on in events:
        possible = on.verb in _REPLACEABLE or (sort is Order.AFTER and on.verb in _ONLY_AFTER)
        require(possible and not on.nth, f"this event ({on.verb}) cannot be replaced")
    with scene.using(targeting=False):  # rule 355.10.c
        body = body_of(scene, tree, takes)
    return Replacement(
        events, body.effect, sort, body.optional, body.price, controller=body.controller
    )


def _per_turn(limit: Parse | None) -> int | None:
    return number(limit) if limit else None


def _own_zone(scene: Scene, on: On) -> Zone | None:
    unseen = on.what == IS_ME and on.verb in (Verb.DRAW, Verb.HIDE, Verb.CHANNEL)
    require(not unseen, "an ability cannot trigger where nobody sees its card")
    if on.what == IS_ME and on.verb in (Verb.DISCARD, Verb.BURN):
        return Zone.TRASH
    if on.what == IS_ME and on.verb in (Verb.LOOK, Verb.REVEAL):
        require(on.from_zones == (Zone.DECK,), "where it is looked at is not said")
        return Zone.DECK
    return None if on.what == IS_ME else scene.source_zone


@ability.rule
def trigger_ability(scene: Scene, limit: Parse | None, tree: Parse, effect: Parse) -> list[Ability]:
    whole = replace(trigger_of(scene, watched(scene, tree), effect), per_turn=_per_turn(limit))
    zones = dict.fromkeys(_own_zone(scene, on) for on in whole.events)
    require(zones.keys() <= {None, Zone.TRASH}, "a card cannot trigger where nobody sees it")
    require(len(zones) == 1 or limit is None, "one limit cannot span two zones")
    return [
        replace(whole, events=tuple(on for on in whole.events if _own_zone(scene, on) is z), zone=z)
        for z in zones
    ]


@ability.rule
def for_each_player(scene: Scene, tree: Parse, effect: Parse) -> list[Ability]:
    """ "They" are any player, and "the first time" is counted for each."""
    event = subtrees(tree)[-1]
    theirs = event.data == "subject_does" and subtrees(event)[0].data == "that_player"
    require(theirs, "only what each player does can be counted for each")
    scene.mention(places.a_player(scene))
    return trigger_ability(scene, None, tree, effect)


@ability.rule
def deathknell(scene: Scene, effect: Parse) -> list[Ability]:
    require(scene.sheet.kind & Kind.PERMANENT, "only a unit or gear can die")
    scene.events = (Verb.KILL,)
    return [replace(trigger_of(scene, (On(Verb.KILL, IS_ME),), effect), word=Word.DEATHKNELL)]


@ability.rule
def trigger_if_at(scene: Scene, test: Parse, moment: Parse, effect: Parse) -> list[Ability]:
    holding = condition(scene, test)
    found = trigger_of(scene, watched(scene, moment), effect)
    require(scene.source_zone in (None, Zone.TRASH), "a card cannot trigger where nobody sees it")
    return [replace(found, condition=all_hold(holding, found.condition), zone=scene.source_zone)]


@ability.rule
def as_played(scene: Scene, source: Parse, tree: Parse) -> list[Ability]:
    require(noun_phrase(scene, source, Kind.CARD).is_me, "effect text is not played")
    with scene.block(targeting=False, as_played=True) as steps:
        flow.paragraph(scene, tree, refers_back)
    return [AsPlayed(sequence(steps))]


@ability.rule
def replacing(
    scene: Scene, limit: Parse | None, would: Parse, test: Parse | None, tree: Parse
) -> list[Ability]:
    events = watched(scene, would)
    if test:
        holding = condition(scene, test)
        events = tuple(replace(on, when=all_hold(on.when, holding)) for on in events)
    found = replace(replacement_of(scene, events, tree), per_turn=_per_turn(limit))
    own = all(on.what == IS_ME for on in events)
    require(own or not scene.source_zone, "off the board, a card replaces only its own events")
    return [replace(found, zone=scene.source_zone)]


@ability.rule
def replacing_once(scene: Scene, would: Parse, tree: Parse) -> list[Ability]:
    found = replacement_of(scene, watched(scene, would), tree)
    mine = all(on.what == IS_ME for on in found.events)  # so none was missed before it came
    require(mine and not (found.optional or found.price), "the first event might pass it by")
    return [replace(found, per_turn=1)]


@ability.rule
def replacing_next(scene: Scene, would: Parse, tree: Parse) -> list[Ability]:
    found = replacement_of(scene, watched(scene, would), tree)
    spent = contains(found.effect, Act(Verb.KILL, Role.ME)) and not found.optional
    require(spent, "only a card that is used up can work just “the next time”")
    return [found]


@ability.rule
def preventing(scene: Scene, would: Parse) -> list[Ability]:
    events = watched(scene, would)
    require(scene.events == (Verb.DAMAGE,), "only damage is prevented")
    return [Prevent(on) for on in events]


@ability.rule
def as_it_happens(scene: Scene, event: Parse, tree: Parse) -> list[Ability]:
    events = watched(scene, event)
    zones = {_own_zone(scene, on) for on in events}
    require(zones in ({None}, {Zone.DECK}), "this cannot happen from there")
    return [replace(replacement_of(scene, events, tree, Order.AFTER), zone=zones.pop())]


@ability.rule
def one_more_token(
    scene: Scene, limit: Parse | None, would: Parse, may: Parse | None
) -> list[Ability]:
    events = watched(scene, would)
    require(
        all(on.verb is Verb.PLAY and contains(on.what, State.TOKEN) for on in events),
        "no token is being played",
    )
    require(not any(on.where or on.from_zones for on in events), "a token has no place yet")
    created = tuple(replace(on, verb=Verb.CREATE) for on in events)
    another = PlayAnother(Role.EVENT_OBJECT)
    return [Replacement(created, another, Order.AFTER, bool(may), per_turn=_per_turn(limit))]


@ability.rule
def look_first(scene: Scene, would: Parse) -> list[Ability]:
    """ "Look at the top card first. ... Then reveal those cards": the event itself comes last."""
    (on, *others) = watched(scene, would)
    require(on.verb is Verb.REVEAL and on.from_zones and not others, "no deck is being revealed")
    slot = scene.slot("look")
    top = Top(1, Related(Relation.OWNER, Role.EVENT_OBJECT))
    scene.mention(fixed(Kind.CARD, Slot(slot), zone=Zone.DECK))
    with scene.block(targeting=False) as steps:
        scene.emit(Record(slot, Act(Verb.LOOK, top)))
        while not scene.sheet.take("reveal_those") and (tree := scene.sheet.take("instruction")):
            flow.sentence(scene, tree)
    return [
        Replacement(
            (replace(on, what=None, from_zones=(deck,)),),
            swap(sequence(steps), top, replace(top, deck=deck)),
            Order.BEFORE,
        )
        for deck in (Zone.DECK, Zone.RUNE_DECK)
    ]
