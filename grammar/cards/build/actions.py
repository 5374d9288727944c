"""Game actions on cards, objects and players."""

from dataclasses import replace

from grammar.abilities.amounts import Count
from grammar.abilities.conditions import Compare, Did
from grammar.abilities.effects import (
    Act,
    Attach,
    Counter,
    Effect,
    LoseControl,
    Modes,
    Name,
    NewChoices,
    Play,
    Record,
    Reflexive,
    Retrigger,
    TakeControl,
    Timing,
)
from grammar.abilities.references import Role, Slot, Those, Top
from grammar.abilities.terms import Duration, Op, Verb, Zone
from grammar.cards.build import amounts, modifiers, places, verbs
from grammar.cards.build.choosing import pick, things
from grammar.cards.build.phrase import How, Kind, Phrase, as_filter, as_set
from grammar.cards.build.pointers import is_pronoun
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import noun_phrase, order, said
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse

_REMOVING = (Verb.KILL, Verb.BANISH, Verb.RECYCLE, Verb.DISCARD, Verb.DRAW)


def do(scene: Scene, effect: Effect, name: str = "done", on: Phrase | None = None) -> Slot:
    """Emit an instruction that later words may ask about. Unused records are dropped later."""
    if scene.paying:
        scene.emit(effect)
        return Slot(name)
    slot = scene.slot(name)
    scene.emit(Record(slot, effect))
    scene.deed, scene.other_case, scene.acted = Did(slot), None, True
    if on is not None and on.chosen and isinstance(on.ref, Slot):
        choice = next((c for c in scene.choices if c.slot == on.ref.name), None)
        if choice and (choice.timing is Timing.RESOLUTION or choice.least != 1):
            # Acting on too few things, or on none, is not "doing" it.
            scene.deed = Compare(Count(Slot(slot), choice.per_buff), Op.AT_LEAST, choice.least or 1)
    return Slot(slot)


def act(scene: Scene, verb: Verb, found: Phrase) -> Phrase:
    """Do it, and return what it was really done to."""
    ref = as_set(found)
    if verb is Verb.RECALL and not scene.paying:
        places.remember_where(scene, ref)
    record = do(scene, Act(verb, ref, scene.actor), verb.value, found)
    if verb in _REMOVING:
        scene.note(ref, gone=True)
    done = replace(found, ref=ref if scene.paying else record, done=verb, chosen=False)
    return scene.mention(replace(done, silent=not isinstance(ref, Top), gone=verb in _REMOVING))


def note_outcome(scene: Scene, verb: Verb, found: Phrase) -> None:
    """For "moved this way" and the like."""
    scene.mention(replace(found, done=verb, chosen=False, silent=True))


def duration(scene: Scene, tree: Parse | None) -> Duration | None:
    """The duration stated here or at the start of the sentence."""
    if tree is None:
        return scene.duration
    require(scene.duration is None, "two durations are stated")
    return Duration(tree.data)


def _object(scene: Scene, verb: Verb, tree: Parse, *, early: bool = False) -> Phrase:
    if verb in verbs.ON_THE_BOARD:
        return things(scene, tree, verbs.ON_THE_BOARD[verb], on_board=True, early=early)
    return things(scene, tree, Kind.CARD | Kind.RUNE)


@order.rule
def act_on(scene: Scene, word: Parse, tree: Parse) -> None:
    verb = verbs.verb(word)
    found = _object(scene, verb, tree, early=is_pronoun(tree))
    if found.pending and verb in verbs.ON_THE_BOARD:  # it enters once this has resolved
        require(not scene.paying and scene.actor is Role.YOU, "it is not on the board yet")
        scene.emit(Reflexive(Act(verb, as_set(found))))
        scene.deed = None
    elif found.pending:  # "play it. Then recycle it" (rule 391.3.a)
        require(found.kind == Kind.SPELL, "it is not on the board yet")
        play = scene.latest(Play)
        scene.amend(play, replace(play, then=verb))
    else:
        act(scene, verb, found)


