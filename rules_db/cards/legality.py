"""Which cards may be played on a date: bans, and the dates of sets."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from rules_db.cards.entry import Entry
from rules_db.cards.records import Ban, CardSet, name_key

FORMATS = ("standard", "2v2")
_LAG = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Legality:
    """`legal` is None when no date is known for any set that prints the card."""

    format: str
    on: str
    legal: bool | None
    reason: str
    ban: Ban | None = None

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@lru_cache(maxsize=4096)
def loose_key(name: str) -> str:
    """Ban lists drop a leading "The"."""
    return name_key(name.removeprefix("The "))


def in_force(bans: Iterable[Ban], on: date, format: str) -> list[Ban]:
    """The bans of a format on a day. `bans` must spell each card's name in one way."""
    listed = [ban for ban in bans if ban.format == format]
    latest: dict[str, Ban] = {}
    for ban in sorted(listed, key=lambda ban: ban.effective):
        key = loose_key(ban.card)
        # A list without dates can lag behind an announcement or run ahead of it.
        recent = (date.fromisoformat(ban.effective) - _LAG).isoformat()
        covered = not ban.dated and any(
            b.dated and b.effective > recent and loose_key(b.card) == key for b in listed
        )
        repeated = key in latest and latest[key].lifted == ban.lifted
        if ban.effective <= on.isoformat() and not covered and not repeated:
            latest[key] = ban
    return [ban for ban in latest.values() if not ban.lifted]


def judge(
    entry: Entry, bans: Sequence[Ban], sets: Sequence[CardSet], on: date, format: str
) -> Legality:
    """A card's legality, given the bans in force and the sets that print it."""
    day = on.isoformat()
    if ban := next((ban for ban in bans if loose_key(ban.card) == loose_key(entry.name)), None):
        since = f"since {ban.effective}" if ban.dated else f"as first seen on {ban.effective}"
        return Legality(format, day, False, f"banned {since}", ban)
    dated = sorted((s.legal_from, s.name) for s in sets if s.legal_from)
    if dated and dated[0][0] <= day:
        return Legality(format, day, True, f"legal since {dated[0][0]}")
    if dated:
        return Legality(format, day, False, f"not legal until {dated[0][0]}, with {dated[0][1]}")
    if sets and all(s.released and s.released > day for s in sets):
        return Legality(format, day, False, f"not released until {sets[0].released}")
    return Legality(format, day, None, "no date is known for its set")
