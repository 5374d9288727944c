"""The cleanup, step by step as the rules list it."""

from collections.abc import Callable

from grammar.abilities.facts import CardType
from grammar.abilities.terms import Duration, Verb, Word, Zone
from rules_engine.actions import control, damage, points, statuses, triggers, zones
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.flow import combat, showdown
from rules_engine.playing import hiding
from rules_engine.queries import filters, layers
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj

_UNIT, _AFIELD = CardType.UNIT, Zone.BATTLEFIELDS


def clean_up(
    game: Game, special: Callable[[Game], Procedure[None]] | None = None
) -> Procedure[None]:
    """Run the cleanup steps until they change nothing. `special` steps run only the first time."""
    while special or game.cleaned_at != game.revision:
        game.cleaned_at = game.revision
        points.check_for_winner(game, Rule.WIN_IN_CLEANUP)
        if game.winners:
            return
        designations_first = Switch.DESIGNATIONS_BEFORE_DEATHS in game.switches
        if designations_first:
            _designate(game)
        yield from kill_lethally_damaged_units(game)
        if special:
            yield from special(game)
            special = None
        if not designations_first:
            _designate(game)
        release_empty_battlefields(game)
        yield from recall_misplaced_permanents(game)
        if game.facedown:
            yield from remove_stranded_hidden_cards(game)
        update_contested_battlefields(game)
        if not game.chain:
            yield from showdown.begin_if_staged(game)
    if game.ongoing:
        control.expire(game, Duration.NEXT_CLEANUP, Rule.DELAYED)


def kill_lethally_damaged_units(game: Game) -> Procedure[None]:
    damaged = [unit for unit in game.look_up(game.board) if unit.damage]
    if not damaged:
        return
    deaths = [_death(unit) for unit in damaged if not damage.still_needed(game, unit)]
    for unit in damaged:
        unit.fresh_hit = None
    if deaths:
        yield from zones.send(game, None, deaths)


def release_empty_battlefields(game: Game) -> None:
    for battlefield in game.look_up(game.battlefields):
        holder = battlefield.controller
        if holder is None or filters.units_at(game, battlefield.id, holder):
            continue
        waits_for_chain = Switch.CONTROL_KEPT_WHILE_CLOSED in game.switches
        contested = battlefield.contested_by is not None and not waits_for_chain
        if contested or showdown.is_at(game, battlefield):
            _note_control_kept(game, battlefield, Rule.CONTROL_KEPT_IN_SHOWDOWN)
        elif game.chain and waits_for_chain:
            _note_control_kept(game, battlefield, Rule.EMPTY_BATTLEFIELD_LOST)
        else:
            battlefield.controller = None
            rule = Rule.EMPTY_BATTLEFIELD_LOST
            game.note(Note.LOSE_BATTLEFIELD, rule, who=holder, where=battlefield.id)
            game.touch()


def recall_misplaced_permanents(game: Game) -> Procedure[None]:
    misplaced = []
    for obj in game.look_up(game.board):
        if obj.attached_to is None and obj.location is not None:
            place = game.objects[obj.location]
            if (
                _belongs_in_base(game, obj)
                if place.zone is _AFIELD
                else place.owner != obj.controller
            ):
                misplaced.append(obj)
    if misplaced:
        yield from statuses.by_rule(game, Verb.RECALL, misplaced, Rule.CLEANUP_RECALL)


def remove_stranded_hidden_cards(game: Game) -> Procedure[None]:
    for battlefield in game.within(Zone.BATTLEFIELDS):
        there = [card for card in game.within(Zone.FACEDOWN) if card.location == battlefield.id]
        lost = [card for card in there if card.controller != battlefield.controller]
        rule = Rule.HIDDEN_CARD_REMOVED
        if there and not lost and hiding.room(game, battlefield) < 0:
            rule, options = Rule.FACEDOWN_LIMIT, tuple(card.id for card in there)
            lost = [game[(yield Decision(battlefield.player, Kind.THING, options, rule))]]
        events = [zones.departure(Verb.PUT, card, None, None, Zone.TRASH) for card in lost]
        for event in events:
            event.rule = rule
        yield from zones.send(game, None, events)


def update_contested_battlefields(game: Game) -> None:
    for battlefield in game.look_up(game.battlefields):
        if game.showdown and showdown.is_at(game, battlefield):
            continue
        contester = battlefield.contested_by
        if contester is not None and not filters.units_at(game, battlefield.id, contester):
            battlefield.contested_by = None
            game.stir()
        if battlefield.contested_by is None:
            for obj in game.look_up(game.board):
                if obj.location == battlefield.id and obj.controller != battlefield.controller:
                    control.contest(game, obj, Rule.CONTESTED_AGAIN)


def _designate(game: Game) -> None:
    if game.showdown:
        combat.update_designations(game)
    triggers.fire(game)


def _note_control_kept(game: Game, battlefield: Obj, rule: Rule) -> None:
    """Said once, and only where it matters: a card hidden there can still be played."""
    hidden = tuple(c.id for c in game.within(Zone.FACEDOWN) if c.location == battlefield.id)
    if not hidden or not (game.chain or game.focus is not None):
        return
    if not any(e.verb is Note.KEEP_BATTLEFIELD and e.what == hidden for e in game.this_turn):
        holder = battlefield.controller
        game.note(Note.KEEP_BATTLEFIELD, rule, what=hidden, who=holder, where=battlefield.id)


def _death(unit: Obj) -> Event:
    """The kill is the work of whatever has just dealt the damage."""
    event, hit = zones.departure(Verb.KILL, unit, None, None), unit.fresh_hit
    event.rule = Rule.LETHAL_DAMAGE_KILLS
    if hit is not None:
        event.who, event.cause = hit.who, hit.cause
        event.by, event.ordered_by = hit.by, hit.ordered_by
    return event


def _belongs_in_base(game: Game, obj: Obj) -> bool:
    return not (filters.is_a(game, obj, _UNIT) or Word.DEPLOY in layers.traits(game, obj).keywords)
