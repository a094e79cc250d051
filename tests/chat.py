"""Reading what is printed for the chat."""

import re

from rich.cells import cell_len


def unwrapped(text):
    """On one line, so that a phrase is found wherever a line ended."""
    return " ".join(text.split())


def checked_messages(text):
    """The lines of each code block, which must fit a phone and a message, and ping nobody."""
    message = r"```\n([^`]*)\n```(?:\nSeal: \S+)?"
    assert re.fullmatch(r"\s*(Seal: \S+\s*)?", re.sub(message, "", text))
    found = list(re.finditer(message, text))
    assert max(len(each[0].encode("utf-16-le")) // 2 for each in found) <= 2000
    assert text.count("@") == text.count("@\u200b")
    messages = [each[1].split("\n") for each in found]
    assert [line for lines in messages for line in lines if cell_len(line) > 32] == []
    return messages
