import pytest

from answers.questions.result import Answer, Finding
from webapp.pages import asking


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("346.1", "/rules/346.1"),
        (" cr 346.1. ", "/rules/CR346.1"),
        ("TR 702.14", "/rules/TR702.14"),
        ("stalwart PORO", "/cards/stalwart-poro"),
        ("does focus pass?", "/ask?q=does+focus+pass%3F"),
        ("can i react to a unit", "/ask?q=can+i+react+to+a+unit"),
        ("deathknell", None),
        ("lethal damage", None),
        ('"when does focus pass"', None),
        ("?", None),
        ("", "/"),
    ],
)
def test_the_box_tells_what_it_was_given(starter, typed, address):
    response = starter.get("/search", query_string={"q": typed})
    assert (response.status_code, response.location) == (302 if address else 200, address)


def test_a_number_keeps_its_edition(starter):
    assert starter.get("/search?q=346.1&edition=1.4").location == "/rules/346.1?edition=1.4"


def test_a_keyword_comes_first_and_bundled_rulings_are_found(starter):
    page = starter.page("/search?q=deathknell")
    found = [link for link in page.links if link.startswith(("/rules/", "/rulings/"))]
    assert found[0] == "/rules/core/1.5/808"
    assert any(link.startswith("/rulings/") for link in found)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("346", "CR 346"),
        ("tr 702.2", "TR 702.2"),
        ("deathk", "Deathknell"),
        ("poro stal", "Stalwart Poro"),
    ],
)
def test_suggestions(starter, typed, first):
    suggestion = starter.get("/suggest", query_string={"q": typed}).json[0]
    assert suggestion["title"] == first
    assert starter.get(suggestion["url"]).status_code == 200


def test_nothing_is_suggested_for_nothing(starter):
    assert starter.get("/suggest?q=%3F").json == starter.get("/suggest").json == []


def test_an_answer_shows_its_basis_and_rules(starter):
    page = starter.page("/search?q=what+does+tank+do")
    assert "A definition" in page.text
    assert "/rules/core/1.5/815" in page.links


def test_a_replayed_answer_is_drawn_on_a_board(own_site, monkeypatch):
    scenario = "ruling: Move\nA base: 3-Might unit as Raider\nA moves Raider to Left\n"
    finding = Finding(
        "replayed", "It may.", "yes", assumptions=("It is ready.",), scenario=scenario
    )
    monkeypatch.setattr(asking, "ask", lambda db, question, **when: Answer(question, finding))
    page = own_site.page("/ask?q=can+it+move")
    assert "Yes. It may." in page.text and "It is ready." in page.text
    assert "A moves Raider to Left." in page.text
    assert page.html.count('class="board"') == 2


def test_an_unanswered_question_claims_no_basis(starter):
    answer = starter.get("/api/v1/ask?q=what+is+the+weather+in+paris").json
    assert answer["answer"] is None
    page = starter.page("/ask?q=what+is+the+weather+in+paris")
    assert answer["message"] in page.text
    assert 'class="badge"' not in page.html


def test_links_and_forms_keep_to_the_edition_asked_for(starter):
    assert "/ask?q=tank&edition=1.4" in starter.page("/search?q=tank&edition=1.4").links
    assert (
        "/search?kind=all&q=tank&on=2026-08-01" in starter.page("/ask?q=tank&on=2026-08-01").links
    )
    kept = ("input", {"type": "hidden", "name": "on", "value": "2026-08-01"})
    assert kept in starter.page("/tools/odds?on=2026-08-01").tags
    penalties = starter.page("/tools/penalties?on=2026-08-01")
    assert kept in penalties.tags
    assert "/tools/penalties?q=702.2&on=2026-08-01" in penalties.links
