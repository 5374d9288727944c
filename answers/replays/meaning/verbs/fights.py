"""Clauses about moving, fighting and scoring."""

from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, other, take, take_noun, verb
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.moves import march, take_place, units_meant
from answers.replays.meaning.verbs.parts import done, only_noun
from answers.replays.story import (
    ME,
    Deed,
    Happening,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Fight
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb


@verb("attack", "fight")
def _attacks(t: Telling, clause: Clause) -> None:
    take_place(t, clause, "at", "into", "on")
    foes = take_noun(clause, "into", "against") or next(iter(clause.objects), None)
    means = take_noun(clause, "with")
    named = Thing(CardType.UNIT, clause.subject.card if clause.subject else None)
    if clause.verb == "fight" and (t.story.has(Fight) or named.has(Fight)):
        raise Unsure("a card's own text may make them fight")
    if t.asked and t.story.mood is not Mood.CAN:
        if clause.verb == "fight":
            raise Unsure("it may fight as a defender, or through a spell")
        t.happen(Happening(Verb.ATTACK, only(units_meant(t, clause.subject))))
        return
    if foes and t.player(foes) is not None:
        t.actor, foes = other(t.player(foes)), None
    if means and t.actor is None:
        raise Unsure("it is not clear who attacks")
    units = units_meant(t, means or clause.subject)
    units[0].lone |= bool(not units[1:] and take(clause, "alone"))
    deed = attack(
        t, units, t.things.all(foes, lambda x: x.is_unit and x not in units) if foes else []
    )
    deed.reversible = clause.verb == "fight"
    t.story.fought |= clause.past and t.actor is None and not clause.objects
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
    take_place(t, clause, "at", "on")
    means = take_noun(clause, "with")
    units = units_meant(t, means or clause.subject)
    units[0].lone |= bool(not units[1:] and take(clause, "alone"))
    if t.asked:
        t.happen(Happening(Verb.DEFEND, only(units)))
        return
    foes = take_noun(clause, "against")
    t.things.roles |= dict.fromkeys(units, "defend-ing")
    if t.story.attack is None:
        raiders = t.things.all(foes) if foes else [t.things.add(Thing(CardType.UNIT, implied=True))]
        actor, t.actor = t.actor, other(units[0].side)
        attack(t, raiders, units)
        t.actor = actor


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
