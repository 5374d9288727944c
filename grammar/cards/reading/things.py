"""References and filters as noun phrases."""

import re
from dataclasses import dataclass, field
from typing import assert_never

from grammar.abilities import filters as f
from grammar.abilities import references as r
from grammar.abilities.facts import CardType, Domain
from grammar.abilities.references import Role
from grammar.abilities.terms import State, Zone
from grammar.cards.reading import glossary as g
from grammar.cards.reading import statements
from grammar.cards.reading.layout import article, grouped, slot
from grammar.wording import listed

_SIDES: dict[f.Filter, str] = {f.FRIENDLY: "friendly", f.ENEMY: "enemy"}
_PERSONAL = (Zone.HAND, Zone.DECK, Zone.RUNE_DECK, Zone.TRASH, Zone.CHAMPION, Zone.BANISHMENT)


@dataclass(slots=True)
class _Noun:
    adjectives: list[str] = field(default_factory=list)
    heads: list[str] = field(default_factory=list)
    tails: list[str] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)

    def text(self, default: str, *, plural: bool = False) -> str:
        head = " ".join(self.heads) or default
        if plural:
            head = " or ".join(map(_plural, head.split(" or ")))
        text = " ".join([*self.adjectives, head, *self.tails])
        link = "each of which" if plural else "that"
        return f"{text} {link} {' and '.join(self.clauses)}" if self.clauses else text


def ref(things: r.Ref) -> str:
    """All that a reference means, such as "each enemy unit"."""
    match things:
        case Role():
            return g.ROLES[things]
        case r.Slot(name):
            return slot(name)
        case r.Kept(name):
            return f"{slot(name)} (from when I was played)"
        case r.Every():
            return f"each {kind(things)}"
        case r.Those(among, filters):
            return f"each {_noun(filters).text('one')} among {grouped(members(among))}"
        case r.Related(relation, of):
            return owned(of, g.RELATIONS[relation])
        case r.Together(parts):
            return listed([grouped(ref(part)) for part in parts]) or "nothing"
        case r.Top(count, whose, deck):
            cards = "card" if count == 1 else f"{grouped(statements.amount(count))} cards"
            return f"the top {cards} of {owned(whose, g.ZONES[deck])}"
        case r.TopUntil(found):
            return f"the top of your Main Deck down to the first {_noun((found,)).text('card')}"
        case _:
            assert_never(things)


def owned(owner: r.Ref, thing: str) -> str:
    if owner is Role.ME or owner is Role.YOU:
        return f"{'my' if owner is Role.ME else 'your'} {thing}"
    if isinstance(owner, Role | r.Slot):
        return f"{ref(owner)}'s {thing}"
    return f"the {thing} of {grouped(ref(owner))}"


def kind(things: r.Ref, *, plural: bool = False) -> str:
    """What the things are, with no article, to follow a number."""
    if isinstance(things, r.Those):
        some = _noun(things.filters).text("thing", plural=plural)
        return f"{some} among {grouped(members(things.among))}"
    if things is Role.OPPONENTS or things is Role.OTHER_PLAYERS or things is Role.EVERYONE:
        return ref(things).removeprefix("each ") + "s" * plural
    if not isinstance(things, r.Every):
        return f"{'things' if plural else 'thing'} among {grouped(ref(things))}"
    zones, filters = things.zones, things.filters
    if all(zone in g.DWELLERS for zone in zones):
        noun, default = _noun(filters), " or ".join(g.DWELLERS[zone] for zone in zones)
        implied = zones == (Zone.BOARD,) and {"unit", "gear", "unit or gear"} & set(noun.heads)
        if not implied and noun.heads not in ([], [default]):
            noun.tails.insert(0, f"among {_plural(default)}")
        return noun.text(default, plural=plural)
    personal = all(zone in _PERSONAL for zone in zones)
    owner = next((each for each in filters if personal and isinstance(each, f.OwnedBy)), None)
    noun = _noun(tuple(each for each in filters if each is not owner))
    names = [f"any {g.ZONES[z]}" if z in _PERSONAL and not owner else g.ZONES[z] for z in zones]
    places = owned(owner.players, listed(names, "or")) if owner else listed(names, "or")
    places = re.sub("^each ", "any ", places)
    noun.tails.insert(0, f"{'on' if zones[0] in (Zone.CHAIN, Zone.BOARD) else 'in'} {places}")
    default = "card" if personal else "item" if zones == (Zone.CHAIN,) else "object"
    return noun.text(default, plural=plural)


def members(things: r.Ref) -> str:
    return f"the {kind(things, plural=True)}" if isinstance(things, r.Every) else ref(things)


def any_of(things: r.Ref) -> str:
    """One of the things is enough."""
    if isinstance(things, r.Together):
        return listed([grouped(any_of(part)) for part in things.parts], "or") or "nothing"
    text = ref(things)
    return article(text.removeprefix("each ")) if text.startswith("each ") else text


