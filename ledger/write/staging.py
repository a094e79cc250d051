"""Steps that the commands of several games share."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import Joined, Throw
from plotledger.ledger import refusals
from plotledger.ledger.text.names import checked_name
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft


def admit(draft: Draft, command: Command, event: Joined) -> None:
    """Add a character of any game: before the first session, by default from the start."""
    if not (event.name and event.player):
        raise refusals.NotGiven("a name and a player", ("name", "player"))
    named = replace(
        event, name=checked_name(event.name), player=checked_name(event.player, "player")
    )
    dated = command.on or command.replaces is not None or draft.references.sessions.latest()
    draft.add(command, named, on=None if dated else START)


def dice_for(old: Entry | None, typed: Sequence[int] | None) -> tuple[tuple[int, ...], bool]:
    """The faces, and whether they are the program's. A correction keeps its dice."""
    if typed is not None:
        return tuple(typed), False
    return (old.event.dice, old.event.drawn) if old and isinstance(old.event, Throw) else ((), True)


def required[T](value: T | UnsetType, old: T | None, field: str, what: str) -> T:
    """A field that only a correction may leave out. `old` is its entry's, if it has one."""
    if value is not UNSET:
        return value
    if old is None:
        raise refusals.NotGiven(what, (field,))
    return old
