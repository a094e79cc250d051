"""The players' site, and the links that let people into it."""

import gc
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import click

from plotledger.cli.arguments import flag, session_option
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.commands.announce import follower, webhook_option
from plotledger.cli.output import after_writing, show
from plotledger.cli.verbs import JSON, does
from plotledger.ledger import Ledger
from plotledger.ledger.reports import safe
from plotledger.web.address import LOOPBACK, PORT, bound_address, public_address

ONLY_HERE = (
    "Only this computer can open it. For phones on the same Wi-Fi, serve with --host 0.0.0.0."
)
ANNOUNCING = "While it runs, announcements are posted to the webhook."
FIRST_LINKS = "Get your own link with `plotledger invite --gm`, and hand out the others from there."

public_url_option = click.option(
    "--public-url", metavar="URL", help="The address that players open, behind a tunnel or a proxy."
)


def server_options[F: Callable[..., Any]](command: F) -> F:
    host = click.option(
        "--host", default=LOOPBACK, metavar="H", help=f"Default: {LOOPBACK}. For all: 0.0.0.0."
    )
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=PORT,
        metavar="N",
        help=f"Default: {PORT}. 0 takes a free one.",
    )
    return host(port(public_url_option(command)))


def run_site(
    location: str,
    advice: Callable[[Ledger, str], Iterable[str]],
    host: str,
    port: int,
    public_url: str | None,
    webhook: str | None = None,
) -> None:
    """`advice` is given the site's address, and says how to get in."""
    from plotledger.ledger import table
    from plotledger.web.site.server import Server

    open_ledger = partial(Ledger, location)
    announcements = follower(open_ledger, webhook)
    server = Server(open_ledger, host, port, public_url)
    with server.campaign.writer.taken() as ledger:
        table.remember_address(ledger, url := server.address.url)
        lines = [*[ONLY_HERE] * server.address.is_local, *advice(ledger, url)]
    lines += [ANNOUNCING] * bool(webhook)
    for line in f"{server.campaign.name} is served at {url}", *lines, "Ctrl-C stops it.":
        click.echo(safe(line))
    # A short command runs without the collector, but a server makes cycles for hours.
    gc.freeze()
    gc.enable()
    with announcements:
        server.run()


@does("serve", "serve --host 0.0.0.0\nserve --public-url https://game.example.org")
@server_options
@webhook_option
def serve(**options: Any) -> None:
    """Run the players' site, for their phones and yours.

    Other commands go on working on the same ledger. Nobody gets in without a link from `invite`.
    With a webhook, it also posts what `announce` would, as it happens.
    """
    run_site(chosen_ledger().location, lambda *_: [FIRST_LINKS], **options)


@does("invite", "invite Ana\ninvite --gm\ninvite --guest Sam --revoke", JSON)
@click.argument("player", required=False)
@flag("--gm", help="The GM's own link.")
@click.option("--guest", metavar="NAME", help="A link for a guest of one session.")
@session_option
@flag("--revoke", help="End the link, and make no new one.")
@public_url_option
def invite(
    player: str | None,
    gm: bool,
    guest: str | None,
    session: int | None,
    revoke: bool,
    public_url: str | None,
    as_json: bool,
) -> None:
    """Make someone's link to the site, with a QR code.

    It works on several devices, and ends any earlier link of theirs. It leads to where this
    computer last served the campaign.
    """
    from plotledger.ledger import table

    if sum((player is not None, guest is not None, bool(gm))) != 1:
        raise click.UsageError("Give one of PLAYER, --gm and --guest NAME.")
    if session is not None and guest is None:
        raise click.UsageError("--session goes with --guest.")
    role: table.Role = "gm" if gm else "player" if guest is None else "guest"
    ledger, name = chosen_ledger().ledger, player or guest or ""
    if revoke:
        return show(table.revoke(ledger, role, name), as_json=as_json, done="It was revoked")
    address = public_address(public_url or table.last_address(ledger) or bound_address().url)
    made = table.invite(ledger, address.url, role, name, session=session)
    show(made, as_json=as_json, advice=[ONLY_HERE] * address.is_local, done="The link was made")
    if made.url and not as_json:
        import segno

        with after_writing("The link was made"):
            segno.make_qr(made.url).terminal(sys.stdout, border=2, compact=True)
            # It stays on one line, so that it can be copied.
            click.echo(made.url)
    return None
