"""A bug in plotledger is never called damage, and a forged entry is never called a bug."""

import json
import random
import shutil
from pathlib import Path

import pytest

from plotledger.data.games.plot import Rolled
from plotledger.ledger import GAMES, Damaged, Ledger, ProgramFault, Refusal, game_named, verify
from plotledger.ledger.games.plot import commands as plot
from tests import tampering
from tests.running import GM

FORMAT_1 = Path(__file__).parent.parent / "format1"


@pytest.fixture
def buggy(sample, monkeypatch):
    monkeypatch.setitem(
        game_named("plot").deciders, Rolled, lambda campaign, *_: campaign.sheets[0]
    )
    return sample


def test_a_bug_in_a_decider_is_named_as_one(buggy):
    with Ledger(buggy.location) as ledger:
        for attempt in lambda: ledger.write(plot.roll("Nova", 5)), lambda: verify(ledger.book()):
            with pytest.raises(ProgramFault) as fault:
                attempt()
            assert isinstance(fault.value.__cause__, KeyError)
            assert not isinstance(fault.value, Refusal)


@pytest.mark.parametrize("line", ["roll Nova 5", "verify", "replay 2026-01", "restate --reason r"])
def test_the_command_line_says_so_and_writes_nothing(buggy, line):
    said = buggy.refused(line)
    assert ("a bug in plotledger" in said, "damaged" in said) == (True, False)


def test_a_bug_in_a_fold_is_named_as_one(sample, monkeypatch):
    monkeypatch.setitem(game_named("plot")._folds, Rolled, [lambda *_: 1 / 0])
    with Ledger(sample.location, cache=False) as ledger, pytest.raises(ProgramFault):
        ledger.read()


def forgeries(event):
    """The event with one of its fields changed, in each way that its type allows."""
    for key, value in event.items():
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, int):
            others = [0, -1, 999]
        else:
            others = [type(value)(), "Zork"] if isinstance(value, str) else [type(value)()]
        yield from (event | {key: other} for other in others if other != value and key != "kind")


@pytest.mark.parametrize("game", GAMES)
def test_a_forged_field_passes_or_fails_the_audit_and_is_never_a_bug(game):
    GM("original")("restore -", (FORMAT_1 / f"{game}.jsonl").read_bytes())
    cases = []
    for number, state in tampering.sql(
        "original", "SELECT originator_version, state FROM stored_events"
    ):
        event = json.loads(state[32:].partition(b"\n")[0])["event"]
        cases += [(number, event, forged) for forged in forgeries(event) if number > 1]
    failed = 0
    for number, *events in random.Random(1).sample(cases, 40):
        shutil.copy("original", "forged")
        texts = (json.dumps(each, separators=(",", ":"), ensure_ascii=False) for each in events)
        tampering.edit("forged", number, *map(str.encode, texts))
        tampering.rehash("forged")
        with Ledger("forged", cache=False) as ledger:
            try:
                failed += not verify(ledger.book()).ok
                ledger.read()
            except Damaged:
                failed += 1
    assert failed > 10
