"""Clauses about what is paid."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.things import anything
from answers.replays.meaning.verbs.funding import asks_what_pays
from answers.replays.meaning.verbs.parts import done, only_noun, set_going
from answers.replays.meaning.verbs.plays import pays_for
from answers.replays.story import (
    DEARER,
    ME,
    Act,
    Happening,
    Link,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.conditions import Fact
from grammar.abilities.costs import Cost
from grammar.abilities.effects import Pay
from grammar.abilities.facts import CardType
from grammar.abilities.passives import ExtraCost
from grammar.abilities.references import Role
from grammar.abilities.terms import Verb, Word
from rules_engine.state.events import Note


@verb("pay")
def _pays(t: Telling, clause: Clause) -> None:
    if asks_what_pays(t, clause):
        t.verbs["fund"](t, clause)
        return
    guarded = t.things.known(lambda thing: texts.has_keyword(thing, Word.DEFLECT))
    if guarded and t.asked and not clause.objects:
        clause.objects.append(Noun(Sort.KEYWORD, "deflect"))
    noun = only_noun(clause.objects)
    owner = take_noun(clause, "on", "for")
    if noun.word == "buff" and noun.side not in (None, t.actor):
        raise Unsure("only one's own buffs are spent")
    if noun.word == "deflect" and t.asked:
        effect = take_noun(clause, "for", sort=Sort.GAIN)
        effect = effect or take_noun(clause, "for", "on", sort=Sort.ABILITY)
        if t.actor is None and clause.subject and not clause.subject.is_object:
            effect, clause.subject = clause.subject, None
        if effect and effect.sort is Sort.ABILITY:
            chooser, kind = t.ability(effect)
            t.actor = chooser.side = next(s for s in (t.actor, chooser.side, ME) if s is not None)
            t.story.premises.append(Happening(Test.TRIGGERS, by=chooser, kind=kind))
            effect = None
        source = effect.of if effect and effect.of and effect.of.card else None
        t.actor = ME if source and t.actor is None else t.actor
        if source and not t.story.deed_of(chooser := t.things.one(source)):
            set_going(t, chooser).asked = False
            chooser.side = t.actor if chooser.side is None else chooser.side
        if t.actor is None and clause.subject:
            payer = t.things.one(clause.subject)
            if not t.story.deed_of(payer):
                set_going(t, payer)
            t.actor = payer.side = payer.side or ME
            t.story.deeds[-1].asked = False
        units = t.things.all(owner or noun.of) if owner or noun.of else []
        for thing in units:
            if thing.kind is CardType.SPELL and not t.story.deed_of(thing):
                t.use(thing, t.actor).asked = False
            elif (
                thing.is_unit and thing.card is None and not texts.has_keyword(thing, Word.DEFLECT)
            ):
                thing.marks.append("Deflect")
        times = 2 if take(clause, "twice") else None
        t.happen(Happening(Test.DEFLECT, side=t.actor, amount=times))
        if power := take_noun(clause, "at", sort=Sort.NUMBER):
            t.happenings[-1].amount, t.happenings[-1].kind = power.number, Verb.PAY_POWER
    elif noun.word in ("repeat", "accelerate", "additional-cost"):
        pays_for(t, _payable(t, owner or noun.of, noun.word), noun.word)
    elif noun.word == "deflect":
        return
    elif _is_an_offer(t, noun) and not owner:
        t.offer = only(t.things.known(lambda thing: thing.has(Pay)))
    elif noun.word in ("power", "energy", "cost") and t.asked and noun.number is None:
        _pays_for_it(t, owner or noun.of, noun.word)
    elif noun.word == "equip":
        owner = owner or noun.of
        take(clause, "again")
        clause.verb, clause.objects = "equip", [owner] if owner else []
        t.verbs["equip"](t, clause)
    elif noun.word == "buff" and owner and _spends_its_own(owner):
        done(t, t.use(t.things.one(owner), t.actor))
    elif noun.word == "buff" and owner and owner.card:
        spell = t.things.one(owner)
        if not spell.has(Verb.SPEND_BUFF):
            raise Unsure("that card takes no buff")
        t.things.add(Thing(CardType.UNIT, side=t.actor or ME, marks=["buffed"], implied=True))
        pays_for(t, spell, "additional-cost")
    elif noun.word == "buff" and not owner:
        unit = t.things.one(noun.of or Noun(Sort.PRONOUN, "it"), texts.has_ability)
        take_noun(clause, "for", sort=Sort.GAIN)
        done(t, t.use(unit, t.actor))
    else:
        raise Unsure("it is not clear what is paid")


def _spends_its_own(owner: Noun) -> bool:
    unit = Thing(CardType.UNIT, owner.card)
    return texts.has_ability(unit) and unit.has(Verb.SPEND_BUFF) and not unit.has(ExtraCost)


def _is_an_offer(t: Telling, noun: Noun) -> bool:
    """Whether it is the one "you may pay" of the story, which is taken up whenever it is made."""
    offers = [p for thing in t.story.things for p in texts.parts(thing) if isinstance(p, Pay)]
    if len(offers) != 1 or t.story.has(ExtraCost) or noun.details or t.actor != ME:
        return False
    cost = offers[0].price
    if not isinstance(cost, Cost) or offers[0].who is not Role.YOU:
        return False
    amounts = {"": cost.energy or len(cost.power), "energy": cost.energy, "power": len(cost.power)}
    return noun.word in amounts and amounts[noun.word] == (noun.number or 1)


def _payable(t: Telling, owner: Noun | None, cost: str) -> Thing:
    def offers(thing: Thing) -> bool:
        return cost != "additional-cost" and texts.has_keyword(thing, Word(cost.title()))

    offering = t.things.known(offers)
    if owner:
        return t.things.one(owner, offers if offering else anything)
    played = [deed.thing for deed in t.story.deeds if deed.act is Act.PLAY and deed.thing]
    return only(offering or played[-1:])


def is_free(t: Telling, noun: Noun | None) -> None:
    """Neither cost is paid, or else not the one that is named."""
    card = only([h.thing for h in t.story.premises if h.what is Note.FINALIZE and h.thing]).card
    costs = [cost for cost in ("energy", "power") if card is None or getattr(card.facts, cost)]
    named = noun is not None and noun.word in costs
    for cost in [noun.word] if noun and named else costs:
        _pays_for_it(t, noun.of if noun and named else noun, cost)
        t.happenings[-1].negated = True


def _pays_for_it(t: Telling, noun: Noun | None, what: str) -> None:
    """For the card that another one plays."""
    brought = [h.thing for h in t.story.premises if h.what is Note.FINALIZE and h.thing]
    thing = only(brought)
    if noun and t.things.one(noun, lambda each: each is thing) is not thing:
        raise Unsure("it is not clear what is paid for")
    facts = thing.card.facts if thing.card else None
    if what == "cost" or (facts and not getattr(facts, what)):
        raise Unsure("it is not clear which cost is meant")
    thing.cost = thing.cost or 1
    t.happen(Happening(Test.PAYS, thing, kind=Verb.PAY_POWER if what == "power" else None))


@verb("cost")
def _costs(t: Telling, clause: Clause) -> None:
    amounts = [noun for noun in clause.objects if noun.sort is not Sort.PLAYER]
    if t.asked and not amounts and (way := take(clause, "less", "more")):
        amount = DEARER if way.word == "more" else None
        t.happen(Happening(Test.COSTS, priced(t, clause.subject), amount=amount, exact=False))
        return
    noun = only_noun(amounts)
    if noun.number is None or noun.word not in ("", "energy"):
        raise Unsure("the cost is not understood")
    thing = priced(t, clause.subject)
    if t.asked:
        way = take(clause, "less", "more")
        if way and not noun.word and any(map(texts.cuts_power, t.story.things)):
            raise Unsure("it may be Power that is meant")
        amount = -noun.number if way and way.word == "more" else noun.number
        t.happen(Happening(Test.COSTS, thing, amount=amount, exact=not way))
    elif thing.card is None:
        thing.cost = noun.number


def priced(t: Telling, noun: Noun | None) -> Thing:
    named = noun and t.player(noun) is None
    thing = t.things.one(noun) if named else only(t.things.known(lambda x: x.has(Fact.LEGION)))
    if not t.story.deed_of(thing, Act.PLAY) and t.asked:
        t.link = Link.LATER
        t.do(Act.PLAY, thing, ME).asked = False
    return thing
