import json
import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path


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
