"""Read a whole question as a story. Every word must have a part in it."""

import re
from collections.abc import Sequence

from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.language.remarks import Remarks, without_remarks
from answers.replays.language.sentences import clauses
from answers.replays.language.wording import numbered
from answers.replays.meaning import causes, checks, circumstances, sides
from answers.replays.meaning.telling import VERBS, Telling, take_noun
from answers.replays.meaning.verbs.parts import place_the_victim
from answers.replays.story import THEM, Deed, Happening, Mood, Story, Test, Unsure
from grammar.abilities.card import Card
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Pay
from grammar.abilities.passives import Forbid
from grammar.abilities.terms import Stat, Verb, Word

_LOOKS_BACK = re.compile(r"\b(?:(?:same|that) turn|yet)\b")
_FOR_A_PURPOSE = re.compile(
    r"(?P<asked>.*\bcan \S+ [^,]+?) (?P<purpose>(?:just to|just for|for an?|so) [^,]+"
    r"|to (?!base|my|their|the|an?|it|hand|that|his|her)[^,]+)"
)
_WITH_A_RESULT = re.compile(
    r"(?P<asked>.*\b(?:does|do) [^,]+?) (?P<purpose>so (?:i|it|they) can [^,]+)"
)
_ENABLING = re.compile(
    r"C\d|\b(?:if|when|while|after|once|since|because|with|from|hidden|facedown|flip|turn"
    r"|showdown|combat|response|before|or|though|reaction|action)\b"
)
# A denial of any other verb could be taken in more than one way.
_DENIABLE = ("have", "die", "kill", "move", "use", "conquer", "control", "play", "draw")


def read_story(words: Sequence[str], cards: Sequence[Card]) -> Story:
    """`cards` has one card for each that the words name. Raises `Unsure`."""
    line, remarks = without_remarks(numbered(words))
    try:
        return _story(line, remarks, cards)
    except Unsure:
        # What cannot be done cannot be done for any purpose, so that may be left unread.
        found = _FOR_A_PURPOSE.fullmatch(line) or _WITH_A_RESULT.fullmatch(line)
        if not found or _ENABLING.search(found["purpose"]):
            raise
    story = _story(found["asked"], remarks, cards)
    legal = [claim.what for claim in story.claims] == [Test.LEGAL]
    if not (legal or (story.mood is Mood.DOES and found["purpose"].startswith("so "))):
        raise Unsure("its purpose is not understood")
    story.claims.append(Happening(Test.UNREAD))
    return story


def _told(line: str, cards: Sequence[Card]) -> Telling:
    """If what is asked needs what is told only after it, the telling is read first."""
    t = Telling(_read)
    try:
        for clause in clauses(line, cards):
            t.read(clause)
    except Unsure:
        if not (t.asked and t.clause.asks and (reordered := _scene_first(clauses(line, cards)))):
            raise
        t = Telling(_read)
        asking = reordered[-1]
        named = t.things.one(asking.subject) if asking.subject and asking.subject.card else None
        for clause in reordered:
            t.read(clause)
        happenings = (*t.story.claims, *t.story.premises)
        parts = (each for h in happenings for each in (h.thing, h.by, h.stopper))
        if t.deed or not (named is None or named in parts or t.story.deed_of(named)):
            raise
    return t


def _scene_first(found: list[Clause]) -> list[Clause]:
    at = next(at for at, clause in enumerate(found) if clause.asks)
    scene = found[at + 1 :]
    if not scene or scene[0].joints not in (["if"], ["that"], ["after"]) or found[at].joints[1:]:
        return []
    if any(set(clause.joints) - {"and", "that"} for clause in scene[1:]):
        return []
    scene[0].joints, found[at].joints = [","] * bool(at), [","]
    return [*found[:at], *scene, found[at]]


