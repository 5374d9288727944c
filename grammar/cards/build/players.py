"""Instructions that name who follows them, one player or several."""

from collections.abc import Callable
from dataclasses import replace

from grammar.abilities.effects import (
    Act,
    Add,
    Bind,
    Choose,
    Effect,
    ForEach,
    If,
    Modes,
    Perform,
    Play,
    Put,
    Record,
    Timing,
)
from grammar.abilities.filters import IS_YOU, Among, ControlledBy, Not, Provided
from grammar.abilities.references import Ref, Related, Relation, Role, Slot, Those
from grammar.cards.build import flow, verbs
from grammar.cards.build.choosing import pick
from grammar.cards.build.phrase import How, Kind, Phrase, all_of, as_set, fixed
from grammar.cards.build.rewrite import contains, slots_in, swap
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import noun_phrase, order, phrase, said, subtrees, uses
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse

_ITS_CONTROLLER = Related(Relation.CONTROLLER, Role.AFFECTED)


def _by(scene: Scene, tree: Parse, build: Callable[[], None], *, from_next: bool = False) -> None:
    players = noun_phrase(scene, tree, Kind.PLAYER)
    require(not scene.in_loop or players.ref == scene.actor, "a new subject needs a new sentence")
    if players.how is How.SOME:
        require(tree.data != "your_team", "which player is not said")
        with scene.using(actor=Role.YOU):
            players = pick(scene, players)
    if not players.plural:
        require(not from_next, "one player has no order")
        with scene.using(actor=as_set(players)):
            build()
    elif isinstance(players.ref, Related):  # "their owners recycle them"
        with scene.block(actor=replace(players.ref, of=Role.AFFECTED)) as steps:
            build()
        require(all(_acts_on(step, players.ref.of) for step in steps), "who does what is unclear")
        scene.emit(*steps)
    else:
        _by_each(scene, as_set(players), build, from_next)


def _acts_on(step: Effect, things: Ref) -> bool:
    action = step.effect if isinstance(step, Record) else step
    if isinstance(action, Play):
        return action.cards == things
    return isinstance(action, Act | Put) and action.things == things


def _by_each(scene: Scene, players: Ref, build: Callable[[], None], from_next: bool) -> None:
    player = Slot(scene.slot("player"))
    start = len(scene.mentions)
    scene.mention(fixed(Kind.PLAYER, player))
    scene.labelled.pop("did", None)
    with scene.block(actor=player, in_loop=True) as steps:
        build()
    scene.mentions[start:] = [
        replace(fixed(Kind.PLAYER, players, plural=True), how=How.ALL),
        *(
            replace(found, plural=True, per_player=True)
            for found in scene.mentions[start:]
            if found.kind & Kind.OBJECT and isinstance(found.ref, Slot)
        ),
    ]
    scene.unpicked = [swap(rest, player, players) for rest in scene.unpicked]
    scene.labelled["asked"] = players
    deed, scene.deed = scene.deed, None
    choices = [step for step in steps if isinstance(step, Choose)]
    at_once = [_for_all(step, player, players, choices) for step in steps[len(choices) :]]
    own = flow.filled([step for step in steps if isinstance(step, Record)])
    tallied = (flow.action_of(step) for step in steps)  # "then draws that many" is each one's own
    apart = any(isinstance(step, Perform | Add) and slots_in(step) & own for step in tallied)
    if from_next or apart or None in at_once:
        following = scene.sheet.peek()
        if deed and "did" not in scene.labelled and following and uses(following, "those_who"):
            scene.labelled["did"] = willing = Slot(scene.slot("willing"))
            steps.append(If(deed, Bind(willing.name, player)))
        scene.emit(ForEach(player.name, players, sequence(steps), from_next))
        return
    last = steps[-1]
    if isinstance(last, Record) and isinstance(last.effect, Act | Put):
        doers = Among(Related(Relation.CONTROLLER, Slot(last.slot)))
        scene.labelled["did"] = Those(players, (doers,))
    if choices:
        scene.emit(ForEach(player.name, players, sequence([*choices])))
    scene.emit(*filter(None, at_once))


