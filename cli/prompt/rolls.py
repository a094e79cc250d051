"""The short form of rolls: a character, what they roll, the dice, and then the next character."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from plotledger.cli.games import ShortRoll
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.ledger import BadValue, reports, same

# No name on a sheet has more words.
LONGEST_NAME = 12


def _take_name(words: list[str], names: Collection[str]) -> str:
    """The next word, or several if they spell a whole name, as Agent 13 does."""
    runs = range(min(len(words), LONGEST_NAME), 1, -1)
    count = next((count for count in runs if same(" ".join(words[:count]), names)), 1)
    name, words[:count] = " ".join(words[:count]), []
    return name


def is_dice(word: str) -> bool:
    return word.replace(",", "").isdecimal()


def _is_mark(word: str) -> bool:
    return word.startswith(("+", "-"))


def _take_roll(words: list[str], table: OpenTable) -> ShortRoll:
    session = table.session
    everyone = [each.name for each in session.view.campaign.characters.values()]
    character = session.character(_take_name(words, everyone))
    roll = ShortRoll(character, reports.sheet(session.view, character).own)
    while words:
        if is_dice(words[0]):
            roll.dice.append(words.pop(0))
        elif _is_mark(words[0]):
            roll.marks.append(words.pop(0).lower())
        elif roll.dice:
            break
        else:
            roll.names.append(_take_name(words, table.shorthand.names(roll.sheet)))
    if not (roll.names or roll.dice or roll.marks):
        raise BadValue(f"What did {character} roll? Type `help` for examples.")
    return roll


def rolls_in(words: list[str], table: OpenTable) -> Iterator[list[str]]:
    """Each roll as the words of its command. Options at the end go to the last one."""
    short = list(takewhile(lambda word: not word.startswith("--"), words))
    options = words[len(short) :]
    if is_dice(short[0]):
        raise BadValue(f"A line starts with a character or a command, not with {short[0]}.")
    while short:
        name, *rest = table.shorthand.command(_take_roll(short, table))
        yield [name, *([] if short else options), *rest]
