"""Cards whose outcome may turn on something that no world changes."""

from answers.replays import texts
from answers.replays.playing.live import Live
from answers.replays.story import Happening, Story, Test, Thing, Unsure
from grammar.abilities import amounts, conditions, effects, filters, references
from grammar.abilities.facts import CardType, Domain
from grammar.abilities.references import Relation, Role
from grammar.abilities.terms import Stat, State, Verb, Zone
from rules_engine.queries.mentions import mentions

FATES = (Verb.KILL, Verb.WIN_COMBAT, Test.SURVIVES, Test.LOST, Test.OUTCOME)
MIGHTS = (Test.MIGHT, Test.WHAT_MIGHT, Test.MIGHT_BECOMES, State.MIGHTY)
_TESTS = (conditions.Is, conditions.Compare, amounts.Count)
_UNVARIED: tuple[object, ...] = (amounts.Tally, amounts.TagsAmong, Stat.TURNS)
_UNVARIED += (State.CHOSEN_CHAMPION, Role.BANISHED_WITH_THIS, filters.SameName)
_PLAIN_TAGS = {"Equipment", "Recruit"}


def doubt_of_a_no(story: Story, live: Live) -> str:
    """Why only a yes can be trusted, if that is so. Raises `Unsure` if not even a yes can.

    A card that counts what else is there, or what has happened, finds little on our board. If
    it acts all the same, the story has told enough.
    """
    _check_the_spells(story)
    doubt = ""
    for thing in story.things:
        if _has_no_effect(story, live, thing):
            continue
        _check_the_choices(story, live, thing)
        if found := _dependence(story, live, thing):
            if not all(_is_shown_by_a_yes(story, claim) for claim in story.claims):
                raise Unsure(found)
            doubt = found
    return doubt


def _check_the_spells(story: Story) -> None:
    blank = any(t.kind is CardType.SPELL and not (t.card or t.text) for t in story.things)
    for claim in story.claims:
        if blank and claim.by is None and claim.what in (*FATES, *MIGHTS, Verb.DAMAGE):
            raise Unsure("it does not say what the spell does")
        threats = [
            deed.thing
            for deed in story.deeds
            if claim.stopper and deed.thing and deed.thing.side != claim.stopper.side
            if claim.thing in (*deed.targets, *deed.reaches)
        ]
        if len(threats) > 1 and any(threat.implied for threat in threats):
            raise Unsure("it is not clear what it is to be saved from")


def _is_of_a_play(story: Story) -> bool:
    return all(claim.what in (Test.LEGAL, Verb.COUNTER) for claim in story.claims)


def _has_no_effect(story: Story, live: Live, thing: Thing) -> bool:
    """Of a spell that is countered, or of which it is asked only whether it can be played."""
    if thing.kind is not CardType.SPELL:
        return False
    if _is_of_a_play(story):
        choices = tuple(part for part in live.nodes(thing) if isinstance(part, effects.Choose))
        picky = (filters.Tagged, filters.Provided, *Domain, *_UNVARIED)
        return not texts.counters(thing) and mentions(choices).isdisjoint(picky)
    counters = (deed.thing for deed in story.deeds if thing in deed.targets and deed.thing)
    return any(texts.counters(each) and not each.has(effects.If, effects.Pay) for each in counters)


def _check_the_choices(story: Story, live: Live, thing: Thing) -> None:
    if live.on(thing, effects.Name):
        raise Unsure("a card depends on more than the question says")
    if all(live.on(thing, part) for part in (amounts.Measure, Zone.HAND, effects.Deal)):
        raise Unsure("a card depends on what is in hand")
    nodes = live.nodes(thing)
    tags = {part.tag for part in nodes if isinstance(part, filters.Tagged)} - _PLAIN_TAGS
    pools = tuple(part for part in nodes if isinstance(part, references.Every))
    nameless = any(not (t.card or t.implied or t.token is not None) for t in story.things)
    if nameless and (tags or not mentions(pools).isdisjoint(Domain)):
        raise Unsure("a card depends on which unit it is")


def _dependence(story: Story, live: Live, thing: Thing) -> str:
    redirects = live.on(thing, effects.NewChoices) and not _is_of_a_play(story)
    if redirects or live.on(thing, *_UNVARIED):
        return "a card depends on more than the question says"
    tests = tuple(part for part in live.nodes(thing) if isinstance(part, _TESTS))
    if Zone.FACEDOWN in mentions(tests):
        return "a card depends on what is hidden"
    tagged = filters.Tagged in mentions(tests) and not thing.is_equipment
    if tagged or (any(map(_looks_around, tests)) and not story.bare):
        return "a card depends on what else is there"
    return ""


def _looks_around(test: object) -> bool:
    """Whether it counts permanents or battlefields elsewhere than at the card's own place."""
    found = mentions(test)
    near = not found.isdisjoint((Role.HERE, Relation.LOCATION))
    return not (near or found.isdisjoint((Zone.BOARD, Zone.BATTLEFIELDS)))


def _is_shown_by_a_yes(story: Story, claim: Happening) -> bool:
    if claim.what in MIGHTS or (claim.what is Test.COSTS and claim.amount is not None):
        others = (thing for thing in story.things if thing is not claim.thing)
        return any(thing.bystander or thing.place for thing in others)
    return not (claim.negated or claim.stopper or claim.what in FATES)
