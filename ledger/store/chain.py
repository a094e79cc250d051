"""The stored entries up to one commit, by number and by month, each checked against its hash."""

from bisect import bisect_left
from collections.abc import Iterator

from plotledger.data.entries import Entry
from plotledger.ledger import refusals
from plotledger.ledger.errors import Damaged
from plotledger.ledger.store.base import CHUNK, Store
from plotledger.ledger.store.codec import HASH_SIZE, Codec, DecodedRows, format_of, seal_of
from plotledger.ledger.store.coverage import Coverage
from plotledger.ledger.text.dates import month_of


class Chain:
    """`last` is the final entry of a commit. By default it is the latest."""

    def __init__(self, store: Store, codec: Codec, last: int | None = None) -> None:
        self.store, self.codec = store, codec
        # No entry that is read here has its scores.
        self.withheld = codec.withheld
        self.last, self.is_latest = last or store.last(), last is None
        # The highest entry number filed under each month.
        self.months = store.months(self.last)
        if max(self.months.values(), default=0) != self.last:
            raise Damaged(self.last, "it is not filed under its month")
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
            raise refusals.UnknownEntry(number, self.last)
        return self.codec.entries([(number, self.store.row(number))], self.store.row)[0]

    def commit_of(self, number: int) -> list[Entry]:
        """Every entry that was committed together with this one."""
        last = self.entry(number).commit
        first = bisect_left(range(number), last, lo=1, key=lambda n: self.entry(n).commit)
        return self.span(first, last)

    def backwards(self) -> Iterator[Entry]:
        """Every entry, the last first. Few are read at first, since most searches end soon."""
        last, count = self.last, 16
        while last > 0:
            yield from reversed(self.span(max(1, last - count + 1), last))
            last, count = last - count, min(4 * count, CHUNK)

    def containing(self, text: bytes, after: int = 0) -> list[Entry]:
        """The entries after a number that have these bytes. The others are not decoded."""
        return self.codec.entries(self.store.containing(text, after + 1, self.last), self.store.row)

    def keyed(self, key: str, after: int) -> Entry | None:
        """The first entry of the commit that has this key, if it comes after a number."""
        entries = self.containing(key.encode(), after)
        return next((entry for entry in entries if entry.commit_key == key), None)

    def month_rows(self, month: str, after: int = 0) -> DecodedRows:
        """A month's rows, each checked against its hash. Others may yet be missing from it."""
        rows = self.codec.read(self.store.month(month, self.last, after), self.store.row)
        if not (entries := rows.entries):
            raise Damaged(self.months[month], "it is not filed under a month")
        if misfiled := {day for day in {entry.on for entry in entries} if month_of(day) != month}:
            number = next(entry.number for entry in entries if entry.on in misfiled)
            raise Damaged(number, "it is filed under the wrong month")
        return rows

    def check_complete(self, coverage: Coverage) -> None:
        """Refuse unless the months read, which are meant to be all, held each entry once."""
        if not coverage.is_complete(self.last, self.last_hash):
            raise self.misfiled()

    def misfiled(self) -> Damaged:
        """The damage, once the months are known not to hold each entry once."""
        filed = sorted(row[0] for month in self.months for row in self.month_rows(month).rows)
        for expected, number in enumerate([*filed, self.last + 1], 1):
            if number < expected:
                return Damaged(number, "it is stored twice")
            if number > expected:
                return Damaged(expected, "it is not filed under its month")
        return Damaged(self.last, "the entries filed under the months are not those of its chain")
