"""Clauses about one card against another: it hits, counters, saves or stops."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, other, take_noun, verb
from answers.replays.meaning.verbs.aiming import aim
from answers.replays.meaning.verbs.arrivals import brings
from answers.replays.meaning.verbs.parts import IT, able, befall, employ, only_noun, patients
from answers.replays.story import (
    ME,
    THEM,
    Act,
    Happening,
    Link,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Play
from grammar.abilities.facts import CardType
from grammar.abilities.references import Top, TopUntil
from grammar.abilities.terms import Verb


@verb("hit", "bypass")
def _affects(t: Telling, clause: Clause) -> None:
    noun = only_noun(clause.objects)
    means = take_noun(clause, "with")
    if means and t.actor is not None and not any(p.word == "for" for p in clause.phrases):
        clause.verb, clause.card = "use", means
        t.verbs["use"](t, clause)
        return
    if amount := take_noun(clause, "for", sort=Sort.NUMBER):
        befall(
            t, Verb.DAMAGE, patients(t, noun), t.source(means or clause.subject, able(Verb.DAMAGE))
        )
        t.happenings[0].amount = amount.number
        return
    if noun.sort is Sort.NUMBER or t.actor is not None:
        raise Unsure("it is not clear what is hit")
    agent = t.source(clause.subject, lambda thing: thing.card)
    if agent is None and clause.passive and t.asked and t.story.deeds:  # "does it get hit"
        first = t.story.deeds[0]
        agent = first.thing if first.uses and (first.targets or first.reaches) else None
    if agent is None:
        raise Unsure("it does not say what does it")
    if agent.has(Play) and agent.has(Top, TopUntil) and noun.card and not t.asked:
        brings(t, agent, noun)
        return
    if texts.replaces_death(agent) and not noun.card and noun.word == "unit":
        clause.verb = "save"
        _saves(t, clause)
        return
    if texts.counters(agent):
        _counters(t, clause)
        return
    things = patients(t, noun, agent)
    saver, threat = (things[0], agent) if clause.verb == "bypass" else (agent, things[0])
    if not things[0].is_unit and threat.kind is CardType.SPELL and texts.replaces_death(saver):
        guard(t, saver, None, threat, Test.LOST)
        t.happenings[-1].negated ^= clause.verb == "bypass"
        return
    if clause.verb == "bypass" and not things[0].card:
        raise Unsure("it is not clear what is got around")
    if t.asked:
        befall(t, Test.AFFECTED, things, agent)
    elif agent.kind is CardType.SPELL:
        employ(t, agent, things)
    else:
        raise Unsure("it does not say how that card is used")


@verb("counter")
def _counters(t: Telling, clause: Clause) -> None:
    noun = clause.objects[0] if clause.objects else Noun(Sort.PRONOUN, IT)
    means = take_noun(clause, "with", "by") or clause.subject
    purpose = t.is_purpose(clause) and not means
    agent = t.story.deeds[-1].thing if purpose else t.source(means, texts.counters)
    known = t.things.known(texts.counters)
    if agent is None and known and (t.asked or not t.story.deed_of(known[0])):
        agent = only(known)
    if agent and not texts.counters(agent):
        raise Unsure("that card counters nothing")
    deed = t.story.deed_of(agent)
    if deed is None or clause.verb == "target":
        deed = t.do(Act.PLAY, agent or t.spell("counter"), None if clause.passive else t.actor)
        aim(t, deed, noun)
    elif not deed.targets:
        aim(t, deed, noun)
    target = only(deed.targets)
    unplayed = target.place is Place.HIDDEN and target.card is None and not t.story.has_a_scene
    if t.asked and agent is None and (deed.answers or unplayed):
        raise Unsure("it does not say what counters it, or that it is played")
    t.happen(Happening(Verb.COUNTER, target, by=deed.thing))


@verb("save", "stop")
def _saves(t: Telling, clause: Clause) -> None:
    means = take_noun(clause, "with", "by")
    purpose = t.is_purpose(clause)

    def fits(thing: Thing) -> bool:
        friendly = thing.kind is CardType.SPELL and texts.is_for_friends(
            thing, Thing(CardType.UNIT)
        )
        return bool(texts.replaces_death(thing) or friendly or texts.counters(thing))

    saver = t.story.deeds[-1].thing if purpose else t.source(means or clause.subject, fits)
    if saver is None:
        candidates = t.things.known(texts.replaces_death) or [
            d.thing for d in t.story.deeds[1:][-1:] if d.thing
        ]
        saver = only(candidates)
    noun = next(iter(clause.objects), None)
    if clause.verb == "stop" and texts.counters(saver) and not clause.inner:
        clause.subject, t.actor = means or clause.subject, None
        _counters(t, clause)
        return
    if clause.verb == "stop":
        _stops(t, clause, saver, noun)
        return
    if noun and noun.word in ("them", "unit") and len(several := patients(t, noun, saver)) > 1:
        raise Unsure(f"it asks of {len(several)} units at once")
    unit = only(patients(t, noun, saver))
    threat = take_noun(clause, "from", "against", "off")
    if clause.inner and clause.inner.verb in ("die", "kill"):
        clause.inner = None
    combat = take_noun(clause, "from", sort=Sort.TIME) or take_noun(clause, "from", sort=Sort.GAIN)
    if combat and combat.word not in ("combat", "combat-damage", "fight"):
        raise Unsure("it is not clear what it is saved from")
    guard(t, saver, unit, t.things.one(threat) if threat else None, Test.LOST)
    for happening in t.happenings:
        happening.kind = Verb.COMBAT if combat else None


def guard(t: Telling, saver: Thing, unit: Thing | None, threat: Thing | None, harm: Test) -> None:
    story = t.story
    attack = story.deed_of(threat)
    victims = (
        [each for each in (*attack.targets, *attack.reaches) if each.is_unit] if attack else []
    )
    own = story.deed_of(saver)
    victims = victims or ([each for each in own.targets if each.is_unit] if own else [])
    unit = unit or (only(victims) if victims else t.things.add(Thing(CardType.UNIT)))
    unit.side = next(side for side in (unit.side, saver.side, t.actor, ME) if side is not None)
    if saver.side is None and unit.side == THEM and t.asked:
        raise Unsure("it does not say whose that card is")
    if threat and threat.kind is not CardType.SPELL:
        raise Unsure("it does not say how that card is used")
    saver.side = unit.side if saver.side is None else saver.side
    if saver.is_equipment and saver.wearer is None:
        if saver.place or not texts.replaces_death(saver):
            raise Unsure("it does not say that the Equipment is attached")
        saver.wearer = unit
    if threat:
        asked, t.asked, actor, t.actor = t.asked, False, t.actor, other(unit.side)
        t.earlier_than = own if own and own.asked else None
        employ(t, threat, [unit])
        t.asked, t.actor, t.earlier_than = asked, actor, None
    deed = story.deed_of(saver, Act.PLAY)
    if deed is None and saver.kind is CardType.SPELL:
        deed = t.do(Act.PLAY, saver)
        deed.asked &= threat is None or attack is not None  # else it might be played beforehand
    if deed:
        answers = deed.link is Link.UNSAID and (deed is not story.deeds[0] or not story.deeds[1:])
        deed.link = Link.RESPONSE if answers else deed.link
        deed.reaches += [unit] * (unit not in deed.targets)
    elif saver.place is Place.HIDDEN and story.mood is Mood.CAN:
        raise Unsure("it does not say whether the card is played")
    if t.asked:
        t.happen(Happening(harm, unit, by=threat if harm is Test.AFFECTED else None, stopper=saver))
    elif texts.replaces_death(saver):
        t.happen(Happening(Test.SAVED, unit, by=saver))


def _stops(t: Telling, clause: Clause, stopper: Thing, noun: Noun | None) -> None:
    """ "Does X stop it from moving" and "does X stop Y's trigger"."""
    if not t.asked or noun is None:
        raise Unsure("it is not clear what is stopped")
    if inner := clause.inner:
        clause.inner, inner.subject, t.actor = None, noun, t.player(noun)
        if inner.passive:
            inner.subject, inner.objects = take_noun(inner, "by"), [noun]
        asked = inner.verb == "use" and inner.card
        if asked:
            unit = only(patients(t, noun))
            guard(t, stopper, unit, t.things.one(inner.card), Test.AFFECTED)
            return
        t.verbs[inner.verb](t, inner)
        clause.phrases += inner.phrases
    elif noun.sort is Sort.ABILITY:
        source, kind = t.ability(noun)
        t.happen(Happening(Test.TRIGGERS, by=source, kind=kind))
    elif noun.word == "combat-damage" and not (noun.details or noun.of or t.story.units):
        unit = t.things.add(Thing(CardType.UNIT, side=ME))
        t.happen(Happening(Verb.DAMAGE, unit, kind=Verb.COMBAT))
    elif noun.word == "damage" and (origin := noun.of or take_noun(clause, "from")):
        guard(t, stopper, None, t.things.one(origin), Test.AFFECTED)
        return
    elif noun.word == "damage" and (deed := next(iter(t.story.deeds), None)):
        victim = take_noun(clause, "to")
        hurt = patients(t, victim) if victim else [*deed.targets, *deed.reaches]
        if not (hurt or t.story.units) and deed.thing and deed.thing is not stopper:
            guard(t, stopper, None, deed.thing, Test.AFFECTED)
            return
        t.happen(Happening(Verb.DAMAGE, only(hurt)))
    else:
        threat = t.things.one(noun, lambda x: x is not stopper and x.kind is CardType.SPELL)
        if threat.kind is not CardType.SPELL or (threat.card and noun.word == "spell"):
            raise Unsure("it is not clear what is stopped")
        guard(
            t, stopper, None, threat, Test.LOST if texts.replaces_death(stopper) else Test.AFFECTED
        )
        return
    for happening in t.happenings:
        happening.stopper = stopper
    if stopper.kind is CardType.SPELL and not t.story.deed_of(stopper):
        t.do(Act.PLAY, stopper).link = Link.RESPONSE


@verb("dodge")
def _dodges(t: Telling, clause: Clause) -> None:
    if clause.subject and clause.subject.names_a_spell and t.asked:
        _stops(t, clause, t.things.one(clause.subject), only_noun(clause.objects))
        return
    first = t.story.deeds[:1]
    if clause.subject and clause.subject.word == "that" and t.story.units:
        t.things.identify(clause.subject, only(t.story.units))
    unit = only(patients(t, clause.subject if t.actor is None else None))
    threats = [d.thing for d in first if d.thing and d.targets in ([], [unit]) and d.uses]
    named = [noun for noun in clause.objects if noun.card]
    threat = t.things.one(named[0]) if named else only(threats)
    if not t.asked or not t.story.deed_of(threat):
        raise Unsure("it is not clear what is dodged")
    employ(t, threat, [unit])
    t.happen(Happening(Test.AFFECTED, unit, by=threat, negated=True))
