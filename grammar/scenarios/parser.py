"""A `.ruling` file to its rulings. A mistake in one does not spoil the others."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grammar.errors import InputError
from grammar.limits import MAX_RULING_FILE_BYTES, MAX_RULING_LINE_CHARACTERS, MAX_RULING_LINES
from grammar.rules.numbers import Reference, parse_reference
from grammar.scenarios import model as m
from grammar.scenarios.words import KnownNames, read_statement

_PLAIN = dict(zip("‘’ʼ“”−–‑\u00a0\ufeff", "'''\"\"---  ", strict=True))
_TYPESET = re.compile(f"[{''.join(_PLAIN)}]")
_START = re.compile(r"\s*rulings?\s*:", re.IGNORECASE)
_PROSE = re.compile(r"\s*(question|answer)s?\s*:", re.IGNORECASE)
_OWN_CARD = re.compile(r"\s*card\s+([^:]+):", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_RANGE = re.compile(r"(\d+\.\d+) ?(?:(\+)|- ?(\d+\.\d+))?")
Numbered = list[tuple[int, str]]


def parse_rulings(text: str, names: KnownNames, file: str = "") -> list[m.Ruling]:
    """Raises InputError only if the text is too long or has no ruling."""
    if len(text) > MAX_RULING_FILE_BYTES:
        raise too_large(file)
    lines = lines_of(_TYPESET.sub(lambda match: _PLAIN[match[0]], text))
    starts = [index for index, line in enumerate(lines) if starts_a_ruling(line)]
    if not starts:
        raise InputError('There is no ruling here. Each starts with "ruling:".', file=file, line=1)
    return [
        _ruling(list(enumerate(lines[start:end], start + 1)), names.copy(), file)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def lines_of(text: str) -> list[str]:
    """As editors number them. `splitlines` would also break at a form feed or U+2028."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def starts_a_ruling(line: str) -> bool:
    return _START.match(line) is not None


def too_large(file: str) -> InputError:
    return InputError(f"A file of rulings is at most {MAX_RULING_FILE_BYTES:,} bytes.", file=file)


def _ruling(lines: Numbered, names: KnownNames, file: str) -> m.Ruling:
    fields: dict[str, Any] = {}
    board: list[m.Statement[m.BoardLine]] = []
    script: list[m.Statement[m.ScriptLine]] = []
    error, at = None, lines[0][0]
    try:
        for statement in _statements(lines, names):
            body, at = statement.body, statement.line
            if isinstance(body, m.Header):
                _add_header(fields, body)
            elif isinstance(body, m.ScriptLine):
                script.append(statement)
            elif script and not isinstance(body, m.OwnCard):
                raise InputError("This line describes the board, so it goes before the steps.")
            else:
                board.append(statement)
        if fields.get("replayed") is False and (board or script):
            at = (board or script)[0].line
            raise InputError('A ruling with "replay: none" has no board and no steps.')
    except InputError as problem:
        error = InputError(
            problem.message, file=file, line=problem.line or at, column=problem.column or 1
        )
    return m.Ruling(
        **{"title": "", **fields},
        file=file,
        line=lines[0][0],
        text="\n".join(text for _, text in lines).rstrip() + "\n",
        board=tuple(board),
        script=tuple(script),
        error=error,
    )


def _statements(lines: Numbered, names: KnownNames) -> Iterator[m.Statement[Any]]:
    for _, text in lines[:MAX_RULING_LINES]:
        if own := _OWN_CARD.match(text):
            names.add(own[1])
    for number, text in _joined(lines, names):
        body = read_statement(text, number, names)
        for item in body.items if isinstance(body, m.Stock) else ():
            names.add(item.label.text if item.label else "")
        yield m.Statement(number, " ".join(text.split()), body)


def _joined(lines: Numbered, names: KnownNames) -> Iterator[tuple[int, str]]:
    """Lines without comments, with each continuation joined to its question or answer."""
    start, prose, last = 0, "", 0
    written = [(number, text) for number, text in lines if text.strip()]
    for count, (number, raw) in enumerate(written):
        if len(raw) > MAX_RULING_LINE_CHARACTERS:
            message = f"A line has at most {MAX_RULING_LINE_CHARACTERS:,} characters."
            raise InputError(message, line=number)
        if count and len(written) > MAX_RULING_LINES:  # once the title has been read
            message = f"A ruling has at most {MAX_RULING_LINES:,} lines."
            raise InputError(message, line=written[MAX_RULING_LINES][0])
        if not (text := (_COMMENT.sub("", raw) if "#" in raw else raw).rstrip()):
            continue
        indented = bool(prose) and _indent(text) > _indent(prose)
        # After a gap, an indented board or step is just that.
        if indented and (number == last + 1 or not _is_statement(text, names)):
            prose, last = f"{prose} {text.strip()}", number
            continue
        if prose:
            yield start, prose
        start, prose, last = number, text if _PROSE.match(text) else "", number
        if not prose:
            yield number, text
    if prose:
        yield start, prose


def _indent(text: str) -> int:
    spaced = text.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def _is_statement(text: str, names: KnownNames) -> bool:
    with suppress(InputError):
        read_statement(text, 0, names)
        return True
    return False


def _add_header(fields: dict[str, Any], header: m.Header) -> None:
    key, value = header.key, header.text
    field = {"ruling": "title", "replay": "replayed"}.get(key, key)
    text = " ".join(value.text.split())
    if key in ("cites", "tags"):
        parts = filter(None, map(str.strip, text.replace(";", ",").split(",")))
        entries = [_reference(part, value) for part in parts] if key == "cites" else parts
        fields[key] = (*fields.get(key, ()), *entries)
    elif field in fields:
        raise InputError(f'This ruling has a "{key}:" line already.')
    elif key == "holds":
        if not (match := _RANGE.fullmatch(text)):
            raise value.error('Write "holds:" like 1.3+, 1.1-1.2 or 1.4.')
        first, last = (m.Name(each, value.line, value.column) for each in (match[1], match[3]))
        fields[key] = (first, None if match[2] else last if match[3] else first)
    elif key == "replay":
        if value.key != "none":
            raise value.error('The only form of this header is "replay: none".')
        fields[field] = False
    elif not text and key in ("ruling", "rules", "mode"):
        raise InputError(f'Something must follow "{key}:".')
    else:
        fields[field] = value if key in ("rules", "mode") else text


def _reference(text: str, header: m.Name) -> Reference:
    try:
        return parse_reference(text)
    except InputError as error:
        raise header.error(error.message) from None
