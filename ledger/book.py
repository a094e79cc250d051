"""The ledger as it stood after one commit: its pages, and the state at any date."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from functools import cached_property
from itertools import accumulate, groupby
from operator import itemgetter
from zoneinfo import ZoneInfo

from msgspec import msgpack

from plotledger.data.entries import Entry
from plotledger.ledger.chain import HASH_SIZE, Codec, Page, Runs, format_of, seal_of
from plotledger.ledger.coverage import Coverage
from plotledger.ledger.dates import month_of, stored_zone
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.game import Game
from plotledger.ledger.snapshots import MonthEnd, Snapshots
from plotledger.ledger.store import NewRow, Store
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
        if max(self.months.values(), default=0) != self.last:
            raise Damaged(self.last, "it is not filed under its month")
        # The last entry that can affect each month's end.
        self._marks = dict(zip(self.months, accumulate(self.months.values(), max), strict=True))
        self._snapshots = snapshots
        # An earlier state of knowledge must not evict the present one's snapshots.
        self._saves = last is None
        # None marks a month that has no snapshot.
        self._ends: dict[str, MonthEnd | None] = {}
        row = store.row(self.last)
        self.last_hash, self.format = row[:HASH_SIZE], format_of(store.row(1), self.last, row)
        [self.head] = codec.entries([(self.last, row)], store.row)
        if self.head.commit != self.last:
            raise Damaged(self.last + 1, "it is missing, and so is the end of its commit")

    @property
    def last_seal(self) -> str:
        return seal_of(self.last, self.last_hash)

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

    def page(self, month: str) -> list[Entry]:
        """Every entry dated in a month, live or not, by number."""
        if month not in self.months:
            return []
        page, after = self.checked_page(month), self.coverage(month)
        earlier = max((other for other in self.months if other < month), default="")
        before = self.coverage(earlier) if earlier else Coverage(after.secret)
        # The snapshots may have come from another file, and only that one was proved whole.
        if before.secret == after.secret and before.plus(page.runs) != after:
            raise self._misfiled()
        return page.entries

    def checked_page(self, month: str) -> Page:
        """A month's rows, each checked against its hash. Others may yet be missing from it."""
        page = self.codec.page(self.store.page(month, self.last), self.store.row)
        if not (entries := page.entries):
            raise Damaged(self.months[month], "it is not filed under a month")
        if misfiled := {day for day in {entry.on for entry in entries} if month_of(day) != month}:
            number = next(entry.number for entry in entries if entry.on in misfiled)
            raise Damaged(number, "it is filed under the wrong month")
        return page

    def timeline(self, as_of: date, since: str = "") -> Iterator[Entry]:
        for month in self.months:
            if since <= month <= month_of(as_of):
                yield from timeline(self.page(month), as_of)

    @cached_property
    def latest(self) -> Campaign:
        """The state after every entry, coming house rules included. Shared, so never changed."""
        self.check_whole(self.coverage(max(self.months)))
        return self._after(list(self.months))

    @cached_property
    def zone(self) -> ZoneInfo:
        return stored_zone(self.latest.timezone)

    def day_of(self, time: datetime) -> date:
        """The date in the campaign's zone."""
        return time.astimezone(self.zone).date()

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

    def coverage(self, month: str) -> Coverage:
        """The pages that went into the state after a month that has one, or into no state."""
        return self._end(month).coverage if month else Coverage()

    def check_whole(self, coverage: Coverage) -> None:
        """Refuse unless the pages read, which are meant to be all, held each entry once."""
        if not coverage.is_whole(self.last, self.last_hash):
            raise self._misfiled()

    def _misfiled(self) -> Damaged:
        filed = sorted(row[0] for month in self.months for row in self.checked_page(month).rows)
        for expected, number in enumerate([*filed, self.last + 1], 1):
            if number < expected:
                return Damaged(number, "it is stored twice")
            if number > expected:
                return Damaged(expected, "it is not filed under its month")
        return Damaged(self.last, "the entries filed under the months are not those of its chain")

    def _after(self, months: list[str]) -> Campaign:
        if not months:
            return self.game.before_opening()
        return msgpack.decode(self._end(months[-1]).state, type=self.game.state)

    def _end(self, month: str) -> MonthEnd:
        if found := self._recall(month):
            return found
        earlier = (other for other in reversed(self.months) if other < month)
        known = next(filter(self._recall, earlier), "")
        campaign, coverage, ends = self.through(known), self.coverage(known), {}
        # Only the last month can show that no earlier page lacked an entry.
        for other in (other for other in self.months if other > known):
            page = self.checked_page(other)
            self.game.fold(campaign, turn_to(campaign, other, page.entries, date.max))
            coverage = coverage.plus(page.runs)
            ends[other] = MonthEnd(msgpack.encode(campaign), coverage)
        self.check_whole(coverage)
        self._ends |= ends
        if self._snapshots and self._saves:
            for other, end in ends.items():
                self._snapshots.save(other, end)
        return ends[month]

    def _recall(self, month: str) -> MonthEnd | None:
        if self._snapshots and month not in self._ends:
            self._ends[month] = self._snapshots.load(
                month, self.store.row(self._marks[month])[:HASH_SIZE]
            )
        return self._ends.get(month)

    def remember_commit(
        self,
        rows: list[NewRow],
        coverage: Coverage,
        pages: Mapping[str, Runs],
        states: Mapping[str, bytes],
    ) -> None:
        """Keep the states that a commit worked out, going on from `coverage` with these pages."""
        if not self._snapshots:
            return
        runs = defaultdict(list, {month: [page] for month, page in pages.items()})
        previous = self.last_hash
        for month, run in groupby(rows, itemgetter(1)):
            *_, (number, _, state) = run
            runs[month].append(Runs([previous, state[:HASH_SIZE]], number))
            previous = state[:HASH_SIZE]
        for month, state in states.items():
            coverage = coverage.plus(*runs[month])
            self._snapshots.save(month, MonthEnd(state, coverage))
