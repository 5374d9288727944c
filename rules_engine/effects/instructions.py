"""Instructions that are game actions."""

from typing import assert_never

from grammar.abilities import effects as e
from grammar.abilities.references import Ref, Slot, Top
from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import decks, movement, points, replacements, statuses, triggers, zones
from rules_engine.citations import Rule
from rules_engine.effects import battlefields, dealing, naming
from rules_engine.errors import Unsupported
from rules_engine.playing import resources, settling
from rules_engine.queries import amounts, references
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Obj

Instruction = (
    e.Act
    | e.Perform
    | e.Put
    | e.Arrange
    | e.Deal
    | e.Fight
    | e.Move
    | e.SwapPlaces
    | e.Attach
    | e.PayToEquip
    | e.AddBattlefield
    | e.ReplaceBattlefield
    | e.Add
    | e.Name
    | e.Retrigger
    | e.ExtraTurn
    | e.Win
)
Result = tuple[bool, list[int]]
_OUT_OF_DECK = (Verb.DRAW, Verb.BANISH)


def carry_out(game: Game, frame: Frame, step: Instruction) -> Procedure[Result]:
    match step:
        case e.Act(things=Top(deck=Zone.DECK) as top) if step.verb in _OUT_OF_DECK:
            return (yield from _take_from_top(game, frame, top, step.verb, None))
        case e.Put(things=Top(deck=Zone.DECK) as top) if step.zone is not Zone.DECK:
            return (yield from _take_from_top(game, frame, top, Verb.PUT, step.zone))
        case e.Act():
            return _acted((yield from _act(game, frame, step)))
        case e.Perform():
            return (yield from _perform(game, frame, step))
        case e.Put():
            return _acted((yield from zones.send(game, frame, proposals(game, frame, step))))
        case e.Deal():
            return _acted((yield from dealing.deal(game, frame, step)))
        case e.Fight():
            return _acted((yield from dealing.fight(game, frame, step)))
        case e.Move():
            return _acted((yield from movement.move(game, frame, _moves(game, frame, step))))
        case e.SwapPlaces():
            pair = [obj for obj in references.present(game, frame, step.units) if obj.on_board]
            moves = [
                movement.proposal(obj, other.location, frame.you, frame)
                for obj, other in zip(pair, reversed(pair), strict=True)
                if len(pair) == 2 and other.location is not None
            ]
            return _acted((yield from movement.move(game, frame, moves)))
        case e.Arrange():
            cards = [
                c.id for c in references.present(game, frame, step.cards) if c.zone is Zone.DECK
            ]
            if frame.you is not None:
                yield from decks.arrange(game, frame, frame.you, cards)
            return bool(cards), cards
        case e.Attach():
            events: list[Event] = []
            for wearer in references.present(game, frame, step.to)[:1]:
                for gear in references.present(game, frame, step.gear):
                    events += yield from statuses.attach(game, frame, gear, wearer)
            return _acted(events)
        case e.PayToEquip():
            events = []
            for gear in references.present(game, frame, step.gear):
                if (yield from settling.pay_to_equip(game, frame, gear)):
                    events += yield from statuses.attach(game, frame, gear, game[frame.me])
            return _acted(events)
        case e.AddBattlefield():
            return _made(battlefields.add(game, frame, step.token))
        case e.ReplaceBattlefield():
            return _made(battlefields.replace(game, frame, step))
        case e.Add():
            return (yield from resources.add(game, frame, step)), []
        case e.Name():
            return (yield from naming.name(game, frame, step)), []
        case e.Retrigger():
            triggers.retrigger(game, step.verb, references.known(game, frame, step.of))
            return True, []
        case e.ExtraTurn():
            for player in references.find(game, frame, step.who):
                game.extra_turns.insert(0, player)
                game.note(Note.EXTRA_TURN, Rule.EXTRA_TURN, who=player)
            return True, []
        case e.Win():
            for player in references.find(game, frame, step.who):
                points.win(game, player, Rule.WIN_BY_EFFECT)
            return True, []
        case _:
            assert_never(step)


