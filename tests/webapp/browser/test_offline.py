import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from webapp.app import create_app

FOCUS = "Focus stays after an attack trigger"


@contextmanager
def static_host(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def title(page):
    return page.locator("h1 >> visible=true")


@pytest.mark.usefixtures("small_library")
def test_after_one_visit_the_app_works_with_the_server_gone(
    under_waitress, shared_starter_db, open_page, expect, look_up
):
    with under_waitress(create_app(shared_starter_db)) as port:
        address = f"http://127.0.0.1:{port}/"
        pages = [open_page(size, address, service_workers="allow") for size in ("phone", "desktop")]
        for page in pages:
            page.goto("/")
            expect(page.locator("#kept")).to_contain_text("Works offline")
    for page in pages:
        look_up(page, "yasuo focus")
        expect(page.locator("#age")).to_contain_text("(today)")
        page.locator("#results a", has_text=FOCUS).click()
        page.locator(".shown button", has_text="Next").click()
        expect(page.locator(".shown .now .chain")).to_contain_text("attack trigger")
        look_up(page, "346.1")
        expect(page.locator(".rule.sought .number")).to_have_text("346.1")
        expect(page.locator(".rule.sought")).to_be_in_viewport()

    page.goto("/cards/stalwart-poro")
    expect(title(page)).to_have_text("Stalwart Poro")
    for other_edition in ("/rules/core/1.4/346.1", "/rules/346.1?edition=1.4"):
        page.goto(other_edition)
        expect(title(page)).to_have_text("Not in the offline copy")


def test_the_static_site_works_in_a_subfolder_and_renews_its_copy(
    exported, tmp_path, open_page, expect, look_up
):
    # The live site has /rules/ too, which the copy must not take this folder for.
    folder = shutil.copytree(exported, tmp_path / "rules")
    with static_host(tmp_path) as address:
        page = open_page("phone", f"{address}rules/", service_workers="allow")
        page.goto("./")
        expect(page.locator("#kept")).to_contain_text("Works offline")
        look_up(page, "yasuo focus")
        page.locator("#results a", has_text=FOCUS).click()
        expect(title(page)).to_have_text(FOCUS)
        page.goto("./")
        expect(page.locator("#kept")).to_contain_text("Works offline")
        copy = folder / "judgecall.html"
        copy.write_bytes(copy.read_bytes().replace(b"Offline copy, made", b"Newer copy, made"))
        # Forget when the copy was last checked, as if that were long ago.
        page.evaluate(
            "caches.keys().then(([n]) => caches.open(n)).then((c) => c.delete('checked'))"
        )
        page.get_by_role("link", name="Deathknell").click()
        expect(title(page)).to_have_text("CR 808 Deathknell")
        expect(page.locator("#kept")).to_contain_text("Works offline")
    page.goto("cards_stalwart-poro.html")
    expect(title(page)).to_have_text("Stalwart Poro")
    expect(page.locator("#age")).to_contain_text("Newer copy")


def test_the_one_file_works_from_disk_with_and_without_javascript(exported, open_page, expect):
    file = (exported / "judgecall.html").as_uri()
    page = open_page("phone", offline=True)
    page.goto(file)
    page.locator("#q").fill("stalw")
    page.locator("#suggestions li", has_text="Stalwart Poro").first.click()
    expect(title(page)).to_have_text("Stalwart Poro")
    page.go_back()
    expect(title(page)).to_contain_text("Riftbound rules")

    plain = open_page("phone", offline=True, java_script_enabled=False)
    plain.goto(file)
    plain.locator("#index a", has_text="Deathknell").click()
    expect(title(plain)).to_have_text("CR 808 Deathknell")
