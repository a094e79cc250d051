"""Who can be in a fight, the GM's rulings on them, and initiative."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from plotledger.data.entries import FoeRating
from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.data.fights import ConditionRuled, FoeAdded, FoeLeft, Recovered
from plotledger.ledger import refusals
from plotledger.ledger.games.fights.refusals import (
    FoeNameTaken,
    NoFight,
    NoFoeSheet,
    NothingToRecoverFrom,
    TooManyFoes,
)
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.rules.game import Decider
from plotledger.ledger.text.names import folded, same
from plotledger.projections.games.fights import FightCampaign

MOST_FOES = 100


def name_in_fight(campaign: FightCampaign, who: CharacterId, context: DecisionContext) -> str:
    """The name of a character in play or of a foe in the fight. Anyone else is refused."""
    if (foe := campaign.foes.get(who)) and foe.session:
        return foe.name
    if who not in campaign.characters and (foe := foe or context.foes(who)):
        raise refusals.NotInFight(foe.name, context.entry.on)
    return context.active(campaign, who).name


def check_can_pay(campaign: FightCampaign, who: CharacterId, price: object) -> None:
    if price and who in campaign.foes:
        raise refusals.IsFoe(campaign.name_of(who))


def admit_foe(
    campaign: FightCampaign,
    event: FoeAdded,
    context: DecisionContext,
    kinds: Collection[str],
    uses: Collection[str] = (),
) -> dict[str, FoeRating]:
    """Check that a foe can join the fight, and return his ratings for his game to check."""
    if not (fight := campaign.fights.get(event.session)):
        raise NoFight(event.session, context.entry.on)
    if len(fight.foes) >= MOST_FOES:
        raise TooManyFoes(MOST_FOES)
    # Within a day, a name is all that tells one fight's foe from another's.
    present = (who for each in campaign.fights.values() for who in each.foes)
    today = [who for who in present if campaign.foes[who].on == context.entry.on]
    for who in *campaign.characters, *fight.foes, *today:
        if folded(campaign.name_of(who)) == folded(event.name):
            raise FoeNameTaken(campaign.name_of(who), who)
    if not (context.entry.secret or (context.withheld and context.entry.digest)):
        raise NoFoeSheet()
    for rating in context.entry.foe_ratings.values():
        if rating.kind not in kinds or not {*rating.raises} <= {*uses}:
            raise NoFoeSheet()
    return context.entry.foe_ratings


def _leave(campaign: FightCampaign, event: FoeLeft, context: DecisionContext) -> FoeLeft:
    name = name_in_fight(campaign, event.character, context)
    if event.character not in campaign.foes:
        raise refusals.NotInFight(name, context.entry.on)
    return event


def _rule(
    campaign: FightCampaign, event: ConditionRuled, context: DecisionContext
) -> ConditionRuled:
    name_in_fight(campaign, event.character, context)
    had = same(event.condition, campaign.conditions.get(event.character, ()))
    return replace(event, condition=had or event.condition)


def _recover(campaign: FightCampaign, event: Recovered, context: DecisionContext) -> Recovered:
    name = name_in_fight(campaign, event.character, context)
    # A later correction may leave nothing to recover from, which does no harm.
    if not context.typed:
        return event
    if not campaign.can_recover(event.character):
        raise NothingToRecoverFrom(name)
    had = campaign.conditions.get(event.character, {})
    return replace(
        event, condition=event.condition and context.find(event.condition, had, "condition")
    )


def in_order(event: InitiativeRolled) -> list[CharacterId]:
    """From the highest total down. Format 1 has only the totals to tell by."""
    totals = dict(zip(event.characters, event.totals, strict=False))
    return list(event.order) or sorted(totals, key=lambda who: -totals[who])


def _last_session(campaign: FightCampaign, who: CharacterId) -> int:
    if who in campaign.foes:
        return campaign.foes[who].session
    played = campaign.characters[who].last_session
    return played[1] if played else 0


def decide_initiative(
    campaign: FightCampaign,
    event: InitiativeRolled,
    context: DecisionContext,
    sides: int,
    total: Callable[[CharacterId, int], int],
) -> InitiativeRolled:
    if not len(event.dice) == len({*event.characters}) == len(event.characters):
        raise refusals.WrongDiceCount(len({*event.characters}), sides, len(event.dice))
    faces = dict(zip(event.characters, event.dice, strict=True))
    if context.typed and (fight := campaign.fights.get(event.session)):
        faces |= {who: 0 for who in fight.foes if who not in faces}
    faces = dict(sorted(faces.items(), key=lambda each: each[0] in campaign.foes))
    for who, face in faces.items():
        name = name_in_fight(campaign, who, context)
        if _last_session(campaign, who) != event.session:
            raise refusals.SessionOver(name, event.session)
        [faces[who]] = context.throw((face,) if face else (), not face, 1, sides)
    totals = {who: total(who, face) for who, face in faces.items() if not campaign.is_hidden(who)}
    cast = tuple(totals[who] for who in faces if who not in campaign.foes)
    event = replace(event, characters=tuple(faces), dice=tuple(faces.values()), totals=cast)
    # An entry of format 1 has no order and no foes, and must come out as it was stored.
    if not (context.typed or event.order or len(cast) < len(faces)):
        return event
    order = sorted(totals, key=lambda who: -totals[who])
    # Where a foe's total cannot be seen, his place has to be taken on trust.
    for place, who in enumerate(event.order):
        if who in faces and who not in totals and who not in order:
            order.insert(place, who)
    order += [who for who in faces if who not in order]
    return replace(event, order=tuple(order), out=tuple(filter(campaign.is_out, order)))


FIGHT_DECIDERS: list[Decider[FightCampaign]] = [
    Decider(FoeLeft, _leave),
    Decider(ConditionRuled, _rule),
    Decider(Recovered, _recover),
]
