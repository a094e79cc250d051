"""Where the site is reached, and so which Host headers it answers to."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from plotledger.ledger import BadValue

LOOPBACK, PORT = "127.0.0.1", 8000
EVERY_NETWORK = ("0.0.0.0", "::")
USUAL_PORTS = {"http": 80, "https": 443}


def _with_port(host: str, port: int | None, scheme: str = "http") -> str:
    """As a browser writes it in a header."""
    host = f"[{host}]" if ":" in host else host.lower()
    return host if port in (None, USUAL_PORTS[scheme]) else f"{host}:{port}"


def _own_addresses() -> list[str]:
    """This computer's, with those of a home network first."""
    import ifaddr

    def rank(text: str) -> tuple[bool, ...]:
        ip = ip_address(text)
        return ip.is_loopback, ip.is_link_local, ip.packed[0] != 192, ip.packed[0] != 10

    found = (each for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return sorted((str(each.ip) for each in found if each.is_IPv4), key=rank)


class Address(Struct, frozen=True):
    scheme: str
    # The first is the one that links lead to.
    hosts: tuple[str, ...]

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.hosts[0]}"

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in (LOOPBACK, "localhost", "::1")


def public_address(url: str) -> Address:
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        if host and parts.scheme in USUAL_PORTS and not (parts.path.strip("/") or parts.username):
            return Address(parts.scheme, (_with_port(host, parts.port, parts.scheme),))
    except ValueError:
        pass
    raise BadValue(
        f"{url[:100]!r} is not a site's address. Write it like https://game.example.org, "
        "with no path."
    )


def bound_address(host: str = LOOPBACK, port: int = PORT) -> Address:
    """With no public address, the site answers only to this computer's own."""
    names = _own_addresses() if host in EVERY_NETWORK else [host]
    return Address("http", tuple(_with_port(each, port) for each in (*names, "localhost")))
