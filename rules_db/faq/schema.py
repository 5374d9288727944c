"""The FAQ tables, as the migrations create them."""

from sqlite_utils import Database


def create_tables(db: Database) -> None:
    # `cards` and `rules` are JSON lists. `rules` are numbered as in `edition`.
    db.execute(
        """CREATE TABLE faqs (
            id TEXT PRIMARY KEY,
            page TEXT NOT NULL,
            position INTEGER NOT NULL,
            topic TEXT NOT NULL,
            question TEXT NOT NULL,
            answer TEXT NOT NULL,
            source TEXT NOT NULL,
            url TEXT NOT NULL,
            official INTEGER NOT NULL,
            licence TEXT NOT NULL,
            published TEXT NOT NULL,
            edition TEXT,
            cards TEXT NOT NULL,
            rules TEXT NOT NULL
        )"""
    )


def create_indexes(db: Database) -> None:
    db.execute(
        "CREATE TABLE faq_cards (faq_id TEXT NOT NULL, card TEXT NOT NULL, UNIQUE (faq_id, card))"
    )
    db.execute("CREATE INDEX faq_cards_card ON faq_cards (card)")
