"""The pages that only show things."""

import re
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response, StreamingResponse

from plotledger.ledger import checked_month, parse_day
from plotledger.web.rendering import ASSETS, CHECK_PAGE
from plotledger.web.site.guards import HEADERS
from plotledger.web.site.visit import Visit

ENTRIES_A_PAGE, ITEMS_A_PAGE = 100, 25
MEDIA_TYPES = {"site.css": "text/css", "site.js": "text/javascript"}


def asset(visit: Visit) -> Response:
    if (name := visit.part("name")) not in ASSETS:
        raise HTTPException(404)
    forever = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(ASSETS[name], media_type=MEDIA_TYPES[name], headers=forever)


def home(visit: Visit) -> Response:
    with visit.seat() as seat:
        return visit.unchanged(seat) or visit.page("home.html", seat, live=True)


def _subject(visit: Visit) -> dict[str, Any]:
    """What an address asks for, by the names that the templates use."""
    given = visit.request.path_params
    day = visit.parts.parsed("day", parse_day)
    if "day" in given and not day:
        raise HTTPException(404)
    return {
        "who": visit.parts.number("character"),
        "number": visit.parts.number("entry"),
        "month": "month" in given and checked_month(visit.part("month")),
        "day": day,
        "first": max(0, visit.arguments.number("first")),
        "size": ENTRIES_A_PAGE if day else ITEMS_A_PAGE,
    }


def shared(template: str, *, live: bool = False) -> Callable[[Visit], Response]:
    """One of the pages that the published site has too."""

    def answer(visit: Visit) -> Response:
        with visit.seat() as seat:
            if live and (unchanged := visit.unchanged(seat)):
                return unchanged
            pages, values = visit.pages(seat), _subject(visit)
            year = visit.arguments.number("year")
            values["year"] = year if year and year in pages.years else None
            # A page that looks back has no forms.
            if visit.past:
                values["ticket"] = None
            return visit.page(template, seat, live=live, pages=pages, **values)

    return answer


def check(_: Visit) -> Response:
    """The project's own file, byte for byte. The policy lets in its one script and one style."""
    html, policy = CHECK_PAGE.read_text("utf-8"), HEADERS["content-security-policy"]
    for tag, text in re.findall(r"<(script|style)>(.*?)</\1>", html, re.DOTALL):
        digest = b64encode(sha256(text.encode()).digest()).decode()
        policy = policy.replace(f"{tag}-src 'self'", f"{tag}-src 'sha256-{digest}'")
    return HTMLResponse(html, headers={"content-security-policy": policy})


def players_export(visit: Visit) -> Response:
    return StreamingResponse(
        visit.site.campaign.players_export(),
        media_type="text/plain",
        headers={"content-disposition": "attachment"},
    )
