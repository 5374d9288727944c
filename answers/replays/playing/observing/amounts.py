"""How much Might a unit has, and how much a card costs."""

from collections.abc import Sequence

from answers.replays import texts
from answers.replays.playing.choosing import Lacking
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing import absences
from answers.replays.playing.observing.view import Seen, View, amounts_to, rules_of
from answers.replays.story import DEARER, Happening, Place, Test, Thing, Unsure
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Timing
from grammar.abilities.facts import CardType
from grammar.abilities.filters import ENEMY, FRIENDLY, YOURS, At, Not
from grammar.abilities.passives import CostChange, Enters
from grammar.abilities.references import Role
from grammar.abilities.terms import Verb, Word
from rules_engine.citations import Rule
from rules_engine.queries import filters, layers
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import Frame
from rulings.explaining.names import is_ability


def might(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    amount, name = layers.might(view.game, view.on_board(h.thing)), view.name(h.thing)
    if not h.thing.maker:
        view.expect(f"{name} has {amount} Might")
    says = f"{name} has {amount} Might."
    return Seen(says if h.amount is None else max(amount, 0) == h.amount, says, (Rule.ARITHMETIC,))


def gains(view: View, h: Happening) -> Seen:
    unit, source = h.thing, h.by
    assert unit is not None and h.amount is not None
    sign, asked = h.amount // abs(h.amount), abs(h.amount) if h.exact else None
    gain, why = gain_from(view, unit, source), ""
    so = amounts_to(gain * sign, asked)
    meant = (*texts.might_amounts(source), gain_from(view, unit, None)) if source else ()
    if gain and asked and not so and h.amount in meant:
        raise Unsure("it gains, but not that much")
    if not gain and source and view.events(None, unit, source) and gain_from(view, unit, None) * sign > 0:
        raise Unsure("it gains, and that card may be the cause")
    if not gain:
        why = _why_no_gain(view, unit, source)
    now = might(view, Happening(Test.WHAT_MIGHT, unit))
    origin = "in all" if source is None else f"from {view.name(source)}"
    origin = "from its own text" if source is unit else origin
    says = f"{view.name(unit)} gets {f'{gain:+d}' if gain else 'no'} Might {origin}.{why}"
    return Seen(so, f"{says} {now.says}", rules_of(view.events(Note.GIVE, unit, source)))


def gain_from(view: View, unit: Thing, source: Thing | None) -> int:
    """With no source, all that it has beyond its printed Might."""
    terms = [t for t in layers.traits(view.game, view.on_board(unit)).terms if t.label != "printed"]
    if source is None:
        return sum(term.amount for term in terms)
    words = (Word.ASSAULT, Word.SHIELD)
    granted = [word for word in words if source.has(word) or texts.has_keyword(source, word)]
    return len(view.events(Verb.BUFF, unit, source)) + sum(
        term.amount
        for term in terms
        if term.label in granted or (term.source is not None and view.is_of(term.source, source))
    )


def _why_no_gain(view: View, unit: Thing, source: Thing | None) -> str:
    if source is None:
        if not view.events(Note.GIVE, unit):
            raise Unsure("nothing shows why it gains nothing")
        return ""
    if refused := absences.cannot_choose(view, source, unit):
        return refused
    absences.check_silence(view, source, None)
    if view.events(None, unit, source) or view.hindrances(unit, source):
        return ""
    acted = source.kind is CardType.SPELL or view.fired(source, None)
    aimed = any(deed.thing is source and deed.targets for deed in view.story.deeds)
    if acted and not (aimed or sweeps(source)):
        raise Unsure("nothing shows why it gains nothing")
    return ""


def counted(view: View, h: Happening) -> Seen:
    """A no must come of whose it is, what it is, or where it was said to be."""
    assert h.thing is not None and h.by is not None
    pool, thing, card = texts.counted_pool(h.by), h.thing, h.by
    assert pool is not None
    if thing is card and card.has(CostChange, Enters):
        raise Unsure("it counts before it is on the board")
    frame = Frame(view.board.seating.sides[card], view.obj(card).id)
    obj = view.on_board(thing)
    failed = [test for test in pool.filters if not filters.passes(view.game, frame, obj, test)]
    told = {FRIENDLY, ENEMY, YOURS, *(CardType if thing.card or thing.token else ())}
    placed = thing.place is not None and (card.place or card.kind is CardType.BATTLEFIELD)
    telling = [
        test
        for test in failed
        if test in told
        or (thing is card and Role.ME in mentions(test) and Not in mentions(test))
        or (isinstance(test, At) and (placed or thing.place is Place.BASE and Role.HERE not in mentions(test)))
    ]
    if failed and not telling:
        raise Unsure("it does not say enough of what is counted")
    view.fate(thing)
    whom = "itself" if thing is card else view.name(thing)
    return Seen(not failed, f"{view.name(card)} {'does not count' if failed else 'counts'} {whom}.")


def hits(log: Sequence[Event], h: Happening) -> list[Event]:
    dealt = (event for event in log if event.verb is Verb.DAMAGE)
    return [event for event in dealt if (event.cause is Verb.COMBAT) is (h.kind is Verb.COMBAT)]


def bonus(view: View, h: Happening) -> Seen:
    """One game shows only that there is damage to add to."""
    if not hits(view.log, h):
        raise Lacking
    return Seen(True, "")


def deflect(view: View, h: Happening) -> Seen:
    side = h.side or 0
    plays = [e for e in view.events(Note.FINALIZE, None) if e.who == side]
    paid = [event for event in plays if event.detail]
    if not (paid or any(_reaches_deflect(view, thing, side) for thing in view.story.things)):
        raise Unsure("nothing is played against Deflect")
    sides = view.board.seating.sides
    own = (u for u in view.story.units if _is_marked(u) and sides[u] == side and u.side_guessed)
    if not paid and any(own):
        raise Unsure("it does not say whose the unit with Deflect is")
    power = sum(event.detail for event in paid)
    says = f"{'AB'[side]} pays {f'{power} Power' if power else 'nothing'} for Deflect."
    times = sum(len(event.by) for event in paid)
    return Seen(amounts_to(times, h.amount), says, (Rule.DEFLECT, Rule.TARGETING))


def _reaches_deflect(view: View, card: Thing, side: int) -> bool:
    """Whether this card of that player's does something to a unit that might have Deflect."""
    story = view.story
    if view.board.seating.sides[card] != side or card.maker:
        return False
    granted = any(
        t.has(Word.DEFLECT) and not texts.has_keyword(t, Word.DEFLECT) for t in story.things
    )
    guarded = (u for u in story.units if granted or u.has(Word.DEFLECT) or _is_marked(u))
    passing = sweeps(card) and bool(view.events(Note.RESOLVE, card))
    return any(passing or view.events(None, u, card) or _may_pick(card, u) for u in guarded)


def _may_pick(card: Thing, unit: Thing) -> bool:
    return any(choice.timing is Timing.RESOLUTION for choice in texts.choices(card, unit))


def _is_marked(unit: Thing) -> bool:
    return unit.token == "Bird" or texts.has_keyword(unit, Word.DEFLECT)


def costs(view: View, h: Happening) -> Seen:
    assert h.thing is not None
    plays = [e for e in view.events(Note.FINALIZE, h.thing) if not is_ability(view.game[e.what[0]])]
    if len(plays) != 1:
        raise Unsure("it is not played")
    obj = view.game[plays[0].what[0]]
    spent = obj.play.energy_spent
    saved = obj.card.facts.energy - spent
    so = saved > 0 if h.amount is None else h.amount == (spent if h.exact else saved)
    so = saved < 0 if h.amount == DEARER and not h.exact else so
    rules = (Rule.LEGION,) * h.thing.has(Fact.LEGION)
    return Seen(so, f"{view.name(h.thing)} costs {spent} Energy.", (*rules, Rule.DISCOUNTS))


def may_pay(view: View, h: Happening) -> Seen:
    """The optional cost is paid whenever it is offered."""
    assert h.thing is not None and h.cost is not None
    if not (view.events(Note.FINALIZE, h.thing) and texts.has_keyword(h.thing, h.cost)):
        raise Unsure("it is not played, or has no such cost")
    answers = (each for step in view.stage.script for each in step.answered)
    paid = any(each.option is True and h.cost in each.decision.labels for each in answers)
    says = f"{h.cost} {'can' if paid else 'cannot'} be paid as {view.name(h.thing)} is played."
    return Seen(paid, says, (Rule.BASE_COST,))


def pays(view: View, h: Happening) -> Seen:
    plays = view.events(Note.FINALIZE, h.thing)
    if not plays:
        raise Unsure("it is not played")
    later = view.log[view.log.index(plays[0]) :]
    until = next(at for at, e in enumerate(later) if e.verb in (Note.ENTER, Note.PRIORITY))
    power = any(event.verb is Verb.PAY_POWER for event in later[:until])
    paid = power if h.kind else view.game[plays[0].what[0]].play.energy_spent > 0
    cost = "Power" if h.kind else "Energy"
    says = f"The {cost} cost of {view.name(h.thing)} is {'paid' if paid else 'not paid'}."
    return Seen(paid, says, (Rule.BASE_COST,))
