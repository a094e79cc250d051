"""Lines of text as Discord messages, in which nothing that people typed is more than text."""

import re
import textwrap
from collections.abc import Iterable
from itertools import chain

from plotledger.ledger.text.report import CHAT_LIMIT, Seal, chat, plain, safe

MOST_MESSAGES = 6
LEFT_OUT = "The rest is too long to post. It is in the book."
# `chat` would cut a much longer line in the middle of a word.
LONGEST_LINE = 900
# A seat's link or a webhook's, which somebody may have pasted into a dispute or a reason.
SECRET_LINK = re.compile(r"(?i)(?:https?://\S*?)?/(?:join#|webhooks/)[-\w/]*")
QUOTED_SEAL = re.compile(r"(?i)(?<=[0-9]-[0-9a-f]{8})[0-9a-f]{56}")


def _cleaned(line: str) -> str:
    return QUOTED_SEAL.sub("…", SECRET_LINK.sub("[a private link]", safe(line)))


def messages(lines: Iterable[str], seal: str = "") -> list[str]:
    """The seal is the last line, and any other is cut short so that none can pass for it."""
    wrapped = (textwrap.wrap(_cleaned(line), LONGEST_LINE) or [""] for line in lines)
    found = [message.rstrip() for message in chat(chain.from_iterable(wrapped))]
    if len(found) > MOST_MESSAGES:
        found[MOST_MESSAGES - 1 :] = [LEFT_OUT]
    if not seal:
        return found
    [line] = plain([Seal(seal)])
    joined = f"{found[-1]}\n{line}"
    fits = len(joined.encode("utf-16-le")) // 2 <= CHAT_LIMIT
    return [*found[:-1], joined] if fits else [*found, line]
