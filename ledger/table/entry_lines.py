"""Entries as a page lists them: each once, as it now stands. Nothing here holds a score."""

from datetime import date, datetime

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
    Joined,
    Line,
    Paying,
    Personal,
    PoolThrow,
    Voided,
    kind_of,
)
from plotledger.data.inbox import InboxEvent
from plotledger.ledger.read.changes import causes
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.restatements import Cause, described
from plotledger.ledger.reports.wording import (
    Change,
    changes_between,
    describe,
    json_date,
    reason_for_players,
)
from plotledger.ledger.table.game_table import Result, table_for
from plotledger.ledger.text.words import phrases_that_apply
from plotledger.projections.accounts import change_for, price_in, total


class EntryLine(Struct, frozen=True):
    # Its first number.
    number: int
    kind: str
    # None for an entry from the start.
    on: date | None
    text: str
    # Whom it is about, if that is one character.
    character: str
    character_id: CharacterId
    # What it did to that character's balance.
    change: int
    result: Result | None
    # Such as "typed" and "corrected".
    marks: list[str]
    # What a grant was for, and any note.
    remark: str
    is_void: bool
    # Who first wrote it, and on which day.
    author: str
    written: date
    # There is more to say of it than this line does.
    has_details: bool

    @property
    def can_be_struck(self) -> bool:
        return not self.is_void and self.kind not in ("opening", "close")


def standing(versions: list[Entry]) -> Entry:
    """The live version, or the one that was struck out."""
    return next(each for each in reversed(versions) if not isinstance(each.event, Voided))


def entry_line(view: View, versions: list[Entry]) -> EntryLine:
    entry, table = standing(versions), table_for(view.game.name)
    event, is_void = entry.event, entry is not versions[-1]
    who = event.character if isinstance(event, Personal) else 0
    result, imported = table.result(event, view.name_of), bool(getattr(event, "source", ""))
    corrections = (each for each in versions[1:] if not table.is_routine(versions[0], each))
    marks = {
        "typed": result and not (getattr(event, "drawn", True) or imported),
        "imported": imported,
        "corrected": not is_void and any(not each.automatic for each in corrections),
        "restated": not is_void and entry.automatic and entry.replaces,
        "from an old pool": isinstance(event, PoolThrow) and event.old_pool,
        "struck out": is_void,
    }
    first, change = versions[0], change_for(entry, who) if who else 0
    text = describe(entry, presenter_for(view.game.name), view.name_of)
    if isinstance(event, Joined) and (name := view.name_of(entry.original)) != event.name:
        marks[f"now {name}"] = True
    has_story = len(versions) > 1 or entry.reason or isinstance(event, Paying | InboxEvent)
    remarks = view.purpose(entry) * event.needs_reason, entry.note * (not event.private_remarks)
    return EntryLine(
        entry.original,
        kind_of(event),
        json_date(entry.on),
        text,
        view.name_of(who) if who else "",
        who,
        change,
        result,
        phrases_that_apply(marks),
        "; ".join(filter(None, remarks)),
        is_void,
        first.author,
        view.history.day_of(first.recorded_at),
        bool(has_story or (change and not result)),
    )


class KnockOn(Struct, frozen=True):
    """An entry that was restated because of another."""

    # Its first number.
    entry: int
    on: date
    text: str
    changes: list[Change]


class Version(Struct, frozen=True):
    number: int
    on: date | None
    # In the campaign's zone.
    recorded_at: datetime
    author: str
    text: str
    reason: str
    # The amounts that it changed.
    changes: list[Change]
    # For a restatement, what brought it about. For any other version, what it brought about.
    causes: list[Cause]
    knock_on: list[KnockOn]


class EntryDetails(Struct, frozen=True):
    line: EntryLine
    price: tuple[Line, ...]
    # The characters whom it pays.
    paid: dict[CharacterId, tuple[str, int]]
    # Oldest first.
    versions: list[Version]


def _knock_on(view: View, version: Entry, earliest: date) -> list[KnockOn]:
    # Without a reason, an entry cannot reach back into what is settled.
    if version.automatic or not (version.reason or version.replaces):
        return []
    presenter, names, found = presenter_for(view.game.name), view.name_of, []
    for new in view.history.corrections.restated_by(version.commit):
        if earliest <= new.on <= view.as_of:
            old = view.history.corrections.version_before(new)
            text, changes = describe(new, presenter, names), changes_between(old, new, names)
            found.append(KnockOn(new.original, new.on, text, changes))
    return found


def entry_details(view: View, versions: list[Entry]) -> EntryDetails:
    presenter, event = presenter_for(view.game.name), standing(versions).event
    price = price_in(event)
    payouts = event.payouts if isinstance(event, Paying) else ()
    return EntryDetails(
        entry_line(view, versions),
        price,
        {each.character: (view.name_of(each.character), total(each.lines)) for each in payouts},
        [
            Version(
                each.number,
                json_date(each.on),
                each.recorded_at.astimezone(view.history.zone),
                each.author,
                describe(each, presenter, view.name_of),
                reason_for_players(view, each),
                changes_between(before, each, view.name_of) if before else [],
                described(view, causes(view.history, each)) if before and each.automatic else [],
                _knock_on(view, each, min(each.on, (before or each).on)),
            )
            for before, each in zip([None, *versions], versions, strict=False)
        ],
    )
