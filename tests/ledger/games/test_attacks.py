"""Excelsior Endeavor's attacks."""

import pytest

from plotledger.ledger import refusals, reports, verify
from plotledger.ledger.commands import add_session, set_rule
from plotledger.ledger.games.excelsior import refusals as excelsior
from plotledger.ledger.games.excelsior.commands import (
    add_character,
    add_foe,
    attack,
    damage,
    heal,
    roll,
    story,
)
from plotledger.ledger.games.excelsior.reports import dice, order

HERO = {"Physical Power": 9, "Physical Accuracy": 3, "Mental Power": 4, "Mental Accuracy": 6}
TARGET = {
    "Physical Accuracy": 4,
    "Physical Resistance": 7,
    "Mental Accuracy": 2,
    "Mental Resistance": 6,
    "Social Resistance": 1,
}
A, B = 2, 3


@pytest.fixture
def grid(scenario):
    return scenario("excelsior", {"attributes.layout": "grid"}).given(
        add_character("A", "P", attributes=HERO, powers={"Blast": 5}),
        add_character("B", "Q", attributes=TARGET),
        add_session("A", "B"),
    )


def punch(target="B", dice=(6, 1), null=(2,), **more):
    return attack("A", target, "Physical Accuracy", "Physical Power", dice, null, **more)


def sheet(game, name):
    return reports.sheet(game.view(), name).own


def test_accuracy_hits_and_power_hurts(grid):
    outcome = grid.when(punch()).then(
        character=A, target=B, defended_by="Physical Accuracy", damage=9, down=False
    )
    assert reports.receipt(outcome.receipt).fields()["damage"] == 9
    assert (sheet(grid, "B").wounds, sheet(grid, "A").wounds) == (9, 0)


def test_a_miss_does_no_damage(grid):
    grid.when(punch(dice=(5, 1))).then(colour="White", damage=0)
    grid.when(punch(dice=(5, 1), null=(1,))).then(fumble=True, damage=0)
    assert sheet(grid, "B").wounds == 0


@pytest.mark.parametrize(
    ("command", "pool", "resisted_by", "dealt"),
    [
        (attack("A", "B", power="Mental Power"), 7, "Mental Resistance", 2),
        (attack("A", "B", "Mental Accuracy", "Blast"), 7, "Mental Resistance", 4),
        (attack("A", "B", "Physical Accuracy", "Blast"), 2, "Physical Resistance", 3),
        (attack("A", "B", "Blast", "Blast"), 4, "Physical Resistance", 3),
        (
            punch(dice=None, null=None, defence="Mental Acc", resist="Social"),
            4,
            "Social Resistance",
            9,
        ),
        (punch(dice=None, null=None, armour=5, extra=-1), 1, "Physical Resistance", 6),
        (punch(dice=None, null=None, armour=99), 2, "Physical Resistance", 0),
    ],
)
def test_the_target_answers_in_the_attacks_realm(grid, command, pool, resisted_by, dealt):
    event = grid.when(command, dice=[6]).then(resisted_by=resisted_by, damage=dealt).event
    assert len(event.dice) == pool


@pytest.mark.parametrize("name", ["Armour", "armor", "Body Armor"])
def test_armour_is_read_from_the_sheet_unless_it_is_given(grid, name):
    grid.given(story("B", name, 4, "power"))
    grid.when(punch()).then(damage=7)
    grid.when(punch(armour=0)).then(damage=9)
    grid.when(damage("B", 9)).then(damage=7)


@pytest.mark.parametrize(("above_red", "dealt"), [(1, 7), (0, 3), (2, 9)])
def test_each_level_above_red_adds_to_the_rating_before_it_is_resisted(grid, above_red, dealt):
    grid.given(set_rule("damage.above_red", above_red, "2026-01"))
    five_levels = attack("A", "B", "Physical Accuracy", "Blast", [6, 6], [6, 6, 6, 1])
    grid.when(five_levels).then(shift=2, damage=dealt)


