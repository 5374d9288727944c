"""Play a story's deeds on one board."""

import re
from dataclasses import replace
from typing import NamedTuple

from answers.replays import texts
from answers.replays.playing.boards import Board
from answers.replays.playing.observing import holds, is_of_the_moment, observe
from answers.replays.playing.stage import Stage, Wish, Written
from answers.replays.playing.view import Seen, View
from answers.replays.playing.worlds import World
from answers.replays.story import Act, Deed, Link, Mood, Place, Story, Test, Thing, Unsure
from grammar.abilities.effects import Timing
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Word, Zone
from grammar.scenarios import model as m
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.state.game import Step
from rulings.replaying import deeds

_TIMING = {Rule.CLOSED_STATE, Rule.SHOWDOWN_STATE, Rule.OWN_TURN_ONLY, Rule.NEEDS_PRIORITY}
_TIMING |= {Rule.NEEDS_FOCUS, Rule.MOVE_IN_MAIN_PHASE, Rule.NO_MOVE_WHILE_CLOSED}
_TIMING |= {Rule.NO_MOVE_IN_SHOWDOWN}
_CHOICE = {Rule.TARGET_RESTRICTIONS, Rule.UNTARGETABLE, Rule.HIDDEN_TARGETS, Rule.TARGET_ZONES}
_PLACES = {Rule.PLAY_LOCATION, Rule.MOVE_DESTINATIONS, Rule.GEAR_TO_BASE}
_ALWAYS = {Rule.CANT_BEATS_CAN, Rule.HIDDEN, Rule.EXHAUST_AS_COST, Rule.MOVE_EXHAUSTS}
_ALWAYS |= {Rule.ATTACHED_TEXT_INACTIVE}
_ZONES = {"hidden at Left": Zone.FACEDOWN, "trash": Zone.TRASH, "champion": Zone.CHAMPION}
_DESTINATIONS = {Place.BASE: "base", Place.ELSEWHERE: "Right"}
_MOST_TURNS = 3


class Refused(NamedTuple):
    deed: Deed
    words: str
    reasons: list[Reason]


def act_out(story: Story, world: World, board: Board, stage: Stage) -> Seen | None:
    """None if the story cannot happen on this board."""
    view = View(story, board, stage)
    _make_wishes(story, view, stage)
    refused: Refused | None = None
    for deed in story.deeds:
        reached = _reach_the_moment(story, world, deed, view, stage)
        outcome = reached and _do(story, world, deed, view, stage)
        if isinstance(outcome, Refused):
            refused = outcome
            break
        if not outcome:
            return None
    stage.run_on(m.RunOn.CHAIN)
    ends = (Verb.CONQUER, Verb.WIN_COMBAT)
    fought = any(each.kind is Verb.COMBAT or each.what in ends for each in story.premises)
    momentary = [claim for claim in story.claims if is_of_the_moment(claim)]
    early = {} if fought or refused else {claim: observe(view, claim) for claim in momentary}
    if view.began_a_showdown() and (story.premises or not refused):
        stage.run_on(m.RunOn.EVERYTHING)
    # What the refused deed was to bring about is not held against the board.
    told = [each for each in story.premises if not refused or each.by is not refused.deed.thing]
    if not all(holds(view, premise) for premise in told):
        return None
    for deed in story.deeds[: story.deeds.index(refused.deed)] if refused else story.deeds:
        wish = stage.wishes.get(view.card(deed.thing)) if deed.thing and deed.uses else None
        if wish and wish.wanted:
            reasons = [reason for reason in wish.refusals if reason.rule in _CHOICE]
            target = stage.game[wish.wanted[0]]
            words = f"{view.name(deed.thing)} cannot choose {target.label or target.card.name}"
            return _no(Refused(deed, words, reasons)) if deed.asked and reasons else None
    if refused:
        return _no(refused)
    seen = [early.get(claim) or observe(view, claim) for claim in story.claims]
    deciding = next((each for each in seen if each.value is False), seen[-1])
    agreeing = (each.says for each in seen if each.value == deciding.value)
    return deciding._replace(says=" ".join(dict.fromkeys(agreeing)))


