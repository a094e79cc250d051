import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.commands import retire, together, void
from plotledger.ledger.games.plot.commands import award, close_month, roll
from tests.ledger.games.plot.campaigns import (
    FEBRUARY,
    THREES,
    cast,
    character,
    paid_for,
    payouts,
    played,
    rate,
    session,
    standings,
)
from tests.scenario import DAY

CLOSE = close_month("2026-01")


@pytest.mark.parametrize(
    ("lead", "leader", "trailer"),
    [
        (0, 0, 0),
        (1, 0, 1),
        (9, 0, 1),
        (10, -1, 2),
        (19, -1, 2),
        (20, -2, 3),
        (29, -2, 3),
        (30, -3, 3),
    ],
)
def test_the_bell_curve_at_each_gap(scenario, lead, leader, trailer):
    game = scenario().given(character("A", net_worth=lead), character("B"), played("AB"), CLOSE)
    assert payouts(game, "bell_curve") == {"A": leader, "B": trailer}


def test_tied_leaders_lose_nothing(scenario):
    leaders = (character(name, net_worth=50) for name in "AB")
    game = scenario().given(*leaders, character("C"), played("ABC"), CLOSE)
    assert payouts(game, "bell_curve") == {"A": 0, "B": 0, "C": 3}


@pytest.mark.parametrize(
    ("rules", "history", "bonus"),
    [
        ({}, [], 2),
        ({"bell_curve.count_absent": False}, [], 0),
        ({}, [retire("B")], 0),
        ({}, [played("B"), retire("B")], 3),
    ],
    ids=["absent", "absent, by house rule", "retired", "retired after playing"],
)
def test_who_the_bell_curve_compares(scenario, rules, history, bonus):
    game = scenario(rules=rules).given(character("A"), character("B", net_worth=22))
    assert payouts(game.given(played("A"), *history, CLOSE), "bell_curve")["A"] == bonus


@pytest.mark.parametrize(
    ("count", "total", "plot"),
    [
        (9, 9, 0),
        (10, 249, 3),
        (10, 250, 2),
        (10, 504, 2),
        (10, 505, 1),
        (10, 520, 1),
        (10, 521, 0),
        (10, 750, 0),
        (10, 751, -2),
    ],
)
def test_the_dice_adjustment_at_each_edge(scenario, count, total, plot):
    game = scenario().given(character("A", prior_rolls=(count, total)), played("A"), CLOSE)
    assert payouts(game, "dice") == {"A": plot}


@pytest.mark.parametrize(("total", "plot"), [(249, 5), (250, 2)])
def test_vindictive_dice_can_earn_both_adjustments(scenario, total, plot):
    game = scenario(rules={"dice.vindictive_stacks": True})
    game.given(character("A", prior_rolls=(10, total)), played("A"), CLOSE)
    assert payouts(game, "dice") == {"A": plot}


def test_dice_are_the_players_over_all_their_characters_and_up_to_the_months_end(scenario):
    game = scenario().given(character("A", prior_rolls=(5, 150)), character("B", player="PA"))
    game.given(played("AB"), roll("B", *[30] * 5), roll("A", *[100] * 5).using(on=FEBRUARY), CLOSE)
    assert payouts(game, "dice") == {"A": 2, "B": 2}


@pytest.mark.parametrize(
    ("rules", "guarantee", "worth"),
    [
        ({}, {"A": 2}, 62),
        ({"guarantee.enabled": False}, {}, 60),
        ({"dice.magic": -1}, {"A": 1}, 62),
        ({"dice.magic": 0}, {}, 62),
    ],
)
def test_the_guarantee_makes_up_two_before_awards(scenario, rules, guarantee, worth):
    game = scenario(rules=rules).given(character("A", net_worth=60, prior_rolls=(10, 900)))
    game.given(character("B"), session(guests=5, A=[(2, 2, 2), *[(1, 1, 1)] * 5]), CLOSE)
    assert paid_for(game, "Guarantee") == guarantee
    assert standings(game)["A"] == (worth - 60 + 3, worth)


def test_producers_choice_ignores_the_overrule_and_ties_all_win(scenario):
    first = session(A=[(4, 3, 3)], B=[(3, 3, 4)], C=[THREES, (5, 5, 5), (5, 5, 5)])
    game = scenario().given(cast("ABC"), first, session(A=[(3, 4, 3)]), CLOSE)
    assert paid_for(game, "Producer's Choice") == {"A": 1, "B": 1}
    assert paid_for(game, "Player's Choice") == {"C": 1}


def test_players_choice_is_a_mean_of_session_means(scenario):
    first = session(A=[THREES, (2, 2, 2), (2, 2, 2)], B=[THREES, (3, 3, 4), (3, 3, 4)], C=[THREES])
    second = session(A=[THREES, (5, 5, 5)], C=[THREES])
    game = scenario().given(cast("ABC"), first, second, played("A"), CLOSE)
    assert paid_for(game, "Player's Choice") == {"A": 1}


@pytest.mark.parametrize(
    ("quotes", "dialog", "commentary"),
    [
        ("A dialog, A dialog, B dialog", "AB", ""),
        ("B commentary, A commentary, C commentary", "", "BC"),
        ("A commentary, B dialog", "B", ""),
        ("D dialog, D commentary, A commentary", "", "A"),
    ],
    ids=["once each", "first for a player", "blocked by dialog", "an absent one blocks nothing"],
)
def test_quotables(scenario, quotes, dialog, commentary):
    game = scenario().given(cast("AC"), *(character(name, player="PA") for name in "BD"))
    game.given(played("ABC"), *(award(*each.split()) for each in quotes.split(",")), CLOSE)
    assert paid_for(game, "Quotable Dialog") == dict.fromkeys(dialog, 2)
    assert paid_for(game, "Quotable Commentary") == dict.fromkeys(commentary, 1)


@pytest.mark.parametrize(("face", "winner"), [(1, "A"), (2, "C")])
def test_random_choice_is_drawn_among_those_who_played(scenario, face, winner):
    game = scenario().given(cast("ABC"), played("AC"))
    game.when(CLOSE, dice=[face]).then()
    assert paid_for(game, "Random Choice") == {winner: 1}


def test_the_die_for_random_choice_has_a_side_for_each_who_played():
    rolled = []
    with Ledger.create(
        "own.ledger", "Test", dice=lambda sides: rolled.append(sides) or 1
    ) as ledger:
        ledger.write(together([cast("ABC"), played("AC"), CLOSE]), on=DAY)
    assert rolled == [2]


def test_random_choice_is_drawn_again_only_if_the_winner_loses_their_session(scenario):
    game = scenario().given(cast("AB"), played("A"), played("B"), close_month("2026-01", "B"))
    game.given(rate("A", (4, 4, 4)).using(replaces=5))
    assert paid_for(game, "Random Choice") == {"B": 1}
    game.given(void(6, 7))
    assert paid_for(game, "Random Choice") == {"A": 1}