def test_the_named_layout_is_unopposed_unless_a_defence_is_named(scenario):
    game = scenario("excelsior").given(
        add_character("A", "P", attributes={"Combatives": 2, "Strength": 4, "Sociability": 9}),
        add_character("B", "Q", attributes={"Motor Skill": 4, "Conditioning": 5}),
    )
    hit = attack("A", "B", "Combatives", "Strength")
    game.when(hit, dice=[6]).then(dice=(6, 1), defended_by="", resisted_by="Conditioning", damage=3)
    game.when(attack("A", "B", "Comb", "Str", defence="motor")).then(
        dice=(1,), defence="Motor Skill"
    )
    game.when(attack("A", "B", power="Strength")).then_refused(excelsior.WhichTraitHits)
    game.when(attack("A", "B", "Soc", "Soc")).then_refused(excelsior.DoesNoDamage)


def test_whoever_has_no_health_left_is_down_and_last_until_healed(grid):
    def turns():
        return [(each.character, each.out) for each in order(grid.view()).turns]

    grid.given(damage("B", 7), heal("B", 2))
    grid.when(punch()).then(down=True)
    assert (sheet(grid, "B").down, turns()[-1]) == (True, ("B", True))
    grid.given(heal("B", 1))
    assert (sheet(grid, "B").down, dict(turns())["B"]) == (False, False)


def test_an_attack_counts_towards_its_players_luck_and_a_foes_does_not(grid):
    grid.given(add_foe("Imp", others=3), punch(), attack("Imp", "B", power="Physical Power"))
    assert [(each.player, each.count) for each in dice(grid.view()).players] == [("P", 1)]


@pytest.mark.parametrize(
    ("command", "kind", "fields"),
    [
        (punch("A"), excelsior.AttacksSelf, {}),
        (attack("A", "B", "Physical Accuracy"), refusals.NotGiven, {}),
        (attack("A", "B", power="Physical Accuracy"), excelsior.DoesNoDamage, {}),
        (attack("A", "B", power="Blast"), excelsior.WhichTraitHits, {}),
        (punch(resist="Social Power"), excelsior.Unrated, {"name": "B"}),
        (punch(dice=(6, 1, 1)), refusals.WrongDiceCount, {"needed": 2}),
        (punch(extra=101), refusals.OutOfRange, {}),
    ],
)
def test_bad_attacks_are_refused(grid, command, kind, fields):
    grid.when(command).then_refused(kind, **fields)


def test_a_corrected_attack_follows_its_new_realm_and_moves_its_wound(grid):
    grid.given(add_foe("Imp", others=2), punch(dice=None, null=None))
    mental = attack("A", "Imp", "Mental Accuracy", "Mental Power", [6] + [1] * 6, [1])
    grid.when(mental, replaces=6, reason="typo").then(defended_by="Mental Accuracy", damage=4)
    assert [each.state for each in order(grid.view()).turns if each.foe] == [["4 wounds"]]


def correct(game, entry, **attributes):
    ratings = {name.replace("_", " "): rating for name, rating in attributes.items()}
    receipt = game.when(add_character(attributes=ratings), replaces=entry, reason="typo").receipt
    assert verify(game.ledger.book()).ok
    return receipt


def test_dice_stand_when_a_rating_is_corrected_and_the_damage_follows(grid):
    grid.given(punch(), roll("A", "Physical Accuracy"))
    receipt = correct(grid, A, Physical_Accuracy=5, Physical_Power=8)
    hit, rolled = (each.event for each in receipt.entries[1:])
    assert (hit.dice, hit.old_pool, hit.damage) == ((6, 1), True, 8)
    assert (rolled.dice, rolled.old_pool) == ((1, 1, 1), True)
    assert "thrown from the old pool" in str(reports.receipt(receipt))
    # The target's defence is part of the pool too.
    assert correct(grid, B, Physical_Accuracy=6).entries[1].event.old_pool is False


def test_dice_from_an_old_pool_can_be_corrected_within_it_or_to_the_new_one(grid):
    grid.given(roll("A", "Physical Accuracy"))
    correct(grid, A, Physical_Accuracy=1)
    fix = {"replaces": 5, "reason": "typo"}
    grid.when(roll("A", null=[3]), **fix).then(dice=(1, 1, 1), old_pool=True)
    grid.when(roll("A", dice=[6, 2, 2]), **fix).then(levels=1, old_pool=True)
    grid.when(roll("A", dice=[6, 2]), **fix).then_refused(refusals.WrongDiceCount, needed=1)
    grid.when(roll("A", "Blast"), **fix).then_refused(refusals.WrongDiceCount, needed=5)
    grid.when(roll("A", dice=[6]), **fix).then(old_pool=False)
    assert verify(grid.ledger.book()).ok
