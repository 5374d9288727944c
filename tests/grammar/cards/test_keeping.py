import lark
import pytest

from grammar.cards import keeping

GRAMMAR = 'start: "a"+'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def test_a_grammar_is_built_once_until_it_changes(folder, monkeypatch):
    tree = keeping.kept_parser(GRAMMAR, lexer="basic").parse("aa")
    with monkeypatch.context() as patch:
        patch.delattr(lark.Lark, "__init__")
        assert keeping.kept_parser(GRAMMAR, lexer="basic").parse("aa") == tree
    assert keeping.kept_parser('start: "b"', lexer="basic").parse("b").data == "start"


def test_a_damaged_cache_is_built_again(folder):
    keeping.kept_parser(GRAMMAR, lexer="basic")
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-100])
    assert keeping.kept_parser(GRAMMAR, lexer="basic").parse("aa").data == "start"


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("not a folder")
    assert keeping.kept_parser(GRAMMAR, lexer="basic").parse("aa").data == "start"
