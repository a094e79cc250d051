"""The campaign between two writes."""

from functools import cached_property

from plotledger.ledger.api import Ledger
from plotledger.ledger.read.clock import Stamp, stamp_for
from plotledger.ledger.read.sessions import Sessions
from plotledger.ledger.read.view import View
from plotledger.ledger.store.private import PrivateRecords, PrivateRows
from plotledger.ledger.table.memo import Memo
from plotledger.ledger.table.moves import tonight
from plotledger.ledger.table.table_view import TableView


class Present:
    """What all seats share until the next write. `kept` holds what they work out from it."""

    def __init__(self, ledger: Ledger, private: PrivateRows) -> None:
        self._ledger, self.view = ledger, ledger.read_without_scores()
        self.history, self.pages = self.view.history, TableView(self.view)
        self.stamp: Stamp = stamp_for(self.history, ledger.now())
        self.sessions = Sessions(self.history, self.history.latest)
        self.tonight = tonight(self.sessions, self.stamp, self.history.latest.closed_through)
        self.use_private(private)

    def use_private(self, private: PrivateRows) -> None:
        """A ballot or an invitation changes only these rows, so the view and its pages stay."""
        self.private, self.kept = PrivateRecords(private), Memo()

    @cached_property
    def with_scores(self) -> View:
        """For the GM's preview of a month, and for foes' ratings. No page is given it."""
        return self._ledger.read(as_of=self.view.as_of)
