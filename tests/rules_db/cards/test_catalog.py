import sqlite3
from datetime import date

import pytest
from sqlite_utils import Database

from grammar.errors import InputError
from rules_db.cards import models, readings, store
from rules_db.cards.catalog import Catalog
from rules_db.cards.records import Ban, Batch


@pytest.mark.parametrize(
    ("typed", "name", "exact"),
    [
        ("yasuo remorseful", "Yasuo, Remorseful", True),
        ("  ZHONYA’S   hourglass ", "Zhonya's Hourglass", True),
        ("Yi, Honed", "Master Yi, Honed", True),
        ("Kai'Sa - Survivor", "Kai'Sa, Survivor", True),
        ("Master Yi, Wuju Bladesman", "Wuju Bladesman", True),
        ("Wuju Bladesman - Starter", "Wuju Bladesman", True),
        ("Dreaming Tree", "The Dreaming Tree", True),
        ("OGN-213", "Hidden Blade", True),
        ("ogn-213a/298", "Hidden Blade", True),
        ("Zhonyas", "Zhonya's Hourglass", False),
        ("zhonya", "Zhonya's Hourglass", False),
        ("Stupify", "Stupefy", False),
        ("yasou remorsful", "Yasuo, Remorseful", False),
        ("red Darius", "Darius, Trifarian", False),
        ("order darius", "Darius, Executioner", False),
        ("Darius legend", "Hand of Noxus", False),
        ("red Darius legend", "Hand of Noxus", False),
        ("kai sa legend", "Daughter of the Void", False),
    ],
)
def test_names_resolve_as_people_type_them(catalog, typed, name, exact):
    resolution = catalog.resolve(typed)
    assert (resolution.entry.name, resolution.exact) == (name, exact)


def test_every_name_alias_and_slug_means_its_own_card(catalog):
    for entry in catalog.entries():
        for spelling in (entry.name, entry.slug, *entry.aliases):
            assert catalog.get(spelling) is entry, spelling


def test_an_ambiguous_name_lists_its_candidates(catalog):
    resolution = catalog.resolve("Darius")
    assert resolution.entry is None
    assert [entry.name for entry in resolution.candidates] == [
        *("Darius, Executioner", "Darius, Trifarian", "Hand of Noxus")
    ]
    with pytest.raises(InputError, match="could be 3 cards"):
        catalog.card("Darius")


@pytest.mark.parametrize("typed", ["", "?", "spell", "OGN-999", "'; --", "Riven, Broken Blade"])
def test_other_words_pick_no_card(catalog, typed):
    assert catalog.resolve(typed).entry is None


def test_an_unknown_name_gets_suggestions(catalog):
    resolution = catalog.resolve("Hidden Dagger Blade")
    assert resolution.candidates == ()
    assert "Hidden Blade" in resolution.suggestions


def test_an_overlong_name_is_refused(catalog):
    with pytest.raises(InputError, match="at most 200"):
        catalog.resolve("a " * 500)


def test_cards_named_in_prose(catalog):
    prose = "Block it? Hidden Blade's draw follows Flash, so Vi, Destructive can gust away."
    assert [entry.name for entry in catalog.mentioned(prose)] == [
        *("Hidden Blade", "Flash", "Vi, Destructive")
    ]


def test_listing(catalog):
    found = catalog.select(
        type="Spells", domain="yellow", cost="1-2", set="origins", keyword="hidden"
    )
    assert [entry.name for entry in found] == ["Facebreaker", "Hidden Blade"]
    assert len(catalog.select(tag="equipment")) == 40
    assert catalog.select(type="battlefield", cost=0) == []
    assert {entry.facts.energy for entry in catalog.select(cost="10+")} == {10, 12}


@pytest.mark.parametrize("filters", [{"type": "land"}, {"cost": "x"}, {"set": "ZZZ"}])
def test_an_unknown_filter_is_refused(catalog, filters):
    with pytest.raises(InputError):
        catalog.select(**filters)


@pytest.mark.parametrize(
    ("name", "day", "format", "legal"),
    [
        ("Zhonya's Hourglass", "2026-11-22", "standard", True),
        ("Zhonya's Hourglass", "2026-11-23", "standard", False),
        ("Wuju Bladesman", "2026-08-01", "standard", True),
        ("Wuju Bladesman", "2026-08-01", "2v2", False),
        ("Astral Heron", "2026-07-30", "standard", False),
        ("Astral Heron", "2026-07-31", "standard", True),
        ("Sona, Harmonious", "2026-01-01", "standard", True),
    ],
)
def test_legality_has_dates(catalog, name, day, format, legal):
    assert catalog.legality(name, date.fromisoformat(day), format).legal is legal


def test_bans_are_known_with_or_without_imports(catalog, card_db):
    day = date(2026, 11, 23)
    assert len(catalog.bans(day)) == len(Catalog(card_db()).bans(day)) == 22


