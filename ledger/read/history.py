"""The ledger as it stood after one commit: its entries, and the state at any date."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from functools import cached_property
from itertools import accumulate, groupby
from operator import itemgetter
from zoneinfo import ZoneInfo

from msgspec import msgpack

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.data.fights import FoeAdded
from plotledger.ledger.read.corrections import Corrections
from plotledger.ledger.read.timeline import enter_month, timeline
from plotledger.ledger.rules.game import Game
from plotledger.ledger.store import Store
from plotledger.ledger.store.chain import Chain
from plotledger.ledger.store.codec import HASH_SIZE, ChainedEntry, Codec, DecodedRows, Runs
from plotledger.ledger.store.coverage import Coverage
from plotledger.ledger.store.private import NOTHING, PrivateRecords
from plotledger.ledger.store.recent_months import RecentMonths
from plotledger.ledger.store.snapshots import MonthEnd, Snapshots
from plotledger.ledger.text.dates import month_of, stored_zone
from plotledger.projections.campaign import Campaign, Foe


class History(Chain):
    """It adds the campaign's state at any date, from a snapshot where there is one."""

    def __init__(
        self,
        store: Store,
        codec: Codec,
        snapshots: Snapshots | None,
        last: int | None = None,
        recent: RecentMonths | None = None,
    ) -> None:
        super().__init__(store, codec, last)
        self.game: Game[Campaign] = store.game
        # The last entry that can affect each month's end.
        self._marks = dict(zip(self.months, accumulate(self.months.values(), max), strict=True))
        self._snapshots, self._recent = snapshots, recent
        # None marks a month that has no snapshot.
        self._ends: dict[str, MonthEnd | None] = {}

    def up_to(self, last: int) -> History:
        """As it stood after an earlier commit."""
        if last == self.last:
            return self
        return History(self.store, self.codec, self._snapshots, last, self._recent)

    def held_rows(self, month: str) -> DecodedRows:
        """A month's rows, which a program that stays open does not decode again."""
        return self._recent.rows(self, month) if self._recent else self.month_rows(month)

    def entries_in(self, month: str) -> list[Entry]:
        """Every entry dated in a month, live or not, by number."""
        if month not in self.months:
            return []
        rows, after = self.held_rows(month), self.coverage(month)
        earlier = max((other for other in self.months if other < month), default="")
        before = self.coverage(earlier) if earlier else Coverage(after.secret)
        # The snapshots may have come from another file, and only that one was proved whole.
        if before.secret == after.secret and before.plus(rows.runs) != after:
            raise self.misfiled()
        return rows.entries

    def timeline(self, as_of: date, since: str = "") -> Iterator[Entry]:
        for month in self.months:
            if since <= month <= month_of(as_of):
                yield from timeline(self.entries_in(month), as_of)

    @cached_property
    def latest(self) -> Campaign:
        """The state after every entry, coming house rules included. Shared, so never changed."""
        self.check_complete(self.coverage(max(self.months)))
        return self._after(list(self.months))

    @cached_property
    def zone(self) -> ZoneInfo:
        return stored_zone(self.latest.timezone)

    @cached_property
    def private(self) -> PrivateRecords:
        """The ballot box and its register as they are now. Without scores, both are empty."""
        return PrivateRecords(NOTHING if self.withheld else self.store.private())

    @cached_property
    def corrections(self) -> Corrections:
        return Corrections(self)

    @cached_property
    def closes(self) -> list[Entry]:
        """The first version of each."""
        return [each for each in self.containing(b'"kind":"close"') if not each.replaces]

    @cached_property
    def foes(self) -> dict[CharacterId, Foe]:
        """All that there have been, voided ones too, as if their fights were over."""
        entries = self.containing(b'"kind":"foe"') if self.game.has_fights else ()
        return {
            each.original: Foe(each.event.name, each.on, 0, self.withheld)
            for each in entries
            if isinstance(each.event, FoeAdded)
        }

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
            self.game.fold(campaign, enter_month(campaign, month, self.entries_in(month), day))
        if campaign.month != month:
            campaign.begin_month(month)
        return campaign

    def coverage(self, month: str) -> Coverage:
        """The rows that went into the state after a month that has some. After no month, none."""
        return self._end(month).coverage if month else Coverage()

    def _after(self, months: list[str]) -> Campaign:
        if not months:
            return self.game.state()
        return msgpack.decode(self._end(months[-1]).state, type=self.game.state)

    def _end(self, month: str) -> MonthEnd:
        if found := self._recall(month):
            return found
        earlier = (other for other in reversed(self.months) if other < month)
        known = next(filter(self._recall, earlier), "")
        campaign, coverage, ends = self.through(known), self.coverage(known), {}
        # Only the last month can show that no earlier one lacked an entry.
        for other in (other for other in self.months if other > known):
            rows = self.held_rows(other)
            self.game.fold(campaign, enter_month(campaign, other, rows.entries, date.max))
            coverage = coverage.plus(rows.runs)
            ends[other] = MonthEnd(msgpack.encode(campaign), coverage)
        self.check_complete(coverage)
        self._ends |= ends
        # An earlier state of knowledge must not evict the present one's snapshots.
        if self._snapshots and self.is_latest:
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
        commit: list[ChainedEntry],
        coverage: Coverage,
        reread: Mapping[str, Runs],
        states: Mapping[str, bytes],
    ) -> None:
        """Keep the states that a commit worked out, from `coverage` and the months reread."""
        if not self._snapshots:
            return
        runs = defaultdict(list, {month: [each] for month, each in reread.items()})
        previous = self.last_hash
        for month, run in groupby((each.row for each in commit), itemgetter(1)):
            *_, (number, _, state) = run
            runs[month].append(Runs([previous, state[:HASH_SIZE]], number))
            previous = state[:HASH_SIZE]
        for month, state in states.items():
            coverage = coverage.plus(*runs[month])
            self._snapshots.save(month, MonthEnd(state, coverage))
