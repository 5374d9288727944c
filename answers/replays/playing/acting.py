"""Play a story's deeds on one board."""

from answers.replays import texts
from answers.replays.playing.boards.board import Board
from answers.replays.playing.boards.seating import HIDDEN
from answers.replays.playing.choosing import Lacking
from answers.replays.playing.observing import looking
from answers.replays.playing.observing.view import Seen, View
from answers.replays.playing.refusing import CHOICE, Unplayable, no, refusal
from answers.replays.playing.stage import Stage
from answers.replays.playing.wishes import make_wishes
from answers.replays.playing.worlds import World
from answers.replays.story import Act, Deed, Link, Story, Test
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Zone
from grammar.scenarios import model as m
from rules_engine.state.events import Note
from rules_engine.state.game import Step
from rulings.replaying import deeds

_ZONES = {HIDDEN: Zone.FACEDOWN, "trash": Zone.TRASH, "champion": Zone.CHAMPION}
_OF_SCORING = (Verb.CONQUER, Verb.GAIN_POINTS, Verb.WIN_COMBAT, Note.WIN, Test.CONTROLS)
_MOST_TURNS = 3


def act_out(story: Story, world: World, board: Board, stage: Stage) -> Seen | None:
    """None if the deeds do not lead to what is told. Raises `Unplayable` or `Lacking`."""
    view = View(story, board, stage)
    make_wishes(story, view)
    done: list[Deed] = []
    refused = None
    for deed in story.deeds:
        link = world.get(("link", deed), deed.link)
        _reach_the_moment(view, deed, link)
        if refused := _do(view, world, deed, link):
            break
        done.append(deed)
    stage.empty_the_chain()
    ends = (Verb.CONQUER, Verb.WIN_COMBAT)
    fought = any(each.kind is Verb.COMBAT or each.what in ends for each in story.premises)
    early = {} if fought or story.fought or refused else looking.of_the_moment(view)
    scores = any(each.what in _OF_SCORING for each in (*story.premises, *story.claims))
    going_on = view.began_a_showdown() or (scores and view.game.showdown)
    if going_on and (story.premises or not (refused or looking.is_over(view, early))):
        stage.run_on(m.RunOn.EVERYTHING)
    # What the refused deed was to bring about is not held against the board.
    told = [each for each in story.premises if not refused or each.by is not deed.thing]
    if not all(looking.holds(view, each) for each in told):
        if view.events(Note.NOT_FINALIZED, None):
            raise Lacking
        return None
    return _missed_target(view, done) or refused or looking.conclude(view, early)


def _missed_target(view: View, done: list[Deed]) -> Seen | None:
    for deed in done:
        wish = view.wish_of(deed.thing) if deed.thing and deed.uses else None
        if deed.thing and wish and wish.wanted:
            target = view.thing_of(wish.wanted[0])
            reasons = [each for each in view.refusals(deed.thing, target) if each.rule in CHOICE]
            if not (deed.asked and reasons):
                raise Unplayable(reasons)
            return no(f"{view.name(deed.thing)} cannot choose {view.name(target)}", reasons)
    return None


def _reach_the_moment(view: View, deed: Deed, link: object) -> None:
    story, stage, game = view.story, view.stage, view.game
    if deed.answers:
        source = game[view.card(deed.answers)]
        while game.chain and not stage.has_triggered(source):
            stage.run_on(m.RunOn.NEXT)
        if not stage.has_triggered(source):
            raise Unplayable
    elif link is Link.RESPONSE and (deed.uses or deed.asked):
        if not (game.chain or game.showdown or deed.asked):
            raise Unplayable
    elif _waits_for_the_showdown(story, deed, link):
        stage.run_on(m.RunOn.CHAIN)
        stage.run_on(m.RunOn.EVERYTHING)
    else:
        stage.empty_the_chain()
    if game.winners:
        raise Unplayable


def _waits_for_the_showdown(story: Story, deed: Deed, link: object) -> bool:
    """A deed that is asked about is tried at the moment that the question names."""
    if link is Link.LATER or not deed.uses:
        return not (deed.asked and story.showdown)
    fighting = story.showdown or (story.attack and deed.asked)
    return deed.thing is not None and texts.is_slow(deed.thing) and not fighting


