import os
from pathlib import Path

import pytest

PAGES = (
    "/",
    "/search?q=ganking",
    "/ask?q=what+does+tank+do",
    "/rules/346.1",
    "/cards?type=gear",
    "/cards/yasuo-remorseful",
    "/rulings/focus-stays-after-an-attack-trigger",
    "/tools/penalties?q=slow+play",
    "/tools/deck",
    "/tools/odds",
    "/build?ruling=focus-stays-after-an-attack-trigger",
    "/build?text=A+base:+Stalwart+Poro+(stunned)&open=2-0",
    "/build?text=A+bsae&view=share",
)
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], selectors: false }))
    .violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


@pytest.fixture(scope="module")
def axe():
    if not (file := os.environ.get("JUDGECALL_AXE")):
        pytest.skip("axe-core is absent; install it with npm and set JUDGECALL_AXE to axe.min.js")
    return Path(file).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("size", "theme", "addresses"),
    [("phone", "dark", PAGES[::2]), ("desktop", "light", PAGES[1::2])],
    ids=["phone", "desktop"],
)
def test_pages_fit_and_axe_finds_no_serious_fault(axe, shared_page, size, theme, addresses):
    page = shared_page(size)
    page.emulate_media(color_scheme=theme)
    width = page.viewport_size["width"]
    for address in addresses:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == width, address
        page.evaluate(axe)
        assert page.evaluate(SERIOUS) == [], address
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.partition(":")[0] for fault in page.evaluate(SERIOUS)] == ["button-name"]
