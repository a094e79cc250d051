"""A sample campaign, and a guided tour of it."""

import io
import os
import shlex
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from typing import Any

import click

from plotledger.cli.arguments import flag
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.commands.campaign import game_option
from plotledger.cli.commands.site import run_site, server_options
from plotledger.cli.verbs import does
from plotledger.cli.words import words_of
from plotledger.ledger import DEFAULT_GAME, SAMPLES, Ledger

GUEST = "Sam"


def _run(location: str, words: list[str]) -> None:
    root = click.get_current_context().find_root().command
    words = [str(SAMPLES / word) if word.endswith(".txt") else word for word in words]
    with root.make_context("plotledger", ["--ledger", location, *words]) as context:
        root.invoke(context)


def _tour(location: str, game: str) -> None:
    for line in (SAMPLES / f"{game}-tour.txt").read_text("utf-8").splitlines():
        if words := words_of(line):
            click.secho(f"$ plotledger {line}", fg="green", bold=True)
            _run(location, words)
        else:
            click.secho(line.removeprefix("# "), italic=True)


def _links(ledger: Ledger, address: str) -> Iterator[str]:
    from plotledger.ledger import table

    players = dict.fromkeys(each.player for each in ledger.read().campaign.characters.values())
    yield from ("", "A session is under way. Open each link in a browser or a window of its own:")
    yield f"{'GM':<5} {table.invite(ledger, address, 'gm').url}"
    for player in players:
        yield f"{player:<5} {table.invite(ledger, address, 'player', player).url}"
    yield from (f"{GUEST:<5} {table.invite(ledger, address, 'guest', GUEST).url} (a guest)", "")


@does("demo", "demo --game plops\ndemo --serve")
@game_option
@flag("--serve", help="Open its players' site instead, with a session under way.")
@server_options
def demo(game: str | None, serve: bool, **server: Any) -> None:
    """Build a sample campaign in a new file, and tour it."""
    game = game or DEFAULT_GAME
    names = (f"demo-{game}-{n}.ledger" if n > 1 else f"demo-{game}.ledger" for n in count(1))
    location = chosen_ledger().given or next(name for name in names if not Path(name).exists())
    if serve:
        # The pages show who wrote each entry, and a made-up campaign should not show a login.
        os.environ["PLOTLEDGER_AUTHOR"] = "GM"
        with redirect_stdout(io.StringIO()):
            _tour(location, game)
            _run(location, ["batch", f"{game}-tonight.txt"])
        return run_site(location, _links, **server)
    _tour(location, game)
    shown = "URL" if "://" in location else shlex.quote(location)
    click.echo(f"\nThe campaign is yours to try: plotledger --ledger {shown} log")
    click.echo(f"To roll at the table prompt: plotledger --ledger {shown} play")
    other = f" --game {game}" * (game != DEFAULT_GAME)
    click.echo(f"To see it as the players do, on their phones: plotledger demo{other} --serve")
    return None
