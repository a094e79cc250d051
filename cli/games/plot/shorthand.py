"""The Plot game's rolls at the table prompt."""

import re

from plotledger.cli.games.shorthand import Shorthand, ShortRoll, full_name, unknown_mark
from plotledger.ledger import BadValue
from plotledger.ledger.games.plot.reports import PlotSheet
from plotledger.ledger.reports import GameSheet

STUNT = "stunt"


def _names(sheet: GameSheet) -> dict[str, str]:
    assert isinstance(sheet, PlotSheet)
    return {row.name: row.rank for row in sheet.rows} | dict.fromkeys(sheet.stunts_under_way, STUNT)


def _options(marks: list[str]) -> list[str]:
    options = {}
    for mark in marks:
        if re.fullmatch(r"\+[0-9]*", mark):
            option, value = "--spend", mark
        elif re.fullmatch(r"[-+][0-9]+cs", mark):
            option, value = "--shift", mark.removesuffix("cs")
        else:
            raise unknown_mark(mark)
        if option in options:
            raise BadValue(f"A roll takes one {option[2:]}, and {mark} is a second.")
        options[option] = value
    return [f"{option}={value}" for option, value in options.items()]


def _command(roll: ShortRoll) -> list[str]:
    names, options = _names(roll.sheet), _options(roll.marks)
    name = full_name(" ".join(roll.names), names)
    has_plot = any(each.startswith("--spend") for each in options)
    if not roll.alone and ("+" in roll.marks or (has_plot and not roll.dice)):
        raise BadValue("Plot is announced on a line of its own, since there is more to decide.")
    if names.get(name) == STUNT:
        dice = (f"--roll={die}" for die in roll.faces)
        return ["stunt", roll.character, name, *options, *dice]
    trait = [f"--trait={name}"] * bool(name)
    return ["roll", roll.character, *roll.faces, *options, *trait]


SHORTHAND = Shorthand(
    _names,
    _command,
    {
        "nova 57 12 basalt 33": "Bare rolls",
        "nova flight 57": "A FEAT, or another try at a stunt",
        "nova flight": "The same, with the program's die",
        "nova flight +": "Announce Plot, see the die, then add more",
        "nova flight 57 +2": "A FEAT with 2 Plot in all",
        "nova flight 57 -1cs": "A FEAT with a column shift",
        "stunt nova Dive --power flight": "A new stunt. --roll 96 gives the die",
    },
)
