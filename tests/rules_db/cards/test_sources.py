import pytest

from grammar.abilities.facts import CardType
from grammar.errors import InputError
from rules_db.cards import sources, text
from rules_db.cards.records import parse_code
from rules_db.cards.sources.errata import article


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>:rb_energy_12::rb_rune_calm:, :rb_exhaust:: Nap.</p>", "[12][G], [E]: Nap."),
        ("<p>[Level 2][&gt;] +1 :rb_might:<br />It’s odd.</p>", "[Level 2][>] +1 [M]\nIt's odd."),
        ("<p>Pick —</p><ul><li>Nap.</li><li><p>Hop.</p></li></ul>", "Pick —\n• Nap.\n• Hop."),
        ("<p>Ganking (I roam.)</p>", "[Ganking] (I roam.)"),
        ("<p>Nap. (Really.)ambush</p>", "Nap. (Really.)"),
        ("<p>[NO TEXT]</p>", ""),
    ],
)
def test_html_becomes_canonical_text(markup, expected):
    assert text.from_html(markup) == expected


def test_modes_that_were_run_together_are_parted():
    glued = "Pick -\n\nNap. Then hop.Give -1 :rb_might:. (Ouch.):rb_rune_mind: - Sing.\nDraw 1."
    assert text.from_flattened(glued).split("\n") == [
        *("Pick —", "• Nap. Then hop.", "• Give -1 [M]. (Ouch.)", "• [B] — Sing.", "Draw 1.")
    ]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("OGN-213", "OGN-213"),
        ("ogn213", "OGN-213"),
        ("ogn 7", "OGN-007"),
        ("OGN-066A/298", "OGN-066a"),
        ("unl-230*-219", "UNL-230*"),
        ("ven-sp3-006", "VEN-SP3"),
        ("sfd-t03", "SFD-T03"),
        ("PG2-001", "PG2-001"),
        ("Flash", None),
    ],
)
def test_codes(typed, code):
    assert parse_code(typed) == code


@pytest.mark.parametrize("data", [None, 3, [], {}, {"cards": [1]}, [{"kind": "faq"}], {"sets": 1}])
def test_other_json_is_no_card_file(data):
    assert sources.read(data) is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "card 2 cannot be read: it has no 'name'"),
        ({"name": "Hop\x00"}, "control character"),
        ({"name": "Hop" * 100}, r"card 2 \((Hop){20}\).*longer than 200"),
        ({"name": " "}, "its name is empty"),
        ({"name": "Hop", "energy": "two"}, r"card 2 \(Hop\).*'two' is not a whole number"),
        ({"name": "Hop", "domains": ["Mud"]}, "'Mud' is not a valid Domain"),
        ({"name": "Hop", "tags": "Poro"}, "not a list"),
        ({"name": "Hop", "abilityText": 5}, "5 is not text"),
        ({"name": "Hop", "abilityText": "Hop. " * 2000}, "longer than 4000"),
    ],
)
def test_a_malformed_card_is_named(gallery, fields, cause):
    with pytest.raises(InputError, match=cause):
        gallery({"name": "Nap"}, fields)


@pytest.mark.parametrize(
    ("listed", "pictured", "types"),
    [
        (["Unit"], "Unit, Gear", (CardType.UNIT, CardType.GEAR)),
        ([], "Spell", (CardType.SPELL,)),
        (["Unit"], "Spell", ()),
    ],
)
def test_types_are_checked_against_the_picture(gallery, listed, pictured, types):
    batch = gallery({"name": "Hop", "cardTypes": listed, "imageAlt": f"Riftbound {pictured}: Hop."})
    assert batch.records[0].facts.types == types


def test_an_errata_article_keeps_remarks_out_of_the_texts():
    markdown = (
        "Hello!\n## Old Cards\nHop\n#### [NEW TEXT]\nHop twice.\n\nNap.\n▲\n**[OLD TEXT]**\nHop.\n"
        "Note: a remark\n## New Cards\n## Nap\n[OLD TEXT]\nNap.\n[NEW TEXT]\nNap well.\n"
    )
    errata = article(markdown, title="Fixes", url="", date="2026-01-01")
    assert [(e.card, e.old, e.new) for e in errata] == [
        ("Hop", "Hop.", "Hop twice.\nNap."),
        ("Nap", "Nap.", "Nap well."),
    ]


def test_an_errata_article_that_is_cut_short_is_refused():
    document = {"kind": "errata", "title": "Fixes", "publishedAt": "2026-01-01"}
    with pytest.raises(InputError, match="OLD TEXT"):
        sources.read([document | {"content": "Hop\n[NEW TEXT]\nHop twice."}])
