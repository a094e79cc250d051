"""The file that each address becomes, and the links between those files."""

from collections.abc import Hashable
from datetime import date
from functools import lru_cache

from plotledger.ledger.table import TableView

FIRST_PAGE, PAGES = "index.html", "pages"
AT_THE_TOP = {"/": FIRST_PAGE, "/standings": FIRST_PAGE, "/check.html": "check.html"}


@lru_cache(1024)
def file_for(path: str, **query: Hashable) -> str:
    """Pages lie side by side, so that no host can mistake a page's name for a folder's."""
    parts = [*path.split("/")[1:], *(str(each) for each in query.values() if each)]
    return AT_THE_TOP.get(path) or f"{PAGES}/{'-'.join(parts)}.html"


class Links:
    """They are relative, so that they work wherever the site is put.

    They start from the first page if `at_top`, and otherwise from any of the others.
    """

    def __init__(self, pages: TableView, *, at_top: bool) -> None:
        self._pages, self._at_top = pages, at_top

    def file(self, name: str) -> str:
        if self._at_top:
            return name
        return name.removeprefix(f"{PAGES}/") if "/" in name else f"../{name}"

    def __call__(self, path: str, **query: Hashable) -> str:
        return self.file(file_for(path, **query))

    def entry(self, number: int, on: date | None = None) -> str:
        """A file for each roll would be too many for a host, so most entries are a day's row."""
        if self._pages.has_page(number):
            return self(f"/entries/{number}")
        on = on or self._pages.line(number).on
        # It is dated after the date that is published.
        if on and on > self._pages.as_of:
            return self("/seals")
        return f"{self(f'/days/{on}')}#e{number}"
