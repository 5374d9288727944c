"""Whether a noun could be another word for a thing that has been spoken of."""

import re

from answers.replays import texts
from answers.replays.language.nouns import Noun
from answers.replays.story import ME, Thing, Unsure
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb


def is_called(noun: Noun, thing: Thing) -> bool:
    """ "The mech" after Mega-Mech is that card, and no token."""
    words = re.findall(r"\w+", thing.card.name.lower()) if thing.card and thing.is_unit else []
    return words[-1:] == [noun.word] and noun.side in (
        None,
        thing.side,
        ME if thing.side is None else None,
    )


def could_be(old: Thing, new: Thing, noun: Noun) -> bool:
    if old.card and (
        old.bystander or (new.side is not None and noun.word not in ("mine", "theirs"))
    ):
        return False  # after "my Karthus", "my unit" is another
    if new.token is not None and (old.token is None or new.token not in ("", old.token)):
        return False
    if new.text and new.text != old.text and not _is_such(old, new.text):
        return False
    might = old.card.facts.might if old.card else old.might
    return new.might in (None, might) and new.speed in (None, old.speed)


def _is_such(thing: Thing, text: str) -> bool:
    harms = {Verb.KILL, Verb.DAMAGE} & texts.does(thing)
    return thing.is_equipment if text == "equipment" else text == "kill" and bool(harms)


def is_one_such(new: Thing, old: Thing) -> bool:
    """Vengeance is "a kill spell", and a Sprite is "a token"."""
    if new.kind is CardType.SPELL and new.text and old.kind is CardType.SPELL:
        return _is_such(old, new.text)
    return new.token == "" and old.token is not None


def merge(old: Thing, new: Thing) -> None:
    if new.place not in (None, old.place):
        raise Unsure("it is described in two ways")
    old.marks += [mark for mark in new.marks if mark not in old.marks and _is_lasting(mark)]
    old.side = new.side if old.side is None else old.side
    old.lone |= new.lone


def _is_lasting(mark: str) -> bool:
    """A state that is told of later may have come about in the story."""
    if mark in ("stunned", "buffed", "exhausted", "1 damage"):
        raise Unsure("it is described in two ways")
    return True
