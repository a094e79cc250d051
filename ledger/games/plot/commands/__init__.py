"""The Plot game's commands, for `Ledger.write`. Characters and traits are given by name."""

from plotledger.data.entries import Scores
from plotledger.data.games.plot import Origin, Possession, Quotable
from plotledger.ledger.games.plot.commands.characters import AddCharacter, Hinder, Story
from plotledger.ledger.games.plot.commands.months import Award, CloseMonth, Rate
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
    may_spend_more,
    roll,
    spend_after_roll,
)
from plotledger.ledger.games.plot.sheets import OpeningSheet, StuntSoFar, read_sheet

# A command whose fields are its arguments is made by calling its class, under the manual's name.
add_character = AddCharacter
advance = Advance
award = Award
buy_ally = BuyAlly
buy_contact = BuyContact
buy_power = BuyPower
buy_talent = BuyTalent
close_month = CloseMonth
hinder = Hinder
rate = Rate
story = Story
stunt = AttemptStunt

__all__ = [
    "AddCharacter",
    "Advance",
    "AttemptStunt",
    "Award",
    "BuyAlly",
    "BuyContact",
    "BuyPower",
    "BuyTalent",
    "CloseMonth",
    "FeatCommand",
    "Hinder",
    "OpeningSheet",
    "Origin",
    "Possession",
    "Quotable",
    "Rate",
    "Roll",
    "Scores",
    "SpendAfterRoll",
    "Story",
    "StuntSoFar",
    "add_character",
    "advance",
    "award",
    "buy_ally",
    "buy_contact",
    "buy_power",
    "buy_talent",
    "close_month",
    "hinder",
    "may_spend_more",
    "rate",
    "read_sheet",
    "roll",
    "spend_after_roll",
    "story",
    "stunt",
]
