"""One request, and the seat that it comes from."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from plotledger.ledger import NotAllowed, day_or_month_end, parse_known_at, table
from plotledger.ledger.table import Answers, Field, LiveCampaign, Role, SeatView, TableView
from plotledger.web.address import Address
from plotledger.web.rendering import EDITION, TEMPLATES, address_of
from plotledger.web.site.guards import WriteRates, fields_in
from plotledger.web.site.tickets import made_after, new_ticket

# The field of every form that holds its own token.
TICKET = "ticket"
# The name of the button that was pressed, where a form has several steps.
STEP = "step"
LOOKING_BACK = ("as_of", "known_at")


class Links:
    """Makes a page's links. On a page that looks back, they lead to the same date."""

    def __init__(self, past: dict[str, str]) -> None:
        self._past = past

    def __call__(self, path: str, **query: object) -> str:
        return address_of(path, **self._past, **query)

    def entry(self, number: int, _on: object = None) -> str:
        return self(f"/entries/{number}")

    def file(self, name: str) -> str:
        return f"/{name}"


class Site:
    """What lasts from one request to the next."""

    def __init__(self, campaign: LiveCampaign, address: Address) -> None:
        self.campaign, self.address, self.rates = campaign, address, WriteRates()
        self.write_lock = asyncio.Lock()
        # The last fault that was logged, so that the phones' polls do not log it each second.
        self.last_fault = ""
        self.is_secure = address.scheme == "https"
        # The name is this campaign's own, since a browser shares cookies among a host's ports.
        self.cookie = f"{'__Host-' * self.is_secure}seat-{campaign.identity[:12]}"


class Visit:
    def __init__(
        self, site: Site, request: Request, body: dict[str, list[str]], roles: Collection[Role]
    ) -> None:
        self.site, self.request, self.body, self._roles = site, request, body, roles
        self.token, self.path = request.cookies.get(site.cookie, ""), request.scope["path"]
        self.query = fields_in(request.scope["query_string"].decode(errors="replace"))
        self.arguments, self.answers = Answers(self.query), Answers(body)
        self.parts = Answers({name: [text] for name, text in request.path_params.items()})
        self.is_post, self.ticket = request.method == "POST", self.answers.text(TICKET)
        self.past = {name: text for name in LOOKING_BACK if (text := self.arguments.text(name))}
        # Why the past that was asked for cannot be shown.
        self.problem = ""

    @contextmanager
    def seat(self) -> Iterator[SeatView]:
        with self.site.campaign.seat(self.token) as seat:
            if seat.seat.role not in self._roles:
                raise table.refusals.NotYours()
            yield seat

    @property
    def made_after(self) -> int:
        """The last entry when the form that was sent was made."""
        return made_after(self.token, self.ticket)

    def values_of(self, field: Field) -> Sequence[str]:
        return self.answers.all(field.name) if self.is_post else field.default

    def typed(self) -> list[str]:
        """The words in a form that can no longer be shown, so that they are not lost with it."""
        values = (
            value for name in self.body if name not in (TICKET, STEP) for value in self.body[name]
        )
        return [each for each in values if any(map(str.isalpha, each))]

    def part(self, name: str) -> str:
        return str(self.request.path_params[name])

    def pages(self, seat: SeatView) -> TableView:
        """The pages as they are now, unless the address asks for the past."""
        try:
            as_of = self.arguments.parsed("as_of", day_or_month_end)
            known_at = self.arguments.parsed("known_at", parse_known_at)
            return self.site.campaign.looking_back(as_of, known_at) if self.past else seat.pages
        except NotAllowed as refusal:
            self.past, self.problem = {}, str(refusal)
            return seat.pages

    def here(self, **changes: object) -> str:
        kept = {name: values[0] for name, values in self.query.items()}
        return address_of(self.path, **kept | {"done": None, "again": None} | changes)

    def version(self, seat: SeatView) -> str:
        """A page's ETag: the seal, and a hash of all else that can change. No score goes in."""
        rest = EDITION, self.token, seat.view.as_of, seat.session, seat.tasks()
        return f'"{seat.pages.seal}/{sha256(repr(rest).encode()).hexdigest()[:16]}"'

    def unchanged(self, seat: SeatView) -> Response | None:
        """The answer to a phone that is only asking whether there is anything new."""
        version = self.version(seat)
        # A proxy that compresses may mark the tag as weak.
        if version.strip('"') in self.request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=_cache_headers(version))
        return None

    def plain_page(self, template: str, status: int = 200, **values: object) -> Response:
        """A page that is given no seat, unless `values` has one."""
        html = TEMPLATES.get_template(template).render({"visit": self, "seat": None, **values})
        return HTMLResponse(html, status)

    def page(
        self,
        template: str,
        seat: SeatView,
        status: int = 200,
        *,
        live: bool = False,
        secret: bool = False,
        **values: object,
    ) -> Response:
        """A seat's page. If `live` it keeps itself up to date, and if `secret` it is not cached."""
        version = self.version(seat) if live and not self.past else ""
        done = self.arguments.text("done")
        is_entry = done.isdecimal() and seat.seat.role != "guest"
        shared = {
            "seat": seat,
            "pages": seat.pages,
            "version": version,
            "done": seat.pages.line(self.arguments.number("done")) if is_entry else done,
            "ticket": lambda: new_ticket(self.token, seat.pages.last),
            "link": Links(self.past),
            "shell": "seated.html",
            "path": self.path,
        }
        response = self.plain_page(template, status, **shared | values)
        if not (secret or self.is_post):
            response.headers.update(_cache_headers(version))
        return response


def _cache_headers(version: str) -> dict[str, str]:
    """With these, the Back button shows the same form, whose ticket stops it counting twice."""
    return {"cache-control": "private, no-cache", **({"etag": version} if version else {})}


def see_other(path: str, **query: object) -> Response:
    return RedirectResponse(address_of(path, **query), 303)
