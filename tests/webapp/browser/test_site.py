FOCUS = "/rulings/focus-stays-after-an-attack-trigger"


def test_lookup_by_number_and_copying_the_citation(page, server, expect, look_up):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/")
    look_up(page, "346.1")
    expect(page.locator("h1")).to_have_text("CR 346.1")
    page.get_by_role("button", name="Copy citation").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"CR 346.1 (Core Rules 1.5) {server}rules/core/1.5/346.1"


def test_a_suggestion_is_tapped(page, expect):
    page.goto("/")
    page.locator("#q").fill("stalw")
    page.get_by_role("option", name="Stalwart Poro").first.click()
    expect(page.locator("h1")).to_have_text("Stalwart Poro")


def test_a_question(page, expect, look_up):
    page.goto("/")
    look_up(page, "what does tank do")
    expect(page.locator(".answer")).to_contain_text("A definition")
    page.locator("main a[href$='/815']").first.click()
    expect(page.locator("h1")).to_have_text("CR 815 Tank")


def test_stepping_a_ruling(page, expect):
    page.goto(FOCUS)
    board, told = page.locator(".board:visible"), page.locator(".frames .now")
    left = board.locator(".battlefield").first
    expect(left).not_to_contain_text("Yasuo")
    page.get_by_role("button", name="Next").click()
    expect(left).to_contain_text("Yasuo")
    expect(board.locator(".chain")).to_contain_text("attack trigger")
    page.keyboard.press("ArrowRight")
    expect(left).not_to_contain_text("Stalwart Poro")
    expect(board.locator(".seat.p-A .who")).to_contain_text("focus")
    expect(told.get_by_role("link", name="346.1")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(left).to_contain_text("Stalwart Poro")


def test_a_deck_check(page, expect):
    page.goto("/")
    page.get_by_role("link", name="Deck check").click()
    page.get_by_label("Deck list or deck code").fill("4 Stalwart Poro\n2 Yasuo, Remorseful")
    page.get_by_role("button", name="Check the deck").click()
    expect(page.locator(".verdict")).to_have_text("Not legal")
    expect(page.locator(".remarks").first).to_contain_text("Stalwart Poro")
    expect(page.get_by_role("img", name="2: 4; 3: 0; 4: 0; 5: 0; 6: 2")).to_be_visible()


def test_lookup_by_keyboard_alone(shared_page, expect):
    page = shared_page("desktop")
    page.goto("/rules")
    page.keyboard.press("/")
    page.keyboard.type("deathknell")
    expect(page.get_by_role("option").first).to_contain_text("Deathknell")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("CR 808 Deathknell")


def test_lookup_and_rulings_without_javascript(shared_page, expect, look_up):
    page = shared_page("phone", java_script_enabled=False)
    page.goto("/")
    look_up(page, "tr 702.14")
    expect(page.locator("h1")).to_contain_text("TR 702.14")
    page.goto(FOCUS)
    expect(page.locator(".board:visible")).to_have_count(2)
    expect(page.locator(".frames li:visible")).to_have_count(page.locator(".boards > *").count())
    expect(page.get_by_role("button", name="Next")).to_be_hidden()
