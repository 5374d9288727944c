"""What the verbs share: who acts, on what, and whether it is told or asked."""

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.pronouns import Fits
from answers.replays.meaning.telling import Telling, take_noun
from answers.replays.meaning.things import is_unit
from answers.replays.story import (
    ME,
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
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Word
from rules_engine.state.events import Note

IT = "it"
_ON_FOOT = {Verb.ATTACK, Verb.DEFEND, Verb.CONQUER, Verb.HOLD, Verb.MOVE, Verb.WIN_COMBAT}
EFFECTS = {
    "kill": Verb.KILL,
    "stun": Verb.STUN,
    "bounce": Verb.PUT,
    "banish": Verb.BANISH,
    "recall": Verb.RECALL,
    "ready": Verb.READY,
    "exhaust": Verb.EXHAUST,
    "buff": Verb.BUFF,
    "damage": Verb.DAMAGE,
    "heal": Verb.HEAL,
    "empower": Verb.EMPOWER,
    "recycle": Verb.RECYCLE,
}


def the_object(t: Telling, clause: Clause) -> Noun:
    """Of "I play X", and also of "X is played" and "X flipped"."""
    if clause.objects:
        return clause.objects[0]
    if clause.subject and t.actor is None:
        return clause.subject
    if clause.antecedent:
        return clause.antecedent
    return Noun(Sort.PRONOUN, "it")


def only_noun(nouns: list[Noun], but: Noun | None = None) -> Noun:
    others = [noun for noun in nouns if noun is not but]
    if len(others) != 1:
        raise Unsure("it does not say what")
    return others[0]


def done(t: Telling, deed: Deed) -> None:
    """A deed that is asked about is a question of whether it may be done."""
    if t.clause.negated or (t.asked and t.story.mood is not Mood.CAN):
        raise Unsure("that is not a deed which the question allows")
    if t.asked and not any(claim.what is Test.LEGAL for claim in t.story.claims):
        t.happen(Happening(Test.LEGAL, deed.thing))


def doer(t: Telling) -> int | None:
    return ME if t.asked and t.clause.subject is None and t.actor is None else t.actor


def some_unit(t: Telling, side: int | None) -> Thing:
    """For "I attack". If that player has just one unit in the story, it is the one meant."""
    ours = (side, None) if side == ME else (side,)
    units = t.things.known(lambda unit: unit.is_unit and unit.side in ours)
    if opposed := {"attack": "defend-ing", "defend": "attack-ing"}.get(t.clause.verb):
        units = [unit for unit in units if t.things.roles.get(unit) != opposed]
    if t.earlier_than:  # one that is yet to be played takes no part
        units = [unit for unit in units if unit is not t.earlier_than.thing]
    unplaced = (unit for unit in units if unit.bystander and not unit.place)
    if any(_ON_FOOT & texts.set_off_by(unit, itself=True) for unit in unplaced):
        raise Unsure("it does not say which unit")
    if active := [unit for unit in units if not unit.bystander]:
        if len(units) > 1 or active[0].place in (Place.BASE, Place.ELSEWHERE) or active[0].maker:
            raise Unsure("it does not say which unit")
        active[0].side = side
        return active[0]
    return t.things.add(Thing(CardType.UNIT, side=side, implied=True))


def able(what: Verb) -> Fits:
    wanted = {what, Verb.DAMAGE, Verb.SHRINK} if what is Verb.KILL else {what}
    return lambda thing: wanted & texts.does(thing)


def patients(t: Telling, noun: Noun | None, agent: Thing | None = None) -> list[Thing]:
    for_gear = agent and not texts.chooses(agent, Thing(CardType.UNIT))

    def fits(thing: Thing) -> bool:
        if agent and for_gear and texts.chooses(agent, Thing(CardType.GEAR)):
            return thing is not agent and (
                thing.kind is CardType.GEAR or not t.things.known(_is_gear)
            )
        return thing is not agent and (thing.is_unit or not t.things.known(is_unit))

    if noun and noun.word == "self" and agent:
        return [agent]
    found = t.things.all(noun or Noun(Sort.PRONOUN, IT), fits)
    if agent and agent.side is None and noun and "own" in noun.details:
        agent.side = found[0].side
    return found


def _is_gear(thing: Thing) -> bool:
    return thing.kind is CardType.GEAR


def sort_out(t: Telling, clause: Clause, fits: Fits) -> tuple[Thing | None, list[Thing]]:
    """What does it, and what it is done to."""
    means = take_noun(clause, "with", "by", "off", "from")
    fighter = clause.subject and clause.subject.sort is Sort.THING and not clause.subject.card
    if means and fighter and clause.objects:
        raise Unsure("it is not clear what that card is used on")
    abilities = [p.noun for p in clause.phrases if p.noun and p.noun.sort is Sort.ABILITY]
    if not any({"on-chain", "out"} & set(noun.details) for noun in abilities):
        means = means or take_noun(clause, "with", "by", "off", "from", sort=Sort.ABILITY)
    if (
        means
        and means.word in ("spell", "damage-spell", "kill-spell")
        and not t.asked
        and not t.things.known(lambda thing: thing.kind is CardType.SPELL)
    ):
        text = texts.STAND_IN_FOR.get(EFFECTS.get(clause.verb, Verb.KILL))
        t.things.one(means).text = t.things.one(means).text or text
    noun = next(iter(clause.objects), None)
    if noun is None and "that" in clause.joints and t.actor is not None:
        noun = clause.antecedent
    if noun is None:
        found = patients(t, clause.subject if t.actor is None else None)
        return t.source(means, fits), found
    if t.is_purpose(clause) and not means:
        agent = t.offer or t.story.deeds[-1].thing
    elif noun.sort is Sort.THING and not (clause.subject and clause.subject.sort is Sort.THING):
        found = patients(t, noun)
        return t.source(means or clause.subject, lambda x: x not in found and fits(x)), found
    else:
        agent = t.source(means or clause.subject, fits)
    return agent, patients(t, noun, agent)


def befall(
    t: Telling, what: Verb | Note | Test | Word, things: list[Thing], agent: Thing | None
) -> None:
    blank = agent and agent.is_unit and not (agent.card or agent.text)
    if blank and what not in (Verb.KILL, Verb.DAMAGE):
        raise Unsure("a unit with no text does not do that")
    if agent:
        employ(t, agent, things)
    for thing in things:
        if t.asked or "to" not in t.clause.joints:  # an aim that is told may not be reached
            t.happen(Happening(what, thing, t.actor, agent))


def employ(t: Telling, agent: Thing, things: list[Thing]) -> None:
    """A spell that is said to do something is played. Other cards are set going at the end."""
    if agent.side is None and t.actor is not None and not t.clause.passive:
        agent.side = t.actor
    for thing in things:
        if agent.side is None and "own" in t.things.qualified.get(thing, ()):
            agent.side = thing.side
    deed = t.story.deed_of(agent)
    if deed is None and (agent.kind is CardType.SPELL or agent.place is Place.HIDDEN):
        deed = t.do(Act.PLAY, agent)
    if deed and t.asked and t.story.mood is Mood.CAN and agent.place is Place.HIDDEN:
        deed.asked |= deed is t.story.deeds[-1] and not (deed.targets or deed.reaches)
    if deed:
        deed.reaches += [thing for thing in things if thing not in (*deed.targets, *deed.reaches)]
    if t.asked and agent.side is None and any(thing.side == ME for thing in things):
        agent.either_side = not any(texts.chooses(agent, thing) for thing in things)


def set_going(t: Telling, thing: Thing) -> Deed:
    """Whatever makes a card do what its text says: a play, an activation or an attack."""
    events = texts.set_off_by(thing, itself=True)
    if thing.kind is CardType.SPELL or (texts.has_ability(thing) and not events):
        return t.use(thing)
    if events == {Verb.PLAY}:
        return t.do(Act.PLAY, thing)
    if Verb.ATTACK in events and Verb.PLAY not in events:
        deed = t.do(Act.MOVE, thing)
        deed.to = Place.HERE
        t.happen(Happening(Verb.ATTACK, thing)) if not t.asked else None
        t.things.roles[thing] = "attack-ing"
        return deed
    raise Unsure("it does not say what sets that card off")


def place_the_victim(means: Noun, victim: Noun) -> None:
    """In "it is killed by Vengeance in base", it is not Vengeance that is there."""
    spell = means.word in v.SPELLS or means.names_a_spell
    if spell and means.place and means.place.word in ("base", "battlefield") and not victim.place:
        victim.place, means.place = means.place, None


def settle_who_is_exhausted(t: Telling, noun: Noun) -> None:
    """ "If he is exhausted" is said of a legend that pays that way, rather than of a unit."""
    payers = t.things.known(lambda thing: not thing.is_unit and thing.has(Verb.EXHAUST))
    payers = [thing for thing in payers if thing.kind is not CardType.SPELL]
    if payers and t.story.units and noun.sort is Sort.PRONOUN and not t.asked:
        if noun.word not in ("he", "she") or any(unit.card for unit in t.story.units):
            raise Unsure("it is not clear which card is exhausted")
        t.things.identify(noun, only(payers))
