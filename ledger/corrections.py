"""Voiding entries, undoing whole commits, and restating."""

from datetime import date

from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import (
    Closing,
    Opened,
    Voided,
)
from plotledger.ledger.command import command
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal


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
    originals = dict.fromkeys(entry.original for entry in typed)
    # A rating comes back to its session, which must be back first.
    for original in sorted(originals, key=lambda each: draft.versions(each)[0].event.phase):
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
