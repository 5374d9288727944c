"""The thing that a noun phrase describes."""

from answers.replays.language import vocabulary as v
from answers.replays.language.nouns import Noun, Sort
from answers.replays.story import Place, Thing, Unsure
from grammar.abilities.facts import CardType
from grammar.limits import MAX_QUESTION_MIGHT

_MARKS = {
    "stun-ed": "stunned",
    "buff-ed": "buffed",
    "exhaust-ed": "exhausted",
    "empower-ed": "empowered",
    "damage-ed": "1 damage",
}
_LACKS = {"undamaged": "1 damage", "unbuffed": "buffed"}
_TEXTS = {"deathknell": "deathknell", "play-effect": "play effect", "legion": "legion"}
# These say which thing is meant, or are taken up by the story.
_POINTING = {"own", "other", "another", "same", "new", "both", "all", "some", "out", "faceup"}
_POINTING |= {"on-chain", "attack-ing", "defend-ing", "equip-ed", "repeat-ed", "counter-ed"}
_POINTING |= {"first", "second", "third", "fourth"}
_SIZES = {"big": None, "small": None, "mighty": 5}


def described(noun: Noun) -> Thing:
    thing = _head(noun)
    thing.side = noun.side
    for detail in noun.details:
        describe(thing, detail)
    return thing


def _head(noun: Noun) -> Thing:
    word = noun.word
    if noun.card:
        kind = next(iter(noun.card.facts.types), CardType.RUNE)
        if kind is CardType.RUNE or not noun.card.playable:
            raise Unsure("it cannot be played here")
        return Thing(kind, noun.card)
    if word in v.TOKENS:
        name = "" if word == "token" else word.replace("-", " ").title()
        return Thing(CardType.GEAR if word == "gold" else CardType.UNIT, token=name)
    if word in ("action", "reaction"):
        return Thing(CardType.SPELL, speed=word.title())
    if word in v.SPELLS or word == "card":
        text = word.removesuffix("-spell") if "-" in word else None
        return Thing(CardType.SPELL, text=text)
    if word in ("gear", "equipment"):
        return Thing(CardType.GEAR, text="equipment" if word == "equipment" else None)
    if word == "legend":
        return Thing(CardType.LEGEND, text="activated")
    if noun.sort is not Sort.THING:
        raise Unsure(f'"{word}" is no card')
    return Thing(CardType.UNIT)


def describe(thing: Thing, detail: str) -> None:
    """Add one adjective, or what follows "with"."""
    number, _, measure = detail.partition("-")
    unnamed = thing.card is None and thing.token is None
    if number.isdigit() and int(number) > MAX_QUESTION_MIGHT:
        raise Unsure("the number is too large")
    if detail in _POINTING:
        return
    if detail in ("only", "alone"):
        thing.lone = True
    elif detail == "hidden":
        thing.place = Place.HIDDEN
    elif detail == "plain" and unnamed:
        thing.speed = thing.speed or ""
    elif measure == "cost":
        if not unnamed and (thing.card is None or thing.card.facts.energy != int(number)):
            raise Unsure("that is not its printed cost")
        thing.cost = int(number)
    elif detail in ("exhaust-ed", "empower-ed") and thing.kind is not CardType.SPELL:
        _mark(thing, _MARKS[detail])
    elif detail == "ready" and thing.kind is not CardType.SPELL:
        thing.lacks.append("exhausted")
    elif detail == "unattached" and thing.is_equipment:
        thing.place = Place.BASE
    elif not thing.is_unit:
        raise Unsure(f'only a unit is "{detail}"')
    elif detail in _LACKS:
        thing.lacks.append(_LACKS[detail])
    elif measure == "might":
        _give_might(thing, int(number))
    elif detail in _SIZES and unnamed and thing.might is None:
        thing.might, thing.vague = _SIZES[detail], True
    elif detail in _TEXTS and unnamed:
        thing.text = _TEXTS[detail]
    elif measure == "damage":
        _mark(thing, f"{number} damage")
    elif detail in _MARKS and not (detail == "buff-ed" and thing.might is not None and unnamed):
        _mark(thing, _MARKS[detail])
        thing.vague |= detail == "damage-ed"
    elif number in v.KEYWORDS and number not in _TEXTS:
        if not thing.has(number.title()):
            _mark(thing, f"{number.title()} {measure}".strip())
    else:
        raise Unsure(f'"{detail}" is not understood of that unit')


def _mark(thing: Thing, mark: str) -> None:
    if mark not in thing.marks:
        thing.marks.append(mark)


def _give_might(thing: Thing, might: int) -> None:
    """ "A buffed 3 Might unit" may have 3 or 4."""
    printed = thing.card.facts.might if thing.card else thing.might
    if printed not in (None, might) or ("buffed" in thing.marks and thing.card is None):
        raise Unsure("that is not its printed Might")
    if thing.token is None:
        thing.might = might
    elif might != {"Recruit": 1, "Bird": 1, "Sand Soldier": 2, "Sprite": 3}.get(thing.token):
        raise Unsure("that is not the token's Might")