def _make_wishes(story: Story, view: View, stage: Stage) -> None:
    stage.cast = {view.card(t) for t in story.things if not (t.maker or t.bystander)}
    stage.cast |= {view.card(t) for c in story.claims if (t := c.thing) and not t.maker}
    if any(claim.what is Test.DEFLECT for claim in story.claims):
        stage.cast = {view.card(t) for t in story.things if not t.maker}
    for deed in (deed for deed in story.deeds if deed.thing):
        assert deed.thing is not None
        aimed = [*deed.targets, *(t for t in deed.reaches if _must_choose(deed, t))]
        aimed = [thing for thing in aimed if not thing.maker]
        liked = [thing for thing in deed.reaches if thing not in aimed and not thing.maker]
        slots = len(texts.choices(deed.thing, aimed[0])) if aimed else 1
        wish = Wish([*map(view.card, aimed)], [*map(view.card, liked)], slots=max(slots, 1))
        if wish.wanted or wish.liked:
            stage.wishes[view.card(deed.thing)] = wish


def _must_choose(deed: Deed, thing: Thing) -> bool:
    """Whether the card can reach it only by choosing it."""
    assert deed.thing is not None
    if deed.thing.card is None:
        return texts.chooses(deed.thing, thing)
    targets = [c for c in texts.choices(deed.thing, thing) if c.timing is Timing.TARGET]
    return bool(targets) and deed.uses and not texts.reaches_others(deed.thing)


def _reach_the_moment(story: Story, world: World, deed: Deed, view: View, stage: Stage) -> bool:
    game = stage.game
    link = world.get(("link", deed), deed.link)
    if deed.answers:
        source = game[view.card(deed.answers)]
        while game.chain and not stage.has_triggered(source):
            stage.run_on(m.RunOn.NEXT)
        return stage.has_triggered(source)
    if link is Link.LATER or not deed.uses:
        # A move that is asked about is tried at the moment that the question names.
        if not (deed.asked and (link is Link.RESPONSE or story.showdown)):
            stage.run_on(m.RunOn.EVERYTHING)
        elif link is not Link.RESPONSE:
            stage.run_on(m.RunOn.CHAIN)
    elif link is not Link.RESPONSE:
        stage.run_on(m.RunOn.CHAIN)
        fighting = story.showdown or (story.attack and deed.asked)
        if deed.thing and texts.is_slow(deed.thing) and not fighting:
            stage.run_on(m.RunOn.EVERYTHING)
    elif not game.chain and not game.showdown and not deed.asked:
        return False
    return not game.winners


def _do(story: Story, world: World, deed: Deed, view: View, stage: Stage) -> bool | Refused:
    if deed.act is Act.LOOK:
        return True
    if deed.thing is None:
        view.last_deed_at = len(stage.game.log)
        return _end_turns(deed, stage)
    board = view.board
    actor = board.movers[0] if deed is story.attack and board.movers else deed.thing
    side = board.sides[actor]
    game = stage.game
    if board.pretext and side != game.turn.player and not (game.chain or game.showdown):
        name, player = board.pretext, game.turn.player
        written = Written([f"{'AB'[player]} plays {name}"])
        if not stage.do(player, m.Plays(m.Name(name)), written, None):
            return False
    stage.hand_over(side)
    view.last_deed_at = len(game.log)
    step, written, words = _step(story, world, deed, view)
    if deed.asked:
        refused = _refused(story, deed, view, stage, step, words)
        if refused is not True:
            return refused
        view.note_legal(deed, f"{'AB'[side]} can {words}")
    return stage.do(side, step, written, view.card(actor))


def _end_turns(deed: Deed, stage: Stage) -> bool:
    game = stage.game
    for _ in range(_MOST_TURNS):
        player = game.turn.player
        if not stage.do(player, m.EndsTurn(), Written([f"{'AB'[player]} ends turn"]), None):
            return False
        if deed.act is Act.END_TURN:
            return True
        while game.chain and game.turn.player == player and game.turn.step is Step.ENDING:
            stage.run_on(m.RunOn.EVERYTHING)
        if game.turn.player == deed.side:
            return True
        stage.run_on(m.RunOn.EVERYTHING)
    return False


