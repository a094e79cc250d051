"""Running the site until it is stopped."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from plotledger.ledger import BadValue, Ledger, table
from plotledger.web.address import bound_address, public_address
from plotledger.web.site.app import make_app
from plotledger.web.site.visit import Site

# How long a write that is under way is waited for at the end.
CLOSING_SECONDS = 15


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # On every network, links lead to an IPv4 address, so that has to be listened to as well.
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=512, dualstack_ipv6=both)


class Server:
    """It has its port from the start, so its address is known before it runs. Port 0 is any."""

    def __init__(
        self, open_ledger: Callable[[], Ledger], host: str, port: int, public_url: str | None = None
    ) -> None:
        public = public_address(public_url) if public_url else None
        self.campaign = table.LiveCampaign(open_ledger)
        try:
            self._socket = _listen(host, port)
        except OSError as error:
            self.campaign.close()
            cause = str(error.strerror).partition(" (")[0]
            raise BadValue(f"The site cannot listen on {host}, port {port}: {cause}.") from None
        # Otherwise the second part of each answer would wait for the first to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]
        self.address = public or bound_address(host, self.port)
        config = uvicorn.Config(
            make_app(Site(self.campaign, self.address)),
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C, or `stop` from another thread."""
        try:
            with self._socket, suppress(KeyboardInterrupt):
                self._server.run([self._socket])
        finally:
            self.campaign.close()

    def stop(self) -> None:
        self._server.should_exit = True
