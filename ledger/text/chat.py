"""A report as Discord messages, in which nothing that people typed is more than text."""

import re
from collections.abc import Iterable, Iterator

from plotledger.ledger.text.narrow import INDENT, narrowed, wrapped
from plotledger.ledger.text.report import Block, Detail, Heading, Seal, Table, plain, safe

CHAT_LIMIT = 2000
ROOM = CHAT_LIMIT - len("```\n```")
# Accents and joiners take no width, so only this bounds a line's length.
LONGEST_LINE = 400
# A seat's link or a webhook's, which somebody may have pasted into a dispute or a reason.
SECRET_LINK = r"(?i)(?:https?://\S*?)?/(?:join#|webhooks/)[-\w/]*"
# An amount in a line's margin, as in " +2 Bell Curve".
AMOUNT = r" {0,2}(?:[-+][0-9]{1,6}|0) "
UNDER_AMOUNT = INDENT * 2

# The titles to repeat if it starts a message, and lines that belong together.
Part = tuple[list[str], list[str]]


def _length(text: str) -> int:
    """Discord may count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def _inert(text: object) -> str:
    shown = re.sub(SECRET_LINK, "[a private link]", safe(text))
    return shown.replace("`", "'").replace("@", "@\u200b")


def _sentence(text: str) -> list[str]:
    if amount := re.match(AMOUNT, text):
        return wrapped(text[amount.end() :], amount[0], " " * max(amount.end(), len(UNDER_AMOUNT)))
    return wrapped(text)


def _parts(blocks: Iterable[Block]) -> list[Part]:
    parts: list[Part] = []
    for block in blocks:
        match block:
            case Table():
                rows = [list(map(_inert, row)) for row in block.rows]
                titles, lines = narrowed(Table(list(map(_inert, block.columns)), rows))
                first, *rest = lines or [[]]
                parts.append(([], [""] * bool(titles) + titles + first))
                parts += [*((titles, row) for row in rest), ([], [""])]
            case Detail():
                above = parts.pop()[1] if parts else []
                parts.append(([], above + wrapped(_inert(block.text), UNDER_AMOUNT, UNDER_AMOUNT)))
            case Heading():
                parts.append(([], wrapped(_inert(block.text), later="")))
            case str():
                parts.append(([], _sentence(_inert(block))))
    return parts


def _contents(parts: Iterable[Part]) -> Iterator[str]:
    """A part is split between messages only if it is too long for one."""
    text = ""
    for titles, lines in parts:
        above = "".join(f"{line}\n" for line in titles)
        pieces = [
            f"{line[start : start + LONGEST_LINE]}\n"
            for line in lines
            for start in range(0, len(line) or 1, LONGEST_LINE)
        ]
        whole = "".join(pieces)
        for piece in [whole] if _length(above + whole) <= ROOM else pieces:
            if _length(text + piece) > ROOM:
                yield text
                text = above
            text += piece
    yield text


def code_blocks(blocks: Iterable[Block]) -> list[str]:
    """Each fits a phone's width and one message, cannot be broken out of, and pings nobody."""
    texts = (re.sub("\n{3,}", "\n\n", text).strip("\n") for text in _contents(_parts(blocks)))
    return [f"```\n{text}\n```" for text in texts if text]


def sealed(messages: list[str], seal: Seal) -> list[str]:
    """Under a code block the phone wraps a seal by itself, and it is copied as one line."""
    [line] = plain([seal])
    joined = "\n".join([*messages[-1:], line])
    return [*messages[:-1], joined] if _length(joined) <= CHAT_LIMIT else [*messages, line]


def chat(blocks: Iterable[Block]) -> Iterator[str]:
    """Messages that end with any seal. Printed in turn, they have an empty line between them."""
    blocks = list(blocks)
    messages = code_blocks(blocks)
    for seal in (block for block in blocks if isinstance(block, Seal)):
        messages = sealed(messages, seal)
    yield from (f"{message}\n" for message in messages[:-1])
    yield from messages[-1:]
