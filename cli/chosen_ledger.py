"""The ledger that a command line names, opened once and only when it is needed."""

import os
from contextlib import suppress
from functools import cached_property
from typing import Any

import click

from plotledger.cli.last_vote import LastVote
from plotledger.cli.questions import Ask, ask_on_terminal
from plotledger.ledger import Command, Ledger, Receipt, Refusal

DEFAULT_LEDGER = "campaign.ledger"


class ChosenLedger:
    def __init__(self, root: click.Context) -> None:
        self._root = root
        self.given: str | None = root.params.get("ledger")
        self.location = self.given or os.environ.get("PLOTLEDGER") or DEFAULT_LEDGER
        # None where nobody is there to answer.
        self.ask: Ask | None = ask_on_terminal()

    @cached_property
    def _opened(self) -> Ledger | Refusal:
        try:
            return self._root.with_resource(Ledger(self.location))
        except Refusal as refusal:
            return refusal

    @property
    def ledger(self) -> Ledger:
        if isinstance(self._opened, Refusal):
            raise self._opened
        return self._opened

    @property
    def game(self) -> str | None:
        """None where there is no ledger to say."""
        return None if isinstance(self._opened, Refusal) else self._opened.game.name

    def options(self, context: click.Context) -> dict[str, Any]:
        """A command's options. The table prompt fills in its session."""
        return context.params

    def write(self, command: Command, *, dry_run: bool = False) -> Receipt:
        from plotledger.ledger.commands import Undo

        if isinstance(command, Undo):
            LastVote(self.ledger).stop_undo(dry_run=dry_run)
        receipt = self.ledger.write(command, dry_run=dry_run)
        if receipt.changed_box and not (receipt.entries or dry_run):
            # The vote is stored, so nothing that goes wrong here may make it look refused.
            with suppress(Refusal):
                LastVote(self.ledger).note()
        return receipt


def chosen_ledger(context: click.Context | None = None) -> ChosenLedger:
    root = (context or click.get_current_context()).find_root()
    if not isinstance(root.obj, ChosenLedger):
        root.obj = ChosenLedger(root)
    found: ChosenLedger = root.obj
    return found
