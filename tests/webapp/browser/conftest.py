"""Real Chromium against `judgecall serve`. With $JUDGECALL_BROWSER set, nothing here is skipped."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache

import pytest

SIZES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
# The headless shell builds no window round each page, which saves half the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Drawing on the processor is cheaper than emulating a graphics card.
FLAGS = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
PATIENCE = 90_000
# One topic of the library is enough here, and is replayed in a tenth of the time.
SERVE = (
    "from rulings import files; files.LIBRARY /= 'focus'; from judgecall.cli import main; main()"
)


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("JUDGECALL_BROWSER")
    if not program:
        pytest.importorskip("playwright", reason="the playwright package is not installed")
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("no Chromium is on PATH; install it, or set JUDGECALL_BROWSER to its program")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture(scope="session")
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture(scope="session")
def server(browser, shared_starter_db):
    command = [sys.executable, "-c", SERVE, "serve", "--port", "0", "--db", str(shared_starter_db)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def faults():
    return []


@pytest.fixture(autouse=True)
def _no_script_raises_and_the_policy_blocks_nothing(faults):
    faults.clear()
    yield
    assert faults == []


@pytest.fixture(scope="session")
def new_page(browser, faults):
    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def opened(size, base_url=None, **options):
        options.setdefault("service_workers", "block")
        page = browser.new_page(base_url=base_url, **SIZES[size], **options)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", on_console)
        return page

    return opened


@pytest.fixture(scope="session")
def shared_page(new_page, server):
    """Starting a page costs more than most tests do, and the site keeps no state in one."""
    return cache(lambda size, **options: new_page(size, server, **options))


@pytest.fixture
def open_page(new_page):
    """Opens pages that share nothing with any other, for this test alone."""
    with ExitStack() as pages:
        yield lambda *where, **options: pages.enter_context(new_page(*where, **options))


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def page(shared_page, size):
    return shared_page(size)


@pytest.fixture(scope="session")
def look_up():
    def typed_into_the_box(page, words):
        page.locator("#q").fill(words)
        page.locator("#q").press("Enter")

    return typed_into_the_box
