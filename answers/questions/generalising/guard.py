"""Whether a card's own text could be an exception to a principle, or be what is asked about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from answers.questions.finding.topics import Verdict
from answers.questions.generalising.bearings import bearings, known_concepts, waivers
from answers.questions.generalising.description import Description
from answers.questions.language.words import BREAK, split
from answers.questions.settled.clauses import Clauses
from answers.questions.settled.patterns import named
from answers.questions.settled.principles import Principle
from answers.questions.settled.thesaurus import thesaurus

# With one of these, a "no" may mean that something does happen.
_REVERSING = "not no only off stop lose expire ignore skip must need optional mistarget wasted free"
# An asked clause of nothing else leaves its subject to the scene: "does that count".
_THIN = "@soft work count matter legal illegal can"
_TIMES = "their-turn showdown any-showdown combat in-response respond chain defend anytime"
_AMOUNTS = "@keyword @cost pay might damage xp point"
# The trait that a card needs in order to bring each about.
_DONE_BY = {"push": "move", "countered": "counter", "die": "kill", "deathknell": "kill"} | {
    deed: deed
    for deed in ("kill", "counter", "stun", "bounce", "banish", "pump", "shrink", "buff", "deal")
}
_AIMED = {"target", "hit", *_DONE_BY} - {"die", "deathknell", "counter", "countered"}
_UNITS = ("unit", "token", "recruit", "sprite", "champion", "attacker", "defender", "tank")
_KINDS = {"gear": "gear", "equipment": "gear", "gold": "gear", "legend": "legend"}
_KINDS |= dict.fromkeys(_UNITS, "unit")
_DECK_BUILDING = ("103", "486")


@dataclass(frozen=True)
class Case:
    """A question in general terms, and the descriptions that made it so."""

    question: Clauses
    descriptions: Sequence[Description]

    def could_turn_on(self, trait: str) -> bool:
        return bool(bearings()[trait].asked & self._asked)

    def could_stand(self) -> bool:
        """What can be told before a principle is looked for."""
        line = " ".join(self.question.concepts)
        if any(each.unless and each.unless.search(line) for each in self.descriptions):
            return False
        if "unit" in self._asked and self._confuses_units():
            return False
        return self._asked <= known_concepts() and not any(self.exceptions(frozenset(), "no"))

    def stands(self, principle: Principle, verdict: Verdict) -> bool:
        if any(doc != "core" or rule.startswith(_DECK_BUILDING) for doc, rule in principle.rules):
            return False  # a ban, a domain or a tag could decide it
        if verdict == "yes" and not self._allows_yes():
            return False
        return not any(self.exceptions(_implied(principle.text), verdict))

    def exceptions(self, implied: frozenset[str], verdict: Verdict) -> Iterator[str]:
        """The traits that could overturn the verdict."""
        said = self.question.said
        plain_no = verdict == "no" and self._asked.isdisjoint(named(_REVERSING))
        keywords = named("@keyword deathknell empowered")
        waived = self._waived(plain_no)
        for description in self.descriptions:
            others = (each.outcome for each in self.descriptions if each.card != description.card)
            asked = self._asked.union(*others)
            for trait in description.traits - description.carries - waived:
                if (bearing := bearings().get(trait)) is None:
                    yield trait
                    continue
                told = bearing.told_by & said and (description.credited or trait in keywords)
                bears = bearing.asked & asked or bearing.anywhere & (said | implied)
                if bears and not told and not (bearing.only_rules_out and plain_no):
                    yield trait

    @cached_property
    def _asked(self) -> frozenset[str]:
        asked = frozenset(self.question.concepts[: self.question.scene])
        said = self.question.said
        asked = said - {BREAK} if asked <= named(_THIN) else asked
        allowed = self.question.opener == "can" or asked & {"legal", "illegal", "work"}
        timed = bool(allowed and said & named(_TIMES))
        lacking = bool(asked & named("play use flip legal") and said & named("no not nobody empty"))
        return asked.union(["timed"] * timed, ["lacking"] * lacking)

    def _confuses_units(self) -> bool:
        """Two units that go by the same words would be read as one."""
        units = [each for each in self.descriptions if each.name.words.endswith("unit")]
        return any(
            one.card != other.card and one.name.words == other.name.words
            for one, other in combinations(units, 2)
        )

    def _waived(self, plain_no: bool) -> set[str]:
        asked = self._asked | {self.question.opener}
        return {
            trait
            for waiver in waivers()
            if waiver.asked <= asked and (plain_no or not waiver.only_for_no)
            if not waiver.anywhere or waiver.anywhere & self.question.said
            for trait in waiver.traits
        }

    def _allows_yes(self) -> bool:
        """That a spell may do a thing does not mean that this one does, or does it to that."""
        acts = any(each.acts for each in self.descriptions)
        if any(each.only_no for each in self.descriptions):
            return False
        if self._asked & named("@number") and (acts or self._asked & named(_AMOUNTS)):
            return False
        if {"pay", "extra"} <= self.question.said and self.question.opener == "can":
            return False  # how much must be paid is up to the card
        needed = {_DONE_BY[concept] for concept in self._asked & _DONE_BY.keys()}
        needed |= {f"chooses-{kind}" for kind in self._aimed_at()}
        return not acts or not needed.difference(*(each.traits for each in self.descriptions))

    def _aimed_at(self) -> set[str]:
        """The kind of thing that the asked deed is done to, or each kind that "it" could be."""
        concepts, end = self.question.concepts, self.question.scene
        deeds = [at for at in range(end) if concepts[at] in _AIMED]
        if not deeds:
            return set()
        objects = [_KINDS[each] for each in concepts[deeds[0] + 1 : end] if each in _KINDS]
        return set(objects[:1] or (_KINDS[each] for each in concepts if each in _KINDS))


@cache
def _implied(answer: str) -> frozenset[str]:
    """What a principle turns on, though the question may not say it. Deflect is only an example."""
    said = named("@keyword enter discount die kill") - {"deflect"}
    return said.intersection(thesaurus().concepts(split(answer)))
