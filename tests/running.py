"""Running the command line as a user would, in this process or in one of its own."""

import json
import os
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from plotledger.cli.main import root
from plotledger.ledger import SAMPLES

PLOTLEDGER = str(Path(sys.executable).with_name("plotledger"))
# Faults are then tried at the sizes that the docs quote.
FULL = os.environ.get("PLOTLEDGER_FAULTS") == "full"
unix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such thing")


def quick_for(quick, values):
    """The values of a test's parameter, with all that are not among `quick` marked as slow."""
    assert {*quick} <= {*values}
    return [pytest.param(each, marks=() if each in quick else pytest.mark.slow) for each in values]


@contextmanager
def working_in(folder):
    """Keeps commands away from the developer's own ledger, cache and Discord channel."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PLOTLEDGER_CACHE", str(folder / "cache"))
        patch.setenv("PLOTLEDGER_AUTHOR", "gm")
        patch.delenv("PLOTLEDGER", raising=False)
        patch.delenv("PLOTLEDGER_WEBHOOK", raising=False)
        yield


class GM:
    """Types commands at one ledger."""

    def __init__(self, location):
        self.location = location

    def run(self, line, stdin=None):
        words = ["--ledger", str(self.location), *shlex.split(line)]
        return CliRunner().invoke(root, words, stdin, catch_exceptions=False, terminal_width=80)

    def __call__(self, line, stdin=None):
        result = self.run(line, stdin)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line, stdin=None):
        return json.loads(self(f"{line} --json", stdin))

    def script(self, text, options=""):
        return self.json(f"batch - {options}", text)

    def refused(self, line, stdin=None):
        """The message of a command that must fail and leave the file as it was."""
        path = Path(self.location)
        before = path.read_bytes() if path.is_file() else None
        result = self.run(line, stdin)
        assert result.exit_code in (1, 2), result.output
        assert (path.read_bytes() if path.is_file() else None) == before
        return result.stderr

    def start(self, game="plot", options=""):
        self(f"init Test --game {game} --timezone UTC {options}")
        return self

    def sample(self, game="plot"):
        tour = (SAMPLES / f"{game}-tour.txt").read_text("utf-8").splitlines()
        self(next(line for line in tour if line.startswith("init")))
        self.script((SAMPLES / f"{game}.txt").read_text("utf-8"))
        return self

    def standings(self, options=""):
        rows = self.json(f"standings {options}")["characters"]
        return {row["name"]: (row["balance"], row["net_worth"]) for row in rows}

    def payouts(self, month="", key="total"):
        return {row["character"]: row[key] for row in self.json(f"month show {month}")["payouts"]}

    def dice(self, options=""):
        rows = self.json(f"dice {options}")["players"]
        return {row["player"]: (row["count"], row["sum"]) for row in rows}

    def cost(self, line):
        return self.json(line)["cost"]

    def event(self, line):
        return self.json(line)["event"]
