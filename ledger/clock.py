"""When entries were recorded, on machines whose clocks may be wrong.

Recorded times never go back, so that no later entry joins the book as it stood at an earlier time.
The one exception is a clock that was set ahead and has been put right.
"""

from bisect import bisect_right
from datetime import UTC, date, datetime, timedelta
from itertools import zip_longest
from zoneinfo import ZoneInfo

from msgspec import Struct

from plotledger.data.entries import START, Entry
from plotledger.data.events import Opened
from plotledger.ledger.book import Book
from plotledger.ledger.dates import month_of, stored_zone
from plotledger.ledger.errors import Refusal

# Sound clocks on different machines are this close.
SKEW = timedelta(minutes=5)
# Times this far ahead of the clock are taken for the wrong ones. Over a shorter span a slow clock
# is as likely, so only the GM can say.
FAR_AHEAD = timedelta(days=5 * 365)
# No ledger is older, so a clock that says so has lost its setting.
EARLIEST = datetime(2026, 1, 1, tzinfo=UTC)


class Stamp(Struct, frozen=True):
    """What the entries of a new commit say of its time, and the date that it is made on."""

    # What the writer's clock says.
    now: datetime
    recorded_at: datetime
    clock_reset: int
    clock_behind: bool
    today: date


def _since_reset(entry: Entry) -> range:
    """The numbers up to an entry over which times do not go back."""
    return range(min(max(1, entry.clock_reset), entry.number), entry.number + 1)


def _recorded_by(book: Book, numbers: range, time: datetime) -> int:
    """How many of these entries were recorded by a time."""
    return bisect_right(numbers, time, key=lambda number: book.entry(number).recorded_at)


def stamp(book: Book, now: datetime) -> Stamp:
    head, now = book.head, now.astimezone(UTC)
    today, last_day = book.day_of(now), book.day_of(head.recorded_at)
    if now > head.recorded_at:
        return Stamp(now, now, head.clock_reset, False, today)
    if head.recorded_at - now <= SKEW:
        return Stamp(now, head.recorded_at, head.clock_reset, head.clock_behind, last_day)
    numbers = _since_reset(head)
    earlier = _recorded_by(book, numbers, now)
    if not earlier and now < EARLIEST:
        return Stamp(now, head.recorded_at, head.clock_reset, True, last_day)
    if book.entry(numbers[earlier]).recorded_at - now > FAR_AHEAD:
        return Stamp(now, now, book.last + 1, False, today)
    return Stamp(now, head.recorded_at, head.clock_reset, True, today)


def _last_by(book: Book, time: datetime) -> int:
    """The last entry that is known to have been recorded by a time, or 0."""

    def order(number: int) -> tuple[datetime, bool]:
        entry = book.entry(number)
        return entry.recorded_at, entry.clock_behind

    last = book.last
    while last:
        numbers = _since_reset(book.entry(last))
        if count := _recorded_by(book, numbers, time):
            # A commit whose clock was behind only borrows the time of the one before it.
            own_time = book.entry(numbers[count - 1]).recorded_at, False
            return numbers[max(1, bisect_right(numbers, own_time, key=order)) - 1]
        last = numbers.start - 1
    return 0


def _instant(at: date, zone: ZoneInfo) -> datetime:
    time = at if isinstance(at, datetime) else datetime.combine(at, datetime.max.time())
    return time.replace(tzinfo=time.tzinfo or zone)


def last_known(book: Book, at: int | date) -> int:
    """The end of an entry's commit, or of the last one recorded by a time or a day's end."""
    if isinstance(at, int):
        return book.entry(at).commit
    page, known = book.checked_page(month_of(START)).entries, 0
    zones = [(each.number, each.event.timezone) for each in page if isinstance(each.event, Opened)]
    # A day ends when it did at the time: a corrected zone counts only from its correction on.
    for (_, zone), correction in zip_longest(zones, zones[1:]):
        known = max(known, _last_by(book, _instant(at, stored_zone(zone))))
        if not correction or known < correction[0]:
            break
        known = correction[0]
    if known:
        return book.entry(known).commit
    opened = book.entry(1).recorded_at.isoformat(timespec="seconds")
    raise Refusal(
        f"Nothing was known by then: the ledger was opened at {opened}. "
        "For a date of play, use --as-of."
    )
