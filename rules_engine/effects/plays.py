"""Instructions about the chain: playing cards and tokens, countering, choosing anew."""

from dataclasses import replace
from typing import assert_never

from grammar.abilities import effects as e
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType
from grammar.abilities.filters import Filter
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine.actions import replacements, triggers
from rules_engine.citations import Rule
from rules_engine.flow import chain
from rules_engine.playing import drafts, finalizing
from rules_engine.queries import amounts, filters, references, traits
from rules_engine.state.decisions import Procedure
from rules_engine.state.events import Event
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Obj, Terms
from rules_engine.tokens import TOKENS

OnChain = e.Play | e.PlayToken | e.PlayAnother | e.EnterAt | e.Counter | e.NewChoices


def carry_out(game: Game, frame: Frame, effect: OnChain) -> Procedure[list[int]]:
    match effect:
        case e.Play():
            cards = references.present(game, frame, effect.cards)
            return [id for card in cards for id in _play_card(game, frame, effect, card)]
        case e.PlayToken():
            card = TOKENS[effect.token]
            if effect.abilities:
                card = replace(card, abilities=card.abilities + effect.abilities)
            made: list[int] = []
            for player in references.find(game, frame, effect.who):
                places = _required_places(game, frame, effect.to, card, player)
                terms = Terms(instructed=True, places=places, ready=effect.ready)
                for _ in range(amounts.value(game, frame, effect.count) or 0):
                    made += yield from _play_token(game, frame, card, player, terms)
            return made
        case e.PlayAnother():
            made = []
            for token in references.present(game, frame, effect.token):
                made += yield from _play_token(
                    game, frame, token.card, token.player, token.play.terms
                )
            return made
        case e.EnterAt():
            place = references.one(game, frame, effect.place)
            if place is None:
                return []
            game[frame.me].location = place
            return [frame.me]
        case e.Counter():
            countered = []
            for obj in references.present(game, frame, effect.items):
                event = Event(Verb.COUNTER, Rule.COUNTER, (obj.id,), frame.you, by=frame.by)
                if obj.zone is Zone.CHAIN and replacements.permitted(game, event, frame):
                    triggers.announce(game, event)
                    yield from chain.remove(game, frame, obj, effect.to)
                    countered.append(obj.id)
            return countered
        case e.NewChoices():
            items = [
                o for o in references.present(game, frame, effect.item) if o.zone is Zone.CHAIN
            ]
            for obj in items:
                yield from finalizing.choose_anew(game, obj)
            return [obj.id for obj in items]
        case _:
            assert_never(effect)


def _play_card(game: Game, frame: Frame, play: e.Play, card: Obj) -> list[int]:
    player = references.one(game, frame.but(affected=card.id), play.who)
    playable = {CardType.UNIT, CardType.GEAR, CardType.SPELL}.intersection(card.card.facts.types)
    waiting = card.zone is Zone.CHAIN and card.id != frame.item  # only itself can be played again
    if player is None or not playable or card.on_board or waiting:
        return []
    discount = amounts.value(game, frame, play.energy_discount) or 0
    places = _required_places(game, frame, play.to, card.card, player)
    extra = _places(game, frame, play.may_go_to) if play.may_go_to is not None else ()
    terms = Terms("an effect", True, play.price, play.ignoring, discount, places, extra, play.then)
    draft = drafts.of_card(game, player, card, terms)
    if places == () or not _may_begin(game, draft):
        return []
    drafts.put_on_chain(game, draft, card, frame)
    return [draft.id]


def _play_token(
    game: Game, frame: Frame, card: Card, player: int, terms: Terms
) -> Procedure[list[int]]:
    draft = drafts.of_token(game, player, card, terms)
    if terms.places == () or not _may_begin(game, draft):
        return []
    draft.owner = frame.you if frame.you is not None else player
    drafts.put_on_chain(game, draft, None, frame)
    event = Event(Verb.CREATE, Rule.TOKEN_PLAYED, (draft.id,), player, by=frame.by)
    first = game.next_id
    yield from replacements.happen(game, frame, [event], lambda _: None)
    # Later instructions about this token are about any that a replacement added to it, too.
    return [draft.id, *(id for id in game.chain if id >= first and game[id].token)]


def _may_begin(game: Game, draft: Obj) -> bool:
    with drafts.in_place(game, draft, None):
        source = drafts.forbidder(game, draft)
    if source is not None:
        drafts.note_forbidden(game, draft, source)
    return source is None


def _places(game: Game, frame: Frame, test: Filter) -> tuple[int, ...]:
    return tuple(filters.select(game, frame, filters.places(game), (test,)))


def _required_places(
    game: Game, frame: Frame, to: Filter | None, card: Card, player: int
) -> tuple[int, ...] | None:
    """Where the instruction, or the hidden card behind it, says that a permanent must go."""
    is_unit = CardType.UNIT in card.facts.types
    deploys = Word.DEPLOY in traits.printed(card).keywords
    wanted = _places(game, frame, to) if to is not None and (is_unit or deploys) else None
    if frame.hidden_at is None or not is_unit or player != frame.you:
        return wanted
    # Requirements that clash leave the player free to follow either.
    if wanted is None or frame.hidden_at in wanted:
        return (frame.hidden_at,)
    return (*wanted, frame.hidden_at)
