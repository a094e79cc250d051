"""What the terminal adds to the Plot game. Its rules are tested in tests/ledger/games/plot."""

from pathlib import Path

import pytest


@pytest.fixture
def nova(gm):
    gm("character add Nova --player Ana --balance 200 --power Cold=33 --talent Law --talent Art")
    return gm


def has(found, **fields):
    """JSON leaves out a field that has its usual value, which is None here."""
    assert {name: found.get(name) for name in fields} == fields


def test_every_option_of_a_new_character_reaches_the_sheet(gm):
    gm(
        "character add A --player P --balance 3 --net-worth 7 --ability Agility=15 --resources Gd "
        "--power 'Cold=In(40)' --suit Cold --talent Law --contact Oak --ally Ash=4 "
        "--attribute-origin learned --power-origin tech --prior-rolls 2:101"
    )
    sheet = gm.json("sheet A")
    has(sheet, balance=3, net_worth=7, attribute_origin="learned", power_origin="tech")
    has(sheet, suit=["Cold"], talents=["Law"], contacts=["Oak"], allies={"Ash": 4})
    has(sheet["traits"], Agility=15, Resources=10, Cold=40)
    has(sheet["next_step"], Agility=6, Resources=2, Cold=8)
    assert gm.dice() == {"P": (2, 101)}


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("roll Nova 00", {"natural": 100}),
        ("roll Nova 50 --spend", {"spend": 1}),
        ("roll Nova 50 --trait Cold --shift -2", {"column": "Good"}),
        ("roll Nova 50 --rank 'rm 30'", {"column": "Remarkable"}),
        ("stunt Nova Ramp --power Cold --roll 00 --spend 2", {"natural": 100, "spend": 2}),
        ("buy Nova power Gills --rank Gd --suit", {"rank": 10, "suit": True}),
        ("buy Nova talent Latin --teacher T --language", {"teacher": "T", "language": True}),
        ("buy Nova ally Ash --resources Good", {"resources": 10}),
        ("story Nova trait Cold Poor --no-suit --reason r", {"rank": 4, "suit": False}),
        ("story Nova talent Law --lost --reason r", {"lost": True}),
    ],
)
def test_what_is_typed_reaches_the_event(nova, line, fields):
    has(nova.event(line), **fields)


def test_a_hindrance_is_one_column_by_default_and_lift_ends_it(nova):
    found = [nova.event(f"hinder Nova Cold {options}") for options in ("", "--columns 2", "--lift")]
    assert [event["columns"] for event in found] == [1, 2, 0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("roll Nova 101", "1 to 100"),
        ("roll Nova --spend 11", "VALUE before --spend"),
        ("roll Nova 50 --shift 1", "--trait or --rank"),
        ("buy Nova power Gills", "Give --rank"),
        ("buy Nova advance Cold --rank 3", "does not go with advance"),
        ("rate Nova --peer 3,3", "three scores"),
        ("rate Nova --producer 3,3,3", "--replaces 4 --reason"),
    ],
)
def test_a_mistake_is_answered_with_what_to_type(nova, line, said):
    nova.script("session add Nova\nrate Nova --producer 3,3,3")
    assert said in nova.refused(line)


def test_a_month_prints_the_ballots_that_it_lacks_and_the_quotables_that_pay_nothing(nova):
    nova.script(
        "character add Wren --player Bo\naward Wren dialog\n"
        "session add Nova --guests 4\nrate Nova --producer 2,2,2 --peer 5,5,5",
        "--on 2026-01-10",
    )
    assert "Wren's quotable pays nothing" in nova("month show")
    missing = [{"session": 1, "character": "Nova", "producer": False, "peers": 3}]
    assert nova.json("month show")["missing"] == missing
    assert nova.json("month close 2026-01 --dry-run")["missing"] == missing
    for line in "month close 2026-01", "month show 2026-01":
        lacking = [each for each in nova(line).splitlines() if "lacks" in each]
        assert lacking == ["Session 1, Nova: lacks 3 peer ballots"]


def test_a_corrected_roll_keeps_the_options_that_are_not_retyped(nova):
    nova("roll Nova 41 --trait Cold --shift 1 --spend 2")
    again = "roll Nova --replaces 3 --reason typo"
    has(nova.event(f"{again} 14"), natural=14, trait="Cold", shift=1, spend=2)
    has(nova.event(f"{again} --spend 0"), natural=14, trait="Cold", shift=1, spend=None)
    has(nova.event(f"{again} --drop trait --drop shift"), natural=14, trait=None, shift=None)


def test_a_corrected_sheet_keeps_the_rest_and_drops_by_name(nova):
    nova("character add --ability Agility=Good --replaces 2 --reason typo")
    nova("character add --drop Law --replaces 2 --reason typo")
    sheet = nova.json("sheet Nova")
    has(sheet, player="Ana", balance=200, talents=["Art"])
    has(sheet["traits"], Agility=10, Cold=33)


def test_a_flag_that_is_not_retyped_is_kept_until_it_is_dropped(nova):
    nova("buy Nova power Gills --rank 4 --suit")
    again = "buy Nova power Fins --replaces 3 --reason typo"
    has(nova.event(again), name="Fins", rank=4, suit=True)
    has(nova.event(f"{again} --drop suit"), rank=4, suit=None)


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
def test_a_toml_sheet_is_read_and_options_add_to_it(gm, encoding):
    Path("sheet.toml").write_text(SHEET, encoding, newline="\r\n")
    gm("character add --sheet sheet.toml --balance 3 --power Gills=2")
    sheet = gm.json("sheet Zoë")
    has(sheet, balance=3, net_worth=7, power_origin="tech", suit=["Dive", "Flight"])
    assert list(sheet["traits"].items())[-3:] == [("Flight", 30), ("Gills", 2), ("Dive", 30)]
    found = [(stunt["rank"], stunt["needs"]) for stunt in gm.json("stunts")["stunts"]]
    assert found == [(30, None), (20, "Green")]
    assert gm.dice() == {"P": (2, 101)}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Net-Worth", "wealth", "wealth"),
        ('"Rm" }', "Rm }", "line 7"),
        ("2:101", "2:201", "cannot add up"),
        ('["flight"]', "[" * 5000, "not a character sheet"),
        ('player = "P"', "#" * (1 << 21), "over the limit"),
    ],
    ids=["unknown key", "bad syntax", "bad value", "too deep", "too long"],
)
def test_a_bad_sheet_file_is_refused_with_its_cause(gm, old, new, cause):
    Path("sheet.toml").write_text(SHEET.replace(old, new), "utf-8")
    assert cause in gm.refused("character add --sheet sheet.toml")


def test_a_player_without_rolls_is_not_shown_the_dice_of_a_longer_name(blank):
    cast = "character add Kite --player Dan\ncharacter add Lark --player Daniel\nroll Lark 40"
    blank.start().script(cast)
    assert "no player with rolls called 'Dan'" in blank.refused("dice Dan")
    assert "Daniel" in blank("dice Dani")
