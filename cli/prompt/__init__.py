"""The table prompt: lines from a terminal or a pipe, each run as a command of its own."""

import gc
import sys
from contextlib import closing

import click

from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.prompt.open_table import OpenTable


def run_prompt(root: click.Context, session: int | None) -> None:
    chosen = chosen_ledger(root)
    if isinstance(chosen, OpenTable):
        return chosen.choose(session)
    # Each way of reading is imported only if it is used, since prompt_toolkit is slow to load.
    if sys.stdin and sys.stdin.isatty():
        from plotledger.cli.prompt.terminal import read_lines
    else:
        from plotledger.cli.prompt.text import read_lines
    with closing(OpenTable(root, session)) as table:
        gc.freeze()
        gc.enable()
        return read_lines(table)
