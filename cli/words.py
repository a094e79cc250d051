"""Splitting a line of a script, or one typed at the prompt, into words."""

import io
import re
import shlex

from plotledger.ledger import BadValue

LONGEST_LINE = 20_000
WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"[^"]*")*""")
# No shell user escapes a letter, a digit or a dot, so a backslash before one is a Windows path's.
SEPARATOR = re.compile(r"(?<!\\)\\[\w.]|^[\"']?[A-Za-z]:\\(?!\\)")
ESCAPED_QUOTE = re.compile(r"""\\["'].""")


def _starts_with_path(text: str) -> bool:
    word = found[0] if (found := WORD.match(text)) else ""
    return bool(SEPARATOR.search(word)) and not ESCAPED_QUOTE.search(word)


def words_of(line: str) -> list[str]:
    """Split as a shell does, except that a Windows path keeps its backslashes.

    A comment starts with # at the start of a word.
    """
    if len(line) > LONGEST_LINE:
        raise BadValue(f"It is over {LONGEST_LINE:,} characters long. Split it up.")
    if line.isascii() and not set(line) & set("'\"\\#"):
        return line.split()
    stream, words = io.StringIO(line), []
    lexer = shlex.shlex(stream, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\xa0"
    while (rest := line[stream.tell() :].lstrip()) and rest[0] != "#":
        if rest[0] in "“\u2018„":
            raise BadValue(f"{rest[0]} is a word processor's quote mark. Use a straight one.")
        lexer.escape = "" if "\\" in rest and _starts_with_path(rest) else "\\"
        try:
            words.append(next(lexer))
        except ValueError as error:
            raise BadValue(f"{error}. Put a name with an apostrophe in double quotes.") from None
    return words
