"""The short form of rolls: a character, what they roll, the dice, and then the next character."""

from collections.abc import Collection

from msgspec.structs import replace

from plotledger.cli.games.shorthand import AGAINST, ShortRoll
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.ledger import BadValue, same

# No name on a sheet has more words than this.
MOST_WORDS = 12


def _take_name(words: list[str], names: Collection[str]) -> str:
    """The next word, or several if they spell a whole name, as Agent 13 does."""
    runs = range(min(len(words), MOST_WORDS), 1, -1)
    count = next((count for count in runs if same(" ".join(words[:count]), names)), 1)
    name, words[:count] = " ".join(words[:count]), []
    return name


def is_dice(word: str) -> bool:
    return word.replace(",", "").isdecimal()


def _is_mark(word: str) -> bool:
    return word.startswith(("+", "-"))


def is_against(word: str, table: OpenTable) -> bool:
    return word.lower() == AGAINST and table.session.view.game.has_fights


def take_character(words: list[str], table: OpenTable) -> str:
    everyone = table.session.view.campaign.characters.values()
    names = [name for each in everyone for name in (each.name, each.player)]
    typed = _take_name(words, [*names, *table.session.foes.values()])
    character = table.session.character(typed)
    is_unclear = words[1:] and is_dice(words[0]) and words[0] in character.split()[1:]
    if is_unclear and not same(typed, [character]):
        raise BadValue(f"{words[0]} could be a die, or part of {character}. Type the name in full.")
    return character


def _take_roll(words: list[str], table: OpenTable) -> ShortRoll:
    character = take_character(words, table)
    roll = ShortRoll(character, table.session.sheet(character))
    while words:
        if is_dice(words[0]):
            roll.dice.append(words.pop(0))
        elif _is_mark(words[0]):
            roll.marks.append(words.pop(0).lower())
        elif is_against(words[0], table) and words[1:] and not roll.target:
            del words[0]
            roll.target = take_character(words, table)
        elif roll.dice:
            break
        else:
            roll.names.append(_take_name(words, table.shorthand.names(roll.sheet)))
    if not (roll.names or roll.dice or roll.marks or roll.target):
        raise BadValue(f"What did {character} roll? Type `help` for examples.")
    return roll


def rolls_in(words: list[str], table: OpenTable) -> list[list[str]]:
    """Each roll as the words of its command."""
    if is_dice(words[0]):
        raise BadValue(f"A line starts with a character or a command, not with {words[0]}.")
    rest, rolls = list(words), []
    while rest:
        rolls.append(_take_roll(rest, table))
    return [table.shorthand.command(replace(each, alone=len(rolls) == 1)) for each in rolls]
