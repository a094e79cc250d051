"""The pages that only show things."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from plotledger.ledger import checked_month, parse_day
from plotledger.web.site.rendering import ASSETS
from plotledger.web.site.visit import Visit

PAGE_SIZE = 100
MEDIA_TYPES = {"site.css": "text/css", "site.js": "text/javascript"}


def asset(visit: Visit) -> Response:
    if (name := visit.part("name")) not in ASSETS:
        raise HTTPException(404)
    forever = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(ASSETS[name], media_type=MEDIA_TYPES[name], headers=forever)


def home(visit: Visit) -> Response:
    with visit.seat() as seat:
        return visit.unchanged(seat) or visit.page("home.html", seat, live=True)


def standings(visit: Visit) -> Response:
    with visit.seat() as seat:
        return visit.unchanged(seat) or visit.page(
            "standings.html", seat, live=True, pages=visit.pages(seat)
        )


def character(visit: Visit) -> Response:
    with visit.seat() as seat:
        if unchanged := visit.unchanged(seat):
            return unchanged
        who, pages = visit.parts.number("character"), visit.pages(seat)
        sheet = pages.sheet_of(who)
        offers = None if visit.past else seat.traits(who)
        return visit.page(
            "character.html",
            seat,
            live=True,
            pages=pages,
            who=who,
            sheet=sheet,
            traits=offers or pages.traits(who),
            can_buy=offers is not None,
        )


def statement(visit: Visit) -> Response:
    with visit.seat() as seat:
        who, pages = visit.parts.number("character"), visit.pages(seat)
        years = sorted({int(each[:4]) for each in pages.months})
        year = year if (year := visit.arguments.number("year")) in years else None
        found = pages.statement_for(who, year)
        return visit.page(
            "statement.html", seat, pages=pages, who=who, years=years, year=year, statement=found
        )


def month(visit: Visit) -> Response:
    with visit.seat() as seat:
        pages = visit.pages(seat)
        summary = pages.month(checked_month(visit.part("month")))
        return visit.page("month.html", seat, pages=pages, month=summary)


def workings(visit: Visit) -> Response:
    with visit.seat() as seat:
        who, pages = visit.parts.number("character"), visit.pages(seat)
        found = pages.workings(who, chosen := checked_month(visit.part("month")))
        return visit.page("workings.html", seat, pages=pages, who=who, month=chosen, workings=found)


def _first(visit: Visit) -> int:
    return max(0, visit.arguments.number("first"))


def day(visit: Visit) -> Response:
    with visit.seat() as seat:
        chosen = visit.parts.parsed("day", parse_day)
        if not chosen:
            raise HTTPException(404)
        pages, first = visit.pages(seat), _first(visit)
        lines, count = pages.day(chosen, first, PAGE_SIZE)
        return visit.page(
            "day.html", seat, pages=pages, day=chosen, lines=lines, paging=(first, PAGE_SIZE, count)
        )


def entry(visit: Visit) -> Response:
    with visit.seat() as seat:
        pages = visit.pages(seat)
        found = pages.entry(visit.parts.number("entry"))
        item = pages.item(found.line.number)
        return visit.page("entry.html", seat, pages=pages, entry=found, item=item)


def inbox(visit: Visit) -> Response:
    with visit.seat() as seat:
        pages, first, size = visit.pages(seat), _first(visit), PAGE_SIZE // 4
        items, count = pages.items(first, size)
        return visit.page("inbox.html", seat, pages=pages, items=items, paging=(first, size, count))
