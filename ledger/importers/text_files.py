"""Reading the files that users hand in, within a limit of size."""

import sys
from pathlib import Path

from plotledger.ledger.errors import BadFile, NotATextFile

MEGABYTE = 1 << 20
LARGEST_FILE = 100 * MEGABYTE
# What editors and Excel save.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(name: str, limit: int = LARGEST_FILE) -> bytes:
    content: bytes | None
    try:
        if name == "-":
            content = sys.stdin.buffer.read(limit + 1)
        elif Path(name).stat().st_size > limit:
            content = None
        else:
            with Path(name).open("rb") as file:
                content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadFile(f"Cannot read {name}: {cause}. Check the path.") from error
    if content is None or len(content) > limit:
        raise BadFile(f"{name} is over the limit of {limit // MEGABYTE} MB. Split it up.")
    return content


def decoded(content: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    if content.startswith(b"SQLite format"):
        raise NotATextFile(f"{name} is a ledger or a database.")

    # With no sample to judge the text's looks by, the first encoding that is valid wins.
    text = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None or "\0" in str(text):
        raise BadFile(f"{name} is not a text file that plotledger reads. Save it as UTF-8.")
    return str(text)


def read_text(name: str, limit: int) -> str:
    """A file's text, or standard input's for "-", if it has no more bytes than the limit."""
    return decoded(read_bytes(name, limit), name)
