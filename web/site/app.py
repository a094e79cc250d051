"""The application: each route behind its checks, and a page for whatever goes wrong."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from starlette import routing
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp

from plotledger.ledger import NotAllowed, ProgramFault, Refusal, StoreFault, Unconfirmed
from plotledger.ledger.reports import safe
from plotledger.ledger.table import refusals
from plotledger.web.rendering import TEMPLATES
from plotledger.web.site.guards import Guard, body_of
from plotledger.web.site.routes import ROUTES, Route
from plotledger.web.site.tickets import STALE_TICKET
from plotledger.web.site.visit import Site, Visit

LOG = logging.getLogger("plotledger")
# A fault's own words name files and hosts, so they go only to the GM's terminal.
OUT_OF_REACH = "The ledger is locked by another program, or out of reach. Try again in a moment."
UNCONFIRMED = (
    "The ledger went out of reach, and it is not known whether that was recorded. "
    "Send it again: it will count once either way."
)
BROKEN = "The ledger cannot be read. The GM will find the cause where the site was started."


def _problem(title: str, text: str, status: int, **values: object) -> Response:
    """An error page, with nothing of the campaign. Given a `visit`, it offers to repeat that."""
    usual = {"seat": None, "visit": None, "typed": (), "has_no_seat": False}
    html = TEMPLATES.get_template("problem.html").render(usual | values, title=title, text=text)
    return HTMLResponse(html, status)


def _checked(route: Route, visit: Visit) -> Response:
    if route.roles:
        with visit.seat() as seat:
            if visit.is_post:
                # After a backup is restored, an older form's commit could no longer be found.
                if visit.made_after > seat.pages.last:
                    raise HTTPException(403, STALE_TICKET)
                visit.site.rates.count(seat.seat)
    return route.answer(visit)


def _answer(route: Route, visit: Visit) -> Response:
    try:
        return _checked(route, visit)
    except refusals.NoSeat as refusal:
        return _problem("You need a link", str(refusal), 403, has_no_seat=True)
    except refusals.NotYours as refusal:
        return _problem("Not yours", str(refusal), 403, typed=visit.typed())
    except NotAllowed as refusal:
        return _problem("Not found", refusals.in_players_words(refusal), 404)
    except (Refusal, Unconfirmed, ProgramFault) as fault:
        if visit.site.last_fault != (cause := safe(fault)):
            visit.site.last_fault = cause
            LOG.error(cause)
        if isinstance(fault, StoreFault | Unconfirmed):
            text = UNCONFIRMED if isinstance(fault, Unconfirmed) else OUT_OF_REACH
            return _problem("The ledger is not answering", text, 503, visit=visit)
        return _problem("Something is wrong", BROKEN, 500)


def _endpoint(site: Site, route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            body = await body_of(request) if route.method == "POST" else {}
        except ClientDisconnect:
            return Response(status_code=400)
        # Forms wait their turn here, where they hold no thread and no view of the campaign.
        async with site.write_lock if route.method == "POST" else nullcontext():
            return await run_in_threadpool(_answer, route, Visit(site, request, body, route.roles))

    return endpoint


async def _refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    text = "There is no such page." if error.status_code in (404, 405) else error.detail
    response = _problem("That did not work", text, error.status_code)
    response.headers.update(error.headers or {})
    return response


def make_app(site: Site) -> ASGIApp:
    routes = [
        routing.Route(each.path, _endpoint(site, each), methods=[each.method]) for each in ROUTES
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _refused})
    # No address is redirected, so none can be made to lead elsewhere.
    app.router.redirect_slashes = False
    return Guard(GZipMiddleware(app, compresslevel=4), site.address)
