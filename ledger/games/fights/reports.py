"""A fight in words: its events, its order of play, and for the GM alone its foes."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from plotledger.data.entries import FoeSheet, Rating
from plotledger.data.events import CharacterId, Event, InitiativeRolled, PoolThrow
from plotledger.data.fights import DOWN, ConditionRuled, FoeAdded, FoeLeft, Recovered
from plotledger.ledger.games.fights.rules import in_order
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.knock_on import MOST_LISTED
from plotledger.ledger.reports.presenter import FightPresenter, NameOf, presenter_for
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Detail, Heading, Report, Table
from plotledger.ledger.text.words import marked, phrases_that_apply
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.games.fights import Fight, FightCampaign

OUT = "cannot act"
UNCHECKED = (
    "This is a players' copy, without the foes' ratings. Not checked: whatever follows from "
    "those, such as how many dice a foe has, and its place in the order."
)


def with_pool_mark(text: str, event: PoolThrow) -> str:
    return marked(text, {"thrown from the old pool": event.old_pool})


def _initiative_text(event: InitiativeRolled, names: NameOf, shown: Callable[[int], object]) -> str:
    dice = dict(zip(event.characters, event.dice, strict=False))
    totals = dict(zip(event.characters, event.totals, strict=False))

    def turn(who: CharacterId) -> str:
        total = f" {shown(totals[who])}" if who in totals else ""
        return f"{names(who)}{total} (rolled {dice.get(who)}{f', {OUT}' * (who in event.out)})"

    order = sorted(in_order(event), key=event.out.__contains__)
    return f"Initiative: {', '.join(map(turn, order))}"


def _condition_text(condition: str, is_out: bool) -> str:
    return marked(condition, {OUT: is_out and condition != DOWN})


def describe_fight(event: Event, names: NameOf, shown: Callable[[int], object] = str) -> str | None:
    match event:
        case FoeAdded():
            return f"{event.name} entered the fight of session {event.session}"
        case FoeLeft():
            return f"{names(event.character)} left the fight"
        case ConditionRuled():
            return f"{names(event.character)} is {_condition_text(event.condition, event.out)}"
        case Recovered(condition=""):
            return f"{names(event.character)} recovered"
        case Recovered():
            return f"{names(event.character)} is no longer {event.condition}"
        case InitiativeRolled():
            return _initiative_text(event, names, shown)
    return None


def conditions_of(campaign: FightCampaign, who: CharacterId) -> list[str]:
    ruled = campaign.conditions.get(who, {})
    return [_condition_text(*each) for each in ruled.items()]


def now(state: list[str]) -> list[str]:
    """The line of a sheet that says what state its character is in, if any."""
    return [f"Now: {', '.join(state)}."] if state else []


def _presenter(view: View) -> tuple[FightCampaign, FightPresenter[Any]]:
    campaign, own = view.state(FightCampaign), presenter_for(view.game.name).fights
    assert own
    return campaign, own


class Turn(Struct, frozen=True):
    character: str
    # Before the die. None if the sheet lacks what it is made from, and for a foe.
    initiative: int | str | None
    # Both are None until initiative is rolled, and a foe has no total.
    die: int | None
    total: int | str | None
    foe: bool
    # Health, exhaustion and conditions, in words.
    state: list[str]
    # They cannot act, and so come last.
    out: bool


class TurnOrder(Report):
    session: int
    # By initiative before the die.
    order: list[Turn]
    # As play goes: by the last roll of initiative, if there has been one.
    turns: list[Turn]

    def blocks(self) -> Iterator[Block]:
        turns = self.turns
        columns: dict[str, list[object]] = {
            ">Initiative": [each.initiative for each in turns],
            ">Die": [each.die for each in turns],
            ">Total": [each.total for each in turns],
            "State": [", ".join(each.state) for each in turns],
        }
        used = {title: cells for title, cells in columns.items() if any(cells)}
        names = (marked(each.character, {"foe": each.foe}) for each in turns)
        rows = zip(names, *used.values(), strict=True)
        stage = {", in order of play": ">Die" in used, ", before the die": ">Initiative" in used}
        yield Heading(f"Session {self.session}{next(iter(phrases_that_apply(stage)), '')}")
        yield Table(
            ("Character", *used), [["-" if each is None else each for each in row] for row in rows]
        )


def turns_in(
    view: View, fight: Fight, *, by_die: bool = True, for_players: bool = False
) -> dict[CharacterId, Turn]:
    """In order of play. Whoever came after initiative was rolled follows those who rolled."""
    (campaign, own), rolled = _presenter(view), fight.initiative or InitiativeRolled(0, (), ())
    dice = dict(zip(rolled.characters, rolled.dice, strict=False))
    totals = dict(zip(rolled.characters, map(own.shown, rolled.totals), strict=False))
    places = {who: place for place, who in enumerate(in_order(rolled))}
    bases = {
        who: None
        if campaign.is_hidden(who) or (for_players and who in campaign.foes)
        else own.initiative(campaign, who)
        for who in fight.fighters
    }

    def rank(who: CharacterId) -> tuple[int, ...]:
        keys = places.get(who, len(places)), -(bases[who] or 0)
        return campaign.is_out(who), *(keys if by_die else keys[::-1])

    def turn(who: CharacterId) -> Turn:
        base, is_foe = bases[who], who in campaign.foes
        return Turn(
            view.name_of(who),
            None if base is None or is_foe else own.shown(base),
            dice.get(who),
            totals.get(who),
            is_foe,
            own.state(campaign, who),
            campaign.is_out(who),
        )

    return {who: turn(who) for who in sorted(bases, key=rank)}


def order(view: View, session: int | None = None, *, for_players: bool = False) -> TurnOrder:
    """A session's characters and foes in their order, and the state that each is in.

    `for_players`, a foe who has not rolled is not placed by his ratings.
    """
    number, held = view.session(session)
    fight = view.state(FightCampaign).fights.get(number) or Fight(list(held.players))
    before, turns = (
        turns_in(view, fight, by_die=each, for_players=for_players).values()
        for each in (False, True)
    )
    return TurnOrder(number, list(before), list(turns))


class FoeRow(Struct, frozen=True):
    name: str
    entry: int
    # These are empty where they are withheld.
    ratings: dict[str, int | str]
    text: str
    note: str
    # What follows from his ratings, and the state that he is in. Both end with his fight.
    figures: list[str]
    state: list[str]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.name} (entry {self.entry})")
        lines = self.text, *self.figures, ", ".join(self.state), self.note
        yield from (Detail(line[0].upper() + line[1:]) for line in lines if line)


class FoeList(Report):
    """It holds their ratings, so keep it from the players."""

    foes: list[FoeRow]

    def blocks(self) -> list[Block]:
        return [block for each in self.foes for block in each.blocks()] or [
            "No foe is in the fight."
        ]


def rating_text(name: str, rating: Rating, shown: Callable[[int], object] = str) -> str:
    raises = (f"{what} +{shown(amount)}" for what, amount in rating.raises.items())
    kind = [rating.kind] * (rating.kind not in ("attribute", "other", "trait", "core"))
    about = ", ".join([*kind, *raises])
    return marked(f"{name} {shown(rating.value)}", {about: about})


def sheet_text(sheet: FoeSheet, shown: Callable[[int], object] = str) -> str:
    return ", ".join(rating_text(*each, shown) for each in sheet.ratings.items()) or "no ratings"


def foe_row(view: View, who: CharacterId) -> FoeRow:
    (campaign, own), sheet = _presenter(view), view.versions.of(who)[-1].foe_sheet
    is_present = who in campaign.foes and campaign.foes[who].session
    return FoeRow(
        view.name_of(who),
        who,
        {name: own.shown(each.value) for name, each in sheet.ratings.items()} if sheet else {},
        own.sheet_text(sheet) if sheet else "the ratings are withheld",
        sheet.note if sheet else "",
        own.figures(campaign, who) if sheet and is_present else [],
        own.state(campaign, who) if is_present else ["no longer in the fight"],
    )


def foes(view: View, name: str | None = None, session: int | None = None) -> FoeList:
    """The private ratings of one foe, or of all who are in a session's fight."""
    if name:
        return FoeList([foe_row(view, view.foes.find(name, view.as_of))])
    number, held = view.session(session)
    if fight := view.state(FightCampaign).fights.get(number):
        return FoeList([foe_row(view, who) for who in fight.foes])
    # Of a fight that is over, those whom its session added and those who were carried into it.
    then = view.at(held.on).state(FightCampaign).fights.get(number, Fight([]))
    entries = view.at(held.on).timeline(month_of(held.on))
    own = [
        each.original
        for each in entries
        if isinstance(each.event, FoeAdded) and each.event.session == number
    ]
    return FoeList([foe_row(view, who) for who in sorted({*own, *then.foes})])


class Aftermath(Report):
    """The state in which a commit leaves those whom it is about."""

    states: dict[str, list[str]]

    def blocks(self) -> list[Block]:
        return [f"{name}: {', '.join(state) or 'fit'}." for name, state in self.states.items()]


def aftermath(commit: Commit, about: Callable[[Event], list[CharacterId]]) -> list[Report]:
    """`about` gives those whose state one of the game's own events can change."""
    campaign, own = commit.campaign, presenter_for(commit.history.game.name).fights
    if not own or len(commit.entries) > MOST_LISTED:
        return []
    events = [each.event for each in commit.entries]
    touched = [who for each in events for who in about(each)]
    touched += (each.character for each in events if isinstance(each, Recovered))
    present = {*campaign.characters, *(who for who, each in campaign.foes.items() if each.session)}
    states = {campaign.name_of(who): own.state(campaign, who) for who in touched if who in present}
    return [Aftermath(states)] if states else []
