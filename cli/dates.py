"""Dates as people and spreadsheets spell them. Day and month are never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from plotledger.ledger.dates import YEARS
from plotledger.ledger.errors import Refusal

ORDERS = ("dmy", "mdy")
SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
# Parsing against two defaults exposes a date that lacks its year, month or day.
DEFAULTS = datetime.fromisoformat("2004-01-01"), datetime.fromisoformat("2008-03-03")
LONGEST = 80
CLOCK = re.compile(r"([^:]+?),? ([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?\s?(?:([AP])M)?", re.I)


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(f"unknown zone {name}")
    return offset


@lru_cache(maxsize=1 << 16)
def reading(text: str, order: str) -> datetime | None:
    """The date and time that `text` means if it is in the given order, if any."""
    found = None
    with suppress(ValueError, ArithmeticError):
        if re.fullmatch(r"[2-7][0-9]{4}(\.[0-9]+)?", text):
            return SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
        found = datetime.fromisoformat(text)
    # Six bare digits could be in any order.
    if not found and len(text) <= LONGEST and not re.fullmatch("[0-9]{6}", text):
        with suppress(ValueError, ArithmeticError):
            found = _spelled(text, order)
    return found if found and found.year in YEARS else None


def _spelled(text: str, order: str) -> datetime | None:
    from dateutil.parser import parse

    # dateutil is slow, and a log has few days but many times.
    if (clock := CLOCK.fullmatch(text)) and (day := reading(clock[1], order)):
        hour = int(clock[2]) % 12 + 12 * (clock[5] in "Pp") if clock[5] else int(clock[2])
        return day.replace(hour=hour, minute=int(clock[3]), second=int(clock[4] or 0))

    # dateutil reads GMT+4 the POSIX way, as four hours behind.
    text = re.sub(r"(?i)(?:GMT|UTC) ?(?=[+-][0-9])", "", text)
    pair = re.search(r"(?<![0-9:./-])([0-9]{1,2})[-/. ]+([0-9]{1,2})[-/. ]+[0-9]{2}", text)
    day_first = bool(pair) and order == "dmy"
    first, second = (
        parse(text, default=each, dayfirst=day_first, tzinfos=_zone) for each in DEFAULTS
    )
    first.utcoffset()
    # dateutil swaps day and month by itself when the order asked for is impossible.
    swapped = pair and first.day != int(pair[1 if day_first else 2])
    return first if first == second and not swapped else None


def possible_orders(texts: Iterable[str]) -> list[str]:
    """The orders that read every readable date; just one if both mean the same."""
    readings = [[reading(text, order) for order in ORDERS] for text in dict.fromkeys(texts)]
    readable = [pair for pair in readings if any(pair)]
    if all(first == second for first, second in readable):
        return [ORDERS[0]]
    return [order for index, order in enumerate(ORDERS) if all(pair[index] for pair in readable)]


def settled_order(texts: dict[str, str], given: str | None) -> str:
    """The order of a column of dates, keyed by where each stands."""
    orders = [given] if given else possible_orders(texts.values())
    if len(orders) == 1:
        return orders[0]
    where, text = next(
        (where, text)
        for where, text in texts.items()
        if reading(text, "dmy") != reading(text, "mdy")
    )
    problem = (
        "could be day-first or month-first"
        if orders
        else "and later dates mix day-first and month-first"
    )
    raise Refusal(f"{where}: {text!r} {problem}. Say which with --dates dmy or --dates mdy.")
