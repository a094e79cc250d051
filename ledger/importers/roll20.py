"""A saved Roll20 chat archive page."""

import base64
import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.percentile_text import (
    PERCENTILE,
    UNCLEAR_TENS,
    has_tens_and_units,
    shows_a_roll,
)
from plotledger.ledger.importers.roll_file import (
    NO_D100,
    LeftOut,
    RollFile,
    deeper,
    from_milliseconds,
    identifier,
    parse_json,
    unwrap_json,
)

# `$[[2]]` stands where the third inline roll is shown.
MARKER = re.compile(r"\$\[\[([0-9]{1,9})")
NUMBER = re.compile(r"(?<![\w.\[])[0-9]++(?![dt])")
TAG = re.compile(r"<[^<>]*>")
NEVER_SHOWN = LeftOut("rolled but never shown")
TABLE_DRAW = LeftOut("a draw from a rollable table")


def _faces(rolls: list[Any] | None, depth: int = 0) -> Iterator[object]:
    depth = deeper(depth)
    for roll in filter(None, rolls or ()):
        results = roll.get("results") or []
        if roll.get("table"):
            yield TABLE_DRAW
        elif roll.get("type") == "R" and roll.get("sides") in (100, "100"):
            if not results and roll.get("dice") != 0:
                raise ValueError("its d100 has no result")
            yield from (
                None if each.get("d") or each.get("r") else each["v"] or 0 for each in results
            )
        elif roll.get("type") == "G":
            # A group has a result for each of its parts, and can drop a part whole.
            parts = roll.get("rolls") or []
            for index, part in enumerate(parts):
                dropped = len(results) == len(parts) and (results[index] or {}).get("d")
                for face in _faces(part, depth):
                    yield None if dropped and face is not TABLE_DRAW else face


def _marked(text: str) -> set[int]:
    return set(map(int, MARKER.findall(text)))


def _template_rolls(content: str, inline: dict[int, Any]) -> tuple[set[int], set[int]]:
    """The inline rolls in a template's fields, and those of them that lose to their pair."""
    # A field that is given twice has its last value.
    pairs = (part.partition("{{")[2].partition("=") for part in content.split("}}")[:-1])
    fields = {name.strip(): value.strip() for name, _, value in pairs}
    flags = {name for name, value in fields.items() if value not in ("", "0")}
    losers: set[int] = set()
    # Sheets roll twice in case of advantage, and say with a flag what to do with the pair.
    if ("advantage" in flags) != ("disadvantage" in flags):
        pair = [index for name in ("r1", "r2") for index in _marked(fields.get(name, ""))]
        if len(set(pair) & inline.keys()) == len(pair) == 2:
            pair.sort(key=lambda at: inline[at]["results"]["total"], reverse="advantage" in flags)
            losers.add(pair[1])
    elif "normal" in flags and "always" not in flags:
        fields |= {"r2": "", "roll2": ""}
    return _marked(" ".join([*fields, *fields.values()])), losers


def _shown(message: dict[str, Any], inline: dict[int, Any]) -> tuple[set[int], set[int]]:
    """The inline rolls that the chat shows, alone or within another, and those that are dropped."""
    content, dropped = message["content"], set[int]()
    if message.get("rolltemplate") and "{{" in content:
        shown, dropped = _template_rolls(content, inline)
    else:
        shown = _marked(content)
    if shown >= inline.keys():
        return shown, dropped
    # A nested roll comes before the roll around it, whose formula has its marker or its total.
    marked, kept_totals = _marked(content), Counter[str]()
    for index in sorted(inline, reverse=True):
        roll = inline[index]
        total = str(roll["results"].get("total"))
        if index not in marked and kept_totals[total] > 0:
            kept_totals[total] -= 1
            shown.add(index)
        if index in shown and index not in dropped:
            formula = roll.get("expression") or ""
            shown |= _marked(formula)
            kept_totals.update(NUMBER.findall(formula))
            for part in roll["results"].get("rolls") or ():
                if part and part.get("type") == "G":
                    results = filter(None, part.get("results") or ())
                    kept_totals.subtract(str(each.get("v")) for each in results if each.get("d"))
    return shown, dropped


