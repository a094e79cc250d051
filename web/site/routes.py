"""Every address of the site, and who may use it. A route has no other way in."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from starlette.responses import Response

from plotledger.ledger.table import Role
from plotledger.web.site import forms, pages, seating
from plotledger.web.site.pages import shared
from plotledger.web.site.visit import Visit

# A route for anyone needs no seat, and so must show nothing of the campaign.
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
    Route("GET", "/standings", MEMBERS, shared("standings.html", live=True)),
    Route("GET", "/characters", MEMBERS, shared("characters.html")),
    Route("GET", "/characters/{character}", MEMBERS, shared("character.html", live=True)),
    Route("GET", "/characters/{character}/statement", MEMBERS, shared("statement.html")),
    Route("GET", "/characters/{character}/rolls", MEMBERS, shared("rolls.html")),
    Route("GET", "/characters/{character}/charts", MEMBERS, shared("charts.html")),
    Route("GET", "/characters/{character}/months/{month}", MEMBERS, shared("workings.html")),
    Route("GET", "/months", MEMBERS, shared("months.html")),
    Route("GET", "/months/{month}", MEMBERS, shared("month.html")),
    Route("GET", "/days/{day}", MEMBERS, shared("day.html")),
    Route("GET", "/entries/{entry}", MEMBERS, shared("entry.html")),
    Route("GET", "/inbox", MEMBERS, shared("inbox.html")),
    Route("GET", "/seals", MEMBERS, shared("seals.html")),
    # The check looks for these two beside itself, as it does on the published site.
    Route("GET", "/check.html", MEMBERS, pages.check),
    Route("GET", "/index.html", MEMBERS, shared("standings.html")),
    Route("GET", "/players.jsonl", MEMBERS, pages.players_export),
]
