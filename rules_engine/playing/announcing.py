"""The plan of a play: make the choices, work out the cost, check legality."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from grammar.abilities.abilities import Activated, Instructions, Keyword, ShowOff, Triggered
from grammar.abilities.costs import Cost, Pip, Price, PrintedCost
from grammar.abilities.effects import Choose, Ignoring, May, Pay, Timing
from grammar.abilities.facts import CardType
from grammar.abilities.passives import ExtraCost
from grammar.abilities.terms import Word
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.effects import choosing
from rules_engine.errors import Reason
from rules_engine.playing import bills, costs, locations, resources, settling, targets
from rules_engine.queries import ambush, filters, layers, passives
from rules_engine.queries.conditions import ADDITIONAL_COST
from rules_engine.queries.mentions import mentions, slots_in
from rules_engine.state.decisions import Decision, Kind, Plan, Refusal
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Item, ItemKind, Obj
from rules_engine.state.payments import Bill, Committed, Debt, Planned

Extras = list[tuple[str | None, Cost]]
_CARD, _PRINTED, _FREE = ItemKind.CARD, PrintedCost(), Cost()
_PERMANENTS = frozenset((CardType.UNIT, CardType.GEAR))
OTHERS_COST = "additional cost of another card"
_NOWHERE = Reason(Rule.PLAY_LOCATION, "there is nowhere to play it")
_COST_RULES: dict[str, Rule] = {Word.ACCELERATE: Rule.ACCELERATE, Word.REPEAT: Rule.REPEAT}


def plan(game: Game, draft: Obj, late: list[Reason]) -> Plan[Planned]:
    """The draft must be in place. `late` is what stands against its timing, short of Ambush."""
    item, player = draft.play, draft.player
    is_card, price, ability = item.kind is _CARD, _base_price(game, item), item.ability
    asked = (
        isinstance(ability, Triggered)
        and (ability.optional or ability.price is not None)
        and Switch.MAY_DECIDED_AT_FINALIZATION in game.switches
    )
    if asked and not (yield _yes_or_no(draft, Rule.MAY_TRIGGER)):
        return Planned(draft)
    base = yield from costs.pick_cost(game, item.frame, price, player)
    extras = (yield from _additional_costs(game, draft)) if is_card else []
    # Then no choice that is still to come can change what the play costs, Deflect aside.
    settled = costs.is_fixed(base) and not bills.may_change(game, draft)
    for _, cost in extras:
        settled = settled and costs.is_fixed(cost)
    payable, shown = None, []
    if is_card:
        texts = layers.traits(game, draft).texts
        item.effect = next((a.effect for a, _ in texts if isinstance(a, Instructions)), None)
        payable = yield from _check_affordable_so_far(game, draft, base, extras)
        if is_permanent(draft):
            harmless = settled and ShowOff not in mentions(draft.card)
            draft.location = yield _location(game, draft, late, harmless=harmless)
        for show, _ in texts:
            if isinstance(show, ShowOff) and (yield from _show_off(game, draft, show)):
                shown.append(show.choice.slot)
    elif (base.energy or base.power) and Choose in mentions(item.effect):
        payable = yield from _check_affordable_so_far(game, draft, base, extras)

    runs = 1 + item.paid.count(Word.REPEAT) if extras else 1
    check = partial(_check_affordable_so_far, game, draft, base, extras)
    made = yield from choose_for_each_run(game, draft, runs, check, settled=settled)

    committed, actions = Committed(), []
    for _, cost in (None, base), *extras:
        if cost.steps and item.terms.ignoring is not Ignoring.EVERYTHING:
            actions.append(cost)
            yield from costs.pick_objects(game, item.frame, cost, committed)
    for run in item.runs[1:]:
        run.slots = {**item.frame.slots, **run.slots}
    if settled and payable is not None and not bills.deflect(game, draft):
        bill = payable
    else:
        bill = yield from bills.total(game, draft, base, extras)
    debt = Debt(player, bill, draft, committed.objects if actions else (), committed.xp)
    checked = not actions and bill == payable
    if not checked and not resources.can_pay(game, debt):
        yield settling.unaffordable(game, debt)
    may_refuse = isinstance(ability, Triggered) and bill and not asked and game.players[player].pays
    if may_refuse and not (yield replace(_yes_or_no(draft, Rule.DECLINE_TO_PAY), indifferent=True)):
        return Planned(draft)
    if committed.uses and (reasons := _spoilt_by_costs(game, draft, made, committed, late)):
        yield Refusal(reasons)
    return Planned(draft, debt, actions, shown)


def choose_for_each_run(
    game: Game,
    draft: Obj,
    runs: int,
    after_each: Callable[[], Plan[object]] | None = None,
    *,
    settled: bool = False,
) -> Plan[list[tuple[Frame, Choose]]]:
    """Choose modes, targets and destinations, once for each time that the text is executed."""
    item = draft.play
    item.runs, item.targets = (item.frame,), ()
    for _ in range(runs - 1):
        item.runs += (item.frame.fork(),)
    made: list[tuple[Frame, Choose]] = []
    if item.effect is None:
        return made
    modes: set[int] = set()

    def chosen(run: Frame, choice: Choose) -> Plan[None]:
        made.append((run, choice))
        if choice.timing is Timing.TARGET:
            item.targets += run.slots[choice.slot]
            if after_each is not None and bills.deflect(game, draft):
                yield from after_each()

    for run in item.runs:
        yield from targets.choose(game, run, item.effect, modes, chosen, settled=settled)
    return made


def is_permanent(draft: Obj) -> bool:
    return not _PERMANENTS.isdisjoint(draft.card.facts.types)


def _yes_or_no(draft: Obj, rule: Rule) -> Decision:
    return Decision(draft.player, Kind.YES_NO, (True, False), rule, source=draft.id)


def _base_price(game: Game, item: Item) -> Price:
    ability = item.ability
    if isinstance(ability, Activated):
        return ability.price
    if ability is None:
        return item.terms.price or _PRINTED
    if Switch.MAY_DECIDED_AT_FINALIZATION in game.switches:
        return ability.price or _FREE
    # Before that, both the "may" and the cost waited for the ability to resolve.
    if ability.price is not None:
        item.effect = Pay(ability.price, ability.effect)
    elif ability.optional:
        item.effect = May(ability.effect)
    return _FREE


def _additional_costs(game: Game, draft: Obj) -> Plan[Extras]:
    item, player = draft.play, draft.player
    offers: list[tuple[str | None, Price, tuple[int, ...] | None]] = []
    traits = layers.traits(game, draft)
    if traits.keywords and Word.ACCELERATE in traits.keywords:
        offers.append((Word.ACCELERATE.value, Cost(1, (Pip.OWN,)), None))
    for held, _ in traits.abilities:
        if isinstance(held, Keyword) and held.price is not None and held.word is Word.REPEAT:
            offers.append((Word.REPEAT.value, held.price, None))
    for extra, frame, _ in passives.active(game, ExtraCost, draft):
        if filters.passes(game, frame, draft, extra.cards):
            name = ADDITIONAL_COST if frame.me == draft.id else OTHERS_COST
            everywhere = filters.places(game)
            to = extra.then_to and tuple(filters.select(game, frame, everywhere, (extra.then_to,)))
            offers.append((name if extra.optional else None, extra.price, to or None))
    extras: Extras = []
    for label, price, places in offers:
        if label is not None:
            rule = _COST_RULES.get(label, Rule.OPTIONAL_COST)
            if not (yield _extra_cost(draft, label, rule, price)):
                continue
            item.paid += (label,)
        if places is not None:
            both = tuple(place for place in item.terms.places or places if place in places)
            item.terms = replace(item.terms, places=both or (*(item.terms.places or ()), *places))
        extras.append((label, (yield from costs.pick_cost(game, item.frame, price, player))))
    return extras


def _extra_cost(draft: Obj, label: str, rule: Rule, price: Price | None) -> Decision:
    options = (False, True)
    return Decision(
        draft.player, Kind.EXTRA_COST, options, rule, draft.id, labels=(label,), detail=price
    )


def _check_affordable_so_far(
    game: Game, draft: Obj, base: Cost, extras: Extras
) -> Plan[Bill | None]:
    """Spares the search every choice of targets for a play that no choice makes affordable.

    Returns the least that the play can cost, if that is known and can be paid.
    """
    if game.players[draft.player].pays and bills.can_be_bounded(draft):
        bill = yield from bills.total(game, draft, base, extras, hopeful=True)
        if resources.can_pay(game, debt := Debt(draft.player, bill, draft)):
            return bill
        yield settling.unaffordable(game, debt)
    return None


def _location_refusals(
    game: Game, draft: Obj, place: int, late: list[Reason], leaving: Collection[int] = ()
) -> list[Reason]:
    in_time = not late or ambush.ambushes(game, draft, game[place], leaving)
    return locations.refusals(game, draft, game[place], leaving) + ([] if in_time else late)


def _location(game: Game, draft: Obj, late: list[Reason], *, harmless: bool) -> Decision:
    # Another's base is left out only to save time: `why_not` has the rule.
    places = [game.players[draft.player].base, *game.battlefields]
    return Decision(
        draft.player,
        Kind.LOCATION,
        tuple([place for place in places if not _location_refusals(game, draft, place, late)]),
        Rule.PLAY_LOCATION,
        source=draft.id,
        why_not=lambda place: _location_refusals(game, draft, place, late),
        lacking=late[0] if late else _NOWHERE,
        harmless=harmless,
    )


def _show_off(game: Game, draft: Obj, show: ShowOff) -> Plan[bool]:
    frame = draft.play.frame
    frame.slots[show.choice.slot] = ()
    if (yield _extra_cost(draft, Word.SHOW_OFF.value, Rule.SHOW_OFF, None)):
        choice = replace(show.choice, timing=Timing.RESOLUTION)
        pool = targets.candidates(game, frame, choice)
        least, most = choosing.limits(game, frame, choice)
        lacking = Reason(Rule.SHOW_OFF, "there is nothing to show off")
        frame.slots[choice.slot] = yield from choosing.pick(
            game, frame, choice, pool, max(least, 1), most, Rule.SHOW_OFF, None, lacking
        )
        draft.play.showed_off = True
    return bool(frame.slots[show.choice.slot])


def _spoilt_by_costs(
    game: Game,
    draft: Obj,
    made: list[tuple[Frame, Choose]],
    committed: Committed,
    late: list[Reason],
) -> list[Reason]:
    """Check again what could not be known until the costs were chosen."""
    reasons, leaving = [], committed.leaving
    if leaving.intersection(draft.play.targets):
        text = "its cost would remove its own target"
        reasons.append(Reason(Rule.COST_SPOILS_CHOICE, text, (Rule.CHECK_CHOICES,)))
    for run, choice in made:
        for id in run.slots[choice.slot] if slots_in(choice.among) else ():
            reasons += targets.refusals(game, run, choice, id)
    if is_permanent(draft) and draft.location is not None:
        reasons += _location_refusals(game, draft, draft.location, late, leaving)
    return reasons
