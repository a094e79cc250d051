"""Typed ballots, and the ballot box."""

from typing import Any

import click

from plotledger.cli import arguments
from plotledger.cli.arguments import character_argument, flag, number_option, single_option
from plotledger.cli.verbs import DROP, group, reads, writes
from plotledger.ledger import Command, View
from plotledger.ledger.games.plot import commands, reports
from plotledger.ledger.reports import Report

NEW_GUEST = click.Option(
    ["--new"], is_flag=True, help="The rater is a guest, though the name is like a player's."
)
box_session = number_option("--session", "The session. Default: the one with ballots waiting.")


@writes(
    "rate",
    "rate Nova --producer 3,4,3 --peer 4,4,5 --peer 3,5,4\nrate Nova --peer 3,4,3 --by Ben\n"
    "rate Nova --session 3 --peer 3,4,3 --by Ben --reason 'Came late'",
    dated=False,
    extras=(NEW_GUEST, DROP),
)
@character_argument()
@number_option("--session", "The session. Default: the character's latest.")
@single_option("--producer", "The Producer's ballot.", type=arguments.scores, metavar="A,B,C")
@click.option(
    "--peer",
    "peers",
    type=arguments.scores,
    multiple=True,
    metavar="A,B,C",
    help="A peer's ballot.",
)
@single_option("--by", "Who cast this ballot. It waits in the ballot box.", metavar="RATER")
@flag("--another", help="It is not from the same voter as a ballot that is already recorded.")
def rate(**typed: Any) -> Command:
    """Record ballots for a character in a session.

    A ballot is three scores: Producer's, People's and Network's Choice. Rating again adds peers.
    For a late ballot, once the month is closed, add --session and --reason.
    """
    return commands.rate(**typed)


@reads("show", "box show")
@number_option("--session", "The session. Default: those of the open months.")
def show(view: View, session: int | None) -> Report:
    """Show who has voted, and who has yet to."""
    return reports.box(view, session)


@writes("close", "box close --session 3", dated=False)
@box_session
def close(**typed: Any) -> Command:
    """Turn the waiting ballots into entries now.

    The last ballot does this by itself, and so does the month's close. A later ballot still adds.
    """
    return commands.close_box(**typed)


@writes("reset", "box reset --session 3", dated=False)
@box_session
def reset(**typed: Any) -> Command:
    """Throw out the box's ballots, so that everyone votes again.

    Those that have already become entries are voided, which needs --reason.
    """
    return commands.reset_box(**typed)


box = group("box", "See who has voted, or close or reset the ballot box.", show, close, reset)
