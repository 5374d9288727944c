"""Clauses about what a card chooses, where it goes and what it answers."""

from itertools import pairwise

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import can_make, is_played, is_unit
from answers.replays.meaning.verbs.arrivals import brings
from answers.replays.meaning.verbs.parts import befall, doer, done, only_noun, patients, set_going
from answers.replays.story import (
    ME,
    ON_BOARD,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Place,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.effects import Add, Choose, Play
from grammar.abilities.facts import CardType
from grammar.abilities.references import Every
from grammar.abilities.terms import Verb, Zone
from rules_engine.state.events import Note

ORDINALS = ("first", "second", "third", "fourth")


def count_cards(t: Telling, deed: Deed, noun: Noun) -> None:
    """ "As my third card" puts two before it."""
    for number, ordinal in enumerate(ORDINALS):
        if ordinal in noun.details:
            if number and noun.word in ("unit", "gear", "equipment"):
                raise Unsure("the earlier ones would have to be of that type")
            deed.using.append(f"card {number}")


def about(t: Telling, clause: Clause, deed: Deed) -> None:
    """Take what the clause adds to a play or an activation."""
    thing = deed.thing
    assert thing is not None
    if origin := take_noun(clause, "from", sort=Sort.PLACE):
        place = t.things.where(origin)
        if place in ON_BOARD and deed.targets:
            t.things.put(deed.targets[0], origin)
        else:
            thing.place = place
    if (nth := take_noun(clause, "as")) is not None:
        if nth.word not in ("card", "something", "spell") or not set(ORDINALS) & set(nth.details):
            raise Unsure('"as" is not understood')
        count_cards(t, deed, nth)
    _aim_what_is_answered(t, clause, deed)
    while target := take_noun(clause, "on", "into", "at", "against"):
        aim(t, deed, target)
    twice = take(clause, "twice")
    if twice and (
        len(deed.targets) != 1
        or not (thing in t.things.repeated or texts.choices(thing, deed.targets[0])[1:])
    ):
        raise Unsure('"twice" is not understood')
    deed.targets *= 2 if twice else 1
    _destination(t, clause, deed)
    if damage := take_noun(clause, "for", sort=Sort.NUMBER):
        if Verb.DAMAGE in texts.does(thing) and deed.targets:
            t.happen(Happening(Verb.DAMAGE, deed.targets[0], by=thing, amount=damage.number))
        elif damage.number != 0 or thing.place is not Place.HIDDEN:
            raise Unsure('"for" is not understood')
    if might := take_noun(clause, "to", sort=Sort.NUMBER):
        t.happen(Happening(Test.MIGHT_BECOMES, only(deed.targets), by=thing, amount=might.number))
    if gain := take_noun(clause, "for", sort=Sort.GAIN):
        _check_the_gain(thing, gain)
    if take(clause, "self"):
        for unit in deed.targets:
            unit.side = thing.side if unit.side is None else unit.side
    if made := take_noun(clause, "for"):
        token = t.things.one(made)
        if token.token is None or not can_make(thing, token):
            raise Unsure('"for" is not understood')
        token.maker = thing


def _aim_what_is_answered(t: Telling, clause: Clause, deed: Deed) -> None:
    """In "in response to Challenge on my unit", the unit is Challenge's target."""
    for first, second in pairwise([*clause.phrases]):
        spell = first.noun if first.word == "answering" else None
        if spell and spell.card and second.word == "on" and second.noun and second.noun.is_object:
            clause.phrases.remove(first)
            clause.phrases.remove(second)
            answers(t, deed, spell)
            answered = t.story.deed_of(t.things.one(spell))
            assert answered is not None
            aim(t, answered, second.noun)


def _check_the_gain(thing: Thing, gain: Noun) -> None:
    """ "For Power" adds nothing if Power is what the card gives."""
    adds = [part for part in texts.parts(thing) if isinstance(part, Add)]
    gives = {
        "power": any(add.power for add in adds),
        "energy": any(add.energy for add in adds),
        "pump": gain.number in texts.might_amounts(thing),
        "draw": Verb.DRAW in texts.does(thing),
    }
    if not gives.get(gain.word):
        raise Unsure("the card gives no such thing")


def _destination(t: Telling, clause: Clause, deed: Deed) -> None:
    thing = deed.thing
    assert thing is not None
    stands = not thing.has(Play) and all(p.word not in ("to", "into") for p in clause.phrases)
    noun = take_noun(clause, "to", "into", "on", "at", "in", sort=Sort.PLACE)
    there, inward = take(clause, "there"), take(clause, "in") if _has_bare_in(clause) else None
    take(clause, "back", "out")
    there = there or _into_a_fight(t, clause)
    if not (noun or there or inward):
        return
    place = t.things.where(noun) if noun else Place.HERE
    if place in (Place.HERE, Place.BATTLEFIELD) and _chooses_a_battlefield(thing):
        return
    if thing.kind is CardType.SPELL and not deed.targets and _moves_ones_own(thing):
        deed.targets.append(own_unit(t, thing))
    if deed.act is Act.PLAY and thing.kind is not CardType.SPELL:
        in_place = thing.place is Place.HIDDEN and place in (Place.HERE, Place.BATTLEFIELD)
        deed.to = None if in_place else place
    elif place is Place.HAND and Verb.PUT in texts.does(thing):
        return
    elif Verb.MOVE in texts.does(thing) and deed.targets:
        t.happen(Happening(Verb.MOVE, deed.targets[0], by=thing, place=place))
    elif (there or (stands and deed.targets)) and Verb.MOVE not in texts.does(thing):
        for unit in deed.targets:
            if noun or unit.place is not Place.BASE:
                t.things.put(unit, noun or Noun(Sort.PLACE, "battlefield", "the"))
    elif thing.has(Play) and deed.targets:
        t.happen(Happening(Note.FINALIZE, deed.targets[0], place=place))
    else:
        raise Unsure("that card goes to no place")


def _chooses_a_battlefield(spell: Thing) -> bool:
    """And harms what is there, which is then wherever the story's units stand."""
    pools = (part.among for part in texts.parts(spell) if isinstance(part, Choose))
    arena = any(isinstance(pool, Every) and pool.zones == (Zone.BATTLEFIELDS,) for pool in pools)
    return arena and spell.kind is CardType.SPELL and Verb.MOVE not in texts.does(spell)


def _into_a_fight(t: Telling, clause: Clause) -> Phrase | None:
    """ "Into my attack" is to the battlefield where it is going on."""
    for phrase in clause.phrases:
        fight = phrase.noun
        if (
            phrase.word == "into"
            and fight
            and fight.word in ("attack", "fight", "combat", "showdown")
        ):
            if fight.word == "attack" and fight.side is not None and not t.story.attack:
                t.story.attacker = fight.side
            t.story.showdown |= not t.story.attack
            clause.phrases.remove(phrase)
            return phrase
    return None


def _moves_ones_own(spell: Thing) -> bool:
    friendly = texts.is_for_friends(spell, Thing(CardType.UNIT))
    return Verb.MOVE in texts.does(spell) and bool(friendly)


def own_unit(t: Telling, spell: Thing) -> Thing:
    """What "I Flash to base" moves: the one unit that may be that player's, or else a new one."""
    ours = t.things.known(lambda unit: unit.is_unit and unit.side in (spell.side, None))
    if ours:
        return only(ours)
    if any(deed.thing is not spell and deed.uses for deed in t.story.deeds):
        raise Unsure("it does not say what is chosen")
    return t.things.add(Thing(CardType.UNIT, side=spell.side))


def _has_bare_in(clause: Clause) -> bool:
    return any(phrase[:2] == ("in", None) for phrase in clause.phrases)


def aim(t: Telling, deed: Deed, noun: Noun) -> None:
    thing = deed.thing
    assert thing is not None
    if texts.counters(thing) and (noun.sort is Sort.ABILITY or not _is_beside(t, thing, noun)):
        ability = noun.sort is Sort.ABILITY
        target = t.ability(noun)[0] if ability else _countered(t, deed, noun)
        deed.targets.append(target)
        if victim := take_noun(t.clause, "on"):
            t.answer(deed, target, ability=ability)
            aimed = t.story.deed_of(target)
            if aimed is None:
                raise Unsure("it is not clear what chooses that unit")
            aim(t, aimed, victim)
            return
        ability = ability or (not is_played(t.story, target) and bool(t.story.deed_of(target)))
        t.answer(deed, target, ability=ability)
        return

    def could_be(other: Thing) -> bool:
        return other is not thing and texts.chooses(thing, other)

    if _plays_from_the_trash(thing) and noun.sort is Sort.THING and not noun.place:
        brings(t, thing, noun)
        return
    if noun.word == "self" and thing.is_unit:
        deed.targets.append(thing)
        return
    if noun.word == "target" and noun.of and noun.of.card:
        owner = t.things.one(noun.of)
        if t.story.deed_of(owner) is None:
            t.answer(deed, owner, ability=owner.kind is CardType.GEAR)
        deed.link = Link.RESPONSE
    for target in t.things.all(noun, could_be):
        if "own" in noun.details and thing.side is None:
            thing.side = target.side
        if thing.is_equipment and deed.act is Act.PLAY and not target.is_unit:
            raise Unsure("only a unit is equipped")
        (deed.targets if could_be(target) or thing.card is None else deed.reaches).append(target)
        if thing.card is None and thing.text is None and target.is_unit:
            thing.text = "choose"
        elif not (
            could_be(target) or thing.is_equipment or (texts.reaches_others(thing) and not t.asked)
        ):
            raise Unsure("that card chooses no such thing")


def _plays_from_the_trash(thing: Thing) -> bool:
    """And chooses nothing else, so "I Fizz it" can only be of the card that is played."""
    chooses = any(texts.chooses(thing, Thing(kind)) for kind in (CardType.UNIT, CardType.GEAR))
    return thing.has(Play) and texts.looks_in(thing, Zone.TRASH) and not chooses


def _is_beside(t: Telling, counter: Thing, noun: Noun) -> bool:
    """Some counters also choose a unit."""
    unit = Thing(CardType.UNIT)
    return texts.chooses(counter, unit) and noun.word == "unit"


def _countered(t: Telling, deed: Deed, noun: Noun) -> Thing:
    if noun.sort is not Sort.PRONOUN:
        return t.things.one(noun)
    others = [d.thing for d in t.story.deeds if d is not deed and d.thing]
    spells = t.things.known(lambda thing: thing.kind is CardType.SPELL and thing is not deed.thing)
    return only(others[-1:] or spells)


def both_halves(t: Telling, clause: Clause, noun: Noun) -> None:
    """ "Both halves of Falling Star into one unit"."""
    spells = t.things.known(lambda thing: thing.kind is CardType.SPELL)
    thing = t.things.one(noun.of) if noun.of else only(spells)
    take_noun(clause, "for", sort=Sort.NUMBER)
    deed = t.story.deed_of(thing) or t.do(Act.PLAY, thing, t.actor)
    deed.asked, t.deed = deed.asked or t.asked, deed
    target = take_noun(clause, "on", "into", "at", "to") or only_noun(clause.objects, but=noun)
    deed.targets += [t.things.one(target, is_unit)] * 2
    if texts.most_targets(thing, deed.targets[0]) < 2 and thing not in t.things.repeated:
        raise Unsure("the card chooses only once")
    if noun.number not in (None, len(texts.choices(thing, deed.targets[0]))):
        raise Unsure("the card does not choose so many times")
    done(t, deed)


@verb("target")
def _targets(t: Telling, clause: Clause) -> None:
    subject, means = clause.subject, take_noun(clause, "with")
    if subject and subject.word == "double-hit":
        both_halves(t, clause, subject)
        return
    if clause.objects and clause.objects[0].word == "double-hit":
        both_halves(t, clause, clause.objects[0])
        return
    noun = only_noun(clause.objects)
    means = means or take_noun(clause, "with", sort=Sort.ABILITY)
    if t.actor is not None and not means:  # "I pick it for Challenge"
        means = take_noun(clause, "for")
    thing = t.source(means or subject, lambda thing: texts.chooses(thing, Thing(CardType.UNIT)))
    if thing is None:
        last = next((d for d in reversed(t.story.deeds) if d.thing and not d.targets), None)
        goes_on = last and last.thing and "and" in clause.joints and last.thing.side == t.actor
        thing = (last.thing if last and goes_on else None) or t.spell("choose")
        thing.implied |= thing.card is None
    if t.asked and t.story.mood is not Mood.CAN and t.story.deed_of(thing):
        t.happen(Happening(Verb.CHOOSE, t.things.one(noun, is_unit), by=thing))
        return
    if t.asked and t.story.mood is Mood.DOES and thing.kind is CardType.SPELL:
        raise Unsure("whether it targets is a matter of its text")
    if t.asked and texts.others_choose(thing):
        raise Unsure("it is another player who chooses")
    if texts.replaces_death(thing) or (
        noun.card
        and CardType.GEAR in noun.card.facts.types
        and not texts.chooses(thing, Thing(CardType.GEAR))
    ):
        raise Unsure("it is not clear what is chosen")
    deed = t.story.deed_of(thing) or set_going(t, thing)
    if deed.act is Act.MOVE and t.asked:  # it is the trigger that chooses, and not the move
        deed.asked, thing.side = False, ME if thing.side is None else thing.side
        befall(t, Verb.CHOOSE, patients(t, noun, thing), thing)
        return
    deed.asked, t.deed = deed.asked or t.asked, deed
    if thing.side is None:
        thing.side = t.actor
    aim(t, deed, noun)
    about(t, clause, deed)
    done(t, deed)


@verb("respond")
def _responds(t: Telling, clause: Clause) -> None:
    answered = take_noun(clause, "to") or take_noun(clause, "to", sort=Sort.ABILITY)
    answered = answered or next(iter(clause.objects), None)
    if means := take_noun(clause, "with"):
        thing = t.things.one(means)
        if thing.kind is not CardType.SPELL and texts.has_ability(thing):
            raise Unsure("it may be played or activated")
        deed = t.do(Act.PLAY, thing, doer(t))
        about(t, clause, deed)
    elif t.asked:
        deed = t.do(Act.PLAY, t.spell(speed="Reaction"), doer(t))
    else:  # "they respond by ..." tells the deed in a clause of its own
        t.link, t.earlier_than = Link.RESPONSE, None
        if answered and not t.story.deed_of(played := t.things.one(answered)):
            t.use(played)
            t.link = Link.RESPONSE
        return
    deed.link = Link.RESPONSE
    if answered:
        answers(t, deed, answered)
    done(t, deed)


def answers(t: Telling, deed: Deed, noun: Noun) -> None:
    if noun.sort is Sort.ABILITY:
        t.answer(deed, t.ability(noun)[0], ability=True)
    else:
        t.answer(deed, _countered(t, deed, noun))
