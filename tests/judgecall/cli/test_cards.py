import json

import pytest
from click.testing import CliRunner

from judgecall.cli import main


def run(db, *arguments):
    return CliRunner().invoke(main, ["--db", str(db), *arguments])


def test_card_json(official_db):
    result = run(official_db, "card", "Zhonyas", "--json")
    card = json.loads(result.stdout)
    assert card["name"] == "Zhonya's Hourglass"
    assert card["text"].startswith("[Hidden]")
    assert card["text"] != card["printed_text"]
    assert card["playable"] is True
    assert "Hidden" in card["reading"]
    assert "Taking" in result.stderr


def test_card_shows_equipment_legality_and_sets(official_db):
    shown = run(official_db, "card", "hexdrinker", "--on", "2026-01-01").stdout
    for expected in ("+1 Might bonus", "Effect text: [Deflect]", "until 2026-02-13", "Vendetta"):
        assert expected in shown


def test_a_starter_card_is_marked_as_a_summary(starter_db):
    result = run(starter_db, "card", "yasuo", "remorseful")
    assert result.exit_code == 0
    assert "our own summary" in result.stdout
    assert "judgecall sync" in result.stdout


def test_an_ambiguous_name_is_listed_and_not_picked(official_db):
    result = run(official_db, "card", "Yasuo", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["candidates"] == [
        *("Unforgiven", "Yasuo, Remorseful", "Yasuo, Windrider")
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["card", "Qwxzzy"], 1, "No card is named"),
        (["cards", "--tag", "Nobody"], 1, "0 cards"),
        (["cards", "--domain", "pink"], 2, "Choose from Fury"),
        (["cards", "--format", "draft"], 2, "standard, 2v2"),
        (["faq"], 1, "judgecall sync"),
    ],
)
def test_nothing_found_and_bad_input(starter_db, arguments, status, message):
    result = run(starter_db, *arguments)
    assert result.exit_code == status
    assert message in result.stderr


def test_banned_cards_on_a_day(official_db):
    result = run(official_db, "cards", "--banned", "--on", "2026-04-01", "--type", "battlefield")
    assert [line[10:].split("  ")[0] for line in result.stdout.splitlines()] == [
        *("Obelisk of Power", "Reaver's Row", "The Dreaming Tree")
    ]


def test_faq_credits_its_source(official_db):
    shown = run(official_db, "faq", "--card", "hidden blade", "--rule", "CR 359.3.e").stdout
    assert "Not official" in shown
    assert "CC BY-SA 4.0" in shown
