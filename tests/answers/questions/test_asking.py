from datetime import date
from pathlib import Path

import pytest

from answers.questions import ask
from answers.questions.finding.examples import Examples, examples
from answers.questions.finding.topics import topics
from answers.questions.settled.principles import principles
from grammar.errors import InputError
from grammar.limits import MAX_QUESTION_CHARACTERS
from rules_db.database import open_database
from rules_db.importing import import_paths


def labelled(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split(" ", 1) for line in lines if not line.startswith("#")]


def numbers(answer, most=5):
    return [rule.number for rule in answer.rules[:most]]


def test_no_verdict_is_wrong_and_many_are_given(asked):
    cases = [
        (label, asked(text, None).finding.verdict, text) for label, text in labelled("verdicts.txt")
    ]
    assert [text for label, given, text in cases if given not in (label, None)] == []
    assert sum(given is not None for _, given, _ in cases) > len(cases) * 0.4


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("quick q: can tapped units defend?", "yes"),
        ("hey guys, noob here. do stunned units deal damage? thanks!", "no"),
        ("we had this at locals last night, can i defy a gust or no?", "yes"),
        ("my friend told me that buffs stack. is he right?", "no"),
        ("defy can counter gust right", "yes"),
        ("my unit is stunned. does it deal damage?", "no"),
        ("can my opponent equip on my turn", "no"),
        ("can my opponent play two units on their turn", "yes"),
        ("does shield work when attacked", "yes"),
        ("can i use defy to counter gust", "yes"),
        ("their unit is in base, can i gust it", "no"),
        ("when can i play gust", None),
        ("when am i allowed to play a reaction on their turn", None),
        # A yes to these could be taken either way.
        ("stunned units dont deal damage right?", None),
        ("my opponent says buffs stack. am i right", None),
        ("my opponent says units heal after combat, is that wrong", None),
    ],
)
def test_other_ways_of_asking(asked, text, verdict):
    assert asked(text).finding.verdict == verdict


def test_only_other_subjects_are_declined(asked):
    for label, text in labelled("subjects.txt"):
        answer = asked(text)
        assert (answer.finding.basis == "declined") == (label == "off"), text
        if label == "off":
            assert answer.as_json()["answer"] is None
            assert not answer.rules


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("can i defy Whispering Cataclysm", "Whispering Cataclysm"),
        ("does crystal wyrmling trigger when it gets stunned", "crystal wyrmling"),
        ("my opponent played thunder golem, can i respond", "thunder golem"),
        ("what does ember drake do", "ember drake"),
        ("what does emberwing do", "emberwing"),
        ("can i defy dark bargain", "dark bargain"),
        ("what does Ekko, Time Lord do", "Ekko, Time Lord"),
        ("Can Garen, Eternal Champion be stunned", "Garen, Eternal Champion"),
        ("can Blade of Nine Sorrows be equipped to a token", "Blade of Nine Sorrows"),
    ],
)
def test_a_card_that_is_not_held_is_named(asked, text, name):
    finding = asked(text).finding
    assert (finding.basis, finding.text) == ("declined", f'No card here is named "{name}".')


def test_an_ambiguous_name_is_asked_back(asked):
    answer = asked("does darius trigger when i play a spell")
    assert answer.finding.basis == "which card"
    assert "Darius, Executioner; Darius, Trifarian" in answer.finding.text
    assert answer.as_json()["answer"] is None
    assert asked("darius").finding.basis == "which card"


@pytest.mark.parametrize(
    ("text", "basis", "said", "rule"),
    [
        ("what does deflect do", "definition", "additional cost", "809.1.c"),
        ("Shield 2 meaning?", "definition", "defender", "814.1.c"),
        ("difference between conquer and hold", "definition", "Hold:", "469.1"),
        ("what does fizzle mean", "fact", "mistargeting", "359.3.e.9"),
        ("what does rule 346.1 say", "fact", "CR 346.1: Focus", "346.1"),
        ("how many cards in a sideboard", "fact", "10", "601.1.c.1"),
        ("what does red darius do", "fact", "Darius, Trifarian", "419.4.a"),
        ("whats the penalty for drawing an extra card", "fact", "Warning", "702.12"),
    ],
)
def test_look_ups(asked, text, basis, said, rule):
    answer = asked(text)
    assert (answer.finding.basis, answer.finding.verdict) == (basis, None)
    assert said in answer.finding.text
    assert rule in numbers(answer, 3)


def test_a_cards_facts_are_looked_up(asked):
    assert asked("what colour is gust").finding.text.startswith("Gust (Chaos spell")


def test_a_look_up_is_not_the_answer_to_a_longer_question(asked):
    assert asked("what does tank do against backline and a stun").finding.basis == "not sure"
    assert asked("does rule 346.1 apply to my trigger").finding.basis == "not sure"


def test_bans_follow_the_date(db):
    def verdict(text, day):
        return ask(db, text, on=day).finding.verdict

    assert verdict("is called shot banned", date(2026, 8, 1)) == "yes"
    assert verdict("is called shot legal", date(2026, 8, 1)) == "no"
    assert verdict("is called shot banned", date(2026, 3, 1)) == "no"
    assert verdict("is called shot not banned", date(2026, 8, 1)) is None


def test_errata_are_dated(asked):
    finding = asked("did zhonyas get errata").finding
    assert finding.verdict == "yes"
    assert "2025-10-28" in finding.text


