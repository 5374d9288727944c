"""Everything to show about one card, for the command and the site alike."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from rules_db.cards.catalog import Catalog
from rules_db.cards.entry import Entry
from rules_db.cards.legality import FORMATS, Legality


@dataclass(frozen=True, slots=True)
class Details:
    entry: Entry
    unsupported: str | None
    reading: tuple[str, ...]
    legality: tuple[Legality, ...]
    notes: tuple[str, ...]
    sets_held: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return self.entry.as_json() | {
            "playable": self.unsupported is None,
            "unsupported": self.unsupported,
            "reading": "\n".join(self.reading),
            "legality": [each.as_json() for each in self.legality],
            "notes": list(self.notes),
            "sets_held": list(self.sets_held),
        }


def details(catalog: Catalog, entry: Entry, on: date | None = None) -> Details:
    """A card with its reading, and its legality on a day (by default today)."""
    lines, unsupported = catalog.reading(entry)
    day = on or date.today()
    notes = []
    if entry.starter:
        notes.append("The reading is our own summary, not Riot's text.")
    for erratum in entry.errata:
        if not erratum.applied:
            notes.append(
                f"It has errata of {erratum.date} that the text here may lack: {erratum.url}"
            )
        elif erratum.date > day.isoformat():
            notes.append(f"This is its current text. The errata of {erratum.date} came later.")
    return Details(
        entry=entry,
        unsupported=unsupported,
        reading=lines if unsupported is None else (f"Unsupported: {unsupported}",),
        legality=tuple(catalog.legality(entry.name, day, format) for format in FORMATS),
        notes=(*notes, catalog.holdings()),
        sets_held=tuple(card_set.code for card_set in catalog.held_sets()),
    )
