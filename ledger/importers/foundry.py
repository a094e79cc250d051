"""Foundry VTT: the message store, a JSON dump of it, and the chat log as text."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.findings import (
    Findings,
    deeper,
    from_milliseconds,
    identifier,
    parsed,
)
from plotledger.ledger.importers.records import FOUNDRY, FOUNDRY_TEXT
from plotledger.ledger.text.spelled_dates import reading

HEADING = re.compile(
    r"\[([0-9]{1,2}/[0-9]{1,2}/[0-9]{4}),? ([0-9:]{4,8}(?:\s?[AP]M)?)\] ?(.*)", re.I
)
RULE = re.compile(r"^-{10,}[ \t]*$", re.M)
D100 = re.compile(r"d100(?![0-9])", re.I)
INLINE = re.compile(r'data-roll="(%7B[^"]*)"')
OPERATOR = re.compile(r" [-+*/] ")


def _faces(node: Any, depth: int = 0) -> Iterator[object]:
    """The d100s of a roll or a term, wherever they are nested."""
    node, depth = parsed(node), deeper(depth)
    if node.get("faces") in (100, "100"):
        yield from (
            None if each.get("active") is False else each["result"] or 0 for each in node["results"]
        )
    # A pool's own terms are formulas, and its results say which of its rolls were dropped.
    verdicts = node.get("results") or ()
    for index, roll in enumerate(node.get("rolls") or ()):
        dropped = index < len(verdicts) and verdicts[index].get("active") is False
        yield from (None if dropped else face for face in _faces(roll, depth))
    # `dice` holds the terms of parentheses that have already been worked out.
    for child in (*(node.get("dice") or ()), *(node.get("terms") or ()), node.get("roll")):
        if isinstance(child, dict):
            yield from _faces(child, depth)


def read_messages(messages: Iterable[tuple[str, Any]], found: Findings) -> None:
    for where, message in messages:
        with found.record(where):
            if "timestamp" not in message:
                raise ValueError("it is not a Foundry chat message")
            rolls = message.get("rolls") or ([message["roll"]] if message.get("roll") else [])
            inline = map(unquote, INLINE.findall(message.get("content") or ""))
            dice = [face for roll in (*rolls, *inline) for face in _faces(roll)]
            if not dice:
                found.skipped["no d100 in the message"] += 1
                continue
            author = message.get("author") or message.get("user")
            account = identifier(author["_id"] if isinstance(author, dict) else author)
            alias = (message.get("speaker") or {}).get("alias")
            time = from_milliseconds(message["timestamp"])
            found.add(FOUNDRY, identifier(message["_id"]), account, [alias], time, dice)


def read_dump(messages: list[Any], found: Findings) -> None:
    read_messages(((f"message {index}", each) for index, each in enumerate(messages, 1)), found)


def read_store(text: str, found: Findings) -> None:
    path = Path(found.file)
    if path.suffix == ".db" and path.with_suffix("").is_dir():
        raise BadFile(
            f"{found.file} is stale: Foundry 11 moved its messages to {path.stem}/ beside it. "
            "Save them as JSON with the macro in docs/importing.md, and import that."
        )
    lines, latest = text.rstrip().split("\n"), {}
    try:
        json.loads(lines[-1])
    except ValueError:
        raise BadFile(f"{found.file} is cut short at line {len(lines)}. Copy it again.") from None
    for number, line in enumerate(lines, 1):
        with found.record(f"line {number}"):
            if line.strip() and "$$indexCreated" not in (message := json.loads(line)):
                found.skipped["edited or deleted later"] += message["_id"] in latest
                latest[message["_id"]] = None if message.get("$$deleted") else (number, line)
    kept = filter(None, latest.values())
    read_messages(((f"line {number}", json.loads(line)) for number, line in kept), found)


def _naturals(line: str) -> list[int]:
    """From `1d100 + 3 = 52 + 3 = 55`, whose middle part has each term's total."""
    formula, middle, _ = re.sub(r"\[[^\[\]]*\]", "", line).rsplit(" = ", 2)
    # Parentheses are one term, shown as their total.
    packed = re.sub(r"\([^()]*\)", lambda found: found[0].replace(" ", ""), formula)
    terms, totals = OPERATOR.split(packed), OPERATOR.split(middle)
    dice = [(term, total) for term, total in zip(terms, totals, strict=False) if D100.search(term)]
    # One die, or the one die that is kept.
    single = re.compile(r"\s*(1?d100|[0-9]+d100k[hl]?1?)\s*", re.I)
    if len(terms) != len(totals) or not all(single.fullmatch(term) for term, _ in dice):
        raise ValueError(f"the text log has only the total of {formula!r}; import the JSON instead")
    return [int(total) for _, total in dice]


def read_text_log(text: str, found: Findings) -> None:
    for index, block in enumerate(RULE.split(text), 1):
        first, *lines = [line.strip() for line in block.strip().split("\n")]
        if not first:
            continue
        with found.record(f"message {index}"):
            heading = next(
                filter(None, map(HEADING.fullmatch, [first, *lines[: 5 * (index == 1)]])), None
            )
            time = heading and reading(f"{heading[1]} {' '.join(heading[2].split())}", "mdy")
            if not (heading and time):
                raise ValueError("it has no heading like [1/30/2026, 10:43:07 PM] Name")
            rolls = [
                line
                for line in lines
                if line.count(" = ") >= 2 and D100.search(line.rsplit(" = ", 2)[0])
            ]
            dice = [face for line in rolls for face in _naturals(line)]
            found.add(FOUNDRY_TEXT, "", "", [heading[3]], time, dice)
