"""Instructions that draw, channel, gain, spend and add so many of something."""

from dataclasses import replace

from lark import Token

from grammar.abilities.costs import Pip
from grammar.abilities.effects import Add, ExtraTurn, Pay, Perform, Win
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ControlledBy
from grammar.abilities.node import walk
from grammar.abilities.terms import State, Verb, Zone
from grammar.cards.build import amounts, nouns, verbs
from grammar.cards.build.actions import act, do
from grammar.cards.build.choosing import choose as choose_among
from grammar.cards.build.choosing import things
from grammar.cards.build.phrase import Kind, Phrase, any_of, as_filter, fixed
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import amount, condition, noun_phrase, number, order, said
from grammar.cards.syntax import Parse


def _perform(scene: Scene, verb: Verb, count: Parse | Token | None, per: Parse | None) -> Perform:
    return Perform(verb, amounts.times(number(count), scene, per), scene.actor)


@order.rule
def draw(scene: Scene, count: Parse | Token, per: Parse | None) -> None:
    do(scene, _perform(scene, Verb.DRAW, count, per))


@order.rule
def draw_equal(scene: Scene, count: Parse) -> None:
    do(scene, Perform(Verb.DRAW, amount(scene, count), scene.actor))


@order.rule
def draw_that_many(scene: Scene) -> None:
    do(scene, Perform(Verb.DRAW, amounts.that_much(scene), scene.actor))


@order.rule
def gain_that_much(scene: Scene, counter: Parse) -> None:
    do(scene, Perform(verbs.gaining(counter), amounts.that_much(scene), scene.actor))


@order.rule
def gain_equal(scene: Scene, counter: Parse, count: Parse) -> None:
    do(scene, Perform(verbs.gaining(counter), amount(scene, count), scene.actor))


@order.rule
def channel(scene: Scene, count: Parse, exhausted: Parse | None, per: Parse | None) -> None:
    do(scene, replace(_perform(scene, Verb.CHANNEL, count, per), exhausted=bool(exhausted)))


@order.rule
def gain(scene: Scene, count: Parse, counter: Parse, per: Parse | None) -> None:
    do(scene, _perform(scene, verbs.gaining(counter), count, per))


@order.rule
def predict(scene: Scene, count: Parse | None) -> None:
    do(scene, _perform(scene, Verb.PREDICT, count, None))


@order.rule
def predict_equal(scene: Scene, count: Parse) -> None:
    do(scene, Perform(Verb.PREDICT, amount(scene, count), scene.actor))


@order.rule
def burn(scene: Scene, count: Parse) -> None:
    record = do(scene, _perform(scene, Verb.BURN, count, None), "burned")
    if not scene.paying:
        burned = fixed(Kind.CARD, record, plural=number(count) > 1, zone=Zone.TRASH)
        scene.mention(replace(burned, done=Verb.BURN, silent=True))


@order.rule
def spend_xp(scene: Scene, count: Parse) -> None:
    do(scene, _perform(scene, Verb.SPEND_XP, count, None))


@order.rule
def spend_buffs(scene: Scene, quantity: Parse) -> None:
    filters = (CardType.UNIT, ControlledBy(scene.actor), State.BUFFED)
    buffed = Phrase(Kind.UNIT, zones=(Zone.BOARD,), filters=filters, targets=False)
    found = nouns.counted(
        buffed, *((None, 1) if quantity.data == "a" else nouns.how_many(quantity))
    )
    with scene.aside():  # the text speaks of buffs, not of their units
        chosen = choose_among(scene, found, per_buff=found.plural)
    act(scene, Verb.SPEND_BUFF, chosen)


@order.rule
def spend_buff_of(scene: Scene, owner: Parse) -> None:
    act(scene, Verb.SPEND_BUFF, things(scene, owner, Kind.UNIT, on_board=True))


@order.rule
def pay(scene: Scene, resources: Parse) -> None:
    do(scene, Pay(amounts.resources(resources), who=scene.actor), "paid")


@order.rule
def extra_turn(scene: Scene) -> None:
    scene.emit(ExtraTurn(scene.actor))


@order.rule
def win(scene: Scene) -> None:
    scene.emit(Win(scene.actor))


# Resources


@order.rule
def add(scene: Scene, resources: Parse, per: Parse | None) -> None:
    added = amounts.resources(resources)
    energy = amounts.times(added.energy, scene, per) if added.energy else 0
    power_times = amounts.times(1, scene, per) if added.power else 1
    scene.emit(Add(energy, added.power, power_times, scene.actor))


@order.rule
def add_that_much(scene: Scene, resource: Parse) -> None:
    much = amounts.that_much(scene)
    if said(resource) == "energy":
        scene.emit(Add(much, who=scene.actor))
    else:
        pip = Pip.ANY if said(resource) == "power" else amounts.power(said(resource))
        scene.emit(Add(0, (pip,), much, scene.actor))


def _restrict(scene: Scene, **restriction: object) -> None:
    scene.latest(Add)
    for step in dict.fromkeys(walk(tuple(scene.steps or ()))):
        if isinstance(step, Add):
            scene.amend(step, replace(step, **restriction))  # type: ignore[arg-type]


@order.rule
def only_for(scene: Scene, *purposes: Parse) -> None:
    _restrict(scene, only_for=any_of(*(as_filter(noun_phrase(scene, tree)) for tree in purposes)))


@order.rule
def only_during(scene: Scene, _resource: Parse, period: Parse) -> None:
    _restrict(scene, only_if=condition(scene, period))
