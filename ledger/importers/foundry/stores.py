"""Where a world keeps its messages: a file up to Foundry 10, and a LevelDB folder since."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

from msgspec import DecodeError
from msgspec.json import Decoder

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.foundry.messages import MACRO_ADVICE, read_messages
from plotledger.ledger.importers.roll_file import RollFile
from plotledger.ledger.importers.text_files import LARGEST_FILE, MEGABYTE

OLD_STORE = "messages.db"
DATA_FILE = re.compile(r"[0-9]{6,}\.(?:log|ldb|sst)|CURRENT|MANIFEST-[0-9]+")
FOLDER_FILE = re.compile(rf"{DATA_FILE.pattern}|LOCK|LOG|LOG\.old")
WORLD_ADVICE = f"Import the world's folder, which holds world.json and data. Or {MACRO_ADVICE}"
Bookkeeping = TypedDict(
    "Bookkeeping", {"_id": Any, "$$deleted": Any, "$$indexCreated": Any}, total=False
)
BOOKKEEPING = Decoder(Bookkeeping)


def find_store(path: Path) -> Path | None:
    """The store in a folder. A file has none, and is refused if it would mislead by itself."""
    if path.is_dir():
        for store in (path / "data" / "messages", path / "messages", path):
            if (store / "CURRENT").is_file():
                return store
        for store in (path / "data" / OLD_STORE, path / OLD_STORE):
            if store.is_file():
                return find_store(store) or store
        raise BadFile(f"{path} is a folder with no Foundry messages in it. {WORLD_ADVICE}")
    if path.name == OLD_STORE and path.with_suffix("").is_dir():
        raise BadFile(
            f"{path} is stale: Foundry 11 moved its messages to {path.with_suffix('')} beside it. "
            f"Import that folder. Or {MACRO_ADVICE}"
        )
    if FOLDER_FILE.fullmatch(path.name) and path.with_name("CURRENT").is_file():
        raise BadFile(
            f"{path} is only one part of a Foundry database. "
            f"Import the whole messages folder. Or {MACRO_ADVICE}"
        )
    return None


def _bookkeeping(line: str) -> Any:
    """The fields that say whether a line still counts. Skipping the others is much faster."""
    try:
        return BOOKKEEPING.decode(line)
    except DecodeError:
        # This takes the half emoji that a browser can leave in a message.
        return json.loads(line)


def read_store(text: str, found: RollFile) -> None:
    lines, latest = text.rstrip().split("\n"), {}
    try:
        json.loads(lines[-1])
    except ValueError:
        raise BadFile(f"{found.file} is cut short at line {len(lines)}. Copy it again.") from None
    for number, line in enumerate(lines, 1):
        with found.record(where := f"line {number}"):
            if line.strip() and "$$indexCreated" not in (fields := _bookkeeping(line)):
                found.skipped["edited or deleted later"] += fields["_id"] in latest
                latest[fields["_id"]] = None if fields.get("$$deleted") else (where, line)
    read_messages(filter(None, latest.values()), found)


def _records(folder: Path) -> list[tuple[str, str]]:
    # RocksDB grew out of LevelDB, and reads its folders up to version 10.
    from rocksdict import AccessType, DBRecoveryMode, Options, Rdict

    files = [each for each in folder.iterdir() if DATA_FILE.fullmatch(each.name)]
    if sum(each.stat().st_size for each in files) > LARGEST_FILE:
        raise ValueError(f"it is over the limit of {LARGEST_FILE // MEGABYTE} MB")
    if not any(each.suffix == ".log" for each in files):
        raise ValueError("its .log file, which has the latest messages, is missing")
    options, records = Options(raw_mode=True), []
    # By default, all that follows a damaged record would be left out without a word.
    options.set_wal_recovery_mode(DBRecoveryMode.absolute_consistency())
    # The library writes a file even when it only reads, so it is given a copy.
    with TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        for each in files:
            shutil.copyfile(each, Path(copy, each.name))
        with closing(Rdict(copy, options, access_type=AccessType.read_only(False))) as database:
            cursor = database.iter()
            cursor.seek_to_first()
            while cursor.valid():
                records.append((cursor.key().decode(), cursor.value().decode()))
                cursor.next()
            cursor.status()
            # Windows keeps the copy for as long as the cursor holds it open.
            del cursor
    return records


def read_folder(folder: Path, found: RollFile) -> None:
    try:
        records = _records(folder)
    except ModuleNotFoundError as error:
        raise BadFile(
            f"Cannot read the database in {folder}: that takes the rocksdict library, which has "
            f"no build for Python 3.15. Install plotledger with Python 3.14. Or {MACRO_ADVICE}"
        ) from error
    except Exception as error:  # The library has no error types.
        cause = str(error).partition(":")[0]
        raise BadFile(
            f"Cannot read the database in {folder} ({cause}). "
            f"Close the world in Foundry and try again. Or {MACRO_ADVICE}"
        ) from error
    read_messages(
        ((f"message {key.rpartition('!')[2][:40]}", text) for key, text in records), found
    )
