import json
import random
import zipfile
from datetime import date
from pathlib import Path
from urllib.parse import quote

import pytest
from openpyxl import Workbook

from plotledger.ledger import Refusal
from plotledger.ledger.importers.ballots import read_ballots
from plotledger.ledger.importers.rolls import read_rolls
from tests.cli.importers import files
from tests.cli.importers.files import ANA, BEN, ROLLS, die, message, pips, post, roll

CLEAN = {"Ana": (2, 120), "José": (1, 100)}
ONE_ROLL = "Date,Character,Value\n2026-03-04,Nova,19\n"
MAP = "--map Nova=Nova"


def save(content, name="file"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def faces(content):
    found = read_rolls(save(content), None)
    assert found.unreadable == []
    return [each.natural for each in found.rolls]


def bring(gm, content, options=""):
    return gm.json(f"import rolls {save(content)} {options}")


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


def test_times_become_dates_in_the_campaigns_zone(blank):
    gm = blank.start(options="--timezone Asia/Tokyo")
    gm("character add Nova --player Ana")
    rows = (
        "2026/03/04 6:00:00 PM GMT+4,Nova,1\n2026/03/04 8:00:00 PM GMT+4,Nova,2\n"
        "3/13/2026 12:30 AM,Nova,3"
    )
    bring(gm, f"Timestamp,Character,Value\n{rows}")
    bring(gm, files.store(message("a", roll(die(4)))), MAP)
    days = [row["on"] for row in gm.json("log --kind roll")["entries"]]
    assert days == ["2026-03-04", "2026-03-05", "2026-03-13", "2026-03-05"]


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


def test_foundry_naturals_are_the_active_faces_wherever_they_nest():
    dropped = {"result": 9, "active": False}
    pool = {
        "class": "PoolTerm",
        "terms": ["1d100", "1d100"],
        "rolls": [roll(die(3)), roll(die(90))],
    }
    pool["results"] = [{"result": 3, "active": True}, dropped]
    messages = [
        message(
            "a", roll(die(1), {"class": "NumericTerm", "number": 1e153}), roll(die(2, dropped))
        ),
        message("b", roll(die(500, faces=1000), die(7, faces=20), pool)),
        message(
            "c", roll(dice=[die(4)]), roll({"class": "ParentheticalTerm", "roll": roll(die(5))})
        ),
        message("d", user=None, author="u2", roll=json.dumps(roll(die(6, 7)))),
        message("e", content=f'\ud83d <a data-roll="{quote(json.dumps(roll(die(8))))}">8</a>'),
    ]
    assert faces(files.store(*messages)) == faces(json.dumps(messages)) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_in_a_foundry_store_the_last_line_for_an_id_wins():
    lines = [message("a", roll(die(1))), message("b", roll(die(2))), message("a", roll(die(3)))]
    assert faces(files.store(*lines, {"$$deleted": True, "_id": "b"})) == [3]


def test_a_store_left_behind_by_a_migration_is_refused(table):
    Path("messages").mkdir()
    name = save(files.store(message("a", roll(die(1)))), "messages.db")
    assert "stale" in table.refused(f"import rolls {name}")


def test_the_foundry_text_log_has_the_natural_in_its_middle():
    lines = [
        "55\n1d100 + 3 = 52 + 3 = 55",
        "Hello",
        "1d20 = 7 = 7",
        "(2 + 3) + d100[luck] = 5 + 9 = 14",
        "2d100kh = 80 = 80",
    ]
    assert faces(files.text_log(*lines)) == [52, 9, 80]
    found = read_rolls(save(files.text_log(lines[0], "3d100 = 90 = 90")), None)
    assert "only the total of '3d100'" in found.unreadable[0]


@pytest.mark.parametrize(
    ("content", "naturals"),
    [
        ("@Ana  🎲\n**Result**: 1d100 (76) + 10\n**Total**: 86", [76]),
        ("@Ana\n**like 1d100 (5)**: 2d100kh1 (~~61~~, **100**) + 1d20 (4)", [100]),
        ("@Ana\nRolling 2 iterations...\n1d100 (**1**) = `1`\n1d100mi10 (3 -> 10) = `10`", [1, 3]),
        ("@Ana\n**Result**: (~~1d100 (7)~~, 1d100 (8))kh1 + 1d% (70) + 1d1000 (55)", [8]),
        ("🎲 **Ana** Request: `1d100 + 10` Roll: `[47]` = **57**", [47]),
        (
            "Request: `d% + 1d6` Roll: `[47]` + `[3]` = **50**\n"
            "Request: `1d20` Roll: `[9]` = **9**",
            [47],
        ),
        ("Request: `2d100 k1` Roll: `[80, 12]` ~~[12]~~ = **80**", [80]),
        (
            "Request: `2 1d100`\n**Set 1**: Roll: `[4]` = **4**\n**Set 2**: Roll: `[5]` = **5**",
            [4, 5],
        ),
        ("Ana Request: `[1d100+10]` Roll: `[47]` Result: `57`", [47]),
        ("Ana Request: `[3d100 d1]` Roll: `[80, 40, 12]` Result: `120`", [80, 40]),
        ("Ana Request: `[-d100]` Roll: `[80, 12]` Result: `12`", [12]),
        ("Ana Request: `[+d%]` Roll: `[8, 3][5]` Result: `25`", []),
        ("Ana Request: `[2 1d100]` Rolls:\n`[47]` Result: `47`\n`[3]` Result: `3`", [47, 3]),
    ],
)
def test_discord_naturals(content, naturals):
    asker = {"interaction": {"user": ANA}} if "Request" in content else {"mentions": [ANA]}
    assert faces(files.discord(post("1", content, **asker))) == naturals


def test_a_discord_roller_is_whoever_asked_the_bot():
    export = files.discord(
        post("1", "I try [[1d100]] and type 1d100 (100)", ANA),
        post("2", "I try (1d100 (5) = `5`)", reference={"messageId": "1"}),
        post("3", "@Ana B  🎲\n**for @Ana**: 1d100 (6)", mentions=[ANA, BEN]),
    )
    found = [(each.account, each.natural) for each in read_rolls(save(export), None).rolls]
    assert found == [("11", 5), ("22", 6)]


def test_roll20_naturals():
    group = {
        "type": "G",
        "rolls": [[pips(3)], [pips(90)]],
        "results": [{"v": 3}, {"v": 90, "d": True}],
    }
    page = files.archive(
        a=files.rollresult(pips(1, -50), {"type": "M", "expr": "+5"}, pips(7, sides=20)),
        b=files.rollresult(pips(2), group, type="gmrollresult"),
        c={
            "type": "general",
            "content": "$[[0]]",
            "inlinerolls": [{"results": {"rolls": [pips(4)]}}],
        },
        d={"type": "general", "content": "Hello"},
    )
    assert faces(page) == [1, 2, 3, 4]


LOG = [
    message("a", roll(die(10, 10))),
    message("b", roll(die(30)), user="gm"),
    message("c", roll(die(40)), user="u2", alias="Z"),
]


def test_rollers_are_mapped_by_account_and_remembered(table):
    unmapped = table.refused(f"import rolls {save(files.store(*LOG))}")
    assert "u1  2 rolls, as Nova" in unmapped
    assert "gm  1 roll, as Nova" in unmapped
    assert "several accounts" in table.refused(f"import rolls file {MAP}")
    assert bring(table, files.store(*LOG), "--map u1=Nova --map gm= --map z=Zoë")["skipped"] == 1
    again = bring(table, files.store(message("d", roll(die(10))), *LOG[:2]))
    found = (again["new"], again["already"], table.dice())
    assert found == (1, 2, {"Ana": (3, 30), "José": (1, 40)})


def test_a_roll_voided_by_itself_stays_voided_but_an_undone_import_can_come_again(table):
    first = bring(table, ROLLS)["entries"]
    table(f"void {first[0]} --commit --reason 'wrong file'")
    assert table.dice() == {}
    second = bring(table, ROLLS)["entries"]
    table.script(
        f"void {second[0]}\nroll Nova 6 --replaces {second[1]} --on 2026-04-01", "--reason r"
    )
    assert (bring(table, ROLLS)["entries"], table.dice()) == ([], {"Ana": (2, 66)})


def test_a_typed_roll_and_its_twin_count_once_and_match_once(table):
    table("stunt Nova Dive --power Flight --roll 10 --on 2026-03-04")
    drawn = table.event("roll Nova --on 2026-03-04")["natural"]
    assert bring(table, files.store(message("a", roll(die(10)))), MAP)["twins"] == [5]
    assert bring(table, files.store(message("b", roll(die(10, drawn)))))["new"] == 2
    assert table.dice() == {"Ana": (4, 20 + 2 * drawn)}


def test_a_foundry_store_and_its_text_log_count_once(table):
    table("roll Nova 52 --on 2026-03-04")
    save(files.store(message("a", roll(die(52, 7)))), "store")
    save(files.text_log("1d100 = 52 = 52", "1d100 = 7 = 7"), "log")
    first = table.json(f"import rolls store log {MAP}")
    assert (first["new"], table.dice()) == (1, {"Ana": (2, 59)})
    table("void 5 --commit --reason 'never typed it'")
    table("import rolls log")
    assert table.dice() == {"Ana": (2, 59)}


def test_a_stunt_can_use_an_imported_die(table):
    bring(table, ROLLS)
    assert "another player's roll" in table.refused("stunt Nova Dive --power Flight --use 5")
    assert table.event("stunt Nova Dive --power Flight --use 6 --spend 4")["success"]
    assert "`void 7`" in table.refused("stunt Nova Dive --use 7 --replaces 6 --reason r")
    assert "not an unused roll" in table.refused("roll Nova --use 6 --spend 1")
    assert (bring(table, ROLLS)["entries"], table.dice()) == ([], CLEAN)


def test_which_rolls_count_for_whom(gm):
    gm.script(
        "character add Nova --player Ana --prior-rolls 1:1\n"
        "character add Zoë --player José --on 2026-03-05"
    )
    assert "Add --since" in gm.refused(f"import rolls {save(ROLLS)}")
    gm.script("session add Nova\ncharacter retire Nova", "--on 2026-03-10")
    report = bring(gm, ROLLS + "2026-03-09,Nova,9")
    assert (report["skipped"], gm.dice()) == (2, {"Ana": (3, 121)})
    found = bring(gm, ROLLS + "2026-03-09,Nova,9\n2026-03-08,Nova,8", "--since 2026-03-09")["new"]
    assert found == 1


def test_rolls_in_closed_months_need_a_reason_and_restate_each_month_once(sample):
    save("Date,Character,Value\n" + "2026-01-24,Nova,1\n" * 30)
    assert "Add --reason" in sample.refused("import rolls file")
    assert sample.json("import rolls file --reason late --dry-run")["entries"] == []
    assert len(sample.json("import rolls file --reason late")["entries"]) == 32


def nested(depth):
    return (
        roll({"class": "ParentheticalTerm", "roll": nested(depth - 1)}) if depth else roll(die(1))
    )


BAD_FILES = {
    "cut short at line 3": files.store(*LOG)[:-30],
    "cut short or damaged": json.dumps(LOG)[:-30],
    "is cut short": files.archive(a=files.rollresult(pips(1)))[:-30],
    "without Roll20's msgdata": "<html></html>",
    "nested over": "[" * 100_000,
    "100 deep": files.store(message("a", nested(60))),
    "not a Foundry chat message": '[{"_id": "a", "name": "An actor"}]',
    "no Foundry or Discord export": '{\n"name": 1}',
    "its CSV has no ids": "AuthorID,Author,Date,Content\n1,Avrae,2026-03-04,1d100 (5)",
    "no header row": "",
    "not a text file": bytes(range(256)),
    "could be the same thing": "Date,Character,Roll,Result\n",
    "row 5: unexpected end": ROLLS + '2026-03-04,"Nova,5\n2026-03-04,Nova,6',
    "row 5 does not fit": ROLLS + "2026-03-04,Nova,5,6",
    "does not fit the header": ROLLS + "Date,Value,Character",
    "different orders": "Date,Character,Value\n13/3/2026,Nova,1\n3/13/2026,Nova,1",
    "in the future": ROLLS.replace("2026", "2126"),
    "Whose rolls": ROLLS.replace("Nova", "Nobody"),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_wrong_file_is_refused_with_its_cause(table, cause):
    assert cause in table.refused(f"import rolls {save(BAD_FILES[cause])}")


def test_an_oversized_file_is_refused_unread(table):
    with Path("huge").open("wb") as file:
        file.truncate(1 << 30)
    assert "over the limit" in table.refused("import rolls huge")
    with zipfile.ZipFile("bomb.xlsx", "w") as bomb:
        bomb.writestr("sheet", "")
        bomb.filelist[0].file_size = 1 << 30
    assert "unpacks to over" in table.refused("import rolls bomb.xlsx")


SEEDS = [
    ROLLS,
    files.store(*LOG),
    json.dumps(LOG),
    files.text_log("1d100 + 3 = 52 + 3 = 55", "2d100kh = 5 = 5"),
    files.discord(
        post("1", "@Ana\n**Result**: 2d100kh1 (~~6~~, 7)", mentions=[ANA]),
        post(
            "2", "Request: `2d100 k1` Roll: `[80, 12]` ~~[12]~~ = **80**", interaction={"user": ANA}
        ),
    ),
    files.archive(a=files.rollresult(pips(1, -5))),
    files.LONG_BALLOTS,
    files.GRID,
]
NOISE = [
    "",
    "null",
    "[]",
    "{}",
    '"',
    "\\",
    "-1",
    "1e999",
    "9" * 30,
    "\n",
    ",",
    "\0",
    "é",
    "true",
    "/",
    ":",
    "+99:00",
    "²",
]


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_fuzzed_files_are_read_or_cleanly_refused(seed):
    rng, outcomes = random.Random(seed), set()
    for _ in range(400):
        text = SEEDS[seed]
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(NOISE) + text[start + rng.choice([0, 1, 2, 8]) :]
        try:
            if SEEDS[seed] in (files.LONG_BALLOTS, files.GRID):
                assert read_ballots(save(text), None, set())
            else:
                assert all(1 <= each.natural <= 100 for each in read_rolls(save(text), None).rolls)
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_roll_corrected_in_the_ledger_and_in_its_table_counts_once(table):
    rows = "Date,Character,Value\n2026-03-04,Nova,{}\n2026-03-04,Nova,91\n"
    bring(table, rows.format(91))
    table("roll Nova 19 --replaces 5 --reason swapped")
    assert bring(table, rows.format(91))["entries"] == []
    assert bring(table, rows.format(19))["twins"] == [5]
    assert table.dice() == {"Ana": (2, 110)}
    assert bring(table, rows.format(19) + "2026-03-04,Nova,19")["new"] == 1


def test_a_row_corrected_only_in_its_table_names_the_old_entry(table):
    bring(table, "Date,Character,Value\n2026-03-04,Nova,91\n2026-03-05,Nova,5\n2026-03-04,Zoë,5")
    assert "files: entry 5," in table(f"import rolls {save(ONE_ROLL)}")


def test_a_feat_typed_after_its_imported_twin_names_it(table):
    bring(table, ONE_ROLL)
    for line in "Zoë 19 --on 2026-03-04", "Nova 20 --on 2026-03-04", "Nova 19 --on 2026-03-05":
        assert "twin" not in table.json(f"roll {line} --spend 1 --dry-run")
    assert table.json("stunt Nova Dive --power Flight --roll 19 --on 2026-03-04")["twin"] == 5
    table("void 5 --reason twin")
    assert (bring(table, ONE_ROLL)["entries"], table.dice()) == ([], {"Ana": (1, 19)})


def test_a_row_without_a_date_says_so(table):
    assert "row 3: it has no date" in table(f"import rolls {save(ONE_ROLL + ',Nova,12')}")
