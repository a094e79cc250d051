"""The Plot game's commands, for `Ledger.write`. Characters and traits are given by name."""

from plotledger.data.entries import Scores
from plotledger.data.games.plot import Origin, Possession, Quotable
from plotledger.ledger.games.plot.commands.ballots import CloseBox, Rate, ResetBox, Vote
from plotledger.ledger.games.plot.commands.characters import AddCharacter, Hinder, Story
from plotledger.ledger.games.plot.commands.months import Award, CloseMonth
from plotledger.ledger.games.plot.commands.purchases import (
    Advance,
    BuyAlly,
    BuyContact,
    BuyPower,
    BuyTalent,
)
from plotledger.ledger.games.plot.commands.rolls import (
    AttemptStunt,
    FeatCommand,
    Roll,
    SpendAfterRoll,
    roll,
    spend_after_roll,
)
from plotledger.ledger.games.plot.sheets import OpeningSheet, StuntSoFar, read_sheet
from plotledger.ledger.games.plot.twins import TwinsTaken

# The names that the manual uses. Calling one makes the command, with its fields as arguments.
add_character = AddCharacter
advance = Advance
award = Award
buy_ally = BuyAlly
buy_contact = BuyContact
buy_power = BuyPower
buy_talent = BuyTalent
close_box = CloseBox
close_month = CloseMonth
hinder = Hinder
rate = Rate
reset_box = ResetBox
story = Story
stunt = AttemptStunt
vote = Vote

__all__ = [
    "AddCharacter",
    "Advance",
    "AttemptStunt",
    "Award",
    "BuyAlly",
    "BuyContact",
    "BuyPower",
    "BuyTalent",
    "CloseBox",
    "CloseMonth",
    "FeatCommand",
    "Hinder",
    "OpeningSheet",
    "Origin",
    "Possession",
    "Quotable",
    "Rate",
    "ResetBox",
    "Roll",
    "Scores",
    "SpendAfterRoll",
    "Story",
    "StuntSoFar",
    "TwinsTaken",
    "Vote",
    "add_character",
    "advance",
    "award",
    "buy_ally",
    "buy_contact",
    "buy_power",
    "buy_talent",
    "close_box",
    "close_month",
    "hinder",
    "rate",
    "read_sheet",
    "reset_box",
    "roll",
    "spend_after_roll",
    "story",
    "stunt",
    "vote",
]
