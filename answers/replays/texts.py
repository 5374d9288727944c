"""What reading a question needs to know of a card's text."""

from answers.replays.story import Place, Thing
from grammar.abilities import changes, effects, passives
from grammar.abilities.abilities import Activated, Keyword, Replacement, Triggered
from grammar.abilities.amounts import Count, Measure
from grammar.abilities.card import Card
from grammar.abilities.conditions import Fact
from grammar.abilities.costs import Cost
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ENEMY, FRIENDLY, IS_ME, IS_YOU, YOURS, OwnedBy
from grammar.abilities.node import walk
from grammar.abilities.patterns import On
from grammar.abilities.references import Every, Role, Slot
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.queries.mentions import mentions, once_per_node

_DONE_BY: dict[type, Verb] = {
    effects.Attach: Verb.ATTACH,
    effects.Counter: Verb.COUNTER,
    effects.Deal: Verb.DAMAGE,
    effects.Fight: Verb.DAMAGE,
    effects.Move: Verb.MOVE,
    effects.Play: Verb.PLAY,
    effects.PlayToken: Verb.CREATE,
    effects.Put: Verb.PUT,
    effects.SwapPlaces: Verb.MOVE,
    passives.MayPlay: Verb.PLAY,
}
_OF_STAND_INS = {
    "banish": Verb.BANISH,
    "bounce": Verb.PUT,
    "buff": Verb.BUFF,
    "counter": Verb.COUNTER,
    "damage": Verb.DAMAGE,
    "discard": Verb.DISCARD,
    "kill gear": Verb.KILL,
    "kill several": Verb.KILL,
    "kill": Verb.KILL,
    "move": Verb.MOVE,
    "ready": Verb.READY,
    "recall": Verb.RECALL,
    "shrink": Verb.SHRINK,
    "stun": Verb.STUN,
    "token": Verb.CREATE,
}
STAND_IN_FOR = {verb: text for text, verb in _OF_STAND_INS.items()}
_HARMS = {Verb.BANISH, Verb.DAMAGE, Verb.KILL, Verb.MOVE, Verb.PUT, Verb.SHRINK, Verb.STUN}
_FAST = (Word.ACTION, Word.REACTION, Word.QUICK_DRAW, Word.AMBUSH)
_KEYWORD_TRIGGERS = (
    *((Word.VISION, Verb.PLAY), (Word.WEAPONMASTER, Verb.PLAY)),
    *((Word.HUNT, Verb.CONQUER), (Word.HUNT, Verb.HOLD)),
)


def parts(thing: Thing) -> tuple[object, ...]:
    return _parts(thing.card) if thing.card else ()


@once_per_node
def _parts(card: Card) -> tuple[object, ...]:
    return tuple(walk((card.abilities, card.effect_abilities)))


def does(thing: Thing) -> set[Verb]:
    """What its text can do, as against what it watches for."""
    found = {_OF_STAND_INS[thing.text]} if thing.text in _OF_STAND_INS else set()
    found |= {Verb.GAIN_XP} if has_keyword(thing, Word.HUNT) else set()
    for part in parts(thing):
        if isinstance(part, effects.Act | effects.Perform):
            found.add(part.verb)
        elif type(part) in _DONE_BY:
            found.add(_DONE_BY[type(part)])
        elif isinstance(part, changes.Might) and isinstance(part.amount, int) and part.amount < 0:
            found.add(Verb.SHRINK)
    return found


def counters(thing: Thing) -> bool:
    return thing.text == "counter" or thing.has(effects.Counter)


def changes_might(thing: Thing) -> bool:
    kinds = (changes.Might, changes.RaiseMightTo, changes.BaseMight, effects.SwapMight)
    return thing.text in ("pump", "shrink") or thing.has(*kinds, Word.ASSAULT, Word.SHIELD)


def triggers(thing: Thing) -> list[Triggered]:
    return [part for part in parts(thing) if isinstance(part, Triggered)]


