"""From a character's cells in a spreadsheet to an opening sheet."""

import re
from collections import defaultdict
from typing import Any, get_args

from plotledger.data.games.plot import ABILITIES, RESOURCES, Origin
from plotledger.data.rules.ranks import Ranks
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot.sheets import OpeningSheet
from plotledger.ledger.games.ranks import is_number, rank_number
from plotledger.ledger.games.universal_table import COLUMNS, is_column, name_and_number
from plotledger.ledger.importers.cast_titles import POWER
from plotledger.ledger.importers.records import CastCell
from plotledger.ledger.importers.tables import number_in
from plotledger.ledger.text.names import (
    checked_name,
    checked_names,
    checked_text,
    find,
    nearest,
    starting_with,
)
from plotledger.ledger.text.spreadsheet_cells import cell_text

# The separators of a list. A bar or a line break acts as a semicolon. None counts in brackets.
SEMICOLON, COMMA = r"[;|\r\n](?![^()]*\))", r",(?![^()]*\))"
# A whole number as a spreadsheet may show it, such as -3, 1,890 or 12.0.
INTEGER = re.compile(r"'?([-+]?)([0-9]{1,9}|[0-9]{1,3}(?:[ ,.][0-9]{3}){1,2})(?:[.,]0{1,2})?")


def is_rank(text: str) -> bool:
    """Whether a cell reads as a rank, also with its name cut short, as in Rem 30."""
    name, _ = name_and_number(text)
    cut_short = len(name) > 2 and len(starting_with(name, COLUMNS)) == 1
    return cut_short or is_column(text) or is_number(text) or number_in(text) is not None


def _integer(text: str) -> int:
    if not (found := INTEGER.fullmatch(text.replace("−", "-"))):
        raise BadValue(f"{text[:40]!r} is not a whole number of at most 9 digits.")
    return int(found[1] + re.sub(r"\D", "", found[2]))


def _items(text: str) -> list[str]:
    """Split a list. Commas count only if there is no other separator, so a name can have one."""
    parts = re.split(SEMICOLON if re.search(SEMICOLON, text) else COMMA, text)
    items = (" ".join(re.sub(r"^\s*[-•*]\s", "", part).split()) for part in parts)
    return [item for item in items if item]


def _holds_rank(name: str, rank: str) -> bool:
    """Whether a rank seems to be left in a name, as when two things run together."""
    words = [word for word in re.split(r"[\s,/.]+", name) if word][1:]
    bracketed = re.findall(r"[(\[]([^()\[\]]+)[)\]]", name)
    numbered = [word for word in words if name_and_number(word)[1] is not None]
    # A number can end a name, as in Trick 2.
    inner = [word for word in words[:-1] if is_number(word)]
    misspelt = words and is_number(rank) and (nearest(words[-1], COLUMNS, 0.8) or name[-1] == ".")
    return bool(inner or misspelt) or any(map(is_rank, (*bracketed, *numbered)))


def _name_and_rank(item: str) -> tuple[str, str]:
    """From Flight Rm30, Flight: 30 or Flight (Remarkable 30). The longest rank at its end wins."""
    if (marked := re.fullmatch(r"([^:=]+?) ?[:=] ?([^:=]+)", item)) and is_rank(marked[2]):
        return marked[1], marked[2]
    for gap in re.finditer(r"(?: [-–])?:? (?:[(\[](?:Resources )?)?|[(\[]", item):
        name, rank = item[: gap.start()], item[gap.end() :]
        rank = rank[:-1] if gap[0].strip(" -–:") and rank[-1:] in ")]" else rank
        if name and is_rank(rank):
            if _holds_rank(name, rank):
                raise BadValue(
                    f"{item[:100]!r} seems to have two ranks, or a misspelt one. "
                    "Write it like Flight: Rm30; Body Armour: 20."
                )
            return name, rank
    raise BadValue(f"{item[:100]!r} does not end in a rank. Write it like Flight Rm30.")


class SheetReader:
    """Gathers one character's cells."""

    def __init__(self, ranks: Ranks) -> None:
        self._ranks = ranks
        self._fields: dict[str, Any] = {}
        self._names = defaultdict[str, list[str]](list)
        self._ranked = defaultdict[str, list[tuple[str, int]]](list)
        self._rolls: dict[str, int] = {}

    def _rank(self, text: str) -> int:
        number = number_in(text)
        return rank_number(text if number is None else number, self._ranks)

    def read(self, cell: CastCell) -> None:
        meaning, text = cell.meaning, checked_text(cell_text(cell.text), "cell")
        match meaning:
            case "name" | "player":
                self._fields[meaning] = checked_name(" ".join(text.split()), meaning)
            case "balance" | "net_worth":
                self._fields[meaning] = _integer(text)
            case "attribute_origin" | "power_origin":
                self._fields[meaning] = find(text, get_args(Origin), "origin")
            case "talents" | "contacts" | "suit":
                if is_rank(text):
                    raise BadValue(f"{text!r} is a rank, and names belong here.")
                self._names[meaning] += _items(text)
            case "powers" | "allies":
                pairs = map(_name_and_rank, _items(text))
                self._ranked[meaning] += ((name, self._rank(rank)) for name, rank in pairs)
            case "abilities":
                ranks = re.split(r"\s*[,;/]\s*" if re.search("[,;/]", text) else r"\s+", text)
                if len(ranks) != len(ABILITIES):
                    raise BadValue(f"It needs seven ranks, and has {len(ranks)}.")
                self._ranked[meaning] += zip(ABILITIES, map(self._rank, ranks), strict=True)
            case "prior_rolls":
                if len(parts := re.split(r"\s*[:/]\s*", text)) != 2:
                    raise BadValue("Give the rolls' count and their sum, such as 40:2013.")
                self._rolls.update(roll_count=_integer(parts[0]), roll_sum=_integer(parts[1]))
            case "roll_count" | "roll_sum":
                self._rolls[meaning] = _integer(text)
            case _ if meaning == POWER:
                self._ranked["powers"].append((cell.title, self._rank(text)))
            case _ if meaning in (*ABILITIES, RESOURCES):
                self._ranked["abilities"].append((meaning, self._rank(text)))

    def sheet(self) -> OpeningSheet:
        fields: dict[str, Any] = {**self._fields, **self._names}
        for needed in "name", "player":
            if needed not in fields:
                raise BadValue(f"It has no {needed}. Fill that in.")
        for field, what in ("abilities", "ability"), ("powers", "power"), ("allies", "ally"):
            checked_names((name for name, _ in self._ranked[field]), what)
            fields[field] = dict(self._ranked[field])
        if len(self._rolls) == 1:
            raise BadValue("Prior rolls need both their count and their sum.")
        if self._rolls:
            fields["prior_rolls"] = self._rolls["roll_count"], self._rolls["roll_sum"]
        return OpeningSheet(**fields)