def _dice(message: dict[str, Any]) -> list[object]:
    listed = message.get("inlinerolls") or ()
    # Roll20's database turns a list with gaps into an object.
    numbered = listed.items() if isinstance(listed, dict) else enumerate(listed)
    inline = {int(index): roll for index, roll in numbered if roll and roll.get("results")}
    faces = {index: list(_faces(roll["results"].get("rolls"))) for index, roll in inline.items()}
    dice: list[object] = []
    shown, dropped = set(inline), set[int]()
    if str(message.get("type")).endswith("rollresult"):
        dice += _faces((unwrap_json(message.get("content") or None) or {}).get("rolls"))
    elif message.get("content") is not None and any(faces.values()):
        shown, dropped = _shown(message, inline)
    for index, rolled in faces.items():
        if index in dropped or index not in shown:
            instead = None if index in dropped else NEVER_SHOWN
            rolled = [face if face is TABLE_DRAW else instead for face in rolled]
        dice += rolled
    # A draw is no die, so it takes no die's position.
    return sorted(dice, key=lambda face: face is TABLE_DRAW) if len(dice) > 1 else dice


def _check_nothing_is_missed(message: dict[str, Any], has_dice: bool) -> None:
    """Report a percentile roll that is somewhere other than in the message's d100s."""
    inline = message.get("inlinerolls") or ()
    formulas = [
        (roll.get("expression"), bool((roll.get("results") or {}).get("rolls")))
        for roll in (inline.values() if isinstance(inline, dict) else inline)
        if roll
    ]
    content = message.get("content") or ""
    if formula := message.get("origRoll"):
        formulas.append((formula, content not in ("", "null", "{}")))
    for formula, has_result in formulas:
        if formula and has_tens_and_units(formula):
            raise ValueError(UNCLEAR_TENS)
        if formula and not has_result and PERCENTILE.search(formula):
            raise ValueError("its d100 has no result")
    # The newest sheets keep their rolls by name, without saying which they show.
    if (named := message.get("rolls")) and re.search(r"'sides': '?100\b", str(named)):
        raise ValueError("its d100 is in a sheet's own format")
    if not has_dice and isinstance(content, str) and not message.get("origRoll"):
        is_script = message.get("playerid") == "API" or "</" in content
        text = html.unescape(html.unescape(content)) if is_script else ""
        # A script puts the formula in a tooltip or in the text.
        if text and (shows_a_roll(text) or shows_a_roll(TAG.sub("\n", text))):
            raise ValueError("it seems to be a script's d100 roll, with no dice to read")


def _read_message(key: str, message: dict[str, Any], found: RollFile) -> None:
    if dice := _dice(message):
        account = identifier(message["playerid"])
        if account == "API" and any(isinstance(face, int) for face in dice):
            raise ValueError("a script rolled its d100, and does not say for which account")
        time = from_milliseconds(message[".priority"])
        found.add("roll20", key, account, [message.get("who")], time, dice)
    _check_nothing_is_missed(message, bool(dice))
    found.skipped[NO_D100] += not dice


def read_archive(text: str, found: RollFile) -> None:
    data = re.search(r"""var msgdata\s{0,9}=\s{0,9}["']([^"']*)(["']?)""", text)
    if not data:
        raise BadFile(
            f"{found.file} is a web page without Roll20's msgdata. "
            "Open the game's Chat Archive, choose Show on One Page, and save that page. "
            "A Discord export must be JSON."
        )
    try:
        # An archive with no messages has nothing between its quotes.
        is_empty = data[2] and not data[1]
        pages = None if is_empty else parse_json(base64.b64decode(data[1]), found.file)
        messages = {key: each for page in pages or () if page for key, each in page.items()}
    except ValueError, TypeError, AttributeError:
        raise BadFile(
            f"{found.file} has msgdata that is cut short or damaged. Save it again."
        ) from None
    for key, message in messages.items():
        with found.record(f"message {key[:40]}"):
            _read_message(key, message or {}, found)
