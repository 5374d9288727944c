"""One clause: who does what to what, and how."""

from dataclasses import dataclass, field
from typing import NamedTuple

from answers.replays.language import vocabulary as v
from answers.replays.language.nouns import Cursor, Noun, Sort, noun, place
from answers.replays.language.wording import Token, plain_tokens
from answers.replays.story import ME, THEM, Unsure
from grammar.abilities.abilities import Activated
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType

_NO_OBJECT = {"die", "enter", "work", "resolve", "mistarget", "stay", "sit", "end-turn", "trade"}
_TWO_OBJECTS = {"give", "cost", "deal", "get", "score", "draw"}
_STATES = {"ready", "mighty", "hidden", "faceup", "empty", "on-chain", "gone", "safe", "legal"}
_STATES |= {"cheaper", "online", "undamaged", "unbuffed", "unattached"}


class Phrase(NamedTuple):
    """An adverb, or a preposition with its noun."""

    word: str
    noun: Noun | None = None
    host: Noun | None = None  # the thing that was spoken of just before


@dataclass(eq=False)
class Clause:
    joints: list[str] = field(default_factory=list)
    asks: str = ""  # "does", "can" or "must"
    subject: Noun | None = None
    verb: str = ""  # none for a mere mention, such as "Karthus out"
    card: Noun | None = None  # the card that is used as the verb
    passive: bool = False
    state: bool = False  # "is stunned", as against "gets stunned"
    past: bool = False
    progressive: bool = False
    negated: bool = False
    able: bool = False  # "it can move", as against "can it move"
    objects: list[Noun] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    inner: "Clause | None" = None  # as in "stop it from moving" and "count as moving"
    ends_in_a_cause: bool = False
    antecedent: Noun | None = None  # what a relative clause is about
    loose: bool = False  # its verb only stands for the game's term, as "wipe out" does for "kill"


def read_subject(c: Cursor, clause: Clause) -> Noun | None:
    card = c.card()
    if (
        card
        and _is_usable(card)
        and c.starts_noun(1)
        and c.peek(1).word not in v.PLAYERS
        and not c.starts_verb(1)
        and c.peek(1).word not in v.ABILITIES
    ):
        return None
    subject = noun(c, subject=True)
    while subject and subject.is_object and c.word == "and" and _joins_subjects(c, subject):
        c.take()
        subject.others += filter(None, [noun(c, subject=True)])
    while (
        subject
        and subject.is_object
        and (
            c.word in ("with", "without", "from", "beside", "off") or _ends_what_is_worn(c, clause)
        )
        and not is_verb(c, 1)
    ):
        start, count = c.at, len(clause.phrases)
        if not read_phrase(c, clause, subject, before_verb=True):
            c.at = start
            del clause.phrases[count:]
            break
    return subject


def _ends_what_is_worn(c: Cursor, clause: Clause) -> bool:
    """The "on" of "a unit with a sword on dies"."""
    follows = bool(clause.phrases) and clause.phrases[-1].word == "with"
    pronoun = c.peek(1).word in ("it", "him", "her")
    return follows and c.word == "on" and c.starts_verb(1 + pronoun)


def _joins_subjects(c: Cursor, first: Noun) -> bool:
    """ "Karthus out and my unit dies" has two clauses; "Karthus and my unit die" has one."""
    if first.details and first.details[-1] in ("out", "hidden", "on-chain"):
        return False
    start = c.at
    c.take()
    second = noun(c, subject=True)
    plural = c.word in ("both", "all") or c.peek().form != "s"
    c.at = start
    units = all(not n.card or CardType.UNIT in n.card.facts.types for n in (first, second) if n)
    return bool(second and second.sort is Sort.THING and plural and units)


def predicate(c: Cursor, clause: Clause, subject: Noun | None, *, copula: bool = False) -> Clause:
    clause.subject = subject
    helper = "be" if copula else ""
    while True:
        answering = c.word == "in-response" and c.peek(1).word == "to" and not helper
        if c.word in v.ADVERBS - {"out", "there", "back"} and (subject or helper) and not answering:
            clause.phrases.append(Phrase(c.take() or ""))
        elif subject and c.take("both", "all"):
            subject.details.append("both")
        elif c.word == "only" and c.starts_verb(1) and not clause.asks:
            clause.phrases.append(Phrase(c.take() or ""))
        elif c.take("not"):
            clause.negated = not clause.negated
        elif (
            c.word == "can" and subject and not (clause.asks or c.starts_noun(1) > c.starts_verb(1))
        ):
            clause.able = bool(c.take())
        elif c.take("must"):
            clause.asks = clause.asks and "must"
        elif c.word == "then" and clause.asks:
            clause.phrases.append(Phrase("now"))
            c.take()
        elif c.word in ("want", "about-to"):
            clause.phrases.append(Phrase(c.take() or ""))
        elif c.word in ("be", "have", "get", "does") and not _begins_question(c):
            helper = c.take() or ""
        else:
            break
    _verb(c, clause, helper)
    if clause.verb:
        _objects(c, clause)
    read_phrases(c, clause)
    return clause


