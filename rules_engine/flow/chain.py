"""The chain: ordering triggers, finalizing, resolving, and closing."""

from grammar.abilities.facts import CardType
from grammar.abilities.passives import Enters
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.actions import control, triggers, zones
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.effects import interpreter
from rules_engine.playing import announcing, drafts, finalizing
from rules_engine.queries import filters, passives, references
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, ItemKind, Obj


def pending(game: Game) -> list[Obj]:
    return [obj for obj in game.look_up(game.chain) if obj.play.pending] if game.chain else []


def finalize_next(game: Game) -> Procedure[None]:
    """Add abilities go first; otherwise the oldest pending item does."""
    waiting = pending(game)
    item = next((obj for obj in waiting if finalizing.adds_resources(obj)), None)
    if item is None:
        if waiting[0].play.batch is not None:
            yield from _order(game, [o for o in waiting if o.play.batch == waiting[0].play.batch])
        item = pending(game)[0]
    yield from finalizing.finalize_pending(game, item)


def resolve(game: Game, obj: Obj) -> Procedure[None]:
    item = obj.play
    if announcing.is_permanent(obj):
        _enter(game, obj)
    else:
        rule = Rule.ADD_RESOLVES_AT_ONCE if finalizing.adds_resources(obj) else Rule.RESOLVE
        game.note(Note.RESOLVE, rule, what=(obj.id,), who=obj.controller)
        for run in item.runs:
            over = game.winners or references.has_left_the_chain(game, obj)
            if item.effect is not None and not over:
                yield from interpreter.execute(game, run, item.effect)
        if not obj.gone:
            yield from remove(game, item.frame, obj, Zone.TRASH)
    if item.kind is not ItemKind.TRIGGERED:
        triggers.announce(game, drafts.play_event(obj))
    close_if_empty(game)


def remove(game: Game, frame: Frame, obj: Obj, to: Zone) -> Procedure[None]:
    """Take a resolved or countered item off the chain."""
    if not filters.is_card(obj):
        zones.relocate(game, obj, to, frame)
        game.brush((Zone.CHAIN,))
        return
    event = zones.departure(obj.play.terms.then or Verb.LEAVE, obj, obj.controller, frame, to)
    if obj.play.terms.label == Word.FLOW:
        event.rule = Rule.FLOW
    yield from zones.send(game, frame, [event])
    if not obj.gone:
        yield from zones.send(game, frame, [zones.departure(Verb.LEAVE, obj, None, frame, to)])


def close_if_empty(game: Game) -> None:
    """When a chain ends in a showdown, focus passes, unless a trigger or an Add opened it."""
    if game.chain or game.opened_by is None:
        return
    opener, game.opened_by = game[game.opened_by], None
    game.stir()
    showdown = game.showdown
    if showdown is None or showdown.focus is None:
        return
    showdown.passes = 0
    any_trigger = Switch.FOCUS_STAYS_AFTER_ANY_TRIGGER in game.switches
    triggered = opener.play.kind is ItemKind.TRIGGERED
    if (
        triggered and (any_trigger or opener.id == showdown.first_item)
    ) or finalizing.adds_resources(opener):
        rule = Rule.FOCUS_STAYS_AFTER_TRIGGER
        game.note(Note.KEEP_FOCUS, rule, who=showdown.focus, by=(opener.id,))
    else:
        showdown.focus = game.after(showdown.focus)
        game.note(Note.FOCUS, Rule.FOCUS_PASSES_AFTER_CHAIN, who=showdown.focus)


def _order(game: Game, batch: list[Obj]) -> Procedure[None]:
    """Each player in turn orders their own simultaneous triggers."""
    players, combat = game.in_turn_order(), game.combat
    event = batch[0].play.frame.event
    if combat and event and event.verb in (Verb.ATTACK, Verb.DEFEND):
        players.sort(key=lambda player: (player != combat.attacker, player == combat.defender))
    ordered: list[int] = []
    for player in players:
        left = [obj.id for obj in batch if obj.controller == player]
        mine: tuple[int, ...] = ()
        while len(left) > 1:
            items = (game[id].play for id in left)
            alike = len({(game[item.frame.me].card.name, item.ability) for item in items}) == 1
            rule = Rule.ORDER_TRIGGERS
            chosen = yield Decision(
                player, Kind.TRIGGER_ORDER, tuple(left), rule, picked=mine, indifferent=alike
            )
            left.remove(chosen)
            mine += (chosen,)
        ordered += [*mine, *left]
    places = sorted(game.chain.index(id) for id in ordered)
    for place, id in zip(places, ordered, strict=True):
        game.chain[place] = id
        game[id].play.batch = None


def _enter(game: Game, obj: Obj) -> None:
    """A permanent keeps its id from the chain, so that what played it can still name it."""
    item, is_unit = obj.play, CardType.UNIT in obj.card.facts.types
    ready, rule = not is_unit, Rule.UNIT_ENTERS if is_unit else Rule.GEAR_ENTERS
    if item.terms.ready is not None:
        ready, rule = item.terms.ready, Rule.TOKEN_ENTERS
    replaced = [
        ability.ready
        for ability, frame, _ in passives.active(game, Enters, obj)
        if filters.passes(game, frame, obj, ability.what)
    ]
    if Word.ACCELERATE in item.paid:
        ready, rule = True, Rule.ACCELERATE
    elif replaced:
        ready, rule = any(replaced), Rule.ENTERS_REPLACED
    game.chain.remove(obj.id)
    game.board.append(obj.id)
    obj.zone, obj.exhausted, obj.stamp = Zone.BOARD, not ready, game.tick()
    game.touch()
    game.note(
        Note.ENTER, rule, what=(obj.id,), who=obj.controller, where=obj.location, detail=ready
    )
    control.contest(game, obj)
