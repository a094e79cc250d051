"""The Plot game on the command line."""

from plotledger.cli.games import Face
from plotledger.cli.games.plot import (
    characters,
    dice,
    explain,
    imports,
    months,
    play,
    sheets,
    wording,
)

FACE = Face(
    add_character=characters.add,
    commands={
        "Play": [
            play.rate,
            play.roll,
            play.award,
            play.buy,
            play.stunt,
            characters.story,
            characters.hinder,
            imports.imports,
            imports.ballot,
            months.month,
        ],
        "Look": [dice.dice, sheets.stunts],
        "Correct and prove": [explain.explain],
    },
    describe=wording.describe,
    sheet=sheets.sheet,
    details=wording.details,
    closing=months.closed_without,
    sections={
        "Payouts": months.page_section,
        "Stunts": sheets.stunts_report,
        "Dice": dice.everyone,
    },
    charts={"Dice": dice.CHART},
)
