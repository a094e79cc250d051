"""The text that Export Chat Log saves: each message's words, and then a line for each roll."""

import re

from plotledger.ledger.importers.foundry.cards import Card, may_be_card, read_card
from plotledger.ledger.importers.foundry.dice import (
    LABEL,
    from_d10s,
    seems_percentile,
    total_is_natural,
)
from plotledger.ledger.importers.foundry.posts import TABLE_DRAW, Post, add_cards
from plotledger.ledger.importers.records import FOUNDRY_TEXT
from plotledger.ledger.importers.roll_file import NO_D100, RollFile
from plotledger.ledger.text.spelled_dates import reading

# Foundry always writes the seconds, which Discord's text export leaves out.
HEADING = re.compile(
    r"\[([0-9]{1,2}/[0-9]{1,2}/[0-9]{4}),? ([0-9]{1,2}:[0-9]{2}:[0-9]{2}(?:\s?[AP]M)?)\] ?(.*)",
    re.I,
)
RULE = re.compile(r"^-{10,}[ \t]*$", re.M)
# A title that someone has put above the log may take this many lines.
TITLE_LINES = 5
NUMBER = re.compile(r"-?[0-9][0-9.e+-]*")
D100 = re.compile(r"d(?:100(?![0-9])|%)", re.I)
OPERATOR = re.compile(r" [-+*/] ")
# One die, or the one die that is kept.
SINGLE = re.compile(r"1?d(?:100|%)|[0-9]+d100k[hl]?1?", re.I)
TENS_AND_UNITS = re.compile(r"1dt \+ 1d10 = ([1-9]?)0 \+ ([0-9]{1,2}) = [0-9]+")


def is_text_log(text: str) -> bool:
    start = text[:2000].lstrip().split("\n")[: TITLE_LINES + 1]
    if not any(HEADING.fullmatch(line.strip()) for line in start):
        return False
    # Other programs head their messages alike, but draw no rule between them.
    return bool(RULE.search(text)) or sum(bool(HEADING.match(x)) for x in text.split("\n")) < 2


def _is_roll(line: str) -> bool:
    return line.count(" = ") >= 2 and bool(NUMBER.fullmatch(line.rpartition(" = ")[2]))


def _naturals(line: str) -> list[int]:
    """From `1d100 + 3 = 52 + 3 = 55`, whose middle part has each term's total."""
    labelled = line.rsplit(" = ", 2)[0]
    if not (D100.search(labelled) or seems_percentile(labelled)):
        return []
    if pair := TENS_AND_UNITS.fullmatch(line):
        return [from_d10s(int(pair[1] or 10), int(pair[2]))]
    formula, middle, total = LABEL.sub("", line).rsplit(" = ", 2)
    if total_is_natural(formula):
        return [int(total)]
    # Parentheses are one term, shown as their total.
    packed = re.sub(r"\([^()]*\)", lambda found: found[0].replace(" ", ""), formula)
    terms, totals = OPERATOR.split(packed), OPERATOR.split(middle)
    dice = [(term, total) for term, total in zip(terms, totals, strict=False) if D100.search(term)]
    if len(terms) != len(totals) or not all(SINGLE.fullmatch(term.strip()) for term, _ in dice):
        raise ValueError(f"the text log has only the total of {formula!r}; import the JSON instead")
    if not dice and seems_percentile(labelled):
        raise ValueError(f"{labelled!r} seems to be a percentile roll with no plain natural")
    return [int(total) for _, total in dice]


def _is_table_draw(words: list[str], rolls: list[str]) -> bool:
    """The log does not name the table. It has the roll as the chat draws it, then the result."""
    if len(rolls) != 1 or len(words) < 4:
        return False
    formula, _, total = rolls[0].rsplit(" = ", 2)
    return words[0] == formula and total in words[1:-1] and words[-1] != total


def _card(words: list[str], has_rolls: bool) -> Card | None:
    text = "\n".join(words)
    if len(words) > 1 and may_be_card(text):
        return read_card(text, has_rolls)
    # The log does not say what was typed, but a real card has more than one line.
    if "Roll: " in text and (card := read_card(text, has_rolls=True)):
        card.doubt = "its roll may be typed text; import the JSON instead"
        return card
    return None


def _read_message(lines: list[str], where: str, found: RollFile) -> Post | None:
    heading = HEADING.fullmatch(lines[0])
    time = heading and reading(f"{heading[1]} {' '.join(heading[2].split())}", "mdy")
    words: list[str] = []
    rolls: list[str] = []
    for line in lines[bool(heading) :]:
        (rolls if _is_roll(line) else words).append(line)
    if _is_table_draw(words, rolls):
        found.skipped[TABLE_DRAW] += 1
        return None
    dice: list[object] = [face for line in rolls for face in _naturals(line)]
    # Talk needs no heading, and has none after a rule that a player has typed.
    card = _card(words, bool(rolls))
    if not (dice or card):
        found.skipped[NO_D100] += 1
        return None
    if not (heading and time):
        raise ValueError("it has no heading like [1/30/2026, 10:43:07 PM] Name")
    if any(map(HEADING.fullmatch, words)):
        raise ValueError("it runs into another message, with no line of hyphens between them")
    if dice:
        found.add(FOUNDRY_TEXT, "", "", [heading[3]], time, dice)
    return Post(where, "", "", heading[3], time, dice, card)


def read_text_log(text: str, found: RollFile) -> None:
    posts = []
    for index, block in enumerate(RULE.split(text), 1):
        lines = list(filter(None, map(str.strip, block.split("\n"))))
        if index == 1:
            headings = (number for number, line in enumerate(lines) if HEADING.fullmatch(line))
            lines = lines[next(headings, 0) :]
        with found.record(where := f"message {index}"):
            if lines and (post := _read_message(lines, where, found)):
                posts.append(post)
    add_cards(posts, FOUNDRY_TEXT, found)
