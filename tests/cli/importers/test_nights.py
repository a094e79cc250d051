"""A die counts once, on its session's date, whether it is typed or imported first."""

from datetime import UTC, date, datetime

import pytest

from plotledger.ledger import Ledger, commands
from plotledger.ledger.games.plot import commands as plot
from tests.cli.importers import files
from tests.cli.importers.files import MAP, bring, die, message, roll, save
from tests.running import GM

STUNT = "stunt Nova Dive --power Flight --roll 19"


def table_of(*times, face=19):
    return "Date,Character,Value\n" + "".join(f"{time},Nova,{face}\n" for time in times)


def days(gm):
    rows = gm.json("log --kind roll --kind stunt")["entries"]
    return sorted(row["on"] for row in rows if row["status"] == "live")


@pytest.mark.parametrize("typed", ["roll Nova 19", "roll Nova 19 --trait Flight --spend 1", STUNT])
@pytest.mark.parametrize("logged", ["2026-03-31 22:00", "2026-04-01 00:20", "2026-04-01 04:59"])
@pytest.mark.parametrize("order", ["sti", "sit", "ist", "ti", "it"])
def test_a_typed_die_and_its_twin_count_once_in_any_order(table, typed, logged, order):
    steps = {
        "s": "session add Nova --on 2026-03-31",
        "t": f"{typed} --on 2026-03-31",
        "i": f"import rolls {save(table_of(logged))}",
    }
    receipts = [table.json(steps[step]) for step in order]
    assert len(receipts[-1]["twins"]) == 1
    assert (table.json(steps["i"])["entries"], days(table)) == ([], ["2026-03-31"])
    assert (table.dice(), table.json("verify")["ok"]) == ({"Ana": (1, 19)}, True)


def test_a_night_ends_at_five_and_a_bare_date_is_no_midnight(table):
    report = bring(
        table, table_of("2026-03-05 04:59", "2026-03-05 05:00", "2026-03-05", "2026-03-07 01:00")
    )
    assert days(table) == ["2026-03-04", "2026-03-05", "2026-03-05", "2026-03-07"]
    assert report["without_session"] == 3


def test_a_time_with_full_stops_is_the_same_time(table):
    bring(table, table_of("2026-03-05 04.59", "5.3.2026 18.30.10"), "--dates dmy")
    assert days(table) == ["2026-03-04", "2026-03-05"]
    assert bring(table, table_of("2026-03-05 04:59", "2026-03-05 18:30"))["already"] == 2


def test_the_nights_of_two_sessions_in_a_row_are_kept_apart(table):
    table.script("session add Nova\nroll Nova 19", "--on 2026-03-05")
    assert bring(table, table_of("2026-03-05 00:20"))["new"] == 1


@pytest.mark.parametrize(("hour", "day"), [(0, 4), (4, 4), (5, 5)])
def test_an_entry_with_no_date_belongs_to_the_session_that_is_still_running(hour, day):
    now = datetime(2026, 3, 5, hour, 20, tzinfo=UTC)
    with Ledger.create("night", "T", clock=lambda: now) as ledger:
        ledger.write(plot.add_character(plot.OpeningSheet("Nova", "Ana")))
        assert ledger.write(plot.roll("Nova", 1)).entries[0].on == date(2026, 3, 5)
        ledger.write(commands.add_session("Nova"), on=date(2026, 3, 4))
        assert ledger.write(plot.roll("Nova", 2)).entries[0].on == date(2026, 3, day)


def test_a_die_that_was_typed_after_midnight_meets_its_twin_of_the_evening():
    with Ledger.create(
        "night", "T", clock=lambda: datetime(2026, 3, 5, 0, 30, tzinfo=UTC)
    ) as ledger:
        ledger.write(plot.add_character(plot.OpeningSheet("Nova", "Ana")))
        ledger.write(plot.roll("Nova", 19))
    assert bring(GM("night"), table_of("2026-03-04 23:50"))["twins"] == [3]


def test_each_imported_die_is_taken_once_and_only_by_a_typed_one_like_it(table):
    bring(table, table_of("2026-03-04"))
    for line in "Zoë 19 --on 2026-03-04", "Nova 20 --on 2026-03-04", "Nova 19 --on 2026-03-05":
        assert "twin" not in table.json(f"roll {line} --dry-run")
    table("roll Nova 19 --another-die --on 2026-03-04")
    assert "counted once, as typed: entry 5" in table("roll Nova 19 19 --on 2026-03-04")
    assert table.dice() == {"Ana": (3, 57)}


def test_a_correction_can_meet_a_twin_but_not_a_second_one(table):
    table("roll Nova 91 --on 2026-03-04")
    bring(table, table_of("2026-03-04", "2026-03-04"))
    table("roll Nova 19 --replaces 5 --reason swapped")
    table("roll Nova 19 --trait Flight --replaces 5 --reason trait")
    assert table.dice() == {"Ana": (2, 38)}


