"""The published page, and the players' copy beside it."""

import os
import re
from collections.abc import Callable
from datetime import date
from hashlib import sha256
from pathlib import Path

from plotledger.ledger import (
    BadValue,
    Ledger,
    is_players_copy,
    staged,
    write_players_copy,
)
from plotledger.ledger.reports import Block, Report, Seal
from plotledger.web.content import render

# Anyone may read these files, so that a web server can.
PUBLIC = 0o644
GENERATOR = '<meta name="generator" content="plotledger">'
# The pages of release 1.0.0 have no checksum, and are known by how they end.
UNSIGNED_END = re.compile(
    r"<code>plotledger --ledger players.ledger verify --seal [-0-9a-f]+</code>\n"
    r"</section>\n</main>\n<script>(?:(?!</script>).)*</script>\n</body>\n</html>\Z",
    re.DOTALL,
)


def _signed(html: str) -> str:
    """With a last line by which `publish` knows its own page, as it left it."""
    return f"{html}\n<!-- plotledger {sha256(html.encode()).hexdigest()} -->\n"


def _is_published_page(path: Path) -> bool:
    text = path.read_text("utf-8", errors="replace")
    if GENERATOR in text:
        return text == _signed(text.rpartition("\n<!-- plotledger ")[0])
    return bool(UNSIGNED_END.search(text))


def _check_replaceable(path: Path, is_ours: Callable[[Path], bool], own: Path) -> None:
    if not os.path.lexists(path):
        return
    if not (path.is_file() and is_ours(path)):
        raise BadValue(
            f"{path} is not as it was published, so replacing it could lose something. "
            "Choose another folder, or move that file away."
        )
    if own.exists() and path.samefile(own):
        raise BadValue(f"{path} is the ledger being published. Choose another folder.")


class Site(Report):
    """The two files that were published."""

    page: str
    ledger: str
    seal: str

    def blocks(self) -> list[Block]:
        return [f"Wrote {self.page} and {self.ledger}. Neither holds a score.", Seal(self.seal)]


def write_site(
    ledger: Ledger, folder: Path, *, as_of: date | None = None, known_at: int | date | None = None
) -> Site:
    view, own = ledger.read_for_players(as_of=as_of, known_at=known_at), Path(ledger.store.location)
    page, copy = folder / "index.html", folder / "players.ledger"
    _check_replaceable(page, _is_published_page, own)
    _check_replaceable(copy, is_players_copy, own)
    html = _signed(render(view))
    folder.mkdir(parents=True, exist_ok=True)
    # Both are complete before either takes its name.
    with staged(page, overwrite=True) as new_page, staged(copy, overwrite=True) as new_copy:
        new_page.write_text(html, "utf-8")
        new_copy.unlink()
        write_players_copy(ledger.book(view.last), new_copy)
        new_page.chmod(PUBLIC)
        new_copy.chmod(PUBLIC)
    return Site(str(page), str(copy), view.seal)
