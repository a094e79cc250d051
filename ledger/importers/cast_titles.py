"""What the titles in a spreadsheet of characters mean."""

import re

from plotledger.data.games.plot import ABILITIES, RESOURCES
from plotledger.ledger.importers.tables import REMARK, plain_title

# Meanings that are no field of a sheet: one power that the title names, the rank of what is in
# the column before, something that the ledger does not keep, and a title that is not known.
POWER, RANK, NOT_KEPT, UNKNOWN = "power", "rank", "not kept", "unknown"
# These may take several columns, such as Power 1 and Power 2.
LISTS = ("powers", "talents", "contacts", "allies", "suit")
_SHORT = ("fig, fgt", "agi, agl", "str", "end", "rea, rsn", "int, itu", "psy")
_TITLES = {
    "name": "name, character, character name, hero, hero name, pc",
    "player": "player, player name, players name, played by",
    **{
        name: f"{name}, {name[0]}, {name[0]} {name}, {short}".lower()
        for name, short in zip(ABILITIES, _SHORT, strict=True)
    },
    "abilities": "faserip, f a s e r i p, abilities",
    RESOURCES: "resources, resource, res",
    "powers": "powers, power, power name, superpowers, super powers",
    "talents": "talents, talent, skills, skill, languages, language",
    "contacts": "contacts, contact",
    "allies": "allies, ally",
    "suit": "suit, power suit",
    "balance": "balance, plot, plot balance, plot points, current plot, plot in hand",
    "net_worth": "net worth, networth, plot net worth",
    "prior_rolls": "prior rolls",
    "roll_count": "rolls, roll count, prior roll count, prior rolls count, number of rolls",
    "roll_sum": "roll sum, roll total, prior roll sum, prior rolls sum, sum of rolls",
    "attribute_origin": "attribute origin, attributes origin",
    "power_origin": "power origin, powers origin",
    RANK: "rank, power rank, ally rank, ally resources",
    NOT_KEPT: "health, karma, popularity, pop, age, height, weight, number, id",
}
MEANINGS = {title: meaning for meaning, titles in _TITLES.items() for title in titles.split(", ")}
# What stands in the corner of a table whose first row or column has the names.
CORNERS = ("", "trait", "traits", "stat", "stats", "ability", "abilities", "attribute", "cast")
# In brackets after a figure's title, these leave its meaning as it is.
HARMLESS = ("rank", "number", "rank number", "current", "now", "points", "plot")
NAMED_POWER = re.compile(r"power ?[:–-] ?([^\W\d].*)|(.+?) ?\(power\)", re.I)


def power_in(title: str) -> str:
    """The name in "Power: Flight" or "Flight (power)", or else nothing."""
    found = NAMED_POWER.fullmatch(title[:300])
    return found[1] or found[2] if found else ""


def _is_qualified(title: str, meaning: str) -> bool:
    """Plot (spent) is no balance, and Strength (in suit) may not be the character's own."""
    remarks = map(plain_title, re.findall(r"\(([^()]*)\)", title[:300]))
    is_figure = meaning in (*ABILITIES, RESOURCES, "balance", "net_worth")
    return is_figure and any(
        MEANINGS.get(each) != meaning and each not in HARMLESS for each in remarks
    )


def meaning_of(title: str) -> str:
    if meaning := MEANINGS.get(words := plain_title(title)):
        # A power may be called Contact, or Fighting Spirit.
        if title.lower().endswith("(power)"):
            return POWER
        return UNKNOWN if _is_qualified(title, meaning) else meaning
    unnumbered = " ".join(re.sub(r"(?:\bnumber )?[0-9]+", " ", words).split())
    if (meaning := MEANINGS.get(unnumbered, UNKNOWN)) in (*LISTS, RANK):
        return meaning
    return POWER if power_in(title) else NOT_KEPT if REMARK.search(words) else UNKNOWN
