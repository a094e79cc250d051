"""A sample campaign, and a guided tour of it."""

import shlex
from itertools import count
from pathlib import Path

import click

from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.commands.batch import words_of
from plotledger.cli.commands.campaign import game_option
from plotledger.cli.verbs import does
from plotledger.ledger import DEFAULT_GAME, SAMPLES


@does("demo", "demo --game plops")
@game_option
def demo(game: str | None) -> None:
    """Build a sample campaign in a new file, and tour it."""
    game = game or DEFAULT_GAME
    names = (f"demo-{game}-{n}.ledger" if n > 1 else f"demo-{game}.ledger" for n in count(1))
    location = chosen_ledger().given or next(name for name in names if not Path(name).exists())
    root = click.get_current_context().find_root().command
    for line in (SAMPLES / f"{game}-tour.txt").read_text("utf-8").splitlines():
        if not (words := words_of(line)):
            click.secho(line.removeprefix("# "), italic=True)
            continue
        click.secho(f"$ plotledger {line}", fg="green", bold=True)
        words = [str(SAMPLES / word) if word.endswith(".txt") else word for word in words]
        with root.make_context("plotledger", ["--ledger", location, *words]) as context:
            root.invoke(context)
    shown = "URL" if "://" in location else shlex.quote(location)
    click.echo(f"\nThe campaign is yours to try: plotledger --ledger {shown} log")
