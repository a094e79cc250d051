"""Sending a message to a Discord webhook. Its URL is a secret, which no refusal repeats."""

import re
import threading
import time
from contextlib import suppress
from ipaddress import ip_address
from math import ceil
from queue import Empty, SimpleQueue
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

import msgspec
from msgspec import Struct

from plotledger.data import VERSION
from plotledger.ledger import refusals

# For one request, from looking up the host to the end of the answer.
DEADLINE_SECONDS = 15
# How long and how often one message waits for Discord's rate limit.
MOST_WAIT_SECONDS, MOST_TRIES = 60, 10
# No rate limit is believed beyond this.
LONGEST_PAUSE_SECONDS = 86_400
LONGEST_ANSWER = 1 << 16
SUPPRESS_EMBEDS = 1 << 2
# Discord asks for this form, and may block the standard library's own.
HEADERS = {"User-Agent": f"DiscordBot (plotledger, {VERSION})", "Content-Type": "application/json"}
TOO_MANY_REQUESTS = 429


class Answer(Struct, frozen=True):
    status: int
    is_web_page: bool
    # How many seconds to leave before the next request.
    pause: float


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _checked(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        is_private = parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(host))
        is_plain = re.fullmatch("[!-~]+", url) and "@" not in parts.netloc
        if host and parts.port != 0 and is_private and is_plain:
            return parts
    raise refusals.NotAWebhook()


def _seconds(value: object) -> float:
    is_number = re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(value))
    return min(float(str(value)), LONGEST_PAUSE_SECONDS) if is_number else 0


def _retry_after(body: bytes) -> float:
    with suppress(ValueError, RecursionError):
        return _seconds(msgspec.json.decode(body, type=dict).get("retry_after"))
    return 0


def _cause(error: Exception) -> str:
    """Only the system's own words for an error, since any others might quote the URL."""
    reason = getattr(error, "reason", error)
    words = getattr(reason, "verify_message", None) or getattr(reason, "strerror", None)
    return str(words or "no proper answer").rstrip(".")


class Webhook:
    """It takes an https URL, or an http one on this computer."""

    def __init__(self, url: str) -> None:
        parts = _checked(url.strip())
        # Without `wait`, Discord also says yes to a message that it then fails to save.
        query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
        self._url = parts._replace(query=query, fragment="").geturl()
        self._is_local = _is_loopback(parts.hostname or "")
        self._not_before = 0.0

    def post(self, text: str) -> None:
        """Returns once Discord has the message. Otherwise it raises a `NotPosted`."""
        message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        waited = 0.0
        for _ in range(MOST_TRIES):
            wait = max(0, self._not_before - time.monotonic())
            if (waited := waited + wait) > MOST_WAIT_SECONDS:
                break
            time.sleep(wait)
            answer = self._within_deadline(msgspec.json.encode(message))
            self._not_before = time.monotonic() + answer.pause
            if 200 <= answer.status < 300 and not answer.is_web_page:
                return
            if answer.status in (401, 404):
                raise refusals.WebhookGone(answer.status)
            if answer.status != TOO_MANY_REQUESTS:
                raise refusals.PostRefused(answer.status)
        raise refusals.Throttled(max(1, ceil(self._not_before - time.monotonic())))

    def _within_deadline(self, body: bytes) -> Answer:
        """This needs a thread, since a socket's timeout restarts with each byte and omits DNS."""
        outcomes = SimpleQueue[Answer | str]()

        def request() -> None:
            try:
                outcomes.put(self._request(body))
            except Exception as error:
                outcomes.put(_cause(error))

        threading.Thread(target=request, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=DEADLINE_SECONDS)
        except Empty:
            outcome = f"no answer in {DEADLINE_SECONDS} seconds"
        if isinstance(outcome, str):
            raise refusals.WebhookOutOfReach(outcome)
        return outcome

    def _request(self, body: bytes) -> Answer:
        from urllib import request

        # With only these handlers, no redirect is followed and every status is an answer.
        opener = request.OpenerDirector()
        opener.add_handler(request.HTTPHandler())
        opener.add_handler(request.HTTPSHandler())
        if not self._is_local:
            opener.add_handler(request.ProxyHandler())
        sent = request.Request(self._url, body, HEADERS)
        with opener.open(sent, timeout=2 * DEADLINE_SECONDS) as response:
            headers, pause = response.headers, 0.0
            if response.status == TOO_MANY_REQUESTS:
                in_body = _retry_after(response.read(LONGEST_ANSWER))
                pause = max(in_body, _seconds(headers["Retry-After"])) or 1
            elif headers["X-RateLimit-Remaining"] == "0":
                pause = _seconds(headers["X-RateLimit-Reset-After"])
            is_web_page = response.status == 200 and headers.get_content_type() == "text/html"
            return Answer(response.status, is_web_page, pause)
