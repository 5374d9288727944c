"""Split a question into its clauses, and put each as a plain statement or question."""

from collections.abc import Sequence
from itertools import pairwise

from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import (
    Clause,
    Phrase,
    is_verb,
    last_thing,
    predicate,
    read_phrase,
    read_phrases,
    read_subject,
    starts_state,
)
from answers.replays.language.nouns import Cursor, Noun, Sort, noun
from answers.replays.language.relatives import fill_gap, origins, participle, told_of_subject
from answers.replays.language.wording import plain_tokens
from answers.replays.story import ME, Unsure
from grammar.abilities.card import Card

# Said of the asker, if a question begins "flipped X" or "conquered with X".
_OWN_DEEDS = v.words_of("play flip use activate hide conquer hold attack equip discard kill stun")
_OPEN = (
    ("what work", "outcome"),
    ("that does win", "outcome"),
    ("that win", "outcome"),
    ("that die", "outcome"),
    ("that survive", "outcome"),
    ("how much might does", "what-might"),
    ("how much might be", "what-might"),
    ("what might does", "what-might"),
    ("what might be", "what-might"),
    ("how big be", "what-might"),
    ("what be", "what-might"),
    ("what does", "what-might"),
)


def clauses(line: str, cards: Sequence[Card]) -> list[Clause]:
    """`cards` has one card for each that the line names. Raises `Unsure`."""
    c = Cursor(plain_tokens(line), cards)
    found: list[Clause] = []
    while c.word:
        start = c.at
        found += _sentence(c, found[-1] if found else None)
        if c.at == start:
            raise Unsure(f'"{c.word}" is not understood here')
    for before, clause in pairwise(found):
        if clause.joints[:2] in (["then", ","], ["after", ","]):  # "I Flash afterwards, does it"
            before.phrases.append(Phrase("then"))
            del clause.joints[0]
    last = found[-1] if found else Clause()
    if found[1:] and not (last.subject or last.verb or last.phrases):
        found.pop()
        if {"then", "after"} & set(last.joints):  # "can I counter it after it resolves"
            found[-1].phrases.append(Phrase("then"))
        elif set(last.joints) - {","}:
            raise Unsure("it breaks off")
    if found and not any(clause.asks for clause in found):
        _ask_the_last(found)
    if any(clause.able for clause in found):
        raise Unsure('"can" is not understood here')
    plain = map(_as_a_permission, found)
    return [each for clause in plain for each in (*origins(clause), clause)]


def _ask_the_last(found: list[Clause]) -> None:
    """A statement is put for a yes or a no: "..., so it dies?"."""
    later = (
        each
        for before, each in pairwise(found)
        if _is_a_main_clause(each) or (not each.joints and each.subject is before.subject)
    )
    last = [found[0], *later][-1]
    if not last.verb or last.negated or last.progressive or last.past > last.passive:
        return
    if last.subject is None and last.verb not in ("draw", "get", "score", "conquer", "win"):
        return
    if "if" in last.joints or any("and" in each.joints for each in found[found.index(last) :]):
        return  # it is not clear where the asking begins
    last.subject = last.subject or Noun(Sort.PLAYER, "i", side=ME)
    last.asks, last.able = "can" if last.able else "does", False


def _is_a_main_clause(clause: Clause) -> bool:
    return bool(clause.joints) and set(clause.joints) <= {",", "so"}


def _sentence(c: Cursor, previous: Clause | None) -> list[Clause]:
    clause = Clause()
    if _open_question(c, clause, first=previous is None) or _opening(c, clause, previous):
        return [clause]
    if previous and previous.ends_in_a_cause:
        clause.joints.append("because")
        return [predicate(c, clause, None)]
    if previous and previous.subject and previous.subject.is_object and _is_elided(c, clause):
        clause.verb, clause.subject = "be", previous.subject
        read_phrases(c, clause)
        return [clause]
    wears = clause.joints == ["if"] and c.peek()[:2] == ("wear", "ing")
    if wears and previous and previous.subject and previous.subject.is_object:
        return [predicate(c, clause, previous.subject)]
    if previous and not clause.joints:
        if relative := participle(c, previous):
            return [relative]
        relative_to_asking = c.has_asked and previous.joints == ["that"]
        if (previous.asks or relative_to_asking) and c.starts_verb() and c.word != "can":
            raise Unsure("the verb has no subject")
        clause.antecedent = last_thing(previous)
        if _goes_on_with_a_mention(c, previous):
            clause.antecedent = None
            return [predicate(c, clause, previous.subject)]
    if c.word in ("does", "can", "be", "must") and _inverts(c, clause):
        c.has_asked = True
        return _question(c, clause)
    if previous is None and c.word in _OWN_DEEDS and _begins_with_a_deed(c):
        return [predicate(c, clause, Noun(Sort.PLAYER, "i", side=ME))]
    follows = clause.antecedent is not None and clause.antecedent.stop == c.at
    subject = read_subject(c, clause)
    told = told_of_subject(c, clause, subject)
    predicate(c, clause, told.subject)
    if "that" in clause.joints or follows:
        fill_gap(clause)
    return [*told.clauses, clause]


