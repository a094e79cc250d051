"""What both imports report: how many records went which way."""

from collections import Counter
from collections.abc import Iterator

from msgspec import field

from plotledger.ledger.text.report import Report

MOST_LISTED = 20


class ImportTally(Report, kw_only=True):
    """The counts of an import. Each kind of import adds its own."""

    new: int = 0
    already: int = 0
    # How many records were left out, by reason.
    skipped_because: Counter[str] = field(default_factory=Counter)
    # Where each record that could not be read is, and why.
    unreadable_at: list[str] = field(default_factory=list)

    @property
    def unlisted(self) -> int:
        """How many unreadable records its sentences leave out."""
        return len(self.unreadable_at[MOST_LISTED:])

    def _totals(self) -> dict[str, int]:
        return {"skipped": self.skipped_because.total(), "unreadable": len(self.unreadable_at)}

    def fields(self) -> dict[str, object]:
        return super().fields() | self._totals()

    def _tally(self, what: str, counts: dict[str, int]) -> Iterator[str]:
        totals = counts | {"already there": self.already} | self._totals()
        yield f"{what}: {', '.join(f'{count:,} {kind}' for kind, count in totals.items())}."
        yield from (f"Skipped {count:,}: {why}." for why, count in self.skipped_because.items())
        yield from (f"Unreadable: {where}." for where in self.unreadable_at[:MOST_LISTED])
        if self.unlisted:
            yield f"And {self.unlisted:,} more that are unreadable."
