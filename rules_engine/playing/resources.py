"""Energy and Power: adding them, and paying a bill from the pool, runes and Add abilities.

Payment is automatic. The pool goes first, then runes. Other Add abilities are used only for
what those cannot cover, and only if they cost nothing but their own source.
"""

from collections.abc import Collection
from itertools import islice
from operator import attrgetter

from grammar.abilities.abilities import Activated
from grammar.abilities.costs import Cost, Pip
from grammar.abilities.effects import Act, Add, Effect, If
from grammar.abilities.facts import Domain
from grammar.abilities.references import Role
from grammar.abilities.terms import Verb, Word
from rules_engine.actions import replacements, statuses, triggers, zones
from rules_engine.citations import Rule
from rules_engine.playing import actions, bills
from rules_engine.queries import amounts, conditions, filters, passives, references
from rules_engine.queries.mentions import mentions, once_per_node
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game, Resource
from rules_engine.state.objects import Frame, Live, Obj
from rules_engine.state.payments import ANY, Bill, Debt

Suppliers = dict[Resource | Obj, Collection[Domain]]
_EXHAUSTED = attrgetter("exhausted")


def add(game: Game, frame: Frame, step: Add) -> Procedure[bool]:
    made = _made(game, frame, step)
    energy = sum(resource.power is None for resource in made)
    events = [
        Event(Verb.ADD, Rule.ADD, who=player, by=frame.by, amount=energy, detail=len(made) - energy)
        for player in references.find(game, frame, step.who)
        if made
    ]

    def apply(event: Event) -> None:
        assert event.who is not None
        game.players[event.who].pool += _made(game, frame, step)

    return bool((yield from replacements.happen(game, frame, events, apply)))


def can_pay(game: Game, debt: Debt) -> bool:
    if not debt.bill or not game.players[debt.player].pays:
        return True
    pool = _usable(game, debt, game.players[debt.player].pool)
    if not _shortfall(game, debt, pool):
        return True
    more = [resource for _, made in _sources(game, debt) for resource in made]
    return bool(more) and not _shortfall(game, debt, pool + more)


def untried_source(game: Game, debt: Debt) -> Obj | None:
    """A ready object with an Add Reaction that `can_pay` does not count on."""
    lives = _at_hand(game, debt)
    sources = (game[live.frame.me] for live in lives if not _is_simple(live.ability))
    return next((obj for obj in sources if not obj.exhausted), None)


def means(game: Game, player: int) -> tuple[int, list[Collection[Domain]]] | None:
    """No less than the Energy that the player could raise, and the domains of each Power.

    None if there is no simple bound.
    """
    if not game.players[player].pays:
        return None
    energy = 0
    power: list[Collection[Domain]] = []
    for rune in game.look_up(game.runes):
        if rune.controller == player:
            energy += not rune.exhausted
            power.append(rune.card.facts.domains or ANY)
    added = game.players[player].pool
    for ability, frame, _ in passives.active(game, Activated):
        if frame.you == player and _is_add_reaction(ability):
            if not _is_simple(ability):
                return None
            added = added + _yield_of(game, frame, ability.effect)
    for resource in added:
        if resource.power is None:
            energy += 1
        else:
            power.append(_domains_of(resource))
    return energy, power


def pay(game: Game, frame: Frame, debt: Debt) -> Procedure[None]:
    player, bill = game.players[debt.player], debt.bill
    if not bill:
        return
    if player.pays:
        yield from _tap_other_sources(game, debt)
        pool = _usable(game, debt, player.pool)
        runes = _runes(game, debt)
        powers = _match(bill, _suppliers(bill, pool, runes)) if bill.power else []
        energy = [resource for resource in pool if resource.power is None][: bill.energy]
        player.pool = [r for r in player.pool if r not in energy and r not in powers]
        recycled = [rune for rune in powers if isinstance(rune, Obj)]
        ready = [rune for rune in runes if not rune.exhausted]
        ready.sort(key=lambda rune: rune not in recycled)
        tapped = ready[: bill.energy - len(energy)]
        yield from statuses.by_rule(game, Verb.EXHAUST, tapped, Rule.RUNE_ABILITIES, debt.player)
        leaving = [zones.departure(Verb.RECYCLE, rune, debt.player, None) for rune in recycled]
        for event in leaving:
            event.rule = Rule.RUNE_ABILITIES
        yield from zones.send(game, None, leaving)
        what = (debt.item.id,) if debt.item else ()
        game.note(Note.PAY, Rule.PAY_COSTS, what=what, who=debt.player, detail=str(bill))
    if bill.power:
        paid = Event(Verb.PAY_POWER, Rule.PAY, who=debt.player, amount=len(bill.power), by=frame.by)
        triggers.announce(game, paid)


def empty_pools(game: Game, rule: Rule) -> None:
    for seat, player in enumerate(game.players):
        if player.pool:
            game.note(Note.EMPTY_POOL, rule, who=seat, amount=len(player.pool))
            player.pool = []


def _made(game: Game, frame: Frame, step: Add) -> list[Resource]:
    kinds: list[Domain | Pip | None] = [None] * (amounts.value(game, frame, step.energy) or 0)
    for pip in step.power * (amounts.value(game, frame, step.power_times) or 0):
        domains = bills.domains_for(game, frame, pip)
        kinds.append(next(iter(domains)) if len(domains) == 1 else Pip.ANY)
    return [Resource(kind, step.only_for, step.only_if, frame) for kind in kinds]


