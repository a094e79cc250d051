"""Every page of the published site, and the file that each address becomes."""

from collections.abc import Hashable, Iterator
from datetime import date, datetime
from functools import lru_cache
from itertools import groupby

from plotledger.ledger.table import TableView
from plotledger.web.publish.folder import FIRST_PAGE, PAGES
from plotledger.web.rendering import TEMPLATES

# A file's name, and its text.
Page = tuple[str, str]
AT_THE_TOP = {"/": FIRST_PAGE, "/standings": FIRST_PAGE, "/check.html": "check.html"}
# No list is split over several files, since a link could not tell which of them has its entry.
UNSPLIT = {"first": 0, "size": 1 << 62}


@lru_cache(1024)
def file_for(path: str, **query: Hashable) -> str:
    """All but the first page lie in one folder, where no host can take a name for a folder's."""
    parts = [*path.split("/")[1:], *(str(each) for each in query.values() if each)]
    return AT_THE_TOP.get(path) or f"{PAGES}/{'-'.join(parts)}.html"


class Links:
    """From a page at the top, or from one among the rest. They work wherever the site is put."""

    def __init__(self, pages: TableView, with_pages: set[int], *, at_top: bool) -> None:
        self._pages, self._with_pages, self._at_top = pages, with_pages, at_top

    def file(self, name: str) -> str:
        if self._at_top:
            return name
        return name.removeprefix(f"{PAGES}/") if "/" in name else f"../{name}"

    def __call__(self, path: str, **query: Hashable) -> str:
        return self.file(file_for(path, **query))

    def entry(self, number: int, on: date | None = None) -> str:
        """A file for each roll would be too many for a host, so most entries are a day's row."""
        if number in self._with_pages:
            return self(f"/entries/{number}")
        on = on or self._pages.line(number).on
        # It was moved past the date that is published.
        if on and on > self._pages.as_of:
            return self("/seals")
        return f"{self(f'/days/{on}')}#e{number}"


class Writer:
    def __init__(self, pages: TableView, made: datetime) -> None:
        self._pages, self._made = pages, made
        self._disputed = pages.disputed
        # The entries that have pages. A link can lead to these before their months are reached.
        subjects = pages.lines(each for each, _ in self._disputed if isinstance(each, int))
        disputed = {each.number for each in subjects if (each.on or date.min) <= pages.as_of}
        self._with_pages = pages.corrected | pages.inbox_entries | disputed

    def page(self, template: str, path: str, is_past: bool = False, /, **values: Hashable) -> Page:
        """A past month's does not say when it was made, so that its file stays as it is."""
        name = file_for(path, year=values.get("year"))
        link = Links(self._pages, self._with_pages, at_top=name == FIRST_PAGE)
        shared = {"shell": "published.html", "seat": None, "ticket": None, "pages": self._pages}
        made = None if is_past else self._made
        return name, TEMPLATES.get_template(template).render(
            shared | values, link=link, path=path, made=made
        )

    def _entries(self, month: str, is_past: bool) -> Iterator[Page]:
        lines = self._pages.lines_in(month)
        own = [e.number for e in lines if e.has_details or e.number in self._with_pages or not e.on]
        self._with_pages.update(own)
        for number in own:
            yield self.page("entry.html", f"/entries/{number}", is_past, number=number)
        for day in {each.on: None for each in lines if each.on}:
            yield self.page("day.html", f"/days/{day}", is_past, day=day, **UNSPLIT)

    def _month(self, month: str, cast: dict[int, set[str]]) -> Iterator[Page]:
        is_past, paid = month < self._pages.months[-1], self._pages.amounts(month)
        yield from self._entries(month, is_past)
        yield self.page("month.html", f"/months/{month}", is_past, month=month)
        for who, months in cast.items():
            if month in months or who in paid or (month, who) in self._disputed:
                path = f"/characters/{who}/months/{month}"
                yield self.page("workings.html", path, is_past, who=who, month=month)

    def _statements(self, year: int | None) -> Iterator[Page]:
        for who in self._pages.characters:
            yield self.page("statement.html", f"/characters/{who}/statement", who=who, year=year)
        self._pages.forget()

    def months(self) -> Iterator[Page]:
        pages = self._pages
        start, *filed = pages.filed_months
        yield from self._entries(start, is_past=True)
        cast = {who: {*pages.months_of(who)} for who in pages.characters}
        disputed = (about for about, _ in self._disputed if isinstance(about, str))
        months = sorted({*filed, *pages.months, *disputed})
        for year, own in groupby(months, lambda month: int(month[:4])):
            for month in own:
                yield from self._month(month, cast)
                pages.forget()
            if year in pages.years:
                yield from self._statements(year)
        yield from self._statements(None)


def all_pages(pages: TableView, made: datetime) -> Iterator[Page]:
    writer = Writer(pages, made)
    yield from writer.months()
    for who in pages.characters:
        yield writer.page("character.html", f"/characters/{who}", who=who)
        for part in "rolls", "charts":
            yield writer.page(f"{part}.html", f"/characters/{who}/{part}", who=who)
    for name in "characters", "months", "seals", "inbox", "standings":
        yield writer.page(f"{name}.html", f"/{name}", **UNSPLIT)
