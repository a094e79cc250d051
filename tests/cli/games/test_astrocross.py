import pytest

FIX = "--replaces 3 --reason typo"


@pytest.fixture
def game(blank):
    blank.start("astrocross")("character add A --player P --balance 500")
    return blank


def test_json_shows_values_in_thirds(game):
    assert game.event("character add B --player P --trait AGI=5+")["traits"] == {"AGI": "5+"}
    assert game.event("story B AGI 0 --reason hurt")["value"] == "0"
    game.script("buy A advance AGI --to 2-\nsession add A\ninitiative --die A=2")
    advance, _, initiative = (row["event"] for row in game.json("log --last 3")["entries"])
    assert (advance["to"], advance["value"], initiative["totals"]) == ("2-", "2-", ["4-"])


def test_initiative_is_printed_in_order_and_in_thirds(game):
    game.script("character add B --player Q --trait AGI=3+\nsession add A B")
    found = game.json("order")["order"]
    assert [(each["character"], each["initiative"]) for each in found] == [("B", "3+"), ("A", "0")]
    assert "A 10 (rolled 10), B 4+ (rolled 1)" in game(
        "initiative --session 1 --die A=10 --die B=1"
    )


@pytest.mark.parametrize(
    ("check", "effect"),
    [
        ("'Epic Fail' --dice 1,2,3,4,", "unconscious 6 Panels, rests 4 Panels"),
        ("Magenta --dice ''", "no effect"),
    ],
)
def test_exhaustion_takes_its_dice_and_prints_its_effect(game, check, effect):
    assert effect in game(f"exhaustion A {check}")


def test_another_games_command_is_refused(game):
    assert "plays Astro Cross" in game.refused("stunts")


def test_a_corrected_advance_keeps_its_value_until_it_is_dropped(game):
    game("buy A advance AGI --to 2+")
    assert "A advanced STR to 2+" in game(f"buy A advance STR {FIX}")
    assert game.event(f"buy A advance STR --drop to {FIX}")["value"] == "1"


def test_a_corrected_character_keeps_the_rest_of_the_sheet(game):
    first = game.event("character add B --player Q --balance 9 --trait AGI=5+ --trait STR=2")
    event = game.event(f"character add --trait REP=1 --drop STR {FIX}")
    assert event == first | {"traits": {"AGI": "5+", "REP": "1"}}


def test_a_check_with_no_result_is_only_looked_up(game):
    game("character add B --player Q --trait AGI=3 --trait STR=4 --trait END=2+")
    assert game("exhaustion B") == "B's exhaustion check, running: Active 4, Opposed 2+.\n"
    assert game.json("exhaustion B --swimming")["active"] == "2"
    assert "RESULT" in game.refused("batch -", "exhaustion B")
    assert "swimming: Active 2" in game("play", "b swimming fail 3 4")
