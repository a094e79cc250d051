"""An announcement's lines as a few Discord messages that end with its seal."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from plotledger.ledger.refusals import PostReplaced
from plotledger.ledger.text.chat import code_blocks, sealed
from plotledger.ledger.text.report import Seal

MOST_MESSAGES = 6
LEFT_OUT = "The rest is too long to post. It is in the book."
NOTICE = "Discord refused a message about the book here. Ask the GM what it said."
SEAL_LINE = re.compile(r"(?m)^Seal: \S+\Z")
QUOTED_SEAL = re.compile(r"(?i)(?<=[0-9]-[0-9a-f]{8})[0-9a-f]{56}")


class Message(Struct, frozen=True):
    # The last entry of the commit that it tells of.
    commit: int
    # It is message `part` of that commit's `parts`, from 1.
    part: int
    parts: int
    content: str
    # If Discord refused the message, its text. `content` is then the notice that replaced it.
    refused: str = ""

    def stand_ins(self) -> list[Message]:
        """What to try if Discord refuses its words: a notice with any seal, and then without."""
        notice = replace(self, content=NOTICE, refused=self.content)
        seal = SEAL_LINE.search(self.content)
        return [replace(notice, content=f"{NOTICE}\n{seal[0]}"), notice] if seal else [notice]

    def warning(self) -> PostReplaced:
        """What the GM has to be told about a stand-in."""
        lacks_seal = bool(SEAL_LINE.search(self.refused)) and self.content == NOTICE
        return PostReplaced(self.commit, self.refused, lacks_seal)


def messages(lines: Iterable[str], seal: str = "") -> list[str]:
    """The seal is the last line, and any other is cut short so that none can pass for it."""
    found = code_blocks(QUOTED_SEAL.sub("…", line) for line in lines)
    if len(found) > MOST_MESSAGES:
        found[MOST_MESSAGES - 1 :] = [LEFT_OUT]
    return sealed(found, Seal(seal)) if seal else found
