"""Payments that are no part of playing something: within instructions, replacements or moves."""

from __future__ import annotations

from grammar.abilities.abilities import Activated
from grammar.abilities.costs import Cost, Price
from grammar.abilities.effects import Choose
from grammar.abilities.node import walk
from grammar.abilities.terms import Word
from grammar.limits import MAX_ANY_AMOUNT
from rules_engine.citations import Rule
from rules_engine.errors import Reason, if_sure
from rules_engine.playing import bills, costs, drafts, resources, sources
from rules_engine.playing.plans import Search
from rules_engine.queries import layers
from rules_engine.state.decisions import Decision, Kind, Plan, Procedure, Refusal
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, ItemKind, Obj
from rules_engine.state.payments import ANY, Bill, Committed, Debt, Settlement


def unaffordable(game: Game, debt: Debt) -> Refusal:
    also, doubt = (Rule.COST_IMPOSSIBLE, Rule.CHECK_COSTS), None
    if (source := sources.untried(game, debt)) is not None:
        doubt = f"{source.card.name} might help to pay: activate it in a step of its own first"
    return Refusal([Reason(Rule.PAY_COSTS, f"its cost, {debt.bill}, cannot be paid", also, doubt)])


def plan(game: Game, frame: Frame, price: Price, equip: Obj | None = None) -> Plan[Settlement]:
    """`equip` is an Equip ability, never activated, whose cost this is."""
    frame, player, committed = frame.fork(), _payer(game, frame), Committed()
    cost = yield from costs.pick_cost(game, frame, price, player)
    yield from costs.pick_objects(game, frame, cost, committed)
    bill = bills.bill_of(game, frame, cost)
    if equip is not None:
        with drafts.in_place(game, equip, None):
            bill = yield from bills.total(game, equip, cost, [])
        bill.reduce(Bill(0, [ANY]))
    debt = Debt(player, bill, reserved=committed.objects, xp=committed.xp)
    if not resources.can_pay(game, debt):
        yield unaffordable(game, debt)
    return frame, cost, debt


def can_settle(game: Game, frame: Frame, price: Price) -> bool:
    return not if_sure(_search(game, frame, price).refusals())


def settle(game: Game, frame: Frame, price: Price) -> Procedure[None]:
    yield from carry_out(game, frame, (yield from _search(game, frame, price).guided()))


def carry_out(game: Game, frame: Frame, settlement: Settlement) -> Procedure[None]:
    chosen, cost, debt = settlement
    frame.slots.update(chosen.slots)
    yield from resources.pay(game, frame, debt)
    yield from costs.carry_out(game, frame, [cost])


def offer(game: Game, frame: Frame, price: Price) -> Procedure[bool]:
    """The player may pay, if they can. A cost of [0] cannot be declined."""
    if price == Cost():
        return True
    options = (True, False) if can_settle(game, frame, price) else (False,)

    def why_not(_: bool) -> list[Reason]:
        return _search(game, frame, price).refusals()

    player, source = _payer(game, frame), frame.item or frame.me
    if not (yield Decision(player, Kind.YES_NO, options, Rule.PAY, source, why_not=why_not)):
        return False
    yield from settle(game, frame, price)
    return True


def pay_any_amount(game: Game, frame: Frame, *, power: bool) -> Procedure[int]:
    player = _payer(game, frame)

    def debt(amount: int) -> Debt:
        return Debt(
            player, Bill(0, [ANY] * amount) if power else Bill(amount), reserved=(frame.me,)
        )

    most = 0
    while most < MAX_ANY_AMOUNT and resources.can_pay(game, debt(most + 1)):
        most += 1
    amount: int = yield Decision(player, Kind.NUMBER, tuple(range(most + 1)), Rule.PAY, frame.item)
    yield from resources.pay(game, frame, debt(amount))
    return amount


def pay_to_equip(game: Game, frame: Frame, gear: Obj) -> Procedure[bool]:
    """Pay the gear's Equip cost, less [A], as though it chose the unit with Weaponmaster."""
    abilities = layers.copied_card(game, gear).abilities
    equip = next((a for a in abilities if isinstance(a, Activated) and a.word is Word.EQUIP), None)
    if equip is None or not game[frame.me].on_board:
        return False
    player = _payer(game, frame)
    slots = {part.slot: (frame.me,) for part in walk(equip.effect) if isinstance(part, Choose)}
    theirs = Frame(player, gear.id, lineage=frame.lineage)

    def planner() -> Plan[Settlement]:
        ability = drafts.of_ability(game, player, gear, equip, None)
        ability.play.frame.slots.update(slots)
        # It is never played, so discounts for playing an activated ability pass it by.
        ability.play.kind = ItemKind.TRIGGERED
        return plan(game, theirs, equip.price, ability)

    search = Search(planner)
    if if_sure(search.refusals()):
        return False
    yield from carry_out(game, theirs, (yield from search.guided()))
    return True


def _search(game: Game, frame: Frame, price: Price) -> Search[Settlement]:
    return Search(lambda: plan(game, frame, price))


def _payer(game: Game, frame: Frame) -> int:
    return game.turn.player if frame.you is None else frame.you
