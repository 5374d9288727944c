import json

from click.testing import CliRunner

from judgecall.cli import main


def run(db, *words):
    return CliRunner().invoke(main, ["--db", str(db), "ask", *map(str, words)])


def test_json_has_the_documented_shape(official_db):
    result = run(official_db, "does deflect apply to abilities", "--json", "--edition", "1.4")
    shown = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (shown["answer"]["verdict"], shown["answer"]["basis"]) == ("yes", "fact")
    assert (shown["rules"][0]["document"], shown["rules"][0]["number"]) == ("core", "809.1.c")
    assert len(shown["rules"]) <= 10
    assert all(ruling["title"] for ruling in shown["rulings"])
    assert shown["cards"] == []


def test_words_need_no_quotes(shared_starter_db):
    result = run(shared_starter_db, "does", "shield", "stack")
    assert result.stdout.startswith("Yes. The values of Assault, Shield, Deflect and Hunt from")


def test_a_declined_question_is_one_line_and_a_negative_result(shared_starter_db):
    result = run(shared_starter_db, "where can i buy a booster box")
    assert (result.exit_code, result.stdout.count("\n")) == (1, 1)


def test_an_empty_question_is_bad_input(shared_starter_db):
    assert run(shared_starter_db, " ").exit_code == 2


def test_an_answer_without_a_scenario_saves_nothing(shared_starter_db, tmp_path):
    result = run(shared_starter_db, "what does tank do", "--save", tmp_path / "tank.ruling")
    assert result.exit_code == 1
    assert "no scenario" in result.stderr
    assert not (tmp_path / "tank.ruling").exists()


def test_a_replay_is_saved_as_a_ruling_that_holds_and_never_overwrites(official_db, tmp_path):
    file = tmp_path / "cleave.ruling"
    question = "can i play cleave in response to gust"
    result = run(official_db, question, "--save", file)
    assert result.exit_code == 0
    assert result.stdout.startswith("No")
    assert "played out" in result.stdout
    assert CliRunner().invoke(main, ["--db", str(official_db), "check", str(file)]).exit_code == 0
    file.write_text("my edits", encoding="utf-8")
    assert run(official_db, question, "--save", file).exit_code == 2
    assert file.read_text(encoding="utf-8") == "my edits"
