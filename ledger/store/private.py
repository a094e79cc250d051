"""Storing the ballot box, its register and the seats, in one transaction with a commit.

Each is one row in a table of its own. SQLite then never moves it from page to page, which could
leave an earlier state behind, and the difference of two states is somebody's ballot.
"""

from functools import cached_property
from typing import Any, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from plotledger.data.private import Box, Register, Seats
from plotledger.ledger.errors import StoreFault
from plotledger.ledger.store.codec import UNREADABLE


class Query(Protocol):
    def __call__(self, sql: str, **parameters: object) -> list[Any]: ...


class PrivateRows(Struct, frozen=True):
    """The stored JSON of each, or no bytes where there is nothing to keep."""

    box: bytes = b""
    register: bytes = b""
    seats: bytes = b""


NOTHING = PrivateRows()


class PrivateChange(Struct, frozen=True):
    """A write that rests on what it read here. It is stored only if that is still so."""

    before: PrivateRows
    after: PrivateRows
    # The ledger's last entry, for a write that adds none and so cannot collide with another's.
    last: int = 0

    @property
    def alters(self) -> bool:
        return self.before != self.after


class PrivateTables(Struct, frozen=True):
    """One kind of store's SQL for these tables, which exist only once they are needed."""

    # Put before `box`, `register` and `seats`, it gives their tables' names.
    prefix: str
    # Returns a row if they exist.
    exists: str
    # The statements that make one, with {table} for its name.
    schema: tuple[str, ...]

    def create(self, query: Query) -> None:
        if not query(self.exists):
            for name in PrivateRows.__struct_fields__:
                for statement in self.schema:
                    query(statement.format(table=self.prefix + name))

    def read(self, query: Query, campaign: str) -> PrivateRows:
        if not query(self.exists):
            return NOTHING
        # One statement, so that all are of the same moment.
        parts = (
            f"(SELECT state FROM {self.prefix}{name} WHERE originator_id = :campaign)"
            for name in PrivateRows.__struct_fields__
        )
        [row] = query(f"SELECT {', '.join(parts)}", campaign=campaign)
        return PrivateRows(*(state or b"" for state in row))

    def write(self, query: Query, campaign: str, rows: PrivateRows) -> None:
        self.create(query)
        for name, state in asdict(rows).items():
            table = self.prefix + name
            query(f"DELETE FROM {table} WHERE originator_id = :campaign", campaign=campaign)
            if state:
                query(
                    f"INSERT INTO {table} VALUES (:campaign, :state)",
                    campaign=campaign,
                    state=state,
                )


def _decoded[T](state: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(state or b"{}", type=kind)
    except (*UNREADABLE, TypeError):
        raise StoreFault(
            "The ballot box is damaged, or the seats are. Go back to a whole copy or export."
        ) from None


def _encoded(record: object) -> bytes:
    state = msgspec.json.encode(record)
    return b"" if state == b"{}" else state


class PrivateRecords:
    """The rows as records, which a draft changes in place. Only the box is read at once."""

    def __init__(self, stored: PrivateRows) -> None:
        self.stored = stored
        self.box: Box = _decoded(stored.box, Box)

    @cached_property
    def register(self) -> Register:
        return _decoded(self.stored.register, Register)

    @cached_property
    def seats(self) -> Seats:
        return _decoded(self.stored.seats, Seats)

    def rows(self) -> PrivateRows:
        read = (name for name in PrivateRows.__struct_fields__ if name in vars(self))
        return replace(self.stored, **{name: _encoded(getattr(self, name)) for name in read})

    def checked(self) -> PrivateRows:
        """The rows, once all are known to be readable."""
        return PrivateRows(*map(_encoded, (self.box, self.register, self.seats)))

    def up_to(self, last: int) -> PrivateRows:
        """What is known of the time of an earlier entry. Box and seats keep no past."""
        register = self.register
        earlier = Register(
            counted={number: each for number, each in register.counted.items() if number <= last},
            nicknames=register.nicknames,
            late=register.late,
            remarks=[each for each in register.remarks if each.entries[-1] <= last],
        )
        return PrivateRows(register=_encoded(earlier))
