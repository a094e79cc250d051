"""Numbers and dates as people type them. Each function raises `ValueError` for what is neither."""

import re
from datetime import date, datetime
from functools import lru_cache

from plotledger.ledger.text.dates import checked_month, last_day
from plotledger.ledger.text.spelled_dates import either, possible_orders, reading


def parse_int(text: str) -> int:
    if not re.fullmatch(r"[-+−]?[0-9]{1,10}", text.strip()):
        raise ValueError(f"{text[:40]!r} is not one whole number of at most 10 digits.")
    return int(text.replace("−", "-"))


def parse_ints(text: str) -> tuple[int, ...]:
    return tuple(parse_int(part) for part in re.split(r"[,;\s]+", text) if part)


def parse_d100(text: str) -> int:
    """00 is 100."""
    return 100 if text.strip() in ("00", "000") else parse_int(text)


def parse_time(text: str) -> datetime:
    orders = possible_orders([text := text.strip()])
    if len(orders) > 1:
        raise ValueError(f"{text!r} could be {either(orders)}. Write it like 2026-03-31.")
    if not (only := reading(text, orders[0])) or re.fullmatch(r"[0-9.]{1,7}", text):
        raise ValueError(f"{text!r} is not a date. Write it like 2026-03-31.")
    return only


@lru_cache
def parse_day(text: str) -> date:
    return parse_time(text).date()


def _is_month(text: str) -> bool:
    return re.fullmatch(r"[0-9]{4}[-/.][0-9]{1,2}", text) is not None


def day_or_month_end(text: str) -> date:
    return last_day(checked_month(text)) if _is_month(text) else parse_day(text)


def day_or_month_start(text: str) -> date:
    return day_or_month_end(text).replace(day=1) if _is_month(text) else parse_day(text)


def parse_entry_number(text: str) -> int:
    return parse_int(text.removeprefix("#"))


def parse_known_at(text: str) -> int | date:
    """An entry number, a time, or a whole day."""
    if text.removeprefix("#").isdecimal():
        return parse_entry_number(text)
    return parse_time(text) if ":" in text else day_or_month_end(text)


def parse_prior_rolls(text: str) -> tuple[int, int]:
    """From a count and a sum, written 40:2013."""
    if text.count(":") != 1:
        raise ValueError("write it as COUNT:SUM, such as 40:2013.")
    count, total = map(parse_int, text.split(":"))
    return count, total
