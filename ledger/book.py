"""The ledger as it stood after one commit: its pages, and the state at any date."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from itertools import accumulate
from zoneinfo import ZoneInfo

from msgspec import msgpack

from plotledger.data.entries import Entry
from plotledger.ledger.chain import HASH_SIZE, Codec, seal_of
from plotledger.ledger.dates import month_of, stored_zone
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.game import Game
from plotledger.ledger.snapshots import Snapshots
from plotledger.ledger.store import Store
from plotledger.ledger.timeline import timeline, turn_to
from plotledger.projections.campaign import Campaign


class Book:
    def __init__(
        self, store: Store, game: Game, codec: Codec, snapshots: Snapshots | None, last: int | None
    ) -> None:
        self.store, self.game, self.codec = store, game, codec
        self.last = last or store.last()
        # The highest entry number on each month's page.
        self.months = store.months(self.last)
        # The last entry that can affect each month's end.
        self._marks = dict(zip(self.months, accumulate(self.months.values(), max), strict=True))
        self._snapshots = snapshots
        # An earlier state of knowledge must not evict the present one's snapshots.
        self._saves = last is None
        self._states: dict[str, bytes] = {}
        self.head = self.entry(self.last)
        if self.head.commit != self.last:
            raise Damaged(self.last + 1, "it is missing, and so is the end of its commit")

    def hash(self, number: int) -> bytes:
        return self.store.row(number)[:HASH_SIZE]

    def seal(self, number: int) -> str:
        return seal_of(number, self.store.row(number))

    def span(self, first: int, last: int) -> list[Entry]:
        return self.codec.entries(self.store.span(first, last), self.store.row)

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.last:
            raise Refusal(
                f"There is no entry {number}; the last is {self.last}. See `plotledger log`."
            )
        return self.codec.entries([(number, self.store.row(number))], self.store.row)[0]

    def commit_of(self, number: int) -> list[Entry]:
        """Every entry that was committed together with this one."""
        last = self.entry(number).commit
        first = bisect_left(range(number), last, lo=1, key=lambda n: self.entry(n).commit)
        return self.span(first, last)

    def last_known(self, at: int | date) -> int:
        """The end of an entry's commit, or of the last one recorded by a time or a day's end."""
        if isinstance(at, int):
            return self.entry(at).commit
        time = at if isinstance(at, datetime) else datetime.combine(at, datetime.max.time())
        time, numbers = time.replace(tzinfo=time.tzinfo or self.zone), range(1, self.last + 1)
        if number := bisect_right(numbers, time, key=lambda n: self.entry(n).recorded_at):
            return self.entry(number).commit
        opened = self.entry(1).recorded_at.isoformat(timespec="seconds")
        raise Refusal(
            f"Nothing was known by then: the ledger was opened at {opened}. "
            "For a date of play, use --as-of."
        )

    def page(self, month: str) -> list[Entry]:
        """Every entry dated in a month, live or not, by number."""
        if month not in self.months:
            return []
        page = self.codec.entries(self.store.page(month, self.last), self.store.row)
        if not page:
            raise Damaged(self.months[month], "it is not filed under a month")
        if misfiled := {day for day in {entry.on for entry in page} if month_of(day) != month}:
            number = next(entry.number for entry in page if entry.on in misfiled)
            raise Damaged(number, "it is filed under the wrong month")
        return page

    def timeline(self, as_of: date, since: str = "") -> Iterator[Entry]:
        for month in self.months:
            if since <= month <= month_of(as_of):
                yield from timeline(self.page(month), as_of)

    @cached_property
    def latest(self) -> Campaign:
        """The state after every entry, coming house rules included. Shared, so never changed."""
        return self._after(list(self.months))

    @cached_property
    def zone(self) -> ZoneInfo:
        return stored_zone(self.latest.timezone)

    def day_of(self, time: datetime) -> date:
        """The date in the campaign's zone, by a clock that is never behind the last entry."""
        return max(time, self.head.recorded_at).astimezone(self.zone).date()

    def before(self, month: str) -> Campaign:
        return self._after([other for other in self.months if other < month])

    def through(self, month: str) -> Campaign:
        return self._after([other for other in self.months if other <= month])

    def at(self, day: date) -> Campaign:
        month = month_of(day)
        campaign = self.through(month)
        if campaign.position[0] > day:
            campaign = self.before(month)
            self.game.fold(campaign, turn_to(campaign, month, self.page(month), day))
        if campaign.month != month:
            campaign.begin_month(month)
        return campaign

    def _after(self, months: list[str]) -> Campaign:
        campaign, pending = self.game.state(), []
        for month in reversed(months):
            if state := self._recall(month):
                campaign = msgpack.decode(state, type=self.game.state)
                break
            pending.append(month)
        states = {}
        for month in reversed(pending):
            self.game.fold(campaign, turn_to(campaign, month, self.page(month), date.max))
            states[month] = msgpack.encode(campaign)
        self.remember(states)
        return campaign

    def _recall(self, month: str) -> bytes | None:
        if month in self._states or not self._snapshots:
            return self._states.get(month)
        return self._snapshots.load(month, self.hash(self._marks[month]))

    def remember(self, states: dict[str, bytes]) -> None:
        self._states |= states
        if self._snapshots and self._saves:
            for month, state in states.items():
                self._snapshots.save(month, self.hash(self._marks[month]), state)

    def remember_commit(self, last: int, states: dict[str, bytes]) -> None:
        """Keep the states that a commit on top of this book has already worked out."""
        # The commit stands whatever happens here, and must be reported as written.
        with suppress(Refusal):
            after = Book(self.store, self.game, self.codec, self._snapshots, last)
            after._saves = True
            after.remember(states)
