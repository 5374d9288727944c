from pathlib import Path

BUILT = """ruling: My scenario
A base: 3-Might unit
A hand: Cleave
B at Left: Stalwart Poro (1 damage)
A points: 6

A moves 3-Might unit to Left
A plays Cleave choosing 3-Might unit
chain resolves
"""


def test_building_and_sharing_by_taps_alone(page, size, expect, open_page):
    text = page.get_by_label("The scenario as text")

    def tap(target):
        target.tap() if size == "phone" else target.click()

    def press(name, then):
        tap(page.get_by_role("button", name=name).first)
        expect(page.locator(".builder")).to_contain_text(then)

    page.goto("/")
    tap(page.get_by_role("link", name="Build", exact=True))
    for card, player, where in (
        ("3-Might unit", "A", "base"),
        ("Cleave", "A", "hand"),
        ("Stalwart Poro", "B", "at Left"),
    ):
        page.locator("#card").fill(card)
        page.locator("[name=player]").select_option(player)
        page.locator("[name=where]").select_option(where)
        press("Place it", f"{player} {where}: {card}")
    tap(page.locator("summary", has_text="Stalwart Poro"))
    press("Raise damage", "(1 damage)")
    tap(page.locator("#past-A summary"))
    page.locator("[name=A-points]").select_option("6")
    expect(page.locator(".board")).to_contain_text("6 points")

    tap(page.get_by_role("link", name="Play", exact=True))
    press("Move 3-Might unit to Right", "A moves 3-Might unit to Right")
    press("Undo", "Move 3-Might unit to Left")
    press("Move 3-Might unit to Left", "A moves 3-Might unit to Left")
    greyed = page.locator(".barred", has_text="End the turn")
    tap(greyed.locator("summary"))
    expect(greyed.locator(".cite")).to_be_visible()
    press("Play Cleave", "# unfinished: Play Cleave")
    press("3-Might unit", "choosing 3-Might unit")
    press("Resolve the chain", "What does B do?")
    expect(text).to_have_value(BUILT)

    tap(page.get_by_role("link", name="Share", exact=True))
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    with page.expect_download() as download:
        tap(page.get_by_role("link", name="Download"))
    assert Path(download.value.path()).read_text(encoding="utf-8") == BUILT
    friend = open_page(size)
    friend.goto(page.locator("#link").input_value())
    expect(friend.locator("#edited")).to_have_value(BUILT)


def test_typing_marks_a_mistake_in_place_and_the_board_follows(page, expect):
    page.goto("/build")
    page.locator("#edited").fill("ruling: Typed\nA bsae: 2-Might unit as Bob")
    expect(page.locator("#marks .wrong u")).to_have_text("bsae: 2-Might unit as Bob")
    page.locator("#edited").fill("ruling: Typed\nA base: 2-Might unit as Bob")
    expect(page.locator(".board")).to_contain_text("Bob")
    expect(page.locator("#marks .wrong")).to_have_count(0)
    page.reload()
    expect(page.locator(".board")).to_contain_text("Bob")


def test_it_works_without_javascript(shared_page, expect):
    page = shared_page("phone", java_script_enabled=False)
    page.goto("/build")
    page.locator("#edited").fill("A base: 2-Might unit as Bob")
    page.get_by_role("button", name="Apply the text").tap()
    page.get_by_role("link", name="Play", exact=True).tap()
    page.get_by_role("button", name="Move Bob to Left").tap()
    expect(page.locator(".battlefield").first).to_contain_text("Bob")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".battlefield").first).not_to_contain_text("Bob")
