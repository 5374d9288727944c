"""Clauses about playing, activating, hiding and equipping."""

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, other, take, take_noun, verb
from answers.replays.meaning.things import anything, is_played, is_unit
from answers.replays.meaning.verbs.aiming import about, aim, both_halves, count_cards
from answers.replays.meaning.verbs.arrivals import arrival, brings, makes
from answers.replays.meaning.verbs.parts import doer, done, only_noun, set_going, the_object
from answers.replays.story import (
    ME,
    ON_BOARD,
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
from grammar.abilities.effects import Play
from grammar.abilities.facts import CardType
from grammar.abilities.references import Top
from grammar.abilities.terms import State, Verb, Word
from rules_engine.state.events import Note


@verb("play", "flip", "put")
def _plays(t: Telling, clause: Clause) -> None:
    noun = the_object(t, clause)
    if noun.word == "double-hit":
        both_halves(t, clause, noun)
        return
    means = take_noun(clause, "off")
    if clause.objects and clause.subject and t.actor is None:
        means = clause.subject
    placed = any(
        p.word == "there" or (p.noun and p.noun.sort is Sort.PLACE) for p in clause.phrases
    )
    if noun.word in v.TOKENS and means and placed and t.asked:
        t.things.one(means)
        noun.determiner, clause.subject = "the", None
        t.verbs["enter"](t, clause)
        return
    if noun.word in v.TOKENS and means:
        t.verbs["make"](t, clause)
        return
    if means:
        brings(t, t.things.one(means, lambda thing: thing.has(Play)), noun)
        return
    if noun.word == "buff" and not noun.details and (unit := take_noun(clause, "on")):
        clause.verb, clause.objects = "buff", [unit]
        t.verbs["buff"](t, clause)
        return
    if arrival(t, noun):
        t.verbs["enter"](t, clause)
        return
    if noun.word == "something":
        noun.word = "card"
    if clause.verb == "put" and not noun.names_a_spell:
        raise Unsure('"put" is not understood')
    things = t.things.all(noun, lambda thing: _is_playable(t, thing, clause.verb))
    if t.asked and things[1:] and clause.phrases:
        raise Unsure("it is not clear which of them that is said of")
    for thing in things:
        if thing.token is not None:
            only(things)
            makes(t, thing)
            return
        if _plays_itself(t, thing):
            take_noun(clause, "from", sort=Sort.PLACE)
            t.happen(Happening(Note.FINALIZE, thing))
        elif thing.kind is not CardType.SPELL and take(clause, "last-turn"):
            thing.side = t.actor if thing.side is None else thing.side
        elif t.asked and t.paid_for is t.story.deed_of(thing) and t.paid_for:
            t.happen(Happening(Note.FINALIZE, thing))
        elif t.asked and is_played(t.story, thing):
            raise Unsure("it has been played already")
        elif deed := _told_again(t, clause, thing):
            thing.place = Place.HIDDEN if clause.verb == "flip" else thing.place
            thing.side = t.actor if thing.side is None else thing.side
            about(t, clause, deed)
        else:
            _play(t, clause, thing, noun)


def _plays_itself(t: Telling, thing: Thing) -> bool:
    """Whether it has just been discarded, and says that it may then be played."""
    discarded = any(h.what is Verb.DISCARD and h.thing is thing for h in t.story.premises)
    return discarded and Verb.DISCARD in texts.set_off_by(thing, itself=True) and thing.has(Play)


def _is_playable(t: Telling, thing: Thing, word: str) -> bool:
    if word == "flip":
        return thing.place is Place.HIDDEN or texts.has_keyword(thing, Word.HIDDEN)
    chosen = any(thing in deed.targets for deed in t.story.deeds)
    played = t.story.deed_of(thing, Act.PLAY) and not _told_again(t, t.clause, thing)
    return anything(thing) and not (played or chosen)


def _told_again(t: Telling, clause: Clause, thing: Thing) -> Deed | None:
    """The play that "X that I played" or "does X draw if I flip it" says more of."""
    deed = t.story.deed_of(thing, Act.PLAY)
    supplied = deed is t.first_asked and t.story.mood is Mood.DOES and clause.joints == ["if"]
    same = thing.side is None or t.actor in (None, thing.side)
    return deed if "that" in clause.joints or (supplied and same) else None


def _play(t: Telling, clause: Clause, thing: Thing, noun: Noun) -> None:
    if thing.kind in (CardType.LEGEND, CardType.BATTLEFIELD):
        raise Unsure("that is not played")
    deed = t.do(Act.PLAY, thing, doer(t))
    if clause.verb == "flip":
        if thing.place is Place.ELSEWHERE:
            raise Unsure("a card is hidden only at the battlefield in question")
        thing.place = Place.HIDDEN
    elif thing.place in ON_BOARD and thing.kind is CardType.SPELL:
        if Verb.MOVE in texts.does(thing):
            raise Unsure("that card goes to no place")
        thing.place = None
    elif thing.place in ON_BOARD:
        deed.to, thing.place = thing.place, None
    count_cards(t, deed, noun)
    about(t, clause, deed)
    done(t, deed)


@verb("use", "activate")
def _uses(t: Telling, clause: Clause) -> None:
    noun = clause.card or the_object(t, clause)
    if clause.subject and clause.subject.names_a_spell and not clause.card and t.asked:
        if foe := take_noun(clause, "against"):  # "can Challenge use my unit against theirs"
            noun.others.append(foe)
        t.verbs["target"](t, clause)
        return
    if clause.negated and t.asked:
        thing = t.things.one(noun, texts.replaces_death)
        t.happen(Happening(Test.SAVED, by=thing))
        return
    if noun.sort is Sort.ABILITY:
        noun.word = "activated" if noun.word == "ability" else noun.word
        thing = t.ability(noun)[0]
    else:
        thing = t.things.one(noun, lambda x: x.kind is CardType.SPELL or texts.has_ability(x))
    if thing.token == "Gold" and not (t.asked and thing.maker):
        raise Unsure("what it pays for is not played")
    earlier = t.story.deed_of(thing, Act.PLAY, Act.ACTIVATE)
    if earlier and thing.kind is CardType.SPELL:
        if noun.card is None or (t.asked and t.actor == thing.side):
            raise Unsure("it has been played already")
        thing = t.things.fresh(noun)
    elif None not in (t.actor, thing.side) and t.actor != thing.side and clause.card:
        thing = t.things.fresh(noun)
    if (
        any(phrase.word == "earlier" for phrase in clause.phrases)
        and thing.kind is CardType.SPELL
        and noun.word == "it"
    ):
        raise Unsure("it is not clear what has been used")
    permanent = thing.kind is not CardType.SPELL and not texts.has_ability(thing)
    if permanent and (thing.place is Place.HIDDEN or (clause.card and texts.set_off_by(thing))):
        if Verb.PLAY not in texts.set_off_by(thing) and clause.card:
            raise Unsure("that card is no verb")
        deed = t.do(Act.PLAY, thing, doer(t))
    else:
        deed = t.use(thing, None if clause.passive else doer(t))
    inward = next((p for p in clause.phrases if _leads_in(p)), None)
    if clause.card and thing.has(Top) and thing.has(Play) and inward and not t.asked:
        clause.phrases.remove(inward)  # "I Hook it in" and "I Hook into it" are of the new unit
        for target in clause.objects if inward.noun else ():
            aim(t, deed, target)
        brings(t, thing, inward.noun or only_noun(clause.objects))
    elif clause.card:
        targets = clause.objects or [
            n for n in (clause.antecedent,) if n and "that" in clause.joints
        ]
        for target in targets:
            aim(t, deed, target)
        if (ally := take_noun(clause, "with")) is not None:
            if ally.number or not (
                clause.objects or texts.choices(thing, Thing(CardType.UNIT))[1:]
            ):
                raise Unsure('"with" is not understood here')
            aim(t, deed, ally)
            if not clause.objects and t.things.one(ally).side == other(t.actor or ME):
                raise Unsure("it is not clear what that unit is used for")
        if (origin := take_noun(clause, "from", sort=Sort.PLACE)) and origin.word != "hidden":
            if not deed.targets:
                raise Unsure("it does not say what is there")
            t.things.put(deed.targets[0], origin)
        elif origin:
            thing.place = Place.HIDDEN
    about(t, clause, deed)
    done(t, deed)


def _leads_in(phrase: Phrase) -> bool:
    return phrase.noun.is_object and phrase.word == "into" if phrase.noun else phrase.word == "in"


@verb("legal")
def _is_that_legal(t: Telling, clause: Clause) -> None:
    if not t.story.deeds:
        raise Unsure("it does not say what is done")
    t.deed = t.first_asked = t.story.deeds[-1]
    t.deed.asked = True
    done(t, t.deed)


@verb("hide")
def _hides(t: Telling, clause: Clause) -> None:
    thing = t.things.one(the_object(t, clause))
    if thing.card is None:
        thing.marks.append("Hidden")
    where = take_noun(clause, "at", "on", "in", sort=Sort.PLACE)
    if (where and t.things.where(where) is Place.BASE) or thing.place is Place.BASE:
        raise Unsure("a card is hidden at a battlefield")
    if take(clause, "last-turn") or clause.state:
        thing.side, thing.place = t.actor if thing.side is None else thing.side, Place.HIDDEN
        return
    thing.place = None
    done(t, t.do(Act.HIDE, thing, doer(t)))


@verb("equip", "wear")
def _equips(t: Telling, clause: Clause) -> None:
    nouns = [*clause.objects, take_noun(clause, "to", "on", "into", "with")]
    nouns += [clause.subject or clause.antecedent] if t.actor is None else []
    things = [*dict.fromkeys(t.things.one(n) for n in nouns if n and n.word != "something")]
    gear = [thing for thing in things if thing.kind is CardType.GEAR]
    gear = gear or t.things.known(lambda thing: thing.is_equipment and not thing.wearer)
    piece = only(gear) if gear else t.things.add(Thing(CardType.GEAR, text="equipment"))
    piece.text = piece.text or (None if piece.card else "equipment")
    units = [thing for thing in things if thing.is_unit]
    if not units and t.things.known(is_unit):
        raise Unsure("it does not say which unit")
    unit = only(units) if units else t.things.add(Thing(CardType.UNIT, implied=True))
    if not piece.is_equipment or len(things) > len(units) + (piece in things):
        raise Unsure("that is no Equipment")
    if clause.verb == "wear" and t.asked:
        if piece.wearer is not unit:
            raise Unsure("it does not say that it is worn")
        t.happen(Happening(State.EQUIPPED, unit))
    elif clause.verb == "wear" or (clause.state and not t.asked):
        piece.wearer = unit
    elif t.actor is None and t.story.deed_of(piece):
        t.story.deeds[-1].reaches += [unit] * (not unit.implied)
        t.happen(Happening(Verb.ATTACH, piece))
        t.happen(Happening(State.EQUIPPED, unit)) if not unit.implied else None
    else:
        deed = t.do(Act.ACTIVATE, piece, doer(t))
        deed.targets, deed.using = [unit], ["Equip"]
        done(t, deed)


@verb("repeat", "accelerate")
def _pays_for(t: Telling, clause: Clause) -> None:
    thing = t.things.one(the_object(t, clause))
    pays_for(t, thing, clause.verb)


def pays_for(t: Telling, thing: Thing, cost: str) -> None:
    deed = t.story.deed_of(thing, Act.PLAY)
    replayed = any(d.thing and d.thing.has(Play) and thing in d.targets for d in t.story.deeds)
    brought = deed is None and (replayed or thing.place in (Place.DECK, Place.TRASH))
    if brought and t.asked and t.story.mood is Mood.CAN and cost != "additional-cost":
        thing.marks += ["Accelerate"] * (thing.card is None and cost == "accelerate")
        t.happen(Happening(Test.MAY_PAY, thing, cost=Word(cost.title())))
        return
    if brought:
        raise Unsure("it is played by another card")
    if deed and t.asked and deed is not t.deed:
        raise Unsure("a cost is paid as the card is played, and not afterwards")
    deed = deed or t.do(Act.PLAY, thing, t.actor)
    if thing.card is None and cost == "accelerate":
        thing.marks.append("Accelerate")
    t.things.repeated |= {thing} if cost == "repeat" else set()
    deed.using.append("additional cost" if cost == "additional-cost" else cost.title())
    deed.asked, t.deed = deed.asked or t.asked, deed
    done(t, deed)


@verb("ambush")
def _ambushes(t: Telling, clause: Clause) -> None:
    clause.verb = "play"
    _plays(t, clause)
    if t.deed is None or t.deed.to is None:
        raise Unsure("it does not say where")


@verb("end-turn")
def _ends_turn(t: Telling, clause: Clause) -> None:
    done(t, t.do(Act.END_TURN, None, t.actor))


@verb("resolve", "mistarget")
def _resolves(t: Telling, clause: Clause) -> None:
    if t.asked:
        t.verbs["work"](t, clause)
        return
    if t.actor is not None:
        raise Unsure("it is not clear what resolves")
    thing = t.source(clause.subject, lambda each: t.story.deed_of(each, Act.PLAY, Act.ACTIVATE))
    if thing and not t.story.deed_of(thing):
        set_going(t, thing)
    deed, later, deeds = t.story.deed_of(thing), t.earlier_than, t.story.deeds
    if deed and later and "after" in clause.joints and deeds.index(later) < deeds.index(deed):
        deeds.remove(later)  # "units that move in after it has resolved"
        deeds.append(later)
    if clause.verb == "mistarget":
        t.happen(Happening(Note.MISTARGET, by=thing))
    else:
        t.resolved.add(thing)
        t.settled()
