"""Refusals of a spend whose income is in the book but comes after it, and their ways out."""

import re

import pytest

from tests import histories
from tests.running import GM

LAST_DAY = "--on 2026-01-31 --reason late"


@pytest.fixture
def paid(gm):
    """Nova had nothing until January paid her 13."""
    gm.script(
        "character add Nova --player Ana --power Flight=30\n"
        "character add Kid --player Ben\n"
        "session add Nova --on 2026-01-10\nrate Nova --producer 3,3,3\nmonth close 2026-01"
    )
    assert gm.standings("--as-of 2026-01-31")["Nova"][0] == 13
    return gm


@pytest.mark.parametrize(
    "line",
    [
        "buy Nova contact Mags",
        "stunt Nova Dive --power Flight --roll 50",
        "roll Nova 50 --trait Flight --spend 2",
        "transfer Nova Kid 13",
    ],
)
def test_a_payout_can_be_spent_from_the_first(paid, line):
    words = "payout of 13 can be spent only from 2026-02-01."
    assert words in paid(f"{line} {LAST_DAY} --dry-run")
    said = paid.refused(f"{line} {LAST_DAY}")
    assert words in said and "record the income" not in said
    paid(f"{line} {re.search('--on [-0-9]+', said)[0]} --reason late")


def test_a_date_is_offered_only_if_it_would_do(paid):
    said = paid.refused(f"buy Nova ally Mags --resources 6 {LAST_DAY}")
    assert "still leaves it 3 short" in said and "--on" not in said
    paid("buy Nova contact Mags --on 2026-02-20")
    said = paid.refused(f"buy Nova talent Law --teacher Elm {LAST_DAY}")
    assert "still leaves it 2 short" in said and "--on" not in said


def test_a_correction_can_move_to_the_first_too(paid):
    number = paid.json(f"roll Nova 50 --trait Flight {LAST_DAY}")["entries"][0]
    line = f"roll Nova 50 --spend 1 --replaces {number} --reason slip"
    assert "--on 2026-02-01" in paid.refused(line)
    assert "payout" not in paid.refused(f"{line} --on 2026-01-10")
    assert paid.cost(f"{line} --on 2026-02-01") == 1


@pytest.mark.parametrize(
    ("game", "first", "dearer"),
    [
        ("plot", "buy Ash contact Mags", "buy Ash ally Mags --resources 55"),
        ("plot", "roll Ash 5 --trait Flight", "stunt Ash Dive --power Flight --roll 5 --spend 55"),
        ("plops", "spend Ash 1 hint", "spend Ash 65 hint"),
        ("excelsior", "spend Ash 1 luck", "spend Ash 65 luck"),
        ("astrocross", "spend Ash 1 favour", "spend Ash 95 favour"),
    ],
)
def test_a_correction_keeps_its_place_before_a_grant_of_the_same_day(game, first, dearer):
    gm = GM(game)
    histories.begin(gm, game)
    gm(f"{first} --on 2026-03-10")
    correction = f"{dearer} --replaces 5 --reason slip"
    assert "record it on an earlier date" in gm.refused(correction)
    gm("grant Ash 70 --reason prize --on 2026-03-10")
    words = "Entry 6 would cover it, but was typed later that day"
    assert words in gm(f"{correction} --dry-run")
    said = gm.refused(correction)
    assert words in said and "record the income" not in said
    gm(re.search("`(void .*?)`", said)[1])
    gm(f"{dearer} {re.search('--on [-0-9]+', said)[0]}")
    assert gm.json("verify")["ok"]


def test_income_on_an_earlier_date_pays_for_a_correction(gm):
    gm("character add Nova --player Ana --balance 5")
    gm.script("buy Nova contact Mags\ngrant Nova 1 --reason tip", "--on 2026-03-10")
    correction = "buy Nova ally Mags --resources 1 --replaces 3 --reason slip"
    assert "record it on an earlier date" in gm.refused(correction)
    gm("grant Nova 6 --reason prize --on 2026-03-09")
    assert gm.cost(correction) == 11


def test_one_batch_moves_a_purchase_that_later_entries_rest_on(gm):
    gm("character add Nova --player Ana --balance 70")
    gm.script("buy Nova power Flight --rank 1\ngrant Nova 9 --reason tip", "--on 2026-03-10")
    gm("roll Nova 50 --trait Flight --on 2026-03-11")
    assert "one `batch`" in gm.refused("buy Nova power Flight --rank 2 --replaces 3 --reason slip")
    gm.script("void 3\nbuy Nova power Flight --rank 2 --on 2026-03-10", "--reason slip")
    assert gm.standings()["Nova"][0] == 3
