"""An entry: one event, with its number, its two times and its author."""

import os
from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import astuple

from plotledger.data.events import Amount, Count, Event, Record

# The date of undated entries, which therefore come before every other.
START = date.min
# An entry's `commit` until the entry is stored.
NOT_STORED = 0
# The author of ratings that come out of the ballot box, so that no voter signs them.
BALLOT_BOX = "the ballot box"

# One ballot: Producer's, People's and Network's Choice.
Scores = tuple[int, int, int]


class Ballots(Record, frozen=True):
    """Scores, kept outside the hashed bytes so that a copy can withhold them."""

    # Random, so that the scores cannot be guessed from their digest.
    salt: str
    # None if the Producer's ballot is not among these.
    producer: Scores | None = None
    # Sorted within each category, so a row is nobody's ballot.
    peers: tuple[Scores, ...] = ()


class FoeRating(Record, frozen=True):
    """One line of a foe's sheet, in its game's own units."""

    # Such as "power" or "stat".
    kind: str
    value: Amount
    # What else it raises, and by how much.
    raises: dict[str, Count] = field(default_factory=dict)


class FoeSheet(Record, frozen=True):
    """A foe's ratings, kept outside the hashed bytes as scores are."""

    salt: str
    ratings: dict[str, FoeRating]
    # The entry's own, since it may well quote them.
    note: str = ""


Secret = Ballots | FoeSheet
SALT_SIZE = 16


def new_salt() -> str:
    return os.urandom(SALT_SIZE).hex()


class Entry(Record, frozen=True):
    """One line of the ledger, which never changes once it is stored."""

    # Its place in the ledger, from 1.
    number: int
    # The number of the last entry of the same commit, or `NOT_STORED`.
    commit: int
    # The date of play, or `START`.
    on: date
    # When it was written, in UTC.
    recorded_at: Annotated[datetime, Meta(tz=True)]
    # Who wrote it.
    author: str
    # What happened, and its outcome.
    event: Event
    # Any remark of the author's.
    note: str = ""
    # Why a correction or a late entry was made, or what a grant was for.
    reason: str = ""
    # For a correction, the number of the entry's first version. Otherwise 0.
    replaces: int = 0
    # Written by the ledger as a consequence of the rest of its commit.
    automatic: bool = False
    # The hash of `secret`, by which the chain covers it.
    digest: str = ""
    # A rating's scores or a foe's sheet. None for other entries, and wherever those are withheld.
    secret: Secret | None = None

    # The rest are new in format 2.

    # Set once a ledger has moved on from the format that it opened in. It comes first because a
    # database has no other mark, and an older release names the first field that it does not know.
    upgrade_to_format: int = 0
    # On the first entry that a script adds to each day, so that it is known when it comes again.
    key: str = ""
    # On the first entry of a commit that its writer gave a key, so that it is stored only once.
    commit_key: str = ""
    # The first entry since a clock that was ahead was last put right, or 0 if none ever was.
    clock_reset: int = 0
    # The writer's clock was behind the entry before, so `recorded_at` only repeats that one's.
    clock_behind: bool = False
    # On what an undo writes, the last entry of the commit that it takes back. Otherwise 0.
    undoes: int = 0

    @property
    def original(self) -> int:
        """The number that people cite, and that orders the entry within its day."""
        return self.replaces or self.number

    @property
    def ballots(self) -> Ballots | None:
        return self.secret if isinstance(self.secret, Ballots) else None

    @property
    def foe_sheet(self) -> FoeSheet | None:
        return self.secret if isinstance(self.secret, FoeSheet) else None

    @property
    def foe_ratings(self) -> dict[str, FoeRating]:
        """Empty where they are withheld."""
        return self.secret.ratings if isinstance(self.secret, FoeSheet) else {}

    @property
    def is_stored(self) -> bool:
        return self.commit != NOT_STORED

    def __reduce__(self) -> tuple[object, ...]:
        # Entries are decoded as a subclass made for their game, which pickle cannot find.
        return Entry, astuple(self)
