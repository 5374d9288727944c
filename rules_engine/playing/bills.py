"""The total Energy and Power cost of a play: base, additional costs, increases, discounts."""

from grammar.abilities.abilities import Activated
from grammar.abilities.costs import Cost, Pip, Power
from grammar.abilities.effects import Ignoring
from grammar.abilities.facts import Domain
from grammar.abilities.filters import AllOf, At, Chooses, Filter
from grammar.abilities.passives import CostChange, IgnoreCost, Part
from grammar.abilities.references import Relation
from grammar.abilities.terms import Word
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.playing import costs
from rules_engine.queries import amounts, filters, layers, passives
from rules_engine.queries.mentions import mentions, slots_in
from rules_engine.state.decisions import Decision, Kind, Plan
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Live, Obj
from rules_engine.state.payments import ANY, Bill

_PLENTY = 99
_DEFLECT = Word.DEFLECT
_UNDECIDED = frozenset((Chooses, At, Word.REACTION))  # its targets, its location, and so Ambush
_CHANGERS = frozenset((CostChange, IgnoreCost))


def bill_of(game: Game, frame: Frame, cost: Cost) -> Bill:
    if not cost.power:
        return Bill(cost.energy, [])
    return Bill(cost.energy, [domains_for(game, frame, pip) for pip in cost.power])


def domains_for(game: Game, frame: Frame, pip: Power) -> frozenset[Domain]:
    if isinstance(pip, Domain):
        return frozenset((pip,))
    own = layers.copied_card(game, game[frame.source]).facts.domains if pip is Pip.OWN else ()
    if len(own) > 1 and Switch.OWN_POWER_IN_EITHER_DOMAIN not in game.switches:
        return ANY
    return frozenset(own) or ANY


def total(
    game: Game,
    draft: Obj,
    base: Cost,
    extras: list[tuple[str | None, Cost]],
    *,
    hopeful: bool = False,
) -> Plan[Bill]:
    """`extras` are labelled if optional. A `hopeful` total is the least that any choices give."""
    item = draft.play
    frame = item.frame
    ignored = [] if item.terms.ignoring is None else [item.terms.ignoring]
    for ability, theirs, _ in passives.active(game, IgnoreCost, draft):
        if filters.passes(game, theirs, draft, ability.cards):
            ignored.append(ability.ignoring)
    bill = bill_of(game, frame, base)
    for ignoring in ignored:
        if ignoring is Ignoring.EVERYTHING:
            return Bill()
        if ignoring in (Ignoring.COST, Ignoring.ENERGY):
            bill.energy = 0
        if ignoring in (Ignoring.COST, Ignoring.POWER):
            bill.power = []
    changes = _changes(game, draft, hopeful)
    for name, cost in extras:
        part = bill_of(game, frame, cost)
        kinds = {None: (), Word.REPEAT.value: (Part.OPTIONAL, Part.REPEAT)}.get(
            name, (Part.OPTIONAL,)
        )
        yield from _apply(
            game, draft, part, [c for c in changes if c[0].ability.part in kinds], hopeful
        )
        bill.add(part)
    if item.targets:
        bill.power += [ANY] * deflect(game, draft)
    if whole := changes and [change for change in changes if change[0].ability.part is Part.TOTAL]:
        yield from _apply(game, draft, bill, whole, hopeful)
    bill.energy = max(bill.energy - item.terms.energy_discount, 0)
    return bill


def may_change(game: Game, draft: Obj) -> bool:
    """Whether any text, now or after a choice, might change what it costs."""
    view, ability = layers.view(game), draft.play.ability
    return (
        CostChange in view.live
        or IgnoreCost in view.live
        or not _CHANGERS.isdisjoint(mentions(ability or draft.card))
        or not _CHANGERS.isdisjoint(view.granted)
        or bool(draft.play.granted)
        or draft.id in view.gifted
    )


def can_be_bounded(draft: Obj) -> bool:
    """False if the card's own discount appears only once its targets are chosen."""
    return Relation.TARGETS not in mentions(draft.card)


def deflect(game: Game, draft: Obj) -> int:
    chosen = draft.play.targets
    if not chosen:
        return 0
    if Switch.DEFLECT_PAID_EACH_TIME not in game.switches:
        chosen = tuple(set(chosen))
    total = 0
    for obj in game.look_up(chosen):
        value = layers.traits(game, obj).keywords.get(_DEFLECT) if obj.on_board else None
        if value and obj.controller in game.opponents(draft.player):
            total += 0 if passives.ignores(game, draft.player, Word.DEFLECT, obj, draft) else value
    return total


def _changes(game: Game, draft: Obj, hopeful: bool) -> list[tuple[Live[CostChange], int]]:
    lives = passives.active(game, CostChange, draft)
    lives = lives and [
        live
        for live in lives
        if (_may_pass if hopeful and not live.ability.more else filters.passes)(
            game, live.frame.but(affected=draft.id), draft, live.ability.cards
        )
    ]
    if isinstance(ability := draft.play.ability, Activated):
        lives = lives + [Live(discount, draft.play.frame) for discount in ability.discounts]
    changes = []
    for live in lives:
        times = amounts.value(game, live.frame.but(affected=draft.id), live.ability.times) or 0
        if hopeful and slots_in(live.ability.times):
            times = 0 if live.ability.more else _PLENTY
        changes.append((live, times))
    return changes


def _may_pass(game: Game, frame: Frame, draft: Obj, test: Filter) -> bool:
    """Whether it passes, or could once its choices are made."""
    if isinstance(test, AllOf):
        return all(_may_pass(game, frame, draft, part) for part in test.filters)
    return bool(_UNDECIDED & mentions(test)) or filters.passes(game, frame, draft, test)


def _apply(
    game: Game, draft: Obj, bill: Bill, changes: list[tuple[Live[CostChange], int]], hopeful: bool
) -> Plan[None]:
    """Increases first. A discount with a minimum goes before the others, as any player would."""
    for (change, frame, _), times in sorted(
        changes, key=lambda pair: (not pair[0].ability.more, -(pair[0].ability.minimum or 0))
    ):
        ways = [change.by] if isinstance(change.by, Cost) else list(change.by.options)
        if not change.more:
            ways = [w for w in ways if (w.energy and bill.energy) or (w.power and bill.power)]
        if len(ways) > 1 and not hopeful:
            index = yield Decision(
                draft.player,
                Kind.WHICH_COST,
                tuple(range(len(ways))),
                Rule.DISCOUNTS,
                source=frame.source,
                labels=tuple(map(costs.label, ways)),
                indifferent=not game.players[draft.player].pays,
            )
            ways = [ways[index]]
        for way in ways:
            if not change.more:
                bill.reduce(bill_of(game, frame, way), times, change.minimum)
            elif len(ways) == 1:
                bill.add(bill_of(game, frame, way), times)
