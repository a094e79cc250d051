import pytest

CAPTAIN = """character add Captain --player P --balance 24 --core 3 --stat Strength=2:physical
    --talent Athletic=1:unusual --focus Pilot=1 --group Lore=2 --skill Go=3 --prop Hat"""
FIX = "--replaces 3 --reason typo"


@pytest.fixture
def game(blank):
    blank.start("plops")(CAPTAIN)
    return blank


def test_a_characters_options_make_the_sheet(game):
    sheet = game.json("sheet Captain")
    assert sheet["kinds"] == {
        "Core Dice": {"category": "core", "value": 3},
        "Strength": {"category": "stat", "value": 2, "realm": "physical"},
        "Athletic": {"category": "talent", "value": 1, "classes": ["unusual"]},
        "Pilot": {"category": "focus", "value": 1},
        "Lore": {"category": "group", "value": 2},
    }
    assert (sheet["balance"], sheet["skills"], sheet["props"]) == (24, {"Go": 3}, ["Hat"])


@pytest.mark.parametrize(
    ("purchase", "cost"),
    [
        ("core --to 6", 75),
        ("stat Wits --realm mental", 4),
        ("talent Athletic", 8),
        ("focus Gravity --fantastic --unusual", 6),
        ("group Lore", 3),
        ("optional-stat Wings --unusual --supernatural", 4),
        ("skill Chess --in-focus --dice 1,2", 1),
        ("prop Shield --player-designed", 3),
    ],
)
def test_each_kind_of_purchase_is_quoted(game, purchase, cost):
    assert game.cost(f"buy Captain {purchase} --dry-run") == cost


def test_a_roll_takes_its_traits_and_repeated_boosts(game):
    receipt = game.json(
        "roll Captain --stat Str --talent Ath --focus Pilot --skill Go --boost --boost --reroll "
        "--dice 1,2,3,4,5,6,1,2,3,4,5"
    )
    assert (receipt["event"]["total"], receipt["cost"]) == (39, 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character add B --player P --stat Wits=1:shiny", "one realm"),
        ("character add B --player P --focus Pilot=1:mental", "one realm"),
        ("buy Captain core --unusual", "does not go with core"),
        ("buy Captain focus", "takes a NAME"),
        ("roll Captain --stat Strength --stat Wits", "only once"),
        ("rate Captain --producer 3,3,3", "plays Plops"),
        ("buy Captain advance Strength", "plays Plops"),
    ],
)
def test_bad_usage_is_refused(game, line, cause):
    assert cause in game.refused(line)


def test_a_refusal_during_an_episode_names_the_command_that_ends_it(game):
    game("session add Captain")
    assert "episode end" in game.refused("buy Captain focus Pilot")
    assert "(continuing episode 1)" in game("session add Captain --again")
    assert "Episode 1 ended, paying Captain" in game("episode end")


def test_the_words_of_receipts_and_the_sheet(game):
    game.script("story Captain stat Wits -2\nstory Captain stat Maturity -9", "--reason fate")
    game.script("buy Captain skill Chess --unusual\nbuy Captain skill Darts --dice 5")
    assert "no dice, total 0" in game("roll Captain --stat Maturity")
    assert "new on the sheet" in game("buy Captain talent Athletci --new")
    sheet = game("sheet Captain")
    assert "Impaired" in sheet
    assert "Chess +1 (Unusual), Darts +5" in sheet


def test_a_corrected_purchase_keeps_the_options_that_it_does_not_drop(game):
    game("character add --balance 30 --replaces 2 --reason richer")
    first = game.event("buy Captain stat Wings --to 2 --unusual --supernatural --realm physical")
    fix = "--replaces 4 --reason typo"
    assert game.event(f"buy Captain stat Wings {fix}") == first
    event = game.event(f"buy Captain stat Wings --drop unusual --drop to {fix}")
    assert event["trait"] == first["trait"] | {"value": 1, "classes": ["supernatural"]}


def test_a_corrected_roll_keeps_its_boost_until_it_is_dropped(game):
    game("roll Captain --stat Strength --boost --reroll")
    assert game.cost(f"roll Captain {FIX}") == 2
    assert game.cost(f"roll Captain --drop boost {FIX}") == 1


def test_a_corrected_character_keeps_the_rest_of_the_sheet(game):
    before = game.json("sheet Captain")
    game("character add --player Q --drop Hat --replaces 2 --reason typo")
    assert game.json("sheet Captain") == before | {"player": "Q", "props": []}


def test_the_prompt_rolls_a_stat_that_is_not_on_the_sheet_if_it_is_called_one(game):
    game("session add Captain")
    assert "type `stat` before its name" in game.refused("play", "captain Courage 123")
    assert "Courage and Pilot: 1,2,3,4" in game("play", "captain stat Courage pilot 1234")
