from pathlib import Path

import pytest


def hero(gm, sheet=""):
    gm(f"character add A --player P --balance 500 --net-worth 50 {sheet}")


@pytest.mark.parametrize(
    ("sheet", "trait", "price"),
    [
        ("--ability Agility=15", "Agility", 6),
        ("--resources 15", "Resources", 4),
        ("--power Flight=15", "Flight", 9),
        ("--ability Agility=15 --suit Agility", "Agility", 3),
        ("--power Flight=15 --suit Flight", "Flight", 6),
        ("--ability Agility=9", "Agility", 1),
        ("--ability Agility=10", "Agility", 2),
        ("--power Flight=9", "Flight", 2),
        ("--power Flight=10", "Flight", 3),
        ("--ability Agility=8 --suit Agility", "Agility", 0),
        ("--ability Agility=9 --suit Agility", "Agility", 1),
        ("--power Flight=3 --suit Flight", "Flight", 0),
        ("--ability Agility=0", "Agility", 5),
        ("--ability Agility=999", "Agility", 104),
    ],
)
def test_the_price_of_a_step(gm, sheet, trait, price):
    hero(gm, sheet)
    before = gm.json("sheet A")
    assert gm.cost(f"buy A advance {trait}") == before["next_step"][trait] == price
    assert gm.json("sheet A")["traits"][trait] == before["traits"][trait] + 1
    assert gm.standings() == {"A": (500 - price, 50)}


def test_cresting_falls_on_the_last_number_of_each_column(gm):
    hero(gm, " ".join(f"--power P{rank}={rank}" for rank in range(1001)))
    steps = gm.json("sheet A")["next_step"]
    crests = [rank for rank in range(1000) if steps[f"P{rank}"] != rank // 5 + 1]
    assert crests == [0, 2, 4, 7, 15, 25, 35, 45, 62, 87, 125, 175, 350, 999]
    assert "do not advance" in gm.refused("buy A advance P1000")


@pytest.mark.parametrize(
    ("rule", "steps"),
    [("advance.limit steps", 1), ("advance.steps_per_month 3", 3), ("advance.limit column", 4)],
)
def test_the_monthly_limit(gm, rule, steps):
    hero(gm, "--ability Agility=3")
    gm.script(
        f"rules set {rule} --from 2026-01\n" + "buy A advance Agility\n" * steps, "--on 2026-01-31"
    )
    assert "a month" in gm.refused("buy A advance Agility --on 2026-01-31")
    gm.script("buy A advance Reason --on 2026-01-31\nbuy A advance Agility --on 2026-02-01")
    assert gm.json("sheet A")["traits"]["Agility"] == 4 + steps


@pytest.mark.parametrize(
    ("origin", "rank", "price", "weeks", "materials"),
    [
        ("innate", 1, 68, 0, False),
        ("innate", 25, 260, 0, False),
        ("tech", "Gd", 70, 0, True),
        ("learned", 4, 92, 4, False),
    ],
)
def test_the_price_and_conditions_of_a_new_power(gm, origin, rank, price, weeks, materials):
    hero(gm, f"--power-origin {origin}")
    receipt = gm.json(f"buy A power Gills --rank {rank} --suit")
    event = receipt["event"]
    found = (receipt["cost"], event.get("training_weeks", 0), event.get("materials", False))
    assert found == (price, weeks, materials)
    assert gm.json("sheet A")["suit"] == ["Gills"]


@pytest.mark.parametrize(
    ("sheet", "options", "price"),
    [
        ("", "--teacher T", 10),
        ("", "--teacher T --language", 10),
        ("--talent student", "--teacher T", 8),
        ("--power-origin learned", "", 5),
        ("--attribute-origin learned --talent Student", "", 4),
        ("--attribute-origin learned", "--language", 3),
        ("--power-origin learned --talent Student", "--language", 2),
    ],
)
def test_the_price_of_a_talent(gm, sheet, options, price):
    hero(gm, sheet)
    assert gm.cost(f"buy A talent Latin {options}") == price
    assert "Latin" in gm.json("sheet A")["talents"]


def test_contacts_allies_and_upgrades(gm):
    hero(gm)
    lines = ["contact Oak", "contact Elm", "ally Ash --resources Good", "ally oak --resources 6"]
    assert [gm.cost(f"buy A {line}") for line in lines] == [5, 5, 20, 11]
    sheet = gm.json("sheet A")
    assert (sheet["contacts"], sheet["allies"]) == (["Elm"], {"Ash": 10, "Oak": 6})


@pytest.mark.parametrize(
    ("purchase", "cause"),
    [
        ("power Gills --rank 26", "1 to 25"),
        ("power Gills --rank 0", "1 to 25"),
        ("power Gills --rank Beyond", "has no number"),
        ("power Gills", "needs --rank"),
        ("power FLIGHT --rank 2", "already has Flight"),
        ("talent Latin", "needs a teacher"),
        ("talent law --teacher T", "already has Law"),
        ("contact Oak", "already has Oak"),
        ("contact Ash", "already has Ash"),
        ("ally Ash --resources 2", "already has Ash"),
        ("ally Elm --resources 1001", "not a rank"),
        ("ally Elm --resources -1", "not a rank"),
        ("advance Flihgt", "Did you mean Flight?"),
        ("advance F", "Fighting or Flight"),
        ("advance Flight --rank 3", "does not go with advance"),
    ],
)
def test_a_purchase_outside_the_rules_is_refused(gm, purchase, cause):
    hero(gm, "--power Flight=10 --talent Law --contact Oak --ally Ash=4")
    assert cause in gm.refused(f"buy A {purchase}")


def test_the_story_changes_a_sheet_for_free(gm):
    hero(
        gm,
        "--power Flight=10 --power Gills=4 --suit Gills --suit Flight --talent Law "
        "--contact Oak --contact Yew --ally Ash=4",
    )
    changes = """trait Str Poor, trait Flight 3, trait Agility --suit, power Gills --lost,
        power Claws 6, talent Law --lost, talent Art, contact Elm, contact Yew --lost,
        ally oak 8, ally Ash --lost"""
    gm.script(
        "\n".join(f"story A {change.strip()}" for change in changes.split(",")), "--reason fate"
    )
    sheet = gm.json("sheet A")
    found = {name: rank for name, rank in sheet["traits"].items() if rank != 6}
    assert found == {"Strength": 4, "Flight": 3}
    assert "Claws" in sheet["traits"]
    found = (sheet["suit"], sheet["talents"], sheet["contacts"])
    assert found == (["Agility", "Flight"], ["Art"], ["Elm"])
    assert (sheet["allies"], sheet["balance"]) == ({"Oak": 8}, 500)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("trait Agility 4", "needs a reason"),
        ("trait Agility --lost --reason r", "cannot be lost"),
        ("trait Resources --suit --reason r", "cannot be part of a Power Suit"),
        ("trait Agility --reason r", "Give Agility a rank"),
        ("power Claws --suit --reason r", "Give Claws a rank"),
        ("trait Agility --lost --suit --reason r", "takes no rank or suit"),
        ("talent Art 4 --reason r", "takes no rank"),
        ("ally Elm 4 --suit --reason r", "takes no rank or suit"),
        ("talent Art --lost --reason r", "no talent called"),
        ("contact Ash --reason r", "already has Ash"),
    ],
)
def test_an_impossible_story_change_is_refused(gm, change, cause):
    hero(gm, "--ally Ash=4")
    assert cause in gm.refused(f"story A {change}")


