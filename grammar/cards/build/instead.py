""" "If ..., do this instead": one instruction of two, on the same targets."""

from dataclasses import replace

from grammar.abilities.conditions import Condition, Did
from grammar.abilities.effects import Bind, Choose, Effect, Give, If, Record
from grammar.abilities.filters import Provided
from grammar.abilities.references import Every, Slot
from grammar.abilities.terms import Duration
from grammar.cards.build.conditions import negated
from grammar.cards.build.flow import action_of, filled, gathered, holds
from grammar.cards.build.phrase import all_of, any_of
from grammar.cards.build.rewrite import slots_read, swap
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import order
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse


def _alike(one: Effect, another: Effect) -> bool:
    one, another = action_of(one), action_of(another)
    return type(one) is type(another) and getattr(one, "verb", 0) == getattr(another, "verb", 0)


def instead(scene: Scene, test: Condition, tree: Parse) -> None:
    """Make a like instruction, or else the last sentence's, one of two on the same targets."""
    assert scene.steps is not None
    earlier = scene.steps[scene.last_sentence :]
    for found in scene.mentions[:]:
        if found.chosen and found.ref:
            scene.note(found.ref, gone=False)
    with scene.using(instead=True):
        new = gathered(scene, tree)
    if len(new) == 1 and isinstance(new[0], Choose):
        _choose_instead(scene, test, earlier, new[0])
        return
    require(new, "nothing is done instead")
    require(not any(isinstance(step, Choose) for step in new), "“instead” makes a new choice")
    actions: list[Effect] = [step for step in earlier if not isinstance(step, Choose | Bind)]
    alike = [step for step in actions if _alike(step, new[-1])]
    alike = alike or [step for step in scene.steps if _alike(step, new[-1])]
    require(len(alike or actions) == 1, "which instruction “instead” replaces is unclear")
    (old,) = alike or actions
    index = max(index for index, step in enumerate(scene.steps) if step is old)
    in_time = not slots_read((test, *new)) & filled(scene.steps[index:])
    require(in_time, "“instead” depends on what happens later")
    given, usual = action_of(new[-1]), action_of(old)
    if isinstance(given, Give) and isinstance(usual, Give) and given.duration is Duration.FOREVER:
        new[-1] = swap(new[-1], given, replace(given, duration=usual.duration))
    if isinstance(old, Record) and isinstance(new[-1], Record):  # "if you do" is said of either
        new[-1] = replace(new[-1], slot=old.slot)
        scene.deed = Did(old.slot)
    scene.steps[index] = If(test, sequence(new), old)


def _choose_instead(scene: Scene, test: Condition, earlier: list[Effect], new: Choose) -> None:
    old = earlier[-1] if earlier else None
    if not (isinstance(old, Choose) and isinstance(old.among, Every)):
        raise Refusal("“instead” follows no choice")
    if not (isinstance(new.among, Every) and new.among.zones == old.among.zones):
        raise Refusal("the two choices are of different sorts")
    require(replace(new, slot=old.slot, among=old.among) == old, "the two choices differ in number")
    either = any_of(
        all_of(Provided(test), *new.among.filters),
        all_of(Provided(negated(test)), *old.among.filters),
    )
    scene.amend(old, replace(old, among=Every(old.among.zones, (either,))))
    scene.mentions[:] = [
        replace(found, ref=swap(found.ref, Slot(new.slot), Slot(old.slot)))
        for found in scene.mentions
    ]


@order.rule
def if_instead(scene: Scene, test: Parse, tree: Parse) -> None:
    with scene.using(governed=tuple((scene.steps or [])[scene.last_sentence :])):
        holding = holds(scene, test)
    instead(scene, holding, tree)


@order.rule
def just_instead(scene: Scene, _tree: Parse) -> None:
    raise Refusal("“instead” needs a condition")
