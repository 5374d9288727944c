"""Passive abilities that change a rule of the game, each in its own set words."""

from dataclasses import replace

from lark import Token

from grammar.abilities.abilities import Ability, While
from grammar.abilities.amounts import Measure
from grammar.abilities.changes import Might, RaiseMightTo
from grammar.abilities.costs import Pip
from grammar.abilities.filters import (
    IS_ME,
    IS_YOU,
    YOURS,
    AbilityOf,
    Among,
    Chooses,
    ControlledBy,
    Filter,
    HasKeyword,
    Not,
)
from grammar.abilities.passives import (
    AnyDamageKills,
    AnyNumberInDeck,
    Bonus,
    ChannelLimit,
    DoubleDamage,
    ExtraCost,
    ExtraFacedown,
    ExtraTrigger,
    Forbid,
    HideFor,
    IgnoreCost,
    IgnoreKeyword,
    MayPlay,
    Modify,
    MoveToll,
    NoTrigger,
    Part,
    Prevent,
    SharedTriggers,
    VictoryScore,
)
from grammar.abilities.patterns import On
from grammar.abilities.references import Role
from grammar.abilities.terms import Stat, State, Verb, Word, Zone
from grammar.cards.build import amounts, costs, gifts, plays, predicates, verbs
from grammar.cards.build.conditions import negated
from grammar.cards.build.modifiers import narrowing
from grammar.cards.build.phrase import How, Kind, Phrase, all_of, as_filter, as_set
from grammar.cards.build.predicates import welcome
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import ability, amount, condition, noun_phrase, number, subtrees
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse

_PARTS = {None: Part.OPTIONAL, Word.REPEAT: Part.REPEAT}
_TRIGGERING = (Word.DEATHKNELL, Word.TEMPORARY, Word.VISION, Word.HUNT, Word.WEAPONMASTER)


def _general(scene: Scene, tree: Parse, want: Kind) -> Phrase:
    """This card itself, or all things of some sort."""
    found = noun_phrase(scene, tree, want)
    require(found.is_me or found.how is How.ALL, "which ones is not said")
    return found


# Costs


@ability.rule
def extra_cost_first(
    scene: Scene, cards: Parse, may: Parse | None, payments: Parse
) -> list[Ability]:
    found = noun_phrase(scene, cards, Kind.CARD)
    what = IS_ME if found.is_me else all_of(as_filter(found), YOURS)
    start = len(scene.mentions)
    price = costs.cost(scene, payments)
    if found.is_me:
        scene.sheet.paid.extend(it for it in scene.mentions[start:] if not it.is_me)
    return [ExtraCost(what, price, optional=bool(may))]


@ability.rule
def extra_cost_last(scene: Scene, player: Parse, payments: Parse, cards: Parse) -> list[Ability]:
    if player.data == "you":
        return extra_cost_first(scene, cards, player, payments)
    require(player.data in ("a_player", "each_player"), "who may pay is not said")
    what = as_filter(noun_phrase(scene, cards, Kind.CARD))
    price = costs.cost(scene, payments)
    require(not price.steps, "another player can only be offered a cost in resources")
    return [ExtraCost(what, price, optional=True)]


@ability.rule
def paid_goes_to(scene: Scene, place: Parse) -> list[Ability]:
    extra = scene.sheet.abilities.pop() if scene.sheet.abilities else None
    if not (isinstance(extra, ExtraCost) and extra.optional):
        raise Refusal("“if they do” follows no optional cost")
    return [replace(extra, then_to=welcome(scene, place))]


@ability.rule
def cost_reduced(scene: Scene, cards: Parse, reduction: Parse) -> list[Ability]:
    return [predicates.costing(scene, _general(scene, cards, Kind.CARD), reduction)]


@ability.rule
def costs_change(
    scene: Scene, side: Parse | None, sort: Parse, whose: Parse | None, delta: Parse
) -> list[Ability]:
    """ "Friendly Repeat costs", "Empower costs of your units", "optional costs you pay"."""
    word = None if sort.data == "optional_costs" else verbs.word(sort)
    of_an_ability = word in (Word.EMPOWER, Word.EQUIP)
    require(of_an_ability or word in _PARTS, "that keyword has no cost of its own")
    tests: list[Filter] = [State.ABILITY, HasKeyword(word)] if word and of_an_ability else []
    if side:
        tests.append(narrowing(scene, side, Phrase(Kind.ITEM)))
    if whose and whose.data == "paid_by":
        tests.append(ControlledBy(as_set(noun_phrase(scene, subtrees(whose)[0], Kind.PLAYER))))
    elif whose:
        want = Kind.IN_PLAY if of_an_ability else Kind.CARD
        things = as_filter(_general(scene, subtrees(whose)[0], want))
        tests.append(AbilityOf(things) if of_an_ability else things)
    change = costs.cost_change(scene, all_of(*tests or [State.CARD]), delta)
    return [replace(change, part=_PARTS.get(word, Part.TOTAL))]


