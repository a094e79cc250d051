"""Entries as a page lists them: each once, as it now stands. Nothing here holds a score."""

from datetime import date

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
    Joined,
    Paying,
    Personal,
    PoolThrow,
    Voided,
    kind_of,
)
from plotledger.data.inbox import InboxEvent
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import (
    describe,
    json_date,
)
from plotledger.ledger.table.game_table import Result, table_for
from plotledger.ledger.text.words import phrases_that_apply
from plotledger.projections.accounts import change_for


class EntryLine(Struct, frozen=True):
    # The number of its first version, which is the one that people cite.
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
    # Whether its own page would say more than this line does.
    has_details: bool

    @property
    def can_be_struck(self) -> bool:
        return not self.is_void and self.kind not in ("opening", "close")


def shown_version(versions: list[Entry]) -> Entry:
    """The live version, or else the last one before the entry was struck out."""
    return next(each for each in reversed(versions) if not isinstance(each.event, Voided))


def entry_line(view: View, versions: list[Entry]) -> EntryLine:
    """From all of one entry's versions, oldest first."""
    entry, table = shown_version(versions), table_for(view.game.name)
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
    has_more = len(versions) > 1 or entry.reason or isinstance(event, Paying | InboxEvent)
    purpose = view.purpose(entry) if event.needs_reason else ""
    note = "" if event.private_remarks else entry.note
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
        "; ".join(filter(None, (purpose, note))),
        is_void,
        first.author,
        view.history.day_of(first.recorded_at),
        bool(has_more or (change and not result)),
    )
