"""What both benchmarks need: a clean start, a fair race and a Markdown table."""

import compileall
import os
import statistics
import sys
import tempfile
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

TOOLS = Path(sys.executable).parent
PLOTLEDGER = [str(TOOLS / "plotledger"), "--ledger"]
# A peer that needs minutes is run once.
PATIENCE = 20


def compile_ours():
    for layer in "cli", "data", "ledger", "projections", "web":
        compileall.compile_dir(files(f"plotledger.{layer}"), quiet=2)


@contextmanager
def workplace():
    """A temporary folder, which holds plotledger's cache too."""
    with tempfile.TemporaryDirectory() as name:
        os.environ["PLOTLEDGER_CACHE"] = str(Path(name, "cache"))
        # The site would post a made-up campaign to the developer's own channel.
        os.environ.pop("PLOTLEDGER_WEBHOOK", None)
        yield Path(name)


def race(contenders, repeats, patience=PATIENCE):
    """Each one's median seconds, and peak MB if it gives that. Taking turns evens out the load."""
    runs = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, contender in contenders.items():
            if sum(seconds for seconds, *_ in runs[name]) < patience:
                runs[name].append(contender()[:2])
    return {
        name: tuple(map(statistics.median, zip(*each, strict=True))) for name, each in runs.items()
    }


def print_table(title, results, cell):
    """`results` are figures by size and by name, and `cell` is their format."""
    sizes = list(results)
    print(f"| {title} | {' | '.join(f'{size:,}' for size in sizes)} |")
    print("| --- " + "| ---: " * len(sizes) + "|")
    for name in results[sizes[0]]:
        print(f"| {name} | {' | '.join(cell.format(*results[size][name]) for size in sizes)} |")
    print(flush=True)
