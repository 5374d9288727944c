"""Read a page of riftboundfaq, the community FAQ, from its MDX source."""

import re

from grammar.abilities.facts import DOMAIN_SYMBOLS
from grammar.errors import InputError
from rules_db.cards.records import slug
from rules_db.cards.sources import fields
from rules_db.faq.articles import anchors, plain
from rules_db.faq.entry import Faq

SOURCE = "riftboundfaq, by Christian Ivicevic and contributors"
URL = "https://github.com/ChristianIvicevic/riftboundfaq"
LICENCE = "CC BY-SA 4.0"

_SYMBOLS = {"Universal": "A", "QuickDraw": "Quick-Draw", "Energy": ""} | {
    str(domain): symbol for symbol, domain in DOMAIN_SYMBOLS.items()
}
_RULE = re.compile(r'<Rule number="([^"<>]+)"\s*/>')
_CARD = re.compile(r'<Card name="([^"<>]+)"\s*/>')


def read(text: str) -> list[Faq] | None:
    """The page's entries, or None if the text is no such page."""
    if not text.lstrip().startswith("---"):
        return None
    front, _, body = text.lstrip().removeprefix("---").partition("\n---")
    header = dict(re.findall(r"(?m)^(\w+):[ \t]*[\"']?(.*?)[\"']?[ \t]*$", front))
    if "reviewedCoreRulesVersion" not in header:
        return None
    try:
        title, created = fields.name(header.get("title")), fields.day(header.get("createdAt"))
    except ValueError:
        raise InputError("a FAQ page needs a title and a createdAt date like 2026-05-07") from None
    _, *parts = re.split(r"(?m)^## +(.*)$", body)
    headings = [heading.strip().removesuffix("]").partition("[#") for heading in parts[::2]]
    if not headings:
        raise InputError('this FAQ page has no question: each is a line that starts with "## "')
    own_card = [title] if "galleryLink" in header else []
    names = anchors(anchor or question for question, _, anchor in headings)
    return [
        Faq(
            id=f"riftboundfaq-{slug(title)}/{anchor}",
            topic=title,
            question=_prose(question),
            answer=_prose(answer),
            source=SOURCE,
            url=URL,
            official=False,
            licence=LICENCE,
            published=created,
            edition=header["reviewedCoreRulesVersion"],
            cards=tuple(dict.fromkeys([*own_card, *_CARD.findall(question + answer)])),
            rules=tuple(dict.fromkeys(_RULE.findall(answer))),
        )
        for (question, _, _), anchor, answer in zip(headings, names, parts[1::2], strict=True)
    ]


def _prose(mdx: str) -> str:
    """Plain paragraphs, one a line, with each citation in parentheses."""
    text = _CARD.sub(r"\1", _RULE.sub(r" (\1)", mdx))
    text = re.sub(r'<Callout\b[^<>]*?(?: title="([^"<>]*)")?>', lambda m: _lead(m[1]), text)
    text = re.sub(r"<([A-Z]\w*)(?: value=\{(\d+)\})?\s*/>", _symbol, text)
    text = re.sub(r"</Callout>|\[#[\w-]+\]|(?m:^#+ )", "\n\n", text)
    blocks = re.split(r"\n\s*\n|\n(?=\s*(?:[-|]|\d+\.) )", text)
    return "\n".join(paragraph for block in blocks if (paragraph := plain(block)))


def _lead(title: str | None) -> str:
    return f"\n\n{title}: " if title else "\n\n"


def _symbol(tag: re.Match[str]) -> str:
    inside = f"{_SYMBOLS.get(tag[1], tag[1])} {tag[2] or ''}"
    return f"[{inside.strip()}]"