@order.rule
def act_or_act(scene: Scene, first: Parse, second: Parse, tree: Parse) -> None:
    options = (verbs.verb(first), verbs.verb(second))
    found = _object(scene, options[0], tree).of_kind(verbs.ON_THE_BOARD.get(options[1], Kind.CARD))
    acts = tuple(Act(verb, as_set(found), scene.actor) for verb in options)
    do(scene, Modes(acts, Timing.RESOLUTION, scene.actor, labels=(said(first), said(second))))


@order.rule
def choose(scene: Scene, tree: Parse) -> None:
    before = len(scene.choices)
    found = things(scene, tree, Kind.ANY)
    require(len(scene.choices) > before and not isinstance(found.ref, Those), "this is no choice")
    scene.deed = Compare(Count(as_set(found)), Op.AT_LEAST, 1)


@order.rule
def just_pick(scene: Scene, tree: Parse) -> None:
    with scene.using(targeting=False):  # rule 355.7
        choose(scene, tree)


@order.rule
def name_tag(scene: Scene, listed: Parse | None = None) -> None:
    scene.emit(Name(tags=amounts.tags(listed) if listed else ()))


@order.rule
def name_card(scene: Scene, nominal: Parse) -> None:
    scene.emit(Name(as_filter(noun_phrase(scene, nominal, Kind.CARD))))


# Attachment, control and the chain


@order.rule
def attach(scene: Scene, gear: Parse, unit: Parse) -> None:
    found = things(scene, gear, Kind.GEAR, on_board=True)
    wearer = things(scene, unit, Kind.UNIT, on_board=True)
    require(not wearer.plural, "a gear is attached to one unit")
    do(scene, Attach(as_set(found), as_set(wearer)), "attached", found)


@order.rule
def detach_from(scene: Scene, gear: Parse, unit: Parse) -> None:
    found = noun_phrase(scene, gear, Kind.GEAR, on_board=True)
    if found.how is How.FIXED:
        worn = modifiers.attached_to(scene, Phrase(Kind.GEAR), unit)
        act(scene, Verb.DETACH, replace(found, ref=Those(as_set(found), (as_filter(worn),))))
    else:
        act(scene, Verb.DETACH, pick(scene, modifiers.attached_to(scene, found, unit)))


def _item(scene: Scene, tree: Parse) -> Phrase:
    found = things(scene, tree, Kind.ITEM)
    require(found.zones == (Zone.CHAIN,) and not found.pending, "that is not on the chain")
    return found


@order.rule
def counter_item(scene: Scene, tree: Parse) -> None:
    found = _item(scene, tree)
    do(scene, Counter(as_set(found)), "countered", found)


@order.rule
def countered_to(scene: Scene, zone: Parse, usual: Parse) -> None:
    counter, where = scene.latest(Counter), places.owners_zone(zone)
    require(places.owners_zone(usual) is Zone.TRASH and where is Zone.HAND, "it cannot go there")
    scene.amend(counter, replace(counter, to=where))


@order.rule
def new_choices(scene: Scene, tree: Parse) -> None:
    scene.emit(NewChoices(as_set(_item(scene, tree))))


@order.rule
def take_control(scene: Scene, tree: Parse, lasts: Parse | None) -> None:
    found = things(scene, tree, Kind.PERMANENT | Kind.ITEM)
    require(found.on_board or found.zones == (Zone.CHAIN,), "that cannot be controlled")
    require(not found.pending, "it is not on the board yet")
    span = duration(scene, lasts) or Duration.FOREVER
    do(scene, TakeControl(as_set(found), span, scene.actor), "taken", found)


@order.rule
def lose_control(scene: Scene, tree: Parse, also: Parse | None) -> None:
    scene.latest(TakeControl)
    require(scene.delayed, "control that was just gained is lost at some later time")
    scene.emit(LoseControl(as_set(things(scene, tree, Kind.PERMANENT, on_board=True))))
    if also:
        order(scene, also)


@order.rule
def retrigger(scene: Scene, sort: Parse, tree: Parse) -> None:
    scene.emit(Retrigger(verbs.verb(sort), as_set(things(scene, tree, Kind.PERMANENT))))


@order.rule
def retrigger_own(scene: Scene, owner: Parse, sort: Parse) -> None:
    retrigger(scene, sort, owner)
