"""The list of the files that were published, which is kept among them."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

RECORD = "pages/published.txt"
TITLE = "The files that plotledger published here, and so may replace or remove:"


class Published(NamedTuple):
    """One file, as it was written."""

    name: str
    digest: str
    # A hash of all that it was made from, which the pages of one past month or year share.
    # It is empty for a file that is made afresh each time.
    fingerprint: str = ""


def digest_of(path: Path) -> str:
    """Carriage returns are left out, since git on Windows changes line endings."""
    digest = sha256()
    with path.open("rb") as file:
        while part := file.read(1 << 18):
            digest.update(part.replace(b"\r", b""))
    return digest.hexdigest()


def record_text(files: Iterable[Published]) -> str:
    """Each file has a line with its hash and its name.

    Files that share a fingerprint have a paragraph, which ends with it and a checksum of the lines.
    """
    groups = defaultdict[str, list[str]](list)
    for each in sorted(files):
        groups[each.fingerprint].append(f"{each.digest} {each.name}")
    paragraphs = [[TITLE], groups.pop("", [])]
    paragraphs += [[*lines, f"= {key} {_checksum(lines)}"] for key, lines in groups.items()]
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def files_listed(text: str) -> set[Published]:
    """A paragraph that was edited loses its fingerprint, so that its pages are made afresh."""
    found = set()
    for paragraph in text.removeprefix(TITLE).strip().split("\n\n"):
        lines = [each for each in paragraph.splitlines() if not each.startswith("=")]
        match paragraph.rpartition("\n")[2].split():
            case "=", fingerprint, checksum if checksum == _checksum(lines):
                pass
            case _:
                fingerprint = ""
        for digest, _, name in (each.partition(" ") for each in lines):
            found.add(Published(name, digest, fingerprint))
    return found


def _checksum(lines: list[str]) -> str:
    return sha256("\n".join(lines).encode()).hexdigest()[:16]
