from fractions import Fraction

import icepool
import pytest

from plotledger.ledger import BadValue, refusals
from plotledger.ledger.commands import add_session, grant, set_rule, spend
from plotledger.ledger.games.excelsior import odds, reports
from plotledger.ledger.games.excelsior import refusals as excelsior
from plotledger.ledger.games.excelsior.commands import add_character, damage, heal, roll, story
from plotledger.ledger.games.fights.commands import RollInitiative
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.reports import sheet as character_sheet

NAMED = {"Combatives": 1, "Motor": 2, "Strength": 4, "Conditioning": 5, "Willpower": 15}
MISS = {"colour": "White", "levels": 0, "fumble": False, "shift": 0, "effect": None}


@pytest.fixture
def game(scenario):
    return scenario("excelsior").given(add_character("A", "P", attributes=NAMED))


def sheet(game, name="A"):
    return character_sheet(game.view(), name).own


def grid(**uses):
    """Each use's Physical, Mental and Social rating."""
    return {
        f"{realm} {use}": rating
        for use, ratings in uses.items()
        for realm, rating in zip(("Physical", "Mental", "Social"), ratings, strict=True)
    }


@pytest.mark.parametrize("size", range(1, 22))
def test_odds_agree_with_icepool(size):
    six = icepool.d6.map(lambda face: int(face == 6))
    pool = (size - 1) @ six + six.explode([1], depth=40)
    levels = [pool.probability(level) for level in range(13)]
    fumble = ((size - 1) @ six).probability(0) * Fraction(1, 6)
    assert (odds.levels(size)[:13], odds.fumble(size)) == (levels, fumble)
    report = reports.odds(size)
    assert (report.levels[:13], report.fumble) == (list(map(float, levels)), float(fumble))


@pytest.mark.parametrize(("size", "level", "percent"), [(9, 1, 34.24), (20, 11, 0.02)])
def test_the_two_misprinted_cells(size, level, percent):
    assert round(100 * reports.odds(size).levels[level], 2) == percent


@pytest.mark.parametrize(("inside", "outside"), [(1, 0), (200, 201)])
def test_odds_are_for_1_to_200_dice(inside, outside):
    assert reports.odds(inside).dice == inside
    with pytest.raises(BadValue):
        reports.odds(outside)


@pytest.mark.parametrize(
    ("dice", "null", "outcome"),
    [
        ([1, 2, 3, 4], [1], {"fumble": True}),
        ([1, 1, 1, 1], [2], {}),
        ([6, 2, 3, 4], [1], {"colour": "Green", "levels": 1, "effect": 12}),
        ([1, 2, 3, 4], [6, 1], {"colour": "Green", "levels": 1, "effect": 12}),
        ([6, 2, 3, 1], [6, 1], {"colour": "Yellow", "levels": 2, "effect": 12}),
        ([6, 6, 6, 1], [5], {"colour": "Red", "levels": 3, "effect": 12}),
        ([6, 6, 1, 1], [6, 6, 2], {"colour": "Red", "levels": 4, "shift": 1, "effect": 20}),
        ([6, 6, 6, 6], [6, 3], {"colour": "Red", "levels": 5, "shift": 2, "effect": 30}),
    ],
)
def test_levels_colours_fumbles_and_column_bumps(game, dice, null, outcome):
    game.when(roll("A", "Str", dice, null, rank=12)).then(**MISS | outcome)


@pytest.mark.parametrize(("against", "dice"), [(0, 7), (4, 3), (6, 1), (7, 0), (15, 0)])
def test_an_opposed_pool_is_three_plus_the_difference(game, against, dice):
    game.when(roll("A", "Strength", against=against)).then(dice=(1,) * dice, null=(1,))


def test_the_program_rolls_the_null_die_again_while_it_shows_six(game):
    game.when(roll("A", "Combatives"), dice=[3, 6, 6, 2]).then(dice=(3,), null=(6, 6, 2), levels=2)


