"""Entries as a page lists them: each once, as it now stands. Nothing here holds a score."""

from datetime import date, datetime

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Line, Paying, Personal, Spend, Voided, kind_of
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import (
    Change,
    changes_between,
    describe,
    json_date,
    reason_for_players,
)
from plotledger.ledger.table.game_table import Result, table_for
from plotledger.ledger.text.words import phrases_that_apply
from plotledger.projections.accounts import change_for, total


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
    result, imported = table.result(event), bool(getattr(event, "source", ""))
    corrections = (each for each in versions[1:] if each.reason not in table.routine_reasons)
    marks = {
        "typed": result and not (getattr(event, "drawn", False) or imported),
        "imported": imported,
        "corrected": not is_void and any(not each.automatic for each in corrections),
        "restated": not is_void and entry.automatic and entry.replaces,
        "struck out": is_void,
    }
    remarks = view.purpose(entry) * event.needs_reason, entry.note * (not event.private_remarks)
    return EntryLine(
        entry.original,
        kind_of(event),
        json_date(entry.on),
        describe(entry, presenter_for(view.game.name), view.name_of),
        view.name_of(who) if who else "",
        who,
        change_for(entry, who),
        result,
        phrases_that_apply(marks),
        "; ".join(filter(None, remarks)),
        is_void,
    )


class Version(Struct, frozen=True):
    number: int
    # In the campaign's zone.
    recorded_at: datetime
    author: str
    text: str
    reason: str
    # The amounts that it changed.
    changes: list[Change]


class EntryDetails(Struct, frozen=True):
    line: EntryLine
    price: tuple[Line, ...]
    # The characters whom it pays.
    paid: dict[CharacterId, tuple[str, int]]
    # Oldest first.
    versions: list[Version]


def entry_details(view: View, versions: list[Entry]) -> EntryDetails:
    presenter, event = presenter_for(view.game.name), standing(versions).event
    price = event.price if isinstance(event, Spend) else ()
    payouts = event.payouts if isinstance(event, Paying) else ()
    return EntryDetails(
        entry_line(view, versions),
        price,
        {each.character: (view.name_of(each.character), total(each.lines)) for each in payouts},
        [
            Version(
                each.number,
                each.recorded_at.astimezone(view.history.zone),
                each.author,
                describe(each, presenter, view.name_of),
                reason_for_players(view, each),
                changes_between(before, each, view.name_of) if before else [],
            )
            for before, each in zip([None, *versions], versions, strict=False)
        ],
    )
