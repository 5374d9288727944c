"""Clauses about how things stand: "it is stunned", "I am on 7"."""

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import describe
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import anything, is_unit
from answers.replays.meaning.verbs.gifts import counts_now
from answers.replays.meaning.verbs.parts import only_noun, settle_who_is_exhausted
from answers.replays.meaning.verbs.payments import is_free, priced
from answers.replays.meaning.verbs.presence import might_in, present
from answers.replays.story import (
    ME,
    Act,
    Happening,
    Link,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.facts import CardType
from grammar.abilities.passives import Bonus, CostChange
from grammar.abilities.terms import State, Verb

_COMPLEMENTS = {
    "ready": State.READY,
    "exhaust-ed": State.EXHAUSTED,
    "stun-ed": State.STUNNED,
    "buff-ed": State.BUFFED,
    "empower-ed": State.EMPOWERED,
    "damage-ed": State.DAMAGED,
    "mighty": State.MIGHTY,
}


_CAUSES = {
    "exhaust-ed": Verb.EXHAUST,
    "stun-ed": Verb.STUN,
    "buff-ed": Verb.BUFF,
    "damage-ed": Verb.DAMAGE,
}


_ROLES = {"attacker": Verb.ATTACK, "defender": Verb.DEFEND}


@verb("be")
def _is(t: Telling, clause: Clause) -> None:
    subject = clause.subject or clause.antecedent
    noun = next(iter(clause.objects), None)
    noun = noun or take_noun(clause, "at", "on", sort=Sort.NUMBER)
    noun = noun or take_noun(clause, "at", "on", sort=Sort.GAIN)
    sized = [p.noun for p in clause.phrases if p.word == "at" and p.noun and might_in(p.noun)]
    noun = noun or (take_noun(clause, "at") if sized else None)
    if t.actor is not None:
        _a_player_is(t, noun)
        return
    if t.asked and noun and noun.sort is Sort.GAIN and subject and subject.word in ("that", "it"):
        _is_it_so_much(t, clause, noun)
        return
    of_damage = t.story.has(Bonus) and not t.things.known(texts.changes_might)
    if (
        t.asked
        and of_damage
        and noun
        and noun.sort is Sort.NUMBER
        and subject
        and subject.word == "that"
    ):
        _is_it_so_much(t, clause, Noun(Sort.GAIN, "damage", number=noun.number))
        return
    if t.asked and take(clause, "free"):
        is_free(t, subject)
        return
    if noun and noun.word == "turn" and not t.asked:
        clause.phrases.append(Phrase("on", noun))
        return
    if subject is None:
        if take(clause, "there"):
            present(t, only_noun(clause.objects))
        else:
            raise Unsure("it is not clear what is said to be so")
        return
    if subject.word == "legion" and t.asked:
        if not take(clause, "out"):
            take(clause, "on")
        clause.subject, clause.objects = None, [subject]
        t.verbs["enable"](t, clause)
        return
    if subject.word in ("assault", "shield") and t.asked and take(clause, "on", "out"):
        counts_now(t, subject)
        return
    lasts = subject.word == "damage" or (subject.word in ("pump", "buff") and take(clause, "there"))
    if lasts and t.asked and not noun:
        t.verbs["stay"](t, clause)
        return
    if not subject.is_object:
        subject.details += [
            p.word for p in clause.phrases if p.word in ("empty", "on-chain", "out")
        ]
        clause.phrases = [p for p in clause.phrases if p.word not in subject.details]
        if t.asked or noun or clause.negated:
            raise Unsure("it is not clear what is said to be so")
        present(t, subject)
        return
    if any(phrase.word in ("exhaust-ed", "ready") for phrase in clause.phrases):
        settle_who_is_exhausted(t, subject)
    for thing in t.things.all(subject, is_unit if t.story.units else anything):
        (_is_it if t.asked else _it_is)(t, clause, thing, noun)
    clause.phrases = [p for p in clause.phrases if not _is_complement(p)]


def _is_it_so_much(t: Telling, clause: Clause, noun: Noun) -> None:
    """ "Is that +2" and "is that 4 damage"."""
    if noun.number is None or noun.word not in ("pump", "damage", "point"):
        raise Unsure("it is not clear what is said to be so")
    if noun.word == "point":
        t.happen(Happening(Verb.GAIN_POINTS, side=ME, amount=noun.number))
        return
    aimed = [unit for deed in t.story.deeds for unit in deed.targets if unit.is_unit]
    unit = only([*dict.fromkeys(aimed)] or [u for u in t.story.units if not u.bystander])
    what = Test.GAINS if noun.word == "pump" else Verb.DAMAGE
    t.happen(Happening(what, unit, amount=noun.number))


def _is_complement(phrase: Phrase) -> bool:
    placed = phrase.word in ("in", "at", "on") and phrase.noun and phrase.noun.sort is Sort.PLACE
    words = (
        *_COMPLEMENTS,
        "hidden",
        "faceup",
        "out",
        "alone",
        "there",
        "gone",
        "on-chain",
        "cheaper",
        "undamaged",
        "unbuffed",
        "unattached",
    )
    return bool(placed) or phrase.word in words


def _a_player_is(t: Telling, noun: Noun | None) -> None:
    assert t.actor is not None
    if noun and noun.word in _ROLES and t.asked:
        t.happen(Happening(_ROLES[noun.word], side=t.actor))
    elif noun and noun.word in _ROLES:
        t.story.showdown = True
        t.story.attacker = t.actor if noun.word == "attacker" else 1 - t.actor
    elif noun and noun.number is not None and noun.word in ("", "point") and not t.asked:
        t.story.tallies[t.actor, "points"] = noun.number
    elif noun and noun.number is not None and noun.word == "xp" and not t.asked:
        t.story.tallies[t.actor, "xp"] = noun.number
    else:
        raise Unsure("it is not clear what is said to be so")


def _it_is(t: Telling, clause: Clause, thing: Thing, noun: Noun | None) -> None:
    if noun and noun.others:
        raise Unsure("it is not clear what is said to be so")
    if noun and noun.word in _ROLES:
        t.things.roles[thing] = f"{noun.word[:-2]}-ing"
    elif noun and noun.word in ("unit", "something", "theirs", "mine", "opponent"):
        t.things.identify(noun, thing)
        thing.side = thing.side if noun.side is None else noun.side
        for detail in noun.details:
            describe(thing, detail)
        if noun.place:
            t.things.put(thing, noun.place)
    elif noun and noun.sort is Sort.NUMBER and t.story.deeds:
        t.happen(Happening(Test.MIGHT_BECOMES, thing, amount=noun.number))
    elif noun and noun.card and thing.card is None and not t.story.deed_of(thing):
        known = t.things.known(lambda other: other.card is noun.card)
        if known or noun.details or noun.place or thing.kind not in noun.card.facts.types:
            raise Unsure("it is not clear what is said to be so")
        thing.card, thing.might = noun.card, None
        t.things.identify(noun, thing)
        return
    elif noun:
        raise Unsure("it is not clear what is said to be so")
    for phrase in filter(_is_complement, clause.phrases):
        word = phrase.word
        doers = (deed.thing for deed in t.story.deeds if deed.thing not in (None, thing))
        caused = any(doer and _CAUSES.get(word) in texts.does(doer) for doer in doers)
        caused &= "that" not in clause.joints or t.has_asked
        caused &= all(each.word != "earlier" for each in clause.phrases)
        foreign = phrase.host and phrase.host.card and phrase.host.card is not thing.card
        if clause.negated or foreign or word in ("gone", "cheaper"):
            raise Unsure("it is not clear what is said to be so")
        played = t.story.deed_of(thing, Act.PLAY)
        if played and played.asked and word == "out":
            raise Unsure("what is on the board is not played")
        if phrase.noun or word == "there":
            t.things.put(thing, phrase.noun or Noun(Sort.PLACE, "battlefield", "the"))
        elif caused:
            t.happen(Happening(_CAUSES[word], thing))
        elif word == "on-chain":
            if not t.story.deed_of(thing):
                t.use(thing)
            t.link = Link.RESPONSE
        elif word == "out" and thing.kind is CardType.SPELL:
            if not t.story.deed_of(thing):
                t.use(thing)
            t.settled()
        else:
            describe(thing, word)
    hurt = set(thing.marks) - {"empowered"}
    thing.bystander = bool(thing.card and not t.story.deed_of(thing) and not hurt)


def _is_a_price(t: Telling, thing: Thing, number: Noun) -> bool:
    """ "Is it still 2" asks what a card costs if its text changes that, and not its Might."""
    if thing.card is None or t.story.deed_of(thing) or thing.card.facts.might == number.number:
        return False
    return thing.has(CostChange) and not t.things.known(texts.changes_might)


def _is_it(t: Telling, clause: Clause, thing: Thing, noun: Noun | None) -> None:
    if noun and noun.word in _ROLES:
        t.happen(Happening(_ROLES[noun.word], thing))
    elif take(clause, "cheaper"):
        t.happen(Happening(Test.COSTS, thing, amount=noun.number if noun else None, exact=False))
    elif noun and noun.sort is Sort.NUMBER and _is_a_price(t, thing, noun):
        t.happen(Happening(Test.COSTS, priced(t, clause.subject), amount=noun.number))
    elif noun and (might := might_in(noun)):
        t.happen(Happening(Test.MIGHT, thing, amount=might[0]))
    elif noun:
        raise Unsure("it is not clear what is said to be so")
    for phrase in filter(_is_complement, clause.phrases):
        if phrase.word in _COMPLEMENTS:
            t.happen(Happening(_COMPLEMENTS[phrase.word], thing))
        elif phrase.word == "gone" and thing.token is not None:
            t.happen(Happening(Test.IS_IN, thing))
        elif phrase.noun:
            t.happen(Happening(Test.IS_IN, thing, place=t.things.where(phrase.noun)))
        else:
            raise Unsure("it is not clear what is said to be so")
    if not t.happenings:
        raise Unsure("it is not clear what is said to be so")
