"""Everything about a card that could make it an exception, by the names in `bearings.txt`."""

import re
from collections.abc import Iterator

from grammar.abilities import changes, effects, filters, passives
from grammar.abilities.abilities import (
    Ability,
    Activated,
    Keyword,
    Replacement,
    Triggered,
    While,
)
from grammar.abilities.amounts import Tally
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ENEMY, FRIENDLY, IS_ME, IS_YOU, YOURS
from grammar.abilities.node import walk
from grammar.abilities.patterns import On
from grammar.abilities.references import Every, Role, Slot, Those, Together
from grammar.abilities.terms import Duration, State, Token, Verb, Word, Zone

_SPEEDS = {"action", "reaction"}
_SIDES: dict[object, str] = {ENEMY: "enemies-only", FRIENDLY: "friends-only", YOURS: "friends-only"}
_PLAIN_TOKENS = {Token.RECRUIT, Token.SAND_SOLDIER, Token.MECH, Token.GOLD}
_EVENTS = {Verb.KILL: "die"} | {
    verb: str(verb)
    for verb in (Verb.ATTACK, Verb.DEFEND, Verb.CONQUER, Verb.HOLD, Verb.MOVE, Verb.PLAY)
}
_EXHAUST_ME = effects.Act(Verb.EXHAUST, Role.ME)


def traits(card: Card) -> frozenset[str]:
    """Each kind of ability and effect gives at least its own name, so that none is overlooked."""
    found = {trait for part in _parts(card) for trait in _of(part)}
    found.update(f"{kind}-card" for kind in (*card.facts.types, *card.facts.supertypes))
    found.update(["unreadable"] * (not card.playable), ["no-power"] * (not card.facts.power))
    found.update(["two-domains"] * (len(card.facts.domains) > 1))
    if sum(isinstance(each, Keyword) and each.word is Word.REPEAT for each in card.abilities) > 1:
        found.add("several-repeats")
    if CardType.SPELL in card.facts.types and not _SPEEDS & keywords(card):
        found.add("slow")
    return frozenset(found).union(_following_from(found))


def keywords(card: Card) -> set[str]:
    """Those that it always has, as against those that it gives or can get."""
    words = (getattr(each, "word", None) for each in (*card.abilities, *card.effect_abilities))
    return {_name(word) for word in words if word}


def abilities(card: Card) -> list[Triggered | Activated | Replacement]:
    """Those that "its ability" could mean."""
    found = (part for part in _parts(card) if isinstance(part, Triggered | Activated | Replacement))
    return [each for each in found if not (isinstance(each, Activated) and each.word)]


def event(trigger: Triggered) -> str | None:
    """What players call it by, as in "attack trigger", if it has such a name."""
    match trigger.events:
        case (On(verb=verb, what=what),) if what == IS_ME:
            return _EVENTS.get(verb)
        case (On(verb=Verb.PLAY, what=what),) if {CardType.SPELL, State.CARD} & {*walk(what)}:
            return "play spell"
    return None


def _following_from(found: set[str]) -> Iterator[str]:
    acts = not found.isdisjoint({"instructions", "trigger", "deathknell", "activated"})
    holds = {
        "chooses-no-unit": acts and "chooses-unit" not in found,
        "needs-a-unit": "chooses-unit" in found,
        "restricted": "chooses-spell" in found,
        "triggered-token": "play-token" in found and bool(found & {"trigger", "deathknell"}),
        "aftermath": "save" in found,
        "exhausts-unit": {"exhausts", "unit-card"} <= found,
        "equipment": "equip" in found,
        "no-equipment": "gear-card" in found and "equip" not in found,
        "no-champion": "champion-card" not in found,
        "no-buff": "buff" not in found and not found.isdisjoint({"pump", "grant", "equip"}),
    }
    return (trait for trait, true in holds.items() if true)


def _parts(card: Card) -> Iterator[object]:
    """Equip is only its keyword and its cost: the rules say the rest."""
    for ability in (*card.abilities, *card.effect_abilities):
        if isinstance(ability, Activated) and ability.word is Word.EQUIP:
            yield from walk((Keyword(Word.EQUIP), ability.price, ability.discounts))
        else:
            yield from (part for part in walk(ability) if part != _EXHAUST_ME)


def _name(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_ ]", "-", text).lower()