def test_undoing_either_side_of_a_pair_leaves_the_other(table):
    bring(table, table_of("2026-03-04", "2026-03-05"))
    first = table.script(STUNT, "--on 2026-03-04")["entries"][0]
    assert "already in the book" in table.refused("batch - --on 2026-03-04", STUNT)
    second = table.script(f"{STUNT} --spend 1", f"--replaces {first} --reason Plot")["entries"][0]
    assert table.dice() == {"Ana": (2, 38)}
    table(f"void {second} --commit --reason undo")
    table(f"void {first} --commit --reason undo")
    assert (table.dice(), table.standings()["Nova"][0]) == ({"Ana": (2, 38)}, 30)
    table(f"{STUNT} --on 2026-03-04")
    table("void 5 --commit --reason 'wrong file'")
    assert (table.dice(), table.standings()["Nova"][0]) == ({"Ana": (1, 19)}, 20)


def test_a_store_a_typed_die_and_the_text_log_count_once(table):
    bring(table, files.store(message("a", roll(die(19)))), MAP)
    table("roll Nova 19 --on 2026-03-04")
    report = bring(table, files.text_log("1d100 = 19 = 19", "1d100 = 19 = 19"), MAP)
    assert (report["new"], table.dice()) == (1, {"Ana": (2, 38)})


def test_rolls_on_days_with_no_session_can_be_left_out_before_or_after(table):
    line = f"import rolls {save(table_of('2026-03-04', '2026-03-09', '2026-03-10'))}"
    assert "again with --sessions-only." in table(f"{line} --dry-run")
    said = table(line)
    assert "no session: 2 of the new rolls" in said
    assert "--sessions-only --replaces 7 --reason" in said
    report = table.json(f"{line} --sessions-only --replaces 7 --reason idle")
    assert (report["skipped_because"], days(table)) == (
        {"on a day with no session": 2},
        ["2026-03-04"],
    )


def test_a_text_log_is_in_the_zone_that_the_gm_gives(table):
    log = files.text_log("1d100 = 19 = 19").replace("3/4/2026", "3/31/2026")
    assert "no time zone" in table.refused(f"import rolls {save(log)} {MAP} --timezone Mars")
    bring(table, log, f"{MAP} --timezone Pacific/Honolulu")
    assert (days(table), bring(table, log)["entries"]) == (["2026-04-01"], [])


@pytest.mark.parametrize("order", ["ti", "it"])
@pytest.mark.parametrize(
    ("correction", "dice"),
    [("Zoë", {"Ana": (1, 19), "José": (1, 19)}), ("Nova 91", {"Ana": (2, 110)})],
)
def test_a_typed_die_that_proves_to_be_another_gives_its_twin_back(table, order, correction, dice):
    log = f"import rolls {save(files.store(message('a', roll(die(19)))))} {MAP}"
    steps = {"t": "roll Nova 19 --on 2026-03-04", "i": log}
    typed = {step: table.json(steps[step]) for step in order}["t"]["entries"][0]
    fix = table.json(f"roll {correction} --replaces {typed} --reason slip")["entries"][0]
    assert (table.json(log)["entries"], table.dice()) == ([], dice)
    table(f"void {fix} --commit --reason undo")
    assert (table.json(log)["entries"], table.dice()) == ([], {"Ana": (1, 19)})


def test_another_die_stays_another_when_it_is_corrected(table):
    bring(table, table_of("2026-03-04"))
    table("roll Nova 19 --another-die --on 2026-03-04")
    table("roll Nova --trait Flight --replaces 6 --reason trait")
    assert table.dice() == {"Ana": (2, 38)}


@pytest.mark.parametrize("step", [1, -1])
def test_a_die_of_the_small_hours_may_be_typed_with_its_calendar_date(table, step):
    lines = "roll Nova 19 --on 2026-03-05", f"import rolls {save(table_of('2026-03-05 00:20'))}"
    for line in lines[::step]:
        table(line)
    assert table.dice() == {"Ana": (1, 19)}


@pytest.mark.parametrize("order", ["si", "is", "isi"])
def test_a_die_of_the_small_hours_counts_in_its_sessions_month_in_any_order(table, order):
    rolls = save(table_of("2026-04-01 00:30", "2026-04-01 21:00"))
    for step in order:
        table({"s": "session add Nova --on 2026-03-31", "i": f"import rolls {rolls}"}[step])
    assert days(table) == ["2026-03-31", "2026-04-01"]
    assert table.dice("--as-of 2026-03") == {"Ana": (1, 19)}
    assert table.json("verify")["ok"]


def test_undoing_the_session_puts_such_a_die_back(table):
    bring(table, table_of("2026-04-01 00:30"))
    table("session add Nova --on 2026-03-31")
    table("undo")
    assert days(table) == ["2026-04-01"]
    assert bring(table, table_of("2026-04-01 00:30"))["new"] == 0


def test_a_die_that_could_not_be_a_day_earlier_does_not_stop_the_session(table):
    table("character add Kid --player Kim --on 2026-04-01")
    spent = bring(table, table_of("2026-04-01 00:30") + "2026-04-01 00:40,Kid,7\n")["entries"][0]
    table(f"roll Nova 19 --replaces {spent} --trait Flight --spend 2 --reason spent")
    table("session add Nova --on 2026-03-31")
    assert days(table) == ["2026-04-01", "2026-04-01"]
