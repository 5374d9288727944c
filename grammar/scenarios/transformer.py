"""The rules of scenario.lark, each turned into its model."""

from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from grammar.abilities.terms import Word, Zone
from grammar.rules.numbers import read_reference
from grammar.scenarios import model as m
from grammar.scenarios.model import Mark, Name, Pick, Term
from grammar.scenarios.own_cards import facts_of
from grammar.scenarios.spelling import did_you_mean, key_of

STATES = (
    *("ready", "exhausted", "stunned", "buffed", "empowered", "attacking", "defending"),
    *("mighty", "gone", "uncontrolled", "contested"),
)
_MARKS = ("ready", "exhausted", "stunned", "buffed", "empowered", "uncontrolled")
_KEYWORDS = {key_of(word): word for word in Word}
_ZONES = {
    "hand": Zone.HAND,
    "base": Zone.BOARD,
    "trash": Zone.TRASH,
    "legend": Zone.LEGEND,
    "champion": Zone.CHAMPION,
    "champion zone": Zone.CHAMPION,
    "deck": Zone.DECK,
    "banishment": Zone.BANISHMENT,
    "hidden": Zone.FACEDOWN,
    "runes": Zone.RUNES,
    "runes deck": Zone.RUNE_DECK,
}
Items = tuple[tuple[m.Item, ...], bool]
Marks = tuple[Mark, ...] | None
Clause = tuple[str, Any]


def _at(token: Token, text: str) -> Name:
    return Name(text, token.line or 0, token.column or 0)


def _keyword(name: Name, others: tuple[str, ...] = ()) -> Word:
    if name.key not in _KEYWORDS:
        hint = did_you_mean(name.text, (*others, *Word))
        raise name.error(f'"{name.text}" is not a {"state or " * bool(others)}keyword.{hint}')
    return _KEYWORDS[name.key]


def _clauses(name: Name, clauses: tuple[Clause, ...]) -> dict[str, Any]:
    if len(dict(clauses)) < len(clauses):
        raise name.error('Use each of "from", "to", "with" and "choosing" once; join with "and".')
    return dict(clauses)


def _constant(value: object) -> Any:
    return lambda _: value


