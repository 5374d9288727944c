"""Feed each reader mutations of real input, and report what crashes or stalls it.

Run `python benchmarks/fuzzing.py --seconds 120`. It reads the database in $JUDGECALL_DB, and adds
samples from $JUDGECALL_DATA (by default ../shared/data) when that is there.
"""

import argparse
import json
import os
import re
import signal
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from answers.decks import DeckChecker, read_deck_list
from answers.questions import ask
from grammar.abilities import codec
from grammar.abilities.facts import CardType, Facts
from grammar.cards import parse_card
from grammar.cards.reading import describe
from grammar.errors import InputError
from grammar.rules.parser import parse_citations, parse_document
from rules_db.cards.catalog import Catalog
from rules_db.cards.text import canonical
from rules_db.database import Database, open_database
from rules_db.documents import markdown
from rules_db.documents.editions import choose_editions
from rules_db.search import search
from rulings.checker import Checker

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("JUDGECALL_DATA", ROOT.parent / "shared" / "data"))
STALL_SECONDS = 3
ODD_PIECES = (
    *"\0\x01\t\r\n\x0c\x1b\x85\xa0\u2028\u202e\ufeff\u0301²½٣①İßﬁ’“—•🃏\"'()[]{}<>*^%_\\:;,.-+#&|$",
    *("0", "-1", "1.5", "999", "1000", "9" * 30, "9" * 5000, "1e9", "x" * 300),
    *("AND", "OR", "NOT", "NEAR(", "title:", "[>]", "[>>]", "[0]", "[999]", "&#0;", "</div>"),
)
DECK_CODE = "CYAQEFABAECQAADBAMAQCBIAAAAQCBABAECQAABSAECQAAABAMCQAAQBAAAABGACAYAAABI"
QUERIES = ("346.1", "CR 359.3.e-f", "TR 702.14", '"passes focus" chain', "deathknel OR kill*")
_PIECE = re.compile(r"\w+|\s+|.", re.DOTALL)


@dataclass(frozen=True)
class Target:
    samples: Sequence[str]
    accepts: Callable[[str, int], bool]
    """Read a mutation of the sample with this index. It may refuse it with `InputError`."""


def mutations(samples: Sequence[str], seed: int) -> Iterator[tuple[str, int]]:
    """Endless edited samples, each with the index of its original."""
    random = Random(seed)
    while True:
        index = random.randrange(len(samples))
        text = samples[index]
        for _ in range(random.choice((1, 1, 1, 2, 3, 6))):
            text = _mutated(text, random.choice((samples[index], random.choice(samples))), random)
        yield text, index


def _mutated(text: str, donor: str, random: Random) -> str:
    by_line = "\n" in text and random.random() < 0.4
    split = (lambda whole: whole.splitlines(keepends=True)) if by_line else _PIECE.findall
    pieces, given = split(text) or [""], split(donor)
    at, source = random.randrange(len(pieces)), random.randrange(len(given))
    span = slice(at, at + random.choice((1, 1, 2, 5)))
    match random.randrange(10):
        case 0:
            del pieces[span]
        case 1:
            pieces[span] *= random.choice((2, 2, 3, 40))
        case 2:
            pieces.insert(random.randrange(len(pieces)), pieces.pop(at))
        case 3 | 4:
            pieces[at:at] = given[source : source + random.randint(1, 8)]
        case 5:
            pieces[at : at + random.randint(0, 1)] = [random.choice(ODD_PIECES)]
        case 6:
            return text[: random.randint(0, len(text))]
        case 7:
            numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()] or [at]
            pieces[random.choice(numbers)] = random.choice(("0", "1", "2", "7", "40", "999", "²"))
        case _:
            # Like for like, which the grammar often lets through to the code behind it.
            alike = [piece for piece in given if _shape(piece) == _shape(pieces[at])]
            pieces[at] = random.choice(alike or given)
    return "".join(pieces)


def _shape(piece: str) -> tuple[bool, ...]:
    return piece[:1].isupper(), piece[:1].isalpha(), piece[:1].isdigit()


def _texts(folder: Path, pattern: str) -> list[str]:
    return [file.read_text(encoding="utf-8-sig") for file in sorted(folder.rglob(pattern))]


def rules(_: Database) -> Target:
    def accepts(text: str, _: int) -> bool:
        document = parse_document(markdown.plain_text(text))
        for rule in document.rules if document else ():
            parse_citations(rule.text)
        return document is not None

    documents = _texts(ROOT / "rules_db/starter/digest", "core-[a-z]*") + _texts(
        DATA / "rules", "*"
    )
    heading = "Riftbound Core Rules\nLast Updated: 2030-01-02\n"
    excerpts = [text[at : at + 3000] for text in documents for at in range(0, len(text), 3000)]
    return Target([heading + text.partition("\n")[2] for text in excerpts], accepts)


