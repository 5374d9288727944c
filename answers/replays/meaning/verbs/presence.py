"""Clauses about what is there: "Karthus out", "it has a buff", "I have no units"."""

from dataclasses import replace

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import describe
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.aiming import about, both_halves, count_cards
from answers.replays.meaning.verbs.fights import attack
from answers.replays.meaning.verbs.parts import befall, only_noun, set_going
from answers.replays.story import (
    ME,
    THEM,
    Act,
    Happening,
    Link,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.passives import MayPlayTo
from grammar.abilities.terms import State, Verb, Word

_NONE_OF = {"unit": "units", "gear": "gear", "card": "hand", "nothing": "units"}


@verb("")
def _mention(t: Telling, clause: Clause) -> None:
    """No verb: "Karthus out", "Gust on my unit", "5 Might vs 5 Might"."""
    noun = clause.subject
    if noun is None:
        return
    if noun.word == "double-hit":
        both_halves(t, clause, noun)
        return
    if not noun.is_object:
        present(t, noun)
        return
    if t.has_asked and not (noun.card or noun.place or clause.phrases or "out" in noun.details):
        raise Unsure("nothing is said of that")
    if noun.number is not None and pile_of(noun):
        present(t, noun)
        return
    thing = t.things.all(noun)[0]
    if thing.is_unit and (foe := take_noun(clause, "against")):
        attack(t, t.things.all(noun), t.things.all(foe)).reversible = True
    elif thing.is_equipment and any(phrase.word == "on" for phrase in clause.phrases):
        clause.verb = "wear"
        t.verbs["wear"](t, clause)
    elif thing.kind is CardType.SPELL and thing.place is None and not t.story.deed_of(thing):
        deed = t.use(thing)
        count_cards(t, deed, noun)
        about(t, clause, deed)
        if "out" in noun.details:
            t.settled()
    elif _is_used_on(clause, thing) and not t.story.deed_of(thing):
        about(t, clause, set_going(t, thing))
    elif any(phrase.word == "as" for phrase in clause.phrases) or _is_played_next(t, clause, thing):
        about(t, clause, t.do(Act.PLAY, thing, t.story.deeds[-1].side if t.story.deeds else None))
    elif "after" in clause.joints and texts.greets_units(thing) and not t.story.deed_of(thing):
        deed = t.do(Act.PLAY, thing)  # "can I Gust it after Watcher"
        deed.reaches += [unit for unit in t.story.units if unit is not thing]
    elif thing.is_unit and _walks_in(clause, thing) and not t.story.deed_of(thing):
        clause.verb = "move"
        t.verbs["move"](t, clause)
    elif rival := take_noun(clause, "against"):
        t.use(t.things.one(rival))
    else:
        present(t, noun)


def _walks_in(clause: Clause, unit: Thing) -> bool:
    """ "Kai'Sa onto an empty battlefield", unless she could be played there."""
    inward = (p.noun for p in clause.phrases if p.word == "into" and p.noun)
    empty = any(noun.sort is Sort.PLACE and "empty" in noun.details for noun in inward)
    return empty and not unit.has(MayPlayTo, Word.AMBUSH)


def _is_used_on(clause: Clause, thing: Thing) -> bool:
    """ "Solari Chief on a stunned unit"."""
    aimed = any(p.word == "on" and p.noun and p.noun.is_object for p in clause.phrases)
    return aimed and thing.card is not None and texts.chooses(thing, Thing(CardType.UNIT))


def _is_played_next(t: Telling, clause: Clause, thing: Thing) -> bool:
    """The "Cithria" of "I play a unit and then Cithria"."""
    last = t.story.deeds[-1] if t.story.deeds else None
    follows = "then" in clause.joints and last is not None and last.act is Act.PLAY
    return follows and not t.story.deed_of(thing) and not thing.bystander


def present(t: Telling, noun: Noun, side: int | None = None) -> None:
    """Something is there, or is not."""
    side = side if noun.side is None else noun.side
    if "no" in noun.details or noun.word == "nothing":
        _absent(t, noun, side)
        return
    if (
        noun.sort is Sort.PLACE
        and side is not None
        and t.clause.verb in ("control", "have")
        and (noun.card or t.clause.verb == "control")
    ):
        t.things.where(replace(noun, side=None if noun.card else side))
        if t.story.holder not in (None, side):
            raise Unsure("it speaks of two battlefields")
        t.story.holder = side
        return
    if noun.number is not None and (pile := pile_of(noun)):
        t.things.counted.add(noun)
        holder = noun.place.side if noun.place else None
        t.story.tallies[next(s for s in (holder, side, ME) if s is not None), pile] = noun.number
        return
    if noun.word == "buff" and (unit := take_noun(t.clause, "on")):
        equip_or_describe(t, t.things.one(unit), noun)
        return
    if noun.sort is Sort.PLACE and noun.details == ["empty"] and noun.word != "battlefield":
        zone = "units" if noun.word == "board" else noun.word
        anyones = side is None and zone == "units"
        t.story.bare.update((each, zone) for each in ((ME, THEM) if anyones else (side or ME,)))
    elif noun.sort is Sort.ABILITY and {"on-chain", "out"} & set(noun.details):
        _is_on_the_chain(t, t.ability(noun)[0])
    elif noun.word in ("point", "xp") and noun.number is not None:
        t.story.tallies[side or ME, "xp" if noun.word == "xp" else "points"] = noun.number
    else:
        for thing in t.things.all(noun):
            thing.side = side if thing.side is None else thing.side
            thing.bystander = bool(thing.card or "out" in noun.details) and not t.story.deed_of(
                thing
            )
            thing.lone |= noun.number == 1 and thing.is_unit and _on_the_board(noun)
            if (
                thing.lone
                and thing.side is None
                and (noun.place is None or noun.place.side is None)
            ):
                t.story.bare.update((side, "units") for side in (ME, THEM))
            if "on-chain" in noun.details:
                if not t.story.deed_of(thing):
                    t.use(thing)
                _is_on_the_chain(t, None)


def pile_of(noun: Noun) -> str | None:
    """Of "7 runes" and "2 cards in my trash"."""
    if set(noun.details) - {"only", "out"}:
        return None
    if noun.word == "card" and noun.place and noun.place.word == "trash":
        return "trash"
    return "runes" if noun.word == "rune" else None


def _on_the_board(noun: Noun) -> bool:
    return noun.place is None or noun.place.word == "board"


def _is_on_the_chain(t: Telling, source: Thing | None) -> None:
    deed = t.deed or t.earlier_than
    if source and t.happenings and not t.deed and not t.asked:
        t.responses += t.happenings
        t.answering |= dict.fromkeys(t.happenings, source)
        return
    if (
        deed
        and deed.thing is not source
        and not (deed.thing and deed.thing.kind is CardType.SPELL and source is None)
    ):
        deed.link, deed.answers = Link.RESPONSE, source
    else:
        t.link, t.answers = Link.RESPONSE, source


def _absent(t: Telling, noun: Noun, side: int | None) -> None:
    if set(noun.details) - {"no", "out", "other"}:
        raise Unsure("it is not clear what is missing")
    if take(t.clause, "there") and noun.word in ("unit", "nothing"):
        t.story.bare.add((side or ME, "afield"))
        return
    if noun.word == "xp":
        t.story.tallies[side or ME, "xp"] = 0
        return
    if noun.word == "battlefield" and side is not None:
        t.story.bare.add((side, "afield"))
        return
    if noun.place and noun.place.word == "board" and noun.place.side is not None:
        side = noun.place.side
    elif noun.place and noun.place.word == "board":
        side = None if noun.place.determiner in ("the", "all") else side
    if noun.word not in _NONE_OF or (noun.place and noun.place.word not in ("board", "hand")):
        if noun.word in ("unit", "nothing") and noun.place and noun.place.word == "battlefield":
            sides = (ME, THEM) if side is None else (side,)
            t.story.bare.update((each, "afield") for each in sides)
            return
        raise Unsure("it is not clear what is missing")
    t.story.bare.update((s, _NONE_OF[noun.word]) for s in ((ME, THEM) if side is None else (side,)))


def equip_or_describe(t: Telling, unit: Thing, noun: Noun, *, negated: bool = False) -> None:
    """What a unit is said to have."""
    negated ^= "no" in noun.details
    if negated and noun.word in ("damage", "equipment") and not noun.number:
        unit.lacks += ["1 damage"] * (noun.word == "damage")
        return
    if noun.word == "buff" and (noun.number or 1) == 1:
        detail = "buff-ed"
    elif noun.word == "damage" and noun.number:
        detail = f"{noun.number}-damage"
    elif noun.word == "unit" and len(noun.details) == 1 and not noun.determiner:
        detail = noun.details[0]  # "with 3 Might"
    elif noun.sort is Sort.KEYWORD or noun.word in ("deathknell", "play-effect"):
        detail = f"{noun.word}-{noun.number}" if noun.number else noun.word
    elif noun.is_object and not negated and (gear := t.things.one(noun)).is_equipment:
        gear.wearer = unit
        return
    else:
        raise Unsure(f'a unit has no "{noun.word}"')
    if negated:
        unit.lacks.append("buffed" if detail == "buff-ed" else detail.title())
    elif detail == "deathknell" and unit.card:
        t.ability(Noun(Sort.ABILITY, detail))
    else:
        describe(unit, detail)
    while noun.others:
        equip_or_describe(t, unit, noun.others.pop(0))


@verb("have", "control")
def _has(t: Telling, clause: Clause) -> None:
    if clause.negated and clause.verb == "control" and not t.asked:
        if [noun.word for noun in clause.objects] != ["battlefield"]:
            raise Unsure("it is not clear what is said to be so")
        t.story.bare.add((t.actor or ME, "afield"))
        return
    noun = only_noun(clause.objects)
    if t.asked:
        _is_it_had(t, clause, noun)
        return
    if clause.subject and clause.subject.word == "nothing":
        noun.details.append("no")
        present(t, noun)
        return
    if t.actor is not None or (clause.subject is None and clause.antecedent is None):
        noun.details += ["no"] * clause.negated
        present(t, noun, ME if t.actor is None else t.actor)
        return
    unit = t.things.one(clause.subject or clause.antecedent, is_unit)
    _drop_on_it(clause)
    if noun.word == "damage" and (source := take_noun(clause, "from", "off")):
        befall(t, Verb.DAMAGE, [unit], t.things.one(source))
        t.happenings[0].amount = noun.number
        t.settled()
        return
    equip_or_describe(t, unit, noun, negated=clause.negated)


def _drop_on_it(clause: Clause) -> None:
    on_it = (p for p in clause.phrases if p.word == "on")
    for phrase in [p for p in on_it if p.noun is None or p.noun.sort is Sort.PRONOUN]:
        clause.phrases.remove(phrase)


def _is_it_had(t: Telling, clause: Clause, noun: Noun) -> None:
    if t.actor is not None:
        if noun.word == "battlefield" or noun.word == "control":
            t.happen(Happening(Test.CONTROLS, side=t.actor))
        elif clause.verb == "control":
            t.happen(Happening(Test.CONTROLS, t.things.one(noun), t.actor))
        else:
            raise Unsure("it is not clear what is had")
        return
    unit = t.things.one(clause.subject, is_unit)
    _drop_on_it(clause)
    if noun.word == "buff" and not noun.number:
        t.happen(Happening(State.BUFFED, unit))
    elif noun.sort is Sort.KEYWORD and not noun.number:
        t.happen(Happening(Word(noun.word.title()), unit))
    elif might := might_in(noun):
        t.happen(Happening(Test.MIGHT, unit, amount=might[0]))
    else:
        raise Unsure("it is not clear what is had")


def might_in(noun: Noun) -> tuple[int] | None:
    if noun.sort is Sort.NUMBER and noun.number is not None:
        return (noun.number,)
    sizes = [d.removesuffix("-might") for d in noun.details if d.endswith("-might")]
    return (int(sizes[0]),) if sizes and noun.word == "unit" and len(noun.details) == 1 else None
