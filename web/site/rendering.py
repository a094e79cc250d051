"""The templates, their filters, and the two files that every page loads."""

from datetime import date
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from plotledger.ledger import VERSION
from plotledger.ledger.reports import counted, listed, signed

FOLDER = Path(__file__).with_name("templates")
ASSETS = {name: (FOLDER / name).read_bytes() for name in ("site.css", "site.js")}
# It changes with the program, so that a browser can keep those files for good.
EDITION = sha256(b"".join([VERSION.encode(), *ASSETS.values()])).hexdigest()[:10]


def address_of(path: str, /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path


def _day(day: date | None) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}" if day else "From the start"


def _month(month: str) -> str:
    return f"{date.fromisoformat(f'{month}-01'):%B %Y}"


TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"edition": EDITION, "address_of": address_of, "zip": zip}
TEMPLATES.tests["found_in"] = lambda word, text: word.lower() in text
TEMPLATES.filters |= {
    "years": lambda months: [(year, list(own)) for year, own in groupby(months, lambda m: m[:4])],
    "day": _day,
    "month": _month,
    "signed": lambda amount: signed(amount).replace("-", "−"),
    "unit": lambda amount, currency: currency.removesuffix("s") if abs(amount) == 1 else currency,
    "listed": listed,
    "counted": counted,
    "kind": lambda block: type(block).__name__,
}
