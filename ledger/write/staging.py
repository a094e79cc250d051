"""Steps that the commands of several games share."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import ID_MARK, HandedOver, Joined, PoolThrow, Throw
from plotledger.ledger import refusals
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.names import checked_name, same
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft


def with_player_id[E: Joined | HandedOver](draft: Draft, command: Command, event: E) -> E:
    """The event with the id of the player who now has its name, or with a newcomer's.

    A correction that leaves the name alone keeps the same player.
    """
    old, name = draft.replaced(command), event.player
    if old and isinstance(old.event, Joined | HandedOver) and same(name, [old.event.player]):
        return replace(event, player_id=old.event.player_id)
    players = Players(draft.references)
    if player := players.called(name):
        # Where nobody was renamed, the decider settles the spelling.
        return replace(event, player_id="" if same(name, [player]) else player)
    if (renamed := players.known_as(name)) and not command.new:
        raise refusals.FormerName(name, players.names.now(renamed))
    if same(name, [*players.joined, *players.names.renames]):
        number = draft.history.last + len(draft.staged) + 1
        return replace(event, player_id=f"{name}{ID_MARK}{number}")
    return replace(event, player_id="")


def admit(draft: Draft, command: Command, event: Joined) -> None:
    """Add a character of any game. Until there is a session, the default date is the start."""
    if not (event.name and event.player):
        raise refusals.NotGiven("a name and a player", ("name", "player"))
    named = replace(
        event, name=checked_name(event.name), player=checked_name(event.player, "player")
    )
    dated = command.on or command.replaces is not None or draft.references.sessions.latest()
    draft.add(command, with_player_id(draft, command, named), on=None if dated else START)


def dice_for(old: Entry | None, typed: Sequence[int] | None) -> tuple[tuple[int, ...], bool]:
    """The faces, and whether the program draws them. A correction with none keeps its dice."""
    if typed is not None:
        return tuple(typed), False
    return (old.event.dice, old.event.drawn) if old and isinstance(old.event, Throw) else ((), True)


def with_pool_mark[P: PoolThrow](old: Entry | None, event: P) -> P:
    """A correction keeps a roll's `old_pool` mark if it changes nothing but the faces."""
    if not (old and isinstance(old.event, PoolThrow) and old.event.old_pool):
        return event
    was, now = asdict(old.event.facts()), asdict(event)
    changed = {key for key in now if now[key] != was.get(key)} - {"dice", "null", "drawn"}
    return replace(event, old_pool=not changed and len(event.dice) == len(old.event.dice))


def required[T](value: T | UnsetType, old: T | None, field: str, what: str) -> T:
    """A field that only a correction may leave out. `old` is its entry's, if it has one."""
    if value is not UNSET:
        return value
    if old is None:
        raise refusals.NotGiven(what, (field,))
    return old