@v_args(inline=True)
class ToModel(Transformer[Token, Any]):
    def name(self, *words: Token) -> Name:
        return _at(words[0], " ".join(words).replace(" ,", ","))

    def word(self, *words: Token) -> str:
        return " ".join(words)

    def several(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    def first(self, number: Token) -> int:
        return int(number)

    def term(self, name: Name, number: Token | None) -> Term:
        return Term(name, None if number is None else int(number))

    def header(self, key: str, text: Token | None) -> m.Header:
        return m.Header(key, _at(text, str(text)) if text else Name(""))

    zero, once, twice = _constant(0), _constant(1), _constant(2)

    # The board

    from_setup, empty = _constant(m.FromSetup()), _constant(((), True))

    def turn_of(self, player: Token) -> m.TurnOf:
        return m.TurnOf(int(player))

    def battlefield(self, side: str, item: m.Item) -> m.Battlefield:
        return m.Battlefield(side.title(), item)

    def pile_stock(self, player: Token, pile: str, stock: Items) -> m.Stock:
        return m.Stock(int(player), _ZONES.get(pile), stock[0], exactly=stock[1])

    def present_stock(self, player: Token, battlefield: Name, stock: Items) -> m.Stock:
        return m.Stock(int(player), Zone.BOARD, stock[0], battlefield)

    def hidden_stock(self, player: Token, battlefield: Name, stock: Items) -> m.Stock:
        return m.Stock(int(player), Zone.FACEDOWN, stock[0], battlefield)

    def tally_of(self, player: Token, what: str, number: Token) -> m.Tally:
        return m.Tally(int(player), what, int(number))

    def already(self, player: Token, what: str, number: Token, sort: str) -> m.Already:
        return m.Already(int(player), what, int(number), sort)

    def scored(self, player: Token, how: str, *battlefields: Name) -> m.Scored:
        return m.Scored(int(player), how, battlefields)

    def in_combat(self, where: Name, player: Token, focus: Token | None = None) -> m.InShowdown:
        return m.InShowdown(where, int(player), int(focus or player), combat=True)

    def in_showdown(self, where: Name, player: Token, focus: Token | None = None) -> m.InShowdown:
        return m.InShowdown(where, int(player), int(focus or player), combat=False)

    def own_card(self, name: Name, traits: Any, text: Token | None = None) -> m.OwnCard:
        rules_text, _, effect_text = (text or "").replace("\\n", "\n").partition("|")
        return m.OwnCard(facts_of(name, traits), rules_text.strip(), effect_text.strip())

    def on_top(self, items: tuple[m.Item, ...]) -> Items:
        return items, False

    def exactly(self, items: tuple[m.Item, ...]) -> Items:
        return items, True

    def named_item(self, count: Token | None, name: Name, label: Name, marks: Marks) -> m.Item:
        return m.Item(name, None, int(count or 1), label, marks or ())

    def plain_unit(self, count: Token | None, might: Token, label: Name, marks: Marks) -> m.Item:
        name = _at(might, f"{might}-Might unit")
        return m.Item(name, int(might), int(count or 1), label, marks or ())

    def blanks(self, count: Token, marks: Marks) -> m.Item:
        return m.Item(_at(count, "blank"), None, int(count), None, marks or ())

    def term_mark(self, term: Term, this_turn: str | None) -> Mark:
        number = 1 if term.number is None else term.number
        if term.name.key in _MARKS:
            return Mark(term.name.key, number)
        return Mark("keyword", number, term.name, _keyword(term.name, _MARKS), bool(this_turn))

    def count_mark(self, number: Token, what: str) -> Mark:
        return Mark("buffed" if what == "buffs" else what, int(number))

    def might_mark(self, amount: Token, this_turn: str | None) -> Mark:
        return Mark("might", int(amount), this_turn=bool(this_turn))

    def moved_mark(self, times: int) -> Mark:
        return Mark("moved", times)

    def attached_mark(self, unit: Name) -> Mark:
        return Mark("attached", name=unit)

    def named_mark(self, name: Name) -> Mark:
        return Mark("named", name=name)

    def player_mark(self, how: str, player: Token) -> Mark:
        return Mark(how, int(player))

    # Steps

    pass_, end_turn = _constant(m.Passes()), _constant(m.EndsTurn())
    concede = _constant(m.Concedes())

    def does(self, player: Token, deed: m.Deed) -> m.Does:
        return m.Does(int(player), deed)

    def responds(self, player: Token, play: m.Plays) -> m.Does:
        return m.Does(int(player), play, responding=True)

    def run_on(self, what: Token, _: Token) -> m.RunOn:
        return m.RunOn(str(what))

    def play(self, card: Name, *clauses: Clause) -> m.Plays:
        return m.Plays(card, **_clauses(card, clauses))

    def activate(self, source: Name, *clauses: Clause) -> m.Activates:
        return m.Activates(source, **_clauses(source, clauses))

    def origin(self, zone: str) -> Clause:
        return "zone", _ZONES[zone]

    def destination(self, place: Name) -> Clause:
        return "to", place

    def using(self, terms: tuple[Term, ...]) -> Clause:
        return "using", terms

    def choosing(self, picks: tuple[Pick, ...]) -> Clause:
        return "picks", picks

    def hide(self, card: Name, battlefield: Name) -> m.Hides:
        return m.Hides(card, battlefield)

    def move(self, units: tuple[Name, ...], to: Name) -> m.Moves:
        return m.Moves(units, to)

    def invite(self, teammate: Token) -> m.Invites:
        return m.Invites(int(teammate))

    def mulligan(self, picks: tuple[Pick, ...]) -> m.Mulligans:
        return m.Mulligans(picks)

    # Decisions

    accepts, declines = _constant(m.Consents(True)), _constant(m.Consents(False))
    nothing, then = _constant(m.Sign.NOTHING), _constant(m.Sign.THEN)
    amount = first

    def decision(self, player: Token, answer: m.Answer) -> m.Decides:
        return m.Decides(int(player), answer)

    def chooses(self, picks: tuple[Pick, ...]) -> m.Chooses:
        return m.Chooses(picks)

    def mode(self, number: Token) -> m.ModeNumber:
        return m.ModeNumber(int(number))

    def names_card(self, name: Name) -> m.NamesCard:
        return m.NamesCard(name)

    def pays(self, costs: tuple[Term, ...]) -> m.Pays:
        return m.Pays(costs)

    def splits(self, shares: tuple[tuple[Token, Name], ...]) -> m.Shares:
        return m.Shares(tuple((int(amount), unit) for amount, unit in shares), combat=False)

    def assigns(self, shares: tuple[tuple[Token, Name], ...]) -> m.Shares:
        return m.Shares(tuple((int(amount), unit) for amount, unit in shares), combat=True)

    def orders(self, *sources: Name) -> m.Orders:
        return m.Orders(sources)

    # Expectations

    no_showdown, chain_empty = _constant(m.ShowdownAt(None)), _constant(m.ChainSize(0))

    def expectation(self, negation: str | None, claim: m.Claim) -> m.Expect:
        return m.Expect(claim, bool(negation))

    def player_has(self, player: Token, what: str) -> m.GameIs:
        return m.GameIs(what, int(player))

    player_is = player_has

    def nobody_has(self, what: str) -> m.GameIs:
        return m.GameIs(what, None)

    def whose_turn(self, player: Token) -> m.GameIs:
        return m.GameIs("turn", int(player))

    def wins(self, player: Token | None = None) -> m.GameIs:
        return m.GameIs("wins", None if player is None else int(player))

    def showdown_at(self, battlefield: Name) -> m.ShowdownAt:
        return m.ShowdownAt(battlefield)

    def combat_at(self, battlefield: Name) -> m.ShowdownAt:
        return m.ShowdownAt(battlefield, combat=True)

    def chain_size(self, number: int) -> m.ChainSize:
        return m.ChainSize(number)

    def triggered(self, source: Name, times: int) -> m.ThingHas:
        return m.ThingHas(source, "triggered", times)

    def player_count(self, player: Token, number: int, what: str) -> m.PlayerHas:
        return m.PlayerHas(int(player), number, what)

    def card_count(self, player: Token, number: int, zone: str) -> m.PlayerHas:
        return m.PlayerHas(int(player), number, _ZONES[zone])

    def board_count(self, player: Token, number: int, what: str, place: Name | None) -> m.PlayerHas:
        return m.PlayerHas(int(player), number, what, place)

    def controls(self, player: Token, thing: Name) -> m.Relation:
        return m.Relation(int(player), "controls", thing)

    def sees(self, player: Token, can: str, thing: Name) -> m.Relation:
        return m.Relation(int(player), f"{can} see", thing)

    def legality(self, player: Token, can: str, attempt: Any, because: Token | None) -> m.Can:
        if because is None:
            return m.Can(int(player), can == "can", attempt)
        reference = read_reference(because)
        if reference is None or reference.last or reference.document == "tournament":
            raise _at(because, "").error('"because" takes one Core rule number, such as 309.1.a.')
        if can == "can":
            raise _at(because, "").error('"because" goes with "cannot".')
        return m.Can(int(player), False, attempt, reference.number)

    def is_in(self, thing: Name, place: str) -> m.ThingIs:
        return m.ThingIs(thing, _ZONES[place])

    def is_at(self, thing: Name, place: Name) -> m.ThingIs:
        return m.ThingIs(thing, "at", place)

    def is_hidden_at(self, thing: Name, place: Name) -> m.ThingIs:
        return m.ThingIs(thing, "hidden at", place)

    def is_on(self, thing: Name, end: str, stack: str) -> m.ThingIs:
        return m.ThingIs(thing, f"{end} of {stack}")

    def is_on_chain(self, thing: Name) -> m.ThingIs:
        return m.ThingIs(thing, "anywhere on chain")

    def is_attached(self, gear: Name, unit: Name) -> m.ThingIs:
        return m.ThingIs(gear, "attached to", unit)

    def is_(self, thing: Name, what: Name) -> m.ThingIs:
        return m.ThingIs(thing, what.key) if what.key in STATES else m.ThingIs(thing, "card", what)

    def has_amount(self, thing: Name, number: Token | int, what: str) -> m.ThingHas:
        return m.ThingHas(thing, what, int(number))

    def has_tag(self, thing: Name, tag: Name) -> m.ThingHas:
        if not tag.key.endswith(" tag"):
            raise tag.error('Write "has the Mech tag" for a tag, or "has Tank" for a keyword.')
        return m.ThingHas(thing, replace(tag, text=tag.key.removesuffix(" tag")))

    def has_keyword(self, thing: Name, term: Term) -> m.ThingHas:
        return m.ThingHas(thing, _keyword(term.name), term.number)
