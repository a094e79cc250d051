from datetime import date, datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from plotledger.ledger.importers.roll_file import RollFile
from plotledger.ledger.importers.roll_tables import read_tables
from tests.cli.importers.files import CLEAN, ONE_ROLL, ROLLS, bring, save

VARIANTS = {
    "clean": ROLLS,
    "bom and crlf": "\ufeff" + ROLLS.replace("\n", "\r\n"),
    "utf-16 tabs": ROLLS.replace(",", "\t").encode("utf-16"),
    "windows semicolons": ("sep=;\n" + ROLLS.replace(",", ";")).encode("cp1252"),
    "case and padding": ROLLS.upper().replace(",", " , "),
    "title and blanks": "Rolls, March\n,,\n" + ROLLS.replace("\n", "\n\n"),
    "quoted": ROLLS.replace("Nova", ' "Nova" '),
    "decomposed accent": ROLLS.replace("ë", "e\u0308"),
    "players": ROLLS.replace("Character", "Player").replace("Nova", "ana").replace("Zoë", "José"),
    "spreadsheet numbers": ROLLS.replace("60", "60.0").replace("100", "00"),
    "full-width digits": ROLLS.replace("60", "\uff16\uff10"),
    "day first": ROLLS.replace("2026-03-14", "14.03.2026").replace("2026-03-04", "4/3/26"),
    "month first": ROLLS.replace("2026-03-14", "3/14/2026").replace("2026-03-04", "3/4/2026"),
    "words": ROLLS.replace("2026-03-14", "14 Mar 2026").replace("2026-03-04", '"March 4, 2026"'),
    "serials": ROLLS.replace("2026-03-14", "46095").replace("2026-03-04", "46085"),
    "natural beside total": ROLLS.replace("Value", "Natural,Roll").replace("0\n", "0,115\n"),
    "repeated header": ROLLS + ROLLS.partition("\n")[0],
}


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_a_table_as_people_save_it_is_the_clean_one(table, content):
    assert bring(table, content)["new"] == 3
    assert (table.dice(), table.dice("--as-of 2026-03-04")) == (CLEAN, {"José": (1, 100)})
    assert bring(table, ROLLS)["entries"] == []


def test_a_workbook_is_read_sheet_by_sheet_and_names_those_it_leaves(table):
    book = Workbook()
    book.active.append(["Notes"])
    for rows in [("Nova", 60), ("Zoë", 100.0)], [("Nova", 60)]:
        sheet = book.create_sheet()
        for row in (
            ["Rolls"],
            [],
            ["Date", "Character", "Value"],
            *([date(2026, 3, 4), *row] for row in rows),
        ):
            sheet.append(row)
    book.save("rolls.xlsx")
    assert "the sheet 'Sheet'" in table("import rolls rolls.xlsx")
    assert table.dice() == CLEAN
    assert "not a whole XLSX" in table.refused(
        f"import rolls {save(Path('rolls.xlsx').read_bytes()[:-200])}"
    )


def test_an_ambiguous_date_is_refused_with_the_option_that_settles_it(table):
    content = "Date,Character,Value\n03/04/2026,Nova,5"
    message = table.refused(f"import rolls {save(content)}")
    assert "row 2: '03/04/2026' could be day-first" in message
    bring(table, content, "--dates dmy")
    assert table.json("log --kind roll")["entries"][0]["on"] == "2026-04-03"


@pytest.mark.parametrize(
    ("typed", "order", "day"),
    [("25-03-14", "ymd", "2025-03-14"), ("14-03-25 21:05", "dmy", "2025-03-14")],
)
def test_a_short_year_between_dashes_may_come_first_or_last(table, typed, order, day):
    content = f"Date,Character,Value\n{typed},Nova,5"
    assert "day-first or year-first" in table.refused(f"import rolls {save(content)}")
    assert "day-first or year-first" in table.refused(f"roll Nova 5 --on '{typed}'")
    bring(table, content, f"--dates {order}")
    assert table.json("log --kind roll")["entries"][0]["on"] == day


def test_a_row_that_cannot_be_read_is_reported_with_its_place(table):
    rows = ["d100,,5", "d20,,5", "d100+10,,70", "d100,10,70", "d100,,101", "d100,,x"]
    content = "Date,Character,Die,Modifier,Result\n" + "".join(
        f"2026-03-04,Nova,{row}\n" for row in rows
    )
    report = bring(table, content + "March 4,Nova,d100,,5\n")
    assert (report["new"], report["skipped"]) == (1, 1)
    found = [where.split(":")[0] for where in report["unreadable_at"]]
    assert found == [f"file, row {n}" for n in range(4, 9)]


