"""One random game."""

from dataclasses import dataclass
from random import Random

from grammar.limits import MAX_SELFPLAY_DECISIONS
from rules_engine.editions import EDITIONS
from rules_engine.modes import DUEL, Mode
from rules_engine.selfplay import invariants
from rules_engine.selfplay.decks import DeckMaker
from rules_engine.setup import new_game
from rules_engine.state.decisions import Action, EndTurn, PlayCard
from rules_engine.state.game import Game
from rules_engine.table import Table

# Cards are favoured, or most turns would end with a full hand.
_APPEAL: dict[type, float] = {PlayCard: 4, EndTurn: 0.5}


class BrokenGame(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Played:
    game: Game
    decisions: int


def play(
    maker: DeckMaker,
    seed: int,
    edition: str = EDITIONS[-1],
    mode: Mode = DUEL,
    *,
    check: bool = True,
    list_all: bool = False,
) -> Played:
    """Play to the end. With `check`, the invariants are tested whenever a player has priority."""
    random = Random(seed)
    decks = [maker.deck(random) for _ in range(mode.players)]
    game = new_game(decks, edition, mode, seed)
    cards, table = invariants.cards_in(game) if check else None, Table(game)

    def lot(action: Action) -> float:
        """The action with the lowest is drawn with odds in proportion to its appeal."""
        return random.expovariate(_APPEAL.get(type(action), 1))

    for decisions in range(MAX_SELFPLAY_DECISIONS):
        if table.decision is not None:
            if not table.decision.options:
                raise BrokenGame(f"a {table.decision.kind} decision has no option")
            table.answer(random.choice(table.decision.options))
            continue
        for fault in invariants.broken(game, cards) if cards else ():
            raise BrokenGame(fault)
        if game.priority is None:
            return Played(game, decisions)
        if list_all:
            table.act(game.priority, min(table.actions(), key=lot))
        else:
            table.act_first(lot)
    raise BrokenGame("the game did not end")
