"""What lines at the prompt write. They come through a pipe here."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from plotledger.ledger import Ledger, commands, reports
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.table import SessionInPlay


def written(gm, after=7):
    return gm.json("log")["entries"][after:]


def said(gm, after=7):
    return [row["description"] for row in written(gm, after)]


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("n 57 00 b 33", ["Nova rolled 57", "Nova rolled 100", "Basalt rolled 33"]),
        ("NOVA 57,12", ["Nova rolled 57", "Nova rolled 12"]),
        ("volt 5 caro 6 captain volt 7", [f"Captain Volt rolled {n}" for n in (5, 6, 7)]),
        ("nad 5", ["Nadia rolled 5"]),
        ("agent 13 57", ["Agent 13 rolled 57"]),
        ("agent 13 trick 2 57", ["Agent 13 rolled Trick 2 57: Green on Good"]),
        ("n fl 57", ["Nova rolled Flight 57: Green on Remarkable"]),
        ("n cold gen 57", ["Nova rolled Cold Generation 57: Green on Excellent"]),
        ("n gen 57", ["Nova rolled Cold Generation 57: Green on Excellent"]),
        ("n amazing 57", ["Nova rolled 57: Yellow on Amazing"]),
        ("n fl 57 +2", ["Nova rolled Flight 57, 77 with 2 Plot: Yellow on Remarkable"]),
        ("n fl -2CS 57", ["Nova rolled Flight 57: Green on Good"]),
        ("n fl 57 --shift 2", ["Nova rolled Flight 57: Yellow on Amazing"]),
        ("n 4 b str 61", ["Nova rolled 4", "Basalt rolled Strength 61: Yellow on Incredible"]),
        ("plotledger roll n 5  # a comment", ["Nova rolled 5"]),
        ("Award n dialog", ["Nova had quotable dialog"]),
    ],
)
def test_a_line_is_one_commit_on_the_sessions_date(table, line, entries):
    table("play", f"{line}\n")
    assert said(table) == entries
    assert {row["on"] for row in written(table)} == {"2026-03-14"}
    with Ledger(table.location) as ledger:
        assert len(ledger.book().commit_of(8)) == len(entries)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("n 57 b 101", "not 101"),
        ("n 57 zed 3", "no character called 'zed'"),
        ("n f 57", "could be Fighting or Flight"),
        ("n swim 57", "no trait called 'swim'"),
        ("b 3 n fl +", "a line of its own"),
        ("n fl 48 + b 3", "a line of its own"),
        ("n fl 10 +2 --note", "requires an argument"),
        ("n 4 b 5 --shift 1", "No such option"),
        ("ag 13 57", "could be a die, or part of Agent 13"),
        ("n", "What did Nova roll?"),
        ("57", "starts with a character or a command"),
        ("n fl 57 -3", "'-3' means nothing"),
        ("n fl 57 +1 +2", "takes one spend"),
        ("n 57 58 +1", "Only one die"),
        ("volt str 5 +3", "cannot afford"),
        ("standngs", "Did you mean `standings`?"),
        ("roll n --nope", "No such option"),
        ("n 'fl 57", "quotation"),
        ("serve", "window of its own"),
        ("--ledger other.ledger standings", "one ledger"),
        ("play --session 9", "no session 9"),
        ("n \x1b[2J 5", "no trait"),
    ],
)
def test_a_bad_line_costs_only_itself(table, line, cause):
    result = table.run("play", f"b 1\n{line}\nb 2\n")
    assert (result.exit_code, said(table)) == (1, ["Basalt rolled 1", "Basalt rolled 2"])
    assert result.stderr.startswith("Error: Line 2: ")
    assert cause in result.stderr
    assert "\x1b" not in result.output


def test_a_file_from_windows_and_a_line_that_is_not_text(table):
    result = table.run("play", b"\xef\xbb\xbfn 1\r\n\r\nn\xff 2\r\nn 3\r\nquit\r\nn 4\r\n")
    assert (result.exit_code, said(table)) == (1, ["Nova rolled 1", "Nova rolled 3"])


def test_a_feat_says_what_each_better_colour_would_have_needed(table):
    assert "Yellow would have needed 1 Plot and Red 4." in table("play", "n fl 57")
    assert table.json("roll Nova 57 --trait Flight")["better_colours"] == {"Yellow": 1, "Red": 4}


def test_a_stunt_that_was_tried_before_is_rolled_by_its_name(table):
    table("play", "stunt n 'Ice Bridge' --power cold --roll 96\nn bridge 62 +1\n")
    assert [row["event"]["success"] for row in written(table)] == [True, True]
    assert table.standings()["Nova"][0] == 39


@pytest.mark.parametrize(
    ("lines", "spend"),
    [
        ("n fl +\n57\n2\n", 3),
        ("n fl +\n57\n\n", 1),
        ("n fl +\n57\n", 1),
        ("n fl 57 +\n3\n", 4),
        ("n fl +\n# The die:\n57\n1  # enough\n", 2),
        ("n fl +2\n57\n1\n", 3),
        ("roll n --trait fl --spend\n57\n+2\n", 3),
        ("stunt n Dive --power fl --spend\n57\n3\n", 4),
        ("stunt n Dive --power fl --roll 57 --spend\n3\n", 4),
    ],
)
def test_plot_on_the_tables_die_is_one_entry_with_no_reason(table, lines, spend):
    assert "more Plot" in table("play", lines)
    [row] = written(table)
    assert (row["event"]["natural"], row["event"]["spend"]) == (57, spend)
    assert (row["reason"], row["replaces"], row["event"].get("drawn")) == ("", None, None)


@pytest.mark.parametrize("lines", ["n fl +\nb 5\n", "n fl +\n\n0\nb 5\n"])
def test_without_a_die_the_program_rolls_and_the_next_line_is_still_run(table, lines):
    table("play", lines)
    feat, bare = (row["event"] for row in written(table))
    assert (feat["drawn"], feat["spend"], bare["natural"]) == (True, 1, 5)


@pytest.mark.parametrize(
    ("lines", "cause", "spends"),
    [
        ("n fl +\n570\n", "1 to 100", []),
        ("n fl +\n57\n5\n", "4 more is enough", [1]),
        ("volt str +\n10\n2\n", "the 1 that is left", [1]),
        ("agent str +\n", "cannot afford", []),
    ],
)
def test_a_bad_answer_takes_no_more_than_was_announced(table, lines, cause, spends):
    result = table.run("play", lines)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert [row["event"]["spend"] for row in written(table)] == spends


def test_plot_past_the_highest_result_is_pointed_out(table):
    assert "2 of the Plot on entry 8 changed nothing" in table("play", "n fl 95 +3")
    assert "changed nothing" not in table("play", "n fl 00 +1\nn 71 +3")
    script = "roll Nova 5\n" * 20 + "roll Nova 85 --spend 3"
    assert table.script(script)["wasted_plot"] == [{"entry": 31, "plot": 1}]


def test_a_correction_and_a_given_date_keep_their_own(table):
    table("play", "n 5 --on 2026-03-10\nn 6 --replaces 8 --reason slip\nroll n --use 9 --trait fl")
    assert {row["on"] for row in written(table)} == {"2026-03-10"}


def test_a_session_that_is_added_or_chosen_is_the_one_in_play(table):
    lines = "session add nov nad --on 2026-03-21\nna 1\nplay --session 1\nn 2\nrate n --peer 3,3,3"
    assert "This is session 2, and entries are dated 2026-03-21." in table("play", lines)
    assert [row["on"][5:] for row in written(table)] == ["03-21", "03-21", "03-14", "03-14"]
    table("play --session 1", "n 3\nsession add nova\nn 4")
    today = datetime.now(UTC).date().isoformat()
    assert [row["on"] for row in written(table, 11)] == ["2026-03-14", today, today]


def test_options_belong_to_every_roll_of_a_line(table):
    assert "Dry run" in table("play", "n 1 b 2 --dry-run")
    table("play", "n 1 b 2 --on 2026-03-02 --note late")
    assert [(row["on"], row["note"]) for row in written(table)] == [("2026-03-02", "late")] * 2


def test_a_players_name_is_never_taken_for_anothers_character(table):
    table.script(
        "character add Anaconda --player Flo\nsession add Nova Anaconda", "--on 2026-03-15"
    )
    result = table.run("play", "ana 5\naward ana commentary")
    assert "could be Nova or Anaconda" in result.stderr
    assert said(table, 9) == ["Nova had quotable commentary"]


def test_an_offer_counts_only_the_plot_that_there_was_on_the_day(table):
    table("grant volt 30 --reason story --on 2026-03-20")
    assert "Plot left: 1." in table("play", "volt str +\n10\n1")


def test_a_script_on_standard_input_takes_the_rest_of_the_pipe(table):
    table("play", "n 1\nbatch - --on 2026-03-14\nroll Basalt 2\n")
    assert said(table) == ["Nova rolled 1", "Basalt rolled 2"]


def test_a_session_that_is_not_there_is_refused_at_once(table):
    assert "no session 4" in table.refused("play --session 4", "n 5")


class Clock:
    now = datetime(2026, 3, 14, 20, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def evening():
    clock = Clock()
    with Ledger.create("evening.ledger", "Test", clock=clock) as ledger:
        ledger.write(plot.add_character(plot.OpeningSheet("Nova", "Ana")))
        ledger.write(commands.add_session("Nova"))
        yield ledger, clock


def test_the_date_is_kept_past_midnight_and_last_weeks_session_is_not_taken_up(evening):
    ledger, clock = evening
    running = SessionInPlay(ledger)
    clock.now += timedelta(hours=12)
    ledger.write(plot.roll("Nova", 5), author="Ana")
    running.refresh(ledger)
    assert (running.on, SessionInPlay(ledger).on) == (date(2026, 3, 14), None)
    assert running.take_news() == ["#4  2026-03-15  Nova rolled 5 [by Ana]"]
    ledger.write(commands.add_session("Nova"))
    running.refresh(ledger)
    assert running.take_news()[-1] == "This is session 2, and entries are dated 2026-03-15."


def test_news_holds_no_score_and_an_import_is_only_counted(evening):
    ledger, _ = evening
    running = SessionInPlay(ledger)
    ledger.write(plot.rate("Nova", producer=(2, 3, 4)), note="Ben's idea")
    running.refresh(ledger)
    assert running.take_news() == [
        "#4  2026-03-14  Nova was rated for session 1 by Producer [by gm]"
    ]
    ledger.write(plot.roll("Nova", *[5] * 60))
    running.refresh(ledger)
    assert running.take_news() == ["Others wrote entries 5-64."]


def test_an_undated_entry_says_its_date_only_just_after_a_back_dated_session(evening):
    ledger, clock = evening

    def receipt(**details):
        return str(reports.receipt(ledger.write(plot.roll("Nova", 5), **details)))

    assert "no date" not in receipt()
    clock.now += timedelta(days=9)
    ledger.write(commands.add_session("Nova"), on=date(2026, 3, 21))
    assert "entry 6 got 2026-03-23, though session 2 was on 2026-03-21." in receipt()
    assert "no date" not in receipt(on=date(2026, 3, 23))
    clock.now += timedelta(hours=7)
    assert "no date" not in receipt()


@pytest.mark.parametrize("seed", range(3))
def test_the_prompt_writes_what_the_commands_would(table, seed):
    rng, short, long = random.Random(seed), [], []
    for _ in range(30):
        die, spend, shift = rng.randint(1, 100), rng.randint(0, 1), rng.randint(-2, 2)
        trait = rng.choice(["Flight", "Cold Generation", "Psyche"])
        words = [trait[: rng.randint(3, 9)].lower(), f"+{spend}" * spend, f"{shift:+}cs"]
        short.append(f"{'nova'[: rng.randint(1, 4)]} {' '.join(rng.sample(words, 3))} {die}")
        long.append(f"roll Nova {die} --trait '{trait}' --spend {spend} --shift {shift}")
    table("play", "\n".join(short))
    table.script("\n".join(long), "--on 2026-03-14")
    events = [row["event"] for row in written(table)]
    assert events[:30] == events[30:]


@pytest.mark.parametrize(
    ("game", "cast", "line", "facts"),
    [
        (
            "plops",
            "--balance 5 --stat Strength=1 --focus 'Star Pilot=1' --skill Docking=2",
            "z str pilot dock + 1234 5,6 12",
            {"stat": "Strength", "focus": "Star Pilot", "boosts": 1, "total": 26},
        ),
        ("plops", "--balance 5", "z 1 2 3 4", {"total": 10}),
        (
            "excelsior",
            "--attribute Strength=3",
            "z str 6,2 14 6,3 --against 2",
            {"dice": [6, 2, 1, 4], "null": [6, 3], "against": 2},
        ),
        ("excelsior", "--attribute Strength=3", "z str", {"trait": "Strength", "drawn": True}),
        ("excelsior", "--attribute Strength=3", "z str 6214", {"dice": [6, 2, 1], "null": [4]}),
        ("astrocross", "", "z crit fail 7 3 5", {"result": "Crit Fail", "dice": [7, 3, 5]}),
    ],
)
def test_each_game_has_its_own_short_form(blank, game, cast, line, facts):
    blank.start(game).script(f"character add Zed --player P {cast}\nsession add Zed")
    assert "undo" in blank("play", f"{line}\nhelp")
    [row] = written(blank, 3)
    assert {key: row["event"][key] for key in facts} == facts
    assert "Line 1" in blank.refused("play", "z nonsense 1")


FIGHTS = {
    "excelsior": (
        "--attribute 'Physical Accuracy=3' --attribute 'Physical Resistance=2' --power Lightning=7",
        "--others 2",
        {
            "z vs imp 2 pa light +1 61111 2": "Zed attacked Imp 2 with Lightning",
            "imp pp vs z 11 62": "damage 2",
            "condition 'imp 2' stunned": "Imp 2 is stunned",
        },
    ),
    "plops": (
        "--group Lore=1",
        "--core 2",
        {"imp 2 6 6": "total 12", "z lore vs imp 11111": "total 5, which loses to Imp 2's 12"},
    ),
    "astrocross": (
        "--skill Gunnery=2",
        "--trait AGI=3",
        {
            "z vs imp gun crit fail": "Zed acted against Imp 2 (Gunnery): Crit Fail",
            "imp leaps the gap cyan": "Imp 2 acted (leaps the gap): Cyan",
            "imp fail 2 3": "Imp 2 checked exhaustion, Fail",
            "panels 2": "2 Panels passed",
        },
    ),
}


@pytest.mark.parametrize("game", FIGHTS)
def test_a_fight_is_run_in_short_lines(blank, game):
    cast, foe, lines = FIGHTS[game]
    blank.start(game, "--rule attributes.layout=grid" * (game == "excelsior"))
    blank.script(f"character add Zed --player P {cast}\nsession add Zed --on 2026-03-14")
    typed = "\n".join([f"foe add 'Imp 2' {foe}", *lines, "order"])
    assert "Imp 2 (foe)" in blank("play", typed)
    rows = written(blank, 4)
    assert {row["on"] for row in rows} == {"2026-03-14"}
    for row, expected in zip(rows, lines.values(), strict=True):
        assert expected in row["description"]


@pytest.mark.parametrize("line", ["heal thug 2", "foe remove thug 2", "condition Thug 2"])
def test_a_command_does_not_take_part_of_a_foes_name_for_a_value(blank, line):
    cast = "character add Zed --player P\nsession add Zed\nfoe add Thug\nfoe add 'Thug 2'"
    blank.start("excelsior").script(cast)
    assert "put that in quotes" in blank.refused("play", line)
    assert "no foe called '2'" in blank.refused("foe remove thug 2")
    assert "Thug was given 2" in blank("play", "heal thug -- 2")


def test_undo_after_a_vote_does_not_take_the_line_before_unasked(table):
    lines = "grant nova 5 --reason prize\nrate nova --peer 4,4,5 --by Ben\nundo\n"
    assert "changed only the ballot box" in table.run("play", lines).stderr
    assert table.standings()["Nova"][0] == 65
    table.run("play", "rate basalt --peer 4,4,5 --by Ana\nundo\nundo\n")
    assert table.standings()["Nova"][0] == 60
