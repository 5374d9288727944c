"""Costs that are actions: choosing their objects, and carrying them out."""

from grammar.abilities.card import Card
from grammar.abilities.costs import Cost, EitherCost, Pip, Price
from grammar.abilities.effects import Act, Choose, Perform, Put
from grammar.abilities.facts import DOMAIN_SYMBOLS
from grammar.abilities.references import Role, Slot
from grammar.abilities.terms import Verb
from rules_engine.actions import zones
from rules_engine.citations import Rule
from rules_engine.effects import choosing, instructions, interpreter
from rules_engine.errors import Reason
from rules_engine.playing import targets
from rules_engine.queries import amounts, passives, references
from rules_engine.queries.mentions import once_per_node
from rules_engine.state.decisions import Decision, Kind, Plan, Procedure, Refusal
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame
from rules_engine.state.payments import Committed

_SYMBOLS = {domain: symbol for symbol, domain in DOMAIN_SYMBOLS.items()} | {
    Pip.ANY: "A",
    Pip.OWN: "C",
}


def label(cost: Cost) -> str:
    symbols = [str(cost.energy)] * bool(cost.energy) + [_SYMBOLS[pip] for pip in cost.power]
    actions = [step.verb.value for step in cost.steps if isinstance(step, Act | Perform)]
    return (
        ", ".join(filter(None, ["".join(f"[{symbol}]" for symbol in symbols), *actions])) or "[0]"
    )


def pick_cost(game: Game, frame: Frame, price: Price, player: int) -> Plan[Cost]:
    if isinstance(price, Cost):
        return price
    if not isinstance(price, EitherCost):
        return _printed_cost(game[frame.me].card)
    waived = not game.players[player].pays and not any(cost.steps for cost in price.options)
    index: int = yield Decision(
        player,
        Kind.WHICH_COST,
        tuple(range(len(price.options))),
        Rule.BASE_COST,
        source=frame.item or frame.me,
        labels=tuple(map(label, price.options)),
        indifferent=waived,
    )
    return price.options[index]


def is_fixed(cost: Cost) -> bool:
    """Whether it can be paid or not whatever else is chosen, and spoils no choice."""
    return not cost.steps or _has_fixed_steps(cost)


@once_per_node
def _has_fixed_steps(cost: Cost) -> bool:
    return all(
        (isinstance(step, Act) and step.things is Role.ME and not _takes_away(step))
        or (isinstance(step, Perform) and isinstance(step.amount, int))
        for step in cost.steps
    )


def pick_objects(game: Game, frame: Frame, cost: Cost, committed: Committed) -> Plan[None]:
    for step in cost.steps:
        if isinstance(step, Choose):
            frame.slots[step.slot] = yield from _choose(game, frame, step, cost)
        elif isinstance(step, Perform):
            if step.verb is Verb.SPEND_XP and frame.you is not None:
                committed.xp += amounts.value(game, frame, step.amount) or 0
                if committed.xp > game.players[frame.you].xp:
                    yield Refusal(
                        [Reason(Rule.COST_IMPOSSIBLE, "there is not enough XP", (Rule.XP,))]
                    )
        else:
            verb = step.verb if isinstance(step, Act) else Verb.PUT
            uses = {(verb, obj.id) for obj in references.present(game, frame, step.things)}
            may_be_none = isinstance(step.things, Slot) and not frame.slots.get(step.things.name)
            if not (may_be_none or _can_do(game, frame, step)) or uses & committed.uses:
                also = (Rule.EXHAUST_AS_COST,) if verb is Verb.EXHAUST else ()
                text = f"its cost to {verb.replace('_', ' ')} cannot be paid"
                yield Refusal([Reason(Rule.COST_IMPOSSIBLE, text, (*also, Rule.CHECK_COSTS))])
            committed.uses |= uses
            if _takes_away(step):
                committed.leaving |= {id for _, id in uses}


def carry_out(game: Game, frame: Frame, costs: list[Cost]) -> Procedure[None]:
    """Whatever takes an object away comes last, so that it can be exhausted first."""
    steps = [step for cost in costs for step in cost.steps if not isinstance(step, Choose)]
    for step in sorted(steps, key=_takes_away):
        yield from interpreter.execute(game, frame, step)


@once_per_node
def _printed_cost(card: Card) -> Cost:
    return Cost(card.facts.energy, (Pip.OWN,) * card.facts.power)


def _takes_away(step: Act | Put | Perform) -> bool:
    return isinstance(step, Put) or step.verb in zones.DESTINATIONS


def _can_do(game: Game, frame: Frame, step: Act | Put) -> bool:
    events = instructions.proposals(game, frame, step)
    wanted = len(references.present(game, frame, step.things))
    return 0 < wanted <= len(events) and all(passives.forbidder(game, e) is None for e in events)


def _choose(game: Game, frame: Frame, choice: Choose, cost: Cost) -> Plan[tuple[int, ...]]:
    actions = [s for s in cost.steps if isinstance(s, Act | Put) and s.things == Slot(choice.slot)]

    def usable(id: int) -> bool:
        trial = frame.but(slots={**frame.slots, choice.slot: (id,)})
        return all(_can_do(game, trial, action) for action in actions)

    pool = [id for id in targets.candidates(game, frame, choice) if usable(id)]
    lacking = Reason(
        Rule.COST_IMPOSSIBLE, "there is nothing to pay its cost with", (Rule.CHECK_COSTS,)
    )
    least, most = choosing.limits(game, frame, choice)
    return (
        yield from choosing.pick(
            game, frame, choice, pool, least, most, Rule.PAY_COSTS, None, lacking
        )
    )
