import csv
import io
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from plotledger.ledger.games import GAMES
from tests.running import GM


def awkward(gm, game):
    gm.sample(game)
    for name in "=1+1", "a:b  ; (c)", "a b c", "[x] 5 Plot":
        gm(f"character add '{name}' --player @p --balance 3")
    gm("grant =1 -7 --reason '-2+3\n2020-01-01 x\n  balance:Nova  9 Plot' --note '+cmd'")
    return gm.standings()


@pytest.mark.skipif(not shutil.which("hledger"), reason="hledger is not installed")
@pytest.mark.parametrize("game", GAMES)
def test_hledger_confirms_the_balances_and_net_worths(blank, game):
    standings = awkward(blank, game)
    blank("export out.journal")
    for index, account in enumerate(["^balance:", "^net worth:"]):
        command = ["hledger", "-f", "out.journal", "balance", account, "-N", "-O", "csv"]
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            check=True,
            env={"LC_ALL": "C.UTF-8", "PATH": str(Path(shutil.which("hledger")).parent)},
        )
        theirs = sorted(
            int(amount.split()[0]) for _, amount in list(csv.reader(io.StringIO(done.stdout)))[1:]
        )
        assert theirs == sorted(filter(None, (figures[index] for figures in standings.values())))


def test_the_csv_adds_up_and_its_text_is_no_formula(blank):
    standings, totals = awkward(blank, "plot"), Counter()
    rows = list(csv.DictReader(io.StringIO(blank("export - --format csv").lstrip("\ufeff"))))
    for row in rows:
        totals[row["character"].removeprefix("'")] += int(row["balance_change"])
        assert not any(
            text.startswith(tuple("=+-@")) for key, text in row.items() if "change" not in key
        )
    assert all(totals[name] == balance for name, (balance, _) in standings.items())
    found = sum(int(row["natural"] or 0) for row in rows)
    assert found == sum((total for _, total in blank.dice().values()))


def test_an_export_overwrites_only_an_export_that_it_holds_all_of(sample):
    assert "private" in sample("export backup.jsonl")
    sample("export plot.csv")
    sample("roll Nova 5")
    sample("export backup.jsonl")
    sample("export plot.csv")
    Path("notes.csv").write_text("Mine")
    for target in (
        "campaign.ledger",
        "notes.csv",
        "backup.jsonl --known-at 90",
        "backup.jsonl --format csv",
    ):
        assert "already exists" in sample.refused(f"export {target}")
    assert "already exists" in GM("other").start().refused("export backup.jsonl")
    assert ".csv" in sample.refused("export scores.xlsx")
    assert "no folder" in sample.refused("export nowhere/x.csv")
    assert GM("copy").json("restore backup.jsonl")["seal"] == sample.json("verify")["seal"]


@pytest.mark.parametrize("text", ["ok;=1+1;", 'a;"=1+1";', "x; @SUM(1);-2", "a,=1+1", "a\t=1+1"])
def test_text_is_no_formula_whatever_the_separator(gm, text):
    name = " ".join(text.split())
    gm(f"character add '{name}' --player P --note '{text}'")
    gm(f"session add '{name}'")
    for output in gm("export - --format csv"), gm("ballot"):
        for separator in ",;\t":
            cells = (
                cell for row in csv.reader(io.StringIO(output), delimiter=separator) for cell in row
            )
            assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+@-"))] == []
    Path("ballots.csv").write_text(gm("ballot").replace(",,,", ",3,3,3"))
    assert gm.json("import ballots ballots.csv")["new"] == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_backup_that_powershell_saved_is_restored(sample, encoding):
    seal = sample.json("character add Ωmega --player P")["seal"]
    Path("backup.jsonl").write_text(sample("export -"), encoding, newline="\r\n")
    assert GM("from-file").json("restore backup.jsonl")["seal"] == seal
    assert GM("from-pipe").json("restore -", Path("backup.jsonl").read_bytes())["seal"] == seal


def test_a_restore_names_the_links_that_it_brings_back(sample):
    sample("export before.jsonl")
    sample("invite Ana --public-url http://127.0.0.1:8000")
    sample("export after.jsonl")
    assert "links" not in GM("before.ledger")("restore before.jsonl")
    assert "links work again: Ana." in GM("after.ledger")("restore after.jsonl")
