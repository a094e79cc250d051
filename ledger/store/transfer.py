"""Whole ledgers in and out: JSON Lines, and the players' copy."""

import io
import itertools
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Annotated, Literal, cast

import msgspec

from plotledger.data import FORMAT
from plotledger.data.entries import Entry
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue, Damaged, NewerFormat, Refusal, StoreFault
from plotledger.ledger.rules.registry import game_named
from plotledger.ledger.store import Location, create_store, open_store
from plotledger.ledger.store.base import CHUNK, chunks
from plotledger.ledger.store.chain import Chain
from plotledger.ledger.store.codec import (
    UNREADABLE,
    Codec,
    NewRow,
    Row,
    checked_seal,
    game_of,
    join,
    seal_of,
    split,
)
from plotledger.ledger.store.private import NOTHING, PrivateRecords, PrivateRows
from plotledger.ledger.text.dates import month_of

# The second line holds the register of voters, which grows with the campaign.
LONGEST_LINE = 1 << 27
PRIVATE = "This file holds every score: keep it as private as the ledger."


class Header(msgspec.Struct, omit_defaults=True):
    """An export's first line."""

    export: Literal["plotledger"]
    format: Annotated[int, msgspec.Meta(ge=1)]
    seal: str
    withheld: bool
    notice: str = ""
    box: msgspec.Raw = msgspec.Raw(b"")


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    """Each of its other lines, which has one entry."""

    hash: str
    entry: msgspec.Raw
    # The entry's secret: its scores, or a foe's ratings.
    ballots: msgspec.Raw = msgspec.Raw(b"")
    # These are on the opening entry's line, which keeps them away from every score.
    register: msgspec.Raw = msgspec.Raw(b"")
    seats: msgspec.Raw = msgspec.Raw(b"")


def _with_months(rows: list[Row], entries: list[Entry]) -> Iterator[NewRow]:
    for (number, state), entry in zip(rows, entries, strict=True):
        yield number, month_of(entry.on), state


def _checked_rows(chain: Chain) -> Iterator[NewRow]:
    for first in range(1, chain.last + 1, CHUNK):
        rows = chain.store.span(first, min(first + CHUNK - 1, chain.last))
        yield from _with_months(rows, chain.codec.entries(rows, chain.store.row))


def _private_rows(chain: Chain) -> PrivateRows:
    if chain.withheld:
        return NOTHING
    store = chain.store
    if not store.shows_private and store.query(store.private_tables.exists):
        raise refusals.BackupWouldLack()
    private = PrivateRecords(store.private())
    if not chain.is_latest:
        return private.up_to(chain.last)
    if max(private.register.counted, default=0) > chain.last:
        raise StoreFault("Ballots became entries just as the export began. Try again.")
    return private.checked()


def _header_line(chain: Chain, private: PrivateRows) -> bytes:
    format = chain.format if private == NOTHING else FORMAT
    notice = "" if chain.withheld else PRIVATE
    header = Header("plotledger", format, chain.last_seal, chain.withheld, notice)
    if private.box:
        header.box = msgspec.Raw(private.box)
    return msgspec.json.encode(header) + b"\n"


def _entry_line(digest: bytes, body: bytes, extra: bytes = b"") -> bytes:
    return b'{"hash":"%b","entry":%b%b}\n' % (digest.hex().encode(), body, extra)


def export_lines(chain: Chain) -> Iterator[bytes]:
    """The lossless export. Each entry's bytes are the hashed ones, never encoded again."""
    yield _header_line(chain, private := _private_rows(chain))
    for number, _, state in _checked_rows(chain):
        digest, body, secret = split(state)
        extra = b',"ballots":' + secret if secret and not chain.withheld else b""
        if number == 1 and private.register:
            extra += b',"register":' + private.register
        if number == 1 and private.seats:
            extra += b',"seats":' + private.seats
        yield _entry_line(digest, body, extra)


