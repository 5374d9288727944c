"""What a game that has been played says of a happening."""

from answers.replays import texts
from answers.replays.playing.events import (
    COUNTED,
    HINDRANCES,
    PHRASES,
    amounts_to,
    of_count,
    of_damage,
    of_event,
    of_state,
    rules_of,
)
from answers.replays.playing.view import Idle, Seen, View
from answers.replays.story import Act, Happening, Place, Test, Unsure
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Pay
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb, Word, Zone
from rules_engine.citations import Rule
from rules_engine.queries import conditions, layers
from rules_engine.state.events import Note
from rules_engine.state.objects import Frame
from rulings.explaining.names import is_ability

_EFFECTS = {*PHRASES, *COUNTED} - {Verb.CHOOSE, Note.FINALIZE, Note.MISTARGET}
_EFFECTS |= {Verb.ADD, Verb.BURN, Verb.DAMAGE, Verb.LOOK, Verb.PREDICT, Verb.REVEAL}
_EFFECTS |= {Verb.SPEND_BUFF, Note.DELAY, Note.PREVENT, Note.REPLACE}


def is_of_the_moment(claim: Happening) -> bool:
    """Whether it is looked at before a showdown that is going on has ended."""
    of_might = (Test.MIGHT, Test.WHAT_MIGHT, Test.MIGHT_BECOMES, Test.GAINS, State.MIGHTY)
    return claim.what in of_might or isinstance(claim.what, Word)


def holds(view: View, premise: Happening) -> bool:
    return _look(view, premise, told=True).value is not premise.negated


def observe(view: View, claim: Happening) -> Seen:
    if claim.again and view.story.deeds[-1].act is Act.MOVE and len(view.story.deeds) == 1:
        raise Unsure("it does not say what the second time would be")
    start, view.start = view.start, view.last_deed_at if claim.again else view.start
    seen = _look(view, claim, told=False)
    view.start = start
    hindrances = (event.rule for event in view.log if event.verb in HINDRANCES)
    seen = seen._replace(rules=(*hindrances, *seen.rules))
    return seen._replace(value=not seen.value) if claim.negated else seen


def _look(view: View, h: Happening, *, told: bool) -> Seen:
    what = h.what
    if isinstance(what, Test):
        return _TESTS[what](view, h, told)
    if isinstance(what, State | Word):
        return of_state(view, h, what)
    if what in COUNTED and isinstance(what, Verb) and not told:
        return of_count(view, h, what)
    return of_damage(view, h, told) if what is Verb.DAMAGE else of_event(view, h, what, told)


def _legal(view: View, h: Happening, told: bool) -> Seen:
    """It has been done. If it then came to nothing, a yes would mislead."""
    asked = [deed for deed in view.story.deeds if deed in view.allowed]
    says = " ".join(f"{view.allowed[deed]}." for deed in asked)
    timing = (Rule.CLOSED_STATE,) * ("in response" in says)
    for deed in asked if view.story.claims == [h] else ():
        for target in deed.targets:
            if deed.thing and texts.counters(deed.thing) and not deed.thing.has(Pay):
                if not view.events(Verb.COUNTER, target):
                    return of_event(view, Happening(Verb.COUNTER, target), Verb.COUNTER, told)
            elif any(e.verb in (Note.NEGATE, Note.PREVENT) for e in view.events(None, target)):
                raise Unsure("it can be done, but to no effect")
    aimed = any(deed.targets for deed in asked)
    return Seen(True, says, (*timing, *(Rule.TARGETING,) * aimed))


