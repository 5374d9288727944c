"""Clauses about whether something triggers, works or "counts"."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.verbs.arrivals import makes
from answers.replays.meaning.verbs.counting import asks_what_is_counted
from answers.replays.meaning.verbs.gifts import counts_now
from answers.replays.meaning.verbs.parts import employ, only_noun, patients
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
from grammar.abilities.conditions import Fact
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb

_COUNTS_AS = {
    "move": Verb.MOVE,
    "die": Verb.KILL,
    "kill": Verb.KILL,
    "target": Verb.CHOOSE,
    "attack": Verb.ATTACK,
    "defend": Verb.DEFEND,
    "conquer": Verb.CONQUER,
}
_WATCHED = {**_COUNTS_AS, "play": Verb.PLAY, "win": Verb.WIN_COMBAT, "discard": Verb.DISCARD}
_WATCHED |= {"ready": Verb.READY, "be": Verb.MIGHT_REACHES, "hold": Verb.HOLD}


@verb("trigger", "work", "see")
def _triggers(t: Telling, clause: Clause) -> None:
    def has_text(thing: Thing) -> bool:
        return bool(texts.set_off_by(thing)) or (clause.verb != "trigger" and bool(thing.card))

    noun, cause = clause.subject, None
    if clause.verb == "see":
        if [each.word for each in clause.objects] != ["self"]:
            raise Unsure('"see" is not understood')
    elif clause.objects and clause.verb == "trigger":
        noun, cause = clause.objects[0], clause.subject
    if noun is None:
        raise Unsure("it does not say what")
    if noun.word == "legion":
        legion(t, clause, cause)
        return
    if noun.word in ("assault", "shield") and t.asked and not cause:
        counts_now(t, noun)
        return
    if clause.verb == "work" and noun.word in ("that", "this") and not clause.phrases:
        t.story.mood = Mood.CAN
        t.verbs["legal"](t, clause)
        return
    if cause and not cause.is_object and t.player(cause) is None and not cause.of:
        raise Unsure("it is not clear what would trigger it")
    if cause and cause.sort is Sort.THING:
        _set_off(t, cause, noun)
    if noun.sort is Sort.GAIN and clause.verb == "work" and noun.word in ("pump", "shrink"):
        clause.subject = take_noun(clause, "on", "to")
        clause.verb, clause.objects = "get", [noun]
        t.verbs["get"](t, clause)
        return
    aimed = [deed.thing for deed in t.story.deeds if deed.uses and deed.targets and deed.thing]
    if clause.verb == "mistarget" and noun.word == "it" and aimed:
        t.things.identify(noun, aimed[0])  # whatever came later was the answer to it
    source, kind = (
        t.ability(noun) if noun.sort is Sort.ABILITY else (t.source(noun, has_text), None)
    )
    if source is None:
        source = only(t.things.known(has_text))
    if off := take_noun(clause, "off", "on", "from", "for"):
        _set_off(t, off, noun)
    if source.kind is CardType.SPELL:
        employ(t, source, [])
    is_trigger = texts.set_off_by(source) and source.kind is not CardType.SPELL
    times = 2 if take(clause, "twice") else None
    t.happen(Happening(Test.TRIGGERS if is_trigger else Test.WORKS, None, None, source, times))
    t.happenings[-1].kind = kind
    t.happenings[-1].prompted = any(each and each.sort is Sort.THING for each in (cause, off))
    t.happenings[-1].negated ^= clause.verb == "mistarget"
    if clause.verb in ("resolve", "mistarget") and not is_trigger:
        t.happenings[-1].exact = False


def _set_off(t: Telling, noun: Noun, watcher: Noun | None = None) -> None:
    """The "Gust" of "does Gust trigger it"."""
    if noun.sort is Sort.PRONOUN:
        return
    for thing in t.things.all(noun):
        if t.story.deed_of(thing) or (t.story.deeds and thing.is_unit and thing.token is None):
            continue
        asked, t.asked = t.asked, False
        if thing.token is not None:
            makes(t, thing)
        elif thing.kind is CardType.LEGEND:
            t.use(thing)
        elif thing.kind is CardType.SPELL:
            t.use(thing)
            countered(t, noun, thing)
        elif _watches_plays(watcher) and thing.place is None and texts.is_inert(thing):
            t.do(Act.PLAY, thing)
        else:
            raise Unsure("it does not say what that card does")
        t.asked = asked


def _watches_plays(noun: Noun | None) -> bool:
    watcher = Thing(CardType.UNIT, noun.card if noun else None)
    return texts.set_off_by(watcher) - texts.set_off_by(watcher, itself=True) == {Verb.PLAY}


def countered(t: Telling, noun: Noun, spell: Thing) -> None:
    if "counter-ed" in noun.details:
        t.earlier_than = None
        deed = t.do(Act.PLAY, t.spell("counter"))
        deed.asked, deed.targets, deed.link = False, [spell], Link.RESPONSE


@verb("enable")
def _enables(t: Telling, clause: Clause) -> None:
    if not clause.objects and clause.subject and clause.subject.sort is Sort.KEYWORD:
        clause.verb = "work"
        _triggers(t, clause)
        return
    if [noun.word for noun in clause.objects] != ["legion"]:
        raise Unsure("it is not clear what is turned on")
    legion(t, clause, clause.subject)


def legion(t: Telling, clause: Clause, cause: Noun | None) -> None:
    if cause and cause.sort is Sort.THING:
        _set_off(t, cause)
    noun = take_noun(clause, "for", "on")
    having = t.things.all(noun) if noun else t.things.known(lambda thing: thing.has(Fact.LEGION))
    thing = only(having) if having else t.things.add(Thing(CardType.UNIT, text="legion"))
    if not t.story.deed_of(thing, Act.PLAY):
        t.link = Link.LATER
        t.do(Act.PLAY, thing, ME).asked = False
    t.happen(Happening(Test.LEGION, thing))


@verb("count-as")
def _counts_for(t: Telling, clause: Clause) -> None:
    """ "Does that count as a move for X" asks whether X, which watches for moves, triggers."""
    assert clause.inner is not None
    word, clause.inner = clause.inner.verb, None
    if clause.subject and clause.subject.sort is Sort.THING:
        _set_off(t, clause.subject)
    source = t.things.one(only_noun(clause.objects))
    if word in ("play", "my", "second") and source.has(Fact.LEGION):
        legion(t, clause, None)
        return
    if _WATCHED.get(word) not in texts.set_off_by(source):
        raise Unsure("that card watches for something else")
    _check_that_one_is_enough(source)
    t.happen(Happening(Test.TRIGGERS, by=source, kind=_WATCHED[word]))


def _check_that_one_is_enough(source: Thing) -> None:
    """A move counts for "the third time I move", and yet does not trigger it."""
    events = (on for trigger in texts.triggers(source) for on in trigger.events)
    if any((on.nth or 1) > 1 and on.verb is not Verb.PLAY for on in events):
        raise Unsure("that card waits for more than one")


@verb("count")
def _counts(t: Telling, clause: Clause) -> None:
    noun, inner = next(iter(clause.objects), None), clause.inner
    if noun and noun.word == "legion":
        legion(t, clause, clause.subject)
        return
    if asks_what_is_counted(t, clause):
        return
    if clause.subject and clause.subject.sort is Sort.THING and not (noun and inner):
        _set_off(t, clause.subject)
    word = inner.verb if inner else noun.word if noun else ""
    if clause.objects and noun and noun.word in ("that", "this") and clause.subject:
        watcher: Noun | None = clause.subject  # "does Draven count that as winning"
    else:
        watcher = take_noun(inner or clause, "for")
    if noun and noun.card and t.story.deeds and not watcher:  # "does it count toward Darius"
        watcher = noun
    gain = take_noun(inner or clause, "for", sort=Sort.GAIN)
    gain = gain or take_noun(inner or clause, "for", sort=Sort.ABILITY)
    watching = t.things.known(lambda thing: _WATCHED.get(word) in texts.set_off_by(thing))
    spell = take_noun(inner, "with") if inner and word == "kill" and watching else None
    if spell and (spell.word != "spell" or not any(map(texts.minds_plays, watching))):
        raise Unsure("it is not clear what it would count as")
    if (gain or spell) and watching and not watcher:
        source = only(watching)
        if gain and gain.of and t.things.one(gain.of) is not source:
            raise Unsure("it is not clear whose ability is meant")
        _check_that_one_is_enough(source)
        for each in inner.objects if inner else ():
            t.things.all(each) if each.is_object else None
        t.happen(Happening(Test.TRIGGERS, by=source, kind=_WATCHED[word]))
    elif watcher:
        source = t.things.one(watcher)
        if not texts.triggers(source):
            raise Unsure("that card has no trigger")
        _check_that_one_is_enough(source)
        t.happen(Happening(Test.TRIGGERS, by=source))
    elif word in _COUNTS_AS and t.story.deeds and not (inner and inner.phrases):
        whom = next(iter(inner.objects), None) if inner else None
        t.happen(Happening(_COUNTS_AS[word], only(patients(t, whom))))
    else:
        raise Unsure("it is not clear what it would count as")
    clause.inner = None
    clause.phrases += inner.phrases if inner else []
