import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from tests.cli.importers.files import GRID, LONG_BALLOTS

SCORES = [
    {"producer": [2, 3, 4], "peers": [[5, 1, 4]]},
    {"producer": [3, 3, 3], "peers": [[1, 2, 3]]},
]


def save(content):
    Path("file").write_text(content, "utf-8")
    return "import ballots file"


def scores(gm):
    return [
        row["ballots"]
        for row in gm.json("log --kind rating --ballots")["entries"]
        if row["status"] == "live"
    ]


VARIANTS = {
    "long": (LONG_BALLOTS, ""),
    "as saved": (
        "\ufeffBallots\n\n" + LONG_BALLOTS.lower().replace(",", " ; ").replace("\n", "\r\n"),
        "",
    ),
    "by character": (
        LONG_BALLOTS.replace("José", "Zoë").replace("1,Producer", "Session 1,Sam"),
        "--producer sam",
    ),
    "grid": (GRID, "--session 1"),
    "named zone": (GRID.replace("GMT+4", "AST"), "--session 1"),
    "US times": (
        GRID.replace("2026/03/0", "3/1")
        .replace("2026/04/02", "4/2")
        .replace(" 9:", "/2026 9:")
        .replace(" GMT+4", ""),
        "--session 1",
    ),
}


@pytest.mark.parametrize(("content", "options"), VARIANTS.values(), ids=VARIANTS)
def test_every_form_gives_the_same_ballots_and_adds_nothing_twice(table, content, options):
    report = table.json(f"{save(content)} {options}")
    assert (report["new"], report["missing"], scores(table)) == (4, {}, SCORES)
    assert table.json(save(LONG_BALLOTS))["entries"] == []


def test_what_is_skipped_is_counted_with_its_cause(table):
    table.script("character add Wren --player Dev\nsession add Wren", "--on 2026-03-11")
    extra = "2,GM,Wren,3,3,3\n1,Ana,Wren,3,3,3\n1,Jos,Nova,5,1,4"
    assert table.json(f"{save(LONG_BALLOTS + extra)} --session 1")["skipped_because"] == {
        "not for session 1": 1,
        "Wren was not in session 1": 1,
        "an earlier answer by the same rater": 1,
    }
    assert scores(table) == SCORES


def test_a_grid_may_keep_a_blank_row_for_someone_who_is_not_in_the_ledger(table):
    header = "Your name," + ",".join(
        f"{category} Choice [{name}]"
        for name in ("Nova", "Stranger")
        for category in ("Producer's", "People's", "Network's")
    )
    assert table.json(save(f"{header}\nGM,2,3,4,,,") + " --session 1")["new"] == 1
    message = table.refused(save(f"{header}\nGM,2,3,4,3,3,3") + " --session 1")
    assert "no character called" in message


def test_the_blank_sheet_can_be_filled_in_and_imported(table):
    blank = table("ballot")
    assert "no scores" in table.refused(save(blank))
    assert table.json(save(blank.replace(",,,", ",3,3,3")))["new"] == 4
    assert table.json("month show")["missing"] == []


def test_a_late_answer_replaces_the_earlier_import(table):
    report = table.json(save(LONG_BALLOTS.replace("1,2,3\n", "1,,3\n") + "1,Ana,Nova,5,5,5"))
    assert report["skipped_because"] == {"only partly filled in": 1, "a self-rating": 1}
    assert report["missing"] == {"1": {"Ana": ["Zoë"]}}
    table("month close 2026-03")
    assert "Add --reason" in table.refused(save(LONG_BALLOTS))
    report = table.json("import ballots file --reason late")
    found = (report["new"], report["replaced"], report["already"], scores(table))
    assert found == (1, 0, 3, SCORES)
    table(f"void {report['entries'][0]} --commit --reason undo")
    assert scores(table)[1] == {"producer": [3, 3, 3], "peers": []}


def test_imported_ballots_are_not_lost_or_brought_back_by_accident(table):
    table(save(LONG_BALLOTS))
    message = table.refused(save(LONG_BALLOTS.replace("1,José,Nova,5,1,4\n", "")))
    assert "had Producer, and also José, whom these files lack" in message
    table("void 5 --reason spoiled")
    assert table.json(save(LONG_BALLOTS))["entries"] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LONG_BALLOTS.replace("5,1,4", "6,1,4"), "row 4: A peer scores from 1 to 5, not 6"),
        (LONG_BALLOTS.replace("2,3,4", "2,3,5"), "row 2: The Producer scores from 2 to 4"),
        (LONG_BALLOTS.replace("5,1,4", "3 or 4,1,4"), "row 4: '3 or 4' is not a score"),
        (LONG_BALLOTS.replace("5,1,4", "3.5,1,4"), "is not a score"),
        (LONG_BALLOTS.replace("5,1,4", "3,5,1,4"), "row 4 does not fit"),
        (LONG_BALLOTS.replace("José", "Sam"), "row 4: 'Sam' did not play"),
        (LONG_BALLOTS.replace("José", ""), "row 4: It has scores, but does not say whose"),
        (LONG_BALLOTS.replace("1,Ana", "2,Ana"), "row 5: There is no session 2"),
        (LONG_BALLOTS.replace("People's Choice", "Mood"), "no column for People's Choice"),
        (LONG_BALLOTS.replace("Rater", "Judge").replace("1,Producer", "1,Sam"), "no Rater column"),
        (GRID.replace("Timestamp", "Mood"), "rows 2-5: No session is named"),
        (re.sub("2026/0(./..)", r"\1/2026", GRID.replace("03/06", "04/06")), "--dates"),
        (LONG_BALLOTS, "With entry 5, whose raters are not known"),
    ],
    ids=lambda value: value[:25] if "\n" not in value else "",
)
def test_a_bad_sheet_is_refused_with_its_row(table, content, cause):
    table("rate Zoë --peer 3,3,3")
    assert cause in table.refused(save(content))


def test_a_ballot_on_the_record_is_not_listed_as_missing(table):
    table("rate Zoë --producer 3,3,3")
    rows = [row for row in LONG_BALLOTS.splitlines() if "Zoë" not in row]
    assert table.json(save("\n".join(rows)))["missing"] == {"1": {"Ana": ["Zoë"]}}


def test_a_formula_counts_as_its_saved_result_and_is_refused_without_one(table):
    book = Workbook()
    for line in LONG_BALLOTS.splitlines():
        book.active.append(line.split(","))
    for cell in book.active[2][-3:]:
        cell.value = f"={cell.value}"
    book.active["H2"] = '=""'
    book.active["H1"] = "Remark"
    book.save("raw.xlsx")
    assert "row 2: '=2' is not a score" in table.refused("import ballots raw.xlsx")
    with ZipFile("raw.xlsx") as raw, ZipFile("saved.xlsx", "w") as saved:
        for name in raw.namelist():
            part = re.sub(
                r"<f>([0-9])</f><v ?(/|></v)>", r"<f>\1</f><v>\1</v>", raw.read(name).decode()
            )
            saved.writestr(name, part.replace('r="H2"', 'r="H2" t="str"'))
    table("import ballots saved.xlsx")
    assert scores(table) == SCORES


def test_an_import_names_the_entries_that_lose_a_score(table):
    table(save(LONG_BALLOTS.replace("1,Ana,Zoë,1,2,3\n", "")))
    assert table.json(save(LONG_BALLOTS.replace("5,1,4", "5,4,1")))["dropped"] == [5]