def _survives(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    died = view.events(Verb.KILL, h.thing)
    if not (died or told or view.obj(h.thing).on_board):
        raise Unsure("to leave the board may not count as surviving")
    return Seen(not died, "" if told else view.fate(h.thing), rules_of(died))


def _lost(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    lost = view.events(Verb.KILL, h.thing) or view.obj(h.thing).zone is Zone.BANISHMENT
    return Seen(bool(lost), view.fate(h.thing))


def _saved(view: View, h: Happening, told: bool) -> Seen:
    events = view.events(Note.REPLACE, h.thing, h.by)
    verb = "replaces" if events else "does not replace"
    return Seen(bool(events), f"{view.name(h.by)} {verb} the death.", rules_of(events))


def _affected(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None and h.by is not None
    events = [e for e in view.events(None, h.thing, h.by) if e.verb in _EFFECTS]
    if not events and h.by.kind is not CardType.SPELL:
        if not texts.set_off_by(h.by):
            raise Unsure("its text is no event")
        view.check_silence(h.by, None)
    chose = texts.chooses(h.by, h.thing) and not texts.reaches_others(h.by)
    silent = h.by.kind is not CardType.SPELL and not view.fired(h.by, None)
    if chose and not (events or silent or any(event.verb in HINDRANCES for event in view.log)):
        raise Unsure("nothing shows why it is not reached")
    verb = "affects" if events else "does nothing to"
    return Seen(bool(events), f"{view.name(h.by)} {verb} {view.name(h.thing)}.", rules_of(events))


def _triggers(view: View, h: Happening, told: bool) -> Seen:
    source = h.by
    assert source is not None
    if len(texts.triggers(source)) > 1 and h.kind is None:
        raise Unsure("it has several triggers")
    fired, name = [*view.fired(source, h.kind)], view.name(source)
    if not (fired or told):
        view.check_silence(source, h.kind)
    elif not told and not any(e.verb in _EFFECTS for e in view.events(None, None, source)):
        raise Idle
    if not source.maker and len(fired) == len(view.events(Note.TRIGGER, source)):
        view.expect(f"{name} triggered {len(fired)} times")
    times = {0: "does not trigger", 1: "triggers once", 2: "triggers twice"}
    says = f"{name} {times.get(len(fired), f'triggers {len(fired)} times')}."
    return Seen(amounts_to(len(fired), h.amount), says, rules_of(fired))


def _works(view: View, h: Happening, told: bool) -> Seen:
    source = h.by
    assert source is not None
    name = view.name(source)
    if not h.exact:  # it asks whether the spell resolves, which one that mistargets does
        if view.events(Note.MISTARGET, None, source):
            raise Unsure('a spell that mistargets still "resolves"')
        resolved = bool(view.events(Note.RESOLVE, source))
        return Seen(resolved, f"{name} {'resolves' if resolved else 'does not resolve'}.")
    effects = [e for e in view.events(None, None, source) if e.verb in _EFFECTS]
    hindered = any(event.verb in HINDRANCES for event in view.log if event not in effects)
    passive = source.kind is not CardType.SPELL and not texts.replaces_death(source)
    if (effects and hindered) or (passive and not view.story.deed_of(source)):
        raise Unsure("it is not clear what would count as working")
    if not effects and not hindered:
        raise Unsure("nothing stands in its way, and yet it does nothing")
    return Seen(bool(effects), f"{name} {'takes effect' if effects else 'does nothing'}.")


def _enters_ready(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    entered = view.events(Note.ENTER, h.thing)
    if not entered or entered[-1].detail is view.obj(h.thing).exhausted:
        raise Unsure("it does not enter, or is readied afterwards")
    ready = bool(entered[-1].detail)
    says = f"{view.name(h.thing)} enters {'ready' if ready else 'exhausted'}."
    return Seen(ready, says, rules_of(entered))


def _is_in(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    obj = view.obj(h.thing)
    if h.place is None or obj.gone:
        so = obj.gone is (h.place is None)
    elif h.place in (Place.HAND, Place.TRASH, Place.DECK, Place.CHAMPION):
        so = obj.zone is Zone(h.place)
    else:
        so = obj.zone in (Zone.BOARD, Zone.FACEDOWN) and view.is_at(obj.location, h.place)
    return Seen(so, view.fate(h.thing))


def _controls(view: View, h: Happening, told: bool) -> Seen:
    if h.thing is None and "at Left" not in view.board.zones.values() and not view.story.attack:
        raise Unsure("it is not clear which battlefield is meant")
    obj = view.on_board(h.thing) if h.thing else view.stage.find("Left")
    so, who, name = obj.controller == h.side, "AB"[h.side or 0], obj.label or obj.card.name
    view.expect(f"{'not ' * (not so)}{who} controls {name}")
    return Seen(so, f"{who} {'controls' if so else 'does not control'} {name}.")


def _what_might(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    might = layers.might(view.game, view.on_board(h.thing))
    if not h.thing.maker:
        view.expect(f"{view.name(h.thing)} has {might} Might")
    says = f"{view.name(h.thing)} has {might} Might."
    return Seen(says if h.amount is None else max(might, 0) == h.amount, says, (Rule.ARITHMETIC,))


def _might_becomes(view: View, h: Happening, told: bool) -> Seen:
    given = view.events(Note.GIVE, h.thing, h.by)
    if not told:
        return _what_might(view, h, told)
    return Seen(any(max(event.amount, 0) == h.amount for event in given), "")


def _gains(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None and h.amount is not None
    if told:
        return Seen(bool(view.events(Note.GIVE, h.thing, h.by)), "")
    obj, source = view.on_board(h.thing), h.by
    assert source is not None
    granted = [word for word in (Word.ASSAULT, Word.SHIELD) if source.has(word)]
    granted += [word for word in (Word.ASSAULT, Word.SHIELD) if texts.has_keyword(source, word)]
    terms = [
        term.amount
        for term in layers.traits(view.game, obj).terms
        if term.label in granted
        or (term.source is not None and term.label != "printed" and view.is_of(term.source, source))
    ]
    gain = sum(terms)
    if not gain:
        view.check_silence(source, None)
    if gain and h.exact and abs(gain) != abs(h.amount) and h.amount in texts.might_amounts(source):
        raise Unsure("it gains, but not that much")
    so = amounts_to(gain * h.amount // abs(h.amount), abs(h.amount) if h.exact else None)
    might = _what_might(view, Happening(Test.WHAT_MIGHT, h.thing), told)
    amount = f"{gain:+d} Might" if gain else "no Might"
    origin = "its own text" if source is h.thing else view.name(source)
    says = f"{view.name(h.thing)} gets {amount} from {origin}. {might.says}"
    return Seen(so, says, rules_of(view.events(Note.GIVE, h.thing, source)))


def _deflect(view: View, h: Happening, told: bool) -> Seen:
    side = h.side or 0
    guarded = any(
        t.has(Word.DEFLECT) or texts.has_keyword(t, Word.DEFLECT) for t in view.story.things
    )
    plays = [e for e in view.events(Note.FINALIZE, None) if e.who == side]
    if not (guarded and plays):
        raise Unsure("nothing is played against Deflect")
    paid = [event for event in plays if event.detail]
    times = sum(len(event.by) for event in paid)
    power = sum(event.detail for event in paid)
    says = f"{'AB'[side]} pays {f'{power} Power' if power else 'nothing'} for Deflect."
    return Seen(amounts_to(times, h.amount), says, (Rule.DEFLECT, Rule.TARGETING))


def _costs(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    plays = [e for e in view.events(Note.FINALIZE, h.thing) if not is_ability(view.game[e.what[0]])]
    if len(plays) != 1:
        raise Unsure("it is not played")
    obj = view.game[plays[0].what[0]]
    spent, printed = obj.play.energy_spent, obj.card.facts.energy
    so = (
        spent < printed if h.amount is None else h.amount == (spent if h.exact else printed - spent)
    )
    rules = (Rule.LEGION,) * h.thing.has(Fact.LEGION)
    return Seen(so, f"{view.name(h.thing)} costs {spent} Energy.", (*rules, Rule.DISCOUNTS))


def _pays(view: View, h: Happening, told: bool) -> Seen:
    played = view.events(Note.FINALIZE, h.thing)[0]
    later = view.log[view.log.index(played) :]
    until = next(at for at, e in enumerate(later) if e.verb in (Note.ENTER, Note.PRIORITY))
    power = any(event.verb is Verb.PAY_POWER for event in later[:until])
    paid = power if h.kind else view.game[played.what[0]].play.energy_spent > 0
    cost = "Power" if h.kind else "Energy"
    says = f"The {cost} cost of {view.name(h.thing)} is {'paid' if paid else 'not paid'}."
    return Seen(paid, says, (Rule.BASE_COST,))


def _legion(view: View, h: Happening, told: bool) -> Seen:
    assert h.thing is not None
    if view.story.deeds[-1].thing is not h.thing or len(view.story.deeds) < 2:
        raise Unsure("it does not say what comes before")
    obj = view.game[view.events(Note.FINALIZE, h.thing)[0].what[0]]
    so = conditions.holds(view.game, Frame(obj.controller, obj.id), Fact.LEGION)
    says = f"Legion is {'on' if so else 'off'} for {view.name(h.thing)}."
    return Seen(so, says, (Rule.LEGION,))


def _outcome(view: View, h: Happening, told: bool) -> Seen:
    units = [unit for unit in view.story.units if not unit.bystander]
    if not units:
        raise Unsure("there is no unit to tell of")
    says = " ".join(map(view.fate, units))
    return Seen(says, says)


_TESTS = {
    Test.LEGAL: _legal,
    Test.SURVIVES: _survives,
    Test.LOST: _lost,
    Test.SAVED: _saved,
    Test.AFFECTED: _affected,
    Test.TRIGGERS: _triggers,
    Test.WORKS: _works,
    Test.ENTERS_READY: _enters_ready,
    Test.IS_IN: _is_in,
    Test.CONTROLS: _controls,
    Test.WHAT_MIGHT: _what_might,
    Test.MIGHT_BECOMES: _might_becomes,
    Test.GAINS: _gains,
    Test.DEFLECT: _deflect,
    Test.COSTS: _costs,
    Test.PAYS: _pays,
    Test.LEGION: _legion,
    Test.OUTCOME: _outcome,
    Test.MIGHT: _what_might,
    Test.DEALS: of_damage,
}
