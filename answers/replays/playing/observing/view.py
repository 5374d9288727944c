"""A game that has been played, in the terms of its story."""

from collections.abc import Sequence
from typing import NamedTuple

from answers.replays import texts
from answers.replays.playing.boards.board import Board
from answers.replays.playing.choosing import Wish, is_at
from answers.replays.playing.stage import Stage
from answers.replays.story import Act, Deed, Place, Story, Thing, Unsure
from grammar.abilities.abilities import Triggered
from grammar.abilities.terms import Verb, Zone
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import Obj
from rulings.replaying.naming import whereabouts

HINDRANCES = {Note.REPLACE, Note.MISTARGET, Note.NEGATE, Note.PREVENT, Verb.COUNTER}
HINDRANCES |= {Note.NO_SCORE, Note.NO_FINAL_POINT}


class Gone(Unsure):
    """What is asked about has left the board."""


class Seen(NamedTuple):
    value: bool | str  # words, if no yes or no was asked for
    says: str
    rules: tuple[Rule, ...] = ()
    refused: bool = False  # the deed that is asked about is illegal
    misfit: bool = False  # and only because the card asks for another sort of target
    absent: bool = False  # nothing hindered it: it just did not happen
    forced: bool = False  # something hindered it, or the card cannot choose it
    doubt: Unsure | None = None  # why this game settles nothing; its value is then False


class View:
    def __init__(self, story: Story, board: Board, stage: Stage) -> None:
        self.story, self.board, self.stage, self.game = story, board, stage, stage.game
        self._cards = {thing: stage.find(name).card_id for thing, name in board.names.items()}
        self.allowed: dict[Deed, str] = {}
        self.last_deed_at = self.last_turn_at = self.start = stage.driver.first_event

    @property
    def log(self) -> list[Event]:
        return self.game.log[self.start :]

    def card(self, thing: Thing) -> int:
        if thing not in self._cards:
            made = self.events(Verb.CREATE, None, thing.maker) if thing.maker else []
            ids = [e.what[0] for e in made if thing.token in ("", self.game[e.what[0]].card.name)]
            if not ids:
                raise Unsure("the token is not made")
            self._cards[thing] = self.game[ids[0]].card_id
        return self._cards[thing]

    def thing_of(self, card: int) -> Thing:
        return next(thing for thing, id in self._cards.items() if id == card)

    def obj(self, thing: Thing) -> Obj:
        return self.stage.driver.names.now(self.game[self.card(thing)])

    def on_board(self, thing: Thing) -> Obj:
        if not self.obj(thing).on_board:
            raise Gone("it has left the board")
        return self.obj(thing)

    def name(self, thing: Thing | None) -> str:
        assert thing is not None
        return self.board.names.get(thing) or self.obj(thing).card.name

    def is_of(self, id: int, thing: Thing) -> bool:
        return self.stage.chooser.card_of(id) == self.card(thing)

    def is_at(self, id: int | None, place: Place | None) -> bool:
        return place is None or (place is Place.BASE if id is None else is_at(self.game[id], place))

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

    def began_a_showdown(self) -> bool:
        return any(event.verb in (Verb.SHOWDOWN, Verb.COMBAT) for event in self.log)

    def hindrances(self, *things: Thing | None) -> list[Event]:
        """What was replaced, prevented or countered; of these things, if any is given."""
        named = [thing for thing in things if thing]

        def bears(event: Event) -> bool:
            ids = (*event.what, *(event.by if event.verb is Note.MISTARGET else ()))
            return not (named and event.what) or any(self.is_of(i, t) for i in ids for t in named)

        return [event for event in self.log if event.verb in HINDRANCES and bears(event)]

    def fired(self, source: Thing, kind: Verb | None) -> list[Event]:
        """Its printed triggers, or those of one kind of event."""
        printed = texts.triggers(source)

        def is_meant(ability: object) -> bool:
            if not isinstance(ability, Triggered):
                return False
            if kind:
                return any(on.verb is kind for on in ability.events)
            return not printed or ability in printed

        fired = self.events(Note.TRIGGER, source)
        return [event for event in fired if is_meant(self.game[event.what[0]].play.ability)]

    def wish_of(self, source: Thing) -> Wish | None:
        return self.stage.chooser.wishes.get(self.card(source))

    def refusals(self, source: Thing, target: Thing) -> list[Reason]:
        """Why one card could not choose another that was there to be chosen."""
        wish, deeds = self.wish_of(source), self.story.deeds
        own, arrival = self.story.deed_of(source), self.story.deed_of(target, Act.PLAY)
        if wish is None or target.maker:
            return []
        if own and arrival and deeds.index(arrival) > deeds.index(own):
            return []
        return wish.against(self.card(target))

    def expect(self, words: str) -> None:
        self.stage.say(f"expect {words}")

    def note_legal(self, deed: Deed, words: str) -> None:
        showdown = ", in a showdown" if self.game.showdown else ""
        self.allowed[deed] = words + (", in response" if self.game.chain else showdown)

    def fate(self, unit: Thing) -> str:
        obj, name = self.obj(unit), self.name(unit)
        where = whereabouts(self.game, obj)
        if not unit.maker and obj.zone is not Zone.CHAIN:
            self.expect(f"{name} is {where}")
        if self.events(Verb.KILL, unit) and not obj.on_board:
            return f"{name} dies."
        return f"{name} ceases to exist." if obj.gone else f"{name} ends up {where}."


def amounts_to(count: int, asked: int | None) -> bool:
    if asked is not None and count > asked:
        raise Unsure("it is more than was asked")
    return count > 0 if asked is None else count == asked


def rules_of(events: Sequence[Event]) -> tuple[Rule, ...]:
    return tuple(event.rule for event in events[:1])
