"""Keeping the notes and reasons of ratings, and the reasons of foes, off the chain.

A rating's tend to name a voter. Beside a restated payout, that tells a player who marked them down.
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


def _is_about_rating(draft: Draft, line: Staged) -> bool:
    """A void is about what it voids, and that of a move about the entry just before it."""
    if is_move(line.entry):
        line = draft.line(line.entry.number - 1)
    return line.entry.event.private_remarks or (line.replaced or line.entry).event.private_remarks


def _telling(draft: Draft, ratings: list[Staged]) -> list[Entry]:
    """The late and corrected ratings. Those of a forgotten session single out nobody."""
    stored = draft.history.latest
    return [
        entry
        for entry in (line.entry for line in ratings if not line.reinstated)
        if isinstance(entry.event, OfSession) and entry.event.session <= stored.sessions_issued
        if not entry.automatic and (entry.replaces or month_of(entry.on) <= stored.closed_through)
    ]


def _private_reasons(draft: Draft, ratings: list[Staged], telling: list[Entry]) -> dict[int, str]:
    """By entry number. A script gives its reason to every line, so other entries can have it."""
    shared = {entry.reason for entry in telling}
    # The reason for adding or moving a session is the session's. Its ratings only repeat it.
    sessions = (line for line in draft.staged if isinstance(line.entry.event, SessionHeld))
    public = {"", PUBLIC_REASON} | {line.entry.reason for line in sessions} - shared
    others = (
        line
        for line in draft.staged
        if line.entry.reason in shared and not line.entry.event.needs_reason
    )
    entries = (line.entry for line in chain(ratings, others))
    return {entry.number: entry.reason for entry in entries if entry.reason not in public}


def _private_notes(draft: Draft, ratings: list[Staged], telling: list[Entry]) -> dict[int, str]:
    """By entry number. A correction keeps its entry's note, which is in the register."""
    shared = {entry.note for entry in telling}
    others = (line for line in draft.staged if line.entry.note in shared)
    notes = {
        line.entry.number: line.entry.note for line in chain(ratings, others) if line.entry.note
    }
    corrections = [line for line in ratings if line.replaced and line.command.note is None]
    if corrections:
        stored = draft.private.register.remarks_by_entry()
        known = {number: remark.note for number, remark in stored.items()} | notes
        for entry in (line.entry for line in corrections if line.entry.event.private_remarks):
            earlier = (
                each for each in draft.versions.of(entry.original) if each.number < entry.number
            )
            last = [each for each in earlier if each.event.private_remarks][-1]
            if note := known.get(last.number):
                notes.setdefault(entry.number, note)
                known[entry.number] = notes[entry.number]
    return notes


def _is_about_foe(line: Staged) -> bool:
    return bool(line.entry.foe_sheet or (line.replaced and line.replaced.foe_sheet))


def _foe_reasons(draft: Draft) -> dict[int, str]:
    """By entry number. A script that corrects a foe gives its reason to every line."""
    foes = [line for line in draft.staged if _is_about_foe(line)]
    own = {line.entry.number for line in foes if not line.entry.undoes}
    entered = (line.entry for line in foes if line.entry.foe_sheet and not line.reinstated)
    shared = {each.reason for each in entered} if any(line.replaced for line in foes) else set()
    return {
        entry.number: entry.reason
        for entry in (line.entry for line in draft.staged if own and line.entry.reason)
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
    """Move them from the staged entries to the register."""
    if draft.history.game.has_fights:
        _move_to_register(draft, {}, _foe_reasons(draft), FOE_REASON)
    if ratings := [line for line in draft.staged if _is_about_rating(draft, line)]:
        telling = _telling(draft, ratings)
        notes = _private_notes(draft, ratings, telling)
        _move_to_register(draft, notes, _private_reasons(draft, ratings, telling), PUBLIC_REASON)
