import pytest

from plotledger.ledger import refusals, reports, verify
from plotledger.ledger.commands import add_session, grant, set_rule, void
from plotledger.ledger.games.plops import refusals as plops
from plotledger.ledger.games.plops.commands import (
    CORE_DICE,
    Trait,
    add_character,
    buy_optional_stat,
    buy_prop,
    buy_skill,
    develop,
    end_episode,
    roll,
    story,
)
from plotledger.ledger.games.plot import commands as plot
from tests.scenario import DAY

FOCUS = "Athletic Role Model"
CAPTAIN = add_character(
    "Captain",
    "P",
    balance=25,
    core=4,
    traits=[
        ("Strength", Trait("stat", 4, realm="physical")),
        ("Courage", Trait("stat", 2)),
        ("Charisma", Trait("stat", 1)),
        ("Maturity", Trait("stat", -1)),
        ("Athletic", Trait("talent", 1)),
        (FOCUS, Trait("focus", 1)),
    ],
)
AS_PRINTED = {"step.from_negative": "printed", "multiplier.extraordinary": 0}
RIVALS = ("supernatural", "fantastic")


@pytest.fixture
def game(scenario):
    return scenario("plops").given(CAPTAIN)


@pytest.fixture
def in_episode(game):
    return game.given(buy_prop("Captain", "Shield"), add_session("Captain"))


def sheet(game, name="Captain"):
    return reports.sheet(game.view(), name).own


def stats(**values):
    return [(name, Trait("stat", value)) for name, value in values.items()]


@pytest.mark.parametrize(
    ("purchase", "by_rule", "printed"),
    [
        (buy_skill("Captain", "Tackling", in_focus=True), 1, 1),
        (buy_skill("Captain", "Sewing"), 1, 1),
        (buy_skill("Captain", "Riding", unusual=True), 1, 1),
        (develop("Captain", "focus", "Pilot"), 2, 2),
        (develop("Captain", "focus", "Smithing", classes=["unusual"]), 3, 3),
        (develop("Captain", "stat", "Maturity"), 8, 4),
        (develop("Captain", "focus", FOCUS), 4, 4),
        (develop("Captain", "focus", FOCUS, to=3), 10, 10),
        (develop("Captain", "focus", FOCUS, to=4), 18, 18),
        (develop("Captain", "focus", FOCUS, to=5), 33, 28),
        (develop("Captain", "talent", "Athletic"), 6, 6),
        (develop("Captain", "talent", "Athletic", to=3), 15, 15),
        (develop("Captain", "talent", "Athletic", to=4), 27, 27),
        (develop("Captain", "stat", "Charisma"), 8, 8),
        (develop("Captain", "stat", "Courage"), 12, 12),
        (develop("Captain", "stat", "Strength", reason="serum"), 25, 20),
        (develop("Captain", "core"), 25, 25),
        (develop("Captain", "core", to=6), 55, 55),
    ],
)
def test_captain_victorys_prices_by_rule_and_as_printed(game, purchase, by_rule, printed):
    game.when(purchase, dry_run=True).then(cost=by_rule)
    game.given(*(set_rule(*rule, "2026-01") for rule in AS_PRINTED.items()))
    game.when(purchase, dry_run=True).then(cost=printed)


@pytest.mark.parametrize(
    ("purchase", "cost"),
    [
        (develop("Captain", "group", "Lore"), 1),
        (develop("Captain", "focus", "Flying", classes=["supernatural"]), 4),
        (develop("Captain", "focus", "Gravity", classes=["fantastic", "unusual"]), 6),
        (develop("Captain", "stat", "Wits"), 4),
        (develop("Captain", "stat", "Strength", to=1), 3),
        (develop("Captain", "core", to=1), 3),
        (buy_optional_stat("Captain", "Faith"), 1),
        (buy_optional_stat("Captain", "Magic", ["supernatural"]), 3),
        (buy_optional_stat("Captain", "Wings", ["unusual", "supernatural"]), 4),
        (buy_prop("Captain", "Shield"), 1),
        (buy_prop("Captain", "Shield", player_designed=True), 3),
    ],
)
def test_every_other_price(game, purchase, cost):
    game.when(purchase).then(cost=cost)


def test_a_trait_remembers_its_classes(game):
    game.given(
        buy_optional_stat("Captain", "Wings", ["unusual", "supernatural"], "physical"),
        develop("Captain", "group", "Lore", classes=["unusual"]),
    )
    game.when(develop("Captain", "stat", "wings")).then(cost=7)
    game.when(develop("Captain", "group", "Lore")).then(cost=4)
    assert sheet(game).kinds["Wings"] == Trait("stat", 1, ("unusual", "supernatural"), "physical")


