"""Whole campaigns: started, exported and restored."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Literal

from plotledger.data.events import Opened
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.wording import NOT_WRITTEN
from plotledger.ledger.rules.registry import game_named
from plotledger.ledger.store.codec import checked_seal
from plotledger.ledger.store.files import staged
from plotledger.ledger.store.transfer import PRIVATE, export_lines, is_contained
from plotledger.ledger.text.report import Block, Report, Seal

ExportFormat = Literal["jsonl", "csv", "hledger"]
FORMATS_BY_SUFFIX: dict[str, ExportFormat] = {
    ".csv": "csv",
    ".journal": "hledger",
    ".hledger": "hledger",
}


class Started(Report):
    # Empty on a dry run.
    entries: list[int]
    name: str
    game: str
    timezone: str

    def blocks(self) -> Iterator[Block]:
        title = game_named(self.game).title
        yield f"#1  Opened {self.name}, playing {title}, with dates in {self.timezone}."
        if not self.entries:
            yield NOT_WRITTEN


def started(opening: Opened, *, dry_run: bool = False) -> Started:
    """What `start_campaign` did."""
    return Started([] if dry_run else [1], opening.name, opening.game, opening.timezone)


class Restored(Report):
    seal: str
    dry_run: bool

    @property
    def count(self) -> int:
        return checked_seal(self.seal)[0]

    def fields(self) -> dict[str, object]:
        return {"entries": iter(range(1, 1 if self.dry_run else self.count + 1)), "seal": self.seal}

    def blocks(self) -> Iterator[Block]:
        if self.dry_run:
            yield f"The backup's {self.count:,} entries are whole. {NOT_WRITTEN}"
        else:
            yield f"Restored {self.count:,} entries."
        yield Seal(self.seal)


class Exported(Report):
    file: str
    format: ExportFormat
    seal: str
    # Whether the file holds scores.
    private: bool

    def blocks(self) -> Iterator[Block]:
        yield f"Wrote {self.file} ({self.format}), up to entry {checked_seal(self.seal)[0]}."
        if self.private:
            yield PRIVATE


def _lines(view: View, format: ExportFormat) -> Iterator[bytes]:
    from plotledger.ledger.reports.journals import csv_lines, journal_lines

    if format != "jsonl":
        return csv_lines(view) if format == "csv" else journal_lines(view)
    if view.dated:
        raise refusals.BackupIsWhole()
    return export_lines(view.history)


def _exported(view: View, file: str, format: ExportFormat) -> Exported:
    return Exported(file, format, view.seal, format == "jsonl" and not view.history.withheld)


def export_to_stream(view: View, stream: IO[bytes], format: ExportFormat = "jsonl") -> Exported:
    """Write a lossless backup (jsonl), which holds every score, a spreadsheet or a journal."""
    stream.writelines(_lines(view, format))
    stream.flush()
    return _exported(view, "-", format)


def _is_earlier_export(path: Path, view: View, header: bytes) -> bool:
    """Whether overwriting the file loses nothing."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        first = file.readline(len(header) + (1 << 20))
    return first in (b"", header) or (header.startswith(b"{") and is_contained(first, view.history))


def export_to_file(view: View, file: str, format: ExportFormat | None = None) -> Exported:
    """Export in the format given, or else by the file's ending. Only an export is overwritten."""
    path = Path(file)
    if not format and path.suffix.lower() in (".xlsx", ".xls", ".ods", ".tsv"):
        raise BadValue("A spreadsheet export is CSV. End the file's name with .csv.")
    format = format or FORMATS_BY_SUFFIX.get(path.suffix.lower(), "jsonl")
    lines = _lines(view, format)
    header = next(lines)
    overwrite = _is_earlier_export(path, view, header)
    with staged(path, overwrite=overwrite) as temporary, temporary.open("wb") as output:
        output.write(header)
        output.writelines(lines)
    return _exported(view, file, format)
