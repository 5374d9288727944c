"""Expectations about the position: whether each is true, and what is so instead."""

from typing import NamedTuple, assert_never

from grammar.abilities.facts import CardType
from grammar.abilities.terms import Word, Zone
from grammar.scenarios import model as m
from grammar.scenarios.spelling import did_you_mean, key_of
from grammar.scenarios.transformer import STATES
from grammar.wording import counted, listed
from rules_engine.citations import Rule
from rules_engine.queries import filters, layers, visibility
from rules_engine.state.events import Note
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj
from rules_engine.table import Table
from rulings.explaining import explain_might, name_of
from rulings.explaining.position import pool_of
from rulings.replaying.cards import TOKEN_CARDS
from rulings.replaying.naming import Names, whereabouts

Claim = m.GameIs | m.ShowdownAt | m.ChainSize | m.PlayerHas | m.Relation | m.ThingIs | m.ThingHas
_PHRASES = {"focus": "has focus", "priority": "has priority", "wins": "wins"}


class Finding(NamedTuple):
    true: bool
    actual: str
    rules: tuple[str, ...] = ()
    might: str | None = None


def observe(table: Table, names: Names, claim: Claim) -> Finding:
    game = table.game
    match claim:
        case m.GameIs():
            return _game_is(table, claim)
        case m.ShowdownAt():
            return _showdown(names, claim)
        case m.ChainSize(number):
            return Finding(len(game.chain) == number, _chain(game))
        case m.PlayerHas():
            return _player_has(names, claim)
        case m.Relation(player, "controls", name):
            obj = names.one(name)
            held = obj.on_board or (not obj.gone and obj.zone in (Zone.CHAIN, Zone.FACEDOWN))
            if not held:
                return Finding(False, _placed(game, obj))
            return Finding(obj.controller == player, _controlled(game, obj))
        case m.Relation(player, what, name):
            obj = names.one(name)
            seen = visibility.can_see(game, player, obj)
            actual = f"{m.PLAYERS[player]} {'can' if seen else 'cannot'} see it"
            return Finding(seen is (what == "can see"), f"{_placed(game, obj)}, and {actual}")
        case m.ThingIs():
            return _thing_is(names, names.one(claim.thing), claim)
        case m.ThingHas():
            return _thing_has(names, names.one(claim.thing), claim)
        case _:
            assert_never(claim)


def _game_is(table: Table, claim: m.GameIs) -> Finding:
    game, decision, combat = table.game, table.decision, table.game.combat
    seats: tuple[int | None, ...] = {
        "focus": (game.focus,),
        "priority": (None if decision else game.priority,),
        "turn": (game.turn.player,),
        "attacking": (combat.attacker if combat else None,),
        "defending": (combat.defender if combat else None,),
        "choosing": (decision.player if decision else None,),
        "wins": game.winners or (None,),
    }[claim.what]
    who = listed(["nobody" if seat is None else m.PLAYERS[seat] for seat in seats])
    phrase = _PHRASES.get(claim.what, f"is {claim.what}")
    actual = f"it is {who}'s turn" if claim.what == "turn" else f"{who} {phrase}"
    return Finding(claim.player in seats, actual)


def _showdown(names: Names, claim: m.ShowdownAt) -> Finding:
    """A combat outlasts its showdown, which closes before damage is dealt."""
    game = names.game
    place = names.place(claim.battlefield, None).id if claim.battlefield else None
    if game.showdown is None:
        return Finding(place is None, "there is no showdown")
    where, is_open = game.showdown.battlefield, game.showdown.focus is not None
    kind = "a combat" if game.combat else "a showdown with no combat"
    actual = f"there is {kind} at {name_of(game, where)}"
    actual += "" if is_open else ", and its showdown has closed"
    if place is None:
        return Finding(not is_open, actual)
    return Finding(
        place == where and (game.combat is not None if claim.combat else is_open), actual
    )


def _chain(game: Game) -> str:
    if not game.chain:
        return "the chain is empty"
    items = "; ".join(name_of(game, id) for id in reversed(game.chain))
    return f"the chain has {counted(len(game.chain), 'item')}, from the top: {items}"


def _player_has(names: Names, claim: m.PlayerHas) -> Finding:
    game, what = names.game, claim.what
    player, suffix = game.players[claim.player], ""
    if isinstance(what, Zone):
        cards = [o for o in game.within(what) if o.controller == claim.player]
        count, what, suffix = len(cards), "cards", f" in {what}"
    elif what in ("units", "gear"):
        place = names.place(claim.place, claim.player).id if claim.place else None
        kind = CardType(what.removesuffix("s"))
        mine = [obj for obj in game.within(Zone.BOARD) if obj.controller == claim.player]
        count = sum(filters.is_a(game, o, kind) and place in (None, o.location) for o in mine)
        suffix = " there" if claim.place else ""
    else:
        runes = [rune for rune in game.within(Zone.RUNES) if rune.controller == claim.player]
        energy, power = pool_of(player)
        count = {
            "points": player.points,
            "xp": player.xp,
            "energy": energy,
            "power": power,
            "runes": len(runes),
            "ready runes": sum(not rune.exhausted for rune in runes),
            "exhausted runes": sum(rune.exhausted for rune in runes),
        }[what]
    noun = {"xp": "XP", "energy": "Energy", "power": "Power"}.get(what, what)
    noun = noun.removesuffix("s") if count == 1 else noun
    return Finding(count == claim.number, f"{m.PLAYERS[claim.player]} has {count} {noun}{suffix}")


