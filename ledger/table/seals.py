"""The commits whose seals are for posting: closes, corrections and answered disputes."""

from collections.abc import Iterable
from datetime import date
from itertools import chain, groupby
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Voided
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
# The store can find entries by these bytes. Every late entry has a reason.
HAS_REASON, IS_RULING = b'"reason":', b'"verdict":"settled"'


def _is_late(entry: Entry, history: History) -> bool:
    """Whether it was added to a month that had been closed."""
    if not entry.reason or entry.replaces or isinstance(entry.event, InboxEvent | Closing):
        return False
    return any(each.commit < entry.commit and entry.on <= each.on for each in history.closes)


def calls_for_seal(entry: Entry, history: History) -> bool:
    event = entry.event
    if isinstance(event, Closing) or (isinstance(event, Answered) and event.verdict == "settled"):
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


class Sealed(Struct, frozen=True):
    """One commit, with its seal."""

    seal: str
    # The day that it was recorded.
    day: date
    author: str
    # The months that it paid, and by their closes' numbers those that it restated.
    paid: list[str]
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


def _sealed(view: View, commit: list[Entry]) -> Sealed:
    first, closes = commit[0], [each for each in commit if isinstance(each.event, Closing)]
    changes = [each for each in commit if each.replaces or _is_late(each, view.history)]
    # Which characters a late ballot rated says whose it is, so ratings are not listed.
    typed = [each for each in changes if not (each.automatic or each.event.private_remarks)]
    described = typed[:MOST_DESCRIBED]
    return Sealed(
        view.history.seal(first.commit),
        view.history.day_of(first.recorded_at),
        first.author,
        [month_of(each.on) for each in closes if not each.replaces],
        {each.original: month_of(each.on) for each in closes if each.replaces},
        [_correction(view, each) for each in described],
        len(typed) - len(described),
        [*{reason_for_players(view, each): None for each in described or changes[:1]}],
        [
            each.event.number
            for each in commit
            if isinstance(each.event, Answered) and each.event.verdict == "settled"
        ],
    )


def sealed_among(view: View, entries: Iterable[Entry]) -> list[Sealed]:
    """The commits of some entries, which are in order of number. The latest comes first."""
    dated = (each for each in entries if each.on <= view.as_of)
    found = (each for each in dated if calls_for_seal(each, view.history))
    commits = groupby(found, attrgetter("commit"))
    return [_sealed(view, list(commit)) for _, commit in commits][::-1]


def all_sealed(view: View) -> list[Sealed]:
    history = view.history
    late_or_rulings = map(history.containing, (HAS_REASON, IS_RULING))
    entries = chain(history.corrections.all, history.closes, *late_or_rulings)
    found = {each.number: each for each in entries}
    return sealed_among(view, map(found.__getitem__, sorted(found)))
