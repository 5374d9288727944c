"""Clauses about cards and tokens that another card puts into play."""

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import MADE_HERE
from answers.replays.meaning.verbs.parts import befall, only_noun, patients, the_object
from answers.replays.story import (
    ME,
    ON_BOARD,
    THEM,
    Act,
    Happening,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Play, TakeControl
from grammar.abilities.facts import CardType
from grammar.abilities.passives import MayPlay
from grammar.abilities.references import Top, TopUntil
from grammar.abilities.terms import State, Verb, Zone
from rules_engine.state.events import Note

_PERMANENTS = (CardType.UNIT, CardType.GEAR)


def arrival(t: Telling, noun: Noun) -> bool:
    """Whether it means what a card of the story is putting into play."""
    if not t.asked or noun.card:
        return False
    if noun.word in v.TOKENS:
        return noun.determiner in MADE_HERE
    if noun.sort is Sort.PRONOUN and t.things.known(lambda thing: thing.maker):
        return t.things.one(noun).maker is not None
    if noun.sort is Sort.PRONOUN:
        return any(h.what is Note.FINALIZE for h in t.story.premises) and not t.story.deed_of(
            t.things.one(noun, lambda thing: thing.place in (Place.DECK, Place.TRASH))
        )
    vague = noun.word in ("something", "unit", "one") and noun.side is None
    return vague and any(d.thing and d.thing.has(Play) for d in t.story.deeds)


def brings(t: Telling, means: Thing, noun: Noun) -> None:
    """One card plays another, from wherever its text takes it."""
    if not means.has(Play):
        _retrieves(t, means, noun)
        return
    thing = t.things.one(noun, lambda other: other is not means)
    zones = {Place.DECK: (Top, TopUntil), Place.TRASH: (Zone.TRASH,), Place.HAND: (Zone.HAND,)}
    if origin := take_noun(t.clause, "from", sort=Sort.PLACE):
        thing.place = t.things.where(origin)
        thing.side = origin.side if thing.side is None else thing.side
    elif thing.place in (None, *ON_BOARD):
        wished, thing.place = thing.place, None
        thing.place = next((place for place, parts in zones.items() if means.has(*parts)), wished)
    if thing.side == THEM and thing.place is Place.TRASH and means.side is None and t.asked:
        means.side = ME
    thing.side = means.side if thing.side is None else thing.side
    if means.kind is CardType.SPELL and not t.story.deed_of(means):
        t.do(Act.PLAY, means, thing.side if t.actor is None else t.actor)
    if deed := t.story.deed_of(means):
        deed.reaches.append(thing)
    if t.story.mood is not Mood.CAN and thing.card is None and thing.might is None:
        thing.might = 1
    take(t.clause, "back")
    where = take_noun(t.clause, "to", "into", "in", "at", "on", sort=Sort.PLACE) or noun.place
    place = t.things.where(where) if where and where.word not in ("trash", "deck") else None
    t.happen(Happening(Note.FINALIZE, thing, by=means, place=place))


def _retrieves(t: Telling, means: Thing, noun: Noun) -> None:
    """To hand, which is not to play it."""
    thing = t.things.one(noun, lambda other: other is not means)
    if origin := take_noun(t.clause, "from", "off", sort=Sort.PLACE):
        t.things.put(thing, origin)
    elif thing.place is None and texts.looks_in(means, Zone.TRASH) and not t.story.deed_of(thing):
        thing.place = Place.TRASH
    if Verb.PUT not in texts.does(means) or thing.place is None or t.clause.verb in ("play", "put"):
        raise Unsure("that card plays no other")
    take(t.clause, "back")
    thing.side = means.side if thing.side is None else thing.side
    befall(t, Verb.PUT, [thing], means)


def made_by(t: Telling, maker: Thing, noun: Noun) -> None:
    """It is told that a card has made these tokens."""
    noun.determiner = "the"
    tokens = t.things.all(noun)
    if any(token.maker is not maker for token in tokens) or tokens[1:]:
        raise Unsure("it is not clear what makes the token")
    maker.side = t.actor if maker.side is None else maker.side
    t.happen(Happening(Verb.CREATE, by=maker))
    t.settled()


def makes(t: Telling, token: Thing) -> None:
    """ "I make a token" needs some ability that does."""
    if t.asked or token.token not in ("", "Recruit"):
        raise Unsure("it does not say what makes the token")
    if token.maker is None:
        token.maker = t.things.add(Thing(CardType.GEAR, text="token", implied=True))
        t.do(Act.ACTIVATE, token.maker, token.side if t.actor is None else t.actor)
    token.side = token.maker.side


@verb("fetch")
def _fetches(t: Telling, clause: Clause) -> None:
    means = take_noun(clause, "with", "off") or (clause.subject if t.actor is None else None)
    fetchers = t.things.known(lambda thing: thing.has(Play))
    brings(
        t,
        t.things.one(means, lambda x: x.has(Play)) if means else only(fetchers),
        only_noun(clause.objects),
    )


@verb("revive", "enter")
def _enters(t: Telling, clause: Clause) -> None:
    means = take_noun(clause, "with", "off")
    if clause.verb == "revive" and clause.objects and t.actor is None:
        means = means or clause.subject
    noun = the_object(t, clause)
    if noun.word == "self" and clause.subject:
        noun, means = clause.subject, None
    if means:
        brings(t, t.things.one(means, lambda thing: thing.has(Play)), noun)
        return
    if noun.word == "buff" and t.asked:  # "does the buff come back with it"
        t.happen(Happening(State.BUFFED, only(patients(t, take_noun(clause, "with")))))
        return
    dead = t.things.known(lambda x: x.place is Place.TRASH) if clause.verb == "revive" else []
    thing = t.things.one(noun, lambda x: x in dead if dead else x.kind in _PERMANENTS)
    players = [
        d.thing for d in t.story.deeds if d.thing and d.thing is not thing and d.thing.has(Play)
    ]
    known = any(thing in (d.thing, *d.targets, *d.reaches) for d in t.story.deeds)
    if len(players) == 1 and not known and thing.token is None and t.asked:
        brings(t, players[0], noun)
        return
    if clause.verb == "revive" and not t.things.known(lambda x: x.has(Play, MayPlay)):
        if not t.asked or t.story.has(TakeControl):
            raise Unsure("it does not say what brings it back")
        t.happen(Happening(Test.SURVIVES, thing))
        return
    if take(clause, "there"):
        clause.phrases.append(Phrase("at", Noun(Sort.PLACE, "battlefield", "the")))
    if maker := take_noun(clause, "from"):
        thing.maker = t.things.one(maker)
    state = take(clause, "ready", "exhaust-ed")
    where = take_noun(clause, "at", "into", "to", "on", "in", sort=Sort.PLACE)
    if noun.place and thing.place in ON_BOARD and not known:
        where, thing.place = noun.place, None
    if origin := take_noun(clause, "from", sort=Sort.PLACE):
        thing.place = t.things.where(origin)
    if clause.verb == "enter" and not (thing.maker or thing.token or t.story.deeds):
        deed = t.do(Act.PLAY, thing)
        deed.asked, deed.to = False, t.things.where(where) if where and not t.asked else None
    what = Test.ENTERS_READY if state else Note.ENTER
    negated = bool(state and state.word != "ready")
    t.happen(
        Happening(what, thing, place=t.things.where(where) if where else None, negated=negated)
    )
