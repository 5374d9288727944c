import json
from collections import Counter

import pytest

from grammar.errors import InputError
from rules_db.database import open_database, transaction
from rules_db.faq import articles, sources, store
from rules_db.faq.review import find

PAGE = """---
title: "Hidden Blade"
createdAt: "2026-08-01"
reviewedCoreRulesVersion: "1.4"
galleryLink: "https://example.org/"
---

## Does <Card name="Defy" /> stop it? [#stop]

Yes.
Pay <Energy value={1} /><Order /> and see [this](/there).<Rule number="425.1" />

<Callout type="idea" title="Example">
\tA **frog** has <Assault value={2} />.
</Callout>
"""


@pytest.mark.parametrize(
    "page", [PAGE, "\n" + PAGE.replace("\n", "\r\n"), PAGE.replace(" ", "\xa0")]
)
def test_a_community_page(page):
    (faq,) = sources.read_page(page).entries
    assert faq.id == "riftboundfaq-hidden-blade/stop"
    assert faq.question == "Does Defy stop it?"
    assert faq.answer == "Yes. Pay [1][Y] and see this. (425.1)\nExample: A frog has [Assault 2]."
    assert (faq.official, faq.licence, faq.edition) == (False, "CC BY-SA 4.0", "1.4")
    assert (faq.cards, faq.rules) == (("Hidden Blade", "Defy"), ("425.1",))


@pytest.mark.parametrize("page", [PAGE.partition("##")[0], PAGE.replace("2026-08-01", "soon")])
def test_a_broken_page_is_refused(page):
    with pytest.raises(InputError):
        sources.read_page(page)


def test_other_text_is_no_faq():
    assert sources.read_page("# Core Rules\n100. Game Concepts") is None
    assert sources.read_json([{"kind": "errata"}]) is None


def test_citations_are_told_from_other_numbers():
    prose = (
        "We are 100% sure of rule 375 and 323.1. and 1,500 more.\n438.1.It is so.438.7.b.And so."
    )
    assert articles.cited_rules(prose) == ("375", "323.1", "438.1", "438.7.b")


def test_community_pages_have_the_citations_that_their_authors_list(data):
    pages = (data / "faq" / "riftboundfaq").rglob("*.mdx")
    faqs = [faq for page in pages for faq in sources.read_page(page.read_text("utf-8")).entries]
    lines = (data / "questions" / "faq.jsonl").read_text("utf-8").splitlines()
    expected = {
        "riftboundfaq-" + question["source"].split("/")[1].replace("#", "/"): set(question["rules"])
        for question in map(json.loads, lines)
    }
    assert {faq.id: set(faq.rules) for faq in faqs} == expected


def test_no_marked_question_is_lost(data):
    documents = json.loads((data / "faq" / "official.json").read_text("utf-8"))
    questions = [faq.question for faq in sources.read_json(documents).entries]
    marked = [
        " ".join(line.partition("Q:")[2].replace("ʼ", "'").split())
        for document in documents
        for line in document["content"].splitlines()
        if line.startswith("### Q:")
    ]
    assert len(marked) > 100
    assert [m for m in marked if not any(question.startswith(m) for question in questions)] == []


def test_official_entries_come_first_with_their_editions(official_db):
    with open_database(official_db, read_only=True) as db:
        faqs = store.entries(db)
        about = store.about_card(db, "Hidden Blade")
    assert [faq.official for faq in faqs] == sorted((faq.official for faq in faqs), reverse=True)
    assert set(Counter((faq.official, faq.edition) for faq in faqs)) == {
        *((True, None), (True, "1.2"), (True, "1.3"), (False, "1.2"), (False, "1.4"))
    }
    assert about == [faq for faq in faqs if "Hidden Blade" in faq.cards]
    assert (about[0].official, about[-1].official) == (True, False)


def test_a_page_replaces_its_earlier_copy(starter_db):
    with open_database(starter_db) as db, transaction(db):
        assert store.save(db, sources.read_page(PAGE))
        assert not store.save(db, sources.read_page(PAGE))
        assert store.save(db, sources.read_page(PAGE.replace("#stop", "#halt")))
        assert [faq.id for faq in store.entries(db)] == ["riftboundfaq-hidden-blade/halt"]


def test_an_entry_is_flagged_when_a_cited_rule_changes_but_not_when_it_only_moves(official_db):
    with open_database(official_db, read_only=True) as db:
        page = "unleashed-rules-faq-and-clarifications"
        assert find(db, page, flagged=True, edition="1.3") == []
        later = {review.faq.question: review for review in find(db, page, edition="1.4")}
    combat = later["Results of Combat"]
    assert combat.flagged
    assert "461.3.d of Core Rules 1.3" in combat.cautions[0]
    unflagged = [review for review in later.values() if review.citations and not review.flagged]
    assert unflagged
    citations = [citation for review in later.values() for citation in review.citations]
    assert any(c.number != c.cited and not c.changed for c in citations)


def test_repeated_headings_get_distinct_anchors():
    assert articles.anchors(["Hop 3", "Hop", "Hop?", "Hop", "Hop 2"]) == [
        *("hop-3", "hop", "hop-2", "hop-4", "hop-2-2")
    ]
