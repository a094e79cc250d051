"""Who is in each fight, in what order, and what the GM has ruled about them."""

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, InitiativeRolled, SessionHeld
from plotledger.data.fights import ConditionRuled, FoeAdded, FoeLeft, Recovered
from plotledger.projections.campaign import Campaign, Foe
from plotledger.projections.folds import Fold


class Fight(Struct):
    """A session's fight. It lasts until any of its cast begins another session."""

    cast: list[CharacterId]
    foes: list[CharacterId] = field(default_factory=list)
    # The latest roll of initiative.
    initiative: InitiativeRolled | None = None

    @property
    def fighters(self) -> list[CharacterId]:
        return [*self.cast, *self.foes]


class FightCampaign(Campaign):
    """The state of a game that has fights. Each such game extends these methods."""

    # By session.
    fights: dict[int, Fight] = field(default_factory=dict)
    # Each one's conditions, and for each whether it stops them from acting.
    conditions: dict[CharacterId, dict[str, bool]] = field(default_factory=dict)

    def is_hidden(self, who: CharacterId) -> bool:
        return who in self.foes and self.foes[who].is_hidden

    def is_out(self, who: CharacterId) -> bool:
        """Whether someone cannot act."""
        return any(self.conditions.get(who, {}).values())

    def can_recover(self, who: CharacterId) -> bool:
        return bool(self.conditions.get(who))

    def recover(self, who: CharacterId) -> None:
        self.conditions.pop(who, None)

    def leave_fight(self, who: CharacterId) -> None:
        """Forget all that lasts only as long as a fight, which for a foe includes his sheet."""
        self.recover(who)
        if who in self.foes:
            self.foes[who].session = 0


def _begun(campaign: FightCampaign, event: SessionHeld, _: Entry) -> None:
    fight, fights = Fight(list(event.characters)), campaign.fights
    for number in [each for each in fights if not {*fights[each].cast}.isdisjoint(fight.cast)]:
        ended = fights.pop(number)
        fight.foes += ended.foes
        fight.initiative = ended.initiative or fight.initiative
    for who in fight.foes:
        campaign.foes[who].session = event.session
    for who in () if event.same_fight else fight.fighters:
        campaign.leave_fight(who)
    fights[event.session] = fight if event.same_fight else Fight(fight.cast)


def _foe_added(campaign: FightCampaign, event: FoeAdded, entry: Entry) -> None:
    campaign.foes[entry.original] = Foe(event.name, entry.on, event.session, not entry.secret)
    campaign.fights[event.session].foes.append(entry.original)


def _foe_left(campaign: FightCampaign, event: FoeLeft, _: Entry) -> None:
    campaign.fights[campaign.foes[event.character].session].foes.remove(event.character)
    campaign.leave_fight(event.character)


def _rolled(campaign: FightCampaign, event: InitiativeRolled, _: Entry) -> None:
    if fight := campaign.fights.get(event.session):
        fight.initiative = event


def _ruled(campaign: FightCampaign, event: ConditionRuled, _: Entry) -> None:
    campaign.conditions.setdefault(event.character, {})[event.condition] = event.out


def _recovered(campaign: FightCampaign, event: Recovered, _: Entry) -> None:
    if event.condition:
        campaign.conditions.get(event.character, {}).pop(event.condition, None)
    else:
        campaign.recover(event.character)


FIGHT_FOLDS: list[Fold[FightCampaign]] = [
    Fold(SessionHeld, _begun),
    Fold(FoeAdded, _foe_added),
    Fold(FoeLeft, _foe_left),
    Fold(InitiativeRolled, _rolled),
    Fold(ConditionRuled, _ruled),
    Fold(Recovered, _recovered),
]
