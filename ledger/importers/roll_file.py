"""What a reader of rolls finds in a file, and the helpers that the readers share."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct, field

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.records import FoundRoll
from plotledger.ledger.text.dates import YEARS
from plotledger.ledger.write.limits import check_size

DEEPEST = 100
LONGEST_ID = 100
# What a record of the wrong shape runs into.
SHAPE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, OSError)


class LeftOut(Struct, frozen=True):
    """Something that is no die, but takes up a die's position in its record."""

    reason: str


# A natural, or None for a dropped die.
Die = int | LeftOut | None
# Release 1.0.0 took such text for dice. Ledgers know dice by position, so it still takes one up.
TYPED = LeftOut("a player's text that looks like a roll")
NO_D100 = "no d100 in the message"


class RollFile(Struct):
    """The rolls in one file."""

    file: str
    rolls: list[FoundRoll] = field(default_factory=list)
    # How many records were left out, by reason.
    skipped: dict[str, int] = field(default_factory=Counter)
    # Where each record that could not be read is, and why.
    unreadable: list[str] = field(default_factory=list)

    @contextmanager
    def record(self, where: str, sheet: str = "") -> Iterator[None]:
        """Report a record that cannot be read, and go on to the next."""
        try:
            yield
        except SHAPE_ERRORS as error:
            cause = error if type(error) is ValueError else "it is not in the expected shape"
            self.unreadable.append(f"{sheet or self.file}, {where}: {str(cause)[:200]}")

    def add(
        self,
        format: str,
        id: str,
        account: str,
        names: Iterable[object],
        time: datetime,
        dice: Iterable[object],
    ) -> None:
        """Add one record's d100s. A dropped die (None) and a LeftOut keep their positions."""
        dice = list(dice)
        for face in dice:
            if not (1 <= face <= 100 if type(face) is int else isinstance(face, LeftOut | None)):
                raise ValueError(f"a d100 cannot show {face!r}")
        if (
            time.year not in YEARS
            or max(len(id), len(account)) > LONGEST_ID
            or not (id + account).isprintable()
        ):
            raise ValueError("its date or id is not a possible one")
        check_size(len(self.rolls) + len(dice))
        self.skipped["dropped dice"] += dice.count(None)
        self.skipped[NO_D100] += not dice
        known_as = tuple(str(name)[:200] for name in names if name) or ("",)
        for position, face in enumerate(dice):
            if isinstance(face, int):
                self.rolls.append(
                    FoundRoll(format, id and f"{id}/{position}", account, known_as, time, face)
                )
            elif isinstance(face, LeftOut):
                self.skipped[face.reason] += 1


def identifier(value: object) -> str:
    if not isinstance(value, str | int) or value == "":
        raise ValueError("it lacks its id or its roller")
    return str(value)


def from_milliseconds(stamp: float) -> datetime:
    time = datetime.fromtimestamp(stamp / 1000, UTC)
    if time.year == 1970:
        raise ValueError("its timestamp is not in milliseconds")
    return time


def unwrap_json(value: Any) -> Any:
    """Decode a value if it is JSON inside a string."""
    return json.loads(value) if isinstance(value, str) else value


def parse_json(content: str | bytes, file: str) -> Any:
    # Unlike msgspec, this takes the half emoji that a browser can leave in a message.
    try:
        return json.loads(content)
    except ValueError as error:
        raise BadFile(f"{file} is cut short or damaged ({error}). Export it again.") from None


def deeper(depth: int) -> int:
    """The next depth of nesting, unless that is too deep for any real export."""
    if depth >= DEEPEST:
        raise RecursionError
    return depth + 1