def _usable(game: Game, debt: Debt, resources: list[Resource]) -> list[Resource]:
    """Restricted resources come first, since they are worth less."""
    if not resources:
        return []

    def allowed(resource: Resource) -> bool:
        frame, only_for, item = resource.frame, resource.only_for, debt.item
        if frame is None:
            return True
        fits = only_for is None or (
            item is not None and filters.passes(game, frame, item, only_for)
        )
        return fits and conditions.holds(game, frame, resource.only_if)

    return sorted(filter(allowed, resources), key=lambda r: (r.only_for, r.only_if) == (None, None))


def _runes(game: Game, debt: Debt) -> list[Obj]:
    player, reserved, runes = debt.player, debt.reserved, game.look_up(game.runes)
    return [rune for rune in runes if rune.controller == player and rune.id not in reserved]


def _domains_of(resource: Resource) -> Collection[Domain]:
    return (resource.power,) if isinstance(resource.power, Domain) else ANY


def _suppliers(bill: Bill, pool: list[Resource], runes: list[Obj]) -> Suppliers:
    """Whatever can pay one of the bill's Power, in the order in which it is given up."""
    found: Suppliers = {}
    wanted = bill.power[0].union(*bill.power)
    for resource in pool:
        if resource.power is not None and not wanted.isdisjoint(domains := _domains_of(resource)):
            found[resource] = domains
    for rune in sorted(runes, key=_EXHAUSTED, reverse=True):
        if not wanted.isdisjoint(domains := rune.card.facts.domains or ANY):
            found[rune] = domains
    return found


def _match(bill: Bill, suppliers: Suppliers) -> list[Resource | Obj]:
    """The earliest suppliers that between them pay as much of the Power as can be paid."""
    if len(bill.power) == 1:
        return list(islice(suppliers, 1))
    payers: dict[int, Resource | Obj] = {}
    for supplier in suppliers:
        if len(payers) == len(bill.power):
            break
        _seat(supplier, bill, suppliers, payers, set())
    return list(payers.values())


def _seat(
    supplier: Resource | Obj,
    bill: Bill,
    suppliers: Suppliers,
    payers: dict[int, Resource | Obj],
    tried: set[int],
) -> bool:
    """Find it a Power to pay, if need be by moving an earlier payer to another."""
    for index, pip in enumerate(bill.power):
        if index not in tried and not pip.isdisjoint(suppliers[supplier]):
            tried.add(index)
            if index not in payers or _seat(payers[index], bill, suppliers, payers, tried):
                payers[index] = supplier
                return True
    return False


def _shortfall(game: Game, debt: Debt, pool: list[Resource]) -> int:
    bill = debt.bill
    runes = _runes(game, debt)
    energy = len([rune for rune in runes if not rune.exhausted])
    if pool:
        energy += sum(resource.power is None for resource in pool)
    matched = len(_match(bill, _suppliers(bill, pool, runes))) if bill.power else 0
    return max(bill.energy - energy, 0) + len(bill.power) - matched


def _yield_of(game: Game, frame: Frame, effect: Effect | None) -> list[Resource]:
    if isinstance(effect, If):
        holds = conditions.holds(game, frame, effect.condition)
        return _yield_of(game, frame, effect.then if holds else effect.otherwise)
    return _made(game, frame, effect) if isinstance(effect, Add) else []


def _at_hand(game: Game, debt: Debt) -> list[Live[Activated]]:
    """The debtor's Add Reactions, on objects that no other cost needs."""
    return [
        live
        for live in passives.active(game, Activated)
        if live.frame.you == debt.player
        and _is_add_reaction(live.ability)
        and live.frame.me not in debt.reserved
    ]


@once_per_node
def _is_add_reaction(ability: Activated) -> bool:
    return ability.speed is Word.REACTION and Add in mentions(ability)


@once_per_node
def _is_simple(ability: Activated) -> bool:
    cost = ability.price
    if not isinstance(cost, Cost) or cost.energy or cost.power or not cost.steps:
        return False
    own = all(isinstance(step, Act) and step.things is Role.ME for step in cost.steps)
    return own and isinstance(ability.effect, Add | If)


def _sources(game: Game, debt: Debt) -> list[tuple[Live[Activated], list[Resource]]]:
    """Each object's most generous Add Reaction that can be used now."""
    best: dict[int, tuple[Live[Activated], list[Resource]]] = {}
    for live in _at_hand(game, debt):
        ability, frame = live.ability, live.frame
        if not _is_simple(ability):
            continue
        made = _usable(game, debt, _yield_of(game, frame, ability.effect))
        better = len(made) > len(best[frame.me][1]) if frame.me in best else bool(made)
        if better and actions.is_ready_to_use(game, live):
            best[frame.me] = (live, made)
    return list(best.values())


def _tap_other_sources(game: Game, debt: Debt) -> Procedure[None]:
    used: set[int] = set()
    while True:
        pool = _usable(game, debt, game.players[debt.player].pool)
        short = _shortfall(game, debt, pool)
        if not short:
            return
        helpful = {
            live.frame.me: live
            for live, made in _sources(game, debt)
            if live.frame.me not in used and _shortfall(game, debt, pool + made) < short
        }
        if not helpful:
            return
        alike = len({game[id].card.name for id in helpful}) == 1 or len(helpful) <= short
        source = yield Decision(
            debt.player, Kind.THING, tuple(helpful), Rule.ADD_WHILE_PAYING, indifferent=alike
        )
        used.add(source)
        yield from actions.use_now(game, helpful[source])
