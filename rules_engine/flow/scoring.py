"""Establishing control, and scoring by conquering and holding."""

from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import decks, points, replacements, triggers
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.queries import amounts, filters
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj


def establish_control(game: Game, battlefield: Obj, rule: Rule) -> Procedure[None]:
    """After a showdown or combat, the one player with units there controls it, or nobody does."""
    present, before = filters.players_at(game, battlefield.id), battlefield.controller
    if len(present) > 1:
        return
    battlefield.contested_by, battlefield.controller = None, present[0] if present else None
    game.touch()
    if not present and before is not None:
        game.note(Note.LOSE_BATTLEFIELD, rule, who=before, where=battlefield.id)
    elif present and present[0] != before:
        game.note(Note.GAIN_BATTLEFIELD, rule, who=present[0], where=battlefield.id)
        yield from _score(game, present[0], Verb.CONQUER, [battlefield], before)


def hold(game: Game) -> Procedure[None]:
    player, battlefields = game.turn.player, game.within(Zone.BATTLEFIELDS)
    game.turn.held_by_allies = frozenset(
        (ally, obj.id)
        for obj in battlefields
        if obj.controller is not None
        for ally in game.team(obj.controller)[1:]
    )
    held = [obj for obj in battlefields if obj.controller == player]
    yield from _score(game, player, Verb.HOLD, held, player)


def _has_scored(game: Game, player: int, battlefield: Obj) -> bool:
    """Or cannot: what a teammate held at the start of the team's turn is out of reach."""
    team = game.team(player)
    if game.turn.player in team and (game.turn.player, battlefield.id) in game.turn.held_by_allies:
        return True
    scorers = team if Switch.SCORED_ONCE_PER_TEAM in game.switches else (player,)
    return any((scorer, battlefield.id) in game.turn.scored for scorer in scorers)


def _is_needed(game: Game, player: int, battlefield: Obj) -> bool:
    """Whether the player has yet to score it for the final point."""
    on_any_turn = Switch.ALLY_EXCEPTION_ONLY_ON_OWN_TURNS not in game.switches
    excepted = on_any_turn and (player, battlefield.id) in game.turn.held_by_allies
    return not excepted and not _has_scored(game, player, battlefield)


def _score(
    game: Game, player: int, verb: Verb, battlefields: list[Obj], before: int | None
) -> Procedure[None]:
    scored = []
    for battlefield in battlefields:
        if _has_scored(game, player, battlefield):
            game.note(Note.NO_SCORE, Rule.SCORE_ONCE, who=player, where=battlefield.id)
            continue
        units = tuple(unit.id for unit in filters.units_at(game, battlefield.id, player))
        rule = Rule.CONQUER if verb is Verb.CONQUER else Rule.HOLD
        event = Event(verb, rule, units, player, battlefield.id, detail=before)
        if replacements.permitted(game, event):
            game.turn.scored.add((player, battlefield.id))
            game.record(event)
            scored.append(event)
            yield from _gain_point(game, player, verb, battlefield)
    triggers.fire(game, *scored)


def _gain_point(game: Game, player: int, verb: Verb, battlefield: Obj) -> Procedure[None]:
    rule = Rule.SCORE_POINT
    if verb is Verb.CONQUER and game.players[player].points >= amounts.victory_score(game) - 1:
        rule = Rule.FINAL_POINT
        if any(_is_needed(game, player, each) for each in game.within(Zone.BATTLEFIELDS)):
            game.note(Note.NO_FINAL_POINT, rule, who=player, where=battlefield.id)
            yield from decks.take(game, None, Verb.DRAW, player, 1, rule)
            return
    yield from points.gain(game, None, player, 1, rule, verb)
