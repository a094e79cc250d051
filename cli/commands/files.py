"""Leaving with your data, coming back, and publishing it."""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from plotledger.cli.arguments import choice
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.output import progress, show
from plotledger.cli.verbs import DRY_RUN, JSON, READING, does, reads, wants_json
from plotledger.ledger import Ledger, View, reports
from plotledger.ledger import restore as restore_export
from plotledger.ledger.reports import listed

# By default the collector would spend its time on entries that are about to be freed anyway.
ALLOCATIONS_PER_COLLECTION = 50_000
CHECKABLE = (
    "For a site that they can check, add --known-at {copied}, which leaves out all that was "
    "written later. Or use --known-at {needed} in place of --as-of, which shows later dates too."
)


@reads("export", "export backup.jsonl\nexport plot.csv")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option(
    "--format",
    "kind",
    type=choice("jsonl", "csv", "hledger"),
    help="Default: by FILE's ending, else jsonl.",
)
def export(view: View, file: str, kind: reports.ExportFormat | None) -> None:
    """Write a lossless backup, a spreadsheet or an hledger journal.

    The backup (jsonl) holds every score. FILE may be - for standard output, and is overwritten
    only if it is an earlier export.
    """
    if file == "-":
        if reports.export_to_stream(view, sys.stdout.buffer, kind or "jsonl").private:
            click.echo(reports.PRIVATE, err=True)
        return
    with progress("Exporting"):
        exported = reports.export_to_file(view, file, kind)
    show(exported, as_json=wants_json(), done=f"{file} was written")


def _about_links(location: str) -> Iterator[str]:
    with Ledger(location) as restored:
        seats = restored.book(cache=False).private.seats.links.values()
    if seats:
        yield (
            f"These people's links work again: {listed(sorted(each.name for each in seats))}. "
            "If you had ended one since the backup, end it again with `invite --revoke`."
        )


@does("restore", "--ledger copy.ledger restore backup.jsonl", DRY_RUN, JSON)
@click.argument("file", type=click.Path(allow_dash=True))
def restore(file: str, dry_run: bool, as_json: bool) -> None:
    """Make a new ledger, with the same seal, from a backup."""
    with progress("Restoring"), click.open_file(file, "rb") as source:
        seal = restore_export(source, chosen_ledger().location, dry_run=dry_run)
    done = "" if dry_run else "The ledger was restored"
    advice = () if dry_run else _about_links(chosen_ledger().location)
    show(reports.Restored(seal, dry_run), as_json=as_json, advice=advice, done=done)


@does("publish", "publish site", *READING)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def publish(folder: Path, as_json: bool, **when: Any) -> None:
    """Write a site for the players, with a copy that they can check.

    No file holds a score. Publishing again replaces or removes only the files that it wrote. With
    --as-of, nothing that is dated later is in them.
    """
    from plotledger.web.publish import write_site

    # Short commands run without the garbage collector, but each rendered page leaves cycles.
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    gc.enable()
    with progress("Publishing"):
        site = write_site(chosen_ledger().ledger, folder, **when)
    advice = ["To audit the copy: plotledger --ledger players.ledger verify --seal SEAL"]
    if site.copy_lacks:
        advice.insert(0, CHECKABLE.format(copied=site.copy_ends, needed=site.copy_lacks))
    show(site, as_json=as_json, advice=advice, done=f"{site.page} and {site.ledger} were written")
