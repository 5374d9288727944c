"""The site's own reference pages, rendered once and joined into one file or a folder of files."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from html import unescape
from urllib.parse import unquote

from flask import current_app, render_template
from markupsafe import Markup

from rules_db.documents.editions import choose_editions
from rules_db.documents.rules import all_rules
from webapp import library, links
from webapp.pages.faq import reviews
from webapp.responses import OWN_FILES_ONLY, POLICY
from webapp.state import catalog, db
from webapp.templating import COPYING, STATIC

ONE_FILE = "judgecall.html"
SHARED_FILES = (
    "site.css",
    "board.css",
    "site.js",
    "board.js",
    "keeping.js",
    "icon.svg",
    "icon.png",
)

# Text is escaped, so these can only match the templates' own attributes.
_LINK = re.compile(r' href="(/[^"]*)"')
_ID = re.compile(r' id="([^"]+)"')
_KINDS = {"rules": "Rule", "cards": "Card", "rulings": "Ruling", "faq": "FAQ", "glossary": "Term"}
# File systems allow 255 bytes.
_LONGEST_NAME = 230


@dataclass(frozen=True)
class Page:
    id: str
    """Its address on the live site, without the first slash."""
    title: Markup
    html: str

    @property
    def kind(self) -> str:
        return _KINDS.get(self.id.partition("/")[0], "")

    @property
    def file(self) -> str:
        """Flat names keep every link relative, so the folder can stand anywhere."""
        address = unquote(self.id)
        name = re.sub(r"[^\w.-]+", "_", address, flags=re.ASCII)[:_LONGEST_NAME]
        # Titles in other scripts, or very long ones, would otherwise share a file.
        if not address.isascii() or len(address) > _LONGEST_NAME:
            name += f"_{zlib.crc32(address.encode()):08x}"
        return f"{name}.html"


def reference_pages() -> list[Page]:
    """The editions in force, a page to a section; and every card, ruling and FAQ."""
    return [_rendered(address) for address in dict.fromkeys(_addresses())]


def one_file(pages: list[Page]) -> tuple[str, str]:
    """The whole reference as one document that needs no other, and its security policy."""
    places = _places(pages)
    styles = _joined("site.css", "board.css", "copy.css")
    scripts = _joined("site.js", "board.js", "copy.js")
    policy = POLICY.format(scripts=_hashed(scripts), styles=_hashed(styles))

    def link(place: str) -> str | None:
        return f"#{place}" if place in places else None

    html = render_template(
        "offline/one_file.html",
        pages=pages,
        styles=Markup(styles),
        scripts=Markup(scripts),
        policy=policy,
        icon=base64.b64encode((STATIC / "icon.svg").read_bytes()).decode(),
        made=date.today(),
    )
    return _relinked(html, link), policy


def static_site(pages: list[Page]) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. Search and offline use go through the one-file copy."""
    places = _places(pages)

    def link(place: str) -> str | None:
        if (page := places.get(place)) is None:
            return None
        return page.file if page.id == place else f"{page.file}#{place}"

    for page in pages:
        html = render_template(
            "offline/static_page.html", page=page, policy=OWN_FILES_ONLY, made=date.today()
        )
        yield page.file, _relinked(html, link).encode()
    yield ONE_FILE, one_file(pages)[0].encode()
    yield "manifest.webmanifest", json.dumps(manifest("")).encode()
    for name in (*SHARED_FILES, "sw.js"):
        yield name, (STATIC / name).read_bytes()


def manifest(static: str) -> dict[str, object]:
    return {
        "name": "judgecall",
        "description": "Riftbound rules, cards and rulings",
        "start_url": ".",
        "display": "standalone",
        "background_color": "#f8f6f1",
        "theme_color": "#f8f6f1",
        "icons": [
            {"src": f"{static}icon.png", "sizes": "512x512", "purpose": "any maskable"},
            {"src": f"{static}icon.svg", "sizes": "any"},
        ],
    }


def _addresses() -> Iterator[str]:
    selection = choose_editions(db())
    yield from ("/", "/rules", "/glossary", "/cards", "/rulings", "/faq", "/tools/penalties")
    for edition in selection.values():
        yield links.contents(edition)
        for rule in all_rules(db(), edition):
            yield links.rule(edition, rule.section or rule.number.partition(".")[0])
    yield from (links.card(entry.name) for entry in catalog().entries())
    yield from (links.ruling(each.slug) for each in library.shelf())
    yield from map(links.faq, reviews(selection["core"]))


def _rendered(address: str) -> Page:
    with current_app.test_request_context(address, environ_base={COPYING: True}):
        response = current_app.make_response(current_app.dispatch_request())
    title, _, html = response.get_data(as_text=True).strip().partition("\0")
    return Page(address[1:] or "index", Markup(title), re.sub(r"\n\s*\n", "\n", html))


def _places(pages: list[Page]) -> dict[str, Page]:
    """Each address that the copy has, and the page that it is on."""
    inside = {unescape(place): page for page in pages for place in _ID.findall(page.html)}
    return inside | {page.id: page for page in pages}


def _relinked(html: str, link: Callable[[str], str | None]) -> str:
    """A link to something that the copy lacks, such as another edition, becomes plain text."""

    def replacement(found: re.Match[str]) -> str:
        address = link(found[1][1:] or "index")
        return f' href="{address}"' if address else ""

    return _LINK.sub(replacement, html)


def _joined(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def _hashed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
