"""What a game tells the table prompt about its rolls, and the steps that the games share."""

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from plotledger.ledger import BadValue, matching, refusals
from plotledger.ledger.reports import GameSheet

# In the games with foes, the word before a roll's target.
AGAINST = "vs"


class ShortRoll(Struct):
    """A roll as it was typed at the table prompt."""

    character: str
    sheet: GameSheet
    # The words that say what is rolled, which may be cut short.
    names: list[str] = []
    # The words that are digits and commas.
    dice: list[str] = []
    # The words that start with a sign, such as +2.
    marks: list[str] = []
    # No other roll shares its line, so its command can ask questions.
    alone: bool = True
    # Who was named after `AGAINST`.
    target: str = ""

    @property
    def faces(self) -> list[str]:
        return " ".join(self.dice).replace(",", " ").split()

    @property
    def target_option(self) -> list[str]:
        return [f"--against={self.target}"] if self.target else []


class Shorthand(Struct, frozen=True):
    """How a game's rolls are typed at the table prompt."""

    # What a character can roll, each with what kind of thing it is.
    names: Callable[[GameSheet], dict[str, str]]
    # The words of the command that a roll stands for.
    command: Callable[[ShortRoll], list[str]]
    # Lines for `help`, and what each does.
    examples: dict[str, str]


def full_name(typed: str, names: Collection[str]) -> str:
    """The name that `typed` is short for. If there is none, the command will refuse it."""
    if len(found := matching(typed, names)) > 1:
        raise refusals.AmbiguousName(typed, found)
    return found[0] if found else typed


def dice_words(option: str, faces: Sequence[str]) -> list[str]:
    return [f"{option}={','.join(faces)}"] if faces else []


def d6_faces(words: Sequence[str]) -> str:
    """The faces as one string. A d6 has one digit, so no separator is needed."""
    return "".join(words).replace(",", "")


def unknown_mark(mark: str) -> BadValue:
    return BadValue(f"{mark[:40]!r} means nothing in a roll. Type `help` for examples.")
