"""Telling one kind of roll file from another, and reading plain tables."""

import re

from plotledger.cli.dates import reading, settled_order
from plotledger.cli.importers import discord, foundry, roll20
from plotledger.cli.importers.findings import DEEPEST, Findings, whole_json
from plotledger.cli.importers.tables import (
    OLD_EXCEL,
    ZIP,
    Row,
    Sheet,
    number_in,
    read_sheets,
    simple,
)
from plotledger.cli.text_files import decoded, read_bytes
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.rollers import TABLE

DATE = (
    ("date", "day", "on", "roll date", "session date"),
    ("timestamp", "date time", "datetime", "when"),
    ("time",),
)
CHARACTER = (("character", "character name", "hero", "pc"),)
PLAYER = ("player", "player name"), ("name", "who", "roller")
# A column that says it is the natural wins over one that may be a total.
VALUE = (
    ("natural", "natural roll", "roll natural", "nat", "face", "d100", "d100 roll"),
    ("value", "roll", "roll value", "result"),
)
DIE = (("die", "dice", "sides", "die type", "formula"),)
MODIFIER = (("modifier", "mod", "bonus"),)
EXPECTED = (
    "A table of rolls has the columns Date, Character or Player, and Value. Foundry, Discord "
    "(as JSON, since its CSV has no ids) and Roll20 files are read too: see docs/importing.md."
)


def _is_header(row: list[str]) -> bool:
    titles = set(map(simple, row))
    return all(
        any(titles.intersection(group) for group in kind)
        for kind in (DATE, CHARACTER + PLAYER, VALUE)
    )


def _is_natural(row: Row, die: int | None, modifier: int | None) -> bool:
    """Whether a column that may hold totals holds a natural in this row."""
    plain_die = re.fullmatch(r"(?i)|1?d ?100|100|1?d?%|percentile", row.cell(die))
    return bool(plain_die) and row.cell(modifier) in ("", "0", "+0")


def _read_table(sheet: Sheet, order: str | None, found: Findings) -> None:
    date, value, die, modifier = (sheet.column(*titles) for titles in (DATE, VALUE, DIE, MODIFIER))
    clock = None if (time_column := sheet.column(DATE[-1])) == date else time_column
    names, may_be_total = (
        (sheet.column(*CHARACTER), sheet.column(*PLAYER)),
        sheet.column(VALUE[0]) is None,
    )
    dates = {
        number: f"{row.cell(date).removesuffix(' 00:00:00')} {row.cell(clock)}".strip()
        for number, row in sheet.rows.items()
    }
    order = settled_order(
        {f"{sheet.name}, row {number}": text for number, text in dates.items()}, order
    )
    for number, row in sheet.rows.items():
        with found.record(f"row {number}", sheet.name):
            if row.cell(die) and not re.search(r"(?i)(d ?|^)100(?![0-9])|%|percent", row.cell(die)):
                found.skipped["not a d100"] += 1
                continue
            name, time, face = (
                row.cell(names[0]) or row.cell(names[1]),
                reading(dates[number], order),
                row.cell(value),
            )
            natural = 100 if face.lstrip("'") in ("00", "000") else number_in(face)
            if not time:
                raise ValueError(
                    f"{dates[number]!r} is not a whole date, with at most an offset for its zone"
                )
            if not name or natural is None:
                raise ValueError(f"{face!r} is not a d100's face" if name else "it names nobody")
            if may_be_total and not _is_natural(row, die, modifier):
                raise ValueError(
                    f"{face} may be a total; if it is the die, call its column Natural"
                )
            found.add(TABLE, "", "", [name], time, [natural])


def _read_text(text: str, found: Findings) -> bool:
    """Read a chat log of any kind, and say whether it was one."""
    start = text[:2000].lstrip()
    first_line = text.lstrip().partition("\n")[0].rstrip()
    if (
        start.startswith("{")
        and first_line.endswith("}")
        and '"messages"' not in first_line
        and '"_id"' in text[:100_000]
    ):
        foundry.read_store(text, found)
    elif re.match(r"\{\s*[\"}]|\[\s*[\[{\]]", start):
        document = whole_json(text, found.file)
        if isinstance(document, list):
            foundry.read_dump(document, found)
        elif isinstance(document.get("messages"), list):
            discord.read_export(document["messages"], found)
        else:
            raise Refusal(
                f"{found.file} is JSON, but no Foundry or Discord export. See docs/importing.md."
            )
    elif any(foundry.HEADING.fullmatch(line.strip()) for line in start.split("\n")[:6]):
        foundry.read_log(text, found)
    elif start.startswith("<") or "var msgdata" in text:
        roll20.read_archive(text, found)
    else:
        return False
    return True


def read_rolls(file: str, order: str | None) -> Findings:
    content, found = read_bytes(file), Findings(file)
    try:
        text = "" if content.startswith((ZIP, OLD_EXCEL)) else decoded(content, file)
        is_log = _read_text(text.replace("\r\n", "\n"), found)
    except RecursionError:
        raise Refusal(
            f"{file} is nested over {DEEPEST} deep, which no real export is. Export it again."
        ) from None
    if not is_log:
        sheets, unread = read_sheets(content, file, _is_header, EXPECTED)
        found.skipped.update(unread)
        for sheet in sheets:
            _read_table(sheet, order, found)
    if found.unreadable and not found.rolls:
        raise Refusal(f"No roll could be read. {found.unreadable[0]}. Check the file.")
    return found
