"""How entries become hashed bytes, and back.

A stored row is a 32-byte hash, the entry as JSON, and for a rating a newline and its ballots.
The hash covers the previous hash and the JSON; the JSON holds a digest of the ballots.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import cast

import msgspec
from msgspec.structs import force_setattr, replace

from plotledger.data import FORMAT
from plotledger.data.entries import Ballots, Entry
from plotledger.data.events import Event
from plotledger.ledger.dates import month_of
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.store import NewRow, Row

HASH_SIZE = 32
GENESIS = bytes(HASH_SIZE)
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

_encode = msgspec.json.Encoder().encode
_decode_ballots = msgspec.json.Decoder(Ballots).decode


class _Event(msgspec.Struct):
    format: int = 1
    game: str = ""


class _AnyFormat(msgspec.Struct):
    """What the entries of every format have, so that a newer one can be named as such."""

    event: _Event
    upgrade_to_format: int = 0


class Runs(msgspec.Struct, frozen=True):
    """Where some rows lie on the chain."""

    # For each run of consecutive rows, the hash that it follows and the one that it finishes on.
    ends: list[bytes]
    # The number of the last row.
    last: int


class Page(msgspec.Struct, frozen=True):
    """Rows in order of number, and what they decode to."""

    rows: list[Row]
    entries: list[Entry]
    runs: Runs


def split(state: bytes) -> tuple[bytes, bytes, bytes]:
    body, _, ballots = state[HASH_SIZE:].partition(b"\n")
    return state[:HASH_SIZE], body, ballots


def join(digest: bytes, body: bytes, ballots: bytes) -> bytes:
    return digest + body + b"\n" + ballots if ballots else digest + body


def _in_any_format(number: int, state: bytes) -> _AnyFormat:
    try:
        found = msgspec.json.decode(split(state)[1], type=_AnyFormat)
    except UNREADABLE as error:
        raise Damaged(number, f"it is not an entry ({error})") from None
    if (format := max(found.event.format, found.upgrade_to_format)) > FORMAT:
        raise Refusal(f"This ledger is in a newer format ({format}). Upgrade plotledger.")
    return found


def game_of(opening: bytes) -> str:
    if game := _in_any_format(1, opening).event.game:
        return game
    raise Damaged(1, "it is not an opening entry")


def format_of(opening: bytes, last: int, head: bytes) -> int:
    """A ledger's format: the one it opened in, unless its last entry says that it has moved on."""
    return max(
        _in_any_format(1, opening).event.format, _in_any_format(last, head).upgrade_to_format
    )


def seal_of(number: int, state: bytes) -> str:
    return f"{number}-{state[:HASH_SIZE].hex()}"


def checked_seal(text: str) -> tuple[int, str]:
    found = re.fullmatch(
        r"([1-9][0-9]{0,11})-[0-9a-f]{64}", text.lower().removeprefix("seal:").strip()
    )
    if not found:
        raise Refusal(f"{text!r} is not a seal. Paste all of it: a number, a dash, 64 hex digits.")
    return int(found[1]), found[0]


class Codec:
    """Reads and writes one game's entries, through the closed union of its events."""

    def __init__(self, events: Iterable[type[Event]], *, withheld: bool) -> None:
        stored = msgspec.defstruct("Entry", [("event", reduce(or_, events))], bases=(Entry,))
        self._decode = msgspec.json.Decoder(cast(type[Entry], stored)).decode
        self._withheld = withheld

    def rows(self, entries: Iterable[Entry], commit: int, previous: bytes) -> Iterator[NewRow]:
        for entry in entries:
            ballots = _encode(entry.ballots) if entry.ballots else b""
            digest = sha256(ballots).hexdigest() if ballots else ""
            try:
                body = _encode(replace(entry, commit=commit, digest=digest, ballots=None))
                # Constraints are checked only on decoding, and a bad row could never be removed.
                self._decode(body)
                if ballots:
                    _decode_ballots(ballots)
            except (*UNREADABLE, TypeError) as error:
                raise Refusal(f"That value cannot be stored: {error}.") from None
            previous = sha256(previous + body).digest()
            yield entry.number, month_of(entry.on), join(previous, body, ballots)

    def entries(self, rows: list[Row], fetch: Callable[[int], bytes]) -> list[Entry]:
        return self.page(rows, fetch).entries

    def page(self, rows: list[Row], fetch: Callable[[int], bytes]) -> Page:
        """Decode rows, checking each against the one before it, fetched if it is not at hand."""
        entries, ends, decode = [], [GENESIS], self._decode
        following, previous, clock = 1, GENESIS, datetime.min.replace(tzinfo=UTC)
        for number, state in rows:
            if number != following:
                if number < following:
                    raise Damaged(number, "it is stored twice, or out of order")
                ends.append(previous)
                previous, clock = self._link(number - 1, fetch(number - 1))
                ends.append(previous)
            # `split`, written out because this loop is most of the time that any read takes.
            body, _, ballots = state[HASH_SIZE:].partition(b"\n")
            previous = sha256(previous + body).digest()
            if not state.startswith(previous):
                expected, actual = previous.hex()[:16], state[:8].hex()
                raise Damaged(number, f"its bytes hash to {expected}…, not the stored {actual}…")
            try:
                entry = decode(body)
                if ballots or entry.digest:
                    self._attach(entry, ballots)
            except UNREADABLE as error:
                raise Damaged(number, f"this version cannot read it ({error})") from None
            if entry.number != number or (
                entry.recorded_at < clock and entry.clock_reset != number
            ):
                raise Damaged(number, "its number or time is out of order")
            entries.append(entry)
            following, clock = number + 1, entry.recorded_at
        return Page(rows, entries, Runs([*ends, previous], following - 1))

    def _link(self, number: int, state: bytes) -> tuple[bytes, datetime]:
        digest, body, _ = split(state)
        try:
            return digest, self._decode(body).recorded_at
        except UNREADABLE as error:
            raise Damaged(number, f"this version cannot read it ({error})") from None

    def _attach(self, entry: Entry, ballots: bytes) -> None:
        if self._withheld:
            if ballots:
                raise Damaged(entry.number, "it has scores, which a players' copy never has")
            return
        if sha256(ballots).hexdigest() != entry.digest:
            raise Damaged(entry.number, "its ballots do not match their digest")
        force_setattr(entry, "ballots", _decode_ballots(ballots))
