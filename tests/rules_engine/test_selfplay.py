from itertools import islice
from random import Random

import pytest

from grammar.abilities.terms import Zone
from rules_engine.editions import EDITIONS
from rules_engine.modes import MODES
from rules_engine.playing import actions, legality
from rules_engine.selfplay import invariants
from rules_engine.selfplay.games import play
from rules_engine.setup import new_game
from rules_engine.state.decisions import (
    Activate,
    Decision,
    EndTurn,
    Hide,
    Pass,
    PlayCard,
    StandardMove,
)
from rules_engine.table import Table


def story(game):
    return [(event.verb, event.what, event.who, event.amount) for event in game.log]


def positions(maker, seed, count):
    """Tables of one random game at moments when a player has priority."""
    random = Random(seed)
    table = Table(new_game([maker.deck(random), maker.deck(random)], seed=seed))
    for _ in range(count):
        while table.decision:
            table.answer(random.choice(table.decision.options))
        if table.game.priority is None:
            return
        yield table
        table.act(table.game.priority, random.choice(table.actions()))


@pytest.mark.parametrize("mode", MODES)
def test_a_random_game_of_each_mode_ends_with_a_winner(maker, mode):
    game = play(maker, 1, mode=MODES[mode]).game
    assert len(game.winners) == (2 if MODES[mode].teams else 1)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_offered_action_is_accepted(maker, edition):
    assert play(maker, EDITIONS.index(edition) + 2, edition, list_all=True).game.winners


def test_the_same_seed_gives_the_same_game(maker):
    first, again, other = (story(play(maker, seed, check=False).game) for seed in (7, 7, 8))
    assert first == again != other


def test_a_copy_plays_on_without_touching_the_original(maker):
    table = next(islice(positions(maker, 3, 60), 59, None)).copy()
    before, copy = story(table.game), table.copy()
    for each in (copy, table):
        assert story(table.game) == before
        each.act(each.game.priority, each.actions()[0])
    assert story(copy.game) == story(table.game) != before


@pytest.mark.parametrize("seed", range(3))
def test_an_action_is_offered_exactly_when_nothing_forbids_it(maker, seed):
    for table in positions(maker, seed, 120):
        game, player = table.game, table.game.priority
        zones = (Zone.HAND, Zone.CHAMPION, Zone.TRASH, Zone.FACEDOWN, Zone.BANISHMENT)
        cards = [obj.id for zone in zones for obj in game.within(zone) if obj.owner == player]
        sources = [o for z in (Zone.BOARD, Zone.LEGEND, Zone.BATTLEFIELDS) for o in game.within(z)]
        places = game.pile(Zone.BATTLEFIELDS) + game.pile(Zone.BASES)
        everything = [Pass(), EndTurn(), *map(PlayCard, cards), *map(StandardMove, places)]
        everything += [Hide(card, place) for card in cards for place in places]
        for source in sources:
            count = len(actions.activated_abilities(game, source))
            everything += [Activate(source.id, index) for index in range(count)]
        assert set(table.actions()) == {
            a for a in everything if legality.search(game, player, a).possible()
        }


@pytest.mark.parametrize("seed", range(2))
def test_choices_called_harmless_have_the_options_of_a_full_search(maker, monkeypatch, seed):
    quick = story(play(maker, seed, check=False).game)
    monkeypatch.setattr(Decision, "harmless", property(lambda _: False, lambda *_: None))
    assert story(play(maker, seed, check=False).game) == quick


def test_the_invariants_notice_a_lost_card_and_a_missed_death(maker):
    game = next(t.game for t in positions(maker, 4, 200) if t.game.pile(Zone.BOARD)[1:])
    cards = invariants.cards_in(game)
    assert list(invariants.broken(game, cards)) == []
    game.pile(Zone.DECK, 0).pop()
    game.within(Zone.BOARD)[0].damage = 99
    faults = " ".join(invariants.broken(game, cards))
    assert "lost or duplicated" in faults
    assert "lethal damage" in faults
