"""What every template can use."""

import zlib
from fractions import Fraction
from functools import cache
from pathlib import Path

from flask import Flask, has_request_context, request
from jinja2 import StrictUndefined

from grammar.rules.numbers import PREFIXES, TITLES
from webapp import arguments, links, markup

STATIC = Path(__file__).parent / "static"
COPYING = "judgecall.copying"
"""Set in the WSGI environment while a page is rendered for the offline copy."""


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.filters.update(
        card_text=markup.card_text,
        citing=markup.citing_text,
        commands=markup.commands,
        prose=markup.prose,
        percent=percent,
        zip=zip,
    )
    env.globals.update(
        PREFIXES=PREFIXES,
        TITLES=TITLES,
        asset=asset,
        copying=copying,
        energy=markup.energy,
        links=links,
        symbol=markup.symbol,
        when=arguments.when,
    )


@cache
def asset(name: str) -> str:
    """A static file's address, which changes with its content so that browsers can keep it."""
    return f"/static/{name}?v={zlib.crc32((STATIC / name).read_bytes()):x}"


def copying() -> bool:
    return has_request_context() and COPYING in request.environ


def percent(chance: Fraction) -> str:
    """Rounding must not make a chance look impossible or certain."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text
