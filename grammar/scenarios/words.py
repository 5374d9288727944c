"""One line to one statement: each word is read as whatever the grammar expects at that point."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedToken
from platformdirs import user_cache_path

from grammar.errors import InputError
from grammar.limits import MAX_RULING_LINE_WORDS, MAX_RULING_NUMBER
from grammar.scenarios.model import PLAYERS, Header, Name
from grammar.scenarios.spelling import key_of, nearest
from grammar.scenarios.transformer import ToModel
from grammar.wording import listed

_PIECE = re.compile(r'"[^"]+"|\d+[- ]might(?= +units?\b)|[:;,()|"]|[^\s:;,()|"]+', re.IGNORECASE)
_HEADING = re.compile(r"\s*([a-z]{1,20})\s*:\s*", re.IGNORECASE)
_PUNCTUATION = frozenset(':;,()|"')
_PHRASES = ("WORD", "CARD_WORD", "LABEL_WORD", "TERM_WORD")
_SHAPES = {
    "NUMBER": re.compile(r"([0-9]+)\.?"),
    "SIGNED": re.compile(r"([+-][0-9]+)"),
    "MIGHT_OF": re.compile(r"([0-9]+)[- ]might", re.IGNORECASE),
    "PLAYER": re.compile(r"([a-d])\.?", re.IGNORECASE | re.ASCII),
    "POSSESSIVE": re.compile(r"([a-d])'s", re.IGNORECASE | re.ASCII),
}
_NUMBERS = ("NUMBER", "SIGNED", "MIGHT_OF")
_END = Token("$END", "")
_DESCRIPTIONS = {
    **dict.fromkeys(_PHRASES, "a name"),
    "NUMBER": "a number",
    "SIGNED": "a number like +2",
    "MIGHT_OF": "a unit like 3-Might unit",
    "PLAYER": "a player (A, B, C or D)",
    "POSSESSIVE": "a player (A's)",
    "TEXT": "a rule number",
    "$END": "the end of the line",
}
_IRREGULAR = {"is": ("are",), "has": ("have",), "cannot": ("cant",), "as": ()}
_MOST_LISTED = 14


class KnownNames:
    """The names that stay whole although they hold commas or keywords."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_first_word: dict[str, frozenset[str]] = {}
        for name in names:
            self.add(name)
            self.add(name.partition(",")[2])

    def add(self, name: str) -> None:
        if key := key_of(name):
            first = key.partition(" ")[0]
            self._by_first_word[first] = self.starting(first) | {key}

    def starting(self, word: str) -> frozenset[str]:
        return self._by_first_word.get(word.partition(" ")[0], frozenset())

    def copy(self) -> "KnownNames":
        other = KnownNames()
        other._by_first_word = dict(self._by_first_word)
        return other


class _Piece(NamedTuple):
    text: str
    key: str
    meanings: tuple[tuple[str, str], ...]  # each number, player or keyword that it can be


class _Line(NamedTuple):
    text: str
    number: int
    pieces: list[_Piece]
    starts: list[int]

    def error(self, message: str, index: int) -> InputError:
        start = self.starts[index] if index < len(self.starts) else len(self.text)
        return InputError(message, line=self.number, column=start + 1)


class _Stuck(Exception):
    def __init__(self, index: int, expected: Collection[str], in_name: bool) -> None:
        self.index, self.expected, self.in_name = index, expected, in_name


def read_statement(text: str, number: int, names: KnownNames) -> Any:
    """The model of one line. A keyword that leads nowhere is tried again as a name."""
    if (heading := _HEADING.match(text)) and (key := _header_key(heading[1])):
        rest = text[heading.end() :]
        return Header(key, Name(rest, number, heading.end() + 1) if rest else Name(""))
    line = _cut(text, number)
    doubtful: list[int] = []
    try:
        return _read(line, names, doubtful, None)
    except _Stuck as stuck:
        for index in doubtful:
            with suppress(_Stuck):
                return _read(line, names, [], index)
        raise _complaint(line, stuck) from None


def keywords() -> list[str]:
    return [word for word in _spellings().values() if word.isalpha()]


@lru_cache(maxsize=256)
def _header_key(word: str) -> str | None:
    """Headers are half of all lines and most of the words, so each kind is parsed only once."""
    try:
        body = _read(_cut(f"{word}:", 0), KnownNames(), [], None)
    except _Stuck:
        return None
    return body.key if isinstance(body, Header) else None


def _cut(text: str, number: int) -> _Line:
    found = list(_PIECE.finditer(text))
    return _Line(text, number, [_piece(m[0]) for m in found], [m.start() for m in found])


@lru_cache(maxsize=4_000)
def _piece(text: str) -> _Piece:
    key = text if text in _PUNCTUATION or text.startswith('"') else key_of(text)
    meanings = []
    for kind, shape in _SHAPES.items():
        if match := shape.fullmatch(text):
            value = match[1].upper()
            meanings.append((kind, value if kind in _NUMBERS else str(PLAYERS.index(value))))
    meanings += [(kind, _spellings()[kind]) for kind in _terminals().get(key, ())]
    return _Piece(text, key, tuple(meanings))


