import pytest

from grammar import limits


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("spell", "Draw 1. Juggle a unit.", "unknown word “juggle”"),
        ("spell", "Kill a unit draw 1.", "cannot read “draw 1”"),
        ("spell", "Deal 2 to", "unfinished sentence"),
        ("spell", "Draw 1. []", "unknown word"),
        ("spell", 'Give a unit "[E]: Draw 1.', "a quotation is not closed"),
        ("spell", "Kill it.", "nothing that “it” could mean"),
        ("spell", "Kill a unit. Ready it.", "nothing that “it” could mean"),
        ("spell", "They draw 1.", "no player that “they” could mean"),
        ("spell", "Stun all units there.", "no place that “there” could mean"),
        ("spell", "Recycle the rest.", "follows no choice"),
        ("spell", "If you do, draw 1.", "follows nothing that could be done"),
        ("spell", "Draw 1. Otherwise, draw 2.", "go on from nothing"),
        ("spell", "Draw 2 instead.", "“instead” needs a condition"),
        ("spell", "Choose one — • Draw 1.", "at least two modes"),
        ("spell", "Stun a gear.", "do not apply to gear"),
        ("spell", "Buff me.", "do not apply to spell"),
        ("spell", "Kill a unit here.", "has no “here”"),
        ("spell", "Play a unit from your deck.", "cannot be searched"),
        ("spell", "Play a 4 [M] Recruit unit token.", "not a Recruit token's Might"),
        ("spell", "Play a Gold unit token.", "a Gold token is a gear"),
        ("spell", "Play a Poro unit token.", "no Poro token"),
        ("spell", "Enemy units have -1 [M].", "needs “this turn”"),
        ("spell", "When you hold, draw 1.", "needs “this turn”"),
        ("spell", "For each gear, kill a unit.", "targets cannot be chosen once for each"),
        ("spell", "Discard 1. Kill a unit with less Might than it.", "depends on what happens"),
        ("spell", "Draw 1 and buff a unit if you control a gear.", "unclear"),
        ("unit", "Draw 1.", "only a spell has instructions"),
        ("unit", "I have +1 [M] this turn.", "has no duration"),
        ("unit", "I can't win a combat.", "cannot be forbidden"),
        ("unit", "If I would move, draw 1 instead.", "cannot be replaced"),
        ("unit", "When you draw me, draw 1.", "nobody sees its card"),
        ("unit", "When I hold, if you paid the additional cost, draw 1.", "no additional cost"),
        ("unit", "[Equip] [1]", "only a gear"),
        ("unit", "When I die, play me from your trash. Banish me.", "after its play"),
        ("unit", "Your units have [Hidden].", "where the cards have this keyword"),
        ("unit", "Units here have [Reaction].", "played already"),
        ("unit", "Your units have [Ambush] and +1 [M].", "different times"),
        ("unit", "[E]: Play a unit, ignoring my cost.", "another card is played"),
        (
            "unit",
            "For each player, when a unit they control dies, they draw 1.",
            "each player does",
        ),
        ("spell", "Give a unit +[M] this turn.", "how much Might"),
        ("spell", "Give a unit [Tank] this turn equal to its Might.", "what is equal"),
        ("spell", "Buff a unit that died this turn.", "a new object"),
        ("spell", "If an opponent's hand is empty, draw 1.", "whose it is"),
        ("spell", "Draw 1 for each unit returned this way.", "nothing was returned"),
        ("spell", "Kill all gear. Stun a unit. Draw that many.", "could count"),
        ("spell", "Play a Gold gear token. Play two.", "what is played"),
        ("spell", "Kill a unit unless its controller kills a gear.", "whose things may pay"),
        ("unit", "When a friendly unit dies, you may play me from your hand.", "nobody sees it"),
        ("unit", "When you reveal me from your deck, draw 1.", "nobody sees it"),
        ("unit", "If a unit would die, banish me from your trash instead.", "only its own events"),
        ("unit", "When an enemy unit kills a friendly unit, stun it.", "nothing that “it”"),
        ("unit", "When I die, if I'm in your trash, draw 1.", "only a trigger can wait"),
        ("unit", "When I hold, play the banished unit.", "“the banished one”"),
        ("unit", "When a damaged unit is dealt damage, kill it.", "before or after"),
        ("unit", "Opponents can't move two or more units.", "only a trigger can wait"),
        ("spell", "If two or more units moved this turn, draw 1.", "counted twice"),
        ("spell", "If friendly units are exhausted, draw 1.", "all or any"),
        ("spell", "Double a unit's Energy cost this turn.", "cannot be doubled"),
        (
            "spell",
            "You may pay [1] as an additional cost to play this. You may discard 1 as an "
            "additional cost to play this. If you paid the additional cost, draw 1.",
            "which cost",
        ),
        ("unit", "When you play a spell, deal damage to a unit equal to its Energy cost.", "two"),
        ("spell", "Discard a unit. Give a unit +[M] this turn equal to its Might.", "two things"),
        ("spell", "You may draw 1. If you control a gear, draw 2 instead.", "still optional"),
        ("unit", "I have [Tank] while I'm in combat with a Mighty unit.", "which side"),
        ("unit", "The first spell you play each turn deals 1 Bonus Damage.", "only until"),
        ("unit", "[Tank] costs cost [1] less.", "no cost of its own"),
        ("unit", "Units you play to battlefields have [Accelerate].", "played already"),
        ("spell", "Choose two — • Draw 1. • Draw 2.", "nothing to choose"),
        ("spell", "Draw 1. If you do, draw 2 instead.", "what happens later"),
        ("spell", "Banish a unit. You may play it this turn.", "another player's card"),
        (
            "spell",
            "Buff a unit. Look at the top 2 cards of your deck. Recycle the rest.",
            "no choice",
        ),
        ("spell", "Draw 1. You may add [1]. If you do, draw 1.", "follows nothing"),
        (
            "spell",
            "Play a spell from your trash. If you control a gear, draw 1 and recycle it.",
            "cannot change on a condition",
        ),
    ],
)
def test_text_with_no_exact_meaning_is_refused(card_of, kind, text, reason):
    card = card_of(text, kind)
    assert reason in card.unsupported
    assert card.abilities == ()


def test_two_readings_are_an_error(card_of):
    # Is it a unit that is here, or a move to here?
    assert card_of("When you move a unit here, draw 1.").unsupported.startswith("ambiguous")
    assert card_of("When you move a unit to here, draw 1.").playable


def test_bad_effect_text_spoils_the_whole_card(card_of):
    card = card_of("[Equip] [1]", "gear", "I juggle.")
    assert "juggle" in card.unsupported
    assert card.abilities == ()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x" * (limits.MAX_CARD_TEXT_CHARACTERS + 1), "characters"),
        ("Draw 1. " * (limits.MAX_CARD_SENTENCES + 1), "sentences"),
        ("Draw 1" + " and draw 1" * limits.MAX_SENTENCE_WORDS, "words"),
        ("Draw " + "9" * (limits.MAX_CARD_NUMBER_DIGITS + 1), "unknown word"),
        ("Kill a unit" + " at a battlefield with a unit" * 9, "too many ways"),
    ],
    ids=["characters", "sentences", "words", "digits", "parses"],
)
def test_limits(card_of, text, reason):
    assert reason in card_of(text, "spell").unsupported
