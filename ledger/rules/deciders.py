"""The rules that hold in every game."""

from collections.abc import Iterable

from msgspec.structs import replace

from plotledger.data.events import (
    CharacterId,
    Event,
    Granted,
    HandedOver,
    Joined,
    Line,
    Opened,
    PlayerId,
    PlayerRenamed,
    Renamed,
    Retired,
    Returned,
    RuleSet,
    SessionHeld,
    Spent,
    Transferred,
    Voided,
)
from plotledger.data.inbox import Answered, AnswerKind, Disputed, InboxEvent, Requested
from plotledger.ledger import refusals
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.rules.game import Decider
from plotledger.ledger.rules.settings import checked_rule
from plotledger.ledger.text.names import folded, same
from plotledger.projections.accounts import total
from plotledger.projections.campaign import Campaign, InboxItem

MOST_CHARACTERS = 1000


def accept[E: Event](_campaign: Campaign, event: E, _context: DecisionContext) -> E:
    """The decider of an event that no rule limits."""
    return event


def _open(campaign: Campaign, event: Opened, _: DecisionContext) -> Opened:
    table = type(campaign.rule_table)
    lacking = table.added_since_format_1() if event.format == 1 else {}
    if campaign.opening_rules or {*event.rules, *lacking} != {*table.settings()}:
        raise refusals.BadOpening()
    return replace(event, rules=dict(checked_rule(table, *rule) for rule in event.rules.items()))


def _set_rule(campaign: Campaign, event: RuleSet, _: DecisionContext) -> RuleSet:
    return RuleSet(*checked_rule(type(campaign.rule_table), event.key, event.value))


def _check_free(campaign: Campaign, name: str, owner: CharacterId | None = None) -> None:
    for number, character in campaign.characters.items():
        if number != owner and folded(character.name) == folded(name):
            raise refusals.NameTaken(character.name, number)
    for foe in campaign.foes.values():
        if foe.session and folded(foe.name) == folded(name):
            raise refusals.NameOfFoe(foe.name)


def _player(campaign: Campaign, player: PlayerId) -> PlayerId:
    """One spelling for each player, since dice are counted by player."""
    known = [player for each in campaign.characters.values() for *_, player in each.players]
    return same(player, [*known, *campaign.player_names.renames]) or player


def _with_player[E: Joined | HandedOver](campaign: Campaign, event: E) -> E:
    if event.player_id:
        return replace(event, player_id=_player(campaign, event.player_id))
    return replace(event, player=_player(campaign, event.player))


def join[J: Joined](campaign: Campaign, event: J, _: DecisionContext) -> J:
    if len(campaign.characters) >= MOST_CHARACTERS:
        raise refusals.CampaignFull("characters", MOST_CHARACTERS)
    _check_free(campaign, event.name)
    return _with_player(campaign, event)


def join_at_price[J: Joined](
    campaign: Campaign, event: J, context: DecisionContext, price: Iterable[Line]
) -> J:
    """`price` is that of the sheet, if it is `charged`."""
    event = replace(event, price=tuple(price) if event.charged else ())
    if context.typed and event.price and total(event.price) > event.balance:
        raise refusals.SheetTooDear(event.name, total(event.price), event.balance)
    return join(campaign, event, context)


def _rename(campaign: Campaign, event: Renamed, context: DecisionContext) -> Renamed:
    former = context.member(campaign, event.character).name
    _check_free(campaign, event.name, owner=event.character)
    return replace(event, former=former)


def _hand_over(campaign: Campaign, event: HandedOver, context: DecisionContext) -> HandedOver:
    context.member(campaign, event.character)
    return _with_player(campaign, event)


def _rename_player(campaign: Campaign, event: PlayerRenamed, _: DecisionContext) -> PlayerRenamed:
    player = _player(campaign, event.player_id)
    return replace(event, player_id=player, former=campaign.player_names.now(player))


def _retire(campaign: Campaign, event: Retired, context: DecisionContext) -> Retired:
    character = context.member(campaign, event.character)
    if character.retired:
        raise refusals.AlreadyRetired(character.name)
    return event


def _return(campaign: Campaign, event: Returned, context: DecisionContext) -> Returned:
    character = context.member(campaign, event.character)
    if not character.retired:
        raise refusals.NotRetired(character.name, context.entry.on)
    return event


def _hold_session(campaign: Campaign, event: SessionHeld, context: DecisionContext) -> SessionHeld:
    for character in event.characters:
        context.active(campaign, character)
    return event


def _grant(campaign: Campaign, event: Granted, context: DecisionContext) -> Granted:
    context.member(campaign, event.character)
    context.need_reason("A grant")
    return event


def _transfer(campaign: Campaign, event: Transferred, context: DecisionContext) -> Transferred:
    giver = context.member(campaign, event.character)
    if event.to == event.character:
        raise refusals.TransferToSelf(giver.name)
    context.active(campaign, event.to)
    context.need_reason("A transfer")
    return event


def spend(campaign: Campaign, event: Spent, context: DecisionContext) -> Spent:
    context.active(campaign, event.character)
    return replace(event, price=(Line("Spend", event.amount),))


def _raise[R: InboxEvent](campaign: Campaign, event: R, context: DecisionContext) -> R:
    context.member(campaign, event.character)
    return event


def check_answerable(campaign: Campaign, number: int, verdict: AnswerKind) -> InboxItem:
    """The open request or dispute of this number, if it takes such an answer."""
    if not (item := campaign.inbox.get(number)):
        raise refusals.NotInInbox(number)
    if item.answer:
        raise refusals.AlreadyAnswered(number, item.answer)
    if verdict != "withdrawn" and bool(item.disputes) != (verdict == "settled"):
        raise refusals.OtherAnswer(number, bool(item.disputes))
    return item


def _answer(campaign: Campaign, event: Answered, context: DecisionContext) -> Answered:
    item = check_answerable(campaign, event.number, event.verdict)
    if event.verdict in ("declined", "settled"):
        context.need_reason("That answer")
    return replace(event, character=item.character)


CORE: list[Decider[Campaign]] = [
    Decider(Opened, _open),
    Decider(RuleSet, _set_rule),
    Decider(Renamed, _rename),
    Decider(HandedOver, _hand_over),
    Decider(PlayerRenamed, _rename_player),
    Decider(Retired, _retire),
    Decider(Returned, _return),
    Decider(SessionHeld, _hold_session),
    Decider(Granted, _grant),
    Decider(Transferred, _transfer),
    Decider(Requested, _raise),
    Decider(Disputed, _raise),
    Decider(Answered, _answer),
    Decider(Voided, accept),
]
