"""Cards of the scenario's own, for "a reaction", "they kill it" and "a Deathknell unit".

Their models are written out so that no question waits for the card grammar to load. A test
holds each to what the grammar makes of its text.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from grammar.abilities import effects as e
from grammar.abilities.abilities import (
    Ability,
    Activated,
    Instructions,
    Keyword,
    Triggered,
    While,
)
from grammar.abilities.card import Card
from grammar.abilities.changes import Grant, Might
from grammar.abilities.conditions import Fact
from grammar.abilities.costs import Cost, Pip
from grammar.abilities.facts import CardType, Domain, Facts
from grammar.abilities.filters import IS_ME, IS_YOU, YOURS, OwnedBy
from grammar.abilities.patterns import On
from grammar.abilities.references import Every, Role, Slot
from grammar.abilities.terms import Duration, Token, Verb, Word, Zone

_UNIT = Slot("unit")
_XP = e.Perform(Verb.GAIN_XP, 1)
_A_SPELL = e.Choose("spell", Every((Zone.CHAIN,), (CardType.SPELL,)))
_A_GEAR = e.Choose("gear", Every((Zone.BOARD,), (CardType.GEAR,)))
_MY_UNIT = e.Choose("unit", Every((Zone.BOARD,), (CardType.UNIT, YOURS)))
_ANYWHERE = Every((Zone.BATTLEFIELDS, Zone.BASES))
_DISCARD = e.Act(Verb.DISCARD, Slot("card"))
_GREETING = Triggered((On(Verb.PLAY, IS_ME, IS_YOU),), _XP)


class Text(NamedTuple):
    name: str
    text: str  # "{}" stands for its amount
    ability: Callable[[int], Ability | None]


class StandIn(NamedTuple):
    card: Card
    line: str  # its definition in a .ruling file


def _on_a_unit(*steps: e.Effect) -> Instructions:
    unit = e.Choose("unit", Every((Zone.BOARD,), (CardType.UNIT,)))
    return Instructions(e.Sequence((unit, *steps)))


def _from_hand(count: int) -> e.Choose:
    hand = Every((Zone.HAND,), (OwnedBy(Role.YOU),))
    return e.Choose("card", hand, e.Timing.RESOLUTION, count, count)


def _acting(name: str, verb: Verb) -> Text:
    return Text(name, f"{verb.title()} a unit.", lambda _: _on_a_unit(e.Act(verb, _UNIT)))


def _kill_several(count: int) -> Instructions:
    units = e.Choose("unit", Every((Zone.BOARD,), (CardType.UNIT,)), least=count, most=count)
    return Instructions(e.Sequence((units, e.Act(Verb.KILL, _UNIT))))


def _giving(change: Grant | Might) -> Instructions:
    return _on_a_unit(e.Give(_UNIT, (change,), Duration.THIS_TURN))


TEXTS = {
    "plain": Text("Trick", "Gain 1 XP.", lambda _: Instructions(_XP)),
    "filler": Text("Spare", "Gain 1 XP.", lambda _: Instructions(_XP)),
    "pretext": Text("Pretext", "Gain 1 XP.", lambda _: Instructions(_XP)),
    "none": Text("Plain", "", lambda _: None),
    "choose": Text(
        "Nudge",
        "Give a unit [Ganking] this turn.",
        lambda _: _giving(Grant(Keyword(Word.GANKING))),
    ),
    "kill": _acting("Slay", Verb.KILL),
    "kill gear": Text(
        "Scrap",
        "Kill a gear.",
        lambda _: Instructions(e.Sequence((_A_GEAR, e.Act(Verb.KILL, Slot("gear"))))),
    ),
    "kill several": Text("Massacre", "Kill {} units.", _kill_several),
    "stun": _acting("Daze", Verb.STUN),
    "banish": _acting("Expel", Verb.BANISH),
    "recall": _acting("Summons", Verb.RECALL),
    "ready": _acting("Rouse", Verb.READY),
    "buff": _acting("Bless", Verb.BUFF),
    "damage": Text("Zap", "Deal {} to a unit.", lambda n: _on_a_unit(e.Deal(n, _UNIT))),
    "discard": Text(
        "Purge", "Discard {}.", lambda n: Instructions(e.Sequence((_from_hand(n), _DISCARD)))
    ),
    "pump": Text("Boost", "Give a unit +{} [M] this turn.", lambda n: _giving(Might(n))),
    "shrink": Text("Sap", "Give a unit -{} [M] this turn.", lambda n: _giving(Might(-n))),
    "bounce": Text(
        "Bounce",
        "Return a unit to its owner's hand.",
        lambda _: _on_a_unit(e.Put(_UNIT, Zone.HAND)),
    ),
    "move": Text(
        "Shove",
        "Move a unit.",
        lambda _: _on_a_unit(
            e.Choose("destination", _ANYWHERE, e.Timing.DESTINATION, moving=_UNIT),
            e.Move(_UNIT, Slot("destination")),
        ),
    ),
    "counter": Text(
        "Refusal",
        "Counter a spell.",
        lambda _: Instructions(e.Sequence((_A_SPELL, e.Counter(Slot("spell"))))),
    ),
    "deathknell": Text(
        "Martyr",
        "[Deathknell] Gain 1 XP.",
        lambda _: Triggered((On(Verb.KILL, IS_ME),), _XP, word=Word.DEATHKNELL),
    ),
    "play effect": Text("Greeter", "When you play me, gain 1 XP.", lambda _: _GREETING),
    "legion": Text(
        "Legionary",
        "[Legion] — When you play me, gain 1 XP.",
        lambda _: While(Fact.LEGION, (_GREETING,), Word.LEGION),
    ),
    "activated": Text(
        "Device",
        "[E]: Gain 1 XP.",
        lambda _: Activated(Cost(steps=(e.Act(Verb.EXHAUST, Role.ME),)), _XP),
    ),
    "token": Text(
        "Muster",
        "[E]: Play a 1 [M] Recruit unit token.",
        lambda _: Activated(
            Cost(steps=(e.Act(Verb.EXHAUST, Role.ME),)), e.PlayToken(Token.RECRUIT)
        ),
    ),
    "equipment": Text(
        "Harness",
        "[Equip] [A]",
        lambda _: Activated(
            Cost(0, (Pip.ANY,)), e.Sequence((_MY_UNIT, e.Attach(Role.ME, _UNIT))), word=Word.EQUIP
        ),
    ),
}
WITH_AN_AMOUNT = tuple(key for key, text in TEXTS.items() if "{}" in text.text)


@lru_cache(maxsize=1_000)
def stand_in(
    kind: CardType,
    text: str,
    keywords: tuple[str, ...] = (),
    might: int | None = None,
    cost: tuple[int, int] = (1, 0),
    amount: int = 1,
    domain: Domain | None = None,
) -> StandIn:
    """`keywords` are printed first, and begin its name. `cost` is Energy and Power."""
    name, words, ability = TEXTS[text]
    domains = (domain,) if domain else ()
    name = " ".join((*keywords, name, *map(str.title, domains), *[kind.title()] * (text == "none")))
    (energy, power), worn = cost, text == "equipment"
    traits = [str(kind), f"{energy} energy", *[f"{power} power"] * bool(power)]
    traits += [] if might is None else [f"{might} Might"]
    traits += [*map(str.title, domains), *["Equipment tag", "+1 Might"] * worn]
    facts = Facts(
        name, (kind,), (), domains, ("Equipment",) * worn, energy, power, might, 1 if worn else None
    )
    abilities = (*(Keyword(Word(word)) for word in keywords), ability(amount))
    card = Card(facts, tuple(filter(None, abilities)))
    printed = "".join(f"[{word}] " for word in keywords) + words.format(amount)
    return StandIn(card, f"card {name}: {', '.join(traits)} | {printed}".rstrip(" |"))
