"""Putting a site in a folder, where only what was published earlier is replaced or removed."""

import filecmp
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from plotledger.ledger import BadValue, StoreFault, is_players_copy
from plotledger.web.publish.links import FIRST_PAGE, PAGES
from plotledger.web.publish.players_copy import COPY
from plotledger.web.publish.record import (
    RECORD,
    TITLE,
    Published,
    digest_of,
    files_listed,
    record_text,
)

# Anyone may read the files, so that a web server can.
PUBLIC_FILE, PUBLIC_FOLDER = 0o644, 0o755
STAGING_PREFIX, STAGING_SUFFIX = ".plotledger-", ".tmp"
# Release 1.0.0 kept no record. Its one page is known by how it ends.
FIRST_RELEASES_END = re.compile(
    r"<code>plotledger --ledger players.ledger verify --seal [-0-9a-f]+</code>\n"
    r"</section>\n</main>\n<script>(?:(?!</script>).)*</script>\n</body>\n</html>\Z",
    re.DOTALL,
)


def _files_in(folder: Path) -> set[str]:
    if not (folder / PAGES).is_dir():
        return set()
    pages = {f"{PAGES}/{each.name}" for each in os.scandir(folder / PAGES) if each.is_file()}
    return pages | {each.name for each in os.scandir(folder) if each.is_file()}


def _not_ours(path: Path, *, has_record: bool = True) -> BadValue:
    cause = "" if has_record else f", as far as can be told without {RECORD}"
    return BadValue(
        f"{path} is not as it was published{cause}, so replacing it could lose something. "
        "Choose another folder, or move that file away."
    )


def _read_record(path: Path) -> set[Published]:
    if not os.path.lexists(path):
        return set()
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    if not text.startswith(TITLE):
        raise _not_ours(path)
    return files_listed(text)


def _is_known_without_record(path: Path) -> bool:
    if path.name == FIRST_PAGE:
        return bool(FIRST_RELEASES_END.search(path.read_text("utf-8", "replace")))
    return path.name == COPY and is_players_copy(path)


class Update:
    """The next contents of a folder. New files wait in `staging` until all are complete."""

    def __init__(self, folder: Path, staging: Path) -> None:
        self._folder, self.staging = folder, staging
        self._old, self._present = _read_record(folder / RECORD), _files_in(folder)
        self._old_by_fingerprint = defaultdict[str, list[Published]](list)
        for each in self._old:
            self._old_by_fingerprint[each.fingerprint].append(each)
        # By name, the pages that were written or kept.
        self.pages: dict[str, Published] = {}

    def write_page(self, name: str, html: str, fingerprint: str) -> None:
        (self.staging / name).write_bytes(content := html.encode())
        self.pages[name] = Published(name, sha256(content).hexdigest(), fingerprint)

    def keep_pages(self, fingerprint: str) -> bool:
        """Keep those that have this fingerprint, if the folder has every one as it was written."""
        found = self._old_by_fingerprint[fingerprint]
        if not (fingerprint and found and all(map(self._is_untouched, found))):
            return False
        self.pages |= {each.name: each for each in found}
        return True

    def _is_untouched(self, page: Published) -> bool:
        if page.name not in self._present:
            return False
        return sha256((self._folder / page.name).read_bytes()).hexdigest() == page.digest

    def finish(self) -> None:
        folder, staged = self._folder, _files_in(self.staging)
        others = (name for name in staged if name not in self.pages)
        new = {*self.pages.values(), *(Published(n, digest_of(self.staging / n)) for n in others)}
        ours = {(each.name, each.digest) for each in self._old}
        changed = [name for name in sorted(staged) if self._needs_moving(name, ours)]
        if not (folder / PAGES).is_dir():
            (folder / PAGES).mkdir()
            (folder / PAGES).chmod(PUBLIC_FOLDER)
        # If the moves are cut off, the next run knows both the old files and the new.
        self._write_record(self._old | new)
        for name in sorted(changed, key=lambda name: name == FIRST_PAGE):
            self._move(name)
        stale = {each.name for each in self._old} - {each.name for each in new}
        for name in stale & self._present:
            if (name, digest_of(folder / name)) in ours:
                (folder / name).unlink()
        self._write_record(new)

    def _needs_moving(self, name: str, ours: set[tuple[str, str]]) -> bool:
        """Refuses if the staged file would replace something that is not ours."""
        path, staged = self._folder / name, self.staging / name
        if not os.path.lexists(path):
            return True
        if not path.is_file():
            raise _not_ours(path)
        # A file that stays the same is left alone, so that a host is sent only what is new.
        if filecmp.cmp(path, staged, shallow=False):
            return False
        digest = digest_of(path)
        if (name, digest) in ours or digest == digest_of(staged) or _is_known_without_record(path):
            return True
        raise _not_ours(path, has_record=bool(ours))

    def _move(self, name: str) -> None:
        (self.staging / name).chmod(PUBLIC_FILE)
        (self.staging / name).replace(self._folder / name)

    def _write_record(self, files: set[Published]) -> None:
        (self.staging / RECORD).write_bytes(record_text(files).encode())
        self._move(RECORD)


@contextmanager
def updating(folder: Path, source: Path) -> Iterator[Update]:
    """The update takes effect if the block succeeds. `source` is the ledger being published."""
    copy = folder / COPY
    if copy.exists() and source.exists() and copy.samefile(source):
        raise BadValue(f"{copy} is the ledger being published. Choose another folder.")
    if os.path.lexists(folder / PAGES) and not (folder / PAGES).is_dir():
        raise _not_ours(folder / PAGES)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # A run that was killed leaves its staging folder behind.
        for left in folder.glob(f"{STAGING_PREFIX}*{STAGING_SUFFIX}/"):
            shutil.rmtree(left)
        with TemporaryDirectory(STAGING_SUFFIX, STAGING_PREFIX, folder) as staging:
            Path(staging, PAGES).mkdir()
            yield (update := Update(folder, Path(staging)))
            update.finish()
    except OSError as error:
        raise StoreFault(
            f"Cannot write {folder}: {error.strerror}. Choose another path."
        ) from error
