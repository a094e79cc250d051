import re

import pytest

FIX = "--replaces 3 --reason typo"
DEFAULT_RESULTS = ["White", "Green", "Yellow", "Red", "Red +1", "Red +2"]


@pytest.fixture
def game(blank):
    blank.start("excelsior")(
        "character add A --player P --attribute Strength=2 --attribute Conditioning=5 "
        "--power Blast=7"
    )
    return blank


@pytest.mark.parametrize("played", [None, "plot", "plops", "astrocross", "excelsior"])
def test_odds_have_the_default_colours_without_a_house_rule(blank, played):
    if played:
        blank.start(played)
    found = blank.json("odds 9")
    assert (found["results"][:6], round(found["levels"][1], 4)) == (DEFAULT_RESULTS, 0.3424)


def test_odds_name_their_colours_by_the_house_rule(game):
    game("rules set roll.colours 2,3,4 --from 2026-01")
    assert game.json("odds 5")["results"][:6] == ["White", *DEFAULT_RESULTS[:5]]
    assert re.search(r"(?m)^ +2 +16\.12% +20\.96% +Green$", game("odds 5"))


def test_the_sample_prints_its_sheets_and_initiative(blank):
    game = blank.sample("excelsior")
    assert [game.json("sheet Volt")[key] for key in ("health", "initiative")] == [10, 10]
    assert re.search(r"(?m)^Lightning +8 +super$", game("sheet Volt"))
    assert [row["character"] for row in game.json("order")["order"]] == ["Volt", "Anvil"]
    assert "Anvil 14 (rolled 6), Volt 11" in game("initiative --die Volt=1 --die Anvil=6")


def test_luck_as_json(game):
    game("roll A --trait Strength --dice 6,1 --null 6,2")
    [row] = game.json("dice")["players"]
    expected = {"expected_levels": 8 / 15, "expected_fumbles": 25 / 216}
    assert row == {"player": "P", "count": 1, "levels": 2, "fumbles": 0, **expected}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds 0", "1 to 200"),
        ("odds 201", "1 to 200"),
        ("roll A", "--trait"),
        ("roll A --trait Strength --armour 1", "Add --against"),
        ("roll A --trait Strength --dice 1,2", "--null"),
        ("character add B --player P --attribute 'Social Power=3'", "attributes.layout grid"),
        ("roll A --trait Strength --trait Blast", "--trait only once"),
        ("attack A A --trait Strength --with Blast --with Strength", "--with only once"),
        ("attack A A --trait Strength", "--with"),
        ("story A Flight 3 --reason r", "attribute or power. The kind goes before the name"),
        ("story A power Cold Snap 3 --reason r", "needs quotes"),
        ("story A Blast 3+ --reason r", "whole number"),
        ("month show", "plays Excelsior Endeavor"),
    ],
)
def test_bad_usage_is_refused(game, line, cause):
    assert cause in game.refused(line)


def test_a_corrected_roll_keeps_the_options_that_it_does_not_drop(game):
    first = game.event(
        "roll A --trait Strength --against 3 --with Blast --armour 1 --rank 12 --dice 6,2 --null 3"
    )
    assert game.event(f"roll A --null 4 {FIX}") == first | {"null": [4]}
    event = game.event(f"roll A --drop against --drop with --armour 0 {FIX}")
    assert first.keys() - event.keys() == {"against", "armour", "power", "damage", "basis"}


def test_a_corrected_hit_keeps_its_armour_until_it_is_dropped(game):
    game("damage A 3 --resist Strength --armour 3")
    assert game.event(f"damage A 4 {FIX}")["damage"] == 3
    assert game.event(f"damage A 4 --drop armour {FIX}")["damage"] == 4


def test_healing_does_not_claim_more_wounds_than_there_were(game):
    game("damage A 6")
    assert "A was given 50 points of healing\nA: fit." in game("heal A 50")


def test_corrected_healing_keeps_its_amount_until_it_is_dropped(game):
    game("heal A 2")
    assert "A was given 2 points of healing" in game(f"heal A {FIX}")
    assert "A healed fully" in game(f"heal A --drop amount {FIX}")


def test_a_corrected_character_keeps_the_rest_of_the_sheet(game):
    game("character add --attribute Strength=3 --drop Blast --replaces 2 --reason typo")
    assert game.json("sheet A")["traits"] == {"Strength": 3, "Conditioning": 5}


def test_two_initiative_dice_for_one_character_are_refused(game):
    game("session add A")
    assert "listed twice" in game.refused("initiative --die A=4 --die A=5")
