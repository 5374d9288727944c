"""Query arguments that pages and the API share. Empty ones count as absent, as forms send them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request
from werkzeug.datastructures import MultiDict

from grammar.errors import InputError
from grammar.limits import MAX_PAGE_ITEMS
from rules_db.documents.editions import Selection, choose_editions
from webapp.state import db

T = TypeVar("T")


def _values() -> "MultiDict[str, str]":
    # The API's bodies are plain text, although curl labels them as a form.
    return request.args if request.blueprint == "api" else request.values


def text(name: str) -> str | None:
    return _values().get(name, "").strip() or None


def required(name: str) -> str:
    if (value := text(name)) is None:
        raise InputError(f"The argument {name} is missing.")
    return value


def flag(name: str) -> bool:
    value = (text(name) or "false").lower()
    if value not in ("true", "1", "on", "false", "0"):
        raise InputError(f"{name} must be true or false.")
    return value in ("true", "1", "on")


def number(name: str, default: int, least: int = 0, most: int = 1_000_000) -> int:
    value = text(name)
    if value is None:
        return default
    if not (value.isdecimal() and len(value) < 10 and least <= int(value) <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}.")
    return int(value)


def optional_number(name: str) -> int | None:
    return number(name, 0) if text(name) else None


def texts(name: str) -> list[str]:
    """An argument that may be repeated, or hold several values with semicolons between them."""
    parts = (part.strip() for value in _values().getlist(name) for part in value.split(";"))
    return [part for part in parts if part]


def body() -> str:
    try:
        return request.get_data().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The request's body is not UTF-8 text.") from None


def day() -> date | None:
    value = text("on")
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise InputError("Write the date like 2026-08-01.") from None


def when() -> dict[str, str]:
    """`edition` and `on` as they were given, for links and forms that must keep to them."""
    return {name: value for name in ("edition", "on") if (value := text(name))}


def selection() -> Selection:
    """The editions that `edition` or `on` asks for."""
    return choose_editions(db(), text("edition"), day())


@dataclass(frozen=True)
class Paged(Generic[T]):
    items: Sequence[T]
    total: int
    offset: int
    limit: int

    @property
    def next(self) -> str | None:
        return self._at(self.offset + self.limit) if self.offset + self.limit < self.total else None

    @property
    def previous(self) -> str | None:
        return self._at(max(self.offset - self.limit, 0)) if self.offset else None

    def as_json(self) -> dict[str, object]:
        return {"total": self.total, "offset": self.offset, "limit": self.limit, "next": self.next}

    def _at(self, offset: int) -> str:
        kept = [(name, value) for name, value in request.args.items(multi=True) if name != "offset"]
        return f"{request.path}?{urlencode([*kept, ('offset', offset)])}"


def paged(items: Sequence[T], default_limit: int = 50) -> Paged[T]:
    """The part of a list that `offset` and `limit` ask for."""
    offset, limit = number("offset", 0), number("limit", default_limit, 1, MAX_PAGE_ITEMS)
    return Paged(items[offset : offset + limit], len(items), offset, limit)
