"""What every request has to pass, and what every answer is sent with."""

import threading
import time
from collections import defaultdict, deque
from urllib.parse import parse_qs

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plotledger.web.address import Address

LARGEST_BODY = 128 * 1024
MOST_FIELDS = 4000
# For each seat, counting all of its devices together.
MOST_WRITES_A_MINUTE = 120
HEADERS = {
    "content-security-policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With no-referrer, a form on plain http would be sent with `Origin: null`.
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
    "cache-control": "no-store",
}
WRONG_HOST = "This site is not served under that name. Its GM can set the site's public URL."
WRONG_ORIGIN = "That form was sent from another site, so nothing was done."


class Guard:
    """Turns away a request for another host or from another site."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    def _handler(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        if (host := headers.get("host", "").lower()) not in self._address.hosts:
            return PlainTextResponse(WRONG_HOST, 400)
        own = f"{self._address.scheme}://{host}"
        if scope["method"] not in ("GET", "HEAD") and headers.get("origin", own) != own:
            return PlainTextResponse(WRONG_ORIGIN, 403)
        return self._app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._handler(scope)(scope, receive, send_with_headers)


def fields_in(text: str) -> dict[str, list[str]]:
    try:
        return parse_qs(text, max_num_fields=MOST_FIELDS)
    except ValueError:
        raise HTTPException(413, "That form has too many fields.") from None


async def body_of(request: Request) -> dict[str, list[str]]:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise HTTPException(413, f"That form is over {LARGEST_BODY // 1024} kB. Shorten it.")
    return fields_in(body.decode(errors="replace"))


class WriteRates:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._times = defaultdict[object, deque[float]](lambda: deque(maxlen=MOST_WRITES_A_MINUTE))

    def count(self, seat: object) -> None:
        with self._lock:
            times, now = self._times[seat], time.monotonic()
            if len(times) == times.maxlen and now - times[0] < 60:
                problem = f"That is over {times.maxlen} forms in a minute. Wait a little."
                raise HTTPException(429, problem, {"retry-after": "60"})
            times.append(now)
