"""The percentile dice in Foundry's rolls, be they d100s or pairs of d10s."""

import re
from collections.abc import Iterator
from typing import Any

from plotledger.ledger.importers.percentile_text import has_tens_and_units
from plotledger.ledger.importers.roll_file import deeper, unwrap_json

# Call of Cthulhu writes its tens dice as dt, or as do if they have another colour.
PERCENTILE_DIE = re.compile(r"(?<![a-z])(?<!\b0)d(?:100(?![0-9])|%|[to]\b)", re.I)
# Most formulas fail this quick test, and need no other.
ANY_CANDIDATE = re.compile(r"[dD](?:10|[%to])")
# These run evenly from 1 to 100, so their total is the natural.
EVEN_PERCENTILE = re.compile(
    r"(?:\(1?d10-1\)\*10|10\*\(1?d10-1\))\+1?d10|(?:1?d10\*10|10\*1?d10)\+1?d10-10", re.I
)
LABEL = re.compile(r"\[[^\[\]]*\]")
CARD_BONUS = re.compile(r'data-dice-modifier="([-+]?[0-9])"')


def d100s(node: Any, depth: int = 0) -> Iterator[object]:
    """The d100s of a roll or a term, wherever they are nested. None is a dropped die.

    Ledgers know each die by its position here, so no die may be added or moved.
    """
    node, depth = unwrap_json(node), deeper(depth)
    if node.get("faces") in (100, "100"):
        yield from (
            None if each.get("active") is False else each["result"] or 0 for each in node["results"]
        )
    # A pool's own terms are formulas, and its results say which of its rolls were dropped.
    verdicts = node.get("results") or ()
    for index, roll in enumerate(node.get("rolls") or ()):
        dropped = index < len(verdicts) and verdicts[index].get("active") is False
        yield from (None if dropped else face for face in d100s(roll, depth))
    # `dice` holds the terms of parentheses that have already been worked out.
    for child in (*(node.get("dice") or ()), *(node.get("terms") or ()), node.get("roll")):
        if isinstance(child, dict):
            yield from d100s(child, depth)


def total_is_natural(formula: str) -> bool:
    return bool(EVEN_PERCENTILE.fullmatch(LABEL.sub("", formula).replace(" ", "")))


def seems_percentile(formula: str) -> bool:
    if not ANY_CANDIDATE.search(formula):
        return False
    return bool(PERCENTILE_DIE.search(LABEL.sub("", formula))) or has_tens_and_units(formula)


def from_d10s(tens: int, units: int) -> int:
    """Each die stores its 0 as 10, and two zeros are 100."""
    if not (1 <= tens <= 10 and 1 <= units <= 10):
        raise ValueError(f"two d10s cannot show {tens} and {units}")
    return tens % 10 * 10 + units % 10 or 100


def _bonus_dice(message: Any) -> int:
    """How many bonus dice a Call of Cthulhu card applies. Penalty dice are negative."""
    card = (message.get("flags") or {}).get("CoC7", {}).get("load", {})
    if "dicePool" in card:
        return int(card["dicePool"]["currentPoolModifier"])
    stated = set(CARD_BONUS.findall(message.get("content") or ""))
    return int(stated.pop()) if len(stated) == 1 else 0


def _kept(tens: list[int], units: list[int], bonus: int) -> int:
    if len(units) != 1 or len(tens) not in (1, 1 + abs(bonus)):
        raise ValueError("it does not say which of its tens and units dice count")
    return (min if bonus > 0 else max)(from_d10s(each, units[0]) for each in tens)


def other_percentiles(rolls: list[Any], message: Any) -> list[object]:
    """The naturals of rolls that hold no d100. Raises `ValueError` if one is uncertain."""
    faces: list[object] = []
    throws: list[tuple[list[int], list[int]]] = []
    for roll in rolls:
        formula = roll.get("formula") or ""
        tens: list[int] = []
        units: list[int] = []
        for term in roll.get("terms") or ():
            if isinstance(term, dict) and term.get("faces") in (10, "10"):
                kind = tens if str(term.get("class")).startswith("CoC7Decader") else units
                kind += (each["result"] for each in term.get("results") or ())
        if tens and throws and not units:
            # A bonus die that is granted after the throw is a roll of its own.
            throws[-1][0].extend(tens)
        elif tens:
            throws.append((tens, units))
        elif seems_percentile(formula):
            if not (total_is_natural(formula) or formula in ("d%", "1d%")):
                raise ValueError(f"{formula!r} seems to be a percentile roll with no plain natural")
            faces.append(roll["total"] or 0)
    bonus = _bonus_dice(message) if throws else 0
    return faces + [_kept(tens, units, bonus) for tens, units in throws]