def _is_elided(c: Cursor, clause: Clause) -> bool:
    """The "it is" of "it dies while empowered"."""
    return clause.joints == ["if"] and starts_state(c) and c.peek(1).word in ("", ",")


def _goes_on_with_a_mention(c: Cursor, previous: Clause) -> bool:
    """In "Gust on my unit gets countered", it is not the unit that does."""
    reduced = previous.past and previous.verb in ("play", "flip") and not previous.objects
    mention = bool(previous.subject and previous.subject.is_object) and (
        reduced or not previous.verb
    )
    helper = c.word in ("does", "must") or (c.word in ("be", "can") and _inverts(c, Clause()))
    return mention and bool(previous.phrases) and c.starts_verb() and not helper


def _opening(c: Cursor, clause: Clause, previous: Clause | None) -> bool:
    """Read the joints and phrases before the subject. True if an open question follows."""
    while True:
        if c.word == "that" and previous and not clause.joints and last_thing(previous):
            clause.antecedent = last_thing(previous)
            clause.joints.append(c.take() or "")
        elif c.word in v.JOINTS - {"that"} or (c.word in ("to", "by") and is_verb(c, 1)):
            clause.joints.append(c.take() or "")
            if _open_question(c, clause, first=True):
                return True
        elif c.word == "only" and c.peek(1).word in ("my", "a", "the", "their"):
            clause.phrases.append(Phrase(c.take() or ""))
        elif c.word == "back" or not read_phrase(c, clause):
            return False


def _question(c: Cursor, clause: Clause) -> list[Clause]:
    helper = c.take()
    clause.asks = "does" if helper == "be" else helper or ""
    if c.peek().form == "ing" and c.word in v.VERBS and not c.starts_noun():
        return [_gerund(c, clause), predicate(c, clause, Noun(Sort.PRONOUN, "that"))]
    subject = read_subject(c, clause)
    if helper == "be":
        return [predicate(c, clause, subject, copula=True)]
    told = told_of_subject(c, clause, subject)
    return [*told.clauses, predicate(c, clause, told.subject)]


def _begins_with_a_deed(c: Cursor) -> bool:
    """Whether a past form is a verb with "I" left out, and not the "stunned" of "stunned unit"."""
    if c.peek().form != "ed" or c.starts_noun():
        return False
    return c.starts_noun(1) or (c.word in ("attack", "conquer", "hold") and c.peek(1).word != "by")


def _as_a_permission(clause: Clause) -> Clause:
    """ "Does X let me do it" is "can I do it, given X"."""
    inner = clause.inner
    if clause.verb not in ("let", "have-it"):
        return clause
    if not (inner and clause.asks and clause.subject and clause.subject.card) or clause.negated:
        raise Unsure('"let" is not understood')
    lets = clause.verb == "let"
    inner.joints, inner.asks = clause.joints, "can" if lets else "does"
    inner.phrases += [*clause.phrases, Phrase("given" if lets else "owing-to", clause.subject)]
    return inner


def _open_question(c: Cursor, clause: Clause, *, first: bool) -> bool:
    ahead = " ".join(c.peek(each).word for each in range(4))
    for opening, verb in _OPEN:
        if f"{ahead} ".startswith(f"{opening} ") and (first or not opening.startswith("that")):
            c.at += len(opening.split())
            clause.asks, clause.verb = "does", verb
            c.take("to", "in", "between")
            clause.subject = noun(c, subject=True)
            if opening.startswith("what") and verb == "what-might" and "might" not in opening:
                if clause.subject is None or clause.subject.word != "might":
                    raise Unsure("it asks for something other than a Might")
                clause.subject = clause.subject.of or Noun(Sort.PRONOUN, "it")
            if verb == "outcome" and c.word in ("against", "and") and c.take():
                clause.objects += filter(None, [noun(c)])
            c.take("have", "be")
            read_phrases(c, clause)
            return True
    return False


def _inverts(c: Cursor, clause: Clause) -> bool:
    start = c.at
    c.take()
    gerund = c.peek().form == "ing" and c.word in v.VERBS and c.peek(-1).word != "be"
    subject = noun(c, subject=True)
    c.at = start
    if subject and c.word == "be" and ("that" in clause.joints or clause.joints == ["and"]):
        return False
    return gerund or (subject is not None and subject.sort is not Sort.NUMBER)


def _gerund(c: Cursor, asking: Clause) -> Clause:
    """The "hiding a card" of "does hiding a card trigger it"."""
    told = Clause(joints=asking.joints, verb=c.take() or "")
    asking.joints = []
    told.objects += filter(None, [noun(c, subject=True)])
    read_phrases(c, told)
    return told
