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
from plotledger.web.site.guards import WriteRates, fields_in, made_after, new_ticket

# The field of every form that holds its own token.
TICKET = "ticket"
# The name of the button that was pressed, where a form has several steps.
STEP = "step"
LOOKING_BACK = ("as_of", "known_at")


class Links:
    """Addresses that go on looking at the same past."""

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
        self.one_form = asyncio.Lock()
        # The fault that the GM's terminal was last told of, which each poll would meet again.
        self.last_fault = ""
        self.is_secure = address.scheme == "https"
        # A browser sends a host's cookies to all of its ports, where other campaigns may be.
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
        """As they are now, unless the address asks for the past."""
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
        """The seal, and a hash of what else a page shows that can change. No score goes into it."""
        rest = EDITION, self.token, seat.view.as_of, seat.session, seat.tasks()
        return f'"{seat.pages.seal}/{sha256(repr(rest).encode()).hexdigest()[:16]}"'

    def unchanged(self, seat: SeatView) -> Response | None:
        """The answer to a phone that is only asking whether there is anything new."""
        version = self.version(seat)
        # A proxy that compresses may mark the tag as weak.
        if version.strip('"') in self.request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=_kept(version))
        return None

    def plain_page(self, template: str, status: int = 200, **values: object) -> Response:
        """One that shows nothing of the campaign."""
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
        """A live one keeps itself up to date. A secret one is never kept by the browser."""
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
            response.headers.update(_kept(version))
        return response


def _kept(version: str) -> dict[str, str]:
    """Back then shows the very form that was sent, whose token stops it from counting twice."""
    return {"cache-control": "private, no-cache", **({"etag": version} if version else {})}


def see_other(path: str, **query: object) -> Response:
    return RedirectResponse(address_of(path, **query), 303)
