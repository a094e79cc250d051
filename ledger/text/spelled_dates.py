"""Dates as people and spreadsheets spell them. Their order is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from plotledger.ledger import refusals
from plotledger.ledger.text.dates import YEARS
from plotledger.ledger.text.words import listed

DATE_ORDERS = {"dmy": "day-first", "mdy": "month-first", "ymd": "year-first"}
SHORT_YEAR = re.compile(r"[0-9]{2}([-/.])[0-9]{1,2}[-/.][0-9]{1,2}(?![0-9])")
SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
# Parsing against two defaults exposes a date that lacks its year, month or day.
DEFAULTS = datetime.fromisoformat("2004-01-01"), datetime.fromisoformat("2008-03-03")
LONGEST = 80
# Danes and Finns write half past six as 18.30.
CLOCK = re.compile(r"([^:]+?),? ([0-9]{1,2})[:.]([0-9]{2})(?:[:.]([0-9]{2}))?\s?(?:([AP])M)?", re.I)


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(f"unknown zone {name}")
    return offset


@lru_cache(maxsize=1 << 16)
def reading(text: str, order: str) -> datetime | None:
    """The date and time that `text` means if it is in the given order, if any."""
    if order == "ymd":
        text = f"20{text}" if SHORT_YEAR.match(text) else text
        return reading(text, "dmy") if reading(text, "dmy") == reading(text, "mdy") else None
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
    """The orders that read every readable date; of those that mean the same, just one."""
    texts = dict.fromkeys(texts)
    # 26-03-14 may be a shortened 2026-03-14, as 26/03/14 seldom is.
    dashed = any(short[1] == "-" for short in map(SHORT_YEAR.match, texts) if short)
    orders = [order for order in DATE_ORDERS if dashed or order != "ymd"]
    readable = list(filter(any, ([reading(text, order) for order in orders] for text in texts)))
    meanings: dict[tuple[datetime | None, ...], str] = {}
    for index, order in enumerate(orders):
        if all(dates := tuple(readings[index] for readings in readable)):
            meanings.setdefault(dates, order)
    return list(meanings.values())


def either(orders: list[str]) -> str:
    return listed((DATE_ORDERS[order] for order in orders), "or")


def settled_order(texts: dict[str, str], given: str | None) -> str:
    """The order of a column of dates, keyed by where each stands."""
    orders = [given] if given else possible_orders(texts.values())
    if len(orders) == 1:
        return orders[0]
    problem = f"could be {either(orders)}" if orders else "and other dates are in different orders"
    orders = orders or list(DATE_ORDERS)
    where, text = next(
        (where, text)
        for where, text in texts.items()
        if len({reading(text, order) for order in orders}) > 1
    )
    raise refusals.UnclearDates(text, orders, problem).at(where)