def test_a_ban_can_be_lifted_and_an_undated_set_is_not_called_legal(card_db, gallery):
    bans = Ban("hop", "standard", "2026-01-01"), Ban("Hop", "standard", "2026-02-01", lifted=True)
    catalog = Catalog(card_db(gallery({"name": "Hop"}), Batch("bans", bans)))
    assert catalog.legality("Hop", date(2026, 1, 31)).legal is False
    assert catalog.legality("Hop", date(2026, 2, 1)).legal is None


def test_errata_have_dates(catalog):
    assert [e.date for e in catalog.errata_after("Diana, Lunari", "2026-03-30")] == ["2026-07-24"]
    assert catalog.errata_after("Diana, Lunari", date(2026, 7, 24)) == []


def test_it_says_which_sets_it_holds(catalog):
    assert [each.code for each in catalog.held_sets()] == ["OGN", "OGS", "SFD", "UNL", "VEN"]
    assert "Vendetta" in catalog.holdings()


def test_saving_again_changes_nothing_and_a_second_file_adds_to_the_first(card_db, gallery):
    hop = gallery({"name": "Hop"})
    db = card_db(hop)
    assert not store.save(db, hop)
    assert store.save(db, gallery({"name": "Nap"}))
    assert store.save(db, gallery({"name": "Hop", "abilityText": "Draw 2."}))
    store.rebuild(db)
    assert {e.name: e.text for e in store.official_entries(db)} == {
        "Hop": "Draw 2.",
        "Nap": "Draw 1.",
    }


def test_official_cards_replace_the_starters(catalog, card_db):
    bundled = Catalog(card_db()).get("Hidden Blade")
    assert (bundled.starter, bundled.text) == (True, "")
    assert not any(entry.starter for entry in catalog.entries())


def test_a_card_with_a_gap_is_unsupported_for_that_reason(card_db, gallery):
    blade = {"name": "Hop", "cardTypes": ["Gear"], "tags": ["Equipment"], "abilityText": ""}
    assert "Might bonus" in Catalog(card_db(gallery(blade))).card("Hop").unsupported


@pytest.fixture
def parses(monkeypatch):
    """The name of each card that gets parsed."""
    names, parse = [], models.parse
    monkeypatch.setattr(models, "parse", lambda entry: names.append(entry.name) or parse(entry))
    return names


def test_a_model_is_parsed_again_only_when_its_text_or_the_grammar_changes(
    card_db, gallery, parses, monkeypatch
):
    db = card_db(gallery({"name": "Hop"}, {"name": "Nap"}))
    store.parse_missing(db)
    first = Catalog(db).card("Hop")
    assert parses == ["Hop", "Nap"]
    store.save(db, gallery({"name": "Hop", "abilityText": "Draw 2."}))
    store.rebuild(db)
    store.parse_missing(db)
    assert parses[2:] == ["Hop"]
    assert Catalog(db).card("Hop") != first
    monkeypatch.setattr(models, "fingerprint", lambda: "another grammar")
    assert Catalog(db).card("Nap") == Catalog(db).card("Nap")
    assert parses[3:] == ["Nap"]


def test_a_read_only_database_parses_on_demand(card_db, gallery, tmp_path):
    writable = card_db(gallery({"name": "Hop"}), file=tmp_path / "cards.db")
    db = Database(sqlite3.connect(f"file:{tmp_path / 'cards.db'}?mode=ro", uri=True))
    assert Catalog(db).card("Hop") == Catalog(writable).card("Hop")


def test_a_reading_is_made_again_only_when_its_card_or_the_code_changes(
    card_db, gallery, monkeypatch
):
    made, made_from = [], readings.made_from
    monkeypatch.setattr(readings, "made_from", lambda card: made.append(card) or made_from(card))

    def reading():
        catalog = Catalog(db)
        return " ".join(catalog.reading(catalog.get("Hop")).lines)

    db = card_db(gallery({"name": "Hop"}))
    store.parse_missing(db)
    assert "1" in reading()
    assert len(made) == 1
    store.save(db, gallery({"name": "Hop", "abilityText": "Draw 2."}))
    store.rebuild(db)
    assert "2" in reading()
    assert "2" in reading()
    assert len(made) == 2
    monkeypatch.setattr(readings, "fingerprint", lambda sources: "other code")
    assert "2" in reading()
    assert len(made) == 3


def test_a_card_that_has_left_the_starter_is_not_taken_for_a_blank_one(card_db, monkeypatch):
    catalog = Catalog(card_db())
    monkeypatch.setattr("rules_db.starter.cards.model", lambda slug: None)
    assert catalog.card("Hidden Blade").unsupported == "its text has not been imported"


def test_the_quick_listings_agree_with_the_entries(catalog):
    assert catalog.facts() == tuple(entry.facts for entry in catalog.entries())
    assert catalog.aliases() == {entry.name: entry.aliases for entry in catalog.entries()}
