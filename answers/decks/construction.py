"""The rules of deck construction, in the order of Core rule 103."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from answers.decks.deck import MAIN_DECK, PLAYED, Deck, home
from answers.decks.identifying import Identifier, is_champion
from answers.decks.listing import Section
from answers.decks.setting import Finding, Format, Setting, Weight
from grammar.abilities.abilities import Keyword
from grammar.abilities.facts import Supertype
from grammar.abilities.passives import AnyNumberInDeck
from grammar.abilities.terms import Word
from rules_db.cards.entry import Entry

MAIN_DECK_SIZE, COPIES, SIGNATURE_CARDS, RUNES, BATTLEFIELDS = 40, 3, 3, 12, 3
LIMITED_DOMAINS = 3


class _Limited(NamedTuple):
    least_size: int
    size_rule: str
    domains_rule: str
    champion_rule: str


_LIMITED = {
    Format.SEALED: _Limited(25, "TR 602.4.a.2", "TR 602.4.a.3", "TR 602.4.a.3.a"),
    Format.DRAFT: _Limited(20, "TR 602.4.b.3", "TR 602.4.b.4", "TR 602.4.b.4.a"),
}
_SECTIONS = {
    Section.LEGEND: ("the Legend's place", "CR 103.2"),
    Section.CHAMPION: ("the Champion Zone", "CR 103.3.a.2"),
    Section.MAIN: ("the Main Deck", "CR 103.3"),
    Section.RUNES: ("the Rune Deck", "CR 103.4.a"),
    Section.BATTLEFIELDS: ("the battlefields", "CR 103.5"),
    Section.SIDEBOARD: ("a sideboard", "TR 601.1.c.2"),
}


def check_construction(deck: Deck, setting: Setting) -> Iterator[Finding]:
    limited = (_limited_size, _limited_identity, _limited_champion)
    constructed = (_domain_identity, _main_deck_size, _chosen_champion, _copies, _signature_cards)
    yield from _legend(deck, setting)
    for check in limited if setting.format.limited else constructed:
        yield from check(deck, setting)
    for check in (_runes, _battlefields, _sideboard, _card_types, _extra_choices):
        yield from check(deck, setting)


def check_team(deck: Deck, teammate: Deck) -> Iterator[Finding]:
    for section, rule in ((Section.LEGEND, "CR 491.8.h"), (Section.BATTLEFIELDS, "CR 491.8.i")):
        for entry in deck.cards(section) & teammate.cards(section):
            yield Finding(f"Both teammates use {entry.name}.", (rule,))


def champion_candidates(deck: Deck, identifier: Identifier) -> list[Entry]:
    """The Chosen Champion if the list marks it, or else each card that could be."""
    if deck.size(Section.CHAMPION) or not deck.legend:
        return list(deck.cards(Section.CHAMPION))
    tags = identifier.champion_tags(deck.legend)
    return [e for e in deck.cards(Section.MAIN) if is_champion(e) and tags & set(e.facts.tags)]


def _misses(deck: Deck, wanted: int, *sections: Section) -> bool:
    """Whether a count is wrong, wherever the unknown cards of no section belong."""
    size = deck.size(*sections)
    return not size <= wanted <= size + deck.size(None)


def _with_sideboard(setting: Setting, *sections: Section) -> tuple[Section, ...]:
    return (*sections, Section.SIDEBOARD) if setting.format.constructed_event else sections


def _at_events(setting: Setting, rule: str) -> tuple[str, ...]:
    return (rule,) if setting.format.constructed_event else ()


def _domains(entries: Iterable[Entry]) -> set[str]:
    return {domain for entry in entries for domain in entry.facts.domains}


def _legend(deck: Deck, setting: Setting) -> Iterator[Finding]:
    size = deck.size(Section.LEGEND)
    if _misses(deck, 1, Section.LEGEND) and (size or not setting.format.limited):
        text = f"The deck has {size or 'no'} Champion Legends; it needs one."
        yield Finding(text, ("CR 103.2", *_at_events(setting, "TR 402.1")))


def _domain_identity(deck: Deck, setting: Setting) -> Iterator[Finding]:
    if legend := deck.legend:
        for entry in deck.cards(*_with_sideboard(setting, *PLAYED)):
            if _domains([entry]) - _domains([legend]):
                rule = {Section.RUNES: "CR 103.4.a.1", Section.BATTLEFIELDS: "CR 103.5.b"}.get(
                    home(entry), "CR 103.2.b.4" if entry.facts.domains[1:] else "CR 103.2.b.3"
                )
                yield Finding(
                    f"{entry.name} is {'/'.join(entry.facts.domains)}, outside the Domain "
                    f"Identity of {legend.name} ({'/'.join(legend.facts.domains)}).",
                    ("CR 103.2.b.1", rule),
                )


def _main_deck_size(deck: Deck, setting: Setting) -> Iterator[Finding]:
    size = deck.size(*MAIN_DECK)
    has = f"The Main Deck has {size} cards, counting the Chosen Champion"
    if not _misses(deck, MAIN_DECK_SIZE, *MAIN_DECK):
        return
    if setting.format.constructed_event:
        text = f"{has}; at an event it must have exactly {MAIN_DECK_SIZE}."
        if size == MAIN_DECK_SIZE + 1 and deck.cards(Section.CHAMPION) & deck.cards(Section.MAIN):
            text += " If the Main Deck's lines count the chosen copy again, remove it there."
        core = ("CR 103.3",) if size < MAIN_DECK_SIZE else ()
        yield Finding(text, (*core, "TR 601.1.b", "TR 402.1"))
    elif size < MAIN_DECK_SIZE:
        yield Finding(f"{has}; it needs at least {MAIN_DECK_SIZE}.", ("CR 103.3",))


def _champion_unit(deck: Deck, rule: str) -> Iterator[Finding]:
    if (size := deck.size(Section.CHAMPION)) > 1:
        yield Finding(f"The list has {size} Chosen Champions; a deck has one.", ("CR 103.3",))
    for entry in deck.cards(Section.CHAMPION):
        if not is_champion(entry) and home(entry) is Section.MAIN:
            signature = ("CR 103.3.d.3",) if Supertype.SIGNATURE in entry.facts.supertypes else ()
            text = f"{entry.name} is not a champion unit, so it cannot be the Chosen Champion."
            yield Finding(text, (rule, *signature))


def _chosen_champion(deck: Deck, setting: Setting) -> Iterator[Finding]:
    rule = "CR 103.3.a.2"
    yield from _champion_unit(deck, rule)
    if not deck.legend:
        return
    tags = setting.identifier.champion_tags(deck.legend)
    tag = " or ".join(sorted(tags))
    candidates = champion_candidates(deck, setting.identifier)
    for entry in candidates:
        if is_champion(entry) and not tags & set(entry.facts.tags):
            text = f"The Chosen Champion, {entry.name}, lacks the Legend's tag, {tag}."
            yield Finding(text, (rule,))
    if not candidates and not deck.unknown:
        text = f"There is no Chosen Champion: the Main Deck has no champion unit tagged {tag}."
        yield Finding(text, (rule,))
    elif candidates and not deck.size(Section.CHAMPION):
        names = " or ".join(entry.name for entry in candidates)
        text = f"The list does not mark its Chosen Champion, which can be {names}."
        yield Finding(text, (rule, *_at_events(setting, "TR 401.2")), Weight.NOTE)


def _copies(deck: Deck, setting: Setting) -> Iterator[Finding]:
    counts = deck.cards(*_with_sideboard(setting, *MAIN_DECK))
    repeated = [e for e, count in counts.items() if count > 1 and home(e) is Section.MAIN]
    for entry, card in zip(repeated, setting.identifier.catalog.cards(repeated), strict=True):
        count, aside = counts[entry], counts[entry] - deck.cards(*MAIN_DECK)[entry]
        has = f"There are {count} copies of {entry.name}"
        has += f", {aside} of them in the sideboard" if aside else ""
        shared = ("TR 601.1.c.3", "TR 403.3") if aside else ()
        if card.unsupported and re.search(r"\[Unique\]|deck can", entry.text):
            text = f"{has}. Its text may change the limit, and that text cannot be read yet."
            yield Finding(text, ("CR 103.3.b", "CR 002"), Weight.DOUBT)
        elif Keyword(Word.UNIQUE) in card.abilities:
            text = f"{has}; it is Unique, so the limit is one."
            yield Finding(text, ("CR 825.3.a", "CR 002", *shared))
        elif count > COPIES and AnyNumberInDeck() not in card.abilities:
            chosen = ("CR 103.3.b.1",) if entry in deck.cards(Section.CHAMPION) else ()
            yield Finding(f"{has}; the limit is {COPIES}.", ("CR 103.3.b", *chosen, *shared))


def _signature_cards(deck: Deck, setting: Setting) -> Iterator[Finding]:
    listed = deck.cards(*_with_sideboard(setting, *MAIN_DECK))
    signatures = [entry for entry in listed if Supertype.SIGNATURE in entry.facts.supertypes]
    total = sum(deck.cards(*MAIN_DECK)[entry] for entry in signatures)
    rules = ("CR 103.3.d", "CR 103.3.d.1")
    if total > SIGNATURE_CARDS:
        names = "; ".join(entry.name for entry in signatures if entry in deck.cards(*MAIN_DECK))
        text = f"The deck has {total} Signature cards ({names}); the limit is {SIGNATURE_CARDS}."
        yield Finding(text, rules)
    elif (with_sideboard := sum(listed[entry] for entry in signatures)) > SIGNATURE_CARDS:
        text = (
            f"With the sideboard there are {with_sideboard} Signature cards. The rules extend only "
            f"limits by name to the sideboard; no more than {SIGNATURE_CARDS} may be in the deck."
        )
        yield Finding(text, (*rules, "TR 601.1.c.3"), Weight.NOTE)
    if deck.legend:
        tags = setting.identifier.champion_tags(deck.legend)
        for entry in signatures:
            if not tags & set(entry.facts.tags):
                tag = " or ".join(sorted(tags))
                text = f"{entry.name} is a Signature card without the Legend's tag, {tag}."
                yield Finding(text, ("CR 103.3.d.2",))


def _runes(deck: Deck, setting: Setting) -> Iterator[Finding]:
    if _misses(deck, RUNES, Section.RUNES):
        text = f"The Rune Deck has {deck.size(Section.RUNES)} runes; it must have {RUNES}."
        yield Finding(text, ("CR 103.4.a", *_at_events(setting, "TR 402.1")))


def _battlefields(deck: Deck, setting: Setting) -> Iterator[Finding]:
    if setting.format.limited:  # blanks make up any shortfall, and names may repeat
        return
    at_events = _at_events(setting, "TR 402.1")
    if _misses(deck, BATTLEFIELDS, Section.BATTLEFIELDS):
        mode = "CR 491.4.a" if setting.format is Format.TEAMS else "CR 487.4.a"
        text = f"The deck must have {BATTLEFIELDS} battlefields; it has "
        yield Finding(f"{text}{deck.size(Section.BATTLEFIELDS)}.", ("CR 103.5.a", mode, *at_events))
    for entry, count in deck.cards(Section.BATTLEFIELDS).items():
        if count > 1:
            text = f"There are {count} copies of {entry.name}; battlefields must differ in name."
            yield Finding(text, ("CR 103.5.c", *at_events))


def _sideboard(deck: Deck, setting: Setting) -> Iterator[Finding]:
    size, limit = deck.size(Section.SIDEBOARD), setting.sideboard_limit
    if setting.format.constructed_event and size > limit:
        yield Finding(f"The sideboard has {size} cards; the limit is {limit}.", ("TR 601.1.c.1",))
    elif size and setting.format is Format.CASUAL:
        text = "The Core Rules have no sideboard, so it was not checked."
        yield Finding(text, weight=Weight.NOTE)


def _card_types(deck: Deck, setting: Setting) -> Iterator[Finding]:
    for section in _with_sideboard(setting, *PLAYED):
        place, rule = _SECTIONS[section]
        wanted = Section.MAIN if section in (Section.CHAMPION, Section.SIDEBOARD) else section
        for entry in deck.cards(section):
            token = Supertype.TOKEN in entry.facts.supertypes
            if token or home(entry) is not wanted:
                kind = "token" if token else " ".join(entry.facts.types)
                yield Finding(f"{entry.name} is a {kind}, which cannot be in {place}.", (rule,))


def _extra_choices(deck: Deck, setting: Setting) -> Iterator[Finding]:
    if deck.size(Section.EXTRA):
        text = "Additional legends depend on a card's own text, which this check cannot apply."
        yield Finding(text, ("CR 103.1", "TR 401.2.a"), Weight.DOUBT)


def _limited_size(deck: Deck, setting: Setting) -> Iterator[Finding]:
    least = _LIMITED[setting.format].least_size
    if deck.size(*MAIN_DECK, None) < least:
        text = f"The Main Deck has {deck.size(*MAIN_DECK)} cards; it needs at least {least}."
        yield Finding(text, (_LIMITED[setting.format].size_rule,))
    text = "Whether every card is from the player's pool was not checked."
    yield Finding(text, ("TR 602.1.a.1",), Weight.NOTE)


def _limited_identity(deck: Deck, setting: Setting) -> Iterator[Finding]:
    domains = sorted(_domains(deck.cards(*PLAYED)))
    if len(domains) > LIMITED_DOMAINS:
        yield Finding(
            f"The deck, its runes and any Legend use {len(domains)} domains "
            f"({', '.join(domains)}); the limit is {LIMITED_DOMAINS}.",
            (_LIMITED[setting.format].domains_rule,),
        )


def _limited_champion(deck: Deck, setting: Setting) -> Iterator[Finding]:
    return _champion_unit(deck, _LIMITED[setting.format].champion_rule)
