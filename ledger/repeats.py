"""Telling when a draft only repeats a commit that is already in the book."""

from collections.abc import Iterable
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import Event, Voided
from plotledger.ledger.command import Command
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal

_encode = msgspec.json.Encoder(enc_hook=repr).encode


def _additions(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that would count twice. A correction or an import is safe to repeat."""
    return [
        each for each in entries if not (each.automatic or each.replaces) and each.event.as_typed()
    ]


def _as_typed(draft: Draft, entry: Entry) -> Event | None:
    event, issued = entry.event.as_typed(), draft.book.latest.sessions_issued
    # A new session gets another number each time.
    if event and (session := getattr(event, "session", 0)) > issued:
        return replace(event, session=issued - session)
    return event


def _key(typed: Iterable[object]) -> str:
    """It is stored in the open, so scores never go into it: they could be found by guessing."""
    digest = sha256()
    for each in typed:
        try:
            digest.update(_encode(each).lower())
        except UnicodeError as error:
            raise Refusal(f"That value cannot be stored: {error}.") from None
    return digest.hexdigest()[:32]


def same_scores(draft: Draft, commit: list[Entry]) -> bool:
    """Settles what a key leaves open."""
    ours, theirs = (
        [replace(each.ballots, salt="") for each in _additions(entries) if each.ballots]
        for entries in (draft.entries, commit)
    )
    return _encode(ours) == _encode(theirs)


def retry_key(draft: Draft) -> str:
    """The same for the same command from the same author. Empty if it is safe to repeat."""
    added = _additions(draft.entries)
    typed = (
        (_as_typed(draft, each), draft.commands[each.number].on, each.note, each.reason)
        for each in added
    )
    return _key([draft.author, *typed]) if added else ""


def _script_key(draft: Draft, script: Command, added: list[Entry]) -> str:
    """The same for the same lines, whatever date, note or reason the whole script is given."""
    return _key(
        (
            _as_typed(draft, each),
            "" if each.note == script.note else each.note,
            "" if each.reason == script.reason else each.reason,
        )
        for each in added
    )


def guard_script(draft: Draft, script: Command) -> None:
    """Refuse a staged script that already stands on one of its dates, else leave its key there."""
    added = _additions(draft.entries)
    key, first_of_day = _script_key(draft, script, added), {each.on: each for each in added[::-1]}
    if not script.again:
        earlier = {
            entry.commit: entry.on
            for month in set(map(month_of, first_of_day))
            for entry, *_ in draft.stored.page(month).values()
            if entry.key == key and entry.on in first_of_day
        }
        for last, day in earlier.items():
            commit = draft.book.commit_of(last)
            live = (draft.versions(each.number)[-1] for each in _additions(commit))
            stands = any(
                each.on in first_of_day and type(each.event) is not Voided for each in live
            )
            if stands and same_scores(draft, commit):
                first = commit[0].number
                raise Refusal(
                    f"This script is already in the book{'' if day == START else f' for {day}'}, "
                    f"from entry {first} on. To correct it, add --replaces {first} --reason TEXT. "
                    "If it all happened a second time, add --again."
                )
    for entry in first_of_day.values():
        draft.entries[entry.number - draft.book.last - 1] = replace(entry, key=key)