def _read(line: _Line, names: KnownNames, doubtful: list[int], as_name: int | None) -> Any:
    parser: Any = _parser().parse_interactive()
    text, number, pieces, starts = line
    index, in_phrase = 0, False
    try:
        while index < len(pieces):
            if index > MAX_RULING_LINE_WORDS:
                raise line.error(f"A statement has at most {MAX_RULING_LINE_WORDS} words.", index)
            piece, start, expected, length = pieces[index], starts[index], parser.choices(), 1
            phrase = next(filter(expected.__contains__, _PHRASES), None)
            fixed = None if index == as_name else _fixed(line, index, expected)
            if "TEXT" in expected:
                kind, value, length = "TEXT", text[start:], len(pieces) - index
            elif phrase and (length := _known_length(pieces, index, names)) > 1:
                last = index + length - 1
                kind, value = phrase, text[start : starts[last] + len(pieces[last].text)]
            elif fixed:
                kind, value = fixed
                if phrase and not in_phrase and names.starting(piece.key):
                    doubtful.append(index)
            elif phrase and piece.text not in _PUNCTUATION:
                kind, value = phrase, piece.text.strip('"')
            else:
                raise _Stuck(index, expected, in_phrase)
            parser.feed_token(Token(kind, value, start, number, start + 1))
            index, in_phrase = index + length, kind == phrase
        return parser.feed_token(_END)
    except UnexpectedToken as error:
        raise _Stuck(index, error.expected, in_phrase) from None


def _fixed(line: _Line, index: int, expected: Collection[str]) -> tuple[str, str] | None:
    """The keyword, number or player that a piece is, if one is expected."""
    for kind, value in line.pieces[index].meanings:
        if kind in expected:
            if kind in _NUMBERS and abs(float(value)) > MAX_RULING_NUMBER:
                raise line.error(f"A number is at most {MAX_RULING_NUMBER}.", index)
            return kind, value
    return None


def _known_length(pieces: list[_Piece], start: int, names: KnownNames) -> int:
    """How many pieces the longest known name that starts here takes."""
    known, key, longest = names.starting(pieces[start].key), "", 1
    for length, piece in enumerate(pieces[start:] if known else (), 1):
        if piece.text != "," and piece.key:
            key = f"{key} {piece.key}".lstrip()
            longest = length if key in known else longest
            if not any(name.startswith(f"{key} ") for name in known):
                break
    return longest


def _complaint(line: _Line, stuck: _Stuck) -> InputError:
    for column, character in enumerate(line.text, 1):
        if not (character.isprintable() or character.isspace()):
            message = f"The invisible character U+{ord(character):04X} is here. Remove it."
            return InputError(message, line=line.number, column=column)
    spellings, pieces = _spellings(), line.pieces
    words = sorted(spellings[kind] for kind in stuck.expected if kind in spellings)
    # A misspelt keyword is taken for part of a name, so the parser may stop well after it.
    suspects = range(0 if stuck.in_name else stuck.index, min(stuck.index + 1, len(pieces)))
    for index in reversed(suspects):
        piece = pieces[index]
        unknown = piece.key not in _terminals() and len(piece.key) > 1
        if unknown and (meant := nearest(piece.text, filter(str.isalpha, words))):
            message = f'"{piece.text}" is not understood here. Did you mean "{meant}"?'
            return line.error(message, index)
    others = {_DESCRIPTIONS[kind] for kind in stuck.expected if kind in _DESCRIPTIONS}
    options = [*sorted(others), *(f'"{word}"' for word in words)]
    if len(options) > _MOST_LISTED and stuck.in_name:
        options = ['the rest of the statement, such as "to", "is" or "has"']
    message = "The line stops too soon."
    if stuck.index < len(pieces):
        message = f'"{pieces[stuck.index].text[:60]}" is not understood here.'
    return line.error(f"{message} Expected {listed(options, 'or')}.", stuck.index)


@cache
def _parser() -> Lark:
    """The tables take 0.4 s to build, so they are kept in the user's cache if that can be."""
    grammar = Path(__file__).with_name("scenario.lark").read_text(encoding="utf-8")
    tables = user_cache_path("judgecall", appauthor=False) / "scenario.lalr"
    with suppress(OSError):
        tables.parent.mkdir(parents=True, exist_ok=True)
    return Lark(grammar, parser="lalr", lexer="basic", transformer=ToModel(), cache=str(tables))


@cache
def _spellings() -> dict[str, str]:
    return {terminal.name: terminal.pattern.value for terminal in _parser().terminals}


@cache
def _terminals() -> dict[str, list[str]]:
    """The keywords that each word can be, the one that is spelt like it first."""
    found = defaultdict(list, {word: [kind] for kind, word in _spellings().items()})
    for kind, word in _spellings().items():
        singular = word[:-2] if word.endswith("sses") else word.removesuffix("s")
        for form in _IRREGULAR.get(word, (f"{word}s", singular)):
            found[form].append(kind)
    return dict(found)
