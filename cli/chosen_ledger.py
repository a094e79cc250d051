"""The ledger that a command line names, opened once and only when it is needed."""

import os
from functools import cached_property

import click

from plotledger.ledger import Ledger, Refusal

DEFAULT_LEDGER = "campaign.ledger"


class ChosenLedger:
    def __init__(self, root: click.Context) -> None:
        self._root = root
        self.given: str | None = root.params.get("ledger")
        self.location = self.given or os.environ.get("PLOTLEDGER") or DEFAULT_LEDGER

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


def chosen_ledger(context: click.Context | None = None) -> ChosenLedger:
    root = (context or click.get_current_context()).find_root()
    if not isinstance(root.obj, ChosenLedger):
        root.obj = ChosenLedger(root)
    found: ChosenLedger = root.obj
    return found