def _of(part: object) -> Iterator[str]:
    match part:
        case Keyword(word=word) | While(word=Word() as word):
            yield _name(word)
        case Triggered():
            yield from _of_trigger(part)
        case Activated():
            yield from _of_activated(part)
        case Replacement(events=events, effect=effect):
            deaths = all(on.verb is Verb.KILL for on in events)
            yield "save" if deaths and Verb.RECALL in walk(effect) else "replacement"
        case effects.Choose():
            yield from _of_choice(part)
        case changes.Might(amount=amount, minimum=minimum):
            lowers = any(isinstance(each, int) and each < 0 for each in walk(amount))
            yield "shrink" if lowers else "pump"
            yield from ["minimum"] * (minimum is not None)
        case passives.CostChange(cards=cards) | passives.IgnoreCost(cards=cards):
            yield "own-cost" if cards == IS_ME else "others-costs"
        case passives.ExtraCost(cards=cards, optional=optional) if cards == IS_ME:
            yield "optional-cost" if optional else "extra-cost"
        case Tally(events=on):
            yield f"counts-{_name(on.verb)}"
        case _ if isinstance(part, effects.Effect):
            yield from _of_effect(part)
        case _ if isinstance(part, Ability | changes.Change):
            yield _name(type(part).__name__)


def _of_trigger(trigger: Triggered) -> Iterator[str]:
    yield _name(trigger.word) if trigger.word else "trigger"
    yield from (f"on-{_name(on.verb)}" for on in trigger.events)
    plain = all(
        on in (On(on.verb, IS_ME), On(Verb.PLAY, CardType.SPELL, IS_YOU)) for on in trigger.events
    )
    if not plain or trigger.condition or trigger.price or trigger.per_turn:
        yield "conditional"
    if trigger.optional or trigger.price:
        yield "may"
    if any(on.nth for on in trigger.events):
        yield "nth"
    if trigger.zone:
        yield "off-board"


def _of_activated(ability: Activated) -> Iterator[str]:
    yield _name(ability.word) if ability.word else "activated"
    yield "exhausts" if _EXHAUST_ME in walk(ability.price) else "does-not-exhaust"
    if ability.speed:
        yield "fast-ability"
    if ability.only_if or ability.per_turn:
        yield "conditional"


def _of_choice(choice: effects.Choose) -> Iterator[str]:
    if choice.timing is not effects.Timing.TARGET or choice.who is not Role.YOU:
        yield "destination" if choice.timing is effects.Timing.DESTINATION else "chosen-later"
        yield from ["restricted"] * (choice.moving is not None and _is_filtered(choice.among))
        return
    pool = choice.among
    tests = pool.filters if isinstance(pool, Every) else ()
    kinds = [test for test in tests if isinstance(test, CardType)]
    if isinstance(pool, Every) and set(pool.zones) <= {Zone.BOARD, Zone.CHAIN} and len(kinds) == 1:
        yield f"chooses-{kinds[0]}"
    else:
        yield "chooses-other"
    yield from (_SIDES.get(test, "restricted") for test in tests if test not in kinds)
    if choice.group or choice.total_might is not None:
        yield "restricted"
    if choice.least == 0:
        yield "up-to"
    if choice.most != 1:
        yield "several-targets"
    if any(isinstance(test, filters.Not) and _is_a_place(test.filter) for test in walk(pool)):
        yield "elsewhere"


def _is_filtered(pool: object) -> bool:
    return not isinstance(pool, Every) or bool(pool.filters)


def _is_a_place(test: object) -> bool:
    return any(isinstance(part, filters.At) or part is Role.HERE for part in walk(test))


def _of_effect(effect: effects.Effect) -> Iterator[str]:
    match effect:
        case effects.Act(verb=verb) | effects.Perform(verb=verb):
            yield _name(verb)
        case effects.Put(zone=Zone.HAND):
            yield "bounce"
        case _:
            yield _name(type(effect).__name__)
    match effect:
        case effects.Perform(exhausted=True):
            yield "exhausted-runes"
        case effects.Give(duration=duration) if duration is not Duration.THIS_TURN:
            yield "other-duration"
        case effects.Deal(split=True):
            yield "split"
        case effects.Counter(to=zone) if zone is not Zone.TRASH:
            yield "counter-elsewhere"
        case effects.Move(to=to) if not isinstance(to, Slot):
            yield "fixed-destination"
        case effects.PlayToken():
            yield from ["token-state"] * (effect.ready is not None)
            yield from ["token-place"] * (effect.to is not None)
            yield from ["token-text"] * bool(effect.abilities or effect.token not in _PLAIN_TOKENS)
    reached = getattr(effect, "things", None) or getattr(effect, "to", None)
    if Zone.BOARD in walk(reached) and isinstance(reached, Every | Those | Together):
        yield "untargeted"
        yield from ["not-only-units"] * (CardType.GEAR in walk(reached))
    if isinstance(effect, effects.Deal) and effect.also:
        yield "untargeted"
