"""Passive abilities as lines."""

from typing import assert_never

from grammar.abilities import passives as p
from grammar.abilities.filters import Filter
from grammar.abilities.terms import Word
from grammar.cards.reading import changes, prices, statements, things
from grammar.cards.reading import glossary as g
from grammar.cards.reading.layout import Lines, clause, grouped, remarks, under
from grammar.wording import counted, listed, signed

_PARTS = {
    p.Part.TOTAL: "",
    p.Part.OPTIONAL: "on each optional additional cost",
    p.Part.REPEAT: "on each Repeat cost",
}


def passive(it: p.Passive) -> Lines:
    if isinstance(it, p.Modify):
        subject = clause(grouped(things.ref(it.things)), "has")
        had = changes.all_of(it.changes)
        heading = f"passive: {subject}"
        return [f"{heading} {had[0]}"] if len(had) == 1 else under(heading, had)
    return [f"passive: {_rule_change(it)}"]


def cost_change(it: p.CostChange) -> str:
    """The change alone, whatever it applies to."""
    return f"{prices.price(it.by)} {'more' if it.more else 'less'}" + remarks(
        it.times != 1 and f"times {statements.amount(it.times)}",
        it.minimum is not None and f"not below {it.minimum} Energy",
        _PARTS[it.part],
    )


def _rule_change(it: p.Passive) -> str:
    assert not isinstance(it, p.Modify)
    match it:
        case p.Forbid(events):
            return f"it cannot happen that {statements.event(events)}"
        case p.Bonus(events, amount):
            more = grouped(statements.amount(amount))
            return f"the amount is {more} greater when {statements.event(events)}"
        case p.Prevent(events, limit):
            return f"prevent {'all' if limit is None else limit} when {statements.event(events)}"
        case p.DoubleDamage(events):
            return f"double the amount when {statements.event(events)}"
        case p.AnyDamageKills(units):
            return f"any damage of yours is lethal to {_some(units)}"
        case p.Enters(what, ready):
            return clause(_some(what), f"enters {'ready' if ready else 'exhausted'}")
        case p.CostChange():
            return clause(_some(it.cards), f"costs {cost_change(it)}")
        case p.IgnoreCost(cards, ignoring):
            return clause(_some(cards), f"is played {g.IGNORING[ignoring]}")
        case p.ExtraCost(cards, price, optional, then_to):
            kind = "an optional" if optional else "a required"
            place = then_to is not None and f"if paid, it is played to {_place(then_to)}"
            cost = f"has {kind} additional cost of {prices.price(price)}{remarks(place)}"
            return clause(_some(cards), cost)
        case p.MayPlay(cards, zones, other_price, ignored):
            sources = listed([g.ZONES[zone] for zone in zones], "or")
            return f"you may play {_some(cards)} from your {sources}" + remarks(
                other_price and f"for {prices.price(other_price)} instead of its cost",
                ignored and g.IGNORING[ignored],
            )
        case p.MayPlayTo(cards, location, as_ambush):
            timing = remarks(as_ambush and "with Reaction timing, as for Ambush")
            return f"{clause(_some(cards), 'may')} also be played to {_place(location)}{timing}"
        case p.MayMoveTo(units, location):
            return f"the Standard Move of {_some(units)} reaches {_place(location)} from anywhere"
        case p.MoveToll(who, location, toll):
            each = f"for each unit after the first moved at once to {_place(location)}"
            return clause(_some(who, "player"), f"pays {prices.price(toll)} {each}")
        case p.HideFor(instead):
            return f"you may hide cards for {prices.price(instead)} instead"
        case p.ExtraFacedown(location):
            return f"one more card may be hidden at {_place(location)}"
        case p.MayLook(seen):
            return f"you may look at {things.ref(seen)}"
        case p.IgnoreKeyword(word, who, on, paid_for):
            return clause(_some(who, "player"), f"ignores {word}") + remarks(
                on is not None and f"on {things.some(on)}",
                paid_for is not None and f"while paying for {things.some(paid_for)}",
            )
        case p.StatusLimit(what, verb, limit):
            most = "any number of times" if limit is None else f"up to {counted(limit, 'time')}"
            return f"{clause(_some(what), 'can')} take the {g.verb_name(verb)} action {most}"
        case p.ExtraTrigger(sort, source):
            named = f"{sort} abilities" if isinstance(sort, Word) else "abilities"
            whose = f"your {named}" if source is None else f"the {named} of {_some(source)}"
            when = "" if isinstance(sort, Word) else f" when {statements.event(sort)}"
            return f"{whose} trigger one more time{when}"
        case p.NoTrigger(word, of):
            return f"{word} does not trigger for {_some(of)}"
        case p.SharedTriggers(of, verbs):
            kinds = listed([g.verb_name(verb) for verb in verbs])
            return f"for {_some(of)}, {kinds} effects each trigger on all of those"
        case p.VictoryScore(increase):
            return f"the Victory Score is {signed(increase)}"
        case p.ChannelLimit(runes):
            return f"players channel only {counted(runes, 'rune')} in their Channel Phase"
        case p.AnyNumberInDeck():
            return "a deck may hold any number of copies of me"
        case _:
            assert_never(it)


def _some(test: Filter, default: str = "thing") -> str:
    return grouped(things.some(test, default))


def _place(test: Filter) -> str:
    return _some(test, "location")
