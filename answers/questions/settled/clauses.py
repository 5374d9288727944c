"""A general question as concepts: the clause that asks, and then the scene."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from answers.data_files import data_lines
from answers.questions.language.reading import Question
from answers.questions.language.words import BREAK
from answers.questions.settled.patterns import Line, may_match, named, pattern
from answers.questions.settled.rewording import reworded
from answers.questions.settled.thesaurus import thesaurus

_SEATS = {"me": "opp", "my": "their", "my-turn": "their-turn"}
_SEATS |= {theirs: mine for mine, theirs in _SEATS.items()}
_OWN = {"opp": "me", "their": "my", "their-turn": "my-turn"}
_NOUNS = "unit rune legend gear gold champion token attacker defender tank"
_TRAITS = "@state tank backline ganking temporary deathknell deflect assault shield ambush"
_IN_A_COMPOUND = "be get have own that already recruit sprite plus-1 main-deck tallied"


@dataclass(frozen=True)
class Clauses:
    opener: str
    """`can`, `do` (which stands for "is" too) or an open word such as `how`."""
    concepts: tuple[str, ...]
    scene: int
    """Where the asked clause stops."""
    source: "Clauses | None" = None
    """The question that this is a plainer reading of."""

    @cached_property
    def said(self) -> frozenset[str]:
        return frozenset(self.concepts)

    @cached_property
    def dropped(self) -> frozenset[str]:
        """What was said in asides that have been left out."""
        return self.source.said - self.said if self.source else frozenset()

    def places(self, concepts: Collection[str]) -> set[int]:
        return {at for at, concept in enumerate(self.concepts) if concept in concepts}

    def has(self, run: str) -> bool:
        """Whether the run is in it, or was before it was put more plainly."""
        slight = self.places(named("@slight"))
        here = any(Line(self.concepts, slight, slight).spans(pattern(run)))
        return here or (self.source is not None and self.source.has(run))

    def reversing(self, told: Collection[int]) -> set[int]:
        """Where a "not", an "only" or a "they" bears on what is asked or on what was `told`."""
        found = set()
        for at in self.places({"not", "no", "only", "opp", "their"}) - set(told):
            concept = self.concepts[at]
            then = self._next(at, named("@slight spell" if concept == "their" else "@slight at"))
            if concept == "opp" and then not in told and self.concepts[then] in named("$arrives"):
                then = self._next(then, named("@slight to at"))  # "they reach 8" is not my 8
            if concept == "only":
                bears = at < self.scene and self.concepts[at + 1] not in named("@number @role unit")
            elif concept in ("not", "no"):
                bears = at < self.scene or then in told
            else:
                bears = then in told and self.concepts[then] not in named("$anyones")
            if bears:
                found.add(at)
        return found

    def _next(self, at: int, passed: Collection[str]) -> int:
        later = range(at + 1, len(self.concepts))
        return next((then for then in later if self.concepts[then] not in passed), at)

    def units_played(self) -> set[int]:
        """ "Unit" is most often idle, but "can I play a unit" does not ask about a Reaction."""
        verbs = self.places({"play", "add"}) if self.opener == "can" else ()
        return self.places({"unit"}) & {at + 1 for at in verbs if at < self.scene}

    def heads(self) -> set[int]:
        """What changes the question if it comes first: another deed, or "can a spell..."."""
        if self.opener != "can" and self.concepts[0] != "me":
            return set()
        doer = self.places({"spell", "effect", "ability"}) & {0}
        return doer | self.places(named("@deed") - named("$helps"))

    def other_times(self, told: set[int]) -> set[int]:
        """Times that are not the asked deed's: "I conquered on their turn", "for their turn"."""
        deeds = self.places(named("@deed") - named("$goes-on")) - told
        times = self.places(named("@when"))
        return {at for at in times if deeds & self._clause(at) or self.concepts[at - 1] == "for"}

    def _clause(self, at: int) -> set[int]:
        """The places of the scene's clause that has this one. None are the asked clause's."""
        edges = self.places({BREAK, "if"})
        start = max((edge for edge in edges if edge < at), default=len(self.concepts))
        stop = min((edge for edge in edges if edge > at), default=len(self.concepts))
        return set(range(start, stop))


