import pytest

from plotledger.ledger.text.names import slip_for


@pytest.mark.parametrize(
    ("typed", "had"),
    [
        ("Ice Brige", "Ice Bridge"),
        ("ise bridge", "Ice Bridge"),
        ("Icebridge", "Ice Bridge"),
        ("Ice-Bridge", "Ice Bridge"),
        ("Ice Bridges", "Ice Bridge"),
        ("Bridge, Ice", "Ice Bridge"),
        ("Ice", "Ice Bridge"),
        ("Ice Brige 2", "Ice Bridge 2"),
        ("Dvie", "Dive"),
        ("Flihgt", "Flight"),
        ("Body Armor", "Body Armour"),
        ("Xray Vision", "X-Ray Vision"),
        ("Novas Dive", "Nova's Dive"),
        ("Cafe", "Café"),
        ("Wall fo Ice", "Wall of Ice"),
        ("Wall o Ice", "Wall of Ice"),
        ("Telikenesis", "Telekinesis"),
        ("X Ray Vision", "X-Ray Vision"),
        ("Throw Car", "Throw a Car"),
        ("The Ice Bridge", "Ice Bridge"),
    ],
)
def test_a_slip_is_near(typed, had):
    assert slip_for(typed, ["Strength", had]) == had


@pytest.mark.parametrize(
    ("typed", "had"),
    [
        ("ICE BRIDGE", "Ice Bridge"),
        ("Ice Bridge 2", "Ice Bridge"),
        ("Ice Bridge", "Ice Bridge 2"),
        ("Trick12", "Trick13"),
        ("Trick 1", "Trick 10"),
        ("Mark III", "Mark II"),
        ("Phase Two", "Phase Ten"),
        ("Martial Arts B", "Martial Arts A"),
        ("Ice Slide", "Ice Bridge"),
        ("Ice Bridge Jump", "Ice Bridge"),
        ("Fire Control", "Air Control"),
        ("Resistance to Acid", "Resistance to Cold"),
        ("Lightning", "Fighting"),
        ("🔥", "🧊"),
    ],
)
def test_another_name_is_not(typed, had):
    assert slip_for(typed, [had]) is None


@pytest.fixture
def hero(gm):
    gm.script(
        """character add A --player P --balance 500 --power Cold=30 --talent Chemistry
        buy A contact Harbourmaster
        stunt A 'Ice Bridge' --power Cold --roll 5"""
    )
    return gm


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("stunt A 'Ice Brige' --power Cold --roll 5", "Ice Bridge"),
        ("story A power Clod 10", "Cold"),
        ("story A power Strenght 10", "Strength"),
        ("story A talent Chemestry", "Chemistry"),
        ("story A ally Harbormaster 4", "Harbourmaster"),
        ("buy A power 'Ice Brige' --rank 1", "Ice Bridge"),
        ("buy A talent Chemestry --teacher T", "Chemistry"),
        ("buy A contact Harbormaster", "Harbourmaster"),
        ("buy A ally Harbormaster --resources 4", "Harbourmaster"),
    ],
)
def test_a_near_name_is_refused_until_it_is_insisted_on(hero, line, meant):
    message = hero.refused(f"{line} --reason r")
    assert f"Did you mean {meant}?" in message
    assert "--new" in message
    hero.script(f"{line} --new --reason r")
    # Once accepted, it can be corrected, voided, brought back and decided again.
    hero(f"{line} --replaces 5 --reason r")
    hero("void 5 --reason r")
    hero("void 7 --commit --reason r")
    assert hero.json("verify")["ok"]


def test_a_back_dated_slip_is_refused_too(hero):
    line = "stunt A 'Ice Brige' --power Cold --roll 5 --on 2026-03-01"
    assert "Did you mean Ice Bridge?" in hero.refused(line)
    assert hero.json(f"{line} --new")["entries"] == [5]


@pytest.mark.parametrize(
    ("game", "line", "meant"),
    [
        ("plops", "story A Strenght 2", "Strength"),
        ("plops", "buy A stat Strenght", "Strength"),
        ("plops", "buy A optional-stat Strenght", "Strength"),
        ("excelsior", "story A Conditoning 2", "Conditioning"),
    ],
)
def test_the_other_games_ask_too(blank, game, line, meant):
    stat = "--stat Strength=1" if game == "plops" else ""
    blank.start(game)(f"character add A --player P {stat}")
    assert f"Did you mean {meant}?" in blank.refused(f"{line} --reason r")
    assert blank.json(f"{line} --reason r --new")["entries"] == [3]


CAST = """
character add 'Captain Volt' --player Ana
character add 'Captain Voltage' --player Ben
character add Spider-Woman --player Ben
character add Benedict --player Caro
character add Ghost --player Caro
character add Ember --player 'Dev Patel'
character add Ash --player Woman
character retire Ghost
"""


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("volt", "Captain Volt"),
        ("volta", "Captain Voltage"),
        ("spider woman", "Spider-Woman"),
        ("ANA", "Captain Volt"),
        ("caro", "Benedict"),
        ("dev patel", "Ember"),
        ("bene", "Benedict"),
    ],
)
def test_a_character_is_found_by_any_word_or_by_their_only_player(gm, typed, found):
    gm.script(CAST)
    assert gm.json(f"sheet '{typed}'")["name"] == found
    assert f"{found} rolled" in gm(f"roll '{typed}' 5")


def test_a_word_or_a_player_that_fits_several_is_refused(gm):
    gm.script(CAST)
    assert "Captain Volt or Captain Voltage" in gm.refused("roll vol 5")
    assert "Captain Voltage, Spider-Woman or Benedict" in gm.refused("roll Ben 5")
    assert "Spider-Woman or Ash" in gm.refused("roll woman 5")
    assert "no character" in gm.refused("roll olt 5")