@pytest.mark.parametrize(
    ("in_focus", "unusual", "dice", "bonus"),
    [
        (True, False, (3, 5), 8),
        (True, True, (3,), 3),
        (False, False, (3,), 3),
        (False, True, (), 1),
    ],
)
def test_a_skills_bonus_is_rolled_once_and_adds_up(game, in_focus, unusual, dice, bonus):
    chess = buy_skill("Captain", "Chess", in_focus, unusual)
    first = game.when(chess, dice=[3, 5]).then(dice=dice, bonus=bonus).event
    assert game.when(chess, dice=[6, 6], replaces=3, reason="same").event == first
    game.given(buy_skill("Captain", "chess", in_focus=True, unusual=True, dice=[4]))
    assert sheet(game).skills == {"Chess": bonus + 4}


def test_a_skill_stays_unusual(game):
    game.given(buy_skill("Captain", "Chess", unusual=True))
    game.when(buy_skill("Captain", "chess"), dice=[6]).then(bonus=1)
    game.when(buy_skill("Captain", "chess", in_focus=True, dice=[4])).then(bonus=4)
    game.when(buy_skill("Captain", "Darts", dice=[5])).then(bonus=5)
    assert (sheet(game).skills, sheet(game).unusual_skills) == ({"Chess": 6, "Darts": 5}, ["Chess"])


@pytest.mark.parametrize(
    ("given", "kind", "fields"),
    [
        ({"traits": stats(Wits=3, Luck=2)}, plops.StatsTooHigh, {"most": 4, "total": 5}),
        ({"traits": stats(Wits=-5)}, plops.StatTooLow, {"name": "Wits", "value": -5, "lowest": -4}),
        ({"traits": stats(Wits=5, Luck=-1)}, refusals.NeedsReason, {}),
        ({"core": 0}, refusals.OutOfRange, {"what": CORE_DICE, "low": 1, "value": 0}),
        ({"traits": [("X", Trait("focus", 1, RIVALS))]}, plops.TwoClasses, {}),
    ],
)
def test_a_new_character_keeps_to_the_creation_limits(game, given, kind, fields):
    game.when(add_character("B", "P", **given)).then_refused(kind, **fields)


def test_creation_limits_have_their_edges_and_exempt_a_character_in_play(game):
    edges = [*stats(Wits=4, Luck=4, Tact=-4), ("Quick", Trait("talent", 9))]
    game.when(add_character("B", "P", traits=edges)).then(in_play=False)
    game.when(add_character("C", "P", 3, traits=stats(Wits=9, Luck=-7))).then(in_play=True)
    rows = reports.standings(game.view()).characters
    found = {row.name: (row.balance, row.net_worth) for row in rows}
    assert found == {"Captain": (25, 25), "B": (24, 24), "C": (3, 3)}
    assert sheet(game, "B").traits[CORE_DICE] == 4


@pytest.mark.parametrize(
    ("command", "kind", "fields"),
    [
        (story("Captain", "core", 0, reason="r"), refusals.OutOfRange, {"low": 1, "value": 0}),
        (story("Captain", "Courage", 1), refusals.NeedsReason, {}),
        (develop("Captain", "stat", "Strength"), refusals.NeedsReason, {}),
        (develop("Captain", "focus", "X", classes=RIVALS), plops.TwoClasses, {}),
        (buy_optional_stat("Captain", "X", RIVALS), plops.TwoClasses, {}),
        (
            develop("Captain", "focus", "Athletic"),
            plops.OtherCategory,
            {"name": "Athletic", "category": "talent", "typed": "focus"},
        ),
        (
            develop("Captain", "talent", "Athletic", to=1),
            plops.NoChange,
            {"name": "Athletic", "value": 1},
        ),
        (
            develop("Captain", "talent", "Athletic", to=-1),
            refusals.OutOfRange,
            {"what": "Athletic", "low": 0, "value": -1},
        ),
        (develop("Captain", "core", to=6), refusals.CannotAfford, {"price": 55, "shortfall": 30}),
        (buy_optional_stat("Captain", "courage"), refusals.AlreadyOwned, {"name": "Courage"}),
        (buy_skill("Captain", "Chess", dice=[7]), refusals.ImpossibleFace, {"sides": 6, "face": 7}),
        (
            roll("Captain", dice=[1, 2, 3]),
            refusals.WrongDiceCount,
            {"needed": 4, "sides": 6, "given": 3},
        ),
        (roll("Captain", boosts=499), plops.PoolTooLarge, {"most": 1000}),
        (roll("Captain", boosts=-1), plops.PoolTooLarge, {"most": 1000}),
        (
            roll("Captain", talent="Cooking"),
            refusals.UnknownName,
            {"name": "Cooking", "what": "talent"},
        ),
        (roll("Captain", stat="Strenght"), refusals.UnknownName, {"nearest": "Strength"}),
        (end_episode(), refusals.NoSession, {}),
        (plot.advance("Captain", "Strength"), refusals.OtherGame, {"title": "Plops"}),
    ],
)
def test_bad_input_is_refused(game, command, kind, fields):
    game.when(command).then_refused(kind, **fields)


