"""The Plot game's commands, for `Ledger.write`. Characters and traits are given by name."""

from plotledger.data.entries import Scores as Scores
from plotledger.data.games.plot import Origin as Origin
from plotledger.data.games.plot import Possession as Possession
from plotledger.data.games.plot import Quotable as Quotable
from plotledger.ledger.games.plot.commands.ballots import CloseBox as CloseBox
from plotledger.ledger.games.plot.commands.ballots import Rate as Rate
from plotledger.ledger.games.plot.commands.ballots import ResetBox as ResetBox
from plotledger.ledger.games.plot.commands.ballots import Vote as Vote
from plotledger.ledger.games.plot.commands.characters import AddCharacter as AddCharacter
from plotledger.ledger.games.plot.commands.characters import Hinder as Hinder
from plotledger.ledger.games.plot.commands.characters import Story as Story
from plotledger.ledger.games.plot.commands.months import Award as Award
from plotledger.ledger.games.plot.commands.months import CloseMonth as CloseMonth
from plotledger.ledger.games.plot.commands.purchases import Advance as Advance
from plotledger.ledger.games.plot.commands.purchases import BuyAlly as BuyAlly
from plotledger.ledger.games.plot.commands.purchases import BuyContact as BuyContact
from plotledger.ledger.games.plot.commands.purchases import BuyPower as BuyPower
from plotledger.ledger.games.plot.commands.purchases import BuyTalent as BuyTalent
from plotledger.ledger.games.plot.commands.rolls import AttemptStunt as AttemptStunt
from plotledger.ledger.games.plot.commands.rolls import FeatCommand as FeatCommand
from plotledger.ledger.games.plot.commands.rolls import Roll as Roll
from plotledger.ledger.games.plot.commands.rolls import SpendAfterRoll as SpendAfterRoll
from plotledger.ledger.games.plot.commands.rolls import roll as roll
from plotledger.ledger.games.plot.commands.rolls import spend_after_roll as spend_after_roll
from plotledger.ledger.games.plot.sheets import OpeningSheet as OpeningSheet
from plotledger.ledger.games.plot.sheets import StuntSoFar as StuntSoFar
from plotledger.ledger.games.plot.sheets import read_sheet as read_sheet
from plotledger.ledger.games.plot.twins import TwinsTaken as TwinsTaken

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
