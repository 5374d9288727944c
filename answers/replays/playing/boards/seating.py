"""Whose each card is, where it begins, and whose turn it is."""

from enum import StrEnum, auto

from answers.replays import texts
from answers.replays.playing.worlds import World
from answers.replays.story import ME, NOBODY, THEM, Act, Deed, Link, Place, Story, Thing
from grammar.abilities.facts import CardType

LEFT, RIGHT, HIDDEN = "at Left", "at Right", "hidden at Left"
_ZONES = {
    Place.HAND: "hand",
    Place.TRASH: "trash",
    Place.DECK: "deck",
    Place.CHAMPION: "champion",
    Place.BASE: "base",
}


class Impossible(Exception):
    """This world has no board."""


class Setting(StrEnum):
    """The moment at which a story begins, if it does not say."""

    MAIN = auto()
    SHOWDOWN = auto()  # with no combat, so that both players may act
    PRETEXT = auto()  # the turn player plays a spell whenever the other is to act
    ATTACK = auto()  # a combat, in which whoever does the first deed attacks
    DEFENCE = auto()  # or defends


class Seating:
    """Left is the battlefield that the question is about."""

    def __init__(self, story: Story, world: World, setting: Setting) -> None:
        self._story, self._world = story, world
        self.sides = {thing: self._side(thing) for thing in story.things}
        self.attacker = self._attacker(setting)  # of a combat that has already begun
        self.holder = self._holder()
        self.movers = self._movers()  # in the story's attack
        self.turn = self._turn()

    def field(self, side: int) -> str:
        """The battlefield at which a side's units stand."""
        return LEFT if side in (self.holder, self.attacker) else RIGHT

    def offer_left(self, side: int) -> None:
        """Let a side hold it, if the story has no use for it."""
        story = self._story
        told = self._world.get(("holder", None), story.holder) is not None
        if self.holder == NOBODY and not (told or any(deed.to for deed in story.deeds)):
            self.holder = side

    def destination(self, deed: Deed) -> str | None:
        to = self._world.get(("to", deed), deed.to)
        if to is Place.BATTLEFIELD and deed.to is None and deed.thing:
            return self.field(self.sides[deed.thing]).removeprefix("at ")
        names: dict[object, str | None] = {None: None, Place.BASE: "base", Place.ELSEWHERE: "Right"}
        return names.get(to, "Left")

    def zone(self, thing: Thing) -> str:
        story, place, side = self._story, self._place(thing), self.sides[thing]
        if thing.wearer:
            return self.zone(thing.wearer)
        if thing.kind is CardType.LEGEND:
            return "legend"
        if story.deed_of(thing, Act.HIDE):
            return "hand"
        if place is Place.HIDDEN:
            if side != self.holder:
                raise Impossible
            return HIDDEN
        if isinstance(place, Place) and place in _ZONES:
            return _ZONES[place]
        if story.deed_of(thing, Act.PLAY) or thing.kind is CardType.SPELL:
            return "hand"
        if not thing.is_unit:
            return "base"
        if place is Place.ELSEWHERE:
            return RIGHT
        march = story.deed_of(thing, Act.MOVE)
        if thing in self.movers or (march and march.to is Place.ELSEWHERE and not place):
            return "base"
        if place is Place.HERE and self.field(side) != LEFT:
            raise Impossible
        return self.field(side)

    def _side(self, thing: Thing) -> int:
        side = self._world.get(("side", thing), thing.side)
        owner = thing.wearer or thing.maker
        if owner and (thing.side is None or ("side", owner) in self._world):
            return self._side(owner)
        return THEM if side == THEM else ME

    def _place(self, thing: Thing) -> object:
        return self._world.get(("place", thing), thing.place)

    def _attacker(self, setting: Setting) -> int | None:
        story, combat = self._story, self._world.get(("combat", None))
        if setting in (Setting.ATTACK, Setting.DEFENCE):
            first = self.sides[story.deeds[0].thing] if story.deeds[0].thing else ME
            side = first if setting is Setting.ATTACK else 1 - first
            turn = self._world.get(("turn", None), story.turn)
            holder = self._world.get(("holder", None), story.holder)
            if turn not in (None, side) or holder not in (None, 1 - side):
                raise Impossible
            return side
        if story.attack or not (story.showdown or combat is not None):
            return None
        told = (story.attacker, story.turn, combat, THEM)
        return int(next(side for side in told if side is not None) == THEM)

    def _holder(self) -> int:
        story, attack = self._story, self._story.attack
        if self.attacker is not None:
            return 1 - self.attacker
        if attack and attack.thing and self._world.get(("swap", None)):
            return self.sides[attack.thing]
        told = self._world.get(("holder", None), story.holder)
        if isinstance(told, int):
            return told
        arena = any(thing.kind is CardType.BATTLEFIELD for thing in story.things)
        standing = [t for t in story.things if t.is_unit or self._place(t) is Place.HIDDEN]
        standing = [t for t in standing if not t.maker and not self._arrives(t)]
        standing.sort(key=lambda thing: thing.bystander)
        arriving = [d.thing for d in story.deeds if d.thing and self._needs_a_battlefield(d)]

        def at(*places: Place | None) -> list[Thing]:
            return [thing for place in places for thing in standing if self._place(thing) is place]

        holders = at(Place.HIDDEN, Place.HERE, *[None] * arena)
        holders += [] if attack else [*arriving, *at(Place.BATTLEFIELD, None)]
        return self.sides[holders[0]] if holders else NOBODY

    def _arrives(self, thing: Thing) -> bool:
        return self._place(thing) is None and bool(self._story.deed_of(thing, Act.PLAY, Act.MOVE))

    def _needs_a_battlefield(self, deed: Deed) -> bool:
        return deed.act is Act.HIDE or self._world.get(("to", deed)) is Place.BATTLEFIELD

    def _movers(self) -> list[Thing]:
        attack = self._story.attack
        if attack is None or attack.thing is None:
            return []
        if not self._world.get(("swap", None)):
            return [attack.thing, *attack.along]
        here = (unit for unit in self._story.units if unit.place is Place.HERE)
        return [unit for unit in here if self.sides[unit] != self.holder]

    def _turn(self) -> int:
        story = self._story
        told = self._world.get(("turn", None), story.turn)
        if self.attacker is not None:
            return self.attacker
        if isinstance(told, int):
            return told
        first = story.deeds[0]
        if first.thing:
            first = next(filter(self._sets_the_turn, story.deeds), first)
        if first is story.attack and self.movers:
            return self.sides[self.movers[0]]
        if first.thing:
            return self.sides[first.thing]
        return 1 - (first.side or ME) if first.act is Act.AWAIT_TURN else first.side or ME

    def _sets_the_turn(self, deed: Deed) -> bool:
        """Whether it needs its player's own turn, and is not asked of a moment that others set."""
        timed = deed.asked and deed is not self._story.deeds[0] and deed.link is Link.RESPONSE
        return deed.thing is not None and not timed and (not deed.uses or texts.is_slow(deed.thing))
