"""What the names in steps, decisions and expectations refer to."""

import re
from collections.abc import Collection, Iterator, Mapping

from grammar.abilities.terms import Zone
from grammar.errors import InputError
from grammar.scenarios.model import PLAYERS, Name
from grammar.scenarios.spelling import did_you_mean, key_of, nearest, stems_of
from grammar.scenarios.words import keywords
from rules_engine.state.decisions import Decision
from rules_engine.state.game import Game
from rules_engine.state.objects import Obj
from rules_engine.tokens import BLANK_CARD, BLANK_RUNE
from rulings.explaining.names import is_ability
from rulings.replaying.cards import TOKEN_CARDS
from rulings.replaying.problems import OutOfStep

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_POSSESSIVE = re.compile(r"([a-d])'s\s+(.+)", re.IGNORECASE | re.ASCII)
_PILES = (Zone.HAND, Zone.TRASH, Zone.DECK, Zone.BANISHMENT)
_GENERIC = (("rune",), ("card",))
_FILLER = (BLANK_CARD.name, BLANK_RUNE.name)


class Names:
    """A name follows its card from zone to zone, so each is looked up when it is needed."""

    def __init__(self, game: Game, aliases: Mapping[str, tuple[str, ...]]) -> None:
        self.game = game
        self._aliases = aliases
        # Most of the game's objects fill the decks, and only "card" or "rune" can mean those.
        self.blanks = slice(0)

    def matches(self, name: Name) -> list[Obj]:
        """Everything that a name fits, as it is now, in order of appearance."""
        objects = list(self.game.objects.values())
        if stems_of(name.key)[-1:] not in _GENERIC:
            del objects[self.blanks]
        cards = [obj for obj in objects if obj.id == obj.card_id and not is_ability(obj)]
        if exact := self._called(name.key, cards, whole=True):
            return [self.now(obj) for obj in exact]
        player, ordinal, key = _parts(name)
        if key in PLAYERS.lower() and len(key) == 1:
            return []
        if key == "base":
            return [obj for obj in self.game.within(Zone.BASES) if player in (None, obj.owner)]
        found = self._called(key, self._of(player, cards), whole=False)
        if ordinal is not None and not (len(found) == 1 and self._abilities(found)):
            found = found[ordinal : ordinal + 1]
        return [self.now(obj) for obj in found]

    def some(self, name: Name) -> list[Obj]:
        if found := self.matches(name):
            return found
        raise self.unknown(name)

    def one(self, name: Name) -> Obj:
        return self._single(name, self.some(name))

    def place(self, name: Name, player: int | None) -> Obj:
        """A battlefield or a base. Plain "base" is the player's own."""
        places = [obj for obj in self.some(name) if obj.zone in (Zone.BASES, Zone.BATTLEFIELDS)]
        if not places:
            raise name.error(f'"{name.text}" is not a battlefield or a base.')
        own = [obj for obj in places if obj.zone is Zone.BASES and obj.owner == player]
        return self._single(name, own or places)

    def at(self, name: Name, decision: Decision, used: Collection[int] = ()) -> int | None:
        """What a name means at a decision among objects, whether or not that is on offer."""
        game, found = self.game, self.matches(name)
        if not found:
            return None
        offered = [game[id] for id in decision.options if isinstance(id, int)]
        if abilities := [obj for obj in self._abilities(found) if obj in offered]:
            return self._ability(name, abilities)
        # The source of a replacement, or a card that was shown, may have moved on.
        found = [next((o for o in offered if o.card_id == obj.card_id), obj) for obj in found]
        zones = {obj.zone for obj in offered}
        elsewhere = zones == {Zone.CHAIN} and all(obj.zone is not Zone.CHAIN for obj in found)
        if elsewhere and (abilities := self._abilities(found)):
            return self._ability(name, abilities)
        found = [obj for obj in found if obj.zone in zones and not obj.gone] or found
        copies = {(obj.card.name, obj.label, obj.zone, obj.owner) for obj in found}
        if _any_will_do(found) or (len(copies) == 1 and found[0].zone in _PILES):

            def preference(obj: Obj) -> tuple[bool, ...]:
                theirs = obj.controller != decision.player
                return (obj.id in used, obj not in offered, theirs, not obj.exhausted)

            return min(found, key=preference).id
        return self._single(name, found).id

    def is_known(self, name: Name) -> bool:
        """Whether it fits something now, or a token that may yet be made."""
        words = stems_of(_parts(name)[2].removesuffix("s").removesuffix(" token"))
        token = bool(words) and any(set(words) <= set(stems_of(each)) for each in TOKEN_CARDS)
        return token or bool(self.matches(name))

    def now(self, obj: Obj) -> Obj:
        while obj.successor is not None:
            obj = self.game[obj.successor]
        return obj

    def is_source(self, card: Obj, item: Obj) -> bool:
        """Whether a chain item is this card, or one of its abilities."""
        sources = (item.play.frame.source, item.play.frame.me) if is_ability(item) else (item.id,)
        return any(self.game[id].card_id == card.card_id for id in sources)

    def unknown(self, name: Name) -> InputError:
        if self.is_known(name):
            message = f'No token called "{name.text}" has been made.'
            return OutOfStep(message, line=name.line, column=name.column)
        things = [obj for obj in self.game.objects.values() if not is_ability(obj)]
        called = [text for obj in things for text in (obj.label, obj.card.name) if text]
        words = [word for text in called for word in re.findall(r"[\w']{3,}", text)]
        hint = did_you_mean(name.text, [*called, *words, "base"])
        for word in () if hint and " " not in name.key else name.key.split():
            if word not in map(key_of, words) and (meant := nearest(word, keywords(), 0.8)):
                hint = hint if meant == word else f' Did you mean "{meant}" for "{word}"?'
        return name.error(f'Nothing in this ruling is called "{name.text}".{hint}')

    def _of(self, player: int | None, cards: list[Obj]) -> list[Obj]:
        if player is None:
            return cards
        return [o for o in cards if player in (o.first_controller, o.owner, self.now(o).controller)]

    def _called(self, key: str, cards: list[Obj], *, whole: bool) -> list[Obj]:
        """Labels come first, then full names, then words of a name, then words of an alias."""
        words = stems_of(key)
        if words[-1:] in _GENERIC and (generic := self._generic(words, cards)):
            return generic
        if len(key) == 1 and (players := [o for o in cards if o.card.name == key.upper()]):
            return [obj for obj in cards if obj.label and key_of(obj.label) == key] or players
        cards = [o for o in cards if o.zone is not Zone.BASES and o.card.name not in _FILLER] + [
            obj for obj in cards if obj.label and obj.card.name in _FILLER
        ]
        if len(words) > 1 and words[-1] == "token":
            words, cards = words[:-1], [obj for obj in cards if obj.token]
        found = (
            [obj for obj in cards if obj.label and key_of(obj.label) == key]
            or [obj for obj in cards if obj.label and stems_of(obj.label) == words]
            or [obj for obj in cards if stems_of(self.now(obj).card.name) == words]
            or [obj for obj in cards if words in self._alias_stems(obj)]
        )
        if found or whole or not words:
            return found
        wanted = set(words)
        return [
            obj
            for obj in cards
            if wanted <= {*stems_of(self.now(obj).card.name), *stems_of(obj.label or "")}
        ] or [obj for obj in cards if any(map(wanted.issubset, self._alias_stems(obj)))]

    def _alias_stems(self, obj: Obj) -> Iterator[tuple[str, ...]]:
        return map(stems_of, self.aliases_of(obj.card.name))

    def _generic(self, words: tuple[str, ...], cards: list[Obj]) -> list[Obj]:
        """A rune on the board, or a blank card."""
        if words == ("blank", "card"):
            return [o for o in cards if o.card.name == BLANK_CARD.name and not self.now(o).gone]
        runes = [obj for obj in cards if self.now(obj).zone is Zone.RUNES]
        return [rune for rune in runes if words in (("rune",), stems_of(rune.card.name))]

    def aliases_of(self, card: str) -> tuple[str, ...]:
        return self._aliases.get(card, ())

    def _abilities(self, sources: list[Obj]) -> list[Obj]:
        items = [item for item in self.game.within(Zone.CHAIN) if is_ability(item)]
        return [item for item in items if any(self.is_source(obj, item) for obj in sources)]

    def _ability(self, name: Name, abilities: list[Obj]) -> int:
        """Alike ones are taken oldest first. Of several from one source, an ordinal picks."""
        ordinal = _parts(name)[1]
        if ordinal is not None and len(abilities) > 1:
            return abilities[min(ordinal, len(abilities) - 1)].id
        if len({obj.play.ability for obj in abilities}) > 1:
            raise name.error(
                f'"{name.text}" fits {len(abilities)} different abilities on the chain. '
                f'Write "first {name.text}" or "second {name.text}".'
            )
        return abilities[0].id

    def _single(self, name: Name, found: list[Obj]) -> Obj:
        player = _parts(name)[0]
        if len(found) > 1 and player is not None:
            found = [o for o in found if self.game[o.card_id].first_controller == player] or found
        if len(found) > 1 and not all(obj.zone is Zone.RUNES for obj in found):
            things = "; ".join(self._described(found[:8]))
            raise name.error(
                f'"{name.text}" fits {len(found)} objects: {things}. '
                'Give one a label with "as", or put "A\'s", "first" or "second" in front.'
            )
        return min(found, key=lambda obj: not obj.exhausted)

    def _described(self, found: list[Obj]) -> Iterator[str]:
        for obj in found:
            whose = "" if obj.owner is None else f"{PLAYERS[obj.owner]}'s "
            label = f" as {obj.label}" if obj.label else ""
            yield f"{whose}{obj.card.name}{label} ({whereabouts(self.game, obj)})"


