"""What a format 1 ledger does when this release writes to it."""

import json
import shutil
from pathlib import Path

import pytest

from tests import tampering
from tests.running import GM

HERE = Path(__file__).parent
ALL_PEERS = "rules set ratings.overrule all_peers --from 2026-06"


@pytest.fixture
def old(location):
    gm = GM(location)
    gm("restore -", (HERE / "plot.jsonl").read_bytes())
    return gm


def formats(gm):
    """As the export, a file restored from it and the players' copy each state it."""
    backup = gm("export -")
    Path("restored").unlink(missing_ok=True)
    GM("restored")("restore -", backup)
    gm("publish site")
    files = ["restored", "site/players.ledger", *filter(Path.exists, [Path(gm.location)])]
    marks = {tampering.sql(path, "PRAGMA user_version")[0][0] for path in files}
    return {json.loads(backup.partition("\n")[0])["format"], *marks}


@pytest.mark.parametrize("line", [ALL_PEERS, "batch -"])
def test_a_ledger_is_marked_only_when_it_first_holds_something_new(old, line):
    seal = old.json("verify")["seal"]
    for usual in "roll Wren 5", "session add Wren", "void 32 --reason r":
        old(usual)
    old(f"{line} --dry-run", "roll Wren 6")
    assert formats(old) == {1}
    old(line, "roll Wren 6")
    old("roll Wren 7")
    assert formats(old) == {2}
    assert '"format":1' in old("export - --known-at 100").partition("\n")[0]
    assert old.json(f"verify --seal {seal}")["ok"]


def test_its_voters_overrule_until_a_house_rule_says_otherwise(old):
    assert old.json("rules show ratings.over")["rules"] == {"ratings.overrule": "voters"}
    old(ALL_PEERS)
    for month in "2026-05", "2026-06":
        night = "session add Wren --guests 4\nrate Wren --producer 2,2,2 --peer 5,5,5"
        old.script(night, f"--on {month}-10")
    assert [old.payouts(month, "ratings") for month in ("2026-05", "2026-06")] == [
        {"Wren": 15},
        {"Wren": 12},
    ]
    old("init Renamed --replaces 1 --reason typo")
    assert old.json("verify")["ok"]


def test_a_later_format_is_named_as_such_by_its_mark(blank):
    shutil.copyfile(HERE / "plot.ledger", blank.location)
    number = blank.json(ALL_PEERS)["entries"][0]
    tampering.edit(blank.location, number, b'"upgrade_to_format":2', b'"x":1,"upgrade_to_format":3')
    assert "newer format (3). Upgrade" in blank.refused("standings")


def test_a_script_that_left_no_key_is_known_by_its_entries(old, monkeypatch):
    script = "grant Wren 5 --reason r\nroll wren 50 --trait emp --spend 1\nroll Wren"
    with monkeypatch.context() as patch:
        patch.setattr("plotledger.ledger.commands.guard_script", lambda *_: None)
        old.script(script)
    assert "already in the book" in old.refused("batch -", script)
    assert old.script(script.replace("50", "51"))["seal"]
    assert "already in the book" in old.refused("batch -", script)


def test_a_script_may_set_a_rule_that_its_month_already_has(old):
    old("rules set stunt.fee 8 --from 2026-06")
    old.script("rules set stunt.fee 9 --from 2026-06")
    assert old.json("rules show stunt.fee --as-of 2026-06")["rules"]["stunt.fee"] == 9
