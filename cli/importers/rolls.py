"""Telling one kind of roll file from another, and reading plain tables."""

import re

from plotledger.cli.dates import reading, settled_order
from plotledger.cli.importers import discord, foundry, roll20
from plotledger.cli.importers.findings import DEEPEST, Findings, whole_json
from plotledger.cli.importers.tables import Sheet, number_in, read_sheets, simple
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
    ("natural", "natural roll", "nat", "face", "d100", "d100 roll"),
    ("value", "roll", "roll value", "result"),
)
DIE = (("die", "dice", "sides", "die type", "formula"),)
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


def _read_table(sheet: Sheet, order: str | None) -> Findings:
    found = Findings(sheet.name)
    date, value, die = sheet.column(*DATE) or 0, sheet.column(*VALUE) or 0, sheet.column(*DIE)
    names = [
        column for column in (sheet.column(*CHARACTER), sheet.column(*PLAYER)) if column is not None
    ]
    order = settled_order(
        {f"{sheet.name}, row {number}": row[date] for number, row in sheet.rows.items()}, order
    )
    for number, row in sheet.rows.items():
        with found.record(f"row {number}"):
            if (
                die is not None
                and row[die]
                and not re.search(r"(?<![0-9])100(?![0-9])|%|percent", row[die], re.I)
            ):
                found.skipped["not a d100"] += 1
                continue
            name, time = (
                next(filter(None, (row[column] for column in names)), None),
                reading(row[date], order),
            )
            natural = 100 if row[value].lstrip("'") in ("00", "000") else number_in(row[value])
            if not time:
                raise ValueError(f"{row[date]!r} is not a whole date")
            if not name or natural is None:
                raise ValueError(
                    f"{row[value]!r} is not a d100's face" if name else "it names nobody"
                )
            found.add(TABLE, "", "", [name], time, [natural])
    return found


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


def read_rolls(file: str, order: str | None) -> list[Findings]:
    """What a file holds: one `Findings`, or one for each sheet of a workbook."""
    content, found = read_bytes(file), Findings(file)
    try:
        is_log = not content.startswith((b"PK", b"\xd0\xcf")) and _read_text(
            decoded(content, file).replace("\r\n", "\n"), found
        )
    except RecursionError:
        raise Refusal(
            f"{file} is nested over {DEEPEST} deep, which no real export is. Export it again."
        ) from None
    results = (
        [found]
        if is_log
        else [
            _read_table(sheet, order) for sheet in read_sheets(content, file, _is_header, EXPECTED)
        ]
    )
    for each in results:
        if each.unreadable and not each.rolls:
            raise Refusal(f"No roll could be read. {each.unreadable[0]}. Check the file.")
    return results
