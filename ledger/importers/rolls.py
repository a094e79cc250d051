"""Telling one kind of roll file from another."""

import re

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers import discord, foundry, roll20, roll_tables
from plotledger.ledger.importers.findings import DEEPEST, Findings, parse_json
from plotledger.ledger.importers.tables import (
    OLD_EXCEL,
    ZIP,
)
from plotledger.ledger.importers.text_files import decoded, read_bytes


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
        document = parse_json(text, found.file)
        if isinstance(document, list):
            foundry.read_dump(document, found)
        elif isinstance(document.get("messages"), list):
            discord.read_export(document["messages"], found)
        else:
            raise BadFile(
                f"{found.file} is JSON, but no Foundry or Discord export. See docs/importing.md."
            )
    elif any(foundry.HEADING.fullmatch(line.strip()) for line in start.split("\n")[:6]):
        foundry.read_text_log(text, found)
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
        raise BadFile(
            f"{file} is nested over {DEEPEST} deep, which no real export is. Export it again."
        ) from None
    if not is_log:
        roll_tables.read_tables(content, order, found)
    if found.unreadable and not found.rolls:
        raise BadFile(f"No roll could be read. {found.unreadable[0]}. Check the file.")
    return found
