from markupsafe import Markup

from webapp import links, markup


def test_a_starter_card_shows_our_reading_and_its_rulings(starter):
    page = starter.page("/cards/yasuo-remorseful")
    assert "Our summary, not Riot's text" in page.text
    assert "6 Energy" in page.text
    assert page.html.count('aria-label="Calm Power"') == 2
    assert "/rulings/focus-stays-after-an-attack-trigger" in page.links
    assert not any(tag == "img" for tag, _ in page.tags)


def test_errata_are_a_diff_and_bans_follow_the_day(official):
    page = official.page("/cards/zhonyas-hourglass?on=2026-12-01")
    assert "<del>" in page.html and "<ins>" in page.html
    assert "Standard: banned since 2026-11-23" in page.text
    assert '<a class="keyword" href="/rules/core/1.5/811">Hidden</a>' in page.html
    assert "Standard: legal" in official.page("/cards/zhonyas-hourglass?on=2026-11-22").text


def test_a_code_leads_to_its_card_and_a_guess_only_offers(official):
    assert official.get("/cards/OGN-076").location == "/cards/yasuo-remorseful"
    guessed = official.page("/cards/yasuo")
    assert guessed.status == 404
    assert "/cards/yasuo-remorseful" in guessed.links


def test_the_list_filters_and_pages(official):
    first = official.page("/cards?type=spell&domain=&limit=5")
    following = next(link for link in first.links if "offset=5" in link)
    shown = [
        {link for link in page.links if link.startswith("/cards/")}
        for page in (first, official.page(following))
    ]
    assert list(map(len, shown)) == [5, 5] and not shown[0] & shown[1]
    assert "type=spell" in following
    assert official.page("/cards?cost=lots").status == 400


def test_a_faq_links_the_rules_of_its_own_edition_and_credits_its_source(official):
    page = official.page("/faq/riftboundfaq-empower/empower-timing")
    assert "Not official" in page.text and "CC BY-SA" in page.text
    assert "/rules/core/1.4/827.1" in page.links
    assert "/faq/riftboundfaq-empower/empower-timing" in official.page("/rules/827.1").links


def test_symbols_are_drawn_and_the_rest_is_escaped():
    drawn = markup.prose("<b> [2][R] +1 [M] [X]")
    assert isinstance(drawn, Markup)
    assert drawn.startswith("&lt;b&gt; ") and drawn.endswith(" [X]")
    assert 'aria-label="Fury Power"' in drawn and 'aria-label="Might"' in drawn


def test_only_web_addresses_from_imports_become_links():
    assert links.outside("https://example.org/a") == "https://example.org/a"
    assert links.outside("javascript:alert(1)") is None


def test_runes_and_tokens_list_the_rulings_that_have_them_without_naming_them(official):
    for address in ("/cards/fury-rune", "/cards/baron-pit"):
        assert any(link.startswith("/rulings/") for link in official.page(address).links)
