"""Clauses about moving, fighting and scoring."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, other, take, take_noun, verb
from answers.replays.meaning.things import is_unit, only
from answers.replays.meaning.verbs.arrivals import arrival
from answers.replays.meaning.verbs.defences import guard
from answers.replays.meaning.verbs.parts import able, befall, done, only_noun, some_unit
from answers.replays.story import (
    ME,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.effects import Fight, TakeControl
from grammar.abilities.facts import CardType
from grammar.abilities.passives import Forbid
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note


def _place(t: Telling, clause: Clause, *words: str) -> Place | None:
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


def _units(t: Telling, noun: Noun | None) -> list[Thing]:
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
    if clause.subject and clause.subject.word == "double-hit":
        t.verbs["target"](t, clause)
        return
    if (
        t.asked
        and clause.loose
        and any(p.word == "there" or (p.noun and p.noun.sort is Sort.PLACE) for p in clause.phrases)
        and arrival(t, next(iter(clause.objects), clause.subject or Noun(Sort.PLAYER, "i")))
        and not any(p.noun and p.noun.word in ("trash", "hand") for p in clause.phrases)
        and not any(p.word in ("at-once", "this-turn", "from") for p in clause.phrases)
    ):
        t.verbs["enter"](t, clause)
        return
    if t.asked and t.story.mood is Mood.CAN and _joins_from_hand(clause):
        clause.verb = "play"
        t.verbs["play"](t, clause)
        return
    owner = _owner_of_the_pile(t, clause)
    to = _place(t, clause, "to", "into", "on", *["in"] * (owner is not None))
    back = take(clause, "back")
    take(clause, "out")
    away = take(clause, "off")
    to = to or (Place.BASE if away and away.noun is None else None)
    if back and to not in (None, Place.BASE, Place.HAND, Place.CHAMPION):
        raise Unsure('"back" is not understood')
    to = to or (Place.BASE if back else None)
    origin = take_noun(clause, "from", "off", sort=Sort.PLACE)
    means = take_noun(clause, "with", "by")
    if clause.objects and t.actor is None:
        means = means or clause.subject
    moved = clause.objects[0] if clause.objects else clause.subject
    units = _units(t, moved)
    for unit in units if origin else ():
        if origin:
            t.things.put(unit, origin)
    carried = any(d.thing and Verb.MOVE in texts.does(d.thing) and d.uses for d in t.story.deeds)
    carried |= any(texts.has_ability(x) and Verb.MOVE in texts.does(x) for x in t.story.things)
    foreign = None not in (t.actor, units[0].side) and t.actor != units[0].side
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
        if not movers:
            raise Unsure("it does not say what moves it")
        befall(t, Verb.MOVE, units, only(movers))
        t.happenings[-1].place = to
        return
    pulled = bool(clause.objects) and clause.subject is None and carried
    if (
        means
        or foreign
        or pulled
        or (not t.asked and any(p.word in ("in-response", "answering") for p in clause.phrases))
        or clause.passive
        or (t.asked and (carried or t.story.mood is Mood.DOES))
    ):
        befall(t, Verb.MOVE, units, t.source(means, able(Verb.MOVE)))
        for happening in t.happenings:
            happening.place = to
        return
    bound = any(Zone.BASES in mentions(p) for x in t.story.things for p in texts.parts(x) if isinstance(p, Forbid))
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


@verb("attack", "fight")
def _attacks(t: Telling, clause: Clause) -> None:
    _place(t, clause, "at", "into", "on")
    foes = take_noun(clause, "into", "against") or next(iter(clause.objects), None)
    means = take_noun(clause, "with")
    named = Thing(CardType.UNIT, clause.subject.card if clause.subject else None)
    if clause.verb == "fight" and (t.story.has(Fight) or named.has(Fight)):
        raise Unsure("a card's own text may make them fight")
    if t.asked and t.story.mood is not Mood.CAN:
        if clause.verb == "fight":
            raise Unsure("it may fight as a defender, or through a spell")
        t.happen(Happening(Verb.ATTACK, only(_units(t, clause.subject))))
        return
    if foes and t.player(foes) is not None:
        t.actor, foes = other(t.player(foes)), None
    if means and t.actor is None:
        raise Unsure("it is not clear who attacks")
    units = _units(t, means or clause.subject)
    units[0].lone |= bool(not units[1:] and take(clause, "alone"))
    deed = attack(
        t, units, t.things.all(foes, lambda x: x.is_unit and x not in units) if foes else []
    )
    deed.reversible = clause.verb == "fight"
    done(t, deed)


def attack(t: Telling, units: list[Thing], foes: list[Thing]) -> Deed:
    roles = t.things.roles
    if "defend-ing" in map(roles.get, units) or "attack-ing" in map(roles.get, foes):
        raise Unsure("it is not clear who attacks")
    if t.story.attack and t.story.attack.thing not in units:
        raise Unsure("it tells of two attacks")
    deed = t.story.attack or march(t, units, Place.HERE, t.actor if not t.clause.passive else None)
    t.things.roles |= dict.fromkeys(units, "attack-ing") | dict.fromkeys(foes, "defend-ing")
    if foes and units[0].side is None and not units[0].card and not foes[0].card:
        units[0].side = other(foes[0].side) or ME
    t.things.group([*units, *foes])
    for foe in foes:
        foe.side = other(units[0].side) if foe.side is None else foe.side
    t.deed = deed
    return deed


@verb("defend")
def _defends(t: Telling, clause: Clause) -> None:
    _place(t, clause, "at", "on")
    means = take_noun(clause, "with")
    units = _units(t, means or clause.subject)
    units[0].lone |= bool(not units[1:] and take(clause, "alone"))
    if t.asked:
        t.happen(Happening(Verb.DEFEND, only(units)))
        return
    foes = take_noun(clause, "against")
    t.things.roles |= dict.fromkeys(units, "defend-ing")
    if t.story.attack is None:
        raiders = t.things.all(foes) if foes else [t.things.add(Thing(CardType.UNIT, implied=True))]
        t.actor = other(units[0].side)
        attack(t, raiders, units)


@verb("conquer", "hold")
def _scores_at(t: Telling, clause: Clause) -> None:
    both = next((n for n in clause.objects if n.word == "battlefield" and "both" in n.details), None)
    if both and clause.verb == "hold" and t.actor is not None and not (t.asked or t.story.units):
        clause.objects.remove(both)
        for place in (Place.HERE, Place.ELSEWHERE):
            t.things.add(Thing(CardType.UNIT, side=t.actor, place=place, implied=True))
    _place(t, clause, "at", "on", "with")
    take(clause, "there")
    if any(noun.word not in ("it", "one", "battlefield") for noun in clause.objects):
        raise Unsure("only a battlefield is scored")
    means = take_noun(clause, "with")
    noun = means if means and means.word != "one" else clause.subject
    take(clause, "no-combat")
    what = Verb.CONQUER if clause.verb == "conquer" else Verb.HOLD
    units = [] if noun is None or t.player(noun) is not None else t.things.all(noun, is_unit)
    for partner in units[1:]:
        t.happen(Happening(what, partner, t.actor))
    unit = next(iter(units), None)
    if unit is None and noun is None and t.actor is None:
        unit = t.things.one(Noun(Sort.PRONOUN, "it"), is_unit)
    if unit and unit.side is None:
        unit.side = t.actor
    t.happen(Happening(what, unit, t.actor))
    t.settled(Link.LATER)


@verb("win")
def _wins(t: Telling, clause: Clause) -> None:
    words = {noun.word for noun in clause.objects}
    if words - {"game", "combat", "fight", "showdown", "it"}:
        raise Unsure("it is not clear what is won")
    unit = t.things.one(clause.subject, is_unit) if t.actor is None and clause.subject else None
    counted = any(what == "points" for _, what in t.story.tallies)
    if "game" in words or (counted and t.asked and not words - {"it"}):
        t.happen(Happening(Note.WIN, side=t.actor or 0))
    elif words or unit or t.story.attack or (not t.asked and not counted):
        t.happen(Happening(Verb.WIN_COMBAT, unit, t.actor))
        t.settled(Link.LATER)
    else:
        raise Unsure("it is not clear what is won")


@verb("score")
def _scores(t: Telling, clause: Clause) -> None:
    _place(t, clause, "at", "on")
    if not clause.objects:
        clause.objects.append(Noun(Sort.GAIN, "point"))
    plain = [(n.word, n.number or 1, n.details) for n in clause.objects] == [("point", 1, [])]
    if plain and not t.asked and t.actor is not None and not t.story.deeds:
        if any(texts.set_off_by(x) & {Verb.HOLD, Verb.CONQUER} for x in t.story.things):
            raise Unsure("it does not say whether by holding or by conquering")
        t.happen(Happening(Verb.CONQUER, None, t.actor))
        t.settled(Link.LATER)
        return
    if clause.objects[0].sort is Sort.PLAYER:  # "does it score me the point"
        t.actor = clause.objects.pop(0).side
    t.verbs["get"](t, clause)


@verb("beat")
def _beats(t: Telling, clause: Clause) -> None:
    unit, foe = t.things.one(clause.subject, is_unit), t.things.one(only_noun(clause.objects))
    if not (t.asked and unit.is_unit and foe.is_unit):
        raise Unsure("only a unit is beaten")
    t.happen(Happening(Verb.KILL, foe, by=unit, kind=Verb.WIN_COMBAT))
    t.happen(Happening(Verb.WIN_COMBAT, unit))


@verb("trade")
def _trade(t: Telling, clause: Clause) -> None:
    if foe := take_noun(clause, "with"):
        units = [t.things.one(clause.subject, is_unit), t.things.one(foe)]
        told = any(unit in t.things.roles for unit in units)
        units.sort(
            key=lambda unit: {"attack-ing": -1, "defend-ing": 1}.get(
                t.things.roles.get(unit, ""), 0
            )
        )
        attack(t, units[:1], units[1:]).reversible = not told and bool(not t.story.deeds[1:])
    elif len(units := t.story.units) != 2 or t.story.attack is None:
        raise Unsure("it tells of no fight between two units")
    for unit in units:
        t.happen(Happening(Verb.KILL, unit))


@verb("start")
def _starts(t: Telling, clause: Clause) -> None:
    words = [noun.word for noun in clause.objects]
    if words not in (["showdown"], ["combat"], ["fight"]) or not t.story.deeds:
        raise Unsure("it is not clear what starts")
    t.happen(Happening(Verb.SHOWDOWN if words == ["showdown"] else Verb.COMBAT))


@verb("outcome", "what-might")
def _open(t: Telling, clause: Clause) -> None:
    noun = clause.subject
    if clause.verb == "what-might":
        t.happen(
            Happening(Test.WHAT_MIGHT, t.things.one(noun or Noun(Sort.PRONOUN, "it"), is_unit))
        )
        return
    if noun and clause.objects:
        units = t.things.all(noun)
        attack(t, units, t.things.all(clause.objects[0])).reversible = True
        t.story.deeds[-1].asked = False
    elif noun and noun.sort is Sort.THING:
        t.things.one(noun)
    t.happen(Happening(Test.OUTCOME))
