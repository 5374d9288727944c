"""Clauses about whether a card that counts things counts this one."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take
from answers.replays.story import ME, Happening, Test, Thing, Unsure
from grammar.abilities.facts import CardType

_SUMS = (Sort.NUMBER, Sort.GAIN)


def asks_what_is_counted(t: Telling, clause: Clause) -> bool:
    """Take up "does X count Y" and "does Y count toward X", if that is what the clause is."""
    subject, nouns = clause.subject, [*clause.objects, *(p.noun for p in clause.phrases)]
    if not t.asked or subject is None or clause.inner:
        return False
    if clause.objects and _is_counted(clause.objects[0]) and _counts(t, subject):
        counter, counted = subject, clause.objects[0]
    else:
        owners = (noun.of or noun for noun in nouns if noun)
        named = [noun for noun in owners if noun.card and _counts(t, noun)]
        if len(named) != 1 or not subject.is_object:
            return False
        counter, counted = named[0], subject
    card = _the_counter(t, counter)
    for phrase in [*clause.phrases]:
        noun = phrase.noun
        if phrase.word in ("for", "to", "on") and noun and _is_the_sum(noun, counter):
            clause.phrases.remove(phrase)
    if any(noun is not counted and not _is_the_sum(noun, counter) for noun in clause.objects):
        raise Unsure("it is not clear what is counted")
    take(clause, "self")
    if counted.word == "self":
        t.things.identify(counted, card)
    for thing in t.things.all(counted):
        thing.side = card.side if thing.side is None else thing.side
        t.happen(Happening(Test.COUNTED, thing, by=card))
    return True


def _is_counted(noun: Noun) -> bool:
    """ "Does it count as a token" reaches us without its "as", and asks something else."""
    marked = noun.plural or noun.card or noun.side is not None or noun.word == "self"
    return noun.is_object and bool(marked)


def _counts(t: Telling, noun: Noun) -> bool:
    if noun.sort is Sort.PRONOUN:
        return noun.word in ("he", "she") and bool(t.things.known(texts.counted_pool))
    return texts.counted_pool(Thing(CardType.UNIT, noun.card)) is not None


def _the_counter(t: Telling, noun: Noun) -> Thing:
    if noun.sort is Sort.PLACE:
        t.things.where(noun)
        noun.sort = Sort.THING
    card = t.things.one(noun, texts.counted_pool)
    if card.kind is CardType.SPELL:
        raise Unsure("a spell counts only as it resolves")
    card.side = ME if card.side is None else card.side
    return card


def _is_the_sum(noun: Noun, counter: Noun) -> bool:
    """As in "toward the 7" and "for his Might"."""
    return noun is counter or (noun.sort in _SUMS and not set(noun.details) - {"signed"})
