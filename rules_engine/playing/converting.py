"""Paying with Add Reactions that have costs of their own: Energy for Power, Power for Energy.

The search runs backwards from the debt. It takes a source that covers some of what is short,
owes that source's cost as well, and goes on until nothing is short.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from grammar.abilities.facts import Domain
from grammar.limits import MAX_CONVERSIONS
from rules_engine.citations import Rule
from rules_engine.errors import Unsupported
from rules_engine.playing import actions, matching, resources, sources
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.game import Game, Resource
from rules_engine.state.objects import Obj
from rules_engine.state.payments import ANY, Bill, Debt

# A rune stands for the Power that recycling it adds, and its id for the Energy of exhausting it.
Supplier = Resource | Obj | int
_ENERGY = (None,)


class Use(NamedTuple):
    source: sources.Source
    debt: Debt
    made: list[Resource]
    amount: int | None = None  # of "pay any amount"


Route = tuple[Use, ...]  # in reverse: the first to be used comes last


class Conversions:
    """The ways of paying one debt with the sources that are at hand."""

    def __init__(self, game: Game, debt: Debt, at_hand: list[sources.Source]) -> None:
        self._game, self._debt = game, debt
        self._costly = [source for source in at_hand if not source.is_free]
        self._free = resources.best_free(game, debt, at_hand) if self._costly else []

    def possible(self) -> bool:
        return any(self._routes())

    def take_a_step(self) -> Procedure[bool]:
        """Use the next source of some route, or a free one that it needs. False if none helps."""
        game, debt = self._game, self._debt
        routes: dict[int, Route] = {}
        for route in self._routes():
            routes.setdefault(route[-1].source.id, route)
        if not routes:
            return False
        alike = len({game[id].card.name for id in routes}) == 1
        options, rule = tuple(routes), Rule.ADD_WHILE_PAYING
        route = routes[(yield Decision(debt.player, Kind.THING, options, rule, indifferent=alike))]
        wants, payers = self._match(route, route)
        own = [payer for index, payer in payers.items() if index >= wants - _size(route[-1].debt)]
        for source, made in self._free:
            if any(resource in own for resource in made):
                yield from actions.use_now(game, source.live)
                return True
        # A rune is exhausted before it is recycled, if any of the debts needs its Energy.
        recycled = [rune for rune in own if isinstance(rune, Obj)]
        exhausted = [id for id in own if isinstance(id, int)]
        early = [rune.id for rune in recycled if rune.id in payers.values() and rune.id not in own]
        added = yield from resources.add_from_runes(game, debt.player, exhausted + early, recycled)
        earmarked = [each for each in own if isinstance(each, Resource)]
        earmarked += [added[each] for each in own if not isinstance(each, Resource)]
        yield from self._use(route[-1], earmarked)
        return True

    def _use(self, use: Use, earmarked: list[Resource]) -> Procedure[None]:
        """The rest of the pool is set aside meanwhile, so that this payment does not take it."""
        game, live = self._game, use.source.live
        player, kept = game.players[self._debt.player], sources.needed(game, self._debt, live)
        aside, player.pool = [each for each in player.pool if each not in earmarked], earmarked
        using, reply = actions.use_now(game, live, kept), None
        while (decision := _next(using, reply)) is not None:
            settled = decision.kind is Kind.NUMBER and use.amount is not None
            reply = use.amount if settled else (yield decision)
        player.pool = aside + player.pool

    def _routes(self) -> Iterator[Route]:
        """Shortest first."""
        routes: list[Route] = [()] if self._costly else []
        for route in routes:
            short = self._shortfall(route, route)
            if not short:
                yield route
            elif len(routes) > MAX_CONVERSIONS:
                raise Unsupported("there are too many ways to turn one resource into another")
            else:
                uses = (self._best_use(source, route, short) for source in self._unused(route))
                routes += [(*route, use) for use in uses if use]

    def _unused(self, route: Route) -> list[sources.Source]:
        """One of each kind. A second "pay any amount" could do nothing that the first cannot."""
        found: dict[object, sources.Source] = {}
        used = [use.source for use in route if not sources.is_repeatable(use.source.live.ability)]
        open_ended = [use.source.live.ability for use in route if use.amount is not None]
        for source in self._costly:
            ability = source.live.ability
            if ability not in open_ended and all(source.id != other.id for other in used):
                found.setdefault((ability, self._game[source.id].card.name), source)
        return list(found.values())

    def _best_use(self, source: sources.Source, route: Route, short: int) -> Use | None:
        """The cheapest use that covers as much as the source can, if it covers anything."""
        game, (ability, frame, _) = self._game, source.live
        payment, best = sources.open_payment(ability), None
        for amount in range(1, short + 1) if payment else (None,):
            debt = source.debt
            if payment and amount:
                debt = Debt(debt.player, Bill(0, [ANY] * amount) if payment.power else Bill(amount))
            made = sources.yield_of(game, frame.but(paid=amount or 0), ability.effect)
            use = Use(source, debt, made, amount)
            if (left := self._shortfall(route, (*route, use))) < short:
                best, short = use, left
        return best

    def _shortfall(self, owed: Route, adding: Route) -> int:
        wants, payers = self._match(owed, adding)
        return wants - len(payers)

    def _match(self, owed: Route, adding: Route) -> tuple[int, dict[int, Supplier]]:
        """How many resources the debts come to, and what pays each that can be paid."""
        game, debts = self._game, [self._debt, *(use.debt for use in owed)]
        wants = [
            frozenset((index, kind) for kind in kinds)
            for index, debt in enumerate(debts)
            for kinds in [_ENERGY] * debt.bill.energy + [*debt.bill.power]
        ]
        suppliers: dict[Supplier, set[tuple[int, Domain | None]]] = {}

        def offer(made: list[Resource], later: list[Debt]) -> None:
            for index, debt in enumerate(later):
                for each in resources.usable(game, debt, made):
                    kinds = _ENERGY if each.power is None else resources.domains_of(each)
                    suppliers.setdefault(each, set()).update((index, kind) for kind in kinds)

        for index, use in enumerate(adding):
            offer(use.made, debts[: index + 1])
        offer(game.players[self._debt.player].pool, debts)
        every = range(len(debts))
        runes = resources.runes_for(game, self._debt)
        for rune in sorted(runes, key=lambda rune: not rune.exhausted):
            domains = rune.card.facts.domains or ANY
            suppliers[rune] = {(index, domain) for index in every for domain in domains}
            if not rune.exhausted:
                suppliers[rune.id] = {(index, None) for index in every}
        for source, made in self._free:
            if all(source.id != use.source.id for use in adding):
                offer(made, debts)
        return len(wants), matching.match(wants, suppliers)


def _size(debt: Debt) -> int:
    return debt.bill.energy + len(debt.bill.power)


def _next(procedure: Procedure[None], reply: object) -> Decision | None:
    try:
        return procedure.send(reply)
    except StopIteration:
        return None
