"""Taking cards and runes from the top of a deck, and Burning Out."""

from grammar.abilities.abilities import Replacement
from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import points, statuses, triggers, zones
from rules_engine.citations import Rule
from rules_engine.queries import layers
from rules_engine.state.decisions import Decision, Kind, Procedure
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame


def take(
    game: Game,
    frame: Frame | None,
    verb: Verb,
    player: int,
    count: int,
    rule: Rule | None = None,
    to: Zone | None = None,
) -> Procedure[list[int]]:
    """Move cards out of a deck: as many as there are, then Burn Out, then the rest."""
    deck, taken, burned_out = game.pile(Zone.DECK, player), [], False
    while count > 0 and not game.winners:
        if not deck:
            yield from _burn_out(game, player, again=burned_out)
            burned_out = True
            continue
        # A replacement may itself take cards, so the next is not picked until it has run.
        at_once = 1 if (Replacement, verb) in layers.view(game).live else count
        events = [zones.departure(verb, game[id], player, frame, to) for id in deck[:at_once]]
        for event in events:
            event.rule = rule or event.rule
        count -= len(events)
        taken += [event.what[0] for event in (yield from zones.send(game, frame, events))]
    return taken


def channel(
    game: Game, frame: Frame | None, player: int, count: int, rule: Rule, *, exhausted: bool = False
) -> list[int]:
    events = []
    for id in game.pile(Zone.RUNE_DECK, player)[:count]:
        rune = zones.relocate(game, game[id], Zone.RUNES, frame)
        assert rune is not None
        rune.exhausted = exhausted
        by = frame.by if frame else ()
        events.append(Event(Verb.CHANNEL, rule, (rune.id,), player, by=by, detail=exhausted))
    if events:
        triggers.announce(game, *events)
    return [event.what[0] for event in events]


def predict(game: Game, frame: Frame, player: int, count: int) -> Procedure[list[int]]:
    top = game.pile(Zone.DECK, player)[:count]
    looks = [statuses.proposal(Verb.LOOK, game[id], player, frame) for id in top]
    for look in looks:
        look.rule = Rule.PREDICT
    yield from statuses.change(game, frame, looks)
    left = [id for id in top if not game[id].gone]
    picked: list[int] = []
    while left:
        choice = yield Decision(
            player,
            Kind.THING,
            (None, *left),
            Rule.PREDICT,
            frame.item,
            picked=tuple(picked),
            indifferent=_all_alike(game, game.pile(Zone.DECK, player)),
        )
        if choice is None:
            break
        left.remove(choice)
        picked.append(choice)
    recycled = [zones.departure(Verb.RECYCLE, game[id], player, frame) for id in picked]
    yield from zones.send(game, frame, recycled)
    yield from arrange(game, frame, player, left)
    triggers.announce(game, Event(Verb.PREDICT, Rule.PREDICT, who=player, amount=count))
    return top


def arrange(game: Game, frame: Frame, player: int, cards: list[int]) -> Procedure[None]:
    """The player names the cards from the top down."""
    left: list[int] = list(cards)
    ordered: list[int] = []
    while len(left) > 1:
        choice = yield Decision(
            player,
            Kind.THING,
            tuple(left),
            Rule.PREDICT,
            frame.item,
            picked=tuple(ordered),
            indifferent=_all_alike(game, left),
        )
        left.remove(choice)
        ordered.append(choice)
    if cards:
        deck = game.pile(Zone.DECK, game[cards[0]].owner)
        deck[:] = [*ordered, *left, *(id for id in deck if id not in cards)]


def _all_alike(game: Game, cards: list[int]) -> bool:
    return len({game[id].card.name for id in cards}) < 2


def _burn_out(game: Game, player: int, *, again: bool) -> Procedure[None]:
    game.note(Note.BURN_OUT, Rule.BURN_OUT, who=player)
    trash = [game[id] for id in game.pile(Zone.TRASH, player)]
    yield from zones.send(
        game, None, [zones.departure(Verb.RECYCLE, c, player, None) for c in trash]
    )
    opponents = tuple(game.opponents(player))
    lucky = opponents[0]
    if len(opponents) > 1:
        lucky = yield Decision(
            player, Kind.THING, opponents, Rule.BURN_OUT, indifferent=game.mode.teams
        )
    if again:
        points.gain_regardless(game, lucky, Rule.BURN_OUT_AGAIN)
        points.check_for_winner(game, Rule.BURN_OUT_AGAIN)
    else:
        yield from points.gain(game, None, lucky, 1, Rule.BURN_OUT)
