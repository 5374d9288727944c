"""Noun phrases: "their only stunned 3 Might unit in base", "Yasuo's attack trigger"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from answers.replays.language import vocabulary as v
from answers.replays.language.wording import END, Token
from answers.replays.story import ME, THEM
from grammar.abilities.card import Card
from grammar.abilities.effects import Play, PlayToken
from grammar.abilities.facts import CardType
from rules_engine.queries.mentions import mentions

_SIDES = {"my": ME, "mine": ME, "friendly": ME, "of-me": ME, "i": ME, "me": ME}
_SIDES |= dict.fromkeys(("their", "theirs", "opponent", "enemy", "of-them", "they"), THEM)
_SIZE = re.compile(r"\d+-(?:might|cost)")
_NUMBER = re.compile(r"[+-]?\d{1,3}")
_OWNED = v.ABILITIES | {"damage", "target", "might", "buff", "draw", "pump", "point", "double-hit"}
_OWNED |= {"power", "energy", "cost", "equip", "discount"}
_AFTERWORDS = {"out", "on-chain", "hidden", "faceup", "alone"}
_HEADS = v.THINGS | v.PLACES | v.TIMES | v.ABILITIES | v.GAINS


class Sort(Enum):
    THING = auto()
    PRONOUN = auto()
    PLAYER = auto()
    PLACE = auto()
    TIME = auto()
    ABILITY = auto()
    GAIN = auto()
    KEYWORD = auto()
    NUMBER = auto()


_SORTS = {
    Sort.PLACE: v.PLACES,
    Sort.TIME: v.TIMES,
    Sort.ABILITY: v.ABILITIES,
    Sort.THING: v.THINGS,
    Sort.KEYWORD: v.KEYWORDS | {"repeat", "equip"},
    Sort.GAIN: v.GAINS,
}


@dataclass(eq=False)
class Noun:
    sort: Sort
    word: str
    determiner: str = ""
    side: int | None = None
    number: int | None = None
    plural: bool = False
    ends_in_s: bool = False  # as a plural does, and a possessive
    details: list[str] = field(default_factory=list)
    card: Card | None = None
    of: "Noun | None" = None  # whose ability, damage or target it is
    wears: "Noun | None" = None
    place: "Noun | None" = None
    others: list["Noun"] = field(default_factory=list)  # joined to it by "and"
    stop: int = 0  # where it ends among the tokens

    @property
    def is_object(self) -> bool:
        return self.sort in (Sort.THING, Sort.PRONOUN)

    @property
    def names_a_spell(self) -> bool:
        return self.card is not None and CardType.SPELL in self.card.facts.types


class Cursor:
    """The tokens of a question, and how far they have been read."""

    def __init__(self, tokens: Sequence[Token], cards: Sequence[Card]) -> None:
        self.tokens, self.cards, self.at = tokens, cards, 0
        self.has_asked = False

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if at < len(self.tokens) else END

    @property
    def word(self) -> str:
        return self.peek().word

    def take(self, *words: str) -> str | None:
        """The next word, which is passed; or None if it is not one of those given."""
        if words and self.word not in words:
            return None
        self.at += 1
        return self.peek(-1).word

    def card(self, ahead: int = 0) -> Card | None:
        word = self.peek(ahead).word
        return self.cards[int(word[1:])] if word.startswith("C") else None

    def starts_noun(self, ahead: int = 0) -> bool:
        start = self.at
        self.at += ahead
        found = noun(self)
        self.at = start
        return found is not None

    def starts_verb(self, ahead: int = 0) -> bool:
        while self.peek(ahead).word in v.ADVERBS | {"all", "both"}:
            ahead += 1
        return self.peek(ahead).word in v.VERBS | v.HELPERS


def noun(c: Cursor, *, subject: bool = False) -> Noun | None:
    """The phrase that starts here, if one does."""
    start = c.at
    found = _pointer(c) or _described(c)
    if found is None:
        c.at = start
        return None
    found = _owned(c, found, subject=subject)
    arena = found.card and CardType.BATTLEFIELD in found.card.facts.types and not subject
    if not (arena or found.sort in (Sort.PLAYER, Sort.PLACE, Sort.TIME)):
        _afterwords(c, found, subject=subject)
    found.stop = c.at
    return found


def _pointer(c: Cursor) -> Noun | None:
    word, following = c.word, c.peek(1).word
    if word in v.DETERMINERS and _goes_on(c, 1):
        return None
    if word == "both" and following in ("them", "units"):
        c.take()
        word = "them"
    if word in v.PLAYERS:
        return Noun(Sort.PLAYER, c.take() or "", side=_SIDES[word])
    if word in v.PRONOUNS or word == "both":
        c.take()
        return Noun(Sort.PRONOUN, "them" if word == "both" else word)
    return None


def _goes_on(c: Cursor, ahead: int) -> bool:
    """Whether "her", "that" or "opponent" is the start of a longer phrase."""
    word, card = c.peek(ahead).word, c.card(ahead)
    if c.word == "both" and word in ("my", "their", "the"):
        return True
    if c.word in ("opponent", "that", "this"):
        if card:  # "opponent gusts it" has a verb here, and "opponent's Gust resolves" has not
            return CardType.SPELL not in card.facts.types or not c.starts_noun(ahead + 1)
        if word in v.VERBS and not (word in v.PARTICIPLES and c.peek(ahead).form == "ed"):
            return False
    known = _HEADS | v.QUALIFIERS | v.ADJECTIVES | v.KEYWORDS
    return bool(card or word in known or _SIZE.fullmatch(word) or _NUMBER.fullmatch(word))


def _described(c: Cursor) -> Noun | None:
    found = Noun(Sort.THING, "")
    while c.word in v.DETERMINERS:
        word = c.take() or ""
        found.side = _SIDES.get(word, found.side)
        if word in ("both", "all", "no", "another"):
            found.details.append(word)
        if word in ("his", "her", "its"):
            found.of = Noun(Sort.PRONOUN, {"his": "him", "its": "it"}.get(word, word))
        found.determiner = word
        c.take("of")
    if found.of and c.word == "own":
        c.take()
    while _detail(c, found):
        pass
    if card := c.card():
        found.card, found.word = card, c.take() or ""
        c.take("legend", *(("unit",) if found.details else ()))
    elif _is_head(c, found):
        found.plural, found.word = c.peek().form == "s", c.take() or ""
        found.ends_in_s = found.plural
        found.sort = next(sort for sort, words in _SORTS.items() if found.word in words)
        found.side = _SIDES.get(found.word, found.side)
        _after_head(c, found)
    elif any(_SIZE.fullmatch(detail) for detail in found.details) or _is_an_enemy(c, found):
        found.word = "unit"
    elif found.number is not None:
        signed = "signed" in found.details
        found.sort, found.word = (Sort.GAIN, "pump") if signed else (Sort.NUMBER, "")
    elif {"other", "another", "second", "third", "same"} & set(found.details):
        found.word = "one"
    else:
        return None
    return found


def _is_an_enemy(c: Cursor, found: Noun) -> bool:
    """ "An enemy" is a unit, but "the enemy" may be a player."""
    counted = found.determiner in ("a", "all", "another") or found.number is not None
    return counted and c.peek(-1).word == "enemy"


def _is_head(c: Cursor, found: Noun) -> bool:
    word, marked = c.word, bool(found.determiner or found.details or found.number is not None)
    if word in v.VERBS and not marked:
        # Bare, these are nouns only after a verb or a preposition: "take damage", "with repeat".
        before = c.peek(-1).word if c.at else ""
        bare = word in ("damage", "repeat", "accelerate", "equip", "control", "buff", "fight")
        return bare and not c.peek().form.endswith(("ed", "ing")) and _governs(before)
    return word in _HEADS or word in _SORTS[Sort.KEYWORD]


def _governs(word: str) -> bool:
    return word in v.VERBS | {"have", "get"} or word in v.PREPOSITIONS - {"to"}


def _after_head(c: Cursor, found: Noun) -> None:
    if found.sort is Sort.KEYWORD and c.word.isdigit():
        found.number = int(c.take() or 0)
    if found.sort is Sort.PLACE and (word := c.take("of-me", "of-them", "of-nobody")):
        found.side = _SIDES.get(word)
        found.details += ["empty"] * (word == "of-nobody")
    if found.sort is Sort.PLACE and c.peek()[:2] in (("attack", "ed"), ("defend", "ed")):
        found.details.append(c.take() or "")


def _detail(c: Cursor, found: Noun) -> bool:
    word, form = c.word, c.peek().form
    following = c.peek(1).word
    more = bool(c.card(1) or _SIZE.fullmatch(following)) or following in v.ADJECTIVES
    more = more or following in v.THINGS or following in v.KEYWORDS
    more = more and not (following == "card" and word == "deathknell")
    more = more or (following in v.PARTICIPLES and c.peek(1).form in ("ed", "ing"))
    if word == "earlier" and more and found.determiner:
        pass
    elif word == "one" and (more or following in _HEADS) and found.number is None:
        found.number = 1
    elif _NUMBER.fullmatch(word) and found.number is None:
        found.number = int(word)
        found.details += ["signed"] * (word[0] in "+-")
    elif word in v.QUALIFIERS or _SIZE.fullmatch(word):
        if word in ("first", "only") and not (found.determiner or more):
            return False
        found.details.append(word)
    elif word in ("enemy", "friendly"):
        found.side = _SIDES[word]
    elif word in v.ADJECTIVES and (more or following in v.PLACES):
        if word == "ready" and not found.determiner:
            return False
        found.details.append(word)
    elif word in v.KEYWORDS and more and found.determiner and form != "ed":
        found.details.append(word)
    elif _is_a_participle(word, form) and more and _may_describe(c, found):
        found.details.append(f"{word}-{form}")
    else:
        return False
    c.take()
    return True


def _is_a_participle(word: str, form: str) -> bool:
    return word in ("attack", "defend") if form == "ing" else word in v.PARTICIPLES and form == "ed"


def _may_describe(c: Cursor, found: Noun) -> bool:
    """ "Buffed Sett" may begin a clause, but after "I" the word is a verb."""
    before = c.peek(-1).word if c.at else ","
    marked = found.determiner or found.details
    return bool(marked) or before in v.JOINTS | v.PREPOSITIONS | v.VERBS | {"does", "can"}


def _owned(c: Cursor, owner: Noun, *, subject: bool) -> Noun:
    """An apostrophe is seldom typed, so "yasuo trigger" is told from a verb by what follows."""
    if owner.sort is Sort.ABILITY and c.word in ("rune", "draw", "damage", "card", "point"):
        if c.word in v.VERBS and subject:
            return owner
        plural = c.peek().form == "s"
        return Noun(Sort.GAIN, c.take() or "", owner.determiner, plural=plural, of=owner)
    if owner.sort is Sort.ABILITY and c.word.isdigit():  # "the Deathknell 4"
        return Noun(Sort.GAIN, "damage", "the", number=int(c.take() or 0), of=owner)
    if owner.sort is not Sort.THING:
        return owner
    if owner.card and c.word == "extra" and c.peek(1).word in _OWNED:
        c.take()
    word = c.word
    if owner.card and owner.card.facts.might_bonus is not None and c.take("unit"):
        wearer = Noun(Sort.THING, "unit", owner.determiner or "a", owner.side, wears=owner)
        return _owned(c, wearer, subject=subject)  # "my Warmog's unit"
    if owner.card and _is_its_work(c, owner.card, subject=subject):
        made = _described(c)
        assert made is not None
        made.determiner, made.of = "the", owner
        return made
    if owner.card and word[:1] in ("+", "-"):
        return Noun(Sort.GAIN, "pump", "the", number=int(c.take() or 0), of=owner)
    number = int(word) if word.isdigit() and c.peek(1).word == "damage" and owner.card else None
    if number is not None:
        c.take()
    elif word not in _OWNED or c.peek().form in ("ed", "ing"):
        return owner
    elif word in v.VERBS:
        verb_follows = c.starts_verb(1) or c.peek(1).word == "on-chain"
        if not verb_follows and (subject or c.starts_noun(1) or c.peek().form == "s"):
            return owner
    owner.plural = False
    sort = Sort.ABILITY if c.word in v.ABILITIES else Sort.GAIN
    sort = Sort.KEYWORD if c.word == "equip" else sort
    return _owned(c, Noun(sort, c.take() or "", "the", number=number, of=owner), subject=subject)


def _is_its_work(c: Cursor, card: Card, *, subject: bool) -> bool:
    """Whether the next word is what the card plays: "Viktor's Recruit", "Aurora's unit"."""
    found = mentions(card.abilities)
    if c.word == "unit":
        return subject and Play in found and c.starts_verb(1)
    return c.word in v.TOKENS and PlayToken in found


def _afterwords(c: Cursor, found: Noun, *, subject: bool) -> None:
    while True:
        start = c.at
        if c.word in ("earlier", "back") and c.peek(1).word in ("on-chain", "out", "in", "at"):
            c.take()
        elif found.is_object and (whose := c.take("of-them", "of-me")):
            found.side = _SIDES[whose]
        elif c.word in _AFTERWORDS and not (c.word == "hidden" and c.starts_noun()):
            found.details.append(c.take() or "")
        elif c.word == "there" and subject and found.is_object and not found.place:
            found.place = Noun(Sort.PLACE, "battlefield", "the")
            c.take()
        elif c.word == "of" and found.sort is not Sort.PRONOUN and c.take():
            owner = noun(c)
            if owner is None or not owner.is_object:
                c.at = start
                return
            if found.sort is Sort.NUMBER or found.word == "one":  # "two of my units"
                owner.number, owner.plural = found.number or 1, False
                owner.details.append("some")
                vars(found).update(vars(owner))
            else:
                found.of = owner
        elif c.word in ("on", "from") and _is_a_text(found) and c.card(1) and c.take():
            found.of = noun(c, subject=subject)  # "the play effect on Watcher"
        elif c.word in ("in", "at", "on") and found.is_object and not found.place and c.take():
            found.place = place(c)
            if found.place is None:
                c.at = start
                return
        else:
            return


def _is_a_text(found: Noun) -> bool:
    texts = found.sort is Sort.ABILITY and found.word != "deathknell"
    return (
        (texts or found.word in ("assault", "shield"))
        and not found.of
        and found.determiner in ("", "the")
    )


def place(c: Cursor) -> Noun | None:
    """A zone, a battlefield or a battlefield's card."""
    start, found = c.at, _described(c)
    if found and found.card and CardType.BATTLEFIELD in found.card.facts.types:
        owns = c.word in ("draw", "pump", "point") and c.peek(1).word in ("", ",", "if")
        found.sort = Sort.THING if owns else Sort.PLACE
    elif found and found.word == "one" and "other" in found.details:
        found.sort, found.word = Sort.PLACE, "battlefield"
    if found and found.sort is Sort.PLACE:
        return found
    c.at = start
    return None
