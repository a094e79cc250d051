"""The events of a fight, which the three smaller games share.

Where one of a game's events has a `character`, that may be a foe's id: the number of his entry.
"""

from plotledger.data.events import Event, Personal

# What the chain says in place of the reason that was typed with a foe, which may well quote him.
FOE_REASON = "A foe was entered or corrected"
# The one condition that always stops someone from acting.
DOWN = "down"


class FoeAdded(Event, frozen=True, tag="foe"):
    """An opponent entered a session's fight. His ratings are the entry's secret."""

    session: int
    name: str

    def needs_format_2(self) -> bool:
        return True


class FightEvent(Personal, frozen=True):
    """It is about a character or a foe, and changes no balance."""

    def needs_format_2(self) -> bool:
        return True


class FoeLeft(FightEvent, frozen=True, tag="foe-left"):
    """A foe is no longer in the fight."""


class ConditionRuled(FightEvent, frozen=True, tag="condition"):
    """The GM ruled that someone is stunned, say."""

    condition: str
    # They cannot act while it lasts.
    out: bool = False


class Recovered(FightEvent, frozen=True, tag="recovery"):
    """The GM ruled that a condition is over."""

    # Empty for all of them.
    condition: str = ""