def _story(line: str, remarks: Remarks, cards: Sequence[Card]) -> Story:
    t = _told(line, cards)
    story = t.story
    if not story.claims:
        raise Unsure("it asks nothing that can be played")
    _bear_out(story, remarks)
    if _LOOKS_BACK.search(line) and not (story.deeds[1:] or story.premises or story.claims[1:]):
        raise Unsure("it does not say what else happened that turn")
    if t.unnamed and any(
        u is not t.unnamed and u.side != THEM and not u.implied for u in story.units
    ):
        raise Unsure("it is not clear which unit is asked about")
    causes.supply(t)
    sides.settle(t)
    checks.check(story)
    checks.check_the_order(t)
    checks.check_the_words(story, t.things)
    return story


def _bear_out(story: Story, remarks: Remarks) -> None:
    priced = any(claim.what in (Test.COSTS, Test.PAYS) for claim in story.claims)
    priced |= story.has(Word.DEFLECT) and any(c.what is Test.LEGAL for c in story.claims)
    if remarks.paying and (priced or story.has(Pay, Stat.ENERGY_SPENT, Verb.PAY_POWER, Fact.PAID)):
        raise Unsure("what is paid matters to a card")
    facts = [thing.card.facts for thing in story.things if thing.card]
    if remarks.costs - {cost for each in facts for cost in (each.energy, each.power)}:
        raise Unsure("no card that it names has that cost")
    if remarks.untargetable and not any(unit.has(Forbid) for unit in story.units):
        raise Unsure("no unit that it names says so")


def _read(t: Telling, clause: Clause, earlier_than: Deed | None) -> None:
    if clause.passive:
        _make_active(clause)
    t.begin(clause)
    if earlier_than:
        t.asked, t.earlier_than = False, earlier_than
    bare = clause.subject is None and not (clause.passive or clause.progressive)
    if bare and clause.verb and clause.joints == ["if"]:
        raise Unsure("the verb has no subject")
    if clause.verb not in VERBS or (clause.negated and clause.verb not in _DENIABLE):
        raise Unsure(f'"{clause.verb}" is not understood here')
    if clause.negated and t.asked and clause.verb != "use":
        raise Unsure("a yes could be taken either way")
    nobody = clause.subject and clause.subject.word == "nothing"
    if nobody and (t.asked or clause.verb not in ("die", "have")):
        raise Unsure('"nothing" is not understood here')
    nouns = [clause.subject, *clause.objects, *(phrase.noun for phrase in clause.phrases)]
    circumstances.beforehand(t, clause)
    means, deeds = t.story.deeds[-1:], len(t.story.deeds)
    VERBS[clause.verb](t, clause)
    purpose = bare and "to" in clause.joints and any(deed.asked and deed.uses for deed in means)
    if purpose and any(deed.asked and deed not in means for deed in t.story.deeds[deeds - 1 :]):
        raise Unsure("what a card is used for would be done without it")
    circumstances.afterwards(t, clause)
    joined = [other for noun in nouns if noun for other in noun.others]
    if not all(other.is_object for other in joined):
        raise Unsure('what follows "and" is not understood')
    if not all(map(t.things.is_placed, (*nouns, *joined))):
        raise Unsure("a card is spoken of that has no part in the story")
    t.end()


def _make_active(clause: Clause) -> None:
    """ "It is killed by X" is "X kills it"."""
    patient = clause.subject or clause.antecedent or Noun(Sort.PRONOUN, "it")
    if clause.verb == "deal":
        return
    if clause.verb == "attack":
        foe = take_noun(clause, "by")
        clause.subject, clause.verb, clause.passive = patient, "defend", False
        clause.phrases += [Phrase("against", foe)] * bool(foe)
        return
    agent = take_noun(clause, "by") or take_noun(clause, "by", sort=Sort.ABILITY)
    clause.subject = agent or take_noun(clause, "by", sort=Sort.PLAYER)
    if agent:
        place_the_victim(agent, patient)
    clause.objects.insert(0, patient)
    patient.details = [detail for detail in patient.details if detail != "both" or patient.plural]