def cards(db: Database) -> Target:
    def accepts(text: str, index: int) -> bool:
        try:
            text = canonical(text)
        except ValueError:
            return False
        card = parse_card(samples[index][0], text)
        describe(card)
        json.dumps(codec.encode(card))
        return card.playable

    samples = [(entry.facts, entry.text) for entry in Catalog(db).entries() if entry.text]
    # The starter has no card text, but rulings define cards of their own.
    own = re.findall(r"(?m)^card (.+?): (unit|spell|gear)\b.*?\| (.+)", "".join(_ruling_files()))
    samples += [(Facts(name, (CardType(kind),)), text) for name, kind, text in own]
    return Target([text for _, text in samples], accepts)


def _ruling_files() -> list[str]:
    return _texts(ROOT / "rulings", "*.ruling") + _texts(ROOT / "tests", "*.ruling")


def scenarios(db: Database) -> Target:
    def accepts(text: str, _: int) -> bool:
        results = checker.check_text(text, ("1.2", "1.3", "1.4", "1.5")[len(text) % 4])
        for result in results:
            json.dumps(result.as_json())
            # The checker reports its own crash as an error that no mistake in the ruling caused.
            if result.status == "error" and result.error is None:
                raise AssertionError(result.message.partition(": ")[2])
        return any(result.status != "error" for result in results)

    checker = Checker(db)
    files = _ruling_files()
    lean = (re.sub(r"(?m)^(question|answer|source|tags):.*\n( +.*\n)*", "", text) for text in files)
    return Target(
        [part for text in lean for part in re.split(r"(?m)^(?=ruling:)", text)[1:]], accepts
    )


def decks(db: Database) -> Target:
    def accepts(text: str, _: int) -> bool:
        return bool(json.dumps(checkers[len(text) % 3].check(read_deck_list(text)).as_json()))

    checkers = [DeckChecker(db, format=name) for name in ("standard", "2v2", "sealed")]
    names = [entry.name for entry in Catalog(db).entries()[:20]]
    typed = (
        "Main Deck:\n" + "".join(f"2x {name}\n" for name in names) + "Runes (12)\n12 Fury Rune\n"
    )
    sheet = "Count,Name,Section\n" + "".join(f'3,"{name}",Main\n' for name in names)
    codes = " ".join(f"OGN-{number:03}-1" for number in range(1, 30))
    return Target([typed, sheet, codes, DECK_CODE, *_texts(DATA / "decks", "*.txt")], accepts)


def searches(db: Database) -> Target:
    def accepts(text: str, _: int) -> bool:
        return bool(search(db, text, editions).as_json()["results"])

    editions = choose_editions(db)
    return Target([*QUERIES * 50, *_questions()], accepts)


def questions(db: Database) -> Target:
    def accepts(text: str, _: int) -> bool:
        answer = ask(db, text)
        json.dumps(answer.as_json())
        return answer.answered

    return Target([*QUERIES, *_questions()], accepts)


def _questions() -> list[str]:
    own = "".join(_texts(ROOT / "tests/answers/questions", "*.txt"))
    asked = "".join(_texts(DATA / "questions", "players.jsonl")).splitlines()
    return re.findall(r"(?m)^\w+ (.+)", own) + [json.loads(line)["question"] for line in asked]


TARGETS = {each.__name__: each for each in (rules, cards, scenarios, decks, searches, questions)}


class Stalled(BaseException):
    """Not an Exception, which the checker would catch."""


def _stall(*_: object) -> None:
    raise Stalled(f"over {STALL_SECONDS} s of processor time")


def fuzz(name: str, target: Target, seconds: float, seed: int) -> int:
    """Print each kind of fault once, with its input, and return how many kinds there were."""
    for index, text in enumerate(target.samples[:20]):
        with suppress(InputError):
            target.accepts(text, index)  # builds the parsers and indexes, which is no stall
    tried = accepted = 0
    slowest, faults = 0.0, Counter[str]()
    start = time.process_time()
    for text, index in mutations(target.samples, seed):
        before = time.thread_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, STALL_SECONDS)
        try:
            with suppress(InputError):
                accepted += target.accepts(text, index)
        except (Exception, Stalled) as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{error!r:.110} at {where.filename}:{where.lineno}"
            if not faults[fault]:
                print(f"FAULT {fault}\n  {text!r}", flush=True)
            faults[fault] += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        tried, slowest = tried + 1, max(slowest, time.thread_time() - before)
        if time.process_time() - start > seconds:
            break
    print(
        f"{name:<10}{tried:8,} inputs{accepted:8,} accepted{faults.total():4} faults, in "
        f"{time.process_time() - start:.0f} s of processor time; the slowest took {slowest:.2f} s",
        flush=True,
    )
    return len(faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: all")
    parser.add_argument(
        "--seconds", type=float, default=120, help="of processor time, for each target"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _stall)
    with open_database(read_only=True) as db:
        faults = [
            fuzz(name, TARGETS[name](db), options.seconds, options.seed)
            for name in options.target or TARGETS
        ]
    raise SystemExit(any(faults))


if __name__ == "__main__":
    main()
