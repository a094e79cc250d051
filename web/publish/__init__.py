"""The published site: the pages, the check, and the players' copy that it reads."""

import gzip
import shutil
from base64 import b64encode
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from pathlib import Path

from plotledger.ledger import Ledger, last_entries_for, write_players_copy
from plotledger.ledger.reports import Block, Report, Seal, counted, export_to_stream
from plotledger.ledger.table import TableView
from plotledger.web.publish.folder import COPY, FIRST_PAGE, new_contents
from plotledger.web.publish.pages import all_pages
from plotledger.web.rendering import CHECK_PAGE, FOLDER

EXPORT = "players.jsonl"
PACKED = b"""<!doctype html>
<meta charset="utf-8">
<title>The players' copy, packed for check.html</title>
<script src="published.js" defer></script>
<script type="text/plain" id="packed">%b</script>
"""


class Site(Report):
    """What was published."""

    page: str
    ledger: str
    pages: int
    # That of the players' copy.
    seal: str
    # The pages rest on entries up to this one, which the copy had to stop short of. Otherwise 0.
    copy_lacks: int

    def blocks(self) -> Iterator[Block]:
        yield (
            f"Wrote {self.page}, {counted(self.pages - 1, 'other page')} and {self.ledger}. "
            "None holds a score."
        )
        if self.copy_lacks:
            yield (
                f"The players' copy ends at entry {self.seal.partition('-')[0]}, since it cannot "
                "skip what is dated later. The pages are right for that date, but rest on entries "
                f"up to {self.copy_lacks}, so the players cannot check them against this copy."
            )
        yield Seal(self.seal)


def _packed(export: Path) -> bytes:
    """The check cannot read the export itself from a disk. Base64 keeps every word inert."""
    packed = BytesIO()
    with export.open("rb") as lines, gzip.GzipFile("", "wb", 1, packed, mtime=0) as file:
        shutil.copyfileobj(lines, file)
    return PACKED % b64encode(packed.getbuffer())


def write_site(
    ledger: Ledger, folder: Path, *, as_of: date | None = None, known_at: int | date | None = None
) -> Site:
    ledger.hold_recent_months()
    view = ledger.read_without_scores(as_of=as_of, known_at=known_at)
    needed = copied = view.history.last
    if as_of:
        needed, copied = last_entries_for(view.history, as_of)
        view = ledger.read_without_scores(as_of=as_of, known_at=needed)
    copy, count = ledger.read_without_scores(known_at=copied), 0
    made = ledger.now().astimezone(view.history.zone)
    with new_contents(folder, Path(ledger.store.location)) as new:
        for name, html in all_pages(TableView(view), made):
            (new / name).write_bytes(html.encode())
            count += 1
        write_players_copy(ledger.book(copied), new / COPY)
        with (new / EXPORT).open("wb") as file:
            export_to_stream(copy, file)
        (new / "pages/players.html").write_bytes(_packed(new / EXPORT))
        shutil.copyfile(CHECK_PAGE, new / CHECK_PAGE.name)
        for name in "site.css", "published.js":
            shutil.copyfile(FOLDER / name, new / "pages" / name)
    lacks = needed * (needed > copied)
    return Site(str(folder / FIRST_PAGE), str(folder / COPY), count, copy.seal, lacks)
