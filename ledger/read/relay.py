"""Going through months in order, which on a long ledger two processes do in turn.

Each process reads its next month while the other works on the state. Only the state between
months has to pass in order, so the work is split and none is repeated.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from plotledger.data.entries import Entry
from plotledger.ledger.errors import Damaged
from plotledger.ledger.read.timeline import MonthInOrder
from plotledger.ledger.store import open_store
from plotledger.ledger.store.chain import Chain
from plotledger.ledger.store.codec import DecodedRows
from plotledger.ledger.store.coverage import Coverage
from plotledger.projections.campaign import Campaign

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# Entries, below which a second process costs more than it saves.
WORTH_SHARING = 15_000


class MonthEnd(Struct, frozen=True):
    """A snapshot."""

    # The campaign after the month's last entry, in MessagePack.
    state: bytes
    # The months that went into it.
    coverage: Coverage


class Relay(Struct, frozen=True):
    """What to do with each month of a chain."""

    chain: Chain
    read: Callable[[str], DecodedRows]
    # It is given the state before a month, and that month's live entries up to `until`.
    apply: Callable[[Campaign, list[Entry]], object]
    until: date = date.max

    def month_ends(self, months: list[str], start: MonthEnd) -> Iterator[MonthEnd]:
        """The state after each of these months, which follow `start`."""

        def other_months(pipe: Connection) -> None:
            # A database connection cannot be shared with a child process.
            self.chain.store = open_store(self.chain.store.location)
            for _ in self._turns(months, len(months) % 2, start, pipe):
                pass

        done = 0
        if len(months) > 1 and self._is_long(start) and can_fork():
            # Whatever goes wrong is met again below, by one process, and so in order.
            with suppress(EOFError, Damaged, OSError), _partner(other_months) as pipe:
                for end in self._turns(months, 1 - len(months) % 2, start, pipe):
                    yield end
                    start, done = end, done + 1
        yield from self._turns(months[done:], 0, start, None)

    def _is_long(self, start: MonthEnd) -> bool:
        return self.chain.last - start.coverage.highest[0] > WORTH_SHARING

    def _turns(
        self, months: list[str], first: int, end: MonthEnd, pipe: Connection | None
    ) -> Iterator[MonthEnd]:
        """With a pipe, it works out every other month, and is sent those in between."""
        state = self.chain.store.game.state
        campaign = msgpack.decode(end.state, type=state)
        for month in months[first :: 2 if pipe else 1]:
            rows = self.read(month)
            in_order = MonthInOrder(month, rows.entries, self.until)
            if pipe and month != months[0]:
                yield (end := pipe.recv())
                campaign = msgpack.decode(end.state, type=state)
            self.apply(campaign, in_order.enter(campaign))
            end = MonthEnd(msgpack.encode(campaign), end.coverage.plus(rows.runs))
            if pipe and month != months[-1]:
                pipe.send(end)
            yield end


def can_fork() -> bool:
    """Forking is safe only with one thread, and helps only with a second core."""
    from multiprocessing import current_process

    return (
        sys.platform == "linux"
        # A pool's worker is a daemon, and a daemon may have no children.
        and not current_process().daemon
        and threading.active_count() == 1
        and (os.process_cpu_count() or 1) > 1
    )


@contextmanager
def _partner(work: Callable[[Connection], object]) -> Iterator[Connection]:
    """Run `work` in a child process. However it fails, this side sees only a closed pipe."""
    from multiprocessing import get_context

    context = get_context("fork")
    ours, theirs = context.Pipe()

    def run() -> None:
        ours.close()
        with suppress(BaseException):
            work(theirs)

    child = context.Process(target=run)
    with theirs:
        child.start()
    try:
        with ours:
            yield ours
    finally:
        child.join()
