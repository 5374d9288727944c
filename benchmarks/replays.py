"""How long replays take: the library, one warm ruling, and a ruling or a file from a cold start.

Run `python benchmarks/replays.py [DATABASE]`; the default is the user's own database.
Times are processor time, so that other work on the machine counts for little.
"""

import sys
import time
from statistics import median

from measuring import JUDGECALL, report_cold

from rules_db.database import open_database
from rulings.checker import Checker
from rulings.files import LIBRARY


def main() -> None:
    path = sys.argv[1] if sys.argv[1:] else None
    with open_database(path) as db:
        start = time.process_time()
        checker = Checker(db)
        edition = checker.edition()
        checker.check_text("ruling: Start-up\ncard Idea: spell | Draw 1.")
        print(f"start-up, with the card grammar: {time.process_time() - start:.2f} s")
        start = time.process_time()
        rulings = list(checker.read())
        print(f"reading {len(rulings)} rulings: {time.process_time() - start:.2f} s")
        for name, explained in (("first pass", True), ("warm", True), ("warm, untold", False)):
            times = []
            for ruling in (each for each in rulings if each.replayed):
                start = time.process_time()
                checker.check(ruling, edition, explained=explained)
                times.append(time.process_time() - start)
            print(f"{name}: {sum(times):.2f} s, median {median(times) * 1000:.1f} ms")
    command = [JUDGECALL, *(["--db", path] if path else [])]
    report_cold("cold check", *command, "check", str(LIBRARY.with_name("template.ruling")))
    report_cold("cold check of a file", *command, "check", str(LIBRARY / "focus" / "chain.ruling"))


if __name__ == "__main__":
    main()