@pytest.mark.parametrize(
    ("trait", "dice"), [("Motor", (3, 4)), ("Combatives", (3,)), ("Strength", (3, 4, 5, 6))]
)
def test_a_corrected_pool_keeps_the_first_dice_that_the_program_rolled(game, trait, dice):
    game.when(roll("A", "Motor"), dice=[3, 4, 6, 6, 2]).then(dice=(3, 4))
    game.when(roll("A", trait), dice=[5, 6], replaces=3, reason="typo").then(
        dice=dice, null=(6, 6, 2), drawn=True
    )


def test_a_correction_keeps_the_dice_that_it_does_not_give(game):
    game.given(roll("A", "Motor", [6, 2], [3]))
    game.when(roll("A", null=[4]), replaces=3, reason="typo").then(dice=(6, 2), null=(4,))
    game.when(roll("A", dice=[1, 1]), replaces=3, reason="typo").then(dice=(1, 1), null=(4,))


@pytest.mark.parametrize(
    ("hit", "wounds"),
    [
        (damage("A", 6), 6),
        (damage("A", 5), 5),
        (damage("A", 4), 3),
        (damage("A", 4, armour=2), 1),
        (damage("A", 1), 0),
        (damage("A", 4, resist="Motor"), 4),
    ],
)
def test_damage_falls_by_one_for_each_point_of_resistance_above_it(game, hit, wounds):
    game.when(hit).then(damage=wounds)
    assert (sheet(game).health, sheet(game).wounds) == (12, wounds)


def test_a_roll_reports_damage_only_from_a_source_that_it_names(game):
    opposed = {"dice": [6, 1], "null": [2], "against": 5, "armour": 1}
    game.when(roll("A", "Strength", **opposed)).then(damage=None)
    game.when(roll("A", "Strength", power="Str", **opposed)).then(damage=2, power="Strength")
    game.when(roll("A", "Strength", power="Willpower")).then_refused(excelsior.DoesNoDamage)
    assert sheet(game).wounds == 0


@pytest.mark.parametrize(
    ("extra", "against", "dice"), [(2, None, 6), (-1, None, 3), (-9, None, 0), (2, 8, 1)]
)
def test_extra_dice_count_before_the_pool_is_kept_from_going_under_none(game, extra, against, dice):
    game.when(roll("A", "Strength", against=against, extra=extra)).then(dice=(1,) * dice)


def test_hero_points_for_a_roll_are_paid_with_it(game):
    boosted = roll("A", "Strength", extra=1, spend=2)
    game.when(boosted).then_refused(refusals.CannotAfford, shortfall=2)
    assert game.given(grant("A", 3)).when(boosted).receipt.balances == {2: 1}


def test_healing_stops_at_full_health(game):
    steps = damage("A", 9), damage("A", 5), heal("A", 4), heal("A"), heal("A", 1)
    assert [sheet(game.given(step)).wounds for step in steps] == [9, 14, 10, 0, 0]


def test_the_grid_layout_has_its_own_health_and_initiative(scenario):
    game = scenario("excelsior", {"attributes.layout": "grid"}).given(
        add_character("Anvil", "P", attributes=grid(Accuracy=(3, 2, 3))),
        add_character("Volt", "Q", attributes=grid(Accuracy=(5, 3, 2), Resistance=(2, 3, 4))),
        add_session("Anvil", "Volt"),
    )
    assert (sheet(game, "Volt").health, sheet(game, "Volt").initiative) == (9, 10)
    order = reports.order(game.view()).order
    assert [(turn.character, turn.initiative) for turn in order] == [("Volt", 10), ("Anvil", 8)]
    game.when(RollInitiative(dice={"Volt": 1, "Anvil": 6})).then(dice=(6, 1), totals=(14, 11))
    game.when(damage("Volt", 2)).then(resist="Physical Resistance")


