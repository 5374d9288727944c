"""Cards whose outcome may turn on something that no world changes."""

from answers.replays import texts
from answers.replays.story import (
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities import amounts, conditions, effects, filters, references
from grammar.abilities.facts import CardType, Domain
from grammar.abilities.references import Relation, Role
from grammar.abilities.terms import Stat, State, Verb, Zone
from rules_engine.queries.mentions import mentions

_FATES = (
    Verb.KILL,
    Verb.DAMAGE,
    Test.SURVIVES,
    Test.LOST,
    Test.MIGHT,
    Test.WHAT_MIGHT,
    Test.OUTCOME,
)


_TESTS = (conditions.Is, conditions.Compare, amounts.Count)


_UNVARIED: tuple[object, ...] = (
    amounts.Tally,
    effects.Name,
    effects.PayAny,
    amounts.TagsAmong,
    Stat.TURNS,
    effects.NewChoices,
)
_UNVARIED += (State.CHOSEN_CHAMPION, Role.BANISHED_WITH_THIS, filters.SameName)


def check_variable(story: Story) -> None:
    """Raise `Unsure` if the outcome may turn on something that no world changes."""
    timing = all(claim.what in (Test.LEGAL, Verb.COUNTER) for claim in story.claims)
    vague = [thing for thing in story.things if thing.card is None and not thing.implied]
    for thing in story.things:
        if (
            timing
            and thing.kind is CardType.SPELL
            and not texts.counters(thing)
            and not _is_picky(thing)
        ):
            continue
        if thing.has(*_UNVARIED):
            raise Unsure("a card depends on more than the question says")
        tests = [p for p in texts.parts(thing) if isinstance(p, _TESTS)]
        if filters.Tagged in mentions(tuple(tests)) and not thing.is_equipment:
            raise Unsure("a card depends on what else is there")
        tags = {p.tag for p in texts.parts(thing) if isinstance(p, filters.Tagged)} - {
            "Equipment",
            "Recruit",
        }
        coloured = any(
            isinstance(p, Domain) for c in texts.choices(thing, thing) for p in mentions(c)
        )
        if (tags or coloured or _chooses_by_domain(thing)) and any(t.token is None for t in vague):
            raise Unsure("a card depends on which unit it is")
        if any(map(_looks_around, tests)) and not story.bare:
            raise Unsure("a card depends on what else is there")
        if thing.has(amounts.Measure) and thing.has(Zone.HAND) and thing.has(effects.Deal):
            raise Unsure("a card depends on what is in hand")
        if (
            thing.kind is CardType.SPELL
            and not (thing.card or thing.text)
            and any(claim.what in _FATES and claim.by is None for claim in story.claims)
        ):
            raise Unsure("it does not say what the spell does")


def _is_picky(spell: Thing) -> bool:
    """Whether what it may choose turns on a tag, a domain or some other condition."""
    choices = tuple(part for part in texts.parts(spell) if isinstance(part, effects.Choose))
    found = mentions(choices)
    return not found.isdisjoint((filters.Tagged, filters.Provided, *Domain, *_UNVARIED))


def _looks_around(test: object) -> bool:
    """Whether it counts permanents or battlefields elsewhere than at the card's own place."""
    found = mentions(test)
    near = not found.isdisjoint((Role.HERE, Relation.LOCATION))
    return not (near or found.isdisjoint((Zone.BOARD, Zone.BATTLEFIELDS)))


def _chooses_by_domain(thing: Thing) -> bool:
    pools = (part for part in texts.parts(thing) if isinstance(part, references.Every))
    return any(isinstance(part, Domain) for pool in pools for part in mentions(pool))
