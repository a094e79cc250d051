import pytest

CAPTAIN = """character add Captain --player P --balance 25 --core 4 --stat Strength=4:physical
    --stat Courage=2 --stat Charisma=1 --stat Maturity=-1 --talent Athletic=1
    --focus 'Athletic Role Model=1'"""
FOCUS = "focus 'Athletic Role Model'"
# The purchase, its price under the rule, and its price as printed.
PRICE_LIST = [
    ("skill Tackling --in-focus", 1, 1),
    ("skill Sewing", 1, 1),
    ("skill Riding --unusual", 1, 1),
    ("focus Pilot", 2, 2),
    ("focus Smithing --unusual", 3, 3),
    ("stat Maturity", 8, 4),
    (FOCUS, 4, 4),
    (f"{FOCUS} --to 3", 10, 10),
    (f"{FOCUS} --to 4", 18, 18),
    (f"{FOCUS} --to 5", 33, 28),
    ("talent Athletic", 6, 6),
    ("talent Athletic --to 3", 15, 15),
    ("talent Athletic --to 4", 27, 27),
    ("stat Charisma", 8, 8),
    ("stat Courage", 12, 12),
    ("stat Strength --reason serum", 25, 20),
    ("core", 25, 25),
    ("core --to 6", 55, 55),
]


@pytest.fixture
def plops(blank):
    blank.start("plops")(CAPTAIN)
    return blank


def quotes(gm, purchases):
    return [gm.cost(f"buy Captain {purchase} --dry-run") for purchase in purchases]


def test_captain_victorys_price_list_under_the_rule_and_as_printed(plops):
    purchases, by_rule, printed = map(list, zip(*PRICE_LIST, strict=True))
    assert quotes(plops, purchases) == by_rule
    plops.script(
        "rules set step.from_negative printed --from 2026-01\n"
        "rules set multiplier.extraordinary 0 --from 2026-01"
    )
    assert quotes(plops, purchases) == printed


def test_every_other_price(plops):
    prices = {
        "group Lore": 1,
        "focus Flying --supernatural": 4,
        "focus Gravity --fantastic --unusual": 6,
        "stat Wits": 4,
        "stat Strength --to 1": 3,
        "core --to 1": 3,
        "optional-stat Faith": 1,
        "optional-stat Magic --supernatural": 3,
        "optional-stat Wings --unusual --supernatural": 4,
        "prop Shield": 1,
        "prop Shield --player-designed": 3,
    }
    assert quotes(plops, prices) == list(prices.values())


def test_a_trait_remembers_its_classes(plops):
    plops.script(
        "buy Captain optional-stat Wings --unusual --supernatural --realm physical\n"
        "buy Captain group Lore --unusual"
    )
    assert [plops.cost("buy Captain stat wings"), plops.cost("buy Captain group Lore")] == [7, 4]
    assert plops.json("sheet Captain")["kinds"]["Wings"] == {
        "category": "stat",
        "value": 1,
        "classes": ["unusual", "supernatural"],
        "realm": "physical",
    }


@pytest.mark.parametrize(
    ("options", "dice"), [("--in-focus", 2), ("--in-focus --unusual", 1), ("", 1), ("--unusual", 0)]
)
def test_a_skills_bonus_is_rolled_once_and_adds_up(plops, options, dice):
    event = plops.event(f"buy Captain skill Chess {options}")
    assert len(event.get("dice", [])) == dice
    assert event["bonus"] == (sum(event["dice"]) if dice else 1)
    assert plops.event(f"buy Captain skill Chess {options} --replaces 3 --reason same") == event
    plops("buy Captain skill chess --in-focus --unusual --dice 4")
    assert plops.json("sheet Captain")["skills"] == {"Chess": event["bonus"] + 4}


