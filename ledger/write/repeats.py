"""Telling when a draft only repeats a commit that is already in the book."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from hashlib import sha256
from itertools import chain

import msgspec
from msgspec.structs import astuple, replace

from plotledger.data.entries import BALLOT_BOX, START, Entry, FoeSheet, Secret
from plotledger.data.events import Event, InitiativeRolled, Voided
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import folded
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft

_encode = msgspec.json.Encoder(enc_hook=repr).encode


def _additions(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that a repeat would count twice. A correction, an import or a vote would not."""
    return [
        each
        for each in entries
        if not (each.automatic or each.replaces or each.author == BALLOT_BOX)
        and each.event.as_typed()
    ]


def _as_typed(entry: Entry) -> Event:
    event = entry.event.as_typed() or entry.event
    # The session is left out, since a second run of the same line may land in another.
    return replace(event, session=0) if hasattr(event, "session") else event


def _for_key(entry: Entry, last: int) -> Event:
    """The event as a key has it. A new fighter goes by place in the draft, since numbers vary."""
    event = _as_typed(entry)

    def place(who: int) -> int:
        return last - who if who > last else who

    ids = {key: place(who) for key in ("character", "target") if (who := getattr(event, key, 0))}
    if isinstance(event, InitiativeRolled):
        return replace(event, characters=tuple(map(place, event.characters)))
    return replace(event, **ids) if min(ids.values(), default=0) < 0 else event


def _key(typed: Iterable[object]) -> str:
    """A key is public, so never give this a score: it could be found by guessing."""
    digest = sha256()
    for each in typed:
        try:
            digest.update(_encode(each).lower())
        except UnicodeError as error:
            raise BadValue(f"That value cannot be stored: {error}.") from None
    return digest.hexdigest()[:32]


def commit_key(key: str) -> str:
    """A writer's key as it is stored. Letter case counts, since it may be a random token."""
    return _key([key.encode(errors="replace").hex()])


def _unsalted(secret: Secret) -> object:
    return secret.ratings if isinstance(secret, FoeSheet) else replace(secret, salt="")


def same_secrets(draft: Draft, commit: list[Entry]) -> bool:
    """Whether the scores and foes' ratings are the same too, which no key can tell."""
    ours, theirs = (
        [_unsalted(each.secret) for each in _additions(entries) if each.secret]
        for entries in (draft.entries, commit)
    )
    return _encode(ours) == _encode(theirs)


def retry_key(draft: Draft) -> str:
    """The same for the same command from the same author. Empty if it is safe to repeat."""
    if any(entry.undoes for entry in draft.entries):
        # A second undo would take back one commit more.
        return _key([draft.author, "undo"])
    added = _additions(draft.entries)
    last = draft.history.last
    typed = (
        (_for_key(each, last), draft.staged_as(each.number).command.on, each.note, each.reason)
        for each in added
    )
    return _key([draft.author, *typed]) if added else ""


def _could_become(new: Entry, old: Entry) -> bool:
    """For format 1, which has no keys: whether the rules could have made `old` of what is typed."""
    ours, theirs = _as_typed(new), _as_typed(old).facts()
    drawn = getattr(ours, "drawn", False)
    return type(ours) is type(theirs) and all(
        typed == stored
        or (not typed and (drawn or not stored))
        or (type(typed) is type(stored) is str and folded(stored).startswith(folded(typed)))
        for typed, stored in zip(astuple(ours), astuple(theirs), strict=True)
    )


def _first_of_each_day(added: list[Entry]) -> dict[date, Entry]:
    """The entries that carry a script's key."""
    return {each.on: each for each in reversed(added)}


def _earlier_runs(draft: Draft, added: list[Entry], key: str) -> Iterator[list[Entry]]:
    """The stored commits that added the same entries, at least one of them on the same day."""
    first_of_day, history = _first_of_each_day(added), draft.history
    keyless = history.format == 1 or bool(history.head.upgrade_to_format)
    # Commits that carry this key, and format 1 commits, which have none, that look the same.
    keyed, alike = set(), set()
    for month in set(map(month_of, first_of_day)):
        for entry in chain(*draft.versions.in_month(month).values()):
            if not (first := first_of_day.get(entry.on)):
                continue
            if entry.key == key:
                keyed.add(history.entry(entry.original).commit)
            elif keyless and not entry.upgrade_to_format and _could_become(first, entry):
                alike.add(entry.commit)
    for last in sorted(keyed | alike):
        old = _additions(commit := history.commit_of(last))
        same = len(old) == len(added) and (
            last in keyed or all(map(_could_become, added, old, strict=True))
        )
        if same and same_secrets(draft, commit):
            yield old


def _still_stands(draft: Draft, new: Entry, old: Entry) -> bool:
    """Whether an earlier run's entry still stands on the new one's day, and in its session."""
    live = draft.versions_of(old.number)[-1]
    session, earlier = (getattr(each.event, "session", 0) for each in (new, live))
    same_session = session == earlier or session > draft.history.latest.sessions_issued
    return live.on == new.on and same_session and not isinstance(live.event, Voided)


def _public_remarks(entry: Entry, line: Command) -> tuple[str, str]:
    """A line's own note and reason, unless they are private and could be guessed from the key."""
    if entry.event.private_remarks or entry.secret:
        return "", ""
    return (line.note or "").strip(), line.reason.strip()


def guard_script(draft: Draft, lines: Mapping[int, Command], again: bool) -> None:
    """Refuse a staged script that already stands on one of its dates, else leave its key there.

    The key is the same whatever date, note or reason the script as a whole is given.
    """
    added = _additions(draft.entries)
    last = draft.history.last
    key = _key((_for_key(each, last), *_public_remarks(each, lines[each.number])) for each in added)
    for old in () if again else _earlier_runs(draft, added, key):
        pairs = zip(added, old, strict=True)
        if new := next((new for new, was in pairs if _still_stands(draft, new, was)), None):
            raise refusals.RepeatedScript(old[0].number, None if new.on == START else new.on)
    for entry in _first_of_each_day(added).values():
        draft.amend(replace(entry, key=key))
