"""The phrases that say when a clause happens, and what it answers."""

from answers.replays import texts
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, other
from answers.replays.meaning.verbs.aiming import answers
from answers.replays.story import (
    ME,
    THEM,
    Act,
    Deed,
    Link,
    Mood,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb, Word

_OF_MIGHT = (Test.MIGHT, Test.GAINS)
_AWAITED = {"my-start": ME, "their-start": THEM, "their-end": THEM}


def when(t: Telling, noun: Noun) -> None:
    story = t.story
    if set(noun.details) - {"same", "own"}:
        raise Unsure("that time is not understood")
    if noun.word in ("turn", "main-phase"):
        _on_a_turn(t, noun.side)
    elif noun.word in ("showdown", "combat", "fight"):
        harms = (Verb.KILL, Verb.DAMAGE, Test.LOST, Test.SAVED, Test.SURVIVES, Test.DEALS)
        by_combat = [h for h in t.happenings if h.what in harms and not h.by and not t.deed]
        for happening in by_combat if noun.word != "showdown" else ():
            happening.kind = Verb.COMBAT
            if not t.asked:
                t.settled(Link.LATER)
        t.before_damage += by_combat if noun.word == "showdown" else []
        story.showdown |= not by_combat
    elif noun.side == THEM and noun.word == "my-start":  # "my opponent's next turn"
        when(t, Noun(Sort.TIME, "their-start"))
    elif t.deed and t.deed.uses:
        raise Unsure("a play at that time cannot be set up")
    elif any(deed.thing is None and deed.side == _AWAITED.get(noun.word) for deed in story.deeds):
        return
    else:
        act = Act.END_TURN if noun.word.endswith("-end") else Act.AWAIT_TURN
        _wait(t, act, _AWAITED.get(noun.word))


def _on_a_turn(t: Telling, side: int | None) -> None:
    """After another player's deed, it is a later turn that is meant."""
    story = t.story
    if side is None or any(deed.act is Act.AWAIT_TURN for deed in story.deeds):
        raise Unsure("it is not clear in whose turn it happens")
    first = next(iter(story.deeds), None)
    told = first is not None and first is not t.deed and not first.asked and first.thing
    began = story.turn if story.turn is not None or not told else told.side
    if began == side or (began is None and not told):
        story.turn = side
    elif began is not None and not t.deed and (story.turn is not None or _asks_of_a_state(t)):
        story.turn = began
        _wait(t, Act.AWAIT_TURN, side)
    else:
        raise Unsure("it is not clear whether that is a later turn")


def _asks_of_a_state(t: Telling) -> bool:
    lasting = (isinstance(h.what, State | Word) or h.what in _OF_MIGHT for h in t.happenings)
    return t.asked and bool(t.happenings) and all(lasting)


def _wait(t: Telling, act: Act, side: int | None) -> None:
    for happening in t.happenings if t.asked else ():
        happening.timed = True
    t.earlier_than = None
    t.waits_from_a_told_turn = t.story.turn is not None and bool(t.story.deeds)
    deed = t.do(act, None, side)
    deed.asked, deed.link = False, Link.LATER


def in_response(t: Telling, clause: Clause, noun: Noun | None) -> None:
    deed = t.deed or _deed_of_the_means(t)
    if deed is None:
        if t.asked or not t.happenings:
            raise Unsure("it is not clear what is done in response")
        t.responses += t.happenings
        if noun and noun.sort is Sort.ABILITY:
            t.answering |= dict.fromkeys(t.happenings, t.ability(noun)[0])
        elif noun:
            _befalls_its_target(t, t.things.one(noun))
        return
    deed.link = Link.RESPONSE
    if noun:
        answers(t, deed, noun)
    elif inner := clause.inner:
        if inner.verb == "save":
            raise Unsure("a replacement cannot be answered")
        clause.inner = None
        t.read(inner, earlier_than=deed)


def _deed_of_the_means(t: Telling) -> Deed | None:
    """ "Can X bounce it in response" asks first whether X can be used then."""
    means = {happening.by for happening in t.happenings}
    card = means.pop() if len(means) == 1 and t.asked and t.story.mood is Mood.CAN else None
    if card is None or t.story.deed_of(card) or not texts.only_activates(card):
        return None
    t.deed = t.use(card, ME)
    t.deed.reaches += [happening.thing for happening in t.happenings if happening.thing]
    return t.deed


def _befalls_its_target(t: Telling, spell: Thing) -> None:
    """ "They kill my unit in response to Discipline"."""
    units = [happening.thing for happening in t.happenings if happening.thing]
    if spell.kind is not CardType.SPELL or t.story.deeds or t.actor is None or len(units) != 1:
        raise Unsure("it is not clear what is answered")
    if not texts.chooses(spell, units[0]):
        raise Unsure("it is not clear what is answered")
    deed = t.use(spell, other(t.actor))
    deed.targets, t.deed = units, None
    t.happenings[0].after = deed


def order(t: Telling, word: str) -> None:
    link = Link.LATER if word == "later" else Link.AFTER
    repeated = t.deed and t.deed.using and t.asked and word in ("then", "later")
    untimed = word in ("then", "later") and t.has_asked and not (t.asked or t.first_asked)
    if repeated or untimed or (word in ("then", "later", "now") and t.earlier_than):
        raise Unsure("it is not clear what comes first")
    t.story.fought |= word == "later" and not t.deed
    if word == "about-to":
        t.link = Link.RESPONSE
        t.threats += t.happenings
    elif word == "first" and t.asked and not t.deed:
        raise Unsure("it asks in which order things happen")
    elif word == "first" and t.deed and t.story.attack and t.story.deeds[0] is t.story.attack:
        raise Unsure("it tells of things in another order than they happen")
    elif word in ("earlier", "first"):
        t.earlier += filter(None, [t.deed])
        t.settled()
    elif t.deed and t.deed.link is Link.RESPONSE and word != "now":
        raise Unsure("a response is not made later")
    elif word == "then" and t.asked and not (_anything_told(t) or t.earlier_than):
        raise Unsure("it does not say what comes before")
    elif t.deed and t.deed.link is not Link.RESPONSE:
        t.deed.link = link


def _anything_told(t: Telling) -> bool:
    return bool(t.story.premises) or any(
        deed is not t.deed and (t.deed or not deed.asked) for deed in t.story.deeds
    )
