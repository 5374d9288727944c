"""Drafts: the chain item that a play would make, before it is made."""

from grammar.abilities.abilities import Activated
from grammar.abilities.card import Card
from grammar.abilities.effects import NextPlay
from grammar.abilities.passives import Forbid
from grammar.abilities.terms import Verb, Zone
from rules_engine.actions import control, zones
from rules_engine.citations import Rule
from rules_engine.queries import filters, layers, passives
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Game, blank_card
from rules_engine.state.objects import Frame, Item, ItemKind, Obj, Ongoing, Terms

_CHAIN, _CARD = Zone.CHAIN, ItemKind.CARD


def of_card(game: Game, player: int, card: Obj, terms: Terms) -> Obj:
    draft = _new(game, player, card.card, terms)
    draft.card_id, draft.label, draft.owner = card.card_id, card.label, card.owner
    draft.play.from_zone = card.zone
    if card.zone is Zone.FACEDOWN:
        draft.play.frame.hidden_at = card.location
    _grant_promised(game, draft)
    return draft


def of_token(game: Game, player: int, card: Card, terms: Terms) -> Obj:
    draft = _new(game, player, card, terms)
    draft.token = True
    _grant_promised(game, draft)
    return draft


def of_ability(game: Game, player: int, source: Obj, ability: Activated, gear: int | None) -> Obj:
    id = game.next_id
    draft = Obj(id, id, blank_card(filters.name_of(game, source)), Zone.CHAIN, player, player)
    frame = Frame(player, source.id, gear, item=id, lineage=id)
    draft.item = Item(ItemKind.ACTIVATED, frame, ability, ability.effect, player=player)
    return draft


def of_pending(obj: Obj) -> Obj:
    draft = obj.copy()
    draft.item = obj.play.copy()
    draft.item.frame = obj.play.frame.fork()
    return draft


class in_place:
    """Within it, questions about the game see the draft, and not its card in the old zone."""

    def __init__(self, game: Game, draft: Obj, card: Obj | None = None) -> None:
        self._game, self._draft, self._card = game, draft, card

    def __enter__(self) -> None:
        game, draft = self._game, self._draft
        layers.view(game)
        self._before, self._lifted = game.objects.get(draft.id), game.lifted
        game.objects[draft.id] = draft
        if self._card is not None:
            game.lifted = self._card.id

    def __exit__(self, *_: object) -> None:
        self._game.lifted = self._lifted
        if self._before is None:
            del self._game.objects[self._draft.id]
        else:
            self._game.objects[self._draft.id] = self._before


def put_on_chain(game: Game, draft: Obj, card: Obj | None, frame: Frame | None) -> None:
    used = []
    if game.ongoing and draft.play.kind is ItemKind.CARD:
        with in_place(game, draft, card):
            used = _promised(game, draft)
        used += [ongoing for ongoing in game.ongoing if ongoing.stamp == draft.play.terms.uses]
    if card is not None:
        zones.retire(game, card, frame)
        card.successor = draft.id
        game.brush((card.zone,))
    game.admit(draft)
    if game.opened_by is None:
        game.opened_by = draft.id
    control.end(game, used, Rule.DELAYED)


def play_event(draft: Obj, verb: Verb | Note = Verb.PLAY, rule: Rule = Rule.PLAYED) -> Event:
    item = draft.play
    origin = item.frame.hidden_at if item.kind is ItemKind.CARD else None
    what = (draft.id,)
    return Event(
        verb, rule, what, draft.controller, draft.location, origin, from_zone=item.from_zone
    )


def forbidder(game: Game, draft: Obj, place: int | None = None) -> int | None:
    """What forbids this play altogether or, given a place, forbids it there."""
    if not passives.active(game, Forbid, draft):
        return None
    event = play_event(draft)
    event.where = place
    for ability, frame, _ in passives.watching(game, Forbid, event):
        if (ability.events.where is None) is (place is None):
            return frame.source
    return None


def note_forbidden(game: Game, draft: Obj, source: int) -> None:
    who = draft.controller
    game.note(Note.NEGATE, Rule.CANT_BEATS_CAN, who=who, by=(source,), detail=Verb.PLAY)


def _new(game: Game, player: int, card: Card, terms: Terms) -> Obj:
    id = game.next_id
    draft = Obj(id, id, card, _CHAIN, player, player)
    frame = Frame(player, id, item=id, lineage=id)
    draft.item = Item(_CARD, frame, player=player, terms=terms)
    return draft


def _promised(game: Game, draft: Obj) -> list[Ongoing]:
    return [
        ongoing
        for ongoing in game.ongoing
        if isinstance(ongoing.effect, NextPlay)
        and ongoing.frame.you == draft.controller
        and filters.passes(game, ongoing.frame, draft, ongoing.effect.card)
    ]


def _grant_promised(game: Game, draft: Obj) -> None:
    if game.ongoing and any(isinstance(ongoing.effect, NextPlay) for ongoing in game.ongoing):
        with in_place(game, draft, None):
            promises = [ongoing.effect for ongoing in _promised(game, draft)]
        abilities = (p.abilities for p in promises if isinstance(p, NextPlay))
        draft.play.granted = sum(abilities, ())