@ability.rule
def ignore_cost(scene: Scene, owner: Parse, ignored: Parse) -> list[Ability]:
    return [IgnoreCost(as_filter(_general(scene, owner, Kind.CARD)), plays.ignoring(ignored))]


@ability.rule
def ignore_paying_own(scene: Scene, word: Parse, owner: Parse) -> list[Ability]:
    require(verbs.word(word) is Word.DEFLECT, "only Deflect is paid for")
    return [IgnoreKeyword(Word.DEFLECT, IS_YOU, cards=as_filter(_general(scene, owner, Kind.CARD)))]


@ability.rule
def hide_for(scene: Scene, resources: Parse, usual: Token) -> list[Ability]:
    require(amounts.power(usual) is Pip.ANY, "hiding costs [A]")
    return [HideFor(amounts.resources(resources))]


@ability.rule
def move_toll(scene: Scene, player: Parse, resources: Parse, place: Parse) -> list[Ability]:
    who = as_filter(noun_phrase(scene, player, Kind.PLAYER))
    return [MoveToll(who, welcome(scene, place), amounts.resources(resources))]


# Permissions and prohibitions


def _own_cards(scene: Scene, cards: Parse) -> Phrase:
    found = _general(scene, cards, Kind.PERMANENT)
    return found if found.is_me else found.also(YOURS)


@ability.rule
def you_may_play_to(scene: Scene, cards: Parse, place: Parse) -> list[Ability]:
    return predicates.may_be_played_to(scene, _own_cards(scene, cards), place)


@ability.rule
def you_may_ambush_to(scene: Scene, cards: Parse, place: Parse) -> list[Ability]:
    return predicates.may_ambush_to(scene, _own_cards(scene, cards), place)


@ability.rule
def you_may_play(scene: Scene, cards: Parse, resources: Parse | None) -> list[Ability]:
    found = _general(scene, cards, Kind.CARD)
    require(found.zone_stated or resources, "this permits nothing new")
    require(not found.ref or found.is_me, "this permits only cards in a zone of yours")
    zones = found.zones if found.zone_stated else (Zone.HAND, Zone.CHAMPION)
    what = as_filter(replace(found, zone_stated=False))
    return [MayPlay(what, zones, amounts.resources(resources) if resources else None)]


@ability.rule
def you_may_play_if(
    scene: Scene, cards: Parse, resources: Parse | None, test: Parse
) -> list[Ability]:
    permission = you_may_play(scene, cards, resources)
    return [While(condition(scene, test), tuple(permission))]


@ability.rule
def play_only_to(scene: Scene, cards: Parse, place: Parse) -> list[Ability]:
    what = as_filter(_own_cards(scene, cards))
    return [Forbid(On(Verb.PLAY, what, where=Not(welcome(scene, place))))]


@ability.rule
def play_only_if(scene: Scene, source: Parse, test: Parse) -> list[Ability]:
    require(noun_phrase(scene, source, Kind.CARD).is_me, "effect text is not played")
    require(test.data != "until_turn", "whose turn is not said")
    return [Forbid(On(Verb.PLAY, IS_ME, when=negated(condition(scene, test))))]


@ability.rule
def extra_facedown(scene: Scene, spot: Parse) -> list[Ability]:
    return [ExtraFacedown(welcome(scene, spot))]


@ability.rule
def stay_hidden(scene: Scene, owner: Parse, spot: Parse) -> list[Ability]:
    who = as_filter(noun_phrase(scene, owner, Kind.PLAYER))
    return [
        Forbid(On(Verb.PLAY, who=who, origin=welcome(scene, spot), from_zones=(Zone.FACEDOWN,)))
    ]


@ability.rule
def skip_phase(scene: Scene, owner: Parse, part: Parse) -> list[Ability]:
    phase = verbs.phase(part)
    if phase is not Verb.CHANNEL_PHASE and phase is not Verb.DRAW_PHASE:
        raise Refusal("only the Channel and Draw Phases can be skipped")
    return [Forbid(On(phase, who=as_filter(noun_phrase(scene, owner, Kind.PLAYER))))]


@ability.rule
def victory_score(scene: Scene, increase: Parse) -> list[Ability]:
    return [VictoryScore(number(increase))]


