"""Split an article in Markdown, such as Riot's FAQs and patch notes, into entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rules_db.cards.records import slug
from rules_db.faq.entry import Faq

_RIOT_HOSTS = ("playriftbound.com", "riftbound.leagueoflegends.com")
_LONGEST_QUESTION = 400
_NUMBER = r"\d{3}(?:\.(?:\d+|[a-z])(?![a-z0-9]))*"
_CITATION = re.compile(
    rf"\b[Rr]ules? ({_NUMBER})|(?<![\w.,])(?=\d{{3}}\.(?:\d|[A-Z(]))({_NUMBER})"
    rf"|(?<=[a-z]\.)(?=\d{{3}}\.)({_NUMBER})"
)


@dataclass
class _Section:
    topic: str
    question: str
    paragraphs: list[str] = field(default_factory=list)


def read(markdown: str, *, title: str, url: str, published: str, official: bool) -> list[Faq]:
    page = slug(urlsplit(url).path.rstrip("/").rpartition("/")[2] if is_riots(url) else title)
    sections = [s for s in _sections(markdown) if s.paragraphs and s.question != "Credits"]
    return [
        Faq(
            id=f"{page}/{anchor}",
            topic=section.topic,
            question=section.question,
            answer="\n".join(section.paragraphs),
            source=title,
            url=url,
            official=official,
            licence="© Riot Games" if official else "not stated",
            published=published,
            rules=cited_rules("\n".join([section.question, *section.paragraphs])),
        )
        for section, anchor in zip(sections, anchors(s.question for s in sections), strict=True)
    ]


def is_riots(url: str) -> bool:
    return (urlsplit(url).hostname or "").removeprefix("www.") in _RIOT_HOSTS


def anchors(headings: Iterable[str]) -> list[str]:
    """A short, distinct slug for each heading."""
    taken: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for heading in headings:
        anchor = stem = "-".join(slug(heading).split("-")[:10])
        while anchor in taken:
            uses[stem] += 1
            anchor = f"{stem}-{uses[stem] + 1}"
        taken[anchor] = None
    return list(taken)


def cited_rules(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys("".join(groups) for groups in _CITATION.findall(text)))


def plain(markdown: str) -> str:
    """A paragraph without its links, emphasis and line wrapping."""
    text = re.sub(r"\[([^\[\]]+)\]\((?:https?:|/|#)[^()\s]*\)", r"\1", markdown)
    return " ".join(re.sub(r"\*\*|`|(?<!\w)\*(?=\w)|(?<=[\w.])\*(?!\w)", "", text).split())


def _sections(markdown: str) -> Iterator[_Section]:
    """Cut at each topic and question. The greeting before the first is no entry."""
    paragraphs = _paragraphs(markdown)
    marked = any(re.match(r"#* ?Q:", paragraph) for paragraph in paragraphs)
    section = None
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=True):
        level = len(paragraph) - len(paragraph.lstrip("#"))
        text = paragraph.lstrip("# ")
        asks = text.startswith("Q:") if marked else _is_question(text)
        if (level == 2 and not asks) or text == "Frequently Asked Questions":
            started = _Section(text, text)
        elif asks or (level > 2 and not marked):
            started = _Section(section.topic if section else "", text.removeprefix("Q:").strip())
        elif section and not marked and _heads_a_list(text, following, section):
            started = _Section(text[2:], text[2:])
        else:
            if section:
                section.paragraphs.append(text.removeprefix("A: "))
            continue
        if section:
            yield section
        section = started
    if section:
        yield section


def _paragraphs(markdown: str) -> list[str]:
    text = re.sub(r"<img\b[^<>]*>", "", markdown.replace("\r\n", "\n").replace("ʼ", "'"))
    text = re.sub(r"(?m)^(#+ .*[?)]|#+ (?!Q:).*(?=\n[A-Z\[]))$", r"\1\n", text)
    blocks = re.split(r"\n[ \t]*\n|\n(?=[ \t]*(?:#|-\s))", text)
    return [paragraph for block in blocks if (paragraph := plain(block)).strip("#- ")]


def _is_question(text: str) -> bool:
    return text.endswith("?") and len(text) <= _LONGEST_QUESTION and not text.startswith("- ")


def _heads_a_list(text: str, following: str, section: _Section) -> bool:
    """In patch notes, a topic's heading can be flattened to a short item after the last change."""
    after_change = bool(section.paragraphs) and re.match(r"- [A-Z ]{5,}:", section.paragraphs[-1])
    is_title = re.fullmatch(r"- [A-Z][^.:]{2,60}", text) and following.startswith("- ")
    return bool(after_change and is_title)