def test_a_house_rule_changes_the_layout_for_new_characters(game):
    game.given(set_rule("attributes.layout", "grid", "2026-02"))
    later = {"on": game.view().as_of}
    game.when(add_character("B", "P", attributes={"Strength": 3}), **later).then_refused(
        excelsior.OtherLayout, attribute="Strength", its_layout="named", layout="grid"
    )
    game.when(add_character("B", "P", attributes={"Social Power": 3}), **later).then()
    assert [sheet(game, who).layout for who in "AB"] == ["named", "grid"]


@pytest.mark.parametrize(
    ("rating", "scale"), [(5, "human"), (6, "super"), (10, "super"), (11, "cosmic")]
)
def test_a_rating_is_human_to_5_super_to_10_and_then_cosmic(game, rating, scale):
    game.given(story("A", "STRENGTH", rating))
    assert sheet(game).scales["Strength"] == scale


def test_in_the_named_layout_the_die_alone_sets_the_order(game):
    game.given(add_character("B", "Q"), add_session("A", "B"))
    game.when(RollInitiative(dice={"A": 2, "B": 5})).then(totals=(2, 5), order=(3, 2))
    found = reports.order(game.view())
    assert [each.character for each in found.order + found.turns] == ["B", "A"] * 2


def test_health_and_initiative_wait_for_every_attribute_that_they_need(scenario):
    game = scenario("excelsior", {"attributes.layout": "grid"})
    game.given(add_character("B", "P", attributes={"Social Accuracy": 4}), add_session("B"))
    assert (sheet(game, "B").health, sheet(game, "B").initiative) == (None, None)
    game.when(RollInitiative()).then_refused(excelsior.NoInitiative, name="B")


def test_luck_is_set_against_what_the_pools_should_give(game):
    game.given(roll("A", "Combatives", [6], [6, 2]), roll("A", "Combatives", [2], [1]))
    assert reports.dice(game.view()).players == [
        reports.PlayerLuck(
            "P", count=2, levels=2, expected_levels=11 / 15, fumbles=1, expected_fumbles=5 / 18
        )
    ]


@pytest.mark.parametrize(
    ("command", "name", "rating"),
    [
        (add_character("B", "P", attributes={"Strength": 16}), "Strength", 16),
        (add_character("B", "P", powers={"Blast": 0}), "Blast", 0),
        (story("A", "Strength", 16, reason="r"), "Strength", 16),
    ],
)
def test_ratings_run_from_1_to_15(game, command, name, rating):
    game.when(command).then_refused(
        excelsior.RatingOutOfRange, name=name, rating=rating, low=1, high=15
    )


@pytest.mark.parametrize("null", [None, [6], [2, 3], [0]])
def test_the_null_die_is_sixes_and_then_one_lower_face(game, null):
    game.when(roll("A", "Strength", [1, 2, 3, 4], null)).then_refused(excelsior.BadNullDie)


@pytest.mark.parametrize(
    ("command", "kind", "fields"),
    [
        (story("A", "Strength", 5), refusals.NeedsReason, {}),
        (RollInitiative(), refusals.NoSession, {}),
        (roll("A"), refusals.NotGiven, {"fields": ("trait",)}),
        (roll("A", "Strength", [1, 2, 3], [1]), refusals.WrongDiceCount, {"needed": 4, "sides": 6}),
        (
            roll("A", "Strength", [1, 2, 3, 0], [1]),
            refusals.ImpossibleFace,
            {"sides": 6, "face": 0},
        ),
        (roll("A", "Strength", armour=1), excelsior.ArmourUnopposed, {}),
        (roll("A", "Instincts"), excelsior.Unrated, {"attribute": "Instincts"}),
        (roll("A", "Strength", against=-1), BadValue, {}),
        (damage("A", -1), BadValue, {}),
        (heal("A", -1), BadValue, {}),
        (spend("A", 1, "luck"), refusals.CannotAfford, {"shortfall": 1}),
        (plot.advance("A", "Strength"), refusals.OtherGame, {"title": "Excelsior Endeavor"}),
    ],
)
def test_bad_input_is_refused(game, command, kind, fields):
    game.when(command).then_refused(kind, **fields)
