import json

import pytest
from sqlite_utils import Database

from rules_db.cards import schema, sources, store
from rules_db.cards.catalog import Catalog


@pytest.fixture(scope="session")
def card_files(data):
    """Each official card file's batch, by the file's stem."""
    files = sorted((data / "cards").glob("*.json"))
    return {file.stem: sources.read(json.loads(file.read_text(encoding="utf-8"))) for file in files}


@pytest.fixture(scope="session")
def card_db():
    """Makes a database of only the card tables from some batches, without parsing any text."""

    def make(*batches, file=None):
        db = Database(file) if file else Database(memory=True)
        with db.atomic():
            schema.create_tables(db)
            schema.create_indexes(db)
            for batch in batches:
                store.save(db, batch)
            store.rebuild(db)
        return db

    return make


@pytest.fixture(scope="session")
def catalog(card_db, card_files):
    return Catalog(card_db(*card_files.values()))


@pytest.fixture(scope="session")
def gallery():
    """Makes a batch of invented cards, as the flattened gallery lays them out."""

    def make(*cards):
        plain = {
            "cardTypes": ["Spell"],
            "domains": ["Fury"],
            "energy": "1",
            "abilityText": "Draw 1.",
        }
        listed = [{"publicCode": f"TST-{n:03}/100", **plain, **c} for n, c in enumerate(cards, 1)]
        return sources.read({"cards": listed})

    return make
