import random
from pathlib import Path

import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.games.plot import commands as plot
from tests.running import unix_only
from tests.terminal import prompt_on

pytestmark = unix_only
DIE, MORE = "Die (Enter rolls it): ", "More Plot (Enter for none): "
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


def test_a_session_takes_under_300_keys(table):
    rng = random.Random(1)
    rolls = [(rng.choice("nbca"), rng.randint(1, 100)) for _ in range(35)]
    with prompt_on(table.location) as terminal:
        for who, die in rolls:
            terminal.enter(f"{who} {die}")
        for feat in "n fl", "b str", "n cold":
            terminal.enter(f"{feat} +", DIE)
            terminal.enter("42", MORE)
            terminal.enter("2")
        terminal.enter("stunt n 'Ice Bridge' --power cold --roll 96")
        terminal.enter("b 91")
        terminal.enter("undo")
        terminal.enter("b 19")
        terminal.wait_for("Session 1, 2026-03-14   Nova 44   Basalt 17   Captain Volt 2")
        terminal.press(CTRL_D)
        assert terminal.process.wait() == 0
    assert terminal.keys < 300
    counts, sums = zip(*table.dice().values(), strict=True)
    assert (sum(counts), sum(sums)) == (40, sum(die for _, die in rolls) + 3 * 42 + 96 + 19)


def test_a_roll_from_a_phone_appears_above_a_half_typed_line(table):
    with prompt_on(table.location) as terminal, Ledger(table.location) as phone:
        terminal.press("b 1")
        terminal.wait_at("> b 1")
        phone.write(plot.roll("Nova", 40, spend=2), author="Ana")
        terminal.wait_for("Nova rolled 40, 60 with 2 Plot [by Ana]")
        terminal.wait_for("Nova 58")
        terminal.wait_at("> b 1")
        terminal.enter("9")
        assert terminal.text.count("rolled") == 2
    assert table.dice()["Ben"] == (1, 19)


def test_tab_completes_and_up_recalls(table):
    table("stunt Nova 'Ice Bridge' --power Cold --roll 5 --on 2026-03-14")
    with prompt_on(table.location) as terminal:
        for keys, line in [
            ("bas\tstr\t", "Basalt Strength "),
            ("n 5 vol\t", "n 5 'Captain Volt' "),
            ("n ic\t", "n 'Ice Bridge' "),
            ("n 'cold g\t", "n 'Cold Generation' "),
            ("bu\tno\tadv\tfl\t--dry\t", "buy Nova advance Flight --dry-run "),
            ("n cold g\t", "n 'Cold Generation' "),
            ("agent 13 tr\t", "agent 13 'Trick 2' "),
            ("n fl --sh\t", "n fl --shift "),
            ("mon\tcl\t", "month close "),
            ("roll n --trait ps\t", "roll n --trait Psyche "),
        ]:
            for piece in keys.split("\t")[:-1]:
                start = terminal.screen.cursor.x
                terminal.press(f"{piece}\t")
                while terminal.screen.cursor.x <= start + len(piece):
                    terminal.read()
            terminal.wait_at(f"> {line}")
            terminal.press(CTRL_C)
            terminal.wait_at("> ")
        terminal.enter("b 7")
        terminal.press(UP)
        terminal.wait_at("> b 7")


def test_pasted_lines_are_run_one_by_one(table):
    with prompt_on(table.location) as terminal:
        terminal.press("\x1b[200~n 1  # first\rzed 9\rb 2\rundo\rn fl +\r12\x1b[201~\r")
        terminal.wait_at(MORE)
        terminal.enter("1")
        assert "Line 2: There is no character called 'zed'" in terminal.text
    assert (table.dice(), table.standings()["Nova"][0]) == ({"Ana": (2, 13)}, 58)


@pytest.mark.parametrize(("die", "spent"), [(None, 0), ("12", 1)])
def test_ctrl_c_withdraws_plot_only_before_the_die(table, die, spent):
    with prompt_on(table.location) as terminal:
        terminal.enter("n fl +", DIE)
        if die:
            terminal.enter("123", DIE)
            terminal.enter(die, MORE)
        terminal.press(CTRL_C)
        terminal.wait_at("> ")
    assert table.standings()["Nova"][0] == 60 - spent


def test_a_file_that_goes_missing_costs_only_the_lines_typed_meanwhile(table):
    with prompt_on(table.location) as terminal:
        Path(table.location).rename("elsewhere")
        terminal.enter("n 1")
        assert "Error" in terminal.text
        Path("elsewhere").rename(table.location)
        while "Nova rolled" not in terminal.text:
            terminal.enter("n 2")
    assert table.dice()["Ana"] == (1, 2)
