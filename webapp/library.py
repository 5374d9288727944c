"""The bundled rulings and the user's own, replayed once and found by rule, card or word."""

import re
import threading
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property

from grammar.abilities.facts import CardType, Supertype
from grammar.errors import InputError
from grammar.scenarios.model import Battlefield, Item, OwnCard, Ruling, Stock
from rules_db.cards.entry import Entry
from rules_db.cards.records import slug
from rules_db.documents.editions import Edition, Selection, choose_editions, get_edition
from rules_db.lineage.history import map_number
from rules_db.rulings import stored_rulings
from rules_db.search.query import read_terms
from rulings import files
from rulings.results import Result
from webapp.responses import mark_provisional
from webapp.state import catalog, checker, db, remembered, snapshot
from webapp.templating import copying

OWN = "Imported"
# The card grammar takes seconds to build, which each thread that found it unbuilt would spend.
_reading_cards = threading.Lock()


@dataclass(frozen=True, eq=False)
class Shelved:
    """Replaying every ruling takes seconds, so each is replayed only when a page needs that."""

    slug: str
    topic: str
    ruling: Ruling

    @property
    def result(self) -> Result:
        """Under the edition in force, without boards."""
        return _played(self)[0]

    @property
    def cards(self) -> list[str]:
        """Every card in its game, with the runes and tokens."""
        return _played(self)[1]

    @cached_property
    def placed(self) -> list[str]:
        """The cards that its board names, which takes no replay to tell."""
        items: list[Item] = []
        for line in self.ruling.board:
            if isinstance(line.body, Stock):
                items += line.body.items
            elif isinstance(line.body, Battlefield):
                items.append(line.body.item)
        named = (catalog().get(item.name.key) for item in items if item.might is None)
        return sorted({entry.name for entry in named if entry})

    @cached_property
    def cites(self) -> list[tuple[Edition, str]]:
        """Each cited number, with the edition that it is a number of."""
        written_for = self.ruling.rules.text if self.ruling.rules else None
        try:
            editions = _editions_with(written_for)
        except InputError:  # its replay says that there is no such edition
            return []
        return [
            (edition, reference.number)
            for reference in self.ruling.cites
            if (edition := editions.get(reference.document or "core"))
        ]


@remembered
def _played(shelved: Shelved) -> tuple[Result, list[str]]:
    has_own_cards = any(isinstance(line.body, OwnCard) for line in shelved.ruling.board)
    with _reading_cards if has_own_cards else nullcontext():
        result = checker().check(shelved.ruling)
    objects = result.driver.game.objects.values() if result.driver else ()
    cards = {each.card.name for each in objects} & _card_names()
    return replace(result, driver=None), sorted(cards)


@remembered
def _editions_with(core: str | None) -> Selection:
    return choose_editions(db(), checker().edition(core))


@remembered
def _card_names() -> set[str]:
    return set(catalog().names().values())


@remembered
def shelf() -> list[Shelved]:
    found = []
    uses: Counter[str] = Counter()
    for topic, ruling in _distinct(_read()):
        name = slug(ruling.title) or "ruling"
        uses[name] += 1
        found.append(Shelved(name if uses[name] == 1 else f"{name}_{uses[name]}", topic, ruling))
    return found


def find(address: str) -> Shelved | None:
    return next((each for each in shelf() if each.slug == address), None)


def titled(title: str) -> Shelved | None:
    return next((each for each in shelf() if each.ruling.title == title), None)


def using(card: Entry) -> list[Shelved]:
    # A board gives runes by their domain, and most tokens are made during play.
    is_unnamed = CardType.RUNE in card.facts.types or Supertype.TOKEN in card.facts.supertypes
    if is_unnamed and _all_replayed():
        return [each for each in shelf() if card.name in each.cards]
    return [each for each in shelf() if card.name in each.placed]


def exercising(edition: Edition, numbers: Collection[str]) -> list[Shelved]:
    """The rulings that cite one of these rules, and then those whose replay applies one."""
    tables = [_cited, _applied] if edition.document == "core" and _all_replayed() else [_cited]
    found = (
        each
        for table in tables
        for each, its_numbers in table(edition).items()
        if not its_numbers.isdisjoint(numbers)
    )
    return list(dict.fromkeys(found))


def matching(typed: str) -> list[Shelved]:
    """The rulings that have every word, those with most of them in the title first."""
    words = [word.removesuffix("s") for term in read_terms(typed) for word in term.words]
    patterns = [re.compile(rf"\b{re.escape(word)}", re.IGNORECASE) for word in words if word]

    def has_all(each: Shelved) -> bool:
        ruling = each.ruling
        text = " ".join([ruling.title, ruling.question, ruling.answer, *ruling.tags, *each.placed])
        return bool(patterns) and all(pattern.search(text) for pattern in patterns)

    found = filter(has_all, shelf())
    return sorted(found, key=lambda each: sum(not p.search(each.ruling.title) for p in patterns))


def _read() -> Iterator[tuple[str, Ruling]]:
    """No full path is kept, since the folders of a server are nobody's business."""
    for file in files.ruling_files(files.LIBRARY):
        place = file.relative_to(files.LIBRARY)
        topic = place.with_suffix("").parts[0].replace("-", " ").capitalize()
        for ruling in checker().read_text(files.read_text(file), place.as_posix()):
            yield topic, ruling
    for stored in stored_rulings(db()):
        # Each is stored apart from the rest of its file, so its lines count from its own start.
        for ruling in checker().read_text(stored.text, "scenario"):
            yield OWN, ruling


def _distinct(read: Iterator[tuple[str, Ruling]]) -> list[tuple[str, Ruling]]:
    """A bundled ruling that was also imported is still one ruling."""
    first: dict[tuple[str, ...], tuple[str, Ruling]] = {}
    for topic, ruling in read:
        first.setdefault((ruling.title, *ruling.text.split()), (topic, ruling))
    return list(first.values())


def _all_replayed() -> bool:
    """Replay the library, unless another thread is at it: a page had better not wait for that."""
    if snapshot().is_making(_replay_all) and not copying():
        mark_provisional()
        return False
    snapshot().once(_replay_all, _replay_all)
    return True


def _replay_all() -> list[Result]:
    return [each.result for each in shelf()]


@remembered
def _cited(edition: Edition) -> dict[Shelved, set[str | None]]:
    return {
        each: {
            _renumbered(number, source.name, edition)
            for source, number in each.cites
            if source.document == edition.document
        }
        for each in shelf()
    }


@remembered
def _applied(edition: Edition) -> dict[Shelved, set[str | None]]:
    return {
        each: {
            _renumbered(number, each.result.edition, edition)
            for line in each.result.lines
            for number in line.rules
        }
        for each in shelf()
    }


@remembered
def _renumbered(number: str, source: str, edition: Edition) -> str | None:
    if source == edition.name:
        return number
    return map_number(db(), edition.document, number, source, edition.name)


def core_edition(result: Result) -> Edition:
    """The edition whose numbers a replay's steps use."""
    return get_edition(db(), "core", result.edition)
