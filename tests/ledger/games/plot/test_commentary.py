from datetime import date

import pytest

from plotledger.ledger import commands as shared
from plotledger.ledger.games.plot.commands import award
from plotledger.ledger.games.plot.refusals import NoneHasPlayed
from tests.ledger.games.plot.campaigns import FEBRUARY, character, paid_for, played

A, B = 2, 3
EARLIER, LATER = date(2026, 1, 3), date(2026, 1, 20)
ANAS = award("ana", "commentary")


@pytest.fixture
def game(scenario):
    """Ana plays A and B, and her name begins that of another player's character."""
    cast = character("A", player="Ana"), character("B", player="Ana"), character("Anaconda")
    return scenario().given(*cast, on=date(2026, 1, 1))


@pytest.mark.parametrize("day", [EARLIER, LATER])
def test_it_goes_to_the_character_who_is_paid(game, day):
    game.given(played("B"), on=day).given(played("A"), on=FEBRUARY)
    game.when(ANAS).then(character=B)
    assert paid_for(game, "Quotable Commentary") == {"B": 1}


def test_of_two_who_played_it_is_the_later_unless_the_other_has_her_first(game):
    game.given(played("A"), on=EARLIER).given(played("B"))
    game.when(ANAS, dry_run=True).then(character=B)
    game.given(award("A", "commentary"), on=EARLIER).when(ANAS).then(character=A)


def test_one_who_played_and_retired_comes_before_one_who_has_not_played(game):
    game.given(played("A"), shared.retire("A"), on=EARLIER).when(ANAS).then(character=A)


def test_a_session_on_an_earlier_line_counts(game):
    receipt = game.when(shared.script([played("B"), ANAS])).receipt
    assert receipt.entries[-1].event.character == B


def test_with_no_session_it_takes_a_name_unless_she_has_one_character(game):
    game.when(ANAS).then_refused(NoneHasPlayed, player="Ana", characters=["A", "B"])
    game.given(shared.hand_over("A", "Cy"), on=EARLIER).when(ANAS).then(character=B)


def test_a_character_of_the_very_name_comes_first(game):
    game.given(shared.rename("Anaconda", "Ana"), played("B")).when(ANAS).then(character=4)
