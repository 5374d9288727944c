"""The board on which one world of a story begins, as the lines of a ruling."""

from dataclasses import dataclass, field

from answers.replays import texts
from answers.replays.playing.worlds import World
from answers.replays.stand_ins import stand_in
from answers.replays.story import (
    ME,
    NOBODY,
    THEM,
    Act,
    Deed,
    Link,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType
from grammar.abilities.references import Top, TopUntil
from grammar.abilities.terms import State, Verb, Zone

_LABELS = {
    ME: ("Ally", "Friend", "Comrade", "Partner", "Mate", "Helper", "Fellow"),
    THEM: ("Foe", "Rival", "Raider", "Villain", "Bandit", "Outlaw", "Brute"),
}
_PILES = {
    Place.HAND: "hand",
    Place.TRASH: "trash",
    Place.DECK: "deck",
    Place.CHAMPION: "champion",
    Place.HIDDEN: "hidden at Left",
    Place.BASE: "base",
}
_PRINTED_FIRST = ("Hidden", "Accelerate", "Ambush")
_DEAR = (9, 3)
LEFT, RIGHT = "at Left", "at Right"


class Impossible(Exception):
    """This world has no board."""


@dataclass
class Board:
    lines: list[str] = field(default_factory=list)
    own_cards: dict[str, str] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    names: dict[Thing, str] = field(default_factory=dict)
    sides: dict[Thing, int] = field(default_factory=dict)
    zones: dict[Thing, str] = field(default_factory=dict)
    movers: list[Thing] = field(default_factory=list)  # in the story's attack
    extras: bool = False  # each player has been given things to choose
    pretext: str | None = None  # a spell to play, so that the other player gets priority
    assumptions: list[str] = field(default_factory=list)


def build(story: Story, world: World, setting: str, *, extras: bool) -> Board:
    """`setting` is "main", "pretext", "showdown" or "combat"."""
    return _Builder(story, world, setting, extras).board


def _is_slow(deed: Deed) -> bool:
    return deed.thing is not None and (not deed.uses or texts.is_slow(deed.thing))


def _is_timed(story: Story, deed: Deed) -> bool:
    """Whether it is asked about at a moment that other deeds set."""
    return deed.asked and deed is not story.deeds[0] and deed.link is Link.RESPONSE


class _Builder:
    def __init__(self, story: Story, world: World, setting: str, extras: bool) -> None:
        self.story, self.world, self.board = story, world, Board(extras=extras)
        for thing in story.things:
            self.board.sides[thing] = self._side(thing)
        self.attacker = self._attacker(setting)
        self.holder = self._holder()
        self._choose_movers()
        turn = self._turn()
        self.called = [
            self._name(t)
            for t in story.things
            if not t.maker and t.kind is not CardType.BATTLEFIELD
        ]
        for thing in sorted(story.things, key=lambda thing: thing.wearer is not None):
            if not thing.maker:
                self._lay(thing)
        self._fill_up(setting, turn, extras=extras)
        self._stock_piles()
        if setting == "pretext":
            self.board.pretext = self._define(*stand_in(CardType.SPELL, "pretext"))
            self.board.lines += [f"{'AB'[turn]} hand: {self.board.pretext}"]
            self.board.assumptions.append(
                f"{'AB'[turn]} plays some other spell, so that {'AB'[1 - turn]} gets priority."
            )
        self._begin(setting, turn)

    def _side(self, thing: Thing) -> int:
        side = self.world.get(("side", thing), thing.side)
        if side is None and (owner := thing.wearer or thing.maker):
            return self._side(owner)
        return THEM if side == THEM else ME

    def _place(self, thing: Thing) -> object:
        return self.world.get(("place", thing), thing.place)

    def _attacker(self, setting: str) -> int | None:
        """Of a combat that is going on when the story begins."""
        story = self.story
        if setting == "combat" and story.turn is None and story.deeds[0].thing:
            return self.board.sides[story.deeds[0].thing]
        if story.attack or not (story.showdown or self.world.get(("combat", None)) is not None):
            return None
        sides = (story.attacker, story.turn, self.world.get(("combat", None)), THEM)
        return int(next(side for side in sides if side is not None) == THEM)

    def _holder(self) -> int:
        story, sides = self.story, self.board.sides
        if self.attacker is not None:
            return 1 - self.attacker
        if story.attack and story.attack.thing and self.world.get(("swap", None)):
            return sides[story.attack.thing]
        told = self.world.get(("holder", None), story.holder)
        if isinstance(told, int):
            return told
        arena = any(thing.kind is CardType.BATTLEFIELD for thing in story.things)
        places = (Place.HIDDEN, Place.HERE, *[None] * arena)
        places += () if story.attack else (Place.BATTLEFIELD, None)
        standing = [t for t in story.things if t.is_unit or self._place(t) is Place.HIDDEN]
        for place in places:
            for thing in sorted(standing, key=lambda thing: thing.bystander):
                moves = story.deed_of(thing, Act.PLAY, Act.MOVE) and place is None
                if self._place(thing) is place and not moves and not thing.maker:
                    return sides[thing]
        return NOBODY

    def _choose_movers(self) -> None:
        attack, sides = self.story.attack, self.board.sides
        if attack and attack.thing and self.world.get(("swap", None)):
            here = (unit for unit in self.story.units if unit.place is Place.HERE)
            self.board.movers = [unit for unit in here if sides[unit] != self.holder]
        elif attack and attack.thing:
            self.board.movers = [attack.thing, *attack.along]

    def _turn(self) -> int:
        story, board = self.story, self.board
        told = self.world.get(("turn", None), story.turn)
        if self.attacker is not None or isinstance(told, int):
            return self.attacker if self.attacker is not None else int(told == THEM)
        slow = [deed for deed in story.deeds if _is_slow(deed) and not _is_timed(story, deed)]
        first = story.deeds[0] if story.deeds[0].thing is None else (*slow, story.deeds[0])[0]
        if first is story.attack and board.movers:
            return board.sides[board.movers[0]]
        if first.thing:
            return board.sides[first.thing]
        return 1 - (first.side or ME) if first.act is Act.AWAIT_TURN else first.side or ME

    def _field(self, side: int) -> str:
        return LEFT if side in (self.holder, self.attacker) else RIGHT

    def _zone(self, thing: Thing) -> str:
        story, place, side = self.story, self._place(thing), self.board.sides[thing]
        if thing.wearer:
            return self._zone(thing.wearer)
        if thing.kind is CardType.LEGEND:
            return "legend"
        if isinstance(place, Place) and place in _PILES:
            if place is Place.HIDDEN and side != self.holder:
                raise Impossible
            return _PILES[place]
        if thing.kind is CardType.SPELL or story.deed_of(thing, Act.PLAY, Act.HIDE):
            return "hand"
        if not thing.is_unit:
            return "base"
        march = story.deed_of(thing, Act.MOVE)
        if place is Place.ELSEWHERE:
            return RIGHT
        if thing in self.board.movers or (march and march.to is Place.ELSEWHERE and not place):
            return "base"
        if place is Place.HERE and self._field(side) != LEFT:
            raise Impossible
        return self._field(side)

    def _lay(self, thing: Thing) -> None:
        board, side = self.board, self.board.sides[thing]
        if thing.kind is CardType.BATTLEFIELD and thing.card:
            board.names[thing], board.cards[thing.card.name] = "Left", thing.card
            board.lines.append(f"Left: {thing.card.name}")
            board.assumptions.append(f"Left is {thing.card.name}.")
            return
        name = self._name(thing)
        plain = thing.card is None and thing.is_unit
        label = self._label(side) if plain else None
        if not plain and self.called.count(name) > 1:
            copies = sum(each.startswith(name.split(",")[0]) for each in board.names.values())
            label = f"{name.split(',')[0]} {('One', 'Two', 'Three', 'Four')[copies % 4]}"
        board.names[thing], board.zones[thing] = label or name, self._zone(thing)
        self._stock(side, board.zones[thing], name, label, self._marks(thing))
        if self.world.get(("company", thing)):
            friend = Thing(CardType.UNIT, side=side, implied=True)
            board.names[friend], board.sides[friend] = self._label(side), side
            board.movers += [friend] * (thing in board.movers)
            self._stock(side, board.zones[thing], "2-Might unit", board.names[friend])

    def _label(self, side: int) -> str:
        used = (
            *self.board.names.values(),
            *(line.rpartition(" as ")[2] for line in self.board.lines),
        )
        label = next((label for label in _LABELS[side] if label not in used), None)
        if label is None:
            raise Unsure("it has too many units")
        return label

    def _name(self, thing: Thing) -> str:
        world, board = self.world, self.board
        if thing.card:
            board.cards[thing.card.name] = thing.card
            return thing.card.name
        if token := world.get(("token", thing), thing.token):
            return f"{token} token"
        might = world.get(("might", thing), 2 if thing.might is None else thing.might)
        dear, words = world.get(("dear", thing)), [m for m in thing.marks if m in _PRINTED_FIRST]
        text = thing.text or world.get(("text", thing))
        if thing.is_unit and not (text or dear or thing.cost or "Hidden" in words):
            return f"{might}-Might unit"
        if thing.is_unit and not text:
            text = "none"
        if thing.place is Place.HIDDEN:
            words = [*dict.fromkeys((*words, "Hidden"))]
        speed = world.get(("speed", thing), thing.speed)
        cost = _DEAR if dear else (1 if thing.cost is None else thing.cost, 0)
        if any(claim.what is Test.PAYS and claim.thing is thing for claim in self.story.claims):
            cost = (1, 1)
        card, line = stand_in(
            thing.kind,
            text or ("plain" if thing.kind is CardType.SPELL else "activated"),
            (*words, *filter(None, [speed])),
            might if thing.is_unit else None,
            cost,
            world.get(("amount", thing), thing.amount or 1),
        )
        return self._define(card, line)

    def _define(self, card: Card, line: str) -> str:
        if self.board.own_cards.setdefault(card.name, line) != line:
            raise Unsure("it describes two cards that are too alike")
        self.board.cards[card.name] = card
        return card.name

    def _marks(self, thing: Thing) -> list[str]:
        story = self.story
        printed = thing.card is None and not self._name(thing).endswith(" unit")
        marks = [mark for mark in thing.marks if not (printed and mark in _PRINTED_FIRST)]
        marks = [] if self.world.get(("bare", thing)) else marks
        marks += [
            key
            for (key, of), value in self.world.items()
            if of is thing
            and value is True
            and key in ("buffed", "stunned", "1 damage", "empowered", "exhausted")
        ]
        readied = any(
            h.what in (Verb.READY, State.READY) and h.thing is thing
            for h in (*story.claims, *story.premises)
        )
        if readied and not story.deed_of(thing) and "exhausted" not in (*marks, *thing.lacks):
            marks.append("exhausted")
        return marks + ([f"attached to {self.board.names[thing.wearer]}"] if thing.wearer else [])

    def _stock(
        self,
        side: int,
        zone: str,
        name: str,
        label: str | None = None,
        marks: list[str] | None = None,
    ) -> None:
        who, states = "AB"[side], f" ({', '.join(marks)})" if marks else ""
        self.board.lines.append(f"{who} {zone}: {name}{f' as {label}' if label else ''}{states}")
        what = f"{label}, a {name}{states}," if label else f"{name}{states}"
        where = {"legend": "as legend", "deck": "on top of the deck"}.get(zone)
        where = where or (zone if " " in zone else f"in {zone}")
        self.board.assumptions.append(f"{who} has {what} {where}.")

    def _has(self, side: int, zone: str) -> bool:
        return any(line.startswith(f"{'AB'[side]} {zone}:") for line in self.board.lines)

    def _fill_up(self, setting: str, turn: int, *, extras: bool) -> None:
        """A battlefield is held or fought over only with a unit there."""
        story = self.story
        hides = [self.board.sides[d.thing] for d in story.deeds if d.act is Act.HIDE and d.thing]
        if self.holder == NOBODY and hides and not story.attack:
            self.holder = hides[0]
        for side in (ME, THEM):
            zone, lone = self._field(side), any(u.lone and u.side == side for u in story.units)
            needed = side in (self.holder, self.attacker) or (
                setting == "showdown" and side == turn
            )
            barred = {(side, "units"), (side, "afield")} & story.bare or lone
            if needed and not self._has(side, zone):
                if barred:
                    raise Impossible
                self._stock(side, zone, "2-Might unit", self._label(side))
            elif extras and not barred and not self._has(1 - side, RIGHT if zone == RIGHT else "-"):
                self._stock(side, zone, "2-Might unit", self._label(side))
            if extras and not lone and (side, "units") not in story.bare:
                self._stock(side, "base", "2-Might unit", self._label(side))
            wants_gear = any(texts.chooses(t, Thing(CardType.GEAR)) for t in story.things if t.card)
            if extras and wants_gear and (side, "gear") not in story.bare:
                self._stock(side, "base", "Gold token", self._label(side))

    def _filler(self, kind: object) -> str:
        if kind is CardType.UNIT:
            return "1-Might unit"
        spell = kind is CardType.SPELL
        text = "filler" if spell else "none"
        return self._define(*stand_in(CardType.SPELL if spell else CardType.GEAR, text))

    def _stock_piles(self) -> None:
        """A card that takes from a pile has something to take."""
        story, world, lines = self.story, self.world, self.board.lines
        for side, who in enumerate("AB"):
            ours = [thing for thing in story.things if self.board.sides[thing] == side]
            told = {thing.place for thing in ours}
            if any(t.has(Top, TopUntil) for t in ours) and Place.DECK not in told:
                self._stock(side, "deck", self._filler(world.get(("top", side), CardType.UNIT)))
            many = {zone: world.get((zone, side)) for zone in (Zone.HAND, Zone.TRASH, Zone.RUNES)}
            if (
                any(texts.looks_in(t, Zone.HAND) for t in story.things)
                and (side, "hand") not in story.bare
                and many[Zone.HAND] is not False
            ):
                self._stock(side, "hand", f"{6 if many[Zone.HAND] else 2} blank cards")
            if (
                any(texts.looks_in(t, Zone.TRASH) for t in ours)
                and (side, "trash") not in story.bare
                and many[Zone.TRASH] is not False
            ):
                for kind in () if Place.TRASH in told else (CardType.UNIT, CardType.SPELL):
                    self._stock(side, "trash", self._filler(kind))
                self._stock(side, "trash", "3 blank cards")
            priced = any(
                claim.what in (Test.DEFLECT, Test.COSTS, Test.PAYS) for claim in story.claims
            )
            if any(t.has(Zone.RUNES) for t in ours):
                lines.append(f"{who} runes: {9 if many[Zone.RUNES] else 3} runes (exhausted)")
                priced = True
            if priced:
                lines.append(f"{who} pool: 30 Energy; 20 Power")
            for what in ("points", "xp", "played"):
                if count := world.get((what, side), story.tallies.get((side, what))):
                    lines.append(f"{who} {what}: {count}{' cards' * (what == 'played')}")
                    told_as = {"played": "played {} earlier this turn", "xp": "{} XP"}
                    words = told_as.get(what, "{} points").format(count)
                    self.board.assumptions.append(f"{who} has {words}.")

    def _begin(self, setting: str, turn: int) -> None:
        board, who = self.board, "AB"[turn]
        board.lines.insert(0, f"turn: {who}")
        moment = "Main Phase"
        if self.attacker is not None:
            board.lines.append(f"combat at Left: {who} attacking")
            moment = f"turn, and {who} is attacking Left"
        elif setting == "showdown":
            board.lines.append(f"showdown {self._field(turn)}: {who} contesting")
            moment = f"turn, in a showdown {self._field(turn)}"
        opening = f"You are A. It is {who}'s {moment}. Any cost can be paid, and nothing else"
        board.assumptions.insert(0, f"{opening} is in play or has happened this turn.")
