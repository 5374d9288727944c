import re
from collections import Counter
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from judgecall.cli import main
from rules_db.database import open_database
from rules_db.documents.editions import choose_editions
from rules_db.documents.rules import all_rules
from webapp import links
from webapp.offline.copying import Page


@pytest.fixture(scope="module")
def one_file(exported, parse_page):
    return parse_page((exported / "judgecall.html").read_text(encoding="utf-8"))


def test_the_one_file_has_every_rule_once_and_every_link_lands(one_file, shared_starter_db):
    with open_database(shared_starter_db) as db:
        rules = [
            rule for edition in choose_editions(db).values() for rule in all_rules(db, edition)
        ]
    ids = Counter(one_file.ids)
    assert [name for name, count in ids.items() if count > 1] == []
    assert [r.citation for r in rules if links.rule(r.edition, r.number)[1:] not in ids] == []
    assert "cards/stalwart-poro" in ids and "rulings/focus-stays-after-an-attack-trigger" in ids
    assert len(one_file.links) > len(rules)
    assert [link for link in one_file.links if link[1:] not in ids and "://" not in link] == []


def test_the_one_file_loads_no_other(one_file):
    loads = [attrs.get("src") or attrs.get("href") for tag, attrs in one_file.tags if tag != "a"]
    assert [each for each in loads if each and not each.startswith(("#", "data:"))] == []


def test_the_static_site_has_only_relative_links_that_land(exported, parse_page):
    pages = {
        file.name: parse_page(file.read_text(encoding="utf-8"))
        for file in exported.glob("*.html")
        if file.name != "judgecall.html"
    }
    assert "index.html" in pages
    for name, page in pages.items():
        for address in {attrs.get("src") or attrs.get("href") for _, attrs in page.tags} - {None}:
            if address.startswith("https://"):
                continue
            file, _, place = address.partition("#")
            assert not file.startswith("/") and (exported / (file or name)).is_file(), address
            assert not place or unquote(place) in pages[file or name].ids, address


def test_titles_in_any_script_and_of_any_length_get_files_of_their_own():
    slugs = ("凧", "風", "é", "a" * 300, "a" * 301)
    files = {Page(links.ruling(slug)[1:], "", "").file for slug in slugs}
    assert len(files) == len(slugs)
    assert all(re.fullmatch(r"rulings_[a-z0-9_]{1,235}\.html", file) for file in files)


def test_an_export_replaces_its_own_files_and_keeps_others(exported):
    assert not (exported / "cards_withdrawn.html").exists()
    assert (exported / "CNAME").read_text() == "rules.example.org"


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for target, said in ((tmp_path, "other files"), (tmp_path / "index.html" / "x", "written")):
        result = CliRunner().invoke(main, ["export", str(target)])
        assert result.exit_code == 2 and said in result.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
