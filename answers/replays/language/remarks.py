"""Leave out remarks that cannot change an outcome: what a card costs or says, and who said so."""

import re
from typing import NamedTuple

from answers.replays.language.vocabulary import words_of

_PAYING = words_of("pay pays paid paying spent spend")
_PRINTED = words_of(
    """cost costs costed energy power printed says say said text reads discount discounted cheap
    expensive total cap limit restriction requirement"""
)
_HEARSAY = words_of(
    """judge friend buddy locals told tells claims claimed insists thinks think thought sure unsure
    confused confusing argued argument disagree disagrees seems feels weird wrong broken wondering
    know heard read"""
)
_FILLING = words_of(
    """a an the it its that this he she his her my their i me they we opponent is are am was were
    be has have had does do did not no only just still even really actually already technically
    basically literally and or but with of for at to in on about all any nothing more than less
    extra full one two three four five six seven eight normally usually originally card spell so
    there fits yes way too very pretty like down got now base"""
)
# The asker's argument, after "since" or "even though": what sort of card or effect it is.
_ARGUING = words_of(
    """action actions reaction reactions keyword spells ability abilities cards token tokens gear
    target targets targeting targeted choose chooses chosen speed effect effects trigger triggers
    same separate different counts count cost-free free technically keyworded"""
)
_REASONS = ("since", "because", "cause", "even though", "though", "although")
_BREAK = re.compile(r" (,|since|because|cause|even though|though|although|so|but) ")
_UNTARGETABLE = re.compile(
    r" (?:even though|though|since) (?:he|she|it) can not be (?:chosen|targeted)$"
)
_CHEAPLY = re.compile(
    r"\b(i|they) (?:(?:only |just )?paid \d+(?: energy)? for (C\d+)(?: after the discount)?"
    r"|got (C\d+) down to \d+(?: energy)?)(?= ,|$)"
)
_ONLY_PAID = re.compile(
    r" (?:even if|even though|even when|that) i (?:only paid \d+(?: energy)?(?: for(?: it)?)?"
    r"|got it (?:discounted|down) to \d+)$"
)
_ASKS = re.compile(r"(?:can|does|do|is|are|am|will|would|did) ")
# What a player has to pay with, or where a card is, does change things.
_MEANS = re.compile(r"\b(?:i|they|we|opponent)\b.*\b(?:have|has|had|got)\b|\b(?:in|at|to) base\b")


class Remarks(NamedTuple):
    """What was left out, as far as the story must bear it out."""

    paying: bool
    costs: set[int]  # what a card was said to cost as it is printed
    untargetable: bool


def without_remarks(line: str) -> tuple[str, Remarks]:
    """The line, in which a remark leaves only its cards."""
    line, untargetable = _UNTARGETABLE.subn("", line)
    line, cheap = _CHEAPLY.subn(r"\1 play \2\3", line)
    line, cheaper = _ONLY_PAID.subn("", line)
    costs: set[int] = set()
    line = re.sub(
        r"(?<=since )(?:hidden cards are|the card has hidden|it has hidden)", "keyword", line
    )
    parts, kept, paying = _BREAK.split(line), [], bool(cheap or cheaper)
    for joint, part in zip(("", *parts[1::2]), parts[::2], strict=True):
        cards = re.findall(r"C\d+", part)
        said = {word for word in part.split() if not word.isdigit() and word not in cards}
        telling = said - _FILLING
        arguing = _ARGUING if joint in _REASONS and not cards else frozenset()
        if (
            not telling
            or telling - _PAYING - _PRINTED - _HEARSAY - arguing
            or _ASKS.match(part)
            or _MEANS.search(part)
            or len(cards) > 1
            or ("extra" in said and bool(cards))
        ):
            kept += [joint, part]
        else:
            kept += [",", *cards, ","] if cards else [","]
            paying |= not telling.isdisjoint(_PAYING)
            if "only" not in said and telling <= {"cost", "costs", "energy", "printed"}:
                costs.update(int(word) for word in part.split() if word.isdigit())
    line = re.sub(r"(?:, )+,", ",", " ".join(filter(None, kept))).strip(", ")
    return line, Remarks(paying, costs, bool(untargetable))