SHEET = """Name = "Zoë"
player = "P"
Net-Worth = 7
power_origin = "Tech"
prior_rolls = "2:101"
suit = ["flight"]
powers = { Flight = "Rm" }
stunts.Dive = { power = "Flight", attempts = 5, successes = 5 }
stunts.Hover = { Power = "fli", attempts = 6, successes = 4, rank = 20 }
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_toml_sheet_adopts_a_character_in_play(gm, encoding):
    Path("sheet.toml").write_text(SHEET, encoding, newline="\r\n")
    gm("character add --sheet sheet.toml --balance 3 --power Gills=2")
    sheet = gm.json("sheet Zoë")
    assert (sheet["balance"], sheet["net_worth"], sheet["suit"]) == (3, 7, ["Dive", "Flight"])
    assert list(sheet["traits"].items())[-3:] == [("Flight", 30), ("Gills", 2), ("Dive", 30)]
    found = [(stunt["rank"], stunt["needs"]) for stunt in gm.json("stunts")["stunts"]]
    assert found == [(30, None), (20, "Green")]
    assert gm.dice() == {"P": (2, 101)}


def test_an_adopted_stunt_may_have_one_failed_attempt(gm):
    Path("sheet.toml").write_text(SHEET.replace("6, successes = 4", "1"), "utf-8")
    gm("character add --sheet sheet.toml")
    assert gm.json("stunts")["stunts"][1]["needs"] == "Yellow"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Net-Worth", "wealth", "wealth"),
        ('"Rm" }', '"Rm"', "line 7"),
        ("2:101", "2:201", "cannot add up"),
        ("2:101", "2:1", "cannot add up"),
        (", rank = 20", "", "first attempt fixed"),
        ("attempts = 6", "attempts = 3", "no more successes than attempts"),
        ("attempts = 5, successes = 5", "attempts = 0", "at least 1 attempt"),
        ("successes = 4", "successes = -1", "no more successes than attempts"),
        ('suit = ["flight"]', 'contacts = ["Oak"]\nallies.oak = 2', "listed twice"),
        ("stunts.Dive", "stunts.Flight", "listed twice"),
        ('["flight"]', "[" * 5000, "not a character sheet"),
        ('player = "P"', "#" * (1 << 21), "over the limit"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_sheet_is_refused_with_its_cause(gm, old, new, cause):
    Path("sheet.toml").write_text(SHEET.replace(old, new), "utf-8")
    assert cause in gm.refused("character add --sheet sheet.toml")