def whereabouts(game: Game, obj: Obj) -> str:
    if obj.gone:
        return "gone"
    if obj.zone is Zone.CHAIN:
        return "on the chain"
    if obj.zone is Zone.BATTLEFIELDS:
        return "a battlefield"
    if obj.location is not None and obj.zone in (Zone.BOARD, Zone.RUNES, Zone.FACEDOWN):
        place = game[obj.location]
        at = "in base" if place.zone is Zone.BASES else f"at {place.label or place.card.name}"
        return f"hidden {at}" if obj.zone is Zone.FACEDOWN else at
    zone = obj.zone.replace("_", " ")
    return f"in the {zone} zone" if obj.zone in (Zone.LEGEND, Zone.CHAMPION) else f"in {zone}"


def _any_will_do(found: list[Obj]) -> bool:
    return all(obj.zone in (Zone.RUNES, Zone.BASES) or obj.card.name in _FILLER for obj in found)


def _parts(name: Name) -> tuple[int | None, int | None, str]:
    """The player and the ordinal in front of a name, and the rest of it."""
    player, key = None, name.key
    if match := _POSSESSIVE.fullmatch(name.text):
        player, key = PLAYERS.index(match[1].upper()), key_of(match[2])
    first, _, rest = key.removeprefix("the ").partition(" ")
    if rest and first in ORDINALS:
        return player, ORDINALS.index(first), rest
    return player, None, key.removeprefix("the ")
