import random
import shlex
from pathlib import Path

import pytest

from plotledger.cli.commands.batch import Parser
from plotledger.cli.words import words_of
from plotledger.ledger import Ledger, Refusal
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.importers.text_files import decoded
from plotledger.ledger.write import limits


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll A 5  # lucky, isn't it", ["roll", "A", "5"]),
        ("  # all comment", []),
        ("session add A --title Issue#3", ["session", "add", "A", "--title", "Issue#3"]),
        (
            """award 'A B' dialog --quote "# it's “so”" """,
            ["award", "A B", "dialog", "--quote", "# it's “so”"],
        ),
        (r"import rolls C:\Users\Ana\rolls.csv", ["import", "rolls", r"C:\Users\Ana\rolls.csv"]),
        (r'\\nas\share\a "\\nas\my share\b"', [r"\\nas\share\a", r"\\nas\my share\b"]),
        (r"--sheet=..\cast\nova.toml D:\#1.csv", [r"--sheet=..\cast\nova.toml", r"D:\#1.csv"]),
        (r"O\'Neil Ice\ Bridge C:\\x\\y", ["O'Neil", "Ice Bridge", r"C:\x\y"]),
        (r'"say \"hi\" \o/"', [r'say "hi" \o/']),
        ("roll\xa0A\t5\r\n", ["roll", "A", "5"]),
    ],
)
def test_a_line_is_split_as_a_shell_would(line, words):
    assert words_of(line) == words


def test_any_quoted_words_come_back():
    rng = random.Random(1)
    for _ in range(300):
        words = ["".join(rng.choices("a #'\"\\é“", k=rng.randint(0, 5))) for _ in range(3)]
        assert words_of(shlex.join(words)) == words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll A 101", "1 to 100"),
        ("roll B 5", "no character"),
        ("roll A five", "whole number"),
        ("roll A 5 --colour red", "No such option"),
        ("roll A 5 --help", "No such option"),
        ("roll A 5 --dry-run", "on `batch` itself"),
        ("standings", "only commands that write"),
        ("batch -", "only commands that write"),
        ("My campaign", "no command"),
        ("character add O'Neil --player P", "double quotes"),
        ("character add “Nova” --player P", "quote mark"),
        ("spend A 1 hint", "plays the Plot game"),
        ("roll A" + " 5" * 20_000, "characters long"),
    ],
    ids=lambda value: value[:20],
)
def test_one_bad_line_is_named_and_nothing_is_written(gm, line, cause):
    message = gm.refused("batch -", f"character add A --player P\n\n{line}\nroll A 5")
    assert "Line 3: " in message
    assert cause in message


def test_fuzzed_scripts_are_run_or_cleanly_refused(sample):
    rng, statuses = random.Random(2), set()
    lines = [
        "roll Nova 5 --spend 1 --on 2026-03-20",
        "rate Tinker --peer 1,2,3",
        "void 79 --reason r",
        "grant Nova -5 --reason r",
        "buy Nova ally X --resources 4",
        "rules set stunt.fee 3 --from 2026-04",
    ]
    for _ in range(200):
        words = rng.choice(lines).split()
        words[rng.randrange(len(words))] = rng.choice(
            ["", "''", "0", "-1", "9" * 10, "²", "--", "--replaces 1", "é", "1-2", "'"]
        )
        statuses.add(sample.run("batch - --dry-run", " ".join(words)).exit_code)
    assert statuses == {0, 1}


def test_lines_take_the_batchs_details_but_not_each_others(gm):
    gm("character add A --player P")
    script = (
        "\ufeffplotledger roll A 1 --note x\r\nroll A 2 --note y\r\nROLL a 3 --on '4 March 2026'"
    )
    gm.script(script, "--on 2026-03-05 --note z")
    rows = [(row["on"], row["note"]) for row in gm.json("log --kind roll")["entries"]]
    assert rows == [("2026-03-05", "x"), ("2026-03-05", "y"), ("2026-03-04", "z")]


def test_a_second_producers_ballot_on_one_line_is_not_dropped_unseen(gm):
    gm.script("character add A --player P\nsession add A\nsession add A")
    line = "rate A --producer 3,3,3 --producer 4,4,4"
    assert "Give --producer only once" in gm.refused(line)
    assert "Line 2: Give --producer" in gm.refused("batch -", f"rate A --producer 2,2,2\n{line}")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ωmega", "utf-8"), ("Ωmega", "utf-8-sig"), ("Ωmega", "utf-16"), ("Zoë’s", "cp1252")],
)
def test_a_script_is_read_in_the_encoding_that_it_was_saved_in(gm, name, encoding):
    Path("cast.txt").write_text(f"character add {name} --player P\n", encoding)
    gm("batch cast.txt")
    assert list(gm.standings()) == [name]


def test_valid_utf_8_is_utf_8_however_it_looks():
    rng = random.Random(1)
    ranges = (1, 0x7E), (0xA0, 0x2FF), (0x370, 0x3000), (0x1F300, 0x1F600)
    for _ in range(500):
        text = "".join(chr(rng.randint(*rng.choice(ranges))) for _ in range(rng.randint(1, 30)))
        for whole in text, f"# coding: cp1252\n{text}":
            assert decoded(whole.encode(), "script") == whole


@pytest.mark.parametrize(
    ("line", "times", "most_read"),
    [("roll A" + " 50" * 6400, 500, 79), ("roll A 5", 500_001, 0), ("void" + " 1-99999" * 9, 9, 1)],
    ids=["long lines", "many lines", "long runs"],
)
def test_a_script_of_too_many_entries_is_refused_before_it_is_all_read(
    gm, monkeypatch, line, times, most_read
):
    read, parse = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda *given: read.append(1) or parse(*given))
    assert "at most 500,000 entries" in gm.refused("batch -", f"{line}\n" * times)
    assert len(read) == most_read


def test_the_limit_holds_for_imports_and_programs_too(sample, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ENTRIES", 2)
    Path("rolls.csv").write_text("Date,Character,Value\n" + "2026-03-20,Nova,50\n" * 3)
    assert "at most 2 entries" in sample.refused("import rolls rolls.csv")
    with Ledger(sample.location) as ledger, pytest.raises(Refusal, match="at most 2 entries"):
        ledger.write(plot.roll("Nova", 1, 2, 3))


def test_a_long_script_still_shows_how_each_roll_came_out(sample):
    lines = [*["roll Nova 5"] * 20, "roll Nova 70 --trait Flight", "roll Wren"]
    script = "\n".join([*lines, "stunt Nova Dive --power Flight --roll 3"])
    shown = sample("batch - --on 2026-03-30 --dry-run", script)
    assert "#111  2026-03-30  Nova rolled Flight 70: Yellow" in shown
    assert "#113  2026-03-30  Nova tried Dive, rolling 3: White" in shown
    assert "#91 " not in shown
    assert [each["entry"] for each in sample.script(script)["results"]] == [111, 112, 113]