def _begins_question(c: Cursor) -> bool:
    return c.word == "does" and c.starts_noun(1)


def _verb(c: Cursor, clause: Clause, helper: str) -> None:
    word, form = c.word, c.peek().form
    card, by_player = c.card(), clause.subject is None or clause.subject.sort is Sort.PLAYER
    if card and helper in ("be", "get") and not by_player and _is_usable(card):
        clause.verb, clause.card, clause.passive = "use", _card_noun(c), True
    elif card and helper in ("", "does") and by_player and (clause.subject or _is_usable(card)):
        clause.verb, clause.card = "use", _card_noun(c)
    elif word in v.VERBS and not (helper in ("be", "have", "get") and form not in ("ed", "ing")):
        if helper in ("have", "get") and (by_player or form == "ed") and c.starts_noun():
            clause.verb = helper
            return
        clause.loose, clause.past = c.peek().loose, form == "ed"
        clause.verb, clause.progressive = c.take() or "", form == "ing"
        clause.passive = form == "ed" and helper in ("be", "get")
        clause.state = clause.passive and helper == "be"
    elif helper in ("be", "have", "get"):
        clause.verb = helper
    elif word.startswith("count-as-"):
        clause.verb = "count-as"
        clause.inner = Clause(verb=plain_tokens((c.take() or "")[9:])[0].word)
    elif word == "would-die":
        clause.verb = "die"
        clause.phrases.append(Phrase("about-to"))
        c.take()
    elif clause.asks and clause.subject and clause.subject.word == "trigger" and c.starts_noun():
        clause.verb, clause.subject = "trigger", clause.subject.of
    elif clause.asks and clause.subject and clause.subject.sort is Sort.ABILITY:
        clause.verb = "trigger"  # "does Deathknell trigger" was read as one noun
    elif word == "legal":
        clause.verb, clause.asks = c.take() or "", "can"
    elif helper or clause.asks:
        raise Unsure(f'"{word}" is not understood here')


def _card_noun(c: Cursor) -> Noun:
    return Noun(Sort.THING, card=c.card(), word=c.take() or "")


def _is_usable(card: Card) -> bool:
    """Whether its name can be a verb: "gust it", "hook my unit"."""
    if CardType.GEAR in card.facts.types:
        return any(isinstance(each, Activated) and not each.word for each in card.abilities)
    return CardType.SPELL in card.facts.types


def _objects(c: Cursor, clause: Clause) -> None:
    if clause.verb == "be" and c.word == "one" and not c.starts_noun(1):
        return
    if clause.verb == "be" and c.word == "there" and c.starts_noun(1):
        clause.phrases.append(Phrase(c.take() or ""))
    if clause.verb in _NO_OBJECT or (clause.passive and clause.verb not in ("deal", "give")):
        return
    if clause.verb == "count" and c.word in v.VERBS and c.peek().form == "ing":
        clause.inner = predicate(c, Clause(), None)
        return
    if clause.verb == "make" and clause.asks and _is_a_causative(c):
        clause.verb = "have-it"
    if clause.verb in ("let", "have-it") and (subject := noun(c, subject=True)):
        subject.word = "i" if subject.word == "me" else subject.word
        clause.inner = predicate(c, Clause(), subject)
        return
    if clause.verb == "make-me":
        clause.inner = predicate(c, Clause(), Noun(Sort.PLAYER, "i", side=0))
        return
    while c.word in ("back", "less", "more", "out") and c.starts_noun(1):
        clause.phrases.append(Phrase(c.take() or ""))
    for _ in range(1 + (clause.verb in _TWO_OBJECTS)):
        start = c.at
        if c.word in ("i", "they", "he", "she") or (found := place(c) or noun(c)) is None:
            return
        if found.word == "that" and c.starts_verb() and clause.objects:
            c.at = start
            return
        clause.objects.append(found)
        while c.word == "and" and (other := _joined_object(c)):
            found.others.append(other)


