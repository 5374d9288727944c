"""Which cards may be played on the day: unknown cards, sets, bans and preconstructed decks."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from answers.data_files import data_lines
from answers.decks.deck import PLAYED, Deck
from answers.decks.listing import Section
from answers.decks.setting import Finding, Format, Setting, Weight
from answers.levels import Level
from rules_db.cards.entry import Entry
from rules_db.cards.legality import loose_key

_BANNED = ("TR 601.2.d", "CR 103.3.e")
_EXEMPTION = "TR 601.2.d.2"


def check_names(deck: Deck, setting: Setting) -> Iterator[Finding]:
    for line in dict.fromkeys(slot.line for slot in deck.unknown):
        suggestions = setting.identifier.suggestions(line)
        nearest = f" Did you mean {' or '.join(suggestions)}?" if suggestions else ""
        text = f'"{line}" is not a card in this database.{nearest}'
        yield Finding(text, (), Weight.UNKNOWN_CARD, line.number, suggestions)


def check_legality(deck: Deck, setting: Setting) -> Iterator[Finding]:
    """Limited play has no bans, and its cards are whatever was opened."""
    catalog, day = setting.identifier.catalog, setting.on
    entries = deck.cards(*PLAYED, Section.SIDEBOARD, Section.EXTRA)
    names = [*(entry.name for entry in entries), *(slot.line.name for slot in deck.unknown)]

    def banned(format: Format) -> dict[str, str]:
        bans = {loose_key(ban.card): ban.effective for ban in catalog.bans(day, format)}
        return {name: bans[loose_key(name)] for name in names if loose_key(name) in bans}

    if setting.format is Format.CASUAL and (in_standard := banned(Format.STANDARD)):
        text = f"Banned at Standard events: {'; '.join(in_standard)}."
        yield Finding(text, _BANNED, Weight.NOTE)
    if not setting.format.constructed_event:
        return
    for entry in entries:
        yield from _set_legality(entry, setting)
    if bans := banned(setting.format):
        exempt, why = _exemption(deck, setting)
        for name, since in {} if exempt else bans.items():
            yield Finding(f"{name} is banned in {setting.format.label} since {since}.", _BANNED)
        if why:
            yield Finding(why, (_EXEMPTION,), Weight.NOTE)
    elif not catalog.bans(day, setting.format) and (in_standard := banned(Format.STANDARD)):
        text = f"No 2v2 ban list is known for {day}. Standard's had {'; '.join(in_standard)}."
        yield Finding(text, _BANNED, Weight.DOUBT)
    # Standard is this year's sets and last year's, but no date of rotation has been published.
    old = {s.code for s in catalog.sets() if s.released and int(s.released[:4]) < day.year - 1}
    if aged := sorted({entry.sets[0] for entry in entries if entry.sets} & old):
        text = f"{', '.join(aged)} may have left Standard by {day}; no such date is known here."
        yield Finding(text, ("TR 601.3.b",), Weight.NOTE)


def _set_legality(entry: Entry, setting: Setting) -> Iterator[Finding]:
    legality = setting.identifier.catalog.legality(entry.name, setting.on, setting.format)
    rules = ("TR 601.2.a", "CR 103.3.e")
    if legality.legal is None:
        yield Finding(f"{entry.name}: {legality.reason}.", rules, Weight.DOUBT)
    elif not legality.legal and not legality.ban:
        yield Finding(f"{entry.name} is {legality.reason}.", rules)


def _exemption(deck: Deck, setting: Setting) -> tuple[bool, str | None]:
    """Whether the deck may keep its banned cards, and what to say about that."""
    product, changes = _nearest_product(deck, setting)
    unchanged = product is not None and not changes
    if not unchanged and not setting.vouched_preconstructed:
        return False, None
    if not setting.exempts_preconstructed:
        return False, "These Tournament Rules make no exception for preconstructed decks."
    if deck.size(Section.SIDEBOARD):
        return False, "A preconstructed deck with a sideboard loses its exemption from bans."
    if changes:
        return False, f"This is not the {product} unchanged: it differs in {'; '.join(changes)}."
    what = f"the {product}" if product else "said to be a preconstructed deck"
    if setting.level is Level.CASUAL:
        return True, f"This is {what}, unchanged, so at casual level it keeps its banned cards."
    return False, f"This is {what}, unchanged, which keeps its banned cards at casual level only."


def _nearest_product(deck: Deck, setting: Setting) -> tuple[str | None, list[str]]:
    """The product that has this deck's legend, and the cards in which the two differ."""
    cards = deck.cards(*PLAYED)
    for name, codes in products().items():
        boxed = Counter(e for c in codes.elements() if (e := setting.identifier.by_code(c)))
        if deck.legend in boxed:
            return name, [entry.name for entry in (cards - boxed) + (boxed - cards)]
    return None, []


@cache
def products() -> dict[str, Counter[str]]:
    """The card codes of each preconstructed deck."""
    found: dict[str, Counter[str]] = {}
    contents: Counter[str] = Counter()
    for line in data_lines("preconstructed.txt", __package__):
        if line.startswith(" "):
            count, *codes = line.split()
            contents.update(dict.fromkeys(codes, int(count)))
        else:
            contents = found[line] = Counter()
    return found
