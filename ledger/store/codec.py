"""How entries become hashed bytes, and back.

A stored row is a 32-byte hash, the entry as JSON, and a newline and its secret if it has one.
The hash covers the previous hash and the JSON; the JSON holds a digest of the secret.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Any, cast

import msgspec
from msgspec.structs import force_setattr, replace

from plotledger.data import FORMAT
from plotledger.data.entries import Ballots, Entry, FoeSheet, Secret
from plotledger.data.events import Event
from plotledger.data.fights import FoeAdded
from plotledger.ledger.errors import BadValue, Damaged, NewerFormat
from plotledger.ledger.text.dates import month_of

# An entry's number and its stored bytes.
Row = tuple[int, bytes]
# The same, with the month that it is filed under between them.
NewRow = tuple[int, str, bytes]

HASH_SIZE = 32
# The hash that the first entry follows.
GENESIS = bytes(HASH_SIZE)
# What decoding bytes that are no entry raises.
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

_encode = msgspec.json.Encoder().encode


def _decoded_secret(event: Event, secret: bytes) -> Secret:
    if isinstance(event, FoeAdded):
        return msgspec.json.decode(secret, type=FoeSheet)
    return msgspec.json.decode(secret, type=Ballots)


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


class DecodedRows(msgspec.Struct, frozen=True):
    """Rows in order of number, and what they decode to."""

    rows: list[Row]
    entries: list[Entry]
    runs: Runs


def split(state: bytes) -> tuple[bytes, bytes, bytes]:
    body, _, secret = state[HASH_SIZE:].partition(b"\n")
    return state[:HASH_SIZE], body, secret


def join(digest: bytes, body: bytes, secret: bytes) -> bytes:
    return digest + body + b"\n" + secret if secret else digest + body


def without_secret(state: bytes) -> bytes:
    return b"".join(split(state)[:2])


def _in_any_format(number: int, state: bytes) -> _AnyFormat:
    try:
        found = msgspec.json.decode(split(state)[1], type=_AnyFormat)
    except UNREADABLE as error:
        raise Damaged(number, f"it is not an entry ({error})") from None
    if (format := max(found.event.format, found.upgrade_to_format)) > FORMAT:
        raise NewerFormat(f"This ledger is in a newer format ({format}). Upgrade plotledger.")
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
        raise BadValue(f"{text!r} is not a seal. Paste all of it: a number, a dash, 64 hex digits.")
    return int(found[1]), found[0]


class ChainedEntry(msgspec.Struct, frozen=True, gc=False):
    """An entry in its place on a campaign's chain: eventsourcing's domain event."""

    # The campaign, by its name in the store.
    originator_id: str
    entry: Entry
    # Its hash, the bytes that were hashed, and any secret.
    state: bytes

    @property
    def originator_version(self) -> int:
        return self.entry.number

    @property
    def seal(self) -> str:
        """Stands for this entry and for all before it."""
        return seal_of(self.entry.number, self.state)

    @property
    def row(self) -> NewRow:
        return self.entry.number, month_of(self.entry.on), self.state


class Codec:
    """Reads and writes one game's entries, through the closed union of its events.

    With `withheld`, it reads no secret. With `players_copy`, a row that has one is damaged.
    """

    def __init__(
        self, events: Iterable[type[Event]], *, withheld: bool = False, players_copy: bool = False
    ) -> None:
        self.withheld, self._players_copy = withheld or players_copy, players_copy
        # A secret is never among the hashed bytes, and is attached after those are decoded.
        fields: list[Any] = [("event", reduce(or_, events)), ("secret", None, None)]
        stored = msgspec.defstruct("Entry", fields, bases=(Entry,))
        decoder = msgspec.json.Decoder(cast(type[Entry], stored))
        self._decode, self.decode_lines = decoder.decode, decoder.decode_lines

    def encode_lines(self, entries: list[Entry]) -> bytes:
        """For a copy of entries that have been checked. It has neither hashes nor secrets."""
        return b"\n".join(_encode(replace(each, secret=None)) for each in entries)

    def chained(
        self, campaign: str, entries: list[Entry], previous: bytes
    ) -> Iterator[ChainedEntry]:
        """Encode one commit's entries, and hash each onto the one before it."""
        for entry in entries:
            secret = _encode(entry.secret) if entry.secret else b""
            digest = sha256(secret).hexdigest() if secret else ""
            try:
                body = _encode(
                    replace(entry, commit=entries[-1].number, digest=digest, secret=None)
                )
                # Constraints are checked only on decoding, and a bad row could never be removed.
                self._decode(body)
                if secret:
                    _decoded_secret(entry.event, secret)
            except (*UNREADABLE, TypeError) as error:
                raise BadValue(f"That value cannot be stored: {error}.") from None
            previous = sha256(previous + body).digest()
            yield ChainedEntry(campaign, entry, join(previous, body, secret))

    def entries(self, rows: list[Row], fetch: Callable[[int], bytes]) -> list[Entry]:
        return self.read(rows, fetch).entries

    def read(self, rows: list[Row], fetch: Callable[[int], bytes]) -> DecodedRows:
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
            body, _, secret = state[HASH_SIZE:].partition(b"\n")
            previous = sha256(previous + body).digest()
            if not state.startswith(previous):
                expected, actual = previous.hex()[:16], state[:8].hex()
                raise Damaged(number, f"its bytes hash to {expected}…, not the stored {actual}…")
            try:
                entry = decode(body)
                if secret or entry.digest:
                    self._attach(entry, secret)
            except UNREADABLE as error:
                raise Damaged(number, f"this version cannot read it ({error})") from None
            if entry.number != number or (
                entry.recorded_at < clock and entry.clock_reset != number
            ):
                raise Damaged(number, "its number or time is out of order")
            entries.append(entry)
            following, clock = number + 1, entry.recorded_at
        return DecodedRows(rows, entries, Runs([*ends, previous], following - 1))

    def _link(self, number: int, state: bytes) -> tuple[bytes, datetime]:
        digest, body, _ = split(state)
        try:
            return digest, self._decode(body).recorded_at
        except UNREADABLE as error:
            raise Damaged(number, f"this version cannot read it ({error})") from None

    def _attach(self, entry: Entry, secret: bytes) -> None:
        if self.withheld:
            if secret and self._players_copy:
                raise Damaged(entry.number, "it has scores, which a players' copy never has")
            return
        if sha256(secret).hexdigest() != entry.digest:
            raise Damaged(entry.number, "its scores or ratings do not match their digest")
        force_setattr(entry, "secret", _decoded_secret(entry.event, secret))
