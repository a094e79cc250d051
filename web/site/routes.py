"""Every address of the site, and who may use it. A route has no other way in."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from starlette.responses import Response

from plotledger.ledger.table import Role
from plotledger.web.site import forms, pages, seating
from plotledger.web.site.visit import Visit

# It needs no seat, and so shows nothing of the campaign.
ANYONE: tuple[Role, ...] = ()
SEATED: tuple[Role, ...] = ("gm", "player", "guest")
MEMBERS: tuple[Role, ...] = ("gm", "player")
GM: tuple[Role, ...] = ("gm",)


class Route(Struct, frozen=True):
    method: Literal["GET", "POST"]
    path: str
    roles: tuple[Role, ...]
    answer: Callable[[Visit], Response]


ROUTES = [
    Route("GET", "/", SEATED, pages.home),
    Route("GET", "/static/{name}", ANYONE, pages.asset),
    Route("GET", "/join", ANYONE, seating.join_page),
    Route("POST", "/join", ANYONE, seating.join),
    Route("POST", "/leave", SEATED, seating.leave),
    Route("GET", "/seats", GM, seating.seats),
    Route("POST", "/seats", GM, seating.change_seat),
    # The library says which forms a seat has, and checks each write again as it is committed.
    Route("GET", "/do/{form}", SEATED, forms.show),
    Route("POST", "/do/{form}", SEATED, forms.submit),
    Route("GET", "/standings", MEMBERS, pages.standings),
    Route("GET", "/characters/{character}", MEMBERS, pages.character),
    Route("GET", "/characters/{character}/statement", MEMBERS, pages.statement),
    Route("GET", "/characters/{character}/months/{month}", MEMBERS, pages.workings),
    Route("GET", "/months/{month}", MEMBERS, pages.month),
    Route("GET", "/days/{day}", MEMBERS, pages.day),
    Route("GET", "/entries/{entry}", MEMBERS, pages.entry),
    Route("GET", "/inbox", MEMBERS, pages.inbox),
]
