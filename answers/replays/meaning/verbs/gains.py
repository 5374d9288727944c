"""Clauses about what a player or unit comes away with: cards, points, tokens and Might."""

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import described
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import can_make, is_unit
from answers.replays.meaning.verbs.arrivals import brings, made_by, makes
from answers.replays.meaning.verbs.effects import readies_runes
from answers.replays.meaning.verbs.gifts import counts_now, keyword
from answers.replays.meaning.verbs.income import for_a_player, origin
from answers.replays.meaning.verbs.keeping import keeps, last_gain
from answers.replays.meaning.verbs.parts import able, befall, only_noun, patients
from answers.replays.meaning.verbs.payments import priced
from answers.replays.story import (
    Happening,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Play
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb

_GAINS = {
    "card": Verb.DRAW,
    "draw": Verb.DRAW,
    "rune": Verb.CHANNEL,
    "xp": Verb.GAIN_XP,
    "point": Verb.GAIN_POINTS,
}


_SCORING = {"hold": Verb.HOLD, "conquer": Verb.CONQUER}


@verb("get", "keep", "lose", "make")
def _gets(t: Telling, clause: Clause) -> None:
    if len(clause.objects) > 1 and clause.objects[0].sort is Sort.PLAYER:
        t.actor = clause.objects.pop(0).side
    noun = only_noun(clause.objects)
    for other in [*noun.others] if not noun.is_object else ():
        noun.others.remove(other)
        clause.objects = [other]
        _gets(t, clause)
    sourced = any(p.word in ("from", "off") and p.noun and p.noun.card for p in clause.phrases)
    vague = noun.word in ("unit", "something") and not noun.side
    if vague and clause.verb == "get" and (t.asked or sourced):
        take(clause, "free")
        means = take_noun(clause, "from", "off")
        fetchers = t.things.known(lambda thing: thing.has(Play))
        brings(t, t.things.one(means) if means else only(fetchers), noun)
        return
    agent = clause.subject and clause.subject.card and t.things.one(clause.subject)
    if agent and noun.word == "it" and texts.counters(agent):
        t.verbs["counter"](t, clause)
        return
    if (
        noun.word == "it" and "before" in clause.joints and t.actor is None
    ):  # the Might just told of
        noun = Noun(Sort.GAIN, "pump")
    if noun.word in ("that", "it") and clause.verb in ("keep", "lose") and t.actor is None:
        noun = last_gain(t) or noun
    if noun.word in ("assault", "shield") and noun.of and t.asked and clause.verb == "get":
        counts_now(t, noun)
    elif noun.word in v.TOKENS and (t.asked or clause.verb == "make"):
        _tokens(t, clause, noun)
    elif noun.word in ("pump", "shrink", "might") and noun.sort is Sort.GAIN:
        _might(t, clause, noun)
    elif clause.verb in ("keep", "lose"):
        keeps(t, clause, noun)
    elif not t.asked:
        if noun.word != "buff":
            t.verbs["have"](t, clause)
        else:
            _buff(t, clause, noun)
    elif noun.sort is Sort.ABILITY:
        times, noun.number = noun.number, None
        source, kind = t.ability(noun)
        if clause.subject and clause.subject.card and clause.subject.card is not source.card:
            raise Unsure("it asks whether one card has another's ability")
        origin(t, clause, None, lambda thing: thing is source)
        t.happen(Happening(Test.TRIGGERS, by=source, kind=kind, amount=times))
    elif noun.word in ("stun", "damage") and t.actor is not None:
        what = Verb(noun.word)
        source = origin(t, clause, noun, able(what)) or only(t.things.known(able(what)))
        t.happen(
            Happening(Test.DEALS if what is Verb.DAMAGE else what, by=source, amount=noun.number)
        )
    elif noun.word == "rune" and _is_of_readying(t, clause, noun):
        take(clause, "ready")
        readies_runes(t, noun, None)
    elif noun.word in _GAINS:
        for_a_player(t, clause, _GAINS[noun.word], noun)
    elif scoring := _SCORING.get(noun.word.removesuffix("-point")):
        for_a_player(t, clause, Verb.GAIN_POINTS, noun).kind = None if noun.of else scoring
    elif noun.word == "buff" or (
        noun.word == "one" and t.things.known(lambda x: "buffed" in x.marks)
    ):
        _buff(t, clause, noun)
    elif noun.word == "discount":
        t.happen(Happening(Test.COSTS, priced(t, noun.of or clause.subject)))
    elif (
        noun.sort is Sort.KEYWORD and clause.subject and (giver := take_noun(clause, "from", "off"))
    ):
        clause.subject, clause.objects = giver, [clause.subject]
        keyword(t, clause, noun)
    elif noun.sort is Sort.KEYWORD and noun.word not in ("assault", "shield"):
        t.verbs["have"](t, clause)
    else:
        raise Unsure(f'"{noun.word}" is not understood')
    if clause.verb == "lose":
        for happening in t.happenings:
            happening.negated = not happening.negated


def _is_of_readying(t: Telling, clause: Clause, noun: Noun) -> bool:
    """Whether "do I get the runes" can only mean those that a card readies."""
    sourced = noun.of is not None or any(phrase.noun for phrase in clause.phrases)
    back = any(phrase.word == "back" for phrase in clause.phrases)
    return not (sourced or back or t.things.known(able(Verb.CHANNEL)))


def _buff(t: Telling, clause: Clause, noun: Noun) -> None:
    source = origin(t, clause, noun, able(Verb.BUFF))
    if t.actor is None:
        befall(t, Verb.BUFF, patients(t, clause.subject), source)
        return
    t.happen(Happening(Verb.BUFF, by=source or only(t.things.known(able(Verb.BUFF)))))


def _tokens(t: Telling, clause: Clause, noun: Noun) -> None:
    token = described(noun)
    if noun.others:
        raise Unsure("it asks of several kinds of token")
    if not t.asked:
        means = take_noun(clause, "with", "off", "from")
        source = t.source(means or clause.subject, lambda thing: can_make(thing, token))
        if source:
            made_by(t, source, noun)
        else:
            makes(t, t.things.one(noun))
        return
    makers = t.things.known(lambda thing: can_make(thing, token))
    happening = for_a_player(t, clause, Verb.CREATE, noun)
    happening.by = happening.by or only(makers)


def _might(t: Telling, clause: Clause, noun: Noun) -> None:
    owner = t.things.one(noun.of, is_unit) if noun.of and noun.of.sort is Sort.PRONOUN else None
    source = origin(t, clause, None if owner else noun, texts.changes_might)
    if t.actor is None:
        units = patients(t, clause.subject)
    else:
        receiver = take_noun(clause, "to", "on")
        if receiver is None and not t.story.units:
            t.things.add(Thing(CardType.UNIT))
        units = patients(t, receiver) if receiver else [only(t.story.units)]
        if (noun.number or 0) < 0 and not receiver and texts.set_off_by(units[0]):
            source, units = units[0], [t.things.add(Thing(CardType.UNIT, side=1 - t.actor))]
    if owner and texts.changes_might(owner) and source is None:
        source = owner
    sign = -1 if noun.word == "shrink" else 1
    befall(t, Test.GAINS, units, source)
    for happening in t.happenings:
        happening.amount, happening.exact = noun.number or sign, noun.number is not None
