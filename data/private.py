"""What a ledger keeps outside its chain, for the GM alone. Unlike entries, these change.

Scores are in the box and names are in the register, and the two are never stored side by side.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from plotledger.data.entries import Ballots
from plotledger.data.events import CharacterId, PlayerId

# A character stands for whoever played it in the session, so that no corrected name lets a player
# vote again. Text is the name of a guest, or a label for an anonymous answer.
Voter = CharacterId | str

# What the chain says in place of a rating's own reason.
PUBLIC_REASON = "Ballots were added or corrected"

# The scores that are not yet entries, by session and character. They have no salt.
Box = dict[int, dict[CharacterId, Ballots]]


class Remark(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The words that were typed with some ratings or foes, and may well give one away."""

    entries: Annotated[tuple[int, ...], Meta(min_length=1)]
    note: str = ""
    reason: str = ""


class Register(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Which peers have voted. Each list is sorted, so that it says nothing of who came when."""

    # Those whose scores are in the box, by session and character.
    waiting: dict[int, dict[CharacterId, list[Voter]]] = {}
    # Those whose scores are in a rating, by the number of the version that they went into.
    counted: dict[int, list[Voter]] = {}
    # What each nickname was mapped to, by its folded form. A player is there by her id.
    nicknames: dict[str, str] = {}
    # The session that each late answer to a form was taken for, by its time and its rater.
    late: dict[str, int] = {}
    remarks: list[Remark] = []
    # How often each session's box has been reset, by which a form from before then is known.
    resets: dict[int, int] = {}

    def remarks_by_entry(self) -> dict[int, Remark]:
        return {number: each for each in self.remarks for number in each.entries}


Role = Literal["gm", "player", "guest"]


class Seat(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whom a link lets in. A player's seat is not a character's, so it follows a handover."""

    role: Role
    name: str
    # A guest's one session.
    session: int = 0
    # A player's. Empty where it is the same as `name`.
    player_id: PlayerId = ""

    @property
    def identity(self) -> str:
        """What stays the same when a player is renamed."""
        return self.player_id or self.name


class Seats(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A link is known only by the SHA-256 of its token."""

    links: dict[str, Seat] = {}
    # Kept so that no form which is sent again can bring one back.
    revoked: list[str] = []
