"""The rules that hold in every game."""

from msgspec.structs import replace

from plotledger.data.events import (
    CharacterId,
    Event,
    Granted,
    HandedOver,
    Joined,
    Line,
    Opened,
    Renamed,
    Retired,
    Returned,
    RuleSet,
    SessionHeld,
    Spent,
    Voided,
)
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Deciders, Moment
from plotledger.ledger.names import folded, same
from plotledger.ledger.rules import added_since_format_1, checked_rule, settings
from plotledger.projections.campaign import Campaign

MOST_CHARACTERS = 1000


def accept(_campaign: Campaign, event: Event, _moment: Moment) -> Event:
    return event


def _open(campaign: Campaign, event: Opened, moment: Moment) -> Opened:
    lacking = added_since_format_1(moment.game) if event.format == 1 else {}
    if campaign.rules or {*event.rules, *lacking} != settings(moment.game).keys():
        raise Refusal("A campaign opens once, with every rule of its game.")
    rules = dict(checked_rule(moment.game, *rule) for rule in event.rules.items())
    return replace(event, rules=rules)


def _set_rule(_: Campaign, event: RuleSet, moment: Moment) -> RuleSet:
    return RuleSet(*checked_rule(moment.game, event.key, event.value))


def _check_free(campaign: Campaign, name: str, owner: CharacterId | None = None) -> None:
    for number, character in campaign.characters.items():
        if number != owner and folded(character.name) == folded(name):
            raise Refusal(
                f"There is already a character called {character.name} (entry {number}). "
                "Choose another name."
            )


def _player(campaign: Campaign, name: str) -> str:
    """One spelling for each player, since dice are counted by player."""
    known = [player for each in campaign.characters.values() for *_, player in each.players]
    return same(name, known) or name


def join(campaign: Campaign, event: Joined, _: Moment) -> Joined:
    if len(campaign.characters) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters. Start another.")
    _check_free(campaign, event.name)
    return replace(event, player=_player(campaign, event.player))


def _rename(campaign: Campaign, event: Renamed, moment: Moment) -> Renamed:
    former = moment.member(campaign, event.character).name
    _check_free(campaign, event.name, owner=event.character)
    return replace(event, former=former)


def _hand_over(campaign: Campaign, event: HandedOver, moment: Moment) -> HandedOver:
    moment.member(campaign, event.character)
    return replace(event, player=_player(campaign, event.player))


def _retire(campaign: Campaign, event: Retired, moment: Moment) -> Retired:
    character = moment.member(campaign, event.character)
    if character.retired:
        raise Refusal(f"{character.name} is already retired. See `plotledger log --kind retire`.")
    return event


def _return(campaign: Campaign, event: Returned, moment: Moment) -> Returned:
    character = moment.member(campaign, event.character)
    if not character.retired:
        raise Refusal(
            f"{character.name} is not retired before {moment.entry.on}. "
            "To undo a retirement on its own day, void it."
        )
    return event


def hold_session(campaign: Campaign, event: SessionHeld, moment: Moment) -> SessionHeld:
    for character in event.characters:
        moment.active(campaign, character)
    return event


def _grant(campaign: Campaign, event: Granted, moment: Moment) -> Granted:
    moment.member(campaign, event.character)
    moment.need_reason("A grant")
    return event


def spend(campaign: Campaign, event: Spent, moment: Moment) -> Spent:
    moment.active(campaign, event.character)
    return replace(event, price=(Line("Spend", event.amount),))


CORE: Deciders = {
    Opened: _open,
    RuleSet: _set_rule,
    Renamed: _rename,
    HandedOver: _hand_over,
    Retired: _retire,
    Returned: _return,
    SessionHeld: hold_session,
    Granted: _grant,
    Voided: accept,
}
