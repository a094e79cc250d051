import pytest

from plotledger.ledger import BadValue, refusals, reports
from plotledger.ledger.commands import add_session, grant, set_rule
from plotledger.ledger.games.astrocross.commands import add_character, advance, exhaustion, story
from plotledger.ledger.games.astrocross.refusals import NotHigher
from plotledger.ledger.games.astrocross.reports import order
from plotledger.ledger.games.fights.commands import RollInitiative
from plotledger.ledger.games.plot import commands as plot


@pytest.fixture
def game(scenario):
    return scenario("astrocross").given(add_character("A", "P", balance=500))


def sheet(game, name="A"):
    return reports.sheet(game.view(), name).own


def test_each_traits_multiplier(game):
    sevens = dict.fromkeys(["AGI", "STR", "STU", "RSN", "NTU", "HRT"], 7)
    assert sheet(game).next_step == sevens | {"END": 6, "WLP": 6, "PSC": 6, "REP": 3, "RES": 1}
    game.given(set_rule("multiplier.res", 5, "2026-01"))
    game.when(advance("A", "Resources")).then(trait="RES", cost=5)


@pytest.mark.parametrize(
    ("reading", "prices"), [("stepped", [105, 14, 14, 14]), ("flat", [35, 3, 2, 2])]
)
def test_buying_in_thirds_costs_the_same_as_at_once(game, reading, prices):
    game.given(set_rule("cost.reading", reading, "2026-01"))
    for value, price in zip((5, "5+", "6-", 6), prices, strict=True):
        game.when(advance("A", "AGI", value)).then(cost=price)
    game.when(advance("A", "STR", 6)).then(cost=sum(prices))


def test_values_are_shown_in_thirds_and_a_step_is_a_whole_metapoint(game):
    game.given(add_character("B", "P", 99, {"agi": "5+", "STR": "6-", "INT": "2+", "STU": 1}))
    game.when(advance("B", "int")).then(cost=24)
    own = sheet(game, "B")
    assert [own.traits[code] for code in ("AGI", "STR", "NTU", "HRT")] == ["5+", "6-", "3+", "0"]
    assert (own.initiative, own.running, own.swimming) == ("10-", "6+", "4+")


def test_origin_and_experience_points_are_told_apart(game):
    game.given(grant("A", 9), grant("A", 1), story("A", "REP", 2))
    found = reports.sheet(game.view(), "A")
    assert (found.own.origin_points, found.own.experience_points) == (500, 10)
    assert found.standing.balance == 510


def test_initiative_orders_a_session_with_and_without_the_die(game):
    game.given(add_character("B", "Q", traits={"AGI": "3+"}), add_session("A", "B"))
    turns = order(game.view()).order
    assert [(turn.character, turn.initiative) for turn in turns] == [("B", "3+"), ("A", "0")]
    # An event counts in thirds.
    game.when(RollInitiative(dice={"A": 10, "B": 1})).then(dice=(10, 1), totals=(30, 13))
    game.when(RollInitiative(dice={"A": 11})).then_refused(
        refusals.ImpossibleFace, sides=10, face=11
    )


@pytest.mark.parametrize(
    ("result", "dice", "unconscious", "rest"),
    [
        ("Epic Fail", (1, 2, 3, 4), 6, 4),
        ("crit-fail", (1, 2, 3), 0, 6),
        ("Fail", (1, 2), 0, 3),
        ("cyan", (1,), 0, 1),
        ("Magenta", (), 0, 0),
        ("Yellow", (), 0, 0),
        ("Black", (), 0, 0),
    ],
)
def test_an_exhaustion_result_rolls_and_stores_its_durations(game, result, dice, unconscious, rest):
    outcome = {"dice": dice, "unconscious": unconscious, "rest": rest}
    game.when(exhaustion("A", result), dice=[1, 2, 3, 4, 5]).then(drawn=True, **outcome)
    game.when(exhaustion("A", result, dice)).then(drawn=False, **outcome)


@pytest.mark.parametrize(
    ("command", "kind", "fields"),
    [
        (advance("A", "AGI", 0), NotHigher, {"trait": "AGI", "value": "0"}),
        (advance("A", "AGI", "0-"), BadValue, {}),
        (advance("A", "AGI", "5.5"), BadValue, {}),
        (advance("A", "AGI", 12), refusals.CannotAfford, {"price": 546, "shortfall": 46}),
        (advance("A", "Luck"), refusals.UnknownName, {"name": "Luck", "what": "trait"}),
        (add_character("B", "P", traits={"NTU": 1, "INT": 2}), BadValue, {}),
        (exhaustion("A", "Cyan", [11]), refusals.ImpossibleFace, {"sides": 10, "face": 11}),
        (exhaustion("A", "Green"), refusals.UnknownName, {"name": "Green", "what": "result"}),
        (story("A", "AGI", 2), refusals.NeedsReason, {}),
        (plot.advance("A", "Agility"), refusals.OtherGame, {"title": "Astro Cross"}),
    ],
)
def test_bad_input_is_refused(game, command, kind, fields):
    game.when(command).then_refused(kind, **fields)
