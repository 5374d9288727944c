"""A question that is two in one: "can it conquer or hold", "do units and runes ready"."""

from collections.abc import Iterator, Sequence

from answers.questions.settled.clauses import Clauses
from answers.questions.settled.patterns import named

_KINDS = ("@deed stop count", "@keyword", "@state", "$noun deck rune-deck battlefield", "@when")
# These relate the two, so that neither can be asked about alone.
_JOINT = "stack together same equal both between count split 1 order separately instead than or"


def pairs(question: Clauses) -> Iterator[tuple[Clauses, Clauses]]:
    """Each way of taking it as two questions with the same scene."""
    asked, scene = question.concepts[: question.scene], question.concepts[question.scene :]
    for halves in _halves(question.opener, asked):
        one, other = (Clauses(question.opener, (*half, *scene), len(half)) for half in halves)
        yield one, other


def _halves(opener: str, asked: Sequence[str]) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    joins = [at for at in range(1, len(asked) - 1) if asked[at] in ("and", "or")]
    if len(joins) != 1:
        return
    before, join, after = asked[: joins[0]], asked[joins[0]], asked[joins[0] + 1 :]
    kind = next((named(kind) for kind in _KINDS if after[0] in named(kind)), frozenset())
    deeds = after[0] in named(_KINDS[0])
    if join == "and" and ((deeds and opener == "can") or not named(_JOINT).isdisjoint(asked)):
        return  # what can be done, and what else can be done, may not both be done
    if before[-1] in kind:
        yield (*before, *after[1:]), (*before[:-1], *after)
    elif deeds and (verbs := [at for at, each in enumerate(before) if at and each in kind]):
        yield before, (*before[: verbs[-1]], *after)
