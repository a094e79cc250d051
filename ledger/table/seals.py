"""The commits whose seals are for posting: closes, corrections and answered disputes."""

from plotledger.data.entries import Entry
from plotledger.data.events import Closing
from plotledger.data.inbox import Answered
from plotledger.ledger.table.game_table import GameTable


def calls_for_seal(entry: Entry, table: GameTable) -> bool:
    event = entry.event
    is_correction = bool(entry.replaces) and entry.reason not in table.routine_reasons
    is_ruling = isinstance(event, Answered) and event.verdict == "settled"
    return is_correction or is_ruling or isinstance(event, Closing)
