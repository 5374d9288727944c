"""How much Might a unit has, and how much a card costs."""

from collections.abc import Sequence

from answers.replays import texts
from answers.replays.playing.choosing import Lacking
from answers.replays.playing.live import sweeps
from answers.replays.playing.observing import absences
from answers.replays.playing.observing.view import Seen, View, amounts_to, rules_of
from answers.replays.story import Happening, Place, Test, Thing, Unsure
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
    if (
        not gain
        and source
        and (view.events(None, unit, source) or (unit is not source and view.fired(unit, None)))
        and gain_from(view, unit, None) * sign > 0
    ):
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
    if failed and not any(_tells(test, card, thing) for test in failed):
        raise Unsure("it does not say enough of what is counted")
    view.fate(thing)
    whom = "itself" if thing is card else view.name(thing)
    return Seen(not failed, f"{view.name(card)} {'does not count' if failed else 'counts'} {whom}.")


def _tells(test: object, card: Thing, thing: Thing) -> bool:
    """Whether the question says what this filter asks."""
    if isinstance(test, At):
        anchored = card.place or card.kind is CardType.BATTLEFIELD
        at_home = thing.place is Place.BASE and Role.HERE not in mentions(test)
        return bool(thing.place and anchored) or at_home
    if isinstance(test, CardType):
        return bool(thing.card or thing.token)
    other = thing is card and {Role.ME, Not} <= mentions(test)
    return other or test in (FRIENDLY, ENEMY, YOURS)


def hits(log: Sequence[Event], h: Happening) -> list[Event]:
    dealt = (event for event in log if event.verb is Verb.DAMAGE)
    return [event for event in dealt if (event.cause is Verb.COMBAT) is (h.kind is Verb.COMBAT)]


def bonus(view: View, h: Happening) -> Seen:
    """One game shows only that there is damage to add to."""
    if not hits(view.log, h):
        raise Lacking
    return Seen(True, "")
