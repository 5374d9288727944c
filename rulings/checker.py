"""Reading rulings, replaying them, and giving each its verdict."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from grammar.errors import InputError
from grammar.scenarios.model import Name, Ruling
from grammar.scenarios.parser import parse_rulings
from rules_db.cards.catalog import Catalog
from rules_db.database import Database
from rules_db.documents.editions import choose_editions, list_editions
from rules_db.documents.known import in_force, known_editions
from rules_db.lineage.history import map_number
from rules_engine.citations import Rule
from rules_engine.editions import EDITIONS, Switch
from rules_engine.errors import IllegalAnswer, Unsupported
from rulings import files
from rulings.citing import Citations
from rulings.explaining import describe_position
from rulings.replaying.board import set_up
from rulings.replaying.cards import CardPool
from rulings.replaying.naming import Names
from rulings.replaying.problems import IllegalStep, OutOfStep, Unanswered, numbers, told
from rulings.replaying.replay import Replay, Rewind, Settings
from rulings.results import Check, Result, Status, Step
from rulings.snapshots import snapshot


class Checker:
    """Checks rulings against one database's cards. Keep one for many rulings: it caches."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.pool = CardPool(Catalog(db))
        self.citations = Citations(db)
        # Each Core edition, oldest first, with the day on which it took effect.
        self._effective = {each.name: each.effective for each in known_editions("core")}
        self._effective |= {each.name: each.effective for each in list_editions(db, "core")}
        self._editions = sorted(self._effective, key=self._effective.__getitem__)
        self._newest_known = (in_force("core") or known_editions("core")[-1]).name

    def edition(self, name: str | None = None) -> str:
        """The Core edition that `--edition` means; by default, the newest in force."""
        if name in self._effective:
            return name
        chosen = choose_editions(self._db, name).get("core")
        if name is None:
            found = (self._newest_known, chosen.name if chosen else self._newest_known)
            return max(found, key=self._editions.index)
        if chosen is None:
            raise InputError(f"No known Core Rules were in force with {name}.")
        return chosen.name

    def read_text(self, text: str, file: str = "") -> list[Ruling]:
        """Never raises for bad input: what cannot be read comes back as a ruling with an error."""
        try:
            return parse_rulings(text, self.pool.known_names, file)
        except InputError as error:
            return [_unreadable(file, error)]

    def read(self, paths: Iterable[Path] = ()) -> Iterator[Ruling]:
        """The rulings in some files and folders; with none, the bundled library."""
        for path in list(paths) or [files.LIBRARY]:
            try:
                found = files.ruling_files(path)
            except InputError as error:
                yield _unreadable(str(path), error)
                continue
            for file in found:
                try:
                    yield from self.read_text(files.read_text(file), str(file))
                except InputError as error:
                    yield _unreadable(str(file), error)

    def check_text(self, text: str, edition: str | None = None, file: str = "") -> list[Result]:
        return [self.check(ruling, edition) for ruling in self.read_text(text, file)]

    def check(
        self,
        ruling: Ruling,
        edition: str | None = None,
        *,
        verbose: bool = False,
        boards: bool = False,
        explained: bool = True,
        flipped: frozenset[Switch] = frozenset(),
        choices: Mapping[int, int] | None = None,
    ) -> Result:
        """`verbose` tells routine steps too; `boards` keeps a snapshot after each statement.

        Without `explained` no step is told, which is quicker. `flipped` switches are set against
        the edition. `choices` picks an option, by its index, for each `Unanswered.move`.
        """
        result = Result(ruling, self.edition(edition), Status.HOLDS)
        try:
            if ruling.error is not None:
                raise ruling.error
            claimed = result.edition in self.claimed_editions(ruling)
            result = replace(result, notes=tuple(self._unknown_cites(ruling)))
            if not ruling.replayed:
                return replace(result, message="Table procedure: it cites rules and has no replay.")
            if result.edition not in EDITIONS:
                raise Unsupported(
                    f"Core Rules {result.edition} cannot be played; "
                    f"judgecall plays {EDITIONS[0]} to {EDITIONS[-1]}"
                )
            number = partial(self._number, self.numbering(ruling))
            start = partial(set_up, ruling, self.pool, result.edition, flipped)
            settings = Settings(number, verbose, boards, explained, choices)
            return self._replay(result, start, settings, claimed=claimed)
        except Exception as problem:
            return _stopped(result, problem, ruling.line)

    def claimed_editions(self, ruling: Ruling) -> list[str]:
        """The editions in which a ruling says that it holds."""
        self.numbering(ruling)
        first, last = ruling.holds or (ruling.rules, None)
        start = self._place(first) if first else 0
        end = self._place(last) if last else len(self._editions)
        if last and end < start:
            raise last.error("This range of editions ends before it starts.")
        return self._editions[start : end + 1]

    def _replay(
        self, result: Result, start: Callable[[], Names], settings: Settings, *, claimed: bool
    ) -> Result:
        ruling = result.ruling
        replay = Replay(ruling, start, settings)
        board = snapshot(replay.game) if settings.boards else None
        problem: Exception | None = None
        try:
            replay.run()
        except Rewind as rewind:
            again = settings._replace(stops=settings.stops | {rewind.move})
            return self._replay(result, start, again, claimed=claimed)
        except Exception as stop:
            problem = stop
        shows_end = problem is None and (ruling.is_question or settings.choices is not None)
        result = replace(
            result,
            lines=tuple(replay.lines),
            notes=result.notes + self._notes(replay, result),
            board=board,
            position=describe_position(replay.game) if shows_end else (),
            stopped_at=replay.statement.line if problem else None,
            unanswered=problem if isinstance(problem, Unanswered) else None,
            driver=replay.driver,
        )
        if isinstance(problem, IllegalStep | IllegalAnswer):
            result = _with_illegal_step(result, replay, problem)
        failure = _first_failure(result)
        # Once the game has gone another way, its decisions and tokens may differ too.
        wrongly_written = isinstance(problem, InputError) and not isinstance(problem, OutOfStep)
        if problem and (failure is None or wrongly_written):
            stopped = _stopped(result, problem, replay.statement.line)
            if claimed or not isinstance(problem, OutOfStep):
                return stopped
            failure = stopped.message
        if failure is None:
            return result
        return replace(result, status=Status.FAILS if claimed else Status.OUTDATED, message=failure)

    def _notes(self, replay: Replay, result: Result) -> tuple[str, ...]:
        edition, written_for = result.edition, self.numbering(result.ruling)
        notes = []
        later = self._editions[self._editions.index(edition) + 1 :]
        for name in dict.fromkeys(o.card.name for o in replay.game.objects.values() if later):
            if name in self.pool.aliases:
                notes += [
                    f"{name} is played with its errata of {erratum.date}, "
                    f"which came after Core Rules {edition}."
                    for erratum in self.pool.catalog.errata_after(name, self._effective[edition])
                ]
        if self._editions.index(written_for) < self._editions.index(edition):
            notes.append(
                f"Written for Core Rules {written_for}, and replayed under the newer {edition}. "
                "The steps use the newer numbers."
            )
        return tuple(notes)

    def _unknown_cites(self, ruling: Ruling) -> Iterator[str]:
        written_for = self.numbering(ruling)
        for cite in ruling.cites:
            if not self.citations.exists(cite, written_for):
                edition = self.citations.edition_of(cite, written_for)
                yield f'"{ruling.title}" cites {cite}, but {edition} has no such rule.'

    def numbering(self, ruling: Ruling) -> str:
        """The edition whose numbers a ruling uses."""
        return self._editions[self._place(ruling.rules)] if ruling.rules else self._newest_known

    def _place(self, edition: Name) -> int:
        if edition.text not in self._effective:
            known = ", ".join(self._editions)
            raise edition.error(f'No Core edition is called "{edition.text}". Known: {known}.')
        return self._editions.index(edition.text)

    def _number(self, edition: str, rule: Rule) -> str | None:
        if edition in EDITIONS:
            return rule.number(edition)
        number = rule.number(EDITIONS[-1])
        return number and map_number(self._db, "core", number, EDITIONS[-1], edition)


