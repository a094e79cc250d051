"""Undoing, voiding and restating. Every other write corrects through --replaces."""

from itertools import chain

import click

from plotledger.cli.arguments import entry_numbers, flag
from plotledger.cli.verbs import writes
from plotledger.ledger import Command, commands


@writes("undo", "undo", dated=False, correctable=False)
def undo() -> Command:
    """Take back your last command.

    Repeat it to go further back. It skips what other people wrote, and needs no --reason.
    """
    return commands.undo()


@writes(
    "void",
    "void 41 45-47 --reason 'Entered twice'",
    dated=False,
    correctable=False,
    size=lambda options: sum(map(len, options["numbers"])),
)
@click.argument("numbers", metavar="N...", nargs=-1, required=True, type=entry_numbers)
@flag("--commit", help="Undo the whole command, batch or import that wrote N.")
def void(numbers: tuple[range, ...], commit: bool = False) -> Command:
    """Strike out entries and restate what follows. Needs --reason.

    To change an entry instead, type its command with --replaces N.
    """
    return commands.void(*chain(*numbers), commit=commit)


@writes("restate", "restate --reason 'Rounding was fixed in an upgrade'", dated=False, slow=True)
def restate() -> Command:
    """Work out every price and payout again, and record changes.

    It needs --reason. Use it when `verify` disputes an old outcome after an upgrade.
    """
    return commands.restate()


@writes("reset-clock", "reset-clock --reason 'The laptop was a month ahead'", dated=False)
def reset_clock() -> Command:
    """Record that an earlier write's clock was ahead. Needs --reason.

    Use it when receipts say that this computer's clock is behind, and that clock is right.
    """
    return commands.reset_clock()
