"""Avrae's answers to a roll, a multi-roll and inline rolls."""

import re
from collections.abc import Iterator

from plotledger.ledger.importers.percentile_text import UNCLEAR_TENS, has_tens_and_units
from plotledger.ledger.importers.roll_file import TYPED, Die, LeftOut

# `1d100 (76)` or `2d100kh1 (~~12~~, **100**)`.
DICE = re.compile(r"(?<![0-9])[0-9]{1,4}d100(?:[a-z][a-z0-9<>]{0,40})? \(([^()]*)\)")
# Avrae's d% shows 0, 10 and so on to 90, so it takes a d10 to make a percentile.
TENS_AND_UNITS = re.compile(r"(?<![0-9])1d% \(([0-9]0?)\) +\+ 1d10 \(\**([0-9]{1,2})\**\)")
TENS = LeftOut("Avrae's d%, which is only a tens die")
SINGLE_ROLL = re.compile(r"<?@.*\n\*\*")
TOTAL_LINE = re.compile(r"\n\*\*Total[*:]{3} -?[0-9]+$")
MULTI_ROLL = re.compile(r"Rolling [0-9]+ iterations(?:, DC -?[0-9]+)?\.\.\.\n")
TOTAL = re.compile(r" = `-?[0-9]+`")
ANNOTATION = re.compile(r"\[[^\[\]]*\]")
STRUCK = re.compile(r"~~.*?~~")
# This is matched in reversed text: an annotation, or a mark that can open or end an expression.
MARK = re.compile(r"\][^\[\]\n]*\[|[():`\n\[\]]")
BOLD_HEADING = re.compile(r"^\*\*.*?\*\*: ", re.M)


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _expression_start(backwards: str, end: int) -> int | None:
    """Where the expression that ends here starts. A player's text may come before it."""
    depth = 0
    for mark in MARK.finditer(backwards, len(backwards) - end):
        if mark[0] == ")":
            depth += 1
        elif mark[0] == "(" and depth:
            depth -= 1
        elif len(mark[0]) == 1:
            return len(backwards) - mark.start() if mark[0] in "(:\n" and not depth else None
    return 0


def _expressions(
    content: str, is_reply: bool, typed: str, problems: list[str]
) -> Iterator[tuple[int, int]]:
    """The start and end of each expression that Avrae rolled. A line has at most one."""
    backwards = content[::-1]
    header = None if is_reply else MULTI_ROLL.search(content)
    last_line = TOTAL_LINE.search(content)
    if last_line or (not (is_reply or header) and SINGLE_ROLL.match(content)):
        end = last_line.start() if last_line else len(content)
        if (start := _expression_start(backwards, end)) is not None:
            yield start, end
        return
    line_start = header.end() if header else 0
    for line in content[line_start:].split("\n"):
        spans = [
            (start, total.end())
            for total in TOTAL.finditer(content, line_start, line_start + len(line))
            if (start := _expression_start(backwards, total.start())) is not None
        ]
        # Avrae puts dots where it has shortened the player's text.
        rolled = [span for span in spans if content[slice(*span)].lstrip(".") not in typed]
        if len(rolled) == 1:
            yield rolled[0]
        elif "d100" in line and (spans or (TOTAL.search(line) and DICE.search(line))):
            problems.append("its roll cannot be told from the player's own text")
        line_start += len(line) + 1


def _d100s(content: str, rolled: str) -> list[Die]:
    """`rolled` is the content with all text blanked, and with ~ over whatever was dropped."""
    # Dice under a bold heading come last, since release 1.0.0 gave them no position.
    unheaded = BOLD_HEADING.sub(_blanked, content) if "**: " in content else content
    first: list[Die] = []
    last: list[Die] = []
    for dice in DICE.finditer(content):
        is_headed, start = unheaded[dice.start()] == " ", dice.start(1)
        for face in filter(None, dice[1].split(", ")):
            if rolled[dice.start() : dice.start() + 1].strip():
                struck = "~" in rolled[start : start + len(face)]
                # `3 -> 10` is a natural 3 that a minimum has raised.
                natural = None if struck else int(face.split(" -> ")[0].strip("*!"))
                (last if is_headed else first).append(natural)
            elif not is_headed:
                first.append(TYPED)
            start += len(face) + 2
    return first + last


def read_answer(content: str, is_reply: bool, typed: str, problems: list[str]) -> list[Die] | None:
    """Its d100s, or None if it is not Avrae's. `typed` is the message that it replies to."""
    if not is_reply and (" omitted for output size.]\n" in content or "...\n**Total**" in content):
        if "d100" in content:
            problems.append("Avrae cut this message short, so not every die is in it")
        return []
    if "d10" not in content and "d%" not in content:
        return [] if TOTAL_LINE.search(content) or TOTAL.search(content) else None
    parts, length = [], 0
    for start, end in _expressions(content, is_reply, typed, problems):
        expression = content[start:end]
        if "[" in expression or "~" in expression:
            expression = ANNOTATION.sub(_blanked, expression)
            expression = STRUCK.sub(lambda dropped: "~" * len(dropped[0]), expression)
        parts.append(" " * (start - length) + expression)
        length = end
    if not parts:
        return None
    dice = _d100s(content, "".join(parts)) if "d100" in content else []
    for expression in parts:
        if "d%" in expression:
            dice += [int(tens) + int(units) for tens, units in TENS_AND_UNITS.findall(expression)]
            expression = TENS_AND_UNITS.sub("", expression)
            if "d%" in expression and "d10 " in expression:
                problems.append(UNCLEAR_TENS)
            else:
                dice += [TENS] * expression.count("d%")
        elif has_tens_and_units(expression):
            problems.append(UNCLEAR_TENS)
    return dice
