"""Which events can alter traits, so that the rest need not send the game through the layers."""

from grammar.abilities.amounts import Quantity, Tally
from grammar.abilities.conditions import Fact, InPhase
from grammar.abilities.filters import At, Holding
from grammar.abilities.references import Relation, Role, Top, TopUntil
from grammar.abilities.terms import Stat, State, Verb, Word, Zone
from rules_engine.state.events import Event, Note
from rules_engine.state.game import PHASES, Game

NEW_PHASE = (InPhase, Fact.AWAKEN_PHASE)
NEW_TURN = (*NEW_PHASE, Tally, Fact.LEGION, Role.TURN_PLAYER, Stat.TURNS)
PLAYING = (Verb.PLAY, Fact.LEGION, Zone.CHAIN)
_READINESS = (State.READY, State.EXHAUSTED)
_DAMAGE = (State.DAMAGED, Stat.DAMAGE)
_OFF_BOARD = (Top, TopUntil, Role.BANISHED_WITH_THIS, Relation.SUCCESSOR)
_WHEREABOUTS = (
    *(At, Holding, Role.HERE, Relation.LOCATION, Relation.BATTLEFIELD),
    *(State.ALONE, State.ONE_ON_ONE, State.IN_SHOWDOWN, State.OCCUPIED, State.OPEN),
    Word.REACTION,  # Ambush gives Reaction only where there are friendly units
)
_SIDES = (Role.ATTACKER, Role.DEFENDER, State.ATTACKING, State.DEFENDING, Quantity.EXCESS_DAMAGE)

# What text must mention to be affected by each verb, besides the verb itself, for a tally.
_REACH: dict[Verb | Note, tuple[object, ...]] = {
    **dict.fromkeys(PHASES.values(), NEW_PHASE),
    **dict.fromkeys((Verb.READY, Verb.EXHAUST), _READINESS),
    **dict.fromkeys((Verb.DAMAGE, Verb.HEAL), _DAMAGE),
    **dict.fromkeys((Verb.GAIN_XP, Verb.SPEND_XP), (Stat.XP,)),
    **dict.fromkeys((Verb.REVEAL, Verb.LOOK, Verb.PREDICT, Verb.ADD, Verb.PAY_POWER), ()),
    **dict.fromkeys((Verb.CHOOSE, Verb.CONQUER, Verb.HOLD, Verb.WIN_COMBAT), ()),
    **dict.fromkeys((Verb.PLAY, Verb.CREATE), PLAYING),
    **dict.fromkeys((Verb.MOVE, Verb.RECALL), _WHEREABOUTS),
    **dict.fromkeys((Verb.ATTACK, Verb.DEFEND), ()),  # the designations have been given already
    Verb.COMBAT: _SIDES,
    Verb.SHOWDOWN: (Fact.SHOWDOWN, State.IN_SHOWDOWN),
    Verb.GAIN_POINTS: (Stat.POINTS, Stat.POINTS_TO_WIN),
    Verb.CHANNEL: (Zone.RUNES, Zone.RUNE_DECK),
    Verb.HIDE: (Zone.FACEDOWN, Zone.HAND, Zone.CHAMPION),
}
_MARKS = {verb: frozenset((verb, *reach)) for verb, reach in _REACH.items()}
_NEED_CLEANUP = frozenset(
    (
        *(Verb.DAMAGE, Verb.GAIN_POINTS, Verb.HIDE, Verb.MOVE, Verb.RECALL),
        *(Verb.SHOWDOWN, Verb.COMBAT, Verb.ATTACK, Verb.DEFEND),
    )
)


def take_account_of(game: Game, event: Event) -> None:
    verb = event.verb
    if event.to_zone is not None and event.from_zone is not Zone.BOARD:
        game.brush((verb, event.from_zone, event.to_zone, *_OFF_BOARD))
    elif verb in _MARKS:
        game.brush(_MARKS[verb])
    else:
        game.touch()
    if verb in _NEED_CLEANUP:
        game.stir()
