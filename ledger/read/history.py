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
from plotledger.ledger.read.relay import MonthEnd, Relay
from plotledger.ledger.read.timeline import enter_month, timeline
from plotledger.ledger.rules.game import Game
from plotledger.ledger.store import Store
from plotledger.ledger.store.cache import Cache
from plotledger.ledger.store.chain import Chain
from plotledger.ledger.store.codec import HASH_SIZE, ChainedEntry, Codec, DecodedRows, Runs
from plotledger.ledger.store.coverage import Coverage
from plotledger.ledger.store.private import NOTHING, PrivateRecords
from plotledger.ledger.store.recent_months import RecentMonths
from plotledger.ledger.text.dates import month_of, stored_zone
from plotledger.projections.accounts import postings
from plotledger.projections.campaign import Campaign, Foe


class History(Chain):
    """It adds the campaign's state at any date, from a snapshot where there is one."""

    def __init__(
        self,
        store: Store,
        codec: Codec,
        cache: Cache | None,
        last: int | None = None,
        recent: RecentMonths | None = None,
    ) -> None:
        super().__init__(store, codec, last)
        self.game: Game[Campaign] = store.game
        # The last entry that can affect each month's end.
        self._marks = dict(zip(self.months, accumulate(self.months.values(), max), strict=True))
        self._cache, self._recent = cache, recent
        # None marks a month that has no snapshot.
        self._ends: dict[str, MonthEnd | None] = {}

    def up_to(self, last: int) -> History:
        """As it stood after an earlier commit."""
        if last == self.last:
            return self
        return History(self.store, self.codec, self._cache, last, self._recent)

    def held_rows(self, month: str) -> DecodedRows:
        """A month's rows, which a program that stays open does not decode again."""
        return self._recent.rows(self, month) if self._recent else self.month_rows(month)

    def entries_in(self, month: str) -> list[Entry]:
        """Every entry dated in a month, live or not, by number."""
        return self._checked_rows(month)[0].entries if month in self.months else []

    def _checked_rows(self, month: str) -> tuple[DecodedRows, bool]:
        """A month's rows, and whether its snapshots could prove that none is missing."""
        rows, after = self.held_rows(month), self.coverage(month)
        earlier = self._month_before(month)
        before = self.coverage(earlier) if earlier else Coverage(after.secret)
        # The snapshots may have come from another file, and only that one was proved whole.
        is_provable = before.secret == after.secret
        if is_provable and before.plus(rows.runs) != after:
            raise self.misfiled()
        return rows, is_provable

    def posted_in(self, month: str) -> list[Entry]:
        """Those of a month's entries that change a balance in any version, by number.

        They are few among the free rolls, so the cache keeps them, and a statement reads no more.
        """
        name, (_, key) = f"posted-{month}", self.coverage(month).highest
        if self._cache and (kept := self._cache.load(name, key)) is not None:
            return self.codec.decode_lines(kept)
        rows, is_proved = self._checked_rows(month)
        posted = {each.original for each in rows.entries if postings(each)}
        found = [each for each in rows.entries if (each.replaces or each.number) in posted]
        if is_proved:
            self._keep(name, key, self.codec.encode_lines(found))
        return found

    def timeline(self, as_of: date, since: str = "") -> Iterator[Entry]:
        for month in self.months:
            if since <= month <= month_of(as_of):
                yield from timeline(self.entries_in(month), as_of)

    @cached_property
    def latest(self) -> Campaign:
        """The state after every entry, coming house rules included. Shared, so never changed."""
        self.check_complete(self.coverage(max(self.months)))
        return self.through(max(self.months))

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
        return self.state_at(self.month_end(self._month_before(month)))

    def through(self, month: str) -> Campaign:
        return self.state_at(self.month_end(month)) if month in self.months else self.before(month)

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
        return self.month_end(month).coverage

    def state_at(self, end: MonthEnd) -> Campaign:
        """A copy, which the caller may change."""
        return msgpack.decode(end.state, type=self.game.state)

    def month_end(self, month: str) -> MonthEnd:
        """Of a month that has entries. Without a month, the state before the first."""
        if not month:
            return MonthEnd(msgpack.encode(self.game.state()), Coverage())
        if found := self._recall(month):
            return found
        earlier = (other for other in reversed(self.months) if other < month)
        known = next(filter(self._recall, earlier), "")
        # Only the last month can show that no earlier one lacked an entry.
        months = [other for other in self.months if other > known]
        folded = Relay(self, self.held_rows, self.game.fold).month_ends(
            months, self.month_end(known)
        )
        ends = dict(zip(months, folded, strict=True))
        self.check_complete(ends[months[-1]].coverage)
        self._ends |= ends
        for other, end in ends.items():
            self._keep_end(other, end)
        return ends[month]

    def _month_before(self, month: str) -> str:
        return max((other for other in self.months if other < month), default="")

    def _recall(self, month: str) -> MonthEnd | None:
        if self._cache and month not in self._ends:
            kept = self._cache.load(f"end-{month}", self.store.row(self._marks[month])[:HASH_SIZE])
            self._ends[month] = msgpack.decode(kept, type=MonthEnd) if kept else None
        return self._ends.get(month)

    def _keep_end(self, month: str, end: MonthEnd) -> None:
        self._keep(f"end-{month}", end.coverage.highest[1], msgpack.encode(end))

    def _keep(self, name: str, key: bytes, content: bytes) -> None:
        # An earlier state of knowledge must not evict what is kept for the present one.
        if self._cache and self.is_latest:
            self._cache.save(name, key, content)

    def remember_commit(
        self,
        commit: list[ChainedEntry],
        coverage: Coverage,
        reread: Mapping[str, Runs],
        states: Mapping[str, bytes],
    ) -> None:
        """Keep the states that a commit worked out, from `coverage` and the months reread."""
        if not self._cache:
            return
        runs = defaultdict(list, {month: [each] for month, each in reread.items()})
        previous = self.last_hash
        for month, run in groupby((each.row for each in commit), itemgetter(1)):
            *_, (number, _, state) = run
            runs[month].append(Runs([previous, state[:HASH_SIZE]], number))
            previous = state[:HASH_SIZE]
        for month, state in states.items():
            coverage = coverage.plus(*runs[month])
            self._keep_end(month, MonthEnd(state, coverage))
