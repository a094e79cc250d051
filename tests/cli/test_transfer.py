"""Passing a balance from one character to another."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

from plotledger.ledger import GAMES
from tests import histories
from tests.running import GM

HEIR = "transfer Nova Kid 30 --reason 'Her heir' --on 2026-03-10"


@pytest.fixture
def heir(gm):
    gm("character add Nova --player Ana --balance 56 --net-worth 40 --ability Agility=15")
    gm("character add Kid --player Ana --on 2026-03-01")
    gm("character retire Nova --on 2026-03-01")
    return gm


def test_one_entry_moves_the_balance_of_a_retired_character(heir):
    assert heir(HEIR).splitlines() == [
        "#5  2026-03-10  Nova gave 30 to Kid",
        "Nova's balance is now 26.",
        "Kid's balance is now 30.",
    ]
    assert heir.standings() == {"Nova": (26, 40), "Kid": (30, 0)}
    said = heir("transfer Nova Kid 26 --net-worth --reason all")
    assert "gave 26 to Kid, net worth too" in said and ", and net worth 14." in said
    assert heir.standings() == {"Nova": (0, 14), "Kid": (56, 26)}
    assert heir.json("verify")["ok"]


def test_it_reads_well_from_both_sides(heir):
    heir(HEIR)
    for name, change, words in ("Nova", -30, "Gave 30 to Kid"), ("Kid", 30, "Nova gave 30 to Kid"):
        row = heir.json(f"statement {name}")["rows"][-1]
        assert (row["change"], row["description"].removesuffix(" (Her heir)")) == (change, words)
        assert "Nova gave 30 to Kid (Her heir)" in heir(f"log --character {name} --kind transfer")
    heir("export book.csv --format csv")
    rows = list(csv.DictReader(Path("book.csv").read_text("utf-8-sig").splitlines()))[-2:]
    assert [(each["character"], each["balance_change"], each["reason"]) for each in rows] == [
        ("Nova", "-30", "Her heir"),
        ("Kid", "30", "Her heir"),
    ]


@pytest.mark.skipif(not shutil.which("hledger"), reason="hledger is not installed")
def test_the_journal_balances_between_the_two(heir):
    heir(f"{HEIR} --net-worth")
    heir("export book.journal --format hledger")
    line = "hledger -f book.journal balance -N date:2026-03-10 -O csv"
    said = subprocess.run(line.split(), capture_output=True, text=True, check=True).stdout
    assert dict(list(csv.reader(said.splitlines()))[1:]) == {
        "balance:Kid": "30 Plot",
        "balance:Nova": "-30 Plot",
        "net worth:Kid": "30 Plot",
        "net worth:Nova": "-30 Plot",
    }


def test_a_correction_keeps_its_purpose_and_its_net_worth_and_a_void_gives_it_back(heir):
    heir(f"{HEIR} --net-worth")
    assert "Nova loses 26 and Kid gains 26" in heir(
        "transfer Nova Kid 56 --replaces 5 --reason all"
    )
    assert heir.standings() == {"Nova": (0, -16), "Kid": (56, 56)}
    assert "(Her heir; all)" in heir("log --character Kid")
    assert "1 short" in heir.refused("transfer Nova Kid 57 --replaces 5 --reason more")
    heir("buy Kid contact Mags")
    assert "Kid is 5 in debt" in heir("void 5 --reason 'No will'")
    assert "Voided entry 5" in heir("log --character Kid")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Nova Kid 5", "A transfer needs a reason"),
        ("Nova Kid 0 --reason x", "at least 1"),
        ("Nova Kid -5 --reason x", "Name the giver first"),
        ("Nova Kid 9999999999 --reason x", "cannot give"),
        ("Kid Kid 5 --reason x", "both the giver and the receiver"),
        ("Kid Nova 5 --reason x", "Nova is retired"),
        ("Nova Kid 5 --reason x --on 2026-02-01", "Kid had not joined"),
        ("Nova Kid 27 --reason x", "1 short"),
        ("Nova Kid 27 --reason x --on 2026-03-05", "entry 5 on 2026-03-10 needs it too"),
    ],
)
def test_what_is_refused(heir, line, words):
    heir(HEIR)
    assert words in heir.refused(f"transfer {line}")


def test_the_heir_can_spend_it_in_the_same_script_and_may_be_in_debt(heir):
    heir("grant Kid -40 --reason fine --on 2026-03-02")
    heir.script(f"{HEIR}\ntransfer Nova Kid 15 --reason rest\nbuy Kid contact Mags")
    assert heir.standings() == {"Nova": (11, 40), "Kid": (0, -40)}


def test_only_with_net_worth_does_a_late_one_restate_the_bell_curve(sample):
    paid, late = sample.payouts("2026-01"), "transfer Basalt Tinker 12 --on 2026-01-20 --reason x"
    sample("grant Basalt 12 --no-net-worth --on 2026-01-01 --reason x")
    assert not sample.json(late)["restated"]
    assert sample.json(f"{late} --net-worth")["restated"] and sample.payouts("2026-01") != paid


@pytest.mark.parametrize("game", [each for each in GAMES if each != "plot"])
def test_the_other_games_explain_it_to_both(game):
    gm = GM(game)
    histories.begin(gm, game)
    gm("transfer Ash Birch 2 --reason 'A bet' --on 2026-03-10")
    assert "-2 Ash gave 2 to Birch (A bet)" in gm("explain Ash 2026-03")
    assert "+2 Ash gave 2 to Birch (A bet)" in gm("explain Birch 2026-03")
    assert gm.json("verify")["ok"]
