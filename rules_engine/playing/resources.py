"""Energy and Power: adding them, and paying a bill from the pool, runes and Add abilities.

Payment is automatic. The pool goes first, then runes. Other Add Reactions are used only for
what those cannot cover, and last of all those that cost more than their own source.
"""

from __future__ import annotations

from collections.abc import Collection
from operator import attrgetter

from grammar.abilities.abilities import Activated
from grammar.abilities.costs import Pip
from grammar.abilities.effects import Add
from grammar.abilities.facts import Domain
from grammar.abilities.terms import Verb
from grammar.limits import MAX_CONVERSIONS
from rules_engine.actions import replacements, statuses, triggers, zones
from rules_engine.citations import Rule
from rules_engine.errors import Unsupported
from rules_engine.playing import actions, bills, converting, matching, sources
from rules_engine.queries import amounts, conditions, filters, passives, references
from rules_engine.queries.mentions import exhausts_its_source
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game, Resource
from rules_engine.state.objects import Frame, Obj
from rules_engine.state.payments import ANY, Bill, Debt

_EXHAUSTED = attrgetter("exhausted")


def add(game: Game, frame: Frame, step: Add) -> Procedure[bool]:
    made = made_by(game, frame, step)
    energy = sum(resource.power is None for resource in made)
    events = [
        Event(Verb.ADD, Rule.ADD, who=player, by=frame.by, amount=energy, detail=len(made) - energy)
        for player in references.find(game, frame, step.who)
        if made
    ]

    def apply(event: Event) -> None:
        assert event.who is not None
        game.players[event.who].pool += made_by(game, frame, step)

    return bool((yield from replacements.happen(game, frame, events, apply)))


def can_pay(game: Game, debt: Debt) -> bool:
    if not debt.bill or not game.players[debt.player].pays:
        return True
    pool = usable(game, debt, game.players[debt.player].pool)
    if not _shortfall(game, debt, pool):
        return True
    at_hand = sources.at_hand(game, debt)
    if not at_hand:
        return False
    more = [each for _, made in best_free(game, debt, at_hand) for each in made]
    if not _shortfall(game, debt, pool + usable(game, debt, more)):
        return True
    return converting.Conversions(game, debt, at_hand).possible()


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
        if frame.you == player and sources.is_add_reaction(ability):
            if game.objects[frame.me].exhausted and exhausts_its_source(ability):
                continue
            if sources.open_payment(ability) or sources.is_repeatable(ability):
                return None
            added = added + sources.yield_of(game, frame, ability.effect)
    for resource in added:
        if resource.power is None:
            energy += 1
        else:
            power.append(domains_of(resource))
    return energy, power


def pay(game: Game, frame: Frame, debt: Debt) -> Procedure[None]:
    player, bill = game.players[debt.player], debt.bill
    if not bill:
        return
    if player.pays:
        yield from _tap_other_sources(game, debt)
        pool = usable(game, debt, player.pool)
        runes = runes_for(game, debt)
        powers = _power_payers(bill, pool, runes) if bill.power else []
        energy = [resource for resource in pool if resource.power is None][: bill.energy]
        player.pool = [r for r in player.pool if r not in energy and r not in powers]
        recycled = [rune for rune in powers if isinstance(rune, Obj)]
        ready = [rune for rune in runes if not rune.exhausted]
        ready.sort(key=lambda rune: rune not in recycled)
        tapped = ready[: bill.energy - len(energy)]
        yield from _use_runes(game, debt.player, tapped, recycled)
        what = (debt.item.id,) if debt.item else ()
        game.note(Note.PAY, Rule.PAY_COSTS, what=what, who=debt.player, detail=str(bill))
    if bill.power:
        paid = Event(Verb.PAY_POWER, Rule.PAY, who=debt.player, amount=len(bill.power), by=frame.by)
        triggers.announce(game, paid)


def add_from_runes(
    game: Game, player: int, exhausted: list[int], recycled: list[Obj]
) -> Procedure[dict[int | Obj, Resource]]:
    """Fill the pool from runes, and tell what each one gave."""
    added: dict[int | Obj, Resource] = {id: Resource() for id in exhausted}
    for rune in recycled:
        added[rune] = Resource(next(iter(rune.card.facts.domains), Pip.ANY))
    yield from _use_runes(game, player, list(game.look_up(exhausted)), recycled)
    game.players[player].pool += added.values()
    return added


def empty_pools(game: Game, rule: Rule) -> None:
    for seat, player in enumerate(game.players):
        if player.pool:
            game.note(Note.EMPTY_POOL, rule, who=seat, amount=len(player.pool))
            player.pool = []