def _is_a_causative(c: Cursor) -> bool:
    """ "Does X make my tokens enter ready"."""
    start = c.at
    found = noun(c, subject=True)
    verb_follows = c.word in v.VERBS | {"be"} and not c.peek().form
    c.at = start
    return bool(found and found.is_object and verb_follows)


def _joined_object(c: Cursor) -> Noun | None:
    start = c.at
    c.take()
    card, found = c.card(), noun(c, subject=True)
    as_verb = card and _is_usable(card) and (c.starts_noun() or c.word == "on")
    if found and found.sort in (Sort.THING, Sort.GAIN) and not c.starts_verb() and not as_verb:
        return found
    c.at = start
    return None


def read_phrases(c: Cursor, clause: Clause) -> None:
    while not clause.ends_in_a_cause and read_phrase(c, clause, last_thing(clause)):
        pass


def read_phrase(
    c: Cursor, clause: Clause, host: Noun | None = None, *, before_verb: bool = False
) -> bool:
    word, start = c.word, c.at
    if word in ("of-me", "of-them") and host and clause.verb == "be":
        host.side = ME if c.take() == "of-me" else THEM
        return True
    c.at += 1
    purpose = c.word == "to" and is_verb(c, 1) and c.starts_noun(2) and not c.card(1)
    c.at = start
    if word == "in-response" and c.peek(1).word == "to" and not purpose:
        c.at += 2
        if found := noun(c, subject=True):
            clause.phrases.append(Phrase("answering", found))
            if c.starts_verb() and c.word not in ("does", "can"):
                c.at = start + 2
                clause.phrases.pop()
                clause.phrases.append(Phrase("answering"))
                clause.inner = predicate(c, Clause(), noun(c, subject=True))
            return True
    elif word in v.ADVERBS | {"no-combat"} or (clause.verb and starts_state(c)):
        clause.phrases.append(Phrase(_state(c) if starts_state(c) else c.take() or "", None, host))
        return True
    elif word == "from" and c.peek(1).word == "hidden" and not c.starts_noun(1):
        c.at += 2
        clause.phrases.append(Phrase(word, Noun(Sort.PLACE, "hidden"), host))
        return True
    elif word in ("from", "as", "for", "off") and c.peek(1).form == "ing" and clause.verb:
        if c.peek(1).word not in v.VERBS | {"get", "be"}:
            return False
        if clause.verb not in ("stop", "save", "count"):  # "+1 from readying" tells of it
            c.take()
            clause.ends_in_a_cause = True
            return False
        c.take()
        clause.inner = predicate(c, Clause(), None)
        return True
    elif word in v.PREPOSITIONS and not (word in ("to", "by") and is_verb(c, 1)):
        c.take()
        found = place(c) or noun(c, subject=before_verb)
        worn = word == "on" and before_verb
        if found or worn or (word in ("in", "on", "off") and clause.verb):
            word = "from" if word == "off" and found and found.sort is Sort.PLACE else word
            while (
                found
                and found.sort is not Sort.PLACE
                and c.word == "and"
                and (more := _joined_object(c))
            ):
                found.others.append(more)
            clause.phrases.append(Phrase(word, found, host))
            return True
    c.at = start
    return False


def is_verb(c: Cursor, ahead: int) -> bool:
    word = c.peek(ahead).word
    if card := c.card(ahead):
        return c.word == "to" and _is_usable(card) and c.starts_noun(ahead + 1)
    if c.word == "by":
        return word in v.VERBS and c.peek(ahead).form == "ing"
    return word in v.VERBS | {"get"} and not (c.word in ("with", "from") and c.starts_noun(ahead))


def starts_state(c: Cursor) -> bool:
    participle = c.word in v.PARTICIPLES and c.peek().form == "ed"
    return (participle or c.word in _STATES - {"legal"}) and not c.starts_noun(1)


def _state(c: Cursor) -> str:
    token: Token = c.peek()
    c.take()
    return f"{token.word}-ed" if token.word in v.PARTICIPLES else token.word


def last_thing(clause: Clause) -> Noun | None:
    nouns = [clause.subject, *clause.objects, *(phrase.noun for phrase in clause.phrases)]
    return next((each for each in reversed(nouns) if each and each.is_object), None)
