"""How instructions join up: sequence, conditions, options and costs."""

from collections.abc import Callable
from dataclasses import replace

from grammar.abilities.amounts import Count, Quantity
from grammar.abilities.conditions import Condition, Did
from grammar.abilities.effects import (
    Act,
    Bind,
    Choose,
    Effect,
    ForEach,
    If,
    May,
    Modes,
    Pay,
    PayAny,
    Play,
    Put,
    Record,
    Sequence,
    Times,
    Timing,
)
from grammar.abilities.filters import ControlledBy, OwnedBy
from grammar.abilities.node import walk
from grammar.abilities.references import Role, Slot
from grammar.cards.build import costs, piles, plays
from grammar.cards.build.actions import do, duration
from grammar.cards.build.choosing import things
from grammar.cards.build.conditions import negated
from grammar.cards.build.phrase import How, Kind, Phrase, as_set
from grammar.cards.build.rewrite import contains, slots_in
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import (
    amount,
    condition,
    order,
    phrase,
    refers_back,
    said,
    subtrees,
    uses,
)
from grammar.cards.refusal import Misreading, require
from grammar.cards.syntax import Parse

_POSTFIXED = (
    "only_if",
    "unless",
    "unless_pays",
    "do_later",
    "do_next_time",
    "this_or_that",
    "do_for_each_killed",
    "instead_if",
)
_NOTHING_IF_EMPTY = (Act, Put, Play)


def sentence(scene: Scene, tree: Parse) -> None:
    assert scene.steps is not None
    start = len(scene.steps)
    order(scene, tree)
    if len(scene.steps) > start:
        scene.last_sentence = start


def paragraph(scene: Scene, first: Parse, takes: Callable[[Parse], bool] = bool) -> None:
    """A sentence, and the instructions that go on from it."""
    sentence(scene, first)
    while (tree := scene.sheet.peek()) and tree.data == "instruction" and takes(tree):
        scene.sheet.lines.popleft()
        sentence(scene, tree)


def gathered(scene: Scene, tree: Parse) -> list[Effect]:
    with scene.block() as steps:
        order(scene, tree)
    return steps


def action_of(step: Effect) -> Effect:
    match step:
        case Record(_, inner) | If(_, inner) | Sequence((Bind(), inner)):
            return action_of(inner)
    return step


def hoist_targets(scene: Scene, steps: list[Effect]) -> list[Effect]:
    """Emit the targets that come first, which are chosen whether or not the rest happens."""
    while len(steps) > 1 and isinstance(steps[0], Choose):
        if steps[0].timing is Timing.RESOLUTION:
            break
        scene.emit(steps.pop(0))
    return steps


@order.rule
def instruction(scene: Scene, tree: Parse) -> None:
    order(scene, tree)


@order.rule
def steps(scene: Scene, first: Parse, joint: Parse, rest: Parse) -> None:
    second = subtrees(rest)[0] if rest.data == "steps" else rest
    if "then" not in said(joint):
        require(
            first.data != "pay" and second.data != "pay_to",
            "these are parts of one cost",
            Misreading,
        )
        its_own = refers_back(second) and not refers_back(first)
        require(second.data not in _POSTFIXED or its_own, "how far the last words reach is unclear")
    if first.data == "draw" and scene.shown and uses(second, "the_rest"):
        piles.draw_shown(scene, first)  # "draw 1 and recycle the rest"
    else:
        order(scene, first)
    order(scene, rest)


@order.rule
def for_duration(scene: Scene, lasts: Parse, tree: Parse) -> None:
    with scene.using(duration=duration(scene, lasts)):
        found = gathered(scene, tree)
    timed = [step for step in map(action_of, found) if not isinstance(step, Choose | Bind)]
    require(all(hasattr(step, "duration") for step in timed), "this has no duration")
    scene.emit(*found)


# Conditions


def _branch(scene: Scene, build: Callable[[], None]) -> list[Effect]:
    """Steps that may not happen, so that whatever they remove may still be there afterwards."""
    present = {found.ref for found in scene.mentions if not found.gone}
    with scene.block(unconditional=len(scene.outer) + 1) as found:
        build()
    for ref in filter(None, present):
        scene.note(ref, gone=False)
    return found


def conditional(scene: Scene, test: Condition, build: Callable[[], None]) -> None:
    before, of_a_deed = (
        list(scene.mentions),
        scene.deed and test in (scene.deed, negated(scene.deed)),
    )
    then = _branch(scene, build)
    # "If you do, A. If you don't, B" asks twice about one thing, unless A is itself optional.
    offers = any(isinstance(part, May | Pay) or _may_be_none(part) for part in walk(tuple(then)))
    scene.other_case = negated(test) if of_a_deed and not offers else None
    require(then, "the condition governs nothing")
    otherwise = None
    if tree := scene.sheet.take("otherwise"):
        with scene.using(mentions=before):
            otherwise = sequence(_branch(scene, lambda: order(scene, subtrees(tree)[0])))
    scene.emit(If(test, sequence(then), otherwise))


def _may_be_none(step: object) -> bool:
    return isinstance(step, Choose) and step.least == 0


def holds(scene: Scene, tree: Parse) -> Condition:
    before = len(scene.choices)
    test = condition(scene, tree)
    require(len(scene.choices) == before, "a condition cannot choose")
    return test


@order.rule
def if_then(scene: Scene, test: Parse, tree: Parse) -> None:
    conditional(scene, holds(scene, test), lambda: order(scene, tree))


