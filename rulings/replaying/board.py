"""The position that a ruling's board lines describe."""

from collections import defaultdict
from typing import Any, TypeVar

from grammar.abilities.card import Card
from grammar.abilities.costs import Pip
from grammar.abilities.facts import CardType, Domain, Facts
from grammar.abilities.terms import Verb, Zone
from grammar.errors import InputError
from grammar.limits import MAX_RULING_OBJECTS, MAX_RULING_OWN_CARDS
from grammar.scenarios import model as m
from grammar.scenarios.spelling import did_you_mean, key_of
from rules_engine.actions import zones
from rules_engine.citations import Rule
from rules_engine.editions import Switch
from rules_engine.errors import Unsupported
from rules_engine.modes import DUEL, MODES, Mode
from rules_engine.queries import filters
from rules_engine.state.events import Event, Note
from rules_engine.state.game import Combat, Game, Resource, Showdown, Step, Turn
from rules_engine.state.objects import Obj
from rules_engine.tokens import BLANK_BATTLEFIELD, BLANK_CARD, BLANK_RUNE
from rulings.replaying import marks
from rulings.replaying.cards import CardPool, Nameable, is_token, own_card
from rulings.replaying.naming import Names

T = TypeVar("T")
BLANK_CARDS, BLANK_RUNES, TURNS_SO_FAR = 30, 12, 5
SIDES = ("Left", "Right", "Middle")
_MAIN_DECK = frozenset({CardType.UNIT, CardType.GEAR, CardType.SPELL})
_BELONGS = {
    Zone.BOARD: frozenset({CardType.UNIT, CardType.GEAR}),
    Zone.RUNES: frozenset({CardType.RUNE}),
    Zone.RUNE_DECK: frozenset({CardType.RUNE}),
    Zone.LEGEND: frozenset({CardType.LEGEND}),
    Zone.BATTLEFIELDS: frozenset({CardType.BATTLEFIELD}),
    Zone.CHAMPION: frozenset({CardType.UNIT}),
}
_RESOURCES = {"energy": None, "power": Pip.ANY, **{key_of(domain): domain for domain in Domain}}


def set_up(
    ruling: m.Ruling, pool: CardPool, edition: str, flipped: frozenset[Switch] = frozenset()
) -> Names:
    """The game, inside the names that go with it. Nothing has happened in it yet."""
    board = _Board(ruling, pool, edition)
    board.game.switches ^= flipped
    board.build()
    return board.names


def mode_of(ruling: m.Ruling) -> Mode:
    if ruling.mode is None:
        return DUEL
    if ruling.mode.key not in MODES:
        known = [mode.name for mode in MODES.values()]
        hint = did_you_mean(ruling.mode.text, known) or f" The modes are {', '.join(known)}."
        raise ruling.mode.error(f'No mode is called "{ruling.mode.text}".{hint}')
    return MODES[ruling.mode.key]


