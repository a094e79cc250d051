"""DiscordChatExporter's JSON, with the rolls of Avrae and Dice Maiden."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from plotledger.ledger.importers import avrae, dice_maiden
from plotledger.ledger.importers.percentile_text import shows_a_roll
from plotledger.ledger.importers.roll_file import NO_D100, Die, RollFile, identifier

LONGEST_MESSAGE = 8000


def _replied_to(message: dict[str, Any]) -> Any:
    return (message.get("reference") or {}).get("messageId")


def _roller(message: dict[str, Any], question: dict[str, Any]) -> Any:
    """The bot is the author, so the roller is whoever asked it."""
    if interaction := message.get("interaction"):
        return interaction["user"]
    mentions, content = message.get("mentions") or [], message["content"]
    if _replied_to(message):
        # A reply mentions the author of a message from before the export began.
        return question.get("author") or (mentions[0] if len(mentions) == 1 else None)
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


def _embedded_text(embeds: list[Any]) -> Iterator[str]:
    for embed in embeds:
        for part in embed.get("author"), embed, *(embed.get("fields") or ()), embed.get("footer"):
            for key in "title", "name", "description", "value", "text":
                if part and part.get(key):
                    yield part[key]


def _dice(message: dict[str, Any], question: dict[str, Any], problems: list[str]) -> list[Die]:
    """The d100s of a bot's message. What cannot be read is added to the problems."""
    content = (message["content"] or "")[:LONGEST_MESSAGE]
    typed = (question.get("content") or "")[:LONGEST_MESSAGE]
    is_reply, interaction = bool(_replied_to(message)), message.get("interaction")
    # Either bot repeats a player's text, which can look like the other bot's answer. Only Dice
    # Maiden is asked by an interaction.
    dice = None if interaction else avrae.read_answer(content, is_reply, typed, problems)
    if dice is None:
        name = ((interaction or {}).get("user") or {}).get("nickname")
        dice = dice_maiden.read_answer(content, name, problems)
    if dice is None and interaction:
        dice = avrae.read_answer(content, is_reply, typed, problems)
    if dice is None and shows_a_roll(content, typed):
        problems.append("it seems to be a d100 roll, but not as Avrae or Dice Maiden writes one")
    if (embeds := message.get("embeds")) and shows_a_roll(
        "\n".join(_embedded_text(embeds)), typed if dice is None else ""
    ):
        problems.append("its d100 is in an embed, whose text a player can make up")
    return dice or []


def read_export(messages: list[Any], found: RollFile) -> None:
    by_id = {str(each.get("id")): each for each in messages if isinstance(each, dict)}
    for index, message in enumerate(messages, 1):
        with found.record(f"message {index}"):
            author = message["author"]
            # Anyone can type what looks like a roll.
            if not author.get("isBot", author.get("name") in ("Avrae", "Dice Maiden")):
                found.skipped["not from a bot"] += 1
                continue
            problems: list[str] = []
            question = by_id.get(_replied_to(message), {})
            if dice := _dice(message, question, problems):
                if not (user := _roller(message, question)):
                    raise ValueError("it does not say which account rolled")
                time = datetime.fromisoformat(message["timestamp"])
                names = user.get("nickname"), user.get("name")
                found.add(
                    "discord", identifier(message["id"]), identifier(user["id"]), names, time, dice
                )
            if problems:
                raise ValueError(problems[0])
            found.skipped[NO_D100] += not dice
