"""The Plot game on the command line."""

from plotledger.cli.games import GameCommands
from plotledger.cli.games.plot import ballots, characters, imports, months, purchases, rolls
from plotledger.cli.games.plot.shorthand import SHORTHAND
from plotledger.cli.games.plot.ways_out import way_out

COMMANDS = GameCommands(
    add_character=characters.add,
    commands={
        "Play": [
            ballots.rate,
            ballots.box,
            rolls.roll,
            months.award,
            purchases.buy,
            rolls.stunt,
            characters.story,
            characters.hinder,
            imports.imports,
            imports.ballot,
            months.month,
        ],
        "Look": [rolls.dice, rolls.stunts],
        "Correct and prove": [months.explain],
    },
    way_out=way_out,
    shorthand=SHORTHAND,
)
