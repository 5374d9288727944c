"""What a newcomer is told after a first guess."""

import pytest
from click.testing import CliRunner

from judgecall.cli import COMMANDS, main


def run(*words):
    return CliRunner().invoke(main, words, prog_name="judgecall")


def test_the_list_of_commands_cuts_no_summary_short():
    listed = run("-h").stdout.partition("Commands:\n")[2].splitlines()
    assert len(listed) == len(COMMANDS)
    assert [line for line in listed if line.endswith("...")] == []


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("rul 346", "Did you mean 'rule'?"),
        ("346.1", "`judgecall rule 346.1`"),
        ("can i gust a unit", "`judgecall ask"),
        ("help deck", "`judgecall deck --help`"),
        ("rule deathknell", "`judgecall search`"),
        ("rule 346.1 --on yesterday", "written like 2026-08-01"),
    ],
)
def test_a_wrong_guess_is_told_what_to_type(typed, advice):
    result = run(*typed.split())
    assert result.exit_code == 2
    assert advice in result.stderr


def test_a_new_ruling_comes_with_the_command_that_checks_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "`judgecall check 'my call.ruling'`" in run("new", "my call").stdout


def test_faq_advises_a_sync_only_when_none_is_held(shared_starter_db, official_db):
    assert "judgecall sync" in run("--db", str(shared_starter_db), "faq").stderr
    assert "Try --card" in run("--db", str(official_db), "faq", "Zhonyas").stderr
