import re
from fractions import Fraction

import icepool
import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.games.excelsior import commands, odds

NAMED = (
    "--attribute Combatives=1 --attribute Motor=2 --attribute Strength=4 "
    "--attribute Conditioning=5 --attribute Willpower=15"
)


@pytest.fixture
def game(blank):
    blank.start("excelsior")(f"character add A --player P {NAMED}")
    return blank


@pytest.mark.parametrize("size", range(1, 22))
def test_odds_agree_with_icepool(blank, size):
    six = icepool.d6.map(lambda face: int(face == 6))
    pool = (size - 1) @ six + six.explode([1], depth=40)
    assert odds.levels(size)[:13] == [pool.probability(level) for level in range(13)]
    no_six = ((size - 1) @ six).probability(0)
    assert odds.fumble(size) == no_six * Fraction(1, 6)
    found = blank.json(f"odds {size}")["levels"][:13]
    assert found == [float(pool.probability(n)) for n in range(13)]


def test_the_two_misprinted_cells(gm):
    assert round(100 * gm.json("odds 9")["levels"][1], 2) == 34.24
    assert round(100 * gm.json("odds 20")["levels"][11], 2) == 0.02


@pytest.mark.parametrize(
    ("dice", "null", "outcome"),
    [
        ("1,2,3,4", "1", {"colour": "White", "fumble": True}),
        ("1,1,1,1", "2", {"colour": "White"}),
        ("6,2,3,4", "1", {"colour": "Green", "levels": 1, "effect": 12}),
        ("1,2,3,4", "6,1", {"colour": "Green", "levels": 1, "effect": 12}),
        ("6,2,3,1", "6,1", {"colour": "Yellow", "levels": 2, "effect": 12}),
        ("6,6,6,1", "5", {"colour": "Red", "levels": 3, "effect": 12}),
        ("6,6,1,1", "6,6,2", {"colour": "Red", "levels": 4, "shift": 1, "effect": 20}),
        ("6,6,6,6", "6,3", {"colour": "Red", "levels": 5, "shift": 2, "effect": 30}),
    ],
)
def test_levels_colours_fumbles_and_column_bumps(game, dice, null, outcome):
    event = game.event(f"roll A --trait Str --dice {dice} --null {null} --rank 12")
    assert {
        key: event[key] for key in ("colour", "levels", "fumble", "shift", "effect") if key in event
    } == outcome


@pytest.mark.parametrize(("against", "dice"), [(0, 7), (4, 3), (6, 1), (7, 0), (15, 0)])
def test_an_opposed_pool_is_three_plus_the_difference(game, against, dice):
    assert len(game.event(f"roll A --trait Strength --against {against}").get("dice", [])) == dice


def test_the_program_rolls_the_null_die_again_while_it_shows_six(game):
    faces = {6: iter([3, 6, 6, 2, 1])}
    with Ledger(game.location, dice=lambda sides: next(faces[sides])) as ledger:
        event = ledger.write(commands.roll("A", "Combatives")).entries[0].event
        assert (event.dice, event.null, event.levels) == ((3,), (6, 6, 2), 2)
        same, larger = (
            ledger.write(commands.roll("A", trait), replaces=3, reason="typo").entries[0].event
            for trait in ("Combatives", "Motor")
        )
        assert (same, larger.dice, larger.null) == (event, (3, 1), (6, 6, 2))


@pytest.mark.parametrize(
    ("hit", "damage"),
    [("6", 6), ("5", 5), ("4", 3), ("4 --armour 2", 1), ("1", 0), ("4 --resist Motor", 4)],
)
def test_damage_falls_by_one_for_each_point_of_resistance_above_it(game, hit, damage):
    game(f"damage A {hit}")
    assert (game.json("sheet A")["health"], game.json("sheet A")["wounds"]) == (12, damage)


def test_an_opposed_hit_reports_its_damage(game):
    assert (
        game.event("roll A --trait Strength --against 5 --armour 1 --dice 6,1 --null 2")["damage"]
        == 2
    )
    assert "damage" not in game.event("roll A --trait Strength --against 7 --null 2")


