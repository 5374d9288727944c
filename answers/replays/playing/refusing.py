"""A deed that is refused. That is a no only if it rests on the question, and not on our board."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.replays import texts
from answers.replays.playing.observing.absences import has_one_target
from answers.replays.playing.observing.view import Seen, View
from answers.replays.playing.worlds import OF_PLACE, is_threatened
from answers.replays.story import Act, Deed, Link, Mood, Place, Story, Test, Thing, Unsure
from grammar.abilities.abilities import Activated
from grammar.abilities.facts import CardType
from grammar.abilities.references import Role
from grammar.abilities.terms import Zone
from grammar.scenarios import model as m
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.queries.mentions import mentions
from rulings.replaying import deeds

TIMING = {Rule.CLOSED_STATE, Rule.SHOWDOWN_STATE, Rule.OWN_TURN_ONLY, Rule.NEEDS_PRIORITY}
TIMING |= {Rule.NEEDS_FOCUS, Rule.MOVE_IN_MAIN_PHASE, Rule.NO_MOVE_WHILE_CLOSED}
TIMING |= {Rule.NO_MOVE_IN_SHOWDOWN}
CHOICE = {Rule.TARGET_RESTRICTIONS, Rule.UNTARGETABLE, Rule.HIDDEN_TARGETS, Rule.TARGET_ZONES}
CHOICE |= {Rule.TARGET_GROUP}
_PLACES = {Rule.PLAY_LOCATION, Rule.MOVE_DESTINATIONS, Rule.GEAR_TO_BASE}
_ALWAYS = {Rule.CANT_BEATS_CAN, Rule.HIDDEN, Rule.MOVE_EXHAUSTS, Rule.ATTACHED_TEXT_INACTIVE}
_MISFIT = re.compile(r"[^;]* (?:is not what the text asks for|not go with those already chosen)")
_MISFITS = {Rule.TARGET_RESTRICTIONS, Rule.HIDDEN_TARGETS, Rule.TARGET_GROUP}
_LACKS = {"units": CardType.UNIT, "gear": CardType.GEAR, "hand": Zone.HAND, "trash": Zone.TRASH}


class Unplayable(Exception):
    """A deed cannot be done on this board, or at this moment."""

    def __init__(self, reasons: Sequence[Reason] = ()) -> None:
        self.mistimed = any(reason.rule in TIMING for reason in reasons)
        self.misaimed = not self.mistimed and any(reason.rule in CHOICE for reason in reasons)


def refusal(view: View, deed: Deed, link: object, step: deeds.Deed, words: str) -> Seen | None:
    """None if a deed that is asked about can be done. `words` follow "can"."""
    story, stage, thing = view.story, view.stage, deed.thing
    assert thing is not None
    side = view.board.seating.sides[thing]
    allowed = _telling_rules(view, deed, link)
    wish = stage.chooser.wishes.get(view.card(thing))
    target = view.thing_of(wish.wanted[0]) if wish and wish.wanted else None
    if target and _chooses_at_once(thing, target) and isinstance(step, m.Plays):
        name = view.name(target)
        step, words = replace(step, picks=(m.Name(name),)), f"{words} choosing {name}"
        allowed |= CHOICE
    found = stage.refusals(side, step)
    lacking = {reason.rule for reason in found} == {Rule.TARGETS_REQUIRED}
    if target and lacking and view.board.extras and has_one_target(thing):
        view.expect(f"{'AB'[side]} cannot {words}")
        return no(f"{view.name(thing)} cannot choose {view.name(target)}", found)._replace(
            misfit=True
        )
    reasons = [r for r in found if r.rule in allowed or Rule.EXHAUST_AS_COST in r.also]
    if found and (not reasons or any(r.rule in TIMING - allowed or r.doubt for r in found)):
        raise Unplayable(found)
    if _may_mean_its_trigger(story, deed):
        raise Unsure("to answer a permanent may mean to answer its trigger")
    if not found:
        if link is deed.link is Link.RESPONSE and not stage.game.chain:
            raise Unsure("there is nothing to answer")
        return None
    view.expect(f"{'AB'[side]} cannot {words}")
    return no(f"{'AB'[side]} cannot {words}", reasons)


def _chooses_at_once(card: Thing, target: Thing) -> bool:
    simple = card.kind is CardType.SPELL and len(texts.choices(card, target)) <= 1
    if target.kind is CardType.SPELL:  # a counter may choose a unit first
        simple &= not texts.chooses(card, Thing(CardType.UNIT))
    return simple and not deeds.chooses_later(card.card)


def no(words: str, reasons: list[Reason]) -> Seen:
    # In a chain or a showdown, whose turn it is adds nothing.
    slow = any(reason.rule in (Rule.CLOSED_STATE, Rule.SHOWDOWN_STATE) for reason in reasons)
    told = [each for each in reasons if not (slow and each.rule is Rule.OWN_TURN_ONLY)]
    why = "; ".join(dict.fromkeys(reason.text for reason in told))
    why = _MISFIT.sub(" its text does not allow that", why)
    rules = tuple(rule for reason in told for rule in (reason.rule, *reason.also))
    misfit = all(each.rule in _MISFITS for each in reasons)
    return Seen(False, f"{words}: {why.strip()}.", rules, refused=True, misfit=misfit)


def _telling_rules(view: View, deed: Deed, link: object) -> set[Rule]:
    """Those that could forbid a deed only for something that the question says."""
    story, thing = view.story, deed.thing
    assert thing is not None
    rules = _ALWAYS | (_PLACES if deed.to or thing.place is Place.HIDDEN else set())
    in_combat = story.attack and story.attack is not deed and link is not Link.LATER
    before = story.deeds[story.deeds.index(deed) - 1]
    meant = deed.link is Link.RESPONSE or (before is not deed and is_threatened(deed, before))
    timed = story.showdown or story.turn is not None or (link is Link.RESPONSE and meant)
    made_up = link is Link.RESPONSE and story.showdown and before.thing and before.thing.implied
    if (timed or (in_combat and story.mood is Mood.CAN)) and not made_up:
        rules |= TIMING
    if deed.paid_by:
        rules.add(Rule.PAY_COSTS)
    scarce = any(what in ("units", "gear", "afield") for _, what in story.bare)
    scarce |= any(what == "trash" and thing.has(Zone.TRASH) for _, what in story.bare)
    if view.board.extras and (scarce or any(unit.lone for unit in story.units)):
        rules.add(Rule.TARGETS_REQUIRED)
    side = view.board.seating.sides[thing]
    lacks = [kind for what, kind in _LACKS.items() if (side, what) in story.bare]
    if (view.board.extras and thing.has(*lacks)) or {(side, "xp"), (side, "trash")} & {
        *story.tallies
    }:
        rules.add(Rule.COST_IMPOSSIBLE)
    if deed.act is Act.ACTIVATE and _tells_of_its_condition(story, deed):
        rules |= {Rule.USE_CONDITION, Rule.EMPOWER_ABILITY}
    return rules


def _tells_of_its_condition(story: Story, deed: Deed) -> bool:
    """Whether the story says where, or in whose turn, an ability is used, or that it has been."""
    thing = deed.thing
    assert thing is not None
    abilities = (part for part in texts.parts(thing) if isinstance(part, Activated))
    asks = mentions(tuple(ability.only_if for ability in abilities))
    if not asks:
        return "empowered" in thing.marks or story.deed_of(thing, Act.ACTIVATE) is not deed
    if Role.TURN_PLAYER in asks:
        return story.turn is not None
    return thing.place is Place.BASE and not asks.isdisjoint(OF_PLACE)


def _may_mean_its_trigger(story: Story, deed: Deed) -> bool:
    at = story.deeds.index(deed)
    before = story.deeds[at - 1] if at and deed.link is Link.RESPONSE else None
    played = before.thing if before and before.act is Act.PLAY else None
    if played is None or played.kind is CardType.SPELL or deed.answers or deed.targets:
        return False
    told = any(each.what is Test.TRIGGERS and each.by is played for each in story.premises)
    return bool(texts.set_off_by(played)) and not told