@order.rule
def only_if(scene: Scene, clause: Parse, test: Parse, negation: bool = False) -> None:
    found = hoist_targets(scene, _branch(scene, lambda: order(scene, clause)))
    deed = scene.deed
    with scene.using(steps=found, outer=(*scene.outer, scene.steps), governed=tuple(found)):
        require(not uses(test, "did", "did_not"), "“if you do” comes first")
        holding = negated(holds(scene, test), negation)
    require(not slots_in(holding) & filled(found), "the condition needs what is not yet chosen")
    if (following := scene.sheet.peek()) and following.data == "otherwise":
        for choice in scene.choices:  # what this would have removed is then still there
            if choice.slot in slots_in(tuple(found)):
                scene.note(Slot(choice.slot), gone=False)
    conditional(scene, holding, lambda: scene.emit(*found))
    scene.deed = deed


@order.rule
def unless(scene: Scene, clause: Parse, test: Parse) -> None:
    only_if(scene, clause, test, negation=True)


def filled(found: list[Effect]) -> set[str]:
    return {part.slot for part in walk(tuple(found)) if isinstance(part, Choose | Record | Bind)}


def _one_player(scene: Scene, tree: Parse) -> Phrase:
    player = things(scene, tree, Kind.PLAYER)
    require(not player.plural and tree.data not in ("a_player", "an_opponent"), "who is not said")
    return player


@order.rule
def unless_pays(scene: Scene, clause: Parse, player: Parse, payments: Parse) -> None:
    found = hoist_targets(scene, _branch(scene, lambda: order(scene, clause)))
    who = as_set(_one_player(scene, player))
    with scene.aside(), scene.using(actor=who):
        price = costs.cost(scene, payments)
    pools = [step.among for step in price.steps if isinstance(step, Choose)]
    theirs = (OwnedBy(who), ControlledBy(who))
    own = all(any(contains(pool, test) for test in theirs) for pool in pools)
    require(own, "whose things may pay is not said")
    payment = Pay(price, who=who)
    scene.emit(If(negated(Did(do(scene, payment, "paid").name)), sequence(found)))


@order.rule
def unless_lets_you(scene: Scene, clause: Parse, player: Parse, favour: Parse) -> None:
    found = hoist_targets(scene, _branch(scene, lambda: order(scene, clause)))
    who = as_set(_one_player(scene, player))
    options = (sequence(found), sequence(hoist_targets(scene, gathered(scene, favour))))
    scene.emit(Modes(options, Timing.RESOLUTION, who))


# Options and costs


def optional(scene: Scene, tree: Parse) -> None:
    if tree.data == "play" and (scene.duration or uses(tree, "any_time_this_turn")):
        plays.permit(scene, *subtrees(tree))
        return
    deed = scene.deed
    found = _branch(scene, lambda: order(scene, tree))
    if scene.deed is deed:  # "if you do" must not reach past this to an older instruction
        scene.deed = scene.other_case = None
    require(found, "there is nothing to decline")
    first, last = found[0], found[-1]
    only_targets = all(isinstance(step, Choose) for step in found[:-1])
    if isinstance(last, Record) and isinstance(last.effect, Pay) and only_targets:
        scene.emit(*found)  # a payment can be refused as it is
    elif isinstance(first, Choose) and _declined_by_choosing_none(first, found[1:]):
        scene.emit(replace(first, least=0), *found[1:])
    else:
        if scene.in_loop:
            slot = scene.slot("willing")
            found.append(Bind(slot, scene.actor))
            scene.labelled["did"] = Slot(slot)
        scene.emit(May(sequence(found), scene.actor))


def _declined_by_choosing_none(choice: Choose, rest: list[Effect]) -> bool:
    if choice.timing is not Timing.RESOLUTION or choice.least not in (0, 1):
        return False
    return all(isinstance(step, Record) and choice.slot in slots_in(step) for step in rest) and all(
        isinstance(action_of(step), _NOTHING_IF_EMPTY) for step in rest
    )


@order.rule
def this_or_that(scene: Scene, *clauses: Parse) -> None:
    options = []
    for clause in clauses:
        found = _branch(scene, lambda clause=clause: order(scene, clause))  # type: ignore[misc]
        options.append(sequence(hoist_targets(scene, found)))
    do(scene, Modes(tuple(options), Timing.RESOLUTION, scene.actor))


@order.rule
def pay_to(scene: Scene, payments: Parse, tree: Parse) -> None:
    price = costs.cost(scene, payments)
    found = gathered(scene, tree)
    targets = tuple(it for it in found if isinstance(it, Choose) and it.timing is Timing.TARGET)
    require(not slots_in(targets) & filled([*price.steps]), "a target depends on a later payment")
    found = hoist_targets(scene, found)
    do(scene, Pay(price, sequence(found), scene.actor), "paid")


@order.rule
def pay_any(scene: Scene, resource: Parse, tree: Parse) -> None:
    require(said(resource) in ("energy", "power", "[a]"), "only Energy or any Power can be paid so")
    require(scene.actor is Role.YOU, "only you can pay any amount")
    scene.quantity = Quantity.PAID
    scene.emit(PayAny(power=said(resource) != "energy"))
    order(scene, tree)


@order.rule
def for_each(scene: Scene, counted: Parse, tree: Parse) -> None:
    with scene.aside():
        count = amount(scene, counted)
        slot = scene.slot("each")
        if counted.data in ("number_of", "count_of"):
            each = phrase(scene, subtrees(counted)[0])
            scene.mention(Phrase(each.kind, How.FIXED, Slot(slot), each.zones, each.filters))
        body = sequence(gathered(scene, tree))
    if isinstance(count, Count) and slot in slots_in(body):
        scene.emit(ForEach(slot, count.things, body))
    else:
        scene.emit(Times(count, body))
    scene.deed = None
