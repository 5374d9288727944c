import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from judgecall import InputError, Judge
from judgecall.cli import main

RULING = "ruling: Poro\nA base: Stalwart Poro\nexpect Poro has 2 Might\n"


@pytest.fixture
def judge(starter_db):
    with Judge(starter_db) as judge:
        yield judge


@pytest.mark.parametrize(
    ("method", "given", "command"),
    [
        ("rule", ["346.1"], ["rule", "346.1"]),
        ("search", ["focus"], ["search", "focus"]),
        ("trace", ["346.1"], ["trace", "346.1"]),
        ("card", ["Gust"], ["card", "Gust"]),
        ("ask", ["what is deflect"], ["ask", "what is deflect"]),
        ("penalty", ["slow play"], ["penalty", "slow play"]),
        ("odds", [3], ["odds", "--game", "riftbound", "--copies", "3"]),
    ],
)
def test_a_method_returns_what_its_command_prints(judge, starter_db, method, given, command):
    printed = CliRunner().invoke(main, ["--db", str(starter_db), *command, "--json"]).stdout
    assert json.loads(json.dumps(getattr(judge, method)(*given))) == json.loads(printed)


def test_rulings_are_checked_from_text_and_from_files(judge, tmp_path):
    (tmp_path / "wrong.ruling").write_text(RULING.replace("2 Might", "3 Might"))
    assert [r["status"] for r in judge.check_text(RULING)["rulings"]] == ["holds"]
    assert [r["status"] for r in judge.check(tmp_path)["rulings"]] == ["fails"]


def test_an_import_replaces_the_starter_for_the_same_judge(judge, data):
    before = judge.rule("CR 346.1")["rules"][0]["text"]
    judge.import_files(data / "rules" / "core-1.5-rebuilt.txt")
    assert judge.rule("CR 346.1")["rules"][0]["text"] != before
    assert judge.check_text(RULING)["rulings"][0]["status"] == "holds"


def test_two_imported_editions_can_be_compared(editions_db):
    with Judge(editions_db) as judge:
        assert "811.5.a" in json.dumps(judge.diff("1.4", "1.5"))


def test_cards_and_decks(judge):
    assert judge.card("stalwart poro")["playable"] is True
    assert judge.deck("3 Stalwart Poro\n3 No Such Card")["legal"] is not True
    with pytest.raises(InputError, match="Zzyzx"):
        judge.card("Zzyzx")


def test_a_locked_database_is_an_input_error_and_the_judge_goes_on(
    starter_db, tmp_path, monkeypatch
):
    monkeypatch.setattr("rules_db.database.LOCK_WAIT_SECONDS", 0.01)
    (tmp_path / "poro.ruling").write_text(RULING)
    with Judge(starter_db) as judge, closing(sqlite3.connect(starter_db)) as other:
        other.execute("begin immediate")
        with pytest.raises(InputError, match="locked"):
            judge.import_files(tmp_path / "poro.ruling")
        assert judge.rule("346.1")["rules"]


def test_an_unknown_game_is_refused(judge):
    with pytest.raises(InputError, match="keyforge"):
        judge.odds(3, game="chess")


def test_importing_the_package_imports_none_of_the_others():
    code = "import sys, judgecall; print({'grammar', 'rules_db', 'rulings'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
