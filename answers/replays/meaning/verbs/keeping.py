"""Clauses about what is kept, lost or stays as it is."""

from dataclasses import replace

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.verbs.income import for_a_player
from answers.replays.meaning.verbs.parts import able, befall, patients
from answers.replays.story import (
    Happening,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Move, TakeControl
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb

_MARKED = {"exhaust-ed": "exhausted", "stun-ed": "stunned", "empower-ed": "empowered"}


def last_gain(t: Telling) -> Noun | None:
    """What "that" is in "does it keep that"."""
    gains = [each for each in t.story.premises if each.what in (Test.GAINS, Verb.BUFF)]
    if len(gains) != 1:
        return None
    if gains[0].what is Verb.BUFF:
        return Noun(Sort.GAIN, "buff")
    return Noun(Sort.GAIN, "pump", number=gains[0].amount) if gains[0].exact else None


def _buffed(t: Telling, unit: Thing) -> Thing:
    """To keep a buff, it must have had one."""
    if "buffed" not in unit.marks and not t.things.known(able(Verb.BUFF)):
        unit.marks.append("buffed")
    return unit


def keeps(t: Telling, clause: Clause, noun: Noun) -> None:
    if not t.asked:
        raise Unsure("it does not say how")
    if noun.word == "buff":
        t.happen(Happening(State.BUFFED, _buffed(t, only(patients(t, clause.subject)))))
    elif noun.word == "point" and t.actor is not None and not noun.details:
        for_a_player(t, clause, Verb.GAIN_POINTS, noun)
    elif noun.word in ("card", "draw") and t.actor is not None:
        for_a_player(t, clause, Verb.DRAW, noun)
    elif noun.sort is Sort.KEYWORD and t.actor is None:
        t.verbs["have"](t, clause)
    elif noun.word in ("equipment", "gear") and t.actor is None:
        unit = only(patients(t, clause.subject))
        worn = t.things.known(lambda gear: gear.wearer is unit)
        if set(noun.details) - {"other"} or noun.number or worn[1:]:
            raise Unsure("it is not clear which Equipment is meant")
        if noun.details or not worn or texts.replaces_death(worn[0]):
            t.things.equip(unit)
        t.happen(Happening(State.EQUIPPED, unit))
    elif noun.card and noun.card.facts.might_bonus is not None and t.actor is None:
        unit = only(patients(t, clause.subject))
        if t.things.known(lambda gear: gear.is_equipment and gear.card is not noun.card):
            raise Unsure("it is not clear which Equipment is meant")
        take(clause, "equip-ed")
        t.things.one(replace(noun, of=None)).wearer = unit
        t.things.identify(noun, only(t.things.known(lambda gear: gear.wearer is unit)))
        t.happen(Happening(State.EQUIPPED, unit))
    elif noun.word in ("control", "battlefield") and t.actor is not None and not noun.of:
        t.happen(Happening(Test.CONTROLS, side=t.actor))
    elif noun.is_object and t.actor is not None and not t.story.has(TakeControl):
        aims = any(texts.chooses(card, Thing(CardType.UNIT)) for card in t.story.things)
        if noun.determiner == "a" and aims and not any(map(texts.others_choose, t.story.things)):
            raise Unsure("it does not say what is chosen")
        thing = t.things.one(noun)
        thing.side = t.actor if thing.side is None and thing.card is None else thing.side
        t.happen(Happening(Test.SURVIVES, thing))
    else:
        raise Unsure("it is not clear what is kept")


def _stays_damaged(t: Telling, clause: Clause, noun: Noun) -> None:
    source = take_noun(clause, "from", "off") or noun.of
    hurt = take_noun(clause, "on")
    unit = only(
        patients(t, hurt) if hurt or t.story.units else [t.things.add(Thing(CardType.UNIT))]
    )
    asked, t.asked = t.asked, False
    if source:
        befall(t, Verb.DAMAGE, [unit], t.things.one(source))
    t.asked = asked
    t.happenings = []
    t.happen(Happening(State.DAMAGED, unit))


def _escapes(t: Telling, unit: Thing) -> None:
    """ "Does it stay" asks whether the card that has chosen it takes it away."""
    threats = [d.thing for d in t.story.deeds if d.thing and unit in (*d.targets, *d.reaches)]
    threats = [card for card in threats if Verb.PUT in texts.does(card)]
    if len(threats) != 1 or t.story.attack or t.story.has(Verb.RECALL, Move):
        raise Unsure("it does not say where")
    t.happen(Happening(Verb.LEAVE, unit, negated=True))


@verb("stay", "sit")
def _stays(t: Telling, clause: Clause) -> None:
    noun = clause.subject
    if not t.asked:
        t.verbs["be"](t, clause)
        return
    if take(clause, "buff-ed"):
        clause.objects = [Noun(Sort.GAIN, "buff")]
        keeps(t, clause, clause.objects[0])
        return
    if states := [p.word for p in clause.phrases if p.word.endswith("-ed") or p.word == "ready"]:
        unit = only(patients(t, noun))
        told = {*unit.marks, *["ready"] * ("exhausted" in unit.lacks)}
        if not told.issuperset(_MARKED.get(state, state) for state in states):
            raise Unsure("it does not say how it came to be so")
    if noun and noun.word == "damage" and not noun.details:
        _stays_damaged(t, clause, noun)
        return
    if noun and noun.sort is Sort.GAIN:
        clause.subject, clause.objects = take_noun(clause, "on"), [noun]
        clause.verb = "keep"
        t.verbs["get"](t, clause)
        return
    if noun and not any(phrase.noun or phrase.word.endswith("ed") for phrase in clause.phrases):
        thing = t.things.one(noun)
        if thing.place is Place.HIDDEN and not t.story.deed_of(thing):
            take(clause, "there")
            t.happen(Happening(Test.IS_IN, thing, place=Place.HERE))
            return
        take(clause, "there", "out")
        _escapes(t, thing)
        return
    t.verbs["be"](t, clause)
