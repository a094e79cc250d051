"""Rules tested as given, when, then: commands in, and events or a typed refusal out."""

from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from plotledger.ledger import Ledger, NotAllowed, commands

# A command with no date of its own is played on this day, and the clock stands well after it.
DAY = date(2026, 1, 10)
NOW = datetime(2026, 12, 15, 12, tzinfo=UTC)


class Outcome:
    """What came of one command: a receipt, or a refusal."""

    def __init__(self, receipt=None, refusal=None):
        self._receipt, self._refusal = receipt, refusal

    @property
    def receipt(self):
        assert not self._refusal, f"refused with {self._refusal!r}: {self._refusal}"
        return self._receipt

    @property
    def event(self):
        return self.receipt.entries[0].event

    def then(self, *, cost=None, **fields):
        """It was accepted, at this price, and its event has these fields."""
        assert {name: getattr(self.event, name) for name in fields} == fields, self.event
        assert cost is None or self.receipt.cost == cost, self.receipt.cost
        return self

    def then_refused(self, kind, /, **fields):
        assert type(self._refusal) is kind, repr(self._refusal or self._receipt.entries)
        assert {name: getattr(self._refusal, name) for name in fields} == fields, vars(
            self._refusal
        )
        return self._refusal


class Scenario:
    """A new campaign. The program's own dice show the faces that `when` is given."""

    def __init__(self, game="plot", rules=None):
        path = next(name for name in map("{}.ledger".format, count()) if not Path(name).exists())
        self._faces = []
        self.ledger = Ledger.create(
            path, "Test", game=game, rules=rules, clock=lambda: NOW, dice=self._roll
        )

    def _roll(self, _sides):
        return self._faces.pop(0) if self._faces else 1

    def given(self, *history, on=DAY, reason="given"):
        """These were written, in one commit."""
        self.ledger.write(commands.together(history), on=on, reason=reason, again=True)
        return self

    def when(self, command, *, dice=(), **details):
        """`details` are those of `Ledger.write`. A refusal must leave the ledger as it was."""
        self._faces, last = list(dice), self.ledger.book().last
        if "replaces" not in details:
            details.setdefault("on", DAY)
        try:
            return Outcome(receipt=self.ledger.write(command, **details))
        except NotAllowed as refusal:
            assert self.ledger.book().last == last
            return Outcome(refusal=refusal)

    def view(self, as_of=None):
        return self.ledger.read(as_of=as_of)
