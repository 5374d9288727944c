"""Read `bearings.txt`, which has the notation."""

from dataclasses import dataclass
from functools import cache

from answers.data_files import data_lines
from answers.questions.settled.patterns import named


@dataclass(frozen=True)
class Bearing:
    """What one trait could change."""

    asked: frozenset[str]
    anywhere: frozenset[str]
    told_by: frozenset[str]
    only_rules_out: bool


@dataclass(frozen=True)
class Waiver:
    """A kind of question to which some traits make no difference."""

    asked: frozenset[str]
    anywhere: frozenset[str]
    traits: frozenset[str]
    only_for_no: bool


@cache
def bearings() -> dict[str, Bearing]:
    found = {}
    for names, rest in _lines(":"):
        asked, anywhere, told_by = map(named, (*rest.split(";"), "", "")[:3])
        for name in names.split():
            found[name.removeprefix("~")] = Bearing(asked, anywhere, told_by, name[0] == "~")
    return found


@cache
def waivers() -> list[Waiver]:
    found = []
    for kinds, traits in _lines(">"):
        for kind in map(str.strip, kinds.split(",")):
            asked, _, anywhere = kind.removeprefix("~").partition(";")
            waived = frozenset(traits.split())
            found.append(Waiver(named(asked), named(anywhere), waived, kind[0] == "~"))
    return found


@cache
def known_concepts() -> frozenset[str]:
    harmless = (named(listed) for _, listed in _lines("="))
    return frozenset().union(*harmless, *(b.asked | b.anywhere for b in bearings().values()))


def _lines(sign: str) -> list[tuple[str, str]]:
    """Both sides of each line with that sign, with the lists written out."""
    lists: dict[str, str] = {}
    found = []
    for line in data_lines("bearings.txt", __package__):
        name, _, listed = line.partition(" = ")
        if name.startswith("%"):
            lists[name] = f"{lists.get(name, '')} {listed}"
        elif sign in line:
            left, right = " ".join(lists.get(word, word) for word in line.split()).split(sign)
            found.append((left, right))
    return found
