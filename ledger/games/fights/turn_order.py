"""The order of play, with the state that each fighter is in."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.ledger.games.fights.rules import in_order
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import FightPresenter, presenter_for
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import marked, phrases_that_apply
from plotledger.projections.games.fights import Fight, FightCampaign


def fight_presenter(view: View) -> tuple[FightCampaign, FightPresenter[Any]]:
    campaign, presenter = view.state(FightCampaign), presenter_for(view.game.name).fights
    assert presenter
    return campaign, presenter


def session_fight(view: View, session: int | None = None) -> tuple[int, Fight]:
    """A session's number and its fight. A fight that is over has its cast, but no foes."""
    number, held = view.session(session)
    return number, view.state(FightCampaign).fights.get(number) or Fight(list(held.players))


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
    campaign, presenter = fight_presenter(view)
    rolled = fight.initiative or InitiativeRolled(0, (), ())
    dice = dict(zip(rolled.characters, rolled.dice, strict=False))
    totals = dict(zip(rolled.characters, map(presenter.shown, rolled.totals), strict=False))
    places = {who: place for place, who in enumerate(in_order(rolled))}
    bases = {
        who: None
        if campaign.is_hidden(who) or (for_players and who in campaign.foes)
        else presenter.initiative(campaign, who)
        for who in fight.fighters
    }

    def rank(who: CharacterId) -> tuple[int, ...]:
        keys = places.get(who, len(places)), -(bases[who] or 0)
        return campaign.is_out(who), *(keys if by_die else keys[::-1])

    def turn(who: CharacterId) -> Turn:
        base, is_foe = bases[who], who in campaign.foes
        return Turn(
            view.name_of(who),
            None if base is None or is_foe else presenter.shown(base),
            dice.get(who),
            totals.get(who),
            is_foe,
            presenter.state(campaign, who),
            campaign.is_out(who),
        )

    return {who: turn(who) for who in sorted(bases, key=rank)}


def order(view: View, session: int | None = None, *, for_players: bool = False) -> TurnOrder:
    """A session's characters and foes in their order, and the state that each is in.

    `for_players`, a foe who has not rolled is not placed by his ratings.
    """
    number, fight = session_fight(view, session)
    before, turns = (
        turns_in(view, fight, by_die=each, for_players=for_players).values()
        for each in (False, True)
    )
    return TurnOrder(number, list(before), list(turns))
