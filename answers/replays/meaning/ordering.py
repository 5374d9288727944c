"""Settle what answers what, and what each spell is for."""

from answers.replays import texts
from answers.replays.meaning.telling import Telling, other
from answers.replays.story import (
    ME,
    THEM,
    Act,
    Deed,
    Link,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Word


def mend_responses(t: Telling) -> None:
    deeds = t.story.deeds
    if not deeds or deeds[0].link is not Link.RESPONSE or deeds[0].answers:
        return
    first = deeds[0]
    if first.asked:
        side = other(first.thing.side) if first.thing else None
        deeds.insert(0, Deed(Act.PLAY, t.things.add(Thing(CardType.SPELL, side=side))))
    elif len(deeds) == 2:
        deeds.reverse()
    else:
        raise Unsure("it does not say what is answered")


def fill_in_targets(story: Story, deed: Deed) -> None:
    """A counter is for the spell before it, and a spell for the only unit that there is."""
    thing, at = deed.thing, story.deeds.index(deed)
    if thing and not (deed.targets or deed.reaches) and texts.set_off_by(thing, itself=True):
        harmed = [c.thing for c in story.claims if c.thing and c.thing is not thing and not c.by]
        deed.reaches += [unit for unit in harmed if texts.chooses(thing, unit)]
    if thing is None or not deed.uses:
        return
    if texts.counters(thing) and not deed.targets:
        in_passing = not deed.asked or bool(story.bare)  # what it counters is not the point
        if at == 0 and (in_passing or any(thing in each.targets for each in story.deeds)):
            story.things.append(Thing(CardType.SPELL, side=other(thing.side), cost=1, implied=True))
            story.deeds.insert(0, Deed(Act.PLAY, story.things[-1]))
            at, deed.link = 1, Link.RESPONSE
        before = story.deeds[at - 1].thing if at else None
        if before is None or deed.link in (Link.AFTER, Link.LATER):
            raise Unsure("it does not say what is countered")
        deed.targets, deed.link = [before], Link.RESPONSE
    told = [*deed.targets, *deed.reaches]
    slow = deed.link is Link.RESPONSE and not thing.has(Word.REACTION) and not deed.asked
    if slow and thing.place is None and thing.card and texts.has_keyword(thing, Word.HIDDEN):
        thing.place = Place.HIDDEN  # nothing else would let it be played then
    others = [u for u in story.units if u is not thing and not u.bystander and not u.implied]
    others = [
        unit
        for unit in others
        if all(gear.wearer is not unit for gear in story.things) or not deed.asked
    ]
    others = [unit for unit in others if not story.deed_of(unit, Act.PLAY)]
    watcher = any(
        claim.by in others
        and claim.by
        and texts.triggers(claim.by)
        and not texts.set_off_by(claim.by, itself=True)
        for claim in story.claims
    )
    open_ = deed.asked and any(claim.what is Test.LEGAL for claim in story.claims)
    own = len(others) == 1 and thing.side is not None and others[0].side == thing.side
    watcher |= own and texts.is_for_friends(thing, others[0]) is False and len(story.deeds) > 1
    if not (told or open_ or watcher) and len(others) == 1 and thing.kind is CardType.SPELL:
        deed.reaches.append(others[0])
    if len(others) == 2 and _takes_one_of_each(thing, others) and set(told) <= set(others):
        deed.reaches += others if not open_ else []
    later = [d.thing for d in story.deeds[at + 1 :] if d.act is Act.PLAY]
    unreached = (*deed.targets, *later)
    deed.reaches = [each for each in dict.fromkeys(deed.reaches) if each not in unreached]
    if (
        deed.targets
        and len(deed.targets) > texts.most_targets(thing, deed.targets[0]) * (1 + len(deed.using))
        and thing.kind is CardType.SPELL
    ):
        raise Unsure("the card does not choose so many")


def _takes_one_of_each(spell: Thing, units: list[Thing]) -> bool:
    """As Challenge does: one unit of either side."""
    paired = len(texts.choices(spell, units[0])) == 2 and spell.kind is CardType.SPELL
    either = paired and texts.is_for_friends(spell, units[0]) is None
    return either and {unit.side for unit in units} == {ME, THEM}
