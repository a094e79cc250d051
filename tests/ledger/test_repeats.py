from pathlib import Path

import pytest

from plotledger.ledger import Ledger, Refusal, commands, reports
from plotledger.ledger.games.plot import commands as plot
from tests import tampering
from tests.running import GM

NIGHT = "grant A 5 --reason heroics\nroll A 57\nroll A\n"
DAY = "--on 2026-03-14"


@pytest.fixture
def cast(location):
    gm = GM(location).start()
    gm.script("character add A --player P --power Flight=9\ncharacter add B --player Q")
    return gm


def test_a_script_counts_once_for_a_date_unless_it_is_meant_again(cast):
    cast.script(NIGHT, DAY)
    assert "already in the book for 2026-03-14" in cast.refused(f"batch - {DAY}", NIGHT)
    assert "--again" in cast.refused(f"batch - {DAY} --dry-run", NIGHT)
    cast.script(NIGHT, f"{DAY} --again")
    cast.script(NIGHT, "--on 2026-03-21")
    assert cast.standings()["A"] == (15, 15)


@pytest.mark.parametrize(
    ("retyped", "options"),
    [
        ("# Tonight\r\n\r\nplotledger grant a --reason heroics 5\r\nROLL a 57\r\nroll A", DAY),
        (NIGHT.replace("\n", f" {DAY}\n"), ""),
        (NIGHT, f"{DAY} --reason late --note again"),
        (NIGHT, f"{DAY} --reason heroics"),
        (f"{NIGHT}import rolls rolls.csv", DAY),
    ],
    ids=[
        "saved otherwise",
        "dated line by line",
        "with a reason",
        "with a line's reason",
        "with an import",
    ],
)
def test_the_same_script_is_known_however_it_is_saved_or_dated(cast, retyped, options):
    Path("rolls.csv").write_text("Date,Character,Value\n2026-03-14,A,8")
    cast.script(NIGHT, DAY)
    assert "already in the book" in cast.refused(f"batch - {options}", retyped)


def test_a_script_with_one_dated_line_is_not_paid_again_on_another_day(cast):
    script = "roll A 5\ngrant A 5 --reason r --on 2026-01-10"
    cast.script(script, DAY)
    assert "for 2026-01-10" in cast.refused("batch - --on 2026-04-01", script)


def test_a_script_that_was_undone_can_be_run_again_until_it_is_brought_back(cast):
    cast.script(NIGHT, DAY)
    cast("void 5 --reason slip")
    assert "already in the book" in cast.refused(f"batch - {DAY}", NIGHT)
    undo = cast.json("void 4 --commit --reason slip")["entries"][0]
    assert cast(f"batch - {DAY} --dry-run", NIGHT)
    cast(f"void {undo} --commit --reason 'it was right'")
    assert "already in the book" in cast.refused(f"batch - {DAY}", NIGHT)
    cast.script(NIGHT, "--replaces 4 --reason redo")
    assert cast.standings()["A"] == (5, 5)


def test_a_script_that_is_corrected_twice_counts_once(cast):
    cast("grant B 1 --reason gift")
    number = cast.script("grant A 5\ngrant B 2 --replaces 4", f"{DAY} --reason Ferry")["entries"][0]
    for amount, day in (6, "--on 2026-03-15"), (7, ""), (8, ""):
        receipt = cast.script(f"grant A {amount}", f"--replaces {number} --reason Typo {day}")
        number = receipt["entries"][-1]
        assert cast.standings() == {"A": (amount, amount), "B": (1, 1)}
    last = cast.json("statement A")["rows"][-1]
    assert (last["on"], last["description"]) == ("2026-03-15", "Granted 8 (Ferry)")


def test_a_script_is_known_after_its_entries_move_or_a_session_is_added(cast):
    script = "grant A 5 --reason r\nrate A --peer 3,3,3"
    cast(f"session add A B {DAY}")
    cast.script(script, DAY)
    cast("session add A B --on 2026-03-21")
    assert "already in the book" in cast.refused(f"batch - {DAY}", script)
    cast("grant A 5 --replaces 5 --on 2026-04-02 --reason 'wrong day'")
    assert "for 2026-04-02" in cast.refused("batch - --on 2026-04-02", script)


def test_the_same_ballots_for_another_session_of_the_day_are_no_repeat(cast):
    cast.script("session add A\nsession add A", DAY)
    for session in 1, 2:
        assert cast.script(f"rate A --session {session} --producer 3,3,3")["seal"]


