"""Whether what a story tells has come about, and the answer to what it asks."""

from collections.abc import Callable

from answers.replays.playing.doubts import FATES, MIGHTS
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing import abilities, amounts, costs, events, fates, order
from answers.replays.playing.observing.view import Seen, View
from answers.replays.story import Act, Happening, Place, Test, Unsure
from grammar.abilities.abilities import Triggered
from grammar.abilities.terms import State, Verb, Word
from rules_engine.queries import layers
from rules_engine.state.events import Note

_TESTS: dict[Test, Callable[[View, Happening], Seen]] = {
    Test.LEGAL: abilities.legal,
    Test.AFFECTED: abilities.affected,
    Test.TRIGGERS: abilities.triggers,
    Test.WORKS: abilities.works,
    Test.LEGION: abilities.legion,
    Test.SURVIVES: fates.survives,
    Test.LOST: fates.is_lost,
    Test.SAVED: fates.is_saved,
    Test.ENTERS_READY: fates.enters_ready,
    Test.IS_IN: fates.is_in,
    Test.CONTROLS: fates.controls,
    Test.OUTCOME: fates.outcome,
    Test.MIGHT: amounts.might,
    Test.WHAT_MIGHT: amounts.might,
    Test.MIGHT_BECOMES: amounts.might,
    Test.GAINS: amounts.gains,
    Test.BONUS: amounts.bonus,
    Test.COUNTED: amounts.counted,
    Test.DEFLECT: costs.deflect,
    Test.COSTS: costs.costs,
    Test.PAYS: costs.pays,
    Test.MAY_PAY: costs.may_pay,
    Test.DEALS: events.of_damage,
}
_STATUSES = (Verb.STUN, Verb.BUFF, Verb.EMPOWER)


def holds(view: View, premise: Happening) -> bool:
    return _came_about(view, premise) is not premise.negated


def _came_about(view: View, h: Happening) -> bool:
    what, thing = h.what, h.thing
    if what in (Verb.DAMAGE, Test.DEALS):
        total = sum(event.amount for event in events.damage(view, h))
        return total == h.amount if h.amount else total > 0
    if isinstance(what, Verb | Note):
        return bool(events.matching(view, h, what)) or _was_tried(view, h)
    if what is Test.TRIGGERS and h.by:
        return len(view.fired(h.by, h.kind)) >= (h.amount or 1)
    if what is Test.GAINS:
        return bool(view.events(Note.GIVE, thing, h.by))
    if what is Test.MIGHT_BECOMES and thing:
        reached = {max(event.amount, 0) for event in view.events(Note.GIVE, thing, h.by)}
        obj = view.obj(thing)
        return h.amount in reached or (obj.on_board and layers.might(view.game, obj) == h.amount)
    if what is Test.ENTERS_READY:
        entered = events.matching(view, h, Note.ENTER)
        return bool(entered[-1].detail) if entered else h.negated
    if what is Test.SURVIVES:
        return not view.events(Verb.KILL, thing)
    return _look(view, h).value is True


def _was_tried(view: View, h: Happening) -> bool:
    """A player says "I stun it" of a unit that is stunned already, and "it dies" of one saved."""
    if h.thing is None or h.negated:
        return False
    if h.what is Verb.KILL:
        asked = any(claim.stopper and claim.thing is h.thing for claim in view.story.claims)
        return (asked or not h.exact) and bool(view.events(Note.REPLACE, h.thing))
    negated = view.events(Note.NEGATE, h.thing) if h.what in _STATUSES and h.thing.marks else ()
    return any(event.detail is h.what for event in negated)


def of_the_moment(view: View) -> dict[Happening, tuple[Seen, int]]:
    """Might and keywords are looked at before a showdown ends. With each, the log's length."""
    claims = [claim for claim in view.story.claims if not claim.before]
    fleeting = [c for c in claims if c.what in (*MIGHTS, Test.GAINS) or isinstance(c.what, Word)]
    return {claim: (_observe(view, claim), len(view.game.log)) for claim in fleeting}


