"""The events by which players ask and dispute, and by which the GM answers."""

from typing import Any, Literal

from plotledger.data.events import Line, Personal, PlayerId, Record

AnswerKind = Literal["approved", "declined", "settled", "withdrawn"]


class InboxEvent(Personal, frozen=True):
    """It changes no figure. Whatever follows from it is an entry of its own."""

    def needs_format_2(self) -> bool:
        return True


class Raised(InboxEvent, frozen=True, kw_only=True):
    """Something that waits for the GM's answer."""

    # The player who sent it. Empty where that is the same as the entry's author.
    player_id: PlayerId = ""


class Requested(Raised, frozen=True, tag="request"):
    """A player asked for something that needs the GM's consent."""

    # In words, such as "the contact Mags".
    what: str
    # The command that an approval runs, as its JSON has it.
    command: dict[str, Any]
    # The price on the day of asking.
    quoted: tuple[Line, ...] = ()


class Figures(Record, frozen=True):
    """An entry or a month in words, and what it did to one character's balance."""

    about: str
    lines: tuple[Line, ...] = ()


class Disputed(Raised, frozen=True, tag="dispute"):
    """A player objected to an entry, or else to a month."""

    text: str
    # As they stood when the dispute was opened.
    figures: Figures
    entry: int = 0
    month: str = ""


class Answered(InboxEvent, frozen=True, tag="answer"):
    """A request or a dispute was answered. The entry's reason has the GM's words.

    What an approval grants is the very next entry.
    """

    number: int
    verdict: AnswerKind
