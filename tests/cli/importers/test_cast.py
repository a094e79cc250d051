import csv
import io
from itertools import zip_longest
from pathlib import Path

import pytest
from openpyxl import Workbook

from plotledger.ledger import Command, Ledger
from plotledger.ledger.games.plot.imports import import_cast

CAST = """\
Name,Player,F,A,S,E,R,I,P,Resources,Powers,Talents,Allies,Suit,Plot,Net worth,Prior rolls
Nova,Ana,Gd,Rm30,Typical,20,Ex (18),In42,Am 50,Pr,Flight Rm30; Armour 20,"Law, Pilot",Watch Gd,\
Flight,14,-3,40:1890
Zoë,José,,,,,,,,,Shrink (Sh0),,,,,,
"""
TYPED = """\
character add Nova --player Ana --ability F=10 --ability A=30 --ability E=20 --ability Rea=18 \
--ability I=42 --ability P=50 --resources 4 --power Flight=30 --power Armour=20 --talent Law \
--talent Pilot --ally Watch=10 --suit Flight --balance 14 --net-worth -3 --prior-rolls 40:1890
character add Zoë --player José --power Shrink=0
"""
ROWS = list(csv.reader(io.StringIO(CAST)))


def turned(rows):
    return [list(each) for each in zip_longest(*rows, fillvalue="")]


def saved(rows, kind=","):
    if kind == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append([int(each) if each.isdecimal() else each or None for each in row])
        book.create_sheet("Villains").append(["Name", "Fighting"])
        book.save("cast.xlsx")
        return "cast.xlsx"
    with Path("cast.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=kind).writerows(rows)
    return "cast.csv"


def added(gm, text, options=""):
    return gm.json(f"import cast - {options}", text)["added"]


def everything(gm):
    return [gm.json(f"sheet {name}") for name in gm.standings()], gm.dice()


LAYOUTS = {
    "rows": ROWS,
    "columns": turned(ROWS),
    "rows under a title": [["Our heroes"], [], *(["", *row] for row in [*ROWS, [], ROWS[0]])],
    "columns under a title and an empty corner": [
        ["Our heroes"],
        *turned([["", *map(str.upper, ROWS[0][1:])], *ROWS[1:]]),
    ],
}


@pytest.mark.parametrize("kind", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_cast_that_was_typed(gm, layout, kind):
    gm(f"import cast {saved(LAYOUTS[layout], kind)}")
    imported = everything(gm)
    gm("void 2 --commit --reason Again")
    gm.script(TYPED)
    assert imported == everything(gm)


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Powers", '"Flight: Rm (30), Body Armour (Excellent 20)"'),
        ("Powers", '"- Flight - Rem 30\n- Body Armour=20"'),
        ("Power 1,Power 2,Power 3", "Flight(Rm),Body Armour Ex,none"),
        ("Power,Rank,Power,Rank", "Flight,Rm,Body Armour,20.0"),
        ("Powers,,Plot", "Flight 30,Body Armour 20,"),
        ("Power: Flight,Body Armour (power),Power: Claws", "Rm,20,-"),
        ("Powers", "Flight 30\n,,Body Armour 20"),
    ],
)
def test_powers_are_read_from_one_cell_or_from_several(gm, titles, cells):
    (nova,) = added(gm, f"Name,Player,{titles}\nNova,Ana,{cells}")
    assert nova["powers"] == {"Flight": 30, "Body Armour": 20}


def test_the_abilities_may_share_a_cell_and_the_rolls_take_two(gm):
    text = 'Hero,Played by,FASERIP,Roll count,Roll sum\nN,Ana,Fe Pr Ty Gd Ex Rm31 40,40,"1,890"'
    (nova,) = added(gm, text)
    assert [*nova["abilities"].values(), *nova["prior_rolls"]] == [
        2,
        4,
        6,
        10,
        20,
        31,
        40,
        6,
        40,
        1890,
    ]


def test_what_is_not_understood_is_named_and_never_guessed(gm):
    text = "Name,Player,Flight,Wins,Karma,Home\nNova,Ana,Rm,3,40,Dock,margin\nVillains"
    assert "under 'Flight' and 'Wins'" in gm.refused("import cast -", text)
    assert "nothing with the title 'Flihgt'" in gm.refused("import cast - --map Flihgt=power", text)
    said = gm("import cast - --map flight=power --map Wins= --dry-run", text)
    assert "Flight: 30" in said
    assert "under 'Wins', 'Karma', 'Home' and 'column G'" in said
    assert "row 3, which has only 'Villains'" in said
    (nova,) = added(gm, text, "--power-columns --map Wins= --map Karma=Plot")
    assert (nova["powers"], nova["balance"]) == ({"Flight": 30}, 40)


