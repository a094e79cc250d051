"""The ledger as the prompt's commands get it: kept open, and with the session filled in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import click

from plotledger.cli.arguments import CHARACTER
from plotledger.cli.chosen_ledger import ChosenLedger
from plotledger.cli.games import commands_for
from plotledger.cli.output import say
from plotledger.ledger import Command, Ledger, Receipt, Refusal
from plotledger.ledger.table import SessionInPlay, SharedLedger

# These commands belong to no session, or say for themselves which.
SESSIONLESS = ("session", "batch", "import", "approve", "decline", "dispute")


class OpenTable(ChosenLedger):
    def __init__(self, root: click.Context, session: int | None) -> None:
        super().__init__(root)
        self.root, root.obj = root, self
        self._shared = SharedLedger(partial(Ledger, self.location))
        with self._shared.taken() as self._opened:
            self.session = SessionInPlay(self._opened)
            if session is not None:
                self.session.choose(self._opened, session)
                self.session.take_news()
            self.shorthand = commands_for(self._opened.game.name).shorthand

    def close(self) -> None:
        self._shared.close()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Hold the ledger, and bring the session up to date. Other threads wait meanwhile."""
        with self._shared.taken() as self._opened:
            self.session.refresh(self._opened)
            yield

    def choose(self, session: int | None) -> None:
        if session is not None:
            self.session.choose(self.ledger, session)
        say(self.session.take_news() or [self.session.dating()])

    def _full_name(self, name: str) -> str:
        """A name that fits nobody is left for the command to refuse."""
        with suppress(Refusal):
            return self.session.character(name)
        return name

    def options(self, context: click.Context) -> dict[str, Any]:
        options, session = dict(context.params), self.session
        for name in (each.name for each in context.command.params if each.type is CHARACTER):
            if name and isinstance(options[name], str):
                options[name] = self._full_name(options[name])
        # A correction keeps its entry's date and session, and a used die its own date.
        if options.get("replaces") or options.get("use"):
            return options
        if any(word in SESSIONLESS for word in context.command_path.split()):
            return options
        ours = {"on": session.on, "session": None if session.is_latest else session.number}
        return {key: ours.get(key) if value is None else value for key, value in options.items()}

    def write(self, command: Command, *, dry_run: bool = False) -> Receipt:
        receipt = super().write(command, dry_run=dry_run)
        self.session.wrote(receipt)
        return receipt
