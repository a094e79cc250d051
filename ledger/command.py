"""A command: something to write, as a value that can be run again after losing a race."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from msgspec import Struct

from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import checked_text

if TYPE_CHECKING:
    from plotledger.ledger.draft import Draft

P = ParamSpec("P")


class Command(Struct, frozen=True):
    """How to stage it, and the details that every write takes."""

    stage: Callable[["Draft"], object]
    on: date | None = None
    note: str = ""
    reason: str = ""
    replaces: int | None = None
    # Put before any refusal, such as "Line 12".
    label: str = ""
    # Meant, though it repeats a session or a script that is in the book.
    again: bool = False
    # Its name is meant, though it is nearly one that the character has.
    new: bool = False

    def using(
        self,
        *,
        on: date | None = None,
        note: str = "",
        reason: str = "",
        replaces: int | None = None,
        label: str = "",
        again: bool = False,
        new: bool = False,
    ) -> "Command":
        """Fill in the details that this command does not have yet."""
        return Command(
            self.stage,
            self.on or on,
            self.note or (note and checked_text(note, "note")),
            self.reason or (reason and checked_text(reason, "reason")),
            replaces if self.replaces is None else self.replaces,
            self.label or label,
            self.again or again,
            self.new or new,
        )

    def refusal(self, cause: object) -> Refusal:
        return Refusal(f"{self.label}: {cause}" if self.label else str(cause))


def _lasting(argument: Any) -> Any:
    """A command may be staged several times, but a generator can be read only once."""
    once = hasattr(argument, "__iter__") and not hasattr(argument, "__len__")
    return tuple(map(_lasting, argument)) if once else argument


def command(stage: Callable[Concatenate["Draft", P], object]) -> Callable[P, Command]:
    """Turn a function of a draft into one that returns a `Command`."""

    @wraps(stage)
    def deferred(*args: P.args, **kwargs: P.kwargs) -> Command:
        kept, named = tuple(map(_lasting, args)), {key: _lasting(kwargs[key]) for key in kwargs}
        return Command(lambda draft: stage(draft, *kept, **named))

    return deferred
