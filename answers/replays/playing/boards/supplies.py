"""What a board needs besides the story's own cards."""

from answers.replays import texts
from answers.replays.playing.boards.board import Board
from answers.replays.playing.boards.seating import RIGHT, Impossible, Setting
from answers.replays.playing.worlds import World
from answers.replays.stand_ins import stand_in
from answers.replays.story import ME, THEM, Act, Place, Story, Test, Thing, Unsure
from grammar.abilities.facts import CardType, Domain
from grammar.abilities.filters import SameName, Tagged
from grammar.abilities.references import Every, Top, TopUntil
from grammar.abilities.terms import Zone
from rules_engine.queries.mentions import mentions

PLAIN_UNIT = "2-Might unit"
_TALLIES = {
    "points": ("{}", "{} points"),
    "xp": ("{}", "{} XP"),
    "played": ("{} cards", "played {} earlier this turn"),
}


def garrison(story: Story, board: Board, setting: Setting) -> None:
    """A battlefield is held or fought over only with a unit there."""
    seating = board.seating
    needed = {seating.holder, seating.attacker}
    needed |= {seating.turn} if setting is Setting.SHOWDOWN else set()
    for deed in story.deeds:
        if deed.act is Act.PLAY and deed.thing and not deed.to and seating.destination(deed):
            needed.add(seating.sides[deed.thing])
    for side in (ME, THEM):
        zone = seating.field(side)
        if side in needed and not board.has(side, zone):
            if _keeps_off_battlefields(story, side):
                raise Impossible
            board.stock(side, zone, PLAIN_UNIT, board.new_label(side))


def add_extras(story: Story, board: Board) -> None:
    """Something to choose for each card, in each place."""
    unit, gear = Thing(CardType.UNIT), Thing(CardType.GEAR)
    choosers = [thing for thing in story.things if texts.chooses(thing, unit)]
    wanted = mentions(tuple(c for thing in choosers for c in texts.choices(thing, unit)))
    name = PLAIN_UNIT
    if domain := next((each for each in Domain if each in wanted), None):
        name = board.define(stand_in(CardType.UNIT, "none", might=2, domain=domain))
    # If there is room at a battlefield for only one side, it goes to the one that is aimed at.
    first = THEM
    for thing in choosers[:1]:
        first = board.seating.sides[thing] ^ (not texts.is_for_friends(thing, unit))
    if not (board.has(1 - first, RIGHT) or _keeps_off_battlefields(story, 1 - first)):
        board.seating.offer_left(1 - first)
    for side in (first, 1 - first):
        zone = board.seating.field(side)
        taken = zone == RIGHT and board.has(1 - side, RIGHT)
        if not (taken or _keeps_off_battlefields(story, side)):
            board.stock(side, zone, name, board.new_label(side))
        if not (_is_alone(story, side) or (side, "units") in story.bare):
            board.stock(side, "base", name, board.new_label(side))
        if (side, "gear") not in story.bare and any(
            thing.card and texts.chooses(thing, gear) for thing in story.things
        ):
            board.stock(side, "base", _filler(board, CardType.GEAR), board.new_label(side))


def _is_alone(story: Story, side: int) -> bool:
    return any(unit.lone and unit.side == side for unit in story.units)


def _keeps_off_battlefields(story: Story, side: int) -> bool:
    return bool({(side, "units"), (side, "afield")} & story.bare) or _is_alone(story, side)


def stock_piles(story: Story, world: World, board: Board, side: int) -> None:
    """A card that takes from a pile has something to take."""
    ours = [thing for thing in story.things if board.seating.sides[thing] == side]
    told = {thing.place for thing in ours}

    def is_stocked(zone: Zone, things: list[Thing]) -> bool:
        empty = (side, zone) in story.bare or world.get((zone, side)) is False
        return not empty and any(t.has(zone) and texts.looks_in(t, zone) for t in things)

    if any(thing.has(Top, TopUntil) for thing in ours) and Place.DECK not in told:
        board.stock(side, "deck", _filler(board, world.get(("top", side), CardType.UNIT)))
    discards = any(thing.text == "discard" for thing in ours) and (side, "hand") not in story.bare
    if discards or is_stocked(Zone.HAND, story.things):
        board.stock(side, "hand", f"{6 if world.get((Zone.HAND, side)) else 2} blank cards")
    if count := story.tallies.get((side, "trash")):
        if any(_picks_from_the_trash(thing) for thing in story.things) or Place.TRASH in told:
            raise Unsure("it does not say which cards are in the trash")
        board.stock(side, "trash", f"{count} blank cards")
    elif is_stocked(Zone.TRASH, ours):
        if board.extras or Place.TRASH not in told:
            board.stock(side, "trash", _filler(board, CardType.UNIT))
            board.stock(side, "trash", _filler(board, CardType.SPELL))
        board.stock(side, "trash", "3 blank cards")


def _picks_from_the_trash(thing: Thing) -> bool:
    pools = (part for part in texts.parts(thing) if isinstance(part, Every))
    return any(
        Zone.TRASH in pool.zones and mentions(pool) & {*CardType, Tagged, SameName}
        for pool in pools
    )


def give_resources(story: Story, world: World, board: Board, side: int) -> None:
    who = "AB"[side]
    runes = any(t.has(Zone.RUNES) for t in story.things if board.seating.sides[t] == side)
    if runes:
        count = story.tallies.get((side, "runes"), 9 if world.get((Zone.RUNES, side)) else 3)
        board.add(f"{who} runes: {count} runes (exhausted)", f"{who} has {count} runes.")
    if isinstance(pool := world.get(("pool", side)), tuple):
        held = f"{pool[0]} Energy; {pool[1]} Power"
        line = f"{who} pool: " + "; ".join(part for part in held.split("; ") if part[0] != "0")
        board.add(line, f"{who}'s rune pool holds {held.replace(';', ' and')}.")
    elif runes or any(
        claim.what in (Test.DEFLECT, Test.COSTS, Test.PAYS) for claim in story.claims
    ):
        board.lines.append(f"{who} pool: 30 Energy; 20 Power")
    for what, (line, words) in _TALLIES.items():
        if tally := world.get((what, side), story.tallies.get((side, what))):
            board.add(f"{who} {what}: {line.format(tally)}", f"{who} has {words.format(tally)}.")


def _filler(board: Board, kind: object) -> str:
    if kind is CardType.UNIT:
        return "1-Might unit"
    if kind is CardType.SPELL:
        return board.define(stand_in(CardType.SPELL, "filler"))
    return board.define(stand_in(CardType.GEAR, "none"))
