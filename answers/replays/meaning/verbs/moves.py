"""Clauses about moving."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.arrivals import arrival
from answers.replays.meaning.verbs.defences import guard
from answers.replays.meaning.verbs.parts import able, befall, done, some_unit
from answers.replays.story import (
    Act,
    Deed,
    Happening,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import TakeControl
from grammar.abilities.facts import CardType
from grammar.abilities.passives import Forbid
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.queries.mentions import mentions


def take_place(t: Telling, clause: Clause, *words: str) -> Place | None:
    noun = take_noun(clause, *words, sort=Sort.PLACE)
    noun = noun or next((each for each in clause.objects if each.sort is Sort.PLACE), None)
    if noun in clause.objects:
        clause.objects.remove(noun)
    if noun and noun.word == "base" and noun.side is not None and t.asked and not clause.objects:
        raise Unsure("it is not clear whose base is meant")
    if noun:
        return t.things.where(noun)
    bare = next((p for p in clause.phrases if p.word in ("in", "there") and not p.noun), None)
    if bare:
        clause.phrases.remove(bare)
    return Place.HERE if bare else None


def _joins_from_hand(clause: Clause) -> bool:
    """ "Can Rengar jump into my attack" asks about playing him, if he is fast enough."""
    unit = Thing(CardType.UNIT, clause.subject.card if clause.subject else None)
    fights = ("attack", "fight", "combat", "showdown")
    inward = any(p.word == "into" and p.noun and p.noun.word in fights for p in clause.phrases)
    fast = any(texts.has_keyword(unit, word) for word in (Word.REACTION, Word.AMBUSH))
    return clause.loose and inward and fast and not clause.objects


def _owner_of_the_pile(t: Telling, clause: Clause) -> int | None:
    """Whose hand or trash it ends up in is the point, once a unit has changed sides."""
    piles = [p.noun for p in clause.phrases if p.noun and p.noun.word in ("hand", "trash")]
    if not (t.asked and piles and t.story.has(TakeControl) and not clause.objects):
        return None
    owner, piles[-1].side = piles[-1].side, None
    return owner


def units_meant(t: Telling, noun: Noun | None) -> list[Thing]:
    """Those that a clause is about. A player stands for some unit of theirs."""
    if noun and t.player(noun) is None:
        return t.things.all(noun, is_unit)
    if noun is None and t.actor is None:
        return t.things.all(Noun(Sort.PRONOUN, "it"), is_unit)
    return [some_unit(t, t.actor)]


def march(t: Telling, units: list[Thing], to: Place, side: int | None = None) -> Deed:
    deed = t.do(Act.MOVE, units[0], side)
    deed.to, deed.along = Place.HERE if to is Place.BATTLEFIELD else to, units[1:]
    return deed


@verb("move")
def _moves(t: Telling, clause: Clause) -> None:
    if meant := _another_verb(t, clause):
        clause.verb = "play" if meant == "play" else clause.verb
        t.verbs[meant](t, clause)
        return
    owner = _owner_of_the_pile(t, clause)
    to = _destination(t, clause, "to", "into", "on", *["in"] * (owner is not None))
    origin = take_noun(clause, "from", "off", sort=Sort.PLACE)
    means = take_noun(clause, "with", "by")
    if clause.objects and t.actor is None:
        means = means or clause.subject
    moved = clause.objects[0] if clause.objects else clause.subject
    units = units_meant(t, moved)
    if origin:
        for unit in units:
            t.things.put(unit, origin)
    ends_up = to in (Place.HAND, Place.TRASH, Place.CHAMPION) or t.story.mood is Mood.DOES
    sent = clause.passive and clause.loose and not clause.subject and to is Place.BASE
    if to and ends_up and t.asked and not means and (sent or not clause.objects):
        for unit in units:
            t.happen(Happening(Test.IS_IN, unit, owner, place=to))
        return
    saver = t.source(means, able(Verb.MOVE)) if to is Place.BASE else None
    if saver and texts.replaces_death(saver):
        guard(t, saver, only(units), None, Test.LOST)
        return
    if to is Place.HAND:
        befall(t, Verb.PUT, units, t.source(means, able(Verb.PUT)))
        return
    if clause.objects and clause.subject is None and t.actor is None and "and" in clause.joints:
        movers = t.things.known(lambda x: able(Verb.MOVE)(x) and t.story.deed_of(x))
        befall(t, Verb.MOVE, units, only(movers))
        t.happenings[-1].place = to
    elif means or _is_by_an_effect(t, clause, units[0]):
        befall(t, Verb.MOVE, units, t.source(means, able(Verb.MOVE)))
        for happening in t.happenings:
            happening.place = to
    else:
        _standard_move(t, clause, units, to)


def _another_verb(t: Telling, clause: Clause) -> str | None:
    """Hits and new units "go" somewhere too."""
    if clause.subject and clause.subject.word == "double-hit":
        return "target"
    if (
        t.asked
        and clause.loose
        and any(p.word == "there" or (p.noun and p.noun.sort is Sort.PLACE) for p in clause.phrases)
        and arrival(t, next(iter(clause.objects), clause.subject or Noun(Sort.PLAYER, "i")))
        and not any(p.noun and p.noun.word in ("trash", "hand") for p in clause.phrases)
        and not any(p.word in ("at-once", "this-turn", "from") for p in clause.phrases)
    ):
        return "enter"
    return "play" if t.asked and t.story.mood is Mood.CAN and _joins_from_hand(clause) else None


def _destination(t: Telling, clause: Clause, *words: str) -> Place | None:
    stands = any(p.word == "there" and p.host in clause.objects for p in clause.phrases)
    if stands and t.asked and not t.story.has_a_scene:
        raise Unsure('"there" may be where it is, or where it goes')
    to = take_place(t, clause, *words)
    back = take(clause, "back")
    take(clause, "out")
    away = take(clause, "off")
    to = to or (Place.BASE if away else None)
    if back and to not in (None, Place.BASE, Place.HAND, Place.CHAMPION):
        raise Unsure('"back" is not understood')
    if back and to is None and t.things.known(able(Verb.PUT)):
        raise Unsure("it may go back to hand, or to base")
    return to or (Place.BASE if back else None)


def _is_by_an_effect(t: Telling, clause: Clause, unit: Thing) -> bool:
    carried = any(d.thing and Verb.MOVE in texts.does(d.thing) and d.uses for d in t.story.deeds)
    carried |= any(texts.has_ability(x) and Verb.MOVE in texts.does(x) for x in t.story.things)
    foreign = None not in (t.actor, unit.side) and t.actor != unit.side
    if foreign or clause.passive or (carried and clause.objects and clause.subject is None):
        return True
    if t.asked:
        return carried or t.story.mood is Mood.DOES
    return any(phrase.word in ("in-response", "answering") for phrase in clause.phrases)


def _standard_move(t: Telling, clause: Clause, units: list[Thing], to: Place | None) -> None:
    bans = (p for thing in t.story.things for p in texts.parts(thing) if isinstance(p, Forbid))
    bound = any(Zone.BASES in mentions(ban) for ban in bans)
    if to is None and t.asked and (bound or t.story.attack or not t.story.deeds or clause.loose):
        raise Unsure("it does not say where")
    arena = t.things.known(lambda thing: thing.kind is CardType.BATTLEFIELD)
    if arena and to is Place.BASE:
        units[0].place = units[0].place or Place.HERE
    leaves = units[0].place in (Place.HERE, Place.BATTLEFIELD)
    deed = march(t, units, to or (Place.BASE if leaves else Place.HERE), t.actor)
    if deed.to is Place.HERE and leaves:
        units[0].place = Place.ELSEWHERE
    done(t, deed)
