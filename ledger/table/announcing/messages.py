"""An announcement's lines as a few Discord messages that end with its seal."""

import re
from collections.abc import Iterable

from plotledger.ledger.text.chat import code_blocks, sealed
from plotledger.ledger.text.report import Seal

MOST_MESSAGES = 6
LEFT_OUT = "The rest is too long to post. It is in the book."
QUOTED_SEAL = re.compile(r"(?i)(?<=[0-9]-[0-9a-f]{8})[0-9a-f]{56}")


def messages(lines: Iterable[str], seal: str = "") -> list[str]:
    """The seal is the last line, and any other is cut short so that none can pass for it."""
    found = code_blocks(QUOTED_SEAL.sub("…", line) for line in lines)
    if len(found) > MOST_MESSAGES:
        found[MOST_MESSAGES - 1 :] = [LEFT_OUT]
    return sealed(found, Seal(seal)) if seal else found
