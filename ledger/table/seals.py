"""The commits whose seals the players should keep: closes, corrections and answered disputes."""

from collections.abc import Iterable
from datetime import date
from itertools import chain, groupby
from operator import attrgetter
from typing import Literal, TypeGuard

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Event, Voided
from plotledger.data.inbox import Answered, InboxEvent
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import describe, json_date, reason_for_players
from plotledger.ledger.table.game_table import table_for
from plotledger.ledger.text.dates import month_of

How = Literal["corrected", "struck out", "added late"]
MOST_DESCRIBED = 5


def _is_late(entry: Entry, history: History) -> bool:
    """Whether it was added to a month that had been closed."""
    if not entry.reason or entry.replaces or isinstance(entry.event, InboxEvent | Closing):
        return False
    return any(each.commit < entry.commit and entry.on <= each.on for each in history.closes)


def _is_ruling(event: Event) -> TypeGuard[Answered]:
    return isinstance(event, Answered) and event.verdict == "settled"


def calls_for_seal(entry: Entry, history: History) -> bool:
    """Whether the players should be given the seal of this entry's commit."""
    event = entry.event
    if isinstance(event, Closing) or _is_ruling(event):
        return True
    if not entry.replaces:
        return _is_late(entry, history)
    is_routine = table_for(history.game.name).is_routine
    return not (is_move(entry) or is_routine(history.entry(entry.replaces), entry))


class Correction(Struct, frozen=True):
    # The first number of the entry that it corrected.
    entry: int
    on: date | None
    how: How
    # The entry as it became, or as it was if it was struck out.
    text: str


class SealedCommit(Struct, frozen=True):
    """One commit, with its seal."""

    seal: str
    # The day that it was recorded.
    day: date
    author: str
    # The months that it paid.
    paid: list[str]
    # The months whose payouts it restated, by the numbers of their closes.
    restated: dict[int, str]
    # The first few of its corrections, and how many more it has.
    corrections: list[Correction]
    more: int
    reasons: list[str]
    # The disputes that it answered.
    disputes: list[int]


def _correction(view: View, entry: Entry) -> Correction:
    how: How = "corrected" if entry.replaces else "added late"
    shown = entry
    if isinstance(entry.event, Voided):
        how, shown = "struck out", view.history.corrections.version_before(entry)
    text = describe(shown, presenter_for(view.game.name), view.name_of)
    return Correction(entry.original, json_date(entry.on), how, text)


def _sealed(view: View, commit: list[Entry]) -> SealedCommit:
    first, closes = commit[0], [each for each in commit if isinstance(each.event, Closing)]
    changes = [each for each in commit if each.replaces or _is_late(each, view.history)]
    # Ratings are not listed, since the characters on a late ballot would give its voter away.
    typed = [each for each in changes if not (each.automatic or each.event.private_remarks)]
    described = typed[:MOST_DESCRIBED]
    return SealedCommit(
        view.history.seal(first.commit),
        view.history.day_of(first.recorded_at),
        first.author,
        [month_of(each.on) for each in closes if not each.replaces],
        {each.original: month_of(each.on) for each in closes if each.replaces},
        [_correction(view, each) for each in described],
        len(typed) - len(described),
        [*{reason_for_players(view, each): None for each in described or changes[:1]}],
        [each.event.number for each in commit if _is_ruling(each.event)],
    )


def sealed_among(view: View, entries: Iterable[Entry]) -> list[SealedCommit]:
    """Given entries in order of number, their commits that call for a seal, latest first."""
    dated = (each for each in entries if each.on <= view.as_of)
    found = (each for each in dated if calls_for_seal(each, view.history))
    commits = groupby(found, attrgetter("commit"))
    return [_sealed(view, list(commit)) for _, commit in commits][::-1]


def all_sealed(view: View, with_reasons: list[Entry]) -> list[SealedCommit]:
    """No month has to be read, since every late entry and every ruling has a reason."""
    entries = chain(view.history.corrections.all, view.history.closes, with_reasons)
    by_number = {each.number: each for each in entries}
    return sealed_among(view, (by_number[number] for number in sorted(by_number)))
