"""Give judgecall input just past each limit and far past it, in a new process with little memory.

Run `python benchmarks/limits.py` on Linux. It fails unless each is refused with the limit's
message, within a second of processor time. Words given as arguments choose the cases to run.
"""

import io
import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from measuring import JUDGECALL, children_seconds

from grammar import limits

MEMORY = 256 * 2**20
SECONDS = 1.0
RULES = "Riftbound Core Rules\n2030-01-02\n100. Kites\n"
RULING = "ruling: Large\n"
LOOP = (
    "card Spring: unit, 1 Might | When I become ready, exhaust me, then ready me.\n"
    "A base: Spring (exhausted)\nturn: B\nB ends turn\neverything resolves\n"
)
POST = """
import sys
import time
from webapp.app import create_app
client, body = create_app().test_client(), open(sys.argv[1]).read()
client.post("/api/v1/check", data="ruling: First")
start = time.process_time()
response = client.post("/api/v1/check", data=body)
print(response.text, time.process_time() - start)
sys.exit(2 * (response.status_code in (400, 413)))
"""


@dataclass(frozen=True)
class Case:
    limit: str
    """Its name in grammar/limits.py, without MAX_."""
    far: int
    """A size far past it that meets no other limit first, or 0 if the input has no size."""
    command: Callable[[int], list[str]]
    """The arguments, for input of a given size."""
    says: str = "{}"


def file(content: str | bytes, name: str = "input") -> str:
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def hollow(size: int) -> str:
    os.truncate(file(RULING), size)
    return "input"


def pdf(pages: int) -> str:
    document, saved = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(100, 100).close()
    document.save(saved)
    return file(saved.getvalue())


def event(lists: int) -> str:
    Path("event").mkdir(exist_ok=True)
    for number in range(lists):
        file("3 Cleave\n", f"event/{number}.txt")
    return "event"


def card(name: str, text: str) -> list[str]:
    entry = {"id": "ogn-999", "name": name, "cardTypes": ["Spell"], "abilityText": text}
    return ["import", file(json.dumps([entry]))]


def rules(text: str) -> list[str]:
    return ["import", file(RULES + text)]


def check(text: str) -> list[str]:
    return ["check", file(RULING + text)]


def deck(text: str) -> list[str]:
    return ["deck", file(text)]


def parse(text: str) -> list[str]:
    return ["parse", "--type", "spell", text]


def post(text: str) -> list[str]:
    return ["-c", POST, file(text)]


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(number) + "\n" for number in range(1, count + 1))