def test_every_row_that_stops_it_is_named(gm):
    gm("character add Taken --player Ben")
    rows = "A,P,Rm50,Flight,1\nB,,Gd,,\n,P,Gd,,\nC,P,,,x\nD,P,,,\nd,P,,,\nTaken,P,,,"
    said = gm.refused("import cast -", f"Name,Player,Agility,Powers,Plot\n{rows}").splitlines()
    causes = [
        "row 2, Agility: 50 is Amazing",
        "row 2, Powers: 'Flight' does not end in a rank",
        "row 3: It has no player",
        "row 4: It has no name",
        "row 5, Plot: 'x' is not a whole number",
        "row 7: d is in -, row 6 too",
        "row 8: Taken is in the campaign already, played by Ben",
    ]
    assert all(cause in line for cause, line in zip(causes, said[1:], strict=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Value\n2026-01-01,5", "no header row"),
        ("Name,Agility\nNova,Gd", "gives no character's player"),
        ("Name,Player\nA,P\nName,Player,Plot\nB,P,3", "row 3 has other titles"),
        ("Name,Player", "has no character"),
        ("Name,Player,R,R\nNova,Ana,Gd,Ty", "'R' and 'R' could be the same"),
        ("Name,Player,Languages\nNova,Ana,Rm", "'Rm' is a rank"),
        ("Name,Nova,Wren\nPlayer,Ana,Ben\nAgility,Gd,Nice", "column C, Agility: There is no rank"),
        ("Name,Player\n" + "A,P\n" * 1001, "over 1,000 characters"),
        ("Name" + ",A" * 499 + "\nPlayer" + ",P" * 499, "500 columns"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_cast_is_refused(gm, text, cause):
    assert cause in gm.refused("import cast -", text)


def test_nobody_is_added_twice(gm):
    added(gm, CAST)
    gm("character rename Nova Supernova")
    gm("character add Zed --replaces 3 --reason Slip")
    found = gm.json("import cast -", CAST.replace("14,-3", "15,-3") + "Kite,Cy")
    assert (found["already"], found["differing"]) == (["Nova", "Zoë"], ["Nova"])
    assert [*gm.standings()] == ["Kite", "Zed", "Supernova"]


def test_an_import_can_be_done_over(gm):
    added(gm, CAST)
    added(gm, CAST.replace("14,-3", "15,-3"), "--replaces 2 --reason Slip")
    assert (gm.standings()["Nova"], gm.dice()) == ((15, -3), {"Ana": (40, 1890)})


def test_an_import_that_is_done_over_keeps_what_its_characters_have_done(gm):
    added(gm, CAST, "--on 2026-01-02")
    gm.script(
        "session add Nova Zoë\nroll Nova 10\ncharacter rename Nova Supernova", "--on 2026-01-05"
    )
    for balance in 15, 16:
        text = CAST.replace("14,-3", f"{balance},-3").replace("; Armour 20", "")
        last = gm.json("log --kind character")["entries"][-1]["number"]
        added(gm, text, f"--replaces {2 if balance == 15 else last} --reason Slip")
        assert gm.standings() == {"Supernova": (balance, -3), "Zoë": (0, 0)}
    assert "Armour" not in gm.json("sheet Supernova")["traits"]
    assert (gm.dice(), gm.json("verify")["ok"]) == ({"Ana": (41, 1900)}, True)
    gm("undo")
    assert gm.standings()["Supernova"] == (15, -3)


def test_a_players_rolls_beside_both_of_her_characters_count_once(gm):
    text = "Name,Player,Prior rolls\nA,Ana,4:100\nB,Ana,4:100"
    added(gm, text)
    assert gm.json("import cast -", text)["differing"] == []
    assert gm.dice() == {"Ana": (4, 100)}


def test_the_command_can_be_kept_as_json(gm):
    with Ledger(gm.location) as ledger:
        ledger.write(Command.from_json(import_cast(saved(ROWS)).to_json()))
    assert gm.standings() == {"Nova": (14, -3), "Zoë": (0, 0)}


@pytest.mark.parametrize(
    "cell",
    [
        "Flight Rm30, Body Armour Ex20\nTelepathy Gd10",
        "Flight Rm30 / Ice Ex20",
        "Flight 30 Telepathy 20",
        "Flight (Rm) and Telepathy (Gd)",
        "Flight: 30, Ice: 20; Fire: 10",
        "Flight Rem. 30",
        "Fire Remarkible 30",
        "Mist (Ex) 50",
    ],
)
def test_a_rank_is_never_left_in_a_powers_name(gm, cell):
    assert "two ranks" in gm.refused("import cast -", f'Name,Player,Powers\nKite,Dara,"{cell}"')


def test_a_number_can_be_part_of_a_powers_name(gm):
    gm(
        "import cast -",
        "Name,Player,Powers\nKite,Dara,Trick 2 Rm30; Mark 2 Armour: 20; 360 Sight 8",
    )
    traits = gm.json("sheet Kite")["traits"]
    assert [traits[name] for name in ("Trick 2", "Mark 2 Armour", "360 Sight")] == [30, 20, 8]


def test_nothing_is_read_into_the_wrong_place(gm):
    rows = "Name,Player,Powers\nKite,Dara,Flight 30\nVillains,,\n,,Death Ray 100"
    assert "row 4: It has no name" in gm.refused("import cast -", rows)
    assert "'Plot (spent)'" in gm.refused("import cast -", "Name,Player,Plot (spent)\nKite,Dara,8")
