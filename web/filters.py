"""The filters that templates use."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from plotledger.ledger.reports import RIGHT_TO_LEFT as RTL
from plotledger.ledger.reports import counted, listed, safe, signed
from plotledger.ledger.table import Result
from plotledger.web.charts import Drawing, Sparkline

# A whole quotation that has such letters, or else a name that is made of them.
ISOLATED = re.compile(f"((?<=“)(?=[^“”]*{RTL})[^“”]*(?=”)|{RTL}+(?:[-'’\" \u200c\u200d]{RTL}+)*)")


def _text(sentence: str) -> str:
    """A sentence in which no right-to-left name can swap places with its neighbour."""
    if (sentence := safe(sentence)).isascii():
        return sentence
    parts = ISOLATED.split(sentence)
    parts[1::2] = map(Markup("<bdi>{}</bdi>").format, parts[1::2])
    return Markup().join(parts)


@lru_cache
def _day(day: date | None) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}" if day else "From the start"


@lru_cache
def _month(month: str) -> str:
    return f"{date.fromisoformat(f'{month}-01'):%B %Y}"


def around(months: list[str], month: str) -> tuple[str | None, str | None]:
    """The nearest of the months before one, and the nearest after it."""
    earlier, later = (each for each in months if each < month), (m for m in months if m > month)
    return max(earlier, default=None), min(later, default=None)


def _brief(number: int) -> str:
    """Short enough for a chart's axis."""
    for size, letter in (10**9, "G"), (10**6, "M"), (10**3, "k"):
        if abs(number) >= 10 * size:
            return f"{number / size:g}{letter}"
    return str(number)


def _outcome(result: Result) -> str:
    return " · ".join(filter(None, (result.colour, result.verdict, result.detail)))


def _used_in(words: Mapping[str, str], content: str) -> list[tuple[str, str]]:
    """The words of a glossary that a page uses, with their meanings."""
    text = str(content).lower()
    return [(word, meaning) for word, meaning in words.items() if word.lower() in text]


FILTERS: dict[str, Callable[..., object]] = {
    "years": lambda months: [(year, list(own)) for year, own in groupby(months, lambda m: m[:4])],
    "day": _day,
    "month": _month,
    "month_of": lambda day: str(day)[:7],
    "around": around,
    "text": _text,
    "brief": _brief,
    "outcome": _outcome,
    "used_in": _used_in,
    "signed": lambda amount: signed(amount).replace("-", "−"),
    "unit": lambda amount, currency: currency.removesuffix("s") if abs(amount) == 1 else currency,
    "listed": listed,
    "counted": counted,
    "kind": lambda block: type(block).__name__,
    "drawing": Drawing,
    "sparkline": Sparkline,
}
