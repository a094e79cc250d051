"""A ticket is a form's own token, signed with its seat's, and is also the key of its commit.

The server keeps no record of them, so a form outlives a restart.
"""

import hmac
import secrets

from starlette.exceptions import HTTPException

STALE_TICKET = "That form was made for another link or ledger. Go back and reload it."


def signature(token: str, text: str) -> str:
    """Only the holder of a seat's token can make it."""
    return hmac.new(token.encode(), text.encode(), "sha256").hexdigest()[:40]


def new_ticket(token: str, last: int) -> str:
    """`last` is the ledger's last entry, where a search for the form's commit can start."""
    text = f"{last}.{secrets.token_hex(16)}"
    return f"{text}.{signature(token, text)}"


def made_after(token: str, ticket: str) -> int:
    """The `last` of a ticket, if it is this seat's."""
    text, _, signed = ticket.rpartition(".")
    last = text.partition(".")[0]
    is_number = last.isdecimal() and len(last) < 12
    if not (is_number and hmac.compare_digest(signed.encode(), signature(token, text).encode())):
        raise HTTPException(403, STALE_TICKET)
    return int(last)
