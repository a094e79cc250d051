"""A campaign that stays open for many seats at once, while other programs write to it too."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import batched

from plotledger.ledger.api import Ledger
from plotledger.ledger.errors import StoreFault, Unconfirmed
from plotledger.ledger.read.clock import stamp_for
from plotledger.ledger.refusals import OutOfSight, ReadOnlyCopy
from plotledger.ledger.store.transfer import export_lines
from plotledger.ledger.table.present import Present
from plotledger.ledger.table.refusals import NoSeat
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.table.seats import digest_of, named_now
from plotledger.ledger.table.table_view import TableView

# A fault is repeated for this long, so that the threads in line do not each wait for a timeout.
FAULT_SECONDS = 1


class SharedLedger:
    """A ledger that threads take turns with. After a fault it is opened anew."""

    def __init__(self, open_ledger: Callable[[], Ledger]) -> None:
        self._open, self._lock = open_ledger, threading.Lock()
        self._ledger: Ledger | None = None
        self._fault: tuple[float, str] | None = None

    @contextmanager
    def taken(self) -> Iterator[Ledger]:
        with self._lock:
            if self._fault and time.monotonic() < self._fault[0]:
                raise StoreFault(self._fault[1])
            try:
                self._ledger = self._ledger or self._open()
                self._ledger.store.check_present()
                yield self._ledger
            except (StoreFault, Unconfirmed) as fault:
                self._fault = time.monotonic() + FAULT_SECONDS, str(fault)
                self.close()
                raise

    def close(self) -> None:
        if self._ledger:
            self._ledger.close()
        self._ledger = None


class LiveCampaign:
    """Reads and writes each have a ledger, so that a write that waits holds up no page."""

    def __init__(self, open_ledger: Callable[[], Ledger]) -> None:
        self._reader, self.writer = SharedLedger(open_ledger), SharedLedger(open_ledger)
        self._open = open_ledger
        self._present: tuple[Ledger, Present] | None = None
        with self._reader.taken() as ledger:
            if ledger.store.is_players_copy:
                raise ReadOnlyCopy()
            if not ledger.store.shows_private:
                raise OutOfSight()
            self.identity, self.name = ledger.store.identity.hex(), self._now(ledger).pages.name

    def close(self) -> None:
        self._reader.close()
        self.writer.close()

    def _now(self, ledger: Ledger) -> Present:
        """Two small queries tell whether anything has changed, whoever wrote it."""
        private = ledger.store.private()
        if self._present and self._present[0] is ledger:
            present = self._present[1]
            now, then = stamp_for(present.history, ledger.now()), present.stamp
            is_same_day = (now.today, now.night) == (then.today, then.night)
            if is_same_day and ledger.store.last() == present.history.last:
                if private != present.private.stored:
                    present.use_private(private)
                return present
        ledger.hold_recent_months()
        self._present = ledger, Present(ledger, private)
        return self._present[1]

    @contextmanager
    def seat(self, token: str) -> Iterator[SeatView]:
        """The view of the seat that a token stands for. Use it only inside the block."""
        with self._reader.taken() as ledger:
            present = self._now(ledger)
            if not (seat := present.private.seats.links.get(digest_of(token))):
                raise NoSeat()
            yield SeatView(present, named_now(seat, present.view.campaign.player_names))

    def players_export(self) -> Iterator[bytes]:
        """It opens a ledger of its own, so that a slow phone holds up nobody."""
        with self._open() as ledger:
            lines = export_lines(ledger.read_without_scores().history)
            yield from map(b"".join, batched(lines, 1000, strict=False))

    def looking_back(self, as_of: date | None, known_at: int | date | None) -> TableView:
        """The pages at a past date, or as the book then stood. Call it inside `seat`."""
        assert self._present
        return TableView(self._present[0].read_without_scores(as_of=as_of, known_at=known_at))