def some(test: f.Filter, default: str = "thing") -> str:
    """Something that passes the filter, such as "an enemy unit"."""
    if isinstance(test, f.Among):
        return any_of(test.things)
    if isinstance(test, f.AnyOf) and _head(test) is None:
        return listed([grouped(some(each, default)) for each in test.filters], "or")
    return article(_noun((test,)).text(default))


def predicate(test: f.Filter) -> str:
    """What is true of something that passes the filter, in the third person."""
    if head := _head(test):
        return f"is {article(head)}"
    if words := _adjective(test) or _tail(test):
        return f"is {words}"
    match test:
        case f.HasKeyword(word):
            return f"has {word}"
        case f.Holding(what, op, count):
            there = _noun((what,)).text("permanent", plural=count != 1)
            return f"has {g.OPS[op]} {count} {grouped(there)} there"
        case f.Measures(stat, op, amount):
            return f"has {g.STATS[stat]} {g.OPS[op]} {grouped(statements.amount(amount))}"
        case f.SameName(other):
            return f"shares a name with {grouped(any_of(other))}"
        case f.Chooses(target):
            return f"targets {grouped(some(target))}"
        case f.Provided(condition):
            return f"passes this test: ({statements.condition(condition)})"
        case f.Among(things):
            return f"is {grouped(any_of(things))}"
        case f.Not(inner):
            return _denied(
                predicate(inner), simple=not isinstance(inner, f.Not | f.AnyOf | f.AllOf)
            )
        case f.AnyOf(filters):
            parts = [predicate(each) for each in filters]
            if all(part.startswith("is ") for part in parts):
                return f"is either {' or '.join(grouped(part[3:]) for part in parts)}"
            return f"passes this test: (it {' or it '.join(parts)})"
        case f.AllOf():
            return f"is {grouped(some(test))}"
        case CardType() | Domain() | State() | f.Tagged() | f.ControlledBy() | f.OwnedBy():
            raise AssertionError("worded above")
        case f.FriendlyTo() | f.At() | f.AbilityOf() | f.PlayedFrom():
            raise AssertionError("worded above")
        case _:
            assert_never(test)


def _denied(text: str, *, simple: bool) -> str:
    verb, _, rest = text.partition(" ")
    if not simple:
        return f"fails this test: (it {text})"
    if verb == "is":
        return f"is not {rest}"
    plain = {"has": "have", "passes": "pass"}.get(verb, verb.removesuffix("s"))
    return f"does not {plain} {rest}"


def _noun(filters: tuple[f.Filter, ...]) -> _Noun:
    noun = _Noun()
    flat = [t for each in filters for t in (each.filters if isinstance(each, f.AllOf) else (each,))]
    for test in flat:
        if head := _head(test):
            noun.heads.append(head)
        elif adjective := _adjective(test):
            noun.adjectives.append(adjective)
        elif tail := _tail(test):
            noun.tails.append(tail)
        else:
            noun.clauses.append(predicate(test))
    if {"ability", "activated ability"} <= set(noun.heads):
        noun.heads.remove("ability")
    noun.heads.sort(key=lambda head: {"champion": -1, "token": 1, "card": 2}.get(head, 0))
    return noun


def _head(test: f.Filter) -> str | None:
    if isinstance(test, CardType):
        return test.value
    if isinstance(test, State):
        return g.STATE_NOUNS.get(test)
    if isinstance(test, f.AnyOf):
        heads = [_head(each) for each in test.filters]
        return " or ".join(filter(None, heads)) if len(heads) > 1 and all(heads) else None
    return None


def _adjective(test: f.Filter) -> str | None:
    if isinstance(test, Domain):
        return f"{test}-domain"
    if isinstance(test, State):
        return g.STATE_ADJECTIVES.get(test)
    if isinstance(test, f.Tagged):
        return test.tag
    if isinstance(test, f.Not) and isinstance(test.filter, CardType | State | f.Tagged):
        word = _head(test.filter) or _adjective(test.filter)
        return f"non-{word}" if word else None
    return _SIDES.get(test)


def _tail(test: f.Filter) -> str | None:
    match test:
        case State():
            return g.STATE_PHRASES.get(test)
        case f.Not(f.Among(things)):
            return f"other than {grouped(any_of(things))}"
        case f.ControlledBy(players):
            return f"controlled by {grouped(any_of(players))}"
        case f.OwnedBy(players):
            return f"owned by {grouped(any_of(players))}"
        case f.FriendlyTo(other):
            return f"friendly to {grouped(any_of(other))}"
        case f.At(place):
            return "here" if place == f.IS_HERE else f"at {grouped(some(place, 'location'))}"
        case f.AbilityOf(source):
            return f"belonging to {grouped(some(source))}"
        case f.PlayedFrom(zone):
            return f"played from {g.ZONES[zone]}"
        case _:
            return None


def _plural(noun: str) -> str:
    if noun.endswith(("gear", "s")):
        return noun
    return noun.removesuffix("y") + "ies" if noun.endswith("y") else f"{noun}s"