def _unreadable(file: str, error: InputError) -> Ruling:
    return Ruling(Path(file).name, file, error.line or 0, error=error)


def _with_illegal_step(
    result: Result, replay: Replay, problem: IllegalStep | IllegalAnswer
) -> Result:
    why = told(problem.reasons, result.edition) or str(problem)
    text = f'"{replay.statement.text}" is not allowed: {why}.'
    step = Step(text, numbers(problem.reasons, result.edition), replay.statement.line, illegal=True)
    return replace(result, lines=(*result.lines, step))


def _first_failure(result: Result) -> str | None:
    for line in result.lines:
        if isinstance(line, Check) and not line.holds:
            message = f'Expected "{line.text}", but {line.actual}.'
        elif isinstance(line, Step) and line.illegal:
            message = line.text
        else:
            continue
        return _placed(result, message, line.line)
    return None


def _stopped(result: Result, problem: Exception, line: int) -> Result:
    if isinstance(problem, InputError):
        message = _placed(result, problem.message, problem.line or line, problem.column)
        return replace(result, status=Status.ERROR, message=message, error=problem)
    if isinstance(problem, Unsupported):
        message = _placed(result, f"{str(problem).rstrip('.')}.", line)
        return replace(result, status=Status.UNSUPPORTED, message=message)
    message = f"judgecall went wrong here, and the ruling may be right: {problem!r}"
    return replace(result, status=Status.ERROR, message=_placed(result, message, line))


def _placed(result: Result, message: str, line: int, column: int | None = None) -> str:
    return str(InputError(message, file=result.ruling.file, line=line, column=column))
