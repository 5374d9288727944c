from fractions import Fraction
from math import comb

from webapp.templating import percent


def test_a_penalty_with_its_upgrade(starter):
    once = starter.page("/tools/penalties?q=slow+play")
    assert "Slow Play Warning" in once.text
    again = starter.page("/tools/penalties?q=slow+play&earlier=2x+slow+play")
    assert "Slow Play Game Loss" in again.text


def test_bad_input_comes_back_in_its_form(starter):
    page = starter.page("/tools/penalties?q=slow+play&earlier=zzz")
    assert page.status == 400 and "Cannot tell which infraction" in page.text
    assert 'value="slow play"' in page.html
    page = starter.page("/tools/deck", deck="</textarea> hello", format="modern")
    assert page.status == 400 and "</textarea> hello" in page.text
    assert "whole number" in starter.page("/tools/odds?copies=three").text


def test_a_deck_check_gives_the_verdict_the_rule_and_the_curve(official, data):
    listed = (data / "decks" / "jayce-headed.txt").read_text(encoding="utf-8")
    page = official.page("/tools/deck", deck=listed.replace("\n", "\r\n"), on="2026-12-01")
    assert "Not legal" in page.text and "Dazzling Aurora is banned" in page.text
    assert "/rules/tournament/2026-10-09/601.2.d" in page.links
    assert 'aria-label="Cards at each Energy cost: 0: 0; 1: 7; 2: 9;' in page.html
    assert "Legal Standard" in official.page("/tools/deck", deck=listed, on="2026-11-01").text


def test_an_unknown_card_gives_no_verdict(starter):
    assert "Cannot tell" in starter.page("/tools/deck", deck="3 Stalwart Poro\n3 No Such").text


def test_odds_are_charted_and_tabled(starter):
    page = starter.page("/tools/odds?copies=2&turns=3")
    assert f"<td>{1 - comb(37, 4) / comb(39, 4):.1%}</td>" in page.html
    assert page.html.count("<polyline") == 4
    keyforge = starter.page("/tools/odds?game=keyforge&copies=1")
    assert f"opening: {7 / 36:.1%}" in keyforge.html


def test_odds_for_a_real_deck(official, data):
    listed = (data / "decks" / "jayce-headed.txt").read_text(encoding="utf-8")
    response = official.get(
        "/tools/odds", query_string={"deck": listed, "card": "Mobilize; Sabotage"}
    )
    assert "1 of 5 copies" in response.text and "Can be paid for" in response.text


def test_rounding_never_makes_a_chance_certain_or_impossible():
    chances = [Fraction(0), Fraction(1, 10**6), 1 - Fraction(1, 10**6), Fraction(1)]
    assert list(map(percent, chances)) == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
