"""Which thing a noun means: a new one, or one that has been spoken of."""

from dataclasses import replace
from functools import partial

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import describe, described
from answers.replays.meaning.likeness import could_be, is_called, is_one_such, merge
from answers.replays.meaning.pronouns import Fits, Pronouns
from answers.replays.story import ME, NOBODY, THEM, Act, Deed, Place, Story, Thing, Unsure, only
from grammar.abilities.effects import Play, PlayToken
from grammar.abilities.facts import CardType

MADE_HERE = ("the", "that", "his", "her", "its")  # before a token that the story makes
_MOST_OF_A_KIND = 4
_ZONES = {
    "base": Place.BASE,
    "hand": Place.HAND,
    "trash": Place.TRASH,
    "deck": Place.DECK,
    "champion-zone": Place.CHAMPION,
    "hidden": Place.HIDDEN,
}
_ROLES = {"attacker": "attack-ing", "defender": "defend-ing"}


def is_unit(thing: Thing) -> bool:
    return thing.is_unit


def anything(thing: Thing) -> bool:
    return thing.kind is not CardType.BATTLEFIELD


class Things:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._meant: dict[Noun, list[Thing]] = {}
        self.pronouns = Pronouns(story)
        self._singled_out: Thing | None = None
        self._subject: Noun | None = None
        self._asked = False
        self.zone_owners: set[int] = set()  # of the hands, bases and trashes that things go to
        self.qualified: dict[Thing, list[str]] = {}  # the words that the story must bear out
        self.chosen_by: dict[Thing | None, Deed] = {}  # of those that are called "the target"
        self.counted: set[Noun] = set()  # these tell only how large a pile is
        self.repeated: set[Thing] = set()
        self.roles: dict[Thing, str] = {}  # "attack-ing" or "defend-ing"

    def next_clause(self, subject: Noun | None, *, asked: bool) -> None:
        self._asked, self._subject = asked, subject
        self.pronouns.mentions.append([])

    def add(self, thing: Thing) -> Thing:
        self._story.things.append(thing)
        return thing

    def one(self, noun: Noun | None, fits: Fits = anything) -> Thing:
        return only(self.all(noun, fits))

    def all(self, noun: Noun | None, fits: Fits = anything) -> list[Thing]:
        """`fits` says what a pronoun could stand for."""
        if noun is None:
            raise Unsure("it does not say which card")
        if noun not in self._meant:
            if noun.word == "target" and noun.sort is Sort.GAIN:
                found = [self._target(noun.of)]
                found[0].side = noun.side if found[0].side is None else found[0].side
            elif member := self._of_the_pair(noun):
                found = [member]
            elif noun.word in ("copy", "nothing") or (noun.word == "one" and not self._story.units):
                raise Unsure(f'"{noun.word}" fits nothing')
            elif noun.sort is Sort.PRONOUN or noun.word == "they":
                found = self._pointed_at(noun.word, fits)
                if noun.number not in (None, len(found)):
                    raise Unsure("it is not clear which of them is meant")
                for detail in noun.details:
                    describe(found[0], detail)
            else:
                found = self._named(noun)
            self._meant[noun] = found
            self.pronouns.mentions[-1] += found
            for thing in found:
                self._take_in(thing, noun)
        self.pronouns.mentions[-1] += [
            each for each in self._meant[noun] if each not in self.pronouns.mentions[-1]
        ]
        others = (thing for other in noun.others for thing in self.all(other, fits))
        found = [*self._meant[noun], *others]
        self.pronouns.groups += [found] * (len(found) > 1 or noun.plural)
        return found

    def check_they(self) -> None:
        """After "my Mechs", "they attack" need not be said of the opponent."""
        several = (things for noun, things in self._meant.items() if noun.ends_in_s)
        if any(
            t in self.pronouns.mentions[-2] and t.side != THEM for things in several for t in things
        ):
            raise Unsure('it is not clear who "they" are')

    def fresh(self, noun: Noun) -> Thing:
        """Another copy of a card that has been spoken of."""
        old = self._meant.get(noun, [])
        self.pronouns.mentions[-1] = [
            thing for thing in self.pronouns.mentions[-1] if thing not in old
        ]
        self._meant[noun] = [self.add(described(noun))]
        self.pronouns.mentions[-1] += self._meant[noun]
        return self._meant[noun][0]

    def group(self, things: list[Thing]) -> None:
        """Let "them" and "both" mean these."""
        self.pronouns.groups += [things] * (len(things) > 1)

    def identify(self, noun: Noun, thing: Thing) -> None:
        """As in "he is their only unit"."""
        self._meant[noun] = [thing]

    def is_known(self, noun: Noun) -> bool:
        return noun in self._meant

    def is_placed(self, noun: Noun | None) -> bool:
        """Whether a noun that tells of a card has been taken up."""
        if noun is None or noun in self._meant or noun.sort is not Sort.THING:
            return True
        if ("no" in noun.details and not noun.card) or (
            noun.word == "card" and noun in self.counted
        ):
            return True
        # These are asked about, counted or said to be missing, and put nothing on the board.
        abstract = noun.word in (*v.TOKENS, "card", "something", "one", "equipment", *_ROLES)
        return not (noun.card or noun.place) and (abstract or not noun.determiner)

    def known(self, fits: Fits) -> list[Thing]:
        return [thing for thing in self._story.things if fits(thing)]

    def where(self, noun: Noun) -> Place:
        """A battlefield that is said to be somebody's, or empty, is the one in question."""
        story = self._story
        if (noun.number or 1) > 1 or (noun.plural and "other" in noun.details):
            raise Unsure("it speaks of several places")
        if noun.of:  # "her battlefield"
            if noun.word != "battlefield" or noun.details:
                raise Unsure("that place is not understood")
            self.put(self.one(noun.of, is_unit), Noun(Sort.PLACE, "battlefield", "the"))
            return Place.HERE
        if noun.word in _ZONES:
            if noun.details and noun.details != ["own"]:
                raise Unsure("that place is not understood")
            self.zone_owners.update(() if noun.side is None else (noun.side,))
            return _ZONES[noun.word]
        if noun.card:
            if not any(thing.card is noun.card for thing in story.things):
                self.add(described(replace(noun, details=[], side=None)))
            return Place.HERE
        if noun.word != "battlefield" or set(noun.details) - {
            "other",
            "another",
            "same",
            "empty",
            "occupied",
            "own",
            "attack",
            "defend",
        }:
            raise Unsure("that place is not understood")
        if {"other", "another"} & set(noun.details):
            return Place.ELSEWHERE
        if "attack" in noun.details:
            story.showdown, story.attacker = True, ME
        if "defend" in noun.details:
            story.showdown, story.attacker = True, THEM
        if "empty" in noun.details and noun.side == ME:
            raise Unsure("a battlefield with no units is nobody's")
        holder = NOBODY if "empty" in noun.details else noun.side
        if holder is not None and story.holder not in (None, holder):
            raise Unsure("it speaks of two battlefields")
        story.holder = story.holder if holder is None else holder
        pointed = noun.determiner in ("the", "that", "this") or noun.details
        return Place.HERE if pointed or holder is not None else Place.BATTLEFIELD

    def put(self, thing: Thing, noun: Noun) -> None:
        if noun.word == "board":
            if set(noun.details) - {"own", "all"}:
                raise Unsure("that place is not understood")
            return
        owners = {*self.zone_owners}
        place, self.zone_owners = self.where(noun), owners
        if (
            noun.word != "battlefield"
            and None not in (thing.side, noun.side)
            and thing.side != noun.side
        ):
            raise Unsure("it is in another player's zone")
        if thing.place is Place.HIDDEN and place in (Place.HERE, Place.BATTLEFIELD):
            return
        if thing.place is Place.HIDDEN and place is Place.ELSEWHERE:
            if self._story.attack or self._story.showdown or not self.known(_is_afield):
                raise Unsure("a card is hidden only at the battlefield in question")
            for unit in self.known(lambda unit: unit.place is Place.HERE):
                unit.place = Place.ELSEWHERE
            return
        if self._asked and place is Place.BASE and self._story.deed_of(thing, Act.MOVE):
            raise Unsure("it has moved, so that may be another unit")
        if thing.place is Place.HERE and place is Place.BATTLEFIELD:
            return
        if thing.place not in (None, place, Place.BATTLEFIELD):
            raise Unsure("it is in two places")
        thing.place = place
        if thing.side is None and noun.word != "battlefield":
            thing.side = noun.side

    def equip(self, unit: Thing) -> None:
        """With the Equipment that has been spoken of, or else with some."""
        spare = self.known(lambda gear: gear.is_equipment and not (gear.wearer or gear.place))
        spare = [gear for gear in spare if not self._story.deed_of(gear)]
        if spare:
            only(spare).wearer = unit
        else:
            self.add(Thing(CardType.GEAR, text="equipment", wearer=unit, implied=True))
            unit.vague = True

    def _take_in(self, thing: Thing, noun: Noun) -> None:
        if noun.place:
            self.put(thing, noun.place)
        if noun.wears:
            self.one(noun.wears).wearer = thing
        for role in _ROLES.values():
            if role in noun.details or _ROLES.get(noun.word) == role:
                self.roles[thing] = role
        if "equip-ed" in noun.details and thing.kind is CardType.GEAR:
            thing.wearer = thing.wearer or self.add(Thing(CardType.UNIT, implied=True))
        elif "equip-ed" in noun.details and not self.known(lambda gear: gear.wearer is thing):
            self.equip(thing)
        self.qualified.setdefault(thing, []).extend(noun.details)
        if "repeat-ed" in noun.details:
            self.repeated.add(thing)
        if "out" in noun.details:
            thing.bystander = True

    def _of_the_pair(self, noun: Noun) -> Thing | None:
        """ "One" and then "the other", of two alike that were spoken of together."""
        pair = self.pronouns.groups[-1] if self.pronouns.groups else []
        if len(pair) != 2 or pair[0].side != pair[1].side or any(each.card for each in pair):
            return None
        if noun.word == "one" and not (noun.determiner or noun.details or self._asked):
            self._singled_out = pair[0]
            if chooser := next((d for d in self._story.deeds if d.targets == pair), None):
                self.chosen_by[pair[0]] = chooser
            return pair[0]
        other = noun.determiner == "the" and noun.details == ["other"]
        if other and noun.word in ("one", "unit") and self._singled_out is pair[0]:
            return pair[1]
        return None

    def _target(self, owner: Noun | None) -> Thing:
        users = [d.thing for d in self._story.deeds if d.uses and d.thing]
        user = self.one(owner) if owner else only(users[:1])
        deed = self._story.deed_of(user)
        spell = user.kind is CardType.SPELL
        if deed is None and not self._story.deeds and (spell or texts.only_activates(user)):
            self._story.deeds.append(deed := Deed(Act.PLAY if spell else Act.ACTIVATE, user))
        if deed is None:
            raise Unsure("nothing has chosen a target")
        if not deed.targets:
            deed.targets.append(self.add(Thing(CardType.UNIT)))
        self.chosen_by[deed.targets[0]] = deed
        return only(deed.targets)

    def _pointed_at(self, word: str, fits: Fits) -> list[Thing]:
        subject = self._subject
        if subject and subject.card and word in ("him", "her") and subject not in self._meant:
            self.all(subject)  # "can Sett spend his buff"
        return self.pronouns.meant(word, fits, asked=self._asked)

    def _named(self, noun: Noun) -> list[Thing]:
        if noun.sort is not Sort.THING or "no" in noun.details:
            raise Unsure(f'"{noun.word}" is no card')
        if noun.determiner not in ("", "a") and (called := self.known(partial(is_called, noun))):
            return [only(called)]
        new = described(noun)
        several = not {"both", "all"}.isdisjoint(noun.details) and not noun.others
        count = noun.number or (2 if noun.plural or several else 1)
        one_of = (noun.word == "one" and not noun.details) or "some" in noun.details
        if one_of and self.pronouns.groups:
            raise Unsure("it is not clear which of them is meant")
        alike = self._alike(noun, new)
        if alike and (len(alike) == count or (noun.plural and not noun.number)):
            for old in alike:
                merge(old, new)
            return alike
        if len(alike) > count and (described_too := [old for old in alike if not old.card]):
            alike = described_too
            if len(alike) == count:
                merge(alike[0], new)
                return alike
        if len(alike) > count or count > _MOST_OF_A_KIND:
            raise Unsure("it is not clear which is meant")
        if self._asked and noun.determiner == "a" and self.known(partial(is_one_such, new)):
            raise Unsure("that may only be another word for a card already spoken of")
        if self._asked and self._may_be_known(noun, new):
            raise Unsure("it is not clear whether that is a unit already spoken of")
        new.maker = self._maker(noun, new)
        if noun.plural and not noun.number and not {"both", "all"} & set(noun.details):
            count = 1  # one unit stands for "units in base"
        copies = [replace(new, marks=[*new.marks], lacks=[*new.lacks]) for _ in range(count)]
        return [*map(self.add, copies)]

    def _alike(self, noun: Noun, new: Thing) -> list[Thing]:
        known = self.known(lambda old: old.kind is new.kind)
        if "new" in noun.details and noun.determiner == "the":
            new_ones = [old for old in known if _has_come(self._story, old)]
            if not (new_ones or self._story.has(Play)):
                raise Unsure('it is not clear which "the new one" is')
            return new_ones
        if noun.determiner == "the" and "other" in noun.details and noun.word in ("one", "unit"):
            raise Unsure('it is not clear which "the other" is')
        if {"other", "another", "new", "some"} & set(noun.details):
            return []
        if not new.card or (new.kind is CardType.SPELL and noun.determiner in ("a", "their", "my")):
            known = [old for old in known if old not in self.pronouns.mentions[-1]]
        if new.card:
            known = [old for old in known if old.card is new.card]
        elif "equip-ed" in noun.details and noun.determiner == "the" and new.is_unit:
            wearers = [gear.wearer for gear in self._story.things]
            known = [old for old in known if old in wearers]
        elif noun.word in _ROLES:
            known = [old for old in known if self._role_of(old) == _ROLES[noun.word]]
            known = [old for old in known if not (old.card and noun.determiner == "a")]
        elif noun.determiner in ("", "a") and noun.word not in ("mine", "theirs"):
            return []
        else:
            known = [old for old in known if could_be(old, new, noun)]
        if new.side is None:
            return known
        same = [old for old in known if old.side == new.side]
        return same or [old for old in known if old.side is None and (new.card or not old.card)]

    def _may_be_known(self, noun: Noun, new: Thing) -> bool:
        fresh = {"other", "another", "new", "some", "all", "own"} & set(noun.details)
        if (
            new.card
            or fresh
            or noun.word == "something"
            or noun.determiner == "a"
            or noun.plural
            or not new.is_unit
        ):
            return False
        earlier = self.known(lambda old: old.is_unit and old not in self.pronouns.mentions[-1])
        if noun.word not in ("mine", "theirs"):
            earlier = [old for old in earlier if not old.bystander]
        sided = [old for old in earlier if new.side in (None, old.side)]
        return any(new.token in (None, old.token) and not old.implied for old in sided)

    def _role_of(self, thing: Thing) -> str | None:
        attack = self._story.attack
        if attack and thing.is_unit and thing not in self.roles:
            moves = thing is attack.thing or thing in attack.along
            return "attack-ing" if moves else "defend-ing" if thing.place is Place.HERE else None
        return self.roles.get(thing)

    def _maker(self, noun: Noun, new: Thing) -> Thing | None:
        """ "The recruit" is the one that a card of the story makes."""
        if new.token is None or noun.determiner not in MADE_HERE:
            return None
        makers = self.known(lambda thing: can_make(thing, new))
        return only(makers) if makers else None


def can_make(maker: Thing, token: Thing) -> bool:
    made = (part.token for part in texts.parts(maker) if isinstance(part, PlayToken))
    return maker.text == "token" or any(token.token in ("", each) for each in made)


def _is_afield(thing: Thing) -> bool:
    return thing.place in (Place.HERE, Place.BATTLEFIELD)


def _has_come(story: Story, thing: Thing) -> bool:
    return is_played(story, thing) or thing.place is Place.DECK or thing.maker is not None


def is_played(story: Story, thing: Thing) -> bool:
    return story.deed_of(thing, Act.PLAY) is not None
