"""What a player's step is in the engine's terms, and which rules forbid it."""

from typing import NamedTuple, assert_never

from grammar.abilities.abilities import Triggered
from grammar.abilities.card import Card
from grammar.abilities.effects import Choose, Modes, Reflexive, Timing
from grammar.abilities.node import walk
from grammar.abilities.passives import ExtraCost
from grammar.abilities.terms import Word, Zone
from grammar.scenarios import model as m
from grammar.scenarios.spelling import did_you_mean, key_of
from rules_engine.citations import Rule
from rules_engine.errors import Reason
from rules_engine.playing import actions, announcing
from rules_engine.state import decisions as d
from rules_engine.state.objects import Obj, Terms
from rules_engine.table import Table
from rulings.explaining import name_of
from rulings.replaying.naming import Names, whereabouts
from rulings.replaying.picks import ALTERNATIVE_COST
from rulings.replaying.wishes import NOT_ASKED, Way

Deed = m.Plays | m.Activates | m.Hides | m.Moves | m.Passes | m.EndsTurn | m.Invites
_ADDITIONAL_COST = "additional cost"
_COSTS = (
    *(Word.ACCELERATE, Word.REPEAT, Word.SHOW_OFF, Word.FLOW, "Energy", "Power"),
    *(_ADDITIONAL_COST, announcing.OTHERS_COST, ALTERNATIVE_COST),
)


class Attempt(NamedTuple):
    action: d.Action
    way: Way
    card: Card | None = None  # whose text asks for the choices
    barred: tuple[Reason, ...] = ()  # what forbids it before the engine is asked


def legal_attempt(table: Table, names: Names, player: int, deed: Deed) -> Attempt | list[Reason]:
    """The step as it will be made, or the rules against it. Its choices are checked as made."""
    refusals = []
    for attempt in _attempts(names, player, deed, plainly=True):
        refusals.append(_refusals(table, attempt, attempt.way._replace(picks=())))
        if not refusals[-1]:
            return attempt
    return refusals[0]


def refusals(table: Table, names: Names, player: int, deed: Deed) -> list[Reason]:
    """Every rule that forbids a step at this moment, however what it leaves out is done."""
    attempts = _attempts(names, player, deed, plainly=False)
    if not all(_refusals(table, each, each.way._replace(may_skip=True)) for each in attempts):
        return []
    attempt = attempts[0]
    reasons = _refusals(table, attempt, attempt.way)
    named = [pick for pick in attempt.way.picks if isinstance(pick, m.Name)]
    if NOT_ASKED in reasons:
        for name in named:
            names.some(name)
    if reasons == [NOT_ASKED] and named and chooses_later(attempt.card, triggers=True):
        raise named[-1].error(
            f"{named[-1].text} would be chosen after this play, not as part of it. "
            f'Make the play, then write "expect {m.PLAYERS[player]} can choose {named[-1].text}".'
        )
    return reasons


def chooses_later(card: Card | None, *, triggers: bool = False) -> bool:
    """Whether its text has a choice that is made after it has been played."""
    later = (Reflexive, Triggered) if triggers else Reflexive
    return card is not None and any(
        (isinstance(part, Choose | Modes) and part.timing is Timing.RESOLUTION)
        or (isinstance(part, later) and any(isinstance(x, Choose | Modes) for x in walk(part)))
        for part in walk(card)
    )


def _refusals(table: Table, attempt: Attempt, way: Way) -> list[Reason]:
    return list(attempt.barred) or table.refusals(way.player, attempt.action, way)


def _attempts(names: Names, player: int, deed: Deed, *, plainly: bool) -> list[Attempt]:
    """One for each copy or ability that the step could mean."""
    way = Way(names, player, plainly=plainly)
    match deed:
        case m.Plays():
            return _plays(deed, way)
        case m.Activates():
            return _activations(deed, way)
        case m.Hides():
            place = names.place(deed.battlefield, player).id
            cards = _copies(names, deed.card, player, Zone.HAND)
            return [Attempt(d.Hide(card.id, place), way) for card in cards]
        case m.Moves():
            units = tuple(names.one(name).id for name in deed.units)
            if len(set(units)) < len(units):
                raise deed.units[-1].error("This step names one unit twice.")
            return [
                Attempt(d.StandardMove(names.place(deed.to, player).id), way._replace(movers=units))
            ]
        case m.Passes():
            return [Attempt(d.Pass(), way)]
        case m.EndsTurn():
            return [Attempt(d.EndTurn(), way)]
        case m.Invites():
            return [Attempt(d.Invite(deed.teammate), way)]
        case _:
            assert_never(deed)


