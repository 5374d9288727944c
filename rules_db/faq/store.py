"""Keep FAQ entries, and find them by id, card or rule."""

import json
from collections import defaultdict
from dataclasses import asdict, replace
from datetime import date

from sqlite_utils import Database

from rules_db.documents.known import in_force
from rules_db.faq.entry import Faq, FaqBatch


def save(db: Database, batch: FaqBatch) -> bool:
    """Store each page in place of its earlier copy. Returns whether anything changed."""
    pages: dict[str, dict[str, Faq]] = defaultdict(dict)
    for faq in batch.entries:
        pages[faq.page][faq.id] = faq
    changed = False
    for page, faqs in pages.items():
        if list(faqs.values()) == _stored(db, "page = ?", page):
            continue
        changed = True
        db.execute("DELETE FROM faqs WHERE page = ?", [page])
        for position, faq in enumerate(faqs.values()):
            lists = {"cards": json.dumps(faq.cards), "rules": json.dumps(faq.rules)}
            row = asdict(faq) | lists | {"page": page, "position": position}
            db.execute(f"INSERT INTO faqs ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    return changed


def entries(db: Database) -> list[Faq]:
    """Every entry: official before community, and then the newest first."""
    return [_completed(db, faq) for faq in as_imported(db)]


def as_imported(db: Database) -> list[Faq]:
    """Every entry, with only the cards and the edition that its source gives."""
    return _stored(db, "1")


def get(db: Database, faq_id: str) -> Faq | None:
    return next((_completed(db, faq) for faq in _stored(db, "id = ?", faq_id)), None)


def about_card(db: Database, name: str) -> list[Faq]:
    """The entries that name a card, given its full name."""
    found = _stored(db, "id IN (SELECT faq_id FROM faq_cards WHERE card = ?)", name)
    return [_completed(db, faq) for faq in found]


def _stored(db: Database, condition: str, *values: str) -> list[Faq]:
    order = "official DESC, published DESC, page, position"
    faqs = []
    for row in db.query(f"SELECT * FROM faqs WHERE {condition} ORDER BY {order}", values):
        del row["page"], row["position"]
        row["official"] = bool(row["official"])
        row["cards"], row["rules"] = (tuple(json.loads(row[each])) for each in ("cards", "rules"))
        faqs.append(Faq(**row))
    return faqs


def _completed(db: Database, faq: Faq) -> Faq:
    """Add what its source leaves unsaid: every card that it names, and its edition."""
    cards = db.execute("SELECT card FROM faq_cards WHERE faq_id = ? ORDER BY rowid", [faq.id])
    current = in_force("core", date.fromisoformat(faq.published))
    edition = faq.edition or (current.name if current else None)
    return replace(faq, cards=tuple(name for (name,) in cards), edition=edition)
