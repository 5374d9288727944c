"""Carrying out a planned play: paying for it and finalizing it."""

from __future__ import annotations

from grammar.abilities.abilities import AsPlayed
from grammar.abilities.effects import Add, Effect, Lasting, Reflexive
from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import triggers, zones
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.effects import interpreter
from rules_engine.errors import Reason, if_sure
from rules_engine.flow import chain
from rules_engine.playing import announcing, bills, costs, drafts, resources
from rules_engine.playing.plans import Search
from rules_engine.queries import layers, staleness
from rules_engine.queries.mentions import mentions, nodes_in, once_per_node
from rules_engine.state.decisions import Plan, Procedure, Refusal
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Item, ItemKind, Obj
from rules_engine.state.payments import Planned

_RULES = {
    ItemKind.CARD: Rule.PLAY_CARD,
    ItemKind.ACTIVATED: Rule.ACTIVATE,
    ItemKind.TRIGGERED: Rule.FINALIZE_TRIGGER,
}


def finalize_pending(game: Game, obj: Obj) -> Procedure[None]:
    """Finalize a trigger, or a card that an effect put on the chain, or else take it off."""

    def planner() -> Plan[Planned]:
        draft, ability = drafts.of_pending(obj), obj.play.ability
        key = obj.play.frame.key(ability)
        if ability and ability.per_turn and game.turn.uses[key] >= ability.per_turn:
            yield Refusal([Reason(Rule.ONCE_EACH_TURN, "it has been used this turn already")])
        with drafts.in_place(game, draft, None):
            return (yield from announcing.plan(game, draft, []))

    search = Search(planner)
    reasons = if_sure(search.refusals())
    planned = None if reasons else (yield from search.guided())
    if planned is not None and planned.debt is not None:
        game.objects[obj.id] = planned.draft
        yield from finalize(game, planned)
        return
    is_card = obj.play.kind is ItemKind.CARD
    rule = Rule.TRIGGER_REMOVED if reasons else Rule.TRIGGER_DECLINED
    rule = Rule.PLAY_UNDONE if is_card else rule
    game.note(Note.NOT_FINALIZED, rule, what=(obj.id,), who=obj.controller, detail=reasons)
    # A spell that could not be played again has finished resolving.
    origin = None if obj.play.from_zone is Zone.CHAIN else obj.play.from_zone
    zones.relocate(game, obj, origin or Zone.TRASH, None, on_top=origin is not None)
    game.brush((Zone.CHAIN, origin or Zone.TRASH))
    chain.close_if_empty(game)


def finalize(game: Game, planned: Planned) -> Procedure[None]:
    """The item is on the chain with its choices made."""
    obj, item = planned.draft, planned.draft.play
    assert planned.debt is not None
    item.energy_spent = planned.debt.bill.energy
    if item.ability is not None:
        game.turn.uses[item.frame.key(item.ability)] += 1
    _note_modes(game, item)
    event = drafts.play_event(obj, Note.FINALIZE, _RULES[item.kind])
    event.by, event.detail = item.targets, bills.deflect(game, obj)
    game.record(event)
    game.brush(staleness.PLAYING)
    if planned.shown:
        _show_off(game, planned)
    for ability, _ in layers.traits(game, obj).texts:
        if isinstance(ability, AsPlayed):
            yield from interpreter.execute(game, item.frame, ability.effect)
    on_targeting = Switch.CHOSEN_TRIGGERS_ON_TARGETING in game.switches
    if on_targeting:
        _announce_targets(game, obj)
    yield from resources.pay(game, item.frame, planned.debt)
    if planned.costs:
        yield from costs.carry_out(game, item.frame, planned.costs)
    item.pending = False
    if not on_targeting:
        _announce_targets(game, obj)
    if announcing.is_permanent(obj) or adds_resources(obj):
        yield from chain.resolve(game, obj)


def adds_resources(obj: Obj) -> bool:
    """Whether it is an Add ability, which resolves as soon as it is finalized."""
    item = obj.play
    return item.ability is not None and item.effect is not None and _adds_now(item.effect)


@once_per_node
def _adds_now(effect: Effect) -> bool:
    if Add not in mentions(effect):
        return False
    later = [part for part in nodes_in(effect) if isinstance(part, Lasting | Reflexive)]
    return Add not in mentions(tuple(later))


def choose_anew(game: Game, obj: Obj) -> Procedure[None]:
    def planner() -> Plan[Obj]:
        draft = drafts.of_pending(obj)
        with drafts.in_place(game, draft, None):
            yield from announcing.choose_for_each_run(game, draft, len(obj.play.runs))
        return draft

    search = Search(planner)
    if search.possible():
        before = () if Switch.SAME_CHOICE_CAN_BE_NEW in game.switches else obj.play.targets
        game.objects[obj.id] = obj = yield from search.guided()
        chosen = obj.play.targets
        game.note(Note.NEW_CHOICES, Rule.NEW_CHOICES, what=(obj.id,), who=obj.player, by=chosen)
        _announce_targets(game, obj, before)


def _announce_targets(game: Game, obj: Obj, but_not: tuple[int, ...] = ()) -> None:
    if not obj.play.targets:
        return
    by = obj.play.frame.by
    events = [
        Event(Verb.CHOOSE, Rule.TARGETING, (id,), obj.controller, game[id].location, by=by)
        for id in obj.play.targets
        if id not in but_not
    ]
    if events:
        triggers.announce(game, *events)


def _note_modes(game: Game, item: Item) -> None:
    for run in item.runs:
        for part in nodes_in(item.effect) if run.modes and item.effect else ():
            for mode in run.modes.get(id(part), ()):
                game.turn.modes_used.add((run.key(part), mode))


def _show_off(game: Game, planned: Planned) -> None:
    """Swap what was shown off for frozen likenesses, which later changes do not reach."""
    item = planned.draft.play
    for slot in planned.shown:
        shown = item.frame.slots[slot]
        game.note(Note.SHOW_OFF, Rule.SHOW_OFF, what=shown, who=item.player)
        likenesses = []
        for id in shown:
            likeness = game[id].copy()
            likeness.last, likeness.moved_by = layers.traits(game, game[id]), item.frame.lineage
            likeness.id, game.next_id = game.next_id, game.next_id + 1
            game.objects[likeness.id] = likeness
            likenesses.append(likeness.id)
        for run in item.runs:
            run.slots[slot] = tuple(likenesses)