def test_healing_stops_at_full_health(game):
    wounds = []
    for line in "damage A 9", "damage A 5", "heal A 4", "heal A", "heal A 1":
        game(line)
        wounds.append(game.json("sheet A")["wounds"])
    assert wounds == [9, 14, 10, 0, 0]


def test_the_grid_layout_has_its_own_health_and_initiative(blank):
    game = blank.sample("excelsior")
    assert [game.json("sheet Volt")[key] for key in ("health", "initiative")] == [10, 10]
    assert [row["character"] for row in game.json("order")["order"]] == ["Volt", "Anvil"]
    assert "Anvil 14 (rolled 6), Volt 11" in game("initiative --die Volt=1 --die Anvil=6")
    assert "grid layout" in game.refused("character add C --player P --attribute Strength=3")


def test_a_house_rule_changes_the_layout_for_new_characters(game):
    game("rules set attributes.layout grid --from 2026-01")
    game("character add B --player P --attribute 'Social Power=3'")
    assert [game.json(f"sheet {who}")["layout"] for who in "AB"] == ["named", "grid"]


def test_a_rating_is_human_to_5_super_to_10_and_then_cosmic(game):
    scales = []
    for rating in 5, 6, 10, 11:
        game(f"story A STRENGTH {rating} --reason fate")
        scales += re.findall(r"(?m)^Strength +\d+ +(\w+)", game("sheet A"))
    assert scales == ["human", "super", "super", "cosmic"]


def test_health_and_initiative_wait_for_every_attribute_that_they_need(game):
    game.script("character add B --player P --attribute Strength=4\nsession add B")
    assert (game.json("sheet B")["health"], game.json("sheet B")["initiative"]) == (None, None)
    assert "three Accuracy attributes" in game.refused("initiative")


def test_luck_is_set_against_what_the_pools_should_give(game):
    game.script(
        "roll A --trait Combatives --dice 6 --null 6,2\nroll A --trait Combatives --dice 2 --null 1"
    )
    assert game.json("dice")["players"] == [
        {
            "player": "P",
            "count": 2,
            "levels": 2,
            "expected_levels": 11 / 15,
            "fumbles": 1,
            "expected_fumbles": 5 / 18,
        }
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character add B --player P --attribute Strength=16", "1 to 15"),
        ("character add B --player P --power Blast=0", "1 to 15"),
        ("story A Strength 16 --reason r", "1 to 15"),
        ("story A Strength 5", "needs a reason"),
        ("initiative", "no session yet"),
        ("odds 201", "1 to 200"),
        ("roll A --trait Strength --dice 1,2,3 --null 1", "takes 4d6"),
        ("roll A --trait Strength --dice 1,2,3,0 --null 1", "1 to 6"),
        ("roll A --trait Strength --dice 1,2,3,4", "Null Die"),
        ("roll A --trait Strength --dice 1,2,3,4 --null 6", "Null Die"),
        ("roll A --trait Strength --dice 1,2,3,4 --null 2,3", "Null Die"),
        ("roll A --trait Strength --dice 1,2,3,4 --null 0", "Null Die"),
        ("roll A --trait Strength --armour 1", "Add --against"),
        ("roll A --trait Instincts", "no rating for Instincts"),
        ("roll A --trait Strength --against -1", "0 or more"),
        ("spend A 1 luck", "1 short"),
        ("odds 0", "1 to 200"),
        ("month show", "plays Excelsior Endeavor"),
    ],
)
def test_bad_input_is_refused(game, line, cause):
    assert cause in game.refused(line)


def test_a_correction_keeps_the_dice_that_it_does_not_give(game):
    game("roll A --trait Motor --dice 6,2 --null 3")
    for given, kept in ("--null 4", ([6, 2], [4])), ("--dice 1,1", ([1, 1], [4])):
        event = game.event(f"roll A --trait Motor {given} --replaces 3 --reason typo")
        assert (event["dice"], event["null"]) == kept


def test_a_smaller_pool_keeps_the_first_dice_that_the_program_rolled(game):
    first = game.event("roll A --trait Willpower")
    fewer = game.event("roll A --trait Strength --replaces 3 --reason trait")
    assert (fewer["dice"], fewer["null"]) == (first["dice"][:4], first["null"])