def _thing_is(names: Names, obj: Obj, claim: m.ThingIs) -> Finding:
    game, what, other = names.game, claim.what, claim.other
    zone = None if obj.gone else obj.zone
    present = zone in (Zone.BOARD, Zone.RUNES)
    if what is Zone.BOARD:
        in_base = present and obj.location in game.pile(Zone.BASES)
        return Finding(in_base, _placed(game, obj))
    if isinstance(what, Zone):
        return Finding(what is (Zone.DECK if zone is Zone.RUNE_DECK else zone), _placed(game, obj))
    if other is not None and what in ("at", "hidden at"):
        there = obj.location == names.place(other, obj.controller).id
        return Finding(
            there and (present if what == "at" else zone is Zone.FACEDOWN), _placed(game, obj)
        )
    if other is not None and what == "attached to":
        wearer = obj.attached_to if present else None
        actual = f"attached to {name_of(game, wearer)}" if wearer else "not attached"
        return Finding(wearer == names.one(other).id, f"{name_of(game, obj.id)} is {actual}")
    if other is not None:
        return _is_card(names, obj, other)
    if what.endswith(" chain"):
        items = {"top": game.chain[-1:], "bottom": game.chain[:1]}.get(what.split()[0], game.chain)
        return Finding(any(names.is_source(obj, game[id]) for id in items), _chain(game))
    if what.endswith(" deck"):
        if zone not in (Zone.DECK, Zone.RUNE_DECK):
            return Finding(False, _placed(game, obj))
        deck = game.pile(obj.zone, obj.owner)
        actual = f"{name_of(game, obj.id)} is card {deck.index(obj.id) + 1} of {len(deck)} in deck"
        return Finding(obj.id == deck[0 if what.startswith("top") else -1], actual)
    return _in_state(game, obj, what)


def _in_state(game: Game, obj: Obj, state: str) -> Finding:
    if state == "gone" or not obj.on_board:
        return Finding(state == "gone" and obj.gone, _placed(game, obj))
    if state == "uncontrolled":
        return Finding(obj.controller is None, _controlled(game, obj))
    states = {
        "ready": not obj.exhausted,
        "exhausted": obj.exhausted,
        "stunned": obj.stunned,
        "buffed": obj.buffs > 0,
        "empowered": obj.empowered > 0,
        "attacking": obj.role == "attack",
        "defending": obj.role == "defend",
        "mighty": layers.might(game, obj) >= filters.MIGHTY,
        "contested": obj.contested_by is not None,
    }
    actual = f"{name_of(game, obj.id)} is {'not ' * (not states[state])}{state}"
    if state == "mighty":
        terms = explain_might(game, obj)
        return Finding(states[state], f"{actual} ({terms})", might=terms)
    return Finding(states[state], actual)


def _is_card(names: Names, obj: Obj, card: m.Name) -> Finding:
    actual = filters.name_of(names.game, obj)
    is_it = card.key in map(key_of, (actual, f"{actual} token", *names.aliases_of(actual)))
    if not is_it:
        known = [facts.name for facts in names.game.nameable]
        known += [token.name for token in TOKEN_CARDS.values()]
        if card.key.removesuffix(" token") not in map(key_of, known):
            hint = did_you_mean(card.text, STATES) or did_you_mean(card.text, known)
            raise card.error(f'"{card.text}" is not a state or the full name of a card.{hint}')
    return Finding(is_it, f"{obj.label or 'it'} is {actual}")


def _thing_has(names: Names, obj: Obj, claim: m.ThingHas) -> Finding:
    game, what, name = names.game, claim.what, name_of(names.game, obj.id)
    if what == "triggered":
        times = _times_triggered(names, obj)
        return Finding(times == claim.number, f"{name} triggered {counted(times, 'time')}")
    if obj.gone:
        return Finding(False, _placed(game, obj))
    traits = layers.traits(game, obj)
    if isinstance(what, m.Name):
        tags = f"the tags {listed(list(traits.tags))}" if traits.tags else "no tags"
        return Finding(what.key in map(key_of, traits.tags), f"{name} has {tags}")
    if isinstance(what, Word):
        has, value = layers.has_keyword(game, obj, what), traits.keywords.get(what, 1)
        actual = f"{name} has {what}{f' {value}' * (value > 1)}" if has else f"{name} has no {what}"
        return Finding(has and claim.number in (None, value), actual)
    if what == "might":
        if traits.might is None:
            return Finding(False, f"{name} has no Might")
        terms = explain_might(game, obj)
        actual = f"{name} has {traits.might} Might ({terms})"
        actual += "" if obj.on_board else f", {whereabouts(game, obj)}"
        # Might below zero counts as 0, but is still that number for arithmetic.
        return Finding(claim.number in (traits.might, layers.might(game, obj)), actual, might=terms)
    count = obj.damage if what == "damage" else obj.buffs
    actual = f"{name} has {f'{count} damage' if what == 'damage' else counted(count, 'buff')}"
    return Finding(count == claim.number, actual if obj.on_board else _placed(game, obj))


def _times_triggered(names: Names, source: Obj) -> int:
    """A trigger that is declined before it is finalized never triggered."""
    game = names.game
    declined = {event.what for event in game.log if event.rule is Rule.TRIGGER_DECLINED}
    return sum(
        event.what not in declined and names.is_source(source, game[event.what[0]])
        for event in game.log
        if event.verb is Note.TRIGGER
    )


def _placed(game: Game, obj: Obj) -> str:
    return f"{name_of(game, obj.id)} is {whereabouts(game, obj)}"


def _controlled(game: Game, obj: Obj) -> str:
    name = name_of(game, obj.id)
    if obj.controller is None:
        return f"{name} is uncontrolled"
    return f"{m.PLAYERS[obj.controller]} controls {name}"