def test_a_skill_stays_unusual(plops):
    plops("buy Captain skill Chess --unusual")
    assert plops.event("buy Captain skill chess")["bonus"] == 1
    assert plops.event("buy Captain skill chess --in-focus --dice 4")["bonus"] == 4
    assert plops.event("buy Captain skill Darts --dice 5")["bonus"] == 5
    assert "Chess +6 (Unusual), Darts +5" in plops("sheet Captain")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character add B --player P --stat Wits=3 --stat Luck=2", "at most +4"),
        ("character add B --player P --stat Wits=-5", "below -4"),
        ("character add B --player P --stat Wits=5 --stat Luck=-1", "needs a reason"),
        ("character add B --player P --core 0", "from 1"),
        ("character add B --player P --stat Wits=1:shiny", "one realm"),
        ("character add B --player P --focus X=1:supernatural:fantastic", "not both"),
        ("story Captain core 0 --reason r", "from 1"),
        ("buy Captain stat Strength", "needs a reason"),
        ("buy Captain focus X --supernatural --fantastic", "not both"),
        ("buy Captain focus Athletic", "is a talent"),
        ("buy Captain talent Athletic --to 1", "already 1"),
        ("buy Captain talent Athletic --to -1", "from 0"),
        ("buy Captain core --unusual", "does not go with core"),
        ("buy Captain core --to 6", "30 short"),
        ("buy Captain optional-stat courage", "already has"),
        ("buy Captain skill Chess --dice 7", "1 to 6"),
        ("roll Captain --dice 1,2,3", "takes 4d6"),
        pytest.param("roll Captain" + " --boost" * 499, "at most 1000 dice", id="boosts"),
        ("roll Captain --talent Cooking", "no talent called"),
        ("roll Captain --stat Strenght", "Did you mean Strength?"),
        ("story Captain Courage 1", "needs a reason"),
        ("episode end", "no session yet"),
        ("rate Captain --producer 3,3,3", "plays Plops"),
        ("buy Captain advance Strength", "plays Plops"),
    ],
)
def test_bad_input_is_refused(plops, line, cause):
    assert cause in plops.refused(line)


def test_creation_limits_have_their_edges_and_exempt_a_character_in_play(plops):
    plops("character add B --player P --stat Wits=4 --stat Luck=4 --stat Tact=-4 --talent Quick=9")
    plops("character add C --player P --balance 3 --stat Wits=9 --stat Luck=-7")
    assert plops.standings() == {"Captain": (25, 25), "B": (24, 24), "C": (3, 3)}
    assert plops.json("sheet B")["traits"]["Core Dice"] == 4


def test_the_cap_forces_a_spend_down_before_the_next_episode(plops):
    assert "Spend 1" in plops.refused("session add Captain")
    plops.script(
        "buy Captain prop Shield\nsession add Captain\ngrant Captain 3 --reason heroics\n"
        "episode end"
    )
    assert plops.json("sheet Captain")["over_cap"] == 4
    assert "Spend 4" in plops.refused("session add Captain --again")
    assert "not under way" in plops.refused("episode end")


def test_development_waits_for_the_episodes_end_except_a_stat_with_a_reason(plops):
    plops.script("buy Captain prop Shield\nsession add Captain")
    assert "episode end" in plops.refused("buy Captain focus Pilot")
    assert "episode end" in plops.refused("buy Captain skill Chess")
    assert "episode end" in plops.refused("buy Captain stat Courage --to 1 --reason r")
    assert "episode end" in plops.refused("session add Captain --again")
    assert "needs a reason" in plops.refused("buy Captain stat Charisma")
    assert plops.cost("buy Captain stat Charisma --reason 'a speech'") == 8


def test_a_stat_may_reach_core_dice_without_a_reason_and_a_prop_is_bought_once(plops):
    assert plops.cost("buy Captain stat Courage --to 3") == 12
    plops.script("grant Captain 9 --reason gift\nbuy Captain stat Courage\nbuy Captain prop Hat")
    assert "already has Hat" in plops.refused("buy Captain prop HAT")


def test_a_pool_has_no_fewer_than_no_dice(plops):
    plops.script("story Captain MATURITY -9\nstory Captain Courage 100", "--reason fate")
    assert "no dice, total 0" in plops("roll Captain --stat Maturity")


def test_a_task_roll_adds_core_stat_talent_focus_and_skill(plops):
    plops("buy Captain skill Tackling --dice 5")
    receipt = plops.json(
        "roll Captain --stat Mat --talent Athletic --focus Ath --skill Tack --boost --reroll "
        "--dice 1,2,3,4,5,6,6"
    )
    assert (receipt["event"]["total"], receipt["cost"]) == (32, 2)
    assert len(plops.event("roll Captain --stat Unlisted")["dice"]) == 4


def test_game_action_is_free_and_the_sheet_has_the_words_for_it(plops):
    plops.script("story Captain Wits -2\nstory Captain core 5", "--reason fate")
    assert "new on the sheet" in plops("buy Captain talent Athletci --new")
    plops("void 5 --reason slip")
    assert "Impaired" in plops("sheet Captain")
    sheet = plops.json("sheet Captain")
    found = (sheet["balance"], sheet["traits"]["Core Dice"], sheet["next_step"]["Strength"])
    assert found == (25, 5, 20)


def test_a_shortened_name_does_not_buy_a_new_trait_by_accident(plops):
    assert "Did you mean Courage?" in plops.refused("buy Captain stat Cour")
    assert plops.event("buy Captain stat Cour --to 1")["new"]
