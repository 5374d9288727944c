"""Clauses about conquering, holding, scoring and winning."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.moves import take_place
from answers.replays.story import (
    Happening,
    Link,
    Place,
    Thing,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb
from rules_engine.state.events import Note


@verb("conquer", "hold")
def _scores_at(t: Telling, clause: Clause) -> None:
    both = next(
        (n for n in clause.objects if n.word == "battlefield" and "both" in n.details), None
    )
    if both and clause.verb == "hold" and t.actor is not None and not (t.asked or t.story.units):
        clause.objects.remove(both)
        for place in (Place.HERE, Place.ELSEWHERE):
            t.things.add(Thing(CardType.UNIT, side=t.actor, place=place, implied=True))
    take_place(t, clause, "at", "on", "with")
    take(clause, "there")
    if any(noun.word not in ("it", "one", "battlefield") for noun in clause.objects):
        raise Unsure("only a battlefield is scored")
    means = take_noun(clause, "with")
    noun = means if means and means.word != "one" else clause.subject
    take(clause, "no-combat")
    if t.story.attack and any(phrase.word == "earlier" for phrase in clause.phrases):
        raise Unsure("it tells of an earlier conquer than the one that is played")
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
    take_place(t, clause, "at", "on")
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