class _Board:
    def __init__(self, ruling: m.Ruling, pool: CardPool, edition: str) -> None:
        self.ruling, self.pool = ruling, pool
        self.game = Game(edition, mode_of(ruling))
        self.names = Names(self.game, pool.aliases)
        self.own: dict[str, Card] = {}
        self.placed: list[tuple[Obj, m.Item]] = []
        self._by_kind: dict[type, list[Any]] = defaultdict(list)
        for line in ruling.board:
            self._by_kind[type(line.body)].append(line.body)

    def build(self) -> None:
        game = self.game
        self._check_lines()
        self._define_cards()
        self._set_turn()
        self._lay_battlefields()
        for stock in self._lines(m.Stock):
            self._stock(stock)
        self._fill_decks()
        for obj, item in self.placed:
            marks.attach(self.names, obj, item)
        for obj, item in self.placed:
            marks.apply(self.names, obj, item, self.pool)
        self._assign_control()
        for tally in self._lines(m.Tally):
            setattr(game.players[tally.player], tally.what, tally.number)
        for already in self._lines(m.Already):
            self._recall(already)
        for scored in self._lines(m.Scored):
            self._score(scored)
        game.touch()

    def _lines(self, kind: type[T]) -> list[T]:
        return self._by_kind[kind]

    def _error(self, body: object, message: str) -> InputError:
        line = next(line.line for line in self.ruling.board if line.body is body)
        return InputError(message, line=line, column=1)

    def _check_lines(self) -> None:
        mode, seen = self.game.mode, set()
        for statement in (*self.ruling.board, *self.ruling.script):
            if _last_seat(statement.body) >= mode.players:
                message = f'{mode.name} has {mode.players} players. Add a line like "mode: War".'
                raise InputError(message, line=statement.line, column=1)
        for body in (statement.body for statement in self.ruling.board):
            if isinstance(body, m.TurnOf | m.InShowdown | m.Battlefield | m.Tally):
                subject = (body.player, body.what) if isinstance(body, m.Tally) else type(body)
                subject_key = body.side if isinstance(body, m.Battlefield) else subject
                if subject_key in seen:
                    raise self._error(body, "An earlier line says this already.")
                seen.add(subject_key)
            if isinstance(body, m.TurnOf | m.InShowdown) and self._lines(m.FromSetup):
                raise self._error(body, 'This cannot go with "start: setup".')

    def _define_cards(self) -> None:
        definitions = self._lines(m.OwnCard)
        if len(definitions) > MAX_RULING_OWN_CARDS:
            message = f"A ruling defines at most {MAX_RULING_OWN_CARDS} cards."
            raise self._error(definitions[MAX_RULING_OWN_CARDS], message)
        for definition in definitions:
            key = key_of(definition.facts.name)
            if key in self.own:
                raise self._error(definition, f"{definition.facts.name} is defined twice.")
            try:
                self.own[key] = own_card(definition)
            except InputError as error:
                raise self._error(definition, error.message) from None
        self.game.nameable = Nameable(self.pool.catalog, self.own.values())

    def _set_turn(self) -> None:
        game = self.game
        paying = {s.player for s in self._lines(m.Stock) if s.zone in (Zone.RUNES, None)}
        for seat, player in enumerate(game.players):
            player.pays = seat in paying
        if not self._lines(m.FromSetup):
            game.seat = next((line.player for line in self._lines(m.TurnOf)), 0)
            game.turn = Turn(game.seat, TURNS_SO_FAR * game.mode.players, Step.MAIN)
            for player in game.players:
                player.turns = TURNS_SO_FAR

    def _lay_battlefields(self) -> None:
        lines = {line.side: line for line in self._lines(m.Battlefield)}
        for side in SIDES[: self.game.mode.battlefields]:
            line = lines.pop(side, None)
            if line is None:
                battlefield = self.game.create(BLANK_BATTLEFIELD, Zone.BATTLEFIELDS, None)
            elif line.item.count != 1 or line.item.label:
                raise line.item.name.error(f"{side} is one card, and takes no label.")
            else:
                battlefield = self._create(line.item, Zone.BATTLEFIELDS, None, None)
            battlefield.label = side
        for line in lines.values():
            raise self._error(line, f"{self.game.mode.name} has no third battlefield.")

    def _stock(self, stock: m.Stock) -> None:
        player = self.game.players[stock.player]
        place = self._battlefield(stock.battlefield).id if stock.battlefield else None
        if stock.zone in (Zone.BOARD, Zone.RUNES) and place is None:
            place = player.base
        for item in stock.items:
            if len(self.placed) + len(player.pool) + item.count > MAX_RULING_OBJECTS:
                raise item.name.error(f"A board has at most {MAX_RULING_OBJECTS} objects.")
            if stock.zone is None:
                player.pool += [Resource(_resource(item.name)) for _ in range(item.count)]
                continue
            for _ in range(item.count):
                obj = self._create(item, stock.zone, stock.player, place)
                if stock.zone is Zone.CHAMPION:
                    player.champion = obj.card.name

    def _create(self, item: m.Item, zone: Zone, player: int | None, place: int | None) -> Obj:
        card = self.pool.card_for(item, zone, self.own)
        if card.unsupported is not None:
            raise Unsupported(f"{card.name} cannot be played yet: {card.unsupported}")
        misplaced = _BELONGS.get(zone, _MAIN_DECK).isdisjoint(card.facts.types)
        if card is BLANK_CARD:
            misplaced = zone in _BELONGS
        if misplaced or (is_token(card) and zone not in (Zone.BOARD, Zone.BATTLEFIELDS)):
            kind = "token" if is_token(card) else " ".join(card.facts.types) or "blank"
            raise item.name.error(f"{card.name} is a {kind}, so it cannot start there.")
        obj = self.game.create(card, zone, player, place)
        obj.token = is_token(card)
        if item.label is not None:
            if item.label.key in [key_of(o.label) for o in self.game.objects.values() if o.label]:
                raise item.label.error(f'"{item.label.text}" is the name of something else.')
            obj.label = item.label.text
        if zone is Zone.FACEDOWN:
            obj.hidden_on_turn = self.game.turn.number - 1
        self.placed.append((obj, item))
        return obj

    def _fill_decks(self) -> None:
        exact = {(stock.player, stock.zone) for stock in self._lines(m.Stock) if stock.exactly}
        fillers = ((Zone.DECK, BLANK_CARD, BLANK_CARDS), (Zone.RUNE_DECK, BLANK_RUNE, BLANK_RUNES))
        first = len(self.game.objects)
        for seat in range(self.game.mode.players):
            for zone, card, count in fillers:
                self.game.stock([] if (seat, zone) in exact else [card] * count, zone, seat)
        self.names.blanks = slice(first, len(self.game.objects))

    def _battlefield(self, name: m.Name) -> Obj:
        place = self.names.place(name, None)
        if place.zone is not Zone.BATTLEFIELDS:
            raise name.error(f'"{name.text}" is not a battlefield.')
        return place

    def _assign_control(self) -> None:
        game, fight = self.game, next(iter(self._lines(m.InShowdown)), None)
        stated = {obj.id for obj, item in self.placed if marks.states_control(item)}
        for place in game.within(Zone.BATTLEFIELDS):
            present = list(dict.fromkeys(unit.player for unit in filters.units_at(game, place.id)))
            hiders = [o.player for o in game.within(Zone.FACEDOWN) if o.location == place.id]
            if fight is not None and self._battlefield(fight.battlefield) is place:
                self._start_showdown(fight, place, present)
                present = [seat for seat in (*present, *hiders) if seat != fight.player][:1]
            elif len(present) > 1:
                stocks = self._lines(m.Stock)
                line = [
                    s for s in stocks if s.battlefield and self._battlefield(s.battlefield) is place
                ]
                hint = f'Add "combat at {place.label}: A attacking, A has focus", or move them in.'
                raise self._error(line[-1], f"Two players have units at {place.label}. {hint}")
            if place.id not in stated:
                place.controller = next(iter(present), None)

    def _start_showdown(self, fight: m.InShowdown, place: Obj, present: list[int]) -> None:
        game = self.game
        others = [seat for seat in present if seat != fight.player]
        if len(others) > fight.combat:
            message = 'Other players have units there. A fight of two is written "combat at".'
            raise self._error(fight, message)
        place.contested_by = fight.player
        game.showdown = Showdown(place.id, fight.focus)
        if fight.combat:
            defenders = others or game.opponents(fight.player)
            if len(defenders) > 1:
                raise self._error(fight, f"Nobody has units at {place.label} to defend it.")
            game.showdown.combat = combat = Combat(fight.player, defenders[0])
            for unit in filters.units_at(game, place.id):
                unit.role = Verb.ATTACK if unit.player == fight.player else Verb.DEFEND
                combat.units.append((unit.id, unit.role))

    def _recall(self, already: m.Already) -> None:
        """Record the turn's earlier plays or discards, of cards that are nowhere now."""
        game, who = self.game, already.player
        types = () if already.sort == "cards" else (CardType(already.sort.removesuffix("s")),)
        happenings: tuple[tuple[Verb | Note, Rule], ...] = ((Verb.DISCARD, Rule.DISCARD),)
        if already.what == "played":
            happenings = ((Note.FINALIZE, Rule.PLAY_CARD), (Verb.PLAY, Rule.PLAYED))
        if len(game.objects) + already.number > 2 * MAX_RULING_OBJECTS:
            raise self._error(already, f"A board has at most {MAX_RULING_OBJECTS} objects.")
        cards = [
            game.create(Card(Facts(BLANK_CARD.name, types)), Zone.HAND, who)
            for _ in range(already.number)
        ]
        for card in cards:
            zones.retire(game, card, None)
            for verb, rule in happenings:
                game.record(Event(verb, rule, (card.id,), who, from_zone=Zone.HAND))

    def _score(self, scored: m.Scored) -> None:
        verb = {"conquered": Verb.CONQUER, "held": Verb.HOLD}.get(scored.how)
        for place in map(self._battlefield, scored.battlefields):
            self.game.turn.scored.add((scored.player, place.id))
            if verb is not None:
                self.game.record(Event(verb, Rule[verb.name], who=scored.player, where=place.id))


def _resource(name: m.Name) -> Domain | Pip | None:
    key = name.key.removesuffix(" power")
    if key not in _RESOURCES:
        hint = did_you_mean(key, ("Energy", "Power", *Domain))
        raise name.error(f'A pool holds Energy, Power or a domain, not "{name.text}".{hint}')
    return _RESOURCES[key]


def _last_seat(body: object) -> int:
    """The highest seat that a statement mentions."""
    fields = vars(body)
    inner = fields.get("claim") or fields.get("deed") or fields.get("attempt")
    seats = (fields.get("player"), fields.get("focus"), fields.get("teammate"))
    return max(_last_seat(inner) if inner else 0, 0, *filter(None, seats))
