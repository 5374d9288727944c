"""Clauses about what a player or unit comes away with: cards, points, tokens and Might."""

from dataclasses import replace

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import described
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import Fits, anything, can_make, is_unit, only
from answers.replays.meaning.verbs.arrivals import brings, made_by, makes
from answers.replays.meaning.verbs.effects import readies_runes
from answers.replays.meaning.verbs.gifts import counts_now, keyword
from answers.replays.meaning.verbs.parts import able, befall, employ, only_noun, patients, set_going
from answers.replays.meaning.verbs.payments import priced
from answers.replays.meaning.verbs.triggers import countered
from answers.replays.story import (
    ME,
    THEM,
    Happening,
    Place,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.effects import Move, Play
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb

_GAINS = {
    "card": Verb.DRAW,
    "draw": Verb.DRAW,
    "rune": Verb.CHANNEL,
    "xp": Verb.GAIN_XP,
    "point": Verb.GAIN_POINTS,
}


_SCORING = {"hold": Verb.HOLD, "conquer": Verb.CONQUER}


_MARKED = {"exhaust-ed": "exhausted", "stun-ed": "stunned", "empower-ed": "empowered"}
_PERFORMED = {"draw": Verb.DRAW, "channel": Verb.CHANNEL, "discard": Verb.DISCARD}


def _origin(t: Telling, clause: Clause, noun: Noun | None, fits: Fits) -> Thing | None:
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


def _for_a_player(t: Telling, clause: Clause, what: Verb, noun: Noun | None) -> Happening:
    def fits(thing: Thing) -> bool:
        return what in texts.does(thing)

    source = _origin(t, clause, noun, fits)
    if noun and "extra" in noun.details and source is None:
        source = only(t.things.known(fits))
    if clause.subject and t.player(clause.subject) is None:
        source = source or t.source(clause.subject, fits)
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
    _for_a_player(t, clause, _PERFORMED[clause.verb], noun)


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
        noun = _last_gain(t) or noun
    if noun.word in ("assault", "shield") and noun.of and t.asked and clause.verb == "get":
        counts_now(t, noun)
    elif noun.word in v.TOKENS and (t.asked or clause.verb == "make"):
        _tokens(t, clause, noun)
    elif noun.word in ("pump", "shrink", "might") and noun.sort is Sort.GAIN:
        _might(t, clause, noun)
    elif clause.verb in ("keep", "lose"):
        _keeps(t, clause, noun)
    elif not t.asked:
        if noun.word != "buff":
            t.verbs["have"](t, clause)
        else:
            _buff(t, clause, noun)
    elif noun.sort is Sort.ABILITY:
        times, noun.number = noun.number, None
        source, kind = t.ability(noun)
        _origin(t, clause, None, lambda thing: thing is source)
        t.happen(Happening(Test.TRIGGERS, by=source, kind=kind, amount=times))
    elif noun.word in ("stun", "damage") and t.actor is not None:
        what = Verb(noun.word)
        source = _origin(t, clause, noun, able(what)) or only(t.things.known(able(what)))
        t.happen(
            Happening(Test.DEALS if what is Verb.DAMAGE else what, by=source, amount=noun.number)
        )
    elif noun.word == "rune" and _is_of_readying(t, clause, noun):
        take(clause, "ready")
        readies_runes(t, noun, None)
    elif noun.word in _GAINS:
        _for_a_player(t, clause, _GAINS[noun.word], noun)
    elif scoring := _SCORING.get(noun.word.removesuffix("-point")):
        _for_a_player(t, clause, Verb.GAIN_POINTS, noun).kind = None if noun.of else scoring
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


def _last_gain(t: Telling) -> Noun | None:
    """What "that" is in "does it keep that"."""
    gains = [each for each in t.story.premises if each.what in (Test.GAINS, Verb.BUFF)]
    if len(gains) != 1:
        return None
    if gains[0].what is Verb.BUFF:
        return Noun(Sort.GAIN, "buff")
    return Noun(Sort.GAIN, "pump", number=gains[0].amount) if gains[0].exact else None


def _is_of_readying(t: Telling, clause: Clause, noun: Noun) -> bool:
    """Whether "do I get the runes" can only mean those that a card readies."""
    sourced = noun.of is not None or any(phrase.noun for phrase in clause.phrases)
    back = any(phrase.word == "back" for phrase in clause.phrases)
    return not (sourced or back or t.things.known(able(Verb.CHANNEL)))


def _buff(t: Telling, clause: Clause, noun: Noun) -> None:
    source = _origin(t, clause, noun, able(Verb.BUFF))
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
    happening = _for_a_player(t, clause, Verb.CREATE, noun)
    happening.by = happening.by or only(makers)


def _might(t: Telling, clause: Clause, noun: Noun) -> None:
    owner = t.things.one(noun.of, is_unit) if noun.of and noun.of.sort is Sort.PRONOUN else None
    source = _origin(t, clause, None if owner else noun, texts.changes_might)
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


def _buffed(t: Telling, unit: Thing) -> Thing:
    """To keep a buff, it must have had one."""
    if "buffed" not in unit.marks and not t.things.known(able(Verb.BUFF)):
        unit.marks.append("buffed")
    return unit


def _keeps(t: Telling, clause: Clause, noun: Noun) -> None:
    if not t.asked:
        raise Unsure("it does not say how")
    if noun.word == "buff":
        t.happen(Happening(State.BUFFED, _buffed(t, only(patients(t, clause.subject)))))
    elif noun.word == "point" and t.actor is not None and not noun.details:
        _for_a_player(t, clause, Verb.GAIN_POINTS, noun)
    elif noun.word in ("card", "draw") and t.actor is not None:
        _for_a_player(t, clause, Verb.DRAW, noun)
    elif noun.sort is Sort.KEYWORD and t.actor is None:
        t.verbs["have"](t, clause)
    elif noun.word in ("equipment", "gear") and t.actor is None:
        unit = only(patients(t, clause.subject))
        worn = t.things.known(lambda gear: gear.wearer is unit)
        if set(noun.details) - {"other"} or noun.number or worn[1:]:
            raise Unsure("it is not clear which Equipment is meant")
        if noun.details or not worn or texts.replaces_death(worn[0]):
            t.things.equip(unit)
        t.happen(Happening(State.EQUIPPED, unit))
    elif noun.card and noun.card.facts.might_bonus is not None and t.actor is None:
        unit = only(patients(t, clause.subject))
        if t.things.known(lambda gear: gear.is_equipment and gear.card is not noun.card):
            raise Unsure("it is not clear which Equipment is meant")
        take(clause, "equip-ed")
        t.things.one(replace(noun, of=None)).wearer = unit
        t.things.identify(noun, only(t.things.known(lambda gear: gear.wearer is unit)))
        t.happen(Happening(State.EQUIPPED, unit))
    elif noun.word in ("control", "battlefield") and t.actor is not None and not noun.of:
        t.happen(Happening(Test.CONTROLS, side=t.actor))
    elif noun.is_object and t.actor is not None:
        t.happen(Happening(Test.SURVIVES, t.things.one(noun)))
    else:
        raise Unsure("it is not clear what is kept")


def _stays_damaged(t: Telling, clause: Clause, noun: Noun) -> None:
    source = take_noun(clause, "from", "off") or noun.of
    hurt = take_noun(clause, "on")
    unit = only(patients(t, hurt) if hurt or t.story.units else [t.things.add(Thing(CardType.UNIT))])
    asked, t.asked = t.asked, False
    if source:
        befall(t, Verb.DAMAGE, [unit], t.things.one(source))
    t.asked = asked
    t.happenings = []
    t.happen(Happening(State.DAMAGED, unit))


def _escapes(t: Telling, unit: Thing) -> None:
    """ "Does it stay" asks whether the card that has chosen it takes it away."""
    threats = [d.thing for d in t.story.deeds if d.thing and unit in (*d.targets, *d.reaches)]
    threats = [card for card in threats if Verb.PUT in texts.does(card)]
    if len(threats) != 1 or t.story.attack or t.story.has(Verb.RECALL, Move):
        raise Unsure("it does not say where")
    t.happen(Happening(Verb.LEAVE, unit, negated=True))


@verb("stay", "sit")
def _stays(t: Telling, clause: Clause) -> None:
    noun = clause.subject
    if not t.asked:
        t.verbs["be"](t, clause)
        return
    if take(clause, "buff-ed"):
        clause.objects = [Noun(Sort.GAIN, "buff")]
        _keeps(t, clause, clause.objects[0])
        return
    if states := [p.word for p in clause.phrases if p.word.endswith("-ed") or p.word == "ready"]:
        unit = only(patients(t, noun))
        told = {*unit.marks, *["ready"] * ("exhausted" in unit.lacks)}
        if not told.issuperset(_MARKED.get(state, state) for state in states):
            raise Unsure("it does not say how it came to be so")
    if noun and noun.word == "damage" and not noun.details:
        _stays_damaged(t, clause, noun)
        return
    if noun and noun.sort is Sort.GAIN:
        clause.subject, clause.objects = take_noun(clause, "on"), [noun]
        clause.verb = "keep"
        _gets(t, clause)
        return
    if noun and not any(phrase.noun or phrase.word.endswith("ed") for phrase in clause.phrases):
        thing = t.things.one(noun)
        if thing.place is Place.HIDDEN and not t.story.deed_of(thing):
            take(clause, "there")
            t.happen(Happening(Test.IS_IN, thing, place=Place.HERE))
            return
        take(clause, "there", "out")
        _escapes(t, thing)
        return
    t.verbs["be"](t, clause)
