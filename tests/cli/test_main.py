import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from plotledger import ledger
from plotledger.cli.main import root
from plotledger.ledger.games import GAMES
from tests import manual, tampering
from tests.running import GM, PLOTLEDGER, unix_only


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_settles_a_dispute_in_a_new_file_each_time(game):
    for name in f"demo-{game}.ledger", f"demo-{game}-2.ledger":
        result = CliRunner().invoke(root, ["demo", "--game", game], catch_exceptions=False)
        assert (result.exit_code, "Replaces entry" in result.output) == (0, True)
        assert GM(name).json("verify")["ok"]


def test_every_command_has_an_example_that_parses():
    for commands in manual.sections().values():
        for name, command in commands.items():
            for example in command.epilog.splitlines()[2:]:
                words = shlex.split(example.partition(f" {name}")[2].partition(">")[0])
                assert isinstance(command.make_context(name, words), click.Context)


@pytest.mark.parametrize(
    ("game", "own", "foreign"), [("plot", "stunts", "episode"), ("plops", "episode", "stunts")]
)
def test_help_lists_the_commands_of_the_ledgers_game(blank, game, own, foreign):
    text = blank.start(game)("--help")
    assert (f"  {own} " in text, f"  {foreign} " in text) == (True, False)
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "status", "hint"),
    [
        ("standigns", 2, "Did you mean 'standings'?"),
        ("standings --ledger x", 2, "before the command"),
        ("verify players.ledger", 2, "--ledger PATH"),
        ("roll Nova --dice 1,2", 2, "plays the Plot game"),
        ("buy Nova gizmo X", 2, "plays the Plot game"),
        ("buy Nova power Gills", 2, "--rank"),
        ("character handover Nova", 2, "--player"),
        ("sheet Nova Basalt", 2, "extra 'Basalt'"),
        ("episode end", 1, "belongs to Plops"),
        ("restore nothing.jsonl", 1, "No such file"),
        ("import rolls campaign.ledger", 1, "is a ledger"),
    ],
)
def test_a_slip_gets_its_status_and_a_hint(sample, line, status, hint):
    result = sample.run(line)
    assert (result.exit_code, hint in result.stderr) == (status, True), result.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("st", "standings statement story stunt stunts"),
        ("roll no", "Nova 'No One'"),
        ("month close 2026-03 --random-choice B", "Basalt"),
    ],
)
def test_completion_offers_commands_and_names(sample, typed, offered):
    sample("character add 'No One' --player P")
    asked = {
        "_PLOTLEDGER_COMPLETE": "bash_complete",
        "COMP_WORDS": f"plotledger {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    done = subprocess.run([PLOTLEDGER], env=os.environ | asked, capture_output=True, text=True)
    assert " ".join(line.removeprefix("plain,") for line in done.stdout.splitlines()) == offered


def on_terminal(line, keys="", **settings):
    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
    environment = os.environ | {"COLUMNS": "80", "TERM": "xterm"} | settings
    process = subprocess.Popen(
        [PLOTLEDGER, *shlex.split(line)],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment,
    )
    os.close(theirs)
    os.write(ours, keys.encode())
    shown = b""
    with pytest.raises((OSError, EOFError)):
        while chunk := os.read(ours, 4096):
            shown += chunk
        raise EOFError
    process.wait()
    os.close(ours)
    return shown.decode()


def test_a_terminal_gets_eighty_columns_and_names_stay_text(sample):
    sample("character rename Nova '[red]Nova[/red] :smile:'")
    for line in (
        "standings",
        "statement Nova",
        "log",
        "month show",
        "dice",
        "buy Nova power X --rank 25",
    ):
        shown = re.sub("\x1b\\[[0-9;]*m", "", on_terminal(line))
        assert max(map(len, shown.splitlines())) <= 80
    assert "[red]Nova[/red] :smile:" in on_terminal("standings")
    assert "\x1b[36m" in on_terminal("standings", NO_COLOR="")
    assert "\x1b[36m" not in on_terminal("standings", NO_COLOR="1")
    assert "\x1b" not in on_terminal("standings", TERM="dumb")


@pytest.mark.parametrize(
    ("line", "keys", "spent"),
    [
        ("roll Nova --spend", "12\n\n", 1),
        ("roll Nova --trait Flight --spend", "x\n12\nx\n9\n2\n", 3),
        ("roll Nova 12 --spend", "\x04", 1),
        ("stunt Nova Dive --power Flight --spend", "12\n4\n", 15),
    ],
)
def test_announced_plot_is_followed_by_the_die_and_an_offer_of_more(sample, line, keys, spent):
    before, (rolls, total) = sample.standings()["Nova"][0], sample.dice()["Ana"]
    assert "More Plot" in on_terminal(line, keys)
    assert sample.standings()["Nova"][0] == before - spent
    assert sample.dice()["Ana"] == (rolls + 1, total + 12)
    assert len(sample.json("log")["entries"]) == 91


def test_a_roll_with_its_die_and_its_plot_asks_nothing(sample):
    assert "More Plot" not in on_terminal("roll Nova 12 --trait Flight --spend 1")


def test_the_programs_die_is_stored_before_more_plot_is_offered(sample):
    sample("rules set roll.bonus 1 --from 2026-03")
    rolls = sample.dice()["Ana"][0]
    shown = on_terminal("roll Nova --spend", "\n1\n")
    # A die of 99 or 100 leaves nothing to add.
    assert ("with 2 Plot" in shown) == ("More Plot" in shown)
    assert sample.dice()["Ana"][0] == rolls + 1
    assert sample.json("log")["entries"][91]["event"]["spend"] == 1


def test_control_characters_in_someone_elses_ledger_never_reach_the_terminal(sample):
    tampering.edit(sample.location, 2, b'"Nova"', b'"No\\u001b[2Jva"')
    tampering.rehash(sample.location)
    Path("file").write_text("Date,Character,Value\n2026-03-04,\x1b]0;x\x07,5")
    for line in (
        "standings",
        "log",
        "statement No",
        "sheet Zova",
        "import rolls file",
        "sheet No \x1b[2J",
    ):
        assert "\x1b" not in CliRunner().invoke(root, shlex.split(line), color=True).output


def test_redirected_output_is_utf_8_whatever_the_code_page(gm):
    gm("character add Ωmega --player P")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for line in ["standings"], ["sheet", "Ωmego"]:
        done = subprocess.run([PLOTLEDGER, *line], env=windows, capture_output=True)
        assert "Ωmega" in (done.stdout + done.stderr).decode()


@pytest.mark.parametrize("package", [ledger, ledger.reports])
def test_every_public_name_can_be_loaded(package):
    assert all(hasattr(package, name) for name in package.__all__)
    assert not hasattr(package, "missing")


@unix_only
def test_a_short_read_loads_nothing_that_is_slow_and_of_no_use_to_it(sample):
    command = [sys.executable, "-X", "importtime", PLOTLEDGER, "standings"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlite3" in loaded
    slow = {"eventsourcing", "jinja2", "multiprocessing", "rich", "tempfile"}
    assert not loaded & {*slow, "plotledger.ledger.write.draft", "plotledger.ledger.read.audit"}


@pytest.mark.parametrize("width", [1, 20, 30, 200])
def test_a_table_that_is_too_wide_loses_no_letter_and_breaks_no_figure(width):
    rows = [("星の守り手 of the Harbour", 1234567, "Paid in full, at last"), ("", -5, "")]
    titles, lines = ledger.reports.fitted(
        ledger.reports.Table(("Name", ">Net worth", ""), rows), width
    )
    assert sorted("".join(lines).replace(" ", "")) == sorted(
        "".join(str(cell) for row in rows for cell in row).replace(" ", "")
    )
    assert "1234567" in lines[0]
    assert {*" ".join(titles).split()} == {"Name", "Net", "worth"}
    assert max(map(cell_len, titles + lines)) <= max(width, 17)


def test_accents_may_be_left_out_and_a_word_of_a_players_name_is_enough(gm):
    gm.script(
        "character add Éclair --player 'Mary Ann'\ncharacter add Mole --player Zoë\n"
        "character add Ox --player 'Ann Lee'"
    )
    for typed, meant in {"ecl": 2, "mary": 2, "m": 3, "zoe": 3, "lee": 4}.items():
        assert gm.event(f"roll {typed} 44")["character"] == meant
    assert "Éclair or Ox" in gm.refused("roll ann 44")
    assert "no character called 'mar'" in gm.refused("roll mar 44")


def test_a_name_that_fits_better_wins_over_one_without_its_accents(gm):
    names = "Zoë", "Zoey", "Tia Peña", "Don Pena"
    gm.script("".join(f"character add '{name}' --player P\n" for name in names))
    for typed, meant in {"Zoe": 2, "Peña": 4, "Pena": 5}.items():
        assert gm.event(f"roll {typed} 44")["character"] == meant
