"""How corrections show in receipts, statements, exports and the page."""

import csv
import io

import pytest

from tests import published


def words(gm, who):
    return {row["entry"]: row["description"] for row in gm.json(f"statement {who}")["rows"]}


def test_the_total_counts_a_commits_new_entries_too(sample):
    sample("buy Nova contact Pilot")
    script = "void 91\nbuy Nova talent Art --teacher T\nroll Nova 50 --spend 2"
    receipt = sample("batch - --reason swap", script)
    assert "In all: Nova loses 5.\nNet worth: Nova loses 2.\n" in receipt


def test_a_long_scripts_new_entries_share_a_row(sample):
    receipt = sample("batch - --reason r", "void 79\n" + "grant Nova 2\n" * 13)
    assert [line.split()[-1] for line in receipt.splitlines() if "Nova" in line] == ["+26", "26."]


def test_no_change_is_claimed_only_when_there_is_none(sample):
    assert "No balance changes" in sample("award Basalt commentary --on 2026-01-10 --reason late")
    assert "No balance changes" not in sample("batch - --reason r", "void 79\ngrant Nova 2")
    late = "character add Zed --player Z --balance 5 --on 2026-02-01 --reason late"
    assert "No balance changes" not in sample(late)
    receipt = sample("grant Nova 2 --no-net-worth --replaces 93 --reason typo")
    assert receipt.endswith("No balance changes.\nNet worth: Nova loses 2.\n")


def test_a_statement_marks_only_the_payouts_that_changed(sample):
    before = {who: words(sample, who) for who in sample.standings()}
    sample("roll Nova 19 --replaces 32 --reason 'Digits swapped'")
    sample("month close 2026-01 --random-choice Wren --replaces 50 --reason misheard")
    assert words(sample, "Nova")[50] == "Payout for the month (restated by 92)"
    assert words(sample, "Wren")[50] == "Payout for the month (corrected by 94)"
    assert words(sample, "Basalt") == before["Basalt"]
    assert words(sample, "Wren")[72] == "Payout for the month"
    sample("void 94 91 --commit --reason undo")
    assert {who: words(sample, who) for who in before} == before


@pytest.mark.parametrize("moved", ["", "--on 2026-04-02"])
def test_a_corrected_grant_keeps_what_it_was_for(sample, moved):
    sample("grant Nova 5 --reason 'Saved the ferry' --on 2026-03-20")
    sample(f"grant Nova 7 --replaces 91 --reason Typo {moved}")
    assert words(sample, "Nova")[91] == "Granted 7 (Saved the ferry) (corrected by 92)"
    rows = csv.DictReader(io.StringIO(sample("export - --format csv")))
    assert [row["reason"] for row in rows if row["kind"] == "grant"] == ["Saved the ferry"]
    sample("publish site")
    assert "Granted 7 (Saved the ferry)" in published.text("characters-2-statement")
    for line in f"replay {'2026-04' if moved else '2026-03'}", "diff 91", "log --text ferry":
        assert "granted 7 (Saved the ferry; Typo)" in sample(line)


def test_a_correction_of_the_reason_alone_changes_what_a_grant_was_for(sample):
    for line in (
        "5 --reason Fery",
        "5 --replaces 91 --reason Ferry",
        "6 --replaces 91 --reason Typo",
    ):
        sample(f"grant Nova {line}")
    assert words(sample, "Nova")[91] == "Granted 6 (Ferry) (corrected by 93)"
    for number, purpose in (93, "Ferry"), (92, "Fery"):
        sample(f"void {number} --commit --reason undo")
        assert words(sample, "Nova")[91] == f"Granted 5 ({purpose})"


def test_a_story_change_that_is_brought_back_keeps_what_it_was_for(sample):
    sample("story Nova trait Agility 4 --reason Poisoned")
    sample("void 91 --reason slip")
    sample("void 92 --commit --reason undo")
    assert sample("export - --format csv").splitlines()[-1].split(",")[-2] == '"Poisoned"'


@pytest.mark.parametrize(
    ("slip", "fix"),
    [
        ("roll A 5 --on 1926-03-14", "void {}"),
        ("roll A 5 --on 1926-03-14", "roll A 5 --on 2026-03-14 --replaces {}"),
        ("roll A 5 --on 2026-11-14", "void {}"),
        ("session add A --on 1926-03-14\nrate A --session 2 --producer 3,3,3", "void {} --commit"),
        ("rules set stunt.fee 9 --from 1926-03", "roll A 5 --on 2026-03-14"),
    ],
)
def test_a_slip_of_the_year_leaves_no_empty_months(gm, slip, fix):
    gm("character add A --player P --balance 3")
    gm.script("session add A\nrate A --producer 3,3,3\nmonth close 2026-03", "--on 2026-03-14")
    gm(f"{fix.format(gm.script(slip, '--reason late')['entries'][0])} --reason year")
    gm("publish site")
    assert published.text("months").endswith("Months 2026 Mar")
    assert published.dead_links() == []
    assert "\n2026-03-01 (2) A joined" in gm("export - --format hledger")