def test_scripts_that_differ_only_in_a_score_or_a_reason_are_not_the_same(cast):
    cast(f"session add A B --guests 3 {DAY}")
    for script in "rate A --peer 1,2,3", "rate A --peer 1,2,4", "grant A 1 --reason x":
        cast.script(script)
        assert "already in the book" in cast.refused("batch -", script)
    assert cast.script("grant A 1 --reason y")["entries"] == [8]


def test_the_key_in_the_players_copy_says_nothing_of_the_scores():
    keys = set()
    for scores in "2,2,2", "4,3,4":
        gm = GM(scores).start()
        gm("character add A --player P")
        gm.script(f"session add A\nrate A --producer {scores}", DAY)
        keys.add(tampering.state(scores, 3).partition(b'"key":')[2])
    assert len(keys) == 1
    assert keys != {b""}


def test_an_import_in_a_script_can_bring_more_rolls_for_the_same_day(cast):
    for faces in (8,), (8, 9):
        rows = "".join(f"2026-03-14,A,{face}\n" for face in faces)
        Path("rolls.csv").write_text(f"Date,Character,Value\n{rows}")
        cast.script("import rolls rolls.csv")
    assert cast.dice() == {"P": (2, 17)}


def test_a_session_counts_once_unless_it_is_meant_again(cast):
    cast(f"session add A B --title Fog {DAY}")
    for line in "A B --title Fog", "b a --title FOG --guests 1":
        assert "Session 1 (entry 4)" in cast.refused(f"session add {line} {DAY}")
    assert "--again" in cast.refused(f"batch - {DAY}", "roll A 5\nsession add A B --title Fog")
    others = [
        f"A B {DAY}",
        f"A --title Fog {DAY}",
        "A B --title Fog",
        f"A B --title Fog {DAY} --again",
    ]
    assert [cast.event(f"session add {line}")["session"] for line in others] == [2, 3, 4, 5]


def test_sessions_may_repeat_inside_one_script_and_after_a_void(cast):
    twice = "session add A\nsession add A"
    cast.script(twice, DAY)
    cast("session add A --guests 1 --replaces 5 --reason 'a guest came'")
    assert "--again" in cast.refused(f"batch - {DAY}", twice)
    cast.script(twice, "--replaces 4 --reason redo")
    cast.script(twice, f"{DAY} --again")
    assert "--again" in cast.refused("session add A --replaces 4 --reason 'bring it back'")
    other = cast.json("session add A")["entries"][0]
    assert "--again" in cast.refused(f"session add A {DAY} --replaces {other} --reason r")


def losing_one_race(location):
    """Dice that let another writer in first, the first time that they are rolled."""
    rivals = [commands.grant("B", 1)]

    def dice(_sides):
        with Ledger(location) as other:
            while rivals:
                other.write(rivals.pop(), reason="first")
        return 50

    return dice


def test_commands_from_a_generator_survive_a_lost_race(cast):
    cast("session add A B")
    rate = plot.rate("A", peers=(map(int, each) for each in ["345"]))
    lines = (each for each in [plot.roll("A"), rate])
    with Ledger(cast.location, dice=losing_one_race(cast.location)) as ledger:
        entries = ledger.write(commands.together(lines)).entries
    assert [entry.number for entry in entries] == [6, 7]
    assert entries[1].ballots.peers == ((3, 4, 5),)


def test_of_two_racing_runs_of_a_script_one_is_refused(cast):
    runs = []

    def dice(_sides):
        runs.append(runs or cast.script("roll A"))
        return 50

    with Ledger(cast.location, dice=dice) as ledger, pytest.raises(Refusal, match="already in"):
        ledger.write(commands.script([plot.roll("A")]))
    assert cast.dice()["P"][0] == 1


def test_a_commit_with_a_key_is_written_once_even_after_it_is_undone(location):
    gm = GM(location).sample()
    with Ledger(location) as ledger:
        first = ledger.write(plot.roll("Nova"), key="Message-7", author="Ana")
        gm("void 91 --reason slip")
        again = ledger.write(plot.roll("Nova"), key="Message-7", key_after=90)
        other = ledger.write(plot.roll("Nova"), key="message-7")
    assert (again.repeated, again.seal) == (True, first.seal)
    assert (again.entries[0].event, again.entries[0].author) == (first.entries[0].event, "Ana")
    assert (other.repeated, other.entries[0].number) == (False, 93)
    assert "Message-7" not in gm("export -")


def test_a_repeated_receipt_still_names_a_character_whom_it_voided(gm):
    gm("character add Ghost --player P --balance 5")
    with Ledger(gm.location) as ledger:
        void = commands.void(ledger.read().character("Ghost")).using(reason="Never played")
        first, again = (reports.receipt(ledger.write(void, key="Once")) for _ in range(2))
    assert [*again.knock_on.totals] == [*first.knock_on.totals] == ["Ghost"]
