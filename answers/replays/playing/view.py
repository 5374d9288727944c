"""A game that has been played, in the terms of its story."""

from typing import NamedTuple

from answers.replays import texts
from answers.replays.playing.boards import Board
from answers.replays.playing.stage import Stage
from answers.replays.story import Deed, Place, Story, Thing, Unsure
from grammar.abilities.abilities import Triggered
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Zone
from rules_engine.citations import Rule
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import Obj
from rulings.explaining.names import is_ability
from rulings.replaying.naming import whereabouts

_ON_FOOT: set[Verb | Note] = {
    Verb.MOVE,
    Verb.RECALL,
    Note.ENTER,
    Verb.HOLD,
    Verb.ATTACK,
    Verb.DEFEND,
}


_LEAVING: set[Verb | Note] = {Verb.LEAVE, Note.REPLACE, Verb.RECALL}


# A trigger that stays silent says something only if an event of its sort took place.
_AKIN: dict[Verb, set[Verb | Note]] = {
    **dict.fromkeys((Verb.ATTACK, Verb.DEFEND, Verb.MOVE, Verb.CONQUER, Verb.HOLD), _ON_FOOT),
    Verb.WIN_COMBAT: _ON_FOOT,
    Verb.KILL: _LEAVING,
    Verb.PLAY: {Note.FINALIZE, Verb.HIDE, Verb.CREATE, Verb.MOVE, Note.TAKE_CONTROL},
    Verb.END_OF_TURN: {Verb.END_OF_TURN},
    Verb.BEGINNING_PHASE: {Verb.BEGINNING_PHASE},
}


class Idle(Exception):
    """A card had nothing to work on, which says more of the board than of the card."""


class Seen(NamedTuple):
    value: bool | str
    says: str
    rules: tuple[Rule, ...] = ()
    refused: bool = False  # the deed that is asked about is illegal
    misfit: bool = False  # and only because the card asks for another sort of target


class View:
    def __init__(self, story: Story, board: Board, stage: Stage) -> None:
        self.story, self.board, self.stage, self.game = story, board, stage, stage.game
        self._cards = {thing: stage.find(name).card_id for thing, name in board.names.items()}
        self.allowed: dict[Deed, str] = {}
        self.last_deed_at = self.start = stage.driver.first_event

    @property
    def log(self) -> list[Event]:
        return self.game.log[self.start :]

    def card(self, thing: Thing) -> int:
        if thing not in self._cards:
            made = self.events(Verb.CREATE, None, thing.maker)
            ids = [e.what[0] for e in made if thing.token in ("", self.game[e.what[0]].card.name)]
            if not ids:
                raise Unsure("the token is not made")
            self._cards[thing] = self.game[ids[0]].card_id
        return self._cards[thing]

    def obj(self, thing: Thing) -> Obj:
        return self.stage.driver.names.now(self.game[self.card(thing)])

    def name(self, thing: Thing | None) -> str:
        assert thing is not None
        return self.board.names.get(thing) or self.obj(thing).card.name

    def note_legal(self, deed: Deed, words: str) -> None:
        showdown = ", in a showdown" if self.game.showdown else ""
        self.allowed[deed] = words + (", in response" if self.game.chain else showdown)

    def began_a_showdown(self) -> bool:
        return any(event.verb in (Verb.SHOWDOWN, Verb.COMBAT) for event in self.log)

    def is_of(self, id: int, thing: Thing) -> bool:
        obj = self.game[id]
        source = self.game[obj.play.frame.source] if is_ability(obj) else obj
        return source.card_id == self.card(thing)

    def events(
        self, verb: Verb | Note | None, thing: Thing | None, by: Thing | None = None
    ) -> list[Event]:
        return [
            event
            for event in self.log
            if verb in (None, event.verb)
            and (thing is None or any(self.is_of(id, thing) for id in event.what))
            and (by is None or any(self.is_of(id, by) for id in (*event.by, *event.ordered_by)))
        ]

    def expect(self, words: str) -> None:
        self.stage.say(f"expect {words}")

    def fate(self, unit: Thing) -> str:
        obj, name = self.obj(unit), self.name(unit)
        where = whereabouts(self.game, obj)
        if not unit.maker and obj.zone is not Zone.CHAIN:
            self.expect(f"{name} is {where}")
        died = self.events(Verb.KILL, unit)
        if died and not obj.on_board:
            return f"{name} dies."
        return f"{name} ceases to exist." if obj.gone else f"{name} ends up {where}."

    def place_name(self, id: int | None) -> str:
        return (self.game[id].label if id is not None else None) or "base"

    def is_at(self, id: int | None, place: Place | None) -> bool:
        name = self.place_name(id)
        fitting = {Place.BASE: ("base",), Place.HERE: ("Left",), Place.ELSEWHERE: ("Right",)}
        return place is None or name in fitting.get(place, ("Left", "Right"))

    def on_board(self, thing: Thing) -> Obj:
        if not self.obj(thing).on_board:
            raise Unsure("it has left the board")
        return self.obj(thing)

    def check_silence(self, source: Thing, kind: Verb | None) -> None:
        """Raise `Unsure` if a card did nothing only because the story gave it no occasion."""
        events = {kind} if kind else texts.set_off_by(source)
        if Verb.WIN_COMBAT in events and self.events(Verb.KILL, None):
            return
        if source.kind is CardType.SPELL or self.fired(source, None):
            return
        if not events and texts.has_ability(source) and not self.story.deed_of(source):
            raise Unsure("it does not say that the ability is used")
        own = bool(texts.set_off_by(source, itself=True))
        verbs = {event.verb for event in self.events(None, source if own else None)}
        akin = (_AKIN.get(verb, verbs) for verb in events)
        if events and not any(each & verbs for each in akin):
            raise Unsure("it does not say what would trigger that card")

    def fired(self, source: Thing, kind: Verb | None) -> list[Event]:
        def is_meant(ability: object) -> bool:
            if not isinstance(ability, Triggered):
                return False
            printed = source.card is None or ability in texts.triggers(source)
            return (
                kind in (on.verb for on in ability.events)
                if kind
                else printed or not texts.triggers(source)
            )

        fired = self.events(Note.TRIGGER, source)
        return [event for event in fired if is_meant(self.game[event.what[0]].play.ability)]
