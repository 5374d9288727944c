"""What is said of a card in passing: "the unit I play", "a unit saved by Zhonya's"."""

from typing import NamedTuple

from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import (
    Clause,
    last_thing,
    predicate,
    read_phrases,
)
from answers.replays.language.nouns import Cursor, Noun, Sort, noun
from answers.replays.story import Thing, Unsure
from grammar.abilities.effects import Play, PlayToken
from grammar.abilities.facts import CardType

_TRANSITIVE = v.words_of(
    """play flip use hide equip target kill stun bounce banish recall ready buff pump shrink damage
    hit counter steal discard save revive fetch move make accelerate repeat get take"""
)
_POSTURES = v.words_of("sit wear attack defend")
_GETTING = v.words_of("get make give play put fetch revive keep lose draw")
_AGENTS = v.words_of("by from with off")


class Told(NamedTuple):
    clauses: list[Clause]
    subject: Noun | None  # of the clause that they interrupt


def fill_gap(clause: Clause) -> None:
    """Give a relative clause the subject or the object that it leaves out."""
    head = clause.antecedent
    if head is None or not clause.verb or clause.asks:
        return
    if clause.subject is None:
        clause.subject = head if "that" in clause.joints else None
    elif _lacks_an_object(clause) and head.sort is Sort.THING:
        clause.objects.append(head)
        clause.joints = ["that"]


def _lacks_an_object(clause: Clause) -> bool:
    return clause.verb in _TRANSITIVE and not (clause.objects or clause.passive)


def origins(clause: Clause) -> list[Clause]:
    """ "The Recruit from X" and "X's unit" tell that X has played it."""
    told = []
    objects = [] if clause.verb in _GETTING else clause.objects
    for each in filter(None, (clause.subject, *objects)):
        if each.card or each.word not in (*v.TOKENS, "unit", "spell", "card"):
            continue
        for phrase in [*clause.phrases]:
            if phrase.host is each and phrase.word in ("from", "off") and _plays(phrase.noun):
                each.of = phrase.noun
                clause.phrases.remove(phrase)
        if each.of and each.of.card:
            verb = "make" if each.word in v.TOKENS else "fetch"
            told.append(Clause(clause.joints, subject=each.of, verb=verb, objects=[each]))
            each.of, clause.joints = None, []
    return told


def _plays(source: Noun | None) -> bool:
    return source is not None and Thing(CardType.UNIT, source.card).has(Play, PlayToken)


def participle(c: Cursor, previous: Clause) -> Clause | None:
    """After a whole clause: the "sitting in base" of "can I Gust a unit sitting in base"."""
    head = last_thing(previous)
    if head is None or not previous.verb or not _starts_a_participle(c):
        return None
    rival = previous.subject is not head and previous.subject and previous.subject.is_object
    if rival and c.peek().form == "ing" and c.word not in ("sit", "wear", "target"):
        raise Unsure("it is not clear which of them does that")
    if previous.asks and head is previous.subject and previous.verb in ("enter", "revive", "stay"):
        return _about(c, head, ["and"])  # "does it come back wearing the sword" asks both
    return _about(c, head, ["that"])


def _starts_a_participle(c: Cursor) -> bool:
    passive = c.peek().form == "ed" and c.word in _TRANSITIVE and c.peek(1).word in _AGENTS
    return passive or (c.word in v.VERBS and c.peek().form == "ing")


def _about(c: Cursor, head: Noun, joints: list[str]) -> Clause:
    passive = c.peek().form == "ed"
    return predicate(c, Clause(joints), head, copula=passive)


def told_of_subject(c: Cursor, clause: Clause, subject: Noun | None) -> Told:
    """Whatever stands between a subject and its verb, as a clause to be told beforehand."""
    if subject is None or subject.sort is not Sort.THING or not _may_interrupt(c, clause, subject):
        return Told([], subject)
    for stop in range(c.at + 1, len(c.tokens)):
        if c.tokens[stop].word in v.JOINTS:
            break
        if not _is_the_main_verb(c, clause, stop - c.at):
            continue
        part = Cursor(c.tokens[:stop], c.cards)
        part.at = c.at
        try:
            told = _interruption(part, subject)
        except Unsure:
            continue
        if told and not part.word:
            c.at = stop
            told.joints, clause.joints = clause.joints, []
            # In "does X killing a unit trigger Y", it is the killing that may.
            event = told.progressive and told.objects and told.verb not in _POSTURES
            return Told([told], Noun(Sort.PRONOUN, "that") if event else subject)
    return Told([], subject)


def _may_interrupt(c: Cursor, clause: Clause, subject: Noun) -> bool:
    if not clause.asks:  # a statement may run on into the next with no comma
        return subject.card is None and (c.word == "i" or c.peek()[:2] == ("wear", "ing"))
    doer = c.word in ("i", "they", "he", "she", "it") or c.card() is not None
    return doer or c.word in ("that", "on") or _starts_a_participle(c)


def _is_the_main_verb(c: Cursor, clause: Clause, ahead: int) -> bool:
    token = c.peek(ahead)
    bare = token.form == "" or token.word in ("hit", "put")
    return token.word in v.VERBS | {"get", "have", "be", "must"} and (bare or not clause.asks)


def _interruption(c: Cursor, head: Noun) -> Clause | None:
    if c.word == "on":  # "does Detonate on my Gold draw"
        told = Clause(subject=head)
        read_phrases(c, told)
        return told if head.card and told.phrases else None
    if _starts_a_participle(c):
        return _about(c, head, [])
    relative = c.take("that")
    doer = noun(c, subject=True)
    told = predicate(c, Clause(), doer or head)
    if doer is None:
        return told if relative and told.verb else None
    if not _lacks_an_object(told):
        return None
    told.objects.append(head)
    return told
