import pytest

from plotledger.ledger import BadValue, refusals, reports
from plotledger.ledger.commands import add_session, grant, set_rule
from plotledger.ledger.games.astrocross.commands import (
    Ability,
    action,
    add_character,
    advance,
    buy_ability,
    exhaustion,
    panels,
    story,
)
from plotledger.ledger.games.astrocross.refusals import IsTrait, NotHigher
from plotledger.ledger.games.astrocross.reports import order
from plotledger.ledger.games.fights.commands import RollInitiative, recover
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


def test_a_character_is_built_from_origin_points(scenario):
    game, traits = scenario("astrocross"), {"AGI": 5, "RES": "2+"}
    skill = Ability("Sprinter", "skill", 2, price=11)
    built = add_character("A", "P", traits=traits, origin_points=150, abilities=[skill])
    receipt = game.when(built).then(cost=105 + 4 + 11).receipt
    assert (receipt.balances, sheet(game).total_value, sheet(game).origin_points) == (
        {2: 30},
        120,
        150,
    )
    [row] = game.view().statement("A")
    assert (row.change, row.balance, row.net_worth) == (30, 30, 150)
    fixed = game.when(add_character(traits={"AGI": 4}, drop=["sprinter"]), replaces=2, reason="r")
    assert fixed.receipt.balances == {2: 76}
    assert (
        game.given(set_rule("cost.reading", "flat", "2026-01")).view().campaign.accounts[2].balance
        == 119
    )


@pytest.mark.parametrize(
    ("more", "kind"),
    [
        ({"origin_points": 104}, refusals.SheetTooDear),
        ({"origin_points": 200, "balance": 1}, BadValue),
        ({"origin_points": 200, "abilities": [Ability("Jets", "power")]}, BadValue),
        ({"abilities": [Ability("Jets", "power"), Ability("jets", "skill")]}, BadValue),
        ({"abilities": [Ability("Agility", "power")]}, IsTrait),
    ],
)
def test_a_sheet_that_cannot_be_built_is_refused(scenario, more, kind):
    scenario("astrocross").when(add_character("A", "P", traits={"AGI": 5}, **more)).then_refused(
        kind
    )


@pytest.fixture
def runner(scenario):
    traits = {"AGI": 4, "STR": 5, "END": 3}
    cast = add_character("A", "P", 50, traits), add_character("B", "Q")
    return scenario("astrocross").given(*cast, add_session("A", "B"))


def test_skills_and_powers_raise_movement_and_the_check_that_they_are_for(runner):
    def values(swimming):
        return runner.when(exhaustion("A", "Yellow", swimming=swimming)).event.values

    assert (values(False), values(True)) == ((15, 9), (9, 9))
    fins = buy_ability("A", "power", "Fins", 20, 3, {"swimming": 2, "exhaustion": "1+"})
    runner.when(fins).then(cost=20, new=True)
    runner.given(buy_ability("A", "skill", "Grit", 5, raises={"exhaustion": 1}))
    assert (values(False), values(True)) == ((15, 12), (15, 16))
    runner.when(buy_ability("A", "power", "fins", 4, raises={"swimming": 3})).then(new=False)
    assert (sheet(runner).running, sheet(runner).swimming) == ("5", "6")
    assert "Powers: Fins 3 (swimming +3, exhaustion +1+)" in str(sheet(runner))
    assert sheet(runner).total_value == 70 + 105 + 36 + 29


def test_an_action_keeps_the_result_that_the_gm_names(runner):
    runner.when(action("A", "Shoves", "crit-fail", "b")).then(result="Crit Fail", target=3)
    runner.when(action("A", "Shoves", "Green")).then_refused(refusals.UnknownName, what="result")


def test_the_exhausted_go_last_until_their_panels_have_passed(runner):
    def first():
        found = order(runner.view())
        assert found.order[0].character == found.turns[0].character
        return found.turns[0].character

    runner.given(exhaustion("A", "Epic Fail", [1, 2, 3, 4]))
    assert (first(), sheet(runner).conditions) == (
        "B",
        ["unconscious for 6 Panels and then resting for 4"],
    )
    said = str(reports.receipt(runner.when(RollInitiative(dice={"A": 9, "B": 1})).receipt))
    assert "B 1 (rolled 1), A 13 (rolled 9, cannot act)" in said
    runner.given(exhaustion("A", "Magenta"), panels(9))
    assert (first(), sheet(runner).conditions) == ("B", ["resting for 1 Panel"])
    assert "A: fit." in str(reports.receipt(runner.when(panels()).receipt))
    runner.given(exhaustion("A", "Cyan", [5]))
    assert (first(), sheet(runner).conditions) == ("A", ["winded and not moving for 5 Panels"])


@pytest.mark.parametrize("end", [recover("A"), add_session("A", title="Later")])
def test_exhaustion_ends_with_a_recovery_or_with_the_fight(runner, end):
    runner.given(exhaustion("A", "Fail"), exhaustion("A", "Black"))
    assert sheet(runner).conditions == ["resting for 2 Panels", "second wind"]
    assert sheet(runner.given(end)).conditions == []
