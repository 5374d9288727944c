"""Points, XP and winning."""

from grammar.abilities.terms import Verb
from rules_engine.actions import replacements, triggers
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.queries import amounts
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame


def gain(
    game: Game, frame: Frame | None, player: int, amount: int, rule: Rule, cause: Verb | None = None
) -> Procedure[bool]:
    by = frame.by if frame else ()
    event = Event(Verb.GAIN_POINTS, rule, who=player, amount=amount, cause=cause, by=by)
    return bool((yield from replacements.happen(game, frame, [event], lambda e: _add(game, e))))


def gain_regardless(game: Game, player: int, rule: Rule) -> None:
    event = Event(Verb.GAIN_POINTS, rule, who=player, amount=1)
    _add(game, event)
    triggers.announce(game, event)


def change_xp(game: Game, frame: Frame, verb: Verb, player: int, amount: int) -> bool:
    change = amount if verb is Verb.GAIN_XP else -amount
    if game.players[player].xp + change < 0:
        return False
    game.players[player].xp += change
    triggers.announce(game, Event(verb, Rule.XP, who=player, amount=amount, by=frame.by))
    return True


def check_for_winner(game: Game, rule: Rule) -> None:
    for player in game.seats:
        if game.players[player].points >= game.mode.victory_score:
            break
    else:
        return
    needed = amounts.victory_score(game)
    for player in game.in_turn_order():
        points = game.players[player].points
        if points < needed:
            continue
        leads = [points > game.players[other].points for other in game.opponents(player)]
        enough = all if Switch.WINNER_LEADS_EVERY_OPPONENT in game.switches else any
        if enough(leads) or Switch.WINNER_MUST_LEAD not in game.switches:
            win(game, player, rule)


def win(game: Game, player: int, rule: Rule) -> None:
    if not game.winners:
        game.winners = game.team(player)
        game.note(Note.WIN, rule, who=player)


def _add(game: Game, event: Event) -> None:
    assert event.who is not None
    for player in game.team(event.who):
        game.players[player].points += event.amount
    event.detail = game.players[event.who].points
