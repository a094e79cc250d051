"""Chat messages as Foundry stores them."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.foundry.cards import DRAWN_DIE, read_html_card
from plotledger.ledger.importers.foundry.dice import d100s, other_percentiles
from plotledger.ledger.importers.foundry.posts import TABLE_DRAW, Post, add_cards
from plotledger.ledger.importers.records import FOUNDRY
from plotledger.ledger.importers.roll_file import (
    NO_D100,
    RollFile,
    from_milliseconds,
    identifier,
    unwrap_json,
)

MACRO_ADVICE = (
    "run this line in Foundry as a script macro (before version 13, without foundry.utils. at its "
    "start), and import the messages.json that it saves:\n"
    "foundry.utils.saveDataToFile(JSON.stringify(game.messages.contents), "
    '"text/json", "messages.json")'
)
JSON_ADVICE = (
    "For Discord, export JSON with DiscordChatExporter. For Foundry, import the world's folder. "
    f"Or {MACRO_ADVICE}"
)
INLINE = re.compile(r'data-roll="(%7B[^"]*)"')
# Out of character, in character and emote. Version 12 moved these from `type` to `style`.
TYPED_STYLES = (1, 2, 3)
# Some systems keep a roll among their own data, Call of Cthulhu 8 as tens and units.
DIE_IN_SYSTEM_DATA = re.compile(r"""faces\\*["']: ?100,.{0,80}?result\\*["']|'unitDie': [1-9]""")


def is_message(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and "timestamp" in record
        and "_id" in record
        and ("content" in record or "rolls" in record or "roll" in record)
    )


def _is_table_draw(message: Any, content: str) -> bool:
    flags = message.get("flags") or {}
    return "RollTable" in (flags.get("core") or ()) or 'class="table-draw' in content


def _post(message: Any, where: str) -> Post:
    author = message.get("author") or message.get("user")
    account = identifier(author["_id"] if isinstance(author, dict) else author)
    # Some modules leave a list in the speaker's place.
    speaker = message.get("speaker")
    alias = str(speaker.get("alias") or "") if isinstance(speaker, dict) else ""
    time = from_milliseconds(message["timestamp"])
    return Post(where, identifier(message["_id"]), account, alias, time, [], None)


def _read_message(message: Any, where: str, found: RollFile) -> Post | None:
    content = message.get("content") or ""
    if _is_table_draw(message, content):
        found.skipped[TABLE_DRAW] += 1
        return None
    stored = message.get("rolls") or ([message["roll"]] if message.get("roll") else [])
    rolls = [unwrap_json(roll) for roll in (*stored, *map(unquote, INLINE.findall(content)))]
    dice: list[object] = []
    other_rolls, post = [], None
    for roll in rolls:
        if faces := list(d100s(roll)):
            dice += faces
        else:
            other_rolls.append(roll)
    # The d100s are added first, so that they count even if the rest cannot be read.
    if dice:
        post = _post(message, where)
        found.add(FOUNDRY, post.id, post.account, [post.name], post.time, dice)
    if other_rolls and (faces := other_percentiles(other_rolls, message)):
        post = post or _post(message, where)
        found.add(FOUNDRY, f"{post.id}/tens", post.account, [post.name], post.time, faces)
        dice += faces
    is_typed = message.get("style", message.get("type")) in TYPED_STYLES
    if card := None if is_typed else read_html_card(content, bool(rolls)):
        post = post or _post(message, where)
    if post:
        post.rolled, post.card = dice, card
    elif not (is_typed or rolls) and _hides_a_die(message, content):
        raise ValueError("it holds a percentile roll in a shape of its system's own")
    else:
        found.skipped[NO_D100] += 1
    return post


def _hides_a_die(message: Any, content: str) -> bool:
    own_data = message.get("flags") or message.get("system")
    return bool(
        ("<" in content and DRAWN_DIE.search(content))
        or (own_data and DIE_IN_SYSTEM_DATA.search(f"{own_data} {message.get('system')}"))
    )


def read_messages(messages: Iterable[tuple[str, Any]], found: RollFile) -> None:
    posts, unknown, count = [], 0, 0
    for where, record in messages:
        count += 1
        with found.record(where):
            if not is_message(message := unwrap_json(record)):
                unknown += 1
                raise ValueError("it is not a Foundry chat message")
            if post := _read_message(message, where, found):
                posts.append(post)
    if unknown == count > 0:
        raise BadFile(
            f"{found.file} holds other records: even the first is not a Foundry chat message. "
            f"{JSON_ADVICE}"
        )
    add_cards(posts, FOUNDRY, found)


def read_dump(messages: list[Any], found: RollFile) -> None:
    read_messages(((f"message {index}", each) for index, each in enumerate(messages, 1)), found)
