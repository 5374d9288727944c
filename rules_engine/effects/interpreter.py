"""Runs an effect's instructions from top to bottom."""

from typing import NamedTuple, assert_never

from grammar.abilities import effects as e
from grammar.abilities.abilities import Triggered
from rules_engine.actions import triggers
from rules_engine.citations import Rule
from rules_engine.effects import choosing, continuous, instructions, plays
from rules_engine.playing import settling
from rules_engine.queries import amounts, conditions, references
from rules_engine.queries.mentions import slots_in
from rules_engine.state.decisions import Decision, Kind, Procedure, confirm
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame


class Outcome(NamedTuple):
    done: bool  # carried out in full
    things: tuple[int, ...] = ()


def execute(game: Game, frame: Frame, effect: e.Effect) -> Procedure[Outcome]:
    match effect:
        case e.Sequence():
            return (yield from _in_turn(game, frame, effect.steps))
        case e.Choose():
            chosen = yield from choosing.at_resolution(game, frame, effect)
            return Outcome(bool(chosen), chosen)
        case e.Record():
            outcome = yield from execute(game, frame, effect.effect)
            frame.slots[effect.slot] = outcome.things
            frame.done = frame.done - {effect.slot} | ({effect.slot} if outcome.done else set())
            return outcome
        case e.Bind():
            frame.slots[effect.slot] = tuple(references.find(game, frame, effect.things))
            return Outcome(True)
        case e.If():
            if not frame.lost.isdisjoint(slots_in(effect.condition)):
                return Outcome(False)
            holds = conditions.holds(game, frame, effect.condition)
            branch = effect.then if holds else effect.otherwise
            return (yield from execute(game, frame, branch)) if branch else Outcome(False)
        case e.May():
            return (yield from _may(game, frame, effect))
        case e.Pay():
            return (yield from _pay(game, frame, effect))
        case e.PayAny():
            frame.paid = yield from settling.pay_any_amount(game, frame, power=effect.power)
            return Outcome(True)
        case e.ForEach():
            return (yield from _for_each(game, frame, effect))
        case e.Times():
            count = amounts.value(game, frame, effect.count) or 0
            return (yield from _in_turn(game, frame, (effect.effect,) * count))
        case e.Modes():
            modes = frame.modes.get(id(effect), ())
            if effect.timing is e.Timing.RESOLUTION:
                modes = yield from choosing.mode_now(game, frame, effect)
            return (yield from _in_turn(game, frame, tuple(effect.options[m] for m in modes)))
        case e.Reflexive():
            ability = Triggered((), effect.effect, optional=effect.optional, price=effect.price)
            triggers.add_item(game, ability, frame, Rule.REFLEXIVE_TRIGGER)
            return Outcome(True)
        case (
            e.Lasting()
            | e.NextPlay()
            | e.Give()
            | e.SwapMight()
            | e.TakeControl()
            | e.LoseControl()
        ):
            return _outcome((yield from continuous.begin(game, frame, effect)))
        case (
            e.Play() | e.PlayToken() | e.PlayAnother() | e.EnterAt() | e.Counter() | e.NewChoices()
        ):
            return _outcome((yield from plays.carry_out(game, frame, effect)))
        case (
            e.Act()
            | e.Perform()
            | e.Put()
            | e.Arrange()
            | e.Deal()
            | e.Fight()
            | e.Move()
            | e.SwapPlaces()
            | e.Attach()
            | e.PayToEquip()
            | e.AddBattlefield()
            | e.ReplaceBattlefield()
            | e.Add()
            | e.Name()
            | e.Retrigger()
            | e.ExtraTurn()
            | e.Win()
        ):
            done, things = yield from instructions.carry_out(game, frame, effect)
            return Outcome(done, tuple(things))
        case _:
            assert_never(effect)


def _outcome(things: list[int]) -> Outcome:
    return Outcome(bool(things), tuple(things))


def _in_turn(game: Game, frame: Frame, steps: tuple[e.Effect, ...]) -> Procedure[Outcome]:
    outcomes = []
    for step in steps:
        # An item that leaves the chain while resolving stops there.
        item = None if frame.item is None else game[frame.item]
        if game.winners or (item and references.has_left_the_chain(game, item)):
            break
        outcome = yield from execute(game, frame, step)
        if not isinstance(step, e.Choose) or len(steps) == 1:
            outcomes.append(outcome)
    things = tuple(id for outcome in outcomes for id in outcome.things)
    return Outcome(bool(outcomes) and all(outcome.done for outcome in outcomes), things)


def _may(game: Game, frame: Frame, may: e.May) -> Procedure[Outcome]:
    player = references.one(game, frame, may.who)
    if player is None:
        return Outcome(False)
    if choosing.is_pointless(game, frame, may.effect):
        if isinstance(may.effect, e.NewChoices):
            yield Decision(player, Kind.YES_NO, (False,), Rule.CHOICE_ON_RESOLUTION, frame.item)
        return Outcome(False)
    # Paying asks for itself.
    asks = isinstance(may.effect, e.Pay)
    if asks or (yield from confirm(player, Rule.CHOICE_ON_RESOLUTION, frame.item or frame.me)):
        return (yield from execute(game, frame, may.effect))
    return Outcome(False)


def _pay(game: Game, frame: Frame, pay: e.Pay) -> Procedure[Outcome]:
    player = references.one(game, frame, pay.who)
    if player is None:
        return Outcome(False)
    if not (yield from settling.offer(game, frame.but(you=player), pay.price)):
        return Outcome(False)
    things = (yield from execute(game, frame, pay.then)).things if pay.then else ()
    return Outcome(True, things)


def _for_each(game: Game, frame: Frame, loop: e.ForEach) -> Procedure[Outcome]:
    members = references.find(game, frame, loop.things)
    first = game.turn.player
    if loop.from_next_player:
        first = game.after(first if frame.you is None else frame.you)
    if set(members) <= set(order := game.in_turn_order(first)):
        members.sort(key=order.index)
    before, done_before, done = dict(frame.slots), frame.done, frame.done
    gathered: dict[str, tuple[int, ...]] = {}
    outcomes = []
    for member in members:
        frame.slots.clear()
        frame.slots.update({**before, **gathered, loop.slot: (member,)})
        start, frame.done = dict(frame.slots), done_before
        outcomes.append((yield from execute(game, frame, loop.effect)))
        done |= frame.done
        for name, things in frame.slots.items():
            if things is not start.get(name):
                gathered[name] = gathered.get(name, ()) + things
    frame.slots.update(gathered)
    frame.done = done
    things = tuple(id for outcome in outcomes for id in outcome.things)
    return Outcome(any(outcome.done for outcome in outcomes), things)
