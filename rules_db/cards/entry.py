"""A card as the knowledge base holds it: one record, whatever its printings and sources."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from grammar.abilities.facts import CardType, Facts, Supertype
from rules_db.cards.records import facts_from_json, slug
from rules_db.cards.text import REMINDER


@dataclass(frozen=True, slots=True)
class CardPrinting:
    code: str
    set_code: str
    rarity: str
    image_url: str


@dataclass(frozen=True, slots=True)
class CardErratum:
    """`applied` is false if the card's text here lacks, or may lack, the change."""

    date: str
    title: str
    url: str
    applied: bool


@dataclass(frozen=True, slots=True)
class Entry:
    """`gap` says what the sources lack, if that makes the card unsafe to play.

    A starter entry has facts but no text.
    """

    facts: Facts
    text: str = ""
    effect_text: str = ""
    printed_text: str = ""
    printings: tuple[CardPrinting, ...] = ()
    aliases: tuple[str, ...] = ()
    errata: tuple[CardErratum, ...] = ()
    gap: str | None = None
    starter: bool = False

    @property
    def name(self) -> str:
        return self.facts.name

    @property
    def slug(self) -> str:
        return slug(self.name)

    @property
    def has_cost(self) -> bool:
        played = {CardType.UNIT, CardType.GEAR, CardType.SPELL} & set(self.facts.types)
        return bool(played) and Supertype.TOKEN not in self.facts.supertypes

    @property
    def summary(self) -> str:
        """Its facts in a line, such as "Calm champion unit, 6 Energy + 2 Power, 6 Might"."""
        facts = self.facts
        parts = [" ".join(["/".join(facts.domains), *facts.supertypes, *facts.types]).strip()]
        if self.has_cost:
            parts.append(f"{facts.energy} Energy" + f" + {facts.power} Power" * bool(facts.power))
        if facts.might is not None:
            parts.append(f"{facts.might} Might")
        if facts.might_bonus is not None:
            parts.append(f"{facts.might_bonus:+} Might bonus")
        return ", ".join(parts)

    @property
    def sets(self) -> tuple[str, ...]:
        """The codes of the sets that print it, oldest first and promotional ones last."""
        return tuple(dict.fromkeys(printing.set_code for printing in self.printings))

    @property
    def keywords(self) -> tuple[str, ...]:
        """Every keyword that its text has, grants or mentions."""
        text = REMINDER.sub("", f"{self.text}\n{self.effect_text}")
        return tuple(dict.fromkeys(re.findall(r"\[([A-Z][A-Za-z-]+)(?: \d+)?\]", text)))

    def as_json(self) -> dict[str, Any]:
        return {
            **asdict(self.facts),
            "slug": self.slug,
            "text": self.text,
            "effect_text": self.effect_text,
            "printed_text": self.printed_text,
            "keywords": list(self.keywords),
            "printings": [asdict(printing) for printing in self.printings],
            "errata": [asdict(erratum) for erratum in self.errata],
            "starter": self.starter,
        }


def from_json(data: dict[str, Any]) -> Entry:
    """An entry from its facts and its other fields side by side. Absent texts are empty."""
    return Entry(
        facts=facts_from_json({field: data[field] for field in Facts.__slots__ if field in data}),
        text=data.get("text", ""),
        effect_text=data.get("effect_text", ""),
        printed_text=data.get("printed_text", ""),
        printings=tuple(CardPrinting(**printing) for printing in data["printings"]),
        aliases=tuple(data["aliases"]),
        errata=tuple(CardErratum(**erratum) for erratum in data["errata"]),
        gap=data.get("gap"),
        starter=bool(data["starter"]),
    )
