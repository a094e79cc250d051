"""The commands that several games, but not all, have."""

from collections.abc import Callable

import click

from plotledger.cli.arguments import character_argument, pairs_option, session_option
from plotledger.cli.verbs import CHAT, reads, writes
from plotledger.ledger import Command, View, commands, parse_int, reports
from plotledger.ledger.reports import Report


@writes("spend", "spend Nova 1 'a hint'")
@character_argument()
@click.argument("amount", type=parse_int)
@click.argument("purpose")
def spend(character: str, amount: int, purpose: str) -> Command:
    """Spend at a price that the GM names."""
    return commands.spend(character, amount, purpose)


@writes("initiative", "initiative --die Nova=4")
@session_option
@pairs_option(
    "--die", "dice", parse_int, "CHARACTER=N", "A die from the table. The program rolls the rest."
)
def initiative(session: int | None = None, dice: tuple[tuple[str, int], ...] = ()) -> Command:
    """Roll initiative, and list a session's characters in order."""
    return commands.RollInitiative(session, dict(dice))


def order_command(report: Callable[[View, int | None], Report]) -> click.Command:
    @reads("order", "order --session 3")
    @session_option
    def order(view: View, session: int | None) -> Report:
        """List a session's characters by initiative, before the die."""
        return report(view, session)

    return order


@reads("explain", "explain Nova 2026-03", CHAT)
@character_argument()
@click.argument("month")
def explain(view: View, character: str, month: str) -> Report:
    """Itemise a character's month, and how it was restated."""
    return reports.explain(view, character, month)
