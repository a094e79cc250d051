"""The commits whose seals are for posting: closes, corrections and answered disputes."""

from collections.abc import Iterable
from datetime import date
from itertools import chain, groupby
from operator import attrgetter

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import Closing, Voided
from plotledger.data.inbox import Answered
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import describe, reason_for_players
from plotledger.ledger.table.game_table import GameTable, table_for
from plotledger.ledger.text.dates import month_of

MOST_DESCRIBED = 5
# Closes and rulings have one of these among their bytes, by which the store can find them.
TELLTALES = b'"kind":"close"', b'"verdict":"settled"'


def calls_for_seal(entry: Entry, table: GameTable) -> bool:
    event = entry.event
    is_correction = bool(entry.replaces) and entry.reason not in table.routine_reasons
    is_ruling = isinstance(event, Answered) and event.verdict == "settled"
    return is_correction or is_ruling or isinstance(event, Closing)


class Correction(Struct, frozen=True):
    # The first number of the entry that it corrected.
    entry: int
    # The entry as it became, or as it was if it was struck out.
    text: str
    is_void: bool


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
    is_void = isinstance(entry.event, Voided)
    shown = view.history.corrections.version_before(entry) if is_void else entry
    text = describe(shown, presenter_for(view.game.name), view.name_of)
    return Correction(entry.original, text, is_void)


def _sealed(view: View, commit: list[Entry]) -> Sealed:
    first, closes = commit[0], [each for each in commit if isinstance(each.event, Closing)]
    replacing = [each for each in commit if each.replaces and not is_move(each)]
    typed = [each for each in replacing if not each.automatic]
    described = typed[:MOST_DESCRIBED]
    return Sealed(
        view.history.seal(first.commit),
        view.history.day_of(first.recorded_at),
        first.author,
        [month_of(each.on) for each in closes if not each.replaces],
        {each.original: month_of(each.on) for each in closes if each.replaces},
        [_correction(view, each) for each in described],
        len(typed) - len(described),
        [*{reason_for_players(view, each): None for each in described or replacing[:1]}],
        [each.event.number for each in commit if isinstance(each.event, Answered)],
    )


def sealed_among(view: View, entries: Iterable[Entry]) -> list[Sealed]:
    """The commits of some entries, which are in order of number. The latest comes first."""
    table = table_for(view.game.name)
    found = (each for each in entries if each.on <= view.as_of and calls_for_seal(each, table))
    commits = groupby((each for each in found if not is_move(each)), attrgetter("commit"))
    return [_sealed(view, list(commit)) for _, commit in commits][::-1]


def all_sealed(view: View) -> list[Sealed]:
    history = view.history
    entries = chain(history.corrections.all, *map(history.containing, TELLTALES))
    found = {each.number: each for each in entries}
    return sealed_among(view, map(found.__getitem__, sorted(found)))
