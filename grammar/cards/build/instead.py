""" "If ..., do this instead": one instruction of two, on the same targets."""

from dataclasses import replace

from grammar.abilities.conditions import Condition, Did
from grammar.abilities.effects import Bind, Choose, Effect, ForEach, Give, If, May, Record, Timing
from grammar.abilities.filters import Provided
from grammar.abilities.references import Every, Slot
from grammar.abilities.terms import Duration
from grammar.cards.build.conditions import negated
from grammar.cards.build.flow import action_of, filled, gathered, holds
from grammar.cards.build.phrase import all_of, any_of
from grammar.cards.build.rewrite import slots_in, slots_read, swap
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import order
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse


def _alike(one: Effect, another: Effect) -> bool:
    one, another = action_of(one), action_of(another)
    return type(one) is type(another) and getattr(one, "verb", 0) == getattr(another, "verb", 0)


def _prepares(step: Effect) -> bool:
    """It only fills a slot for an instruction."""
    inner = step.effect if isinstance(step, ForEach) else step
    return isinstance(inner, Choose | Bind)


def _is_late_choice(step: Effect) -> bool:
    inner = step.effect if isinstance(step, ForEach) else step
    return isinstance(inner, Choose) and inner.timing is Timing.RESOLUTION


def instead(scene: Scene, test: Condition, tree: Parse) -> None:
    """Make an earlier instruction one of two, which share its targets."""
    assert scene.steps is not None
    steps, earlier = scene.steps, scene.steps[scene.last_sentence :]
    for found in scene.mentions[:]:
        if found.ref and (found.chosen or found.described_as):
            scene.note(found.ref, gone=False)
    with scene.using(instead=True):
        new = gathered(scene, tree)
    if len(new) == 1 and isinstance(new[0], Choose):
        _choose_instead(scene, test, earlier, new[0])
        return
    require(new, "nothing is done instead")
    choices = [step for step in new if isinstance(step, Choose)]
    require(all(map(_is_late_choice, choices)), "“instead” makes a new choice")
    start, end = _replaced(steps, scene.last_sentence, new)
    needed = slots_read((test, *new))
    while start and _is_late_choice(steps[start - 1]) and not needed & filled([steps[start - 1]]):
        start -= 1
    require(not needed & filled(steps[start:]), "“instead” depends on what happens later")
    old = steps[start:end]
    require(not isinstance(action_of(old[-1]), May), "whether it is still optional is not said")
    new = [_lasting_as_long(step, old) for step in new]
    if isinstance(old[-1], Record) and isinstance(new[-1], Record):  # "if you do" is said of either
        new[-1] = replace(new[-1], slot=old[-1].slot)
        scene.deed = Did(old[-1].slot)
    one_sided = filled([step for step in (*old, *new) if _is_late_choice(step)])
    scene.mentions[:] = [it for it in scene.mentions if not slots_in(it.ref) & one_sided]
    steps[start:end] = [If(test, sequence(new), sequence(old))]
    scene.last_sentence = min(scene.last_sentence, start)


def _replaced(steps: list[Effect], last_sentence: int, new: list[Effect]) -> tuple[int, int]:
    """The span of the like instructions or, if there are none, of the last sentence's only one."""
    actions = [index for index, step in enumerate(steps) if not _prepares(step)]
    recent = [index for index in actions if index >= last_sentence]
    others = [step for step in new if not _prepares(step)]
    require(others, "nothing is done instead")
    if len(others) > 1 and len(recent) > 1:
        old = steps[recent[0] : recent[-1] + 1]
        paired = len(old) == len(others) and all(map(_alike, old, others))
        require(paired, "which instructions “instead” replaces is unclear")
        return recent[0], recent[-1] + 1
    alike = [index for index in actions if _alike(steps[index], others[-1])]
    found = [index for index in alike if index in recent] or (len(others) == 1 and alike) or recent
    require(len(found) == 1, "which instruction “instead” replaces is unclear")
    return found[0], found[0] + 1


def _lasting_as_long(step: Effect, old: list[Effect]) -> Effect:
    """ "Give it +5 instead" does not repeat the duration."""
    given = action_of(step)
    usual = next((it for it in map(action_of, old) if isinstance(it, Give)), None)
    if usual and isinstance(given, Give) and given.duration is Duration.FOREVER:
        return swap(step, given, replace(given, duration=usual.duration))
    return step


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
def instead_if(scene: Scene, tree: Parse, test: Parse) -> None:
    if_instead(scene, test, tree)


@order.rule
def just_instead(scene: Scene, _tree: Parse) -> None:
    raise Refusal("“instead” needs a condition")
