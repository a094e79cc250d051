"""The commands of every game. Each function returns a `Command` for `Ledger.write`."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import (
    Granted,
    HandedOver,
    Joined,
    Opened,
    Renamed,
    Retired,
    Returned,
    RuleSet,
    RuleValue,
    SessionHeld,
    Spent,
    Throw,
)
from plotledger.ledger.clock import Stamp
from plotledger.ledger.command import Command, command
from plotledger.ledger.corrections import keep_purposes, restate, undo_replaced, void
from plotledger.ledger.dates import checked_month, first_day, zone_named
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import checked_name, checked_text, folded
from plotledger.ledger.repeats import guard_script

__all__ = [
    "add_session",
    "grant",
    "hand_over",
    "rename",
    "rename_campaign",
    "reset_clock",
    "restate",
    "retire",
    "return_",
    "script",
    "set_rule",
    "spend",
    "together",
    "void",
]


def admit(draft: Draft, event: Joined) -> None:
    """Add a character of any game: before the first session, by default from the start."""
    named = replace(
        event, name=checked_name(event.name), player=checked_name(event.player, "player")
    )
    dated = draft.command.on or draft.command.replaces is not None
    draft.add(named, on=None if dated or draft.sessions.latest() else START)


def dice_for(draft: Draft, typed: Sequence[int] | None) -> tuple[tuple[int, ...], bool]:
    """The faces, and whether they are the program's. A correction keeps its dice."""
    if typed is not None:
        return tuple(typed), False
    old = draft.replaced()
    return (old.event.dice, old.event.drawn) if old and isinstance(old.event, Throw) else ((), True)


@command
def rename(draft: Draft, character: str, name: str) -> None:
    draft.add(Renamed(draft.character(character), checked_name(name)))


@command
def hand_over(draft: Draft, character: str, player: str) -> None:
    draft.add(HandedOver(draft.character(character), checked_name(player, "player")))


@command
def retire(draft: Draft, character: str) -> None:
    draft.add(Retired(draft.character(character)))


@command
def return_(draft: Draft, character: str) -> None:
    draft.add(Returned(draft.character(character)))


def _occasion(entry: Entry) -> object:
    """What makes two sessions the same one."""
    held = entry.event
    return isinstance(held, SessionHeld) and (entry.on, {*held.characters}, folded(held.title))


def _check_not_held(draft: Draft, new: Entry) -> None:
    """Only the book counts: inside one script, a repeat is meant."""
    for number, session in draft.sessions.stored_on(new.on).items():
        if session.entry != new.original and (
            _occasion(draft.versions(session.entry)[-1]) == _occasion(new)
        ):
            raise Refusal(
                f"Session {number} (entry {session.entry}) already has this cast, date and title. "
                "If they played a second one, add --again."
            )


@command
def add_session(draft: Draft, *characters: str, title: str = "", guests: int = 0) -> None:
    cast = tuple(draft.character(name) for name in characters)
    if not cast or len(set(cast)) < len(cast):
        raise Refusal("Name each character in the session, once.")
    if guests < 0:
        raise Refusal(f"There cannot be {guests} guests. Give 0 or more.")
    old = draft.replaced()
    if old and isinstance(old.event, SessionHeld):
        number, title = old.event.session, title or old.event.title
    else:
        number = draft.sessions.issued + 1
    was = old and _occasion(draft.versions(old.original)[-1])
    entry = draft.add(SessionHeld(number, cast, checked_text(title, "title"), guests))
    if not draft.command.again and was != _occasion(entry):
        _check_not_held(draft, entry)


@command
def grant(draft: Draft, character: str, amount: int, *, net_worth: bool = True) -> None:
    if not amount:
        raise Refusal("A grant of 0 changes nothing. Give an amount, or void the entry instead.")
    draft.add(Granted(draft.character(character), amount, net_worth))


@command
def spend(draft: Draft, character: str, amount: int, purpose: str) -> None:
    if amount < 1:
        raise Refusal(f"A spend is at least 1, not {amount}. A refund is a `grant`.")
    draft.add(Spent(draft.character(character), amount, checked_text(purpose, "purpose")))


@command
def set_rule(draft: Draft, key: str, value: RuleValue, since: str) -> None:
    draft.add(RuleSet(key, value), on=first_day(checked_month(since)))


def _opening(draft: Draft) -> Opened:
    opening = draft.versions(1)[-1].event
    assert isinstance(opening, Opened)
    return opening


@command
def reset_clock(draft: Draft) -> None:
    """Record that this clock is right, and that the last entries' clock was ahead."""
    stamp = draft.stamp
    if not (stamp.clock_behind or stamp.clock_reset > draft.book.last):
        raise Refusal("This computer's clock is not behind the last entry, so nothing is wrong.")
    if draft.entries:
        raise Refusal("The clock is reset in a commit of its own. Run it by itself.")
    draft.stamp = Stamp(stamp.now, stamp.now, draft.book.last + 1, False, stamp.today)
    # A reset needs an entry to stand on, and the opening is the one about the book itself.
    draft.command = replace(draft.command, replaces=1)
    draft.add(_opening(draft), on=START)


@command
def rename_campaign(draft: Draft, name: str, timezone: str | None = None) -> None:
    """Replace the opening entry, to correct the campaign's name or time zone."""
    opening = _opening(draft)
    zone = zone_named(timezone).key if timezone else opening.timezone
    draft.command = draft.command.using(replaces=1)
    draft.add(replace(opening, name=checked_name(name), timezone=zone), on=START)


def _run_all(draft: Draft, commands: Iterable[Command]) -> tuple[list[object], dict[int, Command]]:
    """Each command's result, and by entry number the command, as given, that staged it."""
    replaced = undo_replaced(draft)
    own, results, lines = draft.command, [], dict[int, Command]()
    for each in commands:
        # A replacement keeps its own date.
        on, staged = None if each.replaces else own.on, len(draft.entries)
        filled = each.using(on=on, note=own.note, reason=own.reason, again=own.again, new=own.new)
        results.append(draft.run(filled))
        lines |= {entry.number: each for entry in draft.entries[staged:]}
    keep_purposes(draft, replaced, lines)
    return results, lines


@command
def together(draft: Draft, commands: Iterable[Command]) -> list[object]:
    """Many commands as one commit. Its own details stand in for those that they lack."""
    return _run_all(draft, commands)[0]


@command
def script(draft: Draft, commands: Iterable[Command]) -> list[object]:
    """As `together`, but refused if the same commands already stand on the same dates."""
    results, lines = _run_all(draft, commands)
    guard_script(draft, lines)
    return results
