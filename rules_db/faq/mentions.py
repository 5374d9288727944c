"""The cache of which cards each FAQ entry is about."""

from sqlite_utils import Database

from rules_db.cards.catalog import Catalog
from rules_db.faq import store


def rebuild(db: Database) -> None:
    catalog = Catalog(db)
    db.execute("DELETE FROM faq_cards")
    for faq in store.as_imported(db):
        named = [catalog.get(name) or name for name in faq.cards]
        topic = catalog.get(faq.topic) if faq.official else None
        mentioned = catalog.mentioned(f"{faq.question}\n{faq.answer}")
        cards = [card for card in (*named, topic, *mentioned) if card]
        names = dict.fromkeys(card if isinstance(card, str) else card.name for card in cards)
        db.conn.executemany("INSERT INTO faq_cards VALUES (?, ?)", [(faq.id, n) for n in names])
