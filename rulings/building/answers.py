"""The answers to a decision, and those that a player might try although they are forbidden."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from grammar.abilities.terms import Zone
from grammar.wording import capitalized
from rules_engine.errors import Reason, Unsupported
from rules_engine.queries import filters, layers
from rules_engine.state.decisions import Decision, Kind, Option
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj
from rulings.building import names
from rulings.building.offers import UNNAMEABLE, Offer, told_apart
from rulings.explaining import describe_decision
from rulings.explaining.names import is_ability
from rulings.replaying import picks
from rulings.replaying.driver import Driver
from rulings.replaying.naming import whereabouts

_OF_OBJECTS = picks.AMONG_OBJECTS | {Kind.MOVERS, Kind.ASSIGN}


def offers(driver: Driver, decision: Decision) -> list[Offer]:
    game = driver.game
    refused = [option for option in _conceivable(game, decision) if option not in decision.options]
    options = (*decision.options, *refused)
    labels = describe_decision(game, replace(decision, options=options)).labels
    found: dict[Hashable, Offer] = {}
    for option, label in zip(options, labels, strict=True):
        key: Hashable = option
        if decision.kind in _OF_OBJECTS and isinstance(option, int):
            offer = _of_object(driver, decision, game[option], label)
            key = (names.likeness(game[option]), option in refused)
        else:
            offer = Offer(label, option, words_for(driver, decision, option) or "")
        if option in refused:
            offer = _refused(offer, decision, option)
        if key not in found or len(offer.words or UNNAMEABLE) < len(found[key].words or UNNAMEABLE):
            found[key] = offer
    return told_apart(found.values())


def words_for(driver: Driver, decision: Decision, option: Option) -> str | None:
    """An answer as a list in the scenario language has it."""
    if option is None:
        return "nothing"
    if decision.kind in _OF_OBJECTS and isinstance(option, int):
        obj = driver.game[option]
        if decision.kind is Kind.MOVERS:
            return names.anywhere(driver.names, obj)
        if decision.kind is Kind.ASSIGN:
            decision = replace(decision, options=tuple(decision.detail.lethal), picked=())
        return names.at_decision(driver.names, obj, decision)
    if decision.kind is Kind.EXTRA_COST:
        return decision.labels[0]
    if decision.kind is Kind.WAY and isinstance(option, int):
        return decision.labels[option]
    if decision.kind in picks.LABELLED and isinstance(option, int):
        return f"mode {option + 1}"
    return str(option)


def _of_object(driver: Driver, decision: Decision, obj: Obj, label: str) -> Offer:
    name = words_for(driver, decision, obj.id)
    if name is None:
        return Offer(label, obj.id, doubt=UNNAMEABLE)
    label = label if is_ability(obj) else capitalized(name)
    return Offer(label, obj.id, name, detail=_state(driver.game, obj))


def _state(game: Game, obj: Obj) -> str:
    if obj.zone in (Zone.BASES, Zone.BATTLEFIELDS, Zone.PLAYERS) or is_ability(obj):
        return ""
    might = layers.traits(game, obj).might if obj.on_board else None
    states = (
        whereabouts(game, obj),
        "" if might is None else f"{might} Might",
        f"{obj.damage} damage" if obj.damage else "",
        "exhausted" if obj.exhausted else "",
    )
    return ", ".join(filter(None, states))


def _conceivable(game: Game, decision: Decision) -> Iterator[Option]:
    match decision.kind:
        case Kind.LOCATION:
            yield from (place.id for place in game.within(Zone.BATTLEFIELDS))
        case Kind.ASSIGN:
            yield from (id for id in decision.detail.lethal if id not in decision.picked)
        case Kind.MODE if decision.why_not:
            yield from range(len(decision.labels))
        case Kind.EXTRA_COST | Kind.YES_NO:
            yield True
        case Kind.THING if decision.why_not:
            offered = {id for id in decision.options if isinstance(id, int)}
            units = [unit.id for unit in filters.units(game)]
            if offered.intersection(units):
                yield from (id for id in units if id not in decision.picked)


def _refused(offer: Offer, decision: Decision, option: Option) -> Offer:
    reasons: list[Reason] = []
    if decision.kind is Kind.ASSIGN:
        order = (*decision.picked, option)
        rest = tuple(id for id in decision.detail.lethal if id not in order)
        reasons = decision.detail.refusals(decision.detail.amounts(order + rest))
    try:
        return replace(offer, refusals=tuple(reasons or decision.refusals(option)), doubt="")
    except Unsupported as doubt:
        return replace(offer, doubt=f"judgecall cannot tell: {doubt}.")
