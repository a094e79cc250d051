"""The log of entries, with the filters that find the one to fix."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import Event, Voided, kind_of
from plotledger.ledger.read.foes import Foes
from plotledger.ledger.read.log import Logged, read_log
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.ballots import ShownBallots, foe_text, is_withheld, secret_text
from plotledger.ledger.reports.presenter import EventData, GamePresenter, presenter_for
from plotledger.ledger.reports.wording import describe, described_in, joined_remarks, json_date
from plotledger.ledger.text.names import find, folded
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import dated
from plotledger.ledger.write.command import given

Status = Literal["live", "voided", "restated", "replaced"]


class LogRow(Struct, frozen=True, gc=False):
    """One entry, live or not. The fields that `Entry` has too mean the same."""

    number: int
    kind: str
    on: date | None
    recorded_at: datetime
    author: str
    description: str
    note: str
    reason: str
    replaces: int | None
    automatic: bool
    status: Status
    superseded_by: int | None
    event: EventData
    # What it was for, where a correction has given it another reason.
    purpose: str | UnsetType

    def text(self) -> str:
        return self.description + joined_remarks(given(self.purpose, ""), self.reason, self.note)


class LogRowWithBallots(LogRow, frozen=True):
    ballots: ShownBallots | None
    # A foe's ratings, in words.
    foe: str | None
    # It has scores, which this copy lacks.
    withheld: bool

    def text(self) -> str:
        return super().text() + secret_text(self.ballots, self.foe, withheld=self.withheld)


class Log(Report):
    # A list if only the last few were asked for. Otherwise it is read as it is used, and only once.
    entries: Iterable[LogRow]

    def blocks(self) -> Iterator[Block]:
        count = 0
        for count, row in enumerate(self.entries, 1):
            if count == 1:
                yield "Entry  Date        What"
            line, void = row.text(), row.event if isinstance(row.event, Voided) else None
            if row.replaces and not void:
                line += f" [{'restates' if row.automatic else 'replaces'} {row.replaces}]"
            if row.superseded_by and not (void and void.moved_to):
                line += f" [{row.status.upper()} by {row.superseded_by}]"
            yield f"{row.number:>5}  {dated(row.on or START):<10}  {line}"
        if not count:
            yield "No entry matches."


def _row(view: View, presenter: GamePresenter, logged: Logged) -> LogRow:
    entry, successor, purpose = logged.entry, logged.successor, view.purpose(logged.entry)
    return LogRow(
        entry.number,
        kind_of(entry.event),
        json_date(entry.on),
        entry.recorded_at,
        entry.author,
        describe(entry, presenter, view.name_of),
        entry.note,
        entry.reason,
        entry.replaces or None,
        entry.automatic,
        _status(successor),
        successor.number if successor else None,
        presenter.data(entry.event),
        UNSET if purpose == entry.reason else purpose,
    )


def _status(successor: Entry | None) -> Status:
    if not successor:
        return "live"
    if isinstance(successor.event, Voided):
        return "voided"
    return "restated" if successor.automatic else "replaced"


def _events_of(view: View, kinds: Iterable[str]) -> set[type[Event]]:
    """A kind may also be a family, such as purchase."""
    events = {kind_of(event): event for event in view.game.deciders}
    families = {event.family for event in events.values()} - {""}
    wanted = {find(kind, sorted({*events, *families}), "kind of entry") for kind in kinds}
    return {
        event
        for kind, event in events.items()
        if kind in wanted or event.family in wanted - {*events}
    }


def log(
    view: View,
    *,
    character: str | None = None,
    kinds: Iterable[str] = (),
    since: date | None = None,
    until: date | None = None,
    text: str | None = None,
    last: int | None = None,
    ballots: bool = False,
) -> Log:
    """The entries that match, in order of number. `ballots` adds the private scores."""
    latest = view.history.latest
    # A foe may come back in many fights, under one name.
    namesakes = character and Foes(view.history, latest).namesakes(character, latest)
    presenter, events = presenter_for(view.game.name), _events_of(view, kinds)
    if until:
        view = view.at(min(until, view.as_of) if view.dated else until)

    # Private remarks may name a voter, so they are never shown beside scores.
    remarks = {} if ballots else view.history.private.register.remarks_by_entry()

    def words(entry: Entry) -> str:
        line, remark = described_in(view, entry), remarks.get(entry.number)
        return line + joined_remarks(remark.reason, remark.note) if remark else line

    def matches(logged: Logged) -> bool:
        return (
            (not events or type(logged.entry.event) in events)
            and (not namesakes or not namesakes.isdisjoint(logged.characters))
            and (not text or folded(text) in folded(words(logged.entry)))
        )

    def row(logged: Logged) -> LogRow:
        public, entry = _row(view, presenter, logged), logged.entry
        if remark := remarks.get(entry.number):
            note, reason = remark.note or entry.note, remark.reason or entry.reason
            return replace(public, note=note, reason=reason)
        if not ballots:
            return public
        return LogRowWithBallots(
            **asdict(public),
            ballots=ShownBallots.of(entry),
            foe=foe_text(entry, presenter),
            withheld=is_withheld(entry),
        )

    rows = map(row, read_log(view, since=since or date.min, matches=matches, last=last))
    return Log(list(rows) if last else rows)
