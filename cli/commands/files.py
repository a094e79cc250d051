"""Leaving with your data, coming back, and publishing it."""

import sys
from pathlib import Path

import click

from plotledger.cli.arguments import choice
from plotledger.cli.desk import desk
from plotledger.cli.output import Block, Report, Seal, progress, show
from plotledger.cli.verbs import DRY_RUN, JSON, does, reads
from plotledger.cli.wording import NOT_WRITTEN
from plotledger.ledger import Refusal, View
from plotledger.ledger.files import staged

SUFFIXES = {".csv": "csv", ".journal": "hledger", ".hledger": "hledger"}


def _is_earlier_export(path: Path, view: View, header: bytes) -> bool:
    """Whether overwriting the file loses nothing."""
    from plotledger.ledger.transfer import is_contained

    if not path.is_file():
        return False
    with path.open("rb") as file:
        first = file.readline(1000)
    return first in (b"", header) or (header.startswith(b"{") and is_contained(first, view.book))


@reads("export", "export backup.jsonl\nexport plot.csv")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option(
    "--format",
    "kind",
    type=choice("jsonl", "csv", "hledger"),
    help="Default: by FILE's ending, else jsonl.",
)
def export(view: View, file: str, kind: str | None) -> Report:
    """Write a lossless backup, a spreadsheet or an hledger journal.

    The backup (jsonl) holds every score. FILE may be - for standard output, and is overwritten
    only if it is an earlier export.
    """
    from plotledger.cli.journals import csv_lines, journal_lines
    from plotledger.ledger.transfer import PRIVATE, export_lines

    path = Path(file)
    if not kind and path.suffix.lower() in (".xlsx", ".xls", ".ods", ".tsv"):
        raise Refusal("A spreadsheet export is CSV. End the file's name with .csv.")
    kind = kind or SUFFIXES.get(path.suffix.lower(), "jsonl")
    if kind == "jsonl" and view.dated:
        raise Refusal("A backup is whole, so it takes no --as-of. Use --known-at, or --format csv.")
    lines = (
        export_lines(view.book)
        if kind == "jsonl"
        else {"csv": csv_lines, "hledger": journal_lines}[kind](view)
    )
    private = [PRIVATE] if kind == "jsonl" and not view.book.store.withheld else []
    header = next(lines)
    if file == "-":
        sys.stdout.buffer.write(header)
        sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()
        sys.stderr.writelines(f"{line}\n" for line in private)
        raise click.exceptions.Exit
    overwrite = _is_earlier_export(path, view, header)
    with (
        progress("Exporting"),
        staged(path, overwrite=overwrite) as temporary,
        temporary.open("wb") as output,
    ):
        output.write(header)
        output.writelines(lines)
    data = {"file": file, "format": kind, "seal": view.seal, "private": bool(private)}
    return Report(
        data,
        [f"Wrote {file} ({kind}), up to entry {view.book.last}.", *private],
        done=f"{file} was written",
    )


@does("restore", "--ledger copy.ledger restore backup.jsonl", DRY_RUN, JSON)
@click.argument("file", type=click.Path(allow_dash=True))
def restore(file: str, dry_run: bool, as_json: bool) -> None:
    """Make a new ledger, with the same seal, from a backup."""
    from plotledger.ledger import transfer

    with progress("Restoring"), click.open_file(file, "rb") as source:
        seal = transfer.restore(source, desk().location, dry_run=dry_run)
    count = int(seal.partition("-")[0])
    text, done = f"Restored {count:,} entries.", "The ledger was restored"
    if dry_run:
        text, done = f"The backup's {count:,} entries are whole. {NOT_WRITTEN}", ""
    entries = iter(range(1, 1 if dry_run else count + 1))
    show(Report({"entries": entries, "seal": seal}, [text, Seal(seal)], done=done), as_json=as_json)


@reads("publish", "publish site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def publish(view: View, folder: Path) -> Report:
    """Write a page for the players, and a copy that they can audit.

    Neither file holds a score. Publishing again replaces only these two, and only if it
    wrote them.
    """
    from plotledger.cli.page import write_site

    with progress("Publishing"):
        page, copy = write_site(view, folder, Path(desk().location))
    blocks: list[Block] = [
        f"Wrote {page} and {copy}. Neither holds a score.",
        "To audit the copy: plotledger --ledger players.ledger verify --seal SEAL",
        Seal(view.seal),
    ]
    data = {"page": str(page), "ledger": str(copy), "seal": view.seal}
    return Report(data, blocks, done=f"{page} and {copy} were written")
