"""Read the infractions, remedies and upgrade paths out of an edition's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from answers.levels import LEVEL_WORDS, Level
from grammar.rules.numbers import is_within, parent
from rules_db.documents.rules import Rule

WARNING = "Warning"
Kind = Literal["case", "remedy", "example", "note"]

_HEADING = re.compile(r"([^:\[\].]{3,80}?)\s*(?:\[([^\]]+)\])?\s*(?::\s*(.*))?", re.S)
_PENALTY = re.compile(r"\[([A-Z][A-Za-z ]+?)(?:(?<!s)s)?\]")
_LEVEL = re.compile(r"At? (\w+)(?: or (\w+))? OPL", re.I)
_OUTRIGHT = re.compile(r"At? [\w ]+ OPL,? the penalty (?:is|becomes)", re.I)
_JUDGES_CALL = re.compile(
    r"discretion|\bjudges? (?:ONLY )?(?:may|can|deems|should only)\b|authority to"
    r"|by the head judge|should generally|may be barred"
)


@dataclass(frozen=True)
class Outcome:
    """A penalty that a sentence names, and the levels at which the sentence holds."""

    penalty: str
    levels: tuple[Level, ...]


@dataclass(frozen=True)
class Clause:
    """One rule under an infraction or an overview."""

    rule: Rule
    kind: Kind
    outcomes: tuple[Outcome, ...]

    @property
    def levels(self) -> tuple[Level, ...]:
        return _levels(self.rule.text)

    @property
    def outright(self) -> bool:
        """Whether it changes the penalty on no condition but the event's level."""
        return bool(self.outcomes and _OUTRIGHT.match(self.rule.text))

    @property
    def judges_call(self) -> bool:
        return _JUDGES_CALL.search(self.rule.text) is not None

    def as_json(self) -> dict[str, object]:
        return {
            "number": self.rule.number,
            "text": self.rule.text,
            "penalties": [
                {"penalty": each.penalty, "levels": list(each.levels)} for each in self.outcomes
            ],
            "judges_call": self.judges_call,
        }


@dataclass(frozen=True)
class Upgrade:
    """So many Warnings in one event, the present one included, make a heavier penalty."""

    rule: Rule
    warnings: int
    same_infraction: bool
    levels: tuple[Level, ...]
    penalty: str


@dataclass(frozen=True)
class Infraction:
    rule: Rule
    name: str
    penalty: str | None
    """The one in its heading. None if it depends on the case."""
    definition: str
    category: str
    clauses: tuple[Clause, ...]
    overview: tuple[Clause, ...]
    """The rules for its whole category."""
    upgrades: tuple[Upgrade, ...]
    exempted_by: Rule | None
    """The rule by which repeating it brings no upgrade."""

    @property
    def number(self) -> str:
        return self.rule.number

    @property
    def section(self) -> str:
        return self.number.partition(".")[0]

    def of_kind(self, kind: Kind) -> list[Clause]:
        return [clause for clause in self.clauses if clause.kind == kind]


def read_infractions(rules: Sequence[Rule]) -> list[Infraction]:
    """Every titled rule, the overview aside, in the sections whose titles carry penalties."""
    headed = [
        (rule, heading)
        for rule in rules
        if rule.number.count(".") == 1 and (heading := _HEADING.fullmatch(rule.body))
    ]
    sections = {parent(rule.number) for rule, heading in headed if heading[2]}
    infractions = []
    for rule, heading in headed:
        if (section := parent(rule.number)) not in sections or heading[1] == "Overview":
            continue
        nearby = [each for each in rules if each.number.partition(".")[0] == section]
        clauses = tuple(_clauses(nearby, rule.number))
        overview = tuple(_clauses(nearby, f"{section}.1"))
        infractions.append(
            Infraction(
                rule,
                name=heading[1],
                penalty=heading[2],
                definition=heading[3] or "",
                category=next((r.title for r in nearby if r.number == section), None) or "",
                clauses=clauses,
                overview=overview,
                upgrades=tuple(_upgrades(overview)),
                exempted_by=_exemption(rule.number, clauses, overview),
            )
        )
    return infractions


def _clauses(rules: Sequence[Rule], number: str) -> Iterator[Clause]:
    kinds: dict[str, Kind] = {}
    for rule in rules:
        if not rule.number.startswith(f"{number}."):
            continue
        kind: Kind = next((k for n, k in kinds.items() if is_within(rule.number, n)), "note")
        if re.match(r"(?:Other )?Remed(?:y|ies)\b", rule.text):
            kind = kinds[rule.number] = "remedy"
        elif kind == "note" and re.match(r"Examples?\b", rule.text):
            kind = kinds[rule.number] = "example"
        outcomes = tuple(_outcomes(rule.text))
        if not re.fullmatch(r"(?:Remedies|Examples[\w ]*):?", rule.text):
            yield Clause(rule, "case" if outcomes else kind, outcomes)


def _outcomes(text: str) -> Iterator[Outcome]:
    for sentence in re.split(r"(?<=\.)\s+(?=[A-Z])", text):
        for penalty in _PENALTY.findall(sentence):
            yield Outcome(penalty, _levels(sentence))


def _levels(sentence: str) -> tuple[Level, ...]:
    match = _LEVEL.match(sentence)
    words = [word.lower() for word in match.groups() if word] if match else []
    return tuple(level for word in words for level in LEVEL_WORDS.get(word, ())) or tuple(Level)


def _upgrades(overview: Sequence[Clause]) -> Iterator[Upgrade]:
    for clause in overview:
        text = clause.rule.text
        if (count := re.search(r"(\d+) or more", text)) and clause.outcomes:
            same = re.search(r"\bsame (?!event)", text) is not None
            penalty = clause.outcomes[-1].penalty
            yield Upgrade(clause.rule, int(count[1]), same, clause.levels, penalty)


def _exemption(number: str, clauses: Sequence[Clause], overview: Sequence[Clause]) -> Rule | None:
    excepted = re.compile(rf"Except for {re.escape(number)}\b")
    found = [c.rule for c in clauses if "never upgrade" in c.rule.text]
    found += [c.rule for c in overview if excepted.match(c.rule.text)]
    return found[0] if found else None
