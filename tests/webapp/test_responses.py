import gzip
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rules_db import database
from webapp import state


@pytest.mark.parametrize("address", ["/rules/346.1", "/api/v1/rules/346-348", "/static/site.css"])
def test_etags_and_compression(starter, address):
    plain = starter.get(address)
    packed = starter.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    assert plain.headers["ETag"] != packed.headers["ETag"]
    assert starter.get(address, headers={"If-None-Match": plain.headers["ETag"]}).status_code == 304
    assert starter.get(address, headers={"If-None-Match": '"other"'}).data == plain.data
    assert starter.get(address, headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data


@pytest.mark.parametrize("address", ["/", "/nowhere", "/api/v1/editions"])
def test_the_policy_allows_nothing_inline_or_foreign(starter, address):
    for _ in ("rendered", "recalled"):
        policy = starter.get(address).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "script-src 'self';" in policy
        assert "unsafe" not in policy and "http" not in policy


@pytest.mark.usefixtures("small_library")
def test_requests_only_read_and_an_import_shows_at_once(own_site, starter_db, importing):
    before = starter_db.read_bytes()
    for address in ("/cards/stalwart-poro", "/rulings", "/ask?q=what+is+tank"):
        assert own_site.get(address).status_code == 200
    assert starter_db.read_bytes() == before
    with own_site.app.app_context(), pytest.raises(sqlite3.OperationalError, match="readonly"):
        state.db().execute("delete from rules")
    importing(starter_db, "new.ruling", "ruling: Just imported\nexpect no showdown\n")
    assert "Just imported" in own_site.page("/rulings").text


def test_a_damaged_database_is_reported_without_its_path(own_site, starter_db):
    starter_db.write_bytes(b"not a database" * 100)
    response = own_site.get("/api/v1/rules/346.1")
    assert response.status_code == 503
    assert starter_db.name not in response.text


def test_a_database_locked_between_requests_is_reported_and_then_used_again(
    starter_db, own_site, monkeypatch
):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    assert own_site.get("/api/v1/rules/346").status_code == 200
    with closing(sqlite3.connect(starter_db)) as other:
        other.execute("begin exclusive")
        assert own_site.get("/api/v1/rules/347").status_code == 503
    assert own_site.get("/api/v1/rules/347").status_code == 200


def test_a_fault_of_our_own_is_not_blamed_on_the_database(own_site):
    own_site.app.testing = False
    own_site.app.add_url_rule("/broken", view_func=lambda: state.db().execute("select nothing_"))
    page = own_site.page("/broken")
    assert page.status == 500 and "went wrong in judgecall" in page.text


def test_threads_do_not_share_a_connection(starter):
    def first_number(number):
        found = starter.app.test_client().get(f"/api/v1/rules/{number}?fresh").json
        return found["rules"][0]["number"]

    numbers = [str(number) for number in range(805, 825)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(first_number, numbers)) == numbers


def test_the_page_cache_drops_the_least_recently_used(monkeypatch):
    monkeypatch.setattr(state, "MAX_PAGE_CACHE_BYTES", 25_000)
    pages, page = state.Pages(), state.Page(b"x" * 10_000, [])
    pages.add("a", page)
    pages.add("b", page)
    pages.get("a")
    pages.add("c", page)
    assert [pages.get(key) for key in "abc"] == [page, None, page]