def _step(story: Story, world: World, deed: Deed, view: View) -> tuple[deeds.Deed, Written, str]:
    """The step, how a ruling writes it, and the words for it after "can"."""
    thing, board = deed.thing, view.board
    assert thing is not None
    name, to = view.name(thing), _DESTINATIONS.get(deed.to, "Left") if deed.to else None
    if deed.act is Act.MOVE:
        units = board.movers if deed is story.attack else [thing, *deed.along]
        names, who = [view.name(unit) for unit in units], "AB"[board.sides[units[0]]]
        moves = m.Moves(tuple(map(m.Name, names)), m.Name(to or "Left"))
        words = f"move {' and '.join(names)} to {to}"
        return moves, Written([f"{who} {words.replace(' ', 's ', 1)}"]), words
    who = "AB"[board.sides[thing]]
    if deed.act is Act.HIDE:
        hides = m.Hides(m.Name(name), m.Name("Left"))
        return hides, Written([f"{who} hides {name} at Left"]), f"hide {name} at Left"
    using = [*deed.using, *["additional cost"] * bool(world.get(("paid", thing)))]
    terms = tuple(m.Term(m.Name(cost)) for cost in using)
    paying = f" with {' and '.join(using)}" if using else ""
    if deed.act is Act.ACTIVATE:
        written = Written([f"{who} activates {name}{paying}"])
        return m.Activates(m.Name(name), terms), written, f"activate {name}{paying}"
    hidden = story.deed_of(thing, Act.HIDE)
    zone = Zone.FACEDOWN if hidden else _ZONES.get(board.zones[thing], Zone.HAND)
    origin = {Zone.HAND: "", Zone.FACEDOWN: " from hidden"}.get(zone, f" from {zone}")
    plays = m.Plays(m.Name(name), zone=zone, using=terms, to=m.Name(to) if to else None)
    words = f"play {name}{origin}{f' to {to}' if to else ''}{paying}"
    return plays, Written([f"{who} plays {name}{origin}"]), words


def _refused(
    story: Story, deed: Deed, view: View, stage: Stage, step: deeds.Deed, words: str
) -> bool | Refused:
    """A "no" counts only if it rests on what the question says, not on the board made for it."""
    thing = deed.thing
    assert thing is not None
    side = view.board.sides[thing]
    timed = story.showdown or story.turn is not None or deed.link is Link.RESPONSE
    in_combat = story.attack and story.attack is not deed and deed.link is not Link.LATER
    timed |= bool(in_combat) and story.mood is Mood.CAN
    allowed = _ALWAYS | (_TIMING if timed else set()) | (_PLACES if deed.to else set())
    scarce = any(what in ("units", "gear", "afield") for _, what in story.bare)
    if view.board.extras and (scarce or any(unit.lone for unit in story.units)):
        allowed.add(Rule.TARGETS_REQUIRED)
    wish = stage.wishes.get(view.card(thing))
    simple = thing.kind is CardType.SPELL and wish and wish.wanted and wish.slots == 1
    if simple and wish and isinstance(step, m.Plays) and not deeds.chooses_later(thing.card):
        target = next(t for t in story.things if not t.maker and view.card(t) == wish.wanted[0])
        step = replace(step, picks=(m.Name(view.name(target)),))
        words += f" choosing {view.name(target)}"
        allowed |= _CHOICE
    found = stage.refusals(side, step)
    if not found:
        _check_the_moment(story, deed, stage)
        return True
    reasons = [reason for reason in found if reason.rule in allowed]
    if not reasons or any(reason.rule in _TIMING - allowed or reason.doubt for reason in found):
        return False
    if _may_mean_its_trigger(story, deed) or (
        deed.to is None and texts.has_keyword(thing, Word.AMBUSH)
    ):
        raise Unsure("it could be done at another moment or place")
    stage.say(f"expect {'AB'[side]} cannot {words}")
    return Refused(deed, f"{'AB'[side]} cannot {words}", reasons)


def _check_the_moment(story: Story, deed: Deed, stage: Stage) -> None:
    if _may_mean_its_trigger(story, deed) and not deed.targets:
        raise Unsure("to answer a permanent may mean to answer its trigger")
    if deed.link is Link.RESPONSE and not stage.game.chain:
        raise Unsure("there is nothing to answer")


def _may_mean_its_trigger(story: Story, deed: Deed) -> bool:
    at = story.deeds.index(deed)
    before = story.deeds[at - 1] if at and deed.link is Link.RESPONSE else None
    played = before.thing if before and before.act is Act.PLAY else None
    named = played and played.kind is not CardType.SPELL and texts.set_off_by(played)
    return bool(named) and deed.answers is None and not deed.targets


def _no(refused: Refused) -> Seen:
    # In a chain or a showdown, whose turn it is adds nothing.
    slow = any(
        reason.rule in (Rule.CLOSED_STATE, Rule.SHOWDOWN_STATE) for reason in refused.reasons
    )
    told = [each for each in refused.reasons if not (slow and each.rule is Rule.OWN_TURN_ONLY)]
    why = "; ".join(dict.fromkeys(reason.text for reason in told))
    rules = tuple(rule for reason in told for rule in (reason.rule, *reason.also))
    misfit = all(reason.rule is Rule.TARGET_RESTRICTIONS for reason in refused.reasons)
    why = re.sub(
        r"[^;]* is not what the text asks for", " its text does not allow that", why
    ).strip()
    return Seen(False, f"{refused.words}: {why}.", rules, refused=True, misfit=misfit)
