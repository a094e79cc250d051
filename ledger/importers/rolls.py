"""Telling one kind of roll file from another."""

import re
from contextlib import suppress
from pathlib import Path

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers import discord, roll20, roll_tables
from plotledger.ledger.importers.foundry import messages, stores, text_log
from plotledger.ledger.importers.roll_file import DEEPEST, RollFile, parse_json
from plotledger.ledger.importers.tables import OLD_EXCEL, ZIP
from plotledger.ledger.importers.text_files import decoded, read_bytes

DISCORD_ADVICE = "Export the channel again with DiscordChatExporter, and choose JSON."
ROLL20_ADVICE = "Open the game's Chat Archive, choose Show on One Page, and import the saved page."
DISCORD_PREAMBLE = re.compile(r"={20,}\nGuild: ")
DISCORD_TEXT = f"is Discord's chat as text, which does not say who rolled. {DISCORD_ADVICE}"
# What a file that no reader knows may be, by its marks, and what to import instead.
LOOKALIKES = {
    r'\A"?AuthorID"?[,;]"?Author': f"is from Discord, but its CSV has no ids. {DISCORD_ADVICE}",
    r"(?m)(?:^|: ?)rolling [0-9]{0,3}d[0-9%]": f"is Roll20's chat as text. {ROLL20_ADVICE}",
    r"(?m)^\[[0-9]{1,4}[./-] ?\w{1,4}[./-] ?[0-9][^\[\]\n]{4,30}\] ": (
        "is a chat as text, but not one from Foundry's Export Chat Log. If it is from Discord, "
        "export the channel as JSON with DiscordChatExporter."
    ),
    r"\*\*Result\*\*: |Result: [0-9]{0,3}d[0-9]|Request: .{1,80} Roll: ": DISCORD_TEXT,
}
ZIPPED_WORLD = re.compile(rb"world\.json|messages\.db|messages[/\\]CURRENT")


def _read_json(document: object, found: RollFile) -> None:
    listed = document.get("messages") if isinstance(document, dict) else document
    if not isinstance(listed, list):
        raise BadFile(
            f"{found.file} is JSON, but no Foundry or Discord export. {messages.JSON_ADVICE}"
        )
    if listed is document or any(map(messages.is_message, listed[:1])):
        messages.read_dump(listed, found)
    else:
        discord.read_export(listed, found)


def _read_text(text: str, found: RollFile) -> bool:
    """Read a chat log of any kind, and say whether it was one."""
    start = text[:2000].lstrip()
    first_line = text.lstrip().partition("\n")[0].rstrip()
    if (
        start.startswith("{")
        and first_line.endswith("}")
        and '"messages"' not in first_line
        and '"_id"' in text[:100_000]
    ):
        stores.read_store(text, found)
    elif re.match(r"\{\s*[\"}]|\[\s*[\[{\]]", start):
        _read_json(parse_json(text, found.file), found)
    elif DISCORD_PREAMBLE.match(start):
        raise BadFile(f"{found.file} {DISCORD_TEXT}")
    elif text_log.is_text_log(text):
        text_log.read_text_log(text, found)
    elif start.startswith("<") and "chatlog__" in text and "var msgdata" not in text:
        raise BadFile(f"{found.file} is Discord's chat as a web page. {DISCORD_ADVICE}")
    elif start.startswith("<") or "var msgdata" in text:
        roll20.read_archive(text, found)
    else:
        return False
    return True


def _lookalike(path: Path, content: bytes, text: str) -> str | None:
    """What a file is that is neither a log nor a table, if that can be told."""
    if content.startswith(ZIP) and ZIPPED_WORLD.search(content):
        return f"is a zipped Foundry world. Unpack it first. {stores.WORLD_ADVICE}"
    if stores.FOLDER_FILE.fullmatch(path.name) or b"!messages!" in content:
        return f"is only one part of a Foundry database. {stores.WORLD_ADVICE}"
    if path.name == stores.OLD_STORE and not content.strip():
        return f"is empty, as Foundry 11 and later leave it. {stores.WORLD_ADVICE}"
    start = text[:100_000]
    return next((what for marks, what in LOOKALIKES.items() if re.search(marks, start)), None)


def _read_file(file: str, order: str | None, found: RollFile) -> None:
    content, text, is_log = read_bytes(file), "", True
    try:
        if not content.startswith((ZIP, OLD_EXCEL)):
            text = decoded(content, file).replace("\r\n", "\n")
        if not (is_log := _read_text(text, found)):
            roll_tables.read_tables(content, order, found)
    except BadFile:
        if not (text and is_log) and (what := _lookalike(Path(file), content, text)):
            raise BadFile(f"{file} {what}") from None
        raise


def read_rolls(file: str, order: str | None) -> RollFile:
    found, store = RollFile(file), None
    # Reading a path that cannot be looked at says what is wrong with it.
    with suppress(OSError):
        store = stores.find_store(Path(file))
    try:
        if store and store.name != stores.OLD_STORE:
            stores.read_folder(store, found)
        else:
            _read_file(str(store or file), order, found)
    except RecursionError:
        raise BadFile(
            f"{file} is nested over {DEEPEST} deep, which no real export is. Export it again."
        ) from None
    if found.unreadable and not found.rolls:
        raise BadFile(f"No roll could be read. {found.unreadable[0]}. Check the file.")
    return found
