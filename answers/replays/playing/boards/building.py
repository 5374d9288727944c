"""Lay out a story's cards, and what else it needs."""

from answers.replays.playing.boards import supplies
from answers.replays.playing.boards.board import Board
from answers.replays.playing.boards.casting import card_name, marks_of
from answers.replays.playing.boards.seating import Impossible, Seating, Setting
from answers.replays.playing.worlds import World
from answers.replays.stand_ins import stand_in
from answers.replays.story import ME, THEM, Place, Story, Thing
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb

_OF_SCORING = (Verb.CONQUER, Verb.GAIN_POINTS)
_COPIES = ("One", "Two", "Three", "Four")


def build(story: Story, world: World, setting: Setting, *, extras: bool) -> Board:
    """Raises `Impossible`."""
    board = Board(Seating(story, world, setting), extras)
    scorers = {claim.side for claim in story.claims if claim.what in _OF_SCORING}
    if setting is Setting.SHOWDOWN and board.seating.turn in scorers:
        raise Impossible  # our own showdown would score
    _begin(board, setting)
    things = [thing for thing in story.things if not thing.maker]
    names = {thing: card_name(story, world, board, thing) for thing in things}
    for thing in sorted(things, key=lambda thing: thing.wearer is not None):
        if thing.kind is CardType.BATTLEFIELD:
            board.names[thing] = names[thing]
            board.add(f"Left: {names[thing]}", f"Left is {names[thing]}.")
        else:
            _lay(story, world, board, thing, names)
    _check_who_is_alone(story, board)
    supplies.garrison(story, board, setting)
    if extras:
        supplies.add_extras(story, board)
    for side in (ME, THEM):
        supplies.stock_piles(story, world, board, side)
        supplies.give_resources(story, world, board, side)
    return board


def _check_who_is_alone(story: Story, board: Board) -> None:
    stands = [(board.seating.sides[u], board.zones.get(u)) for u in story.units]
    for unit, stand in zip(story.units, stands, strict=True):
        if unit.lone and unit.place is Place.HERE and stands.count(stand) > 1:
            raise Impossible


def _begin(board: Board, setting: Setting) -> None:
    seating = board.seating
    who, other, field = "AB"[seating.turn], "BA"[seating.turn], seating.field(seating.turn)
    moment = "Main Phase"
    board.lines.append(f"turn: {who}")
    if seating.attacker is not None:
        board.lines.append(f"combat at Left: {who} attacking")
        moment = f"turn, and {who} is attacking Left"
    elif setting is Setting.SHOWDOWN:
        board.lines.append(f"showdown {field}: {who} contesting")
        moment = f"turn, in a showdown {field}"
    board.assumptions.append(
        f"You are A. It is {who}'s {moment}. "
        "Any cost can be paid, and nothing else is in play or has happened this turn."
    )
    if setting is Setting.PRETEXT:
        board.pretext = board.define(stand_in(CardType.SPELL, "pretext"))
        board.add(
            f"{who} hand: {board.pretext}",
            f"{who} plays some other spell, so that {other} gets priority.",
        )


def _lay(story: Story, world: World, board: Board, thing: Thing, names: dict[Thing, str]) -> None:
    seating, name = board.seating, names[thing]
    side, zone, label = seating.sides[thing], seating.zone(thing), None
    copies = [each for each in names if names[each] == name]
    if thing.card is None and thing.is_unit:
        label = board.new_label(side)
    elif len(copies) > 1 or thing.token is not None:  # more tokens may be made
        short = name.split(",")[0].removesuffix(" token")
        label = f"{short} {_COPIES[copies.index(thing) % len(_COPIES)]}"
    board.names[thing], board.zones[thing] = label or name, zone
    board.stock(side, zone, name, label, marks_of(story, world, board, thing, name))
    if world.get(("company", thing)):
        friend = Thing(CardType.UNIT, side=side, implied=True)
        board.names[friend], seating.sides[friend] = board.new_label(side), side
        seating.movers += [friend] * (thing in seating.movers)
        board.stock(side, zone, supplies.PLAIN_UNIT, board.names[friend])
