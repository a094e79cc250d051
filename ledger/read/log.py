"""Every entry, live or not, with what superseded it."""

import heapq
from collections.abc import Callable, Iterator
from datetime import date

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Joined, Personal, Transferred, Voided
from plotledger.data.fights import FoeAdded
from plotledger.ledger.read.foes import fighters_in
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.view import View
from plotledger.ledger.text.dates import month_of


class Logged(Struct, frozen=True, gc=False):
    entry: Entry
    # The next version, which voided, replaced or restated this one.
    successor: Entry | None
    # The version that this one superseded, if it is dated in the same month.
    predecessor: Entry | None

    @property
    def characters(self) -> list[CharacterId]:
        """Whom the entry is about; a void is about whoever its target was."""
        is_void = isinstance(self.entry.event, Voided)
        entry = self.predecessor if is_void and self.predecessor else self.entry
        event = entry.event
        if isinstance(event, Transferred):
            return [event.character, event.to]
        if isinstance(event, Personal):
            return fighters_in(entry)
        if isinstance(event, Joined | FoeAdded):
            return [entry.original]
        paid = [payout.character for payout in getattr(event, "payouts", ())]
        return paid or list(getattr(event, "characters", ()))


def _logged(history: History, month: str, since: date, until: date) -> Iterator[Logged]:
    entries = history.entries_in(month)
    corrected = {entry.replaces for entry in entries}
    successors: dict[int, Entry] = {}
    predecessors: dict[int, Entry] = {}
    previous: dict[int, Entry] = {}
    for entry in entries:
        if (original := entry.replaces or entry.number) in corrected:
            if before := previous.get(original):
                # A move's void directly follows the replacement that it stands for.
                successors[before.number] = (
                    history.entry(entry.number - 1) if is_move(entry) else entry
                )
                predecessors[entry.number] = before
            previous[original] = entry
    for entry in entries:
        if since <= entry.on <= until:
            yield Logged(entry, successors.get(entry.number), predecessors.get(entry.number))


def read_log(
    view: View,
    *,
    since: date = date.min,
    matches: Callable[[Logged], bool] | None = None,
    last: int | None = None,
) -> Iterator[Logged]:
    """Every entry, live or not, in order of number; or the last few that match."""
    history, until = view.history, view.as_of if view.dated else date.max
    months = [month for month in history.months if month_of(since) <= month <= month_of(until)]

    def found(month: str) -> Iterator[Logged]:
        return filter(matches, _logged(history, month, since, until))

    def number(logged: Logged) -> int:
        return logged.entry.number

    if last is not None:
        kept: list[Logged] = []
        for month in sorted(months, key=history.months.__getitem__, reverse=True):
            if len(kept) == last and history.months[month] < number(kept[-1]):
                break
            kept = heapq.nlargest(last, [*kept, *found(month)], key=number)
        yield from reversed(kept)
        return
    # A month is read only when its first entry is due, so few entries are held at once.
    waiting: list[Logged] = []
    for first, month in sorted((history.store.first_in(month), month) for month in months):
        yield from (logged for logged in waiting if logged.entry.number < first)
        waiting = [logged for logged in waiting if logged.entry.number >= first]
        waiting = sorted([*waiting, *found(month)], key=number)
    yield from waiting
