import random
import shlex

import pytest

from plotledger.cli.commands.batch import words_of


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
