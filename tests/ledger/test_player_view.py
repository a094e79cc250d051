"""Nothing that is meant for players holds a score."""

import gc
from datetime import date
from types import FunctionType, ModuleType
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct

from plotledger.data.entries import Ballots, Entry
from plotledger.ledger import Ledger, PlayerView, reports
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.reports.ballots import SessionScores
from plotledger.ledger.reports.ballots import ShownBallots
from plotledger.projections.campaign import Campaign
from plotledger.projections.games.plot.state import Rating
from tests.reflection import descendants
from tests.running import GM

CAN_HOLD_SCORES = {Ballots, Entry, Rating, Campaign, ShownBallots, SessionScores}


def scores_within(root):
    """The ballots among all the objects that can be reached from one."""
    seen, waiting = {}, [root]
    while waiting:
        if id(each := waiting.pop()) not in seen and not isinstance(
            each, type | ModuleType | FunctionType
        ):
            seen[id(each)] = each
            is_struct = isinstance(each, Struct)
            waiting += (
                [getattr(each, name) for name in each.__struct_fields__]
                if is_struct
                else gc.get_referents(each)
            )
    return [
        each
        for each in seen.values()
        if isinstance(each, Ballots) or (isinstance(each, Rating) and (each.producer or each.peers))
    ]


def types_within(annotation, seen):
    if annotation not in seen:
        seen.add(annotation)
        is_struct = isinstance(annotation, type) and issubclass(annotation, Struct)
        for each in get_type_hints(annotation).values() if is_struct else get_args(annotation):
            types_within(each, seen)
    return seen


@pytest.fixture
def ledger(sample):
    with Ledger(sample.location) as ledger:
        yield ledger


def test_a_rolls_receipt_does_not_reach_the_months_ballots(ledger):
    for day in date(2026, 3, 20), date(2026, 1, 20):
        assert scores_within(ledger.write(plot.roll("Nova", 5), on=day, reason="late")) == []
    assert scores_within(ledger.write(plot.close_month("2026-03"))) == []


def test_a_players_view_holds_none_even_beside_the_gms_warm_cache(ledger):
    private = ledger.read(as_of=date(2026, 3, 31))
    assert scores_within(private.campaign)
    view = ledger.read_for_players(as_of=private.as_of)
    answers = [
        view.sections(),
        view.charts(),
        view.statement("Nova"),
        view.explain("Nova", "2026-02"),
    ]
    assert scores_within([view, answers, view.log(last=90)]) == []
    assert view.standings() == reports.standings(private)
    with pytest.raises(ValueError, match="read_for_players"):
        PlayerView(private)


def test_it_answers_as_the_players_copy_does(ledger, sample):
    sample("publish site")
    view, copy = ledger.read_for_players(), GM("site/players.ledger")
    for month in "2026-02", "2026-03":
        assert f"{view.explain('Nova', month)}\n" == copy(f"explain Nova {month}")


def test_only_a_report_that_says_so_has_a_field_for_scores():
    for kind in descendants(reports.Report):
        has_scores = bool(types_within(kind, set()) & CAN_HOLD_SCORES)
        assert has_scores == kind.__name__.endswith("WithBallots"), kind
