"""Clauses about what a player draws, channels or discards."""

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.pronouns import Fits
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import anything
from answers.replays.meaning.verbs.parts import able, employ, set_going
from answers.replays.meaning.verbs.triggers import countered
from answers.replays.story import (
    ME,
    THEM,
    Happening,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb

_PERFORMED = {"draw": Verb.DRAW, "channel": Verb.CHANNEL, "discard": Verb.DISCARD}


def origin(t: Telling, clause: Clause, noun: Noun | None, fits: Fits) -> Thing | None:
    """The card that is named as the source. Another card after "off" is what sets it going."""
    if any(p.word == "on" and p.noun and p.noun.sort is Sort.PRONOUN for p in clause.phrases):
        raise Unsure('"on it" may be a place')
    named = take_noun(clause, "off", "from", "for", "with", "on")
    named = named or take_noun(clause, "off", "from", "for", sort=Sort.ABILITY)
    found = t.source(noun.of, fits) if noun and noun.of else None
    if named and named.sort is Sort.ABILITY:
        return t.source(named, fits)
    if named and not (named.word in ("that", "this", "it") and not t.things.known(fits)):
        for thing in t.things.all(named, anything if named.word == "them" else fits):
            if fits(thing) and found is None:
                found = thing
            elif thing.kind is CardType.SPELL and not t.story.deed_of(thing):
                t.use(thing).asked = False
                countered(t, named, thing)
    return found


def for_a_player(t: Telling, clause: Clause, what: Verb, noun: Noun | None) -> Happening:
    def fits(thing: Thing) -> bool:
        return what in texts.does(thing)

    source = origin(t, clause, noun, fits)
    if noun and "extra" in noun.details and source is None:
        source = only(t.things.known(fits))
    if clause.subject and t.player(clause.subject) is None:
        source = source or t.source(clause.subject, fits)
    if what is Verb.GAIN_POINTS and source and source.is_unit and not fits(source):
        raise Unsure("it is a player who scores, and not that unit")
    if source and source.kind is CardType.SPELL:
        employ(t, source, []) if not t.story.deed_of(source) else None
    again = bool(noun and "another" in noun.details)
    if (
        noun
        and set(noun.details) - {"both", "all", "full", "another"}
        and what is not Verb.GAIN_POINTS
    ):
        raise Unsure("the amount is not understood")
    amount = noun.number if noun else None
    if amount is None and take(clause, "twice"):
        source = source or only(t.things.known(fits))
        return t.happen(Happening(Test.TRIGGERS, by=source, amount=2))
    return t.happen(Happening(what, side=t.actor, by=source, amount=amount, again=again))


@verb(*_PERFORMED)
def _performs(t: Telling, clause: Clause) -> None:
    if clause.objects and clause.objects[0].sort is Sort.PLAYER:
        t.actor = clause.objects.pop(0).side
    noun = next(iter(clause.objects), None)
    if clause.verb == "discard" and noun and not t.asked:
        _discards(t, clause, noun)
        return
    if (noun and noun.word not in ("", "card", "rune", "one", "something")) or clause.objects[1:]:
        raise Unsure("it is not clear what is drawn")
    aim = t.is_purpose(clause) and t.story.deeds[-1].thing
    if not t.asked and aim and _PERFORMED[clause.verb] in texts.does(aim):
        return
    if not t.asked:
        raise Unsure("it does not say what makes that happen")
    for_a_player(t, clause, _PERFORMED[clause.verb], noun)


def _discards(t: Telling, clause: Clause, noun: Noun) -> None:
    means = take_noun(clause, "to", "with", "for")
    clause.phrases = [p for p in clause.phrases if not (p.noun and p.noun.word == "hand")]
    if noun.word == "nothing":
        t.story.bare.add((t.actor or ME, "hand"))
        return
    card = (
        t.things.one(noun, lambda thing: thing.card)
        if noun.card or noun.sort is Sort.PRONOUN
        else None
    )
    if card:
        card.place, card.side = Place.HAND, t.actor or ME
    known = t.things.known(lambda thing: t.story.deed_of(thing) and able(Verb.DISCARD)(thing))
    agent = t.things.one(means) if means else only(known) if known else t.spell("discard")
    agent.amount = noun.number or 1 if agent.card is None else None
    deed = t.story.deed_of(agent) or set_going(t, agent)
    agent.side = t.actor if agent.side is None else agent.side
    deed.reaches += [card] if card else []
    t.happen(Happening(Verb.DISCARD, card, t.actor, agent))
    t.settled()


@verb("make-me")
def _makes_me(t: Telling, clause: Clause) -> None:
    source, inner = t.source(clause.subject, lambda thing: thing.card), clause.inner
    assert inner is not None
    clause.inner, t.actor = None, ME
    if not t.asked and source and inner.verb == "discard" and inner.objects and clause.subject:
        inner.phrases.append(Phrase("with", clause.subject))
        source.side = THEM if source.side is None else source.side
        t.verbs["discard"](t, inner)
        clause.phrases += inner.phrases
        return
    if not t.asked:
        raise Unsure("it does not say how that card is used")
    if source and not t.story.deed_of(source) and source.kind is CardType.SPELL:
        t.use(source, ME).asked = False
    t.verbs[inner.verb](t, inner)
    clause.phrases += inner.phrases
    for happening in t.happenings:
        happening.by = happening.by or source