def test_the_ability_model_finds_rules_that_the_words_do_not(asked):
    assert "372" in numbers(asked("guardian angel and smite, which goes first"))


def test_the_most_alike_example_has_the_loudest_vote(known):
    lines = [
        "425.1.a : my <discipline> got countered , do i draw : @spell",
        "144.2 TR509.2 : can i move a tapped unit :",
        *(f"116 : how many cards in hand {number} :" for number in range(8)),
    ]
    votes = Examples(lines).votes(known.reader.read("can exhausted units move"), ())
    assert votes.keys() == {("core", "144.2"), ("tournament", "509.2")}


@pytest.mark.parametrize(("edition", "number"), [("1.3", "465"), ("1.4", "470"), ("1.5", "472")])
def test_rules_are_numbered_as_in_the_edition(asked, edition, number):
    assert number in numbers(asked("what if i conquer the same battlefield again", edition), 2)


def test_a_settled_answer_is_withheld_where_its_rule_differs(asked):
    text = "does a countered spell count for legion"
    assert asked(text, "1.5").finding.verdict == "yes"
    assert asked(text, "1.2").finding.verdict is None


def test_every_rule_in_the_data_files_exists(known):
    assert topics().editions == {d: edition.name for d, edition in known.selection.items()}
    cited = {rule for entry in (*topics().topics, *principles()) for rule in entry.rules}
    cited.update(*examples().rules)
    assert cited - known.rules.keys() == set()


def test_every_feature_that_a_topic_asks_for_is_had_by_some_card(known, db):
    from answers.questions.finding.involvement import features, together
    from rules_db.cards.catalog import Catalog

    had = together([features(card) for card in Catalog(db).cards()])
    wanted = {o for topic in topics().topics for each in topic.wanted for o in each if o[0] == "@"}
    assert wanted - had == set()


def test_the_starter_answers_too(shared_starter_db):
    with open_database(shared_starter_db, read_only=True) as db:
        tank = ask(db, "what does tank do")
        timing = ask(db, "can i respond to a spell with an action")
    assert tank.finding.basis == "definition"
    assert any("our own summary" in note for note in tank.notes)
    assert (timing.finding.verdict, numbers(timing, 1)) == ("no", ["309.1.a"])


@pytest.mark.parametrize("text", ["", " ?! ", "a" * (MAX_QUESTION_CHARACTERS + 1)])
def test_bad_input_is_refused(shared_starter_db, text):
    with open_database(shared_starter_db) as db, pytest.raises(InputError):
        ask(db, text)


@pytest.mark.parametrize(
    "text", ["<card>", '" OR rule*', "@trigger $die", "符文", "rule 000.0.0", "if"]
)
def test_odd_text_is_only_text(asked, text):
    assert asked(text).finding.verdict is None


RULING = """ruling: A lone scout stands its ground
question: Does my scout survive after it attacks a weaker guard alone?
answer: Yes. It takes less than its Might.
source: Our store's judge
rules: 1.4
cites: 465.2.c

A base: 3-Might unit as Scout
B at Left: 2-Might unit as Guard
A moves Scout to Left
showdown ends
expect Scout is {}
"""


def with_ruling(db, folder, place="at Left"):
    (folder / "own.ruling").write_text(RULING.format(place), encoding="utf-8")
    import_paths(db, [folder / "own.ruling"])


def test_an_imported_ruling_answers_the_same_question(starter_db, tmp_path):
    text = "will the scout survive after it attacks the weaker guard alone"
    with open_database(starter_db) as db:
        assert ask(db, text).finding.verdict is None
        with_ruling(db, tmp_path)
        answer = ask(db, text, edition="1.5")
        left_out = ask(db, text, usable=lambda precedent: "store" not in precedent.source)
    assert (answer.finding.basis, answer.finding.verdict) == ("ruling", "yes")
    assert answer.as_json()["answer"]["ruling"]["source"] == "Our store's judge"
    assert numbers(answer, 1) == ["467.2.c"]
    assert left_out.finding.verdict is None


@pytest.mark.parametrize(
    "text",
    [
        "does my scout die after it attacks a weaker guard alone",
        "does my scout not survive after it attacks a weaker guard alone",
        "does my guard survive after it attacks a weaker scout alone",
        "does their scout survive after it attacks a weaker guard alone",
        "does my scout survive after it attacks a weaker guard",
        "does my stunned scout survive after it attacks a weaker guard alone",
    ],
)
def test_near_in_wording_is_not_enough(starter_db, tmp_path, text):
    with open_database(starter_db) as db:
        with_ruling(db, tmp_path)
        answer = ask(db, text)
    assert answer.finding.verdict is None
    assert answer.rulings[0].title == "A lone scout stands its ground"


def test_a_ruling_that_no_longer_holds_gives_no_verdict(starter_db, tmp_path):
    with open_database(starter_db) as db:
        with_ruling(db, tmp_path, "in trash")
        answer = ask(db, "Does my scout survive after it attacks a weaker guard alone?")
    assert (answer.finding.basis, answer.finding.verdict) == ("not sure", None)
    assert any("fails" in note for note in answer.notes)


def test_a_faq_is_shown_with_its_source_and_standing(asked):
    answer = asked(
        "if sacrifice gets countered, is the killed unit returned",
        usable=lambda p: p.as_json()["kind"] == "faq",
    )
    assert (answer.finding.basis, answer.finding.verdict) == ("ruling", "no")
    assert "riftboundfaq" in answer.finding.precedent.source
    assert any("CC BY-SA" in note for note in answer.notes)
