"""An entry: one event, with its number, its two times and its author."""

from datetime import date, datetime
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from plotledger.data.events import Event, Record

# The date of undated entries, which therefore sort first and pass every --as-of.
START = date.min

Scores = tuple[int, int, int]


class Ballots(Record, frozen=True):
    """Scores, kept outside the hashed bytes so that a copy can withhold them."""

    salt: str
    producer: Scores | None = None
    # Sorted within each category, so a row is nobody's ballot.
    peers: tuple[Scores, ...] = ()


class Entry(Record, frozen=True):
    number: int
    # The last entry of the same commit.
    commit: int
    on: date
    recorded_at: Annotated[datetime, Meta(tz=True)]
    author: str
    event: Event
    note: str = ""
    reason: str = ""
    # Always the first version's number, however often it has been corrected.
    replaces: int = 0
    # Written by the ledger as a consequence of the rest of its commit.
    automatic: bool = False
    digest: str = ""
    ballots: Ballots | None = None

    # The rest are new in format 2.

    # Set once a ledger has moved on from the format that it opened in. It comes first because a
    # database has no other mark, and an older release names the first field that it does not know.
    upgrade_to_format: int = 0
    # On the first entry that a script adds to each day, so that it is known when it comes again.
    key: str = ""
    # The first entry since a clock that was ahead was last put right, or 0 if none ever was.
    clock_reset: int = 0
    # The writer's clock was behind the entry before, so `recorded_at` only repeats that one's.
    clock_behind: bool = False

    @property
    def original(self) -> int:
        """The number that people cite, and that orders the entry within its day."""
        return self.replaces or self.number

    def __reduce__(self) -> tuple[object, ...]:
        # Entries are decoded as a subclass made for their game, which pickle cannot find.
        return Entry, astuple(self)
