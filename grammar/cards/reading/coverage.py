"""How many cards can be read, and what stops the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grammar.abilities.card import Card


@dataclass(frozen=True, slots=True)
class Coverage:
    cards: Sequence[Card]  # one for each distinct name
    sets: Mapping[str, Sequence[str]]  # the names of the cards in each set
    single_use_rules: Mapping[str, Sequence[str]] | None = None  # by card, if worked out

    @property
    def playable(self) -> set[str]:
        return {card.name for card in self.cards if card.playable}

    def by_set(self) -> dict[str, tuple[int, int]]:
        """How many of each set's cards are playable, and how many it has."""
        playable = self.playable
        return {
            name: (len(playable.intersection(cards)), len(cards))
            for name, cards in self.sets.items()
        }

    def by_cause(self) -> dict[str, list[Card]]:
        """The unsupported cards, commonest cause first."""
        groups = defaultdict(list)
        for card in self.cards:
            if card.unsupported is not None:
                groups[cause_of(card.unsupported)].append(card)
        return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

    def as_json(self) -> dict[str, Any]:
        rules = self.single_use_rules
        return {
            "cards": len(self.cards),
            "playable": len(self.playable),
            "unsupported": [
                {"name": card.name, "reason": card.unsupported, "cause": cause}
                for cause, cards in self.by_cause().items()
                for card in cards
            ],
            "sets": [
                {"name": name, "cards": total, "playable": playable}
                for name, (playable, total) in self.by_set().items()
            ],
            "single_use_rules": None
            if rules is None
            else [{"name": name, "rules": list(used)} for name, used in rules.items()],
        }


def cause_of(reason: str) -> str:
    """A reason without the card's own words, which it ends by quoting."""
    return reason.partition("“")[0].rstrip(" :") or reason