def set_off_by(thing: Thing, *, itself: bool = False) -> set[Verb]:
    """The events that trigger it; with `itself`, only those that befall the card itself."""
    if thing.text in ("deathknell", "play effect", "legion"):
        return {Verb.KILL if thing.text == "deathknell" else Verb.PLAY}
    events = (on for trigger in triggers(thing) for on in trigger.events)
    found = {on.verb for on in events if not itself or _is_about_itself(on.what)}
    return found | {verb for word, verb in _KEYWORD_TRIGGERS if has_keyword(thing, word)}


def _is_about_itself(test: object) -> bool:
    """Of "I" and "I, in combat", but not of "another unit"."""
    return test == IS_ME or any(map(_is_about_itself, getattr(test, "filters", ())))


def has_keyword(thing: Thing, word: Word) -> bool:
    printed = thing.card.abilities if thing.card else ()
    marked = any(mark.startswith(word) for mark in thing.marks)
    return marked or any(isinstance(each, Keyword) and each.word is word for each in printed)


def has_ability(thing: Thing) -> bool:
    """An activated one, other than Equip or Empower."""
    plain = (part for part in parts(thing) if isinstance(part, Activated) and part.word is None)
    made_up = thing.text == "activated" or thing.token == "Gold"
    return made_up or any(plain) or thing.has(changes.ExhaustAbilitiesOf)


def only_activates(thing: Thing) -> bool:
    """Whether "its ability" can only mean an activated one."""
    return has_ability(thing) and not triggers(thing)


def replaces_death(thing: Thing) -> bool:
    replacements = (part for part in parts(thing) if isinstance(part, Replacement))
    return any(on.verb is Verb.KILL for each in replacements for on in each.events)


def choices(thing: Thing, like: Thing) -> list[effects.Choose]:
    """Its choices among things of that one's type."""
    zones = {Zone.CHAIN} if like.kind is CardType.SPELL else {Zone.BOARD}
    zones |= {Zone.TRASH, Zone.HAND} if like.place in (Place.TRASH, Place.HAND) else set()
    return [
        part
        for part in parts(thing)
        if isinstance(part, effects.Choose)
        and (like.kind in mentions(part.among) or not isinstance(part.among, Every))
        and (like.place is Place.DECK or not zones.isdisjoint(mentions(part.among)))
    ]


def chooses(thing: Thing, like: Thing) -> bool:
    if thing.text == "kill gear":
        return like.kind is CardType.GEAR
    if thing.card is None:
        aimed = thing.text in ("choose", "pump", "equipment", *_OF_STAND_INS)
        return (
            aimed
            and thing.text not in ("token", "discard")
            and like.is_unit is (thing.text != "counter")
        )
    return bool(choices(thing, like))


def is_for_friends(thing: Thing, target: Thing) -> bool | None:
    """Whether it is used on its player's own units. None if on both sides, or on either."""
    pools = [tuple(walk(choice.among)) for choice in choices(thing, target)]
    friendly = any(FRIENDLY in pool or YOURS in pool or OwnedBy(Role.YOU) in pool for pool in pools)
    enemy = any(ENEMY in pool for pool in pools)
    if friendly or enemy:
        return None if friendly and enemy else friendly
    if thing.text == "choose" or (thing.card is None and thing.text is None):
        return None
    return _HARMS.isdisjoint(does(thing))


def watches_opponents(thing: Thing) -> bool:
    """Whether it triggers on, or forbids, what an opponent does."""
    events = (part for part in parts(thing) if isinstance(part, On))
    return any(Role.OPPONENTS in mentions((on.who, on.what)) for on in events if on.who != IS_YOU)


def might_amounts(thing: Thing) -> set[object]:
    found = (part for part in parts(thing) if isinstance(part, changes.Might | Keyword))
    return {
        part.amount if isinstance(part, changes.Might) else part.value
        for part in found
        if isinstance(part, changes.Might) or part.word in (Word.ASSAULT, Word.SHIELD)
    }


def reaches_others(thing: Thing) -> bool:
    """Whether it also acts on units that it does not choose."""
    chosen = {
        id(p) for choice in parts(thing) if isinstance(choice, effects.Choose) for p in walk(choice)
    }
    pools = (part for part in parts(thing) if isinstance(part, Every) and id(part) not in chosen)
    return any(Zone.BOARD in pool.zones for pool in pools)


