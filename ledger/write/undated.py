"""Saying which date entries got, where the GM may have meant that of a back-dated session."""

from datetime import date

from plotledger.data.events import Personal
from plotledger.data.inbox import InboxEvent
from plotledger.ledger.read.catching_up import just_back_dated
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import cited
from plotledger.ledger.write.draft import Draft


class DatedToday(Report):
    entries: list[int]
    on: date
    session: int
    session_on: date

    def fields(self) -> dict[str, object]:
        return {"undated": super().fields()}

    def blocks(self) -> list[Block]:
        return [
            f"With no date given, {cited(self.entries)} got {self.on}, "
            f"though session {self.session} was on {self.session_on}."
        ]


def undated_findings(draft: Draft) -> list[Report]:
    entries = [
        entry
        for entry in map(draft.entry, draft.undated)
        if isinstance(entry.event, Personal) and not isinstance(entry.event, InboxEvent)
    ]
    sessions = draft.references.sessions
    number = entries and just_back_dated(draft.history, sessions, draft.stamp.recorded_at)
    if not number or sessions.held_on(day := entries[0].on):
        return []
    # Once its month is paid, a session is done with, unless it was added late.
    held = sessions[number]
    if month_of(held.on) <= draft.references.closed_through and not draft.entry(held.entry).reason:
        return []
    return [DatedToday([each.number for each in entries], day, number, held.on)]
