"""Initiative, for the games that add a die to a figure from the sheet."""

from collections.abc import Callable

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.ledger import refusals
from plotledger.ledger.commands import RollInitiative
from plotledger.ledger.rules.context import DecisionContext
from plotledger.projections.campaign import Campaign

roll_initiative = RollInitiative


def decide_initiative(
    campaign: Campaign,
    event: InitiativeRolled,
    context: DecisionContext,
    sides: int,
    total: Callable[[CharacterId, int], int],
) -> InitiativeRolled:
    if len(event.dice) != len(event.characters):
        raise refusals.WrongDiceCount(len(event.characters), sides, len(event.dice))
    dice = list[int]()
    for character, face in zip(event.characters, event.dice, strict=True):
        played = context.active(campaign, character).last_session
        if not played or played[1] != event.session:
            raise refusals.SessionOver(campaign.name_of(character), event.session)
        dice += context.throw((face,) if face else (), not face, 1, sides)
    totals = tuple(map(total, event.characters, dice, strict=True))
    return replace(event, dice=tuple(dice), totals=totals)