CASES = (
    Case("IMPORT_BYTES", 2**33, lambda n: ["import", hollow(n)], "32 MB"),
    Case("IMPORT_BYTES", 0, lambda n: ["import", "/dev/zero"], "32 MB"),
    Case("IMPORT_BYTES", 0, lambda n: ["import", file('{"a":' * 10**6)], "nested too deeply"),
    Case("PDF_PAGES", 10_000, lambda n: ["import", pdf(n)]),
    Case("DOCUMENT_CHARACTERS", 30_000_000, lambda n: rules("a\n" * (n // 2))),
    Case("DOCUMENT_LINES", 1_900_000, lambda n: rules("a\n" * n)),
    Case("DOCUMENT_RULES", 99_000, lambda n: rules(lines("100.{}. A", n))),
    Case(
        "RULE_CHARACTERS", 3_900_000, lambda n: rules("100.1. " + f"{'a' * 39}\n" * (n // 40 + 1))
    ),
    Case("CARD_NAME_LENGTH", 100_000, lambda n: ["card", "a" * n]),
    Case("CARD_NAME_LENGTH", 30_000_000, lambda n: card("a" * n, "Draw 1.")),
    Case("CARD_TEXT_CHARACTERS", 30_000_000, lambda n: card("Kite", "a " * (n // 2 + 1) + "a")),
    Case("CARD_TEXT_CHARACTERS", 100_000, lambda n: parse("(" * n)),
    Case("CARD_SENTENCES", 500, lambda n: parse("Draw 1. " * n)),
    Case("SENTENCE_WORDS", 900, lambda n: parse("buff " + "me, " * n + "me.")),
    Case("REFERENCE_CHARACTERS", 100_000, lambda n: ["rule", "1" * n], "not a rule number"),
    Case("SEARCH_CHARACTERS", 100_000, lambda n: ["search", "a" * n]),
    Case("QUESTION_CHARACTERS", 100_000, lambda n: ["ask", "a" * n]),
    Case("INCIDENT_CHARACTERS", 100_000, lambda n: ["penalty", "a" * n]),
    Case("EARLIER_PENALTIES", 5_000, lambda n: ["penalty", "late", *["--earlier=late"] * n]),
    Case("ODDS_TURNS", 10**9, lambda n: ["odds", "--copies=3", f"--turns={n}"]),
    Case("ODDS_DECK_SIZE", 10**9, lambda n: ["odds", "--copies=3", f"--at-least={n}"]),
    Case("DECK_LIST_CHARACTERS", 2**33, lambda n: ["deck", hollow(n)]),
    Case("DECK_LIST_LINE_CHARACTERS", 99_000, lambda n: deck("(a " * (n // 3 + 1)), "too long"),
    Case("DECK_LIST_ENTRIES", 11_000, lambda n: deck("1 Cleave\n" * n)),
    Case("EVENT_LISTS", 20_000, lambda n: ["deck", event(n)]),
    Case("RULING_FILE_BYTES", 2**33, lambda n: ["check", hollow(n)]),
    Case("RULING_FILE_BYTES", 0, lambda n: ["check", "/dev/zero"]),
    Case("RULING_LINES", 200_000, lambda n: check("A passes\n" * n)),
    Case("RULING_LINE_CHARACTERS", 2_000_000, lambda n: check(" " * n + "a")),
    Case("RULING_LINE_WORDS", 1_900, lambda n: check("A hand: " + "a;" * n)),
    Case("RULING_NUMBER", 10**100, lambda n: check(f"A base: {n}-Might unit")),
    Case("RULING_OBJECTS", 999, lambda n: check(f"A hand: {n} Cleave")),
    Case("RULING_OWN_CARDS", 900, lambda n: check(lines("card Kite{}: spell | Draw 1.", n))),
    Case("REPLAY_MOVES", 0, lambda n: check(LOOP)),
    Case("REQUEST_BYTES", 10_000_000, lambda n: post("a" * n)),
    Case("RULINGS_PER_REQUEST", 4_000, lambda n: post(RULING * n)),
    Case("CARD_TEXT_PER_REQUEST", 3_900, lambda n: post(f"{RULING}card K: spell | {'a' * n}")),
)


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def attempt(arguments: list[str]) -> tuple[int, str, float]:
    """The exit status, the output, and the seconds of processor time."""
    program = sys.executable if arguments[0] == "-c" else JUDGECALL
    before = children_seconds()
    result = subprocess.run([program, *arguments], capture_output=True, text=True, preexec_fn=cap)
    used = children_seconds() - before
    if program != JUDGECALL and result.stdout:
        used = float(result.stdout.split()[-1])  # the request alone: a site is already running
    return result.returncode, " ".join((result.stdout + result.stderr).split()), used


def measure(case: Case) -> list[float]:
    """The seconds that each refusal took, which are infinite if it was not refused."""
    limit = getattr(limits, f"MAX_{case.limit}")
    times, problems = [], []
    for size in filter(None, (limit + 1, case.far)):
        status, output, used = attempt(case.command(size))
        refused = status == 2 and case.says.format(limit) in output.replace(",", "")
        times.append(used if refused else float("inf"))
        if not refused:
            problems.append(f"\n  NOT REFUSED at {size:,}, exit status {status}: {output[-150:]}")
    figures = "".join(f"{used:7.2f} s" for used in times)
    print(f"{case.limit:<28}{limit:>12,}{figures}", *problems, flush=True)
    return times


def main() -> None:
    words = [word.upper() for word in sys.argv[1:]] or [""]
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["JUDGECALL_DB"] = "limits.db"
        attempt(check("card Kite: spell | Draw 1."))  # builds the database and the parsers' caches
        print(f"A ruling that holds: {attempt(check('expect A has 0 points'))[2]:.2f} s")
        print(f"{'limit':<40}just past  far past")
        chosen = [case for case in CASES if any(word in case.limit for word in words)]
        times = [used for case in chosen for used in measure(case)]
    quick = sum(used < SECONDS for used in times)
    print(f"{quick} of {len(times)} were refused within {SECONDS:.0f} s and {MEMORY // 2**20} MB.")
    raise SystemExit(quick < len(times))


if __name__ == "__main__":
    main()
