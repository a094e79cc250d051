"""A month's payout: its awards, and showing, closing and explaining it."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from plotledger.cli.arguments import character_argument, character_option, choice
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.output import after_writing, show, show_receipt
from plotledger.cli.verbs import (
    BALLOTS,
    CHAT,
    DROP,
    Write,
    group,
    reads,
    wants_chat,
    wants_json,
    writes,
)
from plotledger.ledger import Command, View
from plotledger.ledger.games.plot import commands, reports
from plotledger.ledger.reports import Report, receipt


@writes(
    "award",
    "award Nova dialog --quote 'I brought my own weather.'\naward Ana commentary",
    extras=(DROP,),
)
@character_argument()
@click.argument("kind", type=choice("dialog", "commentary"))
@click.option("--quote", help="What was said.")
def award(character: str, kind: commands.Quotable, **typed: Any) -> Command:
    """Note a quotable line, to be paid at the month's close.

    For commentary, CHARACTER may be a player. It goes to their character who played that month.
    """
    return commands.award(character, kind, **typed)


def _for_players(ballots: bool) -> bool:
    if ballots and wants_chat():
        raise click.UsageError(
            "--chat is for the players, and --ballots shows private scores. Leave one out."
        )
    return wants_chat()


class CloseMonth(Write):
    """The chat gets the month's report, since the receipt would list the box's ratings."""

    def invoke(self, context: click.Context) -> None:
        if not wants_chat():
            super().invoke(context)
            return
        chosen = chosen_ledger(context)
        options = chosen.options(context)
        if options["dry_run"] and options["replaces"]:
            raise click.UsageError("A correction has no preview for the players. Leave out --chat.")
        written = chosen.write(self.build(options), dry_run=options["dry_run"])
        with after_writing("The month was closed" if written.seal else ""):
            own = receipt(written)
            if own.repeated or own.clock_behind or own.runs_ahead:
                # These warnings must reach the GM, and stay out of what is piped to the chat.
                with redirect_stdout(sys.stderr):
                    show_receipt(written)
            view = chosen.ledger.read(known_at=own.entries[-1] if own.entries else None)
            found = reports.month(view, options["month"], for_players=True)
            show(found, as_json=wants_json(), as_chat=True)


@reads("show", "month show 2026-03 --chat", BALLOTS, CHAT)
@click.argument("month", required=False)
def show_month(view: View, month: str | None, ballots: bool) -> Report:
    """Show a month's payouts, or its preview and missing ballots.

    Default: the earliest open month with a session, else the last closed. With --chat, a preview
    has no amounts while a ballot is missing.
    """
    return reports.month(view, month, ballots=ballots, for_players=_for_players(ballots))


@writes("close", "month close 2026-03", CloseMonth, dated=False, extras=(CHAT,))
@click.argument("month")
@character_option("--random-choice", help="Who won it at the table. Default: the program draws.")
def close(**typed: Any) -> Command:
    """Pay a month out, and print the seal to post for the players.

    With --chat, it prints what `month show --chat` then would.
    """
    return commands.close_month(**typed)


month = group("month", "Preview a month, or close it and pay it out.", show_month, close)


@reads("explain", "explain Nova 2026-03", BALLOTS, CHAT)
@character_argument()
@click.argument("month")
def explain(view: View, character: str, month: str, ballots: bool) -> None:
    """Show how a payout was worked out, and how it was restated.

    With --chat, a preview has no amounts while a ballot is missing.
    """
    found = reports.explain_payout(
        view, character, month, ballots=ballots, for_players=_for_players(ballots)
    )
    hidden = found.played and not (ballots or found.withheld)
    advice = ["", "Add --ballots for the private means and scores."] if hidden else []
    show(found, as_json=wants_json(), as_chat=wants_chat(), advice=advice)