def is_over(view: View, early: dict[Happening, tuple[Seen, int]]) -> bool:
    """Whether nothing that the showdown may yet bring could change the answer."""
    if len(early) < len(view.story.claims):
        return False
    yes = all(seen.value is True for seen, _ in early.values())
    return yes or not view.story.has(Triggered)


def conclude(view: View, early: dict[Happening, tuple[Seen, int]]) -> Seen:
    seen = [
        _again(view, claim, *early[claim]) if claim in early else _observe(view, claim)
        for claim in view.story.claims
    ]
    alike = len({(claim.what, claim.by) for claim in view.story.claims}) == 1
    if alike and len({each.value for each in seen}) > 1 and not view.story.has_a_scene:
        return _in_doubt(Unsure("it is so of one and not of another, which we placed"))
    noes = sorted((each for each in seen if each.value is False), key=lambda s: bool(s.doubt))
    deciding = noes[0] if noes else seen[-1]
    agreeing = (each.says for each in seen if each.value == deciding.value and not each.doubt)
    return deciding._replace(says=" ".join(dict.fromkeys(agreeing)))


def _again(view: View, claim: Happening, early: Seen, at: int) -> Seen:
    """A trigger that comes later, such as one on conquering, may be what is asked about."""
    if early.value is not False or all(e.verb is not Note.TRIGGER for e in view.game.log[at:]):
        return early
    late = _observe(view, claim)
    if late.value is not True:
        return early
    named = claim.what is Test.GAINS and not claim.negated
    return late if named else _in_doubt(Unsure("it is not clear which moment is meant"))


def _observe(view: View, claim: Happening) -> Seen:
    if claim.again and [deed.act for deed in view.story.deeds] == [Act.MOVE]:
        raise Unsure("it does not say what the second time would be")
    start, view.start = view.start, view.last_deed_at if claim.again else view.start
    try:
        seen = _look(view, claim)
    except Unsure as doubt:
        return _in_doubt(doubt)
    finally:
        view.start = start
    if isinstance(claim.what, Verb) and _is_at_another_time(view, claim, claim.what):
        return _in_doubt(Unsure("it happens, but not then"))
    hindrances = view.hindrances()
    return seen._replace(
        value=not seen.value if claim.negated and isinstance(seen.value, bool) else seen.value,
        rules=(*(event.rule for event in hindrances), *seen.rules),
        forced=bool(hindrances or _is_out_of_reach(view, claim)),
        absent=seen.value is False and not hindrances and claim.what not in (*FATES, *MIGHTS),
    )


def _is_out_of_reach(view: View, claim: Happening) -> bool:
    card, thing = claim.by, claim.thing
    if card is None or thing is None or card.maker or sweeps(card) or thing.place is Place.DECK:
        return False
    return bool(view.refusals(card, thing))


def _is_at_another_time(view: View, claim: Happening, what: Verb) -> bool:
    """Before the turn that is waited for, or after the one that is ended."""
    sooner = view.game.log[view.start : view.last_turn_at]
    found = events.matching(view, claim, what) if claim.thing else []
    if not any(deed.act is Act.AWAIT_TURN for deed in view.story.deeds):
        return any(event.phase is Verb.BEGINNING_PHASE for event in found)
    return claim.timed and any(event is each for event in found for each in sooner)


def _in_doubt(doubt: Unsure) -> Seen:
    return Seen(False, "", doubt=doubt)


def _look(view: View, h: Happening) -> Seen:
    what = h.what
    if h.before:
        return order.comes_first(view, h, h.before)
    if isinstance(what, Test):
        if what not in _TESTS:
            raise Unsure("a part of the question is not understood")
        return _TESTS[what](view, h)
    if isinstance(what, State | Word):
        return fates.of_state(view, h, what)
    if what is Verb.DAMAGE:
        return events.of_damage(view, h)
    if what is Verb.KILL and h.thing:
        return fates.dies(view, h)
    if isinstance(what, Verb) and what in events.COUNTED:
        return events.of_count(view, h, what)
    return events.of_event(view, h, what)
