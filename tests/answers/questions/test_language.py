import pytest

from answers.questions.language.sense import sense
from answers.questions.language.words import split, stem, translate


@pytest.mark.parametrize(
    "forms",
    [
        "die dies died dying death",
        "stun stuns stunned stunning",
        "kill kills killed",
        "ready readies readied readying",
        "choose chooses chosen choosing",
        "control controls controlled",
        "pass passes passed",
        "add adds added",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_case_quotes_and_accents_do_not_matter():
    assert split("\ufeffCAN’T  I give Kai'Sa +2\r\nMíght") == split("cant i give kaisa +2, might")


def test_magic_words_become_the_games_own():
    plain = translate(split("can i tap my creature at instant speed w/ an ETB on the stack"))
    assert " ".join(plain) == (
        "can i exhaust my unit at reaction speed with an play effect on the chain"
    )


def test_stack_as_a_verb_is_not_the_chain():
    assert translate(split("does shield stack"))[-1] == "stack"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("they defied my void seekr", ["Defy", "Void Seeker"]),
        ("my unit got gusted after i disciplined it", ["Gust", "Discipline"]),
        ("does GA beat the hook", ["Guardian Angel", "Baited Hook"]),
        ("red darius and sett legend", ["Darius, Trifarian", "The Boss"]),
        ("is Darius, Trifarian ready", ["Darius, Trifarian"]),
        ("kai sa survivor with a b.f. sword", ["Kai'Sa, Survivor", "B.F. Sword"]),
        ("rtw into reavers row", ["Ride the Wind", "Reaver's Row"]),
        ("Irelia, Fervent attacks, does irelia grow", ["Irelia, Fervent", "Irelia, Fervent"]),
        ("can i play block on it", ["Block"]),
        ("they retreated the target", ["Retreat"]),
        ("can i retreat my unit to base", []),
        ("do i get to play two spells back to back", []),
        ("can an exhausted unit block", []),
        ("when is the next set", []),
        ("what does lightning bolt do", []),
        ("can gold pay for a recruit", []),
        ("does unyielding spirit stop challenge", ["Unyielding Spirit", "Challenge"]),
        ("can i challenge with a unit in base", ["Challenge"]),
        ("can i challenge the judges ruling", []),
        ("does retreat trigger deathknell when it leaves base", ["Retreat"]),
        ("can they respond to sacrifice", ["Sacrifice"]),
        ("do i have to sacrifice a unit", []),
        ("which units can block", []),
        ("can i reinforce a battlefield", []),
        ("can i flash my unit home", ["Flash"]),
        ("can i flash in a unit", []),
        ("are proxies ok at a sanctioned event", []),
        ("can i score on back to back turns", []),
        ("they fof it at dreaming tree", ["Fight or Flight", "The Dreaming Tree"]),
        ("yi starter legend", ["Wuju Bladesman"]),
        ("sett legend saves it, then red darius attacks", ["The Boss", "Darius, Trifarian"]),
        ("is the survivor harder to kill if i sneak in a pump", []),
        ("i witnessed a con", []),
        ("ahri allurings point at war camp", ["Ahri, Alluring", "Trifarian War Camp"]),
        ("i rode the wind in with reksai as my legend", ["Ride the Wind", "Void Burrower"]),
        ("they retreat the target of my attack trigger", ["Retreat"]),
        ("i block my unit, then can i hook an enemy over", ["Block"]),
        ("Darius (red) and Ahri (legend)", ["Darius, Trifarian", "Nine-Tailed Fox"]),
        ("can i gust the 4 cost kaisa", ["Gust", "Kai'Sa, Survivor"]),
        ("does my sett leader save viktor leader", ["The Boss", "Viktor, Leader"]),
        ("falling star on two units, can star hit one", ["Falling Star", "Falling Star"]),
        ("sprite mother is out, does the sprite die", ["Sprite Mother"]),
        ("my lonely poro is lonely", ["Lonely Poro"]),
        ("i kill lecturing yordle, does the yordle draw", ["Lecturing Yordle"] * 2),
        ("can blitzcrank hook a unit", ["Blitzcrank, Impassive"]),
        ("can fizz flash back a spell", ["Fizz, Trickster"]),
        ("i retreat my unit to my hand", ["Retreat"]),
        ("can i flip my blade there", ["Hidden Blade"]),
        ("can i equip my blade", []),
        ("i hid doran's blade, can i flip the blade", ["Doran's Blade"] * 2),
        ("they cull and i got brynhired", ["Cull the Weak", "Brynhir Thundersong"]),
        ("can i equip cull", ["Cull"]),
        ("does mask give my lone attacker +1", ["Mask of Foresight"]),
        ("does mask mother trigger", ["Mask Mother"]),
        ("can i consult my notes while wearing a mask", []),
        ("flipped back off from hidden", ["Back Off"]),
        ("is Diana, Lunari's ability defyable", ["Diana, Lunari", "Defy"]),
    ],
)
def test_cards_as_players_name_them(known, text, names):
    assert [m.entry.name for m in known.reader.read(text).mentions] == names


