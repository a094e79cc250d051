"""What one entry's page shows: its price or payouts, and each of its versions."""

from datetime import date, datetime

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
    Line,
    Paying,
)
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
from plotledger.ledger.table.entry_lines import EntryLine, entry_line, shown_version
from plotledger.projections.accounts import price_in, total


class RestatedEntry(Struct, frozen=True):
    """An entry that was restated because of another."""

    # The number of its first version.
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
    # For a restatement, the typed entries that led to it.
    causes: list[Cause]
    # For a typed version, the restatements that it led to.
    knock_on: list[RestatedEntry]


class EntryDetails(Struct, frozen=True):
    line: EntryLine
    price: tuple[Line, ...]
    # The name and the payout of each character whom it pays.
    paid: dict[CharacterId, tuple[str, int]]
    # Oldest first.
    versions: list[Version]


def _knock_on(view: View, version: Entry, earliest: date) -> list[RestatedEntry]:
    # Only a correction, or an entry with a reason, can change what was already settled.
    if version.automatic or not (version.reason or version.replaces):
        return []
    presenter, names, found = presenter_for(view.game.name), view.name_of, []
    for new in view.history.corrections.restated_by(version.commit):
        if earliest <= new.on <= view.as_of:
            old = view.history.corrections.version_before(new)
            text, changes = describe(new, presenter, names), changes_between(old, new, names)
            found.append(RestatedEntry(new.original, new.on, text, changes))
    return found


def entry_details(view: View, versions: list[Entry]) -> EntryDetails:
    presenter, event = presenter_for(view.game.name), shown_version(versions).event
    payouts = event.payouts if isinstance(event, Paying) else ()
    return EntryDetails(
        entry_line(view, versions),
        price_in(event),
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
