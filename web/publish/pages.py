"""Every page of the published site, in groups that are either kept or rendered as a whole."""

from collections.abc import Hashable, Iterator
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from plotledger.ledger.table import TableView
from plotledger.web.filters import around
from plotledger.web.publish.links import FIRST_PAGE, Links, file_for
from plotledger.web.publish.program import program_digest
from plotledger.web.rendering import TEMPLATES

# A file's name, and its text.
Page = tuple[str, str]
# No list is split over several files, since a link could not tell which of them has its entry.
UNSPLIT = {"first": 0, "size": 1 << 62}


class Group(NamedTuple):
    # A hash of all that the pages are made from, or empty if they have to be rendered each time.
    fingerprint: str
    # Nothing is read or rendered for them until they are asked for.
    pages: Iterator[Page]


class _Renderer:
    """Past pages do not say when they were made, so they can stay as they are."""

    def __init__(self, pages: TableView, made: datetime) -> None:
        self._pages, self._made, self._program = pages, made, program_digest()
        self._months_by_character = {who: pages.months_of(who) for who in sorted(pages.characters)}

    def groups(self) -> Iterator[Group]:
        """The months come in order, and each is forgotten after its turn, so memory stays flat."""
        pages = self._pages
        start, *filed = pages.filed_months
        yield Group(self._fingerprint(start), self._entries(start, is_past=True))
        disputed = (about for about, _ in pages.disputed if isinstance(about, str))
        months = sorted({*filed, *pages.months, *disputed})
        for year, own in groupby(months, lambda month: int(month[:4])):
            for month in own:
                is_past = month < pages.months[-1]
                yield Group(
                    self._fingerprint(month) if is_past else "", self._month(month, is_past)
                )
                pages.forget()
            if year in pages.years:
                is_past = year < pages.years[-1]
                cast = [*self._months_by_character]
                fingerprint = self._fingerprint(f"{year}-12", cast) if is_past else ""
                yield Group(fingerprint, self._statements(year, is_past))
                pages.forget()
        yield Group("", self._present())

    def _fingerprint(self, month: str, *others: object) -> str:
        """Whatever a past page shows has to follow from something that is hashed here."""
        pages = self._pages
        places = {
            who: (month in own, around(own, month))
            for who, own in self._months_by_character.items()
            if (own and own[0] <= month) or (month, who) in pages.disputed
        }
        calendar = month, around(pages.months, month), pages.is_open(month), places
        sources = self._program, pages.dependencies.of(month), calendar, others
        return sha256(repr(sources).encode()).hexdigest()[:32]

    def _page(self, template: str, path: str, is_past: bool = False, /, **values: Hashable) -> Page:
        name = file_for(path, year=values.get("year"))
        return name, TEMPLATES.get_template(template).render(
            values,
            shell="published.html",
            seat=None,
            ticket=None,
            pages=self._pages,
            link=Links(self._pages, at_top=name == FIRST_PAGE),
            path=path,
            made=None if is_past else self._made,
        )

    def _entries(self, month: str, is_past: bool) -> Iterator[Page]:
        lines = self._pages.lines_in(month)
        for number in (each.number for each in lines if self._pages.has_page(each.number)):
            yield self._page("entry.html", f"/entries/{number}", is_past, number=number)
        for day in {each.on: None for each in lines if each.on}:
            yield self._page("day.html", f"/days/{day}", is_past, day=day, **UNSPLIT)

    def _month(self, month: str, is_past: bool) -> Iterator[Page]:
        yield from self._entries(month, is_past)
        yield self._page("month.html", f"/months/{month}", is_past, month=month)
        paid = self._pages.amounts(month)
        for who, months in self._months_by_character.items():
            if month in months or who in paid or (month, who) in self._pages.disputed:
                path = f"/characters/{who}/months/{month}"
                yield self._page("workings.html", path, is_past, who=who, month=month)

    def _statements(self, year: int | None, is_past: bool) -> Iterator[Page]:
        for who in self._pages.characters:
            path = f"/characters/{who}/statement"
            yield self._page("statement.html", path, is_past, who=who, year=year)

    def _present(self) -> Iterator[Page]:
        yield from self._statements(None, is_past=False)
        for who in self._pages.characters:
            yield self._page("character.html", f"/characters/{who}", who=who)
            for part in "rolls", "charts":
                yield self._page(f"{part}.html", f"/characters/{who}/{part}", who=who)
        for name in "characters", "months", "seals", "inbox", "standings":
            yield self._page(f"{name}.html", f"/{name}", **UNSPLIT)


def all_pages(pages: TableView, made: datetime) -> Iterator[Group]:
    return _Renderer(pages, made).groups()
