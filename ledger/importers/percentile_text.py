"""Telling whether text that no reader knows holds a percentile roll."""

import re

PERCENTILE = re.compile(
    r"(?<![a-z])[dw](?:100(?![0-9])|%)|percentile|\(1 ?- ?100\)|between 1 and 100\b", re.I
)
# The numbers in a formula, such as 2d100kh1 + 5 or d100<=45, are no results.
FORMULA_END = re.compile(r"(?:[a-z<>=]{0,3}[<>a-z]=?[0-9]+| ?[-+] ?[0-9]+){0,9}", re.I)
# A bot sets a result off with a mark, with a word such as "rolled", or on a line of its own.
RESULT = re.compile(
    r"(?:[\[(`*=:>→⟶⇒➔\uff1e🎲]|\b(?:rolled|rolls|got|gets|result|total|is)(?: an?)?) {0,2}"
    r"[0-9]{1,3}(?![0-9a-z%]|[-–.:/][0-9])|^[# ]{0,4}[0-9]{1,3} ?(?:$|[⟵←<=])",
    re.I | re.M,
)
HELP = re.compile(r"^[^\w\n]{0,9}(?:usage|examples?|syntax|synopsis)[*_]{0,3}(?::|$)", re.I | re.M)
COMMAND = re.compile(r"`[/!][a-z]")
# How many characters may lie between a formula and its result.
NEAR = 80
D10 = re.compile(r"d10(?![0-9])", re.I)
TIMES_TEN = re.compile(r"\* *10(?![0-9])|(?<![0-9dD])10 *\*")
TENS_LABEL = re.compile(r"\[ *(?:tens|percent|d100)", re.I)
UNCLEAR_TENS = "its d10s seem to be tens and units, but do not say how they make 1 to 100"


def _is_help(text: str) -> bool:
    return bool(HELP.search(text)) or len(COMMAND.findall(text)) > 2


def shows_a_roll(text: str, question: str = "") -> bool:
    """Whether it has a result near a percentile die, or in answer to a question with one."""
    text = f"\n{text}"
    for die in PERCENTILE.finditer(text):
        end = (FORMULA_END.match(text, die.end()) or die).end()
        # The dots keep a line that is cut from passing for a whole one.
        if RESULT.search(
            f"…{text[max(0, die.start() - NEAR) : die.end()]}{text[end : end + NEAR]}"
        ):
            return not _is_help(text)
    return bool(PERCENTILE.search(question) and RESULT.search(text)) and not _is_help(text)


def has_tens_and_units(formula: str) -> bool:
    """Whether it has several d10s, of which one is multiplied by ten or labelled as the tens."""
    d10s = len(D10.findall(formula))
    # Discord's bold marks are no multiplication.
    if d10s > 1 and TIMES_TEN.search(formula.replace("**", "")):
        return True
    return d10s + formula.startswith("2d10") > 1 and bool(TENS_LABEL.search(formula))
