"""What can go wrong, in kinds that a front end can tell apart.

The library says what is wrong. The way out, be it an option or a button, is each front end's.
"""

from annotationlib import get_annotations
from typing import ClassVar, Self, dataclass_transform


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    """Nothing was written. It is always one of `NotAllowed`, `StoreFault` and `Damaged`.

    A subclass lists its fields as a dataclass does. It is not one, because making a hundred
    dataclasses would take longer than most commands do.
    """

    field_names: ClassVar[tuple[str, ...]] = ()
    # Where in a script or a file it arose, such as "Line 12".
    place = ""

    def __init_subclass__(cls) -> None:
        cls.field_names += tuple(get_annotations(cls))

    def __init__(self, *values: object, **named: object) -> None:
        super().__init__(*values)
        vars(self).update(zip(self.field_names, values, strict=False), **named)

    def sentence(self) -> str:
        """What is wrong, in words for whoever asked."""
        return super().__str__()

    def at(self, place: str) -> Self:
        self.place = ": ".join(filter(None, (place, self.place)))
        return self

    def __str__(self) -> str:
        return f"{self.place}: {self.sentence()}" if self.place else self.sentence()


class NotAllowed(Refusal):
    """What was asked is against the rules, or makes no sense. See `refusals`."""


class BadValue(NotAllowed):
    """A value is wrong in itself, whatever the campaign holds."""

    problem: str

    def sentence(self) -> str:
        return self.problem


class BadFile(BadValue):
    """A file that was handed in cannot be read as what it should be."""


class NotATextFile(BadFile):
    """A ledger or another database was handed in where a text file belongs."""


class StoreFault(Refusal):
    """The file or the database cannot be used. Asking again later may work."""

    problem: str

    def sentence(self) -> str:
        return self.problem


class NoLedger(StoreFault):
    """There is no campaign at the location."""


class NotALedger(StoreFault):
    """The file is some other kind of file."""


class AlreadyExists(StoreFault):
    """A new file would have to take the place of another."""


class NewerFormat(StoreFault):
    """A later release wrote it."""


class Damaged(Refusal):
    """A stored entry is not what was written."""

    number: int
    problem: str

    def sentence(self) -> str:
        return (
            f"The ledger is damaged at entry {self.number}: {self.problem}. "
            "Go back to a copy or an export that is whole."
        )


class ProgramFault(Exception):
    """plotledger's own code failed on an entry, which says nothing against the ledger."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(number, cause)
        self.number, self.cause = number, cause

    def __str__(self) -> str:
        return (
            f"plotledger failed while applying its rules to entry {self.number} ({self.cause}). "
            "That is a bug in plotledger: please report it. Nothing was written."
        )


class Unconfirmed(Exception):
    """The store went out of reach during a write, which may or may not be in it."""
