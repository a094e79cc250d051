"""The published site: the pages, the check, and the players' copy that it reads."""

import shutil
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from plotledger.ledger import Ledger, last_entries_for
from plotledger.ledger.reports import Block, Report, Seal, counted
from plotledger.ledger.table import TableView
from plotledger.web.publish.folder import updating
from plotledger.web.publish.links import FIRST_PAGE, PAGES
from plotledger.web.publish.pages import all_pages
from plotledger.web.publish.players_copy import COPY, write_copies
from plotledger.web.rendering import CHECK_PAGE, TEMPLATE_FOLDER


class Site(Report):
    """What was published."""

    page: str
    ledger: str
    pages: int
    # The seal of the players' copy.
    seal: str
    # The pages rest on entries up to this one, which the copy had to stop short of. Otherwise 0.
    copy_lacks: int

    @property
    def copy_ends(self) -> int:
        return int(self.seal.partition("-")[0])

    def blocks(self) -> Iterator[Block]:
        yield (
            f"Wrote {self.page}, {counted(self.pages - 1, 'other page')} and {self.ledger}. "
            "None holds a score."
        )
        if self.copy_lacks:
            yield (
                f"The players' copy ends at entry {self.copy_ends}, since it cannot "
                "skip what is dated later. The pages are right for that date, but rest on entries "
                f"up to {self.copy_lacks}, so the players cannot check them against this copy."
            )
        yield Seal(self.seal)


def write_site(
    ledger: Ledger, folder: Path, *, as_of: date | None = None, known_at: int | date | None = None
) -> Site:
    ledger.hold_recent_months()
    view = ledger.read_without_scores(as_of=as_of, known_at=known_at)
    needed = copied = view.history.last
    if as_of:
        needed, copied = last_entries_for(view.history, as_of)
        view = ledger.read_without_scores(as_of=as_of, known_at=needed)
    copy = ledger.read_without_scores(known_at=copied)
    made = ledger.now().astimezone(view.history.zone)
    with updating(folder, Path(ledger.store.location)) as update:
        for fingerprint, pages in all_pages(TableView(view), made):
            if not update.keep_pages(fingerprint):
                for name, html in pages:
                    update.write_page(name, html, fingerprint)
        write_copies(copy, update.staging)
        shutil.copyfile(CHECK_PAGE, update.staging / CHECK_PAGE.name)
        for name in "site.css", "published.js":
            shutil.copyfile(TEMPLATE_FOLDER / name, update.staging / PAGES / name)
    lacks = needed if needed > copied else 0
    return Site(str(folder / FIRST_PAGE), str(folder / COPY), len(update.pages), copy.seal, lacks)
