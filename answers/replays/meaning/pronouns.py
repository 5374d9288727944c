"""What "it", "he" and "them" stand for."""

from collections.abc import Callable

from answers.replays import texts
from answers.replays.story import THEM, Happening, Story, Thing, Unsure, only
from grammar.abilities.facts import CardType

Fits = Callable[[Thing], object]


class Pronouns:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._last_it: Thing | None = None
        self.mentions: list[list[Thing]] = [[]]  # by clause
        self.groups: list[list[Thing]] = []  # what "them" could mean
        self.sources: set[Thing] = set()  # of the abilities that are spoken of

    def meant(self, word: str, fits: Fits, *, asked: bool) -> list[Thing]:
        def suits(thing: Thing) -> bool:
            person = thing.is_unit or thing.kind is CardType.LEGEND
            return bool(fits(thing)) and (person or word not in ("he", "she", "him", "her"))

        said = [[*dict.fromkeys(filter(suits, clause))] for clause in reversed(self.mentions)]
        everyone = [*dict.fromkeys(thing for clause in said for thing in clause)]
        named = [thing for thing in everyone if thing.card]
        if word in ("he", "she", "him", "her") and named:
            champions = [thing for thing in named if thing.card and "," in thing.card.name]
            # After "First Mate readies my guy", it may be either.
            latest = next(filter(None, said))
            rivals = [t for t in latest if t in self._patients() and t.side != THEM and not t.card]
            return [only(champions or [*named, *rivals])]
        latest = next(filter(None, said), [])
        if word in ("them", "they"):
            groups = (each for each in reversed(self.groups) if all(map(suits, each)))
            return next(groups, None) or [only([t for t in latest if _has_a_plural_name(t)])]
        meant = self._it(latest, everyone, asked=asked)
        # A champion is seldom "it" if a nameless unit has been spoken of.
        champion = meant.card and "," in meant.card.name and meant is not self._last_it
        if champion and any(t.is_unit and not t.card for t in everyone):
            raise Unsure('it is not clear what "it" is')
        rivals = [t for t in everyone if t.is_unit and not t.bystander]
        if (
            self._story.attack
            and rivals[1:]
            and meant.is_unit
            and meant is not self._last_it
            and asked
        ):
            raise Unsure('"it" may be either of those who fight')
        self._last_it = meant
        return [meant]

    def _it(self, latest: list[Thing], everyone: list[Thing], *, asked: bool) -> Thing:
        """What is acted on, rather than what acts; and what "it" has meant so far."""
        story = self._story
        doers = [deed.thing for deed in story.deeds if deed.uses]
        doers += [each.by for each in story.premises]
        doers += [claim.by for claim in story.claims if not _fights(claim)]
        passive = [t for t in latest if not (t.bystander or t in doers)]
        if latest[1:] and all(t in self.sources and texts.greets_units(t) for t in passive):
            passive = [t for t in latest if t.is_unit and t not in self.sources] or passive
        if self._last_it and self._last_it in passive:
            return self._last_it
        last = self._last_it
        if last in everyone and last not in (*latest, *doers) and last and last.is_unit and passive:
            raise Unsure('it is not clear what "it" is')
        watching = all(t.bystander and t.card and "," in t.card.name for t in latest)
        earlier = [t for t in everyone if t not in latest and t.is_unit and not t.card]
        if watching and len(earlier) == 1:
            return earlier[0]
        if not passive and len(latest) == 1 and texts.greets_units(latest[0]):
            # "I play X, does it die" asks of the unit that X is played against.
            others = [t for t in everyone if t.is_unit and t is not latest[0]]
            if others and asked:
                told = [t for t in others if t.marks or latest[0] in self.sources]
                return only([t for t in told if t.side != latest[0].side])
        return only(passive or latest)

    def _patients(self) -> list[Thing | None]:
        aimed = [thing for deed in self._story.deeds for thing in (*deed.targets, *deed.reaches)]
        return [*aimed, *(each.thing for each in self._story.premises)]


def _fights(claim: Happening) -> bool:
    """Whether it is asked what a unit does in combat, so that either unit may be "it"."""
    unit = claim.by
    return bool(unit and unit.is_unit and claim.what not in texts.does(unit) and claim.thing)


def _has_a_plural_name(thing: Thing) -> bool:
    return thing.card is not None and thing.card.name.endswith("s") and "," not in thing.card.name
