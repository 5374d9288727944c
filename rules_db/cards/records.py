"""What the sources say about cards. These records are stored; merged cards derive from them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from grammar.abilities.facts import CardType, Domain, Facts, Supertype

_CODE = re.compile(r"([a-z][a-z0-9]{1,3})[- ]?(t|r|sp|(?<=[- ])|(?=\d{3}))(\d{1,4})([a-z*]?)", re.I)


def name_words(name: str) -> list[str]:
    """A name's words without case, accents or punctuation."""
    bare = re.sub(r"['’‘ʼ`.\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.findall(r"[^\W_]+", bare)


def name_key(name: str) -> str:
    """The same for every way of typing one name."""
    return "".join(name_words(name))


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    return "-".join(name_words(name))


def parse_code(typed: str) -> str | None:
    """`OGN-066a` for `ogn-66a-298`, `OGN 066A/298` and the like."""
    match = _CODE.fullmatch(re.sub(r"(?<=\d\d|\d[a-zA-Z*]|[pP]\d)[-/]\d+$", "", typed.strip()))
    if match is None:
        return None
    set_code, series, digits, variant = match.groups()
    width = {"": 3, "sp": 1}.get(series.lower(), 2)
    return f"{set_code.upper()}-{series.upper()}{int(digits):0{width}}{variant.lower()}"


@dataclass(frozen=True, slots=True)
class Printing:
    """One printing as one source has it, under the source's spelling of its name."""

    code: str
    set_name: str
    facts: Facts
    text: str
    effect_text: str | None = None  # None when the source does not carry effect texts
    rarity: str = ""
    image_url: str = ""

    @property
    def set_code(self) -> str:
        return self.code.partition("-")[0]


@dataclass(frozen=True, slots=True)
class Erratum:
    """A change of wording. `whole` is false where the source may quote a part or abridge it."""

    card: str
    date: str
    title: str
    url: str
    old: str
    new: str
    whole: bool


@dataclass(frozen=True, slots=True)
class KnownErratum:
    """An erratum that the package knows of, with digests in place of Riot's two wordings."""

    card: str
    date: str
    title: str
    url: str
    old_digest: str
    new_digest: str


@dataclass(frozen=True, slots=True)
class Equipment:
    card: str
    might_bonus: int
    effect_text: str


@dataclass(frozen=True, slots=True)
class Ban:
    """A ban, or the lifting of one. `dated` is false if `effective` is only when it was seen."""

    card: str
    format: str
    effective: str
    lifted: bool = False
    dated: bool = True
    url: str = ""


@dataclass(frozen=True, slots=True)
class CardSet:
    code: str
    name: str
    released: str | None = None
    legal_from: str | None = None


Record = Printing | Erratum | KnownErratum | Equipment | Ban | CardSet


@dataclass(frozen=True, slots=True)
class Batch:
    """The records of one file or download, and the name of its format."""

    source: str
    records: tuple[Record, ...]


def facts_from_json(data: dict[str, object]) -> Facts:
    """The reverse of `dataclasses.asdict`."""
    kinds = {"types": CardType, "supertypes": Supertype, "domains": Domain, "tags": str}
    fields = {
        field: tuple(map(kinds[field], value)) if isinstance(value, list) else value
        for field, value in data.items()
    }
    return Facts(**fields)  # type: ignore[arg-type]