def test_the_cap_forces_a_spend_down_before_the_next_episode(game):
    episode = add_session("Captain").using(again=True)
    game.when(episode).then_refused(plops.OverCap, name="Captain", balance=25, cap=24)
    game.given(buy_prop("Captain", "Shield"), episode, grant("Captain", 3), end_episode())
    assert sheet(game).over_cap == 4
    game.when(episode).then_refused(plops.OverCap, balance=28, cap=24)


def test_an_episode_ends_once(in_episode):
    assert sheet(in_episode).episode == 1
    assert in_episode.when(end_episode()).then(session=1).receipt.balances == {2: 25}
    in_episode.when(end_episode()).then_refused(plops.NotUnderWay, episode=1, on=DAY)


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        (develop("Captain", "focus", "Pilot"), plops.DuringEpisode),
        (develop("Captain", "stat", "Courage", to=1, reason="r"), plops.DuringEpisode),
        (buy_skill("Captain", "Chess"), plops.DuringEpisode),
        (buy_optional_stat("Captain", "Faith"), plops.DuringEpisode),
    ],
)
def test_development_waits_for_the_episodes_end(in_episode, command, kind):
    in_episode.when(command).then_refused(kind, name="Captain", episode=1, on=DAY)


def test_an_episode_allows_a_prop_and_with_a_reason_a_stats_rise(in_episode):
    in_episode.when(buy_prop("Captain", "Hat")).then(cost=1)
    in_episode.when(develop("Captain", "stat", "Charisma")).then_refused(refusals.NeedsReason)
    in_episode.when(develop("Captain", "stat", "Charisma"), reason="a speech").then(cost=8)


def test_a_stat_may_reach_core_dice_without_a_reason(game):
    game.given(grant("Captain", 9))
    game.when(develop("Captain", "stat", "Courage", to=3)).then(cost=12)
    game.when(develop("Captain", "stat", "Courage")).then(cost=16, trait=Trait("stat", 4))


def test_a_prop_is_bought_once(game):
    game.given(buy_prop("Captain", "Hat"))
    game.when(buy_prop("Captain", "HAT")).then_refused(
        refusals.AlreadyOwned, character="Captain", name="Hat"
    )


def test_a_pool_has_no_fewer_than_no_dice(game):
    game.given(story("Captain", "MATURITY", -9), story("Captain", "Courage", 100))
    game.when(roll("Captain", stat="Maturity")).then(dice=(), total=0)


def test_a_task_roll_adds_core_stat_talent_focus_and_skill(game):
    game.given(buy_skill("Captain", "Tackling", dice=[5]))
    task = roll("Captain", "Mat", "Athletic", "Ath", "Tack", boosts=1, reroll=True)
    game.when(task, dice=[1, 2, 3, 4, 5, 6, 6, 6]).then(
        cost=2, total=32, stat="Maturity", focus=FOCUS, skill="Tackling"
    )


def test_an_unlisted_stat_adds_no_dice(game):
    game.when(roll("Captain", stat="Unlisted")).then(dice=(1, 1, 1, 1))


def test_game_action_is_free(game):
    game.given(story("Captain", "Wits", -2, "stat"), story("Captain", "core", 5))
    found = reports.sheet(game.view(), "Captain")
    assert (found.own.traits["Wits"], found.own.traits[CORE_DICE]) == (-2, 5)
    assert (found.standing.balance, found.own.next_step["Strength"]) == (25, 20)


def test_a_near_name_is_bought_only_by_insisting_and_a_void_refunds_it(game):
    slip = develop("Captain", "talent", "Athletci")
    game.when(slip).then_refused(refusals.NearName, typed="Athletci", meant="Athletic")
    game.when(slip, new=True).then(new=True, cost=3)
    assert game.when(void(3), reason="slip").receipt.balances == {2: 25}


