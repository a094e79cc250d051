"""Putting a site in a folder, where only what was published earlier is replaced or removed."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from plotledger.ledger import BadValue, StoreFault, is_players_copy

FIRST_PAGE, COPY, PAGES = "index.html", "players.ledger", "pages"
# It lists each published file with its hash.
RECORD = "pages/published.txt"
RECORD_TITLE = "The files that plotledger published here, and so may replace or remove:"
# Anyone may read the files, so that a web server can.
PUBLIC_FILE, PUBLIC_FOLDER = 0o644, 0o755
# Release 1.0.0 kept no record. Its one page is known by how it ends.
FIRST_RELEASES_END = re.compile(
    r"<code>plotledger --ledger players.ledger verify --seal [-0-9a-f]+</code>\n"
    r"</section>\n</main>\n<script>(?:(?!</script>).)*</script>\n</body>\n</html>\Z",
    re.DOTALL,
)


def _line_for(folder: Path, name: str) -> str:
    """A file's line in the record. Git on Windows changes line endings, and that is no edit."""
    digest = sha256()
    with (folder / name).open("rb") as file:
        while part := file.read(1 << 18):
            digest.update(part.replace(b"\r", b""))
    return f"{digest.hexdigest()} {name}"


def _files_in(folder: Path) -> list[str]:
    found = (f"{PAGES}/{each.name}" for each in os.scandir(folder / PAGES) if each.is_file())
    return [*found, *(each.name for each in os.scandir(folder) if each.is_file())]


def _not_ours(path: Path, *, has_record: bool = True) -> BadValue:
    cause = "" if has_record else f", as far as can be told without {RECORD}"
    return BadValue(
        f"{path} is not as it was published{cause}, so replacing it could lose something. "
        "Choose another folder, or move that file away."
    )


def _recorded(folder: Path) -> set[str]:
    if not os.path.lexists(path := folder / RECORD):
        return set()
    title, *lines = f"{path.read_text('utf-8', 'replace') if path.is_file() else ''}\n".splitlines()
    if title != RECORD_TITLE:
        raise _not_ours(path)
    return set(filter(None, lines))


def _is_from_any_release(path: Path) -> bool:
    if path.name == FIRST_PAGE:
        return bool(FIRST_RELEASES_END.search(path.read_text("utf-8", "replace")))
    return path.name == COPY and is_players_copy(path)


def _move(new: Path, folder: Path, name: str) -> None:
    (new / name).chmod(PUBLIC_FILE)
    (new / name).replace(folder / name)


def _record(new: Path, folder: Path, lines: set[str]) -> None:
    text = "\n".join([RECORD_TITLE, *sorted(lines, key=lambda line: line.split()[::-1]), ""])
    (new / RECORD).write_bytes(text.encode())
    _move(new, folder, RECORD)


def _put_in_place(new: Path, folder: Path) -> None:
    recorded, lines = _recorded(folder), {name: _line_for(new, name) for name in _files_in(new)}
    changed = []
    for name, line in lines.items():
        if os.path.lexists(path := folder / name):
            if not path.is_file():
                raise _not_ours(path)
            # A file that stays the same is left alone, so that a host is sent only what is new.
            if (old := _line_for(folder, name)) == line:
                continue
            if old not in recorded and not _is_from_any_release(path):
                raise _not_ours(path, has_record=bool(recorded))
        changed.append(name)
    if not (folder / PAGES).is_dir():
        (folder / PAGES).mkdir()
        (folder / PAGES).chmod(PUBLIC_FOLDER)
    # If the moves are cut off, the next run knows both the old files and the new.
    _record(new, folder, {*recorded, *lines.values()})
    for name in sorted(changed, key=lambda name: name == FIRST_PAGE):
        _move(new, folder, name)
    stale = {line.partition(" ")[2] for line in recorded} - lines.keys()
    for name in stale.intersection(_files_in(folder)):
        if _line_for(folder, name) in recorded:
            (folder / name).unlink()
    _record(new, folder, {*lines.values()})


@contextmanager
def new_contents(folder: Path, source: Path) -> Iterator[Path]:
    """Yield an empty folder, whose files take their places in `folder` once all are complete."""
    copy = folder / COPY
    if copy.exists() and source.exists() and copy.samefile(source):
        raise BadValue(f"{copy} is the ledger being published. Choose another folder.")
    if os.path.lexists(folder / PAGES) and not (folder / PAGES).is_dir():
        raise _not_ours(folder / PAGES)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".tmp", ".plotledger-", folder) as name:
            (Path(name) / PAGES).mkdir()
            yield Path(name)
            _put_in_place(Path(name), folder)
    except OSError as error:
        raise StoreFault(
            f"Cannot write {folder}: {error.strerror}. Choose another path."
        ) from error
