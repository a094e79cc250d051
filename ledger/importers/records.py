"""What the readers find in files."""

from datetime import datetime

from msgspec import Struct

from plotledger.ledger.text.names import folded

# The formats whose rolls have no id, or the same dice as another format's.
TABLE, FOUNDRY, FOUNDRY_TEXT = "table", "foundry", "foundry-text"

# Three scores, in which None marks a category that was left blank.
Answer = tuple[int | None, ...]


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

    # The file and the row, for messages.
    where: str
    # None if the file does not say.
    session: int | None
    rater: str
    # By character.
    ballots: dict[str, Answer]