def test_every_card_is_found_by_its_full_name(known, db):
    from rules_db.cards.catalog import Catalog

    for entry in Catalog(db).entries():
        if not {"token", "basic"} & set(entry.facts.supertypes):
            assert entry in known.reader.read(f"Can I play {entry.name} now?").cards


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("yasuo's attack trigger is on the chain", "Yasuo, Remorseful"),
        ("kaisa conquers, do i draw", "Kai'Sa, Survivor"),
        ("does teemo's defend trigger go first", "Teemo, Strategist"),
        ("if soraka dies does she come back", "Soraka, Wanderer"),
        ("can i accelerate kaisa", "Kai'Sa, Survivor"),
        ("ahri holds, does her ability work", "Ahri, Alluring"),
        ("does yi legend help my solo defender", "Wuju Bladesman"),
        ("does yi give my defender +2", "Wuju Bladesman"),
        ("does yi legend work at level 6", "Wuju Master"),
        ("can i respond by playing shen", "Shen, Kinkou"),
        ("can i hide kennen", "Kennen, Keeper of Balance"),
        ("does kaisa draw when she conquers", "Kai'Sa, Survivor"),
        ("does jinx ready when i discard", "Jinx, Rebel"),
        ("does viktor make a recruit when a token dies", "Viktor, Leader"),
        ("does annie's bonus damage apply twice", "Annie, Fiery"),
        ("does sett's conquer trigger buff him", "Sett, Brawler"),
        ("does yi legend give my lone defender more at level 6", None),
        ("can i play rengar as a reaction", None),
        ("does jinx get +1 if i buff her", None),
        ("does ahri score when she holds", None),
        ("does viktor make a recruit", None),
        ("does kaisa's conquer trigger work", None),
        ("yasuo attacks, does he deal damage", None),
        ("kaisa conquers zaun warrens, do i draw", None),
        ("does teemo have hidden", None),
    ],
)
def test_a_champion_is_told_by_what_it_does(known, db, text, name):
    entry = known.read(db, text).mentions[0].entry
    assert (entry and entry.name) == name


def test_a_legend_does_not_attack(known):
    legend, attacker = known.reader.read("i have sett legend and sett attacks").mentions
    assert legend.entry.name == "The Boss"
    assert [entry.name for entry in attacker.candidates] == ["Sett, Brawler", "Sett, Kingpin"]


@pytest.mark.parametrize("word", ["himself", "yank", "threw", "wound", "crank", "medal"])
def test_a_real_word_is_not_mended_into_another(known, word):
    assert known.reader.read(f"can it {word}").words == ("can", "it", word)


def test_a_misspelt_rules_word_is_mended(known):
    assert known.reader.read("does deathknel trigegr").words == ("does", "deathknell", "trigger")


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("can i respond", "yes/no"),
        ("when i attack, does it trigger", "yes/no"),
        ("if it is countered is the cost refunded", "yes/no"),
        ("my unit is stunned can i move it", "yes/no"),
        ("when do i pay", "when"),
        ("how many runes do i channel", "how"),
        ("does it resolve before or after damage", None),
        ("cant i respond", None),
        ("can i respond? does it trigger?", None),
    ],
)
def test_what_kind_of_answer_is_wanted(known, text, form):
    assert sense(known.reader.read(text)).form == form
