"""The Add Reactions that a player can use in the middle of a payment."""

from __future__ import annotations

from typing import NamedTuple

from grammar.abilities.abilities import Activated
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Act, Add, Choose, Effect, If, PayAny, Perform, Sequence
from grammar.abilities.references import Role, Slot
from grammar.abilities.terms import Verb, Word
from rules_engine.playing import actions, resources
from rules_engine.queries import conditions, passives
from rules_engine.queries.mentions import exhausts_its_source, mentions, nodes_in, once_per_node
from rules_engine.state.game import Game, Resource
from rules_engine.state.objects import Frame, Live, Obj
from rules_engine.state.payments import Debt

_OWN_COSTS = (Verb.EXHAUST, Verb.KILL, Verb.BANISH, Verb.RECYCLE)


class Source(NamedTuple):
    """An Add Reaction that can be used now, if the Energy and Power in `debt` are paid."""

    live: Live[Activated]
    debt: Debt

    @property
    def id(self) -> int:
        return self.live.frame.me

    @property
    def is_free(self) -> bool:
        return not self.debt.bill and is_simple(self.live.ability)


def at_hand(game: Game, debt: Debt) -> list[Source]:
    """Two whose costs choose things might need the same ones, so only the first is counted on."""
    found, chooses = [], False
    for live in _reactions(game, debt):
        own_only = _costs_only_itself(live.ability)
        if _is_understood(live.ability) and (own_only or not chooses):
            kept = () if own_only else needed(game, debt, live)
            if (cost := actions.cost_of_using(game, live, kept, debt.xp)) is not None:
                found.append(Source(live, cost))
                chooses = chooses or not own_only
    return found


def untried(game: Game, debt: Debt) -> Obj | None:
    """An object whose Add Reaction might do more for the debt than payment counts on."""
    for live in _reactions(game, debt):
        ability = live.ability
        if not isinstance(ability.price, Cost):
            return game[live.frame.me]
        if _is_understood(ability) and _costs_only_itself(ability):
            continue
        if actions.cost_of_using(game, live, debt.reserved, debt.xp) is not None:
            counted = any(source.live is live for source in at_hand(game, debt))
            if not (counted and _is_used_up(ability)):
                return game[live.frame.me]
    return None


def needed(game: Game, debt: Debt, live: Live[Activated]) -> set[int]:
    """What the ability's costs must leave alone: the play's own objects, and other resources."""
    targets = debt.item.play.targets if debt.item else ()
    others = (other.frame.me for other in _reactions(game, debt) if other is not live)
    return {*debt.reserved, *targets, *game.runes, *others}


def yield_of(game: Game, frame: Frame, effect: Effect | None) -> list[Resource]:
    match effect:
        case Add():
            return resources.made_by(game, frame, effect)
        case If():
            holds = conditions.holds(game, frame, effect.condition)
            return yield_of(game, frame, effect.then if holds else effect.otherwise)
        case Sequence():
            return [each for step in effect.steps for each in yield_of(game, frame, step)]
        case _:
            return []


@once_per_node
def is_add_reaction(ability: Activated) -> bool:
    return ability.speed is Word.REACTION and Add in mentions(ability.effect)


@once_per_node
def is_simple(ability: Activated) -> bool:
    """Whether it costs its own source and nothing else, and gives what its text says."""
    cost = ability.price
    free = isinstance(cost, Cost) and not cost.energy and not cost.power and bool(cost.steps)
    plain = _is_understood(ability) and open_payment(ability) is None
    return free and plain and _costs_only_itself(ability)


@once_per_node
def open_payment(ability: Activated) -> PayAny | None:
    """Its "pay any amount", if it begins with one."""
    first = ability.effect.steps[0] if isinstance(ability.effect, Sequence) else None
    return first if isinstance(first, PayAny) else None


def is_repeatable(ability: Activated) -> bool:
    return isinstance(ability.price, Cost) and not ability.price.steps and not ability.per_turn


def _reactions(game: Game, debt: Debt) -> list[Live[Activated]]:
    """The debtor's, on objects that are not plainly spent and that no other cost needs."""
    return [
        live
        for live in passives.active(game, Activated)
        if live.frame.you == debt.player
        and is_add_reaction(live.ability)
        and live.frame.me not in debt.reserved
        and not (game[live.frame.me].exhausted and exhausts_its_source(live.ability))
    ]


@once_per_node
def _is_understood(ability: Activated) -> bool:
    """Whether what it costs and gives is known beforehand."""
    cost, payment = ability.price, open_payment(ability)
    if not isinstance(cost, Cost) or (payment and (cost.energy or cost.power)):
        return False
    chosen = any(isinstance(step, Choose) for step in cost.steps)
    reads_choice = chosen and Slot in mentions(ability.effect)
    parts = (part for part in nodes_in(ability.effect) if isinstance(part, Effect))
    adds = all(isinstance(part, Add | If | Perform | Sequence) or part is payment for part in parts)
    return adds and not reads_choice


@once_per_node
def _costs_only_itself(ability: Activated) -> bool:
    """Energy and Power aside."""
    steps = ability.price.steps if isinstance(ability.price, Cost) else ()
    return all(_is_own(step) for step in steps)


def _is_used_up(ability: Activated) -> bool:
    steps = ability.price.steps if isinstance(ability.price, Cost) else ()
    return ability.per_turn == 1 or any(map(_is_own, steps))


def _is_own(step: Effect) -> bool:
    return isinstance(step, Act) and step.things is Role.ME and step.verb in _OWN_COSTS
