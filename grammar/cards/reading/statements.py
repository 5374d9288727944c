"""Amounts, conditions and events as phrases."""

from typing import assert_never

from grammar.abilities import amounts as a
from grammar.abilities import conditions as c
from grammar.abilities.filters import IS_HERE
from grammar.abilities.patterns import On
from grammar.abilities.terms import Op, Verb
from grammar.cards.reading import glossary as g
from grammar.cards.reading import things
from grammar.cards.reading.layout import article, clause, grouped, remarks, slot
from grammar.wording import listed

_TOWARDS = (Verb.MOVE, Verb.PLAY, Verb.ATTACH)
_BY_NOBODY = {
    Verb.SHOWDOWN: "a showdown begins",
    Verb.COMBAT: "a combat begins",
    Verb.END_COMBAT: "a combat ends",
}


def amount(value: a.Amount) -> str:
    match value:
        case a.Quantity():
            return g.QUANTITIES[value]
        case int():
            return str(value).replace("-", "−")
        case a.Count(counted, repeats):
            return f"the number of {things.kind(counted, plural=True)}{', with repeats' * repeats}"
        case a.Measure(stat, of, fold):
            how = "" if fold is a.Fold.ONE else f"{fold} "
            return things.owned(of, how + g.STATS[stat])
        case a.Tally(events, total):
            measure = "total amount" if total else "number of times"
            return f"the {measure} this turn that {event(events)}"
        case a.TagsAmong(among, tags):
            return f"how many of the tags {listed(tags)} are among {grouped(things.members(among))}"
        case a.Sum(terms):
            return " plus ".join(grouped(amount(term)) for term in terms) or "an empty sum"
        case a.Product(factor, inner):
            return f"{amount(factor)} × {grouped(amount(inner))}"
        case _:
            assert_never(value)


def condition(test: c.Condition) -> str:
    match test:
        case c.Fact():
            return g.FACTS[test]
        case c.Is(subject, passes):
            return clause(grouped(things.any_of(subject)), things.predicate(passes))
        case c.Compare(a.Count(counted, False), Op.AT_LEAST, 1):
            return f"there is {article(things.kind(counted))}"
        case c.Compare(left, op, right):
            return f"{grouped(amount(left))} is {g.OPS[op]} {grouped(amount(right))}"
        case c.Did(name):
            return f"{slot(name)} was done in full"
        case c.InPhase(phase):
            return f"it is the {g.verb_name(phase).title()}"
        case c.Unless(c.Did(name)):
            return f"{slot(name)} was not done in full"
        case c.Unless(inner):
            return f"it is not so that {grouped(condition(inner))}"
        case c.Either(parts):
            return "either " + " or ".join(f"({condition(part)})" for part in parts)
        case c.Both(parts):
            return "both " + " and ".join(f"({condition(part)})" for part in parts)
        case _:
            assert_never(test)


def event(on: On) -> str:
    words = [_happening(on)]
    if on.threshold is not None:
        words.append(f"to {on.threshold} or more")
    if on.origin is not None:
        words.append(f"from {grouped(things.some(on.origin, 'location'))}")
    if on.where is not None:
        place = grouped(things.some(on.where, "thing" if on.verb is Verb.ATTACH else "location"))
        here = on.where == IS_HERE and on.verb not in _TOWARDS
        words.append("here" if here else f"{'to' if on.verb in _TOWARDS else 'at'} {place}")
    if on.from_zones:
        words.append(f"out of {listed([g.ZONES[zone] for zone in on.from_zones], 'or')}")
    if on.to_zone is not None:
        words.append(f"into {g.ZONES[on.to_zone]}")
    if on.by is not None:
        words.append(f"through {grouped(things.some(on.by, 'source'))}")
    return " ".join(words) + remarks(
        on.causes and f"caused by {listed([g.verb_name(verb) for verb in on.causes], 'or')}",
        on.when is not None and f"only while {condition(on.when)}",
        on.nth is not None and f"only the {_ordinal(on.nth)} time each turn",
        on.one_or_more and "once, however many at the same moment",
        on.at_least != 1 and f"only if there are at least {on.at_least}",
    )


def events(patterns: tuple[On, ...]) -> str:
    return ", or ".join(map(event, patterns)) or "nothing happens"


def _happening(on: On) -> str:
    does, undergoes = g.EVENTS[on.verb]
    what = None if on.what is None else grouped(things.some(on.what))
    if on.who is None and (what or "{}" in does):
        return clause(what or "anything", undergoes)
    if on.who is None and on.verb in _BY_NOBODY:
        return _BY_NOBODY[on.verb]
    who = "any player" if on.who is None else grouped(things.some(on.who, "player"))
    if "{}" in does:
        return clause(who, does.format(what or "anything"))
    return clause(who, does) + (f" with {what}" if what else "")


def _ordinal(number: int) -> str:
    return {1: "first", 2: "second", 3: "third"}.get(number, f"{number}th")
