"""The grammar as a whole, and against the official cards."""

import random
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

import grammar.cards
from grammar.abilities.codec import decode, encode
from grammar.abilities.facts import CardType, Facts
from grammar.cards import parse_card
from grammar.cards.build import tables
from grammar.cards.usage import single_use_rules
from grammar.cards.version import fingerprint
from grammar.cards.vocabulary import TAGS
from rules_db.cards.catalog import Catalog
from rules_db.database import open_database


@pytest.fixture(scope="module")
def pool(official_db):
    with open_database(official_db) as db:
        catalog = Catalog(db)
        return list(zip(catalog.entries(), catalog.cards(), strict=True))


def test_nearly_every_card_of_every_set_is_playable(pool):
    by_set = defaultdict(dict)
    for entry, card in pool:
        for printing in entry.printings:
            by_set[printing.set_code][entry.name] = card.playable
    assert len(by_set) >= 5
    for name, cards in by_set.items():
        assert sum(cards.values()) >= 0.95 * len(cards), name


def test_the_grammar_refuses_no_official_card(pool):
    refused = {entry.name for entry, card in pool if not card.playable and not entry.gap}
    assert refused == set()


def test_few_cards_need_a_rule_of_their_own(pool):
    needing = single_use_rules((entry.facts, entry.text, entry.effect_text) for entry, _ in pool)
    assert 0 < len(needing) <= 0.05 * len(pool)


def test_models_survive_the_cache(pool):
    assert all(decode(encode(card)) == card for _, card in pool)


def test_every_printed_tag_is_listed(pool):
    assert {tag for entry, _ in pool for tag in entry.facts.tags} <= TAGS


def test_spliced_sentences_are_read_or_refused_but_never_crash(pool):
    chance = random.Random(4)
    texts = [re.sub(r"\(.*?\)", "", entry.text).split() for entry, _ in pool]
    outcomes = []
    while len(outcomes) < 100:
        start, end = chance.sample(texts, 2)
        if shared := sorted(set(start) & set(end)):
            word = chance.choice(shared)
            text = " ".join(start[: start.index(word)] + end[end.index(word) :])
            kind = chance.choice([CardType.UNIT, CardType.SPELL])
            outcomes.append(parse_card(Facts("Quillback", (kind,)), text).playable)
    assert set(outcomes) == {True, False}


def test_a_rule_is_single_use_until_a_second_card_has_it():
    def spell(name, text):
        return Facts(name, (CardType.SPELL,)), text, ""

    cards = [spell("Alpha", "Draw 1. Take an extra turn after this one."), spell("Beta", "Draw 2.")]
    assert single_use_rules(cards) == {"Alpha": ("extra_turn",)}
    assert single_use_rules([*cards, spell("Gamma", "Take a turn after this one.")]) == {}


def test_every_builder_has_a_grammar_rule():
    files = (Path(grammar.cards.__file__).parent / "lark").glob("*.lark")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    rules = set(re.findall(r"-> (\w+)", source)) | set(re.findall(r"(?m)^[?!]?(\w+):", source))
    builders = {
        name
        for table in vars(tables).values()
        if isinstance(table, tables.Table)
        for name in table.builders
    }
    assert builders - rules == {"one_player"}  # which another builder calls by name


def test_the_fingerprint_is_the_same_in_another_process_and_needs_no_parser():
    code = "import sys, grammar.cards.version as v; print(v.fingerprint(), 'lark' in sys.modules)"
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert result.stdout.split() == [fingerprint(), "False"]