def _for_all(step: Effect, player: Slot, players: Ref, choices: list[Choose]) -> Effect | None:
    """One player's step as a step that all take at the same moment, if it can be said so."""
    if isinstance(step, Record):
        inner = _for_all(step.effect, player, players, choices)
        return replace(step, effect=inner) if inner else None
    if isinstance(step, Perform | Add):
        everyone = replace(step, who=players)
        return None if contains(everyone, player) else everyone
    if isinstance(step, Act | Put | Bind):
        source = next((it.among for it in choices if Slot(it.slot) == step.things), step.things)
        if contains(source, player) and not contains(source, Not(ControlledBy(player))):
            own = replace(step, who=_ITS_CONTROLLER) if isinstance(step, Act) else step
            return swap(own, player, players)
    return None


@order.rule
def by_player(scene: Scene, players: Parse, tree: Parse) -> None:
    require(tree.data not in ("lasting", "by_player"), "the sentence has two subjects")
    if tree.data == "steps" and subtrees(tree)[2].data in ("by_player", "may", "must"):
        first, _, rest = subtrees(tree)  # "each player draws 1 and you gain 1 XP"
        if subtrees(rest)[0].data != "that_player":
            _by(scene, players, lambda: order(scene, first))
            order(scene, rest)
            return
    _by(scene, players, lambda: order(scene, tree))


@order.rule
def may(scene: Scene, players: Parse, tree: Parse) -> None:
    _by(scene, players, lambda: flow.optional(scene, tree))


@order.rule
def must(scene: Scene, players: Parse, tree: Parse) -> None:
    with scene.using(targeting=False):  # rule 355.10.f
        by_player(scene, players, tree)


@order.rule
def in_turn(scene: Scene, players: Parse, may: Parse | None, tree: Parse) -> None:
    follow = flow.optional if may else order
    _by(scene, players, lambda: follow(scene, tree), from_next=True)


@order.rule
def choose_label(scene: Scene, *labels: Parse) -> None:
    require(scene.in_loop, "nothing depends on this choice")
    slots = {said(label): scene.slot(said(label)) for label in labels}
    scene.labelled.update({label: Slot(slot) for label, slot in slots.items()})
    options = tuple(Bind(slot, scene.actor) for slot in slots.values())
    words = tuple(str(label.children[0]).title() for label in labels)
    scene.emit(Modes(options, Timing.RESOLUTION, scene.actor, labels=words))


@phrase.rule
def those_who(scene: Scene, *parts: Parse) -> Phrase:
    """ "Each opponent who did", "each player that chooses Cards"."""
    *only_opponents, answer = parts
    label = said(answer) if answer.data == "label" else "did"
    require(label in scene.labelled, "no player had that choice")
    players = scene.labelled[label]
    if answer.data == "did_not_do_it":
        players = Those(scene.labelled["asked"], (Not(Among(players)),))
    if only_opponents:
        players = Those(players, (Among(Role.OPPONENTS),))
    return Phrase(Kind.PLAYER, How.ALL, players, plural=True)


@order.rule
def for_each_who(scene: Scene, players: Parse, tree: Parse) -> None:
    those, slot = as_set(phrase(scene, players)), scene.slot("player")
    with scene.aside():
        scene.mention(fixed(Kind.PLAYER, Slot(slot)))
        scene.emit(ForEach(slot, those, sequence(flow.gathered(scene, tree))))


@order.rule
def you_are_spared(scene: Scene, test: Parse, verb: Parse, _things: Parse) -> None:
    loop = scene.latest(ForEach)
    require(scene.latest(Act).verb is verbs.verb(verb), "that is not what each player does")
    spared = all_of(IS_YOU, Provided(flow.holds(scene, test)))
    scene.amend(loop, replace(loop, things=Those(loop.things, (Not(spared),))))
