"""What the readers find in files."""

from datetime import datetime

from msgspec import Struct

from plotledger.ledger.text.names import folded

# The formats whose rolls have no id, or the same dice as another format's.
TABLE, FOUNDRY, FOUNDRY_TEXT = "table", "foundry", "foundry-text"

# What a sheet of ballots may say in place of the GM's name, and of a name that is kept back.
PRODUCER_NAMES = ("producer", "gm", "the producer", "the gm", "game master", "gamemaster")
NO_NAMES = ("", "anonymous", "anon", "player", "a player", "peer", "a peer")

# Three scores, in which None marks a category that was left blank.
Answer = tuple[int | None, ...]


def is_filled(answer: Answer) -> bool:
    """Whether it has any score at all."""
    return answer.count(None) < len(answer)


class FoundRoll(Struct, frozen=True, gc=False):
    """One natural d100."""

    # The kind of file that it is from.
    format: str
    # The record's id and the die's position in it. Empty if the format has no ids.
    id: str
    # Empty if the format has only names.
    account: str
    # What the roller was called there.
    names: tuple[str, ...]
    # In the campaign's zone, if it has no zone of its own.
    time: datetime
    natural: int

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def roller(self) -> str:
        return self.account or f"name:{folded(self.name)}"


class Response(Struct, frozen=True):
    """What one rater handed in at once: one ballot, or a form's whole grid."""

    # The file or its worksheet, and the row there.
    sheet: str
    row: int
    # None if the file does not say.
    session: int | None
    # Empty if it has no name.
    rater: str
    # By the words that name the character, which may differ from category to category.
    ballots: dict[str, Answer]
    # When it was handed in, as the file spells it.
    timestamp: str = ""
    # What it says of its session instead of a number, which should be the date.
    played_on: str = ""
    # What is wrong with its cells, which matters only if it is to be imported.
    problems: tuple[str, ...] = ()

    @property
    def where(self) -> str:
        return f"{self.sheet}, row {self.row}"


class CastCell(Struct, frozen=True):
    """One filled cell of a character's, in a spreadsheet."""

    # What its title means. See `cast_titles`.
    meaning: str
    title: str
    text: str


class CastMember(Struct, frozen=True):
    # Such as "cast.csv, row 3".
    place: str
    cells: list[CastCell]


class CastFile(Struct, frozen=True):
    name: str
    members: list[CastMember]
    # The rows and sheets that hold no character.
    left_out: list[str]
