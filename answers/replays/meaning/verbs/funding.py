"""Clauses about whether what one card adds can pay for something."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take, take_noun, verb
from answers.replays.meaning.verbs.parts import done, only_noun
from answers.replays.story import ME, Act, Deed, Mood, Thing, Unsure
from grammar.abilities.effects import Add
from grammar.abilities.facts import CardType

_RESOURCES = ("energy", "power")


def asks_what_pays(t: Telling, clause: Clause) -> bool:
    """As in "can X pay" and "can X's Power pay"."""
    noun = clause.subject
    if not (noun and t.asked and t.story.mood is Mood.CAN):
        return False
    noun = noun.of if noun.word in _RESOURCES and noun.of else noun
    return noun.word == "gold" or Thing(CardType.GEAR, noun.card).has(Add)


@verb("fund")
def _funds(t: Telling, clause: Clause) -> None:
    subject = clause.subject
    assert subject is not None
    source = t.things.one(subject.of if subject.word in _RESOURCES else subject)
    if source.maker:
        raise Unsure("it is not there yet")
    source.side = ME if source.side is None else source.side
    costs = [*clause.objects, *filter(None, [take_noun(clause, "for", sort=Sort.KEYWORD)])]
    cost = only_noun(costs) if costs else None
    for noun in filter(None, (subject, cost)):
        if noun.number or (noun.word in _RESOURCES and noun.word != _added(source)):
            raise Unsure("that is not what the card adds")
    paid_for = take_noun(clause, "for", "on") or (cost.of if cost else None)
    deed = _deed(t, clause, paid_for, cost.word if cost else "", source.side)
    deed.paid_by = source
    done(t, deed)


def _added(source: Thing) -> str:
    adds = [part for part in texts.parts(source) if isinstance(part, Add)]
    return "power" if not adds or adds[0].power else "energy"


def _deed(t: Telling, clause: Clause, noun: Noun | None, cost: str, side: int) -> Deed:
    if cost == "equip":
        gear = t.things.one(noun or Noun(Sort.THING, "equipment", "a"))
        deed = t.do(Act.ACTIVATE, gear, side)
        deed.targets = [t.things.add(Thing(CardType.UNIT, side=side, implied=True))]
        deed.using = ["Equip"]
        return deed
    if noun is None or cost not in ("", "accelerate", *_RESOURCES):
        raise Unsure("it is not clear what is paid for")
    thing = t.things.one(noun)
    if take(clause, "to-hide"):
        thing.marks += ["Hidden"] * (thing.card is None)
        return t.do(Act.HIDE, thing, side)
    if t.story.deed_of(thing) or noun.word in ("card", "something"):
        raise Unsure("it is not clear what is paid for")
    deed = t.do(Act.PLAY, thing, side)
    deed.using = ["Accelerate"] * (cost == "accelerate")
    thing.marks += deed.using * (thing.card is None)
    return deed