def is_slow(thing: Thing) -> bool:
    """Whether it can be played only in its player's own Main Phase."""
    if thing.card is None:
        return thing.speed == "" or (
            thing.kind is not CardType.SPELL and thing.place is not Place.HIDDEN and not thing.speed
        )
    return thing.place is not Place.HIDDEN and not thing.has(*_FAST)


def most_targets(thing: Thing, like: Thing) -> int:
    if counters(thing):
        return 1
    own = (thing.amount or 1) if thing.text == "kill several" else 1
    limits = [choice.most for choice in choices(thing, like)] if thing.card else [own]
    return sum(most if isinstance(most, int) else 99 for most in limits)


def attaches(ability: object) -> bool:
    return effects.Attach in mentions(ability)


def looks_in(thing: Thing, zone: Zone) -> bool:
    """Whether it takes or counts cards there, as against putting them there."""
    return any(isinstance(part, Every) and zone in part.zones for part in parts(thing))


def is_static(thing: Thing) -> bool:
    """Whether all that it does, it does just by being there."""
    acts = thing.kind is CardType.SPELL or set_off_by(thing) or has_ability(thing)
    return thing.card is not None and not (acts or thing.is_equipment)


def binds_opponents(thing: Thing) -> bool:
    rules = (part for part in parts(thing) if isinstance(part, passives.Forbid))
    return any(Role.OPPONENTS in mentions(rule) for rule in rules)


def must_choose_an_enemy(thing: Thing) -> bool:
    aimed = (c for c in choices(thing, Thing(CardType.UNIT)) if c.timing is effects.Timing.TARGET)
    return any(ENEMY in walk(choice.among) and choice.least != 0 for choice in aimed)


def minds_friends(thing: Thing) -> bool:
    """Whether it changes its player's other units just by being there."""
    changes_made = (part for part in parts(thing) if isinstance(part, passives.Modify))
    return any(part in (FRIENDLY, YOURS) for each in changes_made for part in walk(each))


def is_inert(thing: Thing) -> bool:
    """Whether there is nothing to do with it but play it."""
    return not (set_off_by(thing) or has_ability(thing) or thing.is_equipment)


def is_temporary(thing: Thing) -> bool:
    return has_keyword(thing, Word.TEMPORARY) or thing.token == "Sprite"


def others_choose(thing: Thing) -> bool:
    return any(isinstance(p, effects.Choose) and p.who is not Role.YOU for p in parts(thing))


def cuts_power(thing: Thing) -> bool:
    costs = (
        each for p in parts(thing) if isinstance(p, passives.CostChange) for each in walk(p.by)
    )
    return any(isinstance(cost, Cost) and cost.power for cost in costs)


def minds_plays(thing: Thing) -> bool:
    """Whether it could matter to it that some spell is played."""
    watched = (on for trigger in triggers(thing) for on in trigger.events if on.verb is Verb.PLAY)
    others = (mentions(on.what) for on in watched if not _is_about_itself(on.what))
    spells = any(each.isdisjoint((CardType.UNIT, CardType.GEAR)) for each in others)
    by_spells = (mentions(on.by) for each in triggers(thing) for on in each.events)
    spells |= any(CardType.SPELL in each for each in by_spells)
    return spells or thing.text == "legion" or thing.has(Fact.LEGION)


def greets_units(thing: Thing) -> bool:
    """Whether, on being played, it harms other units."""
    played = thing.is_unit and Verb.PLAY in set_off_by(thing, itself=True)
    return played and not _HARMS.isdisjoint(does(thing))


def counted_pool(thing: Thing) -> Every | None:
    """The permanents that it counts, if it counts just one lot and they depend on no choice."""
    sums = (part for part in parts(thing) if isinstance(part, Count | Measure))
    pools = {part.things if isinstance(part, Count) else part.of for part in sums}
    pools = {pool for pool in pools if isinstance(pool, Every)}
    pool = pools.pop() if len(pools) == 1 else None
    plain = isinstance(pool, Every) and pool.zones == (Zone.BOARD,) and Slot not in mentions(pool)
    return pool if plain and isinstance(pool, Every) else None


def leaves_a_choice(thing: Thing) -> bool:
    """Whether its text has a "may"."""
    return thing.has(effects.May, effects.Pay) or any(each.optional for each in triggers(thing))