def proposals(game: Game, frame: Frame, step: e.Act | e.Put) -> list[Event]:
    """The events that an instruction would cause, less those that would change nothing."""
    events = []
    for obj in _subjects(game, frame, step):
        if isinstance(step, e.Put):
            if zones.can_send(game, Verb.PUT, obj, step.zone):
                events.append(zones.departure(Verb.PUT, obj, frame.you, frame, step.zone))
                events[-1].detail = (
                    zones.ON_TOP if step.zone is Zone.DECK and not step.bottom else None
                )
            continue
        who = references.one(game, frame.but(affected=obj.id), step.who)
        if step.verb in zones.DESTINATIONS:
            if zones.can_send(game, step.verb, obj):
                events.append(zones.departure(step.verb, obj, who, frame))
        elif obj.zone is Zone.CHAIN and obj.play.pending:
            raise Unsupported(f"{obj.card.name} is acted on before it has reached the board")
        elif statuses.can_change(game, step.verb, obj, who):
            events.append(statuses.proposal(step.verb, obj, who, frame))
    return events


def _subjects(game: Game, frame: Frame, step: e.Act | e.Put) -> list[Obj]:
    objects = references.present(game, frame, step.things)
    if isinstance(step, e.Act) and step.verb is Verb.SPEND_BUFF and isinstance(step.things, Slot):
        return [game[id] for id in frame.slots.get(step.things.name, ()) if game[id] in objects]
    return objects


def _acted(events: list[Event]) -> Result:
    return _made([id for event in events for id in event.what])


def _made(ids: list[int]) -> Result:
    return bool(ids), ids


def _act(game: Game, frame: Frame, act: e.Act) -> Procedure[list[Event]]:
    events = proposals(game, frame, act)
    if (yield from replacements.beforehand(game, frame, events)):
        events = proposals(game, frame, act)
    if act.verb in zones.DESTINATIONS:
        return (yield from zones.send(game, frame, events))
    if act.verb in (Verb.BUFF, Verb.STUN, Verb.EMPOWER):
        affected = {event.what[0] for event in events}
        already = [
            o.id for o in references.present(game, frame, act.things) if o.id not in affected
        ]
        if already:
            game.note(Note.NEGATE, statuses.RULES[act.verb], what=tuple(already), detail=act.verb)
    return (yield from statuses.change(game, frame, events))


def _take_from_top(
    game: Game, frame: Frame, top: Top, verb: Verb, to: Zone | None
) -> Procedure[Result]:
    count, taken = amounts.value(game, frame, top.count) or 0, []
    for player in _in_turn_order(game, frame, top.whose):
        taken += yield from decks.take(game, frame, verb, player, count, to=to)
    return _made(taken)


def _perform(game: Game, frame: Frame, step: e.Perform) -> Procedure[Result]:
    count = max(amounts.value(game, frame, step.amount) or 0, 0)
    players = _in_turn_order(game, frame, step.who)
    done, things = bool(players) and bool(count), []
    for player in players if count else ():
        if step.verb in (Verb.DRAW, Verb.BURN):
            things += yield from decks.take(game, frame, step.verb, player, count)
        elif step.verb is Verb.CHANNEL:
            runes = decks.channel(
                game, frame, player, count, Rule.CHANNEL, exhausted=step.exhausted
            )
            done, things = done and len(runes) == count, things + runes
        elif step.verb is Verb.PREDICT:
            things += yield from decks.predict(game, frame, player, count)
        elif step.verb is Verb.GAIN_POINTS:
            done &= yield from points.gain(game, frame, player, count, Rule.POINT_FROM_EFFECT)
        elif step.verb in (Verb.GAIN_XP, Verb.SPEND_XP):
            done &= points.change_xp(game, frame, step.verb, player, count)
        else:
            raise Unsupported(f"a player cannot be told to {step.verb} a number of times")
    return done, things


def _in_turn_order(game: Game, frame: Frame, who: Ref) -> list[int]:
    players = references.find(game, frame, who)
    return [player for player in game.in_turn_order() if player in players]


def _moves(game: Game, frame: Frame, move: e.Move) -> list[Event]:
    events = []
    for obj in references.present(game, frame, move.things):
        each = frame.but(affected=obj.id)
        to = references.one(game, each, move.to)
        if to is not None:
            events.append(movement.proposal(obj, to, references.one(game, each, move.who), frame))
    return events