def clauses(question: Question) -> Clauses | None:
    """None unless it asks exactly one thing."""
    if not (found := reworded(question)):
        return None
    opener, words = found
    concepts = _with_traits_first(_compounded(_from_my_seat(thesaurus().concepts(words))))
    end = scene_start(concepts)
    if opener == "can" and "my-turn" in concepts[:end] and "me defend" in " ".join(concepts[end:]):
        return None  # "they attack, can I move on my turn" speaks of two turns
    return Clauses(opener, tuple(concepts), end)


def scene_start(concepts: Sequence[str]) -> int:
    return next((at for at, each in enumerate(concepts) if each in (BREAK, "if")), len(concepts))


def _with_traits_first(concepts: list[str]) -> list[str]:
    """ "My unit is stunned. Does it deal damage?" is "does a stunned unit deal damage"."""
    line = " ".join(concepts)
    traits, nouns = "|".join(sorted(named(_TRAITS))), "|".join(sorted(named(_NOUNS)))
    line = re.sub(rf"\b({nouns}) (?:that be|that have|with) ({traits})(?= |$)", r"\2 \1", line)
    concepts = line.split()
    end = scene_start(concepts)
    asked, scene = concepts[:end], " ".join(concepts[end:])
    told = re.search(
        rf"(?:(my|their) )?(it|{nouns}) (?:be|have)( already)? ({traits})(?= |$)", scene
    )
    if not told:
        return concepts
    owner, noun, already, trait = told.groups()
    same = named(f"it {_NOUNS}") if noun == "it" else {"it", noun}
    places = [at for at, concept in enumerate(asked) if concept in same]
    if len(places) != 1 or (owner and _SEATS[owner] in asked):
        return concepts
    at = places[0]
    head = noun if asked[at] == "it" else asked[at]
    asked[at : at + 1] = filter(None, (owner if owner == "their" else "", already, trait, head))
    return " ".join((*asked, scene[: told.start()], scene[told.end() :])).split()


def _from_my_seat(concepts: Sequence[str]) -> list[str]:
    """The rules are the same for both: "can they hide on my turn" is "can I hide on theirs"."""
    owned = named("@thing @keyword @state unit card own recruit sprite") - {"equip", "empower"}
    concepts = [
        ("their" if following in owned else "opp") if concept == "opponent" else concept
        for concept, following in zip(concepts, (*concepts[1:], ""), strict=False)
    ]
    if "player" in concepts[:2]:  # "a player" has turns and cards of their own
        concepts = ["me" if each == "player" else _OWN.get(each, each) for each in concepts]
    subject = next((concept for concept in concepts if concept != "be"), None)
    if subject not in ("opp", "their"):
        return concepts
    # "Does their spell count for Legion" may still mean my Legion, so a principle can bar this.
    return [*(_SEATS.get(each, each) for each in concepts), *["swapped"] * (subject == "their")]


def _compounded(concepts: list[str]) -> list[str]:
    for meant, parts in _compounds():
        if may_match(parts.split(), concepts):
            slight = {at for at, concept in enumerate(concepts) if concept in named(_IN_A_COMPOUND)}
            apart: list[range] = []
            for span in Line(concepts, slight, slight).spans(pattern(parts)):
                if not apart or span.start >= apart[-1].stop:
                    apart.append(span)
            for span in reversed(apart):
                concepts[span.start : span.stop] = meant
    return concepts


@cache
def _compounds() -> list[tuple[list[str], str]]:
    lines = (re.split(" ?= ", line) for line in data_lines("compounds.txt", __package__))
    return [(meant.split(), parts) for meant, parts in lines]
