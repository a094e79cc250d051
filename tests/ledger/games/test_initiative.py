from datetime import date

import pytest

from plotledger.ledger import BadValue, refusals
from plotledger.ledger.commands import add_session
from plotledger.ledger.games.astrocross.commands import add_character
from plotledger.ledger.games.fights.commands import RollInitiative
from tests.scenario import DAY

EVE, MORROW, LATER = (date(2026, 1, day) for day in (9, 11, 20))


@pytest.fixture
def game(scenario):
    """Five entries. C is in no session."""
    cast = (add_character(name, f"P{name}", on=EVE) for name in "ABC")
    return scenario("astrocross").given(*cast, add_session("A", "B"))


def test_initiative_is_dated_at_its_session_unless_given_a_date(game):
    details = {"on": None}, {"on": MORROW}, {"replaces": 7, "reason": "same"}
    days = [game.when(RollInitiative(), **each).receipt.entries[0].on for each in details]
    assert days == [DAY, MORROW, MORROW]


def test_the_program_rolls_the_dice_that_are_not_given(game):
    game.when(RollInitiative(dice={"A": 4}), dice=[7]).then(dice=(4, 7))
    game.when(RollInitiative(), dice=[2, 9]).then(dice=(2, 9))


def test_a_correction_keeps_its_session_and_the_other_dice(game):
    game.given(RollInitiative(dice={"A": 2, "B": 9}), add_session("A").using(on=LATER))
    game.when(RollInitiative(dice={"A": 3}), replaces=6, reason="typo").then(session=1, dice=(3, 9))


@pytest.mark.parametrize(
    ("command", "kind", "fields"),
    [
        (RollInitiative(dice={"C": 3}), refusals.NotInSession, {"name": "C", "session": 2}),
        (RollInitiative(dice={"A": 0}), BadValue, {}),
        (RollInitiative(1, on=LATER), refusals.SessionOver, {"name": "A", "session": 1}),
        (RollInitiative(1, on=EVE), refusals.SessionOver, {"name": "A", "session": 1}),
    ],
)
def test_initiative_is_for_the_session_under_way(game, command, kind, fields):
    game.given(add_session("A"), on=LATER)
    game.when(command, on=None).then_refused(kind, **fields)
