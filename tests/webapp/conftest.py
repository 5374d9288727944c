import shutil
import socket
import threading
from contextlib import contextmanager
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner
from waitress import wasyncore

from judgecall.cli import main
from rules_db.database import open_database
from rules_db.importing import import_paths
from rulings import files
from webapp import serving
from webapp.app import create_app


class Page(HTMLParser):
    """A response's visible text, links and tags."""

    def __init__(self, html, status=200):
        super().__init__()
        self.html, self.status = html, status
        self.tags, self._texts = [], []
        self.feed(html)
        self.text = " ".join("".join(self._texts).split())
        self.links = [attrs["href"] for tag, attrs in self.tags if tag == "a" and "href" in attrs]
        self.ids = [attrs["id"] for _, attrs in self.tags if "id" in attrs]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._texts.append(data)


class Visitor:
    def __init__(self, db_path):
        self.app = create_app(db_path)
        self.app.testing = True
        self.client = self.app.test_client()
        self.get, self.post = self.client.get, self.client.post

    def page(self, address, **form):
        response = (
            self.post(address, data=form) if form else self.get(address, follow_redirects=True)
        )
        return Page(response.text, response.status_code)


@pytest.fixture(scope="session")
def parse_page():
    return Page


@pytest.fixture(scope="session")
def starter(shared_starter_db):
    return Visitor(shared_starter_db)


@pytest.fixture(scope="session")
def official(official_db):
    return Visitor(official_db)


@pytest.fixture
def own_site(starter_db):
    return Visitor(starter_db)


@pytest.fixture
def small_library(monkeypatch):
    """One topic, which is replayed in a tenth of the time."""
    monkeypatch.setattr(files, "LIBRARY", files.LIBRARY / "focus")


@pytest.fixture(scope="session")
def importing():
    def import_text(db_path, name, text):
        file = db_path.parent / name
        file.write_text(text, encoding="utf-8")
        with open_database(db_path) as db:
            import_paths(db, [file])

    return import_text


OWN_RULINGS = """
ruling: <script>alert(1)</script> & "friends"
question: Is <img src=x onerror=alert(1)> href="/rules" a unit?
answer: No. [M] </div><b id="injected">
source: javascript:alert(1)
A base: 3-Might unit as Raider
A moves Raider to Left
expect Raider is at Left

ruling: A claim that is wrong
answer: Yes. Raider stays at home.
A base: 3-Might unit as Raider
A moves Raider to Left
expect Raider is in base

ruling: A ruling with a slip
A bsae: 3-Might unit
"""


@pytest.fixture(scope="session")
def imported(shared_starter_db, tmp_path_factory, importing):
    """The starter, and a user's rulings: one with markup in it, one false, one misspelt."""
    db_path = tmp_path_factory.mktemp("imported") / "site.db"
    shutil.copy(shared_starter_db, db_path)
    importing(db_path, "own.ruling", OWN_RULINGS)
    return Visitor(db_path)


@pytest.fixture(scope="session")
def exported(shared_starter_db, tmp_path_factory):
    """The starter's static site, written over an earlier export with a file added by its owner."""
    folder = tmp_path_factory.mktemp("host") / "judge"
    folder.mkdir()
    (folder / ".judgecall-export").write_text("cards_withdrawn.html")
    (folder / "cards_withdrawn.html").write_text("old")
    (folder / "CNAME").write_text("rules.example.org")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "LIBRARY", files.LIBRARY / "focus")
        result = CliRunner().invoke(main, ["export", str(folder), "--db", str(shared_starter_db)])
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="session")
def under_waitress():
    """Serves an app on a free port of this computer, until the block ends."""

    @contextmanager
    def serve(app):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = serving.make_server(app, listener)
            thread = threading.Thread(target=server.run, daemon=True)
            thread.start()
            try:
                yield listener.getsockname()[1]
            finally:
                server.task_dispatcher.shutdown()
                server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
                thread.join(60)

    return serve