def is_contained(first_line: bytes, chain: Chain) -> bool:
    """Whether the chain holds all that an export with this first line does."""
    try:
        header = msgspec.json.decode(first_line, type=Header)
        number, seal = checked_seal(header.seal)
    except (*UNREADABLE, BadValue):
        return False
    return header.withheld >= chain.withheld and number <= chain.last and chain.seal(number) == seal


def is_players_copy(path: Path) -> bool:
    with suppress(Refusal), closing(open_store(path)) as store:
        return store.is_players_copy
    return False


def write_players_copy(chain: Chain, path: Path, export: IO[bytes]) -> None:
    """Write the copy and its export in one pass, from a chain that is read without scores.

    It is a new file that never held the ballots, so that none can linger in a free page.
    """

    def rows() -> Iterator[NewRow]:
        for number, month, state in _checked_rows(chain):
            digest, body, _ = split(state)
            export.write(_entry_line(digest, body))
            yield number, month, digest + body

    export.write(_header_line(chain, NOTHING))
    create_store(path, rows(), format=chain.format, withheld=True)


def restore(file: IO[bytes], location: Location, *, dry_run: bool = False) -> str:
    """Make a new ledger from an export, if its whole chain holds, and return its seal."""
    from json import detect_encoding

    # PowerShell's `>` saves UTF-16. A letter that cannot be decoded fails its entry's hash.
    buffered = io.BufferedReader(cast(io.RawIOBase, file))
    text = io.TextIOWrapper(buffered, detect_encoding(buffered.peek()), errors="replace")
    lines = filter(str.strip, iter(lambda: text.readline(LONGEST_LINE), ""))
    try:
        header = msgspec.json.decode(next(lines, ""), type=Header)
    except UNREADABLE:
        raise refusals.NotAnExport() from None
    if header.format > FORMAT:
        raise NewerFormat(
            f"That export is in a newer format ({header.format}). Upgrade plotledger."
        )
    opening = next(lines, "")
    if not opening:
        raise Damaged(1, "the export has no entries")
    private = _private_in(header, opening)
    rows = _restored_rows(itertools.chain([opening], lines), header)
    if dry_run:
        for _ in rows:
            pass
    else:
        create_store(
            location, rows, format=header.format, withheld=header.withheld, private=private
        )
    return header.seal


def _unreadable(number: int, error: Exception) -> Damaged:
    return Damaged(number, f"its line in the export is unreadable ({error})")


def _private_in(header: Header, opening: str) -> PrivateRows:
    try:
        line = msgspec.json.decode(opening, type=_Line)
    except UNREADABLE as error:
        raise _unreadable(1, error) from None
    private = PrivateRecords(PrivateRows(*map(bytes, (header.box, line.register, line.seats))))
    return NOTHING if header.withheld else private.checked()


def _states(lines: Iterator[str]) -> Iterator[tuple[int, bytes]]:
    decode = msgspec.json.Decoder(_Line).decode
    for number, text in enumerate(lines, 1):
        try:
            line = decode(text)
            state = join(bytes.fromhex(line.hash), bytes(line.entry), bytes(line.ballots))
        except (*UNREADABLE, ValueError) as error:
            raise _unreadable(number, error) from None
        yield number, state


def _restored_rows(lines: Iterator[str], header: Header) -> Iterator[NewRow]:
    states = _states(lines)
    last = next(states)
    codec = Codec(game_named(game_of(last[1])).deciders, players_copy=header.withheld)
    for rows in chunks(itertools.chain([last], states)):
        # The row before a chunk is the last of the chunk before.
        entries = codec.entries(rows, dict([last]).__getitem__)
        yield from _with_months(rows, entries)
        last = rows[-1]
    if seal_of(*last) != header.seal or entries[-1].commit != last[0]:
        raise Damaged(last[0] + 1, f"the export does not end at its seal, {header.seal}")
