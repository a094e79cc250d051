"""A saved Roll20 chat archive page."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.findings import (
    Findings,
    deeper,
    from_milliseconds,
    identifier,
    parse_json,
    parsed,
)


def _faces(rolls: list[Any], depth: int = 0) -> Iterator[object]:
    depth = deeper(depth)
    for roll in rolls:
        results = roll.get("results") or []
        if roll.get("type") == "R" and roll.get("sides") == 100 and not roll.get("table"):
            yield from (None if each.get("d") else each["v"] or 0 for each in results)
        elif roll.get("type") == "G":
            # A group has a result for each of its parts, and can drop a part whole.
            for index, part in enumerate(roll["rolls"]):
                dropped = len(results) == len(roll["rolls"]) and results[index].get("d")
                yield from (None if dropped else face for face in _faces(part, depth))


def read_archive(text: str, found: Findings) -> None:
    data = re.search(r"""var msgdata\s{0,9}=\s{0,9}["']([^"']*)""", text)
    if not data:
        raise BadFile(
            f"{found.file} is a web page without Roll20's msgdata. "
            "Open the game's Chat Archive, choose Show on One Page, and save that page. "
            "A Discord export must be JSON."
        )
    try:
        pages = parse_json(base64.b64decode(data[1]), found.file)
        messages = {key: message for page in pages for key, message in page.items()}
    except (ValueError, TypeError, AttributeError):
        raise BadFile(
            f"{found.file} has msgdata that is cut short or damaged. Save it again."
        ) from None
    for key, message in messages.items():
        with found.record(f"message {key[:40]}"):
            rolls = [each["results"] for each in message.get("inlinerolls") or () if each]
            if str(message.get("type")).endswith("rollresult"):
                rolls.insert(0, parsed(message["content"]))
            dice = [face for roll in rolls for face in _faces(roll.get("rolls") or [])]
            account = identifier(message["playerid"]) if dice else ""
            time = from_milliseconds(message[".priority"])
            found.add("roll20", key, account, [message.get("who")], time, dice)
