"""Who controls what, and the end of effects that last for a time."""

from grammar.abilities.effects import TakeControl
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Duration, Zone
from rules_engine.citations import Rule
from rules_engine.queries import filters
from rules_engine.state.events import Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Gift, Obj, Ongoing


def contest(game: Game, unit: Obj, rule: Rule = Rule.CONTESTED) -> None:
    """A unit has arrived: its controller contests a battlefield that is not theirs."""
    if unit.location is None or not filters.is_a(game, unit, CardType.UNIT):
        return
    place = game[unit.location]
    foreign = place.zone is Zone.BATTLEFIELDS and place.controller != unit.controller
    if foreign and place.contested_by is None:
        place.contested_by = unit.controller
        game.stir()
        game.note(Note.CONTEST, rule, who=unit.controller, where=place.id)


def start(game: Game, ongoing: Ongoing) -> bool:
    """Put an effect in force, unless its duration is already over."""
    ongoing.stamp, ongoing.wearer = game.tick(), game[ongoing.frame.source].attached_to
    no_combat = ongoing.duration is Duration.THIS_COMBAT and game.combat is None
    if no_combat or _link_broken(game, ongoing):
        return False
    game.ongoing.append(ongoing)
    game.touch()
    return True


def end(game: Game, ended: list[Ongoing], rule: Rule) -> None:
    if not ended:
        return
    game.ongoing = [ongoing for ongoing in game.ongoing if ongoing not in ended]
    game.touch()
    subjects = [(o.effect, game[o.subject]) for o in ended if o.subject is not None]
    changed = [obj.id for effect, obj in subjects if isinstance(effect, Gift) and obj.on_board]
    if changed:
        game.note(Note.EXPIRE, rule, what=tuple(dict.fromkeys(changed)))
    for effect, obj in subjects:
        if isinstance(effect, TakeControl) and not obj.gone:
            update_controller(game, obj)


def expire(game: Game, duration: Duration, rule: Rule) -> None:
    if game.ongoing:
        end(game, [ongoing for ongoing in game.ongoing if ongoing.duration is duration], rule)


def reach_own_turn(game: Game, duration: Duration) -> None:
    """The turn player has come to the moment that such effects of theirs were waiting for."""
    if not game.ongoing:
        return
    others = game.in_turn_order()[1:]  # those who have left have no turn to wait for
    due = [
        ongoing
        for ongoing in game.ongoing
        if ongoing.duration is duration and ongoing.frame.you not in others
    ]
    if duration is Duration.THROUGH_NEXT_TURN:
        for ongoing in due:
            ongoing.duration = Duration.THIS_TURN
    else:
        end(game, due, Rule.DELAYED)


def end_linked_effects(game: Game) -> None:
    """End what lasted only while some object stayed where it was."""
    if game.ongoing:
        end(game, [each for each in game.ongoing if _link_broken(game, each)], Rule.DELAYED)


def update_controller(game: Game, obj: Obj) -> None:
    """The newest change of control that is still in force decides."""
    claims = [o for o in game.ongoing if o.subject == obj.id and isinstance(o.effect, TakeControl)]
    controller = claims[-1].controller if claims else obj.first_controller
    if controller == obj.controller:
        return
    obj.controller = controller
    if obj.zone is Zone.CHAIN:
        for frame in (obj.play.frame, *obj.play.runs):
            frame.you = controller
    game.touch()
    game.note(Note.TAKE_CONTROL, Rule.CONTROL_CHANGES, what=(obj.id,), who=controller)
    if obj.zone is Zone.BOARD:
        contest(game, obj, Rule.CONTESTED_BY_NEW_CONTROLLER)


def _link_broken(game: Game, ongoing: Ongoing) -> bool:
    if ongoing.subject is not None and game[ongoing.subject].gone:
        return True
    source = game[ongoing.frame.source]
    if ongoing.duration is Duration.WHILE_SOURCE_STAYS:
        return source.gone
    if ongoing.duration is Duration.WHILE_ATTACHED:
        return source.gone or source.attached_to is None or source.attached_to != ongoing.wearer
    return False
