"""Two hundred clients at once against `judgecall serve`, with lookups, questions and checks.

Run `python benchmarks/crowd.py [SECONDS]`. It serves a read-only copy of $JUDGECALL_DB on this
computer, as a replica would. Questions and checks seldom repeat, so no cache answers them. Each
client asks again as soon as it is answered. The run starts with the server, before its warm-up.
"""

import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from measuring import JUDGECALL, peak_megabytes

from rules_db.cards.catalog import Catalog
from rules_db.database import database_path, open_database

CLIENTS = 200
RULING = """ruling: A fight
A base: {}-Might unit as Raider
B at Left: {}-Might unit as Guard
A moves Raider to Left
showdown ends
"""


class Seen(NamedTuple):
    is_lookup: bool
    status: str
    wait: float


def read_only_copy(folder: str) -> Path:
    replica = Path(shutil.copy(database_path(), folder))
    # Permissions do not bind root, but SQLite also obeys the write version in the file's header.
    with replica.open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    replica.chmod(0o444)
    return replica


def request(random: Random, cards: list[str]) -> tuple[str, str, str | None]:
    draw, slug = random.random(), random.choice(cards)
    if draw < 0.5:
        return "GET", f"/rules/{random.randrange(301, 470)}", None
    if draw < 0.7:
        return "GET", f"/cards/{slug}", None
    if draw < 0.9:
        question = f"can {slug.replace('-', ' ')} choose a {random.randrange(1, 99)} might unit"
        return "GET", f"/api/v1/ask?q={quote(question)}", None
    return "POST", "/api/v1/check", RULING.format(*random.sample(range(1, 999), 2))


def client(seed: int, address: str, cards: list[str], until: float) -> list[Seen]:
    random, seen = Random(seed), []
    while (start := time.monotonic()) < until:
        method, path, body = request(random, cards)
        connection = HTTPConnection(address, timeout=60)
        try:
            connection.request(method, path, body, {"Accept-Encoding": "gzip"})
            response = connection.getresponse()
            response.read()
            status = str(response.status)
        except (OSError, HTTPException) as error:
            status = type(error).__name__
        connection.close()
        seen.append(Seen(not path.startswith("/api/"), status, time.monotonic() - start))
    return seen


def main(seconds: float) -> None:
    with open_database(None, read_only=True) as db:
        cards = [entry.slug for entry in Catalog(db).entries()]
    with TemporaryDirectory() as scratch:
        command = [JUDGECALL, "serve", "--port", "0", "--db", str(read_only_copy(scratch))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = urlsplit(server.stdout.readline().split()[-1]).netloc
                until = time.monotonic() + seconds
                with ThreadPoolExecutor(CLIENTS) as pool:
                    runs = pool.map(lambda n: client(n, address, cards, until), range(CLIENTS))
                    seen = [each for run in runs for each in run]
            finally:
                server.terminate()
    print(f"{len(seen)} requests from {CLIENTS} clients: {dict(Counter(s.status for s in seen))}")
    for kind, is_lookup in (("lookups", True), ("questions and checks", False)):
        waits = [each.wait for each in seen if each.is_lookup == is_lookup]
        print(f"{len(waits)} {kind}: median wait {median(waits):.2f} s, longest {max(waits):.1f} s")
    print(f"the server's peak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 60)
