"""The months that were read last, so that a program that stays open decodes each row once."""

from plotledger.ledger.store.chain import Chain
from plotledger.ledger.store.codec import Codec, DecodedRows, Runs


class RecentMonths:
    """Rows are only ever added, so a month that is held needs only its newer ones read."""

    def __init__(self, most_rows: int) -> None:
        self._most_rows = most_rows
        # The one that was used last comes last.
        self._held: dict[tuple[Codec, str], DecodedRows] = {}

    def rows(self, chain: Chain, month: str) -> DecodedRows:
        rows = self._held.pop((chain.codec, month), None)
        if not rows or rows.runs.last > chain.months[month]:
            rows = chain.month_rows(month)
        elif rows.runs.last < chain.months[month]:
            new = chain.month_rows(month, after=rows.runs.last)
            runs = Runs(rows.runs.ends + new.runs.ends, new.runs.last)
            rows = DecodedRows(rows.rows + new.rows, rows.entries + new.entries, runs)
        self._held[chain.codec, month] = rows
        while sum(len(each.rows) for each in self._held.values()) > self._most_rows:
            del self._held[next(iter(self._held))]
        return rows
