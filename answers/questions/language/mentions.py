"""A card's name in a question, and the words beside it that say which card it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from answers.questions.language.words import BREAK, small_words, split
from grammar.abilities.facts import CardType
from rules_db.cards.entry import Entry
from rules_db.cards.names import COLOURS

_AS_A_LEGEND = re.compile(r"_ (?:as|is) (?:my|their|the) legend|\blegend is _")
# What only a unit does or has done to it. `_` stands for the champion's name.
_AS_A_UNIT = re.compile(
    r"_ (?:(?:is|gets?|got|was|just|still|then) )?(?:attack(?:s|ed|ing)?|defend(?:s|ing)?|die[sd]?"
    r"|dying|moves|moving|survives?|conquers|holds|killed|stunned|buffed|equipped|might|deathknell"
    r"|(?:at|on) (?:a|the|my|their) (?:bf|battlefield)|in (?:my |their )?base)\b"
    r"|\b(?:kill|kills|killed|stun|stuns|stunned|buff|buffed|move|moves|moved|bounce|equip|hide"
    r"|attached to|equipped to|(?:attack|attacks|defend|conquer) with) (?:my |their |the )?_"
)
_BY_COST = re.compile(r"(\d+) (?:cost|drop|energy|mana)")


@dataclass(frozen=True, slots=True)
class Mention:
    """`words[start:stop]` names one of the candidates. `exact`: in full, spelt as printed."""

    start: int
    stop: int
    typed: str
    candidates: tuple[Entry, ...]
    exact: bool

    @property
    def entry(self) -> Entry | None:
        """The card, if the words can mean only one."""
        return self.candidates[0] if len(self.candidates) == 1 else None


@cache
def name_words(name: str) -> list[str]:
    return [word for word in split(name) if word != BREAK]


def narrowed(mention: Mention, words: Sequence[str], free_from: int) -> Mention:
    """Take in the words beside a name that say which card it is: "red Darius", "Sett legend"."""
    for before, after in ((1, 0), (0, 1), (1, 0), (0, 1), (2, 0)):
        start, stop = mention.start - before, mention.stop + after
        if start < free_from or stop > len(words):
            continue
        beside = " ".join((*words[start : mention.start], *words[mention.stop : stop]))
        if fitting := _described(mention.candidates, beside):
            mention = Mention(start, stop, " ".join(words[start:stop]), fitting, mention.exact)
    line = " ".join((*words[: mention.start], "_", *words[mention.stop :]))
    for kind, said in (("legend", _AS_A_LEGEND), ("unit", _AS_A_UNIT)):
        if said.search(line) and (fitting := _described(mention.candidates, kind)):
            return replace(mention, candidates=fitting)
    return mention


def as_named_elsewhere(mention: Mention, found: Sequence[Mention]) -> Mention:
    """A bare "Irelia" is the Irelia that the question has also named in full."""
    named = {m.entry.name for m in found if m.entry}
    same = tuple(entry for entry in mention.candidates if entry.name in named)
    return replace(mention, candidates=same) if len(same) == 1 else mention


def _described(candidates: tuple[Entry, ...], word: str) -> tuple[Entry, ...]:
    if word in ("legend", "legends"):
        return tuple(e for e in candidates if CardType.LEGEND in e.facts.types)
    if word in ("starter", "starters"):
        return tuple(e for e in candidates if any("(Starter)" in alias for alias in e.aliases))
    if len(candidates) == 1 and word not in COLOURS:
        return ()
    if word in ("unit", "champion", "champ"):
        return tuple(e for e in candidates if CardType.UNIT in e.facts.types)
    if cost := _BY_COST.fullmatch(word):
        return tuple(e for e in candidates if e.has_cost and str(e.facts.energy) == cost[1])
    if domain := COLOURS.get(word) or next(
        (d for d in COLOURS.values() if d.lower() == word), None
    ):
        having = tuple(e for e in candidates if domain in e.facts.domains)
        return tuple(e for e in having if len(e.facts.domains) == 1) or having
    if word in small_words():
        return ()
    titled = tuple(e for e in candidates if word in name_words(e.name.partition(",")[2]))
    # Other games call a legend a leader.
    return titled or (_described(candidates, "legend") if word == "leader" else ())
