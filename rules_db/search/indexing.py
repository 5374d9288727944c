"""Fill the search index from the rules, glossary, cards, FAQs and rulings."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from rules_db.cards.catalog import Catalog
from rules_db.documents.editions import Edition, list_editions
from rules_db.documents.glossary import glossary
from rules_db.documents.rules import all_rules
from rules_db.faq import store as faq
from rules_db.rulings import bundled_rulings, stored_rulings

_BARE_LABEL = re.compile(r"Examples?|Reminder|(?:Other )?Remed")


class _Row(NamedTuple):
    name: str
    """Words that say what the row is. A match in them counts most."""
    text: str
    context: str
    """Words that it should be found by, but that are not shown."""
    kind: str
    key: str
    title: str
    edition_id: int | None = None
    weight: float = 1.0


def rebuild(db: Database) -> None:
    rows = [row for edition in list_editions(db) for row in _edition_rows(db, edition)]
    rows += _other_rows(db)
    db.execute("delete from search_index")
    db.conn.executemany("insert into search_index values (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    uses: Counter[str] = Counter()
    for row in rows:
        uses.update(re.findall(r"[a-z]{3,}", f"{row.name} {row.text} {row.context}".lower()))
    db.execute("delete from search_words")
    db.conn.executemany("insert into search_words values (?, ?)", uses.items())


def _edition_rows(db: Database, edition: Edition) -> Iterator[_Row]:
    rules = all_rules(db, edition)
    titles = {rule.number: rule.title or "" for rule in rules}
    for rule in rules:
        parts = rule.number.split(".")
        above = [rule.section or "", *(".".join(parts[:end]) for end in range(1, len(parts)))]
        trail = [titles[number] for number in dict.fromkeys(above) if titles.get(number)]
        # "Remedies" alone would not say whose they are.
        named = [each for each in (*trail, rule.title) if each and not _BARE_LABEL.match(each)]
        title = " ".join([rule.citation, *named[-1:]])
        context = " ".join([*trail, *_unglued(rule.text)])
        yield _Row(rule.title or "", rule.text, context, "rule", rule.citation, title, edition.id)
    for term in glossary(db, {edition.document: edition}):
        title = f"{term.term} ({term.citation})"
        yield _Row(term.term, term.definition, "", "glossary", term.citation, title, edition.id)


def _other_rows(db: Database) -> Iterator[_Row]:
    for card in Catalog(db).entries():
        facts = card.facts
        traits = " ".join([*facts.domains, *facts.supertypes, *facts.types, *facts.tags])
        text = f"{card.text}\n{card.effect_text}".strip() or traits
        # People leave the apostrophe out of a name.
        joined = [re.sub("['’]", "", word) for word in re.findall(r"\w+['’]\w+", card.name)]
        context = " ".join([*card.aliases, *joined, traits, *(p.code for p in card.printings)])
        yield _Row(card.name, text, context, "card", card.slug, card.name)
    for entry in faq.entries(db):
        weight = 0.9 if entry.official else 0.75
        context = " ".join([entry.topic, *entry.cards, *entry.rules])
        title = f"{entry.question} ({entry.source})"
        yield _Row(entry.question, entry.answer, context, "faq", entry.id, title, weight=weight)
    own = stored_rulings(db)
    imported = {(ruling.title, ruling.answer) for ruling in own}
    bundled = [each for each in bundled_rulings() if (each.title, each.answer) not in imported]
    # The library is large, and must not crowd out the rules that it is about.
    for ruling, weight in [(each, 1.0) for each in own] + [(each, 0.6) for each in bundled]:
        text = f"{ruling.question} {ruling.answer}".strip()
        yield _Row(
            ruling.title, text, ruling.text, "ruling", ruling.file, ruling.title, None, weight
        )


def _unglued(text: str) -> list[str]:
    """Extraction glues some words together, as in `LethalDamage`."""
    return [" ".join(pair) for pair in re.findall(r"([A-Z]?[a-z]{3,})([A-Z][a-z]{2,})", text)]
