"""One spelling for card text, whichever source it came from.

Symbols are the Core Rules' shorthands, each paragraph is a line, reminder text stays in its
parentheses, and each mode or listed case is a line that starts with a bullet.
"""

import html
import re

from grammar.abilities.facts import DOMAIN_SYMBOLS
from grammar.limits import MAX_CARD_MARKUP_CHARACTERS, MAX_CARD_TEXT_CHARACTERS

BULLET = "• "
REMINDER = re.compile(r" ?\([^()]*\)")

_ICONS = {"might": "M", "exhaust": "E", "rune_rainbow": "A"} | {
    f"rune_{domain.lower()}": symbol for symbol, domain in DOMAIN_SYMBOLS.items()
}
_SPELLINGS = {
    "[NO TEXT]": "",
    "[ADD]": "[Add]",
    "[S]": "[M]",
    "[T]": "[E]",
    "’": "'",
    "‘": "'",
    "“": '"',
    "”": '"',
    "\u200b": "",
}
# Sources sometimes drop the brackets of a keyword that opens a line.
_BARE_KEYWORD = re.compile(r"^([A-Z][a-z]+(?: \d+)?(?= \()|(?:Equip|Empower|Repeat)(?= \[))")


def from_html(markup: str) -> str:
    _require_short(markup, MAX_CARD_MARKUP_CHARACTERS)
    markup = re.sub(r"<li\b[^<>]*>\s*(?:<p>)?", f"\n{BULLET}", markup)
    markup = re.sub(r"</?(?:p|br|ul|ol|li|div|h\d)\b[^<>]*>", "\n", markup)
    return canonical(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", markup)))


def from_flattened(text: str) -> str:
    """Read text whose lists were run together, after a blank line, when its HTML was removed."""
    _require_short(text, MAX_CARD_MARKUP_CHARACTERS)
    intro, *rest = re.split(r"(?<=[-—:])\n\n", text, maxsplit=1)
    if not rest:
        return canonical(text)
    items, _, after = rest[0].partition("\n")
    modes = re.split(r"(?<=[.)])(?=[A-Z\[]|:rb_)|(?<=\])(?=\[[A-Z][a-z])", items)
    return canonical("\n".join([intro, *(BULLET + mode for mode in modes), after]))


def canonical(text: str) -> str:
    _require_short(text, MAX_CARD_TEXT_CHARACTERS)
    text = re.sub(r":rb_energy_(\d+):", r"[\1]", text)
    text = re.sub(r":rb_([a-z_]+):", lambda icon: f"[{_ICONS.get(icon[1], icon[1])}]", text)
    for spelling, symbol in _SPELLINGS.items():
        text = text.replace(spelling, symbol)
    return "\n".join(_tidy(line) for line in text.splitlines() if line.strip())


def _require_short(text: str, limit: int) -> None:
    """Markup has a limit too, so that text far too long is refused before it is worked on."""
    if len(text) > limit:
        raise ValueError(f"its text is longer than {MAX_CARD_TEXT_CHARACTERS} characters")


def _tidy(line: str) -> str:
    line = re.sub(r" [-–](?= |$)", " —", " ".join(line.split()))
    line = re.sub(r"(?<=\.\))[a-z]+$", "", line)  # a stray search word after the reminder text
    return _BARE_KEYWORD.sub(r"[\1]", line)


def wording(text: str) -> str:
    """What a text says, for comparing: no reminders, layout, punctuation or letter case."""
    return " ".join(re.findall(r"\[[^\[\]]*\]|[+-]?\w+", REMINDER.sub("", text).lower()))
