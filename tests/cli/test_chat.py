"""What `--chat` prints fits a phone, and loses nothing on the way."""

import random
import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from plotledger.ledger import GAMES, Ledger, commands
from plotledger.ledger.reports import Detail, Heading, Table, chat, plain
from tests.chat import checked_messages, unwrapped
from tests.running import quick_for

MARK = "\u200e"


def laid_out(*blocks):
    return checked_messages("\n".join(chat(blocks)))


def words(text):
    return Counter(text.replace(":", "").split())


@pytest.mark.parametrize("game", GAMES)
def test_every_report_fits_and_has_every_word(blank, game):
    gm = blank.sample(game)
    names = list(gm.standings())
    [number] = gm.json(f"dispute open {names[0]} --month 2026-01 --text 'Far too little'")[
        "entries"
    ]
    lines = ["standings", f"dispute show {number}"]
    lines += ["month show 2026-01", "month show 2026-02"] * (game == "plot")
    for who in names:
        lines += f"sheet {who}", f"statement {who}", f"explain {who} 2026-01"
    for line in *lines, "inbox":
        shown = gm(f"{line} --chat")
        checked_messages(shown)
        whole = gm(line).partition("\nAdd --ballots")[0]
        if game == "plot" and line.startswith("explain"):
            # The chat cites no ratings. What it does cite is tested with the ballot box.
            whole = re.sub(r"\(entr(y|ies)\s[^)]*\)", "", whole)
        assert {*words(whole) - words(shown)} <= {"Character", "Date", "What"}


def test_a_table_that_fits_is_left_alone():
    table = Table(("Name", ">Plot"), [("Nova", 3), ("ノヴァ", 12)])
    assert laid_out(table) == [list(plain([table]))]


def test_columns_close_up_and_a_long_cell_moves_the_rest_of_its_row_down():
    rows = [
        ("Nova", "Christopher", 50, 59, ""),
        ("Captain Thunderbolt", "Ana", 7, 120, "retired"),
    ]
    assert laid_out(Table(("Character", "Player", ">Balance", ">Net worth", ""), rows)) == [
        [
            "                             Net",
            "Character   Player Balance worth",
            "Nova        Christopher 50    59",
            "Captain Thunderbolt",
            "            Ana          7   120",
            "  retired",
        ]
    ]


def test_a_row_of_too_many_columns_becomes_a_list():
    columns = ">Entry", "Date", "By", ">Change", ">Net worth", ">Balance", "What"
    row = 24, "2026-01-10", "Ana", "-11", 119, 0, "Tried Ice Bridge, rolling 86, with 1 Plot"
    assert laid_out(Table(columns, [row])) == [
        [
            "Entry 24  2026-01-10",
            "  Tried Ice Bridge, rolling 86,",
            "  with 1 Plot",
            "  By: Ana",
            "  Change     -11",
            "  Net worth  119",
            "  Balance      0",
        ]
    ]


def test_no_row_is_split_between_messages_and_each_message_has_the_titles():
    rows = [(f"Captain Thunderbolt {number}", "Ana", 1, 2) for number in range(100)]
    messages = laid_out(Table(("Character", "Player", ">Balance", ">Net worth"), rows))
    assert len(messages) > 2
    for lines in messages:
        assert lines[:2] == messages[0][:2]
        assert lines[2].startswith("Captain") and lines[-1].endswith("2")
    rows = [(number, "2026-01-10", 1, 2, 3, "Much " * 30) for number in range(40)]
    messages = laid_out(Table((">Entry", "Date", ">Change", ">Balance", ">Earned", "What"), rows))
    assert len(messages) > 2
    assert {(lines[0][:5], lines[-1].split()[0]) for lines in messages} == {("Entry", "Earned")}


def test_right_to_left_names_cannot_swap_with_their_neighbours():
    [[_, row, _, sentence]] = laid_out(
        Table(("Name", "Player", ">Plot"), [("נובה הגדולה", "أحمد", 12)]), "נובה 12 then 3"
    )
    assert unwrapped(row) == f"{MARK}נובה הגדולה{MARK} {MARK}أحمد{MARK} 12"
    assert sentence == f"{MARK}נובה{MARK} 12 then 3"


@pytest.mark.parametrize("seed", quick_for(range(10), range(40)))
def test_any_text_fits_and_keeps_every_letter(seed):
    chance = random.Random(seed)
    letters = ["a", "7", "星", "😀", "👩\u200d🚀", "א", "e\u0301", "@", " "]

    def text():
        return "".join(chance.choices(letters, k=chance.choice([0, 3, 8, 20, 100, 900])))

    columns = [chance.choice(["", "T", "Two words", ">N"]) for _ in range(chance.randint(1, 6))]
    rows = [
        [
            chance.randint(0, 10 ** chance.choice([2, 12])) if ">" in each else text()
            for each in columns
        ]
        for _ in range(3)
    ]
    blocks = Heading(text()), Table(columns, rows), f"+1 {text()}", Detail(text())
    shown = "".join(line for lines in laid_out(*blocks) for line in lines)
    for letter in "a7星😀🚀א\u0301@":
        assert shown.count(letter) == "".join(plain(blocks)).count(letter)


def test_letters_without_width_cannot_overfill_a_message():
    messages = laid_out("e" + "\u0301" * 3999)
    assert str(messages).count("\u0301") == 3999


def test_a_close_ends_with_a_seal_that_verify_takes(sample):
    shown = sample("month close 2026-03 --chat")
    checked_messages(shown)
    assert shown == sample("month show 2026-03 --chat")
    seal = shown.splitlines()[-1]
    assert seal == f"Seal: {sample.json('verify')['seal']}"
    assert sample.json(f"verify --seal '{seal}'")["ok"]


def test_a_corrected_close_tells_the_chat_what_moved(sample):
    [number] = sample.json("month close 2026-03 --random-choice Nova")["entries"]
    fix = f"month close 2026-03 --random-choice Tinker --replaces {number} --reason Misread --chat"
    assert "no preview" in sample.refused(f"{fix} --dry-run")
    assert re.search(r"\(Misread\): .*Tinker's Random Choice 0 to 1", unwrapped(sample(fix)))


def test_a_warning_about_the_clock_goes_to_the_gm_alone(sample):
    with Ledger(sample.location, clock=lambda: datetime.now(UTC) + timedelta(hours=5)) as ledger:
        ledger.write(commands.grant("Nova", 1), on=date(2026, 3, 20), reason="Gift")
    result = sample.run("month close 2026-03 --chat")
    assert "clock is behind" in result.stderr
    assert result.stdout == sample("month show 2026-03 --chat")
