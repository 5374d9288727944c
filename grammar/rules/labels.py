"""Tell the numbers that begin rules from references that a line break left in the margin."""

import re
from dataclasses import dataclass

from grammar.errors import InputError
from grammar.limits import MAX_DOCUMENT_RULES
from grammar.rules.numbers import is_within, levels, sort_key

# Stray letters can be glued to the front of a label, and its last dot can be missing.
_CANDIDATE = re.compile(
    r"(?P<stray>[A-Za-z]{0,12}+)(?P<number>[0-9]{3}(?:\.(?:[0-9]{1,3}|[a-z]{1,2}[0-9]?)){0,12})"
    r"(?P<dot>\.?)(?: |$|(?<=\.)(?=[A-Z]))"
)
_DETACHED_LEVEL = re.compile(r"([0-9]{1,2}|[a-z])\.? (?=[A-Z])")
_LEADS_TO_A_NUMBER = re.compile(
    r"(?:\b(?:[Ss]ee|rules?|[Ss]ections?|[CT]R|in|to|of|under|per|by|repeat|through)|\d\.? ?[-–]"
    r"|\d\.?,? (?:or|and))$"
)


@dataclass(frozen=True)
class Label:
    line: int
    """The index of its line."""
    number: str
    stray: str
    rest: str
    interrupts: bool
    """The line before stops where a rule number would come next."""
    ill_formed: bool

    @property
    def weight(self) -> int:
        return 10 - 4 * self.interrupts - 2 * self.ill_formed - self.rest[:1].islower()


def find_labels(lines: list[str]) -> tuple[list[Label], list[Label]]:
    """The labels of the rules, and those that look like labels but are out of order."""
    candidates = _candidates(lines)
    labels: list[Label] = []
    for label in _best_increasing_run(candidates):
        doubtful = label.interrupts or label.ill_formed
        if not doubtful or _is_expected(label, labels[-1].number if labels else None):
            labels.append(label)
    chosen = {label.line for label in labels}
    return labels, [each for each in candidates if each.line not in chosen and each.weight == 10]


def _candidates(lines: list[str]) -> list[Label]:
    found: list[Label] = []
    previous = ""
    for index, line in enumerate(lines):
        if match := _CANDIDATE.match(line):
            if len(found) == MAX_DOCUMENT_RULES:
                raise InputError(f"A document may have at most {MAX_DOCUMENT_RULES:,} rules.")
            interrupts = _LEADS_TO_A_NUMBER.search(previous[-20:]) is not None
            ill_formed = bool(match["stray"]) or not match["dot"]
            number, rest = match["number"], line[match.end() :]
            # In the middle of rule 461, "461. 4 The ..." is 461.4 with a space in it.
            level = _DETACHED_LEVEL.match(rest)
            if level and not interrupts and found and is_within(found[-1].number, number):
                number, rest, ill_formed = f"{number}.{level[1]}", rest[level.end() :], True
            found.append(Label(index, number, match["stray"], rest, interrupts, ill_formed))
        previous = line or previous
    return found


def _best_increasing_run(candidates: list[Label]) -> list[Label]:
    """The heaviest run of rising numbers. Taking each rising one would let a stray hide hundreds.

    `best` is a Fenwick tree over the numbers' ranks, of (weight of a run, index of its end).
    """
    keys = [sort_key(label.number) for label in candidates]
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)), 1)}
    best = [(0, -1)] * (len(ranks) + 1)

    def best_up_to(rank: int) -> tuple[int, int]:
        found = (0, -1)
        while rank:
            found = max(found, best[rank])
            rank -= rank & -rank
        return found

    before = []
    for index, label in enumerate(candidates):
        rank = ranks[keys[index]]
        weight, previous = best_up_to(rank - 1)
        before.append(previous)
        while rank < len(best):
            best[rank] = max(best[rank], (weight + label.weight, index))
            rank += rank & -rank

    run = []
    index = best_up_to(len(ranks))[1]
    while index >= 0:
        run.append(candidates[index])
        index = before[index]
    return run[::-1]


def _is_expected(label: Label, previous: str | None) -> bool:
    """Whether a doubtful label is just what would come after the rule before."""
    *above, last = levels(label.number)
    if not above and not label.interrupts and not label.stray:
        # Sections skip numbers, so one without its dot is known by the capital after it.
        return label.rest[:1].isupper()
    if previous is None:
        return False
    before = levels(previous)
    if before == above:
        return last in ("1", "a")
    if len(before) <= len(above) or before[: len(above)] != above:
        return False
    return _ordinal(last) == _ordinal(before[len(above)]) + 1


def _ordinal(level: str) -> int:
    return int(level, 10 if level.isdigit() else 36)
