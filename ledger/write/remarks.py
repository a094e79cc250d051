"""Keeping the notes and reasons of ratings, and the reasons of foes, off the chain.

A remark on a rating tends to name a voter. Beside a restated payout, that would tell a player who
marked them down.
"""

from collections import defaultdict
from itertools import chain

from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import OfSession, SessionHeld
from plotledger.data.fights import FOE_REASON
from plotledger.data.private import PUBLIC_REASON, Remark
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.write.draft import Draft, Staged


def _is_about_rating(draft: Draft, staged: Staged) -> bool:
    """A void is about what it voids. The void that a move leaves follows the entry that moved."""
    if is_move(staged.entry):
        staged = draft.staged_as(staged.entry.number - 1)
    return any(each.event.private_remarks for each in (staged.entry, staged.replaced) if each)


def _revealing(draft: Draft, ratings: list[Staged]) -> list[Entry]:
    """The late and corrected ratings, which point to a voter. A forgotten session's do not."""
    stored = draft.history.latest
    return [
        entry
        for entry in (staged.entry for staged in ratings if not staged.reinstated)
        if isinstance(entry.event, OfSession) and entry.event.session <= stored.sessions_issued
        if not entry.automatic and (entry.replaces or month_of(entry.on) <= stored.closed_through)
    ]


def _private_reasons(draft: Draft, ratings: list[Staged], revealing: list[Entry]) -> dict[int, str]:
    """The reasons to hide, by entry number. A script gives its other lines the same reason."""
    shared = {entry.reason for entry in revealing}
    # The reason for adding or moving a session is the session's. Its ratings only repeat it.
    of_sessions = {each.reason for each in draft.entries if isinstance(each.event, SessionHeld)}
    public = {"", PUBLIC_REASON} | (of_sessions - shared)
    others = (e for e in draft.entries if e.reason in shared and not e.event.needs_reason)
    entries = chain((staged.entry for staged in ratings), others)
    return {entry.number: entry.reason for entry in entries if entry.reason not in public}


def _private_notes(draft: Draft, ratings: list[Staged], revealing: list[Entry]) -> dict[int, str]:
    """The notes to hide, by entry number. A correction keeps its old note from the register."""
    shared = {entry.note for entry in revealing}
    others = (entry for entry in draft.entries if entry.note in shared)
    entries = chain((staged.entry for staged in ratings), others)
    notes = {entry.number: entry.note for entry in entries if entry.note}
    corrections = [staged for staged in ratings if staged.replaced and staged.command.note is None]
    if corrections:
        stored = draft.private.register.remarks_by_entry()
        known = {number: remark.note for number, remark in stored.items()} | notes
        for entry in (staged.entry for staged in corrections if staged.entry.event.private_remarks):
            last = [each for each in draft.versions.before(entry) if each.event.private_remarks][-1]
            if note := known.get(last.number):
                notes.setdefault(entry.number, note)
                known[entry.number] = notes[entry.number]
    return notes


def _is_about_foe(staged: Staged) -> bool:
    return any(each.foe_sheet for each in (staged.entry, staged.replaced) if each)


def _foe_reasons(draft: Draft) -> dict[int, str]:
    """The reasons to hide, by entry number. A script that corrects a foe shares its reason."""
    foes = [staged for staged in draft.staged if _is_about_foe(staged)]
    own = {staged.entry.number for staged in foes if not staged.entry.undoes}
    entered = (staged.entry for staged in foes if staged.entry.foe_sheet and not staged.reinstated)
    shared = {each.reason for each in entered} if any(staged.replaced for staged in foes) else set()
    return {
        entry.number: entry.reason
        for entry in draft.entries
        if own and entry.reason
        if entry.number in own or (entry.reason in shared and not entry.event.needs_reason)
    }


def _move_to_register(
    draft: Draft, notes: dict[int, str], reasons: dict[int, str], public_reason: str
) -> None:
    hidden = defaultdict[tuple[str, str], list[int]](list)
    for number in sorted({*notes, *reasons}):
        entry = draft.entry(number)
        hidden[notes.get(number, ""), reasons.get(number, "")].append(number)
        note = "" if number in notes else entry.note
        reason = public_reason if number in reasons else entry.reason
        draft.amend(replace(entry, note=note, reason=reason))
    for (note, reason), numbers in hidden.items():
        draft.private.register.remarks.append(Remark(tuple(numbers), note, reason))


def hide_remarks(draft: Draft) -> None:
    """Move the private notes and reasons from the staged entries to the register."""
    if draft.history.game.has_fights:
        _move_to_register(draft, {}, _foe_reasons(draft), FOE_REASON)
    if ratings := [staged for staged in draft.staged if _is_about_rating(draft, staged)]:
        revealing = _revealing(draft, ratings)
        notes = _private_notes(draft, ratings, revealing)
        _move_to_register(draft, notes, _private_reasons(draft, ratings, revealing), PUBLIC_REASON)
