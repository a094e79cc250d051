"""The commands of every game. Each function returns a `Command` for `Ledger.write`."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import (
    Closing,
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
    Voided,
)
from plotledger.ledger.dates import checked_month, first_day, month_of, zone_named
from plotledger.ledger.draft import Command, Draft, command
from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import checked_name, checked_text

__all__ = [
    "add_session",
    "grant",
    "hand_over",
    "rename",
    "rename_campaign",
    "restate",
    "retire",
    "return_",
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
    draft.add(SessionHeld(number, cast, checked_text(title, "title"), guests))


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


@command
def rename_campaign(draft: Draft, name: str, timezone: str | None = None) -> None:
    """Replace the opening entry, to correct the campaign's name or time zone."""
    opening = draft.versions(1)[-1].event
    assert isinstance(opening, Opened)
    zone = zone_named(timezone).key if timezone else opening.timezone
    draft.command = draft.command.using(replaces=1)
    draft.add(replace(opening, name=checked_name(name), timezone=zone), on=START)


@command
def restate(draft: Draft) -> None:
    """Decide every entry again, after a fix to the program has changed an outcome."""
    if not draft.command.reason:
        raise Refusal("Restating needs a reason. Add --reason.")
    draft.earliest, draft.cause = (START, 0, 0), draft.command.reason


@command
def void(draft: Draft, *numbers: int, commit: bool = False) -> None:
    if draft.command.replaces is not None:
        raise Refusal("A void replaces nothing. To undo one, use `void N --commit` on it.")
    if commit:
        for last in dict.fromkeys(draft.book.entry(number).commit for number in numbers):
            undo(draft, last)
        return
    for original in dict.fromkeys(draft.entry(number).original for number in numbers):
        live = draft.versions(original)[-1]
        if isinstance(live.event, Voided):
            raise Refusal(
                f"Entry {original} is already void (entry {live.number}). "
                f"To bring it back, type it again with --replaces {original}."
            )
        _void(draft, live, whole_commit=False)


def _void(draft: Draft, live: Entry, *, whole_commit: bool) -> None:
    if isinstance(live.event, Opened):
        raise Refusal("The opening entry cannot be voided. Correct it with `init --replaces 1`.")
    if isinstance(live.event, Closing):
        raise Refusal(
            f"Entry {live.original} closes {month_of(live.on)}, and a close cannot be voided. "
            "Correct the entries that were wrong, and it is restated."
        )
    draft.void(live, whole_commit=whole_commit)


def undo(draft: Draft, number: int) -> set[date]:
    """Void what a commit added, bring back what it voided or replaced, and return its dates."""
    entries, before = draft.book.commit_of(number), len(draft.entries)
    typed = [entry for entry in entries if not entry.automatic]
    for original in dict.fromkeys(entry.original for entry in typed):
        versions = draft.versions(original)
        earlier = [each for each in versions if each.number < entries[0].number]
        later = [
            each for each in versions if each.number > entries[-1].number and not each.automatic
        ]
        if earlier and later:
            raise Refusal(
                f"Entry {original} has been corrected again since, by entry {later[-1].number}. "
                f"Type it as it should be with --replaces {original}."
            )
        if earlier and not isinstance(earlier[-1].event, Voided):
            draft.reinstate(earlier[-1])
        elif not isinstance(versions[-1].event, Voided):
            _void(draft, versions[-1], whole_commit=True)
    if len(draft.entries) == before:
        raise Refusal(f"Nothing that was committed with entry {number} is left to void. See `log`.")
    return {entry.on for entry in typed} - {START}


def undo_replaced(draft: Draft) -> None:
    """For a command of many entries, --replaces means a whole commit, and keeps its one date."""
    if (number := draft.command.replaces) is not None:
        draft.command = replace(draft.command, replaces=None)
        if len(days := undo(draft, number)) == 1:
            draft.command = draft.command.using(on=days.pop())


@command
def together(draft: Draft, commands: Iterable[Command]) -> list[object]:
    """Many commands as one commit. Its own details stand in for those that they lack."""
    undo_replaced(draft)
    on, note, reason = draft.command.on, draft.command.note, draft.command.reason
    # A replacement keeps its own date.
    return [
        draft.run(each.using(on=None if each.replaces else on, note=note, reason=reason))
        for each in commands
    ]
