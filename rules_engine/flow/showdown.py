"""Showdowns: beginning one, passing focus, and closing it."""

from grammar.abilities.conditions import Fact
from grammar.abilities.terms import State, Verb
from rules_engine.actions import triggers
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.flow import combat, scoring
from rules_engine.queries import filters
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game, Showdown
from rules_engine.state.objects import Obj


def is_at(game: Game, battlefield: Obj) -> bool:
    return game.showdown is not None and game.showdown.battlefield == battlefield.id


def opposed_at(game: Game, battlefield: Obj) -> int | None:
    """The player who would defend, if a combat is staged there."""
    contester, present = battlefield.contested_by, filters.players_at(game, battlefield.id)
    if contester is None or contester not in present:
        return None
    return next((player for player in present if player not in game.team(contester)), None)


def begin_if_staged(game: Game) -> Procedure[None]:
    """In an Open State: a showdown with no combat first, then a combat."""
    if game.showdown is not None:
        _become_combat(game, game.showdown)
        return
    staged = [obj for obj in game.look_up(game.battlefields) if obj.contested_by is not None]
    if not staged:
        return
    peaceful = [obj for obj in staged if opposed_at(game, obj) is None]
    rule = Rule.SHOWDOWN_BEGINS if peaceful else Rule.COMBAT_BEGINS
    options = tuple(obj.id for obj in peaceful or staged)
    chosen = options[0]
    if len(options) > 1:
        chosen = yield Decision(game.turn.player, Kind.THING, options, rule)
    battlefield = game[chosen]
    contester, defender = battlefield.contested_by, opposed_at(game, battlefield)
    game.showdown = showdown = Showdown(chosen, contester)
    opening = Event(Verb.SHOWDOWN, rule, who=contester, where=chosen)
    if defender is None:
        triggers.announce(game, opening)
        game.note(Note.FOCUS, Rule.CONTESTER_HAS_FOCUS, who=contester)
    else:
        combat.begin(game, showdown, defender, opening)
        showdown.first_item = game.opened_by


def pass_focus(game: Game) -> Procedure[None]:
    showdown = game.showdown
    assert showdown is not None and showdown.focus is not None
    game.note(Note.PASS_FOCUS, Rule.PASS_FOCUS, who=showdown.focus)
    showdown.passes += 1
    if showdown.passes < len(game.seats):
        showdown.focus = game.after(showdown.focus)
        game.note(Note.FOCUS, Rule.FOCUS_TO_NEXT, who=showdown.focus)
    else:
        yield from close(game, showdown)


def close(game: Game, showdown: Showdown) -> Procedure[None]:
    showdown.focus = None
    game.brush((Fact.SHOWDOWN, State.IN_SHOWDOWN))
    game.stir()
    game.note(Note.END_SHOWDOWN, Rule.SHOWDOWN_CLOSES, where=showdown.battlefield)
    if showdown.combat is None:
        game.showdown = None
        yield from scoring.establish_control(
            game, game[showdown.battlefield], Rule.SHOWDOWN_CONTROL
        )


def _become_combat(game: Game, showdown: Showdown) -> None:
    if showdown.combat is None and Switch.SHOWDOWN_BECOMES_COMBAT in game.switches:
        defender = opposed_at(game, game[showdown.battlefield])
        if defender is not None:
            showdown.passes = 0
            combat.begin(game, showdown, defender, None)