def made_by(game: Game, frame: Frame, step: Add) -> list[Resource]:
    kinds: list[Domain | Pip | None] = [None] * (amounts.value(game, frame, step.energy) or 0)
    for pip in step.power * (amounts.value(game, frame, step.power_times) or 0):
        domains = bills.domains_for(game, frame, pip)
        kinds.append(next(iter(domains)) if len(domains) == 1 else Pip.ANY)
    return [Resource(kind, step.only_for, step.only_if, frame) for kind in kinds]


def usable(game: Game, debt: Debt, resources: list[Resource]) -> list[Resource]:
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


def runes_for(game: Game, debt: Debt) -> list[Obj]:
    player, reserved, runes = debt.player, debt.reserved, game.look_up(game.runes)
    return [rune for rune in runes if rune.controller == player and rune.id not in reserved]


def domains_of(resource: Resource) -> Collection[Domain]:
    return (resource.power,) if isinstance(resource.power, Domain) else ANY


def _power_payers(bill: Bill, pool: list[Resource], runes: list[Obj]) -> list[Resource | Obj]:
    """What pays as much of its Power as can be paid: the pool first, then exhausted runes."""
    suppliers: dict[Resource | Obj, Collection[Domain]] = {}
    wanted = bill.power[0].union(*bill.power)
    for resource in pool:
        if resource.power is not None and not wanted.isdisjoint(domains := domains_of(resource)):
            suppliers[resource] = domains
    for rune in sorted(runes, key=_EXHAUSTED, reverse=True):
        if not wanted.isdisjoint(domains := rune.card.facts.domains or ANY):
            if len(bill.power) == 1:
                return [next(iter(suppliers), rune)]
            suppliers[rune] = domains
    return list(matching.match(bill.power, suppliers).values())


def _use_runes(game: Game, player: int, tapped: list[Obj], recycled: list[Obj]) -> Procedure[None]:
    yield from statuses.by_rule(game, Verb.EXHAUST, tapped, Rule.RUNE_ABILITIES, player)
    if recycled:
        leaving = [zones.departure(Verb.RECYCLE, rune, player, None) for rune in recycled]
        for event in leaving:
            event.rule = Rule.RUNE_ABILITIES
        yield from zones.send(game, None, leaving)


def _shortfall(game: Game, debt: Debt, pool: list[Resource]) -> int:
    bill = debt.bill
    runes = runes_for(game, debt)
    energy = len([rune for rune in runes if not rune.exhausted])
    if pool:
        energy += sum(resource.power is None for resource in pool)
    matched = len(_power_payers(bill, pool, runes)) if bill.power else 0
    return max(bill.energy - energy, 0) + len(bill.power) - matched


def best_free(
    game: Game, debt: Debt, at_hand: list[sources.Source]
) -> list[tuple[sources.Source, list[Resource]]]:
    """Of each object's free Add Reactions, the one that does most for the debt, with its yield."""
    best: dict[int, tuple[int, sources.Source, list[Resource]]] = {}
    for source in at_hand:
        if source.is_free:
            made = sources.yield_of(game, source.live.frame, source.live.ability.effect)
            worth = len(usable(game, debt, made))
            if source.id not in best or worth > best[source.id][0]:
                best[source.id] = (worth, source, made)
    return [(source, made) for _, source, made in best.values()]


def _tap_other_sources(game: Game, debt: Debt) -> Procedure[None]:
    """Free sources first, unless they cannot cover the debt: a costly one may need them."""
    for _ in range(MAX_CONVERSIONS):
        pool = usable(game, debt, game.players[debt.player].pool)
        short = _shortfall(game, debt, pool)
        if not short:
            return
        at_hand = sources.at_hand(game, debt)
        free = [(each, usable(game, debt, made)) for each, made in best_free(game, debt, at_hand)]
        if _shortfall(game, debt, pool + [each for _, made in free for each in made]):
            if (yield from converting.Conversions(game, debt, at_hand).take_a_step()):
                continue
            break
        helpful = {
            each.id: each.live for each, made in free if _shortfall(game, debt, pool + made) < short
        }
        alike = len({game[id].card.name for id in helpful}) == 1 or len(helpful) <= short
        source = yield Decision(
            debt.player, Kind.THING, tuple(helpful), Rule.ADD_WHILE_PAYING, indifferent=alike
        )
        yield from actions.use_now(game, helpful[source])
    raise Unsupported(
        "the resources that a payment counted on were not added, and it is not undone"
    )
