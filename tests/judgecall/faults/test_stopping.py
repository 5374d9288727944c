"""An import or a sync that is killed, interrupted or out of room loses nothing."""

import os
import signal
import threading
from pathlib import Path
from random import Random

import pytest

from rules_db.sync import addresses

IMPORT = ("import", "rules.txt", "kite.ruling")
# Dies at the SQL statement with this number.
KILL_AT = """
import itertools, os, sqlite3
connect, counter = sqlite3.connect, itertools.count()
def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(lambda _: next(counter) == {} and os.kill(os.getpid(), 9))
    return connection
sqlite3.connect = watched
"""
# The limit would cut cached bytecode short, and break whatever imports that module next.
ROOM = """
import sys; sys.dont_write_bytecode = True
import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))
"""
DIE_WHEN_FULL = """
import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
"""


@pytest.mark.parametrize("command", ["import", "sync"])
def test_killed_at_a_random_moment(run, contents, site, command):
    sync = ("sync", "--only", "faqs", "--mirror", site.url)
    arguments = IMPORT if command == "import" else sync
    before = contents()
    # Indexing alone takes more statements than this.
    moment = Random(command).randrange(3_000)
    assert run(*arguments, first=KILL_AT.format(moment)).returncode == -signal.SIGKILL
    assert contents() == before


def test_killed_with_the_file_half_written(run, starter_db):
    before = starter_db.read_bytes()
    killed = run(*IMPORT, first=ROOM.format(len(before)) + DIE_WHEN_FULL)
    assert killed.returncode == -signal.SIGXFSZ
    assert starter_db.read_bytes() != before
    assert run("rule", "346").returncode == 0
    assert starter_db.read_bytes() == before


def test_killed_on_first_use(run):
    assert run("--db", "new.db", "rule", "346", first=KILL_AT.format(500)).returncode < 0
    assert not Path("new.db").exists()


@pytest.mark.parametrize("share", [0.001, 1], ids=["for the journal", "for the database"])
def test_no_room(run, contents, starter_db, share):
    before = contents()
    result = run(*IMPORT, first=ROOM.format(int(starter_db.stat().st_size * share)))
    assert result.returncode == 2
    assert "free space" in result.stderr
    assert contents() == before


def test_no_room_for_a_new_ruling_leaves_no_part_of_it(run):
    result = run("new", "mine", first=ROOM.format(100))
    assert (result.returncode, "cannot be written" in result.stderr) == (2, True)
    assert not Path("mine.ruling").exists()


def test_no_room_for_an_export_keeps_the_last_one(run):
    Path("all.html").write_text("The last export")
    few_pages = """
from webapp.offline import copying
copying.reference_pages, copying.one_file = list, lambda pages: ["page" * 1000]
"""
    result = run("export", "all.html", first=ROOM.format(1000) + few_pages)
    assert (result.returncode, "cannot be written" in result.stderr) == (2, True)
    assert [file.read_text() for file in Path().glob("*all.html*")] == ["The last export"]


def test_no_room_for_the_output(run):
    with Path("out.txt").open("w") as file:
        result = run("rule", "346", first=ROOM.format(10), stdout=file)
    assert (result.returncode, "Free some space" in result.stderr) == (2, True)


def stopped(process):
    process.send_signal(signal.SIGINT)
    _, stderr = process.communicate(timeout=300)
    assert "Traceback" not in stderr
    return process.returncode, stderr.strip().splitlines()[-1]


STOPPED = (130, "Stopped. Nothing was lost; run the command again to finish.")


def test_ctrl_c_while_reading(start):
    os.mkfifo("slow")
    process = start("check", "slow")
    with Path("slow").open("w"):  # returns once judgecall has opened it
        assert stopped(process) == STOPPED


def test_ctrl_c_inside_an_import(start, contents):
    before = contents()
    hang = "import time, rules_db.cards.models as m; m.parse = lambda _: time.sleep(600)"
    process = start("import", "cards.json", first=hang)
    assert any("Reading card text" in line for line in process.stderr)
    assert stopped(process) == STOPPED
    assert contents() == before


def test_ctrl_c_inside_a_download(start, contents, site):
    asked, finished = threading.Event(), threading.Event()
    site.answers[site.path(addresses.HUB)] = lambda _: (asked.set(), finished.wait())[0]
    before = contents()
    process = start("sync", "--mirror", site.url)
    assert asked.wait(120)
    assert stopped(process) == STOPPED
    finished.set()
    assert contents() == before
