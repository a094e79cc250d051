"""The library, of which the terminal and the players' pages are two front ends. See docs/api.md.

Its public surface is this module, its `commands`, `refusals` and `reports`, the modules of
those three names in each of its `games`, its `table`, and Plot's `imports`.
A front end imports nothing else.
"""

from typing import TYPE_CHECKING

from plotledger.data import SAMPLES, VERSION
from plotledger.ledger import refusals, reports
from plotledger.ledger.api import Ledger, start_campaign
from plotledger.ledger.errors import (
    AlreadyExists,
    BadFile,
    BadValue,
    Damaged,
    NewerFormat,
    NoLedger,
    NotALedger,
    NotAllowed,
    NotATextFile,
    ProgramFault,
    Refusal,
    StoreFault,
    Unconfirmed,
)
from plotledger.ledger.lazy import names_on_demand
from plotledger.ledger.read.view import View
from plotledger.ledger.rules.registry import DEFAULT_GAME, GAMES, game_named
from plotledger.ledger.store.cache import Cache
from plotledger.ledger.store.codec import ChainedEntry
from plotledger.ledger.text.dates import checked_month
from plotledger.ledger.text.names import checked_names, find, matching, nearest, same, starting_with
from plotledger.ledger.text.spelled_dates import DATE_ORDERS
from plotledger.ledger.text.typed_values import (
    day_or_month_end,
    day_or_month_start,
    parse_d100,
    parse_day,
    parse_entry_number,
    parse_int,
    parse_ints,
    parse_known_at,
    parse_prior_rolls,
    parse_time,
)
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.limits import MOST_ENTRIES, check_size
from plotledger.ledger.write.receipt import Receipt

if TYPE_CHECKING:
    from plotledger.ledger import commands
    from plotledger.ledger.importers.text_files import MEGABYTE, read_text
    from plotledger.ledger.read.audit import Verdict, verdict_on_refusal, verify
    from plotledger.ledger.read.cuts import last_entries_for
    from plotledger.ledger.reports.player_view import PlayerView
    from plotledger.ledger.store.transfer import is_players_copy, restore, write_players_copy
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "commands": "commands",
            "importers.text_files": "MEGABYTE read_text",
            "read.audit": "Verdict verdict_on_refusal verify",
            "read.cuts": "last_entries_for",
            "reports.player_view": "PlayerView",
            "store.transfer": "is_players_copy restore write_players_copy",
        },
    )

__all__ = [
    "DATE_ORDERS",
    "DEFAULT_GAME",
    "GAMES",
    "MEGABYTE",
    "MOST_ENTRIES",
    "SAMPLES",
    "VERSION",
    "AlreadyExists",
    "BadFile",
    "BadValue",
    "Cache",
    "ChainedEntry",
    "Command",
    "Damaged",
    "Ledger",
    "NewerFormat",
    "NoLedger",
    "NotALedger",
    "NotATextFile",
    "NotAllowed",
    "PlayerView",
    "ProgramFault",
    "Receipt",
    "Refusal",
    "StoreFault",
    "Unconfirmed",
    "Verdict",
    "View",
    "check_size",
    "checked_month",
    "checked_names",
    "commands",
    "day_or_month_end",
    "day_or_month_start",
    "find",
    "game_named",
    "is_players_copy",
    "last_entries_for",
    "matching",
    "nearest",
    "parse_d100",
    "parse_day",
    "parse_entry_number",
    "parse_int",
    "parse_ints",
    "parse_known_at",
    "parse_prior_rolls",
    "parse_time",
    "read_text",
    "refusals",
    "reports",
    "restore",
    "same",
    "start_campaign",
    "starting_with",
    "verdict_on_refusal",
    "verify",
    "write_players_copy",
]