@ability.rule
def channel_limit(scene: Scene, runes: Parse) -> list[Ability]:
    return [ChannelLimit(number(runes))]


@ability.rule
def any_number_in_deck(scene: Scene, _name: Token) -> list[Ability]:
    return [AnyNumberInDeck()]


# Might and damage


@ability.rule
def might_increased(scene: Scene, owner: Parse, size: Parse) -> list[Ability]:
    return [Modify(as_set(_general(scene, owner, Kind.UNIT)), (Might(amount(scene, size)),))]


@ability.rule
def might_raised(scene: Scene, units: Parse, size: Parse) -> list[Ability]:
    return [Modify(as_set(_general(scene, units, Kind.UNIT)), (RaiseMightTo(amount(scene, size)),))]


@ability.rule
def buffs_give(scene: Scene, might: Parse, units: Parse) -> list[Ability]:
    found = _general(scene, units, Kind.UNIT)
    (change,) = gifts.changes(scene, found, might)
    assert isinstance(change, Might)
    each = amounts.product(change.amount, Measure(Stat.BUFFS, Role.AFFECTED))
    return [Modify(as_set(found), (Might(each),))]


def _damage(scene: Scene, tree: Parse) -> On:
    source, victims = subtrees(tree)
    on = On(Verb.DAMAGE)
    if victims:
        found = noun_phrase(scene, victims, Kind.UNIT)
        require(found.how is not How.SOME, "which unit is not said")
        on = replace(on, what=as_filter(found))
    if source and source.data == "combat":
        return replace(on, causes=(Verb.COMBAT,))
    if source:
        found = noun_phrase(scene, source)
        require(found.how is not How.SOME, "which source is not said")
        return replace(on, by=as_filter(found))
    return on


@ability.rule
def prevent(scene: Scene, how_much: Parse, damage: Parse) -> list[Ability]:
    require(how_much.data == "all" or scene.delayed, "“the next” needs a duration")
    return [Prevent(_damage(scene, damage), None if how_much.data == "all" else number(how_much))]


@ability.rule
def double_damage(scene: Scene, damage: Parse) -> list[Ability]:
    return [DoubleDamage(_damage(scene, damage))]


@ability.rule
def deeper_reduction(scene: Scene, source: Parse, size: Parse) -> list[Ability]:
    item = as_filter(noun_phrase(scene, source, Kind.ITEM))
    by = all_of(item, Chooses(Among(Role.EVENT_OBJECT)))
    return [Bonus(On(Verb.SHRINK, by=by), number(size))]


@ability.rule
def any_damage_kills(scene: Scene, units: Parse) -> list[Ability]:
    return [AnyDamageKills(as_filter(_general(scene, units, Kind.UNIT)))]


# Triggers


def _triggering(word: Parse) -> Word:
    require(verbs.word(word) in _TRIGGERING, "that keyword does not trigger")
    return verbs.word(word)


@ability.rule
def extra_trigger(
    scene: Scene, sort: Parse, scoring: Parse | None, spot: Parse | None
) -> list[Ability]:
    if sort.data != "effect_sort":
        require(scoring is None, "a keyword has its own trigger")
        return [ExtraTrigger(_triggering(sort))]
    verb = verbs.verb(sort)
    require(verb is not Verb.PLAY, "play effects cannot be told from other triggers on a play")
    require(
        scoring is None or verbs.scoring(scoring) == (verb,), "those effects need another event"
    )
    return [ExtraTrigger(On(verb, where=welcome(scene, spot) if spot else None))]


@ability.rule
def extra_trigger_at(
    scene: Scene, side: Parse, word: Parse, whereabouts: Parse | None
) -> list[Ability]:
    yours = side.data == "your_own"
    require(whereabouts or not yours, "this is said of all your effects", Misreading)
    anything = Phrase(Kind.PERMANENT)
    where = narrowing(scene, whereabouts, anything) if whereabouts else None
    whose = YOURS if yours else narrowing(scene, side, anything)
    return [ExtraTrigger(_triggering(word), all_of(whose, where))]


@ability.rule
def no_trigger(scene: Scene, word: Parse, whereabouts: Parse) -> list[Ability]:
    where = narrowing(scene, whereabouts, Phrase(Kind.PERMANENT))
    return [NoTrigger(_triggering(word), all_of(YOURS, where))]


@ability.rule
def shared_triggers(scene: Scene, owner: Parse, *sorts: Parse) -> list[Ability]:
    whose = as_filter(_general(scene, owner, Kind.PERMANENT))
    return [SharedTriggers(whose, tuple(map(verbs.verb, sorts)))]
