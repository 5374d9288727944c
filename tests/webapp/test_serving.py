import json
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from wsgiref.simple_server import make_server

import pytest
from flask import Flask

from webapp import serving
from webapp.app import create_app
from webapp.state import Site


def fetch(port, path, body=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST" if body else "GET", path, body)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_a_lookup_is_answered_while_questions_wait_their_turn(under_waitress):
    app, released = Flask(__name__), threading.Event()
    app.add_url_rule("/ask", "ask", lambda: str(released.wait(60)))
    app.add_url_rule("/rules", "rules", lambda: "rules")
    with under_waitress(app) as port:
        questions = [HTTPConnection("127.0.0.1", port, timeout=60) for _ in range(8)]
        for question in questions:
            question.request("GET", "/ask")
        assert fetch(port, "/rules") == (200, "rules")
        released.set()
        for question in questions:
            with closing(question):
                assert question.getresponse().read() == b"True"


def test_a_request_with_no_path_gets_its_400(under_waitress):
    with (
        under_waitress(Flask(__name__)) as port,
        socket.create_connection(("127.0.0.1", port), timeout=60) as client,
    ):
        client.sendall(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        assert client.recv(100).split()[1] == b"400"


def test_every_slow_path_is_a_route(starter):
    routes = [rule.rule for rule in starter.app.url_map.iter_rules()]
    assert [p for p in serving.SLOW_PATHS if not any(r.startswith(p) for r in routes)] == []


@pytest.mark.usefixtures("small_library")
def test_a_read_only_replica_under_another_wsgi_server(starter_db, monkeypatch):
    # Permissions do not bind root, but SQLite also obeys the header's write version.
    content = bytearray(starter_db.read_bytes())
    content[18] = 3
    starter_db.write_bytes(content)
    with closing(sqlite3.connect(starter_db)) as db, pytest.raises(sqlite3.Error, match="readonly"):
        db.execute("delete from rules")
    monkeypatch.setenv("JUDGECALL_DB", str(starter_db))
    ruling = "ruling: Sent\nA base: Stalwart Poro\nexpect Stalwart Poro has 2 Might"
    with make_server("127.0.0.1", 0, create_app()) as server, ThreadPoolExecutor() as threads:
        threads.submit(server.serve_forever, 0.01)
        try:
            for path, shown in (
                ("/rules/346.1", "CR 346.1"),
                ("/cards/stalwart-poro", "Shield"),
                ("/search?q=ganking", "Ganking"),
                ("/ask?q=what+is+tank", "A definition"),
                ("/rulings/focus-stays-after-an-attack-trigger", "The replay confirms this"),
            ):
                status, page = fetch(server.server_port, path)
                assert (status, shown in page) == (200, True), path
            _, checked = fetch(server.server_port, "/api/v1/check", ruling)
        finally:
            server.shutdown()
    assert json.loads(checked)["rulings"][0]["status"] == "holds"
    assert starter_db.read_bytes() == content


def test_a_connection_is_closed_whichever_thread_lets_go_of_it(shared_starter_db):
    def connect(site):
        return site.reader(site.snapshot()).db.conn

    def is_closed(connection):
        try:
            connection.execute("select 1")
        except sqlite3.ProgrammingError as error:
            return "closed" in str(error)
        return False

    sites = [Site(shared_starter_db)]
    ours = connect(sites[0])
    with ThreadPoolExecutor(1) as thread:
        theirs = thread.submit(connect, sites[0]).result()
    assert (is_closed(ours), is_closed(theirs)) == (False, True)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(sites.clear).result()
    assert is_closed(ours)