def _do(view: View, world: World, deed: Deed, link: object) -> Seen | None:
    """The refusal, if it is asked about and cannot be done."""
    if deed.act is Act.LOOK:
        return None
    story, stage, game, seating = view.story, view.stage, view.game, view.board.seating
    view.last_deed_at = len(game.log)
    if deed.thing is None:
        _end_turns(deed, view)
        return None
    actor = seating.movers[0] if deed is story.attack and seating.movers else deed.thing
    side = seating.sides[actor]
    if side != game.turn.player and not (game.chain or game.showdown):
        _give_priority(view, deed)
    stage.hand_over(side)
    view.last_deed_at = len(game.log)
    step, verb, rest, terms = _step(view, world, deed)
    if deed.asked:
        if refused := refusal(view, deed, link, step, f"{verb} {rest}{terms}"):
            return refused
        targets = " and ".join(dict.fromkeys(view.name(t) for t in deed.targets if not t.maker))
        terms += f" choosing {targets}" if targets else ""
        view.note_legal(deed, f"{'AB'[side]} can {verb} {rest}{terms}")
    _must(stage, side, step, f"{verb}s {rest}", view.card(actor))
    return None


def _give_priority(view: View, deed: Deed) -> None:
    """Unless the question is whether there is a moment to act after what the other player did."""
    story, pretext = view.story, view.board.pretext
    at = story.deeds.index(deed)
    before = story.deeds[at - 1].thing if at else None
    at_once = deed.link in (Link.UNSAID, Link.RESPONSE) and deed.asked
    if pretext and not (at_once and before and before.kind is not CardType.SPELL):
        _must(view.stage, view.game.turn.player, m.Plays(m.Name(pretext)), f"plays {pretext}")


def _must(stage: Stage, side: int, step: deeds.Deed, words: str, card: int | None = None) -> None:
    if reasons := stage.do(side, step, f"{'AB'[side]} {words}", card):
        raise Unplayable(reasons)


def _end_turns(deed: Deed, view: View) -> None:
    stage, game = view.stage, view.game
    for _ in range(_MOST_TURNS):
        player, view.last_turn_at = game.turn.player, len(game.log)
        _must(stage, player, m.EndsTurn(), "ends turn")
        if deed.act is Act.END_TURN:
            return
        while game.chain and game.turn.player == player and game.turn.step is Step.ENDING:
            stage.run_on(m.RunOn.EVERYTHING)
        if game.turn.player == deed.side:
            return
        stage.run_on(m.RunOn.EVERYTHING)
    raise Unplayable


def _step(view: View, world: World, deed: Deed) -> tuple[deeds.Deed, str, str, str]:
    """The step, its verb, the rest of its line, and what its decisions will add to the line."""
    story, board, thing = view.story, view.board, deed.thing
    assert thing is not None
    name, to = view.name(thing), board.seating.destination(deed)
    if deed.act is Act.MOVE:
        units = board.seating.movers if deed is story.attack else [thing, *deed.along]
        names, to = [view.name(unit) for unit in units], to or "Left"
        moves = m.Moves(tuple(map(m.Name, names)), m.Name(to))
        return moves, "move", f"{' and '.join(names)} to {to}", ""
    if deed.act is Act.HIDE:
        return m.Hides(m.Name(name), m.Name("Left")), "hide", f"{name} at Left", ""
    using = [*deed.using, *["additional cost"] * bool(world.get(("paid", thing)))]
    terms = tuple(m.Term(m.Name(cost)) for cost in using)
    paying = f" with {' and '.join(using)}" if using else ""
    if isinstance(number := world.get(("ability", deed)), int):
        terms, paying = (m.Term(m.Name("ability"), number),), f" with ability {number}"
    if deed.act is Act.ACTIVATE:
        return m.Activates(m.Name(name), terms), "activate", f"{name}{paying}", ""
    hidden = story.deed_of(thing, Act.HIDE)
    zone = Zone.FACEDOWN if hidden else _ZONES.get(board.zones.get(thing, ""), Zone.HAND)
    origin = {Zone.HAND: "", Zone.FACEDOWN: " from hidden"}.get(zone, f" from {zone}")
    plays = m.Plays(m.Name(name), zone=zone, using=terms, to=m.Name(to) if to else None)
    return plays, "play", f"{name}{origin}", f"{f' to {to}' if to else ''}{paying}"
