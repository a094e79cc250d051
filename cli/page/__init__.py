"""The published page, and the players' copy beside it."""

from contextlib import closing, suppress
from pathlib import Path

from plotledger.cli.page.content import render
from plotledger.ledger import Refusal, View
from plotledger.ledger.files import staged
from plotledger.ledger.store import open_store
from plotledger.ledger.transfer import write_players_copy

PUBLIC = 0o644


def _check_replaceable(page: Path, copy: Path, own: Path) -> None:
    for path in page, copy:
        if path.exists() and (path.is_dir() or (own.exists() and path.samefile(own))):
            raise Refusal(
                f"{path} is the ledger being published, or a folder. Choose another folder."
            )
        is_full_ledger = False
        with suppress(Refusal), closing(open_store(path)) as store:
            is_full_ledger = not store.withheld
        if is_full_ledger:
            raise Refusal(
                f"{path} is a campaign's own ledger, and is never replaced. Choose another folder."
            )


def write_site(view: View, folder: Path, own: Path) -> tuple[Path, Path]:
    page, copy = folder / "index.html", folder / "players.ledger"
    _check_replaceable(page, copy, own)
    html = render(view)
    folder.mkdir(parents=True, exist_ok=True)
    # Both are complete before either takes its name.
    with staged(page, overwrite=True) as new_page, staged(copy, overwrite=True) as new_copy:
        new_page.write_text(html, "utf-8")
        new_copy.unlink()
        write_players_copy(view.book, new_copy)
        new_page.chmod(PUBLIC)
        new_copy.chmod(PUBLIC)
    return page, copy
