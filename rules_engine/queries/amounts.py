"""What an amount comes to. None means that the information is not available."""

from typing import assert_never

from grammar.abilities.amounts import (
    Amount,
    Count,
    Fold,
    Measure,
    Product,
    Quantity,
    Sum,
    TagsAmong,
    Tally,
)
from grammar.abilities.costs import Cost
from grammar.abilities.passives import VictoryScore
from grammar.abilities.terms import Stat, Word
from rules_engine.editions import Switch
from rules_engine.queries import layers, passives, patterns, references
from rules_engine.queries.mentions import mentions
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Obj


def value(game: Game, frame: Frame, amount: Amount) -> int | None:
    match amount:
        case int():
            return amount
        case Count():
            things = references.find(game, frame, amount.things)
            return len(things if amount.repeats else set(things))
        case Measure():
            objects = references.known(game, frame, amount.of)
            if len(objects) == 1 and (number := stat(game, objects[0], amount.stat)) is not None:
                return number
            numbers = [n for obj in objects if (n := stat(game, obj, amount.stat)) is not None]
            if amount.fold is Fold.ONE:
                return numbers[0] if numbers else None
            if amount.fold is Fold.LOWEST:
                return min(numbers, default=0)
            return sum(numbers) if amount.fold is Fold.TOTAL else max(numbers, default=0)
        case Tally():
            # What was spent on a card stays spent in every edition, even if it is countered.
            spent = Stat.ENERGY_SPENT in mentions(amount)
            finalized = spent or Switch.COUNTERED_CARD_COUNTS_AS_PLAYED in game.switches
            events = list(patterns.so_far(game, frame, amount.events, finalized=finalized))
            return sum(event.amount for event in events) if amount.total else len(events)
        case Product():
            each = value(game, frame, amount.amount)
            return None if each is None else amount.factor * each
        case Sum():
            terms = [value(game, frame, term) for term in amount.terms]
            return None if None in terms else sum(term or 0 for term in terms)
        case TagsAmong():
            objects = references.known(game, frame, amount.things)
            tags = {tag for obj in objects for tag in layers.traits(game, obj).tags}
            return len(tags.intersection(amount.tags))
        case Quantity.EVENT_AMOUNT:
            return frame.event.amount if frame.event else None
        case Quantity.PAID:
            return frame.paid
        case Quantity.EXCESS_DAMAGE:
            combat = game.combat
            return combat.excess if combat and combat.attacker == frame.you else 0
        case _:
            assert_never(amount)


def stat(game: Game, obj: Obj, which: Stat) -> int | None:
    match which:
        case Stat.MIGHT:
            might = layers.traits(game, obj).might
            return None if might is None else max(might, 0)
        case Stat.XP:
            return game.players[obj.player].xp
        case Stat.ENERGY_COST | Stat.POWER_COST if obj.item and obj.item.ability:
            price = obj.item.ability.price
            cost = price if isinstance(price, Cost) else Cost()
            return cost.energy if which is Stat.ENERGY_COST else len(cost.power)
        case Stat.ENERGY_COST:
            return layers.copied_card(game, obj).facts.energy
        case Stat.POWER_COST:
            return layers.copied_card(game, obj).facts.power
        case Stat.MIGHT_BONUS:
            return layers.copied_card(game, obj).facts.might_bonus
        case Stat.ENERGY_SPENT:
            return obj.item.energy_spent if obj.item else None
        case Stat.DAMAGE:
            return obj.damage
        case Stat.BUFFS:
            return obj.buffs
        case Stat.EMPOWERED:
            return obj.empowered
        case Stat.ASSAULT | Stat.SHIELD:
            word = Word.ASSAULT if which is Stat.ASSAULT else Word.SHIELD
            return layers.traits(game, obj).keywords.get(word, 0)
        case Stat.POINTS:
            return game.players[obj.player].points
        case Stat.POINTS_TO_WIN:
            return victory_score(game) - game.players[obj.player].points
        case Stat.TURNS:
            return game.players[obj.player].turns
        case _:
            assert_never(which)


def victory_score(game: Game) -> int:
    raised = sum(live.ability.increase for live in passives.active(game, VictoryScore))
    return game.mode.victory_score + raised