def test_a_time_column_tells_equal_rolls_apart(table):
    for time in "20:00", "21:30", "8:00:41 PM":
        bring(table, f"Date,Time,Player,Value\n2026-03-04,{time},Ana,60")
    assert table.dice() == {"Ana": (2, 120)}


def test_a_row_without_a_date_says_so(table):
    assert "row 3: it has no date" in table(f"import rolls {save(ONE_ROLL + ',Nova,12')}")


def read(titles, *rows):
    lines = [f"Date,Character,{titles}", *(f"2026-03-04,Nova,{row}" for row in rows)]
    found = RollFile("file")
    read_tables("\n".join(lines).encode(), None, found)
    assert {each.time for each in found.rolls} <= {datetime.fromisoformat("2026-03-04")}
    return [each.natural for each in found.rolls], found.unreadable


@pytest.mark.parametrize(
    ("titles", "row"),
    [
        ("Roll 1,Roll 2", "21,64"),
        ("Roll,Roll2,Roll3", "21,,64"),
        ("d100 #1,d100 #2,d100 #3", "-,21,64"),
        ("First roll,2nd roll", "21,64"),
        ("Roll A,Roll B", "21,64"),
        ("Roll,Roll", "21,64"),
        ("Roll (attack),Roll (dodge),Roll (d6)", "21,64,3"),
        ("Value,Roll 2", "21,64"),
        ("Die 1,Die 2", "21,64"),
        ("d% 1,d% 2", "21,64"),
        ("Roll #,Roll 1,Roll 2,Total", "1,21,64,85"),
        ("Result,Roll 1,Roll 2", "85,21,64"),
        ("Natural 1,Result 1,Natural 2,Result 2", "21,31,64,74"),
        ("Natural 1,Roll 1,Natural 2,Roll 2,Bonus", "21,31,64,74,10"),
        ("Die,Roll,Die,Roll,Die,Roll", "d100,21,d6,3,d100,64"),
        ("Rolls", '"21, 64"'),
        ("Rolls,Result", "21 64,85"),
        ("Roll,Nat 1", "21 and 64,no"),
        ("Dice,Roll", "2d100,21; 64"),
    ],
)
def test_a_row_may_hold_several_rolls(titles, row):
    assert read(titles, row) == ([21, 64], [])


@pytest.mark.parametrize("cell", ["x", "140", "7 0", "7/60", '"7,60"', "7+10", "1 000"])
def test_a_bad_cell_costs_only_its_own_dice(cell):
    naturals, [problem] = read("Roll 1,Roll 2,Roll 3", f"21,{cell},64")
    assert naturals == [21, 64]
    assert "row 2: under Roll 2" in problem


def test_a_modifier_casts_doubt_only_on_its_own_roll():
    naturals, [problem] = read("Roll 1,Roll 2,Mod 2", "21,74,10")
    assert (naturals, "74 may be a total" in problem) == ([21], True)


def test_a_row_without_rolls_is_reported_only_if_it_has_a_total():
    naturals, [problem] = read("Roll 1,Roll 2,Total", ",,", ",,85")
    assert (naturals, "row 3" in problem) == ([], True)


@pytest.mark.parametrize("title", ["Reroll", "Dodge roll", "Luck d100", "2", "R2", ""])
def test_a_column_that_seems_to_hold_rolls_is_reported_once(title):
    naturals, [problem] = read(f"Roll,{title},Karma", "21,,5", "64,8,5", "7,9,5")
    assert naturals == [21, 64, 7]
    assert "row 3: the " in problem and "in 2 of the rows" in problem


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("second", "named"), [("60, 88", ["Ana's 60 on 2026-03-14"]), ("60, 7, 88", []), ("88", [])]
)
def test_a_die_that_two_different_tables_share_is_pointed_out(sample, together, second, named):
    for name, faces in ("a.csv", "60, 7"), ("b.csv", second):
        Path(name).write_text(f'Date,Character,Value\n2026-03-14,Nova,"{faces}"\n')
    sample("void 79 --reason 'It is typed in the sample too'")
    if not together:
        sample("import rolls a.csv")
    line = f"import rolls {'a.csv ' * together}b.csv"
    assert ("two tables that otherwise differ" in sample(f"{line} --dry-run")) == bool(named)
    assert sample.json(line)["in_two_tables"] == named
