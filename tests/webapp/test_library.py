import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulings.checker import Checker
from webapp import library

pytestmark = pytest.mark.usefixtures("small_library")

FOCUS = "/rulings/focus-stays-after-an-attack-trigger"


def rulings_on(page):
    return {link for link in page.links if link.startswith("/rulings/")}


@pytest.mark.parametrize("address", ["/search?q=yasuo+remorseful+focus", "/cards/yasuo-remorseful"])
def test_a_page_replays_only_the_rulings_that_it_lists(own_site, monkeypatch, address):
    replayed, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda *given: replayed.append(given) or check(*given))
    listed = rulings_on(own_site.page(address))
    assert FOCUS in listed
    assert len(replayed) == len(listed) < own_site.get("/api/v1/rulings").json["page"]["total"]


def test_a_rule_page_does_not_wait_for_another_threads_replays(own_site, monkeypatch):
    started, released = threading.Event(), threading.Event()
    monkeypatch.setattr(library, "_replay_all", lambda: (started.set(), released.wait(60)))
    with ThreadPoolExecutor() as threads:
        threads.submit(own_site.app.test_client().get, "/rules/CR100")
        assert started.wait(60)
        early = own_site.page("/rules/CR346")
        released.set()
    late = own_site.page("/rules/CR346")
    assert "still being replayed" in early.text and "still being replayed" not in late.text
    assert FOCUS in rulings_on(early) and rulings_on(early) < rulings_on(late)
