"""DiscordChatExporter's JSON, with the rolls of Avrae and Dice Maiden."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from plotledger.ledger.importers.findings import Findings, identifier

LONGEST_MESSAGE = 8000
# `1d100 (76)` or `2d100kh1 (~~12~~, **100**)`. Avrae's d% is a tens die, and is left out.
AVRAE_DICE = re.compile(r"(?<![0-9])[0-9]{1,4}d100(?:[a-z][a-z0-9<>]{0,40})? \(([^()]*)\)")
MAIDEN_REQUEST = re.compile(r"Request: `([^`]*)`")
MAIDEN_TERM = re.compile(r"(?<![a-z0-9])[0-9]{0,4}d([0-9]{1,9}|%)", re.I)
MAIDEN_KEEP = re.compile(r"(?<=[0-9%]) ?(?:k[lm]?[0-9]+)|(?<=d100) ?d[0-9]+")
MAIDEN_ANSWER = re.compile(r"Request: `|Rolls?:\s+`\[")
MAIDEN_GROUP = re.compile(r"(~~)?`?\[([0-9, ]+)\]")


def _avrae(content: str) -> Iterator[int | None]:
    if "omitted for output size" in content or "...\n**Total**" in content:
        if "d100" in content:
            raise ValueError("Avrae cut this message short, so not every die is in it")
        return
    # What comes before the colon of a `**comment**:` line is the player's own text.
    content = re.sub(r"(?m)^\*\*.*?\*\*: ", "", content)
    for dice in AVRAE_DICE.finditer(content):
        start = dice.start(1)
        for face in dice[1].split(", "):
            struck = (
                "~~" in face or content.count("~~", content.rfind("\n", 0, start) + 1, start) % 2
            )
            # `3 -> 10` is a natural 3 that a minimum has raised.
            yield None if struck else int(face.split(" -> ")[0].strip("*!"))
            start += len(face) + 2


def _kept_unmarked(request: str, dice: list[int]) -> list[int | None]:
    """The older Dice Maiden strikes nothing out, so the request must say which dice count."""
    rule = re.fullmatch(r"(?:[0-9]+ )?[0-9]*d100 ?(kl|k|d)([0-9]{1,3})[-+*/ 0-9]*", request)
    if not rule:
        raise ValueError("it does not show which of its dice were kept")
    count = len(dice) - int(rule[2]) if rule[1] == "d" else int(rule[2])
    order = sorted(range(len(dice)), key=dice.__getitem__, reverse=rule[1] != "kl")
    return [face if index in order[: max(0, count)] else None for index, face in enumerate(dice)]


def _maiden_roll(request: str, sides: list[bool], line: str) -> list[int | None]:
    groups = [
        (bool(struck), list(map(int, faces.split(","))))
        for struck, faces in MAIDEN_GROUP.findall(line)
    ]
    shown = [faces for struck, faces in groups if not struck]
    if len(shown) != len(sides):
        if not (all(sides) and len(shown) == 1):
            raise ValueError("its d100s are not shown apart from its other dice")
        sides = [True]
    rolled = [
        face for faces, is_d100 in zip(shown, sides, strict=True) if is_d100 for face in faces
    ]
    dice: list[int | None] = [*rolled]
    if not groups[-1][0]:
        return _kept_unmarked(request, rolled) if MAIDEN_KEEP.search(request) else dice
    if not all(sides):
        raise ValueError("it drops dice from a mix of sizes")
    # Dropped dice are listed with the others, and again struck out at the end.
    for face in groups[-1][1]:
        if face in dice:
            dice[dice.index(face)] = None
    return dice


def _maiden(content: str) -> Iterator[int | None]:
    _, *parts = MAIDEN_REQUEST.split(content)
    if not parts:
        raise ValueError("it does not say which dice were rolled")
    for asked, answer in zip(parts[::2], parts[1::2], strict=True):
        request = asked.partition("!")[0].strip("[] ").lower()
        # A leading sign asks for advantage: +d100 keeps one of two, and +d% is made of d10s.
        request = {"+d100": "2d100 k1", "-d100": "2d100 kl1", "+d%": "", "-d%": ""}.get(
            request, request
        )
        sides = [size in ("100", "%") for size in MAIDEN_TERM.findall(MAIDEN_KEEP.sub("", request))]
        if not any(sides):
            continue
        rolls = re.findall(r"(?:Rolls?: |^(?=`\[))(.*?)(?: = | Result: | Reason: |$)", answer, re.M)
        if not (rolls := list(filter(None, rolls))):
            raise ValueError("it shows only a total, not the dice")
        for line in rolls:
            yield from _maiden_roll(request, sides, line)


def _roller(message: dict[str, Any], authors: dict[str, Any]) -> Any:
    """The bot is the author, so the roller is whoever asked it."""
    if interaction := message.get("interaction"):
        return interaction["user"]
    mentions, content = message.get("mentions") or [], message["content"]
    if replied := (message.get("reference") or {}).get("messageId"):
        # A reply mentions the author of a message from before the export began.
        return authors.get(replied) or (mentions[0] if len(mentions) == 1 else None)
    forms = [
        (form, user)
        for user in mentions
        for form in (
            f"<@{user['id']}>",
            f"<@!{user['id']}>",
            f"@{user.get('nickname')}",
            f"@{user.get('name')}",
        )
    ]
    leading = [(len(form), user) for form, user in forms if content.startswith(form)]
    if leading:
        return max(leading, key=lambda each: each[0])[1]
    if raw := re.match(r"<@!?([0-9]+)>", content):
        return {"id": raw[1]}
    return mentions[0] if len(mentions) == 1 and content.startswith("@") else None


def read_export(messages: list[Any], found: Findings) -> None:
    authors = {
        str(each.get("id")): each.get("author") for each in messages if isinstance(each, dict)
    }
    for index, message in enumerate(messages, 1):
        with found.record(f"message {index}"):
            content, author = message["content"][:LONGEST_MESSAGE], message["author"]
            # Anyone can type what looks like a roll.
            if not author.get("isBot", author.get("name") in ("Avrae", "Dice Maiden")):
                found.skipped["not from a bot"] += 1
                continue
            dice = list(_maiden(content) if MAIDEN_ANSWER.search(content) else _avrae(content))
            if not dice:
                if "d100" in str(message.get("embeds")):
                    raise ValueError("its d100 is in an embed, which does not say who rolled")
                found.skipped["no d100 in the message"] += 1
                continue
            if not (user := _roller(message, authors)):
                raise ValueError("it does not say which account rolled")
            time = datetime.fromisoformat(message["timestamp"])
            names = user.get("nickname"), user.get("name")
            found.add(
                "discord", identifier(message["id"]), identifier(user["id"]), names, time, dice
            )
