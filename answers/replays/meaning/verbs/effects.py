"""Clauses about what befalls a unit: it is killed, stunned, damaged and so on."""

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.defences import guard
from answers.replays.meaning.verbs.parts import (
    EFFECTS,
    IT,
    able,
    befall,
    done,
    employ,
    only_noun,
    patients,
    place_the_victim,
    settle_who_is_exhausted,
    sort_out,
)
from answers.replays.story import (
    ME,
    Act,
    Happening,
    Link,
    Mood,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Choose, Fight, SwapPlaces, TakeControl
from grammar.abilities.passives import ExtraCost
from grammar.abilities.terms import State, Verb, Zone
from rules_engine.state.events import Note

_STATES = {
    "stun": State.STUNNED,
    "exhaust": State.EXHAUSTED,
    "buff": State.BUFFED,
    "empower": State.EMPOWERED,
    "damage": State.DAMAGED,
}


@verb(*EFFECTS)
def _effect(t: Telling, clause: Clause) -> None:
    what, noun = EFFECTS[clause.verb], next(iter(clause.objects), None)
    if what is Verb.EXHAUST and t.actor is not None and noun and noun.card and not clause.passive:
        t.verbs["use"](t, clause)
        return
    if (
        what is Verb.EXHAUST
        and t.actor is not None
        and noun
        and noun.word in ("it", "her", "him")
        and t.things.known(texts.has_ability)
    ):
        t.verbs["use"](t, clause)
        return
    if user := _user(t, clause, what):
        clause.subject, clause.objects, clause.passive = None, [user], False
        t.verbs["activate"](t, clause)
        return
    if what is Verb.EMPOWER and t.actor is not None and noun and noun.card and t.asked:
        deed = t.do(Act.ACTIVATE, t.things.one(noun), t.actor)
        deed.using = ["Empower"]
        done(t, deed)
        return
    if t.asked and t.is_purpose(clause) and not clause.objects:
        agent = t.story.deeds[-1].thing
        if agent is None or what not in texts.does(agent):
            raise Unsure("it does not say what that is done to")
        clause.objects = [Noun(Sort.THING, "unit", "a")]
    if what is Verb.EXHAUST and noun and noun.word == "self":
        clause.objects, t.actor = [clause.subject] if clause.subject else [], None
        t.verbs["activate"](t, clause)
        return
    if not noun and clause.subject and clause.subject.word == "rune" and what is Verb.READY:
        noun, clause.subject = clause.subject, None
    if noun and noun.word == "rune" and what is Verb.READY and t.asked:
        readies_runes(t, noun, t.source(clause.subject, lambda x: x.has(Zone.RUNES)))
        return
    if what is Verb.KILL and not (noun or clause.past or t.actor is not None) and clause.subject:
        raise Unsure("it does not say what is killed")
    if what is Verb.KILL and clause.objects and clause.objects[0].word == "something":
        clause.objects[0].word = "unit"
    if what is Verb.KILL and (price := take_noun(clause, "for", "to")):
        _as_a_cost(t, clause, t.things.one(price))
        return
    if noun is None and t.asked and t.actor is None and what in (Verb.BUFF, Verb.STUN):
        source = t.things.one(clause.subject, able(what))  # "does she stun"
        t.happen(Happening(what, by=source))
        return
    if what is Verb.EXHAUST and clause.state and noun:
        settle_who_is_exhausted(t, noun)
    agent, things = sort_out(t, clause, able(what))
    if what is Verb.RECALL and agent and texts.replaces_death(agent) and not t.asked:
        take_noun(clause, "to", sort=Sort.PLACE)
        guard(t, agent, only(things), None, Test.LOST)
        return
    done_earlier = not t.asked and any(phrase.word == "earlier" for phrase in clause.phrases)
    lasting = clause.state or (done_earlier and clause.verb == "stun" and noun)
    if not t.asked and noun and clause.verb in ("empower", "buff") and take(clause, "last-turn"):
        lasting = True
    if lasting and clause.verb in _STATES and agent is None:
        t.verbs["be"](t, _as_state(clause))
        return
    if what in (Verb.PUT, Verb.RECALL):
        take(clause, "back")
        to = take_noun(clause, "to", sort=Sort.PLACE)
        if to and to.word != ("hand" if what is Verb.PUT else "base"):
            raise Unsure("it does not go there")
        if to:
            t.things.where(to)
    befall(t, what, things, agent)
    if amount := take_noun(clause, "for", sort=Sort.NUMBER):
        if what is not Verb.DAMAGE:
            raise Unsure('"for" is not understood')
        for happening in t.happenings:
            happening.amount = amount.number
    if what is Verb.KILL and not t.asked:
        _would_die(t, clause)


def readies_runes(t: Telling, noun: Noun, source: Thing | None) -> None:
    source = source or only(t.things.known(lambda thing: thing.has(Zone.RUNES)))
    counts = {choice.most for choice in texts.parts(source) if isinstance(choice, Choose)}
    if noun.number not in (None, *counts) or Verb.READY not in texts.does(source):
        raise Unsure("the card does not ready so many")
    t.happen(Happening(Verb.READY, side=t.actor if noun.side is None else noun.side, by=source))


def _user(t: Telling, clause: Clause, what: Verb) -> Noun | None:
    """The card in "can Caitlyn shoot" and "can it be exhausted", which ask of its own ability."""
    if not t.asked or t.story.mood is not Mood.CAN or t.story.claims:
        return None
    if clause.passive:
        noun = clause.objects[0] if what is Verb.EXHAUST and not clause.subject else None
    else:
        noun = None if clause.objects or t.actor is not None else clause.subject
    thing = t.things.one(noun) if noun and noun.is_object else None
    return noun if thing and texts.has_ability(thing) and what in texts.does(thing) else None


def _as_state(clause: Clause) -> Clause:
    earlier = [phrase for phrase in clause.phrases if phrase.word == "earlier"]
    phrases = [Phrase(f"{clause.verb}-ed"), *earlier]
    return Clause(clause.joints, subject=clause.objects[0], verb="be", phrases=phrases)


def _as_a_cost(t: Telling, clause: Clause, card: Thing) -> None:
    """ "I kill a unit for Cruel Patron"."""
    if Verb.KILL not in texts.does(card) or t.story.deed_of(card):
        raise Unsure("it is not clear what the unit is killed for")
    side = ME if t.actor is None and not clause.passive else t.actor
    deed = t.use(card, side) if texts.has_ability(card) else t.do(Act.PLAY, card, side)
    deed.targets += patients(t, only_noun(clause.objects), card)
    deed.using += ["additional cost"] * card.has(ExtraCost)
    for unit in deed.targets:
        unit.side = card.side if unit.side is None else unit.side
    t.paid_for = deed
    done(t, deed)


def _would_die(t: Telling, clause: Clause) -> None:
    """To say that a unit dies, and then that it is saved, is no contradiction."""
    for happening in t.happenings:
        happening.exact = False


@verb("die", "survive")
def _dies(t: Telling, clause: Clause) -> None:
    means = take_noun(clause, "to", "off", "from", "by") or next(iter(clause.objects), None)
    if clause.subject and clause.subject.word == "nothing":
        t.happen(Happening(Verb.KILL, negated=True))
        t.settled(Link.LATER)
        return
    if means and clause.subject:
        place_the_victim(means, clause.subject)
    things = patients(t, clause.subject or clause.antecedent)
    if fading := take_noun(clause, "to", "from", sort=Sort.KEYWORD):
        if fading.word != "temporary":
            raise Unsure("that keyword kills nothing")
        clause.phrases.append(Phrase("at", Noun(Sort.TIME, "my-start")))
        for unit in things:
            unit.marks += ["Temporary"] * (not texts.is_temporary(unit))
    if partner := take_noun(clause, "with", "as"):
        things += [] if t.asked else patients(t, partner, things[0])
    in_combat = means and means.word in ("combat", "combat-damage", "fight")
    agent = None if in_combat else t.source(means, able(Verb.KILL))
    befall(t, Verb.KILL if clause.verb == "die" else Test.SURVIVES, things, agent)
    for happening in t.happenings:
        happening.by = agent if clause.verb == "die" and not t.asked else None
        happening.kind = Verb.COMBAT if in_combat else None
    if not t.asked:
        _would_die(t, clause)


@verb("pump", "shrink")
def _changes_might(t: Telling, clause: Clause) -> None:
    gift = next((noun for noun in clause.objects if not noun.is_object), None)
    gift = gift or take_noun(clause, "by", sort=Sort.NUMBER)
    clause.objects = [noun for noun in clause.objects if noun is not gift]
    if gift and gift.word not in ("", "pump", "shrink", "might"):
        raise Unsure("it is not clear what is changed")
    agent, things = sort_out(t, clause, texts.changes_might)
    sign = -1 if "shrink" in (clause.verb, gift and gift.word) else 1
    amount = gift.number if gift else None
    if might := take_noun(clause, "to", sort=Sort.NUMBER):
        befall(t, Test.MIGHT if t.asked else Test.MIGHT_BECOMES, things, agent)
        amount, sign = might.number, 1
    else:
        befall(t, Test.GAINS, things, agent)
    for happening in t.happenings:
        happening.exact = amount is not None
        happening.amount = sign if amount is None else amount * (sign if amount > 0 else 1)


@verb("deal", "take")
def _deals(t: Telling, clause: Clause) -> None:
    amounts = [noun for noun in clause.objects if not noun.is_object]
    if clause.verb == "take" and (might := take_noun(clause, "to", sort=Sort.NUMBER)):
        agent, things = sort_out(t, clause, texts.changes_might)
        befall(t, Test.MIGHT_BECOMES, things, agent)
        t.happenings[0].amount = might.number
        return
    if clause.verb == "take" and [noun.word for noun in amounts] in (["pump"], ["shrink"]):
        clause.verb = "get"
        t.verbs["get"](t, clause)
        return
    if clause.verb == "take" and not amounts:
        if clause.phrases:
            clause.loose = True
            t.verbs["move"](t, clause)
        else:
            _steals(t, clause)
        return
    if len(amounts) != 1 or amounts[0].word not in ("", "damage", "combat-damage"):
        raise Unsure("it is not clear what is dealt")
    noun = amounts[0]
    if set(noun.details) - {"full", "all"} or (noun.number is None and noun.word == ""):
        raise Unsure("the amount is not understood")
    clause.objects.remove(noun)
    if clause.verb == "take" and clause.subject and clause.subject.word in ("i", "opponent"):
        raise Unsure("only a unit is dealt damage")
    if clause.verb == "take" or clause.passive:
        clause.objects = []
        agent, things = sort_out(t, clause, able(Verb.DAMAGE))
        agent = agent or t.source(noun.of, able(Verb.DAMAGE))
        befall(t, Verb.DAMAGE, things, agent)
    else:
        hurt = take_noun(clause, "to", "into", "on") or next(iter(clause.objects), None)
        means = take_noun(clause, "with", "off")
        able_ones = t.things.known(lambda x: able(Verb.DAMAGE)(x) and not x.has(Fight))
        by_text = clause.subject and clause.subject.word in ("it", "that") and able_ones
        agent = t.source(
            clause.subject,
            able(Verb.DAMAGE) if by_text else lambda x: x in able_ones or x.is_unit,
        )
        agent = agent or (only(able_ones) if by_text else None)
        if agent is None and clause.subject is None and "and" in clause.joints:
            agent = t.things.one(Noun(Sort.PRONOUN, IT), is_unit)
        if means and agent:  # "does it deal damage with Challenge"
            employ(t, t.things.one(means), [agent])
        if agent is None:
            raise Unsure("it does not say what deals it")
        things = patients(t, hurt, agent) if hurt else []
        befall(t, Verb.DAMAGE, things, agent)
        if not things:
            t.happen(Happening(Test.DEALS, by=agent))
    for happening in t.happenings:
        happening.amount = noun.number
        happening.kind = Verb.COMBAT if noun.word == "combat-damage" else None


@verb("steal")
def _steals(t: Telling, clause: Clause) -> None:
    agent, things = sort_out(t, clause, lambda thing: thing.has(TakeControl))
    if agent is None or not agent.has(TakeControl):
        raise Unsure("it does not say how")
    befall(t, Note.TAKE_CONTROL, things, agent)


@verb("swap")
def _swaps(t: Telling, clause: Clause) -> None:
    if t.actor is None:
        agent = t.things.one(clause.subject, able(Verb.MOVE))
    else:
        agent = only(t.things.known(lambda thing: thing.has(SwapPlaces)))
    partner = take_noun(clause, "with") or next(iter(clause.objects), None)
    if partner is None or partner.word == "them" or Verb.MOVE not in texts.does(agent):
        raise Unsure("it is not clear what is swapped")
    befall(t, Verb.MOVE, patients(t, partner, agent), agent)
