"""Playing a card and activating an ability, as a player with priority does."""

from collections.abc import Collection

from grammar.abilities.abilities import Activated, Keyword
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Ignoring
from grammar.abilities.facts import CardType
from grammar.abilities.passives import MayPlay
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.actions import statuses
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.playing import announcing, bills, costs, drafts, finalizing, plans, timing
from rules_engine.playing.plans import Search
from rules_engine.queries import ambush, conditions, filters, layers, passives
from rules_engine.state.decisions import Decision, Kind, Plan, Procedure, Refusal
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Live, Obj, Terms
from rules_engine.state.payments import Committed, Debt, Planned

_PLAYABLE = frozenset({CardType.UNIT, CardType.GEAR, CardType.SPELL})
_FACEDOWN, _HELD = Zone.FACEDOWN, (Zone.HAND, Zone.CHAMPION)
_PLAIN = Terms()
_FROM_HIDDEN = Terms(Word.HIDDEN.value, ignoring=Ignoring.COST)


def ways_to_play(game: Game, player: int, card: Obj) -> list[Terms]:
    if card.gone or card.controller != player or _PLAYABLE.isdisjoint(card.card.facts.types):
        return []
    if card.zone is _FACEDOWN:
        return [_FROM_HIDDEN]
    ways = [_PLAIN] if card.zone in _HELD else []
    if not ways and card.zone is Zone.TRASH:
        ways += [
            Terms(Word.FLOW.value, price=ability.price, then=Verb.BANISH)
            for ability, _ in layers.traits(game, card).abilities
            if isinstance(ability, Keyword) and ability.word is Word.FLOW
        ]
    for ability, frame, ongoing in passives.active(game, MayPlay, card):
        allowed = frame.you == player and card.zone in ability.zones
        if allowed and filters.passes(game, frame, card, ability.cards):
            once = ongoing.stamp if ongoing and getattr(ongoing.effect, "once", False) else None
            name = filters.name_of(game, game[frame.source])
            ways.append(Terms(name, price=ability.price, ignoring=ability.ignoring, uses=once))
    return ways


def plan_card(game: Game, player: int, card: Obj) -> Plan[Planned]:
    ways = ways_to_play(game, player, card)
    reasons = timing.without_priority(game, player)
    if not ways:
        reasons.append(Reason(Rule.PLAY_FROM_HAND, "that player cannot play it from where it is"))
    if card.zone is _FACEDOWN and card.hidden_on_turn == game.turn.number:
        reasons.append(Reason(Rule.HIDDEN, "it was hidden this turn", (Rule.HIDDEN_REACTION,)))
    draft = drafts.of_card(game, player, card, ways[0] if ways else _PLAIN)
    with drafts.in_place(game, draft, card):
        late = timing.too_slow(game, player, None)
        late = late and timing.too_slow(game, player, _speed(game, draft, card))
        if not (late and announcing.is_permanent(draft) and ambush.might_ambush(game, draft)):
            reasons, late = reasons + late, []
        if reasons:
            yield Refusal(reasons)
        if reasons := _forbidden(game, draft):
            yield Refusal(reasons)
        if len(ways) > 1:
            labels, options = tuple(way.label for way in ways), tuple(range(len(ways)))
            way = yield Decision(player, Kind.WAY, options, Rule.BASE_COST, card.id, labels=labels)
            draft.play.terms = ways[way]
        return (yield from announcing.plan(game, draft, late))


def activated_abilities(game: Game, source: Obj) -> list[Live[Activated]]:
    return [
        Live(ability, Frame(source.controller, source.id, gear))
        for ability, gear in layers.traits(game, source).abilities
        if isinstance(ability, Activated)
    ]


def plan_ability(game: Game, player: int, source: Obj, index: int) -> Plan[Planned | None]:
    abilities = activated_abilities(game, source) if source.on_board else []
    if not 0 <= index < len(abilities):
        rule = Rule.ATTACHED_TEXT_INACTIVE if source.attached_to is not None else Rule.ACTIVATE
        yield Refusal([Reason(rule, "it has no such ability that is active")])
        return None
    live = abilities[index]
    reasons = timing.without_priority(game, player) + _use_refusals(game, live)
    late = timing.too_slow(game, player, live.ability.speed)
    reasons += [Reason(r.rule, r.text, (*r.also, Rule.ABILITY_TIMING)) for r in late]
    if source.controller != player:
        reasons.append(Reason(Rule.CONTROLLER_ACTIVATES, "that player does not control it"))
    if reasons:
        yield Refusal(reasons)
    return (yield from _plan_use(game, player, live))


def carry_out(game: Game, planned: Planned, card: Obj | None = None) -> Procedure[None]:
    drafts.put_on_chain(game, planned.draft, card, None)
    yield from finalizing.finalize(game, planned)


def cost_of_using(game: Game, live: Live[Activated], kept: Collection[int], xp: int) -> Debt | None:
    """What is left to pay for an ability once its other costs are met without these things."""
    player, price = game[live.frame.me].player, live.ability.price
    if not isinstance(price, Cost) or _use_refusals(game, live):
        return None

    def planner() -> Plan[Debt]:
        draft = drafts.of_ability(game, player, game[live.frame.me], live.ability, live.frame.gear)
        with drafts.in_place(game, draft, None):
            if reasons := _forbidden(game, draft):
                yield Refusal(reasons)
            picking = costs.pick_objects(game, draft.play.frame, price, Committed(xp=xp))
            yield from plans.avoiding(picking, kept)
            return Debt(player, (yield from bills.total(game, draft, price, [])), draft)

    return Search(planner).first()


def use_now(game: Game, live: Live[Activated], kept: Collection[int] = ()) -> Procedure[None]:
    """Activate an Add Reaction in the middle of a payment. Its costs leave those `kept` alone."""
    player = game[live.frame.me].player
    search = Search(lambda: plans.avoiding(_plan_use(game, player, live), kept))
    if search.possible():
        yield from carry_out(game, (yield from search.guided()))


def _plan_use(game: Game, player: int, live: Live[Activated]) -> Plan[Planned]:
    draft = drafts.of_ability(game, player, game[live.frame.me], live.ability, live.frame.gear)
    with drafts.in_place(game, draft, None):
        if reasons := _forbidden(game, draft):
            yield Refusal(reasons)
        return (yield from announcing.plan(game, draft, []))


def _use_refusals(game: Game, live: Live[Activated]) -> list[Reason]:
    ability, frame, source = live.ability, live.frame, game[live.frame.me]
    reasons = []
    if not conditions.holds(game, frame, ability.only_if):
        reasons.append(Reason(Rule.USE_CONDITION, "its condition for use is not met"))
    if ability.per_turn and game.turn.uses[frame.key(ability)] >= ability.per_turn:
        reasons.append(Reason(Rule.USE_CONDITION, "it has been used this turn already"))
    if ability.word is Word.EMPOWER and not statuses.can_change(game, Verb.EMPOWER, source, None):
        reasons.append(Reason(Rule.EMPOWER_ABILITY, "it is Empowered already"))
    return reasons


def _forbidden(game: Game, draft: Obj) -> list[Reason]:
    source = drafts.forbidder(game, draft)
    if source is None:
        return []
    return [Reason(Rule.CANT_BEATS_CAN, f"{filters.name_of(game, game[source])} forbids it")]


def _speed(game: Game, draft: Obj, card: Obj) -> Word | None:
    words = layers.traits(game, draft).keywords
    if card.zone is Zone.FACEDOWN or Word.REACTION in words:
        return Word.REACTION
    return Word.ACTION if Word.ACTION in words else None
