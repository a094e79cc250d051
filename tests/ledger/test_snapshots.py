import json
import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from plotledger.ledger import Ledger, reports
from plotledger.ledger.read import relay
from plotledger.ledger.read.history import History
from tests.running import unix_only


def test_a_changed_fold_is_not_hidden_by_the_cache(sample):
    for layer in "cli", "data", "ledger", "projections":
        shutil.copytree(files(f"plotledger.{layer}"), f"edited/plotledger/{layer}")
    Path("edited/plotledger/__init__.py").touch()

    def rolls():
        program = "from plotledger.cli import run; run()"
        done = subprocess.run(
            [sys.executable, "-c", program, "dice", "Dev", "--json"],
            env=os.environ | {"PYTHONPATH": "edited"},
            capture_output=True,
        )
        return json.loads(done.stdout)["players"][0]["count"]

    assert rolls() == 12
    fold = Path("edited/plotledger/projections/games/plot/roll_averages.py")
    fold.write_text(fold.read_text().replace("tally.count += 1", "tally.count += 10"))
    assert rolls() == 120


def statements(location, **options):
    with Ledger(location, **options) as ledger:
        view = ledger.read()
        return [reports.statement(view, name) for name in ("Nova", "Tinker", "Basalt", "Wren")]


def test_a_second_statement_reads_no_month_again(sample, monkeypatch):
    first = statements(sample.location)
    monkeypatch.setattr(History, "month_rows", None)
    assert statements(sample.location) == first


@pytest.mark.parametrize(
    "line",
    [
        "grant Nova 3 --on 2026-01-05",
        "roll Nova 19 --replaces 32",
        "roll Nova --spend 1 --replaces 32",
        "roll Nova --spend 1 --replaces 32 --on 2026-03-02",
        "void 70",
    ],
)
def test_a_kept_statement_follows_a_change_to_an_old_month(sample, line):
    before = statements(sample.location)
    sample(f"{line} --reason Mistyped")
    assert before != statements(sample.location) == statements(sample.location, cache=False)
    assert statements(sample.location) == statements(sample.location, cache=False)


@unix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("later", ["", "roll Nova 5 --on 2026-04-01"])
def test_two_processes_fill_an_empty_cache_as_one_does(sample, monkeypatch, later):
    if later:
        sample(later)

    def states():
        with Ledger(sample.location) as ledger:
            history = ledger.book()
            return [history.through(month) for month in history.months]

    expected, read = states(), []
    shutil.rmtree("cache")
    month_rows = History.month_rows
    monkeypatch.setattr(History, "month_rows", lambda *ours: read.append(1) or month_rows(*ours))
    monkeypatch.setattr(relay, "WORTH_SHARING", 0)
    monkeypatch.setattr(relay, "can_fork", lambda: True)
    assert states() == expected
    assert states() == expected
    assert len(read) == (len(expected) + 1) // 2
