from datetime import date

import pytest

from plotledger.ledger import commands as shared
from plotledger.ledger.games.plot import refusals
from plotledger.ledger.games.plot.commands import advance, story
from plotledger.ledger.refusals import CannotAfford, WouldStrand
from plotledger.ledger.table import Move, Seat
from plotledger.ledger.table.refusals import NotYours
from tests.ledger.games.plot.campaigns import FEBRUARY, character, sheet, standings

EARLIER = date(2026, 1, 5)


@pytest.fixture
def start(scenario):
    """A has Cold 33 and 100 Plot, from entry 2."""

    def started(rules=None, **fields):
        fields = {"balance": 100, "powers": {"Cold": 33}} | fields
        game = scenario(rules=rules or {"advance.steps_per_month": 4})
        return game.given(character("A", **fields), on=date(2026, 1, 1))

    return started


@pytest.mark.parametrize("suit", [[], ["Cold"]])
def test_they_cost_what_single_steps_do_and_count_as_those(start, suit):
    singly, at_once = start(suit=suit).given(*[advance("A", "Cold")] * 4), start(suit=suit)
    at_once.when(advance("A", "co", up_to="In37")).then(trait="Cold", rank=37)
    assert standings(at_once) == standings(singly)
    at_once.when(advance("A", "Cold")).then_refused(refusals.MonthlyLimit)
    at_once.when(advance("A", "Cold"), on=FEBRUARY).then(rank=38)


def test_the_limit_says_how_far_a_trait_can_go(start):
    game = start().given(advance("A", "Cold"))
    game.when(advance("A", "Cold", up_to=38)).then_refused(refusals.TooManySteps, furthest=37)
    game = start({"advance.limit": "column"}, balance=500)
    game.when(advance("A", "Cold", up_to="Am")).then_refused(refusals.TooManySteps, furthest=45)
    game.when(advance("A", "Cold", up_to=45)).then(rank=45)
    game.when(advance("A", "Cold")).then_refused(refusals.MonthlyLimit)


def test_the_target_is_above_the_rank_and_within_the_ceiling(start):
    game = start({"advance.steps_per_month": 4, "advance.ceiling": 35})
    for rank in 0, 33:
        game.when(advance("A", "Cold", up_to=rank)).then_refused(refusals.NotAbove, rank=33)
    game.when(advance("A", "Cold", up_to=36)).then_refused(refusals.AtCeiling)


def test_a_quote_is_for_all_the_steps(start):
    game, command = start(balance=10), advance("A", "Cold", up_to=36)
    game.when(command).then_refused(CannotAfford, price=27, shortfall=17)
    assert game.when(command, dry_run=True).then(cost=27).receipt.overdraft.shortfall == 17


def test_they_start_from_what_an_earlier_line_left(start):
    lines = [story("A", "trait", "Cold", 20), advance("A", "Cold"), advance("A", "Cold", up_to=23)]
    assert start().when(shared.script(lines), reason="Drained").receipt.cost == 15


def test_back_dated_steps_start_from_the_rank_of_their_day(start):
    game = start().given(advance("A", "Cold"))
    game.when(advance("A", "Cold", up_to=35), on=EARLIER).then(cost=14)
    assert (sheet(game).traits["Cold"], standings(game)["A"][0]) == (36, 100 - 27)


def test_the_target_stays_when_the_rank_before_it_changes(start):
    game = start().given(advance("A", "Cold", up_to=36))
    game.when(advance("A", "Cold"), on=EARLIER).then(rank=34)
    assert (sheet(game).traits["Cold"], standings(game)["A"][0]) == (36, 100 - 27)
    slip = character("A", powers={"Cold": 20})
    game.when(slip, replaces=2, reason="Slip").then_refused(WouldStrand)


def test_a_correction_keeps_the_target_unless_it_gives_another(start):
    game = start().given(advance("A", "Cold", up_to=36))
    game.when(advance("A", "Cold"), replaces=3, reason="Date", on=EARLIER).then(rank=36)
    game.when(advance("A", "Cold", up_to=34), replaces=3, reason="Less").then(cost=7)
    assert standings(game)["A"][0] == 93


def test_a_step_that_was_shown_to_reach_a_rank_never_becomes_several(start):
    start().when(advance("A", "Cold", 35)).then_refused(refusals.RankMoved, meant=35, rank=34)


def test_a_player_cannot_send_several_steps(start):
    move = Move(Seat("player", "PA"), advance("A", "Cold", up_to=35))
    start().when(move).then_refused(NotYours)


def test_the_receipt_has_the_total_and_the_balance(gm):
    gm("character add A --player P --balance 30 --power Cold=33")
    assert "Use --to 34" in gm.refused("buy A advance Cold --to 36")
    gm("rules set advance.steps_per_month 3 --from 2026-01")
    assert gm("buy A advance Cold --to 36").splitlines()[1:] == [
        "Price in Plot: 27. Steps 22 (7 + 7 + 8), Cresting 5.",
        "A's balance is now 3.",
    ]
    assert gm("verify").startswith("OK")