def test_a_shortened_name_does_not_buy_a_new_trait_by_accident(game):
    game.when(develop("Captain", "stat", "Cour")).then_refused(
        plops.ShortenedName, typed="Cour", meant="Courage"
    )
    game.when(develop("Captain", "stat", "Cour", to=1)).then(new=True)


def test_a_group_skill_adds_its_dice(game):
    game.given(develop("Captain", "group", "Languages", to=2))
    game.when(roll("Captain", stat="Courage", group="lang")).then(group="Languages", total=8)
    game.when(roll("Captain", group="Courage")).then_refused(refusals.UnknownName, what="group")


def test_an_episode_of_several_sessions_pays_everyone_in_it_once(scenario):
    game = scenario("plops").given(*(add_character(who, who, 24) for who in "ABC"))
    game.given(add_session("A", "B"), grant("A", 3))
    # Someone who is in the middle of the episode cannot spend down, and need not.
    game.when(add_session("A", "C")).then(session=2, episode=1)
    game.when(add_session("C")).then(session=3, episode=1)
    game.when(develop("B", "focus", "Pilot")).then_refused(plops.DuringEpisode, episode=1)
    assert game.when(end_episode()).then(episode=1).receipt.balances == {2: 28, 3: 25, 4: 25}
    game.when(end_episode(1)).then_refused(plops.NotUnderWay)
    game.when(add_session("B")).then_refused(plops.OverCap)


def test_a_session_cannot_continue_two_episodes(scenario):
    game = scenario("plops").given(*(add_character(who, who, 5) for who in "AB"))
    game.given(add_session("A"), add_session("B"))
    game.when(add_session("A", "B")).then_refused(plops.StillInEpisode, name="B", episode=2)


def test_a_forgotten_end_splits_an_episode_in_two(scenario):
    later = DAY.replace(day=17)
    game = scenario("plops").given(add_character("A", "P", 5), add_session("A"))
    game.given(add_session("A"), end_episode(), on=later)
    assert game.when(end_episode(1)).receipt.balances == {2: 7}
    assert verify(game.ledger.book()).ok


@pytest.mark.parametrize(
    ("classes", "cost"),
    [
        (["supernatural"], 9),
        (["fantastic"], 11),
        (["unusual", "supernatural"], 11),
        (["unusual"], 5),
    ],
)
def test_a_stat_that_cannot_be_a_standard_one_pays_the_fee_once(game, classes, cost):
    game.when(develop("Captain", "stat", "Magic", classes=classes)).then(cost=cost)
    second = game.when(develop("Captain", "stat", "Magic", classes=classes), dry_run=True).event
    assert [line.label for line in second.price] == ["Steps"]


def test_an_optional_stat_costs_the_same_in_two_steps(game):
    game.when(buy_optional_stat("Captain", "Magic", ["supernatural"])).then(cost=3)
    game.when(develop("Captain", "stat", "Magic", classes=["supernatural"])).then(cost=6)
    assert game.when(void(3), reason="slip").receipt.balances == {2: 16}


def test_a_new_character_pays_that_fee_unless_already_in_play(game):
    traits = [("Magic", Trait("stat", 1, ("supernatural",)))]
    receipt = game.when(add_character("A", "P", traits=traits)).then(cost=3).receipt
    assert (receipt.balances[3], receipt.net_worths[3]) == (21, 24)
    assert game.when(add_character("B", "P", 24, traits=traits)).receipt.balances[4] == 24
    fixed = game.when(add_character(drop=["Magic"]), replaces=3, reason="typo")
    assert fixed.receipt.balances[3] == 24


@pytest.mark.parametrize(("value", "balance", "fits"), [(8, None, 1), (9, None, 0), (12, 24, 1)])
def test_no_stat_starts_above_8(game, value, balance, fits):
    values = {"Strength": value, "Wits": -4, "Luck": -4}
    traits = [(name, Trait("stat", each)) for name, each in values.items()]
    outcome = game.when(add_character("A", "P", balance, traits=traits), reason="A giant")
    assert outcome.event if fits else outcome.then_refused(plops.StatTooHigh, highest=8)


def test_a_skill_remembers_that_it_is_in_focus_until_it_is_said_not_to_be(game):
    game.when(buy_skill("Captain", "Tackling", in_focus=True)).then(dice=(1, 1))
    game.when(buy_skill("Captain", "tackling")).then(dice=(1, 1), in_focus=True)
    assert "Tackling +4 (in focus)" in str(reports.sheet(game.view(), "Captain"))
    game.when(buy_skill("Captain", "Tackling", in_focus=False)).then(dice=(1,))
    game.when(buy_skill("Captain", "Tackling")).then(dice=(1,), in_focus=False)
