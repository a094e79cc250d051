"""The reads and the one write that both stores share.

A row's version is its entry number, and its topic is the month that the entry is dated in.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import batched
from typing import TYPE_CHECKING, Any, Self

from plotledger.ledger.errors import Damaged
from plotledger.ledger.rules.game import Game
from plotledger.ledger.rules.registry import game_named
from plotledger.ledger.store.codec import HASH_SIZE, ChainedEntry, Codec, NewRow, Row, game_of
from plotledger.ledger.store.private import PrivateChange, PrivateRows, PrivateTables

if TYPE_CHECKING:
    from plotledger.ledger.store.announced import AnnouncedPosition
    from plotledger.ledger.store.application import LedgerApplication


# How many rows are held at once where all of them are read or copied.
CHUNK = 10_000
# How long to wait for another program's lock.
LOCK_SECONDS = 10


class Conflict(Exception):
    """Another writer appended first."""


def chunks[T](rows: Iterable[T]) -> Iterator[list[T]]:
    return map(list, batched(rows, CHUNK, strict=False))


class Store(ABC):
    """One campaign's rows. Reads are plain SQL, since importing eventsourcing would slow them."""

    location: str
    table: str
    private_tables: PrivateTables
    # Where the position of the announcements is. It may not exist before the first one.
    tracking_table: str
    # How to select the state column as bytes.
    state = "coalesce(state, '')"
    # The condition that a row's bytes have :text in them.
    contains = "position(:text IN state) > 0"
    campaign = "campaign"
    # True for a players' copy, which has no scores and takes no writes.
    is_players_copy = False

    @classmethod
    @abstractmethod
    def open(cls, location: str) -> Self: ...

    @classmethod
    @abstractmethod
    def create(
        cls,
        location: str,
        rows: Iterable[NewRow],
        *,
        format: int,
        withheld: bool,
        private: PrivateRows,
    ) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def append(
        self, entries: Sequence[ChainedEntry], format: int = 1, private: PrivateChange | None = None
    ) -> None:
        """Commit all of the entries or none, which leave the ledger in this format.

        Raises `Conflict` if their numbers are taken or the private rows have changed, and
        `Unconfirmed` if it cannot tell whether they were stored.
        """

    @abstractmethod
    def application(self) -> AbstractContextManager[LedgerApplication]:
        """The eventsourcing application over these rows, with its faults as `StoreFault`."""

    @cached_property
    def identity(self) -> bytes:
        """The opening entry's hash, which every copy of one campaign shares."""
        return self.row(1)[:HASH_SIZE]

    @cached_property
    def game(self) -> Game[Any]:
        return game_named(game_of(self.row(1)))

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.game.deciders, players_copy=self.is_players_copy)

    @cached_property
    def codec_without_scores(self) -> Codec:
        return Codec(self.game.deciders, withheld=True, players_copy=self.is_players_copy)

    def holds(self, row: NewRow) -> bool:
        """Whether a row is stored, and so its whole commit, whatever its writer was told."""
        number, _, state = row
        return self.span(number, number) == [(number, state)]

    def holds_commit(self, entries: Sequence[ChainedEntry], private: PrivateChange | None) -> bool:
        if entries:
            return self.holds(entries[-1].row)
        return private is not None and self.private() == private.after

    @property
    def shows_private(self) -> bool:
        """False where the ballot box is out of sight, and so would only seem to be empty."""
        return not self.is_players_copy

    def private(self) -> PrivateRows:
        return self.private_tables.read(self.query, self.campaign)

    @property
    def tracking_names(self) -> tuple[str, str]:
        """This campaign's two records in the tracking table."""
        return f"announced:{self.campaign}", f"announcing:{self.campaign}"

    def position(self) -> AnnouncedPosition:
        from plotledger.ledger.store.announced import AnnouncedPosition

        return AnnouncedPosition(self)

    def forget_position(self) -> None:
        if self.has_table(self.tracking_table):
            for name in self.tracking_names:
                sql = f"DELETE FROM {self.tracking_table} WHERE application_name = :name"
                self.query(sql, name=name)

    @abstractmethod
    def create_tracking_table(self) -> None:
        """Unless it is there."""

    @abstractmethod
    def check_can_track(self) -> None:
        """Raise `StoreFault` if a position could not be recorded now."""

    @abstractmethod
    def announcing(self) -> AbstractContextManager[bool]:
        """Yields whether its lock was free. That holds up no writer, and ends with its holder."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    def check_present(self) -> None:  # noqa: B027
        """For a program that stays open: raise `StoreFault` if its location now leads elsewhere."""

    @abstractmethod
    def query(self, sql: str, **parameters: object) -> list[Any]: ...

    def select(self, sql: str, **parameters: object) -> list[Any]:
        """In `sql`, {ours} stands for this campaign's rows, and {state} for their bytes."""
        ours = f"{self.table} WHERE originator_id = :campaign"
        return self.query(
            sql.format(ours=ours, state=self.state), campaign=self.campaign, **parameters
        )

    def last(self) -> int:
        # SQLite sorts text after every number, and a forged table may hold some.
        rows = self.select(
            "SELECT originator_version FROM {ours}"
            " AND originator_version < :most ORDER BY 1 DESC LIMIT 1",
            most=1 << 62,
        )
        return int(rows[0][0]) if rows else 0

    def months(self, last: int) -> dict[str, int]:
        """The highest entry number in each month, in order of month."""
        # Hops from month to month along the index, where GROUP BY would read all of it.
        rows = self.select(
            """WITH RECURSIVE months(month) AS (
                   SELECT (SELECT topic FROM {ours} AND topic > '' ORDER BY topic LIMIT 1)
                   UNION ALL
                   SELECT (SELECT topic FROM {ours} AND topic > month ORDER BY topic LIMIT 1)
                   FROM months WHERE month IS NOT NULL)
               SELECT month, (SELECT originator_version FROM {ours} AND topic = month
                              AND originator_version <= :last ORDER BY 1 DESC LIMIT 1)
               FROM months""",
            last=last,
        )
        return dict(sorted((str(month), number) for month, number in rows if number))

    def first_in(self, month: str) -> int:
        sql = "SELECT originator_version FROM {ours} AND topic = :month ORDER BY 1 LIMIT 1"
        return int(self.select(sql, month=month)[0][0])

    def month(self, month: str, last: int, after: int = 0) -> list[Row]:
        return self.select(
            "SELECT originator_version, {state} FROM {ours}"
            " AND topic = :month AND originator_version <= :last"
            f"{' AND originator_version > :after' * bool(after)} ORDER BY 1",
            month=month,
            after=after,
            last=last,
        )

    def span(self, first: int, last: int) -> list[Row]:
        return self.select(
            "SELECT originator_version, {state} FROM {ours}"
            " AND originator_version BETWEEN :first AND :last ORDER BY 1",
            first=first,
            last=last,
        )

    def containing(self, text: bytes, first: int, last: int) -> list[Row]:
        return self.select(
            "SELECT originator_version, {state} FROM {ours}"
            f" AND originator_version BETWEEN :first AND :last AND {self.contains} ORDER BY 1",
            text=text,
            first=first,
            last=last,
        )

    def row(self, number: int) -> bytes:
        rows = self.span(number, number)
        if not rows:
            raise Damaged(number, "it is missing")
        return rows[0][1]