def _copies(names: Names, name: m.Name, player: int, zone: Zone) -> list[Obj]:
    """The player's copies in a zone or, if there are none, one from elsewhere."""
    found = names.some(name)
    there = [o for o in found if o.zone is zone and o.controller == player and not o.gone]
    if len({obj.card.name for obj in there}) > 1:
        names.one(name)
    return there or [min(found, key=lambda obj: obj.controller != player)]


def _plays(deed: m.Plays, way: Way) -> list[Attempt]:
    names, player, game = way.names, way.player, way.names.game
    attempts = []
    for card in _copies(names, deed.card, player, deed.zone):
        to = names.place(deed.to, player).id if deed.to else None
        if to is None and way.plainly and announcing.is_permanent(card):
            to = card.location if deed.zone is Zone.FACEDOWN else game.players[player].base
        ways = [terms.label for terms in actions.ways_to_play(game, player, card)]
        using = tuple(term for term in deed.using if _is_optional(term, card.card, ways, names))
        barred = []
        if card.zone is not deed.zone or card.gone:
            text = f"{name_of(game, card.id)} is {whereabouts(game, card)}"
            barred.append(Reason(Rule.PLAY_FROM_HAND, text))
        wished = way._replace(to=to, using=using, picks=deed.picks)
        attempts.append(Attempt(d.PlayCard(card.id), wished, card.card, tuple(barred)))
    return attempts


def _is_optional(term: m.Term, card: Card, ways: list[str], names: Names) -> bool:
    """False for a cost that "with" names although the play must pay it anyway."""
    key = term.name.key
    if term.number is not None:
        raise term.name.error('A cost takes no number. To pay twice, write "Repeat and Repeat".')
    if key.removesuffix("s") == _ADDITIONAL_COST:
        extras = [part.optional for part in walk(card) if isinstance(part, ExtraCost)]
        return not extras or any(extras)
    if key not in map(key_of, (*_COSTS, *ways)) and not names.matches(term.name):
        hint = (
            did_you_mean(key, _COSTS) or ' Write "with Accelerate", "Repeat" or "additional cost".'
        )
        raise term.name.error(f'"{term.name.text}" is not a cost.{hint}')
    only_way = len(ways) == 1 and ways[0] != Terms().label
    return not (only_way and key in (key_of(ways[0]), ALTERNATIVE_COST))


def _activations(deed: m.Activates, way: Way) -> list[Attempt]:
    names, game = way.names, way.names.game
    found = names.some(deed.source)
    if all(obj.zone is Zone.RUNES for obj in found):
        sources = sorted(found, key=lambda obj: (obj.controller != way.player, not obj.exhausted))
    else:
        sources = [names.one(deed.source)]
    which, using = _which_ability(deed.using)
    attempts = []
    for source in sources:
        abilities = [live.ability for live in actions.activated_abilities(game, source)]
        indexes = [
            index
            for index, ability in enumerate(abilities)
            if which is None or which is ability.word or which == index + 1
        ]
        if way.plainly and len({abilities[index] for index in indexes}) > 1:
            raise deed.source.error(
                f"{deed.source.text} has {len(indexes)} abilities. "
                'Say which, as in "with Equip" or "with ability 2".'
            )
        wished = way._replace(using=using, picks=deed.picks)
        attempts += [
            Attempt(d.Activate(source.id, index), wished, source.card)
            for index in indexes or [len(abilities)]
        ]
    return attempts


def _which_ability(terms: tuple[m.Term, ...]) -> tuple[Word | int | None, tuple[m.Term, ...]]:
    """The ability that "with" names, and its other terms, which name costs."""
    if not terms:
        return None, ()
    key, number = terms[0].name.key, terms[0].number
    if key == "ability" and number is not None:
        return number, terms[1:]
    if key in ("equip", "empower"):
        return Word(key.title()), terms[1:]
    if key in ("energy", "power", ALTERNATIVE_COST):
        return None, terms
    hint = did_you_mean(key, ("Equip", "Empower")) or ' Write Equip, Empower or "ability 2".'
    raise terms[0].name.error(f'"{terms[0].name.text}" is not an ability.{hint}')
